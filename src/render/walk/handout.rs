//! What a walkthrough gains as a handout: the frame of a web page, and pictures at a size that prints.

use std::io::Write;

use crate::problem::{Problem, Replay};
use crate::render::page::Page;
use crate::render::picture::{self, Panel, Point, Scene};
use crate::render::{drawing, escape};
use crate::space::{DEFAULT_MAX_LIST, Names, Node, Space};
use crate::support::Result;

/// A place for a picture on paper.
#[derive(Clone, Copy)]
struct Room {
    /// One of `handout.css`.
    class: &'static str,
    /// In CSS pixels.
    size: Point,
    /// A picture that must be smaller than this does not go here.
    least_scale: f32,
}

/// Beside the words of a step. Names print at 5.5 points or more.
const BESIDE: Room = Room { class: "beside", size: Point::new(320.0, 260.0), least_scale: 0.5 };
/// As wide as A4 and US Letter allow. At 4 points, a large maze or graph still shows its shape and its path.
const ALONE: Room = Room { class: "alone", size: Point::new(670.0, 720.0), least_scale: 0.35 };
/// Names then print at 8 points, a little smaller than the words.
const USUAL_SCALE: f32 = 0.7;
/// A puzzle's tree of more states never fits, so it is not laid out.
const MOST_STATES: usize = 100;

pub(super) fn begin(page: &mut Page<impl Write>, title: &str) -> Result<()> {
    let (title, style) = (escape::html(title), [include_str!("handout.css"), picture::STYLE].concat());
    Ok(page.markup(&format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>"
    ))?)
}

pub(super) fn end(page: &mut Page<impl Write>) -> Result<()> {
    page.markup("</body>\n</html>")?;
    Ok(page.out.flush()?)
}

/// The queue in words or, in a handout, as a row of boxes if it is short.
pub(super) fn queue(page: &mut Page<impl Write>, state: &Replay, names: Names<'_>) -> Result<()> {
    let in_words = format!("Queue: {}", state.queue_words(names, DEFAULT_MAX_LIST));
    let in_box = |node: Node| format!(" <b>{}</b>", escape::html(&names.of(node)));
    Ok(match state.queue().len() {
        _ if !page.is_html() => page.item(&in_words),
        1..=DEFAULT_MAX_LIST => page.markup(&format!(
            "<p class=\"queue\">Queue:{}</p>",
            state.queue().map(in_box).collect::<String>()
        )),
        _ => page.paragraph(&in_words),
    }?)
}

/// The pictures of one search. Each method returns whether it drew one.
pub(super) struct Pictures<'a> {
    problem: &'a Problem,
    names: Names<'a>,
    /// The same for every picture, and it gives no distance away. A puzzle has none, since its tree grows.
    scene: Option<Scene>,
}

impl<'a> Pictures<'a> {
    /// `None` unless the page is a handout, and the problem is small enough to print.
    pub fn of(page: &Page<impl Write>, problem: &'a Problem, names: Names<'a>) -> Option<Self> {
        if !page.is_html() {
            return None;
        }
        if names.space.as_puzzle().is_some() {
            return Some(Self { problem, names, scene: None });
        }
        let scene = drawing::is_readable(problem).then(|| Scene::unsolved(problem, names))?;
        scale(&scene, ALONE).map(|_| Self { problem, names, scene: Some(scene) })
    }

    /// The problem, unsolved.
    pub fn problem(&self, page: &mut Page<impl Write>) -> Result<bool> {
        let Some(scene) = &self.scene else { return Ok(false) };
        if let Space::Grid(grid) = self.names.space {
            let goal = if self.problem.goals().is_empty() { "" } else { "G a goal, " };
            let ends = if grid.labels().is_empty() {
                format!("S is a start, {goal}and whatever")
            } else {
                "Whatever".to_owned()
            };
            page.paragraph(&format!("{ends} is dark is a wall:"))?;
        }
        figure(page, scene, ALONE, || picture::inline(scene, "The problem", None))
    }

    /// How to read the pictures of the steps.
    pub fn key(&self, page: &mut Page<impl Write>) -> Result<()> {
        Ok(page.paragraph(&format!(
            "A picture shows the search at the end of its step. {}",
            picture::key(self.problem, true)
        ))?)
    }

    /// The state after a step. One that does not fit beside the step's words is drawn only if it `is_due`.
    pub fn step(&self, page: &mut Page<impl Write>, state: &Replay, is_due: bool) -> Result<bool> {
        let Some(scene) = self.scene_of(state) else { return Ok(false) };
        let title = format!("After step {}", state.counts().dequeues);
        let draw = || {
            Panel { state: state.clone(), current: state.current(), path: Vec::new() }.inline(&scene, &title)
        };
        Ok(figure(page, &scene, BESIDE, draw)? || (is_due && figure(page, &scene, ALONE, draw)?))
    }

    /// The final state, with a path.
    pub fn result(&self, page: &mut Page<impl Write>, state: &Replay, path: &[Node]) -> Result<bool> {
        let Some(scene) = self.scene_of(state) else { return Ok(false) };
        page.paragraph(if path.len() > 1 {
            "The search at its end, with the path in green:"
        } else {
            "The search at its end:"
        })?;
        figure(page, &scene, ALONE, || picture::inline(&scene, "The result", Some((state, path.to_vec()))))
    }

    /// `None` for a puzzle whose tree has outgrown the paper.
    fn scene_of(&self, state: &Replay) -> Option<Scene> {
        let tree = || (state.counts().reached <= MOST_STATES).then(|| Scene::by_distance(state, self.names));
        // A tree is nothing without its small print.
        let is_legible = |tree: &Scene| scale(tree, ALONE).is_some_and(|scale| scale >= BESIDE.least_scale);
        self.scene.clone().or_else(|| tree().filter(is_legible))
    }
}

/// The scale at which a scene fits this room, if it can still be read.
fn scale(scene: &Scene, room: Room) -> Option<f32> {
    let scale = (room.size.x / scene.size().x).min(room.size.y / scene.size().y).min(USUAL_SCALE);
    (scale >= room.least_scale).then_some(scale)
}

/// Writes a picture if it fits this room, and returns whether it did.
fn figure(page: &mut Page<impl Write>, scene: &Scene, room: Room, draw: impl Fn() -> String) -> Result<bool> {
    let Some(scale) = scale(scene, room) else { return Ok(false) };
    let (class, width) = (room.class, scene.size().x * scale);
    page.markup(&format!("<figure class=\"{class}\" style=\"width: {width:.0}px\">\n{}</figure>", draw()))?;
    Ok(true)
}
