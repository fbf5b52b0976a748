//! A stream of events with its replay, read an event or a step at a time.

use std::iter::Peekable;
use std::ops::{Bound, RangeBounds};
use std::str::FromStr;

use super::{Events, Outcome, Replay};
use crate::problem::Problem;
use crate::search::Event;
use crate::space::Node;
use crate::support::limits::Limit;
use crate::support::text::quoted;
use crate::support::wording::{Setting, either, words};
use crate::support::{Error, Result};

pub(crate) struct Run<I: Events> {
    pub state: Replay,
    events: Peekable<I>,
}

/// A dequeue and all that follows it. Step 0 enqueues the starts.
#[derive(Default)]
pub(crate) struct Step {
    pub number: usize,
    pub events: Vec<Event>,
}

impl Step {
    /// The node dequeued, and its distance.
    pub fn taken(&self) -> Option<(Node, u32)> {
        if let Some(&Event::Dequeue { node, dist }) = self.events.first() { Some((node, dist)) } else { None }
    }
}

impl<I: Events> Run<I> {
    pub fn new(problem: &Problem, events: I) -> Self {
        Self { state: Replay::new(problem), events: events.peekable() }
    }

    /// The next event, not yet played.
    pub fn peek(&mut self) -> Option<Event> {
        self.events.peek()?.as_ref().ok().copied()
    }

    /// The step to which the next event belongs.
    pub fn coming_step(&mut self) -> Option<usize> {
        Some(usize::from(self.peek()?.is_dequeue()) + self.state.counts().dequeues)
    }

    pub fn at_step_end(&mut self) -> bool {
        self.events.peek().is_none_or(|next| next.as_ref().is_ok_and(|event| event.is_dequeue()))
    }

    /// Plays the next event.
    pub fn advance(&mut self) -> Result<Option<Event>> {
        let Some(event) = self.events.next().transpose()? else { return Ok(None) };
        self.state.apply(event)?;
        Ok(Some(event))
    }

    /// Plays the next step.
    pub fn advance_step(&mut self) -> Result<Option<Step>> {
        let mut events = Vec::new();
        while let Some(event) = self.advance()? {
            events.push(event);
            if self.at_step_end() {
                break;
            }
        }
        Ok((!events.is_empty()).then(|| Step { number: self.state.counts().dequeues, events }))
    }

    /// Plays all that comes before the first of these steps.
    pub fn seek(&mut self, steps: StepRange) -> Result<()> {
        self.seek_noting(steps, |_| ())
    }

    pub fn seek_noting(&mut self, steps: StepRange, mut note: impl FnMut(Event)) -> Result<()> {
        while self.coming_step().is_none_or(|step| step < steps.first) {
            if self.advance()?.map(&mut note).is_none() {
                let last = self.state.outcome()?.dequeued;
                return Err(Error::new(format!("there is no step {}: the last step is {last}", steps.first))
                    .help(words!["choose ", either(Setting::Steps, "steps"), format!(" within 0..{last}")]));
            }
        }
        Ok(())
    }

    /// Whether the next event lies in these steps.
    pub fn is_within(&mut self, steps: StepRange) -> bool {
        self.coming_step().is_some_and(|step| step <= steps.last)
    }

    /// Plays and keeps the events of these steps, for an output that needs the end before it can begin.
    pub fn record(&mut self, steps: StepRange, limit: &Limit) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        while self.is_within(steps) {
            events.extend(self.advance()?);
            limit.check(events.len())?;
        }
        Ok(events)
    }

    /// Plays all that is left.
    pub fn finish(&mut self) -> Result<Outcome> {
        for event in &mut self.events {
            self.state.apply(event?)?;
        }
        self.state.outcome()
    }
}

/// The steps to show, both ends included. It parses from `3..7`, `3..`, `..7` or `3`.
///
/// ```
/// use bfs_trace::StepRange;
///
/// assert_eq!(StepRange::new(3..=7)?, "3..7".parse()?);
/// assert_eq!(StepRange::new(3..)?, "3..".parse()?);
/// assert!(StepRange::new(3..3).is_err());
/// # Ok::<(), bfs_trace::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepRange {
    pub(crate) first: usize,
    pub(crate) last: usize,
}

impl Default for StepRange {
    fn default() -> Self {
        Self { first: 0, last: usize::MAX }
    }
}

impl StepRange {
    /// The steps in a range. Fails if it is empty.
    pub fn new(steps: impl RangeBounds<usize>) -> Result<Self> {
        let end = |bound: Bound<&usize>, open: usize, inwards: isize| match bound {
            Bound::Included(&step) => Some(step),
            Bound::Excluded(&step) => step.checked_add_signed(inwards),
            Bound::Unbounded => Some(open),
        };
        match (end(steps.start_bound(), 0, 1), end(steps.end_bound(), usize::MAX, -1)) {
            (Some(first), Some(last)) if first <= last => Ok(Self { first, last }),
            _ => Err(Error::new("the range holds no step")),
        }
    }

    pub(crate) fn is_all(self) -> bool {
        self == Self::default()
    }
}

impl FromStr for StepRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (first, last) = text.split_once("..").or_else(|| text.split_once('-')).unwrap_or((text, text));
        let end =
            |part: &str, open: usize| if part.is_empty() { Some(open) } else { part.trim().parse().ok() };
        match (end(first, 0), end(last, usize::MAX)) {
            (Some(first), Some(last)) if first <= last && !text.is_empty() => Ok(Self { first, last }),
            _ => Err(Error::new(format!("{} is not a range of steps", quoted(text)))
                .help("type the first and the last, as in 3..7")),
        }
    }
}
