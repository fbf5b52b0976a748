//! The walkthrough's programs, compiled and run on seeded problems of every kind.

use std::collections::HashSet;

use bfs_trace::{
    Event, Graph, Grid, Input, Language, Mark, Move, Node, Order, ParseOptions, Problem, Puzzle, Rules,
    Space, Stop,
};

use super::in_markdown;
use crate::random::Random;
use crate::support::{MAZE, Scratch, assert_says, problem, rounds};

pub const MISTAKES: [&str; 13] = [
    "late-mark",
    "count-dequeues",
    "missing-move=down",
    "unmarked-start",
    "swapped-bounds",
    "stack",
    "unchecked-bounds",
    "off-by-one",
    "negative-wrap",
    "one-way-edges",
    "never-mark",
    "aliased-rows",
    "ignores-walls",
];

/// A space of the given kind, and nodes that may be its starts and goals.
fn random_space(kind: usize, random: &mut Random) -> (Space, Vec<Node>) {
    let space: Space = match kind {
        0 => Input::parse(&random.maze().join("\n"), &ParseOptions::default()).unwrap().space,
        1 => {
            let wall = |_| {
                let (row, col, down) =
                    (random.below(3) as i32, random.below(4) as i32, random.below(2) as i32);
                (Node::cell(row, col), Node::cell(row + down, col + 1 - down))
            };
            let walls: Vec<_> = (0..14).map(wall).collect();
            let rows = [".....", random.pick(&[".....", "..#.."]), ".....", "....."];
            Grid::from_rows(&rows).unwrap().with_barriers(walls).unwrap().into()
        }
        2 => {
            let mut graph = random.pick(&[Graph::directed as fn() -> Graph, Graph::undirected])();
            let prefix = random.pick(&["", "é %d{0}\\\"??/ cell(a_b "]);
            for (from, to) in random.edges(11) {
                graph.add_edge(&format!("{prefix}{from}"), &format!("{prefix}{to}")).unwrap();
            }
            graph.into()
        }
        _ => {
            let (puzzle, pattern) = match (kind, random.below(2)) {
                (3, 0) => (Puzzle::jugs(&[4, 3]), "*,*"),
                (3, _) => (Puzzle::jugs(&[3, 3, 5]), "*,*,*"),
                (4, 0) => (Puzzle::lock(1), "*"),
                (4, _) => (Puzzle::lock(2), "**"),
                (_, 0) => (Puzzle::slide(2, 2), "**/**"),
                _ => (Puzzle::slide(2, 3), "***/***"),
            };
            let puzzle = puzzle.unwrap();
            let mut states = puzzle.states(pattern).unwrap();
            let dead_ends: Vec<_> =
                (0..random.below(4)).map(|_| states.remove(random.below(states.len()))).collect();
            return (puzzle.with_dead_ends(dead_ends).into(), states);
        }
    };
    let is_open = |&node: &Node| !matches!(&space, Space::Grid(grid) if grid.is_wall(node));
    let open = space.nodes().filter(is_open).collect();
    (space, open)
}

/// Seeds go through the six kinds of space in turn. Every other round has mistakes, where they apply.
pub fn random_problem(seed: usize) -> Problem {
    let (mut random, kind, mut rules) = (Random::new(seed), seed % 6, Rules::default());
    let (space, open) = random_space(kind, &mut random);
    rules.order = random.pick(&[Order::Listed, Order::Reversed, Order::Sorted]);
    rules.stop = random.pick(&[Stop::Never, Stop::Dequeue, Stop::Enqueue]);
    rules.restart = kind < 3 && random.below(2) == 0;
    if kind == 0 {
        rules.moves = random.pick(&[Move::four as fn() -> Vec<Move>, Move::eight, Move::knight])();
    }
    let [starts, goals] = [1 + random.below(2), random.below(3)]
        .map(|count| (0..count).map(|_| random.pick(&open)).collect::<Vec<_>>());
    let right = Problem::new(space, &starts, &goals, rules.clone()).unwrap();
    if seed % 12 < 6 {
        rules.mark = random.pick(&[Mark::Enqueue, Mark::Dequeue]);
        return right.with_rules(rules).unwrap();
    }
    let mut mistakes = MISTAKES.iter().cycle().skip(seed / 12 * 2 + kind);
    let with = |name: &&str| {
        rules.mistake = name.parse().ok();
        right.with_rules(rules.clone()).ok()
    };
    mistakes.find_map(with).unwrap()
}

/// The ends of the lines that a program must print, from the trace alone.
fn figures(problem: &Problem) -> Vec<String> {
    let (replay, mut lines) = (problem.solve(), Vec::new());
    let outcome = replay.outcome().unwrap();
    let mut seen = HashSet::new();
    let reached =
        problem.search().filter(|event| matches!(event, Event::Enqueue { node, .. } if seen.insert(*node)));
    let mut end = reached.last().map(Event::node);
    if problem.rules().restart {
        let sizes: Vec<_> = outcome.sizes.iter().map(usize::to_string).collect();
        lines.extend([sizes.join(" "), sizes.len().to_string()]);
        end = None;
    }
    if !problem.goals().is_empty() {
        lines.push(outcome.moves.map_or(-1, i64::from).to_string());
        end = outcome.goal;
    }
    let names = |path: Vec<Node>| path.iter().map(|&node| problem.space().name(node)).collect::<Vec<_>>();
    lines.extend(end.map(|end| names(replay.path(end).unwrap()).join(" -> ")));
    lines.push(outcome.reached.to_string());
    lines
}

/// Saves each program as `N.EXTENSION` and runs `script`, which must print `--` after the output of each that ends.
/// `script` gets the numbers of those; the others, which crash or go on for ever, are only to be compiled.
fn programs_print_what_the_trace_says(language: Language, tag: &str, script: impl Fn(&[usize]) -> String) {
    let (scratch, mut ending, mut told) = (Scratch::new(), Vec::new(), Vec::new());
    for seed in 0..rounds("PROGRAM_ROUNDS", 84) {
        let problem = random_problem(seed);
        let walk = in_markdown(&problem, language);
        let Some((_, rest)) = walk.split_once(&format!("```{tag}\n")) else {
            assert_says(&walk, &["so the program is in Python"]);
            continue;
        };
        let (program, rest) = rest.split_once("\n```").unwrap();
        // Java and C# compile all the programs together.
        let program = program.replace("class Main", &format!("class P{seed}"));
        let program = program.replace("class Program", &format!("class P{seed}"));
        scratch
            .write(&format!("p{seed}.{tag}"), program.replace("static void Main", "public static void Run"));
        if let Some((_, output)) = rest.split_once("It prints:\n\n```text\n") {
            ending.push(seed);
            told.push((problem, output.split("```").next().unwrap().to_owned()));
        }
    }
    let printed = scratch.shell(&format!("set -e; {}", script(&ending))).ok();
    let printed: Vec<&str> = printed.split_terminator("--\n").collect();
    assert!(printed.len() == ending.len() && ending.len() > 60, "{} of {}", printed.len(), ending.len());
    for ((seed, (problem, told)), printed) in ending.iter().zip(told).zip(printed) {
        let ends: Vec<&str> = printed.lines().map(|line| line.split_once(": ").unwrap().1).collect();
        assert_eq!(ends, figures(&problem), "seed {seed}:\n{}", scratch.read(&format!("p{seed}.{tag}")));
        assert_eq!(printed, told, "seed {seed}");
    }
}

fn each(seeds: &[usize], line: impl Fn(usize) -> String) -> String {
    seeds.iter().map(|&seed| line(seed) + "\n").collect()
}

#[test]
#[cfg_attr(not(unix), ignore = "needs bash")]
fn the_c_programs_print_what_the_trace_says() {
    programs_print_what_the_trace_says(Language::C, "c", |seeds| {
        "for file in *.c; do cc -std=c99 -pedantic -Wall -Wextra -Werror $file -o ${file%.c}; done\n"
            .to_owned()
            + &each(seeds, |seed| format!("./p{seed}; echo --"))
    });
}

#[test]
#[cfg_attr(not(unix), ignore = "needs bash")]
fn the_python_programs_print_what_the_trace_says() {
    programs_print_what_the_trace_says(Language::Python, "python", |seeds| {
        let runs = each(seeds, |seed| format!("exec(programs['p{seed}.python'], {{}}); print('--')"));
        format!(
            "python3 -X utf8 - <<'END'\nimport os\nprograms = {{file: compile(open(file).read(), file, 'exec') for file in os.listdir()}}\n{runs}END"
        )
    });
}

#[test]
#[ignore = "needs javac"]
fn the_java_programs_print_what_the_trace_says() {
    programs_print_what_the_trace_says(Language::Java, "java", |seeds| {
        let runs = each(seeds, |seed| format!("P{seed}.main(args); System.out.println(\"--\");"));
        format!(
            "echo 'class All {{ public static void main(String[] args) {{ {runs} }} }}' > All.java
            javac -encoding UTF-8 -Werror *.java; java -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 All"
        )
    });
}

#[test]
#[ignore = "needs mcs and mono"]
fn the_csharp_programs_print_what_the_trace_says() {
    programs_print_what_the_trace_says(Language::CSharp, "csharp", |seeds| {
        let runs = each(seeds, |seed| format!("P{seed}.Run(); System.Console.WriteLine(\"--\");"));
        format!(
            "echo 'class All {{ static void Main() {{ {runs} }} }}' > All.csharp
            mcs -codepage:utf8 -out:all.exe *.csharp >&2; LC_ALL=C.UTF-8 mono all.exe"
        )
    });
}

#[test]
fn the_program_for_a_plain_maze_or_graph_is_one_short_function() {
    let function = regex::Regex::new(r"(?m)^ *(def |(public |static )*(int|void) \w+\()").unwrap();
    for input in [MAZE, "A B\nA C\nB D\nC D\n"] {
        for (language, tag, functions) in [
            (Language::C, "c", 1),
            (Language::Java, "java", 1),
            (Language::CSharp, "csharp", 1),
            (Language::Python, "python", 0),
        ] {
            let walk = in_markdown(&problem(input), language);
            let program = walk.split(&format!("```{tag}\n")).nth(1).unwrap().split("```").next().unwrap();
            assert_eq!(function.find_iter(program).count(), functions, "{program}");
            assert!(program.lines().filter(|line| !line.is_empty()).count() <= 48, "{program}");
            assert!(!program.contains("/ COLS") && !program.contains("* COLS +"), "{program}");
        }
    }
}

#[test]
fn every_step_refers_to_a_line_and_every_mistake_shows_in_one() {
    for seed in 0..rounds("PROGRAM_ROUNDS", 240) {
        let problem = random_problem(seed);
        let language = [Language::Pseudocode, Language::C, Language::Python][seed / 12 % 3];
        let text = in_markdown(&problem, language);
        assert!(!text.contains("(line 0)"), "seed {seed}:\n{text}");
        let is_shown = text.contains("WRONG") && text.contains("\nwrong:  ") && text.contains("\nright:  ");
        assert_eq!(is_shown, problem.rules().mistake.is_some(), "seed {seed}:\n{text}");
    }
}
