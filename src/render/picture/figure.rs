//! The panels of a search with their captions, on one sheet or on a page each.

use super::board::{GOAL_SIGN, START_SIGN};
use super::geometry::Point;
use super::panel::Panel;
use super::scene::Scene;
use super::svg;
use crate::problem::{Events, Problem, Replay, Run, StepRange};
use crate::render::statement;
use crate::search::Event;
use crate::space::{DEFAULT_MAX_LIST, Names, Space};
use crate::support::text::counted;
use crate::support::{Result, limits};

pub(crate) const STYLE: &str = include_str!("picture.css");

const MARGIN: f32 = 16.0;
const LEAST_PANEL_WIDTH: f32 = 260.0;

/// What a slide leaves between the heading and the caption. A smaller scene that stands alone is enlarged.
const STAGE: Point = Point::new(760.0, 380.0);
/// Classes of `picture.css`, with the sizes of their fonts.
const NOTE: (&str, f32) = ("note", 11.0);
const CAPTION: (&str, f32) = ("caption", 15.0);
const MOST_SIZES: usize = 200;

pub(crate) struct Figure {
    scene: Scene,
    heading: Vec<String>,
    first_step: usize,
    panels: Vec<(Panel, Vec<String>)>,
}

impl Figure {
    /// Without `steps`, one panel shows the final state.
    pub fn new(
        problem: &Problem,
        events: impl Events,
        names: Names<'_>,
        steps: Option<StepRange>,
    ) -> Result<Self> {
        Scene::check_space(problem.space(), &limits::PICTURE_CELLS)?;
        let mut run = Run::new(problem, events);
        let mut heading = statement::lines(problem, names);
        heading.push(key(problem, steps.is_some()));
        let mut panels = match steps {
            Some(steps) => step_panels(&mut run, names, steps)?,
            None => {
                while Scene::advance(&mut run)? {}
                vec![(Panel { state: run.state.clone(), current: None, path: Vec::new() }, Vec::new())]
            }
        };
        for (panel, caption) in &mut panels {
            caption.extend(searches(&panel.state));
        }
        if let Some((last, caption)) = panels.last_mut().filter(|_| run.peek().is_none()) {
            let outcome = run.finish()?;
            caption.push(statement::ending(&outcome).to_owned());
            caption.extend(statement::answer(problem, names, &outcome));
            last.path = outcome.path;
        }
        let scene = Scene::after_steps(&mut run, names)?;
        limits::PICTURE_PARTS.check(panels.len() * (scene.nodes().count() + scene.edges().len()))?;
        Ok(Self { scene, heading, first_step: steps.map_or(0, |steps| steps.first), panels })
    }

    /// All the panels as one SVG, in as many columns as fill a slide best.
    pub fn sheet(&self) -> String {
        let panel =
            Point::new(self.scene.size().x.max(LEAST_PANEL_WIDTH), self.scene.size().y + 3.0 * MARGIN);
        let fit = |across: usize| {
            Point::new(across as f32 * panel.x, self.panels.len().div_ceil(across) as f32 * panel.y).fit()
        };
        let across = (1..=self.panels.len()).rev().max_by(|&a, &b| fit(a).total_cmp(&fit(b))).unwrap_or(1);
        let (body, size) = self.compose(&self.panels, across);
        self.document(&body, size)
    }

    /// An SVG for each panel, with the number of its step. All have one size, so that nothing moves on slides.
    pub fn pages(&self) -> impl Iterator<Item = (usize, String)> {
        let pages: Vec<(String, Point)> = self.panels.chunks(1).map(|panel| self.compose(panel, 1)).collect();
        let size = pages.iter().fold(Point::default(), |size, page| size.max(page.1));
        (self.first_step..).zip(pages.into_iter().map(move |(body, _)| self.document(&body, size)))
    }

    fn document(&self, body: &str, size: Point) -> String {
        let paper = "<rect class=\"paper\" width=\"100%\" height=\"100%\"/>";
        svg::document(size, &self.heading[0], &format!("<style>\n{STYLE}</style>\n{paper}\n{body}"))
    }

    fn compose(&self, panels: &[(Panel, Vec<String>)], across: usize) -> (String, Point) {
        let (size, is_alone) = (self.scene.size(), panels.len() == 1);
        let scale = if is_alone { (STAGE.x / size.x).min(STAGE.y / size.y).clamp(1.0, 1.8) } else { 1.0 };
        let size = size * scale;
        // Words grow with a large scene, so that they can be read when it is shrunk to a slide.
        let zoom = (1.0 / size.fit()).max(1.0);
        let least = (STAGE.x / across as f32).max(LEAST_PANEL_WIDTH) * zoom;
        let (panel_width, margin) = (size.x.max(least), MARGIN * zoom);
        let width = across as f32 * (panel_width + margin) + margin;
        let (heading, height) = paragraphs(&self.heading, NOTE, width - 2.0 * margin, zoom);
        let (mut body, mut top) =
            (svg::placed(Point::new(margin, margin), zoom, &heading), height + 1.5 * margin);
        for row in panels.chunks(across) {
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

/// The state after each step, with its caption.
pub(crate) fn step_panels(
    run: &mut Run<impl Events>,
    names: Names<'_>,
    steps: StepRange,
) -> Result<Vec<(Panel, Vec<String>)>> {
    let parts = names.space.vertex_count() + names.space.as_graph().map_or(0, |graph| graph.edges().len());
    let mut panels = Vec::new();
    run.seek(steps)?;
    while run.is_within(steps) {
        let Some(step) = run.advance_step()? else { break };
        Scene::check_tree(&run.state)?;
        limits::PICTURE_PARTS.check((panels.len() + 1) * parts.max(run.state.counts().reached))?;
        let current = step.taken().map(|(node, _)| node);
        let starts: Vec<_> =
            step.events.iter().copied().filter(|it| it.is_start()).map(Event::node).collect();
        let title = match (current, &starts[..]) {
            (None, [_]) => "enqueue the start".to_owned(),
            (None, _) => "enqueue the starts".to_owned(),
            (Some(node), []) => format!("dequeue {}", names.of(node)),
            (Some(node), _) => {
                format!("dequeue {}, then start again at {}", names.of(node), names.list(&starts))
            }
        };
        let caption = vec![
            format!("Step {}: {title}", step.number),
            format!("Queue: {}", run.state.queue_words(names, DEFAULT_MAX_LIST)),
        ];
        panels.push((Panel { state: run.state.clone(), current, path: Vec::new() }, caption));
    }
    Ok(panels)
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
fn paragraphs(lines: &[String], (class, font): (&str, f32), width: f32, zoom: f32) -> (String, f32) {
    let (mut text, mut y) = (String::new(), 0.0);
    let columns = |line: &str| (width / zoom / font / column_width(line)) as usize;
    for line in lines.iter().flat_map(|line| textwrap::wrap(line, columns(line))) {
        y += 1.4 * font;
        text += &(svg::text(class, Point::new(0.0, y - 0.35 * font), &line) + "\n");
    }
    (text, y * zoom)
}

/// A generous guess at the mean width of a line's characters, in ems.
fn column_width(line: &str) -> f32 {
    let width = |letter: char| match letter {
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '#' | '>' => 1.0,
        ' ' | ',' | '.' | ':' | ';' | '(' | ')' | '/' | '-' | 'i' | 'l' | 't' | 'r' => 0.42,
        _ if letter.is_uppercase() => 0.8,
        _ => 0.7,
    };
    line.chars().map(width).sum::<f32>() / line.chars().count().max(1) as f32
}
