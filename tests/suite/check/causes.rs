//! Which cause `check` offers, where several could be made to fit a log.

use super::support::{DIAMOND, assert_finding, check, command, report};

const CRASH: &str = "Traceback (most recent call last):\nIndexError: list index out of range\n";

fn offers_options(input: &str, options: &str, log: &str) -> bool {
    report(input, options, log)["message"].as_str().unwrap().contains("It is right for a search that")
}

#[test]
fn several_changes_at_once_are_offered_only_for_a_log_long_enough_to_show_them() {
    let along = |length: usize| (1..=length).map(|x| format!("{x} 1\n")).collect::<String>();
    assert!(!offers_options("S..\n", "", &along(3)));
    command("S...\n", "", along(4))
        .says(1, &["with --coords xy --base 1 it is valid", "Any --start or --goal"]);
    let with_cells = |length: usize| (1..=length).map(|x| format!("({x}, 1) dist={x}\n")).collect::<String>();
    assert!(!offers_options("S...\n", "", &with_cells(4)));
    command("S....\n", "", with_cells(5)).says(1, &["with --coords xy --base 1 --count cells it is valid"]);
}

#[test]
fn a_search_from_one_of_several_starts_is_told_so() {
    command("A B\nB C\nC D\n", "--start A --start D", "A B C D").says(1, &["with --start A it is valid"]);
}

#[test]
fn an_unfinished_log_is_offered_no_other_start_or_moves() {
    assert!(!offers_options("A B\nC D\n", "--start A --start C", "A"));
    assert!(!offers_options("S.\n..\n", "", "0 0\n"));
}

#[test]
fn a_crashed_program_is_offered_no_convention() {
    assert!(offers_options(DIAMOND, "--start A", "E D B C A\n"));
    assert!(!offers_options(DIAMOND, "--start A", &format!("E D B C A\n{CRASH}")));
}

#[test]
fn a_search_in_another_order_than_the_key_is_blamed_only_for_its_repeats() {
    let square = "A B\nA C\nB D\nC D\n";
    assert_finding(&report(square, "--exact", "A C B D"), "invalid", Some(2), &[]);
    assert_finding(&report(square, "--exact", "A B C D D"), "invalid", Some(5), &["late-mark"]);
}

#[test]
fn a_mistake_is_named_though_the_order_is_not_the_keys() {
    assert_finding(&report(DIAMOND, "--exact", "A C B D D E E"), "invalid", Some(2), &["late-mark"]);
    let message = check(DIAMOND, "--exact", "A E").out;
    assert!(!message.contains("It is a breadth-first search") && !message.contains("No single known"));
}

#[test]
fn a_search_that_runs_away_is_suspected_only_where_the_log_shows_it() {
    let line = "A -> B\nB -> A\nB -> C\n";
    let names_it =
        |log: &str| report(line, "", log)["mistakes"].as_array().unwrap().contains(&"never-mark".into());
    assert!(!names_it("A B"));
    assert!(names_it("A B A C B A"));
    assert!(!names_it(&format!("A B A C B A\n{CRASH}")));
}

#[test]
fn a_step_is_a_counter_or_a_distance_as_a_cause_explains_it() {
    let log = "A step=1\nB step=2\nC step=3\nD step=4\nE step=5\n";
    command(DIAMOND, "--start E", log).says(1, &["with --start A it is valid"]);
    let log = "A step=0\nB step=1\nC step=1\nD step=2\nD step=2\nE step=3\nE step=3\n";
    check(DIAMOND, "", log).says(1, &["each a vertex and a distance", "late-mark"]);
}

#[test]
fn a_blank_table_is_no_answer_even_where_the_start_is_the_goal() {
    let blank = "| step | node | queue |\n|---|---|---|\n| 1 | | |\n";
    assert_finding(&report(DIAMOND, "--goal A", blank), "incomplete", None, &[]);
}

#[test]
fn an_unfinished_sheet_is_blamed_on_no_mistake_but_a_program_is() {
    let (maze, cells) = ("S.\n#.\n", ["(0,0)", "(0,1)"]);
    let sheet = format!("step;node\n1;{}\n2;{}\n", cells[0], cells[1]);
    assert_finding(&report(maze, "--exact", &sheet), "incomplete", None, &[]);
    for (options, log) in [("", sheet), ("--exact", cells.join("\n"))] {
        check(maze, options, log).says(1, &["incomplete", "missing-move=down"]);
    }
}

#[test]
fn a_remark_is_made_only_where_it_applies() {
    let sheet = "step,node,enqueued\n1,A,B C\n2,B,E\n";
    for (input, options, log, said, unsaid) in [
        (DIAMOND, "", "A B C D E", "could have printed this", "Its repeats"),
        ("A B\nB C\n", "", "A B C", "cannot expose late-mark", "Its repeats"),
        (DIAMOND, "--exact", "A B C D E", "follows the given order", "could have printed"),
        (DIAMOND, "--exact", "A B", "before the given rules end", "--goal"),
        (DIAMOND, "--goal E", "A B", "where no correct search may", "--goal"),
        (
            DIAMOND,
            "--exact",
            "step,node,enqueued\n1,A,C B\n",
            "must enqueue B C, in that order",
            "Any --start",
        ),
        (DIAMOND, "--exact", sheet, "must enqueue D.", "in that order"),
        (DIAMOND, "", "step,node,enqueued\n1,A,B\n", "must enqueue B C.", "in that order"),
        ("S..\n", "", "1 1\n1 2\n1 3\n", "--base 1 it is valid. Any --start", "--coords"),
        ("S..\n", "", "0 0 1\n0 1 2\n0 2 3\n", "--count cells", "Any --start"),
    ] {
        let checked = command(input, &format!("{options} --format json"), log);
        let message = checked.json_lines()[0]["message"].as_str().unwrap().to_owned();
        assert!(message.contains(said) && !message.contains(unsaid), "{message}");
    }
}

#[test]
fn a_search_that_went_past_its_goal_cannot_stop_at_a_copy_of_it() {
    assert_eq!(report(DIAMOND, "--goal A", "A B C")["verdict"], "incomplete");
}

#[test]
fn each_form_of_a_mistake_is_named() {
    let two_rows = "S..\n...\n";
    for (input, options, log, mistake) in [
        (DIAMOND, "", "A 1\nB 2\nC 3\nD 4\nE 5\n".to_owned(), "count-dequeues"),
        (DIAMOND, "--count cells", "A 0\nB 1\nC 2\nD 3\nE 4\n".to_owned(), "count-dequeues"),
        // In Python, -1 is the last column, and only an index that is too high raises an error.
        (two_rows, "", format!("0 0\n0 -1\n0 1\n1 0\n{CRASH}"), "unchecked-bounds"),
        // A column has one mark, so whichever of its cells is tried first keeps the other out.
        (two_rows, "--moves 8", "0 0\n1 1\n0 2\n".to_owned(), "aliased-rows"),
        (two_rows, "--moves 8", "0 0\n0 1\n1 2\n".to_owned(), "aliased-rows"),
        (two_rows, "--start 0,0 --start 1,0", "0 0\n1 0\n0 1\n0 2\n".to_owned(), "aliased-rows"),
        // A stack that marks at the pop comes to C by way of D.
        (DIAMOND, "", "A 0\nB 1\nD 2\nC 3\nE 3\n".to_owned(), "stack"),
    ] {
        let found = report(input, options, &log);
        assert!(found["mistakes"].as_array().unwrap().contains(&mistake.into()), "{log}{found}");
    }
    assert_finding(&report(two_rows, "--moves 8", "0 0\n0 1\n1 1\n0 2\n"), "invalid", Some(4), &[]);
}

#[test]
fn the_goals_own_entry_may_be_left_out_except_from_a_keys_table() {
    let (printed, table) = ("A B C", "step,node\n1,A\n2,B\n3,C\n");
    for (options, verdicts) in [
        ("", ["valid", "valid"]),
        ("--exact --stop dequeue", ["valid", "incomplete"]),
        ("--exact", ["incomplete", "incomplete"]),
    ] {
        let verdict = |log: &str| report(DIAMOND, &format!("--goal D {options}"), log)["verdict"].clone();
        assert_eq!([printed, table].map(verdict), verdicts, "{options}");
    }
}

#[test]
fn a_log_that_begins_at_the_start_is_offered_no_other() {
    // It is a search from (1,0), written as x and y.
    assert!(!offers_options(".S.\n...\n", "", "0 1\n0 0\n1 1\n1 0\n2 1\n2 0\n"));
}

#[test]
fn a_log_that_is_right_so_far_is_offered_no_other_coordinates() {
    assert!(!offers_options("SG\n..\n", "", "0 0\n0 1\n1 0\n"));
}

#[test]
fn mistakes_that_print_nearly_the_same_are_told_apart() {
    // A late mark is on the start before anything can enqueue it again.
    assert_finding(&report(DIAMOND, "", "A B C A"), "incomplete", None, &["never-mark"]);
    // In the key's order, a search with no marks would come back to A first.
    assert_finding(&report("A B\nA C\nB C\nC D\n", "--exact", "A B C C"), "invalid", Some(4), &["late-mark"]);
}

#[test]
fn of_two_names_for_a_cell_a_wrapping_search_takes_either_but_not_both() {
    let (square, both) = ("S.\n..\n", ["unchecked-bounds", "negative-wrap"]);
    assert_finding(&report(square, "", "0 0\n0 -1\n-1 0\n-1 -1\n"), "invalid", Some(2), &both);
    let message = report("SG\n..\n", "", "0 0\n0 -1\n")["message"].to_string();
    assert!(message.contains("cannot expose") && !message.contains("negative-wrap"), "{message}");
}

#[test]
fn a_guard_after_the_dequeue_crashes_later_than_one_before_the_enqueue() {
    // It enqueues down, right, up and left, and reads (-1,0) only when that is dequeued.
    let log = "0 0\n1 0\n0 1\n";
    assert_finding(
        &report("S.\n..\n", "", &format!("{log}{CRASH}")),
        "incomplete",
        None,
        &["unchecked-bounds"],
    );
    assert_finding(&report("S.\n..\n", "", log), "incomplete", None, &[]);
}

#[test]
fn a_search_may_stop_at_its_goal_while_many_nodes_wait() {
    let star = "A B\nA C\nA D\nA E\nB G\n";
    assert_eq!(report(star, "--goal G --exact --mark dequeue --stop enqueue", "A B")["verdict"], "valid");
    check(star, "--goal G", "A B").says(0, &["cannot expose late-mark"]);
}
