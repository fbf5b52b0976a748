//! The maps of the Moving AI benchmarks: `type`, `height`, `width`, `map`, and then the rows.

use crate::input::claim::{Claim, Fit};
use crate::input::reading::Reading;
use crate::input::sheet::Sheet;
use crate::input::source::{Source, is_blank};
use crate::input::{Input, Notation};
use crate::support::Result;
use crate::support::text::{counted, regex};
use crate::support::wording::{Setting, words};

const WALLS: &str = "@OTW";
const GROUND: &str = ".GS";

pub(super) fn look(source: Source<'_>) -> Option<Claim<'_>> {
    let mut lines =
        source.lines.iter().map(|line| line.trim()).filter(|line| !is_blank(line) && !line.starts_with("# "));
    let head: Vec<&str> = lines.clone().take(8).collect();
    let end = head.iter().position(|line| line.eq_ignore_ascii_case("map"))?;
    let declared = |name: &str| {
        let mut sizes = head[..end].iter().filter_map(|line| regex!(r"^(\w+)\s+([0-9]+)$").captures(line));
        sizes
            .find(|size| size[1].eq_ignore_ascii_case(name))
            .map(|size| size[2].parse().unwrap_or(usize::MAX))
    };
    let size = (declared("height")?, declared("width")?);
    lines.nth(end);
    Fit::Certain.claim(move || {
        let header =
            head[..=end].iter().filter(|line| regex!(r"(?i)^((type|height|width)\s|map$)").is_match(line));
        let used: Vec<&str> = header.copied().chain(lines.clone()).collect();
        Ok(Reading::new(read(source, head[end], size, lines)?, Notation::Grid, used))
    })
}

fn read<'t>(
    source: Source<'t>,
    header: &str,
    (height, width): (usize, usize),
    lines: impl Iterator<Item = &'t str> + Clone,
) -> Result<Input> {
    let mut sheet = Sheet::new(source, height, width)?;
    let found = lines.clone().count();
    if found != height {
        let message =
            format!("the header declares a height of {height}, but the map has {}", counted(found, "row"));
        return Err(source.fault(header, message).help("mend the header, or copy the whole map"));
    }
    for row in lines {
        let cells = row.char_indices().map(|(at, symbol)| &row[at..at + symbol.len_utf8()]);
        let is_unknown = |cell: &&str| !WALLS.contains(cell) && !GROUND.contains(cell);
        if let Some(cell) = cells.clone().find(is_unknown).filter(|_| source.options.walls.is_empty()) {
            return Err(source.fault(cell, format!("`{cell}` is no terrain of a Moving AI map")).help(
                words!["walls are @ O T W and ground is . G S; or name the walls with ", Setting::Wall],
            ));
        }
        if cells.clone().count() != width {
            let message = format!(
                "the header declares a width of {width}, but this row has {}",
                counted(cells.count(), "cell")
            );
            return Err(source.fault(row, message).help("mend the header or the row"));
        }
        sheet.push_row(row, cells)?;
    }
    sheet.into_unmarked(WALLS)
}
