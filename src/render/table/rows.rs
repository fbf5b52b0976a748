//! A table's rows, as text that no language has touched yet.

use std::borrow::Cow;

use super::column::{Column, Per};
use super::lines;
use super::search_rows::SearchRows;
use super::settings::Table;
use crate::problem::{Counts, Events, Problem};
use crate::render::dry_run::{self, Timeline};
use crate::render::statement;
use crate::space::DEFAULT_MAX_LIST;
use crate::support::text::printable;
use crate::support::wording::{Setting, either, terminal_only, words};
use crate::support::{Result, limits};

pub(crate) struct Rows<'a, I: Events> {
    table: &'a Table,
    columns: Vec<Column>,
    origin: Origin<'a, I>,
    /// The rows in all, if it is a worksheet of steps.
    pub sheet_rows: usize,
}

enum Origin<'a, I: Events> {
    Search(Box<SearchRows<'a, I>>),
    /// The searches of a program, one after another.
    EachSearch(&'a Problem),
    Lines(Timeline<'a>),
}

impl<'a, I: Events> Rows<'a, I> {
    /// Whatever is wrong with the settings fails here, before anything is written.
    pub fn new(table: &'a Table, problem: &'a Problem, events: I) -> Result<Self> {
        let columns = table.columns_for(problem);
        columns.iter().try_for_each(|&column| table.per.require(column))?;
        let origin = match problem.as_watched() {
            _ if table.per == Per::Line => Origin::Lines(lines::timeline(table, problem)?),
            Some(watched) if watched.leaves_out_searches() && !table.blank => {
                Timeline::new(watched).require(table.steps)?;
                Origin::EachSearch(problem)
            }
            _ => Origin::Search(Box::new(SearchRows::new(table, problem, &columns, events)?)),
        };
        columns.iter().try_for_each(|column| column.require_known(problem))?;
        let sheet_rows = if let Origin::Search(rows) = &origin { rows.sheet_rows } else { 0 };
        Ok(Self { table, columns, origin, sheet_rows })
    }

    pub fn header(&self) -> Vec<String> {
        self.columns.iter().map(|&column| self.table.heading(column)).collect()
    }

    /// Hands over each row as its events arrive, and returns the sentences that follow the table.
    pub fn stream(self, mut take: impl FnMut(&[String]) -> Result<()>) -> Result<Vec<String>> {
        let Self { table, columns, origin, .. } = self;
        let placeholder = |column| table.placeholders.get(column).map(|text| printable(text));
        let placeholders: Vec<(usize, Cow<'_, str>)> =
            (0..).zip(&columns).filter_map(|(place, column)| Some((place, placeholder(column)?))).collect();
        let take = |row: &[String]| {
            let mut row = Cow::Borrowed(row);
            for (place, text) in &placeholders {
                if row[*place] == "-" {
                    row.to_mut()[*place] = text.to_string();
                }
            }
            take(&row)
        };
        let (mut closing, problem) = match origin {
            Origin::Lines(timeline) => return lines::stream(table, &timeline, &columns, take),
            Origin::EachSearch(problem) => (of_each_search(table, problem, &columns, take)?, problem),
            Origin::Search(rows) => {
                let (problem, (outcome, counts)) = (rows.problem, rows.stream(take)?);
                let mut closing = statement::result(problem, problem.names(table.coordinates), &outcome);
                closing.push(statement::tally(counts, problem.space()));
                (closing, problem)
            }
        };
        closing
            .extend(problem.as_watched().into_iter().flat_map(|watched| dry_run::last_words(&watched.run)));
        Ok(if table.steps.is_all() && !table.blank { closing } else { Vec::new() })
    }

    /// The header and the rows, and the sentences that follow. There may be no more than a transposed table has.
    pub fn collect(self) -> Result<(Vec<Vec<String>>, Vec<String>)> {
        let mut rows = vec![self.header()];
        let closing = self.stream(|row| {
            limits::TRANSPOSED_ROWS.check(rows.len())?;
            rows.push(row.to_vec());
            Ok(())
        })?;
        Ok((rows, closing))
    }
}

/// The rows of each search of a program that has some of the steps. Returns the sentences that follow.
fn of_each_search(
    table: &Table,
    problem: &Problem,
    columns: &[Column],
    mut take: impl FnMut(&[String]) -> Result<()>,
) -> Result<Vec<String>> {
    let (mut closing, mut total) = (Vec::new(), Counts::default());
    for (number, search) in (1..).zip(problem.each_search()) {
        let search = &search?;
        if search.search().filter(|event| event.is_dequeue()).count() < table.steps.first {
            continue;
        }
        let (outcome, counts) =
            SearchRows::new(table, search, columns, search.search().map(Ok))?.stream(&mut take)?;
        total.add(counts);
        if number <= DEFAULT_MAX_LIST {
            let names = search.names(table.coordinates);
            let (subject, result) =
                (&statement::lines(search, names)[0], statement::result(search, names, &outcome));
            closing.push(format!("Search {number}: {subject} {}", result.join(" ")));
        } else if number == DEFAULT_MAX_LIST + 1 {
            closing.push(table.audience.say(either(
                terminal_only(words![Setting::Search, " N tells of any later one."]),
                "The later searches are not listed here.",
            )));
        }
    }
    closing.push(statement::tally(total, problem.space()));
    Ok(closing)
}
