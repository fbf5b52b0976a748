//! `walk`: its story and its quiz.

mod effects;
mod handout;
mod programs;
mod words;

use serde_json::Value;

use crate::support::{
    MAZE, Scratch, assert_says, open_maze, pipe, problem, problem_with, project, run, walk,
};
use bfs_trace::{Grid, Language, Mark, Mistake, Node, Problem, Puzzle, Rules, Stop, WalkFormat};

const ISLANDS: &str = "..##\n###.\n.#..\n";

/// What the one fenced program of a walkthrough prints when it is run.
pub fn run_program(scratch: &Scratch, walkthrough: &str, language: &str) -> String {
    let fence = format!("```{language}\n");
    let [_, rest] = walkthrough.split(&fence).collect::<Vec<_>>()[..] else { panic!("{walkthrough}") };
    scratch.write("program", rest.split("\n```").next().unwrap());
    scratch
        .shell(if language == "c" {
            "cc -Wall -Werror -x c program -o a.out && ./a.out"
        } else {
            "python3 program"
        })
        .ok()
}

fn in_markdown(problem: &Problem, language: Language) -> String {
    walk(problem, |walk| (walk.format, walk.language) = (WalkFormat::Markdown, language))
}

fn wrong(text: &str, mistake: &str) -> Problem {
    problem_with(text, |rules| rules.mistake = Some(mistake.parse().unwrap()))
}

fn jugs() -> Problem {
    let (jugs, mut rules) = (Puzzle::jugs(&[4, 3]).unwrap(), Rules::default());
    rules.stop = Stop::Enqueue;
    let goals = jugs.states("*,2").unwrap();
    Problem::new(jugs, &[], &goals, rules).unwrap()
}

/// Each text in `tests/walkthroughs` is read through by whoever changes it. `REWRITE_WALKTHROUGHS=1` saves them anew.
#[test]
fn whole_walkthroughs_are_as_they_were_read() {
    let islands = problem_with(ISLANDS, |rules| rules.restart = true);
    for (file, text) in [
        ("maze.txt", walk(&problem(MAZE), |_| ())),
        ("diamond.md", in_markdown(&problem("A B\nA C\nB D\nC D\n"), Language::Python)),
        (
            "stack.txt",
            walk(&wrong(".#S.\n.#..\n....\nG...\n", "stack"), |walk| walk.language = Language::CSharp),
        ),
        ("jugs.txt", walk(&jugs(), |walk| walk.language = Language::Python)),
        ("islands.txt", walk(&islands, |walk| walk.language = Language::Java)),
    ] {
        let path = project("tests/walkthroughs").join(file);
        if std::env::var_os("REWRITE_WALKTHROUGHS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let accepted = std::fs::read_to_string(path).unwrap();
        assert!(text.lines().eq(accepted.lines()), "{file} is now:\n{text}");
    }
}

#[test]
fn a_sentence_points_to_the_line_that_decides_it() {
    let late = problem_with(ISLANDS, |rules| (rules.restart, rules.mark) = (true, Mark::Dequeue));
    for (problem, sentence, words, code) in [
        (problem(MAZE), "is a wall", "a wall", "== '#'"),
        (problem(MAZE), "out of bounds", "out of bounds", "next.r < 0"),
        (problem(MAZE), "is visited", "marked visited", "if (visited[next.r][next.c])"),
        (problem(MAZE), "are new", "enqueue it", "queue[tail++] = next"),
        (late, "Search 2 starts", "go to line 1", "queue[tail++] = other"),
        (jugs(), "stop at the goal", "stop", "is_goal[next]) break"),
    ] {
        let walk = in_markdown(&problem, Language::C);
        let item = walk.lines().find(|line| line.contains(sentence) && line.contains("(line ")).unwrap();
        let number = item.split("(line ").nth(1).unwrap().split(')').next().unwrap();
        assert_says(walk.lines().find(|line| line.starts_with(&format!("{number:>2}  "))).unwrap(), &[words]);
        assert_says(walk.lines().find(|line| line.ends_with(&format!("// line {number}"))).unwrap(), &[code]);
    }
}

#[test]
fn pseudocode_is_the_only_program_when_it_is_asked_for() {
    let text = in_markdown(&problem(MAZE), Language::Pseudocode);
    assert_eq!(text.matches("```pseudocode").count(), 1);
    assert!(!text.contains("The program") && !text.contains("It prints"));
}

#[test]
fn the_common_mistakes_suit_the_problem_and_the_language() {
    let offered = |problem: &Problem, language| {
        let text = in_markdown(problem, language);
        let list = text.split("common mistakes").nth(1).unwrap().lines();
        let names = list.filter_map(|line| Some(line.strip_prefix("- ")?.split_once(':')?.0));
        (names.collect::<Vec<_>>().join(" "), text.contains("overflow"))
    };
    for (problem, language, second, overflows) in [
        (problem(MAZE), Language::C, "unchecked-bounds", true),
        (problem(MAZE), Language::Java, "unchecked-bounds", false),
        (problem(MAZE), Language::Python, "negative-wrap", false),
        (problem("A B\nB C\n"), Language::C, "one-way-edges", false),
        (problem("A -> B\nB -> A\nB -> C\n"), Language::C, "unmarked-start", true),
        (jugs(), Language::Python, "unmarked-start", false),
    ] {
        assert_eq!(offered(&problem, language), (format!("late-mark {second} stack"), overflows));
    }
}

#[test]
fn thin_walls_dead_ends_and_the_edge_of_a_board_have_their_own_words() {
    let corner = Node::cell(0, 0);
    let grid = Grid::from_rows(&["..", ".."]).unwrap().with_barriers([(corner, Node::cell(0, 1))]).unwrap();
    let thin = Problem::new(grid, &[corner], &[], Rules::default()).unwrap();
    assert_says(
        &walk(&thin, |_| ()),
        &["Right (0,1) is behind a wall: skip it", "another route may still reach"],
    );
    run("walk --puzzle slide --start 01/32 --wall 10/32").says(
        0,
        &[
            "31/02 (blank down) is new",
            "The move \"blank up\" and the move \"blank left\" are out of bounds",
            "10/32 (blank right) is a dead end",
        ],
    );
}

#[test]
fn a_later_search_counts_the_one_before_even_if_that_was_not_told() {
    let islands = problem_with(ISLANDS, |rules| rules.restart = true);
    let text = walk(&islands, |walk| walk.steps = "5..5".parse().unwrap());
    assert_says(&text, &["search 2 is over: it reached 3 cells. Search 3 starts at (2,0)"]);
    let stripes = problem_with(&".#.#.\n".repeat(20), |rules| rules.restart = true);
    assert_says(&walk(&stripes, |_| ()), &["Search 2, steps 21 to 40: from (0,2) it reaches 20 cells."]);
}

#[test]
fn a_repeat_is_dropped() {
    let triangle = problem_with("A B\nA C\nB C\n", |rules| rules.mark = Mark::Dequeue);
    assert_says(
        &walk(&triangle, |_| ()),
        &["Step 4: dequeue C again - C is marked already, so drop this repeat"],
    );
}

#[test]
fn a_goal_that_is_not_reached_gets_minus_one() {
    assert_says(&walk(&problem("S.#G"), |_| ()), &["shortest path to G: -1", "there is no path"]);
}

#[test]
fn a_large_problem_has_no_program_and_is_told_by_layer() {
    let layers = walk(&problem(&open_maze(50, 70)), |_| ());
    assert_says(
        &layers,
        &[
            "The program is left out",
            "Distance 3, steps 7 to 10: 4 dequeues, 5 enqueues, 11 skips",
            "to 3500:",
        ],
    );
    assert!(layers.lines().count() < 250);
    let star: String = (1..1000).map(|leaf| format!("hub v{leaf}\n")).collect();
    assert_says(&walk(&problem(&star), |_| ()), &["v11, v12 and 987 more are new"]);
}

#[test]
fn step_waits_for_enter_only_on_a_terminal() {
    assert_eq!(run("walk --example maze --step").ok(), run("walk --example maze").ok());
}

#[test]
fn every_output_for_people_says_that_a_mistake_is_wrong() {
    for command in [
        "table",
        "table --format csv",
        "table --format latex",
        "table --format markdown",
        "walk",
        "solve",
        "export --format svg",
        "export --format dot",
        "export --format html",
        "export --format posthoc",
        "export --format algorithm-visualizer",
    ] {
        run(&format!("{command} --example maze --mistake stack")).says(0, &["wrong on purpose (stack)"]);
    }
}

#[test]
fn a_wrong_walk_marks_its_departure_and_judges_its_answer() {
    let told = |mistake: &str| walk(&wrong(MAZE, mistake), |_| ());
    assert_says(
        &told("stack"),
        &[
            "Step 2: dequeue (0,1), whose distance is 1 (the first wrong step)",
            "wrong: Cell current = queue[--tail]; right: Cell current = queue[head++];",
            "queue[--tail]; // line 3, WRONG",
        ],
    );
    assert_says(&told("count-dequeues"), &["gives 7 moves, and the correct one gives 5"]);
    assert_says(
        &told("unchecked-bounds"),
        &["distance is 0 (the first wrong step)", "crashes before it can print"],
    );
    assert_says(&told("never-mark"), &["cut off"]);
    assert_says(
        &told("late-mark"),
        &["gives 5 moves, as the correct one does", "It makes 21 enqueues, not 10."],
    );
    // The stack goes the long way round to E.
    let ring = problem_with("A B\nA C\nC D\nD E\nB E\n", |rules| rules.mistake = Some(Mistake::Stack));
    assert_says(
        &walk(&ring, |_| ()),
        &[
            "This search does not get every distance right.",
            "It gives 1 vertex a wrong distance: E gets distance 3, not 2.",
        ],
    );
}

#[test]
fn a_wrong_search_ends_with_a_result() {
    let solved =
        |options: &str| run(&format!("solve --example maze --format json --mistake {options}")).json();
    assert_eq!(solved("never-mark")["ended"], "limit");
    assert_eq!(solved("unchecked-bounds")["ended"], "crash");
    assert_eq!(solved("late-mark")["dequeued"], 21);
    let open = pipe("solve --format json --mistake late-mark --max-events 9000000", open_maze(10, 10)).json();
    assert_eq!(open["dequeued"], 184_755);
    run("table --example maze --mistake stack --mark dequeue").says(2, &["drop --mark"]);
    run("table --example graph --mistake off-by-one").says(2, &["needs a grid"]);
    run("table --example maze --mistake one-way-edges").says(2, &["needs an undirected graph"]);
    run("table --example maze --mistake stak").says(2, &["nearest is `stack`"]);
}

#[test]
fn the_quiz_gives_full_marks_for_the_traces_own_answers() {
    let trace = run("export --example maze").json();
    let answer = |event: &Value| match (event["event"].as_str().unwrap(), event["reason"].as_str()) {
        ("dequeue", _) => format!("{}\n", event["node"]),
        ("enqueue", _) => format!("Add it\n{}\n", event["dist"]),
        (_, reason) => format!("{}\n", reason.unwrap().replace('_', " ").to_uppercase()),
    };
    let answers: String = trace["events"].as_array().unwrap()[1..].iter().map(answer).collect();
    // 10 dequeues, 40 neighbours and 9 distances.
    pipe("walk --example maze --quiz", answers).says(0, &["Score: 59 of 59."]);
}

#[test]
fn the_quiz_explains_a_wrong_answer_and_ends_politely() {
    pipe("walk --example maze --quiz --steps 2..2", "0 1\nbanana\nwall\nthree\n").says(
        0,
        &[
            "(0,1) is in the queue, but behind 1 other. It is (1,0).",
            "not an answer that this question takes",
            "(2,0) passes every test",
            "(1,0) has distance 1, and (2,0) is one move further",
            "The quiz stops here",
            "Score: 0 of 3.",
        ],
    );
    pipe("walk --quiz", "S.G").says(2, &["name a file"]);
}

#[test]
fn the_quiz_asks_about_later_starts_and_moves_of_puzzles() {
    let scratch = Scratch::with(&[("sea", ".#.\n")]);
    scratch.pipe("walk sea --restart --quiz", "0,0\nout\nout\nwall\nout\n0,1\n").says(
        0,
        &["Where does the next search start?", "(0,1) is no open cell. It is (0,2).", "Score: 5 of 6."],
    );
    pipe("walk --puzzle slide --start 01/32 --wall 10/32 --quiz", "01/32\nenqueue\nadd\n1\noff the board\ndead end\n").says(
        0,
        &[
            "What happens with the move \"blank up\" from 01/32? (enqueue, out of bounds, dead end or visited)",
            "would take the blank off the board",
            "Score: 5 of 6.",
        ],
    );
    pipe("walk --puzzle jugs=4,3 --quiz", "0 0\nskip\n").says(
        0,
        &[
            "The move \"fill the 4\" gives 4,0. What happens to it? (enqueue or visited)",
            "4,0 passes every test",
        ],
    );
}
