//! Every parser on mutations of our own samples. None may panic or hang, and what is read must render.
//!
//! `BFS_TRACE_FUZZ` sets the number of rounds. A failing input is printed; keep it in `tests/regressions/`.

mod asks;

use std::io::sink;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bfs_trace::{
    Column, Fixture, Input, Notation, ParseOptions, Per, Picture, Problem, Rules, Table, Trace, Walk,
    write_json,
};

use crate::dry_run;
use crate::random::Random;
use crate::serve::wording::terminal_words;
use crate::support::{MAZE, Scratch, files_in, pipe, project, rounds, run};

const PIECES: [&str; 44] = [
    "\n",
    "\r",
    " ",
    "\t",
    ",",
    ";",
    ":",
    "|",
    "│",
    "├",
    "└",
    "\"",
    "'",
    "\\",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "#",
    "//",
    "/*",
    "->",
    "--",
    "-",
    "=",
    ".",
    "é",
    "█",
    "…",
    "“",
    "\u{a0}",
    "\u{fe0f}",
    "0",
    "1",
    "-1",
    "99",
    "2147483647",
    "-2147483648",
    "18446744073709551615",
    "null",
    "S",
    "```",
];

fn mutated(samples: &[String], random: &mut Random) -> String {
    let mut text: Vec<char> = samples[random.below(samples.len())].chars().collect();
    for _ in 0..=random.below(4) {
        let start = random.below(text.len() + 1);
        let reach = random.pick(&[1, 2, 3, 12, 60]);
        let end = text.len().min(start + random.below(reach));
        let other: Vec<char> = samples[random.below(samples.len())].chars().collect();
        let replacement: Vec<char> = match random.below(6) {
            0 => Vec::new(),
            1 => text[start..end].repeat(2),
            2 => other.iter().skip(random.below(other.len())).take(random.below(30)).copied().collect(),
            3 => random.below(10).to_string().chars().collect(),
            _ => random.pick(&PIECES).chars().collect(),
        };
        text.splice(start..end, replacement);
    }
    text.into_iter().collect()
}

/// The texts of a file in `tests/samples`, which `====` lines divide.
fn samples(name: &str) -> Vec<String> {
    std::fs::read_to_string(project("tests/samples").join(name))
        .unwrap()
        .split("====\n")
        .map(str::to_owned)
        .collect()
}

/// The kept inputs whose names begin with `kind`, and then fresh mutations.
fn inputs(kind: &str, samples: Vec<String>, count: usize) -> impl Iterator<Item = String> + use<> {
    let kept = files_in(&project("tests/regressions"))
        .into_iter()
        .filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with(kind));
    let kept: Vec<String> = kept.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    kept.into_iter().chain((0..count).map(move |seed| mutated(&samples, &mut Random::new(seed))))
}

/// `try_one` says whether the text was accepted. Both answers must be common, or the run shows little.
fn fuzz(texts: impl Iterator<Item = String>, try_one: impl Fn(&str) -> bool) {
    let (mut accepted, mut refused, mut panicked) = (0, 0, Vec::new());
    for text in texts {
        match catch_unwind(AssertUnwindSafe(|| try_one(&text))) {
            Ok(true) => accepted += 1,
            Ok(false) => refused += 1,
            Err(_) => panicked.push(text),
        }
    }
    panicked.sort_by_key(String::len);
    assert!(
        panicked.is_empty(),
        "{} panics, the shortest on {:#?}",
        panicked.len(),
        &panicked[..panicked.len().min(8)]
    );
    assert!(accepted * 100 > refused && refused * 100 > accepted, "{accepted} accepted, {refused} refused");
}

#[test]
fn inputs_are_read_or_refused() {
    let settings = [
        None,
        Some(Notation::Grid),
        Some(Notation::Edges),
        Some(Notation::Adjacency),
        Some(Notation::Matrix),
        Some(Notation::Words),
    ];
    fuzz(inputs("input", samples("inputs.txt"), rounds("BFS_TRACE_FUZZ", 1500)), |text| {
        let read = settings.map(|notation| {
            let mut options = ParseOptions::default();
            options.notation = notation;
            options.walls.extend((notation == Some(Notation::Grid)).then(|| "1".to_owned()));
            let input = Input::parse(text, &options);
            let said = input.as_ref().map_or_else(ToString::to_string, |input| input.notes.join(" "));
            assert!(text.contains("--") || terminal_words(&said).is_none(), "{said}");
            let input = input.ok()?;
            let problem = Problem::new(input.space, &input.starts, &input.goals, Rules::default()).ok()?;
            let mut saved = Vec::new();
            write_json(&problem, problem.search(), &mut saved).unwrap();
            assert!(Trace::read(&saved[..]).unwrap().problem == problem);
            Some(())
        });
        read[0].is_some()
    });
}

/// The columns as they are listed, up to this one. Those of programs come last.
fn columns_before(end: Column) -> Vec<Column> {
    <Column as clap::ValueEnum>::value_variants()
        .iter()
        .copied()
        .take_while(|&column| column != end)
        .collect()
}

#[test]
fn programs_traces_are_rendered_or_refused() {
    let as_lines = pipe("export --format jsonl", dry_run::several_searches()).ok();
    let traces = vec![dry_run::saved(), dry_run::wrong_program(), dry_run::several_searches(), as_lines];
    fuzz(inputs("program", traces, rounds("BFS_TRACE_FUZZ", 600)), |text| {
        let Ok(Trace { problem, .. }) = Trace::read(text.as_bytes()) else { return false };
        let events = || problem.search().map(Ok);
        for per in [Per::Dequeue, Per::Event, Per::Layer, Per::Node, Per::Line] {
            let mut table = Table::default();
            (table.per, table.format) = (per, bfs_trace::TableFormat::Csv);
            if per == Per::Event {
                table.columns = vec![Column::Paths, Column::Line, Column::Test, Column::Skipped];
            }
            table.write(&problem, events(), sink()).ok();
        }
        Walk::default().write(&problem, events(), sink()).unwrap();
        Picture::default().write(&problem, events(), sink()).ok();
        let request = serde_json::json!({"setup": [["text", text]], "ask": "player"});
        bfs_trace::answer_page(request.to_string().as_bytes()).ok();
        let mut saved = Vec::new();
        write_json(&problem, events(), &mut saved).unwrap();
        assert!(Trace::read(&saved[..]).unwrap().problem.search().eq(problem.search()));
        true
    });
}

#[test]
fn traces_are_rendered_or_refused() {
    let scratch = Scratch::with(&[("grid", "S#\n.G\n"), ("graph", "a b\nb c\n"), ("map", "0 -1\n2 3\n")]);
    let options = [
        "grid",
        "grid --format jsonl --mistake negative-wrap",
        "map --stop enqueue --goal 2",
        "graph --mark dequeue",
        "graph --mistake stack --format jsonl",
    ];
    let traces = options.map(|options| scratch.run(&format!("export {options}")).ok());
    fuzz(inputs("trace", traces.into(), rounds("BFS_TRACE_FUZZ", 1500)), |text| {
        let open = || Trace::read(text.as_bytes());
        let mut table = Table::default();
        table.columns = columns_before(Column::Line);
        let walked = open().and_then(|trace| Walk::default().write(&trace.problem, trace.events, sink()));
        let tabled = open().and_then(|trace| table.write(&trace.problem, trace.events, sink()));
        assert_eq!(walked.is_ok(), tabled.is_ok());
        Fixture::parse(text)
            .and_then(|fixture| fixture.compare(&fixture.problem, fixture.problem.search()))
            .ok();
        tabled.is_ok()
    });
}

#[test]
fn fixtures_are_compared_or_refused() {
    let fixtures =
        files_in(&project("traces")).iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    fuzz(inputs("fixture", fixtures, rounds("BFS_TRACE_FUZZ", 1500)), |text| {
        Fixture::parse(text)
            .and_then(|fixture| fixture.compare(&fixture.problem, fixture.problem.search()))
            .is_ok()
    });
}

#[test]
fn logs_get_a_verdict() {
    let scratch = Scratch::with(&[
        ("maze", MAZE),
        ("graph", "A B\nA C\nB D\nC D\n"),
        ("numbers", "0 1\n0 2\n1 3\n"),
        ("map", "00 01 -1\n10 11 12\n"),
    ]);
    let mut logs = samples("logs.txt");
    logs.extend(
        [
            "table --steps 0..3",
            "table --per event --format csv",
            "table --max-list 2 --format markdown",
            "export",
        ]
        .map(|command| run(&format!("{command} --example maze")).ok()),
    );
    let mut texts = inputs("log", logs, rounds("BFS_TRACE_FUZZ", 150)).peekable();
    while texts.peek().is_some() {
        let batch: Vec<String> = texts.by_ref().take(600).collect();
        let names: Vec<String> = (0..batch.len()).map(|number| number.to_string()).collect();
        names.iter().zip(&batch).for_each(|(name, text)| scratch.write(name, text));
        for problem in
            ["maze", "maze --exact", "graph --goal D", "graph --exact --mark dequeue", "numbers", "map"]
        {
            let check = |names: &str| scratch.run(&format!("check {problem} {names} --format json"));
            if check(&names.join(" ")).json_lines().len() != batch.len() {
                let (name, text) =
                    names.iter().zip(&batch).find(|(name, _)| check(name).out.is_empty()).unwrap();
                panic!("{problem}: {text:?}\n{}", check(name).err);
            }
        }
    }
}
