//! What a verdict does and does not show, and what to do next.

use crate::check::checker::Checker;
use crate::check::steps::Exit;
use crate::check::verify::{Convention, Finding, Verdict, Verifier};
use crate::mistakes::Mistake;
use crate::space::{Names, Node};
use crate::support::text::{counted, series};
use crate::support::wording::{Setting, Words, aside, either, terminal_only, words};

fn try_revealing() -> Words {
    let with_rows = words![Setting::Example.to("revealing"), " (the rows G#S. .#.. ....)"];
    let in_menu = words!["`revealing`, under ", Setting::Example];
    let maze =
        either(terminal_only(words!["of ", with_rows]), either(in_menu, "with the rows G#S. .#.. ...."));
    words!["On the maze ", maze, ", a log with distances exposes every known grid mistake."]
}

fn may_be_misread() -> Words {
    words![
        "If that is not how the log begins, it was misread: name the line of a dequeue with ",
        Setting::Pattern,
        ", or give a table its row of headings."
    ]
}

fn may_stop_at_a_goal() -> Words {
    words![
        "If your search stops at a goal, name that ",
        either(words!["with ", Setting::Goal], "in the problem"),
        "."
    ]
}

pub(super) fn about_path(checker: &Checker, path: &[Node]) -> String {
    let (names, moves, end) = (checker.names(), path.len() - 1, path[path.len() - 1]);
    let quality = match checker.problem.solve().distance(end) {
        Some(fewest) if (fewest as usize) < moves => {
            format!("It has {}, where the shortest has {fewest}", counted(moves, "move"))
        }
        _ => format!("With {}, it is a shortest one", counted(moves, "move")),
    };
    format!(
        "This is a path from {} to {}, and no log of dequeues. {quality}. To check the search, print each node right after its pop.",
        names.of(path[0]),
        names.of(end)
    )
}

pub(super) fn valid(checker: &Checker, finding: &Finding<'_>) -> Vec<Words> {
    let log = finding.log;
    let repeats_fit_late_mark = finding.mistakes.contains(&Mistake::LateMark) && log.has_repeats();
    let remarks = [
        (checker.is_exact, "It follows the given order and rules to the end."),
        (!checker.is_exact, "A correct breadth-first search could have printed this."),
        (
            matches!(log.exit, Exit::ReadOutside | Exit::Error),
            "The log also shows a crash, which no known mistake in the search explains: read its message.",
        ),
        (
            repeats_fit_late_mark,
            "Its repeats fit a print before the guard, and they fit late-mark too. To tell them apart, \
            print after your test for visited: a correct search then shows no repeat.",
        ),
    ];
    let mut sentences: Vec<Words> =
        remarks.iter().filter(|(applies, _)| *applies).map(|(_, remark)| (*remark).into()).collect();
    if !checker.is_exact {
        sentences.extend(answer(checker).map(Words::from));
    }
    // A table that was filled in by hand is about its one problem, and has no program behind it to test further.
    if !checker.is_exact && !log.is_table {
        sentences.extend(blind_spots(finding));
    }
    sentences
}

fn answer(checker: &Checker) -> Option<String> {
    let moves = counted(checker.answer()? as usize, "move");
    Some(format!("Any answer in the log is passed over; the right one is {moves}."))
}

fn blind_spots(finding: &Finding<'_>) -> Vec<Words> {
    let hidden: Vec<String> = finding.mistakes.iter().map(Mistake::to_string).collect();
    let scope = if hidden.is_empty() {
        "The verdict holds for this input only, though no known mistake could print the same.".to_owned()
    } else {
        format!(
            "The verdict holds for this input only. It cannot expose {}, which could print the same.",
            series(&hidden, "or")
        )
    };
    let mut sentences = vec![scope.into()];
    if finding.log.entries.iter().all(|entry| entry.dist.is_none()) {
        sentences.push(
            "No distances were read. Print each one beside its node, as in dist=3, and more will show."
                .into(),
        );
    }
    sentences.extend(finding.checker.problem.space().as_puzzle().is_none().then(try_revealing));
    sentences
}

pub(super) fn incomplete(
    checker: &Checker,
    finding: &Finding<'_>,
    verifier: &Verifier<'_>,
    names: Names<'_>,
) -> Vec<Words> {
    let how = match (finding.log.entries.is_empty(), finding.log.crashed()) {
        (true, _) => "No step is filled in.",
        (_, true) => "It is right so far, but then the program crashed.",
        _ if checker.is_exact => "It is right so far, but it stops before the given rules end the search.",
        _ => "It is right so far, but it stops where no correct search may.",
    };
    let left = match &verifier.search.queue.nodes().collect::<Vec<_>>()[..] {
        [] if verifier.search.program.may_restart => "Some nodes are in none of its searches.".to_owned(),
        [] => "Still waiting: nothing.".to_owned(),
        waiting => format!("Still waiting: {}.", names.list(waiting)),
    };
    let mut sentences = vec![how.into(), left.into()];
    if checker.problem.goals().is_empty() && !checker.is_exact && !finding.log.entries.is_empty() {
        sentences.push(may_stop_at_a_goal());
    }
    sentences
}

fn about_convention(convention: &Convention) -> Vec<Words> {
    let (choices, differences) = (&convention.choices, series(&convention.differences, "and"));
    let with = |separator| Words::joined(choices.iter().cloned(), separator);
    let remedy = aside(words![": with ", either(terminal_only(with(" ")), with(" and ")), " it is valid"]);
    let mut advice = vec![words!["It is right for a search that ", differences, remedy, "."]];
    if choices.iter().any(|choice| matches!(choice.setting, Setting::CellCoords | Setting::CellBase)) {
        // The page keeps its start and goal where they are.
        advice.push(terminal_only(words![
            "Any ",
            Setting::Start,
            " or ",
            Setting::Goal,
            " is then read in the same way."
        ]));
    }
    advice
}

pub(super) fn advice(checker: &Checker, finding: &Finding<'_>) -> Vec<Words> {
    let mut advice = Vec::new();
    if finding.is_valid_unbound && finding.progress.verdict == Verdict::Invalid {
        advice.push("It is a breadth-first search, but not under the order of neighbours and the stop and mark rules that bind here.".into());
    }
    if let Some(convention) = &finding.convention {
        advice.extend(about_convention(convention));
    }
    let lead = if finding.progress.verdict == Verdict::Incomplete {
        "One possibility that would end exactly here is"
    } else {
        "The whole log fits the mistake"
    };
    for mistake in &finding.mistakes {
        let culprit = if finding.log.is_table { "search" } else { "program" };
        advice.push(
            format!(
                "{lead} {mistake}: perhaps the {culprit} {}. {}",
                mistake.fault(),
                mistake.description().fix
            )
            .into(),
        );
    }
    let (verifier, log) = (&finding.progress.verifier, finding.log);
    if advice.is_empty() && finding.progress.verdict == Verdict::Invalid {
        if !checker.is_exact {
            advice.push("No single known mistake explains the whole log, so begin with that entry.".into());
        }
        if verifier.played == 0 && !log.is_table {
            advice.push(may_be_misread());
        }
        if verifier.rows_played + 1 == log.rows.len()
            && checker.problem.goals().is_empty()
            && !checker.is_exact
        {
            advice.push(may_stop_at_a_goal());
        }
    }
    advice
}
