//! What is known of each column before its cells are looked at: what its heading hints, and what has been stated.

use crate::check::checker::Checker;
use crate::check::read::cell::without_markup;
use crate::check::read::grid::{Grid, hints};
use crate::check::read::tokens::Lexicon;
use crate::check::steps::{Meaning, Notation, When};
use crate::render::table::Column as OurColumn;
use crate::support::Error;
use crate::support::text::{keyword, printable, quoted, regex, series};
use crate::support::wording::{Setting, aside, terminal_only, words};

/// With so many headings that are names, the table has a column for each node beside its others.
const NAMES_IN_A_ROW: usize = 3;

pub(super) struct Heads {
    pub columns: Vec<Head>,
    /// Whether they are those of the homework's sheet.
    pub is_sheet: bool,
}

#[derive(Default)]
pub(super) struct Head {
    pub hints: Vec<Meaning>,
    /// Set where the user or the key has said what it means.
    pub stated: Option<(Meaning, Notation)>,
    /// What it shows if the table is one of ours, which its headings all say.
    pub ours: Option<Meaning>,
    /// Set for a column that is about one node, as `d[A]` would be. It is not checked.
    pub is_passed_over: bool,
}

impl Head {
    /// The likeliest meaning, before the cells are looked at.
    pub fn first_guess(&self) -> Option<Meaning> {
        self.stated.map(|(meaning, _)| meaning).or(self.hints.first().copied())
    }
}

impl Heads {
    /// `None` if the grid lacks a column that `--columns` names.
    pub fn of(grid: &Grid, checker: &Checker, lexicon: &Lexicon<'_>) -> Option<Self> {
        let rules = checker.problem.rules();
        let is_name = |heading: &&String| lexicon.named(heading).is_some();
        let has_column_for_each_node = grid.headings.iter().filter(is_name).count() >= NAMES_IN_A_ROW;
        let ours: Option<Vec<OurColumn>> = grid
            .headings
            .iter()
            .map(|heading| serde_json::from_value(heading.as_str().into()).ok())
            .collect();
        let head = |(place, heading): (usize, &String)| Head {
            hints: hints(heading),
            stated: None,
            ours: ours.as_ref().map(|ours| Meaning::of(ours[place], rules).0),
            is_passed_over: ours.is_none() && has_column_for_each_node && is_name(&heading),
        };
        let mut heads =
            Self { columns: grid.headings.iter().enumerate().map(head).collect(), is_sheet: false };
        let stated =
            if checker.columns.is_empty() { on_sheet(grid, checker) } else { named_by_user(grid, checker)? };
        heads.is_sheet = checker.columns.is_empty() && !stated.is_empty();
        for (place, column) in stated {
            heads.columns[place].stated = Some(Meaning::of(column, rules));
            heads.columns[place].is_passed_over = false;
        }
        Some(heads)
    }

    /// Whether some column makes sense only if the rows are steps.
    pub fn speak_of_steps(&self) -> bool {
        self.columns.iter().any(|head| {
            matches!(head.first_guess(), Some(Meaning::Queue(_) | Meaning::Enqueued | Meaning::Skipped))
                || matches!(head.stated, Some((Meaning::Step { .. } | Meaning::Visited(When::Before), _)))
        })
    }
}

fn is_same_heading(one: &str, other: &str) -> bool {
    let plain =
        |heading: &str| without_markup(heading).trim_start_matches('\'').replace(' ', "").to_lowercase();
    plain(one) == plain(other)
}

/// The place of each of these columns that the grid has a heading for.
fn places(grid: &Grid, wanted: &[(OurColumn, String)]) -> Vec<(usize, OurColumn)> {
    let mut found: Vec<(usize, OurColumn)> = Vec::new();
    for (column, heading) in wanted {
        let is_it = |place: &usize| {
            is_same_heading(&grid.headings[*place], heading) && found.iter().all(|(taken, _)| taken != place)
        };
        found.extend((0..grid.headings.len()).find(is_it).map(|place| (place, *column)));
    }
    found
}

/// The sheet's columns, if the grid has all of them, or some of them and no others.
fn on_sheet(grid: &Grid, checker: &Checker) -> Vec<(usize, OurColumn)> {
    let Some(sheet) = &checker.sheet else { return Vec::new() };
    let wanted: Vec<(OurColumn, String)> = sheet
        .columns_for(&checker.problem)
        .into_iter()
        .map(|column| (column, sheet.heading(column)))
        .collect();
    let found = places(grid, &wanted);
    // A table of layers or of events has the same headings, but is no answer to the sheet.
    let is_other_row = |cell: &String| cell == "skip" || regex!(r"^[0-9]+\.\.[0-9]+$").is_match(cell);
    let has_other_rows = !wanted.iter().any(|(column, _)| *column == OurColumn::Event)
        && grid.headings.iter().any(|heading| heading == "event")
        || grid.rows.iter().any(|row| row.cells.iter().take(3).any(is_other_row));
    let is_whole = found.len() == wanted.len() || found.len() == grid.headings.len();
    if is_whole && !has_other_rows { found } else { Vec::new() }
}

/// A name with no heading stands for the column that has that name, or else for the one in that place.
fn named_by_user(grid: &Grid, checker: &Checker) -> Option<Vec<(usize, OurColumn)>> {
    let found = places(grid, &stated_headings(checker));
    if found.len() == checker.columns.len() {
        return Some(found);
    }
    let is_in_place = |(heading, (_, stated)): (&String, &(OurColumn, Option<String>))| {
        stated.as_ref().is_none_or(|stated| is_same_heading(heading, stated))
    };
    let are_in_place = grid.headings.len() == checker.columns.len()
        && grid.headings.iter().zip(&checker.columns).all(is_in_place);
    are_in_place.then(|| checker.columns.iter().map(|&(column, _)| column).enumerate().collect())
}

fn stated_headings(checker: &Checker) -> Vec<(OurColumn, String)> {
    let heading = |(column, heading): &(OurColumn, Option<String>)| {
        (*column, heading.clone().unwrap_or_else(|| keyword(column)))
    };
    checker.columns.iter().map(heading).collect()
}

pub(super) fn lacks_stated_columns(checker: &Checker, has_a_table: bool) -> Error {
    let headings: Vec<String> =
        stated_headings(checker).iter().map(|(_, heading)| quoted(&printable(heading))).collect();
    let fault = if has_a_table {
        "no table in it has all of the headings"
    } else {
        "it has no table with the headings"
    };
    Error::new(format!("{fault} {}", series(&headings, "and"))).help(words![
        "give ",
        Setting::Columns,
        " each heading as the table has it",
        aside(terminal_only(", as in node=Current,queue=Frontier"))
    ])
}
