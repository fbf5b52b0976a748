//! The lines between vertices: curves that go round whatever is in their way, and arrowheads.

use super::layout::Point;

/// The outline of a vertex.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub centre: Point,
    pub half: Point,
}

impl Outline {
    /// Whether a point lies within `reach` of it. Its ends are half circles.
    fn is_near(self, point: Point, reach: f32) -> bool {
        let offset = point - self.centre;
        Point { x: (offset.x.abs() - (self.half.x - self.half.y)).max(0.0), y: offset.y }.length()
            < self.half.y + reach
    }
}

/// A quadratic curve.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    pub from: Point,
    pub control: Point,
    pub to: Point,
}

/// In a larger graph, looking for a clear way costs more than it gives.
const MOST_AVOIDED: usize = 120;
const BENDS: [f32; 13] =
    [0.0, 50.0, -50.0, 80.0, -80.0, 115.0, -115.0, 160.0, -160.0, 220.0, -220.0, 300.0, -300.0];
const CLEARANCE: f32 = 9.0;
const HEAD: f32 = 8.0;

impl Curve {
    pub fn straight(from: Point, to: Point) -> Self {
        Self { from, control: (from + to) * 0.5, to }
    }

    /// The curve between two vertices, from outline to outline. Either direction follows the same line.
    pub fn between(outlines: &[Outline], from: usize, to: usize) -> Self {
        if from > to {
            let Self { from, control, to } = Self::between(outlines, to, from);
            return Self { from: to, control, to: from };
        }
        let (start, end) = (outlines[from], outlines[to]);
        if from == to {
            let foot = start.centre + Point { x: 0.0, y: start.half.y };
            let beside = |x: f32| foot + Point { x, y: 0.0 };
            return Self { from: beside(-9.0), control: foot + Point { x: 0.0, y: 40.0 }, to: beside(9.0) };
        }
        let line = Self::straight(start.centre, end.centre);
        let bent =
            |bend: f32| Self { control: line.control + (line.to - line.from).unit().turned() * bend, ..line };
        let others = || {
            outlines
                .iter()
                .enumerate()
                .filter(|&(index, _)| index != from && index != to)
                .map(|(_, &other)| other)
        };
        let is_clear = |curve: &Self| {
            !curve.samples().any(|(_, point)| others().any(|other| other.is_near(point, CLEARANCE)))
        };
        let clear = BENDS.into_iter().map(bent).take_while(|_| outlines.len() <= MOST_AVOIDED).find(is_clear);
        clear.unwrap_or(line).outside(start, end)
    }

    fn at(self, t: f32) -> Point {
        self.blend(t, t)
    }

    /// The curve's polar form: at (a, b) it gives the control point of the part from a to b.
    fn blend(self, a: f32, b: f32) -> Point {
        self.from * ((1.0 - a) * (1.0 - b)) + self.control * (a + b - 2.0 * a * b) + self.to * (a * b)
    }

    fn samples(self) -> impl Iterator<Item = (f32, Point)> {
        (0..=48).map(|index| index as f32 / 48.0).map(move |t| (t, self.at(t)))
    }

    fn outside(self, start: Outline, end: Outline) -> Self {
        let boundary = |outline: Outline, mut inside: f32, mut outside: f32| {
            for _ in 0..12 {
                let middle = (inside + outside) / 2.0;
                if outline.is_near(self.at(middle), 2.0) { inside = middle } else { outside = middle }
            }
            outside
        };
        let (a, b) = (boundary(start, 0.0, 0.5), boundary(end, 1.0, 0.5));
        Self { from: self.at(a), control: self.blend(a, b), to: self.at(b) }
    }

    /// Points that show how far it reaches.
    pub fn extent(self) -> [Point; 3] {
        [self.at(0.25), self.at(0.5), self.at(0.75)]
    }

    pub fn path(self) -> String {
        let Self { from, control, to } = self;
        if ((control - from).unit() - (to - from).unit()).length() < 0.001 {
            return format!("M{:.0} {:.0}L{:.0} {:.0}", from.x, from.y, to.x, to.y);
        }
        format!("M{:.0} {:.0}Q{:.0} {:.0} {:.0} {:.0}", from.x, from.y, control.x, control.y, to.x, to.y)
    }

    /// With a head made of strokes, so that one path can hold any number of arrows.
    pub fn arrow(self) -> String {
        let length = HEAD.min((self.to - self.from).length() * 0.35);
        let back = (self.control - self.to).unit() * length;
        let [left, right] = [0.6, -0.6].map(|side| self.to + back + back.turned() * side);
        format!(
            "{}M{:.0} {:.0}L{:.0} {:.0} {:.0} {:.0}",
            self.path(),
            left.x,
            left.y,
            self.to.x,
            self.to.y,
            right.x,
            right.y
        )
    }
}
