//! What one step found, with like findings put in one sentence.

use super::event::{Narrator, keeps_distance, spaced};
use super::finding::{CRASH, Finding};
use crate::problem::Replay;
use crate::render::naming::{capitalised, neighbour};
use crate::search::Event;
use crate::space::{DEFAULT_MAX_LIST, Names};
use crate::support::text::series;

#[derive(Default)]
pub(super) struct Tries(Vec<Group>);

/// The events of a step that have one finding.
struct Group {
    finding: Finding,
    /// The pseudocode's line.
    line: usize,
    /// Whether they enqueue nodes that have been enqueued before.
    are_repeats: bool,
    /// The first few, since a vertex may have thousands of neighbours.
    shown: Vec<Event>,
    last: Event,
    count: usize,
    goal_news: Option<String>,
}

impl Tries {
    /// Takes an event that has just been played, and with which the narrator has not caught up.
    pub fn add(&mut self, event: Event, line: usize, narrator: &Narrator<'_>, state: &Replay) {
        let finding = narrator.finding(event, state);
        let place = self.0.iter().position(|group| group.finding == finding).unwrap_or_else(|| {
            let are_repeats = event.enqueued().is_some() && !narrator.is_new(state);
            let shown = Vec::new();
            self.0.push(Group { finding, line, are_repeats, shown, last: event, count: 0, goal_news: None });
            self.0.len() - 1
        });
        let group = &mut self.0[place];
        group.shown.extend((group.count < DEFAULT_MAX_LIST).then_some(event));
        (group.last, group.count) = (event, group.count + 1);
        group.goal_news = group.goal_news.take().or(narrator.goal_news(state));
    }

    /// The enqueues, each kind of skip that is new to the reader, the other skips together, and any crash.
    pub fn sentences(self, narrator: &mut Narrator<'_>, state: &Replay) -> Vec<String> {
        let (mut enqueues, mut explained, mut familiar, mut crash) =
            (Vec::new(), Vec::new(), Vec::new(), None);
        for group in self.0 {
            let idea = narrator.explain(group.finding, state).map(str::to_owned);
            let remarks = spaced([group.kept_distances(state), idea, group.goal_news.clone()]);
            let (opening, line) = (capitalised(group.clause(narrator.names)), group.line);
            if group.last.enqueued().is_some() {
                enqueues.push(format!("{opening}: {} (line {line}).{remarks}", group.enqueue()));
            } else if group.finding == CRASH {
                crash = Some(format!("{opening} (line {line})."));
            } else if remarks.is_empty() {
                familiar.push(group);
            } else {
                explained.push(format!("{opening}: skip {} (line {line}).{remarks}", group.pronoun()));
            }
        }
        familiar.sort_by_key(|group| group.line);
        let familiar: Vec<String> = familiar.iter().map(|group| group.clause(narrator.names)).collect();
        let familiar = (!familiar.is_empty()).then(|| capitalised(familiar.join("; ")) + ".");
        enqueues.into_iter().chain(explained).chain(familiar).chain(crash).collect()
    }
}

impl Group {
    fn pronoun(&self) -> &'static str {
        if self.count == 1 { "it" } else { "them" }
    }

    /// `up (-1,0) and left (0,-1) are out of bounds`, or `vertex B is new`. It never begins with a user's name.
    fn clause(&self, names: Names<'_>) -> String {
        let subject = |event: &Event| match event.origin() {
            Some(from) => neighbour(event.node(), from, names),
            None => names.item(event.node()),
        };
        let more = (self.count > self.shown.len()).then(|| format!("{} more", self.count - self.shown.len()));
        let subjects = series(&self.shown.iter().map(subject).chain(more).collect::<Vec<_>>(), "and");
        let (noun, verb, finding) = match self.count {
            1 => (names.space.noun(), "is", self.finding.one),
            _ => (names.space.plural(), "are", self.finding.many),
        };
        let is_move =
            self.last.origin().is_some() && (names.space.is_grid() || self.last.node().is_off_board());
        if is_move {
            format!("{subjects} {verb} {finding}")
        } else {
            format!("{noun} {subjects} {verb} {finding}")
        }
    }

    fn enqueue(&self) -> String {
        let pronoun = self.pronoun();
        match [self.shown[0], self.last].map(|event| event.dist().unwrap_or_default()) {
            _ if self.are_repeats => format!("enqueue {pronoun} again"),
            [first, last] if first == last => format!("enqueue {pronoun} with distance {first}"),
            [first, last] => format!("enqueue {pronoun} with distances {first} to {last}"),
        }
    }

    fn kept_distances(&self, state: &Replay) -> Option<String> {
        self.are_repeats.then(|| match self.count {
            1 => keeps_distance(self.last.node(), state),
            _ => "Each keeps its first distance.".to_owned(),
        })
    }
}
