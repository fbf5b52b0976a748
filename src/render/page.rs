//! Prose, as plain text, Markdown or HTML. Whatever it is given is text, never markup.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::boxed::boxed;
use super::escape;

const WIDTH: usize = 80;

pub(crate) struct Page<W: Write> {
    pub out: W,
    markup: Markup,
    width: usize,
    last: Block,
}

#[derive(Clone, Copy, PartialEq)]
enum Markup {
    None,
    Markdown,
    Html,
}

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Nothing,
    Item,
    Other,
}

impl<W: Write> Page<W> {
    pub fn text(out: W) -> Self {
        Self { out, markup: Markup::None, width: WIDTH, last: Block::Nothing }
    }

    pub fn markdown(out: W) -> Self {
        Self { markup: Markup::Markdown, ..Self::text(out) }
    }

    pub fn html(out: W) -> Self {
        Self { markup: Markup::Html, ..Self::text(out) }
    }

    pub fn is_html(&self) -> bool {
        self.markup == Markup::Html
    }

    /// Wraps sooner on a narrow terminal.
    pub fn within(mut self, columns: Option<u16>) -> Self {
        self.width = columns.map_or(WIDTH, |columns| usize::from(columns).clamp(20, WIDTH));
        self
    }

    fn begin(&mut self, block: Block) -> io::Result<()> {
        match (std::mem::replace(&mut self.last, block), block) {
            (Block::Item, Block::Item) => Ok(()),
            (Block::Item, _) if self.is_html() => writeln!(self.out, "</ul>"),
            (_, Block::Item) if self.is_html() => writeln!(self.out, "<ul>"),
            (Block::Nothing, _) => Ok(()),
            _ => writeln!(self.out),
        }
    }

    fn wrapped(&mut self, text: &str, first: &str, rest: &str) -> io::Result<()> {
        let options = textwrap::Options::new(self.width)
            .initial_indent(first)
            .subsequent_indent(rest)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        writeln!(self.out, "{}", textwrap::fill(text, options))
    }

    /// Our own HTML, as it is. Any other page leaves it out.
    pub fn markup(&mut self, html: &str) -> io::Result<()> {
        if !self.is_html() {
            return Ok(());
        }
        self.begin(Block::Other)?;
        writeln!(self.out, "{html}")
    }

    /// Level 1 is the title.
    pub fn heading(&mut self, level: usize, text: &str) -> io::Result<()> {
        self.begin(Block::Other)?;
        match self.markup {
            Markup::None => {
                let rule = if level <= 2 { "=" } else { "-" };
                writeln!(self.out, "{text}\n{}", rule.repeat(text.width().min(self.width)))
            }
            Markup::Markdown => {
                writeln!(self.out, "{} {}", "#".repeat(level), escape::markdown(text).replace('#', r"\#"))
            }
            Markup::Html => writeln!(self.out, "<h{level}>{}</h{level}>", escape::html(text)),
        }
    }

    /// A heading of level 3 for the items that follow. As text, it takes one line.
    pub fn list_heading(&mut self, text: &str) -> io::Result<()> {
        if self.markup != Markup::None {
            return self.heading(3, text);
        }
        self.paragraph(text)?;
        self.last = Block::Item;
        Ok(())
    }

    pub fn paragraph(&mut self, text: &str) -> io::Result<()> {
        self.lines(&[text])
    }

    /// A paragraph in which each part begins a line.
    pub fn lines(&mut self, parts: &[impl AsRef<str>]) -> io::Result<()> {
        self.begin(Block::Other)?;
        parts.iter().map(AsRef::as_ref).try_for_each(|part| match self.markup {
            Markup::None => self.wrapped(part, "", ""),
            Markup::Markdown => writeln!(self.out, "{}", escape::markdown_line(part)),
            Markup::Html => writeln!(self.out, "<p>{}</p>", escape::html(part)),
        })
    }

    pub fn item(&mut self, text: &str) -> io::Result<()> {
        self.begin(Block::Item)?;
        match self.markup {
            Markup::None => self.wrapped(text, "- ", "  "),
            Markup::Markdown => writeln!(self.out, "- {}", escape::markdown_line(text)),
            Markup::Html => writeln!(self.out, "<li>{}</li>", escape::html(text)),
        }
    }

    /// Lines that keep their spacing.
    pub fn block(&mut self, language: &str, text: &str) -> io::Result<()> {
        self.begin(Block::Other)?;
        let text = text.trim_end();
        match self.markup {
            Markup::None => writeln!(self.out, "{}", textwrap::indent(text, "  ")),
            Markup::Markdown => {
                let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
                let fence = "`".repeat(longest_run.max(2) + 1);
                writeln!(self.out, "{fence}{language}\n{text}\n{fence}")
            }
            Markup::Html => writeln!(self.out, "<pre>{}</pre>", escape::html(text)),
        }
    }

    pub fn table(&mut self, header: &[&str], rows: &[Vec<String>]) -> io::Result<()> {
        self.begin(Block::Other)?;
        match self.markup {
            Markup::None => boxed(header, rows, Some(self.width as u16), &mut self.out),
            Markup::Markdown => {
                markdown_head(header, &mut self.out)?;
                rows.iter().try_for_each(|row| markdown_row(row, &mut self.out))
            }
            Markup::Html => {
                let body: String = rows.iter().map(|row| html_row("td", row)).collect();
                writeln!(self.out, "<table>\n<thead>{}</thead>\n{body}</table>", html_row("th", header))
            }
        }
    }

    /// Text that Markdown hides until it is asked for. A terminal and paper can hide nothing.
    pub fn spoiler(&mut self, title: &str, text: &str) -> io::Result<()> {
        if self.markup != Markup::Markdown {
            return self.paragraph(text);
        }
        self.begin(Block::Other)?;
        let text = escape::markdown_line(text);
        writeln!(self.out, "<details><summary>{title}</summary>\n\n{text}\n\n</details>")
    }
}

fn html_row(tag: &str, cells: &[impl AsRef<str>]) -> String {
    let cells: String =
        cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape::html(cell.as_ref()))).collect();
    format!("<tr>{cells}</tr>\n")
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
