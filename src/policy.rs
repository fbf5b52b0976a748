//! A program's habits: which end of the queue it takes, when it marks, and what it calls a distance.
//! Every mistake that is not about the neighbours is defined here.

use std::collections::VecDeque;

use crate::mistake::Mistake;
use crate::rules::{Mark, Rules};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Policy {
    pub takes_newest: bool,
    pub counts_dequeues: bool,
    pub marks_on_enqueue: bool,
    pub marks_on_dequeue: bool,
    marks_starts: bool,
    pub drops_repeats: bool,
}

impl Policy {
    pub fn new(rules: &Rules) -> Self {
        let commits = |mistake: Mistake| rules.mistake == Some(mistake);
        let marks_on_dequeue = rules.mark == Mark::Dequeue || commits(Mistake::LateMark);
        let marks_on_enqueue = !marks_on_dequeue && !commits(Mistake::NeverMark);
        Self {
            takes_newest: commits(Mistake::Stack),
            counts_dequeues: commits(Mistake::CountDequeues),
            marks_on_enqueue,
            marks_on_dequeue,
            marks_starts: marks_on_enqueue && !commits(Mistake::UnmarkedStart),
            drops_repeats: rules.mark == Mark::Dequeue,
        }
    }

    #[inline]
    pub fn take<T>(self, queue: &mut VecDeque<T>) -> Option<T> {
        if self.takes_newest { queue.pop_back() } else { queue.pop_front() }
    }

    /// The distance that the program will report for a node, given how many leave the queue before it.
    #[inline]
    pub fn distance(self, moves: u32, place_in_line: usize) -> u32 {
        if self.counts_dequeues { place_in_line as u32 } else { moves }
    }
}

/// The visited set, kept as the policy keeps it. A slot is a node's place in it.
pub(crate) struct Visited {
    policy: Policy,
    marked: Vec<bool>,
}

impl Visited {
    pub fn new(policy: Policy, slots: usize) -> Self {
        Self { policy, marked: vec![false; slots] }
    }

    #[inline]
    pub fn contains(&self, slot: usize) -> bool {
        self.marked[slot]
    }

    #[inline]
    pub fn note_enqueue(&mut self, slot: usize, is_start: bool) {
        self.marked[slot] |= if is_start { self.policy.marks_starts } else { self.policy.marks_on_enqueue };
    }

    #[inline]
    pub fn note_dequeue(&mut self, slot: usize) {
        self.marked[slot] |= self.policy.marks_on_dequeue;
    }

    /// Whether a node would be dropped if it were dequeued now.
    #[inline]
    pub fn is_repeat(&self, slot: usize) -> bool {
        self.policy.drops_repeats && self.marked[slot]
    }
}
