//! Text, as people have it, into a space.
//!
//! Each notation has a reader in `formats/`, which gives a `Reading`. The arbiter, `detect`, puts every reading to
//! the same tests: `plausibility` of its vertices, `completion` with the named values, and an `account` of all the
//! text. Where that leaves no reading or several, `remedies` finds the options to offer.

mod account;
mod cells;
mod claim;
mod code;
mod completion;
mod detect;
mod formats;
mod graphs;
mod labels;
mod legend;
mod likeness;
mod lookalikes;
mod named;
mod numbering;
mod plausibility;
mod question;
mod reading;
mod remedies;
mod sheet;
mod source;
mod square;
mod symbols;
mod tabular;
mod title;

pub(crate) use detect::not_directed;
use labels::Frame;
pub(crate) use remedies::open_parts;
use source::Source;

use crate::space::{Axes, Graph, Node, Space};
use crate::support::text::keyword;
use crate::support::wording::{Audience, Choice, Setting, Words, words};
use crate::support::{Error, Result, limits};

/// A maze or a graph read from text, with what the text marks in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// The grid or graph.
    pub space: Space,
    /// The starts that the text marks: cells row by row, or the nodes that it names.
    pub starts: Vec<Node>,
    /// The goals that the text marks, in the same way.
    pub goals: Vec<Node>,
    /// What the reader passed over or had to judge. Show these to the user.
    pub notes: Vec<String>,
    /// The same, before they are worded for anybody.
    pub(crate) remarks: Vec<Words>,
}

/// What settles a text that could mean several things.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseOptions {
    /// What the text holds.
    pub notation: Option<Notation>,
    /// The values that are walls, or `none`. Every other value is then open.
    pub walls: Vec<String>,
    /// Every cell that holds this value is a start.
    pub start_symbol: Option<String>,
    /// Every cell that holds this value is a goal.
    pub goal_symbol: Option<String>,
    /// `true` takes edges one way; `false` adds the reverse arcs that are missing.
    pub directed: Option<bool>,
    /// The number of the first row and column, or of the first vertex where the text does not show it: 0 or 1.
    pub base: Option<u8>,
    /// Which of a cell's two numbers comes first.
    pub coords: Option<Axes>,
    /// Which value of pasted code is the problem: its name, or its place among them from 1.
    pub value: Option<String>,
    /// How many lines at the top are no part of the problem.
    pub skip: usize,
    /// Whether the caller names the start itself, so that an unclear one in the text is no reason to refuse.
    pub names_start: bool,
}

/// The readings between which a text can be ambiguous.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Notation {
    /// Rows of cells
    Grid,
    /// An edge to a row, with no counts above them
    Edges,
    /// A list of neighbours to a row
    Adjacency,
    /// An adjacency matrix
    Matrix,
    /// Words, which are neighbours if they differ in one letter
    Words,
}

impl Notation {
    /// The choice that selects it.
    fn choice(self) -> Choice {
        Setting::Notation.to(keyword(&self))
    }

    fn described(self) -> &'static str {
        ["a grid", "edges", "lists of neighbours", "a matrix", "words"][self as usize]
    }
}

impl ParseOptions {
    /// The notation that was named or implied.
    fn wanted(&self) -> Option<Notation> {
        let about_cells = !self.walls.is_empty() || self.start_symbol.is_some() || self.goal_symbol.is_some();
        if about_cells { Some(Notation::Grid) } else { self.notation }
    }
}

impl Input {
    /// Reads a maze or a graph in any notation of `docs/inputs.md`, and refuses one that is ambiguous.
    pub fn parse(text: &str, options: &ParseOptions) -> Result<Self> {
        limits::TEXT_BYTES.check(text.len())?;
        crate::trace::refuse_saved(text)?;
        if options.notation.is_some() && options.wanted() != options.notation {
            return Err(Error::new(words![
                Setting::Wall,
                " and the symbols of a start or a goal are for grids, but ",
                Setting::Notation,
                " names a graph"
            ])
            .help("drop one or the other"));
        }
        if options.base.is_some_and(|base| base > 1) {
            return Err(Error::new("the base is 0 or 1"));
        }
        let read = |options: &ParseOptions| Self::read(text, options);
        let mut input = read(options).map_err(|refusal| remedies::offer(refusal, options, read))?;
        input.remarks.extend(input.space.as_graph().and_then(lookalikes::note).map(Words::from));
        input.notes = input.remarks.iter().map(|remark| Audience::Library.say(remark)).collect();
        Ok(input)
    }

    fn read(text: &str, options: &ParseOptions) -> Result<Self> {
        let content = source::content(text, options)?;
        let statements = source::statements(&content.lines);
        let source = Source { text, lines: &content.lines, statements: &statements, options };
        let plain = Frame { named: Vec::new(), set_aside: content.set_aside.clone() };
        let mut labelled = Frame { named: Vec::new(), set_aside: content.set_aside.clone() };
        let input = match labels::take_off(source, &mut labelled).filter(|lines| !lines.is_empty()) {
            None => title::read_within(source, &plain),
            Some(lines) => {
                let statements = source::statements(&lines);
                let without_labels = || {
                    title::read_within(Source { lines: &lines, statements: &statements, ..source }, &labelled)
                };
                // Code has names and values of its own, and its reader knows them better.
                match detect::Claims::on(source) {
                    claims if claims.are_on_code() => claims.decide(&plain).or_else(|error| {
                        if error.is_ambiguous() { Err(error) } else { without_labels().or(Err(error)) }
                    }),
                    _ => without_labels(),
                }
            }
        };
        Ok(input?.noting(content.note))
    }

    fn of(space: impl Into<Space>) -> Self {
        Self {
            space: space.into(),
            starts: Vec::new(),
            goals: Vec::new(),
            notes: Vec::new(),
            remarks: Vec::new(),
        }
    }

    fn of_graph(graph: Graph, had_weights: bool) -> Self {
        let note = "the weights are dropped: this search finds the fewest moves, not the lowest cost";
        Self::of(graph).noting(had_weights.then(|| note.to_owned()))
    }

    fn is_same_problem(&self, other: &Self) -> bool {
        (&self.space, &self.starts, &self.goals) == (&other.space, &other.starts, &other.goals)
    }

    pub(crate) fn note(&mut self, note: impl Into<Words>) {
        self.remarks.push(note.into());
    }

    fn noting(mut self, notes: impl IntoIterator<Item = impl Into<Words>>) -> Self {
        self.remarks.extend(notes.into_iter().map(Into::into));
        self
    }
}
