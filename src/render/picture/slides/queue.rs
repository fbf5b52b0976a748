//! The queue on a slide, as a row of boxes with its front on the left.

use crate::render::picture::geometry::{Outline, Point};
use crate::render::picture::sequence::{Frame, Sequence};
use crate::render::picture::svg;
use crate::render::picture::text::{Face, Font};
use crate::space::Names;
use crate::support::text::grouped;

const NAME: Font = Font::new("queue-name", Face::Bold, 20.0);
const END: Font = Font::new("quiet", Face::Sans, 14.0);
/// An entry has one line of the large type, unless some name is too wide for it. Then each has two of the small.
const LARGE: Font = Font::new("entry", Face::Sans, 22.0);
const SMALL: Font = Font::new("entry", Face::Sans, 15.0);
const WIDEST_ENTRY: f32 = 170.0;
const LEAST_ENTRY: f32 = 32.0;
/// Where the first box begins.
const LEFT: f32 = 88.0;
const HEIGHT: f32 = 38.0;
const PADDING: f32 = 8.0;
const GAP: f32 = 7.0;

pub(super) struct QueueRow<'a> {
    names: Names<'a>,
    font: Font,
    width: f32,
}

/// A box's lines of text, and its width.
type Entry = (Vec<String>, f32);

impl<'a> QueueRow<'a> {
    pub fn new(sequence: &'a Sequence, width: f32) -> Self {
        let names = sequence.scene.names();
        let is_long = sequence.end.reached().any(|(node, _)| LARGE.width(&names.of(node)) > WIDEST_ENTRY);
        Self { names, font: if is_long { SMALL } else { LARGE }, width }
    }

    fn entry(&self, name: &str) -> Entry {
        let lines = self.font.wrap_within(name, WIDEST_ENTRY, (HEIGHT / self.font.line_height()) as usize);
        let width = lines.iter().map(|line| self.font.width(line)).fold(LEAST_ENTRY, f32::max);
        (lines, width + 2.0 * PADDING)
    }

    /// The entries that are shown from the front, and those from the back. If not all fit, the middle is left out.
    fn ends(&self, frame: &Frame) -> [Vec<Entry>; 2] {
        let (state, length) = (&frame.panel.state, frame.panel.state.queue().len());
        let taking = |mut room: f32| {
            let mut ends = [Vec::new(), Vec::new()];
            for taken in 0..length {
                let index = if taken % 2 == 0 { taken / 2 } else { length - 1 - taken / 2 };
                let entry = self.entry(&self.names.of(state.waiting_at(index)));
                room -= entry.1 + GAP;
                if room < 0.0 {
                    break;
                }
                ends[taken % 2].push(entry);
            }
            ends[1].reverse();
            ends
        };
        let [front, back] = taking(self.width - LEFT);
        if front.len() + back.len() == length {
            return [front, back];
        }
        taking(self.width - LEFT - self.omission(length).1 - GAP)
    }

    fn omission(&self, count: usize) -> Entry {
        self.entry(&format!("{} more", grouped(count)))
    }

    /// Those that joined in this step have a solid outline.
    pub fn draw(&self, frame: &Frame) -> String {
        let length = frame.panel.state.queue().len();
        let joined = frame.events.iter().filter(|event| event.enqueued().is_some()).count();
        let mut drawn = NAME.draw(Point::new(0.0, (HEIGHT - NAME.line_height()) / 2.0), &["Queue"]);
        if length == 0 {
            return drawn + &self.words(&self.entry("empty"), LEFT, "quiet");
        }
        let [front, back] = self.ends(frame);
        let left_out = length - front.len() - back.len();
        let omission = (left_out > 0).then(|| (None, self.omission(left_out)));
        let back = (length - back.len()..).map(Some).zip(back);
        let mut left = LEFT;
        for (index, entry) in (0..).map(Some).zip(front).chain(omission).chain(back) {
            if let Some(index) = index {
                let class = if index + joined >= length { "joining" } else { "waiting" };
                let outline = Outline::rectangle(Point::new(left, 0.0), Point::new(entry.1, HEIGHT));
                drawn += &svg::path(class, [outline.path()]);
                let end = if index == 0 { Some("front") } else { (index + 1 == length).then_some("back") };
                drawn += &END.draw(Point::new(outline.centre.x, HEIGHT + 1.0), end.as_slice());
            }
            drawn += &self.words(&entry, left, if index.is_some() { self.font.class } else { "quiet" });
            left += entry.1 + GAP;
        }
        drawn
    }

    fn words(&self, (lines, width): &Entry, left: f32, class: &'static str) -> String {
        let top = (HEIGHT - lines.len() as f32 * self.font.line_height()) / 2.0;
        Font { class, ..self.font }.draw(Point::new(left + width / 2.0, top), lines)
    }
}
