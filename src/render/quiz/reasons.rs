//! Why an answer is wrong. Each explanation takes the event that was asked about, and the state before it.

use crate::problem::Replay;
use crate::render::dry_run;
use crate::render::naming::{named, named_first};
use crate::search::{Event, SkipReason};
use crate::space::{Names, Node, Space};
use crate::support::text::counted;

/// Why an answer is wrong, or nothing if it is right.
pub(super) type Fault = Option<String>;

/// Why `given` is not the node that a dequeue takes, or that a later search starts from.
pub(super) fn node_fault(given: Node, event: Event, state: &Replay, names: Names<'_>) -> Fault {
    let (right, space) = (event.node(), names.space);
    let is_watched = state.problem().as_watched().is_some();
    let standing = match state.queue().position(|waiting| waiting == given) {
        _ if given == right => return None,
        _ if is_watched && !event.is_dequeue() => Standing::NotTheProgramsStart,
        Some(_) if is_watched && state.seen_ahead() != Some(0) => Standing::NotTheProgramsEntry,
        Some(_) if state.queue().next() != Some(right) => Standing::NotNewest,
        Some(ahead) => Standing::Behind(ahead),
        None if state.has_path(given) => Standing::Left,
        None if event.is_dequeue() => Standing::NotEnqueued,
        None if space.is_wall(given) || !space.contains(given) => Standing::NotOpen,
        None => Standing::NotFirstUnmarked,
    };
    Some(format!("{} {}. It is {}.", names.of(given), standing.words(space), names.of(right)))
}

/// Where a node stands that is the wrong answer.
#[derive(Clone, Copy)]
pub(crate) enum Standing {
    NotNewest,
    /// So many are ahead of it in the queue.
    Behind(usize),
    Left,
    NotEnqueued,
    NotOpen,
    NotFirstUnmarked,
    NotTheProgramsEntry,
    NotTheProgramsStart,
}

impl Standing {
    /// To follow the node's name.
    pub fn words(self, space: &Space) -> String {
        match self {
            Self::NotNewest => "is in the queue, but this program takes the newest".to_owned(),
            Self::NotTheProgramsEntry => "is in the queue, but the program takes another".to_owned(),
            Self::NotTheProgramsStart => "is not where the program starts".to_owned(),
            Self::Behind(ahead) => format!("is in the queue, but behind {}", counted(ahead, "other")),
            Self::Left => "has left the queue already".to_owned(),
            Self::NotEnqueued => "has not been enqueued".to_owned(),
            Self::NotOpen => "is no open cell".to_owned(),
            Self::NotFirstUnmarked if space.is_grid() => {
                "is not the first unmarked cell, row by row".to_owned()
            }
            Self::NotFirstUnmarked => "is not the first unmarked vertex".to_owned(),
        }
    }
}

/// Why a neighbour is enqueued, or skipped for the reason that it is.
pub(crate) fn why_this_fate(event: Event, state: &Replay, names: Names<'_>) -> String {
    let (node, space) = (event.node(), names.space);
    if state.problem().as_watched().is_some() {
        return dry_run::sentence(state, state.counts().events, !state.has_path(node), names);
    }
    let why = match event.reason() {
        _ if node.is_off_board() => return "That move would take the blank off the board.".to_owned(),
        Some(SkipReason::OutOfBounds) => "fails the test of the bounds, which comes first".to_owned(),
        Some(SkipReason::Wall) if !space.is_grid() => "is one of the dead ends".to_owned(),
        Some(SkipReason::Wall) if space.is_wall(node) => "is inside the grid, but it is a wall".to_owned(),
        Some(SkipReason::Wall) => "lies behind a wall, and walls are tested before marks".to_owned(),
        Some(SkipReason::AlreadyVisited) => state.distance(node).map_or_else(
            || "is marked".to_owned(),
            |dist| format!("was reached before, with distance {dist}, and is marked"),
        ),
        Some(SkipReason::Other) => "fails another test".to_owned(),
        None => "passes every test, and it is not marked".to_owned(),
    };
    format!("{} {why}.", named_first(node, names))
}

/// Why an enqueue gives the distance that it does.
pub(crate) fn why_this_distance(event: Event, state: &Replay, names: Names<'_>) -> String {
    let dist = event.dist().unwrap_or_default();
    match event.origin().and_then(|from| Some((from, state.distance(from)?))) {
        Some((from, near)) if near + 1 == dist => {
            format!(
                "{} has distance {near}, and {} is one move further.",
                named_first(from, names),
                named(event.node(), names)
            )
        }
        _ if state.problem().as_watched().is_some() => {
            format!("It is {} from a start.", counted(dist as usize, "enqueue"))
        }
        _ => format!("This program gives it {dist}."),
    }
}
