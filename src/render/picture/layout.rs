//! Where the vertices of a graph go. Each layout takes their sizes.

use std::f32::consts::TAU;

use super::forest::{Forest, Nodes};
use super::geometry::{Outline, Point};
use super::obstacles::Obstacles;
use crate::problem::Problem;
use crate::space::Node;

/// Where a picture puts the vertices of a graph. A DOT file that places them all keeps its own shape, and a grid or a
/// puzzle has only one layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Layout {
    /// A layer for each distance
    #[default]
    Distance,
    /// A ring, which does not give the distances away
    Neutral,
}

#[derive(Clone)]
pub(super) struct Places {
    pub centres: Vec<Point>,
    /// The direction from one layer to the next, if there are layers.
    pub flow: Option<Point>,
}

const BETWEEN_LAYERS: f32 = 44.0;
const BETWEEN_TREES: f32 = 48.0;
const WIDEST_FOLDED: usize = 3;
/// Room for an arrow between two vertices that the input has placed.
const GIVEN_GAP: f32 = 42.0;
const RING_GAP: f32 = 32.0;
const LEAST_RING_RADIUS: f32 = 100.0;
/// A ring of boxes that are wider than tall is stretched likewise, but by no more than this.
const MOST_RING_STRETCH: f32 = 1.7;

/// A layer for each depth, with children under their parent and `beside` between neighbours. The layers run
/// down or across, whichever fills the page better.
pub(super) fn layers(forest: &Forest, sizes: &[Point], beside: f32, page: Point) -> Places {
    let transposed = |points: &[Point]| points.iter().map(|point| point.transposed()).collect::<Vec<_>>();
    let (down, down_size) = shelves(forest, sizes, beside, page);
    let (across, across_size) = shelves(forest, &transposed(sizes), beside, page.transposed());
    // Books draw trees downwards, so that wins unless it is clearly smaller.
    if 1.2 * down_size.fit_in(page) >= across_size.transposed().fit_in(page).min(1.4) {
        Places { centres: down, flow: Some(Point::new(0.0, 1.0)) }
    } else {
        Places { centres: transposed(&across), flow: Some(Point::new(1.0, 0.0)) }
    }
}

/// The groups of trees side by side, in as many rows as suit the page. Returns the centres and the whole size.
fn shelves(forest: &Forest, sizes: &[Point], beside: f32, page: Point) -> (Vec<Point>, Point) {
    let mut centres = vec![Point::default(); sizes.len()];
    let measure = |roots: &Vec<usize>| {
        let layers = tidy(forest, roots, sizes, beside, &mut centres);
        let members = layers.concat();
        fold(&layers, bounds(&members, &centres, sizes).half * 2.0, page, &mut centres);
        (bounds(&members, &centres, sizes), members)
    };
    let groups: Vec<(Outline, Vec<usize>)> = forest.groups.iter().map(measure).collect();
    let room = |bounds: Outline| bounds.half * 2.0 + Point::new(BETWEEN_TREES, BETWEEN_TREES);
    let area: f32 = groups.iter().map(|&(bounds, _)| room(bounds).x * room(bounds).y).sum();
    let whole = groups.iter().fold(Point::default(), |whole, &(bounds, _)| whole.max(room(bounds)));
    let width = (1.2 * (area * page.x / page.y).sqrt()).max(whole.x).max(whole.y * page.x / page.y);
    let (mut corner, mut size) = (Point::default(), Point::default());
    for (bounds, members) in groups {
        if corner.x > 0.0 && corner.x + room(bounds).x > width {
            corner = Point::new(0.0, size.y);
        }
        members.iter().for_each(|&it| centres[it] = centres[it] - bounds.corners()[0] + corner);
        size = size.max(corner + room(bounds));
        corner.x += room(bounds).x;
    }
    (centres, size)
}

/// Reingold and Tilford's layout of the trees under these roots, downwards. Returns their layers.
fn tidy(
    forest: &Forest,
    roots: &[usize],
    sizes: &[Point],
    beside: f32,
    centres: &mut [Point],
) -> Vec<Vec<usize>> {
    let below =
        |layer: &Vec<usize>| Some(layer.iter().flat_map(|&it| &forest.children[it]).copied().collect());
    let layers: Vec<Vec<usize>> =
        std::iter::successors(Some(roots.to_vec()), below).take_while(|layer| !layer.is_empty()).collect();

    // From the leaves up, each x is an offset from the parent.
    let mut contours: Vec<Contour> = Vec::new();
    for layer in layers.iter().rev() {
        let mut lower = contours.into_iter();
        let subtree = |&vertex: &usize| {
            let mut contour = pack(&forest.children[vertex], &mut lower, beside, centres);
            contour.insert(0, [-sizes[vertex].x / 2.0, sizes[vertex].x / 2.0]);
            contour
        };
        contours = layer.iter().map(subtree).collect();
    }
    pack(roots, &mut contours.into_iter(), beside, centres);

    let mut top = 0.0;
    for layer in &layers {
        let height = layer.iter().map(|&it| sizes[it].y).fold(0.0, f32::max);
        let mut spread: f32 = 0.0;
        for &vertex in layer {
            centres[vertex].y = top + height / 2.0;
            for &child in &forest.children[vertex] {
                spread = spread.max(centres[child].x.abs());
                centres[child].x += centres[vertex].x;
            }
        }
        // A wide fan needs more depth, or its arrows run together.
        top += height + BETWEEN_LAYERS + (spread / 7.0).min(400.0);
    }
    layers
}

fn bounds(members: &[usize], centres: &[Point], sizes: &[Point]) -> Outline {
    Outline::round(members.iter().flat_map(|&it| [-0.5, 0.5].map(|side| centres[it] + sizes[it] * side)))
}

/// Winds a thin tree to and fro, if it is too long for the long side of the page.
fn fold(layers: &[Vec<usize>], size: Point, page: Point, centres: &mut [Point]) {
    if page.x > page.y || size.y < 1.4 * page.y || layers.iter().any(|layer| layer.len() > WIDEST_FOLDED) {
        return;
    }
    let width = size.x + BETWEEN_TREES;
    let bands = (size.y / width * page.x / page.y).sqrt().round().max(1.0);
    let in_a_band = layers.len().div_ceil(bands as usize);
    let pitch =
        layers.windows(2).map(|pair| centres[pair[1][0]].y - centres[pair[0][0]].y).fold(0.0, f32::max);
    let middle = Outline::round(layers.iter().flatten().map(|&it| centres[it])).centre.x;
    for (depth, layer) in layers.iter().enumerate() {
        let (band, place) = (depth / in_a_band, depth % in_a_band);
        // A band that runs back is mirrored too, so that the edges at the turn do not cross.
        let (place, side) = if band % 2 == 0 { (place, 1.0) } else { (in_a_band - 1 - place, -1.0) };
        for &it in layer {
            centres[it] =
                Point::new(band as f32 * width + side * (centres[it].x - middle), place as f32 * pitch);
        }
    }
}

/// The left and the right end of a subtree at each depth.
type Contour = Vec<[f32; 2]>;

/// Pushes siblings as close as their subtrees allow, and centres them on 0. Takes a contour for each.
fn pack(
    siblings: &[usize],
    contours: &mut impl Iterator<Item = Contour>,
    beside: f32,
    centres: &mut [Point],
) -> Contour {
    let (mut joint, mut shift) = (Contour::new(), 0.0);
    for (&sibling, contour) in siblings.iter().zip(contours) {
        shift =
            joint.iter().zip(&contour).map(|(left, right)| left[1] + beside - right[0]).fold(0.0, f32::max);
        centres[sibling].x = shift;
        for (depth, ends) in contour.into_iter().enumerate() {
            match joint.get_mut(depth) {
                Some(known) => known[1] = ends[1] + shift,
                None => joint.push(ends.map(|end| end + shift)),
            }
        }
    }
    siblings.iter().for_each(|&sibling| centres[sibling].x -= shift / 2.0);
    joint.into_iter().map(|ends| ends.map(|end| end - shift / 2.0)).collect()
}

/// The input's own places, with y upwards, scaled until the vertices are clear of one another. `None` if two of
/// them coincide, or so nearly that the rest would be specks.
pub(super) fn given(positions: &[[f32; 2]], sizes: &[Point]) -> Option<Places> {
    let points: Vec<Point> = positions.iter().map(|&[x, y]| Point::new(x, -y)).collect();
    let outline = |index: usize| Outline { centre: points[index], half: sizes[index] * 0.5, radius: 0.0 };
    let needed = |(a, b): (usize, usize)| scale_for_gap(outline(a), outline(b), GIVEN_GAP);
    let scale = (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b))).map(needed).fold(0.0, f32::max);
    let bounds = Outline::round(points.iter().copied());
    let in_a_line: f32 = sizes.iter().map(|size| size.length() + GIVEN_GAP).sum();
    (bounds.half.length() * scale < 5.0 * in_a_line).then(|| Places {
        centres: points.iter().map(|&point| (point - bounds.centre) * scale).collect(),
        flow: None,
    })
}

/// The factor on their centres that leaves just this gap between two boxes.
fn scale_for_gap(a: Outline, b: Outline, gap: f32) -> f32 {
    let (needed, apart) = (a.half + b.half + Point::new(gap, gap), (a.centre - b.centre).abs());
    apart.fit_in(needed)
}

/// Moves all the boxes apart if any two have less than this gap, which the edges need to pass between them.
pub(super) fn spread(outlines: &mut [Outline], gap: f32) {
    let boxes = Obstacles::new(outlines.to_vec());
    let scale = boxes.closer_than(gap).map(|(a, b)| scale_for_gap(a, b, gap)).fold(1.0, f32::max);
    outlines.iter_mut().for_each(|outline| outline.centre = outline.centre * scale);
}

/// Side by side.
pub(super) fn row(sizes: &[Point]) -> Places {
    let pitch = sizes.iter().map(|size| size.x).fold(0.0, f32::max) + BETWEEN_TREES;
    Places {
        centres: (0..sizes.len()).map(|index| Point::new(index as f32 * pitch, 0.0)).collect(),
        flow: None,
    }
}

/// A ring, which says nothing about distances. A depth-first order keeps many of the edges short.
pub(super) fn ring(problem: &Problem, sizes: &[Point]) -> Places {
    let (count, order) = (sizes.len(), depth_first(problem));
    let total = sizes.iter().fold(Point::default(), |total, &size| total + size);
    let stretch = (total.x / total.y).clamp(1.0, MOST_RING_STRETCH);
    // Wide boxes need more of the ring at its top than at its sides. So each share of the turn is found from the
    // places that the last shares gave, a few times over.
    let (mut shares, mut radius) = (vec![1.0 / count as f32; count], 0.0);
    for _ in 0..4 {
        let needed = |(place, start): (usize, f32)| {
            let (sine, cosine) = turn(start + shares[place] / 2.0);
            let room = (sizes[order[place]] + sizes[order[(place + 1) % count]]) * 0.5
                + Point::new(RING_GAP, RING_GAP);
            Point::new(stretch * cosine, sine).abs().fit_in(room)
        };
        let arcs: Vec<f32> = running_sums(&shares).enumerate().map(needed).collect();
        let length: f32 = arcs.iter().sum();
        (shares, radius) =
            (arcs.iter().map(|arc| arc / length).collect(), (length / TAU).max(LEAST_RING_RADIUS));
    }
    let mut centres = vec![Point::default(); count];
    for (&vertex, (sine, cosine)) in order.iter().zip(running_sums(&shares).map(turn)) {
        centres[vertex] = Point::new(stretch * sine, -cosine) * radius;
    }
    Places { centres, flow: None }
}

/// The sum of all before each.
fn running_sums(shares: &[f32]) -> impl Iterator<Item = f32> {
    shares.iter().scan(0.0, |sum, share| Some(std::mem::replace(sum, *sum + share)))
}

fn depth_first(problem: &Problem) -> Vec<usize> {
    let mut order = Nodes::default();
    let mut stack: Vec<Node> = (0..problem.space().vertex_count()).rev().map(Node::vertex).collect();
    while let Some(node) = stack.pop() {
        if order.insert(node) {
            stack.extend(problem.neighbours(node));
        }
    }
    order.iter().map(|node| node.vertex_index()).collect()
}

/// The sine and cosine of a share of a turn, by their series: a platform's own may differ in the last
/// digit, and a seed must give the same sheets everywhere.
fn turn(share: f32) -> (f32, f32) {
    let angle = f64::from(share) * std::f64::consts::TAU;
    let (mut term, mut sums) = (1.0, [0.0; 4]);
    for power in 0..32 {
        sums[power % 4] += term;
        term *= angle / (power + 1) as f64;
    }
    ((sums[1] - sums[3]) as f32, (sums[0] - sums[2]) as f32)
}
