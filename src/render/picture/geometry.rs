//! Points, and the outlines of nodes. Lengths are in pixels, with y downwards.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub(super) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub(super) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(0.001))
    }

    pub(super) fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub(super) fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }

    pub(super) fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    pub(super) fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    pub(super) fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// The greater of x and y.
    pub(super) fn greater(self) -> f32 {
        self.x.max(self.y)
    }

    /// From the straight line between two points.
    pub(super) fn distance_to(self, from: Self, to: Self) -> f32 {
        let forwards = (to - from).unit();
        let along = (self - from).dot(forwards).clamp(0.0, (to - from).length());
        (from + forwards * along - self).length()
    }

    /// The factor by which something of this size fits that room.
    pub(super) fn fit_in(self, room: Self) -> f32 {
        (room.x / self.x).min(room.y / self.y)
    }

    /// The factor by which something of this size fits a slide.
    pub(super) fn fit(self) -> f32 {
        self.fit_in(SLIDE)
    }
}

/// What layouts aim to fill.
pub(crate) const SLIDE: Point = Point::new(960.0, 540.0);

/// A rectangle with round corners.
#[derive(Clone, Copy, Default)]
pub(super) struct Outline {
    pub centre: Point,
    pub half: Point,
    pub radius: f32,
}

impl Outline {
    pub fn rectangle(corner: Point, size: Point) -> Self {
        Self { centre: corner + size * 0.5, half: size * 0.5, radius: 0.0 }
    }

    /// The smallest one that holds these points.
    pub fn round(points: impl IntoIterator<Item = Point>) -> Self {
        let extremes = points.into_iter().map(|point| (point, point));
        let (least, most) = extremes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        Self { centre: (least + most) * 0.5, half: (most - least) * 0.5, radius: 0.0 }
    }

    pub fn size(self) -> Point {
        self.half * 2.0
    }

    pub fn grown(self, by: f32) -> Self {
        Self { half: self.half + Point::new(by, by), ..self }
    }

    /// The top left and the bottom right.
    pub fn corners(self) -> [Point; 2] {
        [self.centre - self.half, self.centre + self.half]
    }

    pub fn four_corners(self) -> [Point; 4] {
        let [least, most] = self.corners();
        [least, Point::new(most.x, least.y), most, Point::new(least.x, most.y)]
    }

    /// Where a line enters it and leaves it, as shares of the way. Its corners count as square.
    pub fn chord(self, from: Point, to: Point) -> Option<[f32; 2]> {
        let (offset, way, [mut entry, mut exit]) = (self.centre - from, to - from, [0.0_f32, 1.0_f32]);
        for (offset, half, way) in [(offset.x, self.half.x, way.x), (offset.y, self.half.y, way.y)] {
            if way != 0.0 {
                let (a, b) = ((offset - half) / way, (offset + half) / way);
                (entry, exit) = (entry.max(a.min(b)), exit.min(a.max(b)));
            } else if offset.abs() >= half {
                return None;
            }
        }
        (entry < exit).then_some([entry, exit])
    }

    pub fn holds(self, other: Self) -> bool {
        ((other.centre - self.centre).abs() + other.half - self.half).greater() <= 0.0
    }

    /// Whether a point lies within `reach` of it.
    pub fn is_near(self, point: Point, reach: f32) -> bool {
        let core = self.half - Point::new(self.radius, self.radius);
        ((point - self.centre).abs() - core).max(Point::default()).length() < self.radius + reach
    }

    /// The room between two outlines along x and along y. They overlap if both are negative.
    pub fn gap(self, other: Self) -> Point {
        (self.centre - other.centre).abs() - self.half - other.half
    }

    /// As SVG's path data.
    pub fn path(self) -> String {
        let (Point { x, y }, r) = (self.centre - self.half, self.radius);
        let Point { x: width, y: height } = (self.half - Point::new(r, r)) * 2.0;
        if r == 0.0 {
            return format!("M{x:.0} {y:.0}h{width:.0}v{height:.0}h-{width:.0}z");
        }
        let (x, arc) = (x + r, format!("a{r} {r} 0 0 1 "));
        format!(
            "M{x:.0} {y:.0}h{width:.0}{arc}{r} {r}v{height:.0}{arc}-{r} {r}h-{width:.0}{arc}-{r} -{r}v-{height:.0}{arc}{r} -{r}z"
        )
    }
}
