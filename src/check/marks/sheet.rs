//! What a homework's sheet asks for, and its key.

use crate::check::checker::Checker;
use crate::check::simulator::{Program, Simulator};
use crate::check::steps::{Column, Meaning};
use crate::problem::Problem;
use crate::render::table::{Column as OurColumn, Per, Rows, Table, sorted_nodes, worksheet};
use crate::space::Node;

/// Nobody fills in a longer table by hand.
pub(super) const MOST_ROWS: usize = 500;
/// A table with a row for each node also has those that are not reached.
const MOST_NODES: usize = 2_000;
/// Step 0 and step 1.
pub(super) const MODEL_ROWS: usize = 2;
/// The most rows that a slip may remove from a table at no further cost.
pub(super) const EXCUSED_ROWS: usize = 2;

pub(super) struct Sheet<'a> {
    pub checker: &'a Checker,
    pub table: Table,
    pub columns: Vec<OurColumn>,
    pub meanings: Vec<Meaning>,
    /// The places of the columns that are worth marks.
    pub asked: Vec<usize>,
    /// The key's cells, from step 0 whether or not the sheet shows it.
    pub key: Vec<Vec<String>>,
    /// In a table with a row for each node, those nodes, and the ones that are filled in as models.
    pub nodes: Vec<Node>,
    pub models: Vec<Node>,
    /// The key's path, which is empty if no goal is reached.
    pub path: Vec<Node>,
}

impl<'a> Sheet<'a> {
    /// `None` if the rules do not bind, or the search is too long for a sheet. Where no key names the columns, an
    /// answer that has `own` columns beyond the usual ones is taken to have what was asked for.
    pub fn new(checker: &'a Checker, own: &[Column], per: Per) -> Option<Self> {
        let problem = &checker.problem;
        let is_long = || problem.search().filter(|event| event.enqueued().is_some()).nth(MOST_ROWS).is_some();
        if !checker.is_exact || is_long() {
            return None;
        }
        let table = checker.sheet.clone().unwrap_or_else(|| own_form(own, per));
        let per = if table.per == Per::Node { Per::Node } else { Per::Dequeue };
        if per == Per::Node && problem.space().vertex_count() > MOST_NODES {
            return None;
        }
        let coordinates = checker.coordinates;
        let table = Table { per, coordinates, max_list: 0, blank: false, steps: Default::default(), ..table };
        let (mut key, _) =
            Rows::new(&table, problem, problem.search().map(Ok)).and_then(Rows::collect).ok()?;
        // Where the sheet has no step 0, the header keeps its place.
        if per == Per::Node || table.start_rows {
            key.remove(0);
        }
        let (columns, solved) = (table.columns_for(problem), problem.solve());
        Some(Self {
            checker,
            meanings: columns.iter().map(|&column| Meaning::of(column, problem.rules()).0).collect(),
            asked: (0..columns.len()).filter(|&place| !per.gives(columns[place])).collect(),
            nodes: if per == Per::Node {
                sorted_nodes(problem.space(), &solved).collect()
            } else {
                Vec::new()
            },
            models: worksheet::model_nodes(problem),
            path: solved.outcome().ok()?.path,
            table,
            columns,
            key,
        })
    }

    pub fn problem(&self) -> &'a Problem {
        &self.checker.problem
    }

    pub fn column(&self, meaning: Meaning) -> Option<usize> {
        self.meanings.iter().position(|&own| own == meaning)
    }

    /// Where a row of the key stands among the sheet's rows, which may begin at step 1.
    pub fn place_of(&self, key_row: usize) -> usize {
        let lacks_step_0 = self.table.per != Per::Node && !self.table.start_rows;
        key_row.saturating_sub(usize::from(lacks_step_0))
    }

    pub fn asks_for_path(&self) -> bool {
        !self.problem().goals().is_empty()
    }

    pub fn out_of(&self) -> usize {
        let models = match self.table.per {
            Per::Node => self.nodes.iter().filter(|node| self.models.contains(node)).count(),
            _ => MODEL_ROWS,
        };
        self.key.len().saturating_sub(models) * self.asked.len() + usize::from(self.asks_for_path())
    }

    /// A search after its step 0. `problem` is the sheet's, with or without a mistake.
    pub fn started(&self, problem: &Problem) -> Simulator {
        let mut search = Simulator::with_history(Program::of_rules(self.checker, problem));
        search.start();
        search.enqueue_rest();
        search
    }
}

fn own_form(own: &[Column], per: Per) -> Table {
    let shown = own.iter().filter_map(|column| Some((column.as_ours()?, column.heading.clone())));
    let shown: Vec<(OurColumn, String)> = shown.filter(|&(column, _)| per.suits(column)).collect();
    let is_usual = |&(column, _): &(OurColumn, String)| {
        column == OurColumn::Search
            || Per::Dequeue.columns().contains(&column)
            || Per::Event.columns().contains(&column)
    };
    if per != Per::Node && shown.iter().all(is_usual) {
        return Table::default();
    }
    let columns = shown.iter().map(|&(column, _)| column).collect();
    Table { per, columns, headings: shown.into_iter().collect(), ..Table::default() }
}
