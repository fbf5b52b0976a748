//! The picture on a slide. One that would be too small to read is shown twice: whole and without words, and as a
//! close-up of the place where the step happens.

use unicode_width::UnicodeWidthStr;

use crate::render::picture::geometry::{Outline, Point};
use crate::render::picture::scene::Scene;
use crate::render::picture::sequence::{Frame, Sequence};
use crate::render::picture::svg;
use crate::space::Node;

const GREATEST_SCALE: f32 = 1.8;
/// Below these scales, a name in a box or a number in a cell would be under 9 points high.
const LEAST_DIAGRAM_SCALE: f32 = 0.6;
const LEAST_GRID_SCALE: f32 = 0.47;
const CLOSE_UP_SCALE: f32 = 0.9;
/// What a close-up shows round its subject, and a picture round its nodes.
const SURROUNDINGS: f32 = 24.0;
const EDGE: f32 = 9.0;
/// For the numbers of a grid's rows and columns.
const AXES: Point = Point::new(30.0, 24.0);
/// The overview stands to the left, in a column so wide, or above, in a band so high.
const OVERVIEW: Point = Point::new(150.0, 70.0);
const AFTER_OVERVIEW: f32 = 8.0;
/// A greater distance, or a longer name, needs the smaller type to keep within its cell or box.
const MOST_SHORT_NUMBER: u32 = 99;
const LONGEST_SHORT_NAME: usize = 4;

pub(super) struct Stage<'a> {
    sequence: &'a Sequence,
    area: Outline,
    /// The class of `slide.css` that sets the size of names and numbers.
    lettering: &'static str,
    /// The part that the last close-up showed. It stays for as long as the steps happen in it.
    window: Option<Outline>,
}

/// The width that the picture would fill.
pub(super) fn wanted_width(sequence: &Sequence, height: f32) -> f32 {
    let size = whole(&sequence.scene, sequence).size() + axes(&sequence.scene);
    let scale = (height / size.y).min(GREATEST_SCALE);
    if scale < least_scale(&sequence.scene) { f32::INFINITY } else { size.x * scale }
}

/// All that is ever drawn. A wrong search may reach cells outside its grid.
fn whole(scene: &Scene, sequence: &Sequence) -> Outline {
    let reached =
        sequence.end.reached().filter(|_| is_grid(scene)).filter_map(|(node, _)| scene.outline(node));
    Outline::round(reached.chain([scene.floor()]).flat_map(Outline::corners)).grown(EDGE)
}

fn is_grid(scene: &Scene) -> bool {
    scene.names().space.is_grid()
}

fn axes(scene: &Scene) -> Point {
    if is_grid(scene) { AXES } else { Point::default() }
}

fn least_scale(scene: &Scene) -> f32 {
    if is_grid(scene) { LEAST_GRID_SCALE } else { LEAST_DIAGRAM_SCALE }
}

/// The scale at which a part of a scene fills an area.
fn scale(scene: &Scene, part: Outline, area: Outline) -> f32 {
    (part.size() + axes(scene)).fit_in(area.size()).min(GREATEST_SCALE)
}

impl<'a> Stage<'a> {
    pub fn new(sequence: &'a Sequence, area: Outline) -> Self {
        let scene = &sequence.scene;
        let is_short = match is_grid(scene) {
            true => sequence.end.farthest().unwrap_or(0) <= MOST_SHORT_NUMBER,
            false => scene.nodes().all(|node| scene.names().of(node).width() <= LONGEST_SHORT_NAME),
        };
        Self { sequence, area, lettering: if is_short { "large-type" } else { "small-type" }, window: None }
    }

    pub fn draw(&mut self, frame: &Frame) -> String {
        let (sequence, area) = (self.sequence, self.area);
        let is_legible = |scene: &Scene| scale(scene, whole(scene, sequence), area) >= least_scale(scene);
        // In a large tree a state's children end up far apart. In the tree so far they are still side by side.
        let tree_so_far = (sequence.scene.is_tree() && !is_legible(&sequence.scene))
            .then(|| Scene::in_layers(&frame.panel.state, sequence.scene.names(), area.size()));
        let scene = tree_so_far.as_ref().unwrap_or(&sequence.scene);
        let whole = whole(scene, sequence);
        if is_legible(scene) {
            return self.view(scene, frame, whole, area, false);
        }
        let (overview, close_up) = self.split(whole.size());
        let window = self.follow(scene, frame, whole, close_up);
        let scale = whole.size().fit_in(overview.size());
        let origin = overview.centre - whole.centre * scale;
        svg::placed(origin, scale, &frame.panel.draw_lettering(scene, |_| false))
            + &border(window, origin, scale)
            + &self.view(scene, frame, window, close_up, true)
    }

    /// The places of the overview, where that comes out larger, and of the close-up.
    fn split(&self, whole: Point) -> (Outline, Outline) {
        let (corner, size) = (self.area.corners()[0], self.area.size());
        let (column, band) = (Point::new(OVERVIEW.x, size.y), Point::new(size.x, OVERVIEW.y));
        let (overview, taken) = match whole.fit_in(column) >= whole.fit_in(band) {
            true => (column, Point::new(OVERVIEW.x + AFTER_OVERVIEW, 0.0)),
            false => (band, Point::new(0.0, OVERVIEW.y + AFTER_OVERVIEW)),
        };
        (Outline::rectangle(corner, overview), Outline::rectangle(corner + taken, size - taken))
    }

    /// A window on the node dequeued, and as far as it can on the neighbours that were tried.
    fn follow(&mut self, scene: &Scene, frame: &Frame, whole: Outline, area: Outline) -> Outline {
        let round = |nodes: &mut dyn Iterator<Item = Node>| {
            Outline::round(nodes.filter_map(|node| scene.outline(node)).flat_map(Outline::corners))
        };
        let events = || frame.events.iter();
        let first = round(&mut events().take(1).map(|event| event.node()));
        let queued = round(&mut events().filter(|event| event.reason().is_none()).map(|event| event.node()));
        let tried =
            round(&mut events().map(|event| event.node()).filter(|&node| scene.names().space.contains(node)));
        let scale_for = |subject: Outline| scale(scene, subject.grown(SURROUNDINGS), area);
        // In a tree, a state that was skipped is in some other branch.
        let subject = if scale_for(tried) >= least_scale(scene) && !scene.is_tree() { tried } else { queued };
        if let Some(window) = self.window.filter(|window| window.holds(subject) && !scene.is_tree()) {
            return window;
        }

        let scale = scale_for(subject).clamp(least_scale(scene), CLOSE_UP_SCALE);
        let half = ((area.size() * (1.0 / scale) - axes(scene)) * 0.5).min(whole.half);
        let within = |at: Point, middle: Point, reach: Point| at.max(middle - reach).min(middle + reach);
        let slack = (half - first.grown(SURROUNDINGS).half).max(Point::default());
        let centre = within(within(subject.centre, first.centre, slack), whole.centre, whole.half - half);
        *self.window.insert(Outline { centre, half, radius: 0.0 })
    }

    /// A part of the scene, filling an area.
    fn view(&self, scene: &Scene, frame: &Frame, part: Outline, area: Outline, has_border: bool) -> String {
        let is_seen =
            |node: Node| scene.outline(node).is_some_and(|outline| outline.gap(part).greater() < 0.0);
        let drawn = svg::group(self.lettering, &frame.panel.draw_lettering(scene, is_seen));
        let scale = scale(scene, part, area);
        let origin = area.centre - (part.centre - axes(scene) * 0.5) * scale;
        let border = if has_border { border(part, origin, scale) } else { String::new() };
        svg::placed(origin, scale, &(svg::clipped(part, &drawn) + &scene.axes(part))) + &border
    }
}

/// A line round a window on a scene that is drawn from `origin`. It is as thick at any scale.
fn border(window: Outline, origin: Point, scale: f32) -> String {
    svg::path(
        "window",
        [Outline { centre: origin + window.centre * scale, half: window.half * scale, radius: 0.0 }.path()],
    )
}
