//! Reading mazes and graphs.

mod every_line_counts;
mod graph_files;
mod notations;
mod programs;
mod round_trip;
mod rules;
mod thin_walls;

use bfs_trace::{Input, Notation, ParseOptions, Problem, Rules};
use clap::ValueEnum;
use serde_json::Value;

use crate::support::pipe;

fn options(typed: &str) -> ParseOptions {
    let (mut options, mut words) = (ParseOptions::default(), typed.split_whitespace());
    while let Some(option) = words.next() {
        let mut value = || words.next().unwrap().to_owned();
        match option {
            "--as" => options.notation = Some(Notation::from_str(&value(), false).unwrap()),
            "--wall" => options.walls.push(value()),
            "--start-symbol" => options.start_symbol = Some(value()),
            "--goal-symbol" => options.goal_symbol = Some(value()),
            "--value" => options.value = Some(value()),
            "--skip" => options.skip = value().parse().unwrap(),
            "--base" => options.base = value().parse().ok(),
            "--directed" | "--undirected" => options.directed = Some(option == "--directed"),
            _ => panic!("{option} is no option of reading"),
        }
    }
    options
}

fn trace_of(input: Input) -> Value {
    let problem = Problem::new(input.space, &input.starts, &input.goals, Rules::default()).unwrap();
    let mut trace = Vec::new();
    bfs_trace::write_json(&problem, problem.search(), &mut trace).unwrap();
    serde_json::from_slice(&trace).unwrap()
}

/// A grid as rows with its markers, or a graph as its edges and then any start and goal that its text names.
fn described(input: Input) -> String {
    let names_ends = !input.starts.is_empty();
    let trace = trace_of(input);
    let (space, text) = (&trace["space"], |value: &Value| value.as_str().unwrap().to_owned());
    let Some(rows) = space["rows"].as_array() else {
        let link = if space["directed"] == true { ">" } else { "-" };
        let edges =
            space["edges"].as_array().unwrap().iter().map(|edge| text(&edge[0]) + link + &text(&edge[1]));
        let ends = [("starts", "from "), ("goals", "to ")].into_iter().filter(|_| names_ends);
        let ends = ends.filter_map(|(member, word)| Some(word.to_owned() + trace[member][0].as_str()?));
        return edges.chain(ends).collect::<Vec<_>>().join("|");
    };
    let mut rows: Vec<Vec<char>> = rows.iter().map(|row| text(row).chars().collect()).collect();
    for (member, marker) in [("starts", 'S'), ("goals", 'G')] {
        for (row, col) in serde_json::from_value::<Vec<(usize, usize)>>(trace[member].clone()).unwrap() {
            rows[row][col] = marker;
        }
    }
    rows.iter().map(String::from_iter).collect::<Vec<_>>().join("|")
}

/// Each case is a text, its options, what it must be read as, and a word of its note if it has one.
#[track_caller]
fn assert_read(cases: &[(&str, &str, &str, &str)]) {
    let faults = cases.iter().filter_map(|&(text, typed, expected, note)| {
        let (notes, found) = match Input::parse(text, &options(typed)) {
            Ok(input) => (input.notes.join("\n"), described(input)),
            Err(error) => (error.to_string(), String::new()),
        };
        let is_right = found == expected && notes.contains(note) && note.is_empty() == notes.is_empty();
        (!is_right).then(|| format!("{text:?} {typed}: {found} {notes}"))
    });
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[track_caller]
fn assert_refused(cases: &[(&str, &[&str])]) {
    for (text, phrases) in cases {
        Input::parse(text, &ParseOptions::default()).map(described).expect_err(text);
        pipe("solve", text).says(2, phrases);
    }
}

/// Each text comes with all that it is offered. Every offer must then give a search.
#[track_caller]
fn assert_offers(cases: &[(&str, &[&str])]) {
    let mut faults = Vec::new();
    for (text, offers) in cases {
        let refusal = pipe("solve", text).err;
        let found: Vec<&str> =
            refusal.split("help: add `").skip(1).filter_map(|offer| offer.split('`').next()).collect();
        if found != *offers {
            faults.push(format!("{text:?}: {refusal}"));
        }
        found.iter().for_each(|offer| _ = pipe(&format!("solve {}", offer.replace('\'', "")), text).ok());
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
