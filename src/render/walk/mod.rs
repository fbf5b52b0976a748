//! The narrated walkthrough.

mod handout;
mod opening;
mod own_program;
mod program;
mod result;
mod review;
mod steps;
mod terms;

use std::io::Write;

use self::handout::Pictures;
use self::opening::Opening;
use self::result::Found;
use self::review::Question;
use self::steps::{Detail, Guide, Manner, StepWriter};
use super::dry_run::Timeline;
use super::listing::{Language, Listing};
use super::page::Page;
use crate::problem::{Divergence, Events, Problem, Run, StepRange, Watched};
use crate::search::{Event, IntoEvent};
use crate::space::Coordinates;
use crate::support::Result;
use crate::support::wording::{Audience, Setting, aside, words};

/// The settings of a walkthrough. Start from [`Walk::default`] and set what differs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Walk {
    /// Plain text, Markdown or a handout.
    pub format: WalkFormat,
    /// The language of its program.
    pub language: Language,
    /// The steps to tell. With any limit, they are all told in full.
    pub steps: StepRange,
    /// How cells are shown.
    pub coordinates: Coordinates,
    /// The width within which text wraps, if that is under 80.
    pub width: Option<u16>,
    /// Who reads it, and so which settings it may point to.
    pub(crate) audience: Audience,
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
    /// A handout: one web page with pictures, which prints well
    Html,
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
        let (page, audience) = (&mut self.page(out), self.audience);
        let pseudocode = &Listing::new(problem, Language::Pseudocode);
        let program = &Listing::new(problem, self.language);
        let pictures = Pictures::of(page, problem, names);
        let pictures = pictures.as_ref();

        handout::begin(page, opening::TITLE)?;
        Opening { page, problem, names, pictures, audience }.of_walkthrough(pseudocode, program)?;
        page.heading(2, "The steps")?;
        let detail = self.detail(is_short, pause.is_some());
        let departure = divergence.as_ref().and_then(|divergence| divergence.departure);
        let manner = Manner { guide: Guide::Method(pseudocode), detail, departure, pictures, audience };
        let latest = StepWriter::new(page, names, manner).tell(&mut run, self.steps, &mut pause)?;
        let outcome = run.finish()?;
        let found = &Found::new(&run.state, names, outcome, latest);
        if !self.steps.is_all() {
            program::write(page, found, program, pseudocode, self.language)?;
            return handout::end(page);
        }
        found.write(page, pseudocode, pictures, divergence.as_ref())?;
        let question = divergence.is_none().then(|| Question::on(found));
        question.iter().try_for_each(|question| question.ask(page))?;
        if program::write(page, found, program, pseudocode, self.language)? {
            program::output(page, found)?;
        }
        if let Some(question) = question {
            review::cost(page, found)?;
            review::mistakes(page, found, self.language, audience)?;
            question.answer(page)?;
        }
        handout::end(page)
    }

    /// What a student must know before the quiz begins.
    pub(crate) fn introduce_quiz(&self, page: &mut Page<impl Write>, problem: &Problem) -> Result<()> {
        let names = problem.names(self.coordinates);
        Opening { page, problem, names, pictures: None, audience: self.audience }.of_quiz()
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
        handout::begin(&mut page, &own_program::title(&watched.run))?;
        own_program::opening(&mut page, &watched.run)?;
        if watched.searches.is_empty() {
            own_program::statements(&mut page, watched, self.steps, self.audience)?;
        } else {
            for search in problem.each_search().take(SEARCHES_TOLD) {
                self.tell_search(&mut page, &search?, &mut pause)?;
            }
        }
        let count = watched.run.searches.len();
        if watched.leaves_out_searches() && count > SEARCHES_TOLD {
            let advice = aside(words!["; ", Setting::Search, " chooses any of them"]);
            page.paragraph(&self.audience.say(words![
                format!("There are {count} searches in all"),
                advice,
                "."
            ]))?;
        }
        own_program::output(&mut page, &watched.run)?;
        handout::end(&mut page)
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
        let pictures = Pictures::of(page, problem, names);
        let (pictures, audience) = (pictures.as_ref(), self.audience);
        Opening { page, problem, names, pictures, audience }.of_watched_search()?;
        let mut run = Run::new(problem, problem.search().map(Ok));
        run.seek(self.steps)?;
        let detail = self.detail(steps <= SHORT_RUN, pause.is_some());
        let manner = Manner { guide: Guide::Program(&timeline), detail, departure: None, pictures, audience };
        StepWriter::new(page, names, manner).tell(&mut run, self.steps, pause)?;
        if self.steps.is_all() { own_program::result(page, &run.state, names, pictures) } else { Ok(()) }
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
            WalkFormat::Html => Page::html(out),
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
