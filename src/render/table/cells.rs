//! The text of each cell. A row is a run of events and the state after them.

use super::{Column, Per};
use crate::event::{Event, SkipReason};
use crate::moves::Move;
use crate::policy::{Policy, Visited};
use crate::problem::Problem;
use crate::replay::Replay;
use crate::space::{Names, Node};

pub(crate) struct Cells<'a> {
    problem: &'a Problem,
    names: Names<'a>,
    per: Per,
    columns: &'a [Column],
    max_list: usize,
    /// The marks, and the order in which they were set; kept only for the column that shows them.
    marks: Option<(Visited, Vec<Node>)>,
}

impl<'a> Cells<'a> {
    pub fn new(
        problem: &'a Problem,
        names: Names<'a>,
        per: Per,
        columns: &'a [Column],
        max_list: usize,
    ) -> Self {
        let no_marks =
            || (Visited::new(Policy::new(problem.rules()), problem.terrain().slot_count()), Vec::new());
        Self {
            problem,
            names,
            per,
            columns,
            max_list,
            marks: columns.contains(&Column::Visited).then(no_marks),
        }
    }

    /// Takes note of an event that has been played, whether or not it is shown.
    pub fn note(&mut self, event: Event) {
        let Some((visited, marked)) = self.marks.as_mut().filter(|_| event.reason().is_none()) else {
            return;
        };
        let slot = self.problem.terrain().mark_slot(event.node());
        let was_marked = visited.contains(slot);
        if event.is_dequeue() {
            visited.note_dequeue(slot)
        } else {
            visited.note_enqueue(slot, event.origin().is_none())
        }
        if visited.contains(slot) && !was_marked {
            marked.push(event.node());
        }
    }

    pub fn row(&self, events: &[Event], state: &Replay) -> Vec<String> {
        // The events whose node the row is about.
        let subjects: Vec<Event> =
            events.iter().copied().filter(|event| self.per == Per::Event || event.is_dequeue()).collect();
        let cell = |column: &Column| match column {
            Column::Step => match (state.counts().dequeues, subjects.len()) {
                (last, 0 | 1) => last.to_string(),
                (last, count) => format!("{}..{last}", last + 1 - count),
            },
            Column::Event => events[0].word().to_owned(),
            Column::Node => self.list(subjects.iter().map(|event| event.node())),
            Column::From => self.list(subjects.iter().filter_map(|event| event.origin())),
            Column::Dist => subjects
                .first()
                .and_then(|event| event.dist())
                .map_or_else(|| "-".to_owned(), |dist| dist.to_string()),
            Column::Parent => self.list(subjects.iter().filter_map(|event| state.parent(event.node()))),
            Column::Enqueued => self.list(events.iter().filter_map(|event| event.enqueued())),
            Column::Skipped => self.skipped(events),
            Column::Queue => state.queue_text(self.names, self.max_list),
            Column::Visited => {
                let marked = self.marks.as_ref().map_or(&[][..], |(_, marked)| marked);
                self.names.list_by(marked.len(), self.max_list, |index| marked[index])
            }
        };
        self.columns.iter().map(cell).collect()
    }

    fn list(&self, nodes: impl Iterator<Item = Node>) -> String {
        let nodes: Vec<Node> = nodes.collect();
        self.names.list_by(nodes.len(), self.max_list, |index| nodes[index])
    }

    fn skipped(&self, events: &[Event]) -> String {
        let with = |reason: SkipReason| events.iter().filter(move |event| event.reason() == Some(reason));
        let occurring = SkipReason::ALL.into_iter().filter(|&reason| with(reason).next().is_some());
        let lines: Vec<String> = if self.per == Per::Layer {
            occurring.map(|reason| format!("{}: {}", reason.words(), with(reason).count())).collect()
        } else if self.problem.space().is_grid() || events.iter().any(is_dropped_repeat) {
            events
                .iter()
                .filter_map(|event| Some(format!("{}: {}", direction(*event), event.reason()?.words())))
                .collect()
        } else {
            occurring
                .map(|reason| {
                    format!("{}: {}", reason.words(), self.list(with(reason).map(|event| event.node())))
                })
                .collect()
        };
        Names::abridged(lines.len(), 0, "\n", |index| lines[index].clone())
    }
}

fn is_dropped_repeat(event: &Event) -> bool {
    matches!(event, Event::Skip { from: None, .. })
}

fn direction(skip: Event) -> String {
    skip.origin().map_or_else(|| "repeat".to_owned(), |from| Move::between(from, skip.node()).to_string())
}
