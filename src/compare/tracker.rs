//! Follows the events, and checks each expected value at the moment when it is decided.

use foldhash::HashMap;

use super::Difference;
use super::fixture::{ByNode, Expect};
use crate::error::Result;
use crate::event::Event;
use crate::problem::Problem;
use crate::replay::{Events, Replay};
use crate::space::{Coordinates, DEFAULT_MAX_LIST, Names, Node};
use crate::text::printable;
use crate::trace::{EventKind, RawEvent, RawNode, RawOutcome};

/// A check that has found a difference stops the rest, as an error does.
type Check = std::result::Result<(), Box<Difference>>;

struct Tracker<'a> {
    expect: &'a Expect,
    names: Names<'a>,
    /// An error once the events cannot be replayed. What needs no replay is still compared.
    state: Result<Replay>,
    events: usize,
    enqueues: usize,
    dequeues: usize,
    skipped: Vec<Node>,
    /// How many nodes each distance has so far.
    layer_sizes: HashMap<u32, usize>,
}

pub(super) fn first_difference(
    expect: &Expect,
    problem: &Problem,
    events: impl Events,
) -> Result<Option<Difference>> {
    let names = problem.names(Coordinates::default());
    let state = Ok(Replay::new(problem));
    let mut tracker = Tracker {
        expect,
        names,
        state,
        events: 0,
        enqueues: 0,
        dequeues: 0,
        skipped: Vec::new(),
        layer_sizes: HashMap::default(),
    };
    if let Err(difference) = tracker.space(problem) {
        return Ok(Some(*difference));
    }
    for event in events {
        if let Err(difference) = tracker.event(event?) {
            return Ok(Some(tracker.placed(*difference)));
        }
    }
    if let Err(difference) = tracker.end() {
        return Ok(Some(tracker.placed(*difference)));
    }
    let outcome = tracker.state?.outcome()?;
    let found = RawOutcome::new(&outcome, problem.space());
    let difference = expect.result.as_ref().and_then(|expected| result_difference(expected, &found));
    Ok(difference.map(|difference| Difference { step: Some(outcome.dequeued), ..difference }))
}

pub(super) fn result_difference(expected: &RawOutcome, found: &RawOutcome) -> Option<Difference> {
    let (member, expected, found) = expected.differences(found).into_iter().next()?;
    Some(Difference::new(
        format!("the result's {member}"),
        printable(&expected).into(),
        printable(&found).into(),
    ))
}

/// How a kind of value is shown.
trait Value: PartialEq {
    fn show(&self, names: Names<'_>) -> String;
}

impl Value for RawNode {
    fn show(&self, names: Names<'_>) -> String {
        match self {
            &Self::Cell(row, col) => names.coordinates.show(Node::cell(row, col)),
            Self::Name(name) => printable(name).into_owned(),
        }
    }
}

impl Value for Vec<RawNode> {
    fn show(&self, names: Names<'_>) -> String {
        Names::abridged(self.len(), 4 * DEFAULT_MAX_LIST, " ", |index| self[index].show(names))
    }
}

impl Value for usize {
    fn show(&self, _: Names<'_>) -> String {
        self.to_string()
    }
}

impl Value for u32 {
    fn show(&self, _: Names<'_>) -> String {
        self.to_string()
    }
}

impl Value for RawEvent {
    fn show(&self, names: Names<'_>) -> String {
        let word = match self.event {
            EventKind::Enqueue => "enqueue",
            EventKind::Dequeue => "dequeue",
            EventKind::Skip => "skip",
        };
        let from = self.from.as_ref().map(|from| format!(" from {}", from.show(names)));
        let (dist, reason) = (
            self.dist.map(|dist| format!(", distance {dist}")),
            self.reason.map(|reason| format!(": {}", reason.words())),
        );
        format!(
            "{word} {}{}",
            self.node.show(names),
            [from, dist, reason].into_iter().flatten().collect::<String>()
        )
    }
}

impl Tracker<'_> {
    fn same<T: Value>(
        &self,
        what: impl FnOnce() -> String,
        expected: Option<&T>,
        found: Option<&T>,
    ) -> Check {
        let show =
            |value: Option<&T>| value.map_or_else(|| "none".to_owned(), |value| value.show(self.names));
        if expected == found {
            Ok(())
        } else {
            Err(Box::new(Difference::new(what(), show(expected), show(found))))
        }
    }

    /// Compares one item of a list, if the fixture has the list. Items are shown counted from 1.
    fn item<T: Value>(
        &self,
        noun: &str,
        list: Option<&Vec<T>>,
        index: usize,
        found: impl FnOnce() -> Option<T>,
    ) -> Check {
        list.map_or(Ok(()), |list| {
            self.same(|| format!("{noun} {}", index + 1), list.get(index), found().as_ref())
        })
    }

    fn number(&self, what: &str, expected: Option<usize>, found: impl FnOnce() -> usize) -> Check {
        expected.map_or(Ok(()), |expected| self.same(|| what.to_owned(), Some(&expected), Some(&found())))
    }

    fn keyed<T: Value>(
        &self,
        what: &str,
        values: &ByNode<T>,
        key: &RawNode,
        found: impl FnOnce() -> Option<T>,
    ) -> Check {
        let Some(expected) = values.0.get(key) else { return Ok(()) };
        self.same(|| format!("the {what} {}", key.show(self.names)), expected.as_ref(), found().as_ref())
    }

    fn raw(&self, node: Node) -> RawNode {
        RawNode::new(node, self.names.space)
    }

    fn raws(&self, nodes: &[Node]) -> Vec<RawNode> {
        RawNode::all(nodes, self.names.space)
    }

    fn placed(&self, difference: Difference) -> Difference {
        let queue = self.state.as_ref().ok().map(|state| state.queue_words(self.names, DEFAULT_MAX_LIST));
        Difference { step: Some(self.dequeues), queue, ..difference }
    }

    fn space(&self, problem: &Problem) -> Check {
        self.number("the number of vertices", self.expect.vertices, || problem.space().vertex_count())?;
        self.number("the number of edges", self.expect.edges, || problem.edge_count())?;
        self.expect.neighbours.0.iter().try_for_each(|(key, expected)| {
            let found = key
                .resolve(problem.space())
                .map(|node| self.raws(&problem.neighbours(node)))
                .unwrap_or_default();
            self.keyed("neighbours of", &self.expect.neighbours, key, || {
                Some(found).filter(|found| expected.is_some() || !found.is_empty())
            })
        })
    }

    fn event(&mut self, event: Event) -> Check {
        let (expect, node) = (self.expect, event.node());
        if event.is_dequeue() {
            self.step_end()?;
            self.skipped.clear();
            self.dequeues += 1;
        }
        self.item("event", expect.events.as_ref(), self.events, || {
            Some(RawEvent::new(event, self.names.space))
        })?;
        self.events += 1;
        match event {
            Event::Enqueue { .. } => {
                self.item("enqueue", expect.enqueues.as_ref(), self.enqueues, || Some(self.raw(node)))?;
                self.enqueues += 1;
            }
            Event::Dequeue { .. } => {
                self.item("dequeue", expect.dequeues.as_ref(), self.dequeues - 1, || Some(self.raw(node)))?
            }
            Event::Skip { .. } => self.skipped.push(node),
        }
        let Ok(state) = &mut self.state else { return Ok(()) };
        let is_new = !state.has_path(node);
        if let Err(error) = state.apply(event) {
            self.state = Err(error);
        }
        match event {
            Event::Enqueue { dist, .. } if is_new => self.first_enqueue(node, dist),
            _ => Ok(()),
        }
    }

    fn first_enqueue(&mut self, node: Node, dist: u32) -> Check {
        let size = self.layer_sizes.entry(dist).or_default();
        let place = std::mem::replace(size, *size + 1);
        let (Ok(state), key) = (&self.state, self.raw(node)) else { return Ok(()) };
        if let Some(layers) = &self.expect.layers {
            let expected = layers.get(dist as usize).and_then(|layer| layer.get(place));
            self.same(|| format!("node {} of layer {dist}", place + 1), expected, Some(&key))?;
        }
        self.facts(&key, Some(node), state)?;
        if state.goal() == Some(node) { self.moves(Some(dist)) } else { Ok(()) }
    }

    fn moves(&self, found: Option<u32>) -> Check {
        self.expect.moves.map_or(Ok(()), |expected| {
            self.same(|| "the number of moves".to_owned(), expected.as_ref(), found.as_ref())
        })
    }

    fn facts(&self, key: &RawNode, node: Option<Node>, state: &Replay) -> Check {
        self.keyed("distance of", &self.expect.distances, key, || state.distance(node?))?;
        self.keyed("parent of", &self.expect.parents, key, || Some(self.raw(state.parent(node?)?)))?;
        self.keyed("path to", &self.expect.paths, key, || Some(self.raws(&state.path(node?)?)))
    }

    fn step_end(&self) -> Check {
        if let Some(index) = self.dequeues.checked_sub(1) {
            self.item("the skips of dequeue", self.expect.skips.as_ref(), index, || {
                Some(self.raws(&self.skipped))
            })?;
        }
        let (Ok(state), Some(expected)) = (&self.state, self.expect.queues.get(self.dequeues)) else {
            return Ok(());
        };
        let found = state.queue().map(|node| self.raw(node)).collect();
        self.same(|| format!("the queue after step {}", self.dequeues), Some(expected), Some(&found))
    }

    /// Whatever the fixture expects beyond the last event.
    fn end(&self) -> Check {
        let expect = self.expect;
        self.step_end()?;
        self.item("event", expect.events.as_ref(), self.events, || None)?;
        self.item("enqueue", expect.enqueues.as_ref(), self.enqueues, || None)?;
        self.item("dequeue", expect.dequeues.as_ref(), self.dequeues, || None)?;
        self.item("the skips of dequeue", expect.skips.as_ref(), self.dequeues, || None)?;
        self.same(
            || format!("the queue after step {}", self.dequeues + 1),
            expect.queues.get(self.dequeues + 1),
            None,
        )?;
        let Ok(state) = &self.state else { return Ok(()) };
        for (dist, layer) in (0..).zip(expect.layers.iter().flatten()) {
            match self.layer_sizes.get(&dist) {
                Some(&size) => {
                    self.same(|| format!("node {} of layer {dist}", size + 1), layer.get(size), None)?
                }
                None => self.same(|| format!("layer {dist}"), Some(layer), None)?,
            }
        }
        for key in expect.distances.0.keys().chain(expect.parents.0.keys()).chain(expect.paths.0.keys()) {
            self.facts(key, key.resolve(self.names.space).ok(), state)?;
        }
        self.moves(state.goal().and_then(|goal| state.distance(goal)))?;
        self.number("the number reached", expect.reached, || state.counts().reached)
    }
}
