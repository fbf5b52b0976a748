//! Logs that are right, but for another way of counting or another problem than the one given.

use std::sync::Arc;

use super::{Checker, Count, Log, Verdict};
use crate::mistake::Mistake;
use crate::moves::Move;
use crate::problem::Problem;
use crate::rules::Rules;
use crate::space::{Axes, Coordinates, Space};
use crate::text::keyword;

pub(super) struct Convention {
    /// What the program does differently.
    pub differences: Vec<String>,
    pub options: Vec<String>,
    /// A convention that is more often a slip.
    pub mistake: Option<Mistake>,
}

/// One option with the difference that it stands for.
type Change = (String, String);

impl Convention {
    /// The fewest changes that make a log valid. One that is right so far can only lack some edges.
    pub fn that_fits(checker: &Checker, log: &Log, verdict: Verdict) -> Option<Self> {
        let mut fitting = Vec::new();
        for (coordinates, of_coordinates) in
            coordinates(checker).into_iter().take(if verdict == Verdict::Invalid { usize::MAX } else { 1 })
        {
            let reread =
                (coordinates != checker.coordinates).then(|| log.reread(checker.coordinates, coordinates));
            let log = reread.as_ref().unwrap_or(log);
            for (problem, of_problem) in problems(checker, log, coordinates, verdict) {
                for (count, of_count) in counts(checker) {
                    let changes = [&of_coordinates[..], &of_problem, &of_count].concat();
                    let other =
                        Checker { problem: problem.clone(), coordinates, count, is_exact: checker.is_exact };
                    if !changes.is_empty() && !log.crashed && other.verdict(log) == Verdict::Valid {
                        fitting.push(changes);
                    }
                }
            }
        }
        // With several things changed at once, a very short log can be made to fit anything.
        let changes = fitting
            .into_iter()
            .filter(|changes| changes.len() == 1 || log.entries.len() > 2 * changes.len())
            .min_by_key(Vec::len)?;
        let (options, differences): (Vec<String>, Vec<String>) = changes.into_iter().unzip();
        let mistake = options.iter().any(|option| option == "--directed").then_some(Mistake::OneWayEdges);
        Some(Self { differences, options, mistake })
    }
}

fn change(option: impl Into<String>, difference: impl Into<String>) -> Change {
    (option.into(), difference.into())
}

/// The checker's own come first.
fn coordinates(checker: &Checker) -> Vec<(Coordinates, Vec<Change>)> {
    let own = checker.coordinates;
    let other_axes =
        Coordinates { axes: if own.axes == Axes::Xy { Axes::RowColumn } else { Axes::Xy }, ..own };
    let other_base = Coordinates { one_based: !own.one_based, ..own };
    let of_axes = change(
        format!("--coords {}", keyword(&other_axes.axes)),
        format!("writes a cell as ({})", other_axes.legend()),
    );
    let of_base = change(
        format!("--base {}", other_base.base()),
        format!("counts rows and columns from {}", other_base.base()),
    );
    let both = Coordinates { axes: other_axes.axes, ..other_base };
    let all = [
        (own, vec![]),
        (other_axes, vec![of_axes.clone()]),
        (other_base, vec![of_base.clone()]),
        (both, vec![of_axes, of_base]),
    ];
    all.into_iter().take(if checker.problem.space().is_grid() { 4 } else { 1 }).collect()
}

fn counts(checker: &Checker) -> [(Count, Vec<Change>); 2] {
    let (other, start) = if checker.count == Count::Moves { (Count::Cells, 1) } else { (Count::Moves, 0) };
    [
        (checker.count, vec![]),
        (
            other,
            vec![change(
                format!("--count {}", keyword(&other)),
                format!("gives the start the distance {start}"),
            )],
        ),
    ]
}

fn problems(
    checker: &Checker,
    log: &Log,
    coordinates: Coordinates,
    verdict: Verdict,
) -> Vec<(Problem, Vec<Change>)> {
    let own = &checker.problem;
    let mut problems = vec![(own.clone(), vec![])];
    match own.space() {
        Space::Grid(_) if verdict == Verdict::Invalid => {
            for (name, moves) in Move::presets().into_iter().filter(|(_, moves)| *moves != own.rules().moves)
            {
                let other = own.with_rules(Rules { moves, ..own.rules().clone() });
                problems.extend(other.ok().map(|other| {
                    (other, vec![change(format!("--moves {name}"), format!("makes {name} moves"))])
                }));
            }
        }
        Space::Grid(_) => {}
        Space::Graph(graph) => {
            let (mut other, directed) = (graph.clone(), !graph.is_directed());
            let of_edges = if directed {
                change("--directed", "follows each edge in one direction only")
            } else {
                change("--undirected", "follows each edge in both directions")
            };
            let other = other.orient(directed).and_then(|()| {
                Problem::sharing(Arc::new(other.into()), own.starts(), own.goals(), own.rules().clone())
            });
            problems.extend(other.ok().map(|other| (other, vec![of_edges])));
        }
    }
    let first = log.entries[0].node;
    if verdict == Verdict::Invalid && own.starts() != [first] {
        let name = own.names(coordinates).of(first);
        let typed = if own.space().label(first).is_some() {
            own.names(coordinates).item(first)
        } else {
            name.replace(['(', ')'], "")
        };
        let moved = problems.iter().filter_map(|(problem, changes)| {
            let moved =
                Problem::sharing(problem.shared_space(), &[first], problem.goals(), problem.rules().clone())
                    .ok()?;
            Some((
                moved,
                [&changes[..], &[change(format!("--start {typed}"), format!("starts at {name}"))]].concat(),
            ))
        });
        problems.extend(moved.collect::<Vec<_>>());
    }
    problems
}
