//! The words for a finding.

use super::log::{Entry, List, Log};
use super::machine::{Fault, Machine};
use super::{Checker, Finding, Progress, Report};
use crate::mistake::Mistake;
use crate::render::drawing;
use crate::space::{DEFAULT_MAX_LIST, Names, Node};
use crate::text::{counted, keyword, printable, quoted, series};

pub(super) fn report(checker: &Checker, finding: &Finding<'_>) -> Report {
    let (log, names) = (finding.log, checker.problem.names(checker.coordinates));
    let mut report = Report::new(finding.progress.verdict(), log.entries.len());
    report.sentences.push(format!("Read {}, {}.", counted(log.entries.len(), "entry"), log.manner));
    match &finding.progress {
        Progress::Valid => {
            report.sentences.extend(valid(checker, finding));
            return report;
        }
        Progress::Incomplete(machine) => {
            report.sentences.extend(incomplete(checker, finding, machine, names))
        }
        Progress::Invalid(machine, fault) => {
            let entry = log.entries.get(machine.played).filter(|_| !matches!(fault, Fault::Starts));
            let line = entry.map_or_else(|| log.opening_line, |entry| entry.line);
            (report.first_impossible, report.line) = (Some(machine.played + 1), Some(line));
            match entry {
                Some(entry) => {
                    report.sentences.extend(impossible(checker, log, entry, machine, fault, names));
                    report.drawing = picture(log, entry, machine, fault, names);
                }
                None => report.sentences.push(format!(
                    "On line {line}, step 0 must enqueue {} with distance 0, and nothing else.",
                    names.list(checker.problem.starts())
                )),
            }
        }
    }
    report.advice = advice(checker, finding);
    report.mistakes = distinct_names(&finding.mistakes);
    report
}

fn distinct_names(mistakes: &[Mistake]) -> Vec<&'static str> {
    let mut names: Vec<&str> = mistakes.iter().map(|mistake| mistake.lesson().name).collect();
    names.dedup();
    names
}

fn valid(checker: &Checker, finding: &Finding<'_>) -> Vec<String> {
    let log = finding.log;
    let mut sentences = vec![
        if checker.is_exact {
            "It follows the given order and rules to the end."
        } else {
            "A correct breadth-first search could have printed this."
        }
        .to_owned(),
    ];
    if log.crashed {
        sentences.push("The log also shows a crash, which no known mistake in the search explains: look at the code after the loop.".to_owned());
    }
    if finding.mistakes.contains(&Mistake::LateMark) && log.has_repeats() {
        sentences.push("Its repeats fit a print before the guard, and they fit late-mark too. To tell them apart, print after your test for visited: a correct search then shows no repeat.".to_owned());
    }
    if !checker.is_exact {
        let hidden: Vec<String> = finding.mistakes.iter().map(Mistake::to_string).collect();
        if !hidden.is_empty() {
            sentences.push(format!(
                "That holds for this input only. It cannot expose {}, which could print the same.",
                series(&hidden, "or")
            ));
        } else {
            sentences.push(
                "That holds for this input only, though no known mistake could print the same.".to_owned(),
            );
        }
        if log.entries.iter().all(|entry| entry.dist.is_none()) {
            sentences.push("Print each distance too, and more will show.".to_owned());
        }
        sentences.push("On the maze of --example revealing (the rows G#S. .#.. ....), a log with distances exposes every grid mistake.".to_owned());
    }
    sentences
}

fn waiting(machine: &Machine<'_>, names: Names<'_>) -> String {
    let nodes: Vec<Node> = machine.queue.nodes().collect();
    if nodes.is_empty() { "nothing".to_owned() } else { names.list(&nodes) }
}

fn incomplete(
    checker: &Checker,
    finding: &Finding<'_>,
    machine: &Machine<'_>,
    names: Names<'_>,
) -> Vec<String> {
    let how = match (finding.log.entries.is_empty(), finding.log.crashed) {
        (true, _) => "No step is filled in.",
        (_, true) => "It is right so far, but then the program crashed.",
        _ if checker.is_exact => "It is right so far, but it stops before the given rules end the search.",
        _ => "It is right so far, but it stops where no correct search may.",
    };
    let mut sentences = vec![how.to_owned(), format!("Still waiting: {}.", waiting(machine, names))];
    if checker.problem.goals().is_empty() && !checker.is_exact && !finding.log.entries.is_empty() {
        sentences.push("If your search stops at a goal, name that with --goal.".to_owned());
    }
    sentences
}

fn name(log: &Log, node: Node, names: Names<'_>) -> String {
    log.stranger(node).map_or_else(|| names.item(node), |text| quoted(&printable(text)))
}

fn impossible(
    checker: &Checker,
    log: &Log,
    entry: &Entry,
    machine: &Machine<'_>,
    fault: &Fault,
    names: Names<'_>,
) -> Vec<String> {
    let subject = name(log, entry.node, names);
    let written = |list: Option<&List>| match list {
        Some(list) if list.len == 0 => "nothing".to_owned(),
        Some(list) if list.len == list.head.len() => {
            Names::abridged(list.len, DEFAULT_MAX_LIST, " ", |index| name(log, list.head[index], names))
        }
        _ => format!("a list of {}", list.map_or(0, |list| list.len)),
    };
    let columns = entry.columns.as_deref();
    let order = if checker.is_exact { ", in that order" } else { "" };
    let why = match fault {
        Fault::Starts | Fault::AfterEnd => format!(
            "{subject} comes after the search has stopped at the goal (--stop {})",
            keyword(&checker.problem.rules().stop)
        ),
        Fault::Node => format!("{subject} {}", misplaced(log, entry.node, machine, names)),
        Fault::Distance { right } => format!(
            "{subject} has the distance {}, where it must have {right}",
            entry.dist.unwrap_or_default()
        ),
        Fault::Enqueued { right } => {
            let right = if right.is_empty() {
                "nothing".to_owned()
            } else {
                names.list(right) + if right.len() > 1 { order } else { "" }
            };
            format!(
                "{subject} enqueues {}, where it must enqueue {right}",
                written(columns.and_then(|it| it.enqueued.as_ref()))
            )
        }
        Fault::EnqueuedDistance { node, given, right } => {
            format!("{subject} gives {} the distance {given}, where it must have {right}", names.item(*node))
        }
        Fault::Queue => format!(
            "the queue after {subject} is given as {}",
            written(columns.and_then(|it| it.queue.as_ref()))
        ),
    };
    let mut sentences = vec![format!(
        "Entry {}, on line {}, is the first that is impossible: {why}.",
        machine.played + 1,
        entry.line
    )];
    let verb = if matches!(fault, Fault::Queue) { "must then hold" } else { "then held" };
    sentences.push(format!("The queue {verb} {}.", waiting(machine, names)));
    if let (Fault::Node | Fault::Distance { .. }, Some((next, moves))) = (fault, machine.queue.candidates()) {
        let next = Names::abridged(next.len(), DEFAULT_MAX_LIST, " or ", |index| names.item(next[index]));
        sentences.push(format!(
            "What could have come next: {next}, at distance {}.",
            moves + machine.program.start_distance
        ));
    }
    sentences
}

fn misplaced(log: &Log, node: Node, machine: &Machine<'_>, names: Names<'_>) -> String {
    let earlier = log.entries[..machine.played].iter().position(|entry| entry.node == node);
    match earlier {
        _ if log.stranger(node).is_some() => format!("is not a {} here", names.space.noun()),
        _ if names.space.index(node).is_none() => "is outside the grid".to_owned(),
        _ if names.space.is_wall(node) => "is a wall".to_owned(),
        _ if machine.played == 0 && !machine.program.problem.is_start(node) => "is not a start".to_owned(),
        Some(earlier) => format!("was dequeued before, as entry {}", earlier + 1),
        None if machine.queue.nodes().any(|waiting| waiting == node) => {
            "was in the queue, but not at its front".to_owned()
        }
        None => "had not been enqueued".to_owned(),
    }
}

fn picture(
    log: &Log,
    entry: &Entry,
    machine: &Machine<'_>,
    fault: &Fault,
    names: Names<'_>,
) -> Option<(&'static str, String)> {
    let grid = drawing::small_grid(names.space)?;
    let next = machine
        .queue
        .candidates()
        .filter(|_| matches!(fault, Fault::Node))
        .map(|(next, _)| next)
        .unwrap_or_default();
    let cell = |cell: Node| {
        let mark = match log.entries[..machine.played].iter().position(|entry| entry.node == cell) {
            _ if grid.is_wall(cell) => "#".to_owned(),
            Some(index) => (index + 1).to_string(),
            None if next.contains(&cell) => "?".to_owned(),
            None if machine.queue.nodes().any(|waiting| waiting == cell) => "q".to_owned(),
            None => ".".to_owned(),
        };
        if cell == entry.node { format!("[{mark}]") } else { mark }
    };
    let key = "The numbers are your entries before it, and its own cell is in brackets. A ? could have come next, and a q was in the queue.";
    Some((key, drawing::cells(grid, names, cell)))
}

fn advice(checker: &Checker, finding: &Finding<'_>) -> Vec<String> {
    let mut advice = Vec::new();
    if finding.is_valid_unbound {
        advice.push("It is a breadth-first search, but not under the order of neighbours and the stop and mark rules that bind here.".to_owned());
    }
    if let Some(convention) = &finding.convention {
        let (differences, options) = (series(&convention.differences, "and"), convention.options.join(" "));
        advice.push(format!("It is right for a search that {differences}: with {options} it is valid."));
        if options.contains("--coords") || options.contains("--base") {
            advice.push("Any --start or --goal is then read in the same way.".to_owned());
        }
    }
    let lead = if matches!(finding.progress, Progress::Incomplete(_)) {
        "One possibility that would end exactly here is"
    } else {
        "The whole log fits the mistake"
    };
    for mistake in &finding.mistakes {
        let culprit = if finding.log.is_table { "search" } else { "program" };
        advice.push(format!(
            "{lead} {mistake}: perhaps the {culprit} {}. {}",
            mistake.fault(),
            mistake.lesson().fix
        ));
    }
    if advice.is_empty() && matches!(finding.progress, Progress::Invalid(..)) && !checker.is_exact {
        advice.push("No single known mistake explains the whole log, so begin with that entry.".to_owned());
    }
    advice
}
