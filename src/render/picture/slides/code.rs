//! The code on a slide, with the lines of its step lit: our pseudocode, or the search in somebody's program.

use std::collections::{BTreeMap, BTreeSet};

use crate::problem::{Place, Problem};
use crate::render::listing::Listing;
use crate::render::picture::geometry::{Outline, Point};
use crate::render::picture::svg;
use crate::render::picture::text::{Face, Font};
use crate::search::Event;
use crate::support::text::lines;

/// The code gets the first of these sizes at which all of it fits. At the last, lines are left out.
const SIZES: [f32; 7] = [20.0, 19.0, 18.0, 17.0, 16.0, 15.0, 14.0];
/// The least and the most room for it. A program's lines are longer, and in a wider face.
pub(super) const METHOD_WIDTHS: [f32; 2] = [350.0, 500.0];
const PROGRAM_WIDTHS: [f32; 2] = [450.0, 580.0];
/// The lines shown round those of a program that enqueue, dequeue or skip, if there is room.
const CONTEXT: usize = 3;
/// A longer line is cut.
const MOST_ROWS: usize = 3;
/// Between two lines, in which a row of dots stands for those left out.
const SPACING: f32 = 4.0;
/// A level of indentation, in ems. Deeper levels than `DEEPEST` would leave no room for the code.
const INDENT: f32 = 1.0;
const DEEPEST: usize = 6;
/// How far a line's later rows hang in, in ems. It is no whole level, so that they do not seem nested.
const HANG: f32 = 0.4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Light {
    /// The line skipped a neighbour.
    Skips,
    /// It changed the queue, or ended the search.
    Acts,
}

pub(super) type Lights = BTreeMap<Place, Light>;

impl Light {
    pub fn of(event: Event) -> Self {
        if event.reason().is_some() { Self::Skips } else { Self::Acts }
    }

    /// A line that does both has the brighter light.
    pub fn add_to(self, lights: &mut Lights, place: Place) {
        lights.entry(place).and_modify(|light| *light = self.max(*light)).or_insert(self);
    }
}

pub(super) struct Code {
    room: Point,
    font: Font,
    /// The room for the numbers of the lines.
    gutter: f32,
    lines: Vec<Line>,
}

/// A line as it was written.
struct Source {
    place: Place,
    number: String,
    text: String,
    /// The number of lines to the nearest that some slide lights. The nearest are kept when not all fit.
    remoteness: usize,
}

/// A line as it is drawn.
struct Line {
    place: Place,
    number: String,
    indent: f32,
    rows: Vec<String>,
    remoteness: usize,
}

impl Code {
    /// It takes the width of the room, as far as that suits it.
    pub fn of_method(pseudocode: &Listing, room: Point) -> Self {
        let source = |(line, text): (usize, String)| Source {
            place: Place { file: 0, line },
            number: line.to_string(),
            text,
            remoteness: 0,
        };
        let sources: Vec<Source> = (1..).zip(pseudocode.marked()).map(source).collect();
        Self::largest(&sources, Font::new("code", Face::Sans, 0.0), room, METHOD_WIDTHS)
    }

    /// The lines of a program near those that the slides light. `None` if the trace has no source.
    pub fn of_program(problem: &Problem, lit: impl Iterator<Item = Place>, room: Point) -> Option<Self> {
        let (files, lit) = (&problem.as_watched()?.run.files, lit.collect::<BTreeSet<Place>>());
        let mut sources = Vec::new();
        for (file, written) in files.iter().enumerate() {
            let in_file = || lit.iter().filter(|place| place.file == file);
            for (line, text) in (1..).zip(lines(&written.text)).filter(|(_, text)| !text.trim().is_empty()) {
                let Some(remoteness) = in_file().map(|place| place.line.abs_diff(line)).min() else { break };
                let is_between =
                    in_file().any(|place| place.line < line) && in_file().any(|place| place.line > line);
                if is_between || remoteness <= CONTEXT {
                    let (place, text) = (Place { file, line }, text.replace('\t', "    "));
                    sources.push(Source { place, number: line.to_string(), text, remoteness });
                }
            }
        }
        let font = Font::new("code source", Face::Mono, 0.0);
        (!sources.is_empty()).then(|| Self::largest(&sources, font, room, PROGRAM_WIDTHS))
    }

    fn largest(sources: &[Source], font: Font, room: Point, [least, most]: [f32; 2]) -> Self {
        let room = Point::new(room.x.clamp(least, most), room.y);
        let set = |size: f32| Self::new(sources, Font { size, ..font }, room);
        let fits = |code: &Self| code.lines.iter().map(|line| code.height(line)).sum::<f32>() <= room.y;
        SIZES.into_iter().map(set).find(fits).unwrap_or_else(|| set(SIZES[SIZES.len() - 1]))
    }

    fn new(sources: &[Source], font: Font, room: Point) -> Self {
        let spaces = |source: &Source| source.text.len() - source.text.trim_start().len();
        let levels: BTreeSet<usize> = sources.iter().map(spaces).collect();
        let gutter = sources.iter().map(|source| font.width(&source.number)).fold(0.0, f32::max) + SPACING;
        let line = |source: &Source| {
            let level = levels.range(..spaces(source)).count().min(DEEPEST);
            let indent = gutter + (level as f32 + 0.5) * INDENT * font.size;
            let rows = font.wrap_within(&source.text, room.x - indent - HANG * font.size, MOST_ROWS);
            Line {
                place: source.place,
                number: source.number.clone(),
                indent,
                rows,
                remoteness: source.remoteness,
            }
        };
        Self { room, font, gutter, lines: sources.iter().map(line).collect() }
    }

    pub fn width(&self) -> f32 {
        self.room.x
    }

    fn height(&self, line: &Line) -> f32 {
        line.rows.len() as f32 * self.font.line_height() + SPACING
    }

    /// The places in `lines` of as many as fit. If all that any slide lights do, every slide gets the same ones.
    fn chosen(&self, lights: &Lights) -> BTreeSet<usize> {
        let mut order: Vec<usize> = (0..self.lines.len()).collect();
        order.sort_by_key(|&index| {
            let line = &self.lines[index];
            (std::cmp::Reverse(lights.get(&line.place)), line.remoteness)
        });
        let mut used = 0.0;
        let fits = |&index: &usize| {
            used += self.height(&self.lines[index]);
            used <= self.room.y
        };
        order.into_iter().take_while(fits).collect()
    }

    pub fn draw(&self, lights: &Lights) -> String {
        let (mut drawn, mut top, mut previous) = (String::new(), 0.0, None);
        let number = Font { class: "number", ..self.font };
        for index in self.chosen(lights) {
            let (line, height) = (&self.lines[index], self.height(&self.lines[index]));
            if let Some(light) = lights.get(&line.place) {
                let bar =
                    Outline::rectangle(Point::new(0.0, top + 1.0), Point::new(self.room.x, height - 2.0));
                drawn += &svg::path(if *light == Light::Acts { "lit" } else { "tested" }, [bar.path()]);
            }
            let follows =
                |previous: usize| previous + 1 == index && self.lines[previous].place.file == line.place.file;
            if !previous.replace(index).is_none_or(follows) {
                drawn += &svg::path("omitted", [format!("M0 {top:.0}h{:.0}", self.room.x)]);
            }
            let (y, (first, later)) = (top + SPACING / 2.0, line.rows.split_at(1.min(line.rows.len())));
            drawn += &number.draw(Point::new(self.gutter, y), &[&line.number]);
            drawn += &self.font.draw(Point::new(line.indent, y), first);
            drawn += &self
                .font
                .draw(Point::new(line.indent + HANG * self.font.size, y + self.font.line_height()), later);
            top += height;
        }
        drawn
    }
}
