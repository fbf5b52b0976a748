//! No edge runs behind a box, and the path hides no reverse arc. Both are measured in the SVG, as a browser would
//! draw it, with nothing of the code that laid it out.

use std::collections::BTreeSet;

use bfs_trace::{Layout, Picture};
use regex::Regex;
use serde_json::{Value, json};

use crate::random::Random;
use crate::support::{pipe, problem, rounds};

type Point = [f32; 2];
type Line = Vec<Point>;

const CORNER_RADIUS: f32 = 14.0;
/// Half the width of the path's stroke, and of its arrowheads.
const PATH_REACH: f32 = 2.25 + 4.5;

fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn data<'a>(svg: &'a str, class: &str) -> &'a str {
    svg.split_once(&format!("class=\"{class}\" d=\"")).map_or("", |(_, rest)| rest.split('"').next().unwrap())
}

fn numbers(text: &str) -> Vec<f32> {
    text.split(|c: char| c.is_alphabetic() || c == ' ').filter_map(|number| number.parse().ok()).collect()
}

/// Each line of some path data as points at most 3 apart, without the arrowheads.
fn lines(data: &str) -> Vec<Line> {
    let line = |subpath: &str| {
        let mut commands = subpath.split(['L', 'Q']).map(numbers);
        let mut points: Line = vec![commands.next().unwrap().try_into().unwrap()];
        for command in commands {
            let (from, to) =
                (*points.last().unwrap(), [command[command.len() - 2], command[command.len() - 1]]);
            let control = [command[0], command[1]];
            let count = (distance(from, control) + distance(control, to)) as usize * 2 / 3 + 1;
            let at = |t: f32, axis: usize| {
                (1.0 - t) * (1.0 - t) * from[axis] + 2.0 * t * (1.0 - t) * control[axis] + t * t * to[axis]
            };
            points.extend((1..=count).map(|index| [0, 1].map(|axis| at(index as f32 / count as f32, axis))));
        }
        points
    };
    let is_head = |subpath: &str| {
        !subpath.contains('Q') && numbers(subpath).len() == 6 && subpath.matches('L').count() == 1
    };
    data.split('M').skip(1).filter(|subpath| !is_head(subpath)).map(line).collect()
}

/// The boxes and the lines of a picture.
struct Drawn {
    /// Left, top, right and bottom.
    boxes: Vec<[f32; 4]>,
    edges: Vec<Line>,
    path: Vec<Line>,
}

impl Drawn {
    fn new(svg: &str, path: &str) -> Self {
        let corners = |subpath: &str| {
            // `x y h width a (7 numbers) v height`, from the end of the top left corner.
            let figures = numbers(subpath);
            let (left, top) = (figures[0] - CORNER_RADIUS, figures[1]);
            [left, top, left + figures[2] + 2.0 * CORNER_RADIUS, top + figures[10] + 2.0 * CORNER_RADIUS]
        };
        let boxes = data(svg, "vertices").split('M').skip(1).map(corners).collect();
        Self { boxes, edges: lines(data(svg, "edges")), path: lines(path) }
    }

    /// How far a point is from a box; below 0 inside it.
    fn outside(&self, index: usize, [x, y]: Point) -> f32 {
        let [left, top, right, bottom] = self.boxes[index];
        let beyond =
            |low: f32, at: f32, high: f32| (low + CORNER_RADIUS - at).max(at - high + CORNER_RADIUS).max(0.0);
        beyond(left, x, right).hypot(beyond(top, y, bottom)) - CORNER_RADIUS
    }

    /// The boxes at which a line begins and ends.
    fn ends(&self, line: &Line) -> [usize; 2] {
        [line[0], line[line.len() - 1]].map(|end| {
            let touched: Vec<_> =
                (0..self.boxes.len()).filter(|&index| self.outside(index, end) < 5.0).collect();
            assert_eq!(touched.len(), 1, "a line ends at {end:?}");
            touched[0]
        })
    }

    fn edges_behind_a_box(&self) -> usize {
        let is_behind = |line: &&Line| {
            let ends = self.ends(line);
            let mut others = (0..self.boxes.len()).filter(|index| !ends.contains(index));
            others.any(|index| line.iter().any(|&point| self.outside(index, point) < 2.0))
        };
        self.edges.iter().chain(&self.path).filter(is_behind).count()
    }

    /// For each arc that runs against the path, whether the path covers its head or its middle.
    fn reverse_arcs_hidden(&self) -> Vec<bool> {
        let hides = |step: &Line| {
            let [from, to] = self.ends(step);
            let reverse = self.edges.iter().find(|edge| self.ends(edge) == [to, from])?;
            let is_covered = |point: Point| step.iter().any(|&other| distance(point, other) < PATH_REACH);
            Some(is_covered(reverse[reverse.len() - 1]) || is_covered(reverse[reverse.len() / 2]))
        };
        self.path.iter().filter_map(hides).collect()
    }

    /// Asserts both properties, and returns how many reverse arcs the second was about.
    #[track_caller]
    fn assert_readable(&self, is_directed: bool, case: &str) -> usize {
        assert_eq!(self.edges_behind_a_box(), 0, "{case}");
        let hidden = if is_directed { self.reverse_arcs_hidden() } else { Vec::new() };
        assert!(!hidden.contains(&true), "{case}");
        hidden.len()
    }
}

const WORDS: [&str; 8] =
    ["Logic", "of", "Data", "Structures", "Introduction", "and", "Wahrscheinlichkeitstheorie", "X"];

/// A DOT file, and its edges among vertices that are numbered as they are declared.
fn random_graph(random: &mut Random, is_directed: bool, is_placed: bool) -> (String, Vec<(usize, usize)>) {
    let (size, most_words) = (4 + random.below(16), random.pick(&[1, 3, 6]));
    let mut names = Vec::new();
    for index in 0..size {
        let words: String =
            (0..random.below(most_words)).map(|_| format!("{} ", random.pick(&WORDS))).collect();
        names.push(format!("\"{words}v{index}\""));
    }
    // Long chains are laid out in a way of their own.
    let chain = (1..random.pick(&[2, size])).map(|index| (index - 1, index));
    let mut edges: Vec<_> = chain.chain(random.edges(size).into_iter().take(random.pick(&[3, 99]))).collect();
    let reversed: Vec<_> =
        edges.iter().filter(|_| random.below(3) == 0).map(|&(from, to)| (to, from)).collect();
    edges.extend(reversed);
    // With no arc back, the graph is not drawn as undirected.
    names.push("last".to_owned());
    edges.push((0, size));

    let (kind, link) = if is_directed { ("digraph", "->") } else { ("graph", "--") };
    let place = |index: usize| {
        if is_placed { format!(" [pos=\"{},{}\"]", index % 4, index / 4) } else { String::new() }
    };
    let vertices: String =
        names.iter().enumerate().map(|(index, name)| format!("{name}{};\n", place(index))).collect();
    let links: String =
        edges.iter().map(|&(from, to)| format!("{} {link} {};\n", names[from], names[to])).collect();
    (format!("{kind} {{\n{vertices}{links}}}"), edges)
}

/// With the farthest vertex as the goal, so that the path is long.
fn picture(dot: &str, layout: Layout) -> String {
    let open = problem(dot);
    let goal = open
        .search()
        .filter(|event| matches!(event, bfs_trace::Event::Dequeue { .. }))
        .last()
        .unwrap()
        .node();
    let search =
        bfs_trace::Problem::new(open.space().clone(), open.starts(), &[goal], open.rules().clone()).unwrap();
    let (mut picture, mut svg) = (Picture::default(), Vec::new());
    picture.layout = layout;
    picture.write(&search, search.search(), &mut svg).unwrap();
    String::from_utf8(svg).unwrap()
}

#[test]
fn every_edge_of_a_random_graph_can_be_followed() {
    let mut reverse_arcs = 0;
    for seed in 0..rounds("BFS_TRACE_PICTURES", 60) {
        let (is_directed, is_placed) = (seed % 3 != 0, seed % 5 == 0);
        let (dot, edges) = random_graph(&mut Random::new(seed), is_directed, is_placed);
        let shown =
            |[from, to]: [usize; 2]| if is_directed { [from, to] } else { [from.min(to), from.max(to)] };
        for layout in [Layout::Distance, Layout::Neutral] {
            let (svg, case) = (picture(&dot, layout), format!("seed {seed}, {layout:?}:\n{dot}"));
            let drawn = Drawn::new(&svg, data(&svg, "path"));
            let joined: BTreeSet<_> = drawn.edges.iter().map(|edge| shown(drawn.ends(edge))).collect();
            assert_eq!(joined, edges.iter().map(|&(from, to)| shown([from, to])).collect(), "{case}");
            reverse_arcs += drawn.assert_readable(is_directed, &case);
        }
    }
    assert!(reverse_arcs > 30, "only {reverse_arcs} reverse arcs were tried");
}

#[test]
fn the_measure_finds_both_faults() {
    let square = |x: u32| format!("M{x} 0h16a14 14 0 0 1 14 14v16a14 14 0 0 1 -14 14z");
    let boxes = [14, 114, 214].map(square).concat();
    let svg = format!(r#"class="vertices" d="{boxes}" class="edges" d="M47 22L197 22M97 22L47 22""#);
    let drawn = Drawn::new(&svg, "M47 22L97 22");
    assert_eq!((drawn.edges_behind_a_box(), drawn.reverse_arcs_hidden()), (1, vec![true]));
}

#[test]
fn courses_with_long_names_can_be_read_from_any_start() {
    let dot = include_str!("courses.dot");
    let names: BTreeSet<&str> =
        Regex::new(r#""[^"]+""#).unwrap().find_iter(dot).map(|name| name.as_str()).collect();
    assert_eq!(names.len(), 12);
    for name in names {
        let svg = picture(&dot.replacen('{', &format!("{{{name};"), 1), Layout::Distance);
        Drawn::new(&svg, data(&svg, "path")).assert_readable(true, name);
    }
}

/// So large that edges take the first way that is clear.
#[test]
fn no_edge_of_a_large_graph_runs_behind_a_box() {
    let mut random = Random::new(0);
    let mut near = |from: usize| format!("v{from} -> v{};\n", (from + 1 + random.below(12)).min(399));
    let edges: String = (0..399).flat_map(|from| [from; 2]).map(&mut near).collect();
    let svg = picture(&format!("digraph {{\n{edges}}}"), Layout::Distance);
    let drawn = Drawn::new(&svg, data(&svg, "path"));
    assert!(drawn.boxes.len() * drawn.edges.len() > 200_000);
    drawn.assert_readable(true, "the large graph");
}

/// The page keeps a graph's places when its rules change, though the boxes grow.
#[test]
fn edges_stay_clear_in_the_page_after_an_edit() {
    for seed in 0..10 {
        let (dot, _) = random_graph(&mut Random::new(seed), true, seed % 2 == 0);
        let setup = [["text", &dot], ["start", "last"], ["goal", "last"], ["restart", "yes"]];
        let request = json!({"setup": setup, "ask": "player"}).to_string();
        let player: Value =
            serde_json::from_slice(&bfs_trace::answer_page(request.as_bytes()).unwrap()).unwrap();
        for layout in [&player, &player["unsolved"]] {
            let drawn = Drawn::new(layout["back"].as_str().unwrap(), layout["pathArrows"].as_str().unwrap());
            assert!(drawn.edges.len() > 2);
            drawn.assert_readable(true, &dot);
        }
    }
}

#[test]
fn no_branch_of_a_puzzle_runs_behind_a_state() {
    for puzzle in ["jugs=8,5,3", "lock=3 --steps 9", "slide --start 123/405/678 --steps 40"] {
        let svg = pipe(&format!("export --format svg --puzzle {puzzle}"), "").ok();
        let drawn = Drawn::new(&svg, "");
        assert!(drawn.edges.len() > 30);
        drawn.assert_readable(true, puzzle);
    }
}
