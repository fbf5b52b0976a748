//! The middle of a walkthrough: each step in full, or many at a time.

use std::io::Write;

use super::handout::{self, Pictures};
use super::{Pause, own_program};
use crate::problem::{Departure, Events, Replay, Run, StepRange};
use crate::render::drawing;
use crate::render::dry_run::Timeline;
use crate::render::listing::Listing;
use crate::render::naming::named;
use crate::render::narrator::{self, Narrator, StepWords};
use crate::render::page::Page;
use crate::search::Event;
use crate::space::{DEFAULT_MAX_LIST, Names, Node};
use crate::support::Result;
use crate::support::text::counted;
use crate::support::wording::{Audience, Setting, aside, words};

const OPENING_STEPS: usize = 5;
const STEPS_BETWEEN_MAPS: usize = 6;
/// After so many layers or searches, the rest of a run is told at once.
const STRETCHES_TOLD: usize = 40;

/// A step of a program with more events shows its two ends.
const EVENTS_TOLD: usize = 2 * DEFAULT_MAX_LIST;

/// How much of a run is told.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// The first steps in full, and then a stretch at a time.
    Opening,
    /// Every step, with a map now and then.
    EveryStep,
    /// Every step, each with its map.
    EveryMap,
}

/// Whose lines the steps are told by.
#[derive(Clone, Copy)]
pub(super) enum Guide<'p> {
    /// Our pseudocode.
    Method(&'p Listing),
    Program(&'p Timeline<'p>),
}

/// How the steps are told.
pub(super) struct Manner<'p> {
    pub guide: Guide<'p>,
    pub detail: Detail,
    pub departure: Option<Departure>,
    pub pictures: Option<&'p Pictures<'p>>,
    pub audience: Audience,
}

pub(super) struct StepWriter<'p, W: Write> {
    page: &'p mut Page<W>,
    names: Names<'p>,
    narrator: Narrator<'p>,
    manner: Manner<'p>,
    /// The stretches told since the latest full step.
    stretches: usize,
    latest_map: Option<usize>,
    /// The latest node to get a distance.
    latest_reached: Option<Node>,
}

impl<'p, W: Write> StepWriter<'p, W> {
    pub fn new(page: &'p mut Page<W>, names: Names<'p>, manner: Manner<'p>) -> Self {
        let narrator = Narrator::new(names);
        Self { page, names, narrator, manner, stretches: 0, latest_map: None, latest_reached: None }
    }

    /// Returns the last node that these steps reached.
    pub fn tell(
        mut self,
        run: &mut Run<impl Events>,
        steps: StepRange,
        pause: &mut Option<Pause<'_>>,
    ) -> Result<Option<Node>> {
        if let Some(pictures) = self.manner.pictures {
            pictures.key(self.page)?;
        }
        while let Some(number) = run.coming_step().filter(|&number| number <= steps.last) {
            if self.manner.detail == Detail::Opening && number > OPENING_STEPS && !self.departs_at(number) {
                self.stretch(run)?;
                continue;
            }
            self.step(run, number)?;
            if let Some(pause) = pause {
                self.page.out.flush()?;
                pause()?;
            }
        }
        Ok(self.latest_reached)
    }

    fn departs_at(&self, step: usize) -> bool {
        self.manner.departure.is_some_and(|departure| departure.step == step)
    }

    fn advance(&mut self, run: &mut Run<impl Events>) -> Result<Option<Event>> {
        let reached = run.state.counts().reached;
        let event = run.advance()?;
        if run.state.counts().reached > reached {
            self.latest_reached = event.map(Event::node);
        }
        Ok(event)
    }

    fn step(&mut self, run: &mut Run<impl Events>, number: usize) -> Result<()> {
        let title = narrator::step_title(run.peek(), &run.state, self.names);
        let flag = if self.departs_at(number) { " (the first wrong step)" } else { "" };
        self.page.markup("<section class=\"step\"><div>")?;
        self.page.list_heading(&format!("{title}{flag}"))?;
        self.stretches = 0;
        self.narrator.catch_up(&run.state);
        match self.manner.guide {
            Guide::Method(pseudocode) => self.by_the_method(run, number, pseudocode)?,
            Guide::Program(timeline) => self.as_seen(run, timeline)?,
        }
        handout::queue(self.page, &run.state, self.names)?;
        self.page.markup("</div>")?;
        self.map(&run.state, number)?;
        Ok(self.page.markup("</section>")?)
    }

    /// A program's events in the order in which they came, and what its statements did meanwhile.
    fn as_seen(&mut self, run: &mut Run<impl Events>, timeline: &Timeline<'_>) -> Result<()> {
        let (mut first, mut sentences) = (run.state.counts().events, Vec::new());
        while let Some(event) = self.advance(run)? {
            sentences.push(self.narrator.tell(event, &run.state));
            let played = run.state.counts().events;
            // The next search has variables of its own, so they are told apart from this one's.
            let ends_search = timeline.deeds.get(played).is_some_and(|next| next.index == 0);
            if ends_search || run.at_step_end() {
                let told =
                    Names::abridged(sentences.len(), EVENTS_TOLD, "\n", |index| sentences[index].clone());
                let effects = own_program::effects(timeline.statements_of(first, played - 1));
                told.lines()
                    .chain(effects.iter().map(String::as_str))
                    .try_for_each(|item| self.page.item(item))?;
                (first, sentences) = (played, Vec::new());
            }
            if run.at_step_end() {
                break;
            }
        }
        Ok(())
    }

    fn by_the_method(
        &mut self,
        run: &mut Run<impl Events>,
        number: usize,
        pseudocode: &Listing,
    ) -> Result<()> {
        let mut words = StepWords::default();
        while let Some(event) = self.advance(run)? {
            words.add(event, &mut self.narrator, &run.state, pseudocode);
            if run.at_step_end() {
                break;
            }
        }
        let departure = self.manner.departure.filter(|departure| departure.step == number);
        let departure = departure.map(|departure| narrator::departure(departure, self.names));
        for item in words.sentences(&mut self.narrator, &run.state).into_iter().chain(departure) {
            self.page.item(&item)?;
        }
        Ok(())
    }

    /// A picture in a handout, and otherwise a map of a small grid, now and then.
    fn map(&mut self, state: &Replay, step: usize) -> Result<()> {
        let is_due = self.latest_map.map_or(step > 0, |latest| step >= latest + STEPS_BETWEEN_MAPS)
            && state.queue().len() > 0;
        let is_shown = is_due || self.manner.detail == Detail::EveryMap || self.departs_at(step);
        if let Some(pictures) = self.manner.pictures {
            if pictures.step(self.page, state, is_shown)? && is_shown {
                self.latest_map = Some(step);
            }
            return Ok(());
        }
        let Some(grid) = drawing::small_grid(self.names.space).filter(|_| is_shown) else { return Ok(()) };
        if self.latest_map.replace(step).is_none() {
            self.page
                .paragraph("The map shows the distances so far. A cell in brackets is in the queue, and a dot has not been reached:")?;
        }
        let waiting: Vec<_> = state.queue().collect();
        Ok(self.page.block("text", &drawing::distances_marking(grid, self.names, state, &waiting))?)
    }

    /// Plays the rest of a layer, or of a search if the rules start again, and tells it in one item.
    fn stretch(&mut self, run: &mut Run<impl Events>) -> Result<()> {
        let (restarts, noun) = (run.state.problem().rules().restart, self.names.space.noun());
        if self.stretches == 0 {
            let unit = if restarts { "search" } else { "distance" };
            let advice = aside(words!["; ", Setting::Steps.to("A..B"), " shows any step in full"]);
            let heading = words![format!("From here, one {unit} at a time"), advice];
            self.page.list_heading(&self.manner.audience.say(heading))?;
        }
        self.stretches += 1;
        let (before, search, first) = (run.state.counts(), run.state.search_number(), run.peek());
        let (dist, is_the_rest) = (first.and_then(Event::dist), self.stretches > STRETCHES_TOLD);
        let (had_goal, mut goal_step) = (run.state.goal().is_some(), None);
        while self.advance(run)?.is_some() {
            let step = run.state.counts().dequeues;
            goal_step = goal_step.or((!had_goal && run.state.goal().is_some()).then_some(step));
            let is_over = match restarts {
                true => run.state.search_number() != search,
                false => run.peek().and_then(Event::dist) != dist,
            };
            if run.at_step_end() && ((is_over && !is_the_rest) || self.departs_at(step + 1)) {
                break;
            }
        }
        let (state, after) = (&run.state, run.state.counts());
        let (taken, added) = (after.dequeues - before.dequeues, after.enqueues - before.enqueues);
        let steps = match (before.dequeues + 1, after.dequeues) {
            (first, last) if first == last => format!("step {first}"),
            (first, last) => format!("steps {first} to {last}"),
        };
        let skipped = after.events - before.events - taken - added;
        let work =
            [counted(taken, "dequeue"), counted(added, "enqueue"), counted(skipped, "skip")].join(", ");
        let mut text = match first.map(Event::node).filter(|_| restarts) {
            _ if is_the_rest => format!("All the rest, {steps}: {work}."),
            Some(node) => {
                let start = state.path(node).map_or(node, |path| path[0]);
                let size = counted(state.search_sizes()[search - 1], noun);
                format!("Search {search}, {steps}: from {} it reaches {size}.", named(start, self.names))
            }
            None => {
                let waiting = counted(state.queue().len(), noun);
                format!(
                    "Distance {}, {steps}: {work}. The queue then holds {waiting}.",
                    dist.unwrap_or_default()
                )
            }
        };
        if let (Some(step), Some(goal)) = (goal_step, state.goal()) {
            text.push_str(&format!(" Step {step} enqueues the goal {}.", named(goal, self.names)));
        }
        Ok(self.page.item(&text)?)
    }
}
