//! A table as GitHub renders it.

use std::io::{self, Write};

use super::{Dialect, Preface};
use crate::render::escape;
use crate::render::page::Page;

pub(super) struct Markdown<W: Write>(pub W);

impl<W: Write> Dialect for Markdown<W> {
    fn begin(&mut self, preface: &Preface, header: &[String]) -> io::Result<()> {
        preface.write(&mut Page::new(&mut self.0, true))?;
        writeln!(self.0)?;
        markdown_head(header, &mut self.0)
    }

    fn row(&mut self, cells: Vec<String>) -> io::Result<()> {
        markdown_row(&cells, &mut self.0)
    }

    fn end(&mut self, closing: &[String]) -> io::Result<()> {
        if !closing.is_empty() {
            writeln!(self.0)?;
        }
        Page::new(&mut self.0, true).lines(closing)
    }
}

pub(crate) fn markdown_head(header: &[impl AsRef<str>], out: &mut impl Write) -> io::Result<()> {
    markdown_row(header, out)?;
    writeln!(out, "|{}", "---|".repeat(header.len()))
}

pub(crate) fn markdown_row(cells: &[impl AsRef<str>], out: &mut impl Write) -> io::Result<()> {
    for cell in cells {
        write!(out, "| {} ", escape::markdown(&cell.as_ref().replace('\n', "; ")))?;
    }
    writeln!(out, "|")
}
