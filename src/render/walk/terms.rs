//! The words that a beginner needs, each explained before it is used, and the rules in those words.

use crate::problem::{Problem, Stop};
use crate::render::statement::puzzle_words;
use crate::render::task::is_ladder;
use crate::space::{Move, Names, Order, Space};
use crate::support::text::counted;

/// What the nodes are, and how one is written.
pub(super) fn nodes(names: Names<'_>) -> String {
    match names.space {
        Space::Grid(grid) if !grid.labels().is_empty() => {
            "Each cell of the grid goes by its label.".to_owned()
        }
        Space::Grid(_) => {
            let (legend, base) = (names.coordinates.legend(), names.coordinates.base());
            format!("A cell of the grid is written as ({legend}), counted from {base}.")
        }
        Space::Graph(graph) => {
            let direction = if graph.as_shown().is_directed() { ", in its direction only" } else { "" };
            let ladder =
                " Here each word is a vertex, and an edge joins two words that differ in one letter.";
            format!(
                "A graph is made of points, called vertices, and of edges that join them. A move follows one edge{direction}.{}",
                if is_ladder(graph) { ladder } else { "" }
            )
        }
        Space::Puzzle(puzzle) => {
            let dead_end =
                if puzzle.dead_ends().is_empty() { "" } else { " A dead end is a forbidden state." };
            format!("A state is one position of the puzzle.{dead_end}")
        }
    }
}

pub(super) fn idea(problem: &Problem) -> String {
    let noun = problem.space().noun();
    let use_of_it = match problem.rules().restart {
        true => {
            format!("When the ripple can go no further, a new search begins at some {noun} that is left.")
        }
        false => format!("So the first route that it finds to a {noun} is a shortest one."),
    };
    format!(
        "Breadth-first search spreads like a ripple: first to every {noun} one move from the start, then to those two moves away, and so on. {use_of_it}"
    )
}

/// The terms of our own search. Each uses only those before it.
pub(super) fn of_search(space: &Space) -> Vec<String> {
    let (noun, plural) = (space.noun(), space.plural());
    let bounds = if space.is_grid() { " A neighbour outside the grid is out of bounds." } else { "" };
    vec![
        format!("A {noun} is also called a node. Its neighbours are one move away from it.{bounds}"),
        format!(
            "The queue is the line in which {plural} wait their turn. To enqueue a {noun} is to put it at the back. To dequeue is to take the one at the front, which has waited longest. The front is shown on the left."
        ),
        format!(
            "A {noun} is marked visited, so that the search can skip it when it meets it again. One that it meets for the first time is new."
        ),
        format!(
            "A {noun}'s distance is the number of moves from the start to it. Its parent is the {noun} from which it was first reached."
        ),
        format!("A step dequeues one {noun}, and tries each of its neighbours."),
    ]
}

/// The terms of somebody's own program, which claim no rule.
pub(super) const OF_PROGRAM: [&str; 5] = [
    "A node is one of the places that the program searches, such as a cell of a grid or a vertex of a graph. Its neighbours are the nodes that the program tries from it.",
    "The queue is where nodes wait their turn. To enqueue a node is to put it in, and to dequeue is to take one out. The oldest entry is shown on the left.",
    "To skip a neighbour is to pass it over. The marks are the program's record of the nodes that it has visited.",
    "A distance is the number of enqueues that lead from a start.",
    "A step is one dequeue and what follows it.",
];

/// The order of the neighbours, when a node is marked, and when the search ends.
pub(super) fn rules(problem: &Problem) -> String {
    let (rules, discipline, noun) = (problem.rules(), problem.discipline(), problem.space().noun());
    let mark = if discipline.marks_on_enqueue {
        let but = if discipline.marks_starts { "" } else { ", unless it is a start" };
        format!("A {noun} is marked visited when it is enqueued{but}.")
    } else if discipline.marks_on_dequeue {
        format!("A {noun} is marked visited only when it is dequeued.")
    } else {
        format!("No {noun} is ever marked visited.")
    };
    let open = if problem.space().is_grid() { "open " } else { "" };
    let restart = format!(
        " When the queue is empty, the search starts again from the next {open}{noun} that is not marked."
    );
    let end = match rules.stop {
        Stop::Never if rules.restart => format!("no {noun} is left to start from"),
        Stop::Never => "the queue is empty".to_owned(),
        Stop::Dequeue => "a goal is dequeued, or nothing is left to try".to_owned(),
        Stop::Enqueue => "a goal is enqueued, or nothing is left to try".to_owned(),
    };
    let bound = |most| {
        format!(
            " It is cut off after {}; an event is an enqueue, a dequeue or a skip.",
            counted(most, "event")
        )
    };
    format!(
        "{} {mark}{} The search ends when {end}.{}",
        order(problem),
        if rules.restart { &restart } else { "" },
        rules.max_events.map(bound).unwrap_or_default()
    )
}

fn order(problem: &Problem) -> String {
    match (problem.space(), problem.rules().order) {
        (Space::Grid(_), _) if problem.adjacency().directions().is_empty() => "No move is tried.".to_owned(),
        (Space::Grid(_), _) => {
            let moves: Vec<String> = problem.adjacency().directions().iter().map(Move::to_string).collect();
            format!("The neighbours are tried in this order: {}.", moves.join(", "))
        }
        (_, Order::Sorted) => "The neighbours are tried in sorted order.".to_owned(),
        (Space::Graph(_), Order::Listed) => "The neighbours are tried in the order of the input.".to_owned(),
        (Space::Graph(_), Order::Reversed) => {
            "The neighbours are tried in the input's order, reversed.".to_owned()
        }
        (Space::Puzzle(puzzle), order) => {
            let which = if order == Order::Reversed { "the reverse of this" } else { "this" };
            format!("The moves are tried in {which} order: {}.", puzzle_words(puzzle.kind()).1.to_lowercase())
        }
    }
}
