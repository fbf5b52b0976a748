//! The shape of a line between two nodes: a chain of quadratic curves, with or without an arrowhead.

use super::geometry::{Outline, Point};

/// The length of an arrowhead, which is as wide.
pub(super) const HEAD: f32 = 9.0;
/// A line ends so far from its box.
pub(super) const TIP_GAP: f32 = 3.0;
/// How far a curve may lie from the straight pieces that stand for it in a test.
const FLATNESS: f32 = 0.5;

/// A quadratic curve.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    pub from: Point,
    pub control: Point,
    pub to: Point,
}

impl Curve {
    pub fn straight(from: Point, to: Point) -> Self {
        Self { from, control: (from + to) * 0.5, to }
    }

    fn at(self, t: f32) -> Point {
        self.blend(t, t)
    }

    /// The curve's polar form: at (a, b) it gives the control point of the part from a to b.
    fn blend(self, a: f32, b: f32) -> Point {
        self.from * ((1.0 - a) * (1.0 - b)) + self.control * (a + b - 2.0 * a * b) + self.to * (a * b)
    }

    /// How far its middle lies from that of a straight line.
    fn bulge(self) -> f32 {
        (self.control - (self.from + self.to) * 0.5).length() / 2.0
    }

    /// Straight pieces that follow it.
    pub fn pieces(self) -> impl Iterator<Item = (Point, Point)> {
        let count = (self.bulge() / FLATNESS).sqrt().ceil().max(1.0);
        (0..count as usize)
            .map(move |index| (self.at(index as f32 / count), self.at((index + 1) as f32 / count)))
    }

    /// A parallel curve, `by` to its right.
    fn beside(self, by: f32) -> Self {
        let [first, last] = [self.control - self.from, self.to - self.control].map(|leg| leg.unit().turned());
        // The parallels of the two legs meet here. At a hairpin that would be far off, so it is bounded.
        let mitre = (first + last) * (1.0 / (1.0 + first.dot(last)).max(0.5));
        Self { from: self.from + first * by, control: self.control + mitre * by, to: self.to + last * by }
    }
}

/// One curve or more, each beginning where the last ends.
#[derive(Clone)]
pub(super) struct Link(pub Vec<Curve>);

impl Link {
    pub fn from(&self) -> Point {
        self.0[0].from
    }

    pub fn to(&self) -> Point {
        self.last().to
    }

    fn last(&self) -> Curve {
        self.0[self.0.len() - 1]
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Point, Point)> {
        self.0.iter().flat_map(|curve| curve.pieces())
    }

    pub fn reversed(&self) -> Self {
        Self(self.0.iter().rev().map(|&curve| Curve { from: curve.to, to: curve.from, ..curve }).collect())
    }

    pub fn shift(&mut self, by: Point) {
        for Curve { from, control, to } in &mut self.0 {
            (*from, *control, *to) = (*from + by, *control + by, *to + by);
        }
    }

    /// A parallel line, `by` to its right.
    pub fn beside(&self, by: f32) -> Self {
        Self(self.0.iter().map(|curve| curve.beside(by)).collect())
    }

    /// Without the parts that lie in the boxes at its ends.
    pub fn outside(&self, start: Outline, end: Outline) -> Self {
        self.leaving(start).reversed().leaving(end).reversed()
    }

    fn leaving(&self, start: Outline) -> Self {
        let is_inside = |point: Point| start.is_near(point, TIP_GAP);
        let first = self.0.iter().position(|curve| !is_inside(curve.to)).unwrap_or(0);
        let mut curves = self.0[first..].to_vec();
        let curve = curves[0];
        if is_inside(curve.from) {
            let (mut inside, mut outside) = (0.0, 1.0);
            for _ in 0..20 {
                let middle = (inside + outside) / 2.0;
                if is_inside(curve.at(middle)) { inside = middle } else { outside = middle }
            }
            curves[0] = Curve { from: curve.at(outside), control: curve.blend(outside, 1.0), to: curve.to };
        }
        Self(curves)
    }

    /// As SVG's path data.
    pub fn path(&self) -> String {
        let part = |&curve: &Curve| {
            let Curve { control, to, .. } = curve;
            if curve.bulge() < FLATNESS {
                format!("L{:.0} {:.0}", to.x, to.y)
            } else {
                format!("Q{:.0} {:.0} {:.0} {:.0}", control.x, control.y, to.x, to.y)
            }
        };
        format!("M{:.0} {:.0}{}", self.from().x, self.from().y, self.0.iter().map(part).collect::<String>())
    }

    /// With a head made of strokes, so that one path can hold any number of arrows.
    pub fn arrow(&self) -> String {
        let (tip, length) = (self.to(), HEAD.min((self.to() - self.from()).length() * 0.35));
        let back = (self.last().control - tip).unit() * length;
        let [left, right] = [0.5, -0.5].map(|side| tip + back + back.turned() * side);
        format!(
            "{}M{:.0} {:.0}L{:.0} {:.0} {:.0} {:.0}",
            self.path(),
            left.x,
            left.y,
            tip.x,
            tip.y,
            right.x,
            right.y
        )
    }
}
