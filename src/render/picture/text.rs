//! Text that must fit a place: how wide it is, and where its lines break. SVG does neither.

use unicode_width::UnicodeWidthChar;

use super::geometry::Point;
use crate::render::escape::html;
use crate::support::text::printable;

/// The widths of DejaVu Sans from the space to `~`, in hundredths of an em. Verdana's are much the same.
const SANS_WIDTHS: [u8; 95] = [
    32, 41, 46, 84, 64, 96, 78, 28, 40, 40, 50, 84, 32, 37, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64, 64, 64,
    34, 34, 84, 84, 84, 54, 100, 69, 69, 70, 78, 64, 58, 78, 76, 30, 30, 66, 56, 87, 75, 79, 61, 79, 70, 64,
    62, 74, 69, 99, 69, 62, 69, 40, 34, 40, 84, 50, 50, 62, 64, 55, 64, 62, 36, 64, 64, 28, 28, 58, 28, 98,
    64, 62, 64, 64, 42, 53, 40, 64, 60, 82, 60, 60, 53, 64, 34, 64, 84,
];
/// Generous guesses, in ems: at any other letter, and at one that takes two columns of a terminal.
const OTHER_WIDTH: f32 = 0.8;
const WIDE_WIDTH: f32 = 1.05;
const MONO_WIDTH: f32 = 0.61;
/// How much wider bold type is.
const BOLD_FACTOR: f32 = 1.16;
/// From one line to the next, in ems.
const LEADING: f32 = 1.25;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Face {
    Sans,
    Bold,
    Mono,
}

#[derive(Clone, Copy)]
pub(super) struct Font {
    /// Its classes in the style sheets, which must give it this face.
    pub class: &'static str,
    pub face: Face,
    pub size: f32,
}

impl Font {
    pub const fn new(class: &'static str, face: Face, size: f32) -> Self {
        Self { class, face, size }
    }

    pub fn line_height(self) -> f32 {
        self.size * LEADING
    }

    fn letter_width(self, letter: char) -> f32 {
        let sans = (letter as usize).checked_sub(' ' as usize).and_then(|index| SANS_WIDTHS.get(index));
        let ems = match (letter.width(), sans) {
            (Some(0), _) => 0.0,
            (Some(2), _) => WIDE_WIDTH,
            _ if self.face == Face::Mono => MONO_WIDTH,
            (_, Some(&hundredths)) => f32::from(hundredths) / 100.0,
            (_, None) => OTHER_WIDTH,
        };
        ems * self.size * if self.face == Face::Bold { BOLD_FACTOR } else { 1.0 }
    }

    pub fn width(self, words: &str) -> f32 {
        words.chars().map(|letter| self.letter_width(letter)).sum()
    }

    /// The longest beginning that fits, or else the first letter.
    fn fitting(self, words: &str, width: f32) -> &str {
        let mut used = 0.0;
        let overflow = words.char_indices().find(|&(index, letter)| {
            used += self.letter_width(letter);
            used > width && index > 0
        });
        overflow.map_or(words, |(index, _)| &words[..index])
    }

    /// Breaks at spaces, and within a word only if that is longer than a line.
    pub fn wrap(self, words: &str, width: f32) -> Vec<String> {
        let (words, mut lines) = (printable(words), Vec::new());
        let mut rest = words.trim();
        while !rest.is_empty() {
            let fitting = self.fitting(rest, width);
            let is_whole = fitting.len() == rest.len() || rest[fitting.len()..].starts_with(' ');
            let end = if is_whole { fitting.len() } else { fitting.rfind(' ').unwrap_or(fitting.len()) };
            lines.push(rest[..end].trim_end().to_owned());
            rest = rest[end..].trim_start();
        }
        lines
    }

    /// At most so many lines. If there are more, the last ends in `…`.
    pub fn wrap_within(self, words: &str, width: f32, most: usize) -> Vec<String> {
        let mut lines = self.wrap(words, width);
        if lines.len() > most.max(1) {
            let rest = lines.split_off(most.max(1) - 1).join(" ");
            lines.push(format!("{}…", self.fitting(&rest, width - self.size).trim_end()));
        }
        lines
    }

    /// As SVG, with the top of the first line at `corner`.
    pub fn draw(self, corner: Point, lines: &[impl AsRef<str>]) -> String {
        let Self { class, size, .. } = self;
        let line = |(index, words): (usize, &str)| {
            // The baseline lies about a quarter of an em above the bottom of its line.
            let (x, y) = (corner.x, corner.y + (index + 1) as f32 * self.line_height() - 0.28 * size);
            format!(
                "<text class=\"{class}\" font-size=\"{size}\" x=\"{x:.0}\" y=\"{y:.0}\">{}</text>\n",
                html(words)
            )
        };
        lines.iter().map(AsRef::as_ref).enumerate().map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter is 6.1 wide.
    const MONO: Font = Font::new("", Face::Mono, 10.0);

    #[test]
    fn lines_break_at_spaces_and_within_a_word_that_is_too_long() {
        assert_eq!(MONO.wrap("one two three abcdefghi", 44.0), ["one two", "three", "abcdefg", "hi"]);
        assert_eq!(MONO.wrap("ab", 0.0), ["a", "b"]);
    }

    #[test]
    fn a_cut_is_marked() {
        assert_eq!(MONO.wrap_within("one two three four", 44.0, 2), ["one two", "three…"]);
        assert_eq!(MONO.wrap_within("one two three", 44.0, 2), ["one two", "three"]);
    }
}
