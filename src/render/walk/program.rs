//! Our program for the walkthrough's search, and what it prints.

use std::io::Write;

use super::result::Found;
use crate::render::drawing;
use crate::render::listing::{self, Language, Listing};
use crate::render::page::Page;
use crate::search::Ended;
use crate::space::Coordinates;
use crate::support::Result;
use crate::support::text::keyword;

/// Returns whether the program was shown, and runs to its end.
pub(super) fn write(
    page: &mut Page<impl Write>,
    found: &Found<'_>,
    program: &Listing,
    pseudocode: &Listing,
    asked: Language,
) -> Result<bool> {
    let (problem, language, ended) = (found.state.problem(), program.language, found.outcome.ended);
    if language == Language::Pseudocode {
        return Ok(false);
    }
    let is_wrong = problem.rules().mistake.is_some();
    let title = format!("The {}program, in {}", if is_wrong { "wrong " } else { "" }, language.name());
    page.heading(2, &title)?;
    if !drawing::is_readable(problem) {
        page.paragraph("The program is left out, since this problem is too large to read in one.")?;
        return Ok(false);
    }
    if ended == Ended::Limit && !is_wrong {
        page.paragraph("The program is left out, since it would not stop at a number of events.")?;
        return Ok(false);
    }
    let crashes = ended == Ended::Crash;
    let names_differ = problem
        .space()
        .as_grid()
        .is_some_and(|grid| !grid.labels().is_empty() || found.names.coordinates != Coordinates::default());
    let remarks = [
        (true, "It makes this very search. The line numbers in its comments are the method's."),
        (
            language != asked,
            "This mistake comes from the way Python's lists work, so the program is in Python.",
        ),
        (names_differ, "It writes a cell as (row,column), counted from 0."),
        (
            ended == Ended::Limit,
            "The steps above were cut off. It has no such bound, so it may run until it has no room left.",
        ),
        (crashes, what_a_bad_index_does(language)),
    ];
    let remarks: Vec<&str> = remarks.into_iter().filter_map(|(holds, text)| holds.then_some(text)).collect();
    page.paragraph(&remarks.join(" "))?;
    page.block(&keyword(&language), &program.runnable(pseudocode))?;
    Ok(!crashes && ended != Ended::Limit)
}

pub(super) fn output(page: &mut Page<impl Write>, found: &Found<'_>) -> Result<()> {
    page.paragraph("It prints:")?;
    Ok(page.block("text", &listing::output(found.state.problem(), &found.outcome, &found.path).join("\n"))?)
}

fn what_a_bad_index_does(language: Language) -> &'static str {
    match language {
        Language::Python => {
            "It reads outside the grid. Python lets an index of -1 pass, and raises IndexError at the first that is too high."
        }
        Language::Java | Language::CSharp => "It reads outside the grid, and ends there with an exception.",
        Language::C | Language::Pseudocode => {
            "It reads outside the grid. C does not check, so it may crash there, or go on with whatever it found."
        }
    }
}
