//! Slides, and the pictures that give nothing away.

use bfs_trace::{Layout, Picture};

use super::{numbers, place, texts};
use crate::support::{Scratch, assert_says, open_maze, pipe, problem, project, run};

/// The slides of a web page.
fn slides(options: &str, input: &str) -> Vec<String> {
    let page = pipe(&format!("export --format slides {options}"), input).ok();
    let slide = |rest: &str| format!("<svg xmlns{}</svg>", rest.rsplit_once("</svg>").unwrap().0);
    page.split("<svg xmlns").skip(1).map(slide).collect()
}

/// The text of each line of code that has a bar of this class behind it.
fn lit(slide: &str, class: &str) -> Vec<String> {
    let line = regex::Regex::new(&format!(
        r#"class="{class}" d=.*\n<text class="number".*\n((?:<text class="code.*\n)+)"#
    ));
    let words = |rows: &str| texts(&format!("<g>{rows}</g>"), rows.split('"').nth(1).unwrap()).join(" ");
    line.unwrap().captures_iter(slide).map(|found| words(&found[1])).collect()
}

/// The queues are those of figure 22.3 of Cormen, Leiserson, Rivest and Stein.
#[test]
fn a_slide_has_the_queue_as_boxes_its_sentences_and_its_lines_lit() {
    let slides = slides("--example clrs-figure", "");
    let queues: Vec<String> = slides.iter().map(|slide| texts(slide, "entry").concat()).collect();
    assert_eq!(queues, ["s", "wr", "rtx", "txv", "xvu", "vuy", "uy", "y", ""]);

    // Dequeuing w enqueues t and x behind r, and skips s.
    let boxes = ["waiting", "joining"]
        .map(|class| numbers(&format!(r#"class="{class}" d="M(\d+) 0h"#), &slides[2]).len());
    assert_eq!(boxes, [1, 2]);
    assert_says(&texts(&slides[2], "title").concat(), &["Step 2: dequeue w"]);
    assert_says(&texts(&slides[2], "told").join(" "), &["t and x", "distance 2", "s is visited"]);
    let [acts, skips] = ["lit", "tested"].map(|class| lit(&slides[2], class));
    assert!(acts.len() == 2 && acts[0].starts_with("dequeue") && acts[1].contains("enqueue it"), "{acts:?}");
    assert_eq!(skips, ["if it is marked visited: skip it"]);
}

#[test]
fn the_legend_is_on_the_first_slide_and_the_answer_on_the_last() {
    let slides = slides("--example maze --steps 3..", "");
    let with =
        |class: &str| (0..slides.len()).filter(|&index| slides[index].contains(class)).collect::<Vec<_>>();
    assert_eq!((with("class=\"legend\""), with("told result")), (vec![0], vec![slides.len() - 1]));
    assert_says(&texts(slides.last().unwrap(), "told result").join(" "), &["5 moves"]);
}

#[test]
fn a_long_queue_shows_its_ends_and_counts_the_rest() {
    let star: String = (1..=200).map(|leaf| format!("hub v{leaf}\n")).collect();
    let slide = &slides("--steps 1", &star)[0];
    let entries = texts(slide, "entry");
    assert_eq!([&entries[0], &entries[entries.len() - 1]], ["v1", "v200"]);
    assert!(texts(slide, "quiet").contains(&format!("{} more", 200 - entries.len())));
}

#[test]
fn a_large_picture_gets_a_close_up_that_holds_the_node_dequeued() {
    for (options, input) in
        [("--steps 300..330", open_maze(30, 30)), ("--puzzle lock=4 --steps 8..20", String::new())]
    {
        for slide in slides(options, &input) {
            let window = &numbers(r#"<svg x="(-?\d+)" y="(-?\d+)" width="(\d+)" height="(\d+)""#, &slide)[0];
            let current = &numbers(r#"class="current" d="M(\d+) (\d+)"#, &slide)[0];
            assert!(
                (0..2).all(|axis| (0.0..window[axis + 2] - 44.0).contains(&(current[axis] - window[axis])))
            );
            assert!(slide.contains("class=\"window\"") && window[2] < 1000.0, "{options}");
        }
    }
}

#[test]
fn every_slide_of_a_wrong_search_says_so() {
    let slides = slides("--example clrs-figure --mistake stack", "");
    assert!(slides.iter().all(|slide| slide.contains("Wrong on purpose: stack")));
    assert_eq!(slides.iter().filter(|slide| slide.contains("told wrong")).count(), 1);
}

#[test]
fn the_slides_of_a_program_light_its_own_lines() {
    let trace = std::fs::read_to_string(project("tests/version-3/maze.json")).unwrap();
    let slide = &slides("--steps 1", &trace)[0];
    assert_eq!(lit(slide, "lit"), ["r, c = queue.popleft()", "queue.append((nr, nc))"]);
}

#[test]
fn the_neutral_layout_has_one_order_from_any_start() {
    let clockwise = |layout: &str, start: &str| {
        let options = format!("--example clrs-figure --steps 0 --layout {layout} --start {start}");
        let slide = &slides(&options, "")[0];
        let mut names = ["r", "s", "t", "u", "v", "w", "x", "y"];
        let middle = [0, 1].map(|axis| names.iter().map(|name| place(slide, name)[axis]).sum::<f32>() / 8.0);
        let angle = |name: &str| (place(slide, name)[1] - middle[1]).atan2(place(slide, name)[0] - middle[0]);
        names.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        let first = names.iter().position(|&name| name == "r").unwrap();
        names.rotate_left(first);
        names
    };
    assert_eq!(clockwise("neutral", "s"), clockwise("neutral", "y"));
    assert_ne!(clockwise("distance", "s"), clockwise("distance", "y"));
}

#[test]
fn an_unsolved_picture_has_the_problem_and_nothing_of_its_search() {
    let marks = [
        "class=\"done",
        "class=\"tree",
        "class=\"path",
        "class=\"waiting",
        "-dist\" x",
        "moves away",
        "#1 has",
    ];
    for source in
        ["--example maze", "--example graph", "--example sedgewick-tinydg --restart", "--puzzle lock=16"]
    {
        let svg = run(&format!("export {source} --format svg --unsolved")).ok();
        assert!(svg.contains("marker\" x") && !marks.iter().any(|mark| svg.contains(mark)), "{source}");
    }

    let (graph, mut picture) = (problem("A C\nA B\nB D"), Picture::default());
    let drawn = |picture: &Picture| {
        let mut svg = Vec::new();
        picture.write(&graph, graph.search(), &mut svg).unwrap();
        String::from_utf8(svg).unwrap()
    };
    picture.layout = Layout::Neutral;
    let solved = drawn(&picture);
    (picture.layout, picture.unsolved) = (Layout::Distance, true);
    let unsolved = drawn(&picture);
    assert_eq!(
        ["A", "B", "C", "D"].map(|name| place(&unsolved, name)),
        ["A", "B", "C", "D"].map(|name| place(&solved, name))
    );
    assert_eq!(texts(&unsolved, "caption")[1..], ["A: C B", "C: A", "B: A D", "D: B"]);
}

#[test]
fn options_that_do_not_apply_are_refused() {
    let scratch = Scratch::new();
    for (options, phrase) in [
        ("--unsolved", "--unsolved does not apply to json"),
        ("--unsolved -o a.svg --layout distance", "give the answer away"),
        ("--unsolved -o a{}.svg", "has no steps"),
        ("--layout neutral --format posthoc", "--layout does not apply"),
    ] {
        scratch.run(&format!("export --example graph {options}")).says(2, &[phrase]);
    }
    assert!(scratch.names_in("").is_empty());
}
