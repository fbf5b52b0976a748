//! What the quiz asks, in the terminal and in the player.

use crate::problem::Problem;
use crate::render::naming::move_words;
use crate::search::{Event, SkipReason};
use crate::space::{Names, Node, PuzzleKind, Space};

pub(crate) const WHICH_NODE: &str = "Which node leaves the queue next?";
/// `{}` stands for the neighbour.
pub(crate) const WHAT_HAPPENS: &str = "What happens to the neighbour {}?";
pub(crate) const WHERE_NEXT: &str = "The queue is empty. Where does the next search start?";
/// A program may enqueue a start while others wait.
pub(crate) const WHICH_START: &str = "Which node does the program now enqueue as a start?";
pub(crate) const WHAT_DISTANCE: &str = "What distance does {} get?";
pub(crate) const RIGHT: &str = "Correct.";
pub(crate) const WRONG: &str = "Not quite.";

/// What can become of a neighbour: `None` if it is enqueued.
pub(super) type Fate = Option<SkipReason>;

/// What can become of a neighbour in this space.
fn usual_fates(space: &Space) -> Vec<Fate> {
    let can_happen = |&reason: &SkipReason| match (space, reason) {
        (Space::Grid(_), _) | (_, SkipReason::AlreadyVisited) => true,
        (Space::Puzzle(puzzle), SkipReason::OutOfBounds) => matches!(puzzle.kind(), PuzzleKind::Slide { .. }),
        (Space::Puzzle(puzzle), SkipReason::Wall) => !puzzle.dead_ends().is_empty(),
        _ => false,
    };
    std::iter::once(None).chain(SkipReason::ALL.into_iter().filter(can_happen).map(Some)).collect()
}

/// The usual fates, and any other that a program was seen to give.
pub(crate) fn fates(problem: &Problem) -> Vec<Fate> {
    let mut fates = usual_fates(problem.space());
    for seen in problem.as_watched().iter().flat_map(|watched| &watched.seen) {
        if !fates.contains(&seen.event.reason()) {
            fates.push(seen.event.reason());
        }
    }
    fates
}

/// The question about a neighbour. A sliding puzzle's names only the move, which may lead to no state.
pub(crate) fn fate_question(node: Node, from: Node, names: Names<'_>) -> String {
    let (name, space) = (names.of(node), names.space);
    match space.as_puzzle().and_then(|_| move_words(from, node, space)) {
        Some(words) if usual_fates(space).contains(&Some(SkipReason::OutOfBounds)) => {
            format!("What happens with the move \"{words}\" from {}?", names.of(from))
        }
        Some(words) => format!("The move \"{words}\" gives {name}. What happens to it?"),
        None => WHAT_HAPPENS.replace("{}", &name),
    }
}

pub(crate) fn fate_words(fate: Fate, space: &Space) -> &'static str {
    match fate {
        Some(SkipReason::Wall) if space.as_puzzle().is_some() => "dead end",
        _ => fate.map_or("enqueue", SkipReason::words),
    }
}

/// The node being expanded, if the quiz can ask about this neighbour of it.
pub(crate) fn asked_origin(event: Event) -> Option<Node> {
    if event.node().is_unnamed() { None } else { event.origin() }
}
