//! How people type a node and how they see one.

use super::{Node, Space};
use crate::support::text::{nearest, printable, quoted, regex};
use crate::support::wording::{Setting, aside, either, see, terminal_only, words};
use crate::support::{Error, Result};

/// Which of a cell's two numbers comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Axes {
    /// Row, then column
    #[default]
    #[cfg_attr(feature = "cli", value(name = "rc"))]
    #[serde(rename = "rc")]
    RowColumn,
    /// Column (x), then row (y)
    #[cfg_attr(feature = "cli", value(name = "xy"))]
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
        let (row, col) = cell.as_cell().unwrap_or_default();
        self.arranged(row.saturating_add(self.base()), col.saturating_add(self.base()))
    }

    pub(crate) fn show(self, cell: Node) -> String {
        written(|out| self.push(cell, out))
    }

    fn push(self, cell: Node, out: &mut String) {
        if cell.is_unnamed() {
            return out.push('?');
        }
        let ((first, second), mut digits) = (self.numbers(cell), itoa::Buffer::new());
        out.push('(');
        out.push_str(digits.format(first));
        out.push(',');
        out.push_str(digits.format(second));
        out.push(')');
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
        self.space.label(node).map_or_else(|| self.item(node), |label| printable(label).into_owned())
    }

    /// A node among others, in quotes where it could be taken for two or for none.
    pub fn item(self, node: Node) -> String {
        written(|out| self.push_item(node, out))
    }

    fn push_item(self, node: Node, out: &mut String) {
        if let Some(puzzle) = self.space.as_puzzle() {
            return puzzle.push_name(node, out);
        }
        let Some(label) = self.space.label(node) else { return self.coordinates.push(node, out) };
        let quote = if matches!(label, "" | "-" | "…") || label.contains([' ', ',']) { "\"" } else { "" };
        out.extend([quote, &printable(label), quote]);
    }

    /// Nodes with spaces between them, or `-` for none.
    pub fn list(self, nodes: &[Node]) -> String {
        self.list_by(nodes.len(), DEFAULT_MAX_LIST, |index| nodes[index])
    }

    pub fn list_by(self, len: usize, most: usize, node_at: impl Fn(usize) -> Node) -> String {
        written(|out| self.push_list(len, most, node_at, out))
    }

    /// Appends what [`Self::list_by`] gives. A long table spends most of its time here.
    pub fn push_list(self, len: usize, most: usize, node_at: impl Fn(usize) -> Node, out: &mut String) {
        push_abridged(len, most, " ", out, |index, out| self.push_item(node_at(index), out));
    }

    /// `0 -> 3 -> 6`.
    pub fn path(self, nodes: &[Node], most: usize) -> String {
        Self::abridged(nodes.len(), most, " -> ", |index| self.of(nodes[index]))
    }

    /// A list longer than `most` shows its ends and its length; 0 means no cap.
    pub fn abridged(len: usize, most: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
        written(|out| push_abridged(len, most, separator, out, |index, out| out.push_str(&item(index))))
    }

    /// The open nodes that somebody typed as a `role`: several if it is a puzzle's state with a `*`.
    pub fn find_all(self, typed: &str, role: &str) -> Result<Vec<Node>> {
        let Some(puzzle) = self.space.as_puzzle() else { return Ok(vec![self.find(typed, role)?]) };
        let states = puzzle.states(typed)?;
        let open: Vec<Node> = states.iter().copied().filter(|&state| !self.space.is_wall(state)).collect();
        self.require_open(open.first().map_or(states[0], |&state| state), role).map(|()| open)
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
            let (end, symbol) = settings_of(role);
            let typed = terminal_only(words![end, " "]);
            error = error.help(words![
                "type a cell as ",
                aside(typed),
                form,
                aside(words![", or name a value with ", symbol])
            ]);
        }
        error
    }

    pub fn require_open(self, node: Node, role: &str) -> Result<()> {
        let with_setting = || aside(words![" with ", settings_of(role).0]);
        let (fault, remedy) = match (self.space.contains(node), self.space.as_grid()) {
            (true, _) if !self.space.is_wall(node) => return Ok(()),
            (true, None) => (
                "is a dead end",
                words![
                    "choose another state",
                    with_setting(),
                    either(
                        terminal_only(words![", or drop its ", Setting::DeadEnds]),
                        ", or take it out of the dead ends"
                    )
                ],
            ),
            (true, _) => ("is a wall", words!["choose an open cell", with_setting()]),
            (false, None) => (
                "is not here",
                format!("choose one of the {}'s {}", self.space.kind(), self.space.plural()).into(),
            ),
            (false, Some(grid)) => {
                let [first, last] =
                    [0, grid.cell_count() - 1].map(|end| self.coordinates.show(grid.cell_at(end)));
                let legend = self.coordinates.legend();
                (
                    "is outside the grid",
                    words![
                        format!("cells are ({legend}), from {first} to {last}"),
                        see([Setting::CellBase, Setting::CellCoords])
                    ],
                )
            }
        };
        Err(Error::new(format!("the {role} {} {fault}", self.of(node))).help(remedy))
    }
}

/// The settings that give a `start` or a `goal`: as a node, and as the value in its cell.
fn settings_of(role: &str) -> (Setting, Setting) {
    if role == "goal" { (Setting::Goal, Setting::GoalSymbol) } else { (Setting::Start, Setting::StartSymbol) }
}

fn written(write: impl FnOnce(&mut String)) -> String {
    let mut text = String::new();
    write(&mut text);
    text
}

#[inline]
fn push_abridged(
    len: usize,
    most: usize,
    separator: &str,
    out: &mut String,
    item: impl Fn(usize, &mut String),
) {
    if len == 0 {
        return out.push('-');
    }
    let is_whole = most == 0 || len <= most;
    let push = |index: usize, out: &mut String| {
        out.push_str(if index > 0 { separator } else { "" });
        item(index, out);
    };
    (0..if is_whole { len } else { most.div_ceil(2) }).for_each(|index| push(index, out));
    if !is_whole {
        out.extend([separator, "…"]);
        (len - most / 2..len).for_each(|index| push(index, out));
        out.extend([" (", itoa::Buffer::new().format(len), " in all)"]);
    }
}
