//! A rectangle of open cells and walls, perhaps with labels.

use foldhash::HashMap;

use super::Node;
use crate::error::{Error, Result};
use crate::limits;
use crate::text::quoted;

/// A rectangle of open cells and walls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: usize,
    cols: usize,
    walls: Vec<bool>,
    /// One for each cell, or empty.
    labels: Vec<Option<String>>,
    by_label: HashMap<String, Node>,
}

impl Grid {
    /// A grid from rows of `#` (a wall) and `.` (open). [`Input::parse`](crate::Input::parse) reads freer text.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        limits::CELLS.check(rows.len().saturating_mul(cols))?;
        let mut walls = Vec::with_capacity(rows.len() * cols);
        for (number, row) in (1..).zip(rows.iter().map(AsRef::as_ref)) {
            if let Some(symbol) = row.chars().find(|c| !matches!(c, '#' | '.')) {
                return Err(Error::new(format!("row {number} of the grid holds `{symbol}`"))
                    .help("write # for a wall and . for any other cell"));
            }
            if row.len() != cols {
                let message =
                    format!("row {number} of the grid has {} cells, but row 1 has {cols}", row.len());
                return Err(Error::new(message).help("make the rows equally long"));
            }
            walls.extend(row.bytes().map(|symbol| symbol == b'#'));
        }
        Self::from_walls(cols, walls)
    }

    pub(crate) fn from_walls(cols: usize, walls: Vec<bool>) -> Result<Self> {
        if walls.is_empty() {
            return Err(Error::new("the grid has no cells").help("give it at least one row, such as S..G"));
        }
        Ok(Self { rows: walls.len() / cols, cols, walls, labels: Vec::new(), by_label: HashMap::default() })
    }

    /// Takes one label, or none, for each cell in row-major order.
    pub(crate) fn with_labels(mut self, labels: Vec<Option<String>>) -> Result<Self> {
        for (index, label) in labels.iter().enumerate() {
            limits::NAME_BYTES.check(label.as_ref().map_or(0, String::len))?;
            if let Some(label) = label
                && self.by_label.insert(plain_label(label).to_owned(), self.cell_at(index)).is_some()
            {
                return Err(Error::new(format!("two cells have the label {}", quoted(label)))
                    .help("give every cell a label of its own"));
            }
        }
        self.labels = labels;
        Ok(self)
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether this is one of the grid's walls.
    pub fn is_wall(&self, cell: Node) -> bool {
        self.index(cell).is_some_and(|index| self.walls[index])
    }

    pub(crate) fn walls(&self) -> &[bool] {
        &self.walls
    }

    pub(crate) fn labels(&self) -> &[Option<String>] {
        &self.labels
    }

    /// The rows that [`Self::from_rows`] reads.
    pub(crate) fn text_rows(&self) -> impl Iterator<Item = String> {
        self.walls.chunks(self.cols).map(|row| row.iter().map(|&wall| if wall { '#' } else { '.' }).collect())
    }

    #[inline]
    pub(crate) fn index(&self, cell: Node) -> Option<usize> {
        let (row, col) = (cell.row as usize, cell.col as usize);
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }

    pub(crate) fn cell_at(&self, index: usize) -> Node {
        Node::cell((index / self.cols) as i32, (index % self.cols) as i32)
    }

    pub(super) fn label(&self, cell: Node) -> Option<&str> {
        self.labels.get(self.index(cell)?)?.as_deref().map(plain_label)
    }

    pub(super) fn labelled(&self, label: &str) -> Option<Node> {
        self.by_label.get(plain_label(label)).copied()
    }
}

/// A label without the zeros that pad a number: `00` is `0`.
pub(crate) fn plain_label(label: &str) -> &str {
    if label.is_empty() || !label.bytes().all(|byte| byte.is_ascii_digit()) {
        return label;
    }
    &label[label.find(|digit| digit != '0').unwrap_or(label.len() - 1)..]
}
