//! Completes a reading with the named values beside it: the vertices, the start and the goal.

use std::borrow::Cow;

use super::named::{Named, Origin, Role};
use super::numbering::{self, Numbering, index};
use super::reading::{PASSED_OVER, Reading};
use super::source::Source;
use super::tabular::unquoted;
use super::{Notation, cells};
use crate::space::{Coordinates, Graph, Node, Space};
use crate::support::Result;
use crate::support::text::quoted;
use crate::support::wording::{Setting, aside, see, words};

/// In a program, `N = 1000` above a dozen edges is the size of an array, and not of the graph.
const MOST_VERTICES_PER_NAMED_ONE: usize = 2;

/// Each value is used, passed over, or a reason to refuse.
pub(super) fn complete<'t>(
    source: Source<'t>,
    reading: &mut Reading<'t>,
    values: &[Named<'t>],
) -> Result<()> {
    let with_role = |role: Role| values.iter().filter(move |value| value.role == role);
    // Of two values that disagree, neither is known to be meant.
    let only = |role: Role| {
        with_role(role).next().filter(|first| with_role(role).all(|other| other.items == first.items))
    };
    let (start, goal) = (only(Role::Start), only(Role::Goal));
    let mut used = Vec::new();
    for value in with_role(Role::Vertices) {
        if declare_vertices(source, reading, value, [start, goal])? {
            used.push(value.piece);
        }
    }
    let counting = counting(source, reading, [start, goal])?;
    for value in [start, goal].into_iter().flatten() {
        if mark_end(source, reading, value, counting)? {
            used.extend(with_role(value.role).map(|same| same.piece));
        }
    }
    for value in values.iter().filter(|value| !used.contains(&value.piece)) {
        match (value.role, value.origin) {
            (Role::Start | Role::Goal, _) => {
                reading.pass(value.piece, words![PASSED_OVER, see([Setting::Start, Setting::Goal])])
            }
            (_, Origin::Program) => {}
            _ => reading.pass(value.piece, PASSED_OVER),
        }
    }
    Ok(())
}

/// Adds the vertices that a list or a count declares, and says whether the value was one of those.
fn declare_vertices(
    source: Source<'_>,
    reading: &mut Reading<'_>,
    value: &Named<'_>,
    ends: [Option<&Named<'_>>; 2],
) -> Result<bool> {
    let Some(graph) = reading.input.space.as_graph() else { return Ok(false) };
    let (mut declared, is_program) = (Graph::new(graph.is_directed()), value.origin == Origin::Program);
    let names: Vec<Cow<'_, str>> = value.items.iter().map(|item| unquoted(item)).collect();
    let mut is_used = true;
    if let [count] = value.items[..]
        && let Some(count) = index(count)
    {
        let named_ends = ends.iter().flatten().flat_map(|end| end.items.iter().copied());
        let numbering = Numbering::of(graph.names().chain(named_ends), count);
        let Some(numbering) = numbering.or_else(|| Numbering::of(graph.names(), count)) else {
            return Ok(count == graph.vertex_count());
        };
        let is_bound = count > MOST_VERTICES_PER_NAMED_ONE * graph.vertex_count();
        // A matrix, or lists that go by position, show their own size.
        if reading.follows_base || (is_program && (is_bound || reading.notation != Notation::Edges)) {
            return Ok(count == graph.vertex_count());
        }
        let first = match ends[0] {
            Some(_) => numbering.settle_as(0, source.options, &mut reading.input.remarks)?,
            None => numbering.settle(source.options)?,
        };
        numbering::declare(&mut declared, first, count)?;
        reading.follows_base = true;
    } else if !is_program && (value.piece.contains("..") || value.piece.contains('…')) {
        return Err(source
            .fault(value.piece, "this list leaves vertices out")
            .help("write out every vertex"));
    } else if names.iter().any(|name| graph.vertex(name).is_some()) {
        names.iter().try_for_each(|name| declared.add_vertex(name).map(drop))?;
    } else if Numbering::of(graph.names(), names.len()).is_some_and(|found| found.first == Some(0)) {
        // The edges give places in the list, whose names are then not used.
        numbering::declare(&mut declared, 0, names.len())?;
        is_used = false;
    } else if is_program || names.is_empty() {
        return Ok(false);
    } else {
        return Err(source
            .fault(value.piece, "no edge names any of these vertices")
            .help("write an edge as A-B or (A, B), and spell each name as it is here"));
    }
    let declared = graph.renumbered(declared.names())?;
    for end in reading.input.starts.iter_mut().chain(&mut reading.input.goals) {
        *end = graph.name(*end).and_then(|name| declared.vertex(name)).unwrap_or(*end);
    }
    reading.input.space = declared.into();
    Ok(is_used)
}

fn pair(value: &Named<'_>) -> Option<[i32; 2]> {
    let [first, second] = value.items[..] else { return None };
    Some([first.parse().ok()?, second.parse().ok()?])
}

/// How these values count cells, if that is known. Code counts from 0, row first; a label may do otherwise.
fn counting(
    source: Source<'_>,
    reading: &Reading<'_>,
    ends: [Option<&Named<'_>>; 2],
) -> Result<Option<Coordinates>> {
    let labels = || ends.into_iter().flatten().filter(|end| end.origin == Origin::Label);
    let (Some(grid), Some(first)) = (reading.input.space.as_grid(), labels().next()) else {
        return Ok(Some(Coordinates::default()));
    };
    let pairs: Vec<[i32; 2]> = labels().filter_map(pair).collect();
    let is_asked_for =
        first.role == Role::Start && reading.input.starts.is_empty() && !source.options.names_start;
    match &cells::countings(grid, &pairs, source.options)[..] {
        &[only] => Ok(Some(only)),
        several if is_asked_for && !pairs.is_empty() && !several.is_empty() => {
            let error = source.fault(first.piece, "nothing says whether this counts cells from 0 or from 1");
            Err(cells::proposing(error, &pairs, several, source.options))
        }
        _ => Ok(None),
    }
}

/// Takes a value for the start or the goal, and says whether it could be.
fn mark_end(
    source: Source<'_>,
    reading: &mut Reading<'_>,
    value: &Named<'_>,
    counting: Option<Coordinates>,
) -> Result<bool> {
    let (input, is_start) = (&mut reading.input, value.role == Role::Start);
    let (marked, role) = if is_start { (&mut input.starts, "start") } else { (&mut input.goals, "goal") };
    let nodes = nodes(&input.space, value, counting);
    if is_start && source.options.names_start {
        return Ok(true);
    }
    if !marked.is_empty() {
        return Ok(nodes.as_ref() == Some(marked));
    }
    let Some(nodes) = nodes else {
        // `Source: Wikipedia` gives credit.
        let is_credit = value.origin == Origin::Label && value.piece.to_lowercase().starts_with("source");
        if is_start && value.origin != Origin::Program && !is_credit {
            let noun = if input.space.is_grid() { "open cell" } else { "vertex" };
            return Err(source
                .fault(value.piece, format!("this names a start, but no {noun} of the problem"))
                .help(words!["mend it", aside(words![", or give the start with ", Setting::Start])]));
        }
        return Ok(false);
    };
    *marked = nodes;
    let how = match counting {
        Some(counting) if input.space.is_grid() && pair(value).is_some() => {
            format!(", as ({}) from {}", counting.legend(), counting.base())
        }
        _ => String::new(),
    };
    input.note(format!("{} is taken for the {role}{how}", quoted(value.piece)));
    Ok(true)
}

/// The open nodes that a value names: a cell, a vertex, or each vertex of a list.
fn nodes(space: &Space, value: &Named<'_>, counting: Option<Coordinates>) -> Option<Vec<Node>> {
    let whole = [format!("({})", value.items.join(",")), value.items.join(" ")];
    let nodes = match pair(value) {
        Some([first, second]) if space.is_grid() => vec![counting?.cell(first, second)],
        _ => match whole.iter().find_map(|name| space.node(name)) {
            Some(node) => vec![node],
            None => value.items.iter().map(|item| space.node(&unquoted(item))).collect::<Option<_>>()?,
        },
    };
    let are_open = nodes.iter().all(|&node| space.contains(node) && !space.is_wall(node));
    (are_open && !nodes.is_empty()).then_some(nodes)
}
