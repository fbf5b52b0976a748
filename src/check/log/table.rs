//! Turns the rows of a table into entries.

use super::rows::{Heading, Row, Rows};
use super::tokens::Lexicon;
use super::{Entry, List, Log, cells};
use crate::error::{Error, Result};
use crate::text::{regex, series};

/// The readings of the table in a text, if it has one.
pub(super) fn read(text: &str, lexicon: &Lexicon<'_>) -> Result<Option<Vec<Log>>> {
    let Some(table) = Rows::find(text) else { return Ok(None) };
    let rows = table.rows();
    let mut reader = Reader {
        headings: &table.headings,
        lexicon,
        log: Log { is_table: true, ..Log::default() },
        last_enqueued: 0,
    };
    reader.last_enqueued =
        rows.iter().rfind(|row| reader.cell(row, Heading::Enqueued).is_some()).map_or(0, |row| row.line);
    for (index, row) in rows.iter().enumerate() {
        reader.row(row, rows.get(index + 1)).map_err(|error| error.on_line(row.line))?;
    }
    let mut log = reader.log;
    // Words above a program's lines are not the head of a table.
    if rows.is_empty() && text.contains(|c: char| c.is_ascii_digit()) && !text.contains(['|', '│']) {
        return Ok(None);
    }
    log.manner = manner(&log);

    // Some people write a queue with its front on the right.
    let mut mirrored =
        Log { must_be_valid: true, manner: format!("{}, its front on the right", log.manner), ..log.clone() };
    let queues = mirrored
        .columns()
        .filter_map(|columns| columns.queue.as_mut())
        .filter(|queue| queue.len > 1 && queue.tail.is_empty());
    let is_different = queues.map(|queue| queue.head.reverse()).count() > 1;
    Ok(Some(std::iter::once(log).chain(is_different.then_some(mirrored)).collect()))
}

fn manner(log: &Log) -> String {
    let columns = || log.entries.iter().filter_map(|entry| entry.columns.as_deref());
    let given = [
        ("node", true),
        ("distance", log.entries.iter().any(|entry| entry.dist.is_some())),
        ("enqueued", columns().any(|columns| columns.enqueued.is_some())),
        ("queue", columns().any(|columns| columns.queue.is_some())),
    ];
    let given: Vec<&str> =
        given.into_iter().filter_map(|(name, is_given)| is_given.then_some(name)).collect();
    format!("as a table of {}", series(&given, "and"))
}

struct Reader<'a> {
    headings: &'a [Heading],
    lexicon: &'a Lexicon<'a>,
    log: Log,
    /// The last line with something under "enqueued". Above it an empty cell means none; below it, nothing was filled in.
    last_enqueued: usize,
}

impl Reader<'_> {
    fn cell<'r>(&self, row: &'r Row, heading: Heading) -> Option<&'r str> {
        let column = self.headings.iter().position(|&other| other == heading)?;
        row.cells.get(column).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    fn list(&mut self, row: &Row, heading: Heading) -> Result<Option<List>> {
        self.cell(row, heading)
            .map(|cell| cells::list(cell, self.lexicon, &mut self.log.strangers))
            .transpose()
    }

    fn row(&mut self, row: &Row, next: Option<&Row>) -> Result<()> {
        // A sentence below a table can have a comma in it.
        if self.cell(row, Heading::Step).is_some_and(|step| step.split(' ').count() > 2) {
            return Ok(());
        }
        if row.cells.iter().skip(self.headings.len()).any(|cell| !cell.is_empty()) {
            return Err(Error::new("the row has more cells than the header")
                .help("put a list that holds commas in quotes"));
        }
        if self.log.entries.is_empty() {
            self.log.opening_line = row.line;
        }
        if let Some(before) = self.list(row, Heading::QueueBefore)? {
            self.log.latest_columns().queue.get_or_insert(before);
        }
        let is_opening = self.log.entries.is_empty()
            && self.cell(row, Heading::Node).is_some_and(|cell| {
                let repeats_next = self.cell(row, Heading::Step) == Some("0")
                    && next.is_some_and(|next| self.cell(next, Heading::Node) == Some(cell));
                (repeats_next && !self.headings.contains(&Heading::Event))
                    || (self.lexicon.node(cell).is_none() && regex!(r"(?i)^\W*(init|start)").is_match(cell))
            });
        let nodes = if is_opening { None } else { self.list(row, Heading::Node)? }.unwrap_or_default();
        if nodes.whole().is_none() {
            return Err(Error::new("the list of nodes is abridged").help("make the table with --max-list 0"));
        }
        let dist = self.cell(row, Heading::Distance).map(cells::distance).transpose()?.flatten();
        let (mut enqueued, queue) =
            (self.list(row, Heading::Enqueued)?, self.list(row, Heading::QueueAfter)?);
        let entries = nodes.head.iter().map(|&node| Entry::new(node, dist, row.line));

        match self.cell(row, Heading::Event).map(str::to_lowercase).as_deref() {
            Some("dequeue" | "pop") => entries.for_each(|entry| self.log.begin_step(entry)),
            Some("enqueue" | "push") => entries.for_each(|entry| self.log.add_enqueue(entry.node, dist)),
            Some("skip") => {}
            _ => {
                let has_lists = [&enqueued, &queue].into_iter().flatten().any(|list| list.len > 0);
                if nodes.len == 0 && !self.log.entries.is_empty() {
                    return if has_lists {
                        Err(Error::new("the row names no node").help("write the node that is dequeued"))
                    } else {
                        Ok(())
                    };
                }
                self.log.entries.extend(entries);
                if nodes.len == 1 && row.line < self.last_enqueued {
                    enqueued.get_or_insert_default();
                }
                // A row for a whole layer does not say which of its nodes enqueued what.
                if let Some(enqueued) =
                    enqueued.filter(|list| nodes.len == 1 || nodes.len == 0 && list.len > 0)
                {
                    self.log.latest_columns().enqueued = Some(enqueued);
                }
                if nodes.len == 0 && !has_lists {
                    return Ok(());
                }
            }
        }
        if queue.is_some() || self.headings.contains(&Heading::Event) {
            self.log.latest_columns().queue = queue;
        }
        Ok(())
    }
}
