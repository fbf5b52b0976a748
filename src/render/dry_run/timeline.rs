//! The statements of a program in the order in which they ran, each with its events and its step.

use std::ops::{Range, RangeInclusive};

use foldhash::HashMap;

use crate::problem::{DryRun, Statement, StepRange, Watched, WatchedSearch};
use crate::support::wording::{Setting, either, words};
use crate::support::{Error, Result};

/// An event, with its place among the statements.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deed {
    /// The place of its search in the run's list, and its own place in that search.
    pub search: usize,
    pub index: usize,
    /// As the step table numbers it.
    pub step: usize,
    /// The statement that did it or, if that was not kept, the next one that is known to come later.
    pub statement: usize,
    /// The first statement that counts towards its step. That of a dequeue may come a little before it.
    lead: usize,
}

pub(crate) struct Line<'a> {
    /// Its place among the run's statements.
    pub index: usize,
    pub statement: &'a Statement,
    pub deeds: &'a [Deed],
    /// The place of the search and the number of the step; `None` outside a search.
    pub step: Option<(usize, usize)>,
    /// The steps that show it. What precedes a search goes with step 0, and what follows it with the last step.
    steps: RangeInclusive<usize>,
}

impl Line<'_> {
    pub fn is_within(&self, steps: StepRange) -> bool {
        *self.steps.start() <= steps.last && *self.steps.end() >= steps.first
    }
}

pub(crate) struct Timeline<'a> {
    pub run: &'a DryRun,
    /// In the order in which they happened.
    pub deeds: Vec<Deed>,
    statements: Range<usize>,
}

impl<'a> Timeline<'a> {
    /// The whole run or, if a search was chosen, the part between the search before it and the one after.
    pub fn new(watched: &'a Watched) -> Self {
        let run = &*watched.run;
        let searches = if watched.is_chosen { watched.searches.clone() } else { 0..run.searches.len() };
        let (mut deeds, mut step) = (Vec::new(), 0);
        for search in searches {
            // Islands share one table, whose steps run on.
            if watched.searches.len() == 1 {
                step = 0;
            }
            add_deeds(run, search, &mut step, &mut deeds);
        }
        deeds.sort_by_key(|deed| deed.statement);
        let mut statements = 0..run.statements.len();
        if let (true, Some(own)) = (watched.is_chosen, watched.first().and_then(span)) {
            let others = || run.searches.iter().filter_map(span);
            let earlier = others().map(|other| other.end).filter(|&end| end <= own.start).max();
            let later = others().map(|other| other.start).filter(|&start| start >= own.end).min();
            statements = earlier.unwrap_or(0)..later.unwrap_or(statements.end);
        }
        Self { run, deeds, statements }
    }

    /// Fails if the steps begin after the last. With no search, each statement is a step.
    pub fn require(&self, steps: StepRange) -> Result<()> {
        let last = self.deeds.iter().map(|deed| deed.step).max().unwrap_or(self.statements.len());
        if steps.first <= last {
            return Ok(());
        }
        Err(Error::new(format!("there is no step {}: the last step is {last}", steps.first)).help(words![
            "choose ",
            either(Setting::Steps, "steps"),
            format!(" within 0..{last}")
        ]))
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.statements.clone().map(|index| self.line(index))
    }

    pub fn line(&self, index: usize) -> Line<'_> {
        let statement = &self.run.statements[index];
        if self.deeds.is_empty() {
            return Line {
                index,
                statement,
                deeds: &[],
                step: Some((0, index + 1)),
                steps: index + 1..=index + 1,
            };
        }
        let end = self.deeds.partition_point(|deed| deed.statement <= index);
        let deeds = &self.deeds[self.deeds.partition_point(|deed| deed.statement < index)..end];
        let coming = self.deeds.get(end).filter(|next| deeds.is_empty() && next.lead <= index);
        let ruling = coming.or(self.deeds[..end].last());
        let is_over = |deed: &Deed| {
            deed.statement < index && deed.index + 1 == self.run.searches[deed.search].events.len()
        };
        let last = ruling.map_or(0, |deed| deed.step);
        let step = ruling.filter(|deed| !is_over(deed)).map(|deed| (deed.search, deed.step));
        Line {
            index,
            statement,
            deeds,
            step,
            steps: deeds.first().map_or(last, |deed| deed.step).min(last)..=last,
        }
    }

    /// The statements of the step that has the deeds from `first` to `last`.
    pub fn statements_of(&self, first: usize, last: usize) -> &'a [Statement] {
        let (Some(begin), Some(end)) = (self.deeds.get(first), self.deeds.get(last)) else { return &[] };
        let until = match self.deeds.get(last + 1) {
            Some(next) if next.search == end.search => next.lead.max(end.statement + 1),
            _ => end.statement + 1,
        };
        self.run.statements.get(begin.lead..until.min(self.run.statements.len())).unwrap_or_default()
    }
}

/// The statements from a search's first event to its last.
fn span(search: &WatchedSearch) -> Option<Range<usize>> {
    let known = || search.events.iter().filter_map(|event| event.statement);
    Some(known().next()?..known().next_back()? + 1)
}

fn add_deeds(run: &DryRun, search: usize, step: &mut usize, deeds: &mut Vec<Deed>) {
    let events = &run.searches[search].events;
    let mut statements = vec![0; events.len()];
    let mut later = run.statements.len();
    for (index, event) in events.iter().enumerate().rev() {
        later = event.statement.map_or(later, |own| own.min(later));
        statements[index] = later;
    }
    for (index, (event, &statement)) in events.iter().zip(&statements).enumerate() {
        let is_dequeue = event.event().is_dequeue();
        *step += usize::from(is_dequeue);
        let before = statements[index.saturating_sub(1)];
        let lead = if is_dequeue { loop_head(&run.statements, before, statement) } else { None };
        deeds.push(Deed { search, index, step: *step, statement, lead: lead.unwrap_or(statement) });
    }
}

/// Where the turn of the loop that makes a dequeue begins: at the statement to which the program last jumped back or,
/// in the first turn, at the last test that was true. So `while (head < tail)` and `r = queue[head]` go with the step
/// of the `head++` below them. `before` is the statement of the event before.
fn loop_head(statements: &[Statement], before: usize, dequeue: usize) -> Option<usize> {
    // For each call, the earliest of its statements that has been looked at.
    let mut earliest: HashMap<usize, usize> = HashMap::default();
    for (index, statement) in statements.get(..=dequeue)?.iter().enumerate().skip(before).rev() {
        if let Some(next) = earliest.insert(statement.frame, index)
            && statements[next].place < statement.place
        {
            return Some(next);
        }
    }
    (before + 1..dequeue).rev().find(|&index| statements[index].remark == "true")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Place;

    fn ran(lines: &[(usize, usize, &str)]) -> Vec<Statement> {
        let statement = |&(frame, line, remark): &(usize, usize, &str)| Statement {
            place: Place { file: 0, line },
            frame,
            remark: remark.to_owned(),
            ..Statement::default()
        };
        lines.iter().map(statement).collect()
    }

    #[test]
    fn a_step_begins_at_the_head_of_its_loop() {
        let first_turn = ran(&[(1, 19, ""), (1, 20, ""), (1, 24, "true"), (1, 25, ""), (1, 27, "")]);
        assert_eq!(loop_head(&first_turn, 0, 4), Some(2));
        let through_calls =
            ran(&[(2, 4, ""), (1, 41, ""), (1, 24, ""), (3, 8, "returns"), (1, 25, ""), (4, 2, "")]);
        assert_eq!(loop_head(&through_calls, 0, 5), Some(2));
        assert_eq!(loop_head(&ran(&[(0, 3, "")]), 0, 0), None);
    }
}
