//! The score, and a student's own table with each lost mark shown.

use std::io::{self, Write};

use super::answer::{Answer, Fault, Loss, Marking, cost};
use super::sheet::Sheet;
use crate::mistakes::Mistake;
use crate::render::page::Page;
use crate::render::table::{PATH_LABEL, Per};
use crate::support::text::{counted, printable, quoted, shortened};

/// How every page of feedback begins.
pub(crate) const TITLE: &str = "Feedback";
/// The most that a table gets if it follows a wrong method throughout.
const CAP_PERCENT: usize = 60;
const CROSS: &str = "✗";
const UNREAD: &str = "(?)";
const OF_ANOTHER_PROBLEM: &str = "Its step 1 is not the one on this sheet, so it may answer another problem. Only cells that equal the key's have marks.";

/// What the lost marks say of the answer as a whole.
#[derive(Clone, Debug, Default)]
pub(in crate::check) enum Grade {
    #[default]
    Right,
    /// It leaves cells empty, or lacks rows.
    Unfinished,
    /// With the line of its first wrong cell, and a sentence on that.
    Wrong { line: Option<usize>, why: String },
}

/// A score, and what it takes to explain it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    pub score: usize,
    pub out_of: usize,
    /// A sentence on the first lost mark.
    pub first_loss: Option<String>,
    pub cap: Option<String>,
    /// The line and the column of each cell that loses a mark.
    pub lost_cells: Vec<(usize, usize)>,
    /// Each row that the answer lacks: its place on the sheet, from 0, and its name, such as `step 7`.
    pub lacked_rows: Vec<(usize, String)>,
    pub loses_path: bool,
    /// A phrase for each cell that earns no mark because it cannot be read.
    pub(in crate::check) unread: Vec<String>,
    pub(in crate::check) remark: Option<&'static str>,
    pub(in crate::check) grade: Grade,
    /// False for a program's log, and for a table that lacks columns.
    pub(in crate::check) is_of_table: bool,
    /// Whether it is a whole sheet that a few slips explain, so that no mistake of method should be named.
    pub(in crate::check) has_only_slips: bool,
    /// The headings, and then the student's rows with a cross in each cell that loses a mark.
    table: Vec<Vec<String>>,
    /// What stands below the table.
    notes: Vec<String>,
}

impl Marks {
    /// `method` is the wrong method that explains the whole table, if one does.
    pub(super) fn new(
        sheet: &Sheet<'_>,
        answer: &Answer,
        marking: &Marking,
        method: Option<Mistake>,
    ) -> Self {
        let (losses, out_of) = (&marking.losses, sheet.out_of());
        let mut marks = Self {
            score: out_of.saturating_sub(cost(losses, sheet)),
            out_of,
            first_loss: losses.first().map(|&loss| explain(loss, sheet, answer)),
            remark: (marking.is_of_another_problem && method.is_none()).then_some(OF_ANOTHER_PROBLEM),
            grade: grade(losses, sheet, answer),
            is_of_table: answer.has_all_columns || answer.is_sheet,
            ..Self::default()
        };
        marks.draw_table(sheet, answer, marking);
        let most = out_of * CAP_PERCENT / 100;
        if let Some(mistake) = method
            && marks.score > most
        {
            marks.score = most;
            marks.cap = Some(format!(
                "The score is capped at {CAP_PERCENT}%, since the table fits the mistake {mistake} throughout: it {}.",
                mistake.fault()
            ));
        }
        marks
    }

    pub(super) fn none_of(out_of: usize) -> Self {
        Self { out_of, ..Self::default() }
    }

    pub(in crate::check) fn in_full(self) -> Self {
        Self { score: self.out_of, ..self }
    }

    fn draw_table(&mut self, sheet: &Sheet<'_>, answer: &Answer, marking: &Marking) {
        let shown = |text: &str| printable(&shortened(text, 400)).into_owned();
        let headings: Vec<String> = sheet.columns.iter().map(|&column| sheet.table.heading(column)).collect();
        let rows = answer.rows.iter().map(|row| row.cells.iter().map(|cell| shown(&cell.text)).collect());
        self.table = std::iter::once(headings.clone()).chain(rows).collect();
        let mut path = shown(&answer.path.text);
        let cross = |text: &mut String, fault: Fault| {
            let sign = if fault == Fault::Unread { UNREAD } else { CROSS };
            *text = format!("{text} {sign}").trim_start().to_owned();
        };
        for &loss in &marking.losses {
            match loss {
                Loss::Cell { row, column, fault, .. } => {
                    let (line, text) = (answer.rows[row].line, &mut self.table[row + 1][column]);
                    if fault == Fault::Unread {
                        self.unread.push(format!(
                            "{} under {} on line {line}",
                            quoted(text),
                            quoted(&headings[column])
                        ));
                    }
                    self.lost_cells.push((line, column));
                    cross(text, fault);
                }
                Loss::Path(fault) => {
                    if fault == Fault::Unread {
                        self.unread.push(format!("the path {}", quoted(&path)));
                    }
                    self.loses_path = true;
                    cross(&mut path, fault);
                }
                Loss::Row { key_row } => {
                    self.lacked_rows.push((sheet.place_of(key_row), row_name(key_row, sheet)));
                }
            }
        }
        let missing = self.lacked_rows.len();
        if missing > 0 {
            let (rows, worth) = (counted(missing, "row"), counted(missing * sheet.asked.len(), "mark"));
            self.notes.push(format!("{CROSS} The table lacks {rows}, worth {worth}."));
        }
        if marking.excused_rows > 0 {
            self.notes.push(format!(
                "It is not charged for {} that a slip removed.",
                counted(marking.excused_rows, "row")
            ));
        }
        if sheet.asks_for_path() {
            self.notes.push(format!("{PATH_LABEL}: {path}"));
        }
    }

    /// Writes Markdown. `instead` stands where there is no table to show.
    pub(in crate::check) fn write_feedback(
        &self,
        student: &str,
        has_score: bool,
        instead: &str,
        out: impl Write,
    ) -> io::Result<()> {
        let mut page = Page::markdown(out);
        page.heading(1, &format!("{TITLE}: {}", printable(student)))?;
        if !has_score {
            page.paragraph("No score is given.")?;
            return page.paragraph(instead);
        }
        page.paragraph(&format!("Score: {} out of {}.", self.score, self.out_of))?;
        let Some((headings, rows)) = self.table.split_first() else { return page.paragraph(instead) };
        self.cap.iter().try_for_each(|cap| page.paragraph(cap))?;
        if let Some(first) = &self.first_loss {
            page.paragraph(&format!("The first lost mark: {first}"))?;
            page.paragraph(&format!("Each {CROSS} is a lost mark. A cell that follows rightly from your own earlier ones loses none."))?;
        }
        if !self.unread.is_empty() {
            page.paragraph(&format!(
                "A cell with {UNREAD} could not be read. It earns no mark, unless your teacher gives one."
            ))?;
        }
        page.table(&headings.iter().map(String::as_str).collect::<Vec<_>>(), rows)?;
        self.notes.iter().try_for_each(|note| page.paragraph(note))
    }
}

/// Where the columns were inferred, only the path is sure enough to overrule the verifier.
fn grade(losses: &[Loss], sheet: &Sheet<'_>, answer: &Answer) -> Grade {
    let is_wrong = |loss: &&Loss| {
        **loss == Loss::Path(Fault::Wrong)
            || (answer.is_sheet && loss.is_cell(&[Fault::Wrong, Fault::Surplus]))
    };
    let is_left_out = |loss: &Loss| loss.is_cell(&[Fault::Empty]) || matches!(loss, Loss::Row { .. });
    match losses.iter().find(is_wrong) {
        Some(&loss) => {
            let line = if let Loss::Cell { row, .. } = loss {
                Some(answer.rows[row].line)
            } else {
                answer.path_line
            };
            Grade::Wrong { line, why: explain(loss, sheet, answer) }
        }
        None if answer.is_sheet && losses.iter().any(is_left_out) => Grade::Unfinished,
        None => Grade::Right,
    }
}

fn row_name(key_row: usize, sheet: &Sheet<'_>) -> String {
    match sheet.nodes.get(key_row) {
        Some(&node) => sheet.checker.names().of(node),
        None if sheet.problem().rules().restart && sheet.table.start_rows => format!("row {}", key_row + 1),
        None => format!("step {key_row}"),
    }
}

/// Gives the key's value for a wrong cell, and nothing of the key for any other loss.
fn explain(loss: Loss, sheet: &Sheet<'_>, answer: &Answer) -> String {
    let place = |key_row: usize| row_name(key_row, sheet);
    let (row, column, key_row, fault) = match loss {
        Loss::Cell { row, column, key_row, fault } => (&answer.rows[row], column, key_row, fault),
        Loss::Row { key_row } => return format!("Nothing is given for {}.", place(key_row)),
        Loss::Path(Fault::Empty) => return "The path to the goal is not given.".to_owned(),
        Loss::Path(Fault::Unread) => return "The path to the goal cannot be read.".to_owned(),
        Loss::Path(_) => {
            return "The path to the goal is not the one by which the search reaches it.".to_owned();
        }
    };
    let heading = sheet.table.heading(sheet.columns[column]);
    let at = format!("{} {}", if sheet.table.per == Per::Node { "For" } else { "At" }, place(key_row));
    let written = printable(&shortened(&row.cells[column].text, 120)).into_owned();
    match (fault, sheet.key.get(key_row)) {
        (Fault::Surplus, _) => {
            format!("The search has no such row as the one that follows {}.", place(key_row - 1))
        }
        (Fault::Empty, _) => format!("{at}, {heading} is left empty."),
        (Fault::Unread, _) => format!("{at}, {heading} has \"{written}\", which cannot be read."),
        (Fault::Wrong, None) => format!("{at}, {heading} cannot be \"{written}\"."),
        (Fault::Wrong, Some(key)) => {
            format!("{at}, {heading} should be \"{}\", not \"{written}\".", key[column].replace('\n', "; "))
        }
    }
}
