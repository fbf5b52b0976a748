//! The few elements of SVG that pictures use. `picture.css` styles their classes.

use super::geometry::{Outline, Point};
use crate::render::escape::html;

/// Nothing, if there are no words.
pub(super) fn text(class: &str, Point { x, y }: Point, words: &str) -> String {
    if words.is_empty() {
        return String::new();
    }
    format!("<text class=\"{class}\" x=\"{x:.0}\" y=\"{y:.0}\">{}</text>", html(words))
}

/// One path of all these pieces; nothing, if there are none.
pub(super) fn path(class: &str, pieces: impl IntoIterator<Item = String>) -> String {
    let data: String = pieces.into_iter().collect();
    if data.is_empty() { data } else { format!("<path class=\"{class}\" d=\"{data}\"/>\n") }
}

pub(super) fn placed(Point { x, y }: Point, scale: f32, body: &str) -> String {
    let scale = if scale == 1.0 { String::new() } else { format!(" scale({scale:.5})") };
    format!("<g transform=\"translate({x:.0} {y:.0}){scale}\">\n{body}</g>\n")
}

pub(super) fn group(class: &str, body: &str) -> String {
    format!("<g class=\"{class}\">\n{body}</g>\n")
}

/// Only what lies in a window, where it is.
pub(super) fn clipped(window: Outline, body: &str) -> String {
    let (Point { x, y }, Point { x: width, y: height }) = (window.corners()[0], window.size());
    format!(
        "<svg x=\"{x:.0}\" y=\"{y:.0}\" width=\"{width:.0}\" height=\"{height:.0}\" viewBox=\"{x:.0} {y:.0} {width:.0} {height:.0}\">\n{body}</svg>\n"
    )
}

pub(super) fn titled(title: &str, body: &str) -> String {
    format!("<g><title>{}</title>{body}</g>", html(title))
}

pub(super) fn document(Point { x, y }: Point, title: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"picture\" role=\"img\" width=\"{x:.0}\" height=\"{y:.0}\" viewBox=\"0 0 {x:.0} {y:.0}\">\n<title>{}</title>\n{body}</svg>\n",
        html(title)
    )
}

/// A file of its own, on white paper.
pub(super) fn file(size: Point, title: &str, style: &str, body: &str) -> String {
    let paper = "<rect class=\"paper\" width=\"100%\" height=\"100%\"/>";
    document(size, title, &format!("<style>\n{style}</style>\n{paper}\n{body}"))
}
