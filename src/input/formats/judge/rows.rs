//! The short rows round a judge's graph: its counts, its start and goal, and the mark that closes the file.

use crate::input::Input;
use crate::input::numbering::{self, Numbering};
use crate::input::source::Source;
use crate::input::tabular::{Table, is_number, unquoted};
use crate::support::Result;
use crate::support::text::quoted;
use crate::support::wording::{Setting, Words, aside, words};

/// The whole numbers that a short row consists of.
pub(super) fn numbers(table: &Table<'_>, row: usize) -> Option<Vec<usize>> {
    let numbers = table.fields(table.rows.get(row)?).take(6).map(numbering::index);
    numbers.collect::<Option<Vec<usize>>>().filter(|numbers| numbers.len() < 6)
}

/// `0 0` or `-1`, with which a file may end.
pub(super) fn is_closing(table: &Table<'_>, row: &str) -> bool {
    table.fields(row).all(|field| field == "0" || (field.starts_with('-') && is_number(field)))
}

/// Judges count from 1 more often than not, but that is only taken where the text also names its start.
pub(super) fn first_vertex(
    source: Source<'_>,
    found: Numbering,
    ends: &[&str],
    notes: &mut Vec<Words>,
) -> Result<usize> {
    let names_start = matches!(ends.len(), 1 | 2) && Numbering::of(ends.iter(), found.count).is_some();
    if names_start { found.settle_as(1, source.options, notes) } else { found.settle(source.options) }
}

/// Takes one vertex for the start, or two for the start and the goal.
pub(super) fn with_ends(mut input: Input, source: Source<'_>, ends: &[&str]) -> Input {
    let Some(first) = ends.first() else { return input };
    let found: Option<Vec<_>> = ends.iter().map(|end| input.space.node(&unquoted(end))).collect();
    let (shown, line) = (quoted(&ends.join(" ")), source.line_of(first));
    let role = match found.as_deref() {
        Some(&[start]) => {
            input.starts.push(start);
            "taken for the start".into()
        }
        Some(&[start, goal]) => {
            (input.starts, input.goals) = (vec![start], vec![goal]);
            "taken for the start and the goal".into()
        }
        _ => words![
            "passed over",
            aside(words!["; give any start and goal with ", Setting::Start, " and ", Setting::Goal])
        ],
    };
    input.noting([words![format!("{shown}, on line {line}, is "), role]])
}
