//! The parts of a trace as JSON spells them, and their meaning in our own types.

use serde::{Deserialize, Serialize};

use super::{RawNode, RawSpace, latest_version};
use crate::problem::{Outcome, Problem, Rules, Stop};
use crate::search::{Ended, Event, Mark, SkipReason};
use crate::space::{Axes, Coordinates, Move, Node, Order, Puzzle, Space};

use crate::support::wording::{command, words};
use crate::support::{Error, Result};

pub(crate) fn require_version(format: &str, version: Option<u64>) -> Result<()> {
    let latest = latest_version(format);
    match version {
        Some(version) if (1..=latest).contains(&version) => Ok(()),
        Some(other) => Err(Error::new(format!(
            "this is {format} version {other}, and this release reads versions 1 to {latest}"
        ))
        .help("open it with a newer bfs-trace")),
        None => Err(Error::new("`version` is missing").help("add \"version\": 1")),
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RawRules {
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<(i32, i32)>>,
    order: Order,
    stop: Stop,
    mark: Mark,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    restart: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistake: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_events: Option<usize>,
}

impl RawRules {
    pub fn new(problem: &Problem) -> Self {
        let Rules { ref moves, order, stop, mark, restart, mistake, max_events } = *problem.rules();
        let moves =
            problem.space().is_grid().then(|| moves.iter().map(|step| (step.down(), step.right())).collect());
        Self {
            moves,
            order,
            stop,
            mark,
            restart,
            mistake: mistake.map(|mistake| mistake.to_string()),
            max_events,
        }
    }

    fn resolve(self) -> Result<Rules> {
        let Self { moves, order, stop, mark, restart, mistake, max_events } = self;
        let moves = moves.map_or_else(Move::four, |pairs| {
            pairs.into_iter().map(|(down, right)| Move::new(down, right)).collect()
        });
        Ok(Rules {
            moves,
            order,
            stop,
            mark,
            restart,
            mistake: mistake.map(|name| name.parse()).transpose()?,
            max_events,
        })
    }
}

/// How the sheet that goes with a key names its cells.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RawNaming {
    base: u8,
    coords: Axes,
}

impl RawNaming {
    pub fn new(coordinates: Coordinates) -> Self {
        Self { base: u8::from(coordinates.one_based), coords: coordinates.axes }
    }

    pub fn resolve(self) -> Coordinates {
        Coordinates { axes: self.coords, one_based: self.base == 1 }
    }
}

/// The table of the sheet that goes with a key. All is empty if it is the usual one.
#[derive(Clone, Debug, Default)]
pub(crate) struct SheetForm {
    pub columns: Vec<String>,
    /// One for each column, or none.
    pub headings: Vec<String>,
    pub style: Option<String>,
}

/// The members that traces and fixtures share.
#[derive(Default)]
pub(crate) struct RawProblem {
    pub space: Option<RawSpace>,
    pub rules: Option<RawRules>,
    pub starts: Option<Vec<RawNode>>,
    pub goals: Option<Vec<RawNode>>,
}

impl RawProblem {
    pub fn is_complete(&self) -> bool {
        self.space.is_some() && self.rules.is_some() && self.starts.is_some() && self.goals.is_some()
    }

    pub fn resolve(self) -> Result<Problem> {
        let missing = |member: &str| {
            Error::new(format!("`{member}` is missing or empty"))
                .help(words![command("schema"), " shows the format"])
        };
        let space = self.space.ok_or_else(|| missing("space"))?.resolve()?;
        let nodes =
            |raw: Vec<RawNode>| raw.iter().map(|node| node.resolve(&space)).collect::<Result<Vec<Node>>>();
        let starts =
            nodes(self.starts.filter(|starts| !starts.is_empty()).ok_or_else(|| missing("starts"))?)?;
        let goals = nodes(self.goals.unwrap_or_default())?;
        Problem::new(space, &starts, &goals, self.rules.unwrap_or_default().resolve()?)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum EventKind {
    Enqueue,
    Dequeue,
    Skip,
}

impl EventKind {
    pub fn of(event: Event) -> Self {
        match event {
            Event::Enqueue { .. } => Self::Enqueue,
            Event::Dequeue { .. } => Self::Dequeue,
            Event::Skip { .. } => Self::Skip,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub(crate) struct RawEvent {
    pub event: EventKind,
    pub node: RawNode,
    pub from: Option<RawNode>,
    pub dist: Option<u32>,
    pub reason: Option<SkipReason>,
    /// The move that a puzzle tried. One that leaves the board has the `node` of its `from`.
    #[serde(rename = "move")]
    pub move_name: Option<String>,
}

impl RawEvent {
    pub fn new(event: Event, space: &Space) -> Self {
        Self {
            event: EventKind::of(event),
            node: RawNode::new(
                event.origin().filter(|_| event.node().is_off_board()).unwrap_or(event.node()),
                space,
            ),
            move_name: event
                .origin()
                .and_then(|from| space.as_puzzle().and_then(|_| space.move_name(from, event.node()))),
            from: event.origin().map(|from| RawNode::new(from, space)),
            dist: event.dist(),
            reason: event.reason(),
        }
    }

    pub fn resolve(&self, space: &Space) -> Result<Event> {
        if self.reason == Some(SkipReason::Other) {
            return Err(Error::new("only the trace of a program has the reason `other`")
                .help("write out_of_bounds, wall or already_visited"));
        }
        let mut node = self.node.resolve(space)?;
        if self.reason == Some(SkipReason::OutOfBounds) && space.as_puzzle().is_some() {
            node = self.move_name.as_deref().and_then(Puzzle::off_board).ok_or_else(|| {
                Error::new("a skip that leaves the board does not say how")
                    .help("give it a `move`: up, down, left or right")
            })?;
        }
        let from = self.from.as_ref().map(|from| from.resolve(space)).transpose()?;
        self.with_nodes(node, from)
    }

    pub fn with_nodes(&self, node: Node, from: Option<Node>) -> Result<Event> {
        match (self.event, self.dist, self.reason) {
            (EventKind::Enqueue, Some(dist), _) => Ok(Event::Enqueue { node, from, dist }),
            (EventKind::Dequeue, Some(dist), _) => Ok(Event::Dequeue { node, dist }),
            (EventKind::Skip, _, Some(reason)) => Ok(Event::Skip { node, from, reason }),
            _ => Err(Error::new("an event lacks a member")
                .help("an enqueue or a dequeue has `dist`, and a skip has `reason`")),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RawOutcome {
    pub goal: Option<RawNode>,
    pub moves: Option<u32>,
    pub path: Vec<RawNode>,
    pub reached: usize,
    pub dequeued: usize,
    pub ended: Ended,
}

impl RawOutcome {
    pub const MEMBERS: usize = 6;

    pub fn new(outcome: &Outcome, space: &Space) -> Self {
        let Outcome { goal, moves, ref path, reached, dequeued, ended, .. } = *outcome;
        Self {
            goal: goal.map(|goal| RawNode::new(goal, space)),
            moves,
            path: RawNode::all(path, space),
            reached,
            dequeued,
            ended,
        }
    }

    /// Fails if this saved result is not the one that its events give.
    pub fn require_agreement(&self, found: &Self) -> Result<()> {
        // `moves` may side with the path against a wrong `dist`: distances are for `compare` to judge.
        let fits_path = self.moves.is_some_and(|moves| moves as usize + 1 == found.path.len());
        match self.differences(found).into_iter().find(|(member, ..)| member != "moves" || !fits_path) {
            None => Ok(()),
            Some((member, saved, found)) => Err(Error::new(format!(
                "the trace is inconsistent: its result gives `{member}` as {saved}, but its events give {found}"
            ))
            .help("export it again")),
        }
    }

    /// Each member that differs, with its value here and in `other`.
    pub fn differences(&self, other: &Self) -> Vec<(String, String, String)> {
        let (ours, theirs) = (serde_json::json!(self), serde_json::json!(other));
        let brief = |value: &serde_json::Value| crate::support::text::shortened(&value.to_string(), 200);
        let members = ours.as_object().into_iter().flatten();
        members
            .filter(|(name, value)| theirs[name] != **value)
            .map(|(name, value)| (name.clone(), brief(value), brief(&theirs[name])))
            .collect()
    }
}
