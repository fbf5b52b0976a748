//! The words and the drawing for an entry that a program could not have printed.

use crate::check::simulator::{Fit, Order, Simulator};
use crate::check::steps::{Cell, Column, List, Log, Meaning, NO_DISTANCE, Note, When};
use crate::check::verify::{Fault, Verifier};
use crate::render::drawing;
use crate::space::{DEFAULT_MAX_LIST, Names, Node};
use crate::support::limits;
use crate::support::text::{keyword, printable, quoted};
use crate::support::wording::{Setting, Words, aside, words};

const KEY: &str = "The numbers are your entries before it, and its own cell is in brackets. \
    A ? could have come next, and a q was in the queue.";

pub(super) struct Impossible<'a> {
    log: &'a Log,
    /// It stands just before the entry, or at the cell at fault.
    search: &'a Simulator,
    fault: &'a Fault,
    names: Names<'a>,
    /// The entry's node, which step 0 lacks, and those that were dequeued before it.
    node: Option<Node>,
    earlier: Vec<Node>,
    /// The row at fault, if it is a table's.
    cells: &'a [Cell],
}

/// The log's search as it stood at that entry, for a picture.
#[derive(Clone, Debug)]
pub(crate) struct Moment {
    pub dequeued: Vec<Node>,
    pub waiting: Vec<Node>,
    /// What could have come in the entry's place, if its node is at fault.
    pub due: Vec<Node>,
    pub node: Node,
}

impl<'a> Impossible<'a> {
    pub fn new(log: &'a Log, verifier: &'a Verifier<'a>, fault: &'a Fault, names: Names<'a>) -> Self {
        let mut earlier = verifier.dequeued();
        let node = match fault {
            Fault::AfterEnd(entry) | Fault::Node(entry) | Fault::Distance { entry, .. } => Some(entry.node),
            &Fault::Cell { column }
                if log.columns[column].meaning.is_some_and(|it| it.when() == When::Before) =>
            {
                None
            }
            _ => earlier.pop(),
        };
        let cells = log.rows.get(verifier.rows_played).map_or(&[][..], |row| &row.cells);
        Self { log, search: &verifier.search, fault, names, node, earlier, cells }
    }

    /// `None` if there are more entries before it than a page could show.
    pub fn moment(&self) -> Option<Moment> {
        limits::PAGE_EVENTS.check(self.earlier.len()).ok()?;
        let waiting = self.search.queue.nodes().collect();
        Some(Moment { dequeued: self.earlier.clone(), waiting, due: self.due(), node: self.node? })
    }

    fn due(&self) -> Vec<Node> {
        if matches!(self.fault, Fault::Node(_)) { self.search.queue.candidates() } else { Vec::new() }
    }

    pub fn about_queue(&self) -> Vec<String> {
        let (queue, names) = (&self.search.queue, self.names);
        let waiting = self.or_nothing(&queue.nodes().collect::<Vec<_>>());
        match *self.fault {
            Fault::Cell { column }
                if self.log.columns[column].meaning == Some(Meaning::Queue(When::After)) =>
            {
                vec![format!("The queue must then hold {waiting}.")]
            }
            Fault::Cell { .. } | Fault::Missed(_) | Fault::UnknownNode => Vec::new(),
            Fault::AfterEnd(_) => vec![format!("The queue then held {waiting}.")],
            Fault::Node(_) | Fault::Distance { .. } => {
                let next = queue.candidates();
                let next =
                    Names::abridged(next.len(), DEFAULT_MAX_LIST, " or ", |index| names.item(next[index]));
                let dist = queue.next_moves().map(|moves| moves + self.search.program.start_distance);
                let next = dist.map(|dist| format!("What could have come next: {next}, at distance {dist}."));
                std::iter::once(format!("The queue then held {waiting}.")).chain(next).collect()
            }
        }
    }

    pub fn why(&self) -> Words {
        let subject = self.node.map_or_else(|| "step 0".to_owned(), |node| self.name(node));
        let why = match self.fault {
            Fault::AfterEnd(_) | Fault::UnknownNode => {
                let stop = keyword(&self.search.program.problem.rules().stop);
                let rule = aside(words![" (", Setting::Stop.to(stop), ")"]);
                return words![subject, " comes after the search has stopped at the goal", rule];
            }
            Fault::Node(entry) => format!("{subject} {}", self.misplacement(entry.node)),
            Fault::Distance { entry, right } => match entry.dist {
                None | Some(NO_DISTANCE) => format!("{subject} has no distance, where it must have {right}"),
                Some(given) => format!("{subject} has the distance {given}, where it must have {right}"),
            },
            Fault::Missed(nodes) => {
                format!("{subject} must enqueue {}, but no row does", self.names.list(nodes))
            }
            &Fault::Cell { column } => {
                self.wrong_cell(&subject, &self.log.columns[column], &self.cells[column])
            }
        };
        why.into()
    }

    fn wrong_cell(&self, subject: &str, column: &Column, cell: &Cell) -> String {
        let Some(meaning) = column.meaning else { return String::new() };
        if let Some(why) = self.wrong_note(subject, meaning, cell) {
            return format!("{why} under {}", column.name());
        }
        let right = self.search.right_value(meaning, self.names);
        let has_dequeued = !self.search.row.dequeued.is_empty();
        match meaning {
            Meaning::Enqueued | Meaning::Queue(When::After) if self.search.dequeues == 0 => {
                format!(
                    "step 0 must enqueue {}, and nothing else",
                    self.names.list(self.search.program.problem.starts())
                )
            }
            Meaning::Enqueued if has_dequeued => {
                let due: Vec<Node> = self.search.row.enqueued.iter().map(|&(node, _)| node).collect();
                let has_order = self.search.program.is_exact && due.len() > 1;
                let order = if has_order { ", in that order" } else { "" };
                format!(
                    "{subject} enqueues {}, where it must enqueue {}{order}",
                    self.written(cell),
                    self.or_nothing(&due)
                )
            }
            Meaning::Queue(When::After) if has_dequeued => {
                format!("the queue after {subject} is given as {}", self.written(cell))
            }
            _ => {
                format!("{} has {}, where it must be {right}", column.name(), quoted(&printable(&cell.text)))
            }
        }
    }

    /// Set where a list has the right nodes, but a wrong path or distance for one of them.
    fn wrong_note(&self, subject: &str, meaning: Meaning, cell: &Cell) -> Option<String> {
        let list = cell.list()?;
        let differs_with = |notes: Vec<(usize, Note)>| {
            let cell = Cell::of_list("", List { notes, ..list.clone() });
            self.search.compare(meaning, &cell, Order::Counts) == Fit::Differs
        };
        if differs_with(Vec::new()) {
            return None;
        }
        let (place, note) = list.notes.iter().find(|&note| differs_with(vec![note.clone()]))?;
        let node = self.name(list.shown().nth(*place)?);
        Some(match note {
            Note::Distance(given) => format!("{subject} gives {node} the wrong distance {given}"),
            _ => format!("{node} has another path than the one by which the search came to it,"),
        })
    }

    /// A small grid, with its key.
    pub fn picture(&self) -> Option<(&'static str, String)> {
        let (grid, own, due) = (drawing::small_grid(self.names.space)?, self.node?, self.due());
        let cell = |cell: Node| {
            let mark = match self.earlier_entry(cell) {
                _ if grid.is_wall(cell) => "#".to_owned(),
                Some(number) => number.to_string(),
                None if due.contains(&cell) => "?".to_owned(),
                None if self.search.has_waiting(cell) => "q".to_owned(),
                None => ".".to_owned(),
            };
            if cell == own { format!("[{mark}]") } else { mark }
        };
        Some((KEY, drawing::cells(grid, self.names, cell)))
    }

    fn misplacement(&self, node: Node) -> String {
        let space = self.names.space;
        match self.earlier_entry(node) {
            _ if self.log.unknown_name(node).is_some() => format!("is not a {} here", space.noun()),
            _ if !space.contains(node) => "is outside the grid".to_owned(),
            _ if space.is_wall(node) => "is a wall".to_owned(),
            _ if self.earlier.is_empty() && !self.search.program.problem.is_start(node) => {
                "is not a start".to_owned()
            }
            Some(number) => format!("was dequeued before, as entry {number}"),
            None if self.search.has_waiting(node) => "was in the queue, but not at its front".to_owned(),
            None => "had not been enqueued".to_owned(),
        }
    }

    /// Counted from 1.
    fn earlier_entry(&self, node: Node) -> Option<usize> {
        self.earlier.iter().position(|&earlier| earlier == node).map(|index| index + 1)
    }

    fn name(&self, node: Node) -> String {
        self.log.unknown_name(node).map_or_else(|| self.names.item(node), |text| quoted(&printable(text)))
    }

    fn or_nothing(&self, nodes: &[Node]) -> String {
        if nodes.is_empty() { "nothing".to_owned() } else { self.names.list(nodes) }
    }

    fn written(&self, cell: &Cell) -> String {
        match (cell.list(), cell.nodes()) {
            (None, _) => "nothing".to_owned(),
            (Some(list), None) if !list.is_open => format!("a list of {}", list.len),
            (Some(_), None) => quoted(&printable(&cell.text)),
            (_, Some(nodes)) => {
                Names::abridged(nodes.len(), DEFAULT_MAX_LIST, " ", |index| self.name(nodes[index]))
            }
        }
    }
}
