//! One step of our own search, right or wrong: its title, and its events in a few sentences.

use super::event::Narrator;
use super::tries::Tries;
use crate::problem::{Replay, Status};
use crate::render::listing::Listing;
use crate::render::naming::named;
use crate::search::Event;
use crate::space::Names;

/// `Step 2: dequeue B, whose distance is 1`, for the step that begins with `first`, which is still to be played.
pub(crate) fn step_title(first: Option<Event>, before: &Replay, names: Names<'_>) -> String {
    let Some(Event::Dequeue { node, dist }) = first else {
        let is_watched = before.problem().as_watched().is_some();
        return format!("Step 0: before the {}", if is_watched { "first dequeue" } else { "loop" });
    };
    let title = format!("Step {}: dequeue {}", before.counts().dequeues + 1, named(node, names));
    match before.status(node) {
        Status::Dequeued => format!("{title} again"),
        _ => format!("{title}, whose distance is {}", before.distance(node).unwrap_or(dist)),
    }
}

/// The title and the sentences of a whole step, with no idea explained.
pub(crate) fn in_brief(
    before: &Replay,
    events: &[Event],
    names: Names<'_>,
    pseudocode: &Listing,
) -> (String, Vec<String>) {
    let (mut narrator, mut words, mut state) = (Narrator::brief(names), StepWords::default(), before.clone());
    narrator.catch_up(before);
    for &event in events {
        state.apply(event).expect("the step has been played before");
        words.add(event, &mut narrator, &state, pseudocode);
    }
    (step_title(events.first().copied(), before, names), words.sentences(&mut narrator, &state))
}

/// Gathers a step's sentences as its events are played.
#[derive(Default)]
pub(crate) struct StepWords {
    before_tries: Vec<String>,
    tries: Tries,
    after_tries: Vec<String>,
}

impl StepWords {
    /// Takes an event that has just been played into `state`.
    pub fn add(&mut self, event: Event, narrator: &mut Narrator<'_>, state: &Replay, pseudocode: &Listing) {
        let (problem, line) = (state.problem(), pseudocode.line_of(event));
        let stops = event.reason().is_none() && problem.ends_after(event).is_some();
        if event.is_dequeue() && !stops {
            let idea = narrator.explain(narrator.finding(event, state), state);
            let is_alone = problem.adjacency().moves_from(event.node()).next().is_none();
            let alone = is_alone.then_some("It has no neighbours to try.");
            self.before_tries.extend(idea.into_iter().chain(alone).map(str::to_owned));
        } else if event.origin().is_some() || state.counts().dequeues == 0 {
            self.tries.add(event, line, narrator, state);
        } else if !event.is_dequeue() {
            let (deed, remarks) = (narrator.deed(event, state), narrator.remarks(event, state));
            self.after_tries.push(format!("{deed} (line {line}).{remarks}"));
        }
        if stops && let Some(line) = pseudocode.line_for("stop") {
            let goal = named(event.node(), narrator.names);
            self.after_tries.push(format!("The rules say to stop at the goal, {goal} (line {line})."));
        }
        narrator.catch_up(state);
    }

    /// `state` is the one at the end of the step.
    pub fn sentences(self, narrator: &mut Narrator<'_>, state: &Replay) -> Vec<String> {
        [self.before_tries, self.tries.sentences(narrator, state), self.after_tries].concat()
    }
}
