//! What a slide says of its step, and the lines of code that the step ran.

use indexmap::IndexMap;

use super::code::{Light, Lights};
use crate::problem::{Departure, Outcome, Place, Problem, Replay};
use crate::render::listing::Listing;
use crate::render::narrator::{self, Narrator};
use crate::render::picture::geometry::Point;
use crate::render::picture::sequence::Frame;
use crate::render::picture::text::{Face, Font};
use crate::render::{dry_run, statement};
use crate::search::{Event, SkipReason};
use crate::space::{Names, Node};
use crate::support::Result;

/// Sentences get the first of these sizes at which they fit.
const SIZES: [f32; 7] = [22.0, 20.0, 19.0, 18.0, 17.0, 16.0, 15.0];
/// A remark leaves the step's own sentences a line at least.
const MOST_REMARK_LINES: usize = 2;

pub(super) struct Story {
    pub title: String,
    pub lights: Lights,
    sentences: Vec<String>,
    /// Where a wrong search departs from the right one.
    departure: Option<String>,
    /// How the search ended, on the last slide.
    result: Option<String>,
}

impl Story {
    /// There is no pseudocode for somebody's own program.
    pub fn new(
        before: &Replay,
        Frame { step, events, .. }: &Frame,
        names: Names<'_>,
        pseudocode: Option<&Listing>,
        departure: Option<Departure>,
    ) -> Result<Self> {
        let departure = departure.filter(|it| it.step == *step).map(|it| narrator::departure(it, names));
        let Some(pseudocode) = pseudocode else { return Self::of_program(before, events, names) };
        let (title, sentences) = narrator::in_brief(before, events, names, pseudocode);
        let mut story = Self { title, sentences, departure, lights: Lights::new(), result: None };
        for &event in events {
            story.light(Some(pseudocode.line_of(event)), Light::of(event));
            if event.reason().is_none() && before.problem().ends_after(event).is_some() {
                story.light(pseudocode.line_for("stop"), Light::Acts);
            }
        }
        Ok(story)
    }

    /// Enqueues and dequeues are told one by one, and then the skips of each line together.
    fn of_program(before: &Replay, events: &[Event], names: Names<'_>) -> Result<Self> {
        let (mut state, mut narrator) = (before.clone(), Narrator::new(names));
        let (mut sentences, mut lights) = (Vec::new(), Lights::new());
        let mut skips: IndexMap<(Option<Place>, &str), Vec<Node>> = IndexMap::new();
        let watched = before.problem().as_watched();
        narrator.catch_up(before);
        for &event in events {
            let place = watched.and_then(|watched| watched.original(state.counts().events)?.place);
            if let Some(place) = place {
                Light::of(event).add_to(&mut lights, place);
            }
            state.apply(event)?;
            let sentence = narrator.tell(event, &state);
            match event.reason() {
                Some(reason) if event.origin().is_some() && !event.node().is_unnamed() => {
                    let why = if reason == SkipReason::Other { "" } else { reason.words() };
                    skips.entry((place, why)).or_default().push(event.node());
                }
                _ => sentences.push(sentence),
            }
        }
        for ((place, why), nodes) in skips {
            let actor = match place.zip(watched) {
                Some((place, watched)) => format!("Line {}", dry_run::place(place, &watched.run)),
                None => "The program".to_owned(),
            };
            let colon = if why.is_empty() { "" } else { ": " };
            sentences.push(format!("{actor} skips {}{colon}{why}.", names.list(&nodes)));
        }
        sentences.dedup();
        let title = narrator::step_title(events.first().copied(), before, names);
        Ok(Self { title, lights, sentences, departure: None, result: None })
    }

    fn light(&mut self, line: Option<usize>, light: Light) {
        if let Some(line) = line {
            light.add_to(&mut self.lights, Place { file: 0, line });
        }
    }

    /// Adds how the search ended.
    pub fn end(
        &mut self,
        problem: &Problem,
        outcome: &Outcome,
        names: Names<'_>,
        pseudocode: Option<&Listing>,
    ) {
        self.result = Some(statement::result(problem, names, outcome).join(" "));
        if !outcome.path.is_empty() {
            self.light(pseudocode.and_then(|pseudocode| pseudocode.line_for("path")), Light::Acts);
        }
    }

    /// As large as the room allows, and with a line for each sentence if that is no smaller.
    pub fn draw(&self, room: Point) -> String {
        let font = |class: &'static str, size: f32| Font::new(class, Face::Sans, size);
        let run_on = self.sentences.join(" ");
        let wrapped = |size: f32, text: &String| font("told", size).wrap(text, room.x);
        let rows = |size: f32| (room.y / font("told", size).line_height()) as usize;
        let fits = |&size: &f32| {
            let texts = [&run_on].into_iter().chain(&self.departure).chain(&self.result);
            texts.map(|text| wrapped(size, text).len()).sum::<usize>() <= rows(size)
        };
        let fitting = SIZES.into_iter().find(fits);
        let size = fitting.unwrap_or(SIZES[SIZES.len() - 1]);

        let (mut left, mut remarks) = (rows(size), Vec::new());
        for (class, remark) in [("told wrong", &self.departure), ("told result", &self.result)] {
            let Some(remark) = remark else { continue };
            let most = if fitting.is_some() { left } else { MOST_REMARK_LINES.min(left - 1) };
            let lines = font(class, size).wrap_within(remark, room.x, most);
            left -= lines.len();
            remarks.push((class, lines));
        }
        let mut lines: Vec<String> =
            self.sentences.iter().flat_map(|sentence| wrapped(size, sentence)).collect();
        if lines.len() > left {
            lines = font("told", size).wrap_within(&run_on, room.x, left);
        }
        let (mut drawn, mut top) = (String::new(), 0.0);
        for (class, lines) in [("told", lines)].into_iter().chain(remarks) {
            drawn += &font(class, size).draw(Point::new(0.0, top), &lines);
            top += lines.len() as f32 * font(class, size).line_height();
        }
        drawn
    }
}
