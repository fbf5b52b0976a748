//! What the colours mean, in one line on the first slide.

use crate::problem::Problem;
use crate::render::picture::geometry::{Outline, Point};
use crate::render::picture::links::{Curve, Link};
use crate::render::picture::svg;
use crate::render::picture::text::{Face, Font};

const FONT: Font = Font::new("legend", Face::Sans, 15.0);
const SAMPLE: Point = Point::new(22.0, 16.0);
const AFTER_SAMPLE: f32 = 6.0;
const AFTER_WORDS: f32 = 14.0;

pub(super) fn draw(problem: &Problem, has_code: bool, width: f32) -> String {
    let outline = Outline::rectangle(Point::new(0.0, 2.0), SAMPLE);
    let patch = |class: &str| svg::path(class, [outline.path()]);
    let middle = |x: f32| Point::new(x, outline.centre.y);
    let arrow = svg::path("tree", [Link(vec![Curve::straight(middle(0.0), middle(SAMPLE.x))]).arrow()]);
    let figure = |class: &str, figure: &str| svg::text(class, outline.centre + Point::new(0.0, 5.0), figure);
    let mut items = vec![
        (patch("waiting"), "in the queue"),
        (patch("done"), "dequeued"),
        (patch("done") + &patch("current"), "current"),
        (arrow, "parent to child"),
        (figure(if problem.space().is_grid() { "cell-dist" } else { "vertex-dist" }, "2"), "distance"),
    ];
    if problem.rules().restart {
        items.push((figure("vertex-search", "#1"), "search"));
    }
    if has_code {
        items.extend([(patch("lit"), "line that acts"), (patch("tested"), "line that skips")]);
    }
    let (mut drawn, mut left) = (String::new(), 0.0);
    for (sample, words) in items {
        let item = sample + &FONT.draw(Point::new(SAMPLE.x + AFTER_SAMPLE, 0.0), &[words]);
        drawn += &svg::placed(Point::new(left, 0.0), 1.0, &item);
        left += SAMPLE.x + AFTER_SAMPLE + FONT.width(words) + AFTER_WORDS;
    }
    svg::placed(Point::default(), (width / (left - AFTER_WORDS)).min(1.0), &drawn)
}
