//! `walk -o handout.html`. The browser tests print it.

use crate::support::{Scratch, assert_says, open_maze, pipe, run};

fn pictures(html: &str) -> usize {
    html.matches("<svg ").count()
}

#[test]
fn a_handout_draws_the_problem_each_step_and_the_result() {
    let scratch = Scratch::new();
    // The maze has 10 steps and the graph 8, and each has a step 0.
    for (example, count) in [("maze", 13), ("clrs-figure", 11)] {
        scratch.run(&format!("walk --example {example} -o handout.html")).ok();
        let html = scratch.read("handout.html");
        assert_eq!(pictures(&html), count, "{example}");
        assert!(html.starts_with("<!doctype html>") && html.ends_with("</html>\n"));
        for tag in ["ul", "section", "div", "figure"] {
            assert_eq!(
                html.matches(&format!("<{tag}")).count(),
                html.matches(&format!("</{tag}>")).count(),
                "{tag}"
            );
        }
    }
}

#[test]
fn the_picture_of_the_problem_gives_no_distance_away() {
    let html = run("walk --example clrs-figure --format html").ok();
    let picture = |place: usize| html.split("<svg ").nth(place).unwrap().split("</svg>").next().unwrap();
    assert_eq!([1, 11].map(|place| picture(place).matches("class=\"vertex-dist\"").count()), [0, 8]);
}

#[test]
fn a_puzzle_is_drawn_while_its_tree_fits_and_a_large_maze_not_at_all() {
    assert!(pictures(&run("walk --example jugs --format html").ok()) > 5);
    assert!(pictures(&run("walk --example lock --format html --lang pseudocode").ok()) < 7);
    let large = pipe("walk --format html", open_maze(50, 70)).ok();
    assert_eq!(pictures(&large), 0);
    assert_says(&large, &["too large to draw", "The result"]);
}

#[test]
fn a_dry_run_has_a_handout_with_its_source_as_text() {
    let trace = crate::dry_run::saved();
    let html = pipe("walk --format html", trace).ok();
    assert_says(&html, &["<title>A dry run of", "&lt;", "What it printed"]);
    assert_eq!(pictures(&html), html.matches("<section class=\"step\">").count() + 2);
}

#[test]
fn a_quiz_is_no_handout() {
    run("walk --example maze --quiz --format html").says(2, &["cannot be a handout", "player.html"]);
}
