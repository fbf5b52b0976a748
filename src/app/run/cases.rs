//! The inputs that a program is given, and how it did on each.

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use super::stream::Stream;
use crate::diagnose::answer::{self, Match};
use crate::probe::languages::Start;
use crate::probe::{Ending, Outcome, case};
use crate::support::text::{quoted, shortened};
use crate::support::{Error, Result};

/// The characters of an answer that the list of cases shows.
const SHOWN: usize = 200;

pub(crate) struct Case {
    /// Empty for the only case, which is not listed.
    pub name: String,
    /// What an error calls its input.
    pub source: String,
    /// Its input's file, and then its answer's.
    pub files: Vec<PathBuf>,
    pub input: Stream,
    pub expected: Option<String>,
}

/// What came of one case.
pub(crate) struct Tried {
    pub outcome: Outcome,
    pub has_wrong_answer: bool,
    pub notes: Vec<String>,
    pub time: Duration,
}

/// A line in the list of cases.
#[derive(Serialize)]
pub(crate) struct Listed {
    pub name: String,
    /// `passed`, `wrong-answer`, `crash`, `stopped`, or `ran` if no answer was expected.
    pub result: &'static str,
    pub detail: String,
    pub diagnosed: bool,
}

/// For a judge's function, turns each case into the lines that its driver reads. One file may hold several.
pub(crate) fn for_start(start: &Start, given: Vec<Case>) -> Result<Vec<Case>> {
    let Start::Function { name: function, parameters } = start else { return Ok(given) };
    let mut cases = Vec::new();
    for Case { name, source, files, input, expected } in given {
        let examples =
            case::read(&input.text(), function, parameters).map_err(|error| match input.len() {
                0 if name.is_empty() => error,
                _ => error.in_file(&source),
            })?;
        let count = examples.len();
        if count > 1 && expected.is_some() {
            return Err(Error::new(format!("it holds {count} cases, but only one answer is expected"))
                .in_file(&source)
                .help("keep one case, or put a line `Output: ANSWER` after each"));
        }
        cases.extend((1..).zip(examples).map(|(number, example)| Case {
            name: if count > 1 { format!("{name} example {number}").trim().to_owned() } else { name.clone() },
            source: source.clone(),
            files: files.clone(),
            input: Stream::of(example.lines.into_bytes()),
            expected: expected.clone().or(example.output),
        }));
    }
    Ok(cases)
}

impl Tried {
    pub fn new(case: &Case, outcome: Outcome, time: Duration, start: &Start) -> Self {
        let found = case.expected.as_deref().map(|expected| match start {
            Start::Itself => answer::compare_printed(&outcome.output, expected),
            _ => answer::compare_returned(&outcome.output, expected),
        });
        let notes = found.iter().filter_map(Match::note).collect();
        Self { has_wrong_answer: found.as_ref().is_some_and(Match::is_wrong), outcome, notes, time }
    }

    pub fn has_failed(&self) -> bool {
        self.has_wrong_answer || self.outcome.ending != Ending::Finished
    }
}

/// The smallest case that fails, or else the smallest of all.
pub(crate) fn to_diagnose(cases: &[Case], tried: &[Tried]) -> usize {
    (0..cases.len()).min_by_key(|&index| (!tried[index].has_failed(), cases[index].input.len())).unwrap_or(0)
}

pub(crate) fn results(cases: &[Case], tried: &[Tried], chosen: usize) -> Vec<Listed> {
    let shown = |text: &str| quoted(&text.split_whitespace().take(SHOWN).collect::<Vec<_>>().join(" "));
    let listed = cases.iter().zip(tried).enumerate().filter(|(_, (case, _))| !case.name.is_empty());
    listed
        .map(|(index, (case, tried))| {
            let output = shown(&tried.outcome.output);
            let (result, detail) = match (&tried.outcome.ending, &case.expected) {
                (Ending::Crashed { message, .. }, _) => ("crash", shortened(message, SHOWN)),
                (Ending::Stopped(when), _) => ("stopped", when.clone()),
                (_, None) => ("ran", format!("it gives {output}, and the case has no answer")),
                (_, Some(expected)) if tried.has_wrong_answer => {
                    ("wrong-answer", format!("it gives {output}, not {}", shown(expected)))
                }
                _ => ("passed", tried.notes.join(" ")),
            };
            Listed { name: case.name.clone(), result, detail, diagnosed: index == chosen }
        })
        .collect()
}
