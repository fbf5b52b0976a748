//! Runs a program in processes: plain in the user's folder, and otherwise in a throwaway copy of it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use super::copy::Snapshot;
use super::host::{Bench, Workshop};
use super::process::{self, Bounds};
use super::tools;
use super::written::Stamps;
use crate::app::run::{Computer, Job, Ran};
use crate::cli::progress;
use crate::probe::languages::{Build, Host, Mode, Program, toolchain};
use crate::support::Result;

/// The memory that Java and Node need besides the heap, which they limit themselves.
const RUNTIME_MEGABYTES: u64 = 256;

pub(super) struct Processes<'a> {
    pub workshop: &'a Workshop,
    /// The user's files, as they were before the first run.
    pub snapshot: Snapshot,
    /// The program's arguments.
    pub arguments: &'a [OsString],
    /// The files that its arguments or its source name.
    pub mentioned: &'a [PathBuf],
    pub megabytes: u64,
}

impl<'a> Computer for Processes<'a> {
    type Bench = Bench<'a>;

    fn bench(&self) -> Result<Bench<'a>> {
        self.workshop.bench()
    }

    fn build(&self, program: &Program, mode: Mode, bench: &Bench<'a>) -> Result<Build> {
        if mode != Mode::Plain {
            self.snapshot.copy_to(&bench.copy)?;
        }
        toolchain(program.language).build(program, mode, bench)
    }

    fn build_both(
        &self,
        program: &Program,
        plain: &Bench<'a>,
        probed: &Bench<'a>,
    ) -> (Result<Build>, Result<Build>) {
        thread::scope(|scope| {
            let probed = scope.spawn(|| self.build(program, Mode::Probed, probed));
            let plain = self.build(program, Mode::Plain, plain);
            // A fault in instrumenting must not cost the user the plain run.
            (plain, probed.join().unwrap_or_else(|_| Ok(Build::Refused(String::new()))))
        })
    }

    fn run(&self, job: &Job<'_>, bench: &Bench<'a>) -> Result<Ran> {
        let is_in_copy = job.mode != Mode::Plain;
        let placed = |path: &Path| if is_in_copy { bench.mirror(path) } else { path.to_owned() };
        let folder = placed(self.workshop.folder());
        let mentioned: Vec<PathBuf> = self.mentioned.iter().map(|path| placed(path)).collect();
        // The files' sizes and times, to tell afterwards which one the program wrote. `settled` waits until the
        // clock has moved on, so that a new write is sure to get a later time.
        let stamps = || Stamps::of(&folder, &mentioned, self.workshop.root()).settled();
        let before = job.case.expected.is_some().then(stamps);

        let spare_megabytes = if job.launch.limits_own_memory { RUNTIME_MEGABYTES } else { 0 };
        let bounds = Bounds { time: job.time, megabytes: Some(self.megabytes), spare_megabytes };
        let finished = process::run(self.command(job, bench), &job.case.input, bounds)?;
        let mut outcome = finished.outcome(&job.program.files);
        if is_in_copy {
            // A program may print its own folder.
            outcome.output = outcome.output.replace(&*bench.copy.to_string_lossy(), "");
        }
        // Looking takes time, and only a program that prints nothing may answer in a file.
        let written = before.filter(|_| outcome.output.trim().is_empty()).and_then(|it| it.only_written());
        let record = String::from_utf8(fs::read(&bench.record).unwrap_or_default())
            .unwrap_or_else(|broken| String::from_utf8_lossy(broken.as_bytes()).into_owned());
        Ok(Ran { outcome, time: finished.time, record, written })
    }

    fn announce(&self, stage: &'static str) {
        progress::stage(stage, None);
    }
}

impl Processes<'_> {
    /// The command, with the variables of `docs/record.md`.
    fn command(&self, job: &Job<'_>, bench: &Bench<'_>) -> Command {
        let mut command = tools::command(job.launch);
        command.args(self.arguments);
        if job.mode != Mode::Plain {
            let folder = bench.mirror(self.workshop.folder());
            command.env("PWD", &folder).current_dir(folder).env("BFS_TRACE_COPY", &bench.copy);
            // If the whole working folder was copied, a file that the copy lacks must not be read from the real one.
            match &self.snapshot.whole {
                Some(copied_folder) => command.env("BFS_TRACE_WHOLE", copied_folder),
                None => command.env_remove("BFS_TRACE_WHOLE"),
            };
        }
        if job.mode == Mode::Probed {
            command.env("BFS_TRACE_RECORD", &bench.record);
            command.env("BFS_TRACE_SECONDS", job.recording_seconds.to_string());
        }
        command
    }
}
