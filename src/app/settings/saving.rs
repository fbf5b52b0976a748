//! A problem as a text that opens again.

use serde_json::json;

use super::options::Settings;
use crate::problem::{Problem, Replay};
use crate::render::drawing;
use crate::space::Coordinates;
use crate::support::Result;
use crate::trace::write_fixture;

/// A text that opens as this very search, with its cells named in the same way: a plain maze if that reads back the
/// same, and otherwise a fixture.
pub(crate) fn problem_text(problem: &Problem, coordinates: Coordinates) -> Result<String> {
    let coordinates = if problem.space().is_grid() { coordinates } else { Coordinates::default() };
    let plain = problem.space().as_grid().map(|grid| drawing::symbol_rows(problem, grid).join("\n") + "\n");
    let reads_back = |text: &String| {
        Settings::default()
            .read(text, &mut drop)
            .is_ok_and(|(read, naming)| read == *problem && naming == coordinates)
    };
    if let Some(text) = plain.filter(reads_back) {
        return Ok(text);
    }
    let reached = Replay::after(problem, problem.search().map(Ok))?.outcome()?.reached;
    let mut text = Vec::new();
    write_fixture(problem, coordinates, "Saved from the page", &json!({"reached": reached}), &mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
