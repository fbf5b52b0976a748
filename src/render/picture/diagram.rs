//! A graph, or the search tree of a puzzle, as boxes and links.
//!
//! All that is said of a vertex stands inside its box, where no edge can cross it: a start or goal, the move that
//! led to it, the name, and under a rule the distance and the number of the search.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use unicode_width::UnicodeWidthStr;

use super::forest::{Forest, Nodes};
use super::geometry::{Outline, Point};
use super::layout::{self, Places};
use super::links::Link;
use super::routes::{Edge, ROOM_FOR_EDGES, Routes};
use super::svg;
use crate::problem::{Problem, Replay};
use crate::space::{Graph, Names, Node, Space};

#[derive(Clone)]
pub(super) struct Diagram {
    pub nodes: Nodes,
    /// As people see them: lists in which every arc has its reverse give each pair once.
    pub edges: Vec<(Node, Node)>,
    pub is_directed: bool,
    pub size: Point,
    branches: Vec<(Node, Node)>,
    lines: Vec<Vec<Line>>,
    flow: Option<Point>,
    routes: Routes,
}

#[derive(Clone)]
struct Line {
    font: &'static Font,
    words: String,
}

/// A class of `picture.css`, with the room that a character of it takes.
struct Font {
    class: &'static str,
    character: Point,
}

const NAME: Font = Font { class: "name", character: Point::new(9.1, 17.0) };
const ROLE: Font = Font { class: "vertex-marker", character: Point::new(6.6, 13.0) };
const MOVE: Font = Font { class: "label move", character: Point::new(7.2, 15.0) };

/// The part of a box under its rule.
const FOOT: f32 = 20.0;
const PADDING: Point = Point::new(16.0, 7.0);
const LEAST_WIDTH: f32 = 44.0;
/// With the number of a search beside the distance.
const LEAST_WIDTH_OF_RESTART: f32 = 76.0;
const LONGEST_WORD: usize = 60;
const RADIUS: f32 = 14.0;
const BORDER: f32 = 14.0;
/// Half the width of the thickest line.
const STROKE: f32 = 2.5;
/// Between neighbours in a layer of a graph, whose edges may pass there.
const BESIDE_VERTICES: f32 = 42.0;
/// Between neighbours in a layer of a tree.
const BESIDE_STATES: f32 = 16.0;
/// An unsolved puzzle shows its starts and goals, unless a pattern gave more goals than this.
const MOST_GOALS_SHOWN: usize = 4;

impl Diagram {
    /// A layer for each distance, to suit a page of this size, unless the input has placed the vertices.
    pub fn by_distance(state: &Replay, names: Names<'_>, page: Point) -> Self {
        let forest = Forest::of(state);
        let beside = if names.space.as_graph().is_some() { BESIDE_VERTICES } else { BESIDE_STATES };
        let place = |sizes: &[Point]| layout::layers(&forest, sizes, beside, page);
        Self::new(state.problem(), names, forest.nodes.clone(), forest.branches().collect(), place)
    }

    /// A ring, unless the input has placed the vertices. Of a puzzle, only its ends.
    pub fn unsolved(problem: &Problem, names: Names<'_>) -> Self {
        if names.space.as_puzzle().is_some() {
            let goals = if problem.goals().len() <= MOST_GOALS_SHOWN { problem.goals() } else { &[] };
            let ends = problem.starts().iter().chain(goals).copied().collect();
            return Self::new(problem, names, ends, Vec::new(), layout::row);
        }
        Self::new(problem, names, names.space.nodes().collect(), Vec::new(), |sizes| {
            layout::ring(problem, sizes)
        })
    }

    /// The same places for another problem on the same graph, if its boxes have room there.
    pub fn with_problem(&self, problem: &Problem, names: Names<'_>) -> Self {
        let mut diagram = self.clone();
        let sizes = diagram.describe(problem, names);
        diagram.route(&sizes, self.outlines().iter().map(|outline| outline.centre).collect(), names.space);
        let reach = Outline::round(diagram.routes.extent()).grown(STROKE);
        diagram.frame(Outline::round(reach.corners().into_iter().chain([Point::default(), self.size])));
        diagram
    }

    fn new(
        problem: &Problem,
        names: Names<'_>,
        nodes: Nodes,
        branches: Vec<(Node, Node)>,
        place: impl Fn(&[Point]) -> Places,
    ) -> Self {
        let graph = names.space.as_graph().map(Graph::as_shown);
        let mut diagram = Self {
            nodes,
            edges: graph.as_ref().map_or_else(|| branches.clone(), |graph| graph.edges().collect()),
            branches,
            is_directed: graph.as_ref().is_none_or(|graph| graph.is_directed()),
            size: Point::default(),
            lines: Vec::new(),
            flow: None,
            routes: Routes::default(),
        };
        let sizes = diagram.describe(problem, names);
        let given = graph.and_then(|graph| layout::given(graph.positions()?, &sizes));
        let Places { centres, flow } = given.unwrap_or_else(|| place(&sizes));
        diagram.flow = flow;
        diagram.route(&sizes, centres, names.space);
        diagram.frame(Outline::round(diagram.routes.extent()).grown(BORDER));
        diagram
    }

    /// Makes this part of the plane the picture.
    fn frame(&mut self, bounds: Outline) {
        self.routes.shift(bounds.corners()[0] * -1.0);
        self.size = bounds.size();
    }

    /// Fills the boxes, and returns the sizes that they need.
    fn describe(&mut self, problem: &Problem, names: Names<'_>) -> Vec<Point> {
        let moves: HashMap<Node, String> = self
            .edges
            .iter()
            .filter_map(|&(from, to)| Some((to, names.space.move_name(from, to)?)))
            .collect();
        let lines = |&node: &Node| {
            let roles = [
                ("start", problem.is_start(node)),
                ("goal", problem.is_goal(node)),
                ("dead end", names.space.is_wall(node)),
            ];
            let roles = roles.into_iter().filter(|role| role.1).map(|role| (&ROLE, role.0.to_owned()));
            let how = moves.get(&node).into_iter().flat_map(|words| wrapped(words, 12)).map(|it| (&MOVE, it));
            let name = name_lines(&names.of(node), names.space).into_iter().map(|it| (&NAME, it));
            roles.chain(how).chain(name).map(|(font, words)| Line { font, words }).collect()
        };
        self.lines = self.nodes.iter().map(lines).collect();
        let least = if problem.rules().restart { LEAST_WIDTH_OF_RESTART } else { LEAST_WIDTH };
        let size = |lines: &Vec<Line>| {
            let widths =
                lines.iter().map(|line| line.words.width() as f32 * line.font.character.x + PADDING.x);
            let height = lines.iter().map(|line| line.font.character.y).sum::<f32>() + PADDING.y + FOOT;
            Point::new(widths.fold(least, f32::max), height)
        };
        self.lines.iter().map(size).collect()
    }

    /// Puts the boxes in their places, and finds a way for each edge.
    fn route(&mut self, sizes: &[Point], centres: Vec<Point>, space: &Space) {
        let outline = |(&size, centre): (&Point, Point)| Outline { centre, half: size * 0.5, radius: RADIUS };
        let mut outlines: Vec<Outline> = sizes.iter().zip(centres).map(outline).collect();
        layout::spread(
            &mut outlines,
            if space.as_graph().is_some() { ROOM_FOR_EDGES } else { BESIDE_STATES },
        );
        let pairs = |edges: &[(Node, Node)]| -> HashSet<(usize, usize)> {
            edges.iter().filter_map(|&(from, to)| self.pair(from, to)).collect()
        };
        let (branches, arcs) = (pairs(&self.branches), pairs(&self.edges));
        // One edge stands for all between two boxes, and a branch runs from the parent.
        let edge = |&(a, b): &(usize, usize)| {
            let (a, b) = (a.min(b), a.max(b));
            let (from, to) = if branches.contains(&(b, a)) { (b, a) } else { (a, b) };
            let is_two_way = self.is_directed && a != b && arcs.contains(&(a, b)) && arcs.contains(&(b, a));
            Edge { from, to, is_two_way, is_branch: branches.contains(&(from, to)) }
        };
        let edges: BTreeSet<Edge> = arcs.iter().map(edge).collect();
        self.routes = Routes::new(outlines, self.flow, edges.into_iter().collect());
    }

    fn pair(&self, from: Node, to: Node) -> Option<(usize, usize)> {
        self.nodes.get_index_of(&from).zip(self.nodes.get_index_of(&to))
    }

    pub fn link(&self, from: Node, to: Node) -> Option<Link> {
        self.pair(from, to).map(|(from, to)| self.routes.link(from, to))
    }

    fn outlines(&self) -> &[Outline] {
        &self.routes.boxes.outlines
    }

    pub fn outline(&self, node: Node) -> Option<Outline> {
        self.nodes.get_index_of(&node).map(|index| self.outlines()[index])
    }

    fn lines(&self, node: Node) -> &[Line] {
        self.nodes.get_index_of(&node).map_or(&[], |index| &self.lines[index])
    }

    /// The words in a box, from the top.
    pub fn words(&self, node: Node) -> impl Iterator<Item = &str> {
        self.lines(node).iter().map(|line| line.words.as_str())
    }

    /// Where the distance stands, and where the number of the search does.
    pub fn foot(outline: Outline, problem: &Problem) -> [Point; 2] {
        let aside = if problem.rules().restart { 15.0 } else { 0.0 };
        [-aside, aside].map(|x| outline.centre + Point::new(x, outline.half.y - 5.0))
    }

    /// The edges and the empty boxes, among the nodes that are shown.
    pub fn back(&self, is_shown: impl Fn(Node) -> bool) -> String {
        let mut drawn = HashSet::default();
        let edges = self.edges.iter().filter(|&&(from, to)| is_shown(to) && drawn.insert((from, to)));
        let links = edges.filter_map(|&(from, to)| self.link(from, to));
        let boxes = self.nodes.iter().zip(self.outlines()).filter(|&(&node, _)| is_shown(node));
        svg::path("edges", links.map(|link| if self.is_directed { link.arrow() } else { link.path() }))
            + &svg::path("vertices", boxes.map(|(_, outline)| outline.path()))
    }

    /// The words and the rule in one box.
    pub fn front(&self, node: Node, names: Names<'_>) -> String {
        let Some(Outline { centre, half, .. }) = self.outline(node) else { return String::new() };
        let mut y = centre.y - half.y + PADDING.y / 2.0;
        let line = |line: &Line| {
            y += line.font.character.y;
            svg::text(line.font.class, Point::new(centre.x, y - 3.0), &line.words)
        };
        let (left, rule) = (centre.x - half.x + 7.0, centre.y + half.y - FOOT);
        let rule = svg::path("rule", [format!("M{left:.0} {rule:.0}h{:.0}", 2.0 * half.x - 14.0)]);
        let (name, words) = (names.of(node), self.lines(node).iter().map(line).collect::<String>());
        // A name in several lines can still be found, and read out, whole.
        rule + &if self.words(node).any(|line| line == name) { words } else { svg::titled(&name, &words) }
    }
}

/// Breaks at spaces and hyphens, and within a word only if that is very long.
fn wrapped(words: &str, width: usize) -> Vec<String> {
    let lines = textwrap::wrap(words, textwrap::Options::new(width).break_words(false));
    lines.iter().flat_map(|line| textwrap::wrap(line, width.max(LONGEST_WORD))).map(String::from).collect()
}

/// A board is set as its rows. A long name takes several lines, and none is cut.
fn name_lines(name: &str, space: &Space) -> Vec<String> {
    let longest = (name.width() * 4).isqrt().max(20);
    if space.as_puzzle().is_some() && name.contains('/') {
        let aligned =
            |row: &str| row.split(',').map(|tile| format!("{tile:>2}")).collect::<Vec<_>>().join(" ");
        name.split('/').map(aligned).collect()
    } else if name.width() > longest {
        wrapped(name, longest)
    } else {
        vec![name.to_owned()]
    }
}
