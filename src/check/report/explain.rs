//! The words for a finding.

use super::advice::{about_path, advice, incomplete, valid};
use super::impossible::Impossible;
use super::result::Report;
use super::unchecked::Unchecked;
use crate::check::checker::Checker;
use crate::check::simulator::Program;
use crate::check::steps::{Column, Exit, Log, Meaning, Wording};
use crate::check::verify::{Audit, Fault, Finding, Progress, Verdict, Verifier};
use crate::mistakes::Mistake;
use crate::support::text::counted;
use crate::support::wording::{Setting, Words, aside, words};

const ENDS_BEFORE_GOAL: &str = "The log ends before the goal, which is right only if the program found it there. If yours says that there is no path, it is wrong: does your wall test let the goal in?";
const MAY_BE_ENQUEUES: &str =
    "Their words suggest enqueues or a queue, which can hide a fault: print each node right after its pop.";

pub(in crate::check) fn report(finding: &Finding<'_>) -> Report {
    let (log, checker, names) = (finding.log, &finding.checker, finding.checker.names());
    let (verifier, verdict) = (&finding.progress.verifier, finding.progress.verdict);
    let mut report = Report::new(verdict, log.entries.len());
    report.sentences = how_it_was_read(finding);
    let rows: Vec<_> = log.rows.iter().map(|row| (row.line, &row.cells[..])).collect();
    report.unchecked = Unchecked::new(&log.columns, &rows, &verifier.unchecked);
    let doubt = match &finding.progress.fault {
        Some(fault @ Fault::UnknownNode) => Some(format!(
            "the node on line {} cannot be read, and several could come next",
            verifier.place_of(fault).1
        )),
        Some(_) => None,
        None => log.doubt.clone().or_else(|| report.unchecked.doubt()),
    };
    if let Some(doubt) = doubt {
        return in_doubt(report, &doubt);
    }
    match &finding.progress.fault {
        None if verdict == Verdict::Valid => {
            let searches = verifier.search.searches;
            report.sentences.extend((searches > 1).then(|| {
                words![
                    format!("It holds {searches} searches, each begun where none before it had been"),
                    aside(words![", as under ", Setting::Restart]),
                    "."
                ]
            }));
            report.sentences.extend(valid(checker, finding));
            report.advice.extend(ends_before_goal(checker, verifier).then(|| ENDS_BEFORE_GOAL.into()));
            return report;
        }
        None => {
            report.sentences.extend(incomplete(checker, finding, verifier, names));
            report.sentences.extend(in_the_usual_form(checker, log, verifier.played + 1));
        }
        Some(_) => point_at_fault(&mut report, finding),
    }
    if finding.path.is_some() {
        return report;
    }
    if log.exit == Exit::Error || (log.crashed() && report.first_impossible.is_some()) {
        report.say("The log also shows a crash: read its message.");
    }
    report.advice = advice(checker, finding);
    report.mistakes = finding.mistakes.clone();
    report
}

fn how_it_was_read(finding: &Finding<'_>) -> Vec<Words> {
    let log = finding.log;
    let mut sentences = vec![format!("Read {}, {}.", counted(log.entries.len(), "entry"), log.manner).into()];
    if let (Some(template), None) = (&log.template, &finding.path) {
        sentences.push(words![
            format!("It takes the lines like `{template}` for the dequeues; "),
            Setting::Pattern,
            " can name others."
        ]);
    }
    if log.rows.iter().flat_map(|row| &row.cells).any(|cell| !cell.text.is_empty()) {
        sentences.push(meanings(&log.columns).into());
    }
    sentences.extend(log.notes.iter().map(Words::from));
    if !log.entries.is_empty() {
        sentences.extend(own_starts(&finding.checker));
    }
    if log.wording == Wording::Enqueue {
        sentences.push(MAY_BE_ENQUEUES.into());
    }
    sentences
}

/// A sentence on how each column was read.
fn meanings(columns: &[Column]) -> String {
    let reading = |column: &Column| {
        let meaning = column.meaning?;
        let in_paths =
            if column.notation.is_of_paths() && meaning != Meaning::Path { ", in paths" } else { "" };
        Some(format!("{} as {}{in_paths}", column.name(), meaning.words()))
    };
    format!("It takes {}.", columns.iter().filter_map(reading).collect::<Vec<_>>().join("; "))
}

/// No fault was found, but that shows too little.
fn in_doubt(mut report: Report, doubt: &str) -> Report {
    report.verdict = Verdict::Unreadable;
    report.say(format!("No fault was found, but too little could be checked for a verdict: {doubt}."));
    report.advice.push(words![
        "Write each cell as a plain list of nodes",
        aside(words![", or say what the columns mean with ", Setting::Columns]),
        "."
    ]);
    report
}

fn point_at_fault(report: &mut Report, finding: &Finding<'_>) {
    let (log, checker) = (finding.log, &finding.checker);
    let Progress { verifier, fault: Some(fault), .. } =
        finding.first_sign.as_ref().unwrap_or(&finding.progress)
    else {
        return;
    };
    let (entry, line) = verifier.place_of(fault);
    (report.first_impossible, report.line) = (Some(entry), Some(line));
    if let Some(path) = &finding.path {
        return report.say(about_path(checker, path));
    }
    let impossible = Impossible::new(log, verifier, fault, checker.names());
    let what = if finding.first_sign.is_some() { "shows the mistake" } else { "is impossible" };
    report.say(words![
        format!("Entry {entry}, on line {line}, is the first that {what}: "),
        impossible.why(),
        "."
    ]);
    report.sentences.extend(impossible.about_queue().into_iter().map(Words::from));
    if finding.first_sign.is_none() {
        report.sentences.extend(in_the_usual_form(checker, log, entry));
    }
    (report.drawing, report.moment) = (impossible.picture(), impossible.moment());
}

/// `as_steps` are the mistakes that fit if its rows are dequeues after all.
pub(in crate::check) fn listing(audit: &Audit<'_>, as_steps: &[Mistake]) -> Report {
    let (listing, names) = (audit.listing, audit.checker.names());
    let mut report = Report::new(audit.verdict(), listing.rows.len());
    let manner =
        if listing.is_table { "a table with a row for each node" } else { "a list of each node's distance" };
    report.say(format!("Read {}, as {manner}.", counted(listing.rows.len(), "entry")));
    if listing.is_table {
        let rows: Vec<_> = listing.rows.iter().map(|row| (row.line, &row.cells[..])).collect();
        report.unchecked = Unchecked::new(&listing.columns, &rows, &audit.unchecked);
        report.say(meanings(&listing.columns));
    }
    report.sentences.extend(own_starts(&audit.checker));
    if let Some((place, why)) = &audit.fault {
        let line = listing.rows[*place].line;
        (report.first_impossible, report.line) = (Some(place + 1), Some(line));
        report.say(format!("Entry {}, on line {line}, is the first that is wrong: {why}.", place + 1));
        return report;
    }
    if let Some(doubt) = listing.doubt.clone().or_else(|| report.unchecked.doubt()) {
        return in_doubt(report, &doubt);
    }
    report.say(if !audit.missing.is_empty() {
        format!("It is right so far, but it lacks {}.", names.list(&audit.missing))
    } else if audit.is_tree_undecided {
        "Each row is possible. It was not checked whether one search gives all of these parents together, since the tree is too large or lacks some.".to_owned()
    } else {
        "A correct breadth-first search could have found this. It does not show the order of the dequeues.".to_owned()
    });
    if let (Some(mistake), false) = (as_steps.first(), listing.is_guess) {
        report.advice.push(
            format!(
                "If these are your dequeues in their order, they are wrong, and fit the mistake {mistake}."
            )
            .into(),
        );
    }
    report
}

fn own_starts(checker: &Checker) -> Option<Words> {
    let (problem, starts) = (&checker.problem, checker.names().list(checker.problem.starts()));
    let is_default = problem.starts() == problem.rules().default_start(problem.space()).as_slice();
    (checker.takes_start_from_log && !is_default)
        .then(|| format!("No start is named, so it takes the log's own: {starts}.").into())
}

/// Where only a rarer form gets so far, most students need to hear of the earlier entry too.
fn in_the_usual_form(checker: &Checker, log: &Log, furthest: usize) -> Option<Words> {
    let Progress { verifier, fault, verdict } =
        Progress::of(Program::correct(checker, log).swap_remove(0), log);
    let (fault, (entry, line)) = (fault.as_ref()?, verifier.place_of(fault.as_ref()?));
    (verdict == Verdict::Invalid && entry < furthest).then(|| {
        let why = Impossible::new(log, &verifier, fault, checker.names()).why();
        words![
            "Only a search that tests its nodes after the dequeue gets that far. ",
            format!("If yours tests them before the enqueue, look at entry {entry}, on line {line}: "),
            why,
            "."
        ]
    })
}

fn ends_before_goal(checker: &Checker, verifier: &Verifier<'_>) -> bool {
    let problem = &checker.problem;
    !checker.is_exact
        && verifier.rows_played == 0
        && !verifier.dequeued().into_iter().any(|node| problem.is_goal(node))
        && checker.answer().is_some()
}
