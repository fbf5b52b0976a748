//! A rectangle of open cells and walls, perhaps with labels.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::{Move, Node, Numbering, Obstacle};
use crate::support::text::quoted;
use crate::support::{Error, Result, limits};

/// A rectangle of open cells and walls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: usize,
    cols: usize,
    walls: Arc<FixedBitSet>,
    /// Walls between cells, if there are any. Each cell has a bit for each of `BARRIER_SIDES`.
    barriers: Option<Arc<FixedBitSet>>,
    labels: Arc<Labels>,
}

/// The cells whose bits fill a word of a bit set.
const WORD: usize = usize::BITS as usize;
const BARRIER_SIDES: [Move; 2] = [Move::new(0, 1), Move::new(1, 0)];

#[derive(Debug, Default, PartialEq, Eq)]
struct Labels {
    /// One for each cell, or empty.
    by_cell: Vec<Option<String>>,
    cells: HashMap<String, Node>,
}

impl Grid {
    /// A grid from rows of `#` (a wall) and `.` (open). [`Input::parse`](crate::Input::parse) reads freer text.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        limits::CELLS.check(rows.len().saturating_mul(cols))?;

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
        }
        let walls = rows.iter().flat_map(|row| row.as_ref().bytes()).map(|symbol| symbol == b'#');
        Self::from_walls(rows.len(), cols, walls)
    }

    /// Takes a flag for each cell, row by row.
    pub(crate) fn from_walls(
        rows: usize,
        cols: usize,
        walls: impl IntoIterator<Item = bool>,
    ) -> Result<Self> {
        if rows * cols == 0 {
            return Err(Error::new("the grid has no cells").help("give it at least one row, such as S..G"));
        }
        let mut bits = FixedBitSet::with_capacity(rows * cols);
        let mut walls = walls.into_iter();
        for word in bits.as_mut_slice() {
            let flags = (0..WORD).zip(&mut walls);
            *word = flags.fold(0, |word, (bit, is_wall)| word | usize::from(is_wall) << bit);
        }
        Ok(Self { rows, cols, walls: Arc::new(bits), barriers: None, labels: Arc::default() })
    }

    /// Takes one label, or none, for each cell in row-major order.
    pub(crate) fn with_labels(mut self, labels: Vec<Option<String>>) -> Result<Self> {
        let mut cells = HashMap::default();
        for (index, label) in labels.iter().enumerate() {
            limits::NAME_BYTES.check(label.as_ref().map_or(0, String::len))?;
            if let Some(label) = label
                && cells.insert(plain_label(label).to_owned(), self.cell_at(index)).is_some()
            {
                return Err(Error::new(format!("two cells have the label {}", quoted(label)))
                    .help("give every cell a label of its own"));
            }
        }
        self.labels = Arc::new(Labels { by_cell: labels, cells });
        Ok(self)
    }

    /// The grid with a thin wall between each of these pairs of adjacent cells.
    ///
    /// ```
    /// use bfs_trace::{Grid, Node, Problem, Rules};
    ///
    /// let (corner, beside) = (Node::cell(0, 0), Node::cell(0, 1));
    /// let grid = Grid::from_rows(&["..", ".."])?.with_barriers([(corner, beside)])?;
    /// assert_eq!(Problem::new(grid, &[corner], &[], Rules::default())?.solve().distance(beside), Some(3));
    /// # Ok::<(), bfs_trace::Error>(())
    /// ```
    pub fn with_barriers(mut self, pairs: impl IntoIterator<Item = (Node, Node)>) -> Result<Self> {
        let mut bits = self
            .barriers
            .as_deref()
            .cloned()
            .unwrap_or_else(|| FixedBitSet::with_capacity(2 * self.cell_count()));
        for (a, b) in pairs {
            bits.insert(self.barrier_bit(a, b).ok_or_else(|| {
                let [a, b] = [a, b].map(|cell| cell.as_cell().unwrap_or_default());
                Error::new(format!("no wall can stand between {a:?} and {b:?}"))
                    .help("name two cells of the grid that share a side")
            })?);
        }
        self.barriers = (!bits.is_clear()).then(|| Arc::new(bits));
        Ok(self)
    }

    fn barrier_bit(&self, a: Node, b: Node) -> Option<usize> {
        let (first, second) = (a.min(b), a.max(b));
        let side = BARRIER_SIDES.iter().position(|&side| Move::between(first, second) == Some(side))?;
        self.numbering().index(second)?;
        Some(2 * self.numbering().index(first)? + side)
    }

    /// Whether a thin wall stands between two cells.
    #[inline(always)]
    pub fn has_barrier(&self, a: Node, b: Node) -> bool {
        self.barriers
            .as_ref()
            .is_some_and(|bits| self.barrier_bit(a, b).is_some_and(|bit| bits.contains(bit)))
    }

    pub(crate) fn has_barriers(&self) -> bool {
        self.barriers.is_some()
    }

    /// The pairs of cells with a thin wall between them, row by row.
    pub(crate) fn barriers(&self) -> impl Iterator<Item = (Node, Node)> {
        self.barriers.iter().flat_map(|bits| bits.ones()).map(|bit| {
            let cell = self.cell_at(bit / 2);
            (cell, BARRIER_SIDES[bit % 2].from(cell))
        })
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
        self.obstacle_at(cell) == Some(Obstacle::Wall)
    }

    pub(crate) fn wall_count(&self) -> usize {
        self.walls.count_ones(..)
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.rows * self.cols
    }

    /// Why a cell cannot be entered: bounds first, then walls.
    #[inline(always)]
    pub(crate) fn obstacle_at(&self, cell: Node) -> Option<Obstacle> {
        let Some(index) = self.numbering().index(cell) else { return Some(Obstacle::OutOfBounds) };
        self.walls.contains(index).then_some(Obstacle::Wall)
    }

    #[inline(always)]
    pub(super) fn moves_from(
        &self,
        cell: Node,
        moves: &[Move],
    ) -> impl Iterator<Item = (Node, Option<Obstacle>)> {
        moves.iter().map(
            #[inline(always)]
            move |step| {
                let next = step.from(cell);
                (
                    next,
                    self.obstacle_at(next).or_else(|| self.has_barrier(cell, next).then_some(Obstacle::Wall)),
                )
            },
        )
    }

    /// The pairs of open cells that a move joins, each pair once.
    pub(crate) fn edges(&self, moves: &[Move]) -> impl Iterator<Item = (Node, Node)> {
        without_reverses(moves).flat_map(move |step| {
            let cells =
                (0..self.rows as i32).flat_map(|row| (0..self.cols as i32).map(move |col| (row, col)));
            let pair =
                move |(row, col)| (Node::cell(row, col), Node::cell(row + step.down(), col + step.right()));
            cells.map(pair).filter(|&(from, to)| {
                self.obstacle_at(from).is_none()
                    & self.obstacle_at(to).is_none()
                    & !self.has_barrier(from, to)
            })
        })
    }

    /// The number of [`Self::edges`]. Without thin walls, they are counted for a word of cells at a time.
    pub(crate) fn edge_count(&self, moves: &[Move]) -> usize {
        if self.has_barriers() {
            return self.edges(moves).count();
        }
        // The rows or columns from which a move stays inside the grid.
        let inside =
            |size: usize, by: i32| by.min(0).unsigned_abs() as usize..size.saturating_sub(by.max(0) as usize);
        let mut count = 0;
        for step in without_reverses(moves) {
            let cols = inside(self.cols, step.right());
            let offset = step.down() as isize * self.cols as isize + step.right() as isize;
            for row in inside(self.rows, step.down()) {
                for col in cols.clone().step_by(WORD) {
                    let from = row * self.cols + col;
                    let open = !(self.walls_from(from) | self.walls_from(from.wrapping_add_signed(offset)));
                    let past_the_end = (col + WORD).saturating_sub(cols.end);
                    count += (open << past_the_end).count_ones() as usize;
                }
            }
        }
        count
    }

    /// A word of the walls' bits, of which the lowest is this cell's.
    fn walls_from(&self, index: usize) -> usize {
        let word = |at: usize| self.walls.as_slice().get(at).map_or(0, |&word| word as u128);
        ((word(index / WORD + 1) << WORD | word(index / WORD)) >> (index % WORD)) as usize
    }

    /// Whether the two differ in their labels at most.
    pub(crate) fn has_walls_of(&self, other: &Self) -> bool {
        (self.cols, &self.walls, &self.barriers) == (other.cols, &other.walls, &other.barriers)
    }

    pub(crate) fn labels(&self) -> &[Option<String>] {
        &self.labels.by_cell
    }

    /// The rows that [`Self::from_rows`] reads.
    pub(crate) fn text_rows(&self) -> impl Iterator<Item = String> {
        let symbol = |index: usize| if self.walls.contains(index) { '#' } else { '.' };
        (0..self.rows).map(move |row| (row * self.cols..(row + 1) * self.cols).map(symbol).collect())
    }

    #[inline]
    pub(super) fn numbering(&self) -> Numbering {
        Numbering::RowByRow { rows: self.rows, cols: self.cols }
    }

    pub(crate) fn cell_at(&self, index: usize) -> Node {
        self.numbering().node(index)
    }

    pub(super) fn label(&self, cell: Node) -> Option<&str> {
        self.labels().get(self.numbering().index(cell)?)?.as_deref().map(plain_label)
    }

    pub(super) fn labelled(&self, label: &str) -> Option<Node> {
        self.labels.cells.get(plain_label(label)).copied()
    }
}

/// The moves, with only one of any two that undo each other.
fn without_reverses(moves: &[Move]) -> impl Iterator<Item = Move> {
    moves.iter().copied().filter(|step| *step > step.reversed() || !moves.contains(&step.reversed()))
}

/// A label without the zeros that pad a number: `00` is `0`.
pub(crate) fn plain_label(label: &str) -> &str {
    if label.is_empty() || !label.bytes().all(|byte| byte.is_ascii_digit()) {
        return label;
    }
    &label[label.find(|digit| digit != '0').unwrap_or(label.len() - 1)..]
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn edges_are_counted_as_they_are_listed() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let one_way = vec![Move::new(-1, 0), Move::new(0, -3), Move::new(-2, 5)];
        for (rows, cols) in [(1, 1), (1, 9), (70, 1), (3, 63), (3, 64), (4, 65), (5, 130)] {
            let walls = (0..rows * cols).map(|_| rng.next_u32() % 4 == 0);
            let grid = Grid::from_walls(rows, cols, walls).unwrap();
            for moves in [Move::four(), Move::eight(), Move::knight(), one_way.clone()] {
                assert_eq!(grid.edge_count(&moves), grid.edges(&moves).count(), "{rows} x {cols}, {moves:?}");
            }
        }
    }
}
