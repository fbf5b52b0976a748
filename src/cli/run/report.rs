//! Writes what `run` found: the report, the list of cases, the table, the trace and the player.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use same_file::Handle;

use super::{Arguments, copy, other_languages, program};
use crate::app::run::{Case, Findings};
use crate::cli::output::{tell, write_file};
use crate::cli::{Status, files};
use crate::diagnose::Verdict;
use crate::render::player::Player;
use crate::render::table::{Table, TableFormat};
use crate::support::{Error, Result};

const EXTENSIONS: [(&str, Format); 7] = [
    ("json", Format::Json),
    ("html", Format::Html),
    ("htm", Format::Html),
    ("md", Format::Markdown),
    ("markdown", Format::Markdown),
    ("csv", Format::Csv),
    ("tex", Format::Latex),
];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Html,
    Markdown,
    Csv,
    Latex,
}

pub(super) struct Report<'a> {
    arguments: &'a Arguments,
    format: Format,
}

impl<'a> Report<'a> {
    pub fn asked_by(arguments: &'a Arguments) -> Result<Self> {
        let format = arguments.destination.format(arguments.format, &EXTENSIONS)?.unwrap_or(Format::Text);
        let report = Self { arguments, format };
        if let Some(trace) = &arguments.trace {
            if files::is_standard_input(trace) {
                return Err(
                    Error::new("--trace takes the name of a file").help("write `--trace search.json`")
                );
            }
            let extensions = EXTENSIONS.map(|(extension, _)| extension);
            if files::has_extension(trace, &extensions) && !files::has_extension(trace, &["json"]) {
                return Err(Error::new(format!("cannot write {}: a trace is JSON", trace.display()))
                    .help("end the name in .json or .jsonl, or use -o for the player or a table"));
            }
        }
        let from_the_root = |path: &Path| std::path::absolute(path).map(|path| copy::normal(&path));
        if let [first, second] = report.targets()[..]
            && from_the_root(first)? == from_the_root(second)?
        {
            return Err(Error::new("-o and --trace name the same file").help("give each its own"));
        }
        Ok(report)
    }

    fn targets(&self) -> Vec<&Path> {
        self.arguments.destination.file().into_iter().chain(self.arguments.trace.as_deref()).collect()
    }

    fn needs_dry_run(&self) -> bool {
        self.arguments.trace.is_some()
            || self.arguments.table
            || !matches!(self.format, Format::Text | Format::Json)
    }

    /// Refuses to write over a program, or over anything that this one is given.
    pub fn refuse_to_replace<'b>(
        &self,
        used: impl IntoIterator<Item = &'b PathBuf>,
        cases: &'b [Case],
    ) -> Result<()> {
        // Opening a named pipe would wait for a writer.
        let handle = |path: &Path| match files::is_standard_input(path) {
            true => Handle::stdin().ok(),
            false if path.is_file() => Handle::from_path(path).ok(),
            false => None,
        };
        let used: Vec<&PathBuf> = used.into_iter().chain(cases.iter().flat_map(|case| &case.files)).collect();
        for target in self.targets().into_iter().filter(|target| target.is_file()) {
            let own = handle(target);
            let what = if program::language_of(target).is_some() || other_languages::is_source(target) {
                "a program"
            } else if own.is_some()
                && used.iter().copied().chain(&self.arguments.programs).any(|path| handle(path) == own)
            {
                "a file that the program uses"
            } else {
                continue;
            };
            return Err(Error::new(format!("cannot write {}: that would replace {what}", target.display()))
                .help("name another file"));
        }
        Ok(())
    }

    pub fn write(&self, findings: &Findings) -> Result<Status> {
        let status = match findings.diagnosis.verdict {
            Verdict::Valid | Verdict::Other => Status::Done,
            Verdict::Invalid => Status::Differs,
            Verdict::Unreadable => Status::Trouble,
        };
        let dry_run = if self.needs_dry_run() { findings.dry_run() } else { None };
        let (destination, dry_run) = (&self.arguments.destination, dry_run.as_ref());
        if let (Some(path), Some(run)) = (&self.arguments.trace, dry_run) {
            let is_lines = files::has_extension(path, &["jsonl", "ndjson"]);
            write_file(path, |out| if is_lines { run.write_jsonl(out) } else { run.write_json(out) })?;
        }
        let width = destination.width();
        let table = |format| Table { format, width, ..Table::default() };
        let table = match self.format {
            Format::Markdown => Some(table(TableFormat::Markdown)),
            Format::Csv => Some(table(TableFormat::Csv)),
            Format::Latex => Some(table(TableFormat::Latex)),
            Format::Text if self.arguments.table => Some(table(TableFormat::Text)),
            _ => None,
        };
        if self.format == Format::Json {
            let mut report = findings.json();
            if let (true, Some(run)) = (self.arguments.table, dry_run) {
                report["table"] = Table::default().dry_run_rows(run, None)?.into();
            }
            destination.write_verdict(status, |out| Ok(writeln!(out, "{report}")?))?;
        } else if self.format == Format::Text && table.is_none() {
            destination.write_verdict(status, |out| findings.write_text(width, out))?;
        } else {
            // The table or the player has the output to itself.
            let mut report = Vec::new();
            findings.write_text(None, &mut report)?;
            tell(String::from_utf8_lossy(&report));
            if let Some(run) = dry_run {
                destination.write_verdict(status, |out| match table {
                    Some(table) => table.write_dry_run(run, out),
                    None => Player::default().write_dry_run(run, out),
                })?;
            }
        }
        if self.needs_dry_run() && dry_run.is_none() {
            return Err(Error::new("there is no dry run to write, since the program could not be watched"));
        }
        Ok(status)
    }
}
