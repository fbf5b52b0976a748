//! A sentence for each event.
//!
//! A node's distance is that of its first enqueue, as in every picture. A later entry of it changes nothing.

use super::finding::{CRASH, Finding, NEW_LAYER};
use crate::problem::{Replay, Stop};
use crate::render::dry_run;
use crate::render::naming::{capitalised, move_words, named, named_first, neighbour};
use crate::search::Event;
use crate::space::{Names, Node, Space};
use crate::support::text::counted;

/// Explains each idea in full the first time, and not again.
pub(crate) struct Narrator<'a> {
    pub(super) names: Names<'a>,
    explains: bool,
    explained: Vec<&'static str>,
    /// What the state was before the event being told.
    layer: Option<u32>,
    reached: usize,
    goal: Option<Node>,
    search: usize,
}

impl<'a> Narrator<'a> {
    pub fn new(names: Names<'a>) -> Self {
        Self { names, explains: true, explained: vec![""], layer: None, reached: 0, goal: None, search: 1 }
    }

    /// One that explains no idea.
    pub(super) fn brief(names: Names<'a>) -> Self {
        Self { explains: false, ..Self::new(names) }
    }

    /// Keeps up with events that were played but not told.
    pub fn catch_up(&mut self, state: &Replay) {
        if self.search != state.search_number() {
            (self.search, self.layer) = (state.search_number(), None);
        }
        let current = state.current().filter(|&node| state.search_of(node) == Some(self.search));
        self.layer = self.layer.max(current.and_then(|node| state.distance(node)));
        (self.reached, self.goal) = (state.counts().reached, state.goal());
    }

    /// Tells an event that has just been played into `state`.
    pub fn tell(&mut self, event: Event, state: &Replay) -> String {
        let told = match state.problem().as_watched() {
            Some(_) => self.as_seen(event, state),
            None => format!("{}.{}", self.deed(event, state), self.remarks(event, state)),
        };
        self.catch_up(state);
        told
    }

    /// A program's event is told with its line, and with no idea of a correct search.
    fn as_seen(&self, event: Event, state: &Replay) -> String {
        let is_new = self.is_new(state) || !state.has_path(event.node());
        let mut sentence = dry_run::sentence(state, state.counts().events - 1, is_new, self.names);
        if self.goal.is_none() && state.goal().is_some() {
            sentence.push_str(" It is a goal.");
        }
        sentence
    }

    // The methods below take an event that has just been played, and with which the narrator has not caught up.

    /// Whether the event is the first to enqueue its node.
    pub(super) fn is_new(&self, state: &Replay) -> bool {
        state.counts().reached > self.reached
    }

    pub(super) fn finding(&self, event: Event, state: &Replay) -> Finding {
        match event {
            Event::Dequeue { node, dist } if self.begins_layer(node, dist, state) => NEW_LAYER,
            _ => Finding::of(event, self.is_new(state), state),
        }
    }

    /// What the search does, with no full stop.
    pub(super) fn deed(&self, event: Event, state: &Replay) -> String {
        let (names, finding) = (self.names, self.finding(event, state));
        let enqueue = |dist: u32| match self.is_new(state) {
            true => format!("enqueue it with distance {dist}"),
            false => "enqueue it again".to_owned(),
        };
        match event {
            Event::Enqueue { node, from: None, dist } if state.search_number() > 1 => {
                format!("{}: {}", self.restart(node, state), enqueue(dist))
            }
            Event::Enqueue { node, from: None, dist } => {
                format!("Enqueue the start {} with distance {dist}", named(node, names))
            }
            Event::Enqueue { node, from: Some(from), dist } => {
                format!("{} is {}: {}", self.subject(node, from), finding.one, enqueue(dist))
            }
            Event::Dequeue { node, dist } => self.dequeue(node, dist, state),
            Event::Skip { node, from: None, .. } => {
                format!("{} is marked already, so drop this repeat", named_first(node, names))
            }
            Event::Skip { node, from: Some(from), .. } => {
                let skip = if finding == CRASH { "" } else { ": skip it" };
                format!("{} is {}{skip}", self.subject(node, from), finding.one)
            }
        }
    }

    /// The sentences that follow the deed, each with a space before it.
    pub(super) fn remarks(&mut self, event: Event, state: &Replay) -> String {
        let repeat = event.enqueued().filter(|_| !self.is_new(state));
        let idea = self.explain(self.finding(event, state), state).map(str::to_owned);
        spaced([repeat.map(|node| keeps_distance(node, state)), idea, self.goal_news(state)])
    }

    /// A finding's idea, if it is still to be explained. The ideas are those of a correct search.
    pub(super) fn explain(&mut self, finding: Finding, state: &Replay) -> Option<&'static str> {
        let is_correct = state.problem().rules().mistake.is_none();
        if !self.explains || !is_correct || self.explained.contains(&finding.idea) {
            return None;
        }
        self.explained.push(finding.idea);
        Some(finding.idea)
    }

    /// What to say if the event is the first to enqueue a goal.
    pub(super) fn goal_news(&self, state: &Replay) -> Option<String> {
        let goal = state.goal().filter(|_| self.goal.is_none())?;
        let meaning = match state.problem().rules().mistake {
            _ if state.search_number() > 1 => ", but it was not reached from the first start",
            None if state.parent(goal).is_some() => ", and no route still to be tried can be shorter",
            _ => "",
        };
        let article = if state.problem().goals().len() == 1 { "the" } else { "a" };
        let goes_on = state.problem().rules().stop == Stop::Never;
        let sequel = if goes_on { " The search goes on, to reach the rest." } else { "" };
        Some(format!("{} is {article} goal{meaning}.{sequel}", named_first(goal, self.names)))
    }

    fn begins_layer(&self, node: Node, dist: u32, state: &Replay) -> bool {
        self.layer.is_some_and(|layer| dist > layer)
            && state.distance(node) == Some(dist)
            && state.problem().rules().mistake.is_none()
    }

    fn dequeue(&self, node: Node, dist: u32, state: &Replay) -> String {
        let end = if state.problem().discipline().takes_newest { "back" } else { "front" };
        let first = state.distance(node).unwrap_or(dist);
        let mut told = format!("Dequeue {} from the {end}; its distance is {first}", named(node, self.names));
        if first != dist {
            told += &format!(", though this later entry came by {}", counted(dist as usize, "move"));
        }
        if self.begins_layer(node, dist, state) {
            told += &format!(". Layer {dist} begins");
        }
        told
    }

    fn restart(&self, node: Node, state: &Replay) -> String {
        let (over, noun) = (state.search_number() - 1, self.names.space.noun());
        format!(
            "The queue is empty, so search {over} is over: it reached {}. Search {} starts at {}, the next {}{noun} that is not marked",
            counted(state.search_sizes()[over - 1], noun),
            over + 1,
            named(node, self.names),
            if self.names.space.is_grid() { "open " } else { "" },
        )
    }

    /// `Down, (1,0)`, `Vertex B` or `State 4,0 (fill the 4)`, to begin a sentence.
    fn subject(&self, node: Node, from: Node) -> String {
        let names = self.names;
        capitalised(match (names.space, move_words(from, node, names.space)) {
            (Space::Grid(_), Some(step)) => format!("{step}, {}", named(node, names)),
            _ if node.is_off_board() => neighbour(node, from, names),
            _ => format!("{} {}", names.space.noun(), neighbour(node, from, names)),
        })
    }
}

/// What to say of a node that has been enqueued again.
pub(super) fn keeps_distance(node: Node, state: &Replay) -> String {
    format!("It keeps its first distance, {}.", state.distance(node).unwrap_or_default())
}

/// These sentences, each with a space before it.
pub(super) fn spaced(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences.into_iter().flatten().map(|sentence| format!(" {sentence}")).collect()
}
