//! How a wrong search differs from the correct one on the same problem.

use crate::mistakes::Mistake;
use crate::problem::{Outcome, Problem, Replay, Rules};
use crate::search::{Ended, Event, Mark};
use crate::space::Node;
use crate::support::Result;

/// Marking late makes exponentially many enqueues on an open grid, so a mistake that nobody asked for gets a bound.
const TRIAL_EVENTS: usize = 1_000_000;

/// A wrong search and the correct one, both run.
pub(crate) struct Divergence {
    pub wrong: Finished,
    pub right: Finished,
    pub departure: Option<Departure>,
}

/// A search that has ended.
pub(crate) struct Finished {
    pub state: Replay,
    pub outcome: Outcome,
}

/// The first difference between the two.
#[derive(Clone, Copy)]
pub(crate) struct Departure {
    pub step: usize,
    /// How many events the two have in common.
    pub shared: usize,
    pub right: Option<Event>,
    pub wrong: Option<Event>,
    /// Whether the wrong event enqueues a node that has been enqueued before.
    pub enqueues_again: bool,
}

impl Divergence {
    /// `None` for a search with no mistake.
    pub fn of(wrong: &Problem) -> Result<Option<Self>> {
        if wrong.rules().mistake.is_none() {
            return Ok(None);
        }
        Self::between(wrong, &wrong.with_mistake(None)?).map(Some)
    }

    /// What a mistake would do to a correct search. Either search may be cut off, if it is long.
    pub fn trial(problem: &Problem, mistake: Mistake) -> Result<Self> {
        let bounded = |mistake: Option<Mistake>| {
            let max_events = Some(TRIAL_EVENTS);
            problem.with_rules(Rules { mistake, max_events, mark: Mark::Enqueue, ..problem.rules().clone() })
        };
        Self::between(&bounded(Some(mistake))?, &bounded(None)?)
    }

    fn between(wrong: &Problem, right: &Problem) -> Result<Self> {
        let finish = |problem: &Problem| {
            let state = problem.solve();
            state.outcome().map(|outcome| Finished { state, outcome })
        };
        Ok(Self { wrong: finish(wrong)?, right: finish(right)?, departure: departure(wrong, right) })
    }

    /// The nodes that only the correct search reaches.
    pub fn missed(&self) -> Vec<Node> {
        reached_where(&self.right.state, |node| !self.wrong.state.has_path(node))
    }

    /// The nodes that only the wrong search reaches.
    pub fn extra(&self) -> Vec<Node> {
        reached_where(&self.wrong.state, |node| !self.right.state.has_path(node))
    }

    /// Of the nodes that both reach, those whose distances differ.
    pub fn with_other_distance(&self) -> Vec<Node> {
        let (wrong, right) = (&self.wrong.state, &self.right.state);
        reached_where(right, |node| wrong.has_path(node) && wrong.distance(node) != right.distance(node))
    }

    /// Of the nodes that both reach, those whose parents differ.
    pub fn with_other_parent(&self) -> Vec<Node> {
        let (wrong, right) = (&self.wrong.state, &self.right.state);
        reached_where(right, |node| wrong.has_path(node) && wrong.parent(node) != right.parent(node))
    }

    pub fn has_every_distance_right(&self) -> bool {
        self.missed().is_empty() && self.extra().is_empty() && self.with_other_distance().is_empty()
    }

    /// How many each search makes: the wrong one, then the correct one.
    pub fn enqueues(&self) -> [usize; 2] {
        [&self.wrong, &self.right].map(|search| search.state.counts().enqueues)
    }

    /// The first step in which the two dequeue different nodes, with the wrong node and the right one.
    pub fn reordering(&self) -> Option<(usize, [Node; 2])> {
        let [wrong, right] = [&self.wrong, &self.right].map(|search| {
            search.state.problem().search().filter(|event| event.is_dequeue()).map(Event::node)
        });
        (1..).zip(wrong.zip(right).map(<[Node; 2]>::from)).find(|(_, [wrong, right])| wrong != right)
    }
}

/// Nearest first, since a fault near the start is the easiest to follow.
fn reached_where(state: &Replay, is_wanted: impl Fn(Node) -> bool) -> Vec<Node> {
    let mut nodes: Vec<Node> =
        state.reached().map(|(node, _)| node).filter(|&node| is_wanted(node)).collect();
    nodes.sort_by_key(|&node| state.distance(node));
    nodes
}

fn departure(problem: &Problem, correct: &Problem) -> Option<Departure> {
    let (mut wrongs, mut rights, mut step) = (problem.search(), correct.search(), 0);
    for shared in 0..problem.rules().max_events? {
        let (wrong, right) = (wrongs.next(), rights.next());
        let event = wrong.or(right)?;
        // If only one of the two dequeues here, they differ in the step before.
        step += usize::from(wrong.is_some_and(Event::is_dequeue) && right.is_none_or(Event::is_dequeue));
        if wrong != right || problem.ends_after(event) == Some(Ended::Crash) {
            let was_enqueued =
                |node| problem.search().take(shared).any(|event| event.enqueued() == Some(node));
            let enqueues_again = wrong.and_then(Event::enqueued).is_some_and(was_enqueued);
            return Some(Departure { step, shared, right, wrong, enqueues_again });
        }
    }
    None
}
