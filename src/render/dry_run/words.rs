//! Sentences about a program. It may be wrong, so none of them states a rule: each tells what was seen.

use super::timeline::Line;
use crate::problem::{Change, DryRun, Place, Problem, Replay, Watched, WatchedEvent};
use crate::render::naming::named;
use crate::search::{Event, SkipReason};
use crate::space::{Coordinates, Move, Names, Node, Space};
use crate::support::text::{counted, printable};

/// A knight's move is the longest that is clearer as directions than as the cell that it leads to.
const LONGEST_NAMED_MOVE: u32 = 3;

/// The name of the program's first file.
pub(crate) fn title(run: &DryRun) -> String {
    run.files.first().map_or_else(|| "the program".to_owned(), |file| printable(&file.name).into_owned())
}

/// `34`, or `maze.c:34` if there are several files.
pub(crate) fn place(place: Place, run: &DryRun) -> String {
    match run.files.get(place.file) {
        Some(file) if run.files.len() > 1 => format!("{}:{}", printable(&file.name), place.line),
        _ => place.line.to_string(),
    }
}

/// Two sentences: what was searched, and whose search it is.
pub(crate) fn heading(problem: &Problem, watched: &Watched, names: Names<'_>) -> Vec<String> {
    let (title, count) = (title(&watched.run), watched.run.searches.len());
    let Some(first) = watched.first() else {
        return vec![format!("No search was found in {title}."), "These are the lines that ran.".to_owned()];
    };
    let mut whose = match watched.searches.len() {
        _ if count == 1 => format!("The search of {title}, as it ran"),
        1 => format!("Search {} of the {count} in {title}, as it ran", watched.searches.start + 1),
        _ => format!("The {count} searches of {title}, as they ran"),
    };
    let searches = &watched.run.searches[watched.searches.clone()];
    if !first.queue_name.is_empty() && searches.iter().all(|other| other.queue_name == first.queue_name) {
        whose += &format!("; the queue is “{}”", printable(&first.queue_name));
    }
    if let Some(marks) = &first.marks_name
        && searches.iter().all(|other| other.marks_name == first.marks_name)
    {
        whose += &format!("; the marks are in “{}”", printable(marks));
    }
    vec![subject(problem, names), whose + "."]
}

fn subject(problem: &Problem, names: Names<'_>) -> String {
    let space = match problem.space() {
        Space::Grid(grid) => {
            let (legend, base) = (names.coordinates.legend(), names.coordinates.base());
            format!("Grid of {} x {}, cells as ({legend}) from {base}", grid.rows(), grid.cols())
        }
        space => format!("The graph that was seen has {}", counted(space.vertex_count(), "vertex")),
    };
    let role = |word: &str, nodes: &[Node]| match nodes.len() {
        0 => String::new(),
        1 => format!("; {word} {}", names.list(nodes)),
        _ => format!("; {word}s {}", names.list(nodes)),
    };
    format!("{space}{}{}.", role("start", problem.starts()), role("goal", problem.goals()))
}

/// What there is to say of the end of a run: that its recording was cut, or that it crashed or was stopped.
pub(crate) fn last_words(run: &DryRun) -> Vec<String> {
    let cut = run.is_cut.then(|| "The recording ended before the program did.".to_owned());
    cut.into_iter().chain(run.ending.as_deref().map(|ending| printable(ending).into_owned())).collect()
}

/// `down`, if the two are cells near each other. A program may jump anywhere, or stay where it is.
pub(crate) fn move_name(from: Node, to: Node) -> Option<String> {
    let step = Move::between(from, to)?;
    let length = step.down().unsigned_abs().saturating_add(step.right().unsigned_abs());
    (1..=LONGEST_NAMED_MOVE).contains(&length).then(|| step.to_string())
}

/// `dist[1][0] = 1`, or `head = 2`.
pub(crate) fn change(change: &Change) -> String {
    let whole = || format!("{} = {}", change.name, change.value);
    printable(&change.part.clone().unwrap_or_else(whole)).into_owned()
}

/// `skip (0,2): wall, by grid[r][c] == '#'`.
fn brief(seen: &WatchedEvent, names: Names<'_>) -> String {
    let event = seen.event();
    let name = if event.node().is_unnamed() { "a neighbour".to_owned() } else { names.item(event.node()) };
    let Some(reason) = event.reason() else { return format!("{} {name}", event.word()) };
    let verb = if event.origin().is_some() { "skip" } else { "drop" };
    let test = seen.test().map(|test| format!(", by {}", printable(test))).unwrap_or_default();
    format!("{verb} {name}: {}{test}", reason.words())
}

/// What came of a statement, a line for each thing. At most `most` events are shown, or all if that is 0.
pub(crate) fn events_and_remark(
    line: &Line<'_>,
    run: &DryRun,
    coordinates: Coordinates,
    most: usize,
) -> String {
    let mut parts = Vec::new();
    if !line.statement.remark.is_empty() {
        parts.push(printable(&line.statement.remark).into_owned());
    }
    if !line.deeds.is_empty() {
        parts.push(Names::abridged(line.deeds.len(), most, "\n", |index| {
            let search = &run.searches[line.deeds[index].search];
            brief(&search.events[line.deeds[index].index], Names::new(&search.space, coordinates))
        }));
    }
    parts.join("\n")
}

/// Tells the event at this place among those watched. `state` is the one before it or after it, and `is_new` says
/// whether its node had not been enqueued before.
pub(crate) fn sentence(state: &Replay, index: usize, is_new: bool, names: Names<'_>) -> String {
    let Some(watched) = state.problem().as_watched() else { return String::new() };
    let (Some(seen), Some(original)) = (watched.seen.get(index), watched.original(index)) else {
        return String::new();
    };
    let (event, run) = (seen.event, &*watched.run);
    let actor = match original.place {
        Some(at) if run.files.len() > 1 => place(at, run),
        Some(at) => format!("Line {}", at.line),
        None => "The program".to_owned(),
    };
    let name = neighbour(event, names);
    // The pictures show a node's first distance, however often it is enqueued.
    let distances = |node: Node, dist: u32| match state.distance(node).filter(|&first| first != dist) {
        Some(first) => format!("its first distance was {first}, and this entry's is {dist}"),
        None => format!("its distance is {dist}"),
    };
    let deed = match event {
        Event::Enqueue { from: None, .. } if seen.index == 0 && index > 0 => {
            format!("begins search {} by enqueuing {name}", seen.search + 1)
        }
        Event::Enqueue { from: None, .. } => format!("enqueues {name} as a start"),
        Event::Enqueue { dist, .. } if is_new => format!("enqueues {name} with distance {dist}"),
        Event::Enqueue { node, dist, .. } => format!("enqueues {name} again; {}", distances(node, dist)),
        Event::Dequeue { node, dist } => {
            let has_played = state.counts().events > index;
            let end = match (seen.ahead, state.queue().len() + usize::from(has_played)) {
                (_, 1) => "the only entry".to_owned(),
                (0, _) => "the oldest entry".to_owned(),
                (ahead, waiting) if ahead + 1 == waiting => "the newest entry".to_owned(),
                (ahead, waiting) => format!("entry {} of {waiting}", ahead + 1),
            };
            format!("dequeues {name}, {end}; {}", distances(node, dist))
        }
        Event::Skip { from, reason, .. } => {
            let why = match reason {
                SkipReason::OutOfBounds => " as out of bounds",
                SkipReason::Wall => " as a wall",
                SkipReason::AlreadyVisited => " as visited",
                SkipReason::Other => "",
            };
            let test = original.test().map(|test| format!(", by the test “{}”", printable(test)));
            let verb = if from.is_some() { "skips" } else { "drops the entry" };
            format!("{verb} {name}{why}{}", test.unwrap_or_default())
        }
    };
    format!("{actor} {deed}.{}", surprise(event, is_new, names.space))
}

/// `(1,0) [down]`, or `B`.
fn neighbour(event: Event, names: Names<'_>) -> String {
    if event.node().is_unnamed() {
        return "a neighbour".to_owned();
    }
    let step = event.origin().and_then(|from| move_name(from, event.node()));
    format!("{}{}", named(event.node(), names), step.map(|step| format!(" [{step}]")).unwrap_or_default())
}

/// What the maze or the earlier events show, where that is not what the event suggests.
fn surprise(event: Event, is_new: bool, space: &Space) -> &'static str {
    let (node, is_enqueue) = (event.node(), event.enqueued().is_some());
    let is_cell = node.as_cell().is_some();
    match event.reason() {
        _ if node.is_unnamed() => "",
        _ if is_enqueue && is_cell && !space.contains(node) => " It is outside the grid.",
        _ if is_enqueue && space.is_wall(node) => " It is a wall.",
        _ if event.is_start() && !is_new => " It has been enqueued before.",
        Some(SkipReason::OutOfBounds) if is_cell && space.contains(node) => " It is inside the grid.",
        Some(SkipReason::AlreadyVisited) if is_new => " This search has not enqueued it.",
        _ => "",
    }
}
