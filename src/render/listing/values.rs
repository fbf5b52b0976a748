//! What the templates are told about a problem, and what the programs then print.

use serde_json::{Value, json};

use super::language::Language;
use crate::mistakes::Mistake;
use crate::problem::{Outcome, Problem, Stop};
use crate::render::drawing;
use crate::space::{Graph, Grid, Node, Order, Puzzle, PuzzleKind, Space};
use crate::support::limits;
use crate::support::text::{keyword, printable};

/// A list goes on in a new line once it is this long.
const LIST_WIDTH: usize = 56;

/// The words before each figure that a program prints.
struct Captions {
    answer: Option<String>,
    path: Option<String>,
    count: String,
}

impl Captions {
    fn of(problem: &Problem) -> Self {
        let (space, restarts) = (problem.space(), problem.rules().restart);
        let goal = match problem.goals() {
            [] => None,
            _ if space.is_grid() => Some("G".to_owned()),
            [goal] => Some(printable(&space.name(*goal)).into_owned()),
            _ => Some("a goal".to_owned()),
        };
        let path = match goal {
            Some(_) => Some("path:".to_owned()),
            None => (!restarts).then(|| format!("path to the last {} reached:", space.noun())),
        };
        let origin = if restarts { " from the start of its search" } else { "" };
        let answer = goal.map(|goal| format!("shortest path to {goal}{origin}:"));
        Self { answer, path, count: format!("{} reached:", space.plural()) }
    }
}

/// The lines that the program prints. `path` ends at the goal or, if there is none, at the last node reached.
pub(crate) fn output(problem: &Problem, outcome: &Outcome, path: &[Node]) -> Vec<String> {
    let (captions, mut lines) = (Captions::of(problem), Vec::new());
    if problem.rules().restart {
        let sizes: Vec<String> = outcome.sizes.iter().map(usize::to_string).collect();
        lines.extend([format!("sizes: {}", sizes.join(" ")), format!("searches: {}", sizes.len())]);
    }
    lines.extend(captions.answer.map(|caption| format!("{caption} {}", outcome.moves.map_or(-1, i64::from))));
    let name = |&node: &Node| match node.as_cell() {
        Some((row, col)) => format!("({row},{col})"),
        None => printable(&problem.space().name(node)).into_owned(),
    };
    let names: Vec<String> = path.iter().map(name).collect();
    lines.extend(captions.path.filter(|_| !path.is_empty()).map(|it| format!("{it} {}", names.join(" -> "))));
    lines.push(format!("{} {}", captions.count, outcome.reached));
    lines
}

pub(super) fn of(problem: &Problem, shown: &Problem, language: Language) -> Value {
    let (space, rules, captions) = (problem.space(), problem.rules(), Captions::of(problem));
    let (discipline, shown_discipline) = (problem.discipline(), shown.discipline());
    let has_data = drawing::is_readable(problem);
    let vertices = if has_data && space.as_graph().is_some() { space.sweep().collect() } else { Vec::new() };
    let writer = Writer { problem, language, has_data, vertices };
    let has_goal = !problem.goals().is_empty();
    let most_enqueues = shown.rules().mistake.and(shown.rules().max_events).unwrap_or(shown.queue_capacity());
    let mut values = json!({
        "space": space.kind(),
        "kind": space.kind(),
        "noun": space.noun(),
        "node_count": if space.is_grid() { "ROWS * COLS" } else { "NODES" },
        "starts": writer.nodes(problem.starts()),
        "goals": writer.nodes(problem.goals()),
        "dead_ends": writer.nodes(&[]),
        "starts_at_goal": rules.restart || problem.starts().iter().any(|&start| problem.is_goal(start)),
        "stop": (has_goal && rules.stop != Stop::Never).then(|| keyword(&rules.stop)),
        "restart": rules.restart,
        "mistake": rules.mistake.map(|mistake| mistake.description().name),
        "marks_starts": discipline.marks_starts,
        "marks_on_enqueue": discipline.marks_on_enqueue,
        "marks_on_dequeue": discipline.marks_on_dequeue,
        "drops_repeats": discipline.drops_repeats,
        "may_repeat": !shown_discipline.marks_starts,
        "may_miss_starts": !shown_discipline.marks_starts && !shown_discipline.marks_on_dequeue,
        "marks_in_rows": shown.neighbourhood().shares_marks(),
        "capacity": if space.as_puzzle().is_some() { most_enqueues.min(limits::STATES.most) } else { most_enqueues },
        "path_to": captions.path.as_ref().map(|_| if has_goal { "goal" } else { "last" }),
        "path_caption": captions.path,
        "answer_caption": captions.answer.map(|caption| language.escaped(&caption)),
        "count_caption": captions.count,
    });
    let particular = match space {
        Space::Grid(grid) => writer.grid(grid, shown.rules().mistake),
        Space::Graph(graph) => writer.graph(graph, shown),
        Space::Puzzle(puzzle) => writer.puzzle(puzzle),
    };
    for (name, value) in particular.as_object().into_iter().flatten() {
        values[name] = value.clone();
    }
    values
}

struct Writer<'a> {
    problem: &'a Problem,
    language: Language,
    has_data: bool,
    /// A graph's, in the order in which a search starts again. A numbered graph thus keeps its numbers.
    vertices: Vec<Node>,
}

impl Writer<'_> {
    fn name(&self, node: Node) -> String {
        format!("\"{}\"", self.language.escaped(&self.problem.space().name(node)))
    }

    /// An expression for a node.
    fn node(&self, node: Node) -> String {
        let digits = self.problem.space().as_puzzle().and_then(|puzzle| puzzle.digits(node));
        let digits = digits.map(|digits| digits.iter().map(u32::to_string).collect::<Vec<_>>().join(", "));
        match (self.language, node.as_cell(), digits) {
            (Language::Python, Some((row, col)), _) => format!("({row}, {col})"),
            (Language::Python, _, Some(digits)) if digits.contains(',') => format!("({digits})"),
            (Language::Python, _, Some(digit)) => format!("({digit},)"),
            (Language::Python, ..) => self.name(node),
            (Language::C, Some((row, col)), _) => format!("{{{row}, {col}}}"),
            (_, Some((row, col)), _) => format!("new Cell({row}, {col})"),
            (Language::C, _, Some(digits)) => format!("number((int[]){{{digits}}})"),
            (_, _, Some(digits)) => format!("number(new int[] {{{digits}}})"),
            _ => self
                .vertices
                .iter()
                .position(|&other| other == node)
                .map_or("...".to_owned(), |number| number.to_string()),
        }
    }

    fn nodes(&self, nodes: &[Node]) -> Value {
        let is_shown = self.has_data || nodes.len() == 1;
        let list =
            if is_shown { listed(nodes.iter().map(|&node| self.node(node))) } else { "...".to_owned() };
        json!({"count": nodes.len(), "list": list})
    }

    fn grid(&self, grid: &Grid, shown: Option<Mistake>) -> Value {
        let wraps = shown == Some(Mistake::NegativeWrap);
        let reads_outside = wraps || matches!(shown, Some(Mistake::UncheckedBounds | Mistake::SwappedBounds));
        let has_blocks = || self.problem.space().nodes().any(|cell| grid.is_wall(cell));
        let data =
            |lines: &dyn Fn() -> Vec<String>| if self.has_data { lines() } else { vec!["...".to_owned()] };
        let mut pictures = json!({});
        if !grid.has_barriers() || reads_outside || has_blocks() {
            pictures["grid"] = data(&|| drawing::symbol_rows(self.problem, grid)).into();
        }
        if grid.has_barriers() {
            // An index that wraps round is stopped by no outer wall.
            pictures["walls"] =
                data(&|| self.thin_walls(grid, if wraps { [' '; 2] } else { ['-', '|'] })).into();
        }
        let steps = self.problem.adjacency().directions().iter();
        json!({
            "rows": grid.rows(),
            "cols": grid.cols(),
            "pictures": pictures,
            "has_thin_walls": grid.has_barriers(),
            "wraps": wraps,
            "moves": moves(&steps.map(|step| [step.down(), step.right()].map(|it| it.to_string())).collect::<Vec<_>>()),
            "missing_move": if let Some(Mistake::MissingMove(step)) = shown { step.to_string() } else { String::new() },
        })
    }

    /// The maze with a character for each cell, each side and each corner.
    fn thin_walls(&self, grid: &Grid, [top, side]: [char; 2]) -> Vec<String> {
        let (height, width) = (2 * grid.rows() as i32, 2 * grid.cols() as i32);
        let symbol = |y: i32, x: i32| {
            let (before, after) = (Node::cell((y - 1) / 2, (x - 1) / 2), Node::cell(y / 2, x / 2));
            match (y % 2, x % 2) {
                (0, 0) => '+',
                (1, 1) => drawing::symbol(self.problem, after),
                _ if y % height == 0 => top,
                _ if x % width == 0 => side,
                _ if !grid.has_barrier(before, after) => ' ',
                (0, _) => '-',
                _ => '|',
            }
        };
        (0..=height).map(|y| (0..=width).map(|x| symbol(y, x)).collect()).collect()
    }

    fn graph(&self, graph: &Graph, shown: &Problem) -> Value {
        let nodes = || self.vertices.iter().copied();
        let vertex =
            |node: Node| json!({"name": self.name(node), "next": self.nodes(&self.problem.neighbours(node))});
        json!({
            "vertex_count": graph.vertex_count(),
            "longest_list": nodes().map(|node| shown.neighbours(node).len()).max(),
            "vertices": nodes().map(vertex).collect::<Value>(),
            "names": listed(nodes().map(|node| self.name(node))),
        })
    }

    fn puzzle(&self, puzzle: &Puzzle) -> Value {
        let pair = |first: &dyn ToString, second: &dyn ToString| [first.to_string(), second.to_string()];
        let (mut values, mut pairs): (Value, Vec<_>) = match *puzzle.kind() {
            PuzzleKind::Jugs { ref capacities } => {
                let jugs = || 0..capacities.len();
                let pours = jugs().flat_map(|a| jugs().filter(move |&b| a != b).map(move |b| pair(&a, &b)));
                let taps = jugs().map(|jug| pair(&"TAP", &jug)).chain(jugs().map(|jug| pair(&jug, &"DRAIN")));
                let values = json!({
                    "state_words": "the amount in each jug",
                    "state_size": capacities.len(),
                    "separator": ",",
                    "capacities": listed(capacities.iter().map(u32::to_string)),
                });
                (values, taps.chain(pours).collect())
            }
            PuzzleKind::Lock { wheels } => (
                json!({"state_words": "the digit on each wheel", "state_size": wheels, "separator": ""}),
                (0..wheels).flat_map(|wheel| [pair(&wheel, &1), pair(&wheel, &-1)]).collect(),
            ),
            PuzzleKind::Slide { rows, cols } => (
                json!({
                    "state_words": "the tiles row by row, with 0 for the blank",
                    "state_size": rows * cols,
                    "separator": if rows * cols > 10 { "," } else { "" },
                    "rows": rows,
                    "cols": cols,
                }),
                vec![pair(&-1, &0), pair(&1, &0), pair(&0, &-1), pair(&0, &1)],
            ),
        };
        let (problem, order) = (self.problem, self.problem.rules().order);
        if order == Order::Reversed {
            pairs.reverse();
        }
        let dead_ends: Vec<Node> = puzzle.dead_ends().iter().copied().collect();
        // Two starts of a sliding puzzle may reach different halves of its states. A state that is
        // named or tried has a number too, even if it is never reached.
        let reachable = problem.space().node_bound() * problem.starts().len().min(2);
        values["state_count"] = (reachable + problem.goals().len() + dead_ends.len() + pairs.len()).into();
        values["kind"] = puzzle.kind().name_and_settings().0.into();
        values["moves"] = moves(&pairs);
        values["dead_ends"] = self.nodes(&dead_ends);
        values["is_sorted"] = (order == Order::Sorted).into();
        values
    }
}

/// Each move is a pair of numbers, which Python lists together and the others in two arrays.
fn moves(pairs: &[[String; 2]]) -> Value {
    json!({
        "count": pairs.len(),
        "pairs": listed(pairs.iter().map(|[first, second]| format!("({first}, {second})"))),
        "firsts": listed(pairs.iter().map(|[first, _]| first.clone())),
        "seconds": listed(pairs.iter().map(|[_, second]| second.clone())),
    })
}

/// Items with commas between them, on as many lines as they need.
fn listed(items: impl Iterator<Item = String>) -> String {
    let (mut text, mut line_start) = (String::new(), 0);
    for item in items {
        if !text.is_empty() && text.len() - line_start + item.len() > LIST_WIDTH {
            text.push_str(",\n        ");
            line_start = text.len();
        } else if !text.is_empty() {
            text.push_str(", ");
        }
        text.push_str(&item);
    }
    text
}
