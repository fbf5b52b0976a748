//! The player: one page that replays our events and shows our sentences. `replay.js` describes the data.

mod data;
mod program;
mod questions;

use std::io::{self, Write};
use std::sync::Arc;

use serde_json::json;

pub(crate) use data::Player;

use self::program::Program;
use super::{Template, picture};
use crate::problem::{DryRun, Events, Problem};
use crate::support::Result;

const SCRIPTS: [&str; 9] = [
    include_str!("dom.js"),
    include_str!("replay.js"),
    include_str!("stage.js"),
    include_str!("panels.js"),
    include_str!("timeline.js"),
    include_str!("program.js"),
    include_str!("quiz.js"),
    include_str!("keys.js"),
    include_str!("player.js"),
];

const STYLES: [&str; 4] =
    [picture::STYLE, include_str!("player.css"), include_str!("screens.css"), include_str!("program.css")];

/// What a page adds to the player.
pub(crate) struct Frame<'a> {
    pub above: &'a str,
    pub style: &'a str,
    /// It reads the page's data, and starts the player.
    pub script: &'a str,
}

const ALONE: Frame<'_> =
    Frame { above: "<h1>Breadth-first search</h1>", style: "", script: include_str!("alone.js") };

impl Frame<'_> {
    /// Writes the page round some JSON.
    pub fn write(&self, data: impl FnOnce(&mut dyn Write) -> Result<()>, mut out: impl Write) -> Result<()> {
        const PLACE: &str = "\0";
        let values = json!({
            "style": STYLES.concat() + self.style,
            "above": self.above,
            "data": PLACE,
            "script": SCRIPTS.concat() + self.script,
        });
        let page = Template::new("player.html", include_str!("player.html")).fill(&values);
        let (before, after) = page.split_once(PLACE).expect("the template has a place for the data");
        out.write_all(before.as_bytes())?;
        data(&mut Embedded(&mut out))?;
        Ok(out.write_all(after.as_bytes())?)
    }
}

impl Player<'_> {
    /// Writes a page that holds one search. A refusal comes before any of it.
    pub fn write_page(&self, problem: &Problem, events: impl Events, out: impl Write) -> Result<()> {
        if let Some(watched) = problem.as_watched() {
            let program = Program::new(self, problem, watched)?;
            return ALONE.write(|out| program.write(out), out);
        }
        let recording = self.record(problem, events)?;
        ALONE.write(|out| recording.write(out), out)
    }

    /// Writes the page of a program. Of a run that is too long for a page, it holds the beginning.
    pub fn write_dry_run(&self, run: &Arc<DryRun>, out: impl Write) -> Result<()> {
        let problem = Problem::watched(run, None)?;
        self.write_page(&problem, problem.search().map(Ok), out)
    }

    /// Writes only what the scripts read.
    pub fn write_data(&self, problem: &Problem, events: impl Events, out: impl Write) -> Result<()> {
        match problem.as_watched() {
            Some(watched) => Program::new(self, problem, watched)?.write(out),
            None => self.record(problem, events)?.write(out),
        }
    }
}

/// Leaves no `<` in JSON, so that nothing in it can close its element.
struct Embedded<W>(W);

impl<W: Write> Write for Embedded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for (index, part) in bytes.split(|&byte| byte == b'<').enumerate() {
            self.0.write_all(if index > 0 { br"\u003c" } else { b"" })?;
            self.0.write_all(part)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
