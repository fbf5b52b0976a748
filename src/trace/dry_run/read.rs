//! Reads the trace of a program. It is read whole, since its events point into its statements.

use std::sync::Arc;

use foldhash::HashMap;
use serde::Deserialize;
use serde_json::Value;

use super::members::{self, RawFile, RawStatement, RawWatchedEvent};
use crate::problem::{
    Action, Change, DryRun, Place, SourceText, Statement, Watched, WatchedEvent, WatchedSearch,
};
use crate::search::SkipReason;
use crate::space::Space;
use crate::support::text::quoted;
use crate::support::wording::{aside, command, words};
use crate::support::{Error, Result};
use crate::trace::node::RawNode;
use crate::trace::raw::{EventKind, RawOutcome};
use crate::trace::scan::{self, Scanner};
use crate::trace::space::RawSpace;

/// The members of a trace's first object.
pub(in crate::trace) struct Opening<'r> {
    pub space: Option<RawSpace>,
    pub program: Option<Scanner<'r>>,
    /// `None` in JSON Lines, where the events and the result follow.
    pub events: Option<Scanner<'r>>,
    pub result: Option<RawOutcome>,
}

#[derive(Deserialize)]
struct RawProgram {
    language: Option<String>,
    #[serde(default)]
    cut: bool,
    ending: Option<String>,
    #[serde(default)]
    output: String,
    #[serde(default)]
    files: Vec<RawFile<'static>>,
    searches: Vec<RawSearch>,
    #[serde(default)]
    statements: Vec<RawStatement<'static>>,
}

#[derive(Deserialize)]
struct RawSearch {
    #[serde(default)]
    queue: String,
    marks: Option<String>,
    #[serde(default)]
    cut: bool,
    space: Option<RawSpace>,
}

/// The run, and for each search the line of the trace that holds each event.
pub(in crate::trace) fn read(
    opening: Opening<'_>,
    rest: &mut Scanner<'_>,
) -> Result<(Arc<DryRun>, Vec<Vec<usize>>)> {
    let Opening { space, program, events, mut result } = opening;
    let mut reader = Reader::new(program.ok_or_else(|| missing("program"))?.value()?, space)?;
    if let Some(mut array) = events {
        array.expect(b'[')?;
        let mut place = scan::Place::First;
        while array.has_more(b']', std::mem::replace(&mut place, scan::Place::Later))? {
            reader.add(array.value()?, array.value_line())?;
        }
    } else {
        result = Some(read_lines(&mut reader, rest)?);
    }
    rest.require_end()?;

    let run = Arc::new(reader.run);
    for number in 1..=run.searches.len() {
        Watched::new(&run, Some(number))?;
    }
    let found = members::result(&run.searches);
    result.iter().try_for_each(|saved| saved.require_agreement(&found))?;
    Ok((run, reader.lines))
}

fn read_lines(reader: &mut Reader, lines: &mut Scanner<'_>) -> Result<RawOutcome> {
    loop {
        let mut line: Value = lines.value()?;
        let misfit = |cause: serde_json::Error| {
            Error::new(format!("this line is neither an event nor the result: {cause}"))
                .help(words![command("schema"), " shows the format"])
                .on_line(lines.value_line())
        };
        if let Some(result) = line.get_mut("result") {
            return serde_json::from_value(result.take()).map_err(misfit);
        }
        reader.add(serde_json::from_value(line).map_err(misfit)?, lines.value_line())?;
    }
}

fn missing(member: &str) -> Error {
    Error::new(format!("`{member}` is missing")).help(words![command("schema"), " shows the format"])
}

fn inconsistent(fault: String) -> Error {
    Error::new(format!("the trace is inconsistent: {fault}"))
        .help(words!["trace the program again", aside(words![" with ", command("run")])])
}

struct Reader {
    run: DryRun,
    /// The place of each file, by its name.
    files: HashMap<String, usize>,
    lines: Vec<Vec<usize>>,
}

impl Reader {
    fn new(program: RawProgram, first_space: Option<RawSpace>) -> Result<Self> {
        let RawProgram { language, cut, ending, output, files, searches, statements } = program;
        let files: Vec<SourceText> = files
            .into_iter()
            .map(|file| SourceText { name: file.name.into(), text: file.text.into() })
            .collect();
        let mut reader = Self {
            files: files.iter().enumerate().map(|(place, file)| (file.name.clone(), place)).collect(),
            lines: vec![Vec::new(); searches.len()],
            run: DryRun { language, files, output, ending, is_cut: cut, ..DryRun::default() },
        };
        let mut space = first_space.map(RawSpace::resolve).transpose()?.map(Arc::new);
        for search in searches {
            if let Some(own) = search.space {
                space = Some(Arc::new(own.resolve()?));
            }
            reader.run.searches.push(WatchedSearch {
                space: space.clone().ok_or_else(|| missing("space"))?,
                queue_name: search.queue,
                marks_name: search.marks,
                events: Vec::new(),
                is_cut: search.cut,
            });
        }
        reader.run.statements =
            statements.into_iter().map(|raw| reader.statement(raw)).collect::<Result<_>>()?;
        Ok(reader)
    }

    fn place(&self, file: Option<&str>, line: usize) -> Result<Place> {
        match file.map(|name| (name, self.files.get(name))) {
            Some((_, Some(&file))) => Ok(Place { file, line }),
            Some((name, None)) => Err(inconsistent(format!("the file {} is not in `files`", quoted(name)))),
            None if self.run.files.len() > 1 => {
                Err(inconsistent(format!("there are several files, and line {line} names none")))
            }
            None => Ok(Place { file: 0, line }),
        }
    }

    fn statement(&self, raw: RawStatement<'_>) -> Result<Statement> {
        let changes = raw.changes.into_iter().map(|change| Change {
            name: change.name.into(),
            frame: change.frame,
            value: change.value.into(),
            part: change.part.map(Into::into),
        });
        Ok(Statement {
            place: self.place(raw.file.as_deref(), raw.line)?,
            source: raw.source.into(),
            function: raw.function.into(),
            frame: raw.frame,
            remark: raw.remark.into(),
            changes: changes.collect(),
            printed: raw.printed.into(),
        })
    }

    /// Adds an event, which stands on this line of the trace.
    fn add(&mut self, raw: RawWatchedEvent<'_>, line: usize) -> Result<()> {
        let (search, event) = self.event(raw).map_err(|error| error.on_line(line))?;
        self.run.searches[search].events.push(event);
        self.lines[search].push(line);
        Ok(())
    }

    /// The event, after the place of its search.
    fn event(&self, raw: RawWatchedEvent<'_>) -> Result<(usize, WatchedEvent)> {
        let number = raw.search.unwrap_or(1);
        let Some(search) = self.run.searches.get(number.wrapping_sub(1)) else {
            return Err(inconsistent(format!("search {number} is not in `searches`")));
        };
        if let Some(index) = raw.statement
            && index >= self.run.statements.len()
        {
            return Err(inconsistent(format!("statement {index} is not in `statements`")));
        }
        let place = raw.line.map(|line| self.place(raw.file.as_deref(), line)).transpose()?;
        let statement = raw.statement;
        Ok((number - 1, WatchedEvent { action: action(raw, &search.space)?, place, statement }))
    }
}

fn action(raw: RawWatchedEvent<'_>, space: &Space) -> Result<Action> {
    let resolve = |node: Option<RawNode>| node.map(|node| node.resolve(space)).transpose();
    let (node, from) = (resolve(raw.node)?, resolve(raw.from)?);
    match (raw.event, node, raw.dist, raw.reason) {
        (EventKind::Enqueue, Some(node), Some(dist), _) => Ok(Action::Enqueue { node, from, dist }),
        (EventKind::Dequeue, Some(node), Some(dist), _) => Ok(Action::Dequeue { node, dist }),
        (EventKind::Skip, _, _, Some(reason)) => {
            let reason = (reason != SkipReason::Other).then_some(reason);
            Ok(Action::Skip { node, from, reason, test: raw.test.unwrap_or_default().into() })
        }
        _ => Err(Error::new("an event lacks a member")
            .help("an enqueue or a dequeue has `node` and `dist`, and a skip has `reason`")),
    }
}
