//! Dry-runs breadth-first search.
//!
//! A [`Problem`] is a [`Space`] (a grid or a graph), its starts and goals, and the [`Rules`] of the search.
//! Searching it yields an [`Event`] for every enqueue, dequeue and skip. Everything else is made from those
//! events: a [`Replay`] holds the queue, distances and paths, a [`Table`] or a [`Walk`] prints them,
//! [`write_json`] saves them and a [`Fixture`] compares them with a published trace.
//!
//! ```
//! use bfs_trace::{Graph, Problem, Rules, Space};
//!
//! let mut graph = Graph::undirected();
//! for (from, to) in [("0", "1"), ("0", "2"), ("0", "3"), ("1", "4"), ("2", "5"), ("3", "6")] {
//!     graph.add_edge(from, to)?;
//! }
//! let space = Space::Graph(graph);
//! let (start, goal) = (space.node("0").unwrap(), space.node("6").unwrap());
//! let problem = Problem::new(space, &[start], &[goal], Rules::default())?;
//!
//! let replay = problem.solve();
//! let path = replay.path(goal).unwrap();
//! let names: Vec<_> = path.into_iter().map(|node| problem.space().name(node)).collect();
//! assert_eq!(names.join(" -> "), "0 -> 3 -> 6");
//! # Ok::<(), bfs_trace::Error>(())
//! ```

#![warn(missing_docs)]

mod check;
mod cli;
mod compare;
mod contrast;
mod error;
mod event;
mod exercise;
mod input;
mod limits;
mod mistake;
mod moves;
mod policy;
mod problem;
mod render;
mod replay;
mod rules;
mod search;
mod space;
mod terrain;
mod text;
mod trace;

#[doc(hidden)]
pub use cli::run as run_command_line;
pub use compare::{Comparison, Difference, Fixture};
pub use error::{Error, Result};
pub use event::{Ended, Event, SkipReason};
pub use input::{Input, Notation, ParseOptions};
pub use mistake::Mistake;
pub use moves::Move;
pub use problem::Problem;
pub use render::listing::Language;
pub use render::table::{Column, Per, Table, TableFormat};
pub use render::walk::{Walk, WalkFormat};
pub use replay::{Outcome, Replay, StepRange};
pub use rules::{Mark, Order, Rules, Stop};
pub use search::Search;
pub use space::{Axes, Coordinates, Graph, Grid, Node, Space};
pub use trace::{SavedEvents, Trace, write_json, write_jsonl};

/// Runs the manual's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/architecture.md")]
struct Manual;
