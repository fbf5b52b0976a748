//! "My program": runs a student's Python in the page, through the same [`Session`] as `bfs-trace run`.
//!
//! The library cannot start Python, nor wait for it. So the page asks again and again, each time with all the
//! processes that it has run so far. The session starts from its beginning, and is given their results in turn.
//! When it needs one more process, the answer is that process. When it needs no more, the answer is the report.
//!
//! Results are matched to processes by their place in the list. So a session must ask for the same processes in
//! the same order every time, and even the seed of its random numbers comes from the page.

mod browser;
mod process;

use std::path::PathBuf;
use std::time::Duration;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};

use self::browser::{Browser, FOLDER};
use self::process::Ended;
use super::markup::html;
use super::run::{Case, Computer, Findings, Reporting, Session, Stream, cases, start};
use crate::probe::Language;
use crate::probe::languages::{Program, toolchain};
use crate::support::text::quoted;
use crate::support::wording::{Setting, words};
use crate::support::{Error, Result, limits};

/// An hour, which is longer than anybody waits for a page.
const MOST_SECONDS: f64 = 3_600.0;

/// What the student gave, with an empty text for each field that was left empty, and what has been run.
#[derive(Deserialize)]
pub(super) struct Run {
    code: String,
    input: String,
    expected: String,
    call: String,
    arguments: String,
    /// The text of each module or file of data, by its name.
    files: IndexMap<String, String>,
    seconds: f64,
    seed: u32,
    /// The results of the processes so far, in their order.
    ended: Vec<Ended>,
}

impl Run {
    pub fn next_step(&self) -> Result<Value> {
        let name = self.main_name();
        let browser = Browser::new(self.all_files(name)?, &self.arguments, self.seed, &self.ended);
        let findings = self.examine(name, &browser);
        // If a result was missing, the findings mean nothing, and the page is asked to run that process.
        if let Some((stage, process)) = browser.into_wanted() {
            return Ok(json!({"stage": stage, "process": process}));
        }
        report(&findings?)
    }

    fn main_name(&self) -> &'static str {
        let json = serde_json::from_str::<Value>(&self.code).unwrap_or_default();
        if json["cells"].is_array() { "program.ipynb" } else { "program.py" }
    }

    fn all_files(&self, main_name: &str) -> Result<IndexMap<PathBuf, &str>> {
        if self.code.trim().is_empty() {
            return Err(Error::new("there is no program yet").help("paste your Python, or open its file"));
        }
        let most = if main_name.ends_with(".py") { &limits::PROGRAM_BYTES } else { &limits::TEXT_BYTES };
        most.check(self.code.len())?;
        let mut files = IndexMap::from([(PathBuf::from(FOLDER).join(main_name), self.code.as_str())]);
        for (name, text) in &self.files {
            if name.split('/').any(|part| matches!(part, "" | "." | "..")) || name == main_name {
                return Err(Error::new(format!("another file cannot be called {}", quoted(name))));
            }
            files.insert(PathBuf::from(FOLDER).join(name), text);
        }
        Ok(files)
    }

    fn examine(&self, name: &str, browser: &Browser<'_>) -> Result<Findings> {
        if !(self.seconds > 0.0 && self.seconds <= MOST_SECONDS) {
            let range = format!(" must be more than 0 seconds, and at most {MOST_SECONDS}");
            return Err(Error::new(words![Setting::Timeout, range]));
        }
        let case = Case {
            name: String::new(),
            source: "the input".to_owned(),
            files: Vec::new(),
            input: Stream::of(self.input.clone().into_bytes()),
            expected: given(&self.expected).map(str::to_owned),
        };
        let language = Language::Python;
        let files = toolchain(language).gather(&[name.into()], &browser.bench()?)?;
        if files.is_empty() {
            return Err(Error::new("this notebook holds no code"));
        }
        let start = start::choose(language, &files, given(&self.call), &case, &browser.bench()?)?;
        let cases = cases::for_start(&start, vec![case])?;
        let program = Program { language, files, start };
        let reporting =
            Reporting { name: name.to_owned(), walls: &[], is_input_chosen: false, command: None };
        Session::new(&browser, &program, &cases, Duration::from_secs_f64(self.seconds)).examine(&reporting)
    }
}

fn given(field: &str) -> Option<&str> {
    Some(field.trim()).filter(|text| !text.is_empty())
}

fn report(findings: &Findings) -> Result<Value> {
    let (mut markdown, mut trace) = (Vec::new(), Vec::new());
    findings.write_markdown(&mut markdown)?;
    if let Some(dry_run) = findings.dry_run() {
        dry_run.write_json(&mut trace)?;
    }
    Ok(json!({
        "headline": findings.diagnosis.headline(),
        "html": html(&String::from_utf8_lossy(&markdown)),
        // What `run --format json` prints.
        "findings": findings.json(),
        "trace": String::from_utf8_lossy(&trace),
    }))
}
