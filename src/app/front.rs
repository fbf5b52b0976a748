//! The page's front end: the player, with `web/` round it.

use std::io::Write;

use serde_json::{Value, json};

use super::downloads;
use super::setup::{CELLS, NOTATIONS, Setup};
use crate::fixtures::{Example, examples};
use crate::render::player::Frame;
use crate::space::Space;
use crate::support::Result;
use crate::support::text::shortened;
use crate::trace::write_value;

macro_rules! web {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../../web/", $name))),*) };
}

const FRAME: Frame<'_> = Frame {
    above: web!("front.html", "program.html"),
    style: web!("front.css", "program.css"),
    script: web!(
        "setup.js",
        "library.js",
        "trail.js",
        "session.js",
        "controls.js",
        "editor.js",
        "reading.js",
        "checking.js",
        "sheet.js",
        "draft.js",
        "opening.js",
        "incoming.js",
        "program-form.js",
        "program.js",
        "main.js"
    ),
};

/// An address with no problem shows `setup`, at `place`.
pub(crate) fn write_front(setup: &Setup, place: &str, out: impl Write) -> Result<()> {
    let examples = examples()?;
    let group = |title: &str| -> Value {
        let entry = |example: &Example| {
            json!([example.name, format!("{}: {}", example.name, shortened(&example.source, 60))])
        };
        json!([
            title,
            examples.iter().filter(|example| kind(example) == title).map(entry).collect::<Vec<_>>()
        ])
    };
    let notations = NOTATIONS.map(|(value, words, _)| [value, words]);
    let start = json!({
        "setup": setup,
        "place": place,
        "examples": KINDS.map(group),
        "notations": ([&[["", "Whatever fits"]], &notations[..]].concat()),
        "cells": CELLS.map(|(value, words, _)| [value, words]),
        "formats": downloads::menu(),
    });
    FRAME.write(|mut out| Ok(write_value(&start, &mut out)?), out)
}

const KINDS: [&str; 4] = ["Mazes", "Graphs", "Islands and components", "Puzzles"];

fn kind(example: &Example) -> &'static str {
    match example.problem.space() {
        _ if example.problem.rules().restart => KINDS[2],
        Space::Grid(_) => KINDS[0],
        Space::Graph(_) => KINDS[1],
        Space::Puzzle(_) => KINDS[3],
    }
}
