//! Text into steps. It is read once, and the verdict has no say in how.
//!
//! `grid` cuts tables into cells, `cell` reads each, and `table` works out what the columns mean. `log` reads what a
//! program printed.

mod cell;
mod grid;
mod log;
mod path;
mod saved;
mod table;
mod tokens;

use std::borrow::Cow;

use self::cell::CellReader;
use self::grid::{Grid, GridRow, Page};
use self::log::{Pattern, Reader};
pub(super) use self::saved::read_trace;
use self::tokens::{Case, Lexicon};
use super::checker::Checker;
use super::steps::{Exit, Readings, Wording, Work};
use crate::render::table::PATH_LABEL;
use crate::support::text::{lines, regex};
use crate::support::wording::{Setting, either, see, terminal_only, words};
use crate::support::{Error, Result};

/// A table of events has about so many rows for each dequeue.
const ROWS_IN_A_STEP: usize = 3;
/// Fewer lines that name a node may be the prose beside a table.
const ENTRIES_BESIDE_A_TABLE: usize = 3;

impl Checker {
    pub(super) fn check_pattern(&self) -> Result<()> {
        let lexicon = |_: &String| Lexicon::new(self.names(), Case::Exact);
        self.pattern.iter().try_for_each(|pattern| Pattern::new(pattern, &lexicon(pattern)).map(drop))
    }

    /// Reads what a program printed, or a table. Fails if the text holds neither.
    pub(super) fn read(&self, text: &str) -> Result<Work> {
        crate::trace::refuse_saved(text)?;
        if text.trim().is_empty() {
            return Err(
                Error::new("it is empty").help("a C program that crashes loses what it has not flushed")
            );
        }
        let page = Page::read(text);
        let text = self.as_seen(page.as_ref().map_or(text, |page| &page.text)).into_owned();
        if let Some(pattern) = &self.pattern {
            let readings = self.log_reader(&text).by_pattern(pattern)?;
            if readings.is_empty() {
                return Err(Error::new("no line fits the pattern")
                    .help("copy a line of the log, and put holes in place of its values"));
            }
            return Ok(Work { readings, ..Work::default() });
        }
        let lexicon = Lexicon::new(self.names(), Case::Any);
        let cells = CellReader { lexicon: &lexicon, problem: &self.problem };
        let mut grids = page.map(|page| page.grids).unwrap_or_default();
        grids.extend(grid::find(&text, &lexicon, ROWS_IN_A_STEP * self.most_entries()));
        let mut work = self.read_grids(grids, &text, cells)?;
        if self.is_exact {
            work.path = path::find(&text, cells);
        }
        Ok(work)
    }

    /// Reads a table whose cells are known one by one. Each row's line is its place among them.
    pub(super) fn read_cells(&self, headings: &[String], rows: &[Vec<String>], path: &str) -> Result<Work> {
        let row = |line: usize, cells: &[String]| GridRow {
            line,
            cells: cells.iter().map(|cell| self.as_seen(cell).trim().to_owned()).collect(),
        };
        let rows = rows.iter().enumerate().map(|(line, cells)| row(line, cells)).collect();
        let lexicon = Lexicon::new(self.names(), Case::Any);
        let cells = CellReader { lexicon: &lexicon, problem: &self.problem };
        let work = self.read_grids(vec![Grid::new(row(0, headings), rows, true)], "", cells)?;
        Ok(Work { path: path::find(&format!("{PATH_LABEL}: {path}"), cells), ..work })
    }

    fn read_grids(&self, grids: Vec<Grid>, text: &str, cells: CellReader<'_>) -> Result<Work> {
        let ruled =
            grids.iter().filter(|grid| grid.is_ruled && grid.headings.len() > 1 && !grid.rows.is_empty());
        let ruled: Vec<usize> = ruled.map(|grid| grid.line).collect();
        let Some(mut table) = table::read(grids, self, cells)? else {
            return Ok(Work { readings: self.read_log(text, ruled.first().copied())?, ..Work::default() });
        };
        let exit = if text.contains("is cut off at its limit") {
            Exit::CutOff
        } else {
            Exit::shown_in(text, self.problem.space())
        };
        table.readings.logs.iter_mut().for_each(|log| log.end(exit));
        let mut work = Work {
            readings: table.readings,
            is_sheet: table.is_sheet,
            remark: table.remark,
            ..Work::default()
        };
        if !work.readings.listings.is_empty() && !work.is_sheet {
            let above: Vec<&str> = lines(text).take(table.line.saturating_sub(1)).collect();
            work.log_above = self.log_beside_a_table(&above.join("\n"), Wording::Order);
        }
        Ok(work)
    }

    /// `table_line` is that of a table that says nothing of a search. Its rows are never read as a log.
    fn read_log(&self, text: &str, table_line: Option<usize>) -> Result<Readings> {
        let text = if self.is_exact { path::without_path(text) } else { Cow::Borrowed(text) };
        let readings = match table_line {
            None => self.log_reader(&text).by_shape(),
            Some(_) => {
                let outside = lines(&text).map(|line| if line.contains(['|', '│']) { "" } else { line });
                self.log_beside_a_table(&outside.collect::<Vec<_>>().join("\n"), Wording::Plain)
            }
        };
        match table_line {
            _ if !readings.is_empty() => Ok(readings),
            Some(line) => Err(Error::new(
                "no column of its table could be read as the dequeues, the queue or the distances",
            )
            .help(either(
                terminal_only(words![
                    "say what the columns mean, as in ",
                    Setting::Columns.to("node=Current,queue=Frontier")
                ]),
                words![
                    "write each cell as a plain list of nodes, under headings such as Dequeued and Queue",
                    see([Setting::Columns])
                ],
            ))
            .on_line(line)),
            None => Err(Error::new("no entry or table can be found in it")
                .help("a table needs a row of headings, such as step, node and queue")),
        }
    }

    /// The dequeues in the text beside a table, if they are plainly that and not its prose.
    fn log_beside_a_table(&self, text: &str, vaguest: Wording) -> Readings {
        let mut logs = self.log_reader(text).by_shape().logs;
        logs.retain(|log| {
            let is_on_several_lines = log.entries.windows(2).all(|pair| pair[0].line != pair[1].line);
            log.entries.len() >= ENTRIES_BESIDE_A_TABLE
                && (log.wording <= Wording::Order || (log.wording <= vaguest && is_on_several_lines))
        });
        Readings { logs, listings: Vec::new() }
    }

    fn log_reader<'a>(&'a self, text: &'a str) -> Reader<'a> {
        Reader { text, problem: &self.problem, names: self.names(), most_entries: self.most_entries() }
    }

    /// The text as a person sees it: with no colour codes, and with every space a plain one unless a name has it.
    fn as_seen<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let odd_space = regex!(r"[\u{a0}\u{2000}-\u{200b}\u{202f}\u{2060}\u{feff}]");
        let text = regex!(r"\x1b\[[0-9;]*[A-Za-z]").replace_all(text, "");
        let space = self.problem.space();
        let is_in_a_name =
            || space.as_graph().is_some_and(|graph| graph.names().any(|name| odd_space.is_match(name)));
        if !odd_space.is_match(&text) || is_in_a_name() {
            return text;
        }
        let has_width =
            |found: &regex::Captures<'_>| !found[0].contains(['\u{200b}', '\u{2060}', '\u{feff}']);
        odd_space
            .replace_all(&text, |found: &regex::Captures<'_>| if has_width(found) { " " } else { "" })
            .into_owned()
            .into()
    }
}
