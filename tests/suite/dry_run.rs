//! The trace of somebody's own program, and all that is made from it.

use bfs_trace::{Event, SkipReason, Trace};
use serde_json::{Value, json};

use crate::support::{MAZE, Scratch, assert_says, csv_rows, open_maze, pipe, project, run};

/// What `run maze.py --trace` saved. It is promised to every later release, so never write it again.
pub fn saved() -> String {
    std::fs::read_to_string(project("tests/version-3/maze.json")).unwrap()
}

/// A trace in which each event has a statement of its own, on the line of its number. The last statement prints.
fn program(space: Value, searches: Value, mut events: Value) -> Value {
    let mut statements = Vec::new();
    for (index, event) in events.as_array_mut().unwrap().iter_mut().enumerate() {
        (event["statement"], event["line"]) = (json!(index), json!(index + 1));
        let change = json!({"name": "count", "value": (index + 1).to_string()});
        statements.push(json!({"line": index + 1, "source": "count += 1", "changes": [change]}));
    }
    statements.push(json!({"line": statements.len() + 1, "source": "print('done')", "printed": "done\n"}));
    let files =
        [json!({"name": "own.py", "text": "count += 1\n".repeat(statements.len() - 1) + "print('done')\n"})];
    let program = json!({"files": files, "searches": searches, "statements": statements, "output": "done\n"});
    let mut trace =
        json!({"format": "bfs-trace", "version": 3, "starts": [], "events": events, "program": program});
    if !space.is_null() {
        trace["space"] = space;
    }
    trace
}

/// One of our own searches, as if a program had made it. Each later start begins a search.
fn as_program(options: &str, input: &str) -> Value {
    let mut ours = pipe(&format!("export {options}"), input).json();
    let (mut searches, mut has_dequeued) = (1, false);
    for event in ours["events"].as_array_mut().unwrap() {
        has_dequeued |= event["event"] == "dequeue";
        searches += usize::from(has_dequeued && event["event"] == "enqueue" && event["from"].is_null());
        event["search"] = json!(searches);
    }
    program(ours["space"].take(), json!(vec![json!({"queue": "q"}); searches]), ours["events"].take())
}

/// It enqueues a wall, a cell far outside and a repeat, takes from the middle and the back, and stops half way.
pub fn wrong_program() -> String {
    let events = json!([
        {"event": "enqueue", "node": [0, 0], "dist": 0},
        {"event": "dequeue", "node": [0, 0], "dist": 0},
        {"event": "enqueue", "node": [1, 0], "from": [0, 0], "dist": 1},
        {"event": "enqueue", "node": [0, 1], "from": [0, 0], "dist": 1},
        {"event": "enqueue", "node": [-2000000000, 7], "from": [0, 0], "dist": 1},
        {"event": "skip", "node": null, "from": [0, 0], "reason": "out_of_bounds", "test": "r > 0"},
        {"event": "dequeue", "node": [0, 1], "dist": 1},
        {"event": "skip", "node": [1, 1], "from": [0, 1], "reason": "other", "test": "cost < 3"},
        {"event": "enqueue", "node": [0, 0], "from": [0, 1], "dist": 2},
        {"event": "dequeue", "node": [0, 0], "dist": 2},
        {"event": "skip", "node": [0, 0], "reason": "other", "test": "d > best"},
        {"event": "enqueue", "node": [1, 1], "dist": 0},
    ]);
    let mut trace =
        program(json!({"kind": "grid", "rows": [".#", ".."]}), json!([{"queue": "todo"}]), events);
    trace["program"]["ending"] = json!("The program crashed on line 12.");
    trace.to_string()
}

/// Two searches of one grid, and then one of a graph.
pub fn several_searches() -> String {
    let events = json!([
        {"event": "enqueue", "node": [0, 0], "dist": 0},
        {"event": "dequeue", "node": [0, 0], "dist": 0},
        {"event": "enqueue", "node": [0, 1], "from": [0, 0], "dist": 1},
        {"event": "dequeue", "node": [0, 1], "dist": 1},
        {"event": "enqueue", "node": [0, 1], "dist": 0, "search": 2},
        {"event": "dequeue", "node": [0, 1], "dist": 0, "search": 2},
        {"event": "enqueue", "node": "A", "dist": 0, "search": 3},
        {"event": "dequeue", "node": "A", "dist": 0, "search": 3},
        {"event": "enqueue", "node": "B", "from": "A", "dist": 1, "search": 3},
        {"event": "dequeue", "node": "B", "dist": 1, "search": 3},
    ]);
    let graph = json!({"kind": "graph", "edges": [["A", "B"]], "directed": true});
    let searches = json!([{"queue": "q"}, {"queue": "q"}, {"queue": "names", "space": graph}]);
    program(json!({"kind": "grid", "rows": [".."]}), searches, events).to_string()
}

fn no_search() -> String {
    program(Value::Null, json!([]), json!([])).to_string()
}

fn rows(options: &str, trace: &str) -> Vec<String> {
    csv_rows(&pipe(&format!("table --format csv {options}"), trace).ok())[1..]
        .iter()
        .map(|row| row.join("|"))
        .collect()
}

const ONE_SEARCH_FORMATS: [&str; 4] = ["svg", "dot", "posthoc", "algorithm-visualizer"];

#[test]
fn a_program_gives_the_tables_of_the_search_that_it_makes() {
    let examples = [
        "maze",
        "graph",
        "components",
        "clrs-figure --mark dequeue",
        "maze --mistake stack",
        "maze --mistake late-mark",
    ];
    for example in examples {
        let trace = as_program(&format!("--example {example}"), "").to_string();
        for form in ["", "--per layer", "--per node", "--style paths", "--steps 2..3"] {
            let ours = run(&format!("table --format csv --example {example} {form}")).ok();
            assert_eq!(pipe(&format!("table --format csv {form}"), &trace).ok(), ours, "{example} {form}");
        }
    }
    assert_eq!(rows("", &saved()), rows("", MAZE));
}

#[test]
fn a_trace_is_saved_whole_in_both_layouts_and_fits_the_schema() {
    let schema = jsonschema::validator_for(&run("schema").json()).unwrap();
    for trace in [saved(), wrong_program(), several_searches(), no_search()] {
        let (json, lines) = (pipe("export", &trace).ok(), pipe("export --format jsonl", &trace).ok());
        assert_eq!(pipe("export", &lines).ok(), json);
        assert_eq!(pipe("table --per line", &json).ok(), pipe("table --per line", &trace).ok());
        let mut value: Value = serde_json::from_str(&json).unwrap();
        assert_eq!(lines.lines().count(), value["events"].as_array().unwrap().len() + 2);
        assert!(schema.is_valid(&value), "{json}");
        value["version"] = json!(2);
        assert_eq!(schema.is_valid(&value), trace == saved() || trace == several_searches());
    }
    assert_eq!(pipe("export", saved()).ok(), saved());
}

#[test]
fn a_broken_trace_is_refused_with_its_cause() {
    let whole = pipe("export", wrong_program()).ok();
    for (right, wrong, words) in [
        (
            r#""dequeue","node":[0,1]"#,
            r#""dequeue","node":[1,1]"#,
            "event 7 of search 1 dequeues a node that is not",
        ),
        (r#"[1,1],"from":[0,1]"#, r#"[1,1],"from":[5,5]"#, "comes from a node that was never enqueued"),
        (r#""statement":3}"#, r#""statement":99}"#, "statement 99 is not in `statements`"),
        (r#""statement":3}"#, r#""search":2}"#, "search 2 is not in `searches`"),
        (r#""statement":3}"#, r#""file":"b.py"}"#, "the file `b.py` is not in `files`"),
        (r#""node":[1,0]"#, r#""node":null"#, "an event lacks a member"),
        (r#""dequeued":3"#, r#""dequeued":4"#, "its result gives `dequeued` as 4"),
        (r#""program":"#, r#""notes":"#, "`program` is missing"),
        (r#""version":3"#, r#""version":4"#, "reads versions 1 to 3"),
    ] {
        assert!(whole.contains(right), "{right}");
        pipe("table", whole.replacen(right, wrong, 1)).says(2, &[words]);
    }
    let lines = pipe("export --format jsonl", &whole).ok();
    pipe("table", lines.trim_end().rsplit_once('\n').unwrap().0).says(2, &["cut short"]);
    let ours = pipe("export", MAZE).ok();
    pipe("solve", ours.replace("\"wall\"", "\"other\"")).says(2, &["only the trace of a program"]);
    pipe("solve", ours.replace("\"goals\"", "\"program\":7,\"goals\"")).ok();
}

#[test]
fn a_wrong_program_is_shown_as_it_ran() {
    let trace = wrong_program();
    let far = "(-2000000000,7)";
    assert_eq!(
        rows("--columns step,node,skipped,queue,path", &trace),
        [
            "0|||(0,0)|".to_owned(),
            format!("1|(0,0)|?: out of bounds|(1,0) (0,1) {far}|(0,0)"),
            format!("2|(0,1)|down: other|(1,0) {far} (0,0)|(0,0) -> (0,1)"),
            format!("3|(0,0)|dropped: other|(1,0) {far}|(0,0) -> (0,1) -> (0,0)"),
            format!("|||(1,0) {far} (1,1)|"),
        ]
    );
    pipe("table", &trace).says(0, &["its queue is not empty", "2 other skips", "crashed on line 12"]);
    pipe("walk", &trace).says(
        0,
        &[
            "Line 4 enqueues (0,1) [right] with distance 1. It is a wall.",
            "Line 5 enqueues (-2000000000,7) with distance 1. It is outside the grid.",
            "Line 6 skips a neighbour as out of bounds, by the test “r > 0”.",
            "Line 7 dequeues (0,1), entry 2 of 3; its distance is 1.",
            "Line 9 enqueues (0,0) [left] again; its first distance was 0, and this entry's is 2.",
            "Line 10 dequeues (0,0), the newest entry",
            "Line 11 drops the entry (0,0), by the test “d > best”.",
        ],
    );
}

#[test]
fn no_output_states_a_rule_of_a_program() {
    let exports = ONE_SEARCH_FORMATS.map(|format| format!("export --format {format}"));
    let others = ["table", "table --blank", "walk", "walk --quiz", "solve"].map(str::to_owned);
    let rules =
        regex::Regex::new("(?i)shortest|fewest|moves away|Moves down|mark on|stop when|so the search ends")
            .unwrap();
    for trace in [saved(), wrong_program()] {
        let scratch = Scratch::with(&[("trace", &trace)]);
        for command in exports.iter().chain(&others) {
            let text = scratch.pipe(&format!("{command} trace --goal 1,0"), "\n".repeat(80)).ok();
            assert_eq!(rules.find(&text), None, "{command}");
        }
        scratch.run("table trace --columns visited").says(2, &["when a program marks"]);
        scratch.run("solve trace --stop dequeue").says(2, &["shows what the program did"]);
        scratch.run("solve trace --goal 1,0").says(0, &["reaches the goal (1,0) in 1 move"]);
    }
}

#[test]
fn the_table_of_lines_has_each_statement_with_what_came_of_it() {
    let lines = rows("--per line --columns line,happened,changed,output", &saved());
    assert_eq!(lines[3..5], ["5|true||", "6|dequeue (0,0)|queue = []; r = 0; c = 0|"]);
    assert!(
        lines.iter().any(|line| line.starts_with("10|true; skip (0,2): wall, by grid[nr][nc] == \"#\"|"))
    );
    assert_eq!(lines.last().unwrap(), "14|||moves: 5");

    assert_eq!(
        rows("--per line --steps 2", &wrong_program()),
        [
            "2|7|count += 1|dequeue (0,1)|count = 7|",
            "2|8|count += 1|skip (1,1): other, by cost < 3|count = 8|",
            "2|9|count += 1|enqueue (0,0)|count = 9|"
        ]
    );
    let by_steps: Vec<String> =
        (0..=10).flat_map(|step| rows(&format!("--per line --steps {step}"), &saved())).collect();
    assert_eq!(by_steps, rows("--per line", &saved()));
    for format in ["text", "markdown", "latex"] {
        pipe(&format!("table --per line --format {format}"), saved())
            .says(0, &["queue.popleft()", "moves: 5"]);
    }
    pipe("table --per line --steps 11", saved()).says(2, &["the last step is 10"]);
    pipe("table --per line", MAZE).says(2, &["no trace of one", "--trace"]);
    pipe("table --columns source", saved()).says(2, &["--per line"]);
}

#[test]
fn the_output_so_far_does_not_make_the_table_quadratic() {
    let size = |count: usize| {
        let mut trace: Value = serde_json::from_str(&no_search()).unwrap();
        trace["program"]["statements"] = json!(vec![trace["program"]["statements"][0].clone(); count]);
        pipe("table --format csv", trace.to_string()).ok().len()
    };
    assert!(size(2_000) < 3 * size(1_000));
}

#[test]
fn the_walkthrough_has_its_lines_and_names_and_ends_with_its_output() {
    let walk = pipe("walk", saved()).ok();
    assert_says(
        &walk,
        &[
            "6 r, c = queue.popleft()",
            "the queue is “queue”",
            "Line 6 dequeues (0,0), the only entry",
            "Line 10 skips (0,2) [right] as a wall, by the test “grid[nr][nc] == \"#\"”.",
        ],
    );
    assert!(walk.ends_with("\n  moves: 5\n"), "{walk}");
    let long = as_program("", &open_maze(12, 12)).to_string();
    pipe("walk", long).says(0, &["one distance at a time", "Distance 22", "done"]);
}

#[test]
fn the_quiz_asks_what_the_program_does() {
    let scratch = Scratch::with(&[("trace", &wrong_program())]);
    let answers = "0,0\nenqueue\n1\nwall\n1\nenqueue\n1\n1,0\nother\nenqueue\n0,0\n0,0\n";
    scratch.pipe("walk trace --quiz", answers).says(
        0,
        &[
            "Not quite. Line 4 enqueues (0,1) [right] with distance 1. It is a wall.",
            "(1,0) is in the queue, but the program takes another. It is (0,1).",
            "(enqueue, out of bounds, wall, visited or other)",
            "(0,0) is not where the program starts. It is (1,1).",
            "Score: 9 of 12.",
        ],
    );
}

#[test]
fn several_searches_are_numbered_and_one_can_be_chosen() {
    let trace = several_searches();
    let steps = ["1|0|", "1|1|(0,0)", "1|2|(0,1)", "2|0|", "2|1|(0,1)", "3|0|", "3|1|A", "3|2|B"];
    assert_eq!(rows("--columns search,step,node", &trace), steps);
    assert_eq!(rows("--columns search,node --steps 2", &trace), ["1|(0,1)", "3|B"]);
    assert_eq!(rows("--columns search,node --search 3", &trace), ["3|", "3|A", "3|B"]);
    assert_eq!(rows("--per line --columns search,line --search 2", &trace), ["2|5", "2|6"]);
    pipe("walk", &trace).says(0, &["Search 1 of the 3", "Search 3 of the 3", "the queue is “names”"]);
    pipe("solve", &trace).says(0, &["this is search 1 of 3; choose another with --search N", "reached: 2"]);
    pipe("solve --search 2", &trace).says(0, &["start (0,1)", "reached: 1"]);
    assert_eq!(pipe("export --search 3", &trace).json()["space"]["vertices"], json!(["A", "B"]));
    pipe("table --search 4", &trace).says(2, &["there is no search 4", "3 searches"]);
    pipe("table --search 2", MAZE).says(2, &["drop --search"]);
}

#[test]
fn a_trace_with_no_search_shows_its_lines() {
    let trace = no_search();
    assert_eq!(rows("", &trace), ["1|1|print('done')|||done"]);
    pipe("walk", &trace).says(0, &["No search was found", "Line 1: print('done') -> prints done"]);
    pipe("export --format html", &trace).says(0, &["print('done')"]);
    let exports = ONE_SEARCH_FORMATS.map(|format| format!("export --format {format}"));
    for command in
        exports.iter().map(String::as_str).chain(["solve", "table --per event", "table --blank", "compare -"])
    {
        pipe(command, &trace).says(2, &["no search was found in this program", "--per line"]);
    }
}

#[test]
fn compare_takes_the_goal_of_the_fixture_and_the_search_of_its_problem() {
    let fixture = |space: Value, expect: Value| {
        json!({"format": "bfs-fixture", "version": 1, "source": "", "space": space, "starts": ["A"], "goals": ["B"], "expect": expect}).to_string()
    };
    let edges = |edges: Value| json!({"kind": "graph", "edges": edges});
    let scratch = Scratch::with(&[
        ("maze", &std::fs::read_to_string(project("traces/maze.json")).unwrap()),
        ("saved", &saved()),
        ("unnamed", &saved().replace(r#""skip","node":[-1,0]"#, r#""skip","node":null"#)),
        ("stack", &as_program("--example maze --mistake stack", "").to_string()),
        ("ours", &run("export --example maze").ok()),
        ("islands", &run("export --example components").ok()),
        ("its-islands", &as_program("--example components", "").to_string()),
        ("several", &several_searches()),
        ("larger", &fixture(edges(json!([["A", "B"], ["C", "D"]])), json!({"moves": 1, "vertices": 4}))),
        ("other", &fixture(edges(json!([["A", "C"], ["C", "B"]])), json!({"reached": 2}))),
    ]);
    for pair in [
        "maze --with saved",
        "maze --with unnamed",
        "ours --with saved",
        "saved",
        "islands --with its-islands",
    ] {
        scratch.run(&format!("compare {pair}")).says(0, &["All agree"]);
    }
    scratch.run("compare maze --with stack").says(1, &["event 7, at step 2", "found: dequeue (0,1)"]);
    scratch.run("compare stack").says(1, &["event 7, at step 2"]);
    scratch.run("compare larger --with several").says(0, &["1 value"]);
    scratch.run("compare larger --with several --search 1").says(1, &["DIFFERS"]);
    scratch.run("compare other --with several --search 3").says(1, &["a search of another problem"]);
}

#[test]
fn check_takes_a_program_as_the_log_or_as_the_problem() {
    let stack = as_program("--example maze --mistake stack", "").to_string();
    let scratch =
        Scratch::with(&[("maze", MAZE), ("saved", &saved()), ("stack", &stack), ("none", &no_search())]);
    scratch.run("check maze saved").says(0, &["valid"]);
    scratch.run("check maze stack").says(1, &["stack"]);
    // A wrong program is no standard for a log.
    scratch.run("check stack saved").says(0, &["valid"]);
    scratch.run("check stack stack").says(1, &["stack"]);
    scratch.run("check maze none").says(2, &["no search was found"]);
    scratch.run("check none saved").says(2, &["no search was found"]);
}

#[test]
fn the_library_reads_a_programs_events() {
    let (wrong, several) = (wrong_program(), several_searches());
    let events: Vec<Event> = Trace::read(wrong.as_bytes()).unwrap().events.map(Result::unwrap).collect();
    assert!(events.len() == 12 && events[5].node().is_unnamed());
    assert!(matches!(events[7], Event::Skip { reason: SkipReason::Other, .. }));
    let trace = Trace::read(several.as_bytes()).unwrap();
    assert_eq!(trace.search_count(), 3);
    let third = trace.search(3).unwrap();
    assert_eq!(third.problem.solve().distance(third.problem.space().node("B").unwrap()), Some(1));
    assert_eq!(third.events.count(), 4);
    let none = no_search();
    let none = Trace::read(none.as_bytes()).unwrap();
    assert!(none.search_count() == 0 && none.problem.starts().is_empty());
}

#[test]
fn the_page_answers_every_request_about_a_program() {
    let ask = |trace: &str, ask: Value| {
        let request = json!({"setup": [["text", trace]], "ask": ask}).to_string();
        bfs_trace::answer_page(request.as_bytes()).map(|bytes| String::from_utf8(bytes).unwrap())
    };
    for trace in [saved(), wrong_program(), several_searches(), no_search()] {
        assert!(!ask(&trace, json!("description")).unwrap().contains("Mistake"));
        for view in ["player", "table", "walk"] {
            assert!(ask(&trace, json!(view)).unwrap().contains(".py"), "{view}");
        }
        for view in ["problem", "sheet"] {
            assert_eq!(ask(&trace, json!(view)).is_ok(), trace != no_search(), "{view}");
        }
        assert_eq!(ask(&trace, json!({"download": "trace.json"})).unwrap(), pipe("export", &trace).ok());
    }
    assert!(
        ask(&saved(), json!({"edit": {"paint": [[1, 1]]}}))
            .unwrap_err()
            .contains("shows what the program did")
    );
}
