//! The nodes that a search expands more than once, and why the marks did not stop that.

use foldhash::{HashMap, HashSet};

use super::evidence::Evidence;
use crate::probe::Ending;
use crate::probe::events::{Access, is_whole};
use crate::probe::queue::{EntryId, StepId};
use crate::probe::record::Verb;
use crate::probe::site::{Kind, SiteId};
use crate::probe::value::Value;
use crate::search::SkipReason;
use crate::support::text::{counted, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Why {
    /// Only starts are repeated.
    StartUnmarked,
    /// The node was marked, but only after it had joined twice.
    MarkedLate,
    /// The marks are tested, and the node is never found in them.
    MarkNeverFound,
    /// Nothing is tested.
    NoMarks,
    /// The program saw the node's mark and let it through, as one that looks for a cheaper way does.
    OnPurpose,
}

pub(super) struct Repeats {
    /// The first step that expands a node again.
    pub step: StepId,
    pub why: Why,
    /// The read of the marks that let the repeat through.
    pub read: Option<Access>,
    /// Whether some node is expanded again as its own descendant, which can go on for ever.
    pub goes_round: bool,
    /// Whether the queue of that search ran empty.
    pub ends_by_itself: bool,
    nodes: usize,
    expansions: usize,
}

impl Repeats {
    pub fn find(evidence: &Evidence<'_>) -> Option<Self> {
        let (queue, nodes) = (evidence.queue, &evidence.trace.nodes);
        let mut has_skips = vec![false; queue.steps.len()];
        evidence.trace.skips.iter().for_each(|skip| has_skips[skip.step] |= !skip.refusal.drops_entry);
        let (mut repeats, mut distinct) = (Vec::new(), 0);
        for search in &queue.searches {
            let mut firsts: HashMap<Vec<Value>, EntryId> = HashMap::default();
            for id in search.steps.clone() {
                let (step, state) = (&queue.steps[id], nodes.state(queue.steps[id].entry));
                // A marker between levels only enqueues itself, and an entry that is dropped tries nothing.
                let is_expanded =
                    has_skips[id] || step.children.iter().any(|&child| nodes.state(child) != state);
                if !is_expanded || !state.iter().all(is_whole) {
                    continue;
                }
                let first = *firsts.entry(state).or_insert(step.entry);
                if first != step.entry && queue.entries[step.entry].parent.is_some() {
                    repeats.push((id, first));
                }
            }
            distinct += firsts.len();
        }
        let of_others = repeats.iter().find(|&&(_, first)| queue.entries[first].parent.is_some());
        let &(step, first) = of_others.or(repeats.first())?;
        let search = &queue.searches[queue.search_of(step)];
        let is_own_ancestor = |&(step, _): &(StepId, EntryId)| {
            let entry = queue.steps[step].entry;
            let ancestors = std::iter::successors(queue.parent_of(entry), |&it| queue.parent_of(it));
            ancestors.take(MOST_ANCESTORS).any(|it| nodes.state(it) == nodes.state(entry))
        };
        let again = queue.steps[step].entry;
        let read = evidence
            .mark_read(again)
            .or_else(|| evidence.reads_before(again).into_iter().find(|read| is_blank(evidence, read)));
        Some(Self {
            step,
            why: why(evidence, first, read.as_ref(), of_others.is_none() && !has_more_to_come(evidence)),
            read,
            goes_round: repeats.iter().take(MOST_ANCESTORS).any(is_own_ancestor),
            ends_by_itself: !search.is_cut
                && queue.entries[search.entries.clone()].iter().all(|it| it.step.is_some()),
            nodes: distinct,
            expansions: distinct + repeats.len(),
        })
    }

    /// A sentence on the work that was wasted.
    pub fn cost(&self, evidence: &Evidence<'_>) -> String {
        let is_cut = evidence.queue.searches.iter().any(|search| search.is_cut);
        let part = if is_cut { "In the part that was recorded" } else { "On this input" };
        format!(
            "{part}, the program tries the neighbours of a node {} times, for only {}.",
            grouped(self.expansions),
            counted(self.nodes, "node")
        )
    }
}

/// A cycle that is longer than this, or comes after so many repeats, is not looked for. That keeps the work linear.
const MOST_ANCESTORS: usize = 200;

fn why(evidence: &Evidence<'_>, first: EntryId, read: Option<&Access>, is_only_starts: bool) -> Why {
    let (queue, lookups) = (evidence.queue, &evidence.lookups);
    let refuses_visited =
        evidence.trace.skips.iter().any(|skip| skip.reason == Some(SkipReason::AlreadyVisited));
    let is_written = read.is_some_and(|read| lookups.is_written(&read.table));
    if is_only_starts && (is_written || evidence.code.language.is_none()) {
        return Why::StartUnmarked;
    }
    let Some(read) = read else { return Why::NoMarks };
    // `if bank[gene]` lets a node through each time by the same count. If the search never ends, that is no mark.
    let count = |time: usize| evidence.record.value(time).as_integer().filter(|&count| count > 0);
    let is_same_count = count(read.time).is_some()
        && evidence.mark_read(first).is_some_and(|it| count(it.time) == count(read.time));
    if is_same_count && matches!(evidence.trial.outcome.ending, Ending::Stopped(_)) {
        return Why::NoMarks;
    }
    let began = queue.entries[first].parent.map_or(0, |step| queue.steps[step].times.start);
    if lookups.last_write(read.time).is_some_and(|write| write >= began) {
        // A set of arrays, or of objects with no `equals`, holds the node and does not find it.
        let is_missed = !refuses_visited
            && evidence.record.value_text(read.time) == "false"
            && evidence.code[read.site].kind != Kind::Index;
        return if is_missed { Why::MarkNeverFound } else { Why::OnPurpose };
    }
    match lookups.next_write(read.time) {
        // `seen[r][c] = True` beside the enqueue marks only those nodes that enqueue another.
        None if late_write(evidence, read).is_some() => Why::MarkedLate,

        None => Why::MarkNeverFound,
        Some(write) if queue.step_at(write) == queue.entries[first].step => Why::MarkedLate,
        // It is marked at the end of its level, so that every shortest path to it is kept.
        Some(_) => Why::OnPurpose,
    }
}

/// The site that writes to the table of a read for the node which is being expanded, and not for its neighbour.
pub(super) fn late_write(evidence: &Evidence<'_>, read: &Access) -> Option<SiteId> {
    let is_late = |&(step, time): &(StepId, usize)| {
        let write = evidence.lookups.access(time);
        write.table == read.table && write.keys == evidence.trace.nodes.node(evidence.queue.steps[step].entry)
    };
    let write = evidence.lookups.next_write(read.time);
    Some(evidence.record[write.or_else(|| Some(evidence.in_steps(Verb::Store).find(is_late)?.1))?].site)
}

/// A search that was stopped may have had other repeats ahead of it.
fn has_more_to_come(evidence: &Evidence<'_>) -> bool {
    let mut seen = HashSet::default();
    let children =
        (0..evidence.queue.entries.len()).filter(|&it| evidence.queue.entries[it].parent.is_some());
    !children
        .into_iter()
        .all(|entry| seen.insert((evidence.trace.search_of_entry(entry), evidence.trace.nodes.state(entry))))
}

/// Whether a read found a set without the node, or a flag that is not set, in a table that holds marks and not a maze.
fn is_blank(evidence: &Evidence<'_>, read: &Access) -> bool {
    let is_maze = evidence
        .trace
        .mazes
        .iter()
        .flatten()
        .any(|maze| maze.site == read.site && maze.grid().wall_count() > 0);
    let is_wall_test = evidence.trace.skips.iter().any(|skip| {
        skip.reason == Some(SkipReason::Wall) && skip.reads.iter().any(|it| it.site == read.site)
    });
    let is_of_node =
        evidence.trace.nodes.keys.contains_key(&read.site) || evidence.code[read.site].kind == Kind::Member;
    is_of_node && !is_maze && !is_wall_test && evidence.record.value(read.time).is_falsy()
}
