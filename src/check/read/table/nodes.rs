//! A table with a row for each node: its distance, its parent, whether it is reached, its path.

use foldhash::HashSet;

use super::heads::{Head, Heads};
use super::tally::{self, Tally, as_columns};
use crate::check::checker::Checker;
use crate::check::read::cell::{CellReader, Content};
use crate::check::read::grid::Grid;
use crate::check::read::log::is_in_own_order;
use crate::check::steps::{Cell, Column, Entry, Listed, Listing, Meaning, Notation, Value};
use crate::space::Node;
use crate::support::Result;
use crate::support::text::regex;

/// The share of the rows that must each name another node.
const LEAST_NAMED: f64 = 0.6;

/// `None` unless one column names the nodes and another says something of them.
pub(super) fn read(
    grid: &Grid,
    heads: &Heads,
    checker: &Checker,
    reader: CellReader<'_>,
) -> Result<Option<Listing>> {
    let Some((own, names)) = column_of_nodes(grid, heads, reader) else { return Ok(None) };
    let nodes = nodes_of(&names, reader);
    let listing = |columns: Vec<Column>, cells: Vec<Vec<Cell>>| {
        let mut columns_of_cells: Vec<_> = cells.into_iter().map(Vec::into_iter).collect();
        let rows = grid.rows.iter().zip(&nodes).map(|(row, &node)| Listed {
            node,
            line: row.line,
            cells: columns_of_cells.iter_mut().filter_map(Iterator::next).collect(),
        });
        let unknown_names = reader.lexicon.unknown_names.borrow().clone();
        Listing { columns, rows: rows.collect(), is_table: true, unknown_names, ..Listing::default() }
    };
    let cells_of = |column: usize, tally: Tally| reader.column(&grid.column(column), content(tally));

    let mut chosen: Vec<Option<Tally>> = Vec::new();
    for (column, head) in heads.columns.iter().enumerate() {
        let mut tallies = if column == own { Vec::new() } else { options(head, checker) };
        for tally in tallies.iter_mut().filter(|_| !heads.is_sheet) {
            let alone = listing(vec![Column::new("", tally.meaning)], vec![cells_of(column, *tally)]);
            count(tally, &alone, checker)?;
        }
        chosen.push(if column == own {
            Some(Tally::new(Meaning::Node, Notation::Plain))
        } else {
            tally::choose(&tallies, head)
        });
    }
    tally::drop_doubles(&mut chosen, &heads.columns);
    if chosen.iter().flatten().count() < 2 {
        return Ok(None);
    }
    let cells = chosen.iter().enumerate().map(|(column, tally)| match tally {
        Some(tally) => cells_of(column, *tally),
        None => grid.column(column).into_iter().map(Cell::unread).collect(),
    });
    let doubt = tally::doubt(grid, heads, &chosen, reader);
    Ok(Some(Listing { doubt, ..listing(as_columns(grid, &chosen), cells.collect()) }))
}

/// The node of each row. A name that cannot be read stands for the node that it mentions, if no other row has that.
fn nodes_of(names: &[Cell], reader: CellReader<'_>) -> Vec<Option<Node>> {
    let mut named: HashSet<Node> = names.iter().filter_map(Cell::node).collect();
    let node = |name: &Cell| {
        name.node().or_else(|| reader.first_node(&name.text).filter(|&node| named.insert(node)))
    };
    names.iter().map(node).collect()
}

/// The column that is headed as the nodes, or else the first, and its cells.
fn column_of_nodes(grid: &Grid, heads: &Heads, reader: CellReader<'_>) -> Option<(usize, Vec<Cell>)> {
    let cells = |column: usize| reader.column(&grid.column(column), Content::Nodes(Notation::Plain));
    let distinct = |cells: &[Cell]| {
        let nodes = cells.iter().filter_map(Cell::node).filter(|&node| reader.problem.space().contains(node));
        nodes.collect::<HashSet<Node>>().len()
    };
    let is_headed = |column: &usize| heads.columns[*column].first_guess() == Some(Meaning::Node);
    let own = (0..heads.columns.len()).find(is_headed).unwrap_or(0);
    let names = cells(own);
    // These headings say that the rows are in the order of the dequeues.
    let speaks_of_order =
        |heading: &String| regex!(r"(?i)deq|pop|current|expand|^step|^iter").is_match(heading);
    let has_step_0 = names.first().is_some_and(|first| matches!(first.value, Value::Blank | Value::Nothing));
    let holds_lists = |cells: &[Cell]| {
        cells.iter().any(|cell| cell.is_firm && cell.list().is_some_and(|list| list.len > 1))
    };
    // One node is visited or it is not. A list of the visited belongs to a step.
    let lists_the_visited = |(column, head): (usize, &Head)| {
        matches!(head.first_guess(), Some(Meaning::Visited(_) | Meaning::Explored(_)))
            && holds_lists(&cells(column))
    };
    let has_lists = holds_lists(&names) || heads.columns.iter().enumerate().any(lists_the_visited);
    let is_of_steps = grid.headings.iter().any(speaks_of_order) || has_step_0 || has_lists;
    let names_nodes = distinct(&names) as f64 >= LEAST_NAMED * names.len() as f64;
    (heads.is_sheet || (names_nodes && !is_of_steps)).then_some((own, names))
}

fn options(head: &Head, checker: &Checker) -> Vec<Tally> {
    let plain = |meaning: Meaning| Tally::new(meaning, Notation::Plain);
    let paths =
        [Notation::Paths, Notation::BackwardPaths].map(|notation| Tally::new(Meaning::Path, notation));
    match head.stated.map(|(meaning, _)| meaning).or(head.ours).or(head.first_guess()) {
        Some(Meaning::Path) => paths.into(),
        Some(meaning) if head.stated.is_some() || head.ours.is_some() => vec![plain(meaning)],
        // Yes and no fit too much to be given a meaning that no heading suggests.
        Some(Meaning::Visited(_)) => vec![plain(Meaning::Reached)],
        Some(meaning @ (Meaning::Explored(_) | Meaning::Search)) => vec![plain(meaning)],
        _ => {
            let from_1 = (!checker.is_exact).then(|| plain(Meaning::NextDist));
            [plain(Meaning::Dist), plain(Meaning::Parent)].into_iter().chain(from_1).chain(paths).collect()
        }
    }
}

fn content(tally: Tally) -> Content {
    match tally.meaning {
        Meaning::Visited(_) | Meaning::Explored(_) => Content::Flag,
        meaning => Content::of(meaning, tally.notation),
    }
}

/// Audits a listing of one column, to see how that fits its meaning.
fn count(tally: &mut Tally, listing: &Listing, checker: &Checker) -> Result<()> {
    let cells = || listing.rows.iter().map(|row| &row.cells[0]);
    let said = cells().filter(|cell| cell.says_something()).count();
    let unread = cells().filter(|cell| cell.value == Value::Unread).count();
    if unread > said {
        (tally.misses, tally.reach) = (unread, 0);
    } else if content(*tally) == Content::Flag {
        // Flags alone do not show the start, so the heading decides.
        (tally.agreeing, tally.telling) = (said, said);
    } else {
        let audit = checker.audit(listing)?;
        (tally.misses, tally.differing) = (audit.wrong_rows, audit.wrong_rows);
        tally.agreeing = listing.rows.len().saturating_sub(audit.wrong_rows + audit.unchecked.len());
        tally.telling = said.saturating_sub(audit.wrong_rows);
        tally.reach = audit.fault.map_or(usize::MAX, |(row, _)| row);
        let is_small = |cell: &Cell| cell.number().is_none_or(|number| number <= listing.rows.len() as i64);
        tally.is_plausible = tally.meaning == Meaning::Dist && said > 0 && cells().all(is_small);
    }
    Ok(())
}

/// Whether the rows cannot be the order of the dequeues: they are sorted, or some say whether their node is reached.
pub(super) fn is_plainly_a_list(listing: &Listing, checker: &Checker) -> bool {
    let entries: Vec<Entry> =
        listing.rows.iter().filter_map(|row| Some(Entry::new(row.node?, None, 0))).collect();
    let is_not_reached = |row: &Listed| {
        row.cells.iter().any(|cell| cell.value == Value::Flag(false))
            || listing.cell(row, Meaning::Dist).is_some_and(|dist| dist.value == Value::Nothing)
    };
    // A course may put the start first.
    let is_sorted_after_first = entries.len() > 4 && is_in_own_order(&entries[1..], &checker.problem);
    is_in_own_order(&entries, &checker.problem)
        || is_sorted_after_first
        || listing.rows.iter().any(is_not_reached)
}
