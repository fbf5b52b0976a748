//! The words of a word ladder, plain or pasted as a literal.

use crate::input::claim::{Claim, Fit};
use crate::input::code::{self, Token};
use crate::input::named::{Named, Origin, Role};
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::input::tabular::{Table, is_number, mostly, unquoted};
use crate::input::{Input, Notation};
use crate::space::Graph;
use crate::support::Result;
use crate::support::text::{quoted, regex};
use crate::support::wording::{Setting, words};

pub(super) fn look(source: Source<'_>) -> Option<Claim<'_>> {
    let is_word = |line: &str| regex!(r"^\s*[\pL']{2,}\s*$").is_match(line);
    let is_ladder = || {
        let [first, list] = [
            regex!(r"(?i-u)\b(begin|start)_?(word|gene)\s*="),
            regex!(r"(?i-u)\b(word_?list|words|bank)\s*=\s*[\[{]"),
        ];
        first.is_match(source.top()) && list.is_match(source.top())
    };
    match source.wants(Notation::Words) {
        true => Fit::Certain.claim(move || read(source)),
        false if is_ladder() => Fit::Certain.claim(move || read(source)),
        false if mostly(source.statements.iter().copied(), is_word) => {
            Fit::IfAsked.claim(move || read(source))
        }
        false => None,
    }
}

fn read(source: Source<'_>) -> Result<Reading<'_>> {
    let mut named = Vec::new();
    let mut lists = Vec::new();
    if source.statements.iter().any(|line| line.contains(['[', '{', '('])) {
        let (tokens, stray) = code::tree(source.body())?;
        if let Some(bracket) = stray.filter(|_| source.top().contains(['"', '\''])) {
            return Err(source
                .fault(bracket, format!("this `{bracket}` has no partner"))
                .help("paste the whole literal"));
        }
        collect_lists(&tokens, &mut lists);
        if !lists.is_empty() {
            lists = vec![choose(source, &lists)?];
            let origin = if source.top().contains(';') || source.statements.len() > MOST_PASTED_LINES {
                Origin::Program
            } else {
                Origin::Statement
            };
            named = code::values(source, &tokens, &[lists[0].bracket], origin);
        }
    }
    let (words, used) = match lists.first() {
        Some(list) => (code::atoms(list.words).collect(), vec![source.body()]),
        None => plain_words(source)?,
    };
    let mut reading = Reading::new(ladder(source, &words, &named)?, Notation::Words, used);
    (reading.named, reading.follows_value) = (named, !lists.is_empty());
    Ok(reading)
}

/// A longer text is a program, and not a pasted example.
const MOST_PASTED_LINES: usize = 10;

/// The first word need not be in the list. The last one must, or else nothing leads to it.
fn ladder(source: Source<'_>, words: &[&str], named: &[Named<'_>]) -> Result<Input> {
    let mut words: Vec<_> = words.iter().map(|word| unquoted(word)).collect();
    let missing = |role: Role| {
        let word = named
            .iter()
            .find(|value| value.role == role && value.items.len() == 1)
            .map(|value| unquoted(value.items[0]));
        word.filter(|word| !words.contains(word))
    };
    let (first, last) = (missing(Role::Start), missing(Role::Goal));
    if !source.options.names_start {
        words.extend(first);
    }
    let mut graph = Graph::of_words(words.iter().map(|word| word.trim()).filter(|word| !word.is_empty()))?;
    let mut notes = Vec::new();
    if let Some(last) = last.filter(|last| graph.vertex(last).is_none()) {
        graph.add_vertex(&last)?;
        notes.push(format!("{} is not in the list, so no ladder leads to it", quoted(&last)));
    }
    Ok(Input::of(graph).noting(notes))
}

#[derive(Clone, Copy)]
struct List<'t> {
    bracket: &'t str,
    words: &'t str,
}

fn collect_lists<'t>(tokens: &[Token<'t>], lists: &mut Vec<List<'t>>) {
    for token in tokens {
        let Token::Group(bracket, inside) = token else { continue };
        match inside[..] {
            [Token::Atoms(words, _)] if *bracket == "[" || code::atoms(words).all(code::is_text) => {
                lists.push(List { bracket, words });
            }
            _ => collect_lists(inside, lists),
        }
    }
}

/// The only list, or the one whose place among them `--value` gives.
fn choose<'t>(source: Source<'t>, lists: &[List<'t>]) -> Result<List<'t>> {
    let place = source
        .options
        .value
        .as_ref()
        .map(|typed| typed.parse::<usize>().ok().and_then(|number| lists.get(number.checked_sub(1)?)));
    match (place, lists) {
        (Some(Some(list)), _) | (None, [list]) => Ok(*list),
        _ => {
            let error =
                source.fault(lists[lists.len() - 1].bracket, "each list of words here could be the problem");
            let error = error
                .help(words!["give ", Setting::Value, format!(" its place, from 1 to {}", lists.len())])
                .needing_an_option();
            Err((1..=lists.len()).fold(error, |error, number| error.proposing([Setting::Value.to(number)])))
        }
    }
}

/// Words between spaces or commas, without a title above a column of them, or counts beside them; and their lines.
fn plain_words<'t>(source: Source<'t>) -> Result<(Vec<&'t str>, Vec<&'t str>)> {
    let table = Table::without_comments(source);
    let has_letters = mostly(table.rows.iter().copied(), |row| row.contains(char::is_alphabetic));
    let words = |row: &'t str| {
        let fields = row.split(|symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';' | '|'));
        fields.filter(move |word| !(word.is_empty() || (has_letters && is_number(word))))
    };
    let is_column = table.rows.len() > 2 && mostly(table.rows.iter().copied(), |row| words(row).count() == 1);
    let is_heading = |row: &&&'t str| (is_column && words(row).count() > 1) || row.trim_end().ends_with(':');
    let rows = &table.rows[table.rows.iter().take_while(is_heading).count()..];
    let words: Vec<&str> = rows.iter().flat_map(|row| words(row)).collect();
    match words.iter().find(|word| word.contains(['[', ']', '{', '}', '(', ')', '='])) {
        Some(odd) => {
            Err(source.fault(odd, format!("{} is no word", quoted(odd))).help("give one list of words"))
        }
        None if words.is_empty() => Err(source.fault(source.lines[0], "there are no words here")),
        None => Ok((words, rows.to_vec())),
    }
}
