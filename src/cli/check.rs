//! `bfs-trace check`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;

use super::marking::{Marking, check_file};
use super::output::Destination;

use super::table::HeadedColumn;
use super::{Status, files, progress};
use crate::app::Settings;
use crate::check::{Check, Checker, Count, Report, ReportFormat};
use crate::render::table::{Column, Table};
use crate::support::{Error, Result};

const EXTENSIONS: [(&str, ReportFormat); 3] =
    [("json", ReportFormat::Json), ("jsonl", ReportFormat::Json), ("csv", ReportFormat::Csv)];

/// Say whether a program's log or a filled table is a breadth-first search, and if not, why
#[derive(Args)]
#[command(
    override_usage = "\
bfs-trace check [OPTIONS] INPUT LOG...
       bfs-trace check [OPTIONS] --example NAME LOG...
       bfs-trace check [OPTIONS] --puzzle PUZZLE LOG...
       bfs-trace check [OPTIONS] KEYS/ ANSWERS/
       bfs-trace check [OPTIONS] KEYS/ DOWNLOAD.zip",
    after_help = "\
A log is what a program printed after each pop: a node, and if you like its distance.

Examples:
  bfs-trace check maze.txt log.txt
  python3 search.py 2>&1 | bfs-trace check --example revealing -
  bfs-trace check graph.txt log.txt --pattern 'took {node} ({dist})'
  bfs-trace check graph.txt table.md --columns node=Current,queue=Frontier
  bfs-trace check homework/keys answers/ -o marks.csv --feedback feedback
  bfs-trace check homework/keys download.zip --gradebook export.csv --assignment 'Week 3' -o import.csv

Exit status: 0 valid, 1 incomplete or invalid, 2 trouble."
)]
pub(super) struct Arguments {
    /// The maze, graph or saved trace, then the logs; or a folder of keys, then a folder or a zip of answers
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// How to write the verdicts [default: text]
    #[arg(long, ignore_case = true)]
    format: Option<ReportFormat>,
    /// Hold the log to the neighbour order and the stop and mark rules, as a saved trace does
    #[arg(long)]
    exact: bool,
    /// What the log's distances count
    #[arg(long, ignore_case = true, default_value = "moves")]
    count: Count,
    /// The line that tells a dequeue, such as 'took {node} ({dist})'; a cell is {row} and {col}, and {_} is any value
    #[arg(long, allow_hyphen_values = true)]
    pattern: Option<String>,
    /// What a table's columns mean, as NAME=HEADING; the names are those of `table --columns`
    #[arg(long, ignore_case = true, value_delimiter = ',', value_name = "NAMES", value_parser = HeadedColumn)]
    #[arg(conflicts_with = "pattern", hide_possible_values = true)]
    columns: Vec<(Column, Option<String>)>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    marking: Marking,
    #[command(flatten)]
    settings: Settings,
}

impl Arguments {
    pub(super) fn run(mut self) -> Result<Status> {
        self.settings.finds_own_start = true;
        let format = self.destination.format(self.format, &EXTENSIONS)?.unwrap_or_default();
        let (input, logs) = match &self.paths[..] {
            logs if !self.settings.needs_input() => (None, logs),
            [keys, answers]
                if keys.is_dir() && (answers.is_dir() || files::has_extension(answers, &["zip"])) =>
            {
                return self
                    .marking
                    .class((keys, answers), format, &self.destination, |key| self.checker(Some(key)));
            }
            [keys, ..] if keys.is_dir() => {
                return Err(Error::new(
                    "a folder of keys goes with one folder or .zip of answers, which must exist",
                )
                .help("for one answer, name its key, as in `bfs-trace check keys/001.json answer.md`"));
            }
            [input, logs @ ..] => (Some(input.as_path()), logs),
            [] => return Err(how_to_begin("there is no input")),
        };
        self.marking.logs(format, &self.destination, || self.check_logs(input, logs))
    }

    fn check_logs(&self, input: Option<&Path>, logs: &[PathBuf]) -> Result<Vec<Report>> {
        let piped = [PathBuf::from("-")];
        if logs.is_empty() && io::stdin().is_terminal() {
            return Err(how_to_begin("there is no log to check"));
        }
        let logs = if logs.is_empty() { &piped } else { logs };
        if input
            .into_iter()
            .chain(logs.iter().map(AsRef::as_ref))
            .filter(|path| files::is_standard_input(path))
            .count()
            > 1
        {
            return Err(how_to_begin("standard input can hold only one of the problem and the logs"));
        }
        let checker = self.checker(input)?;
        if logs.iter().any(|log| files::is_standard_input(log)) && io::stdin().is_terminal() {
            progress::stop();
        }
        progress::stage("checking", None);
        Ok(logs.iter().map(|log| check_file(&checker, log, self.settings.search)).collect())
    }

    fn checker(&self, input: Option<&Path>) -> Result<Checker> {
        if self.settings.rules.names_a_mistake() {
            return Err(Error::new(
                "check measures a log against the correct search, so --mistake and --max-events do not apply",
            )
            .help("drop the option: the mistakes that fit are named anyway"));
        }
        let loaded = self.settings.load(input)?;
        let checker = Check {
            coordinates: loaded.coordinates,
            count: self.count,
            exact: self.exact || loaded.is_saved(),
            pattern: self.pattern.clone(),
            columns: self.columns.clone(),
            sheet: loaded.is_saved().then(|| Table::of_key(&loaded.form)).transpose()?,
        }
        .checker(&loaded.problem);
        loaded.verify()?;
        checker
    }
}

fn how_to_begin(fault: &str) -> Error {
    Error::new(fault)
        .help("name the problem and then what your program printed: `bfs-trace check maze.txt log.txt`")
}
