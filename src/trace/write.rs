//! Writes a trace as it happens.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::event::EventWriter;
use super::layout::Layout;
use super::space::write_space;
use super::{
    FIXTURE_FORMAT, RawNaming, RawNode, RawOutcome, RawRules, SheetForm, TRACE_FORMAT, dry_run, version_of,
};
use crate::problem::{Events, Problem, Replay, Watched};
use crate::search::IntoEvent;
use crate::space::Coordinates;
use crate::support::Result;

/// Writes one JSON object, with an event to a line. For a live search, pass `problem.search()`.
/// The trace of a program is written as it was read, whatever the events.
pub fn write_json(
    problem: &Problem,
    events: impl IntoIterator<Item = impl IntoEvent>,
    out: impl Write,
) -> Result<()> {
    write_key(
        problem,
        events.into_iter().map(IntoEvent::into_event),
        Coordinates::default(),
        &SheetForm::default(),
        out,
    )
}

/// Writes JSON that remembers any unusual table or way of naming cells, so that answers are read in them.
pub(crate) fn write_key(
    problem: &Problem,
    events: impl Events,
    coordinates: Coordinates,
    form: &SheetForm,
    out: impl Write,
) -> Result<()> {
    write(problem, events, coordinates, form, &Layout::JSON, out)
}

/// Writes JSON Lines: the problem, then a line for each event, then the result.
pub fn write_jsonl(
    problem: &Problem,
    events: impl IntoIterator<Item = impl IntoEvent>,
    out: impl Write,
) -> Result<()> {
    write(
        problem,
        events.into_iter().map(IntoEvent::into_event),
        Coordinates::default(),
        &SheetForm::default(),
        &Layout::LINES,
        out,
    )
}

const CHUNK: usize = 1 << 16;

fn write(
    problem: &Problem,
    events: impl Events,
    coordinates: Coordinates,
    form: &SheetForm,
    layout: &Layout,
    mut out: impl Write,
) -> Result<()> {
    if let Some(Watched { run, searches, is_chosen, .. }) = problem.as_watched() {
        let searches = if *is_chosen { &run.searches[searches.clone()] } else { &run.searches };
        return dry_run::write(run, searches, layout, out);
    }
    let space = problem.space();
    write_header(
        TRACE_FORMAT,
        problem,
        coordinates,
        form,
        layout.members,
        &mut io::BufWriter::new(&mut out),
    )?;

    let mut replay = Replay::new(problem);
    let mut chunk = Vec::with_capacity(2 * CHUNK);
    let mut writer = EventWriter::new(space, layout);
    for event in events {
        let event = event?;
        replay.apply(event)?;
        writer.push(event, &mut chunk)?;
        if chunk.len() >= CHUNK {
            out.write_all(&chunk)?;
            chunk.clear();
        }
    }
    write!(chunk, "{}\"result\":", layout.close)?;
    write_value(&RawOutcome::new(&replay.outcome()?, space), &mut chunk)?;
    chunk.extend_from_slice(b"}\n");
    out.write_all(&chunk)?;
    Ok(out.flush()?)
}

/// Writes a fixture: the problem, and the values that it is expected to give.
pub(crate) fn write_fixture(
    problem: &Problem,
    coordinates: Coordinates,
    source: &str,
    expect: &Value,
    mut out: impl Write,
) -> Result<()> {
    write_header(FIXTURE_FORMAT, problem, coordinates, &SheetForm::default(), ",\n ", &mut out)?;
    Ok(writeln!(out, ",\n \"source\":{},\n \"expect\":{expect}}}", Value::from(source))?)
}

fn write_header(
    format: &str,
    problem: &Problem,
    coordinates: Coordinates,
    form: &SheetForm,
    between: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    let space = problem.space();
    write!(out, "{{\"format\":\"{format}\",\"version\":{}{between}\"space\":", version_of(problem))?;
    write_space(space, out)?;
    write!(out, "{between}\"rules\":")?;
    write_value(&RawRules::new(problem), out)?;
    if coordinates != Coordinates::default() {
        write!(out, "{between}\"naming\":")?;
        write_value(&RawNaming::new(coordinates), out)?;
    }
    for (member, names) in [("columns", &form.columns), ("headings", &form.headings)] {
        if !names.is_empty() {
            write!(out, "{between}\"{member}\":")?;
            write_value(names, out)?;
        }
    }
    if let Some(style) = &form.style {
        write!(out, "{between}\"style\":")?;
        write_value(style, out)?;
    }
    write!(out, "{between}\"starts\":")?;
    write_value(&RawNode::all(problem.starts(), space), out)?;
    out.write_all(b",\"goals\":")?;
    write_value(&RawNode::all(problem.goals(), space), out)?;
    out.flush()
}

/// Writes any value as JSON.
pub(crate) fn write_value(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    Ok(serde_json::to_writer(out, value)?)
}
