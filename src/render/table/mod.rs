//! The step table.

mod cells;
mod column;
mod csv;
mod dialect;
mod fine_print;
mod latex;
mod lines;
mod markdown;
mod paths;
mod rows;
mod search_rows;
mod settings;
mod style;
mod text;
pub(crate) mod worksheet;
#[cfg(feature = "cli")]
mod xlsx;

use std::io::Write;
use std::sync::Arc;

pub(crate) use cells::Cells;
pub use column::{Column, Per};
pub(crate) use dialect::{Preface, bands};
pub(crate) use fine_print::fine_print;
pub(crate) use rows::Rows;
pub(crate) use search_rows::sorted_nodes;
pub use settings::{Table, TableFormat};
pub use style::Style;
pub(crate) use worksheet::PATH_LABEL;
#[cfg(feature = "cli")]
pub(crate) use xlsx::Homework;

use self::dialect::Dialect;
use super::{dry_run, statement};
use crate::problem::{DryRun, Events, Problem};
use crate::search::IntoEvent;
use crate::support::Result;

impl Table {
    /// Writes the table as the events arrive. For a live search, pass `problem.search()`.
    pub fn write(
        &self,
        problem: &Problem,
        events: impl IntoIterator<Item = impl IntoEvent>,
        out: impl Write,
    ) -> Result<()> {
        self.write_rows(
            problem,
            Rows::new(self, problem, events.into_iter().map(IntoEvent::into_event))?,
            out,
        )
    }

    /// Writes the table of a program's searches or, if it has none, of its lines.
    pub(crate) fn write_dry_run(&self, run: &Arc<DryRun>, out: impl Write) -> Result<()> {
        let problem = Problem::watched(run, None)?;
        self.or_of_lines(&problem).write(&problem, problem.search(), out)
    }

    /// The header and the rows of that table, or of the search with this number.
    pub(crate) fn dry_run_rows(&self, run: &Arc<DryRun>, search: Option<usize>) -> Result<Vec<Vec<String>>> {
        let problem = Problem::watched(run, search)?;
        let table = self.or_of_lines(&problem);
        let rows = Rows::new(&table, &problem, problem.search().map(Ok))?;
        let mut all = vec![rows.header()];
        rows.stream(|row| {
            all.push(row.to_vec());
            Ok(())
        })?;
        Ok(all)
    }

    /// For a program with no search, the usual table gives way to that of its lines.
    pub(crate) fn or_of_lines(&self, problem: &Problem) -> Self {
        let has_no_search = problem.as_watched().is_some_and(|watched| watched.searches.is_empty());
        let is_usual = self.per == Per::Dequeue && self.columns.is_empty() && !self.blank;
        Self { per: if has_no_search && is_usual { Per::Line } else { self.per }, ..self.clone() }
    }

    pub(crate) fn write_rows(
        &self,
        problem: &Problem,
        rows: Rows<impl Events>,
        out: impl Write,
    ) -> Result<()> {
        self.fill(problem, rows, &mut *dialect(self.format, self.width, self.breadths(problem), out))
    }

    /// Writes a worksheet as a workbook, with a title above it and a cell for the path below.
    #[cfg(feature = "cli")]
    pub(crate) fn write_homework(
        &self,
        problem: &Problem,
        rows: Rows<impl Events>,
        homework: Homework,
        out: impl Write,
    ) -> Result<()> {
        self.fill(problem, rows, &mut xlsx::Xlsx::new(out, self.breadths(problem), Some(homework)))
    }

    fn fill(&self, problem: &Problem, rows: Rows<impl Events>, dialect: &mut dyn Dialect) -> Result<()> {
        let closing = if self.transpose {
            let (columns, closing) = rows.collect()?;
            dialect.begin(&self.preface(problem))?;
            dialect.transposed(&columns)?;
            closing
        } else {
            dialect.begin(&self.preface(problem))?;
            dialect.head(&rows.header())?;
            rows.stream(|row| Ok(dialect.row(row)?))?
        };
        Ok(dialect.end(&closing)?)
    }

    pub(crate) fn preface(&self, problem: &Problem) -> Preface {
        let names = problem.names(self.coordinates);
        let lines = match problem.as_watched() {
            Some(watched) if self.per == Per::Line => lines::preface(watched),
            Some(watched) if watched.leaves_out_searches() && !self.blank => {
                let (count, title) = (watched.run.searches.len(), dry_run::title(&watched.run));
                vec![format!("The {count} searches of {title}, as they ran.")]
            }
            _ => statement::lines_for(problem, names, self.audience),
        };
        let mut preface = Preface { lines, ..Preface::default() };
        if self.blank {
            let (legend, drawing) = worksheet::problem(problem, names);
            if problem.as_watched().is_none() {
                preface.lines.extend(fine_print(self, problem));
            }
            preface.lines.push(legend);
            (preface.drawing, preface.task) = (Some(drawing), worksheet::task(self, problem));
        }
        preface
    }

    /// How the columns share a printed line. None is too narrow for a word of its heading, or for a name.
    pub(crate) fn breadths(&self, problem: &Problem) -> Vec<f32> {
        let names = problem.names(self.coordinates);
        let nodes = problem.space().nodes().take(NAMES_MEASURED).chain(problem.starts().first().copied());
        let name = nodes.map(|node| longest_word(&names.item(node))).max().unwrap_or(0);
        let breadth = |column: Column| {
            let usual = column.breadth(self.per);
            let longest = longest_word(&self.heading(column)).max(if usual > 1.0 { name } else { 0 });
            usual.max(latex::breadth_of(longest))
        };
        self.columns_for(problem).into_iter().map(breadth).collect()
    }
}

/// Enough for any table that is read on paper.
const NAMES_MEASURED: usize = 1_000;

fn longest_word(text: &str) -> usize {
    text.split(' ').map(|word| word.chars().count().min(40)).max().unwrap_or(0)
}

fn dialect<'w>(
    format: TableFormat,
    width: Option<u16>,
    breadths: Vec<f32>,
    out: impl Write + 'w,
) -> Box<dyn Dialect + 'w> {
    match format {
        TableFormat::Text => Box::new(text::Text::new(out, width)),
        TableFormat::Markdown => Box::new(markdown::Markdown(out)),
        TableFormat::Csv => Box::new(csv::Csv::new(out)),
        TableFormat::Latex => Box::new(latex::Latex::new(out, breadths)),
        #[cfg(feature = "cli")]
        TableFormat::Xlsx => Box::new(xlsx::Xlsx::new(out, breadths, None)),
    }
}
