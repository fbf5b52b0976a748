//! The saved format: JSON and JSON Lines.

mod dry_run;
mod event;
mod layout;
mod node;
mod raw;
mod read;
mod scan;
mod space;
mod write;

pub(crate) use crate::problem::{
    Action, Change, DryRun, Place, SourceText, Statement, WatchedEvent, WatchedSearch,
};
pub(crate) use node::RawNode;
pub(crate) use raw::{
    EventKind, RawEvent, RawNaming, RawOutcome, RawProblem, RawRules, SheetForm, require_version,
};
pub(crate) use read::RawTrace;
pub use read::{SavedEvents, Trace};
pub(crate) use scan::parse_json;
pub(crate) use space::RawSpace;
pub(crate) use write::{write_fixture, write_key, write_value};
pub use write::{write_json, write_jsonl};

use serde_json::Value;

use crate::problem::Problem;
use crate::space::Grid;
use crate::support::text::regex;
use crate::support::{Error, Result};

pub(crate) const TRACE_FORMAT: &str = "bfs-trace";
pub(crate) const FIXTURE_FORMAT: &str = "bfs-fixture";

/// The latest version of a format. Only a program's trace has version 3.
fn latest_version(format: &str) -> u64 {
    if format == TRACE_FORMAT { dry_run::VERSION } else { 2 }
}

/// The oldest version that can hold the problem, so that older releases can still open what they understand.
fn version_of(problem: &Problem) -> u64 {
    let space = problem.space();
    let is_newer = problem.rules().restart
        || space.as_puzzle().is_some()
        || space.as_grid().is_some_and(Grid::has_barriers);
    if is_newer { 2 } else { 1 }
}

/// Which of our formats a text, or the beginning of one, declares.
pub(crate) fn declared_format(text: &str) -> Option<&'static str> {
    named_format(text).filter(|_| text.trim_start().starts_with('{'))
}

/// For a reader of free text, which would take a part of a trace for a maze or a log.
pub(crate) fn refuse_saved(text: &str) -> Result<()> {
    named_format(text).map_or(Ok(()), |format| {
        Err(Error::new(format!("this holds JSON in the format {format}, where plain text is expected"))
            .help("to open a trace or a fixture, delete any fence, comment or brackets round its { }"))
    })
}

fn named_format(text: &str) -> Option<&'static str> {
    let found = regex!(r#""format"\s*:\s*"(bfs-trace|bfs-fixture)""#).captures(text)?;
    Some(if &found[1] == TRACE_FORMAT { TRACE_FORMAT } else { FIXTURE_FORMAT })
}

/// The JSON Schema of one of the two formats, which share their definitions.
pub(crate) fn schema(format: &str) -> Value {
    let mut both: Value = serde_json::from_str(include_str!("schema.json")).expect("the schema is JSON");
    let mut schema = both[format].take();
    schema["$defs"] = both["$defs"].take();
    if format == FIXTURE_FORMAT {
        const OF_PROGRAMS: [&str; 6] = ["file", "line", "frame", "programEvent", "program", "statement"];
        if let Some(definitions) = schema["$defs"].as_object_mut() {
            definitions.retain(|name, _| !OF_PROGRAMS.contains(&name.as_str()));
        }
        for strict in ["grid", "graph", "puzzle", "event"] {
            schema["$defs"][strict]["additionalProperties"] = Value::Bool(false);
        }
    }
    schema
}
