//! Whether the vertices of a reading can be meant. Almost any text can be cut into names and edges.
//!
//! A name in quotes may hold anything, and so may a field of a CSV.

use foldhash::{HashMap, HashSet};

use super::Notation;
use super::graphs::strokes;
use super::likeness::Spelling;
use super::named::{Role, is_heading_word};
use super::reading::Reading;
use super::source::{SAMPLE, Source};
use super::symbols::has_word;
use super::tabular::unquoted;
use crate::space::{Graph, Node};
use crate::support::text::{quoted, regex};
use crate::support::wording::{Setting, aside, words};
use crate::support::{Error, Result};

/// A graph with more vertices was not typed by hand, so no heading has slipped into it.
const MOST_TYPED: usize = 10_000;

pub(super) fn check(source: Source<'_>, reading: &mut Reading<'_>) -> Result<()> {
    let Some(graph) = reading.input.space.as_graph() else { return Ok(()) };
    let in_quotes = std::cell::LazyCell::new(|| {
        let strings = regex!(r#""([^"\n]|"")*"|'[^'\n]*'|“[^”\n]*”|‘[^’\n]*’"#).find_iter(source.body());
        strings.map(|string| unquoted(string.as_str())).collect::<HashSet<_>>()
    });
    let is_bare = |name: &str| !in_quotes.contains(name);
    if let Some(name) = column_of_lists(graph).filter(|name| is_bare(name)) {
        return Err(source
            .fault(
                place(source, name),
                format!("{} would be one vertex, but it is a list of others", quoted(name)),
            )
            .help("write an edge to a row; or name the column `neighbours`, and put spaces between them"));
    }
    if !reading.has_bare_names {
        return Ok(());
    }
    for name in graph.names().filter(|name| !name.bytes().all(|byte| byte.is_ascii_alphanumeric())) {
        if let Some(what) = oddity(name).filter(|_| is_bare(name)) {
            return Err(odd_name(source, name, what));
        }
    }
    if graph.vertex_count() > MOST_TYPED {
        return Ok(());
    }
    let degrees = Degrees::of(graph);
    if let Some(name) = hyphenated_edge(graph, &degrees).filter(|name| is_bare(name)) {
        return Err(odd_name(source, name, "is a whole edge"));
    }
    let is_asked = source.options.notation.is_some();
    if let Some(line) = heading(source, graph, &degrees).filter(|_| !is_asked) {
        return Err(source
            .fault(line, "this line could be a heading or a label, or it could be about a vertex")
            .help(words![
                "delete it if it is no part of the graph",
                aside(words!["; give a start and a goal with ", Setting::Start, " and ", Setting::Goal])
            ])
            .proposing([reading.notation.choice()]));
    }
    let Some(name) = run_together(graph, &degrees).filter(|name| is_bare(name)) else { return Ok(()) };
    if !is_asked {
        let error =
            source.fault(place(source, name), format!("{} could be one vertex, or several", quoted(name)));
        let error = error.help("if it is one, put it in \"quotes\"").needing_an_option();
        return Err(error.proposing([Notation::Adjacency.choice()]).proposing([reading.notation.choice()]));
    }
    if source.wants(Notation::Adjacency) {
        let note = format!("names such as {} are read as a vertex to a letter", quoted(name));
        let space = with_letters_apart(graph)?.into();
        reading.input.space = space;
        reading.input.note(note);
    }
    Ok(())
}

/// The first of the heads, if most of them consist of other vertices, as `B|C` does. One field may hold anything,
/// but a whole column of such fields holds lists.
fn column_of_lists(graph: &Graph) -> Option<&str> {
    let heads = || graph.edges().take(SAMPLE).filter_map(|(_, head)| graph.name(head));
    let is_list = |name: &&str| {
        let parts = || name.split([' ', '|', ';', '/', ',']).filter(|part| !part.is_empty());
        parts().count() > 1
            && 2 * parts().filter(|part| graph.vertex(part).is_some()).count() > parts().count()
    };
    let lists = heads().filter(is_list).count();
    if lists > 1 && 2 * lists >= heads().count() { heads().find(is_list) } else { None }
}

/// What shows a name to be a piece of something else.
fn oddity(name: &str) -> Option<&'static str> {
    let is_cell = regex!(r"^\(?-?[0-9]+, ?-?[0-9]+\)?$").is_match(name);
    match () {
        () if strokes(name).next().is_some() && !name.contains("://") => Some("is a whole edge"),
        () if name.contains('=') => Some("holds `=`"),
        () if (name.contains([',', ';']) && !is_cell) || name.starts_with(['[', '{']) => Some("holds a list"),
        () if name.ends_with(':') || name.contains(": ") => Some("holds a heading"),
        () => None,
    }
}

fn odd_name(source: Source<'_>, name: &str, what: &str) -> Error {
    source
        .fault(place(source, name), format!("{} would be the name of a vertex, but it {what}", quoted(name)))
        .help("write an edge as A B or a list as A: B C, a line for each; if this is a name, put it in \"quotes\"")
}

fn place<'t>(source: Source<'t>, name: &str) -> &'t str {
    source.statements.iter().find_map(|line| Some(&line[line.find(name)?..])).unwrap_or(source.lines[0])
}

/// For each vertex, how often it is written as the tail of an edge, and as the head.
struct Degrees(HashMap<Node, [usize; 2]>);

impl Degrees {
    fn of(graph: &Graph) -> Self {
        let mut degrees: HashMap<Node, [usize; 2]> = HashMap::default();
        for (tail, head) in graph.edges() {
            degrees.entry(tail).or_default()[0] += 1;
            degrees.entry(head).or_default()[1] += 1;
        }
        Self(degrees)
    }

    fn at(&self, graph: &Graph, name: &str) -> [usize; 2] {
        graph.vertex(name).and_then(|vertex| self.0.get(&vertex)).copied().unwrap_or_default()
    }
}

/// `A-B` that occurs once, where `A` and `B` are vertices or letters, or `B-C` goes on from it. `Winston-Salem` is none.
fn hyphenated_edge<'g>(graph: &'g Graph, degrees: &Degrees) -> Option<&'g str> {
    let halves = |name: &'g str| {
        name.split_once(['-', '–']).filter(|(left, right)| !left.is_empty() && !right.is_empty())
    };
    let lone: Vec<&str> =
        graph.names().filter(|name| degrees.at(graph, name).iter().sum::<usize>() < 2).collect();
    let recurs = graph.names().filter_map(halves).count() > lone.iter().copied().filter_map(halves).count();
    let lefts: HashSet<&str> = lone.iter().copied().filter_map(halves).map(|(left, _)| left).collect();
    let is_vertex =
        |half: &str| graph.vertex(half).is_some() || (half.len() == 1 && half.contains(char::is_alphabetic));
    lone.into_iter().filter(|_| !recurs).find(|name| {
        halves(name).is_some_and(|(left, right)| {
            (is_vertex(left) && is_vertex(right)) || (left != right && lefts.contains(right))
        })
    })
}

/// A line whose first word no edge leads to, and which is `Output: 3`, `Goal F`, `Order: A B C`, or an outer line that shares no
/// name with the others, such as `Author: Ada`.
fn heading<'t>(source: Source<'t>, graph: &Graph, degrees: &Degrees) -> Option<&'t str> {
    let has_goal_vertex =
        graph.names().any(|name| Role::of(name) == Role::Goal && degrees.at(graph, name)[1] > 0);
    let keys: HashSet<&str> = source
        .statements
        .iter()
        .take(MOST_TYPED)
        .filter_map(|line| Some(line.split_once(':')?.0.trim()))
        .collect();
    let is_heading = |at: usize, line: &str| {
        let (key, has_colon) = match line.split_once(':') {
            Some((key, _)) => (key.trim(), true),
            None => (line.split_whitespace().next().unwrap_or_default(), false),
        };
        let ([tails @ (1..), 0], Some(vertex)) = (degrees.at(graph, key), graph.vertex(key)) else {
            return false;
        };
        let stands_apart = || {
            let mut heads = graph.edges().filter(|&(tail, _)| tail == vertex).map(|(_, head)| head);
            (at == 0 || at + 1 == source.statements.len())
                && has_word(key)
                && heads.all(|head| {
                    degrees.0[&head] == [0, 1] && !keys.contains(graph.name(head).unwrap_or_default())
                })
        };
        let is_short = |name: &str| matches!(Spelling::of(name), Spelling::Number | Spelling::OneLetter);
        let is_the_only_word = || has_word(key) && graph.names().all(|name| name == key || is_short(name));
        match Role::of(key) {
            Role::Goal => tails == 1 && !line.contains('>'),
            Role::Start => tails == 1 && has_colon && !has_goal_vertex,
            _ => has_colon && (key.split(' ').any(is_heading_word) || stands_apart() || is_the_only_word()),
        }
    };
    source
        .statements
        .iter()
        .copied()
        .enumerate()
        .take(MOST_TYPED)
        .find(|&(at, line)| is_heading(at, line))
        .map(|(_, line)| line)
}

/// `cb` in `a cb`, where every tail is one letter and at least half of this name's letters are vertices.
fn run_together<'g>(graph: &'g Graph, degrees: &Degrees) -> Option<&'g str> {
    let is_letter = |name: &str| name.chars().count() == 1 && name.contains(char::is_alphabetic);
    if graph.names().any(|name| degrees.at(graph, name)[0] > 0 && !is_letter(name)) {
        return None;
    }
    graph.names().find(|name| {
        let vertices = name.chars().filter(|letter| graph.vertex(&letter.to_string()).is_some()).count();
        !is_letter(name) && name.chars().all(char::is_alphabetic) && 2 * vertices >= name.chars().count()
    })
}

fn with_letters_apart(graph: &Graph) -> Result<Graph> {
    let letters = |name: &str| -> Vec<String> {
        if name.chars().all(char::is_alphabetic) {
            name.chars().map(String::from).collect()
        } else {
            vec![name.to_owned()]
        }
    };
    let mut apart = graph.without_vertices();
    graph.names().flat_map(letters).try_for_each(|letter| apart.add_vertex(&letter).map(drop))?;
    for (tail, head) in graph.edges() {
        let [tail, head] = [tail, head].map(|end| graph.name(end).unwrap_or_default());
        letters(head).iter().try_for_each(|letter| apart.add_edge(tail, letter))?;
    }
    Ok(apart)
}

#[cfg(test)]
mod tests {
    use super::oddity;

    #[test]
    fn a_name_is_odd_if_it_holds_the_marks_of_a_notation() {
        for name in ["n = 5", "[a]", "a, b", "A->B", "Edges:"] {
            assert!(oddity(name).is_some(), "{name}");
        }
        for name in ["New York", "(0, 1)", "0,1", "Winston-Salem", "std::vec", "f(x)", "http://a.org/b--c"] {
            assert_eq!(oddity(name), None, "{name}");
        }
    }
}
