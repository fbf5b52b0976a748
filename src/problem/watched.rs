//! The searches of somebody's own program, as a source of events like any other.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::dry_run::{Action, DryRun, WatchedEvent, WatchedSearch};
use crate::search::{Ended, Event, SkipReason};
use crate::space::{Move, Node, Space};
use crate::support::text::counted;
use crate::support::wording::{Setting, aside, command, either, terminal_only, words};
use crate::support::{Error, Result};

/// One search of a dry run, or all of them if they are islands, or none if it has none.
#[derive(Debug)]
pub(crate) struct Watched {
    pub run: Arc<DryRun>,
    /// Their places in the run's list.
    pub searches: Range<usize>,
    /// Whether the user asked for this search alone.
    pub is_chosen: bool,
    pub seen: Vec<Seen>,
}

/// An event, with what a replay of it needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seen {
    pub event: Event,
    /// The place of its search in the run's list.
    pub search: usize,
    /// Its place in that search.
    pub index: usize,
    /// For a dequeue, the number of entries ahead of the one that it takes.
    pub ahead: usize,
}

impl Watched {
    /// `number` counts from 1. Without one, it is the first search, or all if they are islands.
    pub fn new(run: &Arc<DryRun>, number: Option<usize>) -> Result<Self> {
        let count = run.searches.len();
        let searches = match number {
            Some(_) if count == 0 => return Err(no_search()),
            Some(number) if number == 0 || number > count => {
                let held = counted(count, "search");
                return Err(Error::new(format!("there is no search {number}: this trace holds {held}"))
                    .help(words!["choose ", Setting::Search, format!(" from 1 to {count}")]));
            }
            Some(number) => number - 1..number,
            None if are_islands(&run.searches) => 0..count,
            None => 0..1,
        };
        let mut seen = Vec::new();
        for search in searches.clone() {
            follow(&run.searches[search], search, &mut seen)?;
        }
        Ok(Self { run: Arc::clone(run), searches, is_chosen: number.is_some(), seen })
    }

    pub fn first(&self) -> Option<&WatchedSearch> {
        self.run.searches.get(self.searches.start)
    }

    /// Fails if no search was found in the program.
    pub fn require_search(&self) -> Result<()> {
        if self.searches.is_empty() { Err(no_search()) } else { Ok(()) }
    }

    /// Whether the user chose no search, and there are others than these. An output that can, shows them all.
    pub fn leaves_out_searches(&self) -> bool {
        !self.is_chosen && self.searches.len() < self.run.searches.len()
    }

    /// The event at this place, with its line and its test.
    pub fn original(&self, index: usize) -> Option<&WatchedEvent> {
        self.seen.get(index).map(|seen| &self.run.searches[seen.search].events[seen.index])
    }

    /// The nodes that were enqueued before the first dequeue.
    pub fn starts(&self) -> impl Iterator<Item = Node> {
        let opening = self.seen.iter().map(|seen| seen.event).take_while(|event| !event.is_dequeue());
        opening.filter(|event| event.is_start()).map(Event::node)
    }

    /// The moves that were tried on a grid, in the order first seen. `None` if they are no list of moves.
    pub fn moves(&self) -> Option<Vec<Move>> {
        let mut known = HashSet::default();
        let tried =
            self.seen.iter().filter_map(|seen| Move::between(seen.event.origin()?, seen.event.node()));
        let moves: Vec<Move> = tried.filter(|step| known.insert((step.down(), step.right()))).collect();
        Move::validate(&moves).ok().map(|()| moves)
    }

    /// How the events end. Why the program left its loop is not known.
    pub fn ended(&self) -> Ended {
        self.run.searches[self.searches.clone()].last().map_or(Ended::Exhausted, WatchedSearch::ended)
    }
}

impl WatchedSearch {
    pub fn dequeues(&self) -> usize {
        self.events.iter().filter(|seen| seen.event().is_dequeue()).count()
    }

    /// The distinct nodes that it enqueued.
    pub fn reached(&self) -> HashSet<Node> {
        self.events.iter().filter_map(|seen| seen.event().enqueued()).collect()
    }

    pub fn ended(&self) -> Ended {
        let enqueues = self.events.iter().filter_map(|seen| seen.event().enqueued()).count();
        if self.is_cut {
            Ended::Limit
        } else if enqueues == self.dequeues() {
            Ended::Exhausted
        } else {
            Ended::Stopped
        }
    }

    pub fn has_space_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.space, &other.space) || self.space == other.space
    }
}

impl WatchedEvent {
    pub fn event(&self) -> Event {
        match self.action {
            Action::Enqueue { node, from, dist } => Event::Enqueue { node, from, dist },
            Action::Dequeue { node, dist } => Event::Dequeue { node, dist },
            Action::Skip { node, from, reason, .. } => Event::Skip {
                node: node.unwrap_or(Node::UNNAMED),
                from,
                reason: reason.unwrap_or(SkipReason::Other),
            },
        }
    }

    /// The text of the condition that decided a skip, if it is known.
    pub fn test(&self) -> Option<&str> {
        match &self.action {
            Action::Skip { test, .. } if !test.is_empty() => Some(test),
            _ => None,
        }
    }
}

fn no_search() -> Error {
    Error::new("no search was found in this program").help(either(
        terminal_only("its lines are shown by `table --per line`, `walk` and `export --format html`"),
        "its lines are shown by the player, the walkthrough and a table with a row for each line",
    ))
}

/// Whether the searches share one space out between them, each after the one before has emptied its queue.
fn are_islands(searches: &[WatchedSearch]) -> bool {
    let follows = |pair: &[WatchedSearch]| {
        let last = pair[0].events.iter().rev().find_map(|seen| seen.statement);
        let next = pair[1].events.first().and_then(|seen| seen.statement);
        let is_nested = next.is_some() && next < last;
        pair[0].has_space_of(&pair[1]) && pair[0].ended() == Ended::Exhausted && !is_nested
    };
    let mut owners = HashMap::default();
    let mut is_on_new_ground = |(number, search): (usize, &WatchedSearch)| {
        search.reached().into_iter().all(|node| owners.insert(node, number).is_none())
    };
    searches.windows(2).all(follows) && searches.iter().enumerate().all(&mut is_on_new_ground)
}

/// Adds the events of a search to `seen`. Fails on one that no queue could give.
fn follow(search: &WatchedSearch, place: usize, seen: &mut Vec<Seen>) -> Result<()> {
    let fault = |index: usize, what: &str| {
        Error::new(format!("the trace is inconsistent: event {} of search {} {what}", index + 1, place + 1))
            .help(words!["trace the program again", aside(words![" with ", command("run")])])
    };
    if !search.events.first().is_some_and(|first| first.event().is_start()) {
        return Err(fault(0, "is no enqueue of a start"));
    }
    let (mut queue, mut reached, mut took_newest) = (VecDeque::new(), HashSet::default(), false);
    for (index, event) in search.events.iter().map(WatchedEvent::event).enumerate() {
        let is_unnamed_skip = event.node().is_unnamed() && event.reason().is_some();
        if matches!(*search.space, Space::Puzzle(_))
            || !(is_unnamed_skip || search.space.may_lead_to(event.node()))
        {
            return Err(fault(index, "names no cell of a grid and no vertex of a graph"));
        }
        if event.origin().is_some_and(|from| !reached.contains(&from)) {
            return Err(fault(index, "comes from a node that was never enqueued"));
        }
        let mut ahead = 0;
        match event {
            Event::Enqueue { node, dist, .. } => {
                reached.insert(node);
                queue.push_back((node, dist));
            }
            Event::Dequeue { node, dist } => {
                ahead = place_in(&queue, (node, dist), took_newest)
                    .ok_or_else(|| fault(index, "dequeues a node that is not in the queue"))?;
                if queue.len() > 1 {
                    took_newest = ahead + 1 == queue.len();
                }
                queue.remove(ahead);
            }
            Event::Skip { .. } => {}
        }
        seen.push(Seen { event, search: place, index, ahead });
    }
    Ok(())
}

/// Which entry a dequeue takes. Of two that are alike, it is the one at the end from which the last was taken.
fn place_in(queue: &VecDeque<(Node, u32)>, taken: (Node, u32), took_newest: bool) -> Option<usize> {
    if took_newest && queue.back() == Some(&taken) {
        return Some(queue.len() - 1);
    }
    let same_entry = queue.iter().position(|&entry| entry == taken);
    same_entry.or_else(|| queue.iter().position(|entry| entry.0 == taken.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dequeue_takes_the_entry_with_its_distance_and_keeps_to_its_end() {
        let (a, b) = (Node::cell(0, 0), Node::cell(0, 1));
        let queue = VecDeque::from([(a, 1), (b, 1), (a, 2), (a, 1)]);
        assert_eq!(place_in(&queue, (a, 2), false), Some(2));
        assert_eq!(place_in(&queue, (a, 1), false), Some(0));
        assert_eq!(place_in(&queue, (a, 1), true), Some(3));
        assert_eq!(place_in(&queue, (b, 7), true), Some(1));
        assert_eq!(place_in(&queue, (Node::cell(5, 5), 1), true), None);
    }
}
