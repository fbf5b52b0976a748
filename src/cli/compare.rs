//! `bfs-trace compare`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::files::{self, Contents};
use super::output::{Destination, tell};
use super::{Status, progress};
use crate::fixtures::{BUILT_IN, Comparison, Fixture};
use crate::support::text::{counted, printable};
use crate::support::{Error, Result};

/// Compare published traces with the search, or with a saved trace
#[derive(Args)]
#[command(after_help = "\
Examples:
  bfs-trace compare
  bfs-trace compare my-textbook.json traces/
  bfs-trace compare traces/maze.json --with trace.json")]
pub(super) struct Arguments {
    /// Fixtures or saved traces, or folders of them [default: the built-in ones]
    #[arg(value_name = "FIXTURE")]
    fixtures: Vec<PathBuf>,
    /// Compare one fixture with this saved trace, and not with a new search
    #[arg(long, value_name = "TRACE")]
    with: Option<PathBuf>,
    /// Which search of a program's trace [default: the one from the fixture's start]
    #[arg(long, value_name = "N")]
    search: Option<usize>,
    #[command(flatten)]
    destination: Destination,
}

/// A fixture's name, and the way to read it when its turn comes.
type Pending = (String, Box<dyn FnOnce() -> Result<Fixture>>);

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let pending = self.pending()?;
        if self.with.is_some() && pending.len() != 1 {
            return Err(Error::new(format!("--with takes one fixture, and here are {}", pending.len()))
                .help("name one, as in `bfs-trace compare traces/maze.json --with trace.json`"));
        }
        if self.search.is_some() && self.fixtures.is_empty() {
            return Err(Error::new(
                "--search chooses among the searches of a program, and no trace of one is named",
            )
            .help("drop --search"));
        }
        self.destination.require_format(&[])?;
        progress::stage("comparing", None);
        let mut report = Vec::new();
        let (total, mut values, mut differing, mut unread) = (pending.len(), 0, 0, 0);
        for (name, read) in pending {
            match read().and_then(|fixture| self.compare(&name, &fixture, &mut report)) {
                Ok(comparison) => {
                    values += comparison.values;
                    differing += usize::from(comparison.difference.is_some());
                }
                Err(error) if total == 1 => return Err(error.in_file(name)),
                Err(error) => {
                    tell(format_args!("error: {}", error.in_file(name)));
                    unread += 1;
                }
            }
        }
        let (fixtures, values) = (counted(total, "fixture"), counted(values, "value"));
        let (status, summary) = match (differing, unread) {
            (0, 0) => (Status::Done, format!("All agree: {fixtures}, {values} checked.")),
            (_, 0) => (Status::Differs, format!("{differing} of {fixtures} did not agree.")),
            _ => (
                Status::Trouble,
                format!("{unread} of {fixtures} could not be compared, and {differing} did not agree."),
            ),
        };
        writeln!(report, "{summary}")?;
        self.destination.write_verdict(status, |out| Ok(out.write_all(&report)?))
    }

    fn pending(&self) -> Result<Vec<Pending>> {
        let built_in = |&(name, text): &(&str, &'static str)| -> Pending {
            (name.to_owned(), Box::new(move || Fixture::parse(text)))
        };
        if self.fixtures.is_empty() {
            return Ok(BUILT_IN.iter().map(built_in).collect());
        }
        // With --with, that trace is the one to choose from.
        let search = if self.with.is_some() { None } else { self.search };
        let mut paths = Vec::new();
        for path in &self.fixtures {
            paths.extend(if path.is_dir() { fixtures_in(path)? } else { vec![path.clone()] });
        }
        Ok(paths
            .into_iter()
            .map(|path| -> Pending { (files::name(&path), Box::new(move || read_fixture(&path, search))) })
            .collect())
    }

    fn compare(&self, name: &str, fixture: &Fixture, report: &mut impl Write) -> Result<Comparison> {
        let comparison = match &self.with {
            Some(path) => {
                with_saved(fixture, path, self.search).map_err(|error| error.in_file(files::name(path)))?
            }
            None => {
                let ours = fixture.problem.unwatched()?;
                fixture.compare(&ours, ours.search())?
            }
        };
        let name = printable(name);
        let Some(difference) = &comparison.difference else {
            writeln!(report, "agrees   {name} ({})", counted(comparison.values, "value"))?;
            return Ok(comparison);
        };
        writeln!(report, "DIFFERS  {name}\n{}", textwrap::indent(&difference.to_string(), "  "))?;
        if let Some(options) = self.with.is_none().then(|| fixture.rules_that_hold()).flatten() {
            writeln!(
                report,
                "  The fixture holds under {options}: put that in its rules, if its source searches so."
            )?;
        }
        Ok(comparison)
    }
}

fn fixtures_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = files::entries(folder)?;
    found.retain(|path| files::has_extension(path, &["json", "jsonl"]));
    if found.is_empty() {
        let error = Error::new("this folder holds no fixture").help("a fixture's name ends in .json");
        return Err(error.in_file(files::name(folder)));
    }
    Ok(found)
}

fn read_fixture(path: &Path, search: Option<usize>) -> Result<Fixture> {
    match files::contents(path)? {
        Contents::Trace(trace) => Fixture::from_trace(trace.choosing(search)?),
        Contents::Text(text) => Fixture::parse(&text),
    }
}

fn with_saved(fixture: &Fixture, path: &Path, search: Option<usize>) -> Result<Comparison> {
    match files::contents(path)? {
        Contents::Trace(trace) => fixture.compare_saved(trace.choosing(search)?),
        Contents::Text(_) => {
            Err(Error::new("this is not a saved trace").help("`bfs-trace export` writes one"))
        }
    }
}
