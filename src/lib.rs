//! Dry-runs breadth-first search.
//!
//! A [`Problem`] is a [`Space`] (a grid, a graph or a puzzle), its starts and goals, and the [`Rules`] of the search.
//! Searching it yields an [`Event`] for every enqueue, dequeue and skip. Everything else is made from those
//! events: a [`Replay`] holds the queue, distances and paths, a [`Table`] or a [`Walk`] prints them,
//! a [`Picture`] draws them, [`write_json`] saves them and a [`Fixture`] compares them with a published trace.
//! A [`Check`] says whether somebody else's log is a breadth-first search.
//!
//! The default feature `cli` holds the command line. Without it, the library also builds for WebAssembly.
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

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// Homework, the quiz and some exports are as yet reached only from the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod app;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod diagnose;
mod exercise;
mod fixtures;
mod input;
mod mistakes;
mod probe;
mod problem;
mod render;
mod search;
mod space;
mod support;
mod trace;

#[doc(hidden)]
pub use app::answer as answer_page;
pub use check::{Check, Count, Report, Verdict};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use fixtures::{Comparison, Difference, Fixture};
pub use input::{Input, Notation, ParseOptions};
pub use mistakes::Mistake;
pub use problem::{Outcome, Problem, Replay, Rules, Search, StepRange, Stop};
pub use render::listing::Language;
pub use render::picture::{Layout, Picture};
pub use render::table::{Column, Per, Style, Table, TableFormat};
pub use render::walk::{Walk, WalkFormat};
pub use search::{Ended, Event, IntoEvent, Mark, SkipReason};
pub use space::{Axes, Coordinates, Graph, Grid, Move, Node, Order, Puzzle, Space};
pub use support::{Error, ErrorKind, Result};
pub use trace::{SavedEvents, Trace, write_json, write_jsonl};

/// Runs the manual's Rust examples as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/architecture.md")]
#[doc = include_str!("../docs/problems.md")]
struct Manual;
