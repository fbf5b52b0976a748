//! `bfs-trace table`.

use std::ffi::OsStr;
use std::io;

use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command, ValueEnum};

use super::output::Destination;
use super::source::Source;
use crate::problem::StepRange;
use crate::render::formats::{self, Output};
use crate::render::page::Page;
use crate::render::table::{Column, Per, Style, Table, TableFormat};
use crate::space::DEFAULT_MAX_LIST;
use crate::support::wording::Audience;
use crate::support::{Error, Result};

/// Print the search as a table, a row for each step, node or line of a program
#[derive(Args)]
#[command(after_help = "\
Examples:
  bfs-trace table --example maze
  bfs-trace table edges.txt --start A --order sorted --columns step,node,queue
  bfs-trace table edges.txt --columns node=Current,queue-before=Frontier
  bfs-trace table --example clrs-figure --style clrs
  bfs-trace table search.json --per line
  bfs-trace table maze.txt --blank -o worksheet.md")]
pub(super) struct Arguments {
    #[command(flatten)]
    form: Form,
    /// What gets a row [default: dequeue]
    #[arg(long, ignore_case = true)]
    per: Option<Per>,
    /// Turn the rows into columns
    #[arg(long)]
    transpose: bool,
    /// Keep the rows as rows, whatever the style
    #[arg(long, overrides_with = "transpose")]
    no_transpose: bool,
    /// How to write the table [default: text]
    #[arg(long, ignore_case = true)]
    format: Option<TableFormat>,
    /// Show only the ends of a list longer than this; 0 shows all
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_LIST)]
    max_list: usize,
    /// Make a worksheet: the first rows filled in, the rest empty
    #[arg(long, conflicts_with = "steps")]
    blank: bool,
    /// Only these steps, both ends included
    #[arg(long, value_name = "A..B")]
    steps: Option<StepRange>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    source: Source,
}

/// The options that give a table a course's own form.
#[derive(Args)]
pub(super) struct Form {
    /// A well-known form of table; other options override it
    #[arg(long, ignore_case = true)]
    pub(super) style: Option<Style>,
    /// The columns to show, in order; NAME=HEADING also sets a heading
    #[arg(long, ignore_case = true, value_delimiter = ',', value_name = "NAMES", value_parser = HeadedColumn)]
    columns: Vec<(Column, Option<String>)>,
}

impl Form {
    pub(super) fn table(&self, per: Option<Per>) -> Table {
        let mut table = self.style.map_or_else(Table::default, Table::styled);
        table.per = per.unwrap_or(table.per);
        if !table.columns.iter().all(|&column| table.per.suits(column)) {
            table = Table { per: table.per, ..Table::default() };
        }
        if !self.columns.is_empty() {
            table.columns = self.columns.iter().map(|&(column, _)| column).collect();
        }
        let headed = self.columns.iter().filter_map(|(column, heading)| Some((*column, heading.clone()?)));
        table.headings.extend(headed);
        table
    }
}

/// Reads `queue` or `queue=Frontier`, and still lists the names in help, errors and completions.
#[derive(Clone)]
pub(super) struct HeadedColumn;

impl TypedValueParser for HeadedColumn {
    type Value = (Column, Option<String>);

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        typed: &OsStr,
    ) -> clap::error::Result<Self::Value> {
        let typed = typed.to_string_lossy();
        let (name, heading) =
            typed.split_once('=').map_or((&*typed, None), |(name, rest)| (name, Some(rest)));
        let column = EnumValueParser::<Column>::new().parse_ref(command, arg, name.trim().as_ref())?;
        Ok((column, heading.map(|heading| heading.trim().to_owned())))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Column::value_variants().iter().filter_map(Column::to_possible_value)))
    }
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let loaded = self.source.load()?;
        let form = self.form.table(self.per);
        let table = Table {
            format: self
                .destination
                .format(self.format, &formats::extensions(Output::as_table))?
                .unwrap_or_default(),
            max_list: self.max_list,
            steps: self.steps.unwrap_or_default(),
            start_rows: form.start_rows || self.steps.is_some_and(|steps| steps.first == 0),
            transpose: (form.transpose || self.transpose) && !self.no_transpose,
            coordinates: loaded.coordinates,
            width: self.destination.width(),
            blank: self.blank,
            audience: Audience::CommandLine,
            ..form
        };
        let table = if self.per.is_none() { table.or_of_lines(&loaded.problem) } else { table };
        if table.blank {
            loaded.take_one_search()?;
        }
        // CSV is a header and rows with nothing round them.
        match table.format {
            TableFormat::Csv if table.blank => {
                table.preface(&loaded.problem).write(&mut Page::text(io::stderr()))?;
            }
            TableFormat::Csv => loaded.warn_if_wrong(),
            TableFormat::Xlsx if self.destination.is_terminal() => {
                return Err(Error::new("a terminal cannot show a spreadsheet").help("add -o table.xlsx"));
            }
            _ => {}
        }
        loaded.render(|problem, events| self.destination.write(|out| table.write(problem, events, out)))
    }
}
