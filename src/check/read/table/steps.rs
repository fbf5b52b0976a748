//! Reads all the rows of a table of steps, now that its layout is known.

use std::rc::Rc;

use super::heads::Heads;
use super::layout::Layout;
use super::spine::{Builder, Source};
use super::tally::{as_columns, doubt};
use crate::check::checker::Checker;
use crate::check::read::cell::{CellReader, Content};
use crate::check::read::grid::Grid;
use crate::check::steps::{Cell, Log, Meaning, Tries, Value};
use crate::space::Node;
use crate::support::wording::{Setting, either, words};
use crate::support::{Error, Result};

/// The table as a log. Some people write a queue with its front on the right, so there may be a second.
pub(super) fn logs(
    grid: &Grid,
    heads: &Heads,
    layout: &Layout,
    checker: &Checker,
    reader: CellReader<'_>,
) -> Result<Vec<Log>> {
    let columns = &|column: usize, content: Content| Rc::new(reader.column(&grid.column(column), content));
    let (lines, width) = (grid.rows.iter().map(|row| row.line).collect(), grid.headings.len());
    let mut log =
        Builder { checker, reader, columns, width, lines, is_sheet: heads.is_sheet }.log(layout.spine);
    log.manner = "as a table".to_owned();
    log.columns = as_columns(grid, &layout.columns);
    for (place, column) in log.columns.iter().enumerate() {
        let cells = match column.meaning {
            Some(meaning) => reader.column(&grid.column(place), Content::of(meaning, column.notation)),
            None => grid.column(place).into_iter().map(Cell::unread).collect(),
        };
        log.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.cells.push(cell));
    }
    if let Source::Nodes { column, .. } = layout.spine.source {
        tidy_nodes(&mut log, column)?;
    }
    copy_distances(&mut log);
    log.doubt = log.doubt.take().or_else(|| doubt(grid, heads, &layout.columns, reader));
    log.notes.extend(late_start(grid));
    log.unknown_names = reader.lexicon.unknown_names.borrow().clone();
    Ok(with_either_front(log))
}

fn tidy_nodes(log: &mut Log, column: usize) -> Result<()> {
    for row in &mut log.rows {
        let cell = &mut row.cells[column];
        if cell.list().is_some_and(|list| list.whole().is_none() && !list.is_open) {
            return Err(Error::new("the list of nodes is abridged")
                .help(either(
                    words!["make the table with ", Setting::MaxList.to(0)],
                    "write the list out in full",
                ))
                .on_line(row.line));
        }
        // A row that goes on with a step may repeat its node.
        if row.entries.is_empty() && row.tries != Tries::Rest && cell.node().is_some() {
            cell.value = Value::Nothing;
        }
    }
    Ok(())
}

/// Gives each entry the distance in its row, by which several starts are known.
fn copy_distances(log: &mut Log) {
    let Some(column) = log.columns.iter().position(|column| column.meaning == Some(Meaning::Dist)) else {
        return;
    };
    for row in
        log.rows.iter().filter(|row| row.is_firm && row.tries == Tries::Rest && row.cells[column].is_firm)
    {
        log.entries[row.entries.clone()].iter_mut().for_each(|entry| entry.dist = row.cells[column].number());
    }
}

fn late_start(grid: &Grid) -> Option<String> {
    let step: usize = grid.rows.first()?.cells[grid.step_column()?].parse().ok()?;
    (step > 1).then(|| format!("The table begins at step {step}, but it needs the rows above that too."))
}

/// The front of a queue is the end at which new nodes do not join it.
fn with_either_front(mut log: Log) -> Vec<Log> {
    let Some(column) = log.columns.iter().position(|column| column.meaning.is_some_and(Meaning::is_queue))
    else {
        return vec![log];
    };
    let queues: Vec<&[Node]> =
        log.rows.iter().map(|row| row.cells[column].nodes().unwrap_or_default()).collect();
    let joins_at = |end: fn(&[Node]) -> Option<&Node>, other_end: fn(&[Node]) -> Option<&Node>| {
        let was_there = |above: &[Node], node: Option<&Node>| node.is_some_and(|node| above.contains(node));
        let joins =
            |pair: &&[&[Node]]| !was_there(pair[0], end(pair[1])) && was_there(pair[0], other_end(pair[1]));
        queues.windows(2).filter(joins).count()
    };
    let (left, right) =
        (joins_at(<[Node]>::first, <[Node]>::last), joins_at(<[Node]>::last, <[Node]>::first));
    let long_queues = queues.iter().filter(|queue| queue.len() > 1).count();
    // One row alone may be a slip, so it turns the queue round only if that makes the whole table right.
    if left > right.max(1) {
        log.mirror_queues();
    } else if right == 0 && long_queues > 1 {
        let mut mirrored = Log { must_be_valid: true, ..log.clone() };
        mirrored.mirror_queues();
        return vec![log, mirrored];
    }
    vec![log]
}
