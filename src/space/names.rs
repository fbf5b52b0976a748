//! How people type a node and how they see one.

use super::{Node, Space};
use crate::error::{Error, Result};
use crate::text::{nearest, printable, quoted, regex};

/// Which of a cell's two numbers comes first.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize,
)]
#[non_exhaustive]
pub enum Axes {
    /// Row, then column
    #[default]
    #[value(name = "rc")]
    #[serde(rename = "rc")]
    RowColumn,
    /// Column (x), then row (y)
    #[value(name = "xy")]
    #[serde(rename = "xy")]
    Xy,
}

/// How cells are typed and shown. A saved trace always counts from 0, row first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coordinates {
    /// Which number comes first.
    pub axes: Axes,
    /// Whether the first row and column are 1, not 0.
    pub one_based: bool,
}

impl Coordinates {
    pub(crate) fn base(self) -> i32 {
        i32::from(self.one_based)
    }

    fn arranged<T>(self, first: T, second: T) -> (T, T) {
        if self.axes == Axes::Xy { (second, first) } else { (first, second) }
    }

    pub(crate) fn cell(self, first: i32, second: i32) -> Node {
        let (row, col) = self.arranged(first, second);
        Node::cell(row.saturating_sub(self.base()), col.saturating_sub(self.base()))
    }

    /// The inverse of [`Self::cell`].
    pub(crate) fn numbers(self, cell: Node) -> (i32, i32) {
        self.arranged(cell.row.saturating_add(self.base()), cell.col.saturating_add(self.base()))
    }

    pub(crate) fn show(self, cell: Node) -> String {
        let (first, second) = self.numbers(cell);
        format!("({first},{second})")
    }

    pub(crate) fn legend(self) -> &'static str {
        if self.axes == Axes::Xy { "x,y" } else { "row,column" }
    }
}

/// The most nodes that a list shows unless told otherwise.
pub(crate) const DEFAULT_MAX_LIST: usize = 12;

/// The nodes of one space, as people write them.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub space: &'a Space,
    pub coordinates: Coordinates,
}

impl<'a> Names<'a> {
    pub fn new(space: &'a Space, coordinates: Coordinates) -> Self {
        Self { space, coordinates }
    }

    /// A node on its own, safe to print.
    pub fn of(self, node: Node) -> String {
        self.space
            .label(node)
            .map_or_else(|| self.coordinates.show(node), |label| printable(label).into_owned())
    }

    /// A node among others, in quotes where it could be taken for two or for none.
    pub fn item(self, node: Node) -> String {
        let splits = |label: &str| matches!(label, "" | "-" | "…") || label.contains([' ', ',']);
        if self.space.label(node).is_some_and(splits) {
            format!("\"{}\"", self.of(node))
        } else {
            self.of(node)
        }
    }

    /// Nodes with spaces between them, or `-` for none.
    pub fn list(self, nodes: &[Node]) -> String {
        self.list_by(nodes.len(), DEFAULT_MAX_LIST, |index| nodes[index])
    }

    pub fn list_by(self, len: usize, most: usize, node_at: impl Fn(usize) -> Node) -> String {
        Self::abridged(len, most, " ", |index| self.item(node_at(index)))
    }

    /// `0 -> 3 -> 6`.
    pub fn path(self, nodes: &[Node], most: usize) -> String {
        Self::abridged(nodes.len(), most, " -> ", |index| self.of(nodes[index]))
    }

    /// A list longer than `most` shows its ends and its length; 0 means no cap.
    pub fn abridged(len: usize, most: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
        if len == 0 {
            return "-".to_owned();
        }
        if most == 0 || len <= most {
            return (0..len).map(item).collect::<Vec<_>>().join(separator);
        }
        let mut shown: Vec<String> = (0..most.div_ceil(2)).map(&item).collect();
        shown.push("…".to_owned());
        shown.extend((len - most / 2..len).map(&item));
        format!("{} ({len} in all)", shown.join(separator))
    }

    /// The open node that somebody typed as a `role`, which is `start` or `goal`.
    pub fn find(self, typed: &str, role: &str) -> Result<Node> {
        let named = self.space.node(typed).or_else(|| self.space.node(typed.trim()));
        let node = named.or_else(|| self.typed_cell(typed)).ok_or_else(|| self.unknown(typed, role))?;
        self.require_open(node, role)?;
        Ok(node)
    }

    /// The node that somebody most likely means, whatever the letter case and the marks round it.
    pub fn recognise(self, typed: &str) -> Option<Node> {
        let bare = typed.trim_matches(|c: char| c.is_whitespace() || "'\"`()[]{}<>.".contains(c));
        let any_case = || {
            let bare = bare.to_lowercase();
            let mut alike = self.space.nodes().filter(|&node| {
                self.space.label(node).is_some_and(|label| printable(label).to_lowercase() == bare)
            });
            alike.next().filter(|_| alike.next().is_none())
        };
        let worded = || {
            regex!(r"(?i)^(?:node|vertex|cell|it is|it's) +(.+)$")
                .captures(bare)
                .and_then(|found| self.space.node(&found[1]).or_else(|| self.typed_cell(&found[1])))
        };
        self.space
            .node(typed)
            .or_else(|| self.space.node(bare))
            .or_else(|| self.typed_cell(bare))
            .or_else(any_case)
            .or_else(worded)
    }

    pub fn typed_cell(self, typed: &str) -> Option<Node> {
        self.space.as_grid()?;
        let numbers = regex!(r"^[ (\[]*(-?[0-9]+) *[,; ] *(-?[0-9]+)[ )\]]*$").captures(typed)?;
        Some(self.coordinates.cell(numbers[1].parse().ok()?, numbers[2].parse().ok()?))
    }

    fn unknown(self, typed: &str, role: &str) -> Error {
        let mut error =
            Error::new(format!("the {role} {} is not a {} here", quoted(typed), self.space.noun()));
        if let Some(name) = nearest(typed, self.space.nodes().filter_map(|node| self.space.label(node))) {
            error = error.help(format!("the nearest name is {}", quoted(name)));
        }
        if self.space.is_grid() {
            let form = self.coordinates.legend().to_uppercase();
            error =
                error.help(format!("type a cell as --{role} {form}, or name a value with --{role}-symbol"));
        }
        error
    }

    pub fn require_open(self, node: Node, role: &str) -> Result<()> {
        let (fault, remedy) = match (self.space.index(node), self.space.as_grid()) {
            (Some(_), _) if !self.space.is_wall(node) => return Ok(()),
            (Some(_), _) => ("is a wall", format!("choose an open cell with --{role}")),
            (None, None) => ("is not in the graph", "choose one of its vertices".to_owned()),
            (None, Some(grid)) => {
                let [first, last] =
                    [0, grid.walls().len() - 1].map(|end| self.coordinates.show(grid.cell_at(end)));
                let legend = self.coordinates.legend();
                (
                    "is outside the grid",
                    format!("cells are ({legend}), from {first} to {last}; see --base and --coords"),
                )
            }
        };
        Err(Error::new(format!("the {role} {} {fault}", self.of(node))).help(remedy))
    }
}
