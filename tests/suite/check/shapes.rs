//! Logs that no list of words foresaw: the reader goes by their shape.

use super::support::{DIAMOND, PATH, ROW, assert_valid, check, command, report};
use crate::support::MAZE;

/// Each step of a search of `DIAMOND`: the node, its distance, its parent, its neighbours and those that are new.
type Step = (char, u32, &'static str, &'static str, &'static str);

const QUEUE: [Step; 5] = [
    ('A', 0, "None", "BC", "BC"),
    ('B', 1, "A", "AD", "D"),
    ('C', 1, "A", "AD", ""),
    ('D', 2, "B", "BCE", "E"),
    ('E', 3, "D", "D", ""),
];
/// Its enqueues come in a breadth-first order.
const STACK: [Step; 5] = [
    ('A', 0, "None", "BC", "BC"),
    ('C', 1, "A", "AD", "D"),
    ('D', 2, "C", "BCE", "E"),
    ('E', 3, "D", "D", ""),
    ('B', 1, "A", "AD", ""),
];

fn each(nodes: &str, line: &str) -> String {
    nodes.chars().map(|node| line.replace('%', &node.to_string())).collect()
}

#[test]
fn a_queue_is_valid_and_a_stack_is_named_in_any_words() {
    let prints: [&dyn Fn(Step) -> String; 12] = [
        &|(node, ..)| format!("Arrived in {node}\n"),
        &|(node, dist, ..)| format!("Bezoek {node}, afstand {dist}\n"),
        &|(node, dist, ..)| format!("访问节点{node}，距离{dist}\n"),
        &|(node, dist, parent, ..)| format!("{node} {parent} {dist}\n"),
        &|(node, _, parent, ..)| format!("{parent} -> {node}\n"),
        &|(node, dist, ..)| format!("From A the way to {node} takes {dist}\n"),
        &|(node, .., new)| format!("sortie {node}\n{}", each(new, "entrée %\n")),
        &|(node, .., new)| {
            format!(
                "{}Node {node} leaves\n{}",
                each(&"A"[..usize::from(node == 'A')], "Node % joins\n"),
                each(new, "Node % joins\n")
            )
        },
        &|(node, _, _, around, _)| format!("on {node}\n{}", each(around, "look at %\n")),
        &|(node, .., new)| {
            format!(
                "{{\"event\": \"out\", \"node\": \"{node}\"}}\n{}",
                each(new, "{\"event\": \"in\", \"node\": \"%\"}\n")
            )
        },
        &|(node, .., new)| format!("Now:\n{node}\nLater:\n{}\n", each(new, "% ")),
        &|(node, ..)| format!("Seen {node} "),
    ];
    for print in prints {
        check(DIAMOND, "", QUEUE.map(print).concat()).says(0, &["Read 5 entries"]);
        check(DIAMOND, "", STACK.map(print).concat()).says(1, &["Entry 3", "the mistake stack"]);
    }
}

#[test]
fn lists_are_read_as_layers_queues_or_a_growing_order() {
    assert_valid(
        DIAMOND,
        "",
        5,
        &[
            "Level 0: A\nLevel 1: B C\nLevel 2: D\nLevel 3: E\n",
            "['A']\n['B', 'C']\n['D']\n['E']\n",
            "deque(['A'])\ndeque(['B', 'C'])\ndeque(['C', 'D'])\ndeque(['D'])\ndeque(['E'])\n",
            "so far: A B C\nso far: A B C D\nso far: A B C D\nso far: A B C D E\n",
            "A(0) B(1) C(1) D(2) E(3)",
            "DFS: A B D C E\nBFS: A B C D E\n",
        ],
    );
    check(DIAMOND, "", "Level 0: A\nLevel 1: B C\nLevel 2: D E\n").says(1, &["E has the distance 2"]);
    check(DIAMOND, "", "A(0) B(1) C(1) D(2) E(2)").says(1, &["E has the distance 2"]);
    check(DIAMOND, "", "DFS: A B C D E\nBFS: A B D C E\n").says(1, &["Entry 3"]);
}

#[test]
fn a_line_in_other_words_is_kept_if_it_completes_the_log() {
    assert_valid(DIAMOND, "", 5, &["Seen A\nSeen B\nSeen C\nQueue reset Seen D\nSeen E, the goal\n"]);
    check(DIAMOND, "", "Seen A\nSeen B\nQueue reset Seen D\nSeen C\nSeen E\n").says(1, &["Entry 3"]);
}

#[test]
fn the_template_is_shown_and_a_number_left_over_is_mentioned() {
    let log = "wait=1 at A\nwait=2 at B\nwait=2 at C\nwait=1 at D\nwait=1 at E\n";
    check(DIAMOND, "", log).says(0, &["`wait={_} at {node}`", "The number after `wait=` was not checked"]);
    check(DIAMOND, "--pattern wait={_} at {node}", log).says(0, &["Read 5 entries"]);
    check(DIAMOND, "", "A loin 0\nB loin 1\nC loin 2\nD loin 2\nE loin 3\n")
        .says(1, &["C has the distance 2"]);
    let with_parents = "(0,0) from None\n(0,1) from (0,0)\n(0,2) from (0,1)\n(0,3) from (0,2)\n";
    assert_valid(ROW, "", 4, &[with_parents]);
}

#[test]
fn a_pattern_settles_the_reading() {
    let log = "A took 'A' (0)\nB took 'C' (1)\nC took 'D' (2)\nD took 'E' (3)\nE took 'B' (1)\n";
    check(DIAMOND, "--pattern took {node} ({dist})", log).says(1, &["Entry 3", "stack"]);
    check(DIAMOND, "--pattern took {node}", "took A took zebra").says(1, &["`zebra` is not a vertex"]);
    check(ROW, "--pattern {col}/{row}", "0/0 1/0 2/0 3/0").says(0, &["Read 4 entries"]);
    check(ROW, "--pattern at {node}, {dist}", "at (0, 0), 0\nat (0, 1), 7").says(1, &["the distance 7"]);
    check(DIAMOND, "--pattern gave {node}", log).says(2, &["no line fits the pattern"]);
    for (pattern, fault) in [("took", "one node"), ("{row} {col}", "one node"), ("{vertex}", "unknown hole")]
    {
        check(DIAMOND, &format!("--pattern {pattern}"), log).says(2, &[fault]);
    }
    command(DIAMOND, "--pattern <{node}>", "A<A> E<B> E<C> E<D> E<E>").says(0, &["Read 5 entries"]);
}

#[test]
fn the_start_is_the_logs_own_unless_one_is_named() {
    check(DIAMOND, "", "E D B C A").says(0, &["the log's own: E"]);
    check(DIAMOND, "--start A", "E D B C A").says(1, &["E is not a start"]);
    check(DIAMOND, "", "A 0\nE 0\nB 1\nC 1\nD 1\n").says(0, &["the log's own: A E"]);
    check(DIAMOND, "", "A 0\nB 0\nC 0\nD 0\nE 0\n").says(1, &["B has the distance 0"]);
    let ran = command("A -> B\nC -> A\n", "", "C A B");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
}

#[test]
fn further_searches_must_sweep_all_the_rest() {
    let islands = "A B\nC D\nE F\n";
    check(islands, "", "A B F E C D").says(0, &["3 searches"]);
    check(islands, "", "A B C D").says(1, &["incomplete", "in none of its searches"]);
    check(islands, "", "A C B D E F").says(1, &["Entry 2"]);
    check(islands, "", "A 0\nB 1\nC 2\nD 3\nE 0\nF 1\n")
        .says(1, &["C has the distance 2, where it must have 0"]);
    for options in ["--start A", "--goal F"] {
        command(islands, options, "A B C D E F").says(1, &["with --restart it is valid"]);
    }
    check(islands, "--restart", "A B").says(1, &["incomplete"]);
    check(islands, "--restart --exact", "A B E F C D").says(1, &["Entry 3"]);
}

#[test]
fn a_path_is_said_to_be_one_and_no_mistake_is_blamed() {
    for (input, log, quality) in [
        (DIAMOND, "A -> B -> D -> E", "With 3 moves, it is a shortest one"),
        (MAZE, "0 0\n1 0\n2 0\n2 1\n2 2\n2 3\n", "With 5 moves"),
        (MAZE, "(2, 3) (2, 2) (2, 1) (1, 1) (0, 1) (0, 0)", "from (0,0) to (2,3)"),
        (MAZE, "Path: (0,0) (0,1) (1,1) (1,0) (2,0) (2,1) (2,2) (2,3)", "7 moves, where the shortest has 5"),
    ] {
        check(input, "", log).says(1, &["This is a path", quality]);
        assert_eq!(report(input, "", log)["mistakes"], serde_json::json!([]));
    }
    check(DIAMOND, "--goal E", "pop A\npop B\npop D\npop E\n").says(1, &["the mistake stack"]);
}

#[test]
fn distances_in_the_nodes_own_order_are_checked_as_that() {
    let graph = "0 3\n3 1\n0 2\n4 5\n";
    for (right, wrong) in [
        ("0 2 1 1 -1 -1", "0 3 1 1 -1 -1"),
        ("Distances: [0, 2, 1, 1, inf, inf]", "Distances: [0, 3, 1, 1, inf, inf]"),
        ("0: 0\n1: 2\n2: 1\n3: 1\n4: 2147483647\n", "0: 0\n1: 3\n2: 1\n3: 1\n4: 2147483647\n"),
        ("{0: 0, 1: 2, 2: 1, 3: 1}", "{0: 0, 1: 3, 2: 1, 3: 1}"),
    ] {
        check(graph, "", right).says(0, &["each node's distance"]);
        check(graph, "", wrong).says(1, &["1 has the distance 3, where it must have 2"]);
    }
    check(MAZE, "", "0 1 -1 7\n1 2 -1 6\n2 3 4 5\n").says(0, &["each node's distance"]);
    check(MAZE, "", "0 1 -1 7\n1 2 -1 6\n2 3 4 6\n").says(1, &["(2,3) has the distance 6"]);
}

#[test]
fn a_distance_that_an_array_overwrites_is_put_down_to_a_late_mark() {
    let triangle = "A -> B\nA -> C\nB -> C\nC -> D\n";
    for log in ["A 0\nB 1\nC 2\nC 2\nD 3\nD 3\n", "A 0\nB 1\nC 2\nD 3\n"] {
        let found = report(triangle, "", log);
        assert!(found["mistakes"].as_array().unwrap().contains(&"late-mark".into()), "{found}");
    }
}

#[test]
fn a_program_may_mark_walls_as_it_enqueues_them() {
    check("S#.\n..G\n", "", "0 0\n0 1\n1 0\n1 1\n1 2\n").says(0, &["Read 5 entries"]);
}

#[test]
fn an_endless_log_is_read_only_so_far() {
    check(PATH, "", "0 1 ".repeat(60_000)).says(1, &["Reading stopped at 100,013 entries"]);
}
