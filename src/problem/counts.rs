//! How many events of each kind a search has had.

use crate::search::SkipReason;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub events: usize,
    pub enqueues: usize,
    pub dequeues: usize,
    /// Distinct nodes enqueued.
    pub reached: usize,
    /// Neighbours tried, whatever became of them.
    pub tries: usize,
    /// Entries dropped after their dequeue.
    pub repeats: usize,
    skips: [usize; 4],
}

impl Counts {
    /// Adds those of another search.
    pub fn add(&mut self, other: Self) {
        self.events += other.events;
        self.enqueues += other.enqueues;
        self.dequeues += other.dequeues;
        self.reached += other.reached;
        self.tries += other.tries;
        self.repeats += other.repeats;
        self.skips.iter_mut().zip(other.skips).for_each(|(count, more)| *count += more);
    }

    #[inline(always)]
    pub(super) fn add_skip(&mut self, reason: SkipReason, is_repeat: bool) {
        self.skips[reason as usize] += 1;
        self.repeats += usize::from(is_repeat);
    }

    /// Works out `events` and `tries` from the other counts, for a search that had so many starts.
    pub(super) fn add_up(&mut self, starts: usize) {
        let skips: usize = self.skips.iter().sum();
        self.events = self.enqueues + self.dequeues + skips;
        self.tries = self.enqueues - starts + skips - self.repeats;
    }

    pub fn skips(&self, reason: SkipReason) -> usize {
        self.skips[reason as usize]
    }
}
