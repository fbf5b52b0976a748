//! Reads one cell of a table, however it is spaced and bracketed.

use super::tokens::{Lexicon, Token};
use super::{List, Strangers};
use crate::error::{Error, Result};
use crate::space::Node;
use crate::text::{quoted, regex};

fn means_none(cell: &str) -> bool {
    regex!(
        r"(?i)^[\s'`*(\[{<]*(-*|–|—|∅|ø|/|-1|nil|null|none|nothing|empty|inf|infinity|∞|n/a)[\s`*)\]}>.]*$"
    )
    .is_match(cell)
}

pub(super) fn distance(cell: &str) -> Result<Option<i64>> {
    if means_none(cell) {
        return Ok(None);
    }
    let number = regex!(r"^(?:\w+ *=)?[\s'`*(\[]*(-?[0-9]+)(?:[.,]0+)?[\s`*)\].]*$")
        .captures(cell)
        .and_then(|found| found[1].parse().ok());
    number
        .map(Some)
        .ok_or_else(|| Error::new(format!("{} is not a distance", quoted(cell))).help("write a whole number"))
}

pub(super) fn list(cell: &str, lexicon: &Lexicon<'_>, strangers: &mut Strangers) -> Result<List> {
    if means_none(cell) && (cell == "-" || lexicon.node(cell.trim_start_matches('\'')).is_none()) {
        return Ok(List::default());
    }
    let abridged = regex!(r"^(.*?) ?… ?(.*?) ?\(([0-9]+) in all\)$").captures(cell);
    let (head, tail) = abridged.as_ref().map_or((cell, ""), |found| {
        (found.get(1).map_or("", |it| it.as_str()), found.get(2).map_or("", |it| it.as_str()))
    });
    let (head, tail) = (nodes(head, lexicon, strangers)?, nodes(tail, lexicon, strangers)?);
    let shown = head.len() + tail.len();
    let len = abridged.and_then(|found| found[3].parse().ok()).unwrap_or(0).max(shown);
    Ok(List { head, tail, len, distances: Vec::new() })
}

fn nodes(text: &str, lexicon: &Lexicon<'_>, strangers: &mut Strangers) -> Result<Vec<Node>> {
    let mut tokens = Vec::new();
    lexicon.tokenize(text, &mut tokens);
    let space = lexicon.names.space;
    let has_labels = space.as_grid().is_some_and(|grid| !grid.labels().is_empty());
    let nodes = if space.is_grid() && (!has_labels || regex!(r"\( *-?[0-9]+ *, *-?[0-9]+ *\)").is_match(text))
    {
        cells(&tokens, lexicon)
    } else {
        Some(named(&tokens, lexicon, strangers))
    };
    nodes.filter(|nodes| !nodes.is_empty() || text.is_empty()).ok_or_else(|| {
        let example = lexicon.names.item(space.nodes().next().unwrap_or(Node::cell(0, 0)));
        Error::new(format!("{} is not a {} or a list of them", quoted(text), space.noun()))
            .help(format!("write one as {example}, and none as -"))
    })
}

fn named(tokens: &[Token<'_>], lexicon: &Lexicon<'_>, strangers: &mut Strangers) -> Vec<Node> {
    let mut nodes = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        // In `B:1` and `B(1)`, the number is a distance.
        let is_annotation =
            index >= 2 && matches!(tokens[index - 2..index], [Token::Name(..), Token::Mark(':' | '(' | '=')]);
        match *token {
            Token::Name(node, _) => nodes.push(node),
            Token::Number(..) if is_annotation => {}
            Token::Word(word) if word.eq_ignore_ascii_case("and") => {}
            Token::Number(_, text) | Token::Word(text) => {
                let known = lexicon.node(text).map(|node| vec![node]).or_else(|| lexicon.run_together(text));
                nodes.extend(known.unwrap_or_else(|| vec![strangers.add(text)]));
            }
            Token::Mark(_) => {}
        }
    }
    nodes
}

/// Pairs of numbers. A third in the same brackets, or one after a colon, is a distance.
fn cells(tokens: &[Token<'_>], lexicon: &Lexicon<'_>) -> Option<Vec<Node>> {
    let mut nodes = Vec::new();
    for group in
        tokens.split(|token| matches!(token, Token::Mark('(' | ')' | '[' | ']' | '{' | '}' | '<' | '>')))
    {
        let is_annotation = matches!(group.first(), Some(Token::Mark(':' | '=')));
        let mut numbers = Vec::new();
        for token in group {
            match *token {
                Token::Number(number, _) => numbers.push(i32::try_from(number).ok()?),
                Token::Word(word) if !word.eq_ignore_ascii_case("and") => return None,
                _ => {}
            }
        }
        let numbers = match numbers[..] {
            [_] if is_annotation => &[],
            // In a map with labels, only a cell that has none is written as a pair.
            _ if group.iter().any(|token| matches!(token, Token::Name(..))) => return None,
            [_, _, _] if group.len() < tokens.len() => &numbers[..2],
            _ => &numbers[..],
        };
        let (pairs, []) = numbers.as_chunks::<2>() else { return None };
        nodes.extend(pairs.iter().map(|&[first, second]| lexicon.names.coordinates.cell(first, second)));
    }
    Some(nodes)
}
