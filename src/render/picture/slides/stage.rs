//! The picture on a slide. One that would be too small to read is shown twice: whole and without words, and as a
//! close-up of the place where the step happens.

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
/// A distance of more digits needs the smaller type to keep within its cell.
const MOST_SHORT_NUMBER: u32 = 99;

pub(super) struct Stage<'a> {
    sequence: &'a Sequence,
    area: Outline,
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
        Self { sequence, area, window: None }
    }

    pub fn draw(&mut self, frame: &Frame) -> String {
        let (sequence, area) = (self.sequence, self.area);
        let is_legible = |scene: &Scene| scale(scene, whole(scene, sequence), area) >= least_scale(scene);
        // In a large tree a state's children end up far apart. In the tree so far they are still side by side.
        let tree_so_far = (sequence.scene.is_tree() && !is_legible(&sequence.scene))
            .then(|| Scene::by_distance(&frame.panel.state, sequence.scene.names()));
        let scene = tree_so_far.as_ref().unwrap_or(&sequence.scene);
        let whole = whole(scene, sequence);
        if is_legible(scene) {
            return self.view(scene, frame, whole, area);
        }
        let (overview, close_up) = self.split(whole.size());
        let window = self.follow(scene, frame, whole, close_up);
        let scale = whole.size().fit_in(overview.size());
        let origin = overview.centre - whole.centre * scale;
        let shown =
            Outline { centre: origin + window.centre * scale, half: window.half * scale, radius: 0.0 };
        svg::placed(origin, scale, &frame.panel.draw_lettering(scene, |_| false))
            + &svg::path("window", [shown.path()])
            + &self.view(scene, frame, window, close_up)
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

    /// A window on the node dequeued, and as far as it can on those enqueued.
    fn follow(&mut self, scene: &Scene, frame: &Frame, whole: Outline, area: Outline) -> Outline {
        let round = |nodes: &[Node]| {
            Outline::round(nodes.iter().filter_map(|&node| scene.outline(node)).flat_map(Outline::corners))
        };
        let nodes: Vec<Node> =
            frame.events.iter().filter(|event| event.reason().is_none()).map(|event| event.node()).collect();
        let (subject, first) = (round(&nodes), round(&nodes[..nodes.len().min(1)]));
        // How far the centre of a window can be from that of something that it holds.
        let slack = |window: Point, held: Outline| (window - held.half).max(Point::default());
        let holds =
            |window: &Outline| subject.corners().iter().all(|&corner| window.chord(corner, corner).is_some());
        if let Some(window) = self.window.filter(|window| holds(window) && !scene.is_tree()) {
            return window;
        }
        let scale = scale(scene, subject.grown(SURROUNDINGS), area).clamp(least_scale(scene), CLOSE_UP_SCALE);
        let half = ((area.size() * (1.0 / scale) - axes(scene)) * 0.5).min(whole.half);
        let within = |at: Point, middle: Point, reach: Point| at.max(middle - reach).min(middle + reach);
        let centre = within(subject.centre, first.centre, slack(half, first.grown(SURROUNDINGS)));
        *self.window.insert(Outline {
            centre: within(centre, whole.centre, whole.half - half),
            half,
            radius: 0.0,
        })
    }

    /// A part of the scene, filling an area.
    fn view(&self, scene: &Scene, frame: &Frame, part: Outline, area: Outline) -> String {
        let is_seen =
            |node: Node| scene.outline(node).is_some_and(|outline| outline.gap(part).greater() < 0.0);
        let has_short_numbers = self.sequence.end.farthest().unwrap_or(0) <= MOST_SHORT_NUMBER;
        let drawn = svg::group(
            if has_short_numbers { "short-numbers" } else { "numbers" },
            &frame.panel.draw_lettering(scene, is_seen),
        );
        let scale = scale(scene, part, area);
        let origin = area.centre - (part.centre - axes(scene) * 0.5) * scale;
        svg::placed(origin, scale, &(svg::clipped(part, &drawn) + &scene.axes(part)))
    }
}
