//! Where a program is built and run: in processes on the user's computer, or in the page's Python.

use std::time::Duration;

use super::cases::Case;
use crate::probe::Outcome;
use crate::probe::languages::{Build, Host, Launch, Mode, Program};
use crate::support::Result;

pub(crate) trait Computer {
    /// The place of one build, and of the runs of what it builds.
    type Bench: Host;

    fn bench(&self) -> Result<Self::Bench>;

    /// In any mode but `Plain`, the bench first gets a throwaway copy of the user's files.
    fn build(&self, program: &Program, mode: Mode, bench: &Self::Bench) -> Result<Build>;

    /// Builds a program plain and probed. The command line does both at once.
    fn build_both(
        &self,
        program: &Program,
        plain: &Self::Bench,
        probed: &Self::Bench,
    ) -> (Result<Build>, Result<Build>) {
        (self.build(program, Mode::Plain, plain), self.build(program, Mode::Probed, probed))
    }

    fn run(&self, job: &Job<'_>, bench: &Self::Bench) -> Result<Ran>;

    /// Tells the user which stage of the work has begun, such as `recording`.
    fn announce(&self, stage: &'static str);
}

/// One run of a program that has been built.
pub(crate) struct Job<'a> {
    pub program: &'a Program,
    pub launch: &'a Launch,
    pub mode: Mode,
    pub case: &'a Case,
    /// The program is stopped after this long.
    pub time: Duration,
    /// For `BFS_TRACE_SECONDS` of `docs/record.md`. Only a probed run reads it.
    pub recording_seconds: u64,
}

pub(crate) struct Ran {
    pub outcome: Outcome,
    pub time: Duration,
    /// What a probed run recorded. Its last line may be incomplete.
    pub record: String,
    /// The name and the text of the file that it wrote, if it wrote just one.
    pub written: Option<(String, String)>,
}
