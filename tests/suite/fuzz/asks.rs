//! Requests of the page, of every kind. Each gets an answer or a refusal, in the page's words.

use serde_json::{Value, json};

use super::{fuzz, inputs, mutated, samples};
use crate::dry_run;
use crate::random::Random;
use crate::serve::Server;
use crate::serve::page::ask;
use crate::serve::wording::{assert_is_the_pages, words_of};
use crate::support::{rounds, run};

/// The names of the address, each with values that mean something for some problem.
const SETTINGS: [(&str, &[&str]); 22] = [
    ("as", &["grid", "edges", "adjacency", "matrix", "words"]),
    ("wall", &["1", "none", "#", "", "0,3", "*,0", "01"]),
    ("start-symbol", &["S", "0", "."]),
    ("goal-symbol", &["G", "1", "."]),
    ("value", &["1", "graph"]),
    ("skip", &["1", "99"]),
    ("directed", &["yes", "no"]),
    ("start", &["0,0", "1,1", "A", "0", "1", "", "*,*", "11"]),
    ("goal", &["0,0", "1,1", "2,3", "B", "2", "", "*,2", "1*"]),
    ("moves", &["8", "knight", "dr", "u"]),
    ("order", &["sorted", "reversed"]),
    ("stop", &["dequeue", "enqueue"]),
    ("mark", &["dequeue"]),
    ("restart", &["yes", "no"]),
    (
        "mistake",
        &["none", "stack", "late-mark", "never-mark", "negative-wrap", "missing-move=up", "one-way-edges"],
    ),
    ("max-events", &["1", "2", "7", "40"]),
    ("cells", &["rc0", "rc1", "xy0", "xy1"]),
    ("toggled", &["0.1", "0.0", "1.1_0.1.1.1", "0.0.2.2", "9.9", "-1.0.0.0"]),
    ("form", &["event", "layer", "node", "line", "clrs", "algs4", "aima", "open-closed", "paths"]),
    ("lang", &["python", "c", "java", "csharp"]),
    ("search", &["1", "2", "all"]),
    ("steps", &["0..0", "1..2", "3..", "2..1"]),
];

struct Material {
    texts: Vec<String>,
    saved: Vec<String>,
    logs: Vec<String>,
    files: Vec<String>,
}

impl Material {
    fn new() -> Self {
        let front = ask(&json!([]), json!("front")).unwrap();
        let names = regex::Regex::new(r#"\["([a-z]+\.[a-z.]+)","#).unwrap();
        let mut files: Vec<String> = names.captures_iter(&front).map(|found| found[1].to_owned()).collect();
        assert!(files.len() > 15, "{files:?}");
        files.push("problem".to_owned());
        let saved = vec![
            dry_run::saved(),
            dry_run::wrong_program(),
            dry_run::several_searches(),
            run("export --example maze --mistake stack").ok(),
            ask(&json!([["example", "maze"], ["cells", "xy1"]]), json!({"download": "problem"})).unwrap(),
        ];
        Self { texts: samples("inputs.txt"), saved, logs: samples("logs.txt"), files }
    }

    fn setup(&self, random: &mut Random) -> Value {
        let problem = match random.below(6) {
            0 | 1 => {
                json!(["example", random.pick(&["maze", "graph", "map", "jugs", "clrs-figure", "revealing"])])
            }
            2 => json!(["puzzle", random.pick(&["lock=2", "jugs=2,3", "lock=1"])]),
            3 => json!(["text", one_of(&self.saved, random)]),
            _ => json!(["text", one_of(&self.texts, random)]),
        };
        std::iter::once(problem).chain((0..random.below(4)).map(|_| setting(random))).collect()
    }

    /// "My program", with results that no Python gave.
    fn forged_run(&self, random: &mut Random) -> Value {
        let ended = |random: &mut Random| {
            let is_odd = random.below(8) == 0;
            json!({
                "output": if is_odd { mutated(&[EXAMINED.to_owned()], random) } else { EXAMINED.to_owned() },
                "errors": random.pick(&["", "Traceback\n  File \"program.py\", line 99\nIndexError: é"]),
                "record": one_of(&["s\t0\np\t1\t7\t\"A\"\t1\tback\nk\t2\t7\t\"A\"\t1\tfront\n".to_owned()], random),
                "status": if is_odd { random.pick(&[None, Some(1), Some(0)]) } else { Some(0) },
                "crash": random.pick(&["", "", "ModuleNotFoundError: No module named 'x'"]),
                "stopped": if is_odd { random.pick(&[None, Some("time"), Some("memory"), Some("output")]) } else { None },
                "milliseconds": random.pick(&[0, 5, u32::MAX]),
                "written": [],
            })
        };
        let ended: Vec<Value> = (0..random.pick(&[0, 1, 3, 9, 9, 9])).map(|_| ended(random)).collect();
        let [input, expected, call] =
            [0; 3].map(|_| if random.below(3) == 0 { one_of(&self.texts, random) } else { String::new() });
        json!({
            "code": one_of(&["print(1)\n".to_owned()], random), "input": input, "expected": expected, "call": call,
            "arguments": "", "files": {}, "seconds": random.pick(&[10.0, 10.0, 10.0, 0.0, 1e-300, 1e300]),
            "seed": 1, "ended": ended,
        })
    }

    fn wanted(&self, setup: &Value, random: &mut Random) -> Value {
        match random.below(18) {
            0 => json!(random.pick(&["front", "description", "problem", "sheet"])),
            1 | 2 => json!("player"),
            3 => json!("table"),
            4 => json!("walk"),
            5..8 => json!({"download": self.files[random.below(self.files.len())]}),
            8 => json!({"edit": {"open": self.setup(random)}}),
            16 | 17 => json!({"run": self.forged_run(random)}),
            9 => json!({"edit": {"set": [setting(random)]}}),
            10 => {
                let spot =
                    if random.below(3) == 0 { setting(random)[1].take() } else { json!(numbers(2, random)) };
                let role = random.pick(&["start", "goal"]);
                json!({"edit": {"place": {"role": role, "spot": spot, "keepsOthers": random.below(2) == 0}}})
            }
            11 => {
                let spots: Vec<_> =
                    (0..random.below(4)).map(|_| numbers(random.pick(&[2, 2, 4, 3]), random)).collect();
                json!({"edit": {"paint": spots}})
            }
            12 | 13 => {
                json!({"mark": {"rows": spoilt_key(setup, random), "path": one_of(&["A -> B".to_owned()], random)}})
            }
            _ => {
                let own =
                    ask(setup, json!({"download": random.pick(&["table.md", "table.csv", "trace.json"])}));
                let log = match own {
                    Ok(own) if random.below(2) == 0 => one_of(&[own], random),
                    _ => one_of(&self.logs, random),
                };
                let pattern = random.pick(&["", "", "", "{node}", "{row} {col} {dist}", "{", "{_}{zz}"]);
                let [exact, counts_nodes] = [0; 2].map(|_| random.below(3) == 0);
                json!({"check": {"log": log, "exact": exact, "countsNodes": counts_nodes, "pattern": pattern}})
            }
        }
    }
}

/// What the page's Python says of a program of one file.
const EXAMINED: &str = r#"{"files":[{"path":"/home/student/program.py"}],"starts":[{"kind":"itself"}]}"#;

/// As it is, or mutated.
fn one_of(texts: &[String], random: &mut Random) -> String {
    if random.below(3) == 0 { mutated(texts, random) } else { texts[random.below(texts.len())].clone() }
}

fn setting(random: &mut Random) -> Value {
    let (name, values) = random.pick(&SETTINGS);
    let value = random.pick(values).to_owned();
    // A higher bound on a wrong search only makes it slow.
    let is_mutated = random.below(6) == 0 && name != "max-events" && !value.is_empty();
    json!([name, if is_mutated { mutated(&[value], random) } else { value }])
}

fn numbers(count: usize, random: &mut Random) -> Vec<i32> {
    (0..count).map(|_| random.pick(&[0, 0, 1, 1, 2, 2, 3, -1, i32::MAX, i32::MIN])).collect()
}

/// The right table, with a few cells changed, and rows cut short, left out or repeated.
fn spoilt_key(setup: &Value, random: &mut Random) -> Vec<Vec<String>> {
    let table = ask(setup, json!("table")).map(|table| table.parse::<Value>().unwrap()["rows"].take());
    let mut rows: Vec<Vec<String>> = serde_json::from_value(table.unwrap_or(json!([]))).unwrap();
    for _ in 0..random.below(4) {
        let at = random.below(rows.len() + 1);
        let Some(row) = rows.get(at).filter(|row| !row.is_empty()).cloned() else { continue };
        let column = random.below(row.len());
        match random.below(6) {
            0 => drop(rows.remove(at)),
            1 => rows.insert(at, row),
            2 => rows[at].truncate(column),
            3 => rows[at].push("x".to_owned()),
            _ => rows[at][column] = mutated(&[row[random.below(row.len())].clone() + " "], random),
        }
    }
    rows
}

fn requests(count: usize) -> impl Iterator<Item = String> {
    let material = Material::new();
    (0..count).map(move |seed| {
        let random = &mut Random::new(seed);
        let setup = material.setup(random);
        json!({"ask": material.wanted(&setup, random), "setup": setup}).to_string()
    })
}

#[test]
fn every_kind_of_ask_is_answered_or_refused() {
    let kept = inputs("ask", Vec::new(), 0);
    fuzz(kept.chain(requests(rounds("BFS_TRACE_FUZZ", 1000))), |text| {
        let request: Value = text.parse().unwrap();
        let reply = ask(&request["setup"], request["ask"].clone());
        let said = match &reply {
            Err(refusal) => {
                for remedy in refusal["remedies"].as_array().unwrap() {
                    let opened = ask(&remedy["setup"], json!("description"));
                    let is_of_reading =
                        request["setup"].as_array().unwrap().len() == 1 && request["ask"].is_string();
                    assert!(opened.is_ok() || !is_of_reading, "{remedy}: {opened:?}");
                }
                words_of(refusal)
            }
            Ok(answer) if ["edit", "mark", "check"].iter().any(|kind| request["ask"].get(kind).is_some()) => {
                let answer: Value = answer.parse().unwrap();
                json!([answer["notes"], answer["title"], answer["text"]]).to_string().replace("std::", "")
            }
            Ok(_) => String::new(),
        };
        // A message may quote the user.
        if !["`", "--", "::"].iter().any(|mark| text.contains(mark)) {
            assert_is_the_pages(&said);
        }
        reply.is_ok()
    });
}

#[test]
fn a_damaged_request_gets_an_answer_from_the_server() {
    let server = Server::start();
    fuzz(inputs("request", requests(40).collect(), rounds("BFS_TRACE_FUZZ", 60)), |request| {
        let (status, reply) = server.ask("POST /ask", request);
        assert!(status == 200 || status == 400, "{status}: {reply}");
        status == 200
    });
}
