//! Code that holds a problem: in a literal, or in statements that add an edge each.

mod assignments;
mod calls;
mod changes;
mod choice;
mod direction;
mod literals;
mod neighbours;
mod shape;

use calls::Statements;
use choice::{Candidate, Data};

use crate::input::claim::{Claim, Fit};
use crate::input::code::{self, Token};
use crate::input::named::Origin;
use crate::input::reading::{PASSED_OVER, Reading};
use crate::input::source::Source;
use crate::input::tabular::{SAMPLE, mostly};
use crate::input::{Notation, graphs, symbols};
use crate::support::text::regex;
use crate::support::{Error, Result};

pub(super) fn look(source: Source<'_>) -> Option<Claim<'_>> {
    let is_drawing =
        || symbols::looks_like_maze(source.lines) && !source.body().contains(['"', '\'', '‘', '=']);
    if !source.statements.iter().any(|line| line.bytes().any(|byte| matches!(byte, b'(' | b'[' | b'{'))) {
        return None;
    }
    let is_code = || {
        is_program(source)
            || mostly(source.statements.iter().copied(), |line| {
                regex!(r"^[^\x22]*(=\s*[\[{(]|[)\]}];\s*$)|^\s*[\[{]").is_match(line)
            })
    };
    let (tokens, stray) = match code::tree(source.body()) {
        Ok(tree) => tree,
        Err(past_limit) => return Fit::Enclosed.refuse(past_limit).filter(|_| is_code()),
    };
    let statements = Statements::of(source, &tokens);
    let has_calls = statements.has_calls(source);
    if !has_calls && (is_list_per_line(source) || (is_drawing() && statements.lists().is_empty())) {
        return None;
    }
    let mut candidates = choice::candidates(source, &tokens, &statements, is_program(source));
    // Brackets round a single value may be part of a vertex's name.
    if !is_code() {
        candidates
            .retain(|candidate| !matches!(&candidate.data, Data::Literal(literal) if literal.size() < 2));
    }
    let needs_brackets = candidates.iter().all(|candidate| matches!(candidate.data, Data::Literal(_)));
    if let Some(bracket) = stray.filter(|_| needs_brackets && (!candidates.is_empty() || is_code())) {
        let error = source.fault(bracket, format!("this `{bracket}` has no partner"));
        return Fit::Enclosed.refuse(error.help("paste the whole literal"));
    }
    if candidates.is_empty() {
        return Fit::Enclosed.refuse(no_problem(source)).filter(|_| is_code());
    }
    Fit::Enclosed.claim(move || read(source, &tokens, &statements, candidates))
}

fn read<'t>(
    source: Source<'t>,
    tokens: &[Token<'t>],
    statements: &Statements<'t>,
    mut candidates: Vec<Candidate<'t>>,
) -> Result<Reading<'t>> {
    let places: Vec<&str> = candidates.iter().map(|candidate| candidate.place).collect();
    let chosen = candidates.remove(choice::choose(source, &candidates)?);
    let changed_cells = changes::refuse_unread(source, &chosen, statements)?;
    let is_program =
        is_program(source) || !matches!(chosen.data, Data::Literal(_)) || source.top().contains(';');
    let is_program = is_program || chosen.place == chosen.name;
    let mut reading = match chosen.data {
        Data::Literal(literal) => literal.read(source)?,
        Data::Calls => statements.read_calls(source, chosen.name)?,
        Data::Pushes(vertices) => statements.read_pushes(chosen.name, &vertices)?,
    };
    if let Some(change) = changed_cells {
        reading.pass(change, "changes the grid, and is passed over");
    }
    candidates.iter().for_each(|other| reading.pass(other.quotation(source), PASSED_OVER));
    reading.named =
        code::values(source, tokens, &places, if is_program { Origin::Program } else { Origin::Statement });
    reading.named.retain(|value| !regex!(r#"(?i-u)^["']?(is_?)?directed\b"#).is_match(value.piece));
    // In a file of several examples, those on the problem's own line are its values.
    let line = source.line_at(chosen.place).as_bytes().as_ptr_range();
    if !candidates.is_empty() && reading.named.iter().any(|value| line.contains(&value.piece.as_ptr())) {
        reading.named.retain(|value| line.contains(&value.piece.as_ptr()));
    }
    (reading.used, reading.follows_value) = (code_lines(source).into(), true);
    // The explanation below an example shows paths, which are no edges of the problem.
    let mut explanations =
        regex!(r"(?m-u)^Explanation:").find_iter(source.body()).map(|label| label.as_str());
    if let Some(label) = explanations.find(|label| label.as_ptr() > chosen.place.as_ptr()) {
        reading.named.retain(|value| value.piece.as_ptr() < label.as_ptr());
        reading.pass(source.span(label, source.body()), PASSED_OVER);
    }
    Ok(reading)
}

fn no_problem(source: Source<'_>) -> Error {
    let error = match is_program(source) {
        true => Error::new("this is a program, but it holds no maze or graph"),
        false => {
            source.fault(source.body(), "this looks like a piece of a program, but it holds no maze or graph")
        }
    };
    let error = error.help(
        "if it reads its input, give that input; or paste a list or dictionary with its values written out",
    );
    let has_words = regex!(r#"[\[{]\s*["'‘“]\pL+["'’”]\s*,"#).is_match(source.top());
    if has_words { error.proposing([Notation::Words.choice()]) } else { error }
}

fn is_program(source: Source<'_>) -> bool {
    let keyword = regex!(
        r"(?mx-u) ^\s*(?: \#include\s*[<\x22] | (?:def|fn|func|function)\s+\w+\s*\( | (?:public\s+)?class\s+\w+\s*[:{(]
        | (?:from\s+[\w.]+\s+)?import\s+[\w.]+ | [\w\ ]*\bmain\s*\( | (?:for|while)\b(?u:.*)[:{]\s*$ ) | \binput\(\)"
    );
    keyword.is_match(source.top())
}

/// All of a program. Of a shorter piece, the lines that are code: a title or a loose edge beside a literal is none.
fn code_lines(source: Source<'_>) -> Vec<&str> {
    if is_program(source) {
        return vec![source.body()];
    }
    let mut depth = 0;
    let is_code = |line: &&str| {
        let was_inside = depth > 0;
        depth = (depth + line.matches(['(', '[', '{']).count())
            .saturating_sub(line.matches([')', ']', '}']).count());
        was_inside || line.contains(['(', '[', '{', '}', '=']) || line.trim_end().ends_with(';')
    };
    source.statements.iter().copied().filter(is_code).collect()
}

/// `A: [B, C]` and `(0,0) -> (0,1)` have brackets, but are lists of their own kind.
fn is_list_per_line(source: Source<'_>) -> bool {
    let pattern = regex!(
        r"^\s*(\([^()]*\)|[^\[{(=:]+?)\s*(:|-+>|--|→)\s*(\[[^\[\]{}]*\]|\{[^\[\]{}]*\}|[^\[\]{}]*)[\s,;]*$"
    );
    let is_list = |line: &&str| pattern.is_match(line) || graphs::bracketed_lists(line).is_some();
    source.statements.iter().take(SAMPLE).skip(1).all(is_list)
        && source.statements.first().is_some_and(|line| is_list(line) || !line.contains(['[', '{', '(']))
        && source.statements.iter().take(2).any(is_list)
}
