//! `bfs-trace run`: its options, and the order of its work.

mod cases;
mod computer;
mod copy;
mod host;
mod input;
mod memory;
mod mentioned;
mod other_languages;
mod process;
mod program;
mod report;
mod tools;
mod written;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use clap::Args;

use self::computer::Processes;
use self::copy::Snapshot;
use self::host::Workshop;
use self::process::Bounds;
use self::report::{Format, Report};
use super::output::Destination;
use super::{Status, files, progress};
use crate::app::run::cases::{for_start, to_diagnose};
use crate::app::run::{Case, Findings, Probed, Reporting, Session, Tried, start};
use crate::probe::Watched;
use crate::probe::languages::{Program, Start};
use crate::support::Result;

/// Run your own program, dry-run its search line by line, and say what went wrong
#[derive(Args)]
#[command(
    override_usage = "bfs-trace run [OPTIONS] <PROGRAM>... [-- <ARGUMENT>...]\n       bfs-trace run [OPTIONS] -- <COMMAND>...",
    after_help = "\
This is no sandbox: the program runs with your rights. It runs once in your folder, and then in a
throwaway copy. Its source is not changed.

Examples:
  bfs-trace run search.py --expect 5
  bfs-trace run search.c -o search.html
  bfs-trace run solution.py --stdin case.txt
  bfs-trace run maze.cpp --cases tests/
  bfs-trace run maze.py -- maze3.txt
  bfs-trace run -- go run .

Exit status: 0 valid or other, 1 invalid, 2 unreadable or trouble."
)]
pub(super) struct Arguments {
    /// A program in Python, C, C++, Java or JavaScript, or a notebook; then any other files to build with it
    #[arg(value_name = "PROGRAM", required_unless_present = "rest")]
    programs: Vec<PathBuf>,
    /// The program's arguments. With no PROGRAM, a command that prints `bfs push ENTRY` and `bfs pop ENTRY`
    #[arg(last = true, value_name = "ARGUMENT")]
    rest: Vec<OsString>,
    /// The program's input, or the case for a judge's class or function [default: whatever is piped in]
    #[arg(long, value_name = "FILE")]
    stdin: Option<PathBuf>,
    /// What the program should print, spacing, prompts and labels aside
    #[arg(long, value_name = "ANSWER", allow_hyphen_values = true)]
    expect: Option<String>,
    /// Run each NAME.in in this folder, and expect NAME.out or NAME.ans
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["stdin", "expect"])]
    cases: Option<PathBuf>,
    /// What to call, as in 'bfs(graph, "A")' (Python, JavaScript); or the name of the function that takes the case
    #[arg(long, value_name = "CALL", requires = "programs")]
    call: Option<String>,
    /// The value that is a wall in the program's maze (repeatable)
    #[arg(long = "wall", value_name = "VALUE", allow_hyphen_values = true)]
    walls: Vec<String>,
    /// End the program, and all that it started, after this time
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// End it when it uses more memory than this, as in 256MB
    #[arg(long, value_name = "SIZE", default_value = "2GB", value_parser = memory::megabytes)]
    memory: u64,
    /// Save the dry run, for `table`, `walk`, `export` and `compare`
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print the step table of the program's search, and the report on standard error
    #[arg(long)]
    table: bool,
    /// How to write the result; html is the player, and the last three are for the table [default: text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
}

fn seconds(typed: &str) -> std::result::Result<Duration, &'static str> {
    let time = typed
        .trim_end_matches('s')
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0")
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let report = Report::asked_by(&self)?;
        let findings = if self.programs.is_empty() { self.listen(&report)? } else { self.watch(&report)? };
        report.write(&findings)
    }

    fn bounds(&self) -> Bounds {
        Bounds { time: self.timeout, megabytes: Some(self.memory), spare_megabytes: 0 }
    }

    fn given_cases(&self) -> Result<Vec<Case>> {
        match &self.cases {
            Some(folder) => cases::in_folder(folder),
            None => Ok(vec![cases::given(self.stdin.as_deref(), self.expect.clone())?]),
        }
    }

    fn watch(&self, report: &Report<'_>) -> Result<Findings> {
        let workshop = &Workshop::new(self.memory)?;
        let given = self.given_cases()?;
        let (language, files) = program::gather(&self.programs, workshop)?;
        let mentioned = &mentioned::files(&self.rest, &files, workshop.folder());
        report.refuse_to_replace(files.iter().map(|file| &file.path).chain(mentioned), &given)?;
        let start = start::choose(language, &files, self.call.as_deref(), &given[0], &workshop.bench()?)?;
        if matches!(&start, Start::Function { parameters, .. } if !parameters.is_empty()) {
            // A function's case is read here, so all of a pipe is needed first.
            input::wait(&given[0].input, self.timeout);
        }
        let cases = for_start(&start, given)?;

        let home = files[0].path.parent().unwrap_or(workshop.folder());
        let snapshot = Snapshot::take(workshop.folder(), home, mentioned, workshop.root())?;
        let computer =
            Processes { workshop, snapshot, arguments: &self.rest, mentioned, megabytes: self.memory };
        let program = Program { language, files, start };
        Session::new(&computer, &program, &cases, self.timeout)
            .examine(&self.reporting(files::name(&self.programs[0])))
    }

    /// Runs a command that prints its own pushes and pops, once for each case.
    fn listen(&self, report: &Report<'_>) -> Result<Findings> {
        let cases = self.given_cases()?;
        report.refuse_to_replace(&mentioned::files(&self.rest, &[], &std::env::current_dir()?), &cases)?;
        progress::stage("running", None);
        let run = |case: &Case| -> Result<(Watched, Tried)> {
            let mut command = Command::new(&self.rest[0]);
            command.args(&self.rest[1..]).env("PYTHONUNBUFFERED", "1").envs(tools::UTF_8);
            let mut finished = process::run(command, &case.input, self.bounds())?;
            let (on_output, output) = Watched::of_printed(&finished.output);
            let (on_errors, errors) = Watched::of_printed(&finished.errors);
            let has_printed = output.lines().count() < finished.output.lines().count();
            (finished.output, finished.errors) = (output, errors);
            let tried = Tried::new(case, finished.outcome(&[]), finished.time, &Start::Itself);
            Ok((if has_printed { on_output } else { on_errors }, tried))
        };
        let (mut watched, tried): (Vec<Watched>, Vec<Tried>) =
            cases.iter().map(run).collect::<Result<_>>()?;
        let chosen = to_diagnose(&cases, &tried);
        let outcome = tried[chosen].outcome.clone();
        let printed = outcome.output.clone();
        let probed = Probed { watched: watched.swap_remove(chosen), printed, outcome, doubt: None };
        let reporting = self.reporting(self.rest[0].to_string_lossy().into_owned());
        Ok(reporting.findings(&[], &cases, &tried, Ok(probed), None))
    }

    fn reporting(&self, name: String) -> Reporting<'_> {
        let is_input_chosen = self.stdin.is_some() || self.cases.is_some();
        Reporting { name, walls: &self.walls, is_input_chosen, command: Some(self.typed()) }
    }

    /// The command that runs the same program on the same input.
    fn typed(&self) -> String {
        let shown = |path: &PathBuf| path.display().to_string();
        let mut words: Vec<String> = self.programs.iter().map(shown).collect();
        for (option, value) in [
            ("--stdin", self.stdin.as_ref().map(shown)),
            ("--cases", self.cases.as_ref().map(shown)),
            ("--call", self.call.clone()),
        ] {
            words.extend(value.into_iter().flat_map(|value| [option.to_owned(), value]));
        }
        if !self.rest.is_empty() {
            words.push("--".to_owned());
            words.extend(self.rest.iter().map(|word| word.to_string_lossy().into_owned()));
        }
        format!("bfs-trace run {}", words.iter().map(|word| for_a_shell(word)).collect::<Vec<_>>().join(" "))
    }
}

fn for_a_shell(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "-_./+=:,".contains(symbol);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
