//! Pictures, other tools' formats, and names that must stay text.

mod edges;
mod slides;

use std::collections::HashMap;

use bfs_trace::{ErrorKind, Grid, Node, Picture, Problem, Puzzle, Rules, StepRange};
use serde_json::{Value, json};

use crate::support::{
    Ran, Scratch, assert_says, csv_rows, of_events, open_maze, pipe, problem, problem_with, run,
};
use crate::walk::run_program;

const HOSTILE: [&str; 8] = [
    "</script><img src=x onerror=alert(1)>",
    "=1+1",
    "a|b",
    "50%_\\",
    "${{1}}",
    "red\x1b[31m",
    "{{ 7*7 }}??/",
    "*x*",
];

/// A path through all the hostile names.
fn hostile_files() -> Scratch {
    let edges: Vec<_> = HOSTILE.windows(2).collect();
    let space = json!({"kind": "graph", "edges": edges});
    let fixture = json!({"format": "bfs-fixture", "version": 1, "source": "", "space": space, "starts": [HOSTILE[0]], "goals": [HOSTILE[6]], "expect": {"moves": 6}});
    Scratch::with(&[("input", &fixture.to_string())])
}

/// A program whose every text is hostile: its files' names and lines, its variables, its tests and its output.
fn hostile_program() -> Scratch {
    let (text, mut events, mut statements) = (HOSTILE.join(" "), Vec::new(), Vec::new());
    for (place, name) in HOSTILE.into_iter().enumerate() {
        let change = json!({"name": name, "value": name, "part": text});
        statements.push(json!({"file": name, "line": 1, "source": name, "function": name, "remark": name, "changes": [change], "printed": name}));
        let from = place.checked_sub(1).map(|before| HOSTILE[before]);
        events.push(json!({"event": "enqueue", "node": name, "from": from, "dist": place}));
        events.push(json!({"event": "dequeue", "node": name, "dist": place, "file": name, "line": 1, "statement": place}));
        events.push(json!({"event": "skip", "node": null, "from": name, "reason": "other", "test": name, "file": name, "line": 1, "statement": place}));
    }
    let files = HOSTILE.map(|name| json!({"name": name, "text": text}));
    let program = json!({"files": files, "output": text, "ending": text, "statements": statements, "searches": [{"queue": text, "marks": text}]});
    let space = json!({"kind": "graph", "edges": HOSTILE.windows(2).collect::<Vec<_>>(), "directed": true});
    let trace =
        json!({"format": "bfs-trace", "version": 3, "space": space, "events": events, "program": program});
    Scratch::with(&[("input", &trace.to_string())])
}

#[test]
fn a_hostile_program_stays_text_in_every_format() {
    let scratch = hostile_program();
    let output = |command: &str| {
        let text = scratch.run(&format!("{command} input")).ok();
        assert!(!text.contains('\x1b') && !text.contains(r"\u001b"), "{command}");
        text
    };
    for command in ["table", "table --per line", "table --per event", "walk", "solve", "walk --quiz"] {
        assert_says(&output(command), &["=1+1", r"red\u{1b}[31m"]);
    }
    for per in ["line", "event"] {
        let cells = csv_rows(&output(&format!("table --per {per} --format csv"))).concat();
        assert!(cells.contains(&"'=1+1".to_owned()) && !cells.iter().any(|cell| cell.starts_with('=')));
        let markdown = output(&format!("table --per {per} --format markdown"));
        assert!(markdown.contains(r"| a\|b |") && !markdown.contains("<img"));
        assert_says(&output(&format!("table --per {per} --format latex")), &[r"50\%\_\textbackslash{}"]);
    }
    let walk = output("walk --format markdown");
    assert!(walk.split("```").step_by(2).all(|outside_code| !outside_code.contains("<img")));
    assert!(!output("export --format posthoc").contains("${{1}}"));
    for format in ["html", "svg", "slides"] {
        assert!(!output(&format!("export --format {format}")).contains("<img"));
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "needs bash")]
fn hostile_names_stay_text_in_every_format() {
    let scratch = hostile_files();
    let output = |command: &str| {
        let text = scratch.run(&format!("{command} input")).ok();
        assert!(!text.contains('\x1b'), "{command}");
        text
    };
    for command in ["table", "walk", "solve", "walk --quiz"] {
        assert_says(&output(command), &["=1+1", r"red\u{1b}[31m"]);
    }
    assert_eq!(
        json!(of_events(&serde_json::from_str(&output("export")).unwrap(), "dequeue", "node")),
        json!(HOSTILE)
    );
    let cells = csv_rows(&output("table --format csv")).concat();
    assert!(cells.contains(&"'=1+1".to_owned()) && !cells.iter().any(|cell| cell.starts_with('=')));
    assert_says(
        &output("table --format markdown"),
        &["&lt;/script>&lt;img", r"| a\|b |", r"50%\_\\", r"\*x\*"],
    );
    assert_says(
        &output("table --format latex"),
        &[r"50\%\_\textbackslash{}", r"\$\{\{1\}\}", r"a\textbar{}b"],
    );
    assert_says(&output("export --format dot"), &[r#"label="50%_\\\ndist 3""#]);
    assert!(!output("export --format posthoc").contains("${{1}}"));
    for format in ["html", "svg", "slides"] {
        assert!(!output(&format!("export --format {format}")).contains("<img"));
    }
    let commands: Vec<Value> = serde_json::from_str(&output("export --format algorithm-visualizer")).unwrap();
    assert!(
        commands
            .iter()
            .all(|command| command["method"] != "println" || !command["args"].to_string().contains('<'))
    );
    for language in ["c", "python"] {
        let printed =
            run_program(&scratch, &output(&format!("walk --format markdown --lang {language}")), language);
        assert_says(&printed, &["shortest path to {{ 7*7 }}??/: 6", "vertices reached: 8"]);
        assert!(!printed.contains('\x1b'), "{language}");
    }
    for format in ["text", "markdown", "csv"] {
        scratch
            .pipe("check input - --exact", output(&format!("table --format {format}")))
            .says(0, &["8 entries"]);
    }
}

/// The text of each element of a class, as Python's XML parser reads the picture.
fn texts(svg: &str, class: &str) -> Vec<String> {
    let script = "import sys, xml.etree.ElementTree as x\nfor e in x.parse(sys.stdin).iter():\n if e.get('class') == sys.argv[1]: print(e.text)";
    Ran::of(Scratch::new().command("python3").args(["-c", script, class]), svg.as_bytes())
        .ok()
        .lines()
        .map(str::to_owned)
        .collect()
}

#[test]
fn a_picture_shows_the_end_or_a_panel_for_each_step() {
    assert_eq!(texts(&run("export --example maze --format svg").ok(), "cell-dist").concat(), "0171262345");
    let panels = run("export --example clrs-figure --format svg --steps 1..2").ok();
    assert_eq!(
        texts(&panels, "caption"),
        ["Step 1: dequeue s", "Queue: w r", "Step 2: dequeue w", "Queue: r t x"]
    );
    assert!(
        texts(&hostile_files().run("export input --format svg").ok(), "name").contains(&"=1+1".to_owned())
    );

    let scratch = Scratch::new();
    scratch.run("export --example maze --steps 2..4 -o step-{}.svg").ok();
    assert_eq!(scratch.names_in(""), ["step-2.svg", "step-3.svg", "step-4.svg"]);
    assert_eq!(texts(&scratch.read("step-3.svg"), "entry"), ["(2,0)", "(1,1)"]);
}

fn picture(problem: &Problem, steps: &str) -> bfs_trace::Result<String> {
    let (mut picture, mut svg) = (Picture::default(), Vec::new());
    picture.steps = steps.parse::<StepRange>().ok();
    picture.write(problem, problem.search(), &mut svg)?;
    Ok(String::from_utf8(svg).unwrap())
}

/// The numbers that the groups of a pattern match, for each match.
fn numbers(pattern: &str, text: &str) -> Vec<Vec<f32>> {
    let groups = |found: regex::Captures| {
        found.iter().skip(1).map(|it| it.unwrap().as_str().parse().unwrap()).collect()
    };
    regex::Regex::new(pattern).unwrap().captures_iter(text).map(groups).collect()
}

fn place(svg: &str, name: &str) -> [f32; 2] {
    numbers(&format!(r#"class="name" x="(\d+)" y="(\d+)">{name}<"#), svg)[0][..].try_into().unwrap()
}

#[test]
fn a_picture_numbers_the_searches_and_gives_their_sizes() {
    let islands = problem_with("..##\n###.\n.#..", |rules| rules.restart = true);
    let svg = picture(&islands, "").unwrap();
    assert_eq!(texts(&svg, "cell-search"), ["#1", "#1", "#2", "#3", "#2", "#2"]);
    assert_says(&svg, &["3 searches: #1 has 2 cells, #2 has 3, #3 has 1."]);

    let components = problem_with("A B\nC D\nD E\nC E", |rules| rules.restart = true);
    let svg = picture(&components, "2").unwrap();
    assert_eq!(texts(&svg, "vertex-search"), ["#1", "#1", "#2"]);
    assert_says(&svg, &["dequeue B, then start again at C", "#1 has 2 vertices, #2 has 1."]);
}

#[test]
fn every_drawing_shows_a_thin_wall() {
    let grid = Grid::from_rows(&["..", ".."]).unwrap().with_barriers([(Node::cell(0, 0), Node::cell(0, 1))]);
    let maze = Problem::new(grid.unwrap(), &[], &[], Rules::default()).unwrap();
    // Cells are 48 wide and begin at 48, so the wall is astride x = 96.
    assert_says(&picture(&maze, "").unwrap(), &[r#"class="walls" d="M93 45h6v54h-6z"#]);

    let mut trace = Vec::new();
    bfs_trace::write_json(&maze, maze.search(), &mut trace).unwrap();
    let export = |format: &str| pipe(&format!("export --format {format}"), &trace);
    let dot = export("dot").ok();
    assert_eq!((dot.matches("class=wall").count(), dot.matches(" -- ").count()), (1 + 4, 3));
    assert_eq!(
        export("posthoc").json()["events"][0]["map"]["thinWalls"][0],
        json!([0.94, -0.06, 0.13, 1.13])
    );
    let commands = export("algorithm-visualizer").json();
    let calls = |method: &str| -> Vec<&Value> {
        let is_it = |it: &&Value| it["key"] == "space" && it["method"] == method;
        commands.as_array().unwrap().iter().filter(is_it).map(|it| &it["args"]).collect()
    };
    let rows = &calls("set")[0][0];
    assert_eq!((&rows[1], &rows[3]), (&json!(["|", "S", "|", ".", "|"]), &json!(["|", ".", " ", ".", "|"])));
    assert_eq!(calls("patch")[3], &json!([1, 3, 3]));
}

#[test]
fn a_puzzle_is_drawn_as_the_tree_that_has_grown_so_far() {
    let jugs = Puzzle::jugs(&[4, 3]).unwrap();
    let full = jugs.states("4,3").unwrap();
    let jugs = Problem::new(jugs.with_dead_ends(full), &[], &[], Rules::default()).unwrap();
    let [first, second] = ["1", "2"].map(|step| picture(&jugs, step).unwrap());
    assert_eq!(texts(&first, "name"), ["0,0", "4,0", "0,3"]);
    assert_eq!(texts(&first, "label move"), ["fill the 4", "fill the 3"]);
    assert_eq!(texts(&second, "name"), ["0,0", "4,0", "0,3", "1,3", "4,3"]);
    assert_eq!(texts(&second, "vertex-marker"), ["start", "dead end"]);
    assert_eq!(place(&first, "0,3"), place(&second, "0,3"));
}

#[test]
fn a_large_puzzle_is_refused_with_a_remedy_that_works() {
    let lock = Problem::new(Puzzle::lock(16).unwrap(), &[], &[], Rules::default()).unwrap();
    let refusal = picture(&lock, "").unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Limit);
    assert_says(&refusal.to_string(), &["2,000 states", "`Rules::max_events`"]);
    run("export --puzzle lock=16 --format svg").says(2, &["2,000 states", "--steps 0..10"]);
    assert_says(&run("export --puzzle lock=16 --format svg --steps 0..10").ok(), &["Step 10:"]);
    for format in ["dot", "posthoc", "algorithm-visualizer"] {
        run(&format!("export --puzzle lock=16 --format {format}")).says(2, &["2,000 states"]);
    }
}

#[test]
fn names_are_whole_and_cannot_be_taken_for_marks() {
    let (long, spaced) =
        ("Llanfairpwllgwyngyllgogerychwyrndrobwll", "The University of Northern British Columbia");
    let svg = pipe("export --format svg --goal S", format!("G S\nG {long}\nS \"{spaced}\"\n")).ok();
    assert_eq!(texts(&svg, "name").join(" "), format!("G S {long} {spaced}"));
    assert_eq!(texts(&svg, "vertex-marker"), ["start", "goal"]);
}

#[test]
fn vertices_stand_in_the_order_tried_and_otherwise_in_natural_order() {
    let sorted = problem_with("a v10\na v2\nw10 w10\nw9 w9", |rules| rules.order = bfs_trace::Order::Sorted);
    let svg = picture(&sorted, "").unwrap();
    let reading_order = |name: &str| place(&svg, name).into_iter().rev().collect::<Vec<_>>();
    assert!(reading_order("v2") < reading_order("v10") && reading_order("w9") < reading_order("w10"));
}

#[test]
fn lists_with_every_reverse_are_drawn_undirected() {
    let heads = |lists: &str| {
        let svg = picture(&problem(lists), "").unwrap();
        let edges = svg.lines().find(|line| line.contains("class=\"edges\"")).unwrap();
        edges.matches('M').count()
    };
    // A line is one stroke, and an arrow two.
    assert_eq!((heads("A: B C\nB: A\nC: A"), heads("A: B C\nB: A\nC:")), (2, 6));
}

#[test]
fn a_long_chain_winds_over_the_slide() {
    let chain: String = (0..40).map(|index| format!("p{index} p{}\n", index + 1)).collect();
    let size = &numbers(r#"viewBox="0 0 (\d+) (\d+)""#, &picture(&problem(&chain), "").unwrap())[0];
    assert!(size[0] < 1200.0 && size[1] < 700.0, "{size:?}");
}

#[test]
fn a_dot_file_keeps_its_shape() {
    let drawn = |far: &str| {
        let dot = format!(r#"graph {{ a [pos="0,0!"]; b [pos="0,1!"]; c [pos="{far}"]; a -- b -- c }}"#);
        let svg = pipe("export --format svg", dot).ok();
        assert_eq!(texts(&svg, "name"), ["a", "b", "c"]);
        ["a", "b", "c"].map(|name| place(&svg, name))
    };
    let [a, b, c] = drawn("2,1!");
    assert!(a[0] == b[0] && b[1] == c[1] && b[1] < a[1]);
    // The start's name stands a little low in its box, under its mark.
    assert!((c[0] - b[0] - 2.0 * (a[1] - b[1])).abs() < 16.0);
    let [a, b, c] = drawn("0,1!");
    assert!(a != b && b != c);
}

#[test]
fn panels_of_a_graph_fill_rows() {
    let svg = run("export --example sedgewick-tinydg --format svg --steps 1..6").ok();
    let corners = numbers(r#"class="panel">\n<g transform="translate\((\d+) (\d+)"#, &svg);
    assert_eq!(corners.iter().filter(|corner| corner[1] == corners[0][1]).count(), 3);
}

#[test]
fn pdf_and_png_are_chosen_by_the_name_of_the_file() {
    let scratch = Scratch::new();
    scratch.run("export --example maze --steps 1..3 -o slides.pdf").ok();
    scratch.run("export --example maze --steps 2 -o step-{}.PNG").ok();
    let [pdf, png] = ["slides.pdf", "step-2.PNG"].map(|name| std::fs::read(scratch.path(name)).unwrap());
    assert!(pdf.starts_with(b"%PDF") && png.starts_with(b"\x89PNG"));
    assert_eq!(regex::bytes::Regex::new(r"/Type ?/Page\b").unwrap().find_iter(&pdf).count(), 3);

    // No font has a letter that Unicode has not assigned.
    scratch.pipe("export -o lost.pdf", "a b\u{378}\nb\u{378} c").says(2, &["no font", "--format svg"]);
    scratch.pipe("export --steps 1..400 -o long.png", open_maze(30, 30)).says(2, &["100,000 names"]);
    assert_eq!(scratch.names_in(""), ["slides.pdf", "step-2.PNG"]);
}

#[test]
fn dot_marks_the_tree_and_the_path() {
    let dot = run("export --example graph --format dot").ok();
    assert_eq!((dot.matches("class=tree").count(), dot.matches("class=path").count()), (4, 2));
    assert_says(&dot, &[r#""0" -- "3" [class=path"#, r#"\n6\ndist 2""#]);
}

#[test]
fn an_exported_graph_reads_back_as_the_same_search() {
    let enqueues = |trace: Value| ["node", "from"].map(|member| of_events(&trace, "enqueue", member));
    let arcs = |text: &str| -> std::collections::BTreeSet<[String; 2]> {
        let (problem, space) = (problem(text), problem(text).space().clone());
        let from = |node| problem.neighbours(node).into_iter().map(move |next| [node, next]);
        space.nodes().flat_map(from).map(|arc| arc.map(|node| space.name(node))).collect()
    };
    let awkward =
        r#"{"node": ["a\\", "say \"hi\"", "x\\y"], "a\\": ["<b>"], "say \"hi\"": ["two words", "&amp;"]}"#;
    for text in ["s: w r\nr: s v\nv: r\nw: s x t\nt: x w\nx: w t", "B A\nC B\nA C\nD C", awkward] {
        let dot = pipe("export --format dot", text).ok();
        assert_eq!(enqueues(pipe("export", &dot).json()), enqueues(pipe("export", text).json()), "{text}");
        assert_eq!(arcs(&dot), arcs(text), "{text}");
    }
}

/// Plays the tool's counters, and lists the vertices that look selected at each of its steps. There, a visited
/// vertex looks visited even if it is selected.
#[test]
fn algorithm_visualizer_shows_the_current_vertex_and_then_the_path() {
    let commands =
        pipe("export --format algorithm-visualizer --goal D --mark dequeue", "A B\nA C\nB C\nC D").json();
    let (mut counts, mut shown) = (std::collections::BTreeMap::new(), Vec::new());
    for command in commands.as_array().unwrap() {
        let (counter, change) = match command["method"].as_str().unwrap() {
            "visit" => (0, 1),
            "leave" => (0, -1),
            "select" => (1, 1),
            "deselect" => (1, -1),
            "delay" => {
                let is_lit = |(_, counts): &(&&str, &[i32; 2])| counts[0] == 0 && counts[1] != 0;
                shown.push(counts.iter().filter(is_lit).map(|(&name, _)| name).collect::<String>());
                continue;
            }
            _ => continue,
        };
        counts.entry(command["args"][0].as_str().unwrap()).or_insert([0; 2])[counter] += change;
    }
    shown.dedup();
    assert_eq!(shown, ["", "A", "B", "C", "D", "ACD"]);
}

#[test]
fn the_player_for_the_articles_maze_is_small_and_whole() {
    let page = run("export --example maze --format html").ok();
    assert!(page.len() < 150_000 && !page.contains("src=") && !page.contains("https:"));
}

#[test]
fn posthoc_gets_a_true_tree_whichever_event_of_a_node_is_last() {
    for (source, child, parent, count) in [
        ("--example maze", "(1,1)", "(1,0)", 10),
        ("--example clrs-figure", "y", "x", 8),
        ("--puzzle jugs=4,3", "4,3", "4,0", 14),
        ("--puzzle slide --start 12/30", "10/32", "12/30", 12),
    ] {
        let trace = run(&format!("export {source} --format posthoc")).json();
        assert_eq!(trace["version"], "1.4.0");
        let mut parents = HashMap::new();
        for event in trace["events"].as_array().unwrap() {
            assert!(event["pId"].is_null() || parents.contains_key(&event["pId"]), "{event}");
            assert_eq!(*parents.entry(&event["id"]).or_insert(&event["pId"]), &event["pId"]);
        }

        assert_eq!((parents[&json!(child)], parents.len()), (&json!(parent), count));
    }
}

#[test]
fn algorithm_visualizer_gets_no_cell_outside_the_grid() {
    let commands = run("export --example maze --format algorithm-visualizer --mistake negative-wrap").json();
    let commands = commands.as_array().unwrap();
    let marks: Vec<_> = commands
        .iter()
        .filter(|command| command["key"] == "space" && command["args"][1].is_number())
        .collect();
    assert!(marks.len() > 5);
    for mark in marks {
        assert!(mark["args"][0].as_u64().unwrap() < 3 && mark["args"][1].as_u64().unwrap() < 4, "{mark}");
    }
    assert!(
        commands
            .iter()
            .any(|command| *command == json!({"key": null, "method": "setRoot", "args": ["layout"]}))
    );
}
