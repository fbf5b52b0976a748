//! The way that each edge takes. None passes behind a box, and two opposite arcs run side by side, so that a mark on
//! one does not hide the other.

use foldhash::HashMap;

use super::detour::{Detour, Journey, Side};
use super::geometry::{Outline, Point};
use super::links::{Curve, HEAD, Link, TIP_GAP};
use super::obstacles::Obstacles;

/// Between a line and a box that it passes.
const CLEARANCE: f32 = 6.0;
/// Half the distance between two opposite arcs, at which the head of one is clear of the other.
const TWIN_OFFSET: f32 = 6.0;
/// Between two detours round one box.
const LANE: f32 = 5.0;
/// The least gap between boxes that has room for two opposite arcs, and for a loop.
pub(super) const ROOM_FOR_EDGES: f32 = 2.0 * (CLEARANCE + TWIN_OFFSET) + LANE;
/// A detour strays no farther from a box, however much room there is.
const MOST_ROOM: f32 = 44.0;
/// The distance of a loop's control point. The loop reaches half as far.
const LOOP: f32 = 42.0;

/// How far the control point of a plain curve lies from the straight line.
const BENDS: [f32; 5] = [30.0, 60.0, 90.0, 125.0, 165.0];
/// For passing the end of another edge, in steps to the next plainest curve.
const COST_OF_CROWDING: usize = 8;
/// For running where another edge does, in pixels of length.
const COST_OF_SHARING: f32 = 150.0;
/// With more boxes times edges, no eye follows a single edge. Each then takes the first way that is clear.
const MOST_TIDIED: usize = 200_000;

/// Two boxes that an edge joins, by their places.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    /// Whether it has an opposite arc, which is routed with it.
    pub is_two_way: bool,
    /// Whether it leads from a parent to its child in the layout.
    pub is_branch: bool,
}

#[derive(Clone, Default)]
pub(super) struct Routes {
    pub boxes: Obstacles,
    /// The direction from one layer to the next, if there are layers.
    flow: Option<Point>,
    /// The least gap between two boxes.
    room: f32,
    links: HashMap<(usize, usize), Link>,
}

/// What the edges that have their ways leave to the later ones.
struct Traffic {
    /// For each box, the ends of lines there.
    ends: Vec<Vec<End>>,
    /// The number of detours that go round each point.
    corners: HashMap<[i32; 2], usize>,
}

#[derive(Clone, Copy)]
struct End {
    at: Point,
    /// Whether a branch begins here, with no arrowhead. Other such branches may too.
    is_root: bool,
}

impl Routes {
    pub fn new(outlines: Vec<Outline>, flow: Option<Point>, mut edges: Vec<Edge>) -> Self {
        // Branches of the tree choose first, and then the shorter edges.
        let length = |edge: &Edge| (outlines[edge.from].centre - outlines[edge.to].centre).length() as u32;
        edges.sort_by_key(|edge| (edge.from != edge.to, !edge.is_branch, length(edge)));
        let mut traffic = (outlines.len() * edges.len() <= MOST_TIDIED)
            .then(|| Traffic { ends: vec![Vec::new(); outlines.len()], corners: HashMap::default() });
        let boxes = Obstacles::new(outlines);
        let room = boxes.closer_than(MOST_ROOM).map(|(a, b)| a.gap(b).greater()).fold(MOST_ROOM, f32::min);
        let mut routes = Self { boxes, flow, room, links: HashMap::default() };
        for edge in edges {
            let links = routes.find(edge, traffic.as_mut());
            for (ends, link) in [(edge.from, edge.to), (edge.to, edge.from)].into_iter().zip(links) {
                if let Some(traffic) = &mut traffic {
                    traffic.ends[ends.0]
                        .push(End { at: link.from(), is_root: edge.is_branch && !edge.is_two_way });
                    traffic.ends[ends.1].push(End { at: link.to(), is_root: false });
                }
                routes.links.insert(ends, link);
            }
        }
        routes
    }

    /// The line from one box to another, whether or not an edge joins them.
    pub fn link(&self, from: usize, to: usize) -> Link {
        let known = self.links.get(&(from, to)).cloned();
        let known = known.or_else(|| self.links.get(&(to, from)).map(Link::reversed));
        known.unwrap_or_else(|| {
            self.find(Edge { from, to, is_two_way: false, is_branch: false }, None).remove(0)
        })
    }

    /// Points that show how far the boxes and the lines reach.
    pub fn extent(&self) -> impl Iterator<Item = Point> {
        let lines = self.links.values().flat_map(Link::pieces).map(|(_, to)| to);
        self.boxes.outlines.iter().flat_map(|outline| outline.corners()).chain(lines)
    }

    pub fn shift(&mut self, by: Point) {
        let shifted = |&outline: &Outline| Outline { centre: outline.centre + by, ..outline };
        self.boxes = Obstacles::new(self.boxes.outlines.iter().map(shifted).collect());
        self.links.values_mut().for_each(|link| link.shift(by));
    }

    /// The line of an edge, and then that of its opposite arc, if it has one.
    fn find(&self, edge: Edge, traffic: Option<&mut Traffic>) -> Vec<Link> {
        let [start, end] = [edge.from, edge.to].map(|index| self.boxes.outlines[index]);
        if edge.from == edge.to {
            return vec![self.round(start)];
        }
        let drawn = |way: &Link| match edge.is_two_way {
            true => vec![
                way.beside(TWIN_OFFSET).outside(start, end),
                way.reversed().beside(TWIN_OFFSET).outside(end, start),
            ],
            false => vec![way.outside(start, end)],
        };
        let clearance = CLEARANCE + if edge.is_two_way { TWIN_OFFSET } else { 0.0 };
        let journey = Journey { obstacles: &self.boxes, start: edge.from, end: edge.to, clearance };
        let (mut best, mut least_cost) = (None, usize::MAX);
        for (rank, way) in self.plain_ways(edge).enumerate() {
            if rank >= least_cost {
                break;
            }
            if journey.is_clear(&way) {
                let links = drawn(&way);
                let cost = rank
                    + COST_OF_CROWDING
                        * traffic
                            .as_ref()
                            .map_or(0, |it| it.crowding(edge, links.iter().flat_map(Link::pieces)));
                if cost < least_cost {
                    (best, least_cost) = (Some(links), cost);
                }
            }
        }
        best.unwrap_or_else(|| drawn(&journey.rounded(&self.detour(edge, journey, traffic))))
    }

    /// A loop on the side of a box that lies across the flow.
    fn round(&self, vertex: Outline) -> Link {
        let side = self.flow.map_or(Point::new(0.0, 1.0), Point::transposed);
        let (foot, along) = (vertex.centre + side * (vertex.half.dot(side) + 1.0), side.turned() * HEAD);
        let control = foot + side * LOOP.min(2.0 * (self.room - CLEARANCE));
        Link(vec![Curve { from: foot - along, control, to: foot + along }])
    }

    /// Ways of a single curve, the plainest first.
    fn plain_ways(&self, edge: Edge) -> impl Iterator<Item = Link> {
        let [start, end] = [edge.from, edge.to].map(|index| self.boxes.outlines[index]);
        let line = Curve::straight(start.centre, end.centre);
        // Among layers there is most room outside, and in a ring inside.
        let normal = (line.to - line.from).unit().turned();
        let is_outwards = normal.dot(line.control - self.boxes.middle()) >= 0.0;
        let normal = if is_outwards == self.flow.is_some() { normal } else { normal * -1.0 };
        let bends = BENDS.into_iter().flat_map(|bend| [bend, -bend]);
        let bent = bends.map(move |bend| Curve { control: line.control + normal * bend, ..line });
        let facing = if edge.is_two_way { None } else { self.facing(start, end) };
        [line].into_iter().chain(facing).chain(bent).map(|curve| Link(vec![curve]))
    }

    /// The line between the sides that two layers turn to each other.
    fn facing(&self, start: Outline, end: Outline) -> Option<Curve> {
        let flow = self.flow.filter(|&flow| start.gap(end).dot(flow) > ROOM_FOR_EDGES)?;
        let forwards = flow * (end.centre - start.centre).dot(flow).signum();
        let reach = |outline: Outline| forwards * (outline.half.dot(flow) + TIP_GAP + 0.1);
        Some(Curve::straight(start.centre + reach(start), end.centre - reach(end)))
    }

    /// The shortest detour that is free of others.
    fn detour(&self, edge: Edge, journey: Journey<'_>, traffic: Option<&mut Traffic>) -> Detour {
        let widest = self.room - journey.clearance;
        let nearest = widest.min(journey.clearance + LANE);
        let Some(traffic) = traffic else { return journey.detour(Side::Nearer, nearest) };
        let lanes = std::iter::successors(Some(nearest), |lane| Some(lane + LANE).filter(|&it| it <= widest));
        let detours = lanes
            .flat_map(|lane| [Side::Nearer, Side::Left, Side::Right].map(|side| journey.detour(side, lane)));
        let key = |at: &Point| [at.x, at.y].map(|length| (length / LANE).round() as i32);
        let cost = |detour: &Detour| {
            let others = detour.corners.iter().filter_map(|at| traffic.corners.get(&key(at))).max();
            let shared = others.unwrap_or(&0) + traffic.crowding(edge, detour.pieces());
            detour.length() + COST_OF_SHARING * shared as f32
        };
        let costed = detours.map(|detour| (cost(&detour), detour));
        let (_, best) = costed.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a lane");
        best.corners.iter().for_each(|at| *traffic.corners.entry(key(at)).or_default() += 1);
        best
    }
}

impl Traffic {
    /// How many ends of other edges, up to two, a line of these pieces would run into.
    fn crowding(&self, edge: Edge, pieces: impl Iterator<Item = (Point, Point)>) -> usize {
        let may_share_root = edge.is_branch && !edge.is_two_way;
        let ends = self.ends[edge.from].iter().filter(|end| !(end.is_root && may_share_root));
        let pieces: Vec<(Point, Point)> = pieces.collect();
        let is_met = |end: &&End| pieces.iter().any(|&(from, to)| end.at.distance_to(from, to) < HEAD + 2.0);
        ends.chain(&self.ends[edge.to]).filter(is_met).take(2).count()
    }
}
