//! The fixtures in `traces/`, which are also the built-in examples.

use super::Fixture;
use crate::error::{Error, Result};
use crate::problem::Problem;
use crate::rules::Rules;
use crate::space::{Grid, Node};
use crate::text::{nearest, quoted};

macro_rules! fixtures {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../traces/", $name, ".json")))),*] };
}

pub(crate) const BUILT_IN: [(&str, &str); 14] = fixtures!(
    "maze",
    "graph",
    "map",
    "boost",
    "clrs-exercise",
    "clrs-figure",
    "erickson",
    "leetcode-1091",
    "leetcode-542",
    "morin",
    "networkx",
    "sedgewick-tinycg",
    "sedgewick-tinydg",
    "swift-algorithm-club"
);

const REVEALING: &str = "revealing";

/// Each example's name, and where it comes from.
pub(crate) fn examples() -> Result<Vec<(&'static str, String)>> {
    let ours =
        (REVEALING, "Our own maze, on which every grid mistake shows in a log with distances".to_owned());
    BUILT_IN.iter().map(|&(name, text)| Ok((name, Fixture::parse(text)?.source))).chain([Ok(ours)]).collect()
}

pub(crate) fn example(name: &str) -> Result<Problem> {
    if name.eq_ignore_ascii_case(REVEALING) {
        return Problem::new(
            Grid::from_rows(&[".#..", ".#..", "...."])?,
            &[Node::cell(0, 2)],
            &[Node::cell(0, 0)],
            Rules::default(),
        );
    }
    let Some((_, text)) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
        let closest =
            nearest(name, BUILT_IN.iter().map(|(known, _)| *known).chain([REVEALING])).unwrap_or_default();
        return Err(Error::new(format!("there is no example named {}", quoted(name)))
            .help(format!("the nearest is `{closest}`; `bfs-trace list` shows them all")));
    };
    Ok(Fixture::parse(text)?.problem)
}
