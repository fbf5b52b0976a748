//! Published values against the events of a search.

mod built_in;
mod fixture;
mod tracker;

use std::collections::BTreeSet;
use std::fmt;

use clap::ValueEnum;

pub(crate) use built_in::{BUILT_IN, example, examples};
pub use fixture::Fixture;

use crate::error::Result;
use crate::event::Event;
use crate::problem::Problem;
use crate::rules::{Order, Rules, Stop};
use crate::space::Space;
use crate::text::keyword;
use crate::trace::{RawNode, RawTrace};

/// How a search measured up to a fixture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// The number of values that the fixture expects.
    pub values: usize,
    /// The earliest of them that does not hold.
    pub difference: Option<Difference>,
}

/// One expected value beside what was found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Which value, as in `dequeue 3`.
    pub what: String,
    /// What the fixture says.
    pub expected: String,
    /// What the search did.
    pub found: String,
    /// The step at which it shows, unless it is a fact about the space.
    pub step: Option<usize>,
    /// The queue at that moment, if the events before it can be replayed.
    pub queue: Option<String>,
}

impl Difference {
    fn new(what: impl Into<String>, expected: String, found: String) -> Self {
        Self { what: what.into(), expected, found, step: None, queue: None }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step = self.step.map(|step| format!(", at step {step}")).unwrap_or_default();
        write!(
            f,
            "first difference: {}{step}\n  expected: {}\n  found:    {}",
            self.what, self.expected, self.found
        )?;
        self.queue.iter().try_for_each(|queue| write!(f, "\n  queue:    {queue}"))
    }
}

impl Fixture {
    /// Compares the events of a search of `problem`, which is usually the fixture's own.
    /// It fails only on events that cannot be replayed and in which no expected value differs.
    pub fn compare(
        &self,
        problem: &Problem,
        events: impl IntoIterator<Item = Result<Event>>,
    ) -> Result<Comparison> {
        let difference = tracker::first_difference(&self.expect, problem, events.into_iter())?;
        Ok(Comparison {
            values: self.expect.count(),
            difference: difference.or_else(|| other_problem(&self.problem, problem)),
        })
    }

    /// Compares a saved trace, whose own `result` must agree with its events too.
    pub(crate) fn compare_saved(&self, mut saved: RawTrace<'_>) -> Result<Comparison> {
        let problem = saved.problem.clone();
        let mut replay = Some(crate::replay::Replay::new(&problem));
        let events = saved.events().inspect(|event| {
            replay.take_if(|replay| event.as_ref().is_ok_and(|&event| replay.apply(event).is_err()));
        });
        let mut comparison = self.compare(&problem, events)?;
        if let (None, Some(replay), Some(result)) = (&comparison.difference, replay, &saved.result) {
            comparison.difference = tracker::result_difference(
                &crate::trace::RawOutcome::new(&replay.outcome()?, problem.space()),
                result,
            );
        }
        Ok(comparison)
    }

    /// The options of another order or stopping rule under which the fixture holds.
    pub(crate) fn rules_that_hold(&self) -> Option<String> {
        let own = self.problem.rules();
        let pairs = Order::value_variants()
            .iter()
            .flat_map(|&order| Stop::value_variants().iter().map(move |&stop| (order, stop)));
        let mut others: Vec<(Order, Stop)> = pairs.filter(|&pair| pair != (own.order, own.stop)).collect();
        others.sort_by_key(|&(order, stop)| order != own.order && stop != own.stop);
        let holds = |&(order, stop): &(Order, Stop)| {
            let compared = self
                .problem
                .with_rules(Rules { order, stop, ..own.clone() })
                .and_then(|other| self.compare(&other, other.search().map(Ok)));
            compared.is_ok_and(|comparison| comparison.difference.is_none())
        };
        let (order, stop) = others.into_iter().find(holds)?;
        let options = [
            (order != own.order).then(|| format!("--order {}", keyword(&order))),
            (stop != own.stop).then(|| format!("--stop {}", keyword(&stop))),
        ];
        Some(options.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// Values that happen to hold for some other problem prove nothing. The order of the edges is the search's own affair.
fn other_problem(ours: &Problem, theirs: &Problem) -> Option<Difference> {
    let arcs = |problem: &Problem| -> BTreeSet<[RawNode; 2]> {
        let Space::Graph(graph) = problem.space() else { return BTreeSet::new() };
        let both_ways = graph
            .edges()
            .flat_map(|(a, b)| [[a, b], [b, a]].into_iter().take(if graph.is_directed() { 1 } else { 2 }));
        both_ways.map(|arc| arc.map(|node| RawNode::new(node, problem.space()))).collect()
    };
    let is_same_space = match (ours.space(), theirs.space()) {
        (Space::Grid(a), Space::Grid(b)) => (a.cols(), a.walls()) == (b.cols(), b.walls()),
        (a, b) => a == b || (a.is_grid() == b.is_grid() && arcs(ours) == arcs(theirs)),
    };
    let starts = |problem: &Problem| {
        RawNode::all(problem.starts(), problem.space()).into_iter().collect::<BTreeSet<_>>()
    };
    let what = if !is_same_space {
        "space"
    } else if starts(ours) != starts(theirs) {
        "starts"
    } else {
        return None;
    };
    Some(Difference::new(what, format!("the fixture's {what}"), "a search of another problem".to_owned()))
}
