//! The runs of one program: plain in the user's folder, probed in a copy, and then one copy for each fix.

use std::time::Duration;

use super::cases::{self, Case, Tried};
use super::computer::{Computer, Job, Ran};
use super::distrust;
use super::findings::{Findings, Probed, Reporting};
use crate::diagnose::Tester;
use crate::probe::languages::{Build, Host, Launch, Mode, Program};
use crate::probe::{Ending, Outcome, SourceFile, Watched};
use crate::support::Result;
use crate::support::wording::Words;

/// A place in the program that has run very often is no longer recorded (see `docs/record.md`). The record then
/// has gaps, so the probed run is ended once it has had this long, plus one and a half times the plain run's time.
/// All the runs together then take less than three plain ones and five seconds.
const RECORDING_SECONDS: u64 = 2;
/// What a run in a copy is allowed beyond its reckoned time, for a slow start on a busy computer.
const SPARE_TIME: Duration = Duration::from_secs(3);
/// A mended search may do more work than the wrong one did, but hardly this many times more.
const SLOWDOWN_OF_A_FIX: u32 = 5;
/// The last line of a record that ends before its program does.
const CUT: &str = "z\t0\n";

pub(crate) struct Session<'a, C> {
    computer: &'a C,
    program: &'a Program,
    cases: &'a [Case],
    timeout: Duration,
    /// The longest of the plain runs that ended by themselves.
    plain_time: Duration,
}

impl<'a, C: Computer> Session<'a, C> {
    pub fn new(computer: &'a C, program: &'a Program, cases: &'a [Case], timeout: Duration) -> Self {
        Self { computer, program, cases, timeout, plain_time: Duration::ZERO }
    }

    /// Runs every case plain and one of them probed, and diagnoses that one.
    pub fn examine(mut self, reporting: &Reporting<'_>) -> Result<Findings> {
        let (computer, program, cases) = (self.computer, self.program, self.cases);
        computer.announce("building");
        let (plain_bench, probed_bench) = (computer.bench()?, computer.bench()?);
        let (plain, probed) = computer.build_both(program, &plain_bench, &probed_bench);
        let launch = match plain? {
            Build::Ready { launch, .. } => launch,
            Build::Refused(complaint) => {
                return Ok(reporting.does_not_compile(&complaint, &program.files, plain_bench.folder()));
            }
        };

        computer.announce("running");
        let run = |case| {
            let ran = computer.run(&self.job(&launch, Mode::Plain, case, self.timeout), &plain_bench)?;
            Ok(self.judged(case, ran))
        };
        let tried = cases.iter().map(run).collect::<Result<Vec<Tried>>>()?;
        self.plain_time = tried.iter().map(time_taken).max().unwrap_or_default();
        let chosen = cases::to_diagnose(cases, &tried);

        computer.announce("recording");
        let probed = probed
            .and_then(|build| self.probe(build, &probed_bench, &cases[chosen], &tried[chosen]))
            .unwrap_or_else(|error| Err(distrust::cannot_instrument(&error.in_one_line())));
        // Its copy of the user's files is no longer needed.
        drop(probed_bench);

        computer.announce("diagnosing");
        // With no expected answer, nothing could show that a fix mends it.
        let has_answers = cases.iter().any(|case| case.expected.is_some());
        let tester = if has_answers { Some(&mut self as &mut dyn Tester) } else { None };
        Ok(reporting.findings(&program.files, cases, &tried, probed, tester))
    }

    fn job<'b>(&'b self, launch: &'b Launch, mode: Mode, case: &'b Case, time: Duration) -> Job<'b> {
        Job { program: self.program, launch, mode, case, time, recording_seconds: 0 }
    }

    /// What the probe saw. If it failed or changed the program's behaviour, the inner error tells the user so.
    fn probe(
        &self,
        build: Build,
        bench: &C::Bench,
        case: &Case,
        plain: &Tried,
    ) -> Result<std::result::Result<Probed, Words>> {
        let (launch, sites) = match build {
            Build::Ready { launch, sites } => (launch, sites),
            Build::Refused(complaint) => return Ok(Err(distrust::cannot_instrument(&complaint))),
        };
        let recording_seconds = RECORDING_SECONDS + time_taken(plain).mul_f64(1.5).as_secs();
        let mut time = Duration::from_secs(recording_seconds) + SPARE_TIME;
        if !matches!(plain.outcome.ending, Ending::Stopped(_)) {
            time = time.max(self.timeout);
        }
        let job = Job { recording_seconds, ..self.job(&launch, Mode::Probed, case, time) };
        let mut ran = self.computer.run(&job, bench)?;
        let record = whole_lines(std::mem::take(&mut ran.record), &ran.outcome.ending);
        let printed = ran.outcome.output.clone();
        let probed = self.judged(case, ran);

        let (mut outcome, mut doubt) = (plain.outcome.clone(), None);
        if let Some(difference) = distrust::difference(&outcome, &probed.outcome, record.ends_with(CUT)) {
            if !self.varies_by_itself(case, &outcome) {
                return Ok(Err(distrust::probe_changed_it(&difference, self.program.language).into()));
            }
            (outcome, doubt) = (probed.outcome, Some(distrust::varies_by_itself(&difference)));
        }
        let watched = Watched::of_record(self.program.language, self.program.files.clone(), sites, &record);
        Ok(Ok(Probed { watched, printed, outcome, doubt }))
    }

    /// Whether one more run without the probe ends well and prints something else, as a random maze makes it do.
    fn varies_by_itself(&self, case: &Case, plain: &Outcome) -> bool {
        let again = self.in_a_fresh_copy(self.program, |run| run(case));
        again.is_some_and(|Tried { outcome, .. }| {
            outcome.ending == Ending::Finished && distrust::difference(plain, &outcome, false).is_some()
        })
    }

    /// Builds a program without the probe, and lends the means to run it on a case. `None` if that cannot be done.
    fn in_a_fresh_copy<T>(
        &self,
        program: &Program,
        work: impl FnOnce(&dyn Fn(&Case) -> Option<Tried>) -> Option<T>,
    ) -> Option<T> {
        let bench = self.computer.bench().ok()?;
        let build = self.computer.build(program, Mode::Guarded, &bench);
        let Ok(Build::Ready { launch, .. }) = build else { return None };
        let time = self.timeout.min(self.plain_time * SLOWDOWN_OF_A_FIX + 2 * SPARE_TIME);
        work(&|case| {
            let ran = self.computer.run(&self.job(&launch, Mode::Guarded, case, time), &bench).ok()?;
            Some(self.judged(case, ran))
        })
    }

    /// Compares a run's answer with the expected one.
    fn judged(&self, case: &Case, Ran { mut outcome, time, written, .. }: Ran) -> Tried {
        let mut notes = Vec::new();
        if outcome.output.trim().is_empty()
            && case.expected.as_ref().is_some_and(|expected| !expected.trim().is_empty())
            && let Some((name, text)) = written
        {
            notes.push(format!(
                "It printed nothing, so the file that it wrote, {name}, is taken as its answer."
            ));
            outcome.output = text;
        }
        let mut tried = Tried::new(case, outcome, time, &self.program.start);
        tried.notes.splice(0..0, notes);
        tried
    }
}

impl<C: Computer> Tester for Session<'_, C> {
    fn passes(&mut self, files: &[SourceFile]) -> Option<bool> {
        let program = Program { files: files.to_vec(), ..self.program.clone() };
        // The smallest first, since most fixes fail, and fail soonest there.
        let mut cases: Vec<&Case> = self.cases.iter().collect();
        cases.sort_by_key(|case| case.input.len());
        self.in_a_fresh_copy(&program, |run| {
            for case in cases {
                if run(case)?.has_failed() {
                    return Some(false);
                }
            }
            Some(true)
        })
    }
}

/// A run that was stopped says nothing of how long the work takes.
fn time_taken(tried: &Tried) -> Duration {
    if matches!(tried.outcome.ending, Ending::Stopped(_)) { Duration::ZERO } else { tried.time }
}

/// A record without any incomplete line. A recorder that was stopped could not say so itself.
fn whole_lines(mut record: String, ending: &Ending) -> String {
    record.truncate(record.rfind('\n').map_or(0, |last| last + 1));
    if matches!(ending, Ending::Stopped(_)) && !record.ends_with(CUT) {
        record += CUT;
    }
    record
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_record_of_a_stopped_program_ends_with_the_mark_of_a_cut() {
        let stopped = Ending::Stopped("after 1 s".to_owned());
        assert_eq!(whole_lines("s\t1\ns\t".to_owned(), &stopped), "s\t1\nz\t0\n");
        assert_eq!(whole_lines("s\t1\nz\t0\n".to_owned(), &stopped), "s\t1\nz\t0\n");
        assert_eq!(whole_lines("s\t1\ns".to_owned(), &Ending::Finished), "s\t1\n");
    }
}
