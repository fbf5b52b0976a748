//! A slide for each step: its title, the picture beside the code, the queue, and what happened. Each part keeps its
//! place from one slide to the next.

mod code;
mod legend;
mod queue;
mod stage;
mod story;

use serde_json::json;

use self::code::Code;
use self::queue::QueueRow;
use self::stage::Stage;
use self::story::Story;
use super::figure::STYLE;
use super::geometry::{Outline, Point, SLIDE};
use super::sequence::Sequence;
use super::svg;
use super::text::{Face, Font};
use crate::problem::{Divergence, Problem};
use crate::render::listing::{Language, Listing};
use crate::render::{Template, statement};
use crate::support::Result;

const SLIDE_STYLE: &str = include_str!("slide.css");

const MARGIN: f32 = 20.0;
const WIDTH: f32 = SLIDE.x - 2.0 * MARGIN;
/// Where each band of a slide begins. A slide of 540 is as high as PowerPoint's, so a size here is one in its points.
const TITLE_TOP: f32 = 10.0;
const STAGE_TOP: f32 = 50.0;
const STAGE_HEIGHT: f32 = 332.0;
const QUEUE_TOP: f32 = 390.0;
const STORY_TOP: f32 = 448.0;
const LEGEND_TOP: f32 = 514.0;
const BOTTOM: f32 = 534.0;
/// What the narrowest pseudocode leaves to the picture.
pub(super) const WIDEST_STAGE: Point = Point::new(WIDTH - MARGIN - code::METHOD_WIDTHS[0], STAGE_HEIGHT);

/// A title gets the first of these sizes at which it fits.
const TITLE_SIZES: [f32; 5] = [26.0, 24.0, 22.0, 20.0, 18.0];
const WARNING: Font = Font::new("warning", Face::Bold, 16.0);

pub(crate) struct Slides {
    subject: String,
    /// The title and the SVG elements of each.
    slides: Vec<(String, String)>,
}

impl Slides {
    pub(super) fn new(sequence: &Sequence) -> Result<Self> {
        let (problem, names) = (sequence.end.problem(), sequence.scene.names());
        let pseudocode = problem.as_watched().is_none().then(|| Listing::new(problem, Language::Pseudocode));
        // A trial is cut off, so that the first steps of an endless puzzle can have slides.
        let trial = problem.rules().mistake.map(|mistake| Divergence::trial(problem, mistake)).transpose()?;
        let departure = trial.and_then(|trial| trial.departure);
        let mut stories = Vec::new();
        let mut before = &sequence.before;
        for frame in &sequence.frames {
            stories.push(Story::new(before, frame, names, pseudocode.as_ref(), departure)?);
            before = &frame.panel.state;
        }
        if let (Some(last), Some(outcome)) = (stories.last_mut(), &sequence.outcome) {
            last.end(problem, outcome, names, pseudocode.as_ref());
        }

        // The code gets the room that the picture has no use for.
        let spare = WIDTH - MARGIN - stage::wanted_width(sequence, STAGE_HEIGHT);
        let room = Point::new(spare, STAGE_HEIGHT);
        let code = match &pseudocode {
            Some(listing) => Some(Code::of_method(listing, room)),
            None => {
                Code::of_program(problem, stories.iter().flat_map(|story| story.lights.keys().copied()), room)
            }
        };
        let stage_width = WIDTH - code.as_ref().map_or(0.0, |code| code.width() + MARGIN);
        let area = Outline::rectangle(Point::new(MARGIN, STAGE_TOP), Point::new(stage_width, STAGE_HEIGHT));
        let (mut stage, queue) = (Stage::new(sequence, area), QueueRow::new(sequence, WIDTH));

        let mut slides = Vec::new();
        for (frame, story) in sequence.frames.iter().zip(stories) {
            let has_legend = slides.is_empty();
            let story_height = if has_legend { LEGEND_TOP } else { BOTTOM } - STORY_TOP;
            let at = |x: f32, y: f32, part: &str| svg::placed(Point::new(MARGIN + x, y), 1.0, part);
            let mut body = at(0.0, TITLE_TOP, &heading(&story.title, problem)) + &stage.draw(frame);
            if let Some(code) = &code {
                body += &at(stage_width + MARGIN, STAGE_TOP, &code.draw(&story.lights));
            }
            body += &at(0.0, QUEUE_TOP, &queue.draw(frame));
            body += &at(0.0, STORY_TOP, &story.draw(Point::new(WIDTH, story_height)));
            if has_legend {
                body += &at(0.0, LEGEND_TOP, &legend::draw(problem, code.is_some(), WIDTH));
            }
            slides.push((story.title, svg::group("slide", &body)));
        }
        Ok(Self { subject: statement::lines(problem, names).swap_remove(0), slides })
    }

    /// Each as an SVG file.
    pub fn files(&self) -> Vec<String> {
        let style = [STYLE, SLIDE_STYLE].concat();
        self.slides.iter().map(|(title, body)| svg::file(SLIDE, title, &style, body)).collect()
    }

    /// All as a web page, which shows one at a time and prints one to a sheet.
    pub fn page(&self) -> String {
        let slides: Vec<String> =
            self.slides.iter().map(|(title, body)| svg::document(SLIDE, title, body)).collect();
        let values =
            json!({"subject": self.subject, "style": ([STYLE, SLIDE_STYLE].concat()), "slides": slides});
        Template::new("slides.html", include_str!("slides.html")).fill(&values)
    }
}

/// Every slide of a wrong search says that it is, since one may be seen without the others.
fn heading(title: &str, problem: &Problem) -> String {
    let warning = problem.rules().mistake.map(|mistake| format!("Wrong on purpose: {mistake}"));
    let taken = warning.as_ref().map_or(0.0, |warning| WARNING.width(warning) + MARGIN);
    let fonts = TITLE_SIZES.map(|size| Font::new("title", Face::Bold, size));
    let font =
        fonts.into_iter().find(|font| font.width(title) <= WIDTH - taken).unwrap_or(fonts[fonts.len() - 1]);
    font.draw(Point::new(0.0, fonts[0].size - font.size), &font.wrap_within(title, WIDTH - taken, 1))
        + &WARNING.draw(Point::new(WIDTH, 9.0), warning.as_slice())
}
