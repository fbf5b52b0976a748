//! The sentences that state a problem, its rules and its result, above and below anything meant for people.

use super::dry_run;
use crate::problem::{Counts, Outcome, Problem, Stop};
use crate::search::{Ended, Mark, SkipReason};
use crate::space::{DEFAULT_MAX_LIST, Move, Names, Node, Order, PuzzleKind, Space};
use crate::support::text::{counted, series};
use crate::support::wording::{Audience, Setting, aside, words};

/// The problem, the rules, and a warning if the search is wrong, for a reader who can set nothing.
pub(crate) fn lines(problem: &Problem, names: Names<'_>) -> Vec<String> {
    lines_for(problem, names, Audience::Document)
}

/// [`lines`], which point to the settings that this audience has.
pub(crate) fn lines_for(problem: &Problem, names: Names<'_>, audience: Audience) -> Vec<String> {
    if let Some(watched) = problem.as_watched() {
        return dry_run::heading(problem, watched, names);
    }
    [subject(problem, names, audience), rules(problem)].into_iter().chain(warning(problem)).collect()
}

/// What is searched, from where and to where.
pub(crate) fn subject(problem: &Problem, names: Names<'_>, audience: Audience) -> String {
    let role = |word: &str, nodes: &[Node]| match nodes.len() {
        0 => format!("no {word}"),
        1 => format!("{word} {}", names.list(nodes)),
        _ => format!("{word}s {}", names.list(nodes)),
    };
    let space = match problem.space() {
        Space::Grid(grid) => {
            let (legend, base) = (names.coordinates.legend(), names.coordinates.base());
            let cells = if grid.labels().is_empty() {
                format!("as ({legend}) from {base}")
            } else {
                "by label".into()
            };
            let thin = if grid.has_barriers() { " with walls between cells" } else { "" };
            format!("Grid of {} x {}{thin}, cells {cells}", grid.rows(), grid.cols())
        }
        Space::Puzzle(puzzle) => {
            let dead_ends: Vec<Node> = puzzle.dead_ends().iter().copied().collect();
            let dead_ends = if dead_ends.is_empty() {
                String::new()
            } else {
                format!("; {}", role("dead end", &dead_ends))
            };
            format!("{}{dead_ends}", puzzle_words(puzzle.kind()).0)
        }
        Space::Graph(graph) => {
            let graph = graph.as_shown();
            let kind = if graph.is_directed() { "Directed" } else { "Undirected" };
            let (vertices, edges) =
                (counted(graph.vertex_count(), "vertex"), counted(graph.edges().len(), "edge"));
            format!("{kind} graph of {vertices} and {edges}")
        }
    };
    let (starts, goals) = (role("start", problem.starts()), role("goal", problem.goals()));
    format!("{space}; {starts}, {goals}.{}", assumptions(problem, audience))
}

/// A sentence on what only our defaults settled, with the setting that settles each. Empty if there is nothing.
fn assumptions(problem: &Problem, audience: Audience) -> String {
    let mut assumed = Vec::new();
    let mut assume = |what: &str, setting: Setting| {
        assumed.push(audience.say(words![what, aside(words![" (see ", setting, ")"])]));
    };
    if let Some(graph) = problem.space().as_graph().filter(|graph| graph.is_direction_assumed()) {
        if !graph.is_directed() {
            assume("two-way edges", Setting::Directed);
        } else if graph.as_shown().is_directed() {
            assume("one-way edges", Setting::Undirected);
        }
    }
    if problem.has_default_start() {
        assume("the start", Setting::Start);
    }
    if assumed.is_empty() { String::new() } else { format!(" Assumed: {}.", series(&assumed, "and")) }
}

/// What a puzzle is, and its moves in their usual order.
pub(crate) fn puzzle_words(kind: &PuzzleKind) -> (String, &'static str) {
    match *kind {
        PuzzleKind::Jugs { ref capacities } => {
            let sizes: Vec<String> = capacities.iter().map(u32::to_string).collect();
            (
                format!("Jugs that hold {}, a state as the amount in each", series(&sizes, "and")),
                "Fill each jug, empty each, pour each into each other",
            )
        }
        PuzzleKind::Lock { wheels } => {
            (format!("Lock of {}", counted(wheels, "wheel")), "Turn each wheel up, then down")
        }
        PuzzleKind::Slide { rows, cols } => (
            format!("Sliding puzzle of {rows} x {cols}, a state as its rows with 0 for the blank"),
            "The blank goes up, down, left, right",
        ),
    }
}

fn rules(problem: &Problem) -> String {
    let rules = problem.rules();
    let order = match rules.order {
        _ if problem.space().is_grid() => {
            let moves: Vec<String> = problem.adjacency().directions().iter().map(Move::to_string).collect();
            format!("Moves {}", if moves.is_empty() { "none".to_owned() } else { moves.join(", ") })
        }
        _ if let Some(puzzle) = problem.space().as_puzzle() => match rules.order {
            Order::Listed => puzzle_words(puzzle.kind()).1.to_owned(),
            Order::Reversed => format!("{}, all in reversed order", puzzle_words(puzzle.kind()).1),
            Order::Sorted => format!("{}, with the states in sorted order", puzzle_words(puzzle.kind()).1),
        },
        Order::Listed => "Neighbours as listed".to_owned(),
        Order::Reversed => "Neighbours in reversed order".to_owned(),
        Order::Sorted => "Neighbours in sorted order".to_owned(),
    };
    let discipline = problem.discipline();
    let mark = match rules.mark {
        Mark::Dequeue => "mark on dequeue and drop repeats",
        Mark::Enqueue if discipline.marks_on_enqueue => "mark on enqueue",
        Mark::Enqueue if discipline.marks_on_dequeue => "mark on dequeue",
        Mark::Enqueue => "never mark",
    };
    let stop = match rules.stop {
        Stop::Never if rules.restart => "stop when all is reached",
        Stop::Never => "stop when the queue is empty",
        Stop::Dequeue => "stop when a goal is dequeued",
        Stop::Enqueue => "stop when a goal is enqueued",
    };
    let bound =
        rules.max_events.map(|most| format!(", or after {}", counted(most, "event"))).unwrap_or_default();
    let restart = if rules.restart { "start again when the queue is empty; " } else { "" };
    format!("{order}; {mark}; {restart}{stop}{bound}.")
}

pub(crate) fn warning(problem: &Problem) -> Option<String> {
    let mistake = problem.rules().mistake?;
    Some(format!("This search is wrong on purpose ({mistake}): it {}.", mistake.fault()))
}

pub(crate) fn ending(outcome: &Outcome) -> &'static str {
    match outcome.ended {
        Ended::Exhausted if outcome.is_watched => "The queue is empty at the end.",
        Ended::Limit if outcome.is_watched => "The recording ends here, before the search did.",
        Ended::Stopped => "The search goes no further, though its queue is not empty.",
        Ended::Exhausted if outcome.sizes.len() > 1 => {
            "The queue is empty and nothing is left to start from, so the search ends."
        }
        Ended::Exhausted => "The queue is empty, so the search ends.",
        Ended::Goal => "The search stops at the goal.",
        Ended::Limit => "The search is cut off at its limit of events.",
        Ended::Crash => "The search ends in a crash: it read outside the grid.",
    }
}

/// What became of the goal, if there is one.
pub(crate) fn answer(problem: &Problem, names: Names<'_>, outcome: &Outcome) -> Option<String> {
    let (Some(goal), Some(moves)) = (outcome.goal, outcome.moves) else {
        return match problem.goals() {
            [] => None,
            [goal] => Some(format!("The goal {} is not reached.", names.of(*goal))),
            _ => Some("No goal is reached.".to_owned()),
        };
    };
    let verb = if problem.rules().mistake.is_some() { "seems to be" } else { "is" };
    let (moves, path) = (counted(moves as usize, "move"), names.path(&outcome.path, DEFAULT_MAX_LIST));
    if outcome.is_watched {
        return Some(format!("The program reaches the goal {} in {moves}: {path}.", names.of(goal)));
    }
    if let Some(search @ 2..) = outcome.goal_search {
        return Some(format!(
            "The goal {} is not reached from the start. Search {search} reaches it, {moves} from its own start: {path}.",
            names.of(goal)
        ));
    }
    Some(format!("The goal {} {verb} {moves} away: {path}.", names.of(goal)))
}

/// How the search ended, and what became of the goal.
pub(crate) fn result(problem: &Problem, names: Names<'_>, outcome: &Outcome) -> Vec<String> {
    std::iter::once(ending(outcome).to_owned())
        .chain(searches(problem, outcome))
        .chain(answer(problem, names, outcome))
        .collect()
}

/// The number of searches and their sizes, if the rules start again.
pub(crate) fn searches(problem: &Problem, outcome: &Outcome) -> Option<String> {
    let (sizes, space) = (&outcome.sizes, problem.space());
    problem.rules().restart.then(|| match sizes[..] {
        [size] => format!("1 search, which reaches {}.", counted(size, space.noun())),
        _ => {
            let list =
                Names::abridged(sizes.len(), 2 * DEFAULT_MAX_LIST, ", ", |index| sizes[index].to_string());
            format!("{} searches; the number of {} that each reaches: {list}.", sizes.len(), space.plural())
        }
    })
}

/// `51 events: 10 enqueues, 10 dequeues, 13 out of bounds, 5 walls, 13 already visited.`
pub(crate) fn tally(counts: Counts, space: &Space) -> String {
    let mut parts = vec![counted(counts.enqueues, "enqueue"), counted(counts.dequeues, "dequeue")];
    let [outside, walls] = [SkipReason::OutOfBounds, SkipReason::Wall].map(|reason| counts.skips(reason));
    parts.extend((space.is_grid() || outside > 0).then(|| format!("{outside} out of bounds")));
    parts.extend(
        (space.is_grid() || walls > 0)
            .then(|| counted(walls, if space.as_puzzle().is_some() { "dead end" } else { "wall" })),
    );
    parts.push(format!("{} already visited", counts.skips(SkipReason::AlreadyVisited)));
    let others = counts.skips(SkipReason::Other);
    parts.extend((others > 0).then(|| counted(others, "other skip")));
    format!("{}: {}.", counted(counts.events, "event"), parts.join(", "))
}
