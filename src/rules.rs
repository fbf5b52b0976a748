//! The choices on which published searches disagree.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::mistake::Mistake;
use crate::moves::Move;

/// How to search. Start from [`Rules::default`] and set what differs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The moves on a grid; a graph ignores them.
    pub moves: Vec<Move>,
    /// The order of a vertex's neighbours, or of a cell's moves.
    pub order: Order,
    /// When to end early.
    pub stop: Stop,
    /// When a node counts as visited.
    pub mark: Mark,
    /// A fault to commit on purpose.
    pub mistake: Option<Mistake>,
    /// The most events to emit. With a mistake, the default grows with the problem.
    pub max_events: Option<usize>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            moves: Move::four(),
            order: Order::default(),
            stop: Stop::default(),
            mark: Mark::default(),
            mistake: None,
            max_events: None,
        }
    }
}

/// The order in which neighbours are tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Order {
    /// As written
    #[default]
    Listed,
    /// Last written first
    Reversed,
    /// 2 before 10 and v2 before v10; cells by row, then column
    Sorted,
}

/// When a search ends before its queue is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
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

/// When a node is marked as visited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mark {
    /// As it joins the queue
    #[default]
    Enqueue,
    /// As it leaves the queue; it may wait twice, and the repeat is dropped
    Dequeue,
}
