//! From the runs of a program to what is told of it.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::cases::{self, Case, Listed, Tried};
use crate::diagnose::{Diagnosis, Tester, Trial};
use crate::probe::{Outcome, SourceFile, Watched, case};
use crate::render::page::Page;
use crate::support::Result;
use crate::support::text::{counted, printable, regex};
use crate::support::wording::{Audience, Words, words};
use crate::trace::DryRun;

/// The lines of a compiler's complaint that a report shows.
const COMPLAINT_LINES: usize = 12;

/// What a report needs to know beside the runs.
pub(crate) struct Reporting<'a> {
    /// What it calls the program.
    pub name: String,
    /// The values that the user says are walls.
    pub walls: &'a [String],
    /// Whether the user chose the input, so that an empty one is no oversight.
    pub is_input_chosen: bool,
    /// The command that ran the program, on the command line.
    pub command: Option<String>,
}

/// The run with the probe in it.
pub(crate) struct Probed {
    pub watched: Watched,
    pub printed: String,
    /// How the plain run ended, or how the probed run did if `doubt` is set.
    pub outcome: Outcome,
    /// Set if the program behaves differently each time, as with a random maze. The record is then of a real
    /// run, but cannot explain the plain run's answer. This text tells the user so.
    pub doubt: Option<String>,
}

pub(crate) struct Findings {
    pub name: String,
    pub diagnosis: Diagnosis,
    probed: Option<Probed>,
    cases: Vec<Listed>,
}

impl Reporting<'_> {
    /// The complaint names the files from the working folder.
    pub(super) fn does_not_compile(&self, complaint: &str, files: &[SourceFile], folder: &Path) -> Findings {
        let complaint = files.iter().fold(complaint.to_owned(), |complaint, file| {
            let short = file.path.strip_prefix(folder).unwrap_or(&file.path);
            complaint.replace(&*file.path.to_string_lossy(), &short.to_string_lossy())
        });
        let lines: Vec<&str> = complaint.trim().lines().take(COMPLAINT_LINES).collect();
        let diagnosis = Diagnosis::does_not_compile(lines.join("\n"));
        Findings { name: self.name.clone(), diagnosis, probed: None, cases: Vec::new() }
    }

    /// `probed` is of the case that [`cases::to_diagnose`] chooses, or else says why nothing was seen.
    pub fn findings(
        &self,
        files: &[SourceFile],
        cases: &[Case],
        tried: &[Tried],
        probed: std::result::Result<Probed, Words>,
        tester: Option<&mut dyn Tester>,
    ) -> Findings {
        let chosen = cases::to_diagnose(cases, tried);
        let (case, Tried { outcome, has_wrong_answer, notes, .. }) = (&cases[chosen], &tried[chosen]);
        let mut notes: Vec<Words> = notes.iter().map(Words::from).collect();
        if !self.is_input_chosen && case.input.len() == 0 && files.iter().any(reads_input) {
            notes.push(words![
                "It was given no input. If it reads any, give that with ",
                case::input_setting(),
                "."
            ]);
        }
        let trial = Trial {
            files,
            watched: match &probed {
                Err(why) => Err(why.clone()),
                Ok(Probed { doubt: Some(why), .. }) => Err(why.into()),
                Ok(probed) => Ok(&probed.watched),
            },
            input: &case.input.text(),
            walls: self.walls,
            outcome,
            expected: case.expected.as_deref(),
            has_wrong_answer: *has_wrong_answer,
            notes,
            command: self.command.clone(),
        };
        let diagnosis = Diagnosis::of(&trial, tester);
        let cases = cases::results(cases, tried, chosen);
        Findings { name: self.name.clone(), diagnosis, probed: probed.ok(), cases }
    }
}

/// Whether its text has one of the usual ways to read standard input.
fn reads_input(file: &SourceFile) -> bool {
    let reading = regex!(
        r"\b(input\(|scanf\(|cin\s*>>|getline\(\s*(std::)?cin|System\.in\b|stdin\b|(open|readFileSync)\(0)"
    );
    reading.is_match(&String::from_utf8_lossy(&file.bytes))
}

impl Findings {
    /// `None` if the program could not be watched.
    pub fn dry_run(&self) -> Option<Arc<DryRun>> {
        self.probed.as_ref().map(|probed| probed.watched.dry_run(&probed.printed, &probed.outcome).into())
    }

    pub fn json(&self) -> serde_json::Value {
        let mut report = self.diagnosis.json();
        if !self.cases.is_empty() {
            report["cases"] = serde_json::json!(self.cases);
        }
        report
    }

    /// The report for a terminal.
    pub fn write_text(&self, width: Option<u16>, out: &mut dyn Write) -> Result<()> {
        if let Some(summary) = self.summary_of_cases() {
            let names = self.cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
            for Listed { name, result, detail, .. } in &self.cases {
                let separator = if detail.is_empty() { "" } else { ": " };
                writeln!(out, "{}", printable(&format!("{name:names$}  {result}{separator}{detail}")))?;
            }
            writeln!(out, "\n{summary}\n")?;
        }
        writeln!(out, "{}: {}", printable(&self.name), self.diagnosis.headline())?;
        self.diagnosis.write(Audience::CommandLine, &mut Page::text(out).within(width))
    }

    /// The report for the page, which shows the headline itself.
    pub fn write_markdown(&self, out: &mut dyn Write) -> Result<()> {
        let mut page = Page::markdown(out);
        if let Some(summary) = self.summary_of_cases() {
            let row = |Listed { name, result, detail, .. }: &Listed| {
                [name, *result, detail].map(|cell| printable(&Audience::Page.say(cell)).into_owned()).to_vec()
            };
            page.table(&["case", "result", "detail"], &self.cases.iter().map(row).collect::<Vec<_>>())?;
            page.paragraph(&summary)?;
        }
        self.diagnosis.write(Audience::Page, &mut page)
    }

    /// `None` if there is only one case.
    fn summary_of_cases(&self) -> Option<String> {
        let chosen = self.cases.iter().find(|case| case.diagnosed)?;
        let passed = self.cases.iter().filter(|case| case.result == "passed").count();
        let which = if matches!(chosen.result, "passed" | "ran") { "" } else { " that fails" };
        let (all, name) = (counted(self.cases.len(), "case"), printable(&chosen.name));
        Some(format!("{passed} of {all} passed. The report is on the smallest{which}: {name}."))
    }
}
