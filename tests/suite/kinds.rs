//! Islands, thin walls, puzzles and explored graphs, against searches that share no code with ours.

use std::collections::HashMap;
use std::hash::Hash;

use bfs_trace::{
    Ended, ErrorKind, Event, Graph, Grid, Mark, Mistake, Node, Problem, Puzzle, Rules, SkipReason, Trace,
    write_json,
};
use pathfinding::prelude::{bfs_reach, dijkstra_all};
use serde_json::{Value, json};

use crate::random::Random;
use crate::support::{assert_says, csv_rows, of_events, pipe, problem_with, run, table};

fn dequeues(problem: &Problem) -> Vec<(String, u32)> {
    let name = |event| {
        if let Event::Dequeue { node, dist } = event {
            Some((problem.space().name(node), dist))
        } else {
            None
        }
    };
    problem.search().filter_map(name).collect()
}

/// Another crate's order of visits, each with another algorithm's distance.
fn reference<S: Clone + Eq + Hash>(
    start: S,
    next: impl Fn(&S) -> Vec<S>,
    name: impl Fn(&S) -> String,
) -> Vec<(String, u32)> {
    let costs = dijkstra_all(&start, |state| next(state).into_iter().map(|next| (next, 1)));
    bfs_reach(start, &next)
        .map(|state| (name(&state), costs.get(&state).map_or(0, |found| found.1)))
        .collect()
}

fn around((row, col): (i32, i32)) -> [(i32, i32); 4] {
    [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]
}

fn restarting() -> Rules {
    let mut rules = Rules::default();
    rules.restart = true;
    rules
}

#[test]
fn restarts_sweep_random_grids_row_by_row() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let rows: Vec<String> = (0..5)
            .map(|row| {
                (0..6).map(|col| if row + col == 9 { '.' } else { random.pick(&['.', '#']) }).collect()
            })
            .collect();
        let is_open = |&(row, col): &(i32, i32)| {
            rows.get(row as usize).and_then(|row| row.as_bytes().get(col as usize)) == Some(&b'.')
        };
        let name = |&(row, col): &(i32, i32)| format!("({row},{col})");
        let (mut expected, mut sizes) = (Vec::<(String, u32)>::new(), Vec::new());
        for cell in (0..30).map(|index| (index / 6, index % 6)).filter(is_open) {
            if expected.iter().all(|(seen, _)| *seen != name(&cell)) {
                let island =
                    reference(cell, |&cell| around(cell).into_iter().filter(is_open).collect(), name);
                sizes.push(island.len());
                expected.extend(island);
            }
        }
        let problem = Problem::new(Grid::from_rows(&rows).unwrap(), &[], &[], restarting()).unwrap();
        assert_eq!(dequeues(&problem), expected, "seed {seed}");
        assert_eq!(
            problem.solve().search_of(Node::cell(4, 5)).map(|search| search <= sizes.len()),
            Some(true)
        );
        let mut late = restarting();
        late.mark = Mark::Dequeue;
        for problem in [problem.with_rules(late).unwrap(), problem] {
            assert_eq!(problem.solve().outcome().unwrap().sizes, sizes, "seed {seed}");
        }
    }
}

#[test]
fn restarts_go_by_number_or_else_in_the_order_named() {
    let order = |edges: &str| {
        let problem = problem_with(edges, |rules| rules.restart = true);
        dequeues(&problem).into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(order("10 -- 11\n9 -- 30\n1 -- 20\n"), "1 20 9 30 10 11");
    assert_eq!(order("z y\nb a\n"), "z y b a");
}

#[test]
fn a_bound_between_two_searches_is_a_limit() {
    // Each lone cell takes an enqueue, a dequeue and four skips.
    for (most, ended) in [(6, Ended::Limit), (7, Ended::Limit), (12, Ended::Exhausted)] {
        let problem = problem_with(".#.", |rules| (rules.restart, rules.max_events) = (true, Some(most)));
        assert_eq!(problem.solve().outcome().unwrap().ended, ended);
    }
}

#[test]
fn outputs_number_the_searches_and_give_their_sizes() {
    let islands = problem_with("..#\n##G\n", |rules| rules.restart = true);
    let rows = csv_rows(&table(&islands, |table| table.format = bfs_trace::TableFormat::Csv));
    let starts: Vec<_> = rows.iter().map(|row| [&row[0], &row[1], &row[2], &row[4]]).collect();
    assert_eq!(starts[3..], [["1", "2", "(0,1)", ""], ["2", "", "", "(1,2)"], ["2", "3", "(1,2)", ""]]);
    assert_says(
        &table(&islands, |_| ()),
        &["2 searches", "reaches: 2, 1.", "not reached from the start. Search 2"],
    );
    assert_eq!(pipe("solve --restart --format json", "#.#\n.#.\n..#").json()["sizes"], json!([1, 3, 1]));
}

#[test]
fn random_thin_walls_block_moves_and_not_cells() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let is_inside = |&(row, col): &(i32, i32)| (0..4).contains(&row) && (0..5).contains(&col);
        let mut pairs = Vec::new();
        for _ in 0..12 {
            let cell = (random.below(4) as i32, random.below(5) as i32);
            pairs.extend(Some(random.pick(&around(cell))).filter(is_inside).map(|next| (cell, next)));
        }
        let is_free = |a, b| !pairs.contains(&(a, b)) && !pairs.contains(&(b, a));
        let next = |&cell: &(i32, i32)| {
            around(cell).into_iter().filter(|next| is_inside(next) && is_free(cell, *next)).collect()
        };
        let barriers = pairs.iter().map(|&(a, b)| (Node::cell(a.0, a.1), Node::cell(b.0, b.1)));
        let grid = Grid::from_rows(&["....."; 4]).unwrap().with_barriers(barriers).unwrap();
        let problem = Problem::new(grid, &[], &[], Rules::default()).unwrap();
        assert_eq!(
            dequeues(&problem),
            reference((0, 0), next, |(row, col)| format!("({row},{col})")),
            "seed {seed}"
        );
    }
}

fn hairpin(rules: Rules) -> bfs_trace::Result<Problem> {
    let grid = Grid::from_rows(&["..", ".."])?.with_barriers([(Node::cell(0, 1), Node::cell(0, 0))])?;
    Problem::new(grid, &[], &[Node::cell(0, 1)], rules)
}

#[test]
fn a_thin_wall_is_drawn_and_skipped_as_a_wall() {
    let problem = hairpin(Rules::default()).unwrap();
    let skip = Event::Skip { node: Node::cell(0, 1), from: Some(Node::cell(0, 0)), reason: SkipReason::Wall };
    assert!(problem.search().any(|event| event == skip) && problem.edge_count() == 3);
    assert_says(
        &table(&problem, |table| table.blank = true),
        &["+---+---+ 0 | S | G | + + + 1 | . . | +---+---+"],
    );
    for (mistake, moves) in [(Mistake::IgnoresWalls, 1), (Mistake::SwappedBounds, 3)] {
        let mut rules = Rules::default();
        rules.mistake = Some(mistake);
        assert_eq!(hairpin(rules).unwrap().solve().outcome().unwrap().moves, Some(moves));
    }
    let mut rules = Rules::default();
    rules.moves = bfs_trace::Move::eight();
    assert_says(&hairpin(rules).unwrap_err().to_string(), &["down-right means nothing"]);
}

fn searched(puzzle: Puzzle, start: &str) -> Vec<(String, u32)> {
    let starts = puzzle.states(start).unwrap();
    dequeues(&Problem::new(puzzle, &starts, &[], Rules::default()).unwrap())
}

fn joined(digits: &[u32], between: &str) -> String {
    digits.iter().map(u32::to_string).collect::<Vec<_>>().join(between)
}

#[test]
fn random_jugs_pour_as_described() {
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let sizes: Vec<u32> = (0..2 + random.below(2)).map(|_| 1 + random.below(9) as u32).collect();
        let next = |now: &Vec<u32>| {
            let with = |changes: &[(usize, u32)]| {
                let changes: HashMap<usize, u32> = changes.iter().copied().collect();
                (0..now.len()).map(|jug| *changes.get(&jug).unwrap_or(&now[jug])).collect()
            };
            let mut next: Vec<Vec<u32>> = (0..now.len()).map(|jug| with(&[(jug, sizes[jug])])).collect();
            next.extend((0..now.len()).map(|jug| with(&[(jug, 0)])));
            for (a, b) in
                (0..now.len()).flat_map(|a| (0..now.len()).map(move |b| (a, b))).filter(|(a, b)| a != b)
            {
                let total = now[a] + now[b];
                next.push(with(&[(a, total.saturating_sub(sizes[b])), (b, total.min(sizes[b]))]));
            }
            next
        };
        let start: Vec<u32> = sizes.iter().map(|&size| random.below(size as usize + 1) as u32).collect();
        let found = searched(Puzzle::jugs(&sizes).unwrap(), &joined(&start, ","));
        assert_eq!(found, reference(start, next, |state| joined(state, ",")), "seed {seed}");
    }
}

#[test]
fn random_locks_turn_round_their_dead_ends() {
    for seed in 0..30 {
        let mut random = Random::new(seed);
        let dead: Vec<usize> = (0..30).map(|_| 1 + random.below(99)).collect();
        let next = |&n: &usize| {
            let turned =
                [(n + 10) % 100, (n + 90) % 100, n / 10 * 10 + (n + 1) % 10, n / 10 * 10 + (n + 9) % 10];
            turned.into_iter().filter(|next| !dead.contains(next)).collect()
        };
        let lock = Puzzle::lock(2).unwrap();
        let states: Vec<Node> = dead.iter().flat_map(|n| lock.states(&format!("{n:02}")).unwrap()).collect();
        assert_eq!(
            searched(lock.with_dead_ends(states), "00"),
            reference(0, next, |n| format!("{n:02}")),
            "seed {seed}"
        );
    }
}

#[test]
fn random_boards_slide_as_described() {
    for seed in 0..12 {
        let (mut random, (rows, cols)) = (Random::new(seed), [(2, 2), (2, 3), (3, 2)][seed % 3]);
        let mut start: Vec<u32> = (0..(rows * cols) as u32).collect();
        (1..start.len()).for_each(|place| start.swap(place, random.below(place + 1)));
        let next = |tiles: &Vec<u32>| {
            let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
            let is_beside = |&other: &usize| {
                other < tiles.len()
                    && (other / cols).abs_diff(blank / cols) + (other % cols).abs_diff(blank % cols) == 1
            };
            let swapped = |other: usize| {
                let mut tiles = tiles.clone();
                tiles.swap(blank, other);
                tiles
            };
            [blank.wrapping_sub(cols), blank + cols, blank.wrapping_sub(1), blank + 1]
                .into_iter()
                .filter(is_beside)
                .map(swapped)
                .collect()
        };
        let name =
            |tiles: &Vec<u32>| tiles.chunks(cols).map(|row| joined(row, "")).collect::<Vec<_>>().join("/");
        let found = searched(Puzzle::slide(rows as u32, cols as u32).unwrap(), &name(&start));
        assert_eq!(found, reference(start, next, name), "seed {seed}");
    }
}

#[test]
fn a_state_is_read_as_people_type_it() {
    let start = |puzzle: &str, typed: &str| {
        let scratch = crate::support::Scratch::new();
        let arguments = ["export", "--max-events", "1", "--puzzle", puzzle, "--start", typed];
        crate::support::Ran::of(scratch.command(crate::support::BINARY).args(arguments), b"").json()["starts"]
            .clone()
    };
    for typed in [
        "123/406/758",
        "123406758",
        "1 2 3 / 4 _ 6 / 7 5 8",
        "[[1,2,3],[4,0,6],[7,5,8]]",
        "1,2,3,4,0,6,7,5,8",
    ] {
        assert_eq!(start("slide", typed), json!(["123/406/758"]), "{typed}");
    }
    for typed in ["1234/5678/9abc/def0", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0"] {
        assert_eq!(start("SLIDE", typed), json!(["1,2,3,4/5,6,7,8/9,10,11,12/13,14,15,0"]), "{typed}");
    }
    assert_eq!(start("slide", "[[1,2,3],[4,0,5]]"), json!(["123/405"]));
    assert_eq!(start("jugs = 12, 3", "(10, 2)"), json!(["10,2"]));
    assert_eq!(start("jugs=1,2", "*,2"), json!(["0,2", "1,2"]));
    assert_eq!(start("lock", "042"), json!(["042"]));
}

#[test]
fn what_means_nothing_for_a_puzzle_is_refused() {
    for (options, message) in [
        ("jugs=4,3 --moves 8", "--moves is for grids, and this is a puzzle"),
        ("jugs=4,3 --restart", "--restart means nothing"),
        ("jugs=4,3 --directed", "this is a puzzle"),
        ("jugs=4,3 --base 1", "this is a puzzle"),
        ("jugs=4,3 --as grid", "--as says how to read a text"),
        ("jugs=4,3 --mistake off-by-one", "needs a grid"),
        ("jugs=4,3 --goal 5,0", "`5` is not from 0 to 4"),
        ("jugs=4,3 --goal 2", "it has 1 amount, not 2"),
        ("jugs=4", "2 to 6 jugs"),
        ("lock=4 --wall 0000", "the start 0000 is a dead end"),
        ("lock=8 --goal ********", "limit of 100,000"),
        ("slide", "needs a start"),
        ("slide --start 113/406/758", "the tile 1 twice"),
        ("slide --start 12/345", "is not a state"),
        ("hanoi", "no puzzle named `hanoi`"),
    ] {
        run(&format!("solve --puzzle {options}")).says(2, &[message]);
    }
}

#[test]
fn an_endless_exploration_is_refused() {
    assert_eq!(Graph::explore(0u32, |n| [n + 1]).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn new_kinds_are_saved_as_version_2_and_open_whole() {
    let schema = jsonschema::validator_for(&run("schema").json()).unwrap();
    let board = Puzzle::slide(2, 2).unwrap();
    let [start, dead_end] = ["12/30", "01/32"].map(|typed| board.states(typed).unwrap());
    let saved = [
        problem_with(".#.", |rules| rules.restart = true),
        hairpin(Rules::default()).unwrap(),
        Problem::new(board.with_dead_ends(dead_end), &start, &[], Rules::default()).unwrap(),
    ]
    .map(|problem| {
        let mut bytes = Vec::new();
        write_json(&problem, problem.search(), &mut bytes).unwrap();
        let trace = Trace::read(&bytes[..]).unwrap();
        assert!(trace.problem == problem && trace.events.map(Result::unwrap).eq(problem.search()));
        pipe("compare -", &bytes).ok();
        serde_json::from_slice::<Value>(&bytes).unwrap()
    });
    assert!(saved.iter().all(|trace| trace["version"] == 2 && schema.is_valid(trace)));
    assert_eq!((&saved[0]["rules"]["restart"], &saved[0]["starts"]), (&json!(true), &json!([[0, 0]])));
    assert_eq!(saved[1]["space"]["barriers"], json!([[[0, 0], [0, 1]]]));
    assert_eq!(
        saved[2]["events"][3],
        json!({"event": "skip", "node": "12/30", "from": "12/30", "move": "down", "reason": "out_of_bounds"})
    );
    let jugs = run("export --puzzle jugs=4,3").json();
    assert_eq!(
        of_events(&jugs, "enqueue", "move")[1..5],
        ["fill the 4", "fill the 3", "fill the 3", "pour the 4 into the 3"]
    );
}
