//! What a reader makes of a text: the problem, and which parts of the text went into it.

use super::named::Named;
use super::tabular::Rows;
use super::{Input, Notation};
use crate::support::wording::Words;

/// A reader writes no note on what it leaves out. It lists what it used, and `account` deals with the rest.
pub(super) struct Reading<'t> {
    pub input: Input,
    /// What `--as` calls this kind of text.
    pub notation: Notation,
    /// The pieces of the text that the problem was made from, in their order.
    pub used: Rows<'t>,
    /// Pieces that the notation itself shows to be no data, such as the queries that a count announces.
    pub passed: Vec<Passed<'t>>,
    /// The `name = value` pairs beside the data.
    pub named: Vec<Named<'t>>,
    /// Whether the names of vertices were cut from loose text, and not from code or the fields of a CSV.
    pub has_bare_names: bool,
    /// Whether the reader chose the number of the first vertex, which `--base` settles.
    pub follows_base: bool,
    /// Whether the reader chose among several values, which `--value` settles.
    pub follows_value: bool,
}

/// A piece of the text, and the end of the note that quotes it.
#[derive(Clone)]
pub(super) struct Passed<'t> {
    pub piece: &'t str,
    pub fate: Words,
}

pub(super) const PASSED_OVER: &str = "is passed over";
pub(super) const TITLE: &str = "is taken for a title";

impl<'t> Reading<'t> {
    pub fn new(input: Input, notation: Notation, used: impl Into<Rows<'t>>) -> Self {
        Self {
            input,
            notation,
            used: used.into(),
            passed: Vec::new(),
            named: Vec::new(),
            has_bare_names: false,
            follows_base: false,
            follows_value: false,
        }
    }

    pub fn pass(&mut self, piece: &'t str, fate: impl Into<Words>) {
        self.passed.push(Passed { piece, fate: fate.into() });
    }
}
