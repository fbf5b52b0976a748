//! What a search finds a node to be, and the idea behind what it then does.

use crate::problem::{Replay, Status};
use crate::search::{Event, SkipReason};
use crate::space::{Node, Space};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Finding {
    /// They follow "is" and "are".
    pub one: &'static str,
    pub many: &'static str,
    /// Why a correct search then does what it does.
    pub idea: &'static str,
}

impl Finding {
    /// What was found in the event just played. `is_new` says whether that event was the first to enqueue its node.
    pub fn of(event: Event, is_new: bool, state: &Replay) -> Self {
        let discipline = state.problem().discipline();
        match event {
            Event::Enqueue { from: None, .. } if state.search_number() > 1 => found("a new start", RESTART),
            Event::Enqueue { from: None, .. } => Self {
                one: "the start",
                many: "the starts",
                idea: if discipline.marks_on_enqueue { START } else { START_UNMARKED },
            },
            Event::Enqueue { node, from: Some(from), .. } => enqueued(node, from, is_new, state),
            Event::Dequeue { .. } => {
                found("next", if discipline.marks_on_dequeue { DEQUEUE_MARKS } else { DEQUEUE })
            }
            Event::Skip { from: None, .. } => found("a repeat", REPEAT),
            Event::Skip { node, from: Some(from), reason } => skipped(node, from, reason, state),
        }
    }
}

fn enqueued(node: Node, from: Node, is_new: bool, state: &Replay) -> Finding {
    let space = state.problem().space();
    match state.status(node) {
        _ if space.is_wall(node) && space.is_grid() => {
            Finding { one: "a wall that no test stops", many: "walls that no test stops", idea: "" }
        }
        _ if space.is_wall(node) => {
            Finding { one: "a dead end that no test stops", many: "dead ends that no test stops", idea: "" }
        }
        _ if space.as_grid().is_some_and(|grid| grid.has_barrier(from, node)) => {
            found("behind a wall that no test sees", "")
        }
        _ if !space.contains(node) => found("outside the grid, but a negative index wraps round", ""),
        _ if is_new && state.problem().discipline().marks_on_enqueue => found("new", ENQUEUE),
        _ if is_new => found("new", ENQUEUE_UNMARKED),
        Status::Dequeued => found("done already, but not marked", ""),
        _ => found("waiting already, but not marked", WAITS_TWICE),
    }
}

fn skipped(node: Node, from: Node, reason: SkipReason, state: &Replay) -> Finding {
    let (neighbourhood, space) = (state.problem().neighbourhood(), state.problem().space());
    match reason {
        _ if neighbourhood.crashes_at(node) => CRASH,
        SkipReason::OutOfBounds => match space {
            _ if space.contains(node) => found("inside the grid, but out of bounds by this test", ""),
            Space::Puzzle(_) => found("out of bounds", OFF_BOARD),
            _ => found("out of bounds", BOUNDS),
        },
        SkipReason::Wall => match space {
            Space::Puzzle(_) => Finding { one: "a dead end", many: "dead ends", idea: DEAD_END },
            _ if !space.is_wall(node) && neighbourhood.barrier(from, node).is_some() => {
                Finding { one: "behind a wall", many: "behind walls", idea: THIN_WALL }
            }
            _ => Finding { one: "a wall", many: "walls", idea: WALL },
        },
        SkipReason::AlreadyVisited => match state.search_of(node) {
            None => found("marked visited, though never enqueued", ""),
            Some(search) if search < state.search_number() => found("visited by an earlier search", EARLIER),
            Some(_) => found("visited", VISITED),
        },
        SkipReason::Other => found("refused by a test", ""),
    }
}

const fn found(words: &'static str, idea: &'static str) -> Finding {
    Finding { one: words, many: words, idea }
}

pub(super) const CRASH: Finding = found("out of bounds, but the program reads it, and crashes", "");
pub(super) const NEW_LAYER: Finding = found("next", LAYER);

const START: &str = "A start is marked visited at once, so that nothing can bring it back.";
const START_UNMARKED: &str = "Under these rules, nothing is marked visited until it leaves the queue.";
const RESTART: &str = "The marks stay, so no search goes over the ground of an earlier one.";
const DEQUEUE: &str = "Try each of its neighbours. It becomes the parent of any that is new.";
const DEQUEUE_MARKS: &str =
    "Only now is it marked visited. Try each of its neighbours: it becomes the parent of any that is new.";
const LAYER: &str = "The search goes one distance, or layer, at a time: all nearer ones are done.";
const ENQUEUE: &str = "That is the parent's distance plus 1. \
    Whatever is enqueued is marked visited, so it cannot join twice.";
const ENQUEUE_UNMARKED: &str = "That is the parent's distance plus 1. \
    Whatever is enqueued stays unmarked for now.";
const WAITS_TWICE: &str = "The first entry is nearer the front of the queue, so the parent stays too.";
const REPEAT: &str = "An earlier entry has tried all its neighbours, and it was at least as near the start.";
const BOUNDS: &str = "This test comes first, since there is no cell there to read.";
const OFF_BOARD: &str = "The blank cannot leave the board, so such a move leads to no state.";
const WALL: &str = "A wall never gets a distance.";
const THIN_WALL: &str = "A wall blocks only that move: another route may still reach the cell behind it.";
const DEAD_END: &str = "A dead end is forbidden, so no path may pass through it.";
const VISITED: &str = "An earlier route got there in as few moves or fewer. Without this test, the search could go round in circles.";
const EARLIER: &str = "Whatever a search has reached stays with that search.";
