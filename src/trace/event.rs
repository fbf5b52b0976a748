//! An event as JSON. Events are nearly all of a trace, so they are put together from ready-made pieces.

use std::io;

use super::layout::Layout;
use crate::search::{Event, SkipReason};
use crate::space::{Node, Space};

/// The rows and columns below this number have a piece. `[99999,` fits in one.
const MOST_PIECES: usize = 100_000;

pub(super) struct EventWriter<'a> {
    space: &'a Space,
    layout: &'a Layout,
    /// What stands between two events, once the first is written.
    separator: Option<Piece>,
    /// `[3,` for row 3.
    rows: Vec<Piece>,
    /// `4]` for column 4.
    cols: Vec<Piece>,
}

impl<'a> EventWriter<'a> {
    pub fn new(space: &'a Space, layout: &'a Layout) -> Self {
        let (rows, cols) = space.as_grid().map_or((0, 0), |grid| (grid.rows(), grid.cols()));
        Self {
            space,
            layout,
            separator: None,
            rows: (0..rows.min(MOST_PIECES)).map(|row| Piece::new(&format!("[{row},"))).collect(),
            cols: (0..cols.min(MOST_PIECES)).map(|col| Piece::new(&format!("{col}]"))).collect(),
        }
    }

    /// Appends the event, after what the layout puts before it.
    #[inline(always)]
    pub fn push(&mut self, event: Event, out: &mut Vec<u8>) -> io::Result<()> {
        if let Some(separator) = &self.separator {
            separator.push(out);
        } else {
            out.extend_from_slice(self.layout.open.as_bytes());
            self.separator = Some(Piece::new(self.layout.events));
        }
        match event {
            Event::Enqueue { node, from, dist } => {
                out.extend_from_slice(br#"{"event":"enqueue","node":"#);
                self.push_move(node, from, out)?;
                push_distance(dist, out);
            }
            Event::Dequeue { node, dist } => {
                out.extend_from_slice(br#"{"event":"dequeue","node":"#);
                self.push_node(node, out)?;
                push_distance(dist, out);
            }
            Event::Skip { node, from, reason } => {
                out.extend_from_slice(br#"{"event":"skip","node":"#);
                self.push_move(node, from, out)?;
                push_reason(reason, out);
            }
        }
        Ok(())
    }

    /// The node, and whence it was tried. A move off a puzzle's board leads to no state, so it names the one it left.
    #[inline(always)]
    fn push_move(&self, node: Node, from: Option<Node>, out: &mut Vec<u8>) -> io::Result<()> {
        let Some(from) = from else { return self.push_node(node, out) };
        self.push_node(if node.is_off_board() { from } else { node }, out)?;
        out.extend_from_slice(br#","from":"#);
        self.push_node(from, out)?;
        if self.space.as_puzzle().is_some() {
            out.extend_from_slice(br#","move":"#);
            serde_json::to_writer(out, &self.space.move_name(from, node))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn push_node(&self, node: Node, out: &mut Vec<u8>) -> io::Result<()> {
        // A negative number becomes a huge one, and has no piece.
        let pieces = |(row, col): (i32, i32)| self.rows.get(row as usize).zip(self.cols.get(col as usize));
        let Some((row, col)) = node.as_cell().and_then(pieces) else { return self.serialize_node(node, out) };
        row.push(out);
        col.push(out);
        Ok(())
    }

    fn serialize_node(&self, node: Node, out: &mut Vec<u8>) -> io::Result<()> {
        Ok(match (node.as_cell(), self.space.label(node)) {
            (Some(cell), _) => serde_json::to_writer(out, &cell),
            (None, Some(name)) => serde_json::to_writer(out, name),
            (None, None) => serde_json::to_writer(out, &self.space.name(node)),
        }?)
    }
}

/// Ends an enqueue or a dequeue.
#[inline(always)]
fn push_distance(dist: u32, out: &mut Vec<u8>) {
    out.extend_from_slice(br#","dist":"#);
    out.extend_from_slice(itoa::Buffer::new().format(dist).as_bytes());
    out.push(b'}');
}

/// Ends a skip.
#[inline(always)]
fn push_reason(reason: SkipReason, out: &mut Vec<u8>) {
    match reason {
        SkipReason::OutOfBounds => out.extend_from_slice(br#","reason":"out_of_bounds"}"#),
        SkipReason::Wall => out.extend_from_slice(br#","reason":"wall"}"#),
        SkipReason::AlreadyVisited => out.extend_from_slice(br#","reason":"already_visited"}"#),
        SkipReason::Other => out.extend_from_slice(br#","reason":"other"}"#),
    }
}

/// A text of up to eight bytes. To copy all eight and cut off the padding is quicker than a copy of varying length.
struct Piece {
    padded: [u8; 8],
    len: usize,
}

impl Piece {
    fn new(text: &str) -> Self {
        let mut padded = [0; 8];
        padded[..text.len()].copy_from_slice(text.as_bytes());
        Self { padded, len: text.len() }
    }

    #[inline(always)]
    fn push(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.len;
        out.extend_from_slice(&self.padded);
        out.truncate(end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::space::Grid;

    #[test]
    fn a_cell_reads_the_same_with_a_piece_and_without() {
        let space = Space::Grid(Grid::from_rows(&vec!["."; MOST_PIECES + 1]).unwrap());
        let writer = EventWriter::new(&space, &Layout::LINES);
        let mut out = Vec::new();
        for (row, col) in [(0, 0), (99_999, 0), (100_000, 0), (-1, 0), (10, 1)] {
            writer.push_node(Node::cell(row, col), &mut out).unwrap();
        }
        assert_eq!(out, b"[0,0][99999,0][100000,0][-1,0][10,1]");
    }
}
