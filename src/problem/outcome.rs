//! The result of a search.

use crate::search::Ended;
use crate::space::Node;

/// What a finished search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The first goal enqueued.
    pub goal: Option<Node>,
    /// The distance that it was given.
    pub moves: Option<u32>,
    /// From a start to that goal; empty without one.
    pub path: Vec<Node>,
    /// The number of distinct nodes enqueued.
    pub reached: usize,
    /// The number of dequeues.
    pub dequeued: usize,
    /// The number of nodes that each search reached. There are several only under [`Rules::restart`](crate::Rules::restart).
    pub sizes: Vec<usize>,
    /// The number of the search that reached the goal, from 1.
    pub(crate) goal_search: Option<usize>,
    /// Whether it is a program's, whose reason for ending is not known.
    pub(crate) is_watched: bool,
    /// Why the search ended.
    pub ended: Ended,
}
