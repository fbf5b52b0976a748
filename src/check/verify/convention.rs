//! Logs that are right, but for another way of counting or another problem than the one given.

use std::sync::Arc;

use super::progress::Verdict;
use crate::check::checker::{Checker, Count};
use crate::check::steps::Log;
use crate::mistakes::Mistake;
use crate::problem::{Problem, Rules};
use crate::space::{Axes, Coordinates, Move, Node, Space};
use crate::support::text::keyword;
use crate::support::wording::{Choice, Setting};

/// The settings under which a log is valid, each with what the program does differently.
#[derive(Clone, Default)]
pub(in crate::check) struct Convention {
    pub choices: Vec<Choice>,
    pub differences: Vec<String>,
}

impl Convention {
    /// The fewest changes that make a log valid. One that is right so far can only lack some edges.
    pub fn that_fits(checker: &Checker, log: &Log, verdict: Verdict) -> Option<Self> {
        if log.crashed() {
            return None;
        }
        let is_invalid = verdict == Verdict::Invalid;
        // Another start is tried only if the log does not begin at the given one.
        let may_start_elsewhere = !checker.takes_start_from_log
            && (!checker.problem.is_start(log.entries[0].node) || checker.problem.starts().len() > 1);
        let mut problems = vec![(checker.problem.clone(), Self::default())];
        problems.extend(other_links(&checker.problem, verdict));
        if is_invalid && !checker.may_restart() {
            let sweeping =
                checker.problem.with_rules(Rules { restart: true, ..checker.problem.rules().clone() });
            problems.extend(sweeping.map(|problem| {
                (problem, Self::of(Setting::Restart.on(), "starts again wherever it has not been"))
            }));
        }
        let mut fitting = Vec::new();
        for (coordinates, of_coordinates) in coordinates(checker, verdict) {
            let reread =
                (coordinates != checker.coordinates).then(|| log.reread(checker.coordinates, coordinates));
            let log = reread.as_ref().unwrap_or(log);
            let moved = problems.iter().filter(|_| is_invalid && may_start_elsewhere).filter_map(
                |(problem, changes)| {
                    let (moved, of_start) = starting_at(log.entries[0].node, problem, coordinates)?;
                    Some((moved, changes.and(&of_start)))
                },
            );
            for (problem, of_problem) in problems.iter().cloned().chain(moved) {
                for (count, of_count) in counts(checker.count) {
                    let changes = of_coordinates.and(&of_problem).and(&of_count);
                    // With several things changed at once, a very short log can be made to fit anything.
                    let size = changes.choices.len();
                    let is_credible = size == 1 || (size > 1 && log.entries.len() > size + 1);
                    let other = Checker { problem: problem.clone(), coordinates, count, ..checker.clone() };
                    if is_credible && other.verdict(log) == Verdict::Valid {
                        fitting.push(changes);
                    }
                }
            }
        }
        fitting.into_iter().min_by_key(|changes| changes.choices.len())
    }

    /// Edges that go one way are more often a slip than a choice.
    pub fn mistake(&self) -> Option<Mistake> {
        self.choices.iter().any(|choice| choice.setting == Setting::Directed).then_some(Mistake::OneWayEdges)
    }

    fn of(choice: Choice, difference: impl Into<String>) -> Self {
        Self { choices: vec![choice], differences: vec![difference.into()] }
    }

    fn and(&self, other: &Self) -> Self {
        Self {
            choices: [&self.choices[..], &other.choices].concat(),
            differences: [&self.differences[..], &other.differences].concat(),
        }
    }
}

/// The checker's own come first.
fn coordinates(checker: &Checker, verdict: Verdict) -> Vec<(Coordinates, Convention)> {
    let own = checker.coordinates;
    let mut all = vec![(own, Convention::default())];
    if verdict == Verdict::Invalid && checker.problem.space().is_grid() {
        let axes = if own.axes == Axes::Xy { Axes::RowColumn } else { Axes::Xy };
        let both = Coordinates { axes, one_based: !own.one_based };
        let (legend, base) = (both.legend(), both.base());
        let of_axes =
            Convention::of(Setting::CellCoords.to(keyword(&axes)), format!("writes a cell as ({legend})"));
        let of_base =
            Convention::of(Setting::CellBase.to(base), format!("counts rows and columns from {base}"));
        all.push((both, of_axes.and(&of_base)));
        all.push((Coordinates { axes, ..own }, of_axes));
        all.push((Coordinates { axes: own.axes, ..both }, of_base));
    }
    all
}

fn counts(own: Count) -> [(Count, Convention); 2] {
    let (other, start) = if own == Count::Moves { (Count::Cells, 1) } else { (Count::Moves, 0) };
    let change =
        Convention::of(Setting::Count.to(keyword(&other)), format!("gives the start the distance {start}"));
    [(own, Convention::default()), (other, change)]
}

/// The problem with other moves, or with its edges taken the other way.
fn other_links(own: &Problem, verdict: Verdict) -> Vec<(Problem, Convention)> {
    if own.space().as_puzzle().is_some() {
        return Vec::new();
    }
    let Space::Graph(graph) = own.space() else {
        let others = Move::presets()
            .into_iter()
            .filter(|(_, moves)| verdict == Verdict::Invalid && *moves != own.rules().moves);
        let with_moves = |(name, moves): (&str, Vec<Move>)| {
            let other = own.with_rules(Rules { moves, ..own.rules().clone() }).ok()?;
            Some((other, Convention::of(Setting::Moves.to(name), format!("makes {name} moves"))))
        };
        return others.filter_map(with_moves).collect();
    };
    let change = if graph.is_directed() {
        Convention::of(Setting::Undirected.on(), "follows each edge in both directions")
    } else {
        Convention::of(Setting::Directed.on(), "follows each edge in one direction only")
    };
    let mut other = graph.clone();
    let oriented = other.orient(!graph.is_directed());
    let other = oriented.and_then(|()| {
        Problem::sharing(Arc::new(other.into()), own.starts(), own.goals(), own.rules().clone())
    });
    other.map(|other| (other, change)).into_iter().collect()
}

fn starting_at(start: Node, own: &Problem, coordinates: Coordinates) -> Option<(Problem, Convention)> {
    let names = own.names(coordinates);
    let name = names.of(start);
    let typed = if own.space().label(start).is_some() { name.clone() } else { name.replace(['(', ')'], "") };
    let moved = Problem::sharing(own.shared_space(), &[start], own.goals(), own.rules().clone()).ok()?;
    Some((moved, Convention::of(Setting::Start.to(typed), format!("starts at {name}"))))
}
