//! What the writers accept as an event.

use super::event::Event;
use crate::support::Result;

/// An event of a live search, or of a saved trace, whose reading can fail half way.
/// So a writer takes `problem.search()` and `trace.events()` alike.
pub trait IntoEvent {
    /// The event, or why it could not be read.
    fn into_event(self) -> Result<Event>;
}

impl IntoEvent for Event {
    fn into_event(self) -> Result<Event> {
        Ok(self)
    }
}

impl IntoEvent for Result<Event> {
    fn into_event(self) -> Result<Event> {
        self
    }
}
