//! The events of a search or a saved trace, counted for the progress line.

use super::progress;
use crate::problem::Search;
use crate::search::Event;
use crate::support::Result;
use crate::trace::SavedEvents;

const EVENTS_BETWEEN_COUNTS: usize = 1 << 12;

pub(super) struct EventStream<'a> {
    origin: Origin<'a>,
    given: usize,
}

enum Origin<'a> {
    Live(Box<Search<'a>>),
    Saved(Box<SavedEvents<'static>>),
}

impl<'a> EventStream<'a> {
    pub(super) fn live(search: Search<'a>) -> Self {
        Self { origin: Origin::Live(Box::new(search)), given: 0 }
    }

    pub(super) fn saved(events: SavedEvents<'static>) -> Self {
        Self { origin: Origin::Saved(Box::new(events)), given: 0 }
    }
}

/// Updates the progress line, at only some counts since that takes longer than an event does.
#[inline]
pub(super) fn count_now_and_then(done: usize) {
    if done.is_multiple_of(EVENTS_BETWEEN_COUNTS) {
        progress::count(done);
    }
}

impl Iterator for EventStream<'_> {
    type Item = Result<Event>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.given += 1;
        count_now_and_then(self.given);
        match &mut self.origin {
            Origin::Live(search) => search.next().map(Ok),
            Origin::Saved(events) => events.next(),
        }
    }
}
