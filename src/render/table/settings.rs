//! What a table shows, and how.

use std::collections::HashMap;

use super::column::{Column, Per};
use super::style::Style;
use crate::problem::{Problem, StepRange, Watched};
use crate::space::{Coordinates, DEFAULT_MAX_LIST};
use crate::support::text::{keyword, printable, quoted};
use crate::support::wording::Audience;
use crate::support::{Error, Result};
use crate::trace::SheetForm;

/// The settings of a step table. Start from [`Table::default`] or [`Table::styled`], and set what differs.
///
/// ```
/// use bfs_trace::{Column, Input, ParseOptions, Per, Problem, Rules, Table, TableFormat};
///
/// let input = Input::parse("A B\nB C", &ParseOptions::default())?;
/// let problem = Problem::new(input.space, &[], &[], Rules::default())?;
/// let mut table = Table::default();
/// (table.format, table.per, table.transpose) = (TableFormat::Csv, Per::Node, true);
/// table.columns = vec![Column::Node, Column::Dist];
/// table.headings.insert(Column::Dist, "level".to_owned());
///
/// let mut csv = Vec::new();
/// table.write(&problem, problem.search(), &mut csv)?;
/// assert_eq!(csv, b"node,A,B,C\nlevel,0,1,2\n");
/// # Ok::<(), bfs_trace::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// The language that it is written in.
    pub format: TableFormat,
    /// What gets a row.
    pub per: Per,
    /// The columns; if there are none, those that suit `per`.
    pub columns: Vec<Column>,
    /// A longer list shows only its ends and its length; 0 lifts the cap.
    pub max_list: usize,
    /// The steps to show, or in a worksheet those to fill in. A row for a node shows it after the last of them.
    pub steps: StepRange,
    /// How cells are shown.
    pub coordinates: Coordinates,
    /// The width within which text wraps.
    pub width: Option<u16>,
    /// Whether to write a worksheet: the problem, the first rows, and empty ones.
    pub blank: bool,
    /// The heading of a column, where it is not the column's name.
    pub headings: HashMap<Column, String>,
    /// What a column shows in place of `-`, such as `∞` or `NIL`.
    pub placeholders: HashMap<Column, String>,
    /// Whether rows become columns. Such a table is held in memory, so its size has a limit.
    pub transpose: bool,
    /// Whether enqueueing the starts gets a row, which is step 0.
    pub start_rows: bool,
    /// Who reads the sentences round it.
    pub(crate) audience: Audience,
}

/// The languages of a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum TableFormat {
    /// Drawn with lines, for a terminal
    #[default]
    Text,
    /// As GitHub renders it
    Markdown,
    /// A header and rows, with nothing round them
    Csv,
    /// A whole document
    Latex,
    /// A spreadsheet in which every cell is text
    #[cfg(feature = "cli")]
    Xlsx,
}

impl Default for Table {
    fn default() -> Self {
        Self {
            format: TableFormat::default(),
            per: Per::default(),
            columns: Vec::new(),
            max_list: DEFAULT_MAX_LIST,
            steps: StepRange::default(),
            coordinates: Coordinates::default(),
            width: None,
            blank: false,
            headings: HashMap::new(),
            placeholders: HashMap::new(),
            transpose: false,
            start_rows: true,
            audience: Audience::default(),
        }
    }
}

impl Table {
    /// The settings that give a course's form of table.
    pub fn styled(style: Style) -> Self {
        let form = style.form();
        let owned =
            |pairs: &[(Column, &str)]| pairs.iter().map(|&(column, text)| (column, text.into())).collect();
        Self {
            per: form.per,
            columns: form.columns.iter().map(|&(column, _)| column).collect(),
            headings: owned(form.columns),
            placeholders: owned(form.placeholders),
            transpose: form.transpose,
            start_rows: form.start_rows,
            ..Self::default()
        }
    }

    /// The table that a homework key says that its sheet has.
    pub(crate) fn of_key(form: &SheetForm) -> Result<Self> {
        let mut table =
            form.style.as_deref().map(named).transpose()?.map_or_else(Self::default, Self::styled);
        table.columns = form.columns.iter().map(|name| named(name)).collect::<Result<_>>()?;
        table.columns.iter().try_for_each(|&column| table.per.require(column))?;
        table.headings.extend(table.columns.iter().copied().zip(form.headings.iter().cloned()));
        Ok(table)
    }

    /// The inverse of [`Self::of_key`], for a table that began as this style.
    pub(crate) fn for_key(&self, style: Option<Style>) -> SheetForm {
        let headed = self.columns.iter().filter(|_| !self.headings.is_empty());
        SheetForm {
            columns: self.columns.iter().map(keyword).collect(),
            headings: headed.map(|&column| self.heading(column)).collect(),
            style: style.as_ref().map(keyword),
        }
    }

    /// The columns that it shows for this problem.
    pub(crate) fn columns_for(&self, problem: &Problem) -> Vec<Column> {
        let watched = problem.as_watched();
        let has_several = problem.rules().restart || watched.is_some_and(Watched::leaves_out_searches);
        let search = &[Column::Search][..usize::from(has_several)];
        match self.per {
            _ if !self.columns.is_empty() => self.columns.clone(),
            Per::Event if watched.is_some() => {
                [search, self.per.columns(), &[Column::Line, Column::Test]].concat()
            }
            Per::Node => [self.per.columns(), search].concat(),
            _ => [search, self.per.columns()].concat(),
        }
    }

    pub(crate) fn heading(&self, column: Column) -> String {
        self.headings.get(&column).map_or_else(|| keyword(&column), |heading| printable(heading).into())
    }
}

fn named<T: serde::de::DeserializeOwned>(name: &str) -> Result<T> {
    serde_json::from_value(name.into()).map_err(|_| {
        Error::new(format!("the key names the column or style {}, which is not known", quoted(name)))
            .help("mark it with the release that set it")
    })
}
