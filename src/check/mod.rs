//! Is somebody's log a breadth-first search, and if not, why?

mod convention;
mod explain;
mod impossible;
mod log;
mod machine;
mod program;
mod queue;
mod report;

pub(crate) use log::{Entry, Log};
pub(crate) use report::{Report, ReportFormat, Verdict, write_reports};

use self::convention::Convention;
use self::log::Text;
use self::machine::{Ending, Fault, Machine};
use self::program::Program;
use crate::error::Result;
use crate::mistake::Mistake;
use crate::problem::Problem;
use crate::rules::Rules;
use crate::space::Coordinates;
use crate::trace::RawTrace;

/// What a log's distances count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Count {
    /// A start has distance 0
    #[default]
    Moves,
    /// A start has distance 1
    Cells,
}

#[derive(Clone)]
pub(crate) struct Checker {
    problem: Problem,
    coordinates: Coordinates,
    count: Count,
    /// Whether the problem's neighbour order and its stop and mark rules bind.
    is_exact: bool,
}

/// How far the correct forms get through a log.
enum Progress<'a> {
    Valid,
    Incomplete(Machine<'a>),
    /// The machine stands just before the entry at fault, or at its column.
    Invalid(Machine<'a>, Fault),
}

/// All that is known of one reading of a log.
struct Finding<'a> {
    log: &'a Log,
    progress: Progress<'a>,
    /// The mistakes that fit. Where the log is valid, those that it cannot rule out.
    mistakes: Vec<Mistake>,
    convention: Option<Convention>,
    /// Whether it fails only because the rules bind.
    is_valid_unbound: bool,
}

impl Finding<'_> {
    /// Higher is better, among readings of one text.
    fn rank(&self) -> (u8, usize) {
        let is_explained = !self.mistakes.is_empty() || self.convention.is_some() || self.is_valid_unbound;
        match &self.progress {
            Progress::Valid => (3, 0),
            Progress::Incomplete(_) => (2, 0),
            Progress::Invalid(machine, _) => (u8::from(is_explained), machine.played),
        }
    }
}

impl Checker {
    /// A mistake in the problem's own rules is set aside: logs are measured against the correct search.
    pub fn new(problem: &Problem, coordinates: Coordinates, count: Count, is_exact: bool) -> Result<Self> {
        let is_plain = problem.rules().max_events.is_none();
        let plain =
            || problem.with_rules(Rules { mistake: None, max_events: None, ..problem.rules().clone() });
        Ok(Self { problem: if is_plain { problem.clone() } else { plain()? }, coordinates, count, is_exact })
    }

    /// Checks what a program printed, or a table.
    pub fn check_text(&self, text: &str) -> Result<Report> {
        let begins_well = |report: &Report| report.first_impossible != Some(1);
        let report = self.best_reading(text);
        if report.as_ref().is_ok_and(begins_well) {
            return report;
        }
        let retried = Text::without_prompts(text).and_then(|text| self.best_reading(&text).ok());
        retried.filter(begins_well).map_or(report, Ok)
    }

    fn best_reading(&self, text: &str) -> Result<Report> {
        let mut text = Text::read(text, &self.problem, self.coordinates)?;
        let (mut best, mut best_rank) = (None, None);
        // A likelier way to read the text wins as soon as it makes sense of it.
        for equally_likely in text.likely_readings() {
            for log in &equally_likely {
                let finding = self.examine(log)?;
                if Some(finding.rank()) > best_rank
                    && (!log.must_be_valid || matches!(finding.progress, Progress::Valid))
                {
                    (best_rank, best) = (Some(finding.rank()), Some(explain::report(self, &finding)));
                }
            }
            if best_rank >= Some((1, 0)) {
                break;
            }
        }
        if best.as_ref().is_none_or(|report| report.verdict != Verdict::Valid)
            && let Some(log) = text.partial_readings().find(|log| self.verdict(log) == Verdict::Valid)
        {
            return Ok(explain::report(self, &self.examine(&log)?));
        }
        best.ok_or_else(Text::no_entries)
    }

    pub fn check_trace(&self, trace: RawTrace<'_>) -> Result<Report> {
        Ok(explain::report(self, &self.examine(&log::from_trace(trace, self.problem.space())?)?))
    }

    pub fn verdict(&self, log: &Log) -> Verdict {
        self.progress(log).verdict()
    }

    /// The number of steps in the key, where there is one.
    pub fn total(&self) -> Option<usize> {
        self.is_exact.then(|| self.problem.search().filter(|event| event.is_dequeue()).count())
    }

    fn progress<'a>(&self, log: &'a Log) -> Progress<'a> {
        let mut best: Option<Progress<'a>> = None;
        for program in Program::correct(self, log) {
            let mut machine = Machine::new(program, log);
            let progress = match machine.run() {
                Ok(Ending::Allowed) if !log.entries.is_empty() || log.opening.is_some() => {
                    return Progress::Valid;
                }
                Ok(_) => Progress::Incomplete(machine),
                Err(fault) => Progress::Invalid(machine, fault),
            };
            best = best.filter(|best| best.reach() >= progress.reach()).or(Some(progress));
        }
        best.expect("there is always a correct form")
    }

    fn examine<'a>(&self, log: &'a Log) -> Result<Finding<'a>> {
        let mut finding = Finding {
            log,
            progress: self.progress(log),
            mistakes: Vec::new(),
            convention: None,
            is_valid_unbound: false,
        };
        let verdict = finding.progress.verdict();
        if log.entries.is_empty() && verdict != Verdict::Valid {
            return Ok(finding);
        }
        let unbound = Self { is_exact: false, ..self.clone() };
        if verdict != Verdict::Valid {
            finding.is_valid_unbound = self.is_exact && unbound.verdict(log) == Verdict::Valid;
            finding.convention =
                Convention::that_fits(self, log, verdict).filter(|_| !finding.is_valid_unbound);
        }
        if let Some(convention) = &finding.convention {
            finding.mistakes.extend(convention.mistake());
            return Ok(finding);
        }
        // A sheet that is not finished is no sign of a fault in a program.
        if self.is_exact && log.is_table && verdict == Verdict::Incomplete && !log.crashed() {
            return Ok(finding);
        }
        finding.mistakes = self.suspects(log, verdict)?;
        if verdict == Verdict::Valid && log.crashed() && !finding.mistakes.is_empty() {
            let mut machine = Machine::new(Program::correct(self, log).swap_remove(0), log);
            machine.run().ok();
            finding.progress = Progress::Incomplete(machine);
        } else if finding.is_valid_unbound {
            // Another order or an early stop is no fault in the program, but marking late may be one.
            finding.mistakes.retain(|&mistake| mistake == Mistake::LateMark && log.has_repeats());
        } else if self.is_exact && verdict == Verdict::Invalid && finding.mistakes.is_empty() {
            finding.mistakes = unbound.suspects(log, verdict)?;
        }
        Ok(finding)
    }

    /// The mistakes that explain the whole log and its ending.
    fn suspects(&self, log: &Log, verdict: Verdict) -> Result<Vec<Mistake>> {
        let mut suspects = Vec::new();
        for mistake in Mistake::possible(self.problem.space(), &self.problem.rules().moves) {
            // Any short log begins some runaway search; only one that shows it running away points to it.
            let may_be_cut = || {
                mistake.runs_away() && !log.crashed() && (verdict == Verdict::Invalid || log.has_repeats())
            };
            let fits = |program: Program| match Machine::new(program, log).run() {
                Ok(Ending::Crash) => true,
                Ok(Ending::Allowed) => !log.crashed(),
                Ok(Ending::Early) => may_be_cut(),
                Err(_) => false,
            };
            if Program::wrong(self, log, mistake)?.into_iter().any(fits) {
                suspects.push(mistake);
            }
        }
        Ok(suspects)
    }
}

impl Progress<'_> {
    fn verdict(&self) -> Verdict {
        match self {
            Self::Valid => Verdict::Valid,
            Self::Incomplete(_) => Verdict::Incomplete,
            Self::Invalid(..) => Verdict::Invalid,
        }
    }

    /// How much of the log it accounts for.
    fn reach(&self) -> (usize, u8) {
        match self {
            Self::Valid | Self::Incomplete(_) => (usize::MAX, 0),
            Self::Invalid(machine, fault) => (machine.played, fault.depth()),
        }
    }
}
