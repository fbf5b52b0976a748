//! What a search is for: the question that it answers, and the answer, in the words of its kind of problem.

use serde::Serialize;

use super::naming::named;
use super::narrator::move_words;
use crate::problem::{Outcome, Problem, Replay};
use crate::search::Ended;
use crate::space::{Graph, Names, Node, PuzzleKind, Space};
use crate::support::text::{counted, grouped, series};

/// A question names at most so many starts or goals, and counts any more.
const MOST_NAMED: usize = 3;
/// Names such as `A` and `B`, or `aa` and `ab`, differ in one letter without being words.
const SHORTEST_WORD: usize = 3;

/// The player reads this as the `Task` of `replay.js`.
#[derive(Serialize)]
pub(crate) struct Task {
    pub question: String,
    /// Only a correct search that went far enough has one.
    pub answer: Option<String>,
    /// For a puzzle or a word ladder, each move of the answer and where it leads.
    pub moves: Vec<(String, String)>,
}

#[derive(Clone, Copy)]
enum Kind {
    /// The fewest moves to a goal.
    Route,
    /// A route through words, each of which differs from the last in one letter.
    Ladder,
    /// The number of searches, each of which finds one group of this name.
    Groups(&'static str),
    /// The number of searches, where that depends on where they start.
    Searches,
    Distances,
}

impl Task {
    /// `after` is the state at the search's end, and `outcome` is `None` if the page stops short of that.
    pub fn new(after: &Replay, outcome: Option<&Outcome>, names: Names<'_>) -> Self {
        let (problem, kind) = (after.problem(), Kind::of(after.problem()));
        let outcome = outcome.filter(|_| problem.rules().mistake.is_none());
        let path = outcome.filter(|it| it.goal_search == Some(1)).map_or(&[][..], |it| &it.path);
        let told = |pair: &[Node]| Some((kind.move_words(pair[0], pair[1], names)?, names.of(pair[1])));
        Self {
            question: question(problem, names),
            answer: outcome.and_then(|outcome| kind.answer(after, outcome)),
            moves: path.windows(2).filter_map(told).collect(),
        }
    }
}

/// What the search of this problem finds out.
pub(crate) fn question(problem: &Problem, names: Names<'_>) -> String {
    Kind::of(problem).question(problem, names)
}

impl Kind {
    fn of(problem: &Problem) -> Self {
        let space = problem.space();
        if !problem.goals().is_empty() {
            return if space.as_graph().is_some_and(is_ladder) { Self::Ladder } else { Self::Route };
        }
        if !problem.rules().restart {
            return Self::Distances;
        }
        let moves = problem.adjacency().directions();
        match space {
            // One search from several starts may cover several groups.
            _ if problem.starts().len() > 1 => Self::Searches,
            Space::Graph(graph) if !graph.as_shown().is_directed() => Self::Groups("connected component"),
            Space::Grid(grid) if moves.iter().all(|step| moves.contains(&step.reversed())) => {
                Self::Groups(if grid.has_barriers() { "room" } else { "island" })
            }
            _ => Self::Searches,
        }
    }

    fn question(self, problem: &Problem, names: Names<'_>) -> String {
        let (noun, plural) = (names.space.noun(), names.space.plural());
        let (start, goal) =
            (any_of(problem.starts(), "start", names), any_of(problem.goals(), "goal", names));
        let question = match self {
            Self::Route => format!("What is the smallest number of moves from {start} to {goal}?"),
            Self::Ladder => format!(
                "What is the smallest number of changes that turn {start} into {goal}? Each changes one letter, and must give a word of the list."
            ),
            Self::Groups(group) if names.space.is_grid() => {
                format!("How many {group}s are there? Open cells are in the same {group} if moves join them.")
            }
            Self::Groups(group) => format!(
                "How many {group}s are there? Vertices are in the same component if a path joins them."
            ),
            Self::Searches => {
                let open = if names.space.is_grid() { "open " } else { "" };
                format!("How many searches does it take to reach every {open}{noun}?")
            }
            Self::Distances => {
                format!("Which {plural} can be reached from {start}, and how many moves away is each?")
            }
        };
        match names.space.as_puzzle() {
            Some(puzzle) => format!("{} {question}", puzzle_rules(puzzle.kind(), puzzle.dead_ends().len())),
            None => question,
        }
    }

    fn answer(self, after: &Replay, outcome: &Outcome) -> Option<String> {
        let moves = outcome.moves.filter(|_| outcome.goal_search == Some(1)).map(|moves| moves as usize);
        let (searches, noun) = (outcome.sizes.len(), after.problem().space().noun());
        // A first search that is over has shown all that the start leads to, even if a later one is cut off.
        let has_no_route = outcome.ended == Ended::Exhausted || searches > 1;
        let answer = match (self, moves) {
            (Self::Route, Some(moves)) => counted(moves, "move"),
            (Self::Ladder, Some(moves)) => {
                format!("{}, so the ladder has {}", counted(moves, "change"), counted(moves + 1, "word"))
            }
            (Self::Route | Self::Ladder, None) if has_no_route => "it cannot be done".to_owned(),
            (Self::Route | Self::Ladder, None) => return None,
            _ if outcome.ended != Ended::Exhausted => return None,
            (Self::Groups(group), _) => format!("{}, one for each search", counted(searches, group)),
            (Self::Searches, _) => grouped(searches),
            (Self::Distances, _) => {
                let farthest = counted(after.farthest()? as usize, "move");
                format!("{}, the farthest in {farthest}", counted(outcome.reached, noun))
            }
        };
        Some(format!("Answer: {answer}."))
    }

    /// What is done in one move of the answer. On a grid or a plain graph, the picture says it better.
    fn move_words(self, from: Node, to: Node, names: Names<'_>) -> Option<String> {
        if let Self::Ladder = self {
            let (before, after) = (names.of(from), names.of(to));
            let (old, new) = before.chars().zip(after.chars()).find(|(old, new)| old != new)?;
            return Some(format!("change {old} to {new}"));
        }
        names.space.as_puzzle().and_then(|_| move_words(from, to, names.space))
    }
}

/// `A`, `A or B`, or `any of the 7 goals`.
fn any_of(nodes: &[Node], role: &str, names: Names<'_>) -> String {
    if nodes.len() > MOST_NAMED {
        return format!("any of the {}", counted(nodes.len(), role));
    }
    series(&nodes.iter().map(|&node| named(node, names)).collect::<Vec<_>>(), "or")
}

/// Whether the vertices are words, and the edges join just those that differ in one letter.
pub(crate) fn is_ladder(graph: &Graph) -> bool {
    let is_word = |name: &str| name.chars().count() >= SHORTEST_WORD && name.chars().all(char::is_alphabetic);
    let arcs = |graph: &Graph| graph.arcs().collect::<foldhash::HashSet<_>>();
    graph.names().all(is_word)
        && graph.edges().len() > 0
        && Graph::of_words(graph.names()).is_ok_and(|ladder| arcs(&ladder) == arcs(graph))
}

/// What a state's name means, and what a move is.
fn puzzle_rules(kind: &PuzzleKind, dead_ends: usize) -> String {
    let rules = match kind {
        PuzzleKind::Jugs { capacities } => {
            let sizes: Vec<String> = capacities.iter().map(u32::to_string).collect();
            format!(
                "Jugs hold {}, and a state lists what is in each. A move fills a jug, empties one, or pours one into another",
                series(&sizes, "and")
            )
        }
        PuzzleKind::Lock { .. } => "A move turns one wheel of the lock up or down by one".to_owned(),
        PuzzleKind::Slide { .. } => {
            "A state lists the rows of tiles. A move swaps the blank, 0, with a tile next to it".to_owned()
        }
    };
    if dead_ends == 0 { format!("{rules}.") } else { format!("{rules}, but never to a dead end.") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mistakes::Mistake;
    use crate::problem::Rules;
    use crate::space::{Coordinates, Grid, Move};

    fn task(problem: &Problem) -> Task {
        let after = problem.solve();
        Task::new(&after, after.outcome().ok().as_ref(), problem.names(Coordinates::default()))
    }

    fn on_row(row: &str, starts: &[Node], goals: &[Node], rules: Rules) -> Task {
        task(&Problem::new(Grid::from_rows(&[row]).unwrap(), starts, goals, rules).unwrap())
    }

    #[test]
    fn searches_are_called_islands_only_where_they_are_islands() {
        let (restart, ends) =
            (Rules { restart: true, ..Rules::default() }, [Node::cell(0, 0), Node::cell(0, 3)]);
        let answer = |starts: &[Node], rules: Rules| on_row("..#.", starts, &[], rules).answer.unwrap();
        assert_eq!(answer(&ends[..1], restart.clone()), "Answer: 2 islands, one for each search.");
        assert_eq!(answer(&ends, restart.clone()), "Answer: 1.");
        assert_eq!(answer(&ends[..1], Rules { moves: vec![Move::new(0, -1)], ..restart }), "Answer: 3.");
    }

    #[test]
    fn only_a_correct_search_that_went_far_enough_answers() {
        let answer = |row: &str, rules: Rules| on_row(row, &[], &[Node::cell(0, 2)], rules).answer;
        assert_eq!(answer("...", Rules::default()).unwrap(), "Answer: 2 moves.");
        assert_eq!(answer("...", Rules { max_events: Some(2), ..Rules::default() }), None);
        assert_eq!(answer("...", Rules { mistake: Some(Mistake::Stack), ..Rules::default() }), None);
        assert_eq!(
            answer(".#.", Rules { restart: true, ..Rules::default() }).unwrap(),
            "Answer: it cannot be done."
        );
    }

    #[test]
    fn a_ladder_has_every_edge_of_one_letter_and_no_other() {
        let mut graph = Graph::undirected();
        let mut with_edge = |from: &str, to: &str| {
            graph.add_edge(from, to).unwrap();
            is_ladder(&graph)
        };
        assert!(with_edge("cat", "cot"));
        assert!(!with_edge("cot", "cut"));
        assert!(with_edge("cat", "cut"));
        assert!(!with_edge("cat", "dog"));
    }
}
