//! Graphs as online judges give them: counts, then edges or lists, and perhaps a start and a goal.
//!
//! Nothing but arithmetic tells these from other numbers: the counts must fit the lines that follow.

mod cases;
mod lists;
mod rows;

use foldhash::HashSet;

use cases::cases;
use lists::Lists;
use rows::numbers;

use crate::input::Notation;
use crate::input::claim::{Claim, Fit};
use crate::input::numbering::Numbering;
use crate::input::source::Source;
use crate::input::tabular::{SAMPLE, Table};
use crate::support::limits;
use crate::support::text::counted;
use crate::support::wording::{Setting, aside, words};

pub(super) fn look(source: Source<'_>) -> Option<Claim<'_>> {
    let table = Table::without_comments(source);
    numbers(&table, 0).filter(|_| source.allows(Notation::Adjacency))?;
    // Small values alone are as typical of a grid.
    let is_small = |row: &&str| table.fields(row).all(|field| matches!(field, "0" | "1" | "2"));
    let rows = &table.rows[1..table.rows.len().min(SAMPLE)];
    let fit = if rows.iter().all(is_small) { Fit::Plausible } else { Fit::Likely };
    let cases = source.options.wanted().is_none().then(|| cases(&table)).flatten();
    match cases {
        Some(cases) if cases.len() > 1 => {
            let message = format!("this file holds {} cases, and the second begins here", cases.len());
            let error = source.fault(table.rows[cases[1].top], message).help("keep one case to a file");
            fit.refuse(error)
        }
        Some(mut cases) => fit.claim(move || cases.remove(0).read(&table)),
        None => match Lists::under_count(&table) {
            Some(lists) => fit.claim(move || lists.read(&table)),
            None => miscounted(&table).filter(|_| source.options.wanted().is_none()),
        },
    }
}

/// Counts that do not fit: a fault where they can be nothing else, and otherwise a question.
fn miscounted<'t>(table: &Table<'t>) -> Option<Claim<'t>> {
    let (lines, vertices, edges) = match (&numbers(table, 0)?[..], numbers(table, 1).as_deref()) {
        (&[vertices, edges], _) => (1, vertices, edges),
        (&[vertices], Some(&[edges])) => (2, vertices, edges),
        _ => return None,
    };
    let (top, rows) = (table.rows[0], &table.rows[lines..]);
    let width = table.width(rows.first()?);
    let why = match rows.len() == edges {
        true => {
            format!("the vertices below do not lie in 0..{} or 1..{vertices}", vertices.saturating_sub(1))
        }
        false => format!("it promises {} and {} follow", counted(edges, "edge"), rows.len()),
    };
    if (lines == 2 && width == 2) || width == 3 {
        let error =
            table.source.fault(top, format!("this looks like the counts of vertices and edges, but {why}"));
        let past_limit = limits::VERTICES.check(vertices).and(limits::EDGES.check(edges)).err();
        return Fit::Plausible.refuse(past_limit.unwrap_or(error.help("mend the counts, or delete them")));
    }
    let names = || rows.iter().flat_map(|row| table.fields(row).take(2));
    // Either count may be the wrong one, but not both.
    let fits_edges = || rows.len() == edges && names().collect::<HashSet<_>>().len() <= vertices;
    // Above two or three lines, a much larger number is no slip in counting them.
    let is_far_off = rows.len() < 4 && edges > 2 * rows.len();
    if width != 2
        || rows.len() < 2
        || is_far_off
        || !(Numbering::of(names(), vertices).is_some() || fits_edges())
    {
        return None;
    }
    if let Err(error) = limits::VERTICES.check(vertices) {
        return Fit::Plausible.refuse(error);
    }
    let error = table
        .source
        .fault(top, format!("this could be an edge, or the counts of vertices and edges, but {why}"));
    let error = error.help(words![
        "if these are counts, mend them",
        aside(words![
            "; a last line with a start and a goal goes to ",
            Setting::Start,
            " and ",
            Setting::Goal
        ])
    ]);
    Fit::Plausible.refuse(error.needing_an_option().proposing(table.source.skipping(top)))
}
