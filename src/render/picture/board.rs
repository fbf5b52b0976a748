//! A grid as squares. A ring of one cell round it holds the numbers of the rows and columns, and any neighbour
//! that is out of bounds.

use unicode_width::UnicodeWidthStr;

use super::geometry::{Outline, Point};
use super::svg;
use crate::problem::Problem;
use crate::render::drawing::marker;
use crate::space::{Grid, Names, Node};

pub(super) const CELL: f32 = 48.0;
const THIN_WALL: f32 = 6.0;
/// In a larger grid a letter is easily missed, so starts and goals get a ring too.
const RINGED_FROM: usize = 13;
/// Among labels, `S` and `G` could be taken for two more.
pub(super) const START_SIGN: &str = "►";
pub(super) const GOAL_SIGN: &str = "★";

pub(super) fn size(grid: &Grid) -> Point {
    Point::new(grid.cols() as f32 + 2.0, grid.rows() as f32 + 2.0) * CELL
}

pub(super) fn outline(grid: &Grid, cell: Node) -> Outline {
    let (row, col) = cell.as_cell().unwrap_or_default();
    let place = |index: i32, count: usize| (index.clamp(-1, count as i32) as f32 + 1.5) * CELL;
    let centre = Point::new(place(col, grid.cols()), place(row, grid.rows()));
    Outline { centre, half: Point::new(CELL, CELL) * 0.5, radius: 0.0 }
}

/// The walls between cells, and with them the four round the grid.
pub(super) fn thin_walls(grid: &Grid) -> impl Iterator<Item = Outline> {
    let between = grid.barriers().map(|(a, b)| {
        let (a, b) = (outline(grid, a).centre, outline(grid, b).centre);
        ((a + b) * 0.5, (b - a).transposed() * 0.5)
    });
    let (middle, half) = (size(grid) * 0.5, size(grid) * 0.5 - Point::new(CELL, CELL));
    let (across, down) = (Point::new(half.x, 0.0), Point::new(0.0, half.y));
    let round =
        [(middle - down, across), (middle + down, across), (middle - across, down), (middle + across, down)];
    let thickened = |(centre, half): (Point, Point)| Outline {
        centre,
        half: half + Point::new(THIN_WALL, THIN_WALL) * 0.5,
        radius: 0.0,
    };
    between.chain(round.into_iter().filter(|_| grid.has_barriers())).map(thickened)
}

/// The floor and the solid walls.
pub(super) fn back(grid: &Grid, names: Names<'_>) -> String {
    let (width, height) = (grid.cols() as f32 * CELL, grid.rows() as f32 * CELL);
    let place = |index: usize| (index + 1) as f32 * CELL;
    let rules = (0..=grid.rows()).map(|row| format!("M{CELL} {}h{width}", place(row)));
    let rules = rules.chain((0..=grid.cols()).map(|col| format!("M{} {CELL}v{height}", place(col))));
    let walls = names.space.nodes().filter(|&cell| grid.is_wall(cell)).map(|cell| outline(grid, cell).path());
    format!(
        "<rect class=\"floor\" x=\"{CELL}\" y=\"{CELL}\" width=\"{width}\" height=\"{height}\"/>\n{}{}",
        svg::path("lines", rules),
        svg::path("walls", walls),
    )
}

/// The cells alone, without the ring round them.
pub(super) fn floor(grid: &Grid) -> Outline {
    Outline::rectangle(Point::default(), size(grid)).grown(-CELL)
}

/// The numbers of the rows and columns that a window shows, to its left and above it.
pub(super) fn axes(grid: &Grid, names: Names<'_>, window: Outline) -> String {
    let [least, most] = window.corners();
    let within = |count: usize, low: f32, high: f32| {
        (0..count)
            .map(|index| (index, (index as f32 + 1.5) * CELL))
            .filter(move |&(_, at)| low < at && at < high)
    };
    let number = |index: usize, x: f32, y: f32| {
        svg::text("axis", Point::new(x, y), &(index as i32 + names.coordinates.base()).to_string())
    };
    let rows = within(grid.rows(), least.y, most.y).map(|(row, y)| number(row, least.x - 15.0, y + 4.0));
    let cols = within(grid.cols(), least.x, most.x).map(|(col, x)| number(col, x, least.y - 8.0));
    rows.chain(cols).collect::<String>() + "\n"
}

/// A cell's label, and its mark as a start or a goal.
pub(super) fn front(grid: &Grid, problem: &Problem, names: Names<'_>, cell: Node) -> String {
    let (centre, mut mark) = (outline(grid, cell).centre, marker(problem, cell).to_owned());
    let mut front = String::new();
    if !grid.labels().is_empty() {
        mark = mark.replace('S', START_SIGN).replace('G', GOAL_SIGN);
    }
    if names.space.label(cell).is_some() {
        // A short label keeps to the corner, clear of the arrows. A long one shrinks to the cell.
        let label = names.of(cell);
        let width = label.width() as f32 * 7.0;
        let place = centre + Point::new((width / 2.0 - 20.0).min(0.0), 20.0);
        front += &svg::placed(
            place,
            (42.0 / width).clamp(0.01, 1.0),
            &svg::text("label", Point::default(), &label),
        );
    }
    front += &svg::text("marker", centre + Point::new(-19.0, -9.0), &mark);
    if !mark.is_empty() && grid.rows().max(grid.cols()) >= RINGED_FROM {
        front += &format!("<circle class=\"ring\" cx=\"{}\" cy=\"{}\" r=\"31\"/>", centre.x, centre.y);
    }
    front
}
