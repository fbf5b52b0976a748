//! What is searched: a grid or a graph.

mod graph;
mod grid;
mod names;

pub use graph::Graph;
pub use grid::Grid;
pub(crate) use grid::plain_label;
pub use names::{Axes, Coordinates};
pub(crate) use names::{DEFAULT_MAX_LIST, Names};

/// A cell or a vertex. A cell can lie outside its grid, as a skipped neighbour may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node {
    pub(crate) row: i32,
    pub(crate) col: i32,
}

/// No cell has this column, so a node with it is the vertex numbered `row`.
const VERTEX: i32 = i32::MIN;

impl Node {
    /// The cell at a row and a column, both counted from 0.
    pub fn cell(row: i32, col: i32) -> Self {
        Self { row, col: col.max(VERTEX + 1) }
    }

    /// The row and column, or `None` for a vertex.
    pub fn as_cell(self) -> Option<(i32, i32)> {
        (self.col != VERTEX).then_some((self.row, self.col))
    }

    pub(crate) fn vertex(index: usize) -> Self {
        Self { row: index as i32, col: VERTEX }
    }

    pub(crate) fn as_vertex(self) -> Option<usize> {
        (self.col == VERTEX).then_some(self.row as usize)
    }
}

/// A grid or a graph.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Space {
    /// Cells in rows and columns, some of them walls.
    Grid(Grid),
    /// Named vertices and the edges between them.
    Graph(Graph),
}

impl Space {
    /// The number of vertices, or of cells with the walls included.
    pub fn vertex_count(&self) -> usize {
        match self {
            Self::Grid(grid) => grid.rows() * grid.cols(),
            Self::Graph(graph) => graph.vertex_count(),
        }
    }

    /// The vertex with this name, or the cell with this label.
    pub fn node(&self, name: &str) -> Option<Node> {
        match self {
            Self::Grid(grid) => grid.labelled(name),
            Self::Graph(graph) => graph.vertex(name),
        }
    }

    /// A vertex's name, a cell's label, or else `(row,col)`.
    pub fn name(&self, node: Node) -> String {
        self.label(node).map_or_else(|| Coordinates::default().show(node), str::to_owned)
    }

    pub(crate) fn label(&self, node: Node) -> Option<&str> {
        match self {
            Self::Grid(grid) => grid.label(node),
            Self::Graph(graph) => graph.name(node),
        }
    }

    pub(crate) fn as_grid(&self) -> Option<&Grid> {
        if let Self::Grid(grid) = self { Some(grid) } else { None }
    }

    pub(crate) fn as_graph(&self) -> Option<&Graph> {
        if let Self::Graph(graph) = self { Some(graph) } else { None }
    }

    pub(crate) fn is_grid(&self) -> bool {
        self.as_grid().is_some()
    }

    /// What people call one node of it.
    pub(crate) fn noun(&self) -> &'static str {
        if self.is_grid() { "cell" } else { "vertex" }
    }

    pub(crate) fn plural(&self) -> &'static str {
        if self.is_grid() { "cells" } else { "vertices" }
    }

    /// A node's place among [`Self::nodes`].
    pub(crate) fn index(&self, node: Node) -> Option<usize> {
        match self {
            Self::Grid(grid) => grid.index(node),
            Self::Graph(graph) => node.as_vertex().filter(|&index| index < graph.vertex_count()),
        }
    }

    /// Every cell row by row, or every vertex in the order named.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node> {
        (0..self.vertex_count()).map(move |index| match self {
            Self::Grid(grid) => grid.cell_at(index),
            Self::Graph(_) => Node::vertex(index),
        })
    }

    pub(crate) fn is_wall(&self, node: Node) -> bool {
        self.as_grid().is_some_and(|grid| grid.is_wall(node))
    }

    /// The top-left cell, the lowest vertex of a numbered graph, or else the first one named.
    pub(crate) fn default_start(&self) -> Option<Node> {
        let numbered = |node: Node| Some((self.label(node)?.parse::<i64>().ok()?, node));
        if !self.is_grid() && self.nodes().all(|node| numbered(node).is_some()) {
            return self.nodes().filter_map(numbered).min().map(|(_, node)| node);
        }
        self.nodes().next()
    }
}

impl From<Grid> for Space {
    fn from(grid: Grid) -> Self {
        Self::Grid(grid)
    }
}

impl From<Graph> for Space {
    fn from(graph: Graph) -> Self {
        Self::Graph(graph)
    }
}
