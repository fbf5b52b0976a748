//! Each front end words a refusal, a note or a piece of advice for itself.

use bfs_trace::{Check, Column, Input, Mark, Mistake, ParseOptions, Per, Problem, Puzzle, Rules, Table};
use serde_json::{Value, json};

use super::page::ask;
use crate::support::{MAZE, files_in, open_maze, pipe, problem, project};

/// The terminal's words in a text: an option, or a command.
pub fn terminal_words(text: &str) -> Option<String> {
    static WORDS: std::sync::LazyLock<regex::Regex> =
        std::sync::LazyLock::new(|| regex::Regex::new(r"(^|[\s(`“])(--[a-z]{2}|bfs-trace [a-z])").unwrap());
    WORDS.find(text).map(|found| text[found.start()..].chars().take(60).collect())
}

#[track_caller]
pub fn assert_is_the_pages(said: &str) {
    assert_eq!(terminal_words(said), None, "{said}");
    assert!(!said.contains('`') && !said.contains("::"), "{said}");
}

/// All that the page shows of a refusal in its own words.
pub fn words_of(refusal: &Value) -> String {
    let labels: Vec<&Value> = refusal["remedies"].as_array().unwrap().iter().map(|it| &it["label"]).collect();
    json!([refusal["message"], refusal["help"], labels]).to_string()
}

#[test]
fn one_fault_is_told_in_three_ways() {
    let (text, wall) = ("S.#\n..G", bfs_trace::Node::cell(0, 2));
    pipe("solve --start 0,2", text)
        .says(2, &["the start (0,2) is a wall help: choose an open cell with --start"]);
    let refusal = ask(&json!([["text", text], ["start", "0,2"]]), json!("player")).unwrap_err();
    assert_eq!(
        words_of(&refusal),
        r#"["The start (0,2) is a wall.",["Choose an open cell with “Start”."],[]]"#
    );
    let error = Problem::new(problem(text).space().clone(), &[wall], &[], Rules::default()).unwrap_err();
    assert_eq!(error.to_string(), "the start (0,2) is a wall\nhelp: choose an open cell");
}

#[test]
fn a_goal_outside_the_grid_points_to_the_menu_once() {
    let refusal = ask(&json!([["example", "maze"], ["goal", "9,9"]]), json!("player")).unwrap_err();
    assert_eq!(
        refusal["help"],
        json!(["Cells are (row,column), from (0,0) to (2,3); see the menu “Cells”."])
    );
}

#[test]
fn a_users_text_that_looks_like_an_option_stays_as_it_is() {
    let refusal = ask(&json!([["text", "a b"], ["goal", "x --start `y`"]]), json!("player")).unwrap_err();
    assert_eq!(refusal["message"], "The goal “x --start `y`” is not a vertex here.");
}

#[test]
fn a_remedy_names_the_librarys_fields() {
    let error = Input::parse("0 1 0\n0 0 0", &ParseOptions::default()).unwrap_err().to_string();
    assert!(error.contains("help: put `1` in `ParseOptions::walls`: a 2 x 3 grid with 1 wall"), "{error}");
}

#[test]
fn no_setting_is_refused_in_the_terminals_words() {
    let problems = [
        json!(["example", "maze"]),
        json!(["example", "graph"]),
        json!(["example", "jugs"]),
        json!(["puzzle", "slide"]),
        json!(["text", "a b\nb c"]),
        json!(["text", ""]),
        json!(["text", "+-+-+\n|S  |\n+ +-+\n|  G|\n+-+-+"]),
        json!(["text", crate::dry_run::saved()]),
    ];
    let settings = "as=edges as=grid wall=1 wall=0,0 start-symbol=x goal-symbol=x value=3 skip=1 skip=x directed=yes \
        start=0,2 start=zz goal=9,9 goal=zz moves=8 moves=zz stop=dequeue restart=yes mistake=zz mistake=negative-wrap \
        mistake=missing-move=up-left mistake=stack&mark=dequeue max-events=0 max-events=999999999 base=1 base=2 \
        coords=xy cells=xy1 search=9 steps=900..901 example=zz puzzle=jugs=0 puzzle=lock=0 puzzle=zz";
    let mut refused = 0;
    for (problem, settings) in
        problems.iter().flat_map(|it| settings.split(' ').map(move |settings| (it, settings)))
    {
        let pairs = settings.split('&').map(|pair| json!(pair.split_once('=').unwrap()));
        let setup: Value = std::iter::once(problem.clone()).chain(pairs).collect();
        match ask(&setup, json!("player")) {
            Ok(_) => assert_is_the_pages(&notes_on(&setup)),
            Err(refusal) => {
                assert_is_the_pages(&words_of(&refusal));
                refused += 1;
            }
        }
    }
    assert!(refused > 150, "{refused}");
}

#[test]
fn a_limit_offers_only_what_the_page_has() {
    let refusal = ask(&json!([["text", open_maze(501, 500)]]), json!("player")).unwrap_err();
    assert_eq!(refusal["message"], "This is past the limit of 250,000 cells in a page.");
    assert_eq!(refusal["help"][0], "Use a smaller problem.");
}

fn notes_on(setup: &Value) -> String {
    ask(&json!([]), json!({"edit": {"open": setup}})).unwrap().parse::<Value>().unwrap()["notes"].to_string()
}

#[test]
fn checks_advice_names_the_pages_controls() {
    let report = |setup: Value, log: &str| {
        let log = json!({"check": {"log": log, "exact": false, "countsNodes": false, "pattern": ""}});
        let text = ask(&setup, log).unwrap().parse::<Value>().unwrap()["text"].as_str().unwrap().to_owned();
        assert_is_the_pages(&text.replace("std::", ""));
        text
    };
    let (grid, graph) = (|| json!([["text", "S.\n.G"]]), || json!([["text", "a b\nb c\nc d"]]));
    for (setup, log, advice) in [
        (grid(), "1 1\n2 1\n1 2\n2 2", "with the menu “Cells” set to count from 1 it is valid"),
        (grid(), "0 0 1\n1 0 2\n0 1 2\n1 1 3", "“Its start has distance 1”"),
        (grid(), "0 0\n1 0\n0 1\n1 1", "the maze “revealing”, under “Example”"),
        (graph(), "a\nb", "name that with “Goal”"),
        (graph(), "nothing of use", "in place of r and c):"),
    ] {
        let text = report(setup, log);
        assert!(text.contains(advice), "{text}");
    }
}

#[test]
fn the_library_names_no_option() {
    let with_rules = |space: bfs_trace::Space, change: fn(&mut Rules)| {
        let mut rules = Rules::default();
        change(&mut rules);
        Problem::new(space, &[], &[], rules).map(drop)
    };
    let (maze, lock) = (problem(MAZE), Puzzle::lock(2).unwrap());
    let table = |problem: &Problem, change: fn(&mut Table)| {
        let mut table = Table::default();
        change(&mut table);
        table.write(problem, problem.search(), std::io::sink())
    };
    let errors = [
        with_rules(lock.clone().into(), |rules| rules.restart = true),
        with_rules(lock.into(), |rules| rules.mistake = Some(Mistake::NegativeWrap)),
        with_rules(maze.space().clone(), |rules| rules.max_events = Some(0)),
        with_rules(maze.space().clone(), |rules| rules.max_events = Some(usize::MAX)),
        with_rules(maze.space().clone(), |rules| {
            (rules.mistake, rules.mark) = (Some(Mistake::Stack), Mark::Dequeue)
        }),
        Puzzle::slide(9, 9).map(drop),
        "zz".parse::<Mistake>().map(drop),
        table(&maze, |table| table.per = Per::Line),
        table(&maze, |table| table.columns = vec![Column::Test]),
        table(&maze, |table| (table.per, table.columns) = (Per::Node, vec![Column::Queue])),
        table(&maze, |table| table.steps = "90..91".parse().unwrap()),
        table(&problem(&open_maze(50, 50)), |table| table.transpose = true),
        Check::default().log(&maze, "|a|b|\n|-|-|\n|x|y|").map(drop),
        bfs_trace::Trace::read(&b"{}"[..]).map(drop),
        bfs_trace::Fixture::parse("{}").map(drop),
        {
            let large = problem(&open_maze(400, 400));
            bfs_trace::Picture::default().write(&large, large.search(), std::io::sink())
        },
    ];
    for (number, error) in errors.into_iter().enumerate() {
        assert_eq!(terminal_words(&error.expect_err(&number.to_string()).to_string()), None);
    }
    let advice = Check::default().log(&problem("S.\n.G"), "1 1\n2 1\n1 2\n2 2").unwrap().message();
    assert!(
        advice.contains("counts rows and columns from 1") && terminal_words(&advice).is_none(),
        "{advice}"
    );
}

/// A control that is renamed must be renamed in the sentences too.
#[test]
fn each_label_in_the_pages_wording_is_on_the_page() {
    let mut page = ask(&json!([]), json!("front")).unwrap();
    let markup =
        files_in(&project("web")).into_iter().filter(|path| path.extension().is_some_and(|it| it == "html"));
    page.extend(markup.map(|path| std::fs::read_to_string(path).unwrap()));
    for setup in [
        ["example", "maze"],
        ["example", "graph"],
        ["example", "jugs"],
        ["text", &crate::dry_run::several_searches()],
    ] {
        page += &ask(&json!([setup]), json!("description")).unwrap();
    }
    let wording = std::fs::read_to_string(project("src/support/wording/page.rs")).unwrap();
    let labels = regex::Regex::new(r#"=> "([A-Z][^"]*)","#).unwrap();
    let labels: Vec<&str> =
        labels.captures_iter(&wording).map(|found| found.get(1).unwrap().as_str()).collect();
    let is_shown = |label: &str| {
        regex::Regex::new(&format!(r#"[">] ?{} ?["<,]"#, regex::escape(label))).unwrap().is_match(&page)
    };
    let missing: Vec<_> = labels.iter().filter(|label| !is_shown(label)).collect();
    assert!(labels.len() > 30 && missing.is_empty(), "{missing:?}");
}
