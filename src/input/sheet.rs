//! Rows of values, and the grid that they make.

use std::borrow::Cow;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::legend::{Legend, Markers, Symbol, WALLS};
use super::source::Source;
use super::tabular::{is_number, unquoted};
use super::{Input, Notation, question};
use crate::space::{Grid, Node, plain_label};
use crate::support::text::{counted, quoted};
use crate::support::wording::{Setting, see, words};
use crate::support::{Result, limits};

const LABEL_WALL: &str = "-1";

/// An empty value is a blank cell.
pub(super) struct Sheet<'t> {
    source: Source<'t>,
    cols: usize,
    /// Places in `values`.
    cells: Vec<u32>,
    /// Each distinct value, and where it first stands.
    values: IndexMap<Cow<'t, str>, &'t str, RandomState>,
    /// A short cut into `values` for values of one byte.
    by_byte: [Option<u32>; 256],
}

impl<'t> Sheet<'t> {
    pub fn new(source: Source<'t>, rows: usize, cols: usize) -> Result<Self> {
        limits::CELLS.check(rows.saturating_mul(cols))?;
        let cells = Vec::with_capacity(rows * cols);
        Ok(Self { source, cols, cells, values: IndexMap::default(), by_byte: [None; 256] })
    }

    /// Adds a row, which must be as wide as the sheet.
    pub fn push_row(&mut self, row: &'t str, cells: impl Iterator<Item = &'t str>) -> Result<()> {
        let before = self.cells.len();
        cells.for_each(|cell| self.push(cell));
        self.end_row(row, before)
    }

    /// Adds a row of ASCII, a cell to a byte. A large maze spends its time here.
    pub fn push_bytes(&mut self, row: &'t str, cells: &'t str) -> Result<()> {
        let before = self.cells.len();
        let mut places = cells.bytes().map(|byte| self.by_byte[usize::from(byte)]);
        self.cells.extend(places.by_ref().map(|place| place.unwrap_or(u32::MAX)));
        if self.cells[before..].contains(&u32::MAX) {
            self.cells.truncate(before);
            (0..cells.len()).for_each(|at| self.push(&cells[at..=at]));
        }
        self.end_row(row, before)
    }

    fn end_row(&self, row: &str, before: usize) -> Result<()> {
        match self.cells.len() - before {
            width if width == self.cols => Ok(()),
            width => {
                let message =
                    format!("this row has {}, but others have {}", counted(width, "cell"), self.cols);
                Err(self.source.fault(row, message).help("make the rows equally long"))
            }
        }
    }

    #[inline]
    fn push(&mut self, cell: &'t str) {
        let mut place = || {
            let value = match unquoted(cell) {
                blank if blank.trim().is_empty() => Cow::Borrowed(""),
                value => value,
            };
            let entry = self.values.entry(value);
            let place = entry.index() as u32;
            entry.or_insert(cell);
            place
        };
        self.cells.push(match *cell.as_bytes() {
            [byte] => *self.by_byte[usize::from(byte)].get_or_insert_with(place),
            _ => place(),
        });
    }

    /// How many cells hold each distinct value.
    fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.values.len()];
        self.cells.iter().for_each(|&value| counts[value as usize] += 1);
        counts
    }

    fn legend(&self, walls: &str, markers: Markers) -> Result<Legend<'_>> {
        let symbols = self.values.iter().zip(self.counts());
        let symbols =
            symbols.map(|((value, place), count)| Symbol { value, place, count, ..Symbol::default() });
        Legend::new(symbols.collect(), walls, markers, self.source.options)
    }

    /// Whether each cell but the walls, which are -1, has a label of its own.
    pub fn is_label_map(&self) -> bool {
        let wall = self.values.get_index_of(LABEL_WALL);
        let open = self.cells.len() - wall.map_or(0, |wall| self.counts()[wall]);
        let distinct =
            open == self.values.len() - usize::from(wall.is_some()) && !self.values.contains_key("");
        let padded = || self.values.keys().any(|value| plain_label(value) != value);
        let roomy = self.cols > 3 || padded() || self.source.wants(Notation::Grid);
        let numbered = || open > 3 && self.values.keys().all(|value| is_number(value));
        let walls_agree =
            self.source.options.walls.iter().all(|typed| typed == wall.map_or("none", |_| LABEL_WALL));
        distinct && open > 1 && walls_agree && (wall.is_some() || (roomy && numbered()))
    }

    /// Reads the cells by the usual symbols, or by the options.
    pub fn into_input(self) -> Result<Input> {
        if self.is_label_map() {
            let mut legend = self.legend("", Markers::None)?;
            legend.symbols.iter_mut().for_each(|symbol| symbol.is_wall = symbol.value == LABEL_WALL);
            let label = |&value: &u32| {
                Some(self.values.keys()[value as usize].to_string()).filter(|label| label != LABEL_WALL)
            };
            return self.build(legend, Some(self.cells.iter().map(label).collect()));
        }
        let mut legend = self.legend(WALLS, Markers::Usual)?;
        if self.source.options.walls.is_empty() {
            question::ask(self.source, &legend)?;
        }
        legend.notes.extend(question::note_on_lone_symbols(self.source, &legend));
        self.build(legend, None)
    }

    /// Reads a format that has wall symbols of its own, and no markers.
    pub fn into_unmarked(self, walls: &str) -> Result<Input> {
        self.build(self.legend(walls, Markers::None)?, None)
    }

    /// Reads cells whose walls lie between them, so that they hold markers at most.
    pub fn into_open(self) -> Result<Input> {
        let mut legend = self.legend("", Markers::Usual)?;
        let stray = legend.unknown().next().map(|symbol| quoted(symbol.value));
        legend.notes.extend(stray.map(|value| {
            words![
                format!("text in the cells, such as {value}, is passed over"),
                see([Setting::StartSymbol, Setting::GoalSymbol])
            ]
        }));
        self.build(legend, None)
    }

    fn build(&self, legend: Legend<'_>, labels: Option<Vec<Option<String>>>) -> Result<Input> {
        let flags = |test: fn(&Symbol<'_>) -> bool| legend.symbols.iter().map(test).collect::<Vec<bool>>();
        let walls = flags(|symbol| symbol.is_wall);
        let rows = self.cells.len() / self.cols.max(1);
        let mut grid =
            Grid::from_walls(rows, self.cols, self.cells.iter().map(|&value| walls[value as usize]))?;
        if let Some(labels) = labels {
            grid = grid.with_labels(labels)?;
        }
        let cells_with = |flags: Vec<bool>| -> Vec<Node> {
            let places = self.cells.iter().enumerate().filter(|&(_, &value)| flags[value as usize]);
            places.map(|(index, _)| grid.cell_at(index)).collect()
        };
        let (starts, goals) =
            (cells_with(flags(|symbol| symbol.is_start)), cells_with(flags(|symbol| symbol.is_goal)));
        Ok(Input { starts, goals, ..Input::of(grid) }.noting(legend.notes))
    }
}
