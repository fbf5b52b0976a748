//! `table`, against the C article's figures.

use unicode_width::UnicodeWidthStr;

use crate::support::{Desk, MAZE, assert_says, csv_rows, feed, open_maze, run};

fn rows(options: &str) -> Vec<Vec<String>> {
    csv_rows(&run(&format!("table --example maze --format csv {options}")).ok())
}

#[test]
fn the_articles_maze_has_its_steps_and_51_events() {
    let rows = rows("");
    assert_eq!(rows[0], ["step", "node", "dist", "enqueued", "skipped", "queue"]);
    assert_eq!(rows[1], ["0", "", "", "(0,0)", "", "(0,0)"]);
    assert_eq!(
        rows[4],
        [
            "3",
            "(0,1)",
            "1",
            "",
            "down: visited; up: out of bounds; right: wall; left: visited",
            "(2,0) (1,1)"
        ]
    );
    assert_eq!(rows.len(), 12);
    run("table --example maze")
        .says(0, &["51 events: 10 enqueues, 10 dequeues, 13 out of bounds, 5 walls, 13 already visited"]);
}

#[test]
fn a_row_can_be_an_event_or_a_layer() {
    let events = rows("--per event");
    assert_eq!(events.len(), 1 + 51);
    assert_eq!(events[3], ["1", "enqueue", "(1,0)", "(0,0)", "1", "", "(1,0)"]);
    let layers = rows("--per layer --columns step,dist,node");
    assert_eq!(
        layers[1..4],
        [["1", "0", "(0,0)"], ["2..3", "1", "(1,0) (0,1)"], ["4..5", "2", "(2,0) (1,1)"]]
    );
    assert_eq!(layers.len(), 1 + 8);
}

#[test]
fn columns_and_steps_choose_a_part() {
    let expected = [
        ["parent", "visited"],
        ["(0,0)", "(0,0) (1,0) (0,1) (2,0) (1,1)"],
        ["(1,0)", "(0,0) (1,0) (0,1) (2,0) (1,1) (2,1)"],
    ];
    assert_eq!(rows("--columns parent,visited --steps 3..4"), expected);
    run("table --example maze --steps 11..12").says(2, &["the last step is 10"]);
    run("table --example maze --steps 4..2").says(2, &["not a range"]);
}

#[test]
fn text_fits_80_columns_or_a_narrower_terminal() {
    let widest = |text: &str| text.lines().map(UnicodeWidthStr::width).max().unwrap();
    assert!(widest(&run("table --example maze").ok()) <= 80);
    let narrow = Desk::new().shell("COLUMNS=60 bfs-trace table --example maze").ok();
    assert!(widest(&narrow) <= 60, "{narrow}");
    assert_eq!(narrow.matches('(').count(), run("table --example maze").ok().matches('(').count());
    assert!(
        narrow.lines().all(|line| line.matches('(').count() == line.matches(')').count()),
        "a cell is cut"
    );
}

#[test]
fn long_text_comes_in_pages_of_256_rows() {
    assert_eq!(feed("table", open_maze(16, 32)).ok().matches("│ step ").count(), 3);
}

#[test]
fn a_long_list_shows_its_ends_and_its_length() {
    let star: String = (1..=20).map(|leaf| format!("hub v{leaf}\n")).collect();
    let queue = |cap: &str| {
        csv_rows(&feed(&format!("table --format csv --columns queue {cap}"), &star).ok())[2][0].clone()
    };
    assert_eq!(queue("--max-list 4"), "v1 v2 … v19 v20 (20 in all)");
    assert_says(&queue(""), &["v6 … v15"]);
    assert_eq!(queue("--max-list 0").split(' ').count(), 20);
}

#[test]
fn the_extension_of_the_output_chooses_the_format() {
    let desk = Desk::new();
    for (file, sign) in
        [("t.md", "|---|---|"), ("t.CSV", "step,node"), ("t.tex", r"\end{longtable}"), ("t.txt", "│ step")]
    {
        assert_eq!(desk.run(&format!("table --example maze -o {file}")).ok(), "");
        assert_says(&desk.read(file), &[sign]);
    }
}

#[test]
fn a_worksheet_gives_neither_the_answer_nor_its_length() {
    for format in ["text", "markdown", "latex", "csv"] {
        let sheet = feed(&format!("table --blank --format {format}"), MAZE);
        assert!(
            sheet.out.contains("(1,0) (0,1)")
                && !sheet.out.contains("(2,0)")
                && !sheet.out.contains("moves away")
        );
        sheet.says(0, &["Moves down, up, right, left", "S is a start"]);
    }
    let length = |maze: &str| csv_rows(&feed("table --blank --format csv", maze).ok()).len();
    assert_eq!(length(MAZE), length("S.#.\n###.\n...G\n"));
    assert!(length(MAZE) > 12);
}
