//! The space for Graphviz, with the search tree, the distances and the path marked.
//!
//! Every node and edge comes with its place in the picture. So Graphviz has no layout to compute, and nothing moves
//! from one step to the next.

use std::io::Write;

use foldhash::{HashMap, HashSet};

use super::picture::{self, Picture, Point, SLIDE, Scene, Sequence};
use super::{drawing, statement};
use crate::problem::{Events, Problem, Replay, Run, Status};
use crate::space::{Names, Node};
use crate::support::text::regex;
use crate::support::{Result, limits};

const POINTS_IN_AN_INCH: f32 = 72.0;
/// A grid is spread out, to make room for the names of its cells and the edges between them.
const GRID_SPREAD: f32 = 2.0;
const CELL: Point = Point::new(58.0, 52.0);
const WALL: &str = "class=wall, label=\"\", style=filled, fillcolor=gray25";
const ARROWHEAD: f32 = 9.0;
/// As in `picture.css`.
const TINTS: [&str; 4] = ["#d9e8fa", "#f9d9e3", "#e0e0e0", "#e3d7f7"];

/// Shows the state after the last of the picture's steps.
pub(crate) fn write(
    problem: &Problem,
    events: impl Events,
    picture: &Picture,
    out: impl Write,
) -> Result<()> {
    Scene::check_space(problem.space(), &limits::PICTURE_CELLS)?;
    let (names, steps) = (problem.names(picture.coordinates), picture.steps.unwrap_or_default());
    let mut run = Run::new(problem, events);
    run.seek(steps)?;
    while run.is_within(steps) {
        Scene::advance(&mut run)?;
    }
    let state = run.state.clone();
    let current = state.current().filter(|_| !steps.is_all());
    let scene = Scene::laid_out(&mut run, names, picture.layout, SLIDE)?;
    Drawing::new(&scene, names, &state, current).write(&run.state, out)
}

/// Hands over the number and the text of each step. All have the same layout, even in a large puzzle.
pub(crate) fn each_step(
    problem: &Problem,
    events: impl Events,
    picture: &Picture,
    mut take: impl FnMut(usize, &[u8]) -> Result<()>,
) -> Result<()> {
    let Sequence { scene, frames, end, .. } = Sequence::new(problem, events, picture, SLIDE)?;
    frames.iter().try_for_each(|frame| {
        let (names, mut text) = (problem.names(picture.coordinates), Vec::new());
        Drawing::new(&scene, names, &frame.panel.state, frame.panel.current).write(&end, &mut text)?;
        take(frame.step, &text)
    })
}

/// A name as Graphviz and our reader take it back. In quotes, a backslash cannot come last or before a quote.
fn id(name: &str) -> String {
    let troublesome = regex!(r#"(\\+)("|$)"#);
    if troublesome.is_match(name) && !name.contains(['<', '>']) {
        return format!("<{name}>");
    }
    format!("\"{}\"", troublesome.replace_all(name, "$1$1$2").replace('"', "\\\""))
}

/// Graphviz reads both backslashes and entities in a label.
fn label(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// The edges in an order that is the same at every step, and from which a reader gets the same search.
fn edges(scene: &Scene, end: &Replay) -> Vec<(Node, Node)> {
    let problem = end.problem();
    if problem.space().is_grid() {
        let tree = end.reached().filter_map(|(node, _)| Some((end.parent(node)?, node)));
        let mut seen = HashSet::default();
        // A program's grid has edges only where its moves were seen.
        let has_moves = problem.as_watched().is_none_or(|watched| watched.moves().is_some());
        let others = has_moves.then(|| problem.edges()).into_iter().flatten();
        return tree.chain(others).filter(|&(a, b)| seen.insert((a.min(b), a.max(b)))).collect();
    }
    let mut edges = scene.edges().to_vec();
    if problem.space().is_directed() && !scene.is_directed() {
        // One list of edges cannot keep the order of every list of neighbours, but it can keep that of children.
        let arcs = problem.edges().enumerate().filter(|&(_, (from, to))| end.parent(to) == Some(from));
        let rank: HashMap<_, _> = arcs.map(|(rank, (a, b))| ((a.min(b), a.max(b)), rank)).collect();
        edges.sort_by_key(|edge| rank.get(edge).copied().unwrap_or(usize::MAX));
    }
    edges
}

struct Drawing<'a> {
    scene: &'a Scene,
    names: Names<'a>,
    state: &'a Replay,
    current: Option<Node>,
    on_path: HashSet<Node>,
    hidden: HashSet<Node>,
}

impl<'a> Drawing<'a> {
    fn new(scene: &'a Scene, names: Names<'a>, state: &'a Replay, current: Option<Node>) -> Self {
        let on_path = state.goal().and_then(|goal| state.path(goal)).into_iter().flatten().collect();
        Self { scene, names, state, current, on_path, hidden: scene.yet_to_come(state) }
    }

    /// All that takes part in the layout comes from the `end` of the search, and not from this step.
    fn write(&self, end: &Replay, mut out: impl Write) -> Result<()> {
        let Self { scene, names, state, .. } = *self;
        let (keyword, link) = if scene.is_directed() { ("digraph", "->") } else { ("graph", "--") };
        let heading = statement::lines(end.problem(), names).into_iter().chain(picture::searches(end));
        let wrapped =
            |line: String| textwrap::wrap(&line, 90).iter().map(|it| label(it) + r"\l").collect::<String>();
        let heading: String = heading.map(wrapped).collect();
        writeln!(out, "{keyword} bfs {{\n  layout=nop2; splines=line;")?;
        writeln!(out, "  label=\"{heading}\"; labelloc=t; fontname=Helvetica; fontsize=11;")?;
        writeln!(out, "  node [shape=box, fixedsize=true, fontname=Helvetica, fontsize=11];")?;
        writeln!(out, "  edge [color=gray60, style=dashed, arrowsize=0.8];")?;
        let outside = end.reached().map(|(node, _)| node).filter(|&node| !names.space.contains(node));
        for node in scene.nodes().chain(outside) {
            writeln!(out, "  {} [{}];", id(&names.of(node)), self.node(node))?;
        }
        for (number, (centre, size)) in (1..).zip(scene.thin_walls()) {
            let place = self.place(centre, size * GRID_SPREAD - Point::new(6.0, 6.0));
            writeln!(out, "  \"wall {number}\" [{WALL}, {place}];")?;
        }
        // Of repeated edges, only the first belongs to the tree.
        let mut in_tree = HashSet::default();
        for (from, to) in edges(scene, end) {
            let ends = [(from, to), (to, from)].into_iter().take(if scene.is_directed() { 1 } else { 2 });
            let mut children = ends.filter(|&(parent, child)| state.parent(child) == Some(parent));
            let child = children.next().map(|(_, child)| child).filter(|&child| in_tree.insert(child));
            let attributes = self.edge(from, to, child);
            writeln!(out, "  {} {link} {} [{attributes}];", id(&names.of(from)), id(&names.of(to)))?;
        }
        Ok(writeln!(out, "}}")?)
    }

    /// Graphviz's y runs upwards.
    fn point(&self, point: Point) -> String {
        let spread = if self.names.space.is_grid() { GRID_SPREAD } else { 1.0 };
        format!("{:.0},{:.0}", point.x * spread, (self.scene.size().y - point.y) * spread)
    }

    fn place(&self, centre: Point, size: Point) -> String {
        let Point { x: width, y: height } = size * (1.0 / POINTS_IN_AN_INCH);
        format!("pos=\"{}\", width={width:.2}, height={height:.2}", self.point(centre))
    }

    fn node(&self, node: Node) -> String {
        let (state, space) = (self.state, self.names.space);
        let size = if space.is_grid() { CELL } else { self.scene.extent(node) };
        let place = self.place(self.scene.centre(node), size);
        if space.is_grid() && space.is_wall(node) && !state.has_path(node) {
            return format!("{WALL}, {place}");
        }
        let mut lines: Vec<String> = self.scene.words(node).map(str::to_owned).collect();
        if space.is_grid() {
            let role = drawing::marker(state.problem(), node).replace('S', "start ").replace('G', "goal ");
            lines.extend((!role.is_empty()).then(|| role.trim_end().to_owned()));
            lines.push(self.names.of(node));
        }
        let search = state.search_of(node);
        let tag = search.filter(|_| state.problem().rules().restart).map(|it| format!(" #{it}"));
        // The space keeps the line, so that the name does not move when a distance comes.
        lines.push(
            state.distance(node).map_or(" ".into(), |it| format!("dist {it}{}", tag.unwrap_or_default())),
        );
        let (fill, dashes) = match state.status(node) {
            _ if self.on_path.contains(&node) => ("#c9efd6", ""),
            Status::Unseen => ("white", ""),
            Status::Waiting => ("#ffeab3", ",dashed"),
            Status::Dequeued => (TINTS[(search.unwrap_or(1) - 1) % TINTS.len()], ""),
        };
        let style = if self.hidden.contains(&node) { "invis" } else { "filled,rounded" };
        let pen = if self.current == Some(node) { ", penwidth=3" } else { "" };
        let words = lines.iter().map(|line| label(line)).collect::<Vec<_>>().join(r"\n");
        format!("label=\"{words}\", style=\"{style}{dashes}\", fillcolor=\"{fill}\"{pen}, {place}")
    }

    /// `child` is the end that the edge reached, if it belongs to the tree.
    fn edge(&self, from: Node, to: Node, child: Option<Node>) -> String {
        let style = match child {
            Some(child) if self.on_path.contains(&child) => {
                "class=path, style=solid, color=\"#0b7a3b\", penwidth=3, "
            }
            Some(_) => "class=tree, style=solid, color=\"#2563b0\", penwidth=1.5, ",
            None if self.hidden.contains(&to) => "style=invis, ",
            None => "",
        };
        let Some(curves) = self.scene.curves(from, to) else { return String::new() };
        // The same curves as cubic ones.
        let cubic = |&[start, control, end]: &[Point; 3]| {
            [(start + control * 2.0) * (1.0 / 3.0), (end + control * 2.0) * (1.0 / 3.0), end]
        };
        let mut points: Vec<Point> =
            std::iter::once(curves[0][0]).chain(curves.iter().flat_map(cubic)).collect();
        let (mut arrows, mut tip) = ("", String::new());
        if let Some(head) = child.or(self.scene.is_directed().then_some(to)) {
            let mark;
            // With `dir=forward`, a reader would take an undirected edge for a one-way edge.
            (arrows, mark) = match head == to {
                true if self.scene.is_directed() => ("", 'e'),
                true => ("dir=both, arrowtail=none, ", 'e'),
                false => ("dir=both, arrowhead=none, ", 's'),
            };
            // The line stops short, and Graphviz draws the head from there to the tip.
            let (end, before) = if head == to { (points.len() - 1, points.len() - 2) } else { (0, 1) };
            let length = if self.names.space.is_grid() { ARROWHEAD / GRID_SPREAD } else { ARROWHEAD };
            let back = (points[before] - points[end]).unit() * length;
            tip = format!("{mark},{} ", self.point(points[end]));
            (points[end], points[before]) = (points[end] + back, points[before] + back);
        }
        let points: Vec<String> = points.into_iter().map(|point| self.point(point)).collect();
        format!("{style}{arrows}pos=\"{tip}{}\"", points.join(" "))
    }
}
