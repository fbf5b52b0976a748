//! The one policy on the parts of a text that a reading did not use.
//!
//! A part that looks like the data refuses the reading. A comment in words or a fence is part of how texts are
//! written, and needs no remark. Every other part is quoted in a note.

use super::likeness::Likeness;
use super::reading::{PASSED_OVER, Passed, Reading, TITLE};
use super::source::{Source, is_blank, is_rule};
use crate::support::Result;
use crate::support::text::{self, counted, quoted, regex};
use crate::support::wording::{Words, words};

/// More quotations than this would bury the output, so the rest are only counted.
const MOST_QUOTED: usize = 6;

pub(super) struct Account {
    pub notes: Vec<Words>,
    /// How many parts were passed over.
    pub unexplained: usize,
}

/// `set_aside` holds the pieces that were dealt with before any reader looked.
pub(super) fn of<'t>(source: Source<'t>, reading: &Reading<'t>, set_aside: &[&'t str]) -> Result<Account> {
    let mut passed = reading.passed.clone();
    let mut explained: Vec<&str> =
        passed.iter().map(|part| part.piece).chain(set_aside.iter().copied()).collect();
    explained.sort_by_key(|piece| piece.as_ptr());
    let likeness = std::cell::LazyCell::new(|| Likeness::new(&reading.input.space, &reading.used));
    for part in gaps(source, &reading.used, &explained).into_iter().flat_map(text::lines).map(str::trim) {
        if part.is_empty() || is_rule(part) {
            continue;
        }
        let is_above = reading.used.first().is_some_and(|first| part.as_ptr() < first.as_ptr());
        let is_comment = regex!(r"^(//|/\*|[#%]+(\s|$))").is_match(part);
        if likeness.is_row_of_cells(part) || (!is_comment && likeness.is_line_of_graph(part)) {
            return Err(source
                .fault(part, "this looks like a part of the problem, but it does not fit the rest")
                .help("write it like the other lines, or delete it"));
        }
        if is_comment {
            if likeness.names_only_vertices(part) {
                passed.push(Passed { piece: part, fate: "is taken for a comment".into() });
            }
        } else if !is_decoration(part)
            && (reading.input.space.is_grid() || part.contains(char::is_alphanumeric))
        {
            passed.push(Passed { piece: part, fate: if is_above { TITLE } else { PASSED_OVER }.into() });
        }
    }
    Ok(Account { unexplained: passed.len(), notes: notes(source, passed) })
}

/// A fence, an underline, a spreadsheet's `sep=;` or its empty cells.
fn is_decoration(part: &str) -> bool {
    regex!(r#"^([\s,;:|"'`=(){}\u{feff}-]*|(```+|~~~)\s*[\w+#-]*|sep=.)$"#).is_match(part)
}

/// The stretches of the text that neither list covers. Both lists are in the order of the text.
fn gaps<'t>(source: Source<'t>, used: &[&'t str], explained: &[&'t str]) -> Vec<&'t str> {
    let text = source.text;
    let (mut used, mut explained) = (used.iter().peekable(), explained.iter().peekable());
    let (mut gaps, mut covered) = (Vec::new(), text.len() - text.trim_start_matches('\u{feff}').len());
    while let Some(piece) = explained
        .next_if(|piece| used.peek().is_none_or(|other| piece.as_ptr() < other.as_ptr()))
        .or_else(|| used.next())
    {
        let Some(start) = source.offset(piece) else { continue };
        if start > covered && !is_blank(&text[covered..start]) {
            gaps.push(&text[covered..start]);
        }
        covered = covered.max(start + piece.len());
    }
    gaps.push(&text[covered..]);
    gaps
}

fn notes(source: Source<'_>, mut passed: Vec<Passed<'_>>) -> Vec<Words> {
    passed.sort_by_key(|part| part.piece.as_ptr());
    passed.dedup_by_key(|part| part.piece.as_ptr());
    let (shown, others) = passed.split_at(passed.len().min(MOST_QUOTED));
    let note = |part: &Passed<'_>| {
        let mut lines = text::lines(part.piece.trim());
        let (first, more) =
            (lines.next().unwrap_or_default(), if lines.next().is_some() { " …" } else { "" });
        let (shown, line) = (quoted(&format!("{first}{more}")), source.line_of(part.piece));
        words![format!("{shown}, on line {line}, "), &part.fate]
    };
    let mut notes: Vec<Words> = shown.iter().map(note).collect();
    if let Some(next) = others.first() {
        let (count, line) = (counted(others.len(), "more part"), source.line_of(next.piece));
        notes.push(format!("also passed over: {count} of the text, from line {line} on").into());
    }
    notes
}
