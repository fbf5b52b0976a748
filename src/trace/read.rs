//! Reads a saved trace as a stream, in either layout. That of a program is read whole, and then handed out alike.

use std::io::{BufRead, BufReader, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::scan::{Place, Scanner};
use super::{RawEvent, RawNaming, RawOutcome, RawProblem, SheetForm, TRACE_FORMAT, dry_run, require_version};
use crate::problem::{Problem, Replay};
use crate::search::Event;
use crate::space::Coordinates;
use crate::support::wording::{Part, Setting, aside, command, words};
use crate::support::{Error, Result};

/// A saved trace: its problem, and its events as they are read.
#[non_exhaustive]
pub struct Trace<'r> {
    /// What was searched, and how.
    pub problem: Problem,
    /// What the search did.
    pub events: SavedEvents<'r>,
}

impl<'r> Trace<'r> {
    /// Opens JSON or JSON Lines, in UTF-8 or in UTF-16 with a byte-order mark.
    pub fn read(reader: impl Read + 'r) -> Result<Self> {
        RawTrace::open(BufReader::new(crate::support::decode::decoded(reader))).map(Self::from)
    }

    /// The number of searches that it holds. Only the trace of a program can hold several, or none.
    pub fn search_count(&self) -> usize {
        self.problem.as_watched().map_or(1, |watched| watched.run.searches.len())
    }

    /// One search of a program, numbered from 1. Unless one is chosen, the events are those of the first, or of all if
    /// they share a space out between them as islands do.
    pub fn search(self, number: usize) -> Result<Self> {
        self.events.raw.choosing(Some(number)).map(Self::from)
    }
}

impl<'r> From<RawTrace<'r>> for Trace<'r> {
    fn from(raw: RawTrace<'r>) -> Self {
        let problem = raw.problem.clone();
        Self { events: SavedEvents { replay: Replay::new(&problem), raw, has_ended: false }, problem }
    }
}

/// The events of a saved trace. It yields an error, and ends, where the trace is cut or inconsistent.
pub struct SavedEvents<'r> {
    raw: RawTrace<'r>,
    replay: Replay,
    has_ended: bool,
}

impl SavedEvents<'_> {
    fn read(&mut self) -> Result<Option<Event>> {
        let event = self.raw.next_resolved()?;
        if let Some(event) = event {
            self.replay.apply(event)?;
        } else {
            let found = RawOutcome::new(&self.replay.outcome()?, self.raw.problem.space());
            self.raw.result.iter().try_for_each(|saved| saved.require_agreement(&found))?;
        }
        Ok(event)
    }
}

impl Iterator for SavedEvents<'_> {
    type Item = Result<Event>;

    fn next(&mut self) -> Option<Result<Event>> {
        if self.has_ended {
            return None;
        }
        let event = self.read().map_err(|error| error.on_line(self.raw.line())).transpose();
        self.has_ended = !matches!(event, Some(Ok(_)));
        event
    }
}

/// A trace whose events are handed out as written, with no replay.
pub(crate) struct RawTrace<'r> {
    pub problem: Problem,
    /// How to name its cells, unless the user says otherwise.
    pub coordinates: Coordinates,
    pub form: SheetForm,
    /// Known once the events have run out.
    pub result: Option<RawOutcome>,
    scanner: Scanner<'r>,
    layout: Layout,
    place: Place,
    /// In the trace of a program, the line of each event of each search.
    event_lines: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Lines,
    /// Inside `events`, with the rest of the object to come.
    Array,
    /// Inside `events`, which was set aside while the rest of the object was read.
    ArrayAlone,
    /// The trace of a program, of which so many events have been handed out.
    Watched(usize),
}

#[derive(Default)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
    naming: RawNaming,
    form: SheetForm,
    problem: RawProblem,
}

impl Header {
    /// Whether the events can be read as they come.
    fn is_complete(&self) -> bool {
        self.problem.is_complete()
            && self.format.is_some()
            && self.version.is_some_and(|it| it != dry_run::VERSION)
    }
}

impl<'r> RawTrace<'r> {
    pub fn open(text: impl BufRead + 'r) -> Result<Self> {
        let mut scanner = Scanner::new(text);
        let (mut header, mut result, mut events, mut layout) = (Header::default(), None, None, Layout::Lines);
        let mut program = None;
        // A later version may have changed any member, so its number is the fault to report first.
        let mut unreadable = Ok(());
        scanner.expect(b'{')?;
        let mut place = Place::First;
        while let Some(member) = next_member(&mut scanner, std::mem::replace(&mut place, Place::Later))? {
            let (is_complete, problem) = (header.is_complete(), &mut header.problem);
            let read = match member.as_str() {
                "format" => scanner.value().map(|value| header.format = value),
                "version" => {
                    header.version = scanner.value()?;
                    require_version(TRACE_FORMAT, header.version)
                        .map_err(|error| error.on_line(scanner.value_line()))?;
                    Ok(())
                }
                "naming" => scanner.value().map(|value| header.naming = value),
                "columns" => scanner.value().map(|value| header.form.columns = value),
                "headings" => scanner.value().map(|value| header.form.headings = value),
                "style" => scanner.value().map(|value| header.form.style = value),
                "space" => scanner.value().map(|value| problem.space = value),
                "rules" => scanner.value().map(|value| problem.rules = value),
                "starts" => scanner.value().map(|value| problem.starts = value),
                "goals" => scanner.value().map(|value| problem.goals = value),
                "result" => scanner.value().map(|value| result = value),
                "events" if is_complete => {
                    layout = Layout::Array;
                    break;
                }
                "events" => scanner.set_aside().map(|aside| events = Some(aside)),
                "program" => scanner.set_aside().map(|aside| program = Some(aside)),
                _ => scanner.value().map(|_: IgnoredAny| ()),
            };
            unreadable = unreadable.and(read);
            if unreadable.is_err()
                && (header.version.is_some() || !matches!(scanner.peek()?, Some(b',' | b'}')))
            {
                break;
            }
        }
        unreadable?;
        if header.format.as_deref() != Some(TRACE_FORMAT) {
            return Err(Error::new("this is not a saved trace").help(words![
                "a trace has \"format\": \"bfs-trace\"",
                aside(words!["; ", command("export"), " writes one"])
            ]));
        }
        require_version(TRACE_FORMAT, header.version)?;
        if header.version == Some(dry_run::VERSION) {
            let opening = dry_run::Opening { space: header.problem.space, program, events, result };
            let (run, event_lines) = dry_run::read(opening, &mut scanner)?;
            return Ok(Self {
                problem: Problem::watched(&run, None)?,
                coordinates: Coordinates::default(),
                form: SheetForm::default(),
                result: None,
                scanner,
                layout: Layout::Watched(0),
                place,
                event_lines,
            });
        }
        if let Some(aside) = events {
            scanner.require_end()?;
            (scanner, layout) = (aside, Layout::ArrayAlone);
        }
        if layout != Layout::Lines {
            scanner.expect(b'[')?;
        }
        Ok(Self {
            problem: header.problem.resolve()?,
            coordinates: header.naming.resolve(),
            form: header.form,
            result,
            scanner,
            layout,
            place: Place::First,
            event_lines: Vec::new(),
        })
    }

    /// The trace with only the search of this number, if one is given.
    pub fn choosing(self, number: Option<usize>) -> Result<Self> {
        match (self.problem.as_watched(), number) {
            (_, None) | (None, Some(1)) => Ok(self),
            (Some(watched), _) => {
                let problem = Problem::watched(&watched.run, number)?;
                Ok(Self { problem, layout: Layout::Watched(0), ..self })
            }
            (None, _) => Err(Error::new(words![
                Setting::Search,
                " chooses among the searches of a program, and this trace is of none"
            ])
            .help(Part::Drop(Setting::Search))),
        }
    }

    /// The line of the latest event.
    pub fn line(&self) -> usize {
        let (Layout::Watched(given), Some(watched)) = (self.layout, self.problem.as_watched()) else {
            return self.scanner.value_line();
        };
        watched.seen.get(given.saturating_sub(1)).map_or(1, |seen| self.event_lines[seen.search][seen.index])
    }

    /// The events in our own types, still with no replay. Ask for no more after the first `None` or error.
    pub fn events(&mut self) -> impl Iterator<Item = Result<Event>> {
        std::iter::from_fn(|| self.next_resolved().transpose())
    }

    fn next_resolved(&mut self) -> Result<Option<Event>> {
        if let (Layout::Watched(given), Some(watched)) = (self.layout, self.problem.as_watched()) {
            let Some(seen) = watched.seen.get(given) else {
                self.result = Some(RawOutcome::new(&self.problem.solve().outcome()?, self.problem.space()));
                return Ok(None);
            };
            self.layout = Layout::Watched(given + 1);
            return Ok(Some(seen.event));
        }
        let Some(event) = self.next_event()? else { return Ok(None) };
        event.resolve(self.problem.space()).map(Some).map_err(|error| error.on_line(self.line()))
    }

    /// Call it no more once it has given `None`. A program's skip that names no node is left out.
    pub fn next_event(&mut self) -> Result<Option<RawEvent>> {
        if let Layout::Watched(_) = self.layout {
            let named = self.events().find(|event| !event.as_ref().is_ok_and(|it| it.node().is_unnamed()));
            return Ok(named.transpose()?.map(|event| RawEvent::new(event, self.problem.space())));
        }
        if self.layout == Layout::Lines {
            return self.next_line();
        }
        if self.scanner.has_more(b']', std::mem::replace(&mut self.place, Place::Later))? {
            return self.scanner.value().map(Some);
        }
        if self.layout == Layout::Array {
            while let Some(member) = next_member(&mut self.scanner, Place::Later)? {
                match member.as_str() {
                    "result" => self.result = self.scanner.value()?,
                    _ => drop(self.scanner.value::<IgnoredAny>()?),
                }
            }
        }
        self.scanner.require_end().map(|()| None)
    }

    fn next_line(&mut self) -> Result<Option<RawEvent>> {
        #[derive(Deserialize)]
        struct Line {
            event: Option<super::EventKind>,
            node: Option<super::RawNode>,
            from: Option<super::RawNode>,
            dist: Option<u32>,
            reason: Option<crate::search::SkipReason>,
            #[serde(rename = "move")]
            move_name: Option<String>,
            result: Option<RawOutcome>,
        }
        match self.scanner.value()? {
            Line { event: Some(event), node: Some(node), from, dist, reason, move_name, .. } => {
                Ok(Some(RawEvent { event, node, from, dist, reason, move_name }))
            }
            Line { result: Some(result), .. } => {
                self.result = Some(result);
                self.scanner.require_end().map(|()| None)
            }
            _ => Err(Error::new("this line is neither an event nor the result")
                .help("an event has `event` and `node`")
                .on_line(self.line())),
        }
    }
}

fn next_member(scanner: &mut Scanner<'_>, place: Place) -> Result<Option<String>> {
    if !scanner.has_more(b'}', place)? {
        return Ok(None);
    }
    let name = scanner.value()?;
    scanner.expect(b':')?;
    Ok(Some(name))
}
