//! `check` on islands, walls between cells and puzzles.

use bfs_trace::{Check, Column, Grid, Mark, Node, Per, Problem, Puzzle, Rules, Stop, TableFormat};

use super::support::check_with;
use crate::support::{Scratch, problem_with, table};

fn puzzle(puzzle: Puzzle, start: &str, goal: &str) -> (Problem, Check) {
    let (starts, goals) = (puzzle.states(start).unwrap(), puzzle.states(goal).unwrap());
    (Problem::new(puzzle, &starts, &goals, Rules::default()).unwrap(), Check::default())
}

/// Two by two, with a wall to the right of the start.
fn thin_walls() -> (Problem, Check) {
    let grid = Grid::from_rows(&["..", ".."])
        .unwrap()
        .with_barriers([(Node::cell(0, 0), Node::cell(0, 1))])
        .unwrap();
    (Problem::new(grid, &[], &[], Rules::default()).unwrap(), Check::default())
}

#[test]
fn jugs_are_read_however_they_are_printed() {
    let jugs = puzzle(Puzzle::jugs(&[4, 3]).unwrap(), "0,0", "1,3");
    let (queue, stack) = (
        [(0, 0, 0), (4, 0, 1), (0, 3, 1), (4, 3, 2), (1, 3, 2)],
        [(0, 0, 0), (4, 0, 1), (4, 3, 2), (1, 3, 2)],
    );
    let prints: [&dyn Fn((i32, i32, i32)) -> String; 5] = [
        &|(a, b, _)| format!("({a}, {b})\n"),
        &|(a, b, _)| format!("[{a}, {b}] "),
        &|(a, b, dist)| format!("{a} {b} {dist}\n"),
        &|(a, b, dist)| format!("state '{a},{b}' depth {dist}\n"),
        &|(a, b, _)| format!("Big: {a}L | Small: {b}L\n"),
    ];
    for print in prints {
        check_with(&jugs, &queue.map(print).concat()).says(0, &["Read 5 entries, each a state"]);
        check_with(&jugs, &stack.map(print).concat()).says(1, &["Entry 3", "the mistake stack"]);
    }
    check_with(&jugs, "(0, 0)\n(4, 0)\n(0, 5)\n").says(1, &["`0,5` is not a state"]);
}

#[test]
fn a_lock_may_drop_its_dead_ends_after_the_dequeue() {
    let lock = Puzzle::lock(2).unwrap();
    let lock = puzzle(lock.clone().with_dead_ends(lock.states("10").unwrap()), "00", "09");
    for log in [
        "00 90 01 09",
        "00 0\n10 1\n90 1\n01 1\n09 1\n",
        "['0', '0']\n['9', '0']\n['0', '9']\n",
        "pop '00'\npop '09'\n",
    ] {
        check_with(&lock, log).says(0, &[]);
    }
    check_with(&lock, "00 10 90 01 20").says(1, &["Entry 5"]);
}

#[test]
fn a_board_is_read_however_it_is_printed() {
    let slide = puzzle(Puzzle::slide(2, 3).unwrap(), "123/045", "123/450");
    let boards =
        [[1, 2, 3, 0, 4, 5], [0, 2, 3, 1, 4, 5], [1, 2, 3, 4, 0, 5], [2, 0, 3, 1, 4, 5], [1, 2, 3, 4, 5, 0]];
    let prints: [&dyn Fn([i32; 6]) -> String; 7] = [
        &|board| format!("{board:?}\n"),
        &|[a, b, c, d, e, f]| format!("{a}{b}{c}{d}{e}{f}\n"),
        &|[a, b, c, d, e, f]| format!("at {a}{b}{c}/{d}{e}{f}\n"),
        &|[a, b, c, d, e, f]| format!("Exploring [[{a}, {b}, {c}], [{d}, {e}, {f}]]\n"),
        &|[a, b, c, d, e, f]| format!("(({a}, {b}, {c}), ({d}, {e}, {f}))\n"),
        &|[a, b, c, d, e, f]| format!("{a} {b} {c}\n{d} {e} {f}\n-----\n").replace('0', "_"),
        &|[a, b, c, d, e, f]| format!("Current state:\n[{a}, {b}, {c}]\n[{d}, {e}, {f}]\n"),
    ];
    for print in prints {
        check_with(&slide, &boards.map(print).concat()).says(0, &["Read 5 entries"]);
        check_with(&slide, &[0, 1, 3, 2, 4].map(|place| print(boards[place])).concat()).says(1, &["Entry 3"]);
    }
}

#[test]
fn no_correct_form_passes_a_wall_between_cells() {
    check_with(&thin_walls(), "0 0\n1 0\n1 1\n0 1\n").says(0, &[]);
    check_with(&thin_walls(), "0 0\n1 0\n0 1\n1 1\n").says(1, &["Entry 3", "ignores-walls"]);
    // It enqueues whatever no thin wall bars, and tests the bounds after the dequeue.
    check_with(&thin_walls(), "0 0\n-1 0\n0 -1\n1 0\n").says(1, &["incomplete"]);
    check_with(&thin_walls(), "0 0\n-1 0\n0 -1\n0 1\n").says(1, &["Entry 4"]);
}

#[test]
fn our_own_tables_of_each_kind_are_valid() {
    let restarting = |text: &str| problem_with(text, |rules| rules.restart = true);
    let lock = Puzzle::lock(2).unwrap();
    let problems = [
        restarting("..#.\n##.#\n.#..\n"),
        restarting("A B\nC D\nD E\nC E\nF G\n"),
        thin_walls().0,
        puzzle(Puzzle::jugs(&[4, 3]).unwrap(), "0,0", "2,*").0,
        puzzle(lock.clone().with_dead_ends(lock.states("1*").unwrap()), "00", "02").0,
        puzzle(Puzzle::slide(2, 2).unwrap(), "12/03", "01/32").0,
    ];
    for (problem, (mark, stop)) in problems.iter().flat_map(|problem| {
        [(Mark::Enqueue, Stop::Enqueue), (Mark::Dequeue, Stop::Dequeue)].map(|rules| (problem, rules))
    }) {
        let mut rules = problem.rules().clone();
        (rules.mark, rules.stop) = (mark, stop);
        let problem = problem.with_rules(rules).unwrap();
        for (per, format) in [
            (Per::Dequeue, TableFormat::Text),
            (Per::Dequeue, TableFormat::Csv),
            (Per::Event, TableFormat::Markdown),
            (Per::Layer, TableFormat::Csv),
        ] {
            for columns in [vec![], vec![Column::Event, Column::Node, Column::Parent, Column::Visited]] {
                let columns = columns
                    .into_iter()
                    .filter(|&column| per == Per::Event || column != Column::Event)
                    .collect();
                let text = table(&problem, |table| {
                    (table.per, table.format, table.max_list, table.columns) = (per, format, 0, columns)
                });
                for exact in [false, true] {
                    let mut check = Check::default();
                    check.exact = exact;
                    let checked = check_with(&(problem.clone(), check), &text);
                    checked.says(0, &[]);
                    assert!(!checked.out.contains("Not checked"), "{text}{}", checked.out);
                }
            }
        }
    }
}

#[test]
fn a_saved_trace_of_each_kind_is_its_own_valid_log() {
    let scratch = Scratch::with(&[("islands", "..#.\n##.#\n.#..\n")]);
    for problem in [
        "islands --restart",
        "--puzzle jugs=4,3",
        "--puzzle slide --start 12/03",
        "--puzzle lock=2 --wall 10",
    ] {
        scratch.run(&format!("export {problem} -o right.json")).ok();
        scratch
            .run(&format!(
                "export {problem} --mistake late-mark --mark enqueue --max-events 2000 -o wrong.json"
            ))
            .ok();
        scratch.run("check right.json right.json").says(0, &["valid"]);
        scratch.run(&format!("check {problem} right.json")).says(0, &["valid"]);
    }
    scratch.run("check --puzzle lock=2 --wall 10 wrong.json").says(1, &["late-mark"]);
}
