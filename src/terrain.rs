//! A space as one program sees it: who the neighbours are, and which of them may be entered.
//! Every mistake that is a wrong answer to those two questions is defined here.

use std::sync::Arc;

use crate::event::SkipReason;
use crate::mistake::Mistake;
use crate::moves::Move;
use crate::rules::{Order, Rules};
use crate::space::{Graph, Node, Space};
use crate::text::natural_key;

#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    space: Arc<Space>,
    /// In the order tried; none for a graph.
    moves: Vec<Move>,
    lists: Arc<Lists>,
    /// A graph counts as one column of vertices.
    rows: i32,
    cols: i32,
    bounds: Bounds,
    sees_walls: bool,
    rows_share_marks: bool,
}

/// What a program does about the edges of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bounds {
    Checked,
    Swapped,
    OffByOne,
    /// Any read outside crashes.
    Unchecked,
    /// Python that tests the upper bounds only.
    UpperOnly,
    /// Python that tests no bounds.
    Wrapping,
    /// Python that reads the cell and then tests the bounds, so that only an index too high crashes.
    TestedLate,
}

impl Terrain {
    pub fn new(space: Arc<Space>, rules: &Rules) -> Self {
        let mut moves = if space.is_grid() { rules.moves.clone() } else { Vec::new() };
        arrange(&mut moves, rules.order, |step| *step);
        let one_way = rules.mistake == Some(Mistake::OneWayEdges);
        let lists = space.as_graph().map(|graph| Lists::new(graph, rules.order, one_way)).unwrap_or_default();
        let (rows, cols) =
            space.as_grid().map_or((space.vertex_count(), 1), |grid| (grid.rows(), grid.cols()));
        moves.retain(|&step| rules.mistake != Some(Mistake::MissingMove(step)));
        Self {
            space,
            moves,
            lists: Arc::new(lists),
            rows: rows as i32,
            cols: cols as i32,
            bounds: match rules.mistake {
                Some(Mistake::SwappedBounds) => Bounds::Swapped,
                Some(Mistake::OffByOne) => Bounds::OffByOne,
                Some(Mistake::UncheckedBounds) => Bounds::Unchecked,
                Some(Mistake::NegativeWrap) => Bounds::UpperOnly,
                _ => Bounds::Checked,
            },
            sees_walls: rules.mistake != Some(Mistake::IgnoresWalls),
            rows_share_marks: rules.mistake == Some(Mistake::AliasedRows),
        }
    }

    pub fn with_bounds(&self, bounds: Bounds) -> Self {
        Self { bounds, ..self.clone() }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Everything that is tried from a node, in order, whether or not it can be entered.
    #[inline]
    pub fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> {
        let cells =
            self.moves.iter().map(move |step| Node { row: node.row + step.down, col: node.col + step.right });
        cells.chain(self.lists.of(node).iter().map(|&vertex| Node::vertex(vertex as usize)))
    }

    /// The number of neighbours that a search of every node would try.
    pub fn arc_count(&self) -> usize {
        self.space.vertex_count() * self.moves.len() + self.lists.targets.len()
    }

    /// Why a neighbour cannot be entered: bounds first, then walls.
    #[inline(always)]
    pub fn obstacle(&self, node: Node) -> Option<SkipReason> {
        let grid = self.space.as_grid()?;
        if self.bounds == Bounds::Checked {
            let Some(index) = grid.index(node) else { return Some(SkipReason::OutOfBounds) };
            return (self.sees_walls && grid.walls()[index]).then_some(SkipReason::Wall);
        }
        if !self.passes_bounds_test(node) || !self.can_read(node) {
            return Some(SkipReason::OutOfBounds);
        }
        (self.sees_walls && grid.walls()[self.home(node)]).then_some(SkipReason::Wall)
    }

    /// Whether trying this neighbour reads outside the grid.
    #[inline]
    pub fn crashes_at(&self, node: Node) -> bool {
        match self.bounds {
            Bounds::Checked | Bounds::OffByOne => false,
            Bounds::TestedLate => node.row >= self.rows || node.col >= self.cols,
            _ => self.passes_bounds_test(node) && !self.can_read(node),
        }
    }

    #[inline]
    fn passes_bounds_test(&self, Node { row, col }: Node) -> bool {
        match self.bounds {
            Bounds::Checked | Bounds::TestedLate => {
                (0..self.rows).contains(&row) && (0..self.cols).contains(&col)
            }
            Bounds::Swapped => (0..self.cols).contains(&row) && (0..self.rows).contains(&col),
            Bounds::OffByOne => (1..self.rows).contains(&row) && (1..self.cols).contains(&col),
            Bounds::UpperOnly => row < self.rows && col < self.cols,
            Bounds::Unchecked | Bounds::Wrapping => true,
        }
    }

    #[inline]
    fn wraps(&self) -> bool {
        matches!(self.bounds, Bounds::UpperOnly | Bounds::Wrapping)
    }

    #[inline]
    fn can_read(&self, Node { row, col }: Node) -> bool {
        let (top, left) = if self.wraps() { (-self.rows, -self.cols) } else { (0, 0) };
        (top..self.rows).contains(&row) && (left..self.cols).contains(&col)
    }

    /// The real cell that a readable one stands for: Python counts a negative index from the end.
    #[inline]
    pub fn wrapped(&self, node: Node) -> Node {
        let Some((row, col)) = node.as_cell() else { return node };
        Node {
            row: if row < 0 { row + self.rows } else { row },
            col: if col < 0 { col + self.cols } else { col },
        }
    }

    /// The index of that real cell, or of the vertex.
    #[inline]
    fn home(&self, node: Node) -> usize {
        let Node { row, col } = self.wrapped(node);
        row as usize * self.cols as usize + col.max(0) as usize
    }

    /// Where the program keeps the mark of a node that it can enter.
    #[inline]
    pub fn mark_slot(&self, node: Node) -> usize {
        if self.rows_share_marks { node.col as usize } else { self.home(node) }
    }

    /// Whether two nodes can have the same mark.
    pub fn shares_marks(&self) -> bool {
        self.rows_share_marks || self.wraps()
    }

    pub fn slot_count(&self) -> usize {
        self.space.vertex_count()
    }

    /// A number for each node that can be queued. A cell with a negative index has its own.
    #[inline]
    pub fn id(&self, node: Node) -> Option<usize> {
        if !self.wraps() {
            return self.space.index(node);
        }
        let quadrant = usize::from(node.row < 0) * 2 + usize::from(node.col < 0);
        self.can_read(node).then(|| quadrant * self.slot_count() + self.home(node))
    }

    pub fn id_count(&self) -> usize {
        self.slot_count() * if self.wraps() { 4 } else { 1 }
    }

    /// The inverse of [`Self::id`].
    pub fn node(&self, id: usize) -> Node {
        let Some(grid) = self.space.as_grid() else { return Node::vertex(id) };
        let (quadrant, cell) = ((id / self.slot_count()) as i32, grid.cell_at(id % self.slot_count()));
        Node::cell(cell.row - quadrant / 2 * self.rows, cell.col - quadrant % 2 * self.cols)
    }
}

/// All the lists of neighbours, end to end.
#[derive(Debug, Default)]
struct Lists {
    offsets: Vec<u32>,
    targets: Vec<u32>,
}

impl Lists {
    fn new(graph: &Graph, order: Order, one_way: bool) -> Self {
        let directions = if graph.is_directed() || one_way { 1 } else { 2 };
        let arcs =
            graph.edges().flat_map(|(a, b)| [(a.row, b.row), (b.row, a.row)].into_iter().take(directions));
        let mut offsets = vec![0u32; graph.vertex_count() + 1];
        arcs.clone().for_each(|(from, _)| offsets[from as usize + 1] += 1);
        (1..offsets.len()).for_each(|vertex| offsets[vertex] += offsets[vertex - 1]);

        let mut targets = vec![0u32; graph.edges().len() * directions];
        let mut free = offsets.clone();
        for (from, to) in arcs {
            targets[free[from as usize] as usize] = to as u32;
            free[from as usize] += 1;
        }
        let name = |&vertex: &u32| natural_key(graph.name(Node::vertex(vertex as usize)).unwrap_or_default());
        offsets
            .windows(2)
            .for_each(|list| arrange(&mut targets[list[0] as usize..list[1] as usize], order, name));
        Self { offsets, targets }
    }

    #[inline]
    fn of(&self, node: Node) -> &[u32] {
        node.as_vertex()
            .map_or(&[], |v| &self.targets[self.offsets[v] as usize..self.offsets[v + 1] as usize])
    }
}

fn arrange<T, K: Ord>(items: &mut [T], order: Order, key: impl Fn(&T) -> K) {
    match order {
        Order::Listed => {}
        Order::Reversed => items.reverse(),
        Order::Sorted => items.sort_by_cached_key(key),
    }
}
