//! Events, played back into a queue, distances, parents and a result.

use std::collections::VecDeque;

use super::counts::Counts;
use super::outcome::Outcome;
use super::records::{Records, Status};
use super::searches::Searches;
use crate::mistakes::Discipline;
use crate::problem::{Problem, Watched};
use crate::search::{Ended, Event};
use crate::space::{Names, Node};
use crate::support::wording::{aside, command, words};
use crate::support::{Error, Result, limits};

/// What every renderer reads. An item can fail because a saved trace can break half way.
pub(crate) trait Events: Iterator<Item = Result<Event>> {}

impl<I: Iterator<Item = Result<Event>>> Events for I {}

/// The state of a search, rebuilt from its events. A node's distance and parent are those of its first enqueue.
#[derive(Clone, Debug)]
pub struct Replay {
    problem: Problem,
    discipline: Discipline,
    queue: VecDeque<Node>,
    records: Records,
    /// Kept only if the rules start again.
    searches: Option<Searches>,
    goal: Option<Node>,
    last: Option<Event>,
    /// The latest node dequeued, and the number of events up to its dequeue.
    current: Option<(Node, usize)>,
    counts: Counts,
}

impl Replay {
    /// The state before any event.
    pub fn new(problem: &Problem) -> Self {
        Self {
            problem: problem.clone(),
            discipline: problem.discipline(),
            queue: VecDeque::new(),
            records: Records::new(problem.space().numbering()),
            searches: problem.rules().restart.then(|| Searches::new(problem.space().numbering())),
            goal: None,
            last: None,
            current: None,
            counts: Counts::default(),
        }
    }

    /// The state after all these events.
    pub(crate) fn after(problem: &Problem, events: impl Events) -> Result<Self> {
        let mut replay = Self::new(problem);
        for event in events {
            replay.apply(event?)?;
        }
        Ok(replay)
    }

    /// The state after the problem's own search. `on_dequeue` is told the number of dequeues so far.
    pub(crate) fn solved(problem: &Problem, mut on_dequeue: impl FnMut(usize)) -> Result<Self> {
        let mut replay = Self::new(problem);
        // A puzzle may be cut off at the limit on its states.
        let may_end_early = !problem.rules().runs_to_the_end() || problem.space().as_puzzle().is_some();
        if !may_end_early && problem.as_watched().is_none() {
            replay.record_whole_search(problem, on_dequeue);
            return Ok(replay);
        }
        for event in problem.search() {
            replay.apply(event)?;
            on_dequeue(replay.counts.dequeues);
        }
        Ok(replay)
    }

    /// Our own events need no checks, and this search ends with an empty queue. So no second queue is kept, and a skip
    /// is only counted: [`Self::last`] gives the last dequeue.
    fn record_whole_search(&mut self, problem: &Problem, mut on_dequeue: impl FnMut(usize)) {
        let (mut expanding, mut starts) = (None, 0);
        problem.search().run(
            #[inline(always)]
            |event| match event {
                Event::Enqueue { node, from, dist } => {
                    starts += usize::from(from.is_none());
                    self.record(node, dist, from.and(expanding));
                }
                Event::Dequeue { node, .. } => {
                    expanding = self.records.note_dequeue(node);
                    self.counts.dequeues += 1;
                    self.last = Some(event);
                    on_dequeue(self.counts.dequeues);
                }
                Event::Skip { reason, from, .. } => self.counts.add_skip(reason, from.is_none()),
            },
        );
        self.counts.add_up(starts);
    }

    /// Plays one event. It checks structure only: that nodes exist, and that a dequeue takes the node
    /// that the queue offers.
    #[inline(always)]
    pub fn apply(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Enqueue { node, from, dist } => self.enqueue(node, from, dist)?,
            Event::Dequeue { node, .. } => self.dequeue(node)?,
            Event::Skip { node, reason, from } => {
                if !self.problem.space().may_lead_to(node) {
                    self.require_known(node)?;
                }
                self.counts.add_skip(reason, from.is_none());
            }
        }
        self.counts.events += 1;
        self.counts.tries += usize::from(event.origin().is_some());
        self.last = Some(event);
        Ok(())
    }

    #[inline(always)]
    fn enqueue(&mut self, node: Node, from: Option<Node>, dist: u32) -> Result<()> {
        self.require_known(node)?;
        let mut parent = None;
        if let Some(from) = from {
            parent = Some(
                self.records
                    .reached_id(from)
                    .ok_or_else(|| self.fault("comes from", from, "which was never enqueued"))?,
            );
        }
        self.record(node, dist, parent);
        self.queue.push_back(node);
        Ok(())
    }

    /// Notes all that an enqueue changes, but for the queue. A start has no parent.
    #[inline(always)]
    fn record(&mut self, node: Node, dist: u32, parent_id: Option<usize>) {
        let is_new = self.records.reach(node, dist, parent_id);
        if let Some(searches) = &mut self.searches {
            // A program's search may have several starts.
            let seen = self.problem.as_watched().and_then(|watched| watched.seen.get(self.counts.events));
            if parent_id.is_none() && self.counts.dequeues > 0 && seen.is_none_or(|seen| seen.index == 0) {
                searches.begin_next();
            }
            if is_new {
                searches.reach(node);
            }
        }
        if is_new {
            self.counts.reached += 1;
            if self.goal.is_none() && self.problem.is_goal(node) {
                self.goal = Some(node);
            }
        }
        self.counts.enqueues += 1;
    }

    #[inline(always)]
    fn dequeue(&mut self, node: Node) -> Result<()> {
        self.require_known(node)?;
        match self.offered() {
            Some(offered) if offered == node => match self.seen_ahead() {
                Some(ahead) => self.queue.remove(ahead),
                None => self.discipline.take(&mut self.queue),
            },
            Some(offered) => {
                let but = format!("but the queue offers {}", self.problem.space().name(offered));
                return Err(self.fault("dequeues", node, &but));
            }
            None => return Err(self.fault("dequeues", node, "but the queue is empty")),
        };
        self.records.note_dequeue(node);
        self.counts.dequeues += 1;
        self.current = Some((node, self.counts.events + 1));
        Ok(())
    }

    #[inline(always)]
    fn require_known(&self, node: Node) -> Result<()> {
        let is_known = self.problem.space().contains(node)
            || self.problem.neighbourhood().wraps_at(node)
            || self.problem.as_watched().is_some();
        if is_known { Ok(()) } else { Err(self.fault("names", node, "which is not in the space")) }
    }

    #[cold]
    fn fault(&self, verb: &str, node: Node, why: &str) -> Error {
        let (number, name) = (self.counts.events + 1, self.problem.space().name(node));
        Error::new(format!("the trace is inconsistent: event {number} {verb} {name}, {why}")).help(words![
            "export it again",
            aside(words![", or see where it departs from the search with ", command("compare FILE")])
        ])
    }

    /// Whether the search has reached this node. An unknown node has no path.
    pub fn has_path(&self, node: Node) -> bool {
        self.status(node) != Status::Unseen
    }

    /// The number of moves from a start.
    pub fn distance(&self, node: Node) -> Option<u32> {
        self.records.distance(node)
    }

    /// The node from which this one was reached. A start has none.
    pub fn parent(&self, node: Node) -> Option<Node> {
        self.records.parent(node)
    }

    /// The nodes from a start to this one, both included.
    pub fn path(&self, node: Node) -> Option<Vec<Node>> {
        self.distance(node)?;
        let mut path: Vec<Node> = std::iter::successors(Some(node), |&node| self.parent(node)).collect();
        path.reverse();
        Some(path)
    }

    /// The number of the search that reached this node, from 1. It is above 1 only under [`Rules::restart`](crate::Rules::restart).
    pub fn search_of(&self, node: Node) -> Option<usize> {
        self.searches.as_ref().map_or(self.has_path(node).then_some(1), |searches| searches.number_of(node))
    }

    /// The number of the search in progress, from 1.
    pub(crate) fn search_number(&self) -> usize {
        self.searches.as_ref().map_or(1, |searches| searches.sizes().len())
    }

    /// The number of nodes that each search has reached so far; empty unless the rules start again.
    pub(crate) fn search_sizes(&self) -> &[usize] {
        self.searches.as_ref().map_or(&[], Searches::sizes)
    }

    /// The waiting nodes, oldest first.
    pub fn queue(&self) -> impl ExactSizeIterator<Item = Node> {
        self.queue.iter().copied()
    }

    /// The result. Fails if the events so far stop where the rules do not let a search end, or if a puzzle
    /// went past the limit on its states.
    pub fn outcome(&self) -> Result<Outcome> {
        self.problem.as_watched().map_or(Ok(()), Watched::require_search)?;
        if self.problem.space().as_puzzle().is_some() {
            limits::STATES.check(self.counts.enqueues)?;
        }
        Ok(Outcome {
            goal: self.goal,
            moves: self.goal.and_then(|goal| self.distance(goal)),
            path: self.goal.and_then(|goal| self.path(goal)).unwrap_or_default(),
            reached: self.counts.reached,
            dequeued: self.counts.dequeues,
            sizes: self
                .searches
                .as_ref()
                .map_or_else(|| vec![self.counts.reached], |searches| searches.sizes().to_vec()),
            goal_search: self.goal.and_then(|goal| self.search_of(goal)),
            is_watched: self.problem.as_watched().is_some(),
            ended: self.ended().ok_or_else(|| {
                Error::new(format!(
                    "the trace is cut short: the search has not ended after {} events",
                    self.counts.events
                ))
                .help("export it again; if it stops at a goal, its `rules` must say so with `stop`")
            })?,
        })
    }

    fn ended(&self) -> Option<Ended> {
        if let Some(watched) = self.problem.as_watched() {
            return (self.counts.events == watched.seen.len()).then(|| watched.ended());
        }
        let last = self.last?;
        if let Some(ended) = self.problem.ends_after(last) {
            return Some(ended);
        }
        let at_limit = Some(self.counts.events) == self.problem.rules().max_events;
        let is_new = |node: Node| self.problem.may_restart_at(node) && !self.has_path(node);
        let would_restart = self.problem.rules().restart && self.problem.space().nodes().any(is_new);
        if at_limit && (!self.queue.is_empty() || self.is_mid_step(last) || would_restart) {
            return Some(Ended::Limit);
        }
        // A wrong search may have marked a node that it never reached.
        let is_cut = would_restart && self.problem.rules().mistake.is_none();
        (self.queue.is_empty() && !is_cut).then_some(Ended::Exhausted)
    }

    fn is_mid_step(&self, last: Event) -> bool {
        let dropped = matches!(last, Event::Skip { from: None, .. });
        let untried = |(node, since): (Node, usize)| {
            self.problem.adjacency().moves_from(node).count() > self.counts.events - since
        };
        !dropped && self.current.is_some_and(untried)
    }

    pub(crate) fn problem(&self) -> &Problem {
        &self.problem
    }

    pub(crate) fn counts(&self) -> Counts {
        self.counts
    }

    pub(crate) fn last(&self) -> Option<Event> {
        self.last
    }

    pub(crate) fn goal(&self) -> Option<Node> {
        self.goal
    }

    pub(crate) fn current(&self) -> Option<Node> {
        self.current.map(|(node, _)| node)
    }

    pub(crate) fn status(&self, node: Node) -> Status {
        self.records.status(node)
    }

    /// The node that the next dequeue must take.
    #[inline]
    pub(crate) fn offered(&self) -> Option<Node> {
        if let Some(ahead) = self.seen_ahead() {
            return self.queue.get(ahead).copied();
        }
        if self.discipline.takes_newest { self.queue.back() } else { self.queue.front() }.copied()
    }

    /// If the next event is a program's dequeue, the number of entries ahead of the one that it takes.
    #[inline]
    pub(crate) fn seen_ahead(&self) -> Option<usize> {
        Some(self.problem.as_watched()?.seen.get(self.counts.events)?.ahead)
    }

    /// Every node that has been enqueued, with its distance.
    pub(crate) fn reached(&self) -> impl Iterator<Item = (Node, u32)> {
        self.records.reached()
    }

    pub(crate) fn farthest(&self) -> Option<u32> {
        self.records.farthest()
    }

    /// The queue inside a sentence.
    pub(crate) fn queue_words(&self, names: Names<'_>, most: usize) -> String {
        let list = || names.list_by(self.queue.len(), most, |index| self.queue[index]);
        if self.queue.is_empty() { "empty".to_owned() } else { list() }
    }

    /// The node that has this many ahead of it in the queue.
    pub(crate) fn waiting_at(&self, index: usize) -> Node {
        self.queue[index]
    }
}

impl Problem {
    /// Runs the whole search. Ask the result for paths, distances and parents.
    pub fn solve(&self) -> Replay {
        Replay::solved(self, |_| ()).expect("a search's own events are well formed")
    }
}
