//! The boxes of a diagram in a bounding volume hierarchy, so that a line is tested only against those near it.

use super::geometry::{Outline, Point};

#[derive(Clone, Default)]
pub(super) struct Obstacles {
    pub outlines: Vec<Outline>,
    root: Option<Volume>,
}

#[derive(Clone)]
struct Volume {
    bounds: Outline,
    contents: Contents,
}

#[derive(Clone)]
enum Contents {
    /// A place in `outlines`.
    One(usize),
    Halves(Box<[Volume; 2]>),
}

impl Volume {
    fn new(members: &mut [usize], outlines: &[Outline]) -> Self {
        let bounds = Outline::round(members.iter().flat_map(|&it| outlines[it].corners()));
        if let [only] = *members {
            return Self { bounds, contents: Contents::One(only) };
        }
        let axis = if bounds.half.x > bounds.half.y { Point::new(1.0, 0.0) } else { Point::new(0.0, 1.0) };
        members.sort_by(|&a, &b| outlines[a].centre.dot(axis).total_cmp(&outlines[b].centre.dot(axis)));
        let (first, second) = members.split_at_mut(members.len() / 2);
        let halves = [Self::new(first, outlines), Self::new(second, outlines)];
        Self { bounds, contents: Contents::Halves(Box::new(halves)) }
    }
}

impl Obstacles {
    pub fn new(outlines: Vec<Outline>) -> Self {
        let mut members: Vec<usize> = (0..outlines.len()).collect();
        let root = (!members.is_empty()).then(|| Volume::new(&mut members, &outlines));
        Self { outlines, root }
    }

    pub fn middle(&self) -> Point {
        self.root.as_ref().map_or_else(Point::default, |root| root.bounds.centre)
    }

    /// The boxes that pass a test. Any rectangle round such a box must pass it too.
    fn meeting(&self, meets: impl Fn(Outline) -> bool) -> impl Iterator<Item = usize> {
        let mut stack: Vec<&Volume> = self.root.iter().collect();
        std::iter::from_fn(move || {
            while let Some(volume) = stack.pop() {
                if meets(volume.bounds) {
                    match &volume.contents {
                        Contents::One(index) => return Some(*index),
                        Contents::Halves(halves) => stack.extend(halves.iter()),
                    }
                }
            }
            None
        })
    }

    /// The boxes that a line passes within `margin` of.
    pub fn crossed(&self, from: Point, to: Point, margin: f32) -> impl Iterator<Item = usize> {
        self.meeting(move |bounds| bounds.grown(margin).chord(from, to).is_some())
    }

    /// Each two boxes that have less than `gap` between them.
    pub fn closer_than(&self, gap: f32) -> impl Iterator<Item = (Outline, Outline)> {
        self.outlines.iter().enumerate().flat_map(move |(index, &outline)| {
            let near = self.meeting(move |bounds| bounds.gap(outline).greater() < gap);
            near.filter(move |&other| other < index).map(move |other| (outline, self.outlines[other]))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Squares of side 10, whose top left corners are at x = 0, 30, 60 and so on.
    fn row() -> Obstacles {
        let square =
            |index: u8| Outline::rectangle(Point::new(30.0 * f32::from(index), 0.0), Point::new(10.0, 10.0));
        Obstacles::new((0..9).map(square).collect())
    }

    #[test]
    fn a_line_meets_the_boxes_within_its_margin() {
        let crossed = |margin: f32| {
            let mut found: Vec<_> =
                row().crossed(Point::new(25.0, 3.0), Point::new(100.0, 3.0), margin).collect();
            found.sort_unstable();
            found
        };
        assert_eq!(crossed(0.0), [1, 2, 3]);
        assert_eq!(crossed(21.0), [0, 1, 2, 3, 4]);
    }

    #[test]
    fn each_close_pair_comes_once() {
        assert_eq!([19.0, 21.0].map(|gap| row().closer_than(gap).count()), [0, 8]);
    }
}
