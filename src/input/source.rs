//! The lines that matter in a text, and the place in it of any fault.

use super::{Notation, ParseOptions};
use crate::support::text::{self, regex};
use crate::support::wording::{Choice, Setting, Words, aside, words};
use crate::support::{Error, Result, limits};

const SHEET_NOTE: &str = "only the fenced block of this sheet is read, not the start, goal and rules that it states in words: \
    give those as options, or open the key's .json";

pub(super) const MOST_TITLE_LINES: usize = 3;
/// How many lines are looked at to choose a separator or a format.
pub(super) const SAMPLE: usize = 200;
const SAMPLE_BYTES: usize = 64 * 1024;

/// Every line, and every piece cut from one, is a slice of `text`: that is how it knows its place.
#[derive(Clone, Copy)]
pub(super) struct Source<'t> {
    pub text: &'t str,
    /// Never empty. Lines of spaces are kept, since they can be rows.
    pub lines: &'t [&'t str],
    /// The lines for a format in which `#` is never a wall: none blank, and no comments.
    pub statements: &'t [&'t str],
    pub options: &'t ParseOptions,
}

/// What the readers are shown of a text.
pub(super) struct Content<'t> {
    /// The lines inside any fence, without empty ones and `//` comments.
    pub lines: Vec<&'t str>,
    /// Lines that need no quoting: those that `--skip` leaves out, or those round the problem on a sheet of ours.
    pub set_aside: Vec<&'t str>,
    pub note: Option<String>,
}

pub(super) fn content<'t>(text: &'t str, options: &ParseOptions) -> Result<Content<'t>> {
    let has_slashes = options.walls.iter().any(|wall| wall == "/");
    let is_remark = |line: &str| {
        (line.starts_with("//") && !has_slashes) || (line.len() == 5 && line.starts_with("sep="))
    };
    let all = || text::lines(text.trim_start_matches('\u{feff}'));
    let kept = || all().skip(options.skip).filter(|line| !line.is_empty());
    limits::CELLS.check(kept().count())?;
    let mut lines: Vec<&str> = kept().filter(|line| !is_remark(line.trim_start())).collect();
    let (mut set_aside, mut note) = (all().take(options.skip).collect::<Vec<_>>(), None);
    if let Some(inside) = fenced(text, &lines)? {
        let states_a_problem = regex!(r"^(Grid|Directed graph|Undirected graph) of [0-9].*; starts? ");
        let outside = || lines[..inside.start].iter().chain(&lines[inside.end..]);
        if outside().any(|line| states_a_problem.is_match(line)) {
            set_aside.extend(outside());
            note = Some(SHEET_NOTE.to_owned());
        }
        lines = lines[inside].to_vec();
    } else if let Some(table) = markdown_table(&lines) {
        lines = lines[table].to_vec();
    }
    if lines.iter().all(|line| is_blank(line)) {
        return Err(Error::new("the input is empty").help(words![
            "give it a maze such as S.#G or edges such as A B",
            aside(words![", or try ", Setting::Example.to("maze")])
        ]));
    }
    Ok(Content { lines, set_aside, note })
}

/// The lines of a Markdown fence, or of a multi-line string in code.
fn fenced(text: &str, lines: &[&str]) -> Result<Option<std::ops::Range<usize>>> {
    if !["`", "~~~", "\"\"\"", "'''"].iter().any(|mark| text.contains(mark)) {
        return Ok(None);
    }
    let opens = regex!(r#"^\s*(?:(```)`*\s*[\w+#-]*|(~~~)\s*\w*|[^"'`]*=\s*[\w.(]*("""|'''|`)\\?)\s*$"#);
    let opening = |from: usize| {
        let mark = |line| Some(opens.captures(line)?.iter().skip(1).flatten().next()?.as_str());
        (from..lines.len()).find_map(|index| Some((index, mark(lines[index])?)))
    };
    let Some((first, mark)) = opening(0) else { return Ok(None) };
    let closing = (first + 1..lines.len()).find(|&index| lines[index].trim_start().starts_with(mark));
    let tildes_are_cells = mark == "~~~" && lines.iter().filter(|line| line.contains('~')).count() != 2;
    if tildes_are_cells || (mark != "```" && closing.is_none()) {
        return Ok(None);
    }
    let last = closing.unwrap_or(lines.len());
    match opening(last + 1) {
        Some((second, _)) => Err(place(text, lines[second], Error::new("a second fenced block begins here"))
            .help("keep only the block that holds the maze or graph")),
        None => Ok(Some(first + 1..last)),
    }
}

/// The lines of the only Markdown table, if there is prose round it.
fn markdown_table(lines: &[&str]) -> Option<std::ops::Range<usize>> {
    let rule = lines.iter().take(SAMPLE).position(|line| is_rule(line))?;
    let end = rule + lines[rule..].iter().take_while(|line| line.contains('|')).count();
    let first = rule.checked_sub(1).filter(|&first| lines[first].contains('|'))?;
    let outside = || lines[..first].iter().chain(&lines[end..]).filter(|line| !is_blank(line));
    let is_prose = |line: &&str| {
        line.contains(char::is_alphabetic)
            && !line.contains('|')
            && !line.trim_start().starts_with(['/', '*'])
    };
    let is_in_code = outside().any(|line| line.trim_end().ends_with([';', '{']));
    (outside().any(|line| !line.starts_with("# ")) && outside().all(is_prose) && !is_in_code)
        .then_some(first..end)
}

/// `|---|---|`, under the header of a Markdown table.
pub(super) fn is_rule(line: &str) -> bool {
    line.contains('|') && regex!(r"^\s*\|?(\s*:?-+:?\s*\|)+\s*(:?-+:?)?\s*$").is_match(line)
}

pub(super) fn statements<'t>(lines: &[&'t str]) -> Vec<&'t str> {
    lines
        .iter()
        .map(|line| without_comment(line))
        .filter(|line| line.contains(is_content) && !is_rule(line))
        .collect()
}

pub(super) fn is_blank(line: &str) -> bool {
    line.trim_start().is_empty()
}

fn offset(text: &str, piece: &str) -> Option<usize> {
    (piece.as_ptr() as usize).checked_sub(text.as_ptr() as usize).filter(|&offset| offset <= text.len())
}

fn line_breaks(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}

fn place(text: &str, piece: &str, error: Error) -> Error {
    let Some((before, after)) = offset(text, piece).and_then(|at| text.split_at_checked(at)) else {
        return error;
    };
    let head = before.rsplit(['\n', '\r']).next().unwrap_or_default();
    error.on_line(line_breaks(before) + 1).showing(head, after.split(['\n', '\r']).next().unwrap_or_default())
}

impl<'t> Source<'t> {
    /// An error that points at the beginning of a piece of the text.
    pub fn fault(&self, piece: &str, message: impl Into<Words>) -> Error {
        place(self.text, piece, Error::new(message))
    }

    pub fn line_of(&self, piece: &str) -> usize {
        line_breaks(&self.text[..offset(self.text, piece).unwrap_or(0)]) + 1
    }

    /// The whole line on which a piece begins.
    pub fn line_at(&self, piece: &str) -> &'t str {
        self.lines[self.lines.partition_point(|line| line.as_ptr() <= piece.as_ptr()).saturating_sub(1)]
    }

    /// Where a piece begins in the text.
    pub fn offset(&self, piece: &str) -> Option<usize> {
        offset(self.text, piece)
    }

    /// Whether nothing but an indent stands before a piece on its line.
    pub fn begins_line(&self, piece: &str) -> bool {
        let before = self.text[..self.offset(piece).unwrap_or(0)].trim_end_matches([' ', '\t', '\u{feff}']);
        before.is_empty() || before.ends_with(['\n', '\r'])
    }

    /// The choice that leaves out the lines up to that of a piece.
    pub fn skipping(&self, piece: &str) -> [Choice; 1] {
        [Setting::Skip.to(self.line_of(piece))]
    }

    /// Takes lines up to a format's header, below a few titles at most.
    pub fn header(
        &self,
        lines: &mut impl Iterator<Item = &'t str>,
        pattern: &regex::Regex,
    ) -> Option<regex::Captures<'t>> {
        let lines = lines.filter(|line| !is_blank(line) && !line.trim_start().starts_with("# "));
        lines.take(MOST_TITLE_LINES + 1).find_map(|line| pattern.captures(line))
    }

    /// The first lines as one piece, for a quick look.
    pub fn top(&self) -> &'t str {
        let top = self.span(self.lines[0], self.lines[self.lines.len().min(SAMPLE) - 1]);
        &top[..top.floor_char_boundary(SAMPLE_BYTES)]
    }

    /// The text from the beginning of one piece to the end of a later one.
    pub fn span(&self, first: &str, last: &str) -> &'t str {
        let [start, end] = [first, last].map(|piece| offset(self.text, piece).unwrap_or(0));
        &self.text[start..start.max(end + last.len())]
    }

    /// All the lines as one piece, for the notations that ignore line breaks.
    pub fn body(&self) -> &'t str {
        self.span(self.lines[0], self.lines[self.lines.len() - 1])
    }

    pub fn wants(&self, notation: Notation) -> bool {
        self.options.wanted() == Some(notation)
    }

    /// Whether the options leave this reading open.
    pub fn allows(&self, notation: Notation) -> bool {
        self.options.wanted().is_none_or(|wanted| wanted == notation)
    }
}

fn is_content(symbol: char) -> bool {
    !symbol.is_whitespace() && !matches!(symbol, ',' | ';')
}

fn without_comment(line: &str) -> &str {
    let opens_line = line.trim_start().starts_with(['#', '%'])
        && line.trim_start().trim_start_matches(['#', '%']).chars().next().is_none_or(char::is_whitespace);
    if !opens_line && !["# ", "#\t", "//"].iter().any(|mark| line.contains(mark)) {
        return line;
    }
    let pieces = regex!(r#""[^"]*"|(^\s*(#+|%+)(\s|$)|\s(#\s|//))"#).captures_iter(line);
    pieces.filter_map(|piece| piece.get(1)).next().map_or(line, |comment| &line[..comment.start()])
}
