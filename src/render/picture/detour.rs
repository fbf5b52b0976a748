//! A way between two boxes that always exists: follow the straight line, and walk round each box that is on it.
//! Then cut what corners can be cut, and round the rest.

use super::geometry::Point;
use super::links::{Curve, Link};
use super::obstacles::Obstacles;

/// A turn begins at most so far before its corner.
const WIDEST_TURN: f32 = 64.0;
const TIGHTEST_TURN: f32 = 2.0;
/// A box whose centre is this near the straight line counts as on it. A row of such boxes is then passed on one side,
/// whatever the rounding errors.
const ON_THE_LINE: f32 = 1.0;

/// Two boxes to join, among others that the line must keep `clearance` from.
#[derive(Clone, Copy)]
pub(super) struct Journey<'a> {
    pub obstacles: &'a Obstacles,
    pub start: usize,
    pub end: usize,
    pub clearance: f32,
}

/// The side on which a detour passes each box.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Nearer,
    Left,
    Right,
}

#[derive(Clone, Copy)]
struct Waypoint {
    at: Point,
    /// Whether a shortcut may lead here: true for the two ends and a box's corners, and false where the straight line
    /// meets the way round a box.
    is_shortcut_target: bool,
}

pub(super) struct Detour {
    turns: Vec<Point>,
    /// The corners of the way round each box, whether or not they were cut.
    pub corners: Vec<Point>,
}

impl Detour {
    pub fn pieces(&self) -> impl Iterator<Item = (Point, Point)> {
        self.turns.windows(2).map(|pair| (pair[0], pair[1]))
    }

    pub fn length(&self) -> f32 {
        self.pieces().map(|(from, to)| (to - from).length()).sum()
    }
}

impl Journey<'_> {
    /// The centres of its two boxes.
    pub fn ends(self) -> [Point; 2] {
        [self.start, self.end].map(|index| self.obstacles.outlines[index].centre)
    }

    /// Whether a line is clear of every box but the two at its ends.
    pub fn is_clear(self, link: &Link) -> bool {
        let (may_be_in_start, may_be_in_end) = (true, true);
        link.pieces().all(|(from, to)| self.passes(from, to, may_be_in_start, may_be_in_end))
    }

    /// Only the first piece of a detour may be in the start's box, and only the last in the end's.
    fn passes(self, from: Point, to: Point, is_first: bool, is_last: bool) -> bool {
        let is_own = |index: usize| (is_first && index == self.start) || (is_last && index == self.end);
        self.obstacles.crossed(from, to, self.clearance).all(is_own)
    }

    /// It passes each box at the distance `margin`, which is safe if boxes are at least `margin + clearance` apart.
    pub fn detour(self, side: Side, margin: f32) -> Detour {
        let waypoints = self.waypoints(side, margin);
        let corners =
            waypoints[1..waypoints.len() - 1].iter().filter(|it| it.is_shortcut_target).map(|it| it.at);
        // The second pass drops the points that the first needed only to get within sight of a corner.
        let turns = self.shortened(&self.shortened(&waypoints)).iter().map(|it| it.at).collect();
        Detour { turns, corners: corners.collect() }
    }

    fn waypoints(self, side: Side, margin: f32) -> Vec<Waypoint> {
        let ([from, to], outlines) = (self.ends(), &self.obstacles.outlines);
        let (forwards, right) = ((to - from).unit(), (to - from).unit().turned());
        let chord =
            |index: usize, margin: f32| outlines[index].grown(margin).chord(from, to).unwrap_or_default();
        let crossed = self.obstacles.crossed(from, to, self.clearance);
        let mut crossed: Vec<(f32, usize)> = crossed
            .filter(|index| ![self.start, self.end].contains(index))
            .map(|index| (chord(index, self.clearance)[0], index))
            .collect();
        crossed.sort_by(|a, b| a.0.total_cmp(&b.0));

        let corner = |at: Point| Waypoint { at, is_shortcut_target: true };
        let mut waypoints = vec![corner(from)];
        for (_, index) in crossed {
            let [entry, exit] = chord(index, margin).map(|t| from + (to - from) * t);
            let (middle, padded) = ((entry + exit) * 0.5, outlines[index].grown(margin));
            let goes_right = side == Side::Right
                || (side == Side::Nearer && (padded.centre - middle).dot(right) < -ON_THE_LINE);
            let is_on_side = |at: &Point| ((*at - middle).dot(right) > 0.0) == goes_right;
            let mut corners: Vec<Point> = padded.four_corners().into_iter().filter(is_on_side).collect();
            let progress = |at: Point| (at - middle).unit().dot(forwards);
            corners.sort_by(|&a, &b| progress(a).total_cmp(&progress(b)));
            waypoints.push(Waypoint { at: entry, is_shortcut_target: false });
            waypoints.extend(corners.into_iter().map(corner));
            waypoints.push(Waypoint { at: exit, is_shortcut_target: false });
        }
        waypoints.push(corner(to));
        waypoints
    }

    /// Goes from each point to the farthest corner in sight.
    fn shortened(self, waypoints: &[Waypoint]) -> Vec<Waypoint> {
        let last = waypoints.len() - 1;
        let next = |&here: &usize| {
            // The search goes backwards from the end, and skips 1/32 of the remaining gap each time. So a row of a
            // thousand boxes takes far fewer than a thousand tests.
            let nearer =
                |&there: &usize| there.checked_sub(1 + (there - here) / 32).filter(|&it| it > here + 1);
            let is_in_sight = |&there: &usize| {
                waypoints[there].is_shortcut_target
                    && self.passes(waypoints[here].at, waypoints[there].at, here == 0, there == last)
            };
            (here < last)
                .then(|| std::iter::successors(Some(last), nearer).find(is_in_sight).unwrap_or(here + 1))
        };
        std::iter::successors(Some(0), next).map(|index| waypoints[index]).collect()
    }

    /// With each turn as wide as the boxes allow.
    pub fn rounded(self, detour: &Detour) -> Link {
        let mut points = detour.turns.clone();
        points.dedup_by(|next, last| (*next - *last).length() < 1.0);
        let (mut curves, mut here) = (Vec::new(), points[0]);
        let straight =
            |from: Point, to: Point| ((to - from).length() > 0.1).then(|| Curve::straight(from, to));
        for (index, three) in points.windows(3).enumerate() {
            let control = three[1];
            let turn = |reach: f32| {
                let leg =
                    |end: Point| control + (end - control).unit() * reach.min((end - control).length() / 2.0);
                Curve { from: leg(three[0]), control, to: leg(three[2]) }
            };
            let (is_first, is_last) = (index == 0, index + 3 == points.len());
            let is_clear =
                |curve: &Curve| curve.pieces().all(|(from, to)| self.passes(from, to, is_first, is_last));
            let reaches = std::iter::successors(Some(WIDEST_TURN), |reach| Some(reach * 0.7));
            let widest = reaches.take_while(|&reach| reach > TIGHTEST_TURN).map(turn).find(is_clear);
            let curve = widest.unwrap_or_else(|| turn(TIGHTEST_TURN));
            curves.extend(straight(here, curve.from).into_iter().chain([curve]));
            here = curve.to;
        }
        curves.push(Curve::straight(here, self.ends()[1]));
        Link(curves)
    }
}
