//! The table of a program's lines: a row for each statement that ran.

use super::column::Column;
use super::settings::Table;
use crate::problem::{Problem, Watched};
use crate::render::dry_run::{self, Line, Timeline};
use crate::space::Names;
use crate::support::text::{counted, lines, printable};
use crate::support::wording::{Part, Setting, aside, command, words};
use crate::support::{Error, Result};

/// Every row repeats the output so far, so it shows only the end of it: this many lines, and this many characters.
/// A row that prints more shows all of that.
const TAIL_LINES: usize = 3;
const TAIL_CHARACTERS: usize = 120;

/// The statements of this problem's program, or the reason why there are none to show.
pub(super) fn timeline<'a>(table: &Table, problem: &'a Problem) -> Result<Timeline<'a>> {
    let Some(watched) = problem.as_watched() else {
        return Err(Error::new(words![
            Setting::Per.to("line"),
            " shows the lines of a program, and this is no trace of one"
        ])
        .help(words!["make one with ", command("run search.c --trace search.json")]));
    };
    if watched.run.statements.is_empty() {
        return Err(Error::new("this trace holds none of its program's statements").help(words![
            "give ",
            command("run"),
            " the source file, and not a command"
        ]));
    }
    if table.blank {
        return Err(Error::new("a worksheet has no row for each line").help(words![
            aside(words![Part::Drop(Setting::Blank), ", or "]),
            "choose other rows with ",
            Setting::Per
        ]));
    }
    let timeline = Timeline::new(watched);
    timeline.require(table.steps)?;
    Ok(timeline)
}

/// The sentences above the table.
pub(super) fn preface(watched: &Watched) -> Vec<String> {
    let (title, count) = (dry_run::title(&watched.run), watched.run.searches.len());
    vec![match count {
        0 => format!("The lines of {title}, as they ran. No search was found in it."),
        2.. if watched.is_chosen => {
            format!(
                "The lines of {title} round search {} of {count}, as they ran.",
                watched.searches.start + 1
            )
        }
        _ => format!("The lines of {title}, as they ran. It makes {}.", counted(count, "search")),
    }]
}

/// Hands over each row, and returns the sentences that follow the table.
pub(super) fn stream(
    table: &Table,
    timeline: &Timeline<'_>,
    columns: &[Column],
    mut take: impl FnMut(&[String]) -> Result<()>,
) -> Result<Vec<String>> {
    let (run, mut output, mut heard) = (timeline.run, String::new(), 0);
    for line in timeline.lines() {
        output.extend(run.statements[heard..=line.index].iter().map(|statement| statement.printed.as_str()));
        heard = line.index + 1;
        if line.is_within(table.steps) {
            let cells = columns.iter().map(|&column| cell(column, &line, &output, table, timeline));
            let row: Vec<String> =
                cells.map(|cell| if cell.is_empty() { "-".to_owned() } else { cell }).collect();
            take(&row)?;
        }
    }
    Ok(if table.steps.is_all() { dry_run::last_words(run) } else { Vec::new() })
}

fn cell(column: Column, line: &Line<'_>, output: &str, table: &Table, timeline: &Timeline<'_>) -> String {
    let (run, statement) = (timeline.run, line.statement);
    match (column, line.step) {
        (Column::Search, Some((search, _))) if !run.searches.is_empty() => (search + 1).to_string(),
        (Column::Step, Some((_, step))) => step.to_string(),
        (Column::Line, _) => dry_run::place(statement.place, run),
        (Column::Source, _) => printable(&statement.source).into_owned(),
        (Column::Happened, _) => dry_run::events_and_remark(line, run, table.coordinates, table.max_list),
        (Column::Changed, _) if !statement.changes.is_empty() => {
            let changes = &statement.changes;
            Names::abridged(changes.len(), table.max_list, "\n", |index| dry_run::change(&changes[index]))
        }
        (Column::Output, _) => tail(output, statement.printed.len()),
        _ => String::new(),
    }
}

/// The end of the output, with at least its last `fresh` bytes.
fn tail(output: &str, fresh: usize) -> String {
    let characters = output.char_indices().rev().take(TAIL_CHARACTERS).last().map_or(0, |(at, _)| at);
    let window = &output[characters..];
    let line_break = window.strip_suffix('\n').unwrap_or(window).rmatch_indices('\n').nth(TAIL_LINES - 1);
    let begin = line_break.map_or(characters, |(at, _)| characters + at + 1).min(output.len() - fresh);
    let shown: Vec<_> = lines(&output[begin..]).map(printable).collect();
    format!("{}{}", if begin > 0 { "… " } else { "" }, shown.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_output_so_far_is_its_end_and_all_that_is_new() {
        assert_eq!(tail("a\nb\n", 0), "a\nb");
        assert_eq!(tail("a\nb\nc\nd\n", 0), "… b\nc\nd");
        assert_eq!(tail("a\nb\nc\nd\ne\n", 8), "… b\nc\nd\ne");
        assert_eq!(tail(&"é".repeat(500), 0), format!("… {}", "é".repeat(TAIL_CHARACTERS)));
        assert_eq!(tail("", 0), "");
    }
}
