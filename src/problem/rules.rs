//! The choices on which published searches disagree.

use serde::{Deserialize, Serialize};

use crate::mistakes::Mistake;
use crate::search::Mark;
use crate::space::{Move, Node, Order, Space};

/// How to search. Start from [`Rules::default`] and set what differs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The moves on a grid; any other space ignores them.
    pub moves: Vec<Move>,
    /// The order of a vertex's neighbours, or of the moves of a cell or a state.
    pub order: Order,
    /// When to end early.
    pub stop: Stop,
    /// When a node counts as visited.
    pub mark: Mark,
    /// Whether to start again, at distance 0 from the next open node not yet reached, when the queue runs empty.
    pub restart: bool,
    /// A fault to commit on purpose.
    pub mistake: Option<Mistake>,
    /// The most events to emit. With a mistake, the default grows with the problem.
    pub max_events: Option<usize>,
}

impl Rules {
    /// Where a search begins that is given no start.
    pub(crate) fn default_start(&self, space: &Space) -> Option<Node> {
        let first_open = || space.sweep().find(|&node| !space.is_wall(node));
        self.restart.then(first_open).flatten().or_else(|| space.default_start())
    }

    /// Whether only an empty queue ends the search. A mistake always brings a bound on the events.
    pub(super) fn runs_to_the_end(&self) -> bool {
        self.stop == Stop::Never && self.max_events.is_none()
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            moves: Move::four(),
            order: Order::default(),
            stop: Stop::default(),
            mark: Mark::default(),
            restart: false,
            mistake: None,
            max_events: None,
        }
    }
}

/// When a search ends before its queue is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stop {
    /// Go on until the queue is empty
    #[default]
    Never,
    /// End right after a goal is dequeued
    Dequeue,
    /// End right after a goal is enqueued
    Enqueue,
}

impl Stop {
    pub(crate) const ALL: [Self; 3] = [Self::Never, Self::Dequeue, Self::Enqueue];
}
