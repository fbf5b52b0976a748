//! What a beginner needs of every walkthrough's words, whatever is searched.

use regex::Regex;

use crate::support::{MAZE, assert_says, pipe, problem, run, walk};

/// A maze, a graph with numbers as names, islands, a ladder, a puzzle, and other rules.
const PROBLEMS: [&str; 7] = [
    "--example maze",
    "--example sedgewick-tinycg",
    "--example islands",
    "--example word-ladder",
    "--example jugs",
    "--example graph --mark dequeue --stop dequeue",
    "--example sedgewick-tinycg --mistake late-mark",
];

fn unwrapped(options: &str) -> String {
    run(&format!("walk --format markdown --lang pseudocode {options}")).ok()
}

/// A term is first met in the sentence that says what it means.
#[track_caller]
fn assert_explains_before_use(text: &str, terms: &[(&str, &str)]) {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for (term, meaning) in terms {
        let first = text.split(". ").find(|sentence| sentence.to_lowercase().contains(term));
        assert!(first.is_some_and(|sentence| sentence.contains(meaning)), "{term} is first met in {first:?}");
    }
}

#[test]
fn each_term_is_explained_before_it_is_used() {
    let terms = [
        ("queue", "wait their turn"),
        ("enqueue", "put it at the back"),
        ("dequeue", "take the one at the front"),
        ("marked", "so that the search can skip it"),
        ("distance", "the number of moves"),
        ("parent", "from which it was first reached"),
    ];
    for options in PROBLEMS {
        // The name of a mistake is no use of a term.
        assert_explains_before_use(&unwrapped(options).replace("late-mark", ""), &terms);
        assert_explains_before_use(&pipe(&format!("walk --quiz {options}"), "").ok(), &terms);
    }
}

#[test]
fn a_move_on_a_grid_is_always_told_with_its_cell() {
    let bare_move = Regex::new(r"(?im)^- (.*[ ;,])?(down|up|left|right)(,| is| are| and)").unwrap();
    for options in ["maze", "maze --mistake late-mark", "islands", "thin-walls", "maze --moves knight"] {
        let text = unwrapped(&format!("--example {options}"));
        let steps = text.split("## The steps").nth(1).unwrap().split("## The result").next().unwrap();
        assert_eq!(bare_move.find(steps).map(|found| found.as_str()), None, "{options}");
    }
    assert_says(&unwrapped("--example maze"), &["Down (1,0) and right (0,1) are new: enqueue them"]);
    assert_says(&unwrapped("--example maze --base 1 --coords xy"), &["Down (1,2) and right (2,1) are new"]);
}

#[test]
fn a_number_that_is_a_name_has_its_noun() {
    let bare_number =
        Regex::new(r"(?im)(^- |\b(dequeues?|enqueues?|skips?|from|path to|starts at) )[0-9]").unwrap();
    let ring: String = (0..70).map(|vertex| format!("{vertex} {}\n", (vertex + 1) % 70)).collect();
    for (options, input) in [
        ("--example sedgewick-tinycg", ""),
        ("--example sedgewick-tinycg --mistake stack", ""),
        ("--example sedgewick-tinydg --restart", ""),
        ("--example jugs", ""),
        ("--as edges --goal 35", ring.as_str()),
    ] {
        let text = pipe(&format!("walk --format markdown --lang pseudocode {options}"), input).ok();
        let text = text.split("## The cost").next().unwrap();
        assert_eq!(text.lines().find(|line| bare_number.is_match(line)), None, "{options}");
    }
    assert_says(&unwrapped("--example sedgewick-tinycg"), &["Step 1: dequeue vertex 0, whose distance is 0"]);
}

#[test]
fn the_answer_stands_far_from_its_question() {
    for options in &PROBLEMS[..6] {
        let text = run(&format!("walk --lang pseudocode {options}")).ok();
        let (between, answer) = text
            .split_once("A question for you")
            .unwrap()
            .1
            .split_once("The answer to the question")
            .unwrap();
        assert!(between.lines().count() > 15 && !between.contains("->"), "{options}:\n{between}");
        assert!(answer.contains("->") || answer.contains("No two entries"), "{options}:\n{answer}");
    }
}

#[test]
fn only_the_command_line_speaks_of_options() {
    let long = format!("S{}G", ".".repeat(60));
    let option = Regex::new(r"(?m)(^|[ (])--[a-z]").unwrap();
    for input in [MAZE, "A B\nB C\n", &long] {
        assert!(option.is_match(&pipe("walk", input).ok()), "{input}");
        assert!(!option.is_match(&pipe("walk --format html", input).ok()), "{input}");
        assert!(!option.is_match(&walk(&problem(input), |_| ())), "{input}");
    }
}

#[test]
fn a_ladder_and_islands_get_their_own_question_and_answer() {
    assert_says(&unwrapped("--example word-ladder"), &["each word is a vertex", "so the ladder has 7 words"]);
    assert_says(&unwrapped("--example islands"), &["How many islands are there?", "Answer: 3 islands"]);
}
