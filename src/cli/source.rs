//! From INPUT and the options to a problem and its events.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;

use super::events::EventStream;
use super::files::{self, Contents};

use super::output::tell;
use super::progress;
use crate::app::Settings;
use crate::problem::{Problem, Replay};
use crate::render::statement;
use crate::space::Coordinates;
use crate::support::wording::{Audience, Words};
use crate::support::{Error, Result, limits};
use crate::trace::{SavedEvents, SheetForm, Trace};

#[derive(Args, Debug)]
pub(super) struct Source {
    /// A maze, a graph or a saved trace; `-` or a pipe is standard input
    #[arg(value_name = "INPUT", conflicts_with_all = ["example", "puzzle"])]
    pub(super) input: Option<PathBuf>,
    #[command(flatten)]
    pub(super) settings: Settings,
}

pub(super) struct Loaded {
    pub(super) problem: Problem,
    pub(super) coordinates: Coordinates,
    /// The table of the sheet, if this is a homework key.
    pub(super) form: SheetForm,
    /// The name and the events of a saved trace.
    saved: Option<(String, SavedEvents<'static>)>,
}

impl Source {
    pub(super) fn load(&self) -> Result<Loaded> {
        let loaded = self.settings.load(self.input.as_deref())?;
        if self.settings.search.is_some() && loaded.problem.as_watched().is_none() {
            return Err(Error::new(
                "--search chooses among the searches of a program, and this is no trace of one",
            )
            .help("drop --search"));
        }
        Ok(loaded)
    }

    pub(super) fn reads_standard_input(&self) -> bool {
        self.settings.needs_input() && self.input.as_deref().is_none_or(files::is_standard_input)
    }
}

/// What only the command line does with settings: it reads files.
impl Settings {
    pub(super) fn load(&self, input: Option<&Path>) -> Result<Loaded> {
        if let Some(problem) = self.built_in(&mut note)? {
            return Ok(Loaded::live(problem, self.naming.coordinates()));
        }
        if input.is_none() && io::stdin().is_terminal() {
            return Err(Error::new("there is no input")
                .help("name a file that holds a maze or a graph, or pipe one in")
                .help("to begin, try `bfs-trace table --example maze`"));
        }
        let path = input.unwrap_or(Path::new("-"));
        if !(files::is_standard_input(path) && io::stdin().is_terminal()) {
            progress::stage("reading", None);
        }
        files::contents(path)
            .and_then(|contents| self.load_contents(contents, path))
            .map_err(|error| error.in_file(files::name(path)))
    }

    /// Also gives the input's text, unless it is a saved trace.
    pub(super) fn load_with_text(&self, path: &Path) -> Result<(Option<String>, Loaded)> {
        let loaded = files::contents(path).and_then(|contents| {
            let text = if let Contents::Text(text) = &contents { Some(text.clone()) } else { None };
            Ok((text, self.load_contents(contents, path)?))
        });
        loaded.map_err(|error| error.in_file(files::name(path)))
    }

    pub(super) fn load_text(&self, text: &str) -> Result<Loaded> {
        let (problem, coordinates) = self.read(text, &mut note)?;
        Ok(Loaded::live(problem, coordinates))
    }

    fn load_contents(&self, contents: Contents, path: &Path) -> Result<Loaded> {
        let (coordinates, form, Trace { problem, events, .. }) = match contents {
            Contents::Text(text) => {
                let loaded = self.load_text(&text)?;
                if is_source_file(path) {
                    note(NOT_RUN.into());
                }
                return Ok(loaded);
            }
            Contents::Trace(raw) if raw.problem.as_watched().is_some() => {
                let problem = self.watched(&raw.choosing(self.search)?.problem)?;
                return Ok(Loaded::live(problem, self.naming.coordinates()));
            }
            Contents::Trace(raw) => (self.naming.over(raw.coordinates), raw.form.clone(), Trace::from(*raw)),
        };
        if self.adjusted(&problem, coordinates, "a saved trace", &mut note)? != problem {
            return Err(Error::new(
                "a saved trace is shown as it was saved, and an option here would change its search",
            )
            .help("drop the option, or give the maze or graph itself"));
        }
        Ok(Loaded { problem, coordinates, form, saved: Some((files::name(path), events)) })
    }
}

/// Somebody who names their program may take our search for their own.
const NOT_RUN: &str =
    "the program was not run, and this is our search of its data; `bfs-trace run` shows its own";

fn is_source_file(path: &Path) -> bool {
    files::has_extension(path, &["py", "c", "cpp", "cc", "java", "js"])
}

fn note(remark: Words) {
    tell(format_args!("note: {}", Audience::CommandLine.say(remark)));
}

impl Loaded {
    fn live(problem: Problem, coordinates: Coordinates) -> Self {
        Self { problem, coordinates, form: SheetForm::default(), saved: None }
    }

    pub(super) fn is_saved(&self) -> bool {
        self.saved.is_some()
    }

    /// For an output that shows one search. It fails if a program has none, and says so if it has others.
    pub(super) fn take_one_search(&self) -> Result<()> {
        let Some(watched) = self.problem.as_watched() else { return Ok(()) };
        if watched.leaves_out_searches() {
            note(
                format!("this is search 1 of {}; choose another with --search N", watched.run.searches.len())
                    .into(),
            );
        }
        watched.require_search()
    }

    /// For outputs that have no room to say it themselves.
    pub(super) fn warn_if_wrong(&self) {
        statement::warning(&self.problem).into_iter().for_each(tell);
    }

    /// Reads a saved trace to its end, for a command that uses only its problem.
    pub(super) fn verify(self) -> Result<()> {
        if self.is_saved() {
            self.render(|problem, events| Replay::after(problem, events))?;
        }
        Ok(())
    }

    /// Hands the problem and its events to a renderer.
    pub(super) fn render<T>(self, render: impl FnOnce(&Problem, EventStream<'_>) -> Result<T>) -> Result<T> {
        progress::stage(if self.is_saved() { "replaying" } else { "searching" }, Some("events"));
        // A refusal should come before any output, not after two million rows.
        if !self.is_saved()
            && self
                .problem
                .space()
                .as_puzzle()
                .is_some_and(|puzzle| puzzle.state_bound() > limits::STATES.most)
        {
            self.problem.solve().outcome()?;
        }
        let (file, events) = match self.saved {
            Some((file, events)) => (Some(file), EventStream::saved(events)),
            None => (None, EventStream::live(self.problem.search())),
        };
        render(&self.problem, events).map_err(|error| match file {
            Some(file) if error.io_kind().is_none() => error.in_file(file),
            _ => error,
        })
    }
}
