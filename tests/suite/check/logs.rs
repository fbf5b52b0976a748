//! `check` on what programs print.

use serde_json::json;

use super::support::{DIAMOND, assert_finding, check, command, report};
use crate::support::{MAZE, Scratch, assert_says, csv_rows, of_events, run, utf16};

/// The C article's dequeues, with their distances.
const ENTRIES: [(i32, i32, i32); 10] = [
    (0, 0, 0),
    (1, 0, 1),
    (0, 1, 1),
    (2, 0, 2),
    (1, 1, 2),
    (2, 1, 3),
    (2, 2, 4),
    (2, 3, 5),
    (1, 3, 6),
    (0, 3, 7),
];
/// From Q, R is enqueued before O wherever M comes before N and P.
const LETTERS: &str = "M N\nM Q\nM R\nN O\nN Q\nO P\nP Q\n";

fn lines(entries: &[(i32, i32, i32)], line: impl Fn(i32, i32, i32) -> String) -> String {
    entries.iter().map(|&(row, col, dist)| line(row, col, dist) + "\n").collect()
}

fn plain(entries: &[(i32, i32, i32)]) -> String {
    lines(entries, |row, col, dist| format!("{row} {col} {dist}"))
}

#[test]
fn every_shape_of_a_grid_log_is_read() {
    let cells = |separator: &str| ENTRIES.map(|(row, col, _)| format!("({row}, {col})")).join(separator);
    let (bare, with_distance) =
        ("10 entries, each a row and a column", "10 entries, each a row, a column and a distance");
    for (log, manner) in [
        (plain(&ENTRIES), with_distance),
        (lines(&ENTRIES, |r, c, _| format!("{r} {c}")), bare),
        (lines(&ENTRIES, |r, c, _| format!("{r},{c}")), bare),
        (lines(&ENTRIES, |r, c, _| format!("[{r}, {c}]")), bare),
        (lines(&ENTRIES, |r, c, _| format!("Exploring state: ({r}, {c})")), bare),
        (
            lines(&ENTRIES, |r, c, d| format!("popped: ({r}, {c}), step={d}, queue=deque([(1, 0)])")),
            with_distance,
        ),
        (lines(&ENTRIES, |r, c, d| format!("col={c} row={r} dist={d}")), with_distance),
        (lines(&ENTRIES, |r, c, d| format!("(({r}, {c}), {d})")), with_distance),
        (lines(&ENTRIES, |r, c, d| format!("distance {d}: cell ({r}, {c})")), with_distance),
        (lines(&ENTRIES, |r, c, _| format!("q.append: ({r}, {c})")), bare),
        (lines(&ENTRIES, |r, c, _| format!("(np.int64({r}), np.int64({c}))")), bare),
        (
            lines(&ENTRIES, |r, c, _| format!("\x1b[32mpop ({r}, {c})\x1b[0m\n  push (9, 9)\n  push (8, 8)")),
            bare,
        ),
        (format!("[{}]", cells(", ")), bare),
        (cells(" -> "), bare),
        (format!("Enter rows and columns: {}", plain(&ENTRIES)), with_distance),
        (lines(&ENTRIES, |r, c, _| format!("Front of queue: {r} {c}")), bare),
        (lines(&ENTRIES, |r, c, d| format!("dist[{r}][{c}] = {d}.0")), with_distance),
        (lines(&ENTRIES, |r, c, _| format!("10:11:12,345 INFO popped ({r}, {c})")), bare),
        (lines(&ENTRIES, |r, c, _| format!("({r}, {c}) 0.0012s")), bare),
        (
            format!("3 4\n{}\n5 10", cells("\n")),
            "10 entries, each a row and a column, passing over 2 other lines",
        ),
        (format!("{}\n(0, 0)\n(1, 0)\n(2, 0)\n(2, 1)\n(2, 2)\n(2, 3)", cells("\n")), bare),
        (
            format!("Maze of 3 x 4\n{MAZE}{}shortest path to G: 5\ncells reached: 10\n", plain(&ENTRIES)),
            with_distance,
        ),
        (format!("{}\n5\n", plain(&ENTRIES)), with_distance),
        (format!("{}\nPath:\n(0, 0)\n(1, 0)\n(2, 0)\n", cells("\n")), bare),
        ((1..).zip(ENTRIES).map(|(n, (r, c, _))| format!("step {n}: pop ({r},{c})\n")).collect(), bare),
        (
            (1..).zip(ENTRIES).map(|(n, (r, c, d))| format!("{n} ({r},{c}) {d}\n")).collect(),
            "taken for a counter",
        ),
    ] {
        check(MAZE, "", &log).says(0, &["valid", manner]);
    }
    command(MAZE, "", utf16(&plain(&ENTRIES).replace('\n', "\r\n"))).says(0, &[with_distance]);
}

#[test]
fn every_shape_of_a_graph_log_is_read() {
    for log in [
        "A B C D E",
        "A, B, C, D, E",
        "A -> B -> C -> D -> E",
        "['A', 'B', 'C', 'D', 'E']",
        "ABCDE",
        "Enter the number of vertices: Enter the start: A\nB\nC\nD\nE",
        "BFS starting from A: A\nB\nC\nD\nE",
        "['A']\n['A', 'B']\n['A', 'C']\n['A', 'B', 'D']\n['A', 'B', 'D', 'E']",
        "A B C D E\n0 1 1 2 3",
        "A\n + B\n + C\nB\n + D\nC\nD\n + E\nE",
        "1. A\n2. B\n3. C\n4. D\n5. E",
        "I visit A\nI visit B\nI visit C\nI visit D\nI visit E",
        "A breadth-first search\nA\nB\nC\nD\nE",
        "A: B C\nB: A D\nBFS:\nA B C D E",
        "A B C D E\n{'A': 0, 'B': 1, 'C': 1, 'D': 2, 'E': 3}",
        "a c b d e",
        "A\nB\nC\nD\nE\n",
        "BFS from A: A B C D E",
        "Following is the breadth first traversal (starting from vertex A)\nA C B D E \n",
        "A 0\nB 1\nC 1\nD 2\nE 3\n",
        "Visiting A at distance 0\nVisiting B at distance 1\nVisiting C at distance 1\nVisiting D at distance 2\nVisiting E at distance 3",
        "visited: A, path: ['A']\nvisited: B, path: ['A', 'B']\nvisited: C, path: ['A', 'C']\nvisited: D, path: ['A', 'B', 'D']\nvisited: E, path: ['A', 'B', 'D', 'E']",
        "enqueue: A ['A']\ndequeue: A []\nenqueue: B ['B']\nenqueue: C ['B', 'C']\ndequeue: B ['C']\nenqueue: D ['C', 'D']\ndequeue: C ['D']\ndequeue: D []\nenqueue: E ['E']\ndequeue: E []",
        "A B C D E\nShortest path: A -> B -> D -> E\n",
        "A B C D E\nA B D E\n",
    ] {
        check(DIAMOND, "", log).says(0, &["valid", "Read 5 entries"]);
    }
    check("0 1\n0 2\n1 3\n", "", "0 1 2 3").says(0, &["4 entries, each a vertex."]);
    check("0 1\n0 2\n1 3\n", "", "0 0\n1 1\n2 1\n3 2\n")
        .says(0, &["4 entries, each a vertex and a distance"]);
    check("0 1\n0 2\n1 3\n", "--goal 3", "0\n1\n2\n3\n2\n").says(0, &["valid"]);
    check("\"New York\",Boston\nBoston,St. Paul\n", "", "New York -> Boston -> St. Paul")
        .says(0, &["3 entries"]);
    check("00 01 02\n10 -1 12\n", "", "0 1 10 2 12").says(0, &["5 entries, each a label"]);
}

#[test]
fn sorted_by_distance_is_not_enough() {
    assert_finding(&report(LETTERS, "--start Q", "Q M N P R O"), "valid", None, &[]);
    let swapped = report(LETTERS, "--start Q", "Q M N P O R");
    assert_finding(&swapped, "invalid", Some(5), &[]);
    assert_says(
        swapped["message"].as_str().unwrap(),
        &[
            "O was in the queue, but not at its front",
            "held R O",
            "come next: R, at distance 2",
            "No single known mistake",
        ],
    );
}

#[test]
fn a_stack_is_blamed_at_the_first_impossible_entry_and_not_the_first_difference() {
    let log = format!(
        "BFS\n{}",
        plain(&[
            (0, 0, 0),
            (0, 1, 1),
            (1, 1, 2),
            (2, 1, 3),
            (2, 0, 4),
            (2, 2, 4),
            (2, 3, 5),
            (1, 3, 6),
            (0, 3, 7),
            (1, 0, 1)
        ])
    );
    let found = report(MAZE, "", &log);
    assert_finding(&found, "invalid", Some(3), &["stack"]);
    assert_eq!((&found["line"], &found["entries"]), (&json!(4), &json!(10)));
    command(MAZE, "", &log)
        .says(1, &["perhaps the program takes the newest", "popleft()", "0 1 2 # . 1 ? [q] # . 2 . . . ."]);
}

#[test]
fn each_kind_of_impossible_entry_is_explained() {
    for (log, why) in [
        ("0 0\n1 0\n0 1\n0 2\n", "(0,2) is a wall"),
        ("0 0\n1 0\n7 7\n", "(7,7) is outside the grid"),
        ("2 3\n0 0\n", "(2,3) is not a start"),
        ("0 0\n1 0\n2 3\n", "(2,3) had not been enqueued"),
        ("0 0\n1 0\n1 0\n", "(1,0) was dequeued before, as entry 2"),
        ("0 0 0\n1 0 1\n0 1 4\n", "(0,1) has the distance 4, where it must have 1"),
    ] {
        check(MAZE, "", log).says(1, &["invalid", why]);
    }
    check(DIAMOND, "", "A B X D E").says(1, &["Entry 3", "`X` is not a vertex here"]);
    check(DIAMOND, "--exact --goal B --stop dequeue", "A B C")
        .says(1, &["C comes after the search has stopped at the goal"]);
}

#[test]
fn a_log_may_end_only_where_a_correct_form_may() {
    // The goal's parent is the 7th entry, and the goal the 8th.
    for length in 1..=10 {
        let expected = if [7, 8, 10].contains(&length) { "valid" } else { "incomplete" };
        assert_eq!(report(MAZE, "", &plain(&ENTRIES[..length]))["verdict"], expected, "{length}");
    }
    check(MAZE, "", plain(&ENTRIES[..4])).says(1, &["Still waiting: (1,1) (2,1)"]);
    let verdicts = ["A", "A B", "A B C", "A B C D"]
        .map(|log| report("A B\nA C\nB D\nC E\n", "--goal D", log)["verdict"].clone());
    assert_eq!(verdicts, ["incomplete", "valid", "valid", "valid"]);
    command(DIAMOND, "", "A B C").says(1, &["name that with --goal"]);
}

#[test]
fn an_incomplete_log_lists_the_mistakes_that_end_there() {
    // Without `up`, the last two cells are never reached.
    let log = plain(&ENTRIES[..8]);
    assert_finding(&report("..#.\n..#.\n....\n", "", &log), "incomplete", None, &["missing-move"]);
    check("..#.\n..#.\n....\n", "", &log)
        .says(1, &["One possibility that would end exactly here is missing-move=up"]);
}

#[test]
fn a_crash_after_a_right_log_is_incomplete_only_if_a_mistake_crashes_there() {
    let traceback = "Traceback (most recent call last):\n  File \"a.py\", line 9, in <module>\n    grid[1][0]\nIndexError: list index out of range\n";
    let crashed = report("SG\n", "", &format!("0 0 0\n{traceback}"));
    assert_finding(&crashed, "incomplete", None, &["swapped-bounds", "unchecked-bounds"]);
    assert_says(crashed["message"].as_str().unwrap(), &["then the program crashed"]);
    check(DIAMOND, "", format!("A B C D E\n{traceback}")).says(0, &["also shows a crash"]);
}

#[test]
fn repeats_before_the_guard_are_valid() {
    check(DIAMOND, "", "A B C D D E").says(0, &["valid"]);
    check(DIAMOND, "", "A 0\nB 1\nC 1\nA 0\nD 2\nA 0\nD 2\nB 1\nC 1\nE 3\nD 2\n").says(0, &["valid"]);
    check("A B\nA C\nB D\nC D\n", "", "A B C D D").says(0, &["fit late-mark too", "print after your test"]);
    assert_finding(&report(DIAMOND, "", "A B C D D E E"), "invalid", Some(5), &["late-mark"]);
    check(DIAMOND, "", "A B C D D A").says(1, &["look at entry 5, on line 1: D was dequeued before"]);
    assert!(!check(DIAMOND, "", "A B D").out.contains("look at entry"));
}

#[test]
fn another_convention_gets_its_option_and_no_mistake() {
    let eight = [
        (0, 0, 0),
        (1, 0, 1),
        (0, 1, 1),
        (1, 1, 1),
        (2, 0, 2),
        (2, 1, 2),
        (2, 2, 2),
        (2, 3, 3),
        (1, 3, 3),
        (0, 3, 4),
    ];
    let from_corner = [(0, 3, 0), (1, 3, 1), (2, 3, 2)];
    for (log, options) in [
        (lines(&ENTRIES, |r, c, d| format!("{c} {r} {d}")), "--coords xy"),
        (lines(&ENTRIES, |r, c, d| format!("{} {} {d}", r + 1, c + 1)), "--base 1"),
        (lines(&ENTRIES, |r, c, d| format!("{} {} {d}", c + 1, r + 1)), "--coords xy --base 1"),
        (lines(&ENTRIES, |r, c, d| format!("{r} {c} {}", d + 1)), "--count cells"),
        (plain(&eight), "--moves 8"),
        (plain(&from_corner), "--start 0,3"),
    ] {
        let found = report(MAZE, "", &log);
        assert_eq!((&found["verdict"], &found["mistakes"]), (&json!("invalid"), &json!([])), "{found}");
        command(MAZE, "", &log).says(1, &[&format!("with {options} it is valid")]);
        command(MAZE, options, &log).says(0, &["valid"]);
    }
    command(MAZE, "--coords xy --base 1", plain(&ENTRIES))
        .says(1, &["with --coords rc --base 0 it is valid"]);
    command(MAZE, "--count cells", plain(&ENTRIES)).says(1, &["with --count moves it is valid"]);
    let one_way = report("A B\nC A\nB C\n", "", "A 0\nB 1\nC 2\n");
    assert_finding(&one_way, "invalid", Some(3), &["one-way-edges"]);
    assert_says(one_way["message"].as_str().unwrap(), &["`ParseOptions::directed` set to true"]);
    command("A -> B\nC -> A\n", "", "A C B").says(1, &["with --undirected it is valid"]);
}

#[test]
fn a_start_that_the_wrong_bounds_would_refuse_does_not_hide_the_mistake() {
    let found = report("G..S\n#...\n#...\n", "", "0 3 0\n1 3 1\n1 2 2\n2 3 2\n1 1 3\n2 2 3\n2 1 4\n");
    assert_finding(&found, "invalid", Some(3), &["off-by-one"]);
}

#[test]
fn a_valid_log_names_what_its_input_cannot_expose() {
    command("S..G\n", "", "0 0\n0 1\n0 2\n0 3\n").says(
        0,
        &["cannot expose", "stack", "ignores-walls", "No distances were read", "--example revealing"],
    );
}

#[test]
fn no_grid_mistake_is_valid_on_the_revealing_maze_under_any_order() {
    let mistakes = "late-mark count-dequeues missing-move=up missing-move=down missing-move=left missing-move=right \
        unmarked-start swapped-bounds stack unchecked-bounds off-by-one negative-wrap never-mark aliased-rows ignores-walls";
    let (scratch, mut logs) = (Scratch::new(), Vec::new());
    let example = run("export --example revealing").json();
    assert_eq!(example, scratch.pipe("export", "G#S.\n.#..\n....\n").json());
    let maze = bfs_trace::Trace::read(example.to_string().as_bytes()).unwrap().problem;
    let orders = (0..256).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    for order in orders.filter(|order| (0..4).all(|place| order.contains(&place))) {
        for mistake in mistakes.split_whitespace() {
            let mut rules = bfs_trace::Rules::default();
            rules.moves = order.map(|place| bfs_trace::Move::four()[place]).into();
            rules.mistake = Some(mistake.parse().unwrap());
            let (wrong, mut trace) = (maze.with_rules(rules).unwrap(), Vec::new());
            bfs_trace::write_json(&wrong, wrong.search(), &mut trace).unwrap();
            let trace = serde_json::from_slice(&trace).unwrap();
            let entries =
                of_events(&trace, "dequeue", "node").into_iter().zip(of_events(&trace, "dequeue", "dist"));
            logs.push(logs.len().to_string());
            scratch.write(
                &logs[logs.len() - 1],
                entries.map(|(cell, dist)| format!("{cell} {dist}\n")).collect::<String>(),
            );
        }
    }
    let reports =
        scratch.run(&format!("check --example revealing --format json {}", logs.join(" "))).json_lines();
    assert_eq!(reports.len(), 24 * 15);
    for report in reports {
        assert!(report["verdict"] == "invalid" || report["verdict"] == "incomplete", "{report}");
    }
}

#[test]
fn a_saved_trace_or_exact_binds_the_order_and_the_rules() {
    let scratch = Scratch::with(&[
        ("graph", DIAMOND),
        ("right", "A B C D E"),
        ("other", "A C B D E"),
        ("short", "A B C D"),
        ("late", "A B C D D E"),
    ]);
    scratch.run("export graph --goal D -o key.json").ok();
    for input in ["key.json", "graph --goal D --exact"] {
        scratch.run(&format!("check {input} right")).says(0, &["valid (5 of 5 steps right)"]);
        scratch.run(&format!("check {input} other")).says(1, &["invalid (1 of 5", "but not under the order"]);
        scratch.run(&format!("check {input} short")).says(1, &["incomplete (4 of 5"]);
        scratch.run(&format!("check {input} late")).says(1, &["invalid (4 of 5"]);
    }
    scratch.run("check graph --goal D other short late").says(0, &["valid"]);
    scratch.run("check graph --exact --mark dequeue late right").says(0, &["valid"]);
    scratch.run("check graph --exact --goal D --stop dequeue short").says(0, &["valid"]);
    scratch.pipe("check graph --exact --goal D --stop enqueue -", "A B").says(0, &["valid"]);
    scratch.run("check graph --exact --goal D --stop enqueue short").says(1, &["invalid (2 of 2"]);
}

#[test]
fn an_unreadable_log_is_trouble_and_the_rest_are_still_checked() {
    let scratch = Scratch::with(&[
        ("maze", MAZE),
        ("good", &plain(&ENTRIES)),
        ("empty", ""),
        ("answer", "The answer is 5\n"),
    ]);
    scratch
        .run("check maze answer")
        .says(2, &["no entry", "Python: print(r, c, dist)", "C:", "C++:", "Java:", "C#:", "JavaScript:"]);
    let ran = scratch.run("check maze absent good empty --format csv");
    let rows = csv_rows(&ran.out);
    assert_eq!(rows[0], ["log", "verdict", "entries", "first_impossible", "line", "mistakes", "message"]);
    assert_eq!(
        rows[1..].iter().map(|row| &row[1]).collect::<Vec<_>>(),
        ["unreadable", "valid", "unreadable"]
    );
    assert_eq!(ran.status, 2);
    let object = scratch.run("check maze good --format json").json();
    assert!(object.as_object().unwrap().keys().eq(&rows[0]));
}

#[test]
fn a_wrong_last_entry_is_not_taken_for_the_answer() {
    for log in ["0 0\n1 1\n2 1\n0 2\n", "0\n1\n2\n0\n"] {
        let found = report("0: 1 2\n1: 0\n2: 0\n", "", log);
        assert!(found["mistakes"].as_array().unwrap().contains(&json!("unmarked-start")), "{found}");
    }
}

#[test]
fn a_distance_that_is_no_number_is_wrong() {
    check(DIAMOND, "", "A undefined\nB NaN\nC NaN\nD NaN\nE NaN")
        .says(1, &["A has no distance, where it must have 0"]);
    check(DIAMOND, "", "A steps=1\nB steps=2\nC steps=3\nD steps=4\nE steps=5")
        .says(0, &["for a counter", "No distances were read"]);
}

#[test]
fn a_valid_log_is_told_what_the_verdict_does_not_cover() {
    let log = plain(&ENTRIES[..7]) + "ZeroDivisionError: division by zero\n";
    check(MAZE, "", log).says(0, &["also shows a crash", "the right one is 5 moves", "ends before the goal"]);
    let whole = check(MAZE, "", plain(&ENTRIES)).out;
    assert!(
        ["crash", "ends before", "No distances", "Its repeats", "given order"]
            .iter()
            .all(|remark| !whole.contains(remark))
    );
    command(MAZE, "", "").says(2, &["it is empty", "fflush"]);
}
