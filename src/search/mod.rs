//! The textbook algorithm, and the events that it reports.

mod bfs;
mod event;
mod into_event;
mod mark;

pub(crate) use bfs::Bfs;
pub use event::{Ended, Event, SkipReason};
pub use into_event::IntoEvent;
pub use mark::Mark;
