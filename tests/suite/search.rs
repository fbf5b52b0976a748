//! The library's search: its invariants at every event, and its distances against another crate's.

use std::collections::{HashMap, HashSet, VecDeque};

use bfs_trace::{
    Ended, Event, Graph, Grid, Mark, Move, Node, Order, Problem, Replay, Rules, SkipReason, Space, Stop,
};
use serde_json::json;

use crate::random::Random;
use crate::support::{MAZE, of_events, pipe, run};

/// Every neighbour that is tried from each open node, with what keeps it out.
type Tries = HashMap<Node, Vec<(Node, Option<SkipReason>)>>;

fn random_grid(random: &mut Random) -> (Space, Tries) {
    let rows: Vec<String> = random.maze().iter().map(|row| row.replace(['S', 'G'], ".")).collect();
    let obstacle =
        |row: i32, col: i32| match rows.get(row as usize).and_then(|row| row.chars().nth(col as usize)) {
            None => Some(SkipReason::OutOfBounds),
            Some(symbol) => (symbol == '#').then_some(SkipReason::Wall),
        };
    let cells = (0..9).flat_map(|row| (0..9).map(move |col| (row, col)));
    let tries = cells.filter(|&(row, col)| obstacle(row, col).is_none()).map(|(row, col)| {
        let around = [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)];
        (Node::cell(row, col), around.map(|(row, col)| (Node::cell(row, col), obstacle(row, col))).into())
    });
    (Grid::from_rows(&rows).unwrap().into(), tries.collect())
}

fn random_graph(random: &mut Random) -> (Space, Tries) {
    let mut graph = if random.below(2) == 0 { Graph::directed() } else { Graph::undirected() };
    let mut tries = Tries::new();
    for (from, to) in random.edges(12) {
        graph.add_edge(&from.to_string(), &to.to_string()).unwrap();
        let [from, to] = [from, to].map(|name| graph.vertex(&name.to_string()).unwrap());
        tries.entry(from).or_default().push((to, None));
        tries.entry(to).or_default().extend((!graph.is_directed()).then_some((from, None)));
    }
    (graph.into(), tries)
}

fn assert_invariants(problem: &Problem, tries: &Tries) {
    let marks_late = problem.rules().mark == Mark::Dequeue;
    let (mut queue, mut marked, mut untried) = (VecDeque::new(), HashSet::new(), VecDeque::new());
    let (mut current, mut replay) = (None, Replay::new(problem));
    for event in problem.search() {
        match event {
            Event::Dequeue { node, dist } => {
                assert_eq!((queue.pop_front(), untried.len()), (Some((node, dist)), 0));
                let is_repeat = marks_late && !marked.insert(node);
                untried = if is_repeat { [(node, None)].into() } else { tries[&node].clone().into() };
                current = (!is_repeat).then_some((node, dist));
            }
            Event::Enqueue { node, from, dist } => {
                assert_eq!(current.map(|(node, _)| node), from);
                assert_eq!(current.map_or(0, |(_, near)| near + 1), dist);
                assert!(from.is_none() || untried.pop_front() == Some((node, None)));
                assert!(if marks_late { !marked.contains(&node) } else { marked.insert(node) });
                queue.push_back((node, dist));
                assert!(dist <= queue[0].1 + 1, "the queue spans two layers at most");
            }
            Event::Skip { node, from, reason } => {
                let (tried, obstacle) = untried.pop_front().unwrap();
                assert_eq!((tried, current.map(|(node, _)| node)), (node, from));
                assert_eq!(
                    obstacle.or(marked.contains(&node).then_some(SkipReason::AlreadyVisited)),
                    Some(reason)
                );
            }
            _ => unreachable!(),
        }
        replay.apply(event).unwrap();
        assert!(replay.queue().eq(queue.iter().map(|&(node, _)| node)));
    }
    assert!(queue.is_empty() && untried.is_empty());
}

#[test]
fn random_searches_keep_their_invariants_and_agree_with_pathfinding() {
    for seed in 0..400 {
        let mut random = Random::new(seed);
        let (space, tries) = if seed % 2 == 0 { random_grid(&mut random) } else { random_graph(&mut random) };
        let mut nodes: Vec<Node> = tries.keys().copied().collect();
        nodes.sort();
        let starts: Vec<Node> = (0..=random.below(2)).map(|_| random.pick(&nodes)).collect();
        let mut rules = Rules::default();
        rules.mark = random.pick(&[Mark::Enqueue, Mark::Dequeue]);
        let problem = Problem::new(space, &starts, &[], rules).unwrap();
        assert_invariants(&problem, &tries);

        let open = |node: &Node| -> Vec<Node> {
            tries[node].iter().filter(|(_, obstacle)| obstacle.is_none()).map(|&(next, _)| next).collect()
        };
        let replay = problem.solve();
        for &node in &nodes {
            let paths =
                starts.iter().filter_map(|start| pathfinding::prelude::bfs(start, open, |&at| at == node));
            let moves = paths.map(|path| path.len() as u32 - 1).min();
            assert_eq!(
                (replay.distance(node), replay.has_path(node)),
                (moves, moves.is_some()),
                "seed {seed}"
            );
            assert_eq!(problem.neighbours(node), open(&node));
            let path = replay.path(node).unwrap_or_default();
            assert_eq!(path.len() as u32, moves.map_or(0, |moves| moves + 1));
            assert!(
                path.windows(2)
                    .all(|hop| open(&hop[0]).contains(&hop[1]) && replay.parent(hop[1]) == Some(hop[0]))
            );
        }
    }
}

fn corridor(rules: Rules) -> Problem {
    Problem::new(Grid::from_rows(&["....#."]).unwrap(), &[], &[Node::cell(0, 2)], rules).unwrap()
}

#[test]
fn an_unknown_node_has_no_path() {
    let problem = corridor(Rules::default());
    let replay = problem.solve();
    for node in [Node::cell(-1, 0), Node::cell(0, 4), Node::cell(0, 5), Node::cell(i32::MAX, i32::MIN)] {
        assert_eq!((replay.path(node), replay.distance(node), replay.parent(node)), (None, None, None));
        assert_eq!(problem.neighbours(node), []);
    }
    assert_eq!((problem.space().vertex_count(), problem.edge_count()), (6, 3));
}

#[test]
fn a_stopping_rule_ends_right_after_its_event() {
    let (node, from) = (Node::cell(0, 2), Some(Node::cell(0, 1)));
    for (stop, last) in [
        (Stop::Enqueue, Event::Enqueue { node, from, dist: 2 }),
        (Stop::Dequeue, Event::Dequeue { node, dist: 2 }),
    ] {
        let mut rules = Rules::default();
        rules.stop = stop;
        let problem = corridor(rules);
        assert_eq!(problem.search().last(), Some(last));
        assert_eq!(problem.solve().outcome().unwrap().ended, Ended::Goal);
    }
}

#[test]
fn a_bound_on_events_is_a_limit_only_if_the_search_had_more() {
    // One enqueue, and four steps of a dequeue and four tries.
    for most in 1..=22 {
        let mut rules = Rules::default();
        rules.max_events = Some(most);
        let problem = corridor(rules);
        assert_eq!(problem.search().count(), most.min(21));
        let ended = if most < 21 { Ended::Limit } else { Ended::Exhausted };
        assert_eq!(problem.solve().outcome().unwrap().ended, ended, "{most}");
    }
    // The last event is a dropped repeat.
    let last =
        |most| pipe(&format!("solve --mark dequeue --format json --max-events {most}"), "a b\na b").json();
    assert_eq!(last(9)["ended"], "exhausted");
}

#[test]
fn a_search_of_the_library_takes_other_moves_and_orders() {
    let mut rules = Rules::default();
    (rules.moves, rules.order) = (Move::eight(), Order::Sorted);
    let centre = Node::cell(1, 1);
    let problem = Problem::new(Grid::from_rows(&["..."; 3]).unwrap(), &[centre], &[], rules).unwrap();
    let row_major = (0..9).map(|index| Node::cell(index / 3, index % 3)).filter(|&cell| cell != centre);
    assert_eq!(problem.neighbours(centre), row_major.collect::<Vec<_>>());
}

#[test]
fn options_set_the_order_of_neighbours() {
    let enqueued = |options: &str, input: &str| {
        json!(of_events(&pipe(&format!("export {options}"), input).json(), "enqueue", "node"))
    };
    let star = "c v10\nc v2\nc v3\n";
    assert_eq!(enqueued("", star), json!(["c", "v10", "v2", "v3"]));
    assert_eq!(enqueued("--order reversed", star), json!(["c", "v3", "v2", "v10"]));
    assert_eq!(enqueued("--order sorted", star), json!(["c", "v2", "v3", "v10"]));
    assert_eq!(enqueued("--order sorted", "5 10\n5 2\n5 1\n"), json!(["1", "5", "2", "10"]));
    assert_eq!(enqueued("--start v3 --start v2 --start v3", star), json!(["v3", "v2", "c", "v10"]));
    let cross = "#.#\n.S.\n#.#\n";
    assert_eq!(enqueued("--moves ULDR", cross), json!([[1, 1], [0, 1], [1, 0], [2, 1], [1, 2]]));
    assert_eq!(enqueued("--moves left,up", cross), json!([[1, 1], [1, 0], [0, 1]]));
    let knight = run("export --example maze --moves knight").json();
    assert_eq!(
        knight["rules"]["moves"],
        json!([[-2, 1], [-1, 2], [1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1]])
    );
}

#[test]
fn base_and_coords_change_what_is_typed_and_shown_but_not_the_trace() {
    let options = "--base 1 --coords xy --start 4,1 --goal 1,3";
    assert_eq!(pipe(&format!("export {options}"), MAZE).json()["starts"], json!([[0, 3]]));
    pipe(&format!("solve {options}"), MAZE).says(0, &["(4,1) -> (4,2) -> (4,3) -> (3,3) -> (2,3) -> (1,3)"]);
}

#[test]
fn solve_gives_the_answers_of_the_articles() {
    run("solve --example graph")
        .says(0, &["vertices: 7", "edges: 6", "neighbours of 0: 3 2 1", "yes", "0 -> 3 -> 6"]);
    pipe("solve --undirected", "A -> B").says(0, &["and 1 edge;", "edges: 1 (2 if each direction counts)"]);
    run("solve --example maze").says(0, &["0 [0] 1 # 7", "2 [2] [3] [4] [5]"]);
    let unreachable = pipe("solve --format json", "S#G").json();
    let expected = json!({"goal": null, "moves": null, "path": [], "reached": 1, "dequeued": 1, "ended": "exhausted", "vertices": 3, "edges": 0,
        "expanded": 1, "farthest": 0, "unreached": 1, "searches": 1, "directions": null});
    assert_eq!(unreachable, expected);
}

#[test]
fn a_replay_lets_a_skip_name_a_cell_outside_a_grid_but_no_other_stranger() {
    let mut graph = Graph::undirected();
    let vertex = graph.add_vertex("a").unwrap();
    let spaces: [Space; 2] = [Grid::from_rows(&["."]).unwrap().into(), graph.into()];
    let accepted = spaces.map(|space| {
        let problem = Problem::new(space, &[], &[], Rules::default()).unwrap();
        [Node::cell(-1, 0), vertex].map(|node| {
            Replay::new(&problem).apply(Event::Skip { node, from: None, reason: SkipReason::Wall }).is_ok()
        })
    });
    assert_eq!(accepted, [[true, false], [false, true]]);
}
