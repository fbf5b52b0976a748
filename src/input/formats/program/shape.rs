//! What a literal is: rows of a grid, edges, lists of neighbours or a matrix.

use std::borrow::Cow;

use foldhash::HashSet;

use super::{direction, neighbours};
use crate::input::code::{Value, inside, is_text};
use crate::input::reading::Reading;
use crate::input::sheet::Sheet;
use crate::input::source::Source;
use crate::input::symbols::{self, looks_like_maze};
use crate::input::tabular::{SAMPLE, is_number, number};
use crate::input::{Input, Notation, graphs, square};
use crate::space::Graph;
use crate::support::text::regex;
use crate::support::{Error, Result};

pub(super) struct Literal<'t> {
    /// Its variable or member. It may be empty.
    pub name: &'t str,
    /// The words of its declaration, in lower case.
    words: String,
    pub value: Value<'t>,
    shape: Shape,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// `["S.#", "..G"]`
    Strings,
    /// `[[0, 1], [1, 2]]`
    Rows,
    /// `[{"from": 0, "to": 1}]`
    Records,
    /// `{"A": ["B"]}`, or `[[(1, 5)], []]` by position
    Lists,
}

impl<'t> Literal<'t> {
    pub fn new(name: &'t str, words: String, value: Value<'t>, source: Source<'_>) -> Option<Self> {
        let value = neighbours::with_letters_apart(value);
        let shape = match &value {
            Value::List(_, items) if items.is_empty() => return None,
            Value::List(..) | Value::Scalars(..) => list_shape(&value, &words, source)?,
            Value::Dict(_, entries) => {
                let is_member = |key: &Value<'_>| {
                    key.scalar().is_some_and(|key| {
                        regex!(r"(?i)^(edges?(_?list)?|links|adj\w*|grid|maze|graph|rows|matrix)$")
                            .is_match(inside(key))
                    })
                };
                let is_list = |list: &Value<'_>| neighbours::of(list).is_some();
                (!entries.iter().any(|(key, _)| is_member(key))
                    && entries.iter().all(|(key, list)| key.name().is_some() && is_list(list)))
                .then_some(Shape::Lists)?
            }
            Value::Scalar(_) => return None,
        };
        let is_moves = regex!(r"\b(dirs?|directions?|moves|deltas?|offsets?)\b").is_match(&words);
        (!is_moves && value.size() > 0).then_some(Self { name, words, value, shape })
    }

    /// Its cells or entries.
    pub fn size(&self) -> usize {
        let rows = self.value.scalars().filter(|_| self.shape == Shape::Strings);
        rows.map_or_else(|| self.value.size(), |rows| rows.map(|row| inside(row).chars().count()).sum())
    }

    pub fn is_one_entry(&self) -> bool {
        matches!(&self.value, Value::List(_, rows) if rows.len() == 1 && self.shape == Shape::Rows)
            || matches!(&self.value, Value::Dict(_, entries) if entries.len() == 1 && !is_text(entries[0].0.place()) && !is_number(entries[0].0.place()))
    }

    /// Its keys, if it only makes room for lists that other code fills.
    pub fn empty_lists(&self) -> Option<Vec<Cow<'t, str>>> {
        let Value::Dict(_, entries) = &self.value else { return None };
        (entries.len() == self.value.size())
            .then(|| entries.iter().filter_map(|(key, _)| key.name()).collect())
    }

    /// Whether it is written out, or is named as a problem is. `[(r, c), (x, y)]` is neither.
    pub fn is_constant(&self) -> bool {
        regex!(r"(?i-u)graph|edge|adj|grid|maze").is_match(self.name) || self.value.is_constant()
    }

    pub fn read(self, source: Source<'t>) -> Result<Reading<'t>> {
        let items = self.value.items().unwrap_or_default();
        match self.shape {
            Shape::Strings => {
                let rows: Vec<&str> = items.iter().map(|row| inside(row.place())).collect();
                if source.wants(Notation::Matrix) {
                    let spacing = symbols::Spacing::of(source, &rows);
                    let cells = |row: &&'t str| spacing.cells(row).collect();
                    return square::read(source, rows.iter().map(cells), None, None);
                }
                let is_one_row = rows.len() > 1 && rows.iter().all(|row| row.chars().count() == 1);
                match is_one_row {
                    true => grid(source, std::slice::from_ref(&self.value)),
                    false => symbols::sheet(source, &rows).and_then(read_sheet),
                }
                .map_err(|error| {
                    error.proposing([Notation::Matrix.choice()]).proposing([Notation::Words.choice()])
                })
            }
            Shape::Rows => {
                self.read_rows(source, &items).map_err(|error| proposing_others(error, source, &items))
            }
            Shape::Records => edge_list(source, items.iter().filter_map(record)),
            Shape::Lists => neighbours::read(source, &self.value),
        }
    }

    fn read_rows(&self, source: Source<'t>, rows: &[Value<'t>]) -> Result<Reading<'t>> {
        let values = rows.iter().map(|row| cells(row).collect());
        match source.options.wanted().or_else(|| self.notation(rows)) {
            Some(Notation::Grid) => grid(source, rows),
            Some(Notation::Matrix) => square::read(source, values, None, None),
            Some(Notation::Adjacency) => neighbours::read(source, &self.value),
            Some(Notation::Edges) => {
                match rows.iter().find(|edge| !matches!(edge.size(), 2 | 3)) {
                    Some(odd) => Err(source
                        .fault(odd.place(), "an edge has two ends and perhaps a weight, but this has not")),
                    None => edge_list(source, values),
                }
            }
            _ => Err(source
                .fault(self.value.place(), "these rows could be several things")
                .needing_an_option()),
        }
    }

    /// What the name or the values of some rows show them to be.
    fn notation(&self, rows: &[Value<'_>]) -> Option<Notation> {
        let named = |word: &str| self.words.contains(word);
        let all = || rows.iter().flat_map(cells);
        let is_even = rows.iter().all(|row| row.size() == rows[0].size());
        let is_square = is_even && rows[0].size() == rows.len();
        let is_binary =
            || all().all(|cell| matches!(cell, "0" | "1")) && rows.iter().any(|row| row.size() > 1);
        let is_drawn = || {
            let drawn = |row| cells(row).take(SAMPLE).map(inside).collect::<Vec<_>>().join(",");
            let drawn: Vec<String> = rows.iter().take(SAMPLE).map(drawn).collect();
            looks_like_maze(&drawn.iter().map(String::as_str).collect::<Vec<_>>())
        };
        let is_edge = |row: &Value<'_>| {
            matches!(row.size(), 2 | 3)
                && cells(row).enumerate().all(|(at, cell)| is_number(cell) == (at == 2))
        };
        Some(match () {
            () if named("adj") && named("mat") => Notation::Matrix,
            () if (named("edge") || self.name == "E") && !named("adj") => Notation::Edges,
            () if named("adj") && !(is_square && (is_binary() || repeats_a_value(rows))) => {
                Notation::Adjacency
            }
            () if !named("adj") && (named("grid") || named("maze")) => Notation::Grid,
            () if !all().any(|cell| is_number(cell) && !is_text(cell)) && is_drawn() => Notation::Grid,
            () if rows.iter().all(is_edge) => Notation::Edges,
            () if !(is_even || (is_binary() && rows.len() > 2)) => Notation::Adjacency,
            () => return None,
        })
    }
}

fn cells<'t>(row: &Value<'t>) -> impl Iterator<Item = &'t str> {
    row.scalars().into_iter().flatten()
}

/// A list of neighbours seldom holds a vertex twice, and a row of a grid or a matrix nearly always does.
fn repeats_a_value(rows: &[Value<'_>]) -> bool {
    rows.iter().take(SAMPLE).any(|row| cells(row).collect::<HashSet<_>>().len() < row.size())
}

/// Proposes what else some refused rows could be.
fn proposing_others<'t>(mut error: Error, source: Source<'t>, rows: &[Value<'t>]) -> Error {
    if source.options.wanted().is_some() {
        return error;
    }
    let repeats = repeats_a_value(rows);
    let is_binary = rows.iter().take(SAMPLE).flat_map(cells).all(|cell| matches!(cell, "0" | "1"));
    let notations = [
        (Notation::Matrix, true),
        (Notation::Edges, !is_binary || rows.iter().all(|row| row.size() == 2)),
        (Notation::Adjacency, !repeats),
        (Notation::Grid, true),
    ];
    let notations = notations.into_iter().filter(|&(_, is_apt)| is_apt);
    error = notations.fold(error, |error, (notation, _)| error.proposing([notation.choice()]));
    let walls = grid(source, rows).err().map(|mut question| question.take_proposals());
    walls.into_iter().flatten().fold(error, Error::proposing)
}

fn list_shape(list: &Value<'_>, name: &str, source: Source<'_>) -> Option<Shape> {
    let bracket = list.place();
    if let Some(rows) = list.scalars() {
        let rows: Vec<&str> = rows.map(|row| is_text(row).then(|| inside(row))).collect::<Option<_>>()?;
        let is_named = name.contains("grid") || name.contains("maze") || source.options.wanted().is_some();
        let is_block =
            rows.len() > 1 && rows[0].len() > 1 && rows.iter().all(|row| row.len() == rows[0].len());
        let is_digits =
            rows.iter().all(|row| row.contains(|c: char| c.is_ascii_digit()) && !symbols::has_word(row));
        let is_drawn = looks_like_maze(&rows)
            && rows.iter().any(|row| row.contains(symbols::is_solid) && !row.contains("%d"));
        return ((is_drawn && (bracket != "(" || rows.len() > 1)) || (is_block && (is_named || is_digits)))
            .then_some(Shape::Strings);
    }
    let items = list.items()?;
    if items.iter().all(|row| row.scalars().is_some()) {
        let is_step = |row: &Value<'_>| {
            row.size() == 2 && cells(row).all(|cell| number(cell).is_some_and(|n| n.abs() <= 2.0))
        };
        let is_moves = items.len() >= 4
            && items.iter().all(is_step)
            && items.iter().flat_map(cells).any(|cell| cell.starts_with('-'));
        // `f([1, 2])` passes one list; it is no list of lists.
        return (!is_moves && (bracket != "(" || items.len() > 1)).then_some(Shape::Rows);
    }
    if items.iter().all(|item| record(item).is_some()) {
        return Some(Shape::Records);
    }
    let is_weighted = |list: &Value<'_>| {
        list.items()
            .is_some_and(|pairs| pairs.iter().all(|pair| pair.scalars().is_some() && pair.size() == 2))
    };
    (bracket != "(" && items.len() > 1 && items.iter().all(is_weighted)).then_some(Shape::Lists)
}

fn grid<'t>(source: Source<'t>, rows: &[Value<'t>]) -> Result<Reading<'t>> {
    let widths = rows.iter().map(Value::size);
    let mut sheet = Sheet::new(source, rows.len(), symbols::expected_width(widths))?;
    rows.iter().try_for_each(|row| sheet.push_row(row.place(), cells(row).map(inside)))?;
    read_sheet(sheet)
}

fn read_sheet(sheet: Sheet<'_>) -> Result<Reading<'_>> {
    Ok(Reading::new(sheet.into_input()?, Notation::Grid, Vec::new()))
}

/// The two ends and any weight of `{"from": 0, "to": 1}`.
fn record<'t>(value: &Value<'t>) -> Option<Vec<&'t str>> {
    let Value::Dict(_, entries) = value else { return None };
    let keys: Vec<Cow<'_, str>> = entries.iter().map(|(key, _)| key.name()).collect::<Option<_>>()?;
    let weight = keys.iter().position(|key| matches!(&**key, "weight" | "cost" | "value" | "w"));
    graphs::end_columns(&keys)?.into_iter().chain(weight).map(|at| entries[at].1.scalar()).collect()
}

fn edge_list<'t>(
    source: Source<'_>,
    mut rows: impl Iterator<Item = Vec<&'t str>> + Clone,
) -> Result<Reading<'t>> {
    let mut graph = Graph::as_stated(direction::stated(source.body()));
    let name = |atom| Value::Scalar(atom).name().unwrap_or_default();
    rows.clone().try_for_each(|row| graph.add_edge(&name(row[0]), &name(row[1])))?;
    Ok(Reading::new(Input::of_graph(graph, rows.any(|row| row.len() > 2)), Notation::Edges, Vec::new()))
}
