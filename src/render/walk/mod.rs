//! The narrated walkthrough.

mod closing;
mod opening;
mod program;
mod steps;

use std::io::Write;

pub(crate) use opening::introduce;

use self::closing::Closing;
use self::steps::{Detail, Guide, StepWriter};
use super::dry_run::Timeline;
use super::listing::{Language, Listing};
use super::page::Page;
use crate::problem::{Divergence, Events, Problem, Run, StepRange, Watched};
use crate::search::{Event, IntoEvent};
use crate::space::Coordinates;
use crate::support::Result;

/// The settings of a walkthrough. Start from [`Walk::default`] and set what differs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Walk {
    /// Plain text or Markdown.
    pub format: WalkFormat,
    /// The language of its program.
    pub language: Language,
    /// The steps to tell. With any limit, they are all told in full.
    pub steps: StepRange,
    /// How cells are shown.
    pub coordinates: Coordinates,
    /// The width within which text wraps, if that is under 80.
    pub width: Option<u16>,
}

/// The languages of a walkthrough.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum WalkFormat {
    /// For a terminal
    #[default]
    Text,
    /// As GitHub renders it
    Markdown,
}

/// A run of more steps is told in full only at its beginning, and by layer after that.
const SHORT_RUN: usize = 50;

/// A program's later searches are told only when they are chosen.
const SEARCHES_TOLD: usize = 10;

/// Called after each step that is told in full.
pub(crate) type Pause<'a> = &'a mut dyn FnMut() -> Result<()>;

impl Walk {
    /// Writes the walkthrough as the events arrive. For a live search, pass `problem.search()`.
    pub fn write(
        &self,
        problem: &Problem,
        events: impl IntoIterator<Item = impl IntoEvent>,
        out: impl Write,
    ) -> Result<()> {
        self.write_pausing(problem, events.into_iter().map(IntoEvent::into_event), out, None)
    }

    pub(crate) fn write_pausing(
        &self,
        problem: &Problem,
        mut events: impl Events,
        out: impl Write,
        mut pause: Option<Pause<'_>>,
    ) -> Result<()> {
        if let Some(watched) = problem.as_watched() {
            return self.write_program(problem, watched, out, pause);
        }
        let (opening, is_short) = look_ahead(&mut events)?;
        let mut run = Run::new(problem, opening.into_iter().map(Ok).chain(events));
        run.seek(self.steps)?;
        let names = problem.names(self.coordinates);
        let divergence = Divergence::of(problem)?;
        let mut page = self.page(out);
        let pseudocode = Listing::new(problem, Language::Pseudocode);
        let program = Listing::new(problem, self.language);

        opening::write(&mut page, problem, names, &pseudocode, &program)?;
        let detail = self.detail(is_short, pause.is_some());
        let departure = divergence.as_ref().and_then(|divergence| divergence.departure);
        page.heading(2, "The steps")?;
        let writer = StepWriter::new(&mut page, names, Guide::Method(&pseudocode), departure, detail);
        let latest = writer.tell(&mut run, self.steps, &mut pause)?;
        let outcome = run.finish()?;
        let mut closing = Closing { page: &mut page, state: &run.state, names, outcome: &outcome, latest };
        if self.steps.is_all() {
            closing.result(&pseudocode, divergence.as_ref())?;
        }
        if closing.program(&program, &pseudocode, self.language)? && self.steps.is_all() {
            closing.output()?;
        }
        if self.steps.is_all() && divergence.is_none() {
            closing.cost()?;
            closing.common_mistakes(self.language)?;
            closing.question()?;
        }
        Ok(page.out.flush()?)
    }

    /// The walkthrough of somebody's own program: its source, each of its searches, and what it printed.
    fn write_program(
        &self,
        problem: &Problem,
        watched: &Watched,
        out: impl Write,
        mut pause: Option<Pause<'_>>,
    ) -> Result<()> {
        Timeline::new(watched).require(self.steps)?;
        let mut page = self.page(out);
        program::opening(&mut page, &watched.run)?;
        if watched.searches.is_empty() {
            program::statements(&mut page, watched, self.steps)?;
        } else {
            for search in problem.each_search().take(SEARCHES_TOLD) {
                self.tell_search(&mut page, &search?, &mut pause)?;
            }
        }
        let count = watched.run.searches.len();
        if watched.leaves_out_searches() && count > SEARCHES_TOLD {
            page.paragraph(&format!("There are {count} searches in all; --search N tells any of them."))?;
        }
        program::output(&mut page, &watched.run)?;
        Ok(page.out.flush()?)
    }

    fn tell_search(
        &self,
        page: &mut Page<impl Write>,
        problem: &Problem,
        pause: &mut Option<Pause<'_>>,
    ) -> Result<()> {
        let steps = problem.search().filter(|event| event.is_dequeue()).count();
        let Some(watched) = problem.as_watched().filter(|_| steps >= self.steps.first) else { return Ok(()) };
        let (names, timeline) = (problem.names(self.coordinates), Timeline::new(watched));
        let title = match (watched.run.searches.len(), watched.searches.len()) {
            (1, _) => "The search".to_owned(),
            (_, 1) => format!("Search {}", watched.searches.start + 1),
            _ => "The searches".to_owned(),
        };
        page.heading(2, &title)?;
        introduce(page, problem, names)?;
        let mut run = Run::new(problem, problem.search().map(Ok));
        run.seek(self.steps)?;
        let detail = self.detail(steps <= SHORT_RUN, pause.is_some());
        StepWriter::new(page, names, Guide::Program(&timeline), None, detail)
            .tell(&mut run, self.steps, pause)?;
        if self.steps.is_all() { program::result(page, &run.state, names) } else { Ok(()) }
    }

    fn detail(&self, is_short: bool, pauses: bool) -> Detail {
        match is_short {
            _ if pauses || !self.steps.is_all() => Detail::EveryMap,
            true => Detail::EveryStep,
            false => Detail::Opening,
        }
    }

    pub(crate) fn page<W: Write>(&self, out: W) -> Page<W> {
        match self.format {
            WalkFormat::Text => Page::text(out).within(self.width),
            WalkFormat::Markdown => Page::markdown(out),
        }
    }
}

/// The first events, and whether they are the whole of a short run.
fn look_ahead(events: &mut impl Events) -> Result<(Vec<Event>, bool)> {
    let (mut opening, mut steps) = (Vec::new(), 0);
    for event in events {
        let event = event?;
        opening.push(event);
        steps += usize::from(event.is_dequeue());
        if steps > SHORT_RUN {
            break;
        }
    }
    Ok((opening, steps <= SHORT_RUN))
}
