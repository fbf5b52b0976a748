//! The panels of a search with their captions, on one sheet.

use super::board::{GOAL_SIGN, START_SIGN};
use super::geometry::Point;
use super::panel::Panel;
use super::scene::Scene;
use super::sequence::{Frame, Sequence};
use super::svg;
use super::text::{Face, Font};
use crate::problem::{Problem, Replay};
use crate::render::{drawing, statement};
use crate::search::Event;
use crate::space::{DEFAULT_MAX_LIST, Names, Space};
use crate::support::text::counted;

pub(crate) const STYLE: &str = include_str!("picture.css");

const MARGIN: f32 = 16.0;
const LEAST_PANEL_WIDTH: f32 = 260.0;

/// What a slide leaves between the heading and the caption. A smaller scene that stands alone is enlarged.
const STAGE: Point = Point::new(760.0, 380.0);
const NOTE: Font = Font::new("note", Face::Sans, 11.0);
const CAPTION: Font = Font::new("caption", Face::Sans, 15.0);
const MOST_SIZES: usize = 200;

pub(crate) struct Figure {
    scene: Scene,
    heading: Vec<String>,
    panels: Vec<(Panel, Vec<String>)>,
}

impl Figure {
    pub fn new(Sequence { scene, frames, outcome, end, .. }: Sequence) -> Self {
        let (problem, names) = (end.problem(), scene.names());
        let mut heading = statement::lines(problem, names);
        let is_unsolved = end.counts().events == 0;
        if !is_unsolved {
            heading.push(key(problem, frames.iter().any(|frame| !frame.events.is_empty())));
        }
        let captioned = |frame: Frame| {
            let mut caption = if frame.events.is_empty() { Vec::new() } else { step_caption(&frame, names) };
            let panel = frame.panel;
            if is_unsolved {
                caption.extend(neighbour_lists(problem, names));
            } else {
                caption.extend(searches(&panel.state));
            }
            (panel, caption)
        };
        let mut panels: Vec<_> = frames.into_iter().map(captioned).collect();
        if let (Some((_, caption)), Some(outcome)) = (panels.last_mut(), outcome) {
            caption.push(statement::ending(&outcome).to_owned());
            caption.extend(statement::answer(problem, names, &outcome));
        }
        Self { scene, heading, panels }
    }

    /// All the panels as one SVG, in as many columns as fill a slide best.
    pub fn sheet(&self) -> String {
        let panel =
            Point::new(self.scene.size().x.max(LEAST_PANEL_WIDTH), self.scene.size().y + 3.0 * MARGIN);
        let fit = |across: usize| {
            Point::new(across as f32 * panel.x, self.panels.len().div_ceil(across) as f32 * panel.y).fit()
        };
        let across = (1..=self.panels.len()).rev().max_by(|&a, &b| fit(a).total_cmp(&fit(b))).unwrap_or(1);
        let (body, size) = self.compose(across);
        svg::file(size, &self.heading[0], STYLE, &body)
    }

    fn compose(&self, across: usize) -> (String, Point) {
        let (size, is_alone) = (self.scene.size(), self.panels.len() == 1);
        let scale = if is_alone { size.fit_in(STAGE).clamp(1.0, 1.8) } else { 1.0 };
        let size = size * scale;
        // Words grow with a large scene, so that they can be read when it is shrunk to a slide.
        let zoom = (1.0 / size.fit()).max(1.0);
        let least = (STAGE.x / across as f32).max(LEAST_PANEL_WIDTH) * zoom;
        let (panel_width, margin) = (size.x.max(least), MARGIN * zoom);
        let width = across as f32 * (panel_width + margin) + margin;
        let (heading, height) = paragraphs(&self.heading, NOTE, width - 2.0 * margin, zoom);
        let (mut body, mut top) =
            (svg::placed(Point::new(margin, margin), zoom, &heading), height + 1.5 * margin);
        for row in self.panels.chunks(across) {
            let mut tallest: f32 = 0.0;
            for (column, (panel, caption)) in row.iter().enumerate() {
                let left = margin + column as f32 * (panel_width + margin);
                let (caption, height) = paragraphs(caption, CAPTION, panel_width, zoom);
                let inset = if is_alone { (panel_width - size.x) / 2.0 } else { 0.0 };
                body += &format!(
                    "<g class=\"panel\">\n{}{}</g>\n",
                    svg::placed(Point::new(left + inset, top), scale, &panel.draw(&self.scene)),
                    svg::placed(Point::new(left, top + size.y), zoom, &caption)
                );
                tallest = tallest.max(height);
            }
            top += size.y + tallest + margin;
        }
        (body, Point::new(width, top))
    }
}

fn step_caption(Frame { step, events, panel }: &Frame, names: Names<'_>) -> Vec<String> {
    let starts: Vec<_> = events.iter().copied().filter(|it| it.is_start()).map(Event::node).collect();
    let title = match (panel.current, &starts[..]) {
        (None, [_]) => "enqueue the start".to_owned(),
        (None, _) => "enqueue the starts".to_owned(),
        (Some(node), []) => format!("dequeue {}", names.of(node)),
        (Some(node), _) => format!("dequeue {}, then start again at {}", names.of(node), names.list(&starts)),
    };
    let queue = format!("Queue: {}", panel.state.queue_words(names, DEFAULT_MAX_LIST));
    vec![format!("Step {step}: {title}"), queue]
}

/// To search a graph by hand takes the order of each vertex's neighbours, which its picture does not show.
fn neighbour_lists(problem: &Problem, names: Names<'_>) -> Vec<String> {
    if problem.space().as_graph().is_none() || !drawing::is_readable(problem) {
        return Vec::new();
    }
    let (legend, lists) = drawing::problem(problem, names);
    std::iter::once(legend).chain(lists.lines()).map(str::to_owned).collect()
}

/// How to read the picture.
pub(crate) fn key(problem: &Problem, shows_steps: bool) -> String {
    let mut key = match problem.space() {
        Space::Grid(grid) if grid.labels().is_empty() => "A number is a distance.".to_owned(),
        Space::Grid(_) => {
            format!("{START_SIGN} is a start, {GOAL_SIGN} a goal, and a bold number a distance.")
        }
        Space::Graph(_) => "Under a name is its distance.".to_owned(),
        Space::Puzzle(_) => {
            "Over a state is the move that led to it, and under it is its distance.".to_owned()
        }
    };
    key += " A blue arrow runs from a parent to its child.";
    if problem.rules().restart {
        key += " After # comes the number of the search.";
    }
    if shows_steps {
        key += " A thick outline is the node just dequeued, and a dashed one is in the queue.";
    }
    key
}

/// `2 searches: #1 has 3 cells, #2 has 1.`, if the rules start again.
pub(crate) fn searches(state: &Replay) -> Option<String> {
    state.problem().rules().restart.then(|| {
        let sizes = state.search_sizes();
        let size = |index: usize| match index {
            0 => format!("#1 has {}", counted(sizes[0], state.problem().space().noun())),
            _ => format!("#{} has {}", index + 1, sizes[index]),
        };
        let noun = if sizes.len() == 1 { "search" } else { "searches" };
        format!("{} {noun}: {}.", sizes.len(), Names::abridged(sizes.len(), MOST_SIZES, ", ", size))
    })
}

/// Lines of text wrapped to a width, to be drawn `zoom` times their size; and the height that they then take.
fn paragraphs(paragraphs: &[String], font: Font, width: f32, zoom: f32) -> (String, f32) {
    let lines: Vec<String> = paragraphs.iter().flat_map(|words| font.wrap(words, width / zoom)).collect();
    (font.draw(Point::default(), &lines), lines.len() as f32 * font.line_height() * zoom)
}
