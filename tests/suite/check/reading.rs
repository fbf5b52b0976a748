//! Where `check` draws the line between a log's entries and whatever else stands round them.

use super::support::{DIAMOND, PATH, ROW, assert_valid, check, command};
use crate::support::pipe;

#[test]
fn the_dequeues_are_found_among_other_lines() {
    assert_valid(
        DIAMOND,
        "",
        5,
        &[
            "Path:\nA\nB\nD\nE\nVisit order:\nA\nB\nC\nD\nE\n",
            "A\nB\nC\nD\nE\nParents:\nA\nA\nA\nB\nD\nE\nE\n",
            "push A\npush C\npush B\npush E\npush D\npush D\nat A\nat B\nat C\nat D\nat E\n",
            "see A\nsee E\nsee E\nsee E\nsee E\nsee E\npop A\npop B\npop C\npop D\npop E\n",
            "Student E\nA B C D E\n",
            "1) A\n2) B\n3) C\n4) D\n5) E\n",
            "queue: A pop A\nqueue: B C pop B\nqueue: C D pop C\nqueue: D pop D\nqueue: E pop E\n",
            "A [B, C]\nB [C, D]\nC [D]\nD [E]\nE []\n",
            "A then B then C then D and E",
            "A B C D E\nTraceback (most recent call last):\n    E A\nKeyError: E\n",
        ],
    );
    assert_valid(
        ROW,
        "",
        4,
        &[
            "[0, 0] [0, 1] [0, 2] [0, 3]",
            "[0, 0] [[0, 1]]\n[0, 1] [[0, 2]]\n[0, 2] [[0, 3]]\n[0, 3] [[9, 9]]\n",
            "x=0 y=0\nx=0 y=1\nx=0 y=2\nx=0 y=3\n",
            "push r=9 c=9\npop r=0 c=0\npush r=9 c=9\npop r=0 c=1\npush r=9 c=9\npop r=0 c=2\npush r=9 c=9\npop r=0 c=3\npush r=9 c=9\n",
            "(0,0) then (0,1) then (0,2) and (0,3)",
            "0-0\n0-1\n0-2\n0-3\n",
            "(0,0)\n(0,1)\n(0,2)\n(0,3)\n(0,3)\n(0,2)\n(0,1)\n(0,0)\n",
            "(0,0) 0\n(0,1) 1\n(0,2) 2\n(0,3) 3\n(0,0) (0,1) (0,2) (0,3)\n",
            "0: (0,0)\n1: (0,1)\n2: (0,2)\n3: (0,3)\n",
            "1: (0,0) step=1\n2: (0,1) step=2\n3: (0,2) step=3\n4: (0,3) step=4\n",
            "1 (pop 0,0)\n2 (pop 0,1)\n3 (pop 0,2)\n4 (pop 0,3)\n",
            "0 (0,0)\n1 (0,1)\n2 (0,2)\n3 (0,3)\n",
        ],
    );
    assert_valid(ROW, "--coords xy", 4, &["row=0 col=0\nrow=0 col=1\nrow=0 col=2\nrow=0 col=3\n"]);
}

#[test]
fn a_last_number_is_the_answer_only_if_it_could_be() {
    let with_last = |number: &str| format!("0\n1\n2\n3\n4\n{number}\n");
    assert_valid(PATH, "--goal 2", 5, &[&with_last("2"), &with_last("3"), &with_last("5")]);
    check(PATH, "--goal 2", with_last("7")).says(1, &["Entry 6", "`7` is not a vertex"]);
    assert_valid("0 1\n1 2\n8 9\n", "--goal 9", 3, &["0\n1\n2\n-1\n"]);
    check("0 1\n1 2\n8 9\n", "--goal 9", "0\n1\n2\n8\n").says(1, &["Entry 4"]);
}

#[test]
fn last_lines_are_the_path_only_if_they_are_one() {
    assert_valid(DIAMOND, "--goal E", 5, &["A\nB\nC\nD\nE\nA\nC\nD\nE\n", "A B C D E\nE D B A\n"]);
    for log in ["A\nB\nC\nD\nE\nA\nB\nC\nE\n", "A\nB\nC\nD\nE\nA\nB\nD\nC\n", "A\nB\nC\nD\nE\nE\nD\nC\nD\n"] {
        check(DIAMOND, "--goal E", log).says(1, &["invalid"]);
    }
}

#[test]
fn a_name_that_is_not_in_the_graph_is_never_passed_over() {
    for (input, log, stranger) in [
        (DIAMOND, "A\nB\nF\nC\nD\nE\n", "F"),
        ("v1 v2\nv2 v3\n", "v1\nv4\nv2\nv3\n", "v4"),
        ("ash elm\nelm oak\n", "ash, yew, elm, oak", "yew"),
        (PATH, "0 1 9 2 3 4", "9"),
        ("0 1\n1 20\n", "step,node\n1,0\n2,10\n", "10"),
    ] {
        check(input, "", log).says(1, &[&format!("`{stranger}` is not a vertex")]);
    }
    check("a1,a2,a3\nb1,-1,b3\n", "--start a1", "a1 X b1 a2 a3 b3").says(1, &["`X` is not a cell"]);
    assert_valid("v1 v2\nv2 v3\n", "", 3, &["v1\nw4\nv2\nv3\n", "v1\nv\nv2\nv3\n"]);
    assert_valid(
        DIAMOND,
        "",
        5,
        &["A\nB\nx\nC\nD\nE\n", "A\nB\nOK\nC\nD\nE\n", "A 0 N=5\nB 1 N=5\nC 1 N=5\nD 2 N=5\nE 3 N=5\n"],
    );
}

#[test]
fn a_name_is_told_from_a_label_that_is_spelt_like_it() {
    assert_valid("a b\nb d\n", "", 3, &["a d=0\nb d=1\nd d=2\n", "a: 0\nb: 1\nd: 2\n", "A\nB\nD\n"]);
    check("a b\nb d\n", "", "a d=0\nb d=1\nd d=5\n").says(1, &["d has the distance 5"]);
    assert_valid("d b\nb a\n", "", 3, &["d=0\nb=1\na=2\n"]);
    assert_valid("pop b\nb c\n", "", 3, &["pop: pop\npop: b\npop: c\n", "pop b c"]);
    assert_valid("q b\nb c\n", "", 3, &["q.pop q\nq.pop b\nq.pop c\n"]);
    assert_valid("inf b\nb c\n", "", 3, &["inf b c"]);
    assert_valid("St.Paul,St.Pauli\nSt.Pauli,x\n", "", 3, &["St.Paul St.Pauli x", "ST.PAUL ST.PAULI X"]);
}

#[test]
fn a_list_in_a_table_may_carry_distances_and_words() {
    let table = |queue: &str| format!("step;node;queue\n1;A;{queue}\n2;B;C D\n3;C;D\n4;D;E\n5;E;-\n");
    assert_valid(
        DIAMOND,
        "",
        5,
        &[&table("B:1 C:1"), &table("B(1), C(1)"), &table("B and C"), &table("B C (goal)")],
    );
    check(DIAMOND, "", table("B 1 C")).says(0, &["Not checked: `B 1 C`"]);
    let table = |queue: &str| format!("step;node;queue\n1;(0,0);{queue}\n2;(1,0);(0,1)\n3;(0,1);-\n");
    assert_valid(
        "S.\n.#\n",
        "",
        3,
        &[&table("(1,0,1) (0,1,1)"), &table("(1,0):1 and (0,1):1"), &table("1 0 0 1")],
    );
    for queue in ["(1,0) (0,1) 7", "(1,0) or (0,1)", "1 0 0"] {
        check("S.\n.#\n", "", table(queue)).says(0, &[&format!("Not checked: `{queue}`")]);
    }
}

#[test]
fn step_0_and_empty_cells_are_read_as_their_writer_meant() {
    assert_valid(
        "A B\nB C\n",
        "",
        3,
        &[
            "step,node,queue\n0,A,A\n1,A,B\n2,B,C\n3,C,-\n",
            "step,node,queue\n0,A,B\n1,B,C\n2,C,-\n",
            "step,event,node\n0,enqueue,A\n1,dequeue,A\n1,enqueue,B\n2,dequeue,B\n2,enqueue,C\n3,dequeue,C\n",
            "step,node,enqueued,queue\n0,-,-,A\n1,A,B,B\n2,B,C,C\n3,C,-,-\n",
            "step,node,queue\nStep 1,A,B\nStep 2,B,C\nStep 3,C,-\n",
            "node,dist,queue\nA,-,B\nB,-,C\nC,-,-\n",
            "node,enqueued\nA,B\nB,\nC,\n",
            "Dequeued vertex, distance\nA 0\nB 1\nC 2\n",
            "| node | queue |\n|-|-|\n| A | B |\n| node | queue |\n| B | C |\n| C | |\n",
        ],
    );
    check(DIAMOND, "", "node,enqueued\nA,B C\nB,-\nC,D\n")
        .says(1, &["B enqueues nothing, where it must enqueue D"]);
    check(DIAMOND, "--start A", "step,node,queue\n\n0,-,B\n1,A,B C\n")
        .says(1, &["on line 3", "step 0 must enqueue A"]);
}

#[test]
fn a_table_may_count_its_cells_another_way() {
    let table =
        "step;node;enqueued;queue\n0;-;(1,1);(1,1)\n1;(1,1);(1,2);(1,2)\n2;(1,2);(1,3);(1,3)\n3;(1,3);-;-\n";
    command("S..\n", "", table).says(1, &["with --base 1 it is valid"]);
}

#[test]
fn words_that_look_like_names_or_labels_do_not_divide_a_log() {
    assert_valid(
        DIAMOND,
        "",
        5,
        &[
            "Search from A: A B C D E",
            "A vertex leaves: A\nA vertex leaves: B\nA vertex leaves: C\nA vertex leaves: D\nA vertex leaves: E\n",
            "A pops 0\nB pops 1\nC pops 2\nD pops 3\nE pops 4\n",
            "A B C D E\nTraceback (most recent call last):\n  A\n  B\n  C\n  D\n  E\n",
        ],
    );
    assert_valid(PATH, "", 5, &["Search from 0: 0 1 2 3 4"]);
    assert_valid(
        ROW,
        "",
        4,
        &[
            "[Point(0, 0), Point(0, 1), Point(0, 2), Point(0, 3)]",
            "[0, 0] : [0, 1] : [0, 2] : [0, 3]",
            "step 1 pop (0,0)\nstep 2 pop (0,1)\nstep 3 pop (0,2)\nstep 4 pop (0,3)\n",
        ],
    );
}

#[test]
fn lines_are_paths_only_if_each_leads_from_the_start() {
    check(DIAMOND, "", "A\nB C\nD E\n").says(0, &["5 entries, each a vertex"]);
}

#[test]
fn a_log_of_one_entry_is_told_from_a_banner() {
    check("S#\n", "", "Maze 5\nat (0,0)\n").says(0, &["1 entry"]);
    check(ROW, "", "Maze 5\npop (0,2)\n").says(1, &["1 entry", "is not a start"]);
    for banner in ["Hello\nlab 3 2\n", "Hello\nlab 3 2 1\n", "7\n"] {
        check(ROW, "", banner).says(2, &["no entry"]);
    }
    check(DIAMOND, "", "Hello\nlab 3 2 1\nlab 4 5 6\n").says(2, &["no entry"]);
}

#[test]
fn of_two_prints_the_one_with_a_node_to_a_line_is_the_log() {
    let noise = "see E E E E E E\n".repeat(7);
    assert_valid(DIAMOND, "", 5, &[&format!("{noise}at A\nat B\nat C\nat D\nat E\n")]);
}

#[test]
fn a_header_needs_a_column_of_nodes_and_another_that_is_known() {
    assert_valid(
        DIAMOND,
        "",
        5,
        &["vertex, in turn\nA, B, C, D, E\n", "visited so far, queue\nA, B, C, D, E\n"],
    );
}

#[test]
fn a_saved_trace_is_said_to_be_one() {
    command(DIAMOND, "", pipe("export", DIAMOND).ok()).says(0, &["5 entries, as a saved trace"]);
}

#[test]
fn what_follows_the_entries_is_no_entry() {
    assert_valid(
        "A B\nB C\n",
        "",
        3,
        &["step,node,queue\n1,A,B\n2,B,C\n3,C,-\nSo the search has ended, at C, I think\n"],
    );
    check(ROW, "", "0 0\n0 1\n0 2\n0 3\nSegmentation fault\n").says(0, &["also shows a crash"]);
}

#[test]
fn a_name_may_hold_or_end_with_a_mark() {
    assert_valid("a.,b\nb,c-d\n", "--as edges", 3, &["a.b c-d", "a. b c-d"]);
}

#[test]
fn a_queue_that_is_printed_with_no_label_is_no_entry() {
    let (nodes, after) = (["A", "B", "C", "D", "E"], ["", "'C'", "'D'", "", ""]);
    let before = ["'A'", "'B', 'C'", "'C', 'D'", "'D'", "'E'"];
    let log = |line: &dyn Fn(usize) -> String| (0..5).map(line).collect::<String>();
    assert_valid(
        DIAMOND,
        "",
        5,
        &[
            &log(&|step| format!("{}\n[{}]\n", nodes[step], after[step])),
            &log(&|step| format!("deque([{}])\n{}\n", before[step], nodes[step])),
            &log(&|step| format!("{} {{{}}}\n{{{}}}\n", nodes[step], after[step], before[step])),
            &log(&|step| format!("[{}]\nNode {}\n", before[step], nodes[step])),
            "5\n[A, B, C, D, E]\n3\n",
            "[A, B]\nA\nOrder:\n[A, B, C, D, E]\n",
        ],
    );
    assert_valid(
        "S.\n..\n",
        "",
        4,
        &[
            "0 0 0\ndeque([])\n1 0 1\ndeque([(0, 1, 1)])\n0 1 1\ndeque([(1, 1, 2)])\n1 1 2\ndeque([])\n",
            "[[0, 0]]\n[0, 0]\n[[1, 0], [0, 1]]\n[1, 0]\n[[0, 1], [1, 1]]\n[0, 1]\n[[1, 1]]\n[1, 1]\n",
            "2 2\n0 0\n1 1\n[(0, 0), (1, 0), (0, 1), (1, 1)]\n2\n",
            "[0, 0]\nsee 1 0\n[1, 0]\nsee 1 1\n[0, 1]\nsee 1 1\n[1, 1]\n",
        ],
    );
    check(DIAMOND, "", "A\n[]\nC\n[B]\nD\n[B]\nE\n[B]\nB\n[]\n").says(1, &["Entry 3, on line 5", "stack"]);
}

#[test]
fn a_cell_may_be_printed_with_its_symbol() {
    for log in [
        "0 0 S 0\n0 1 . 1\n0 2 . 2\n0 3 G 3\n",
        "S (0,0) 0\n. (0,1) 1\n. (0,2) 2\n G (0,3) 3\n",
        "S: 0 0 0\n.: 0 1 1\n.: 0 2 2\nG: 0 3 3\n",
        "0 0 0 N=4\n0 1 1 N=4\n0 2 2 N=4\n0 3 3 N=4\n",
        "C 0 R 0 D 0\nC 1 R 0 D 1\nC 2 R 0 D 2\nC 3 R 0 D 3\n",
    ] {
        check(ROW, "", log).says(0, &["Read 4 entries, each a row, a column and a distance."]);
    }
}

#[test]
fn the_distances_may_be_listed_below_the_log() {
    let (graph, log) = ("A C\nC B\nX Y\n", "A 0\nC 1\nB 2\n");
    for listing in [log, "A: 0\nB: 2\nC: 1\n", "X -1\nY inf\nA 0\nB 2\nC 1\n"] {
        assert_valid(graph, "", 3, &[&format!("{log}{listing}")]);
    }
    assert_valid(graph, "", 3, &["A d=0\nC d=1\nB d=2\nX d=-1\nA d=0\nB d=2\nC d=1\n"]);
    for rest in ["B 2\nA 0\n", "A 0\nC 1\nB 3\n", "A 0\nC 1\nB 2\nB 2\n"] {
        check(graph, "", format!("{log}{rest}")).says(1, &["invalid"]);
    }
    check("A->B\nB->C\nC->A\n", "", "A\nB\nC\nA\nB\nC\n").says(1, &["never-mark"]);
    check(graph, "", format!("{log}{log}Segmentation fault\n")).says(0, &["also shows a crash"]);
    check(graph, "", "X -1\nY -1\n").says(1, &["invalid"]);
}

#[test]
fn a_mark_or_a_word_beside_a_node_keeps_its_own_meaning() {
    assert_valid(
        DIAMOND,
        "",
        5,
        &[
            "see E\nsee E\n[+] A\n[+] B\n[+] C\n[+] D\n[+] E\n",
            "pop A and 2 wait\npop B and 2 wait\npop C and 1 waits\npop D and 1 waits\npop E and 0 wait\n",
            "A\nADD B\nADD C\nB\nADD D\nC\nD\nADD E\nE\n",
            "ABE: A B C D E",
            "1. A\n1. B\n1. C\n1. D\n1. E\n",
        ],
    );
    assert_valid(PATH, "", 5, &["pop 0 at 7\npop 1 at 7\npop 2 at 7\npop 3 at 7\npop 4 at 7\n"]);
    check("dist b\nb c\n", "", "dist=0 pop dist\ndist=1 pop b\ndist=7 pop c\n")
        .says(1, &["c has the distance 7"]);
}

#[test]
fn a_wrong_log_is_not_cleared_by_another_reading() {
    for (input, options, log, entry) in [
        (PATH, "--goal 4", "0\n1\n3\n", "Entry 3"),
        (DIAMOND, "", "5 A\n6 B\n6 C\n7 D\n8 E\n", "Entry 1"),
        (DIAMOND, "", "A\nB C\nD B\n", "Entry 5"),
        (DIAMOND, "", "5 5 5\n1 A\n2 D\n3 B\n", "Entry 2"),
        (DIAMOND, "", "A 0\n9 9 9\nB 1\n9 9 9\nC 1\n9 9 9\nD 2\nE 7\n", "Entry 5"),
        (ROW, "", "0 2\n", "Entry 1"),
    ] {
        check(input, options, log).says(1, &["invalid", entry]);
    }
    check(ROW, "", "0 2 0 0\n").says(1, &["invalid", "it was misread"]);
    check(DIAMOND, "", "A B C D E\nE C B A D\n").says(0, &["only line 1 was checked"]);
}

#[test]
fn a_last_number_may_count_the_entries() {
    assert_valid("10 11\n10 12\n10 13\n11 14\n", "--goal 13", 4, &["10\n11\n12\n13\n4\n"]);
}

#[test]
fn the_longer_of_two_like_prints_is_the_log() {
    let noise = "see E E E\n".repeat(3);
    assert_valid(
        DIAMOND,
        "",
        5,
        &[
            "see A B\nat A B C D E\n",
            &format!("{noise}at A\nat B\nat C\nat D\nat E\n"),
            &format!("{}at 1 A 0\nat 2 B 1\nat 3 C 1\nat 4 D 2\nat 5 E 3\n", "see E E E E\n".repeat(7)),
        ],
    );
    assert_valid(ROW, "", 4, &[&format!("{}at 0 0\nat 0 1\nat 0 2\nat 0 3\n", "tock 1\n".repeat(9))]);
}

#[test]
fn the_report_says_how_the_log_was_read() {
    check(ROW, "--coords xy", "0 0\n1 0\n2 0\n3 0\n").says(0, &["each an x and a y"]);
    check("A B\nA C\n", "", "A\nA B\nA C\n").says(0, &["the last of its list"]);
    check("A B\n", "", "step 1 pop A dist=0\nstep 2 pop B dist=1\n")
        .says(0, &["`step {_} pop {node} dist={dist}`", "taken for a counter"]);
}

#[test]
fn an_answer_that_is_also_the_start_does_not_hide_a_wrong_log() {
    check(PATH, "--start 2 --goal 0", "2 3 4 1 0\n2\n").says(1, &["Read 5 entries", "stack"]);
}

#[test]
fn lists_of_the_visited_make_a_table_one_of_steps() {
    let table = |rows: &str| format!("|node|visited|\n|-|-|\n|A|A B C|\n{rows}");
    let graph = "A B\nA C\nB D\nC D\n";
    check(graph, "", table("|B|A B C D|\n|C|A B C D|\n|D|A B C D|\n"))
        .says(0, &["Read 4 entries, as a table."]);
    check(graph, "", table("|D|A B C D|\n|C|A B C D|\n|B|A B C D|\n")).says(1, &["invalid", "Entry 2"]);
}

#[test]
fn a_last_row_of_dashes_is_a_step_and_no_rule() {
    let graph = "A B\nA C\nB D\nC D\n";
    for table in [
        "|queue|\n|-|\n|A|\n|B C|\n|C D|\n|D|\n|-|\n",
        "|enqueued|queue|\n|-|-|\n|A|A|\n|B C|B C|\n|D|C D|\n|-|D|\n|-|-|\n\nThat is all.\n",
    ] {
        check(graph, "", table).says(0, &["Read 4 entries, as a table."]);
    }
}
