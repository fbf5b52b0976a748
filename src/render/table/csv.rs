//! A table for a spreadsheet or a script.

use std::io::{self, Write};

use super::{Dialect, Preface};
use crate::render::escape::csv_row;

pub(super) struct Csv<W: Write>(csv::Writer<W>);

impl<W: Write> Csv<W> {
    pub fn new(out: W) -> Self {
        Self(csv::Writer::from_writer(out))
    }
}

impl<W: Write> Dialect for Csv<W> {
    fn begin(&mut self, _: &Preface, header: &[String]) -> io::Result<()> {
        csv_row(header, &mut self.0)
    }

    fn row(&mut self, cells: Vec<String>) -> io::Result<()> {
        let plain = |cell: &String| if cell == "-" { String::new() } else { cell.replace('\n', "; ") };
        csv_row(&cells.iter().map(plain).collect::<Vec<_>>(), &mut self.0)
    }

    fn end(&mut self, _: &[String]) -> io::Result<()> {
        self.0.flush()
    }
}
