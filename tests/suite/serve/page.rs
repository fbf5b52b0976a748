//! The requests of the page, answered in process.

use serde_json::{Value, json};

use crate::support::{assert_says, pipe};

/// The answer or the refusal.
pub fn ask(setup: &Value, wanted: Value) -> Result<String, Value> {
    let answer = bfs_trace::answer_page(json!({"setup": setup, "ask": wanted}).to_string().as_bytes());
    answer
        .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        .map_err(|refusal| refusal.parse().unwrap())
}

/// The problem after these edits, and what was said of the last.
fn edited(mut setup: Value, edits: &[Value]) -> (String, String) {
    let mut notes = String::new();
    for edit in edits {
        let answer: Value = ask(&setup, json!({"edit": edit})).unwrap().parse().unwrap();
        (setup, notes) = (answer["setup"].clone(), answer["notes"].to_string());
    }
    (ask(&setup, json!({"download": "problem"})).unwrap(), notes)
}

fn place(role: &str, cell: [i32; 2], keeps_others: bool) -> Value {
    json!({"place": {"role": role, "spot": cell, "keepsOthers": keeps_others}})
}

#[test]
fn a_stroke_makes_each_cell_what_the_first_was_not_and_spares_the_ends() {
    let maze = || json!([["text", "S.#G\n..#."]]);
    let top = json!({"paint": [[0, 0], [0, 1], [0, 2], [0, 3], [0, 4], [0, 1]]});
    assert_eq!(edited(maze(), &[top]).0, "S##G\n..#.\n");
    assert_eq!(edited(maze(), &[json!({"paint": [[1, 2], [1, 1], [0, 2]]})]).0, "S..G\n....\n");
}

#[test]
fn a_cell_that_was_the_start_or_the_goal_can_become_a_wall() {
    let edits =
        [place("start", [1, 1], false), place("goal", [0, 2], true), json!({"paint": [[0, 0], [0, 2]]})];
    assert_eq!(edited(json!([["text", "S.G\n..."]]), &edits).0, "#.#\n.S.\n");
}

#[test]
fn the_ends_stay_where_they_are_when_cells_are_named_otherwise() {
    let edits = [
        place("goal", [0, 2], false),
        json!({"set": [["cells", "xy1"]]}),
        place("start", [1, 0], false),
        json!({"set": [["cells", "rc0"]]}),
    ];
    assert_eq!(edited(json!([["text", "S..\n..G"]]), &edits).0, "..G\nS..\n");
}

#[test]
fn a_saved_problems_mistake_can_be_turned_off() {
    let (saved, _) = edited(json!([["example", "maze"], ["mistake", "stack"]]), &[]);
    assert!(saved.contains(r#""mistake":"stack""#));
    assert_eq!(
        edited(json!([["text", saved]]), &[json!({"set": [["mistake", "none"]]})]).0,
        "S.#.\n..#.\n...G\n"
    );
    let (problem, notes) = edited(json!([["text", saved]]), &[json!({"set": [["mark", "dequeue"]]})]);
    assert!(!problem.contains("stack") && notes.contains("stack does not go with"), "{problem} {notes}");
}

#[test]
fn a_setup_with_extreme_values_is_answered_or_refused() {
    let names =
        ["toggled", "start", "goal", "moves", "max-events", "mistake", "cells", "wall", "form", "puzzle"];
    let values = ["", "0", "-1.-1", "2147483647.-2147483648.0.0", "0.0.2.2", "99999999999999999999", "é"];
    let mut answered = 0;
    for (example, name) in
        ["map", "graph", "jugs"].into_iter().flat_map(|example| names.map(|name| (example, name)))
    {
        for value in values {
            let setup = json!([["example", example], [name, value]]);
            for wanted in [
                json!("description"),
                json!("sheet"),
                json!({"edit": place("goal", [i32::MAX, i32::MIN], true)}),
            ] {
                match ask(&setup, wanted) {
                    Ok(_) => answered += 1,
                    Err(refusal) => {
                        assert!(refusal["message"].as_str().is_some_and(|it| it.len() > 10), "{setup}")
                    }
                }
            }
        }
    }
    assert!(answered > 0);
}

#[test]
fn in_every_form_the_key_scores_in_full_and_a_slip_is_shown_in_its_cell() {
    let json = |setup: &Value, wanted: Value| ask(setup, wanted).unwrap().parse::<Value>().unwrap();
    for form in ["step", "node", "clrs", "algs4", "aima", "open-closed", "paths"] {
        let setup = json!([["text", "A B\nA C\nB D\nC E"], ["goal", "E"], ["form", form]]);
        let mark = |rows: &Value| json(&setup, json!({"mark": {"rows": rows, "path": "A -> C -> E"}}));
        let mut rows = json(&setup, json!("table"))["rows"].take();
        assert_eq!((&mark(&rows)["isValid"], &mark(&rows)["wrong"]), (&json!(true), &json!([])), "{form}");

        let (row, column) = (rows.as_array().unwrap().len() - 1, rows[0].as_array().unwrap().len() - 1);
        rows[row][column] = json!("B");
        assert_eq!(mark(&rows)["wrong"], json!([format!("{row},{column}")]), "{form}: {}", mark(&rows));
    }
}

#[test]
fn remedies_lead_from_a_sea_of_numbers_to_its_islands() {
    let text = json!(["text", "0 1 0 1\n0 1 0 0"]);
    for (setup, wanted) in [
        (json!([text]), "Take 0 as a wall, start again"),
        (json!([text, ["wall", "0"]]), "Count the islands"),
    ] {
        let refusal = ask(&json!([]), json!({"edit": {"open": setup}})).unwrap_err();
        let is_wanted = |remedy: &&Value| remedy["label"].as_str().unwrap().starts_with(wanted);
        let setup = &refusal["remedies"].as_array().unwrap().iter().find(is_wanted).unwrap()["setup"];
        let answer: Value = ask(setup, json!({"download": "answer.json"})).unwrap().parse().unwrap();
        assert_eq!(answer["searches"], 2);
    }
}

/// What a field or a menu under Rules holds.
fn rule(setup: &Value, name: &str) -> Value {
    let description: Value = ask(setup, json!("description")).unwrap().parse().unwrap();
    description["rules"].as_array().unwrap().iter().find(|rule| rule["name"] == name).unwrap()["value"]
        .clone()
}

fn after(setup: &Value, edit: Value) -> Value {
    ask(setup, json!({"edit": edit})).unwrap().parse::<Value>().unwrap()["setup"].take()
}

#[test]
fn an_examples_dead_ends_are_shown_and_can_be_changed() {
    let lock = json!([["example", "leetcode-752"]]);
    assert_eq!(rule(&lock, "wall"), "0101; 0102; 0201; 1212; 2002");
    let moves = |setup: &Value| {
        ask(setup, json!({"download": "answer.json"})).unwrap().parse::<Value>().unwrap()["moves"].take()
    };
    assert_eq!(moves(&lock), 6);
    // With nothing in the way, 0202 is two turns of each of two wheels.
    for (typed, shown) in [("", ""), ("9999", "9999")] {
        let changed = after(&lock, json!({"set": [["wall", typed]]}));
        assert_eq!((rule(&changed, "wall"), moves(&changed)), (json!(shown), json!(4)));
    }
}

#[test]
fn a_downloaded_problem_keeps_the_naming_of_its_cells() {
    let setup = json!([["text", "S.#\n..G"], ["cells", "xy1"]]);
    let problem = ask(&setup, json!({"download": "problem"})).unwrap();
    assert_says(&pipe("solve", &problem).ok(), &["(x,y) from 1", "start (1,1), goal (3,2)"]);
    assert_says(&pipe("solve --goal 2,1", &problem).ok(), &["goal (2,1)", "moves: 1"]);
    assert_says(&pipe("solve --base 0 --coords rc", &problem).ok(), &["start (0,0), goal (1,2)"]);

    let trace = ask(&setup, json!({"download": "trace.json"})).unwrap();
    for saved in [problem, trace] {
        let reopened = json!([["text", saved]]);
        assert_eq!([rule(&reopened, "cells"), rule(&reopened, "goal")], ["xy1", "3,2"]);
        let moved = after(&reopened, place("goal", [0, 1], false));
        assert_eq!(rule(&moved, "goal"), "2,1");
        assert_eq!(rule(&after(&moved, json!({"set": [["cells", "rc0"]]})), "goal"), "0,1");
    }
}

#[test]
fn a_remedy_that_counts_from_1_sets_the_menu_of_cells() {
    let refusal =
        ask(&json!([]), json!({"edit": {"open": [["text", "n = 4\nedges = [[1,2],[2,3]]"]]}})).unwrap_err();
    let starts: Vec<Value> = refusal["remedies"]
        .as_array()
        .unwrap()
        .iter()
        .map(|remedy| rule(&remedy["setup"], "start"))
        .collect();
    assert_eq!(starts, ["0", "1"], "{refusal}");
}
