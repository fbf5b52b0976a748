//! Breadth-first search, reporting all that it does. The algorithm is `start`, `step` and `enqueue`.

use std::collections::VecDeque;
use std::iter::FusedIterator;

use crate::event::{Event, SkipReason};
use crate::policy::{Policy, Visited};
use crate::problem::Problem;
use crate::space::Node;

/// A search in progress: an iterator that works only as its events are asked for.
pub struct Search<'p> {
    problem: &'p Problem,
    /// The right habits, unless a mistake was asked for.
    policy: Policy,
    /// Nodes that wait their turn, each with its distance.
    queue: VecDeque<(Node, u32)>,
    /// Nodes that must not join the queue again.
    visited: Visited,
    enqueues: usize,
    /// The events of the latest step, and how many of them have been handed out.
    events: Vec<Event>,
    handed_out: usize,
    /// How many more events may be handed out; 0 once the search has ended.
    allowance: usize,
}

impl Search<'_> {
    fn start(&mut self) {
        for &start in self.problem.starts() {
            self.enqueue(start, None, 0);
        }
    }

    /// Takes one node from the queue and tries each of its neighbours.
    fn step(&mut self) {
        let terrain = self.problem.terrain();
        let Some((node, dist)) = self.policy.take(&mut self.queue) else { return };
        self.events.push(Event::Dequeue { node, dist });
        if self.visited.is_repeat(terrain.mark_slot(node)) {
            return self.skip(node, None, SkipReason::AlreadyVisited);
        }
        self.visited.note_dequeue(terrain.mark_slot(node));

        for next in terrain.neighbours(node) {
            if let Some(bounds_or_wall) = terrain.obstacle(next) {
                self.skip(next, Some(node), bounds_or_wall);
            } else if self.visited.contains(terrain.mark_slot(next)) {
                self.skip(next, Some(node), SkipReason::AlreadyVisited);
            } else {
                self.enqueue(next, Some(node), dist + 1);
            }
        }
    }

    #[inline]
    fn enqueue(&mut self, node: Node, from: Option<Node>, moves: u32) {
        let dist = self.policy.distance(moves, self.enqueues);
        self.visited.note_enqueue(self.problem.terrain().mark_slot(node), from.is_none());
        self.queue.push_back((node, dist));
        self.enqueues += 1;
        self.events.push(Event::Enqueue { node, from, dist });
    }

    #[inline]
    fn skip(&mut self, node: Node, from: Option<Node>, reason: SkipReason) {
        self.events.push(Event::Skip { node, from, reason });
    }
}

impl Iterator for Search<'_> {
    type Item = Event;

    #[inline(always)]
    fn next(&mut self) -> Option<Event> {
        self.allowance = self.allowance.checked_sub(1)?;
        if self.handed_out == self.events.len() {
            self.events.clear();
            self.handed_out = 0;
            self.step();
        }
        let event = *self.events.get(self.handed_out)?;
        self.handed_out += 1;
        if self.problem.ends_after(event).is_some() {
            self.allowance = 0;
        }
        Some(event)
    }
}

impl FusedIterator for Search<'_> {}

impl Problem {
    /// The events of the search, one at a time.
    pub fn search(&self) -> Search<'_> {
        let policy = Policy::new(self.rules());
        let mut search = Search {
            problem: self,
            policy,
            queue: VecDeque::new(),
            visited: Visited::new(policy, self.terrain().slot_count()),
            enqueues: 0,
            events: Vec::new(),
            handed_out: 0,
            allowance: self.rules().max_events.unwrap_or(usize::MAX),
        };
        search.start();
        search
    }
}
