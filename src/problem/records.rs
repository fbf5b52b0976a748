//! What a replay knows of each node: its status, its distance and its parent.

use fixedbitset::FixedBitSet;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::space::{Node, Numbering};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Unseen,
    Waiting,
    Dequeued,
}

/// A node's id is its number in the space. One that has no number gets an id after those when it is reached.
#[derive(Clone, Debug)]
pub(super) struct Records {
    numbering: Numbering,
    unnumbered: IndexSet<Node, RandomState>,
    /// By id: the distance, and the parent's id. This is most of a search's memory, and too much for a processor's
    /// cache, so a search only writes it. The two sets below answer its questions.
    records: Vec<[u32; 2]>,
    reached: FixedBitSet,
    dequeued: FixedBitSet,
}

const NO_PARENT: u32 = u32::MAX;

impl Records {
    pub fn new(numbering: Numbering) -> Self {
        Self {
            numbering,
            unnumbered: IndexSet::default(),
            records: vec![[0; 2]; numbering.len()],
            reached: FixedBitSet::with_capacity(numbering.len()),
            dequeued: FixedBitSet::with_capacity(numbering.len()),
        }
    }

    #[inline(always)]
    fn id(&self, node: Node) -> Option<usize> {
        self.numbering
            .index(node)
            .or_else(|| Some(self.numbering.len() + self.unnumbered.get_index_of(&node)?))
    }

    fn node(&self, id: usize) -> Node {
        id.checked_sub(self.numbering.len())
            .map_or_else(|| self.numbering.node(id), |index| self.unnumbered[index])
    }

    #[inline(always)]
    pub fn reached_id(&self, node: Node) -> Option<usize> {
        self.id(node).filter(|&id| self.reached.contains(id))
    }

    /// Keeps a node's first distance and parent, and returns whether these were they.
    #[inline(always)]
    pub fn reach(&mut self, node: Node, dist: u32, parent_id: Option<usize>) -> bool {
        let id = self.id(node).unwrap_or_else(|| self.add_unnumbered(node));
        let is_new = !self.reached.put(id);
        if is_new {
            self.records[id] = [dist, parent_id.map_or(NO_PARENT, |id| id as u32)];
        }
        is_new
    }

    fn add_unnumbered(&mut self, node: Node) -> usize {
        let id = self.records.len();
        self.unnumbered.insert(node);
        self.records.push([0; 2]);
        self.reached.grow(self.records.capacity());
        self.dequeued.grow(self.records.capacity());
        id
    }

    /// Returns the node's id.
    #[inline(always)]
    pub fn note_dequeue(&mut self, node: Node) -> Option<usize> {
        let id = self.id(node)?;
        self.dequeued.insert(id);
        Some(id)
    }

    pub fn status(&self, node: Node) -> Status {
        match self.reached_id(node) {
            None => Status::Unseen,
            Some(id) if self.dequeued.contains(id) => Status::Dequeued,
            Some(_) => Status::Waiting,
        }
    }

    pub fn distance(&self, node: Node) -> Option<u32> {
        self.reached_id(node).map(|id| self.records[id][0])
    }

    pub fn parent(&self, node: Node) -> Option<Node> {
        let parent = self.records[self.reached_id(node)?][1];
        (parent != NO_PARENT).then(|| self.node(parent as usize))
    }

    pub fn farthest(&self) -> Option<u32> {
        // A node that was not reached has 0.
        self.records.iter().map(|&[dist, _]| dist).max().filter(|_| !self.reached.is_clear())
    }

    /// Every node reached, with its distance: the space's own in order, then any cells outside the grid.
    pub fn reached(&self) -> impl Iterator<Item = (Node, u32)> {
        let mut others: Vec<usize> = (self.numbering.len()..self.records.len()).collect();
        others.sort_by_key(|&id| self.node(id).as_cell().map(|(row, col)| (row < 0, col < 0, row, col)));
        let ids = self.reached.ones().take_while(|&id| id < self.numbering.len());
        ids.chain(others).map(|id| (self.node(id), self.records[id][0]))
    }
}
