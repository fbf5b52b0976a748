//! A table as a workbook. Every cell is text, filled or not, so that no spreadsheet runs a name as a formula or
//! turns a typed `(1,2)` into a negative number.

use std::io::{self, Write};

use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, IgnoreError, Workbook, Worksheet,
    XlsxError,
};

use super::dialect::{Dialect, Preface, turned};
use super::worksheet::PATH_LABEL;
use crate::support::limits;

/// The number format that spreadsheets call Text.
const TEXT: &str = "@";
/// A sentence runs on over the empty cells beside it, and is broken where it would leave the screen.
const LINE_CHARACTERS: usize = 110;
/// The characters of a column for each unit of its breadth, and those of the narrowest column.
const CHARACTERS_PER_BREADTH: f32 = 9.0;
const NARROWEST: f32 = 10.0;
/// In points: a line of the usual type, and the most that Excel lets a row have.
const LINE_POINTS: f32 = 15.0;
const HIGHEST_ROW: f32 = 409.0;

/// What a sheet of homework has round its worksheet.
pub(crate) struct Homework {
    pub title: String,
    /// The sentence that asks for the path.
    pub path_task: String,
}

pub(super) struct Xlsx<W: Write> {
    out: W,
    sheet: Worksheet,
    breadths: Vec<f32>,
    homework: Option<Homework>,
    /// The sentences that stand below a filled table, so that its headings are the first row.
    notes: Vec<String>,
    next_row: u32,
    columns: u16,
}

fn text() -> Format {
    Format::new().set_num_format(TEXT)
}

fn boxed() -> Format {
    text().set_border(FormatBorder::Thin).set_align(FormatAlign::Top).set_text_wrap()
}

fn failure(cause: XlsxError) -> io::Error {
    io::Error::other(format!("cannot write a spreadsheet: {cause}"))
}

impl<W: Write> Xlsx<W> {
    pub fn new(out: W, breadths: Vec<f32>, homework: Option<Homework>) -> Self {
        Self { out, sheet: Worksheet::new(), breadths, homework, notes: Vec::new(), next_row: 0, columns: 0 }
    }

    fn put(&mut self, cells: &[impl AsRef<str>], format: &Format) -> io::Result<()> {
        limits::SPREADSHEET_ROWS.check(self.next_row as usize + 1).map_err(io::Error::other)?;
        for (column, cell) in (0..).zip(cells) {
            let cell = cell.as_ref().replace('\n', "; ");
            self.sheet.write_string_with_format(self.next_row, column, cell, format).map_err(failure)?;
            self.columns = self.columns.max(column + 1);
        }
        self.next_row += 1;
        Ok(())
    }

    /// Some sentences, and an empty row below them.
    fn paragraph(&mut self, sentences: &[String]) -> io::Result<()> {
        for line in sentences.iter().flat_map(|sentence| textwrap::wrap(sentence, LINE_CHARACTERS)) {
            self.put(&[line], &text())?;
        }
        self.next_row += 1;
        Ok(())
    }

    /// In characters.
    fn width(&self, column: u16) -> f32 {
        let breadth = self.breadths.get(usize::from(column)).copied().unwrap_or(0.0);
        let holds_label = column == 0 && self.homework.is_some();
        let least = if holds_label { PATH_LABEL.len() as f32 + 2.0 } else { NARROWEST };
        (breadth * CHARACTERS_PER_BREADTH).max(least)
    }

    fn save(&mut self) -> Result<Vec<u8>, XlsxError> {
        let mut sheet = std::mem::take(&mut self.sheet);
        for column in 0..self.columns {
            sheet.set_column_width(column, self.width(column))?;
            sheet.set_column_format(column, &text())?;
        }
        sheet.ignore_error_range(0, 0, self.next_row, self.columns, IgnoreError::NumberStoredAsText)?;
        sheet.set_landscape().set_print_fit_to_pages(1, 0);
        let mut workbook = Workbook::new();
        // With a fixed date, the same table gives the same bytes.
        workbook.set_properties(
            &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
        );
        workbook.push_worksheet(sheet);
        workbook.save_to_buffer()
    }
}

impl<W: Write> Dialect for Xlsx<W> {
    fn begin(&mut self, preface: &Preface) -> io::Result<()> {
        let Some(drawing) = &preface.drawing else {
            self.notes = preface.lines.clone();
            return self.sheet.set_freeze_panes(1, 0).map(drop).map_err(failure);
        };
        if let Some(title) = self.homework.as_ref().map(|homework| homework.title.clone()) {
            self.put(&[title], &text().set_bold().set_font_size(14))?;
            self.next_row += 1;
        }
        self.paragraph(&preface.lines)?;
        drawing.lines().try_for_each(|line| self.put(&[line], &text().set_font_name("Courier New")))?;
        self.next_row += 1;
        self.paragraph(&preface.task)
    }

    fn head(&mut self, header: &[String]) -> io::Result<()> {
        self.put(header, &boxed().set_bold().set_background_color("#EEEEEE"))
    }

    fn transposed(&mut self, columns: &[Vec<String>]) -> io::Result<()> {
        // The breadths are those of what are now rows.
        self.breadths = vec![self.breadths.iter().copied().fold(0.0, f32::max); columns.len()];
        self.whole(&turned(columns.iter()))
    }

    fn row(&mut self, cells: &[String]) -> io::Result<()> {
        // LibreOffice makes a row as high as its text only when somebody types in it.
        let lines = |(column, cell): (u16, &String)| {
            textwrap::wrap(&cell.replace('\n', "; "), self.width(column) as usize).len()
        };
        let lines = (0..).zip(cells).map(lines).max().unwrap_or(1);
        if lines > 1 {
            self.sheet
                .set_row_height(self.next_row, (LINE_POINTS * lines as f32).min(HIGHEST_ROW))
                .map_err(failure)?;
        }
        self.put(cells, &boxed())
    }

    fn end(&mut self, closing: &[String]) -> io::Result<()> {
        self.next_row += 1;
        if let Some(task) = self.homework.as_ref().map(|homework| homework.path_task.clone()) {
            self.paragraph(&[task])?;
            // It is not wrapped, so a long path runs on to the right.
            self.put(&[&format!("{PATH_LABEL}:"), ""], &text().set_border_bottom(FormatBorder::Thin))?;
        } else {
            self.paragraph(&[&self.notes, closing].concat())?;
        }
        let bytes = self.save().map_err(failure)?;
        self.out.write_all(&bytes)
    }
}
