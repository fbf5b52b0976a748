//! A small change to a program's source, and its diff.

use std::fmt::Write;

use crate::probe::SourceFile;
use crate::probe::site::Span;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Edit {
    pub file: usize,
    pub span: Span,
    pub text: String,
}

pub(super) type Fix = Vec<Edit>;

/// The lines that one or more edits change.
pub(super) struct Hunk {
    pub file: usize,
    /// The number of the first old line, and of the first new one.
    pub lines: (usize, usize),
    /// The unchanged line above, if there is one.
    pub above: Option<String>,
    pub old: Vec<String>,
    pub new: Vec<String>,
}

/// The files with the edits made; `None` if two of those overlap.
pub(super) fn apply(files: &[SourceFile], fix: &[Edit]) -> Option<Vec<SourceFile>> {
    let edited = |(place, file): (usize, &SourceFile)| {
        let bytes = edit(&file.bytes, 0, &in_order(fix, place))?;
        Some(SourceFile { bytes, ..file.clone() })
    };
    files.iter().enumerate().map(edited).collect()
}

fn in_order(fix: &[Edit], file: usize) -> Vec<&Edit> {
    let mut edits: Vec<&Edit> = fix.iter().filter(|edit| edit.file == file).collect();
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    edits
}

/// Edits some bytes that begin at an offset in their file.
fn edit(bytes: &[u8], offset: usize, edits: &[&Edit]) -> Option<Vec<u8>> {
    let (mut result, mut copied) = (Vec::new(), 0);
    for edit in edits {
        result.extend(bytes.get(copied..edit.span.start - offset)?);
        result.extend(edit.text.bytes());
        copied = edit.span.end - offset;
    }
    result.extend(bytes.get(copied..)?);
    Some(result)
}

pub(super) fn hunks(files: &[SourceFile], fix: &[Edit]) -> Vec<Hunk> {
    let mut hunks = Vec::new();
    for (place, file) in files.iter().enumerate() {
        let (starts, mut shift) = (file.line_starts(), 0);
        let line_of = |byte: usize| starts.partition_point(|&start| start <= byte) - 1;
        for edits in in_order(fix, place).chunk_by(|a, b| line_of(b.span.start) <= line_of(a.span.end) + 1) {
            let (first, last) = (line_of(edits[0].span.start), line_of(edits[edits.len() - 1].span.end));
            let bytes = &file.bytes[starts[first]..starts.get(last + 1).copied().unwrap_or(file.bytes.len())];
            let lines =
                |bytes: &[u8]| String::from_utf8_lossy(bytes).lines().map(str::to_owned).collect::<Vec<_>>();
            let (mut old, mut new) =
                (lines(bytes), lines(&edit(bytes, starts[first], edits).unwrap_or_default()));
            let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
            old.drain(..same);
            new.drain(..same);
            while !old.is_empty() && old.last() == new.last() {
                old.pop();
                new.pop();
            }
            let line = first + 1 + same;
            let growth = new.len().cast_signed() - old.len().cast_signed();
            let above = line.checked_sub(2).and_then(|index| lines(&file.bytes).into_iter().nth(index));
            let lines = (line, line.saturating_add_signed(shift));
            hunks.push(Hunk { file: place, lines, above, old, new });
            shift += growth;
        }
    }
    hunks
}

/// In the unified format, which `patch` reads.
pub(super) fn unified(files: &[SourceFile], fix: &[Edit]) -> String {
    let mut diff = String::new();
    for of_file in hunks(files, fix).chunk_by(|a, b| a.file == b.file) {
        let name = &files[of_file[0].file].name;
        diff.push_str(&format!("--- {name}\n+++ {name}\n"));
        for Hunk { lines, old, new, .. } in of_file {
            // An empty range is named by the line before it.
            let range = |first: usize, count: usize| format!("{},{count}", first - usize::from(count == 0));
            writeln!(diff, "@@ -{} +{} @@", range(lines.0, old.len()), range(lines.1, new.len())).ok();
            diff.extend(
                old.iter()
                    .map(|line| format!("-{line}\n"))
                    .chain(new.iter().map(|line| format!("+{line}\n"))),
            );
        }
    }
    diff
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files() -> [SourceFile; 1] {
        [SourceFile { name: "a.py".to_owned(), bytes: b"a\nb\nc\nd\ne\n".to_vec(), ..SourceFile::default() }]
    }

    fn edit(span: Span, text: &str) -> Edit {
        Edit { file: 0, span, text: text.to_owned() }
    }

    /// The expected text is what `diff -U0` prints, with the counts of 1 spelt out.
    #[test]
    fn a_diff_has_only_the_lines_that_change() {
        let fix = [edit(8..9, "E"), edit(1..1, "\nnew")];
        assert_eq!(apply(&files(), &fix).unwrap()[0].bytes, b"a\nnew\nb\nc\nd\nE\n");
        assert_eq!(
            unified(&files(), &fix),
            "--- a.py\n+++ a.py\n@@ -1,0 +2,1 @@\n+new\n@@ -5,1 +6,1 @@\n-e\n+E\n"
        );
    }

    #[test]
    fn edits_that_overlap_cannot_be_made_together() {
        assert_eq!(apply(&files(), &[edit(0..3, "x"), edit(2..5, "y")]), None);
    }
}
