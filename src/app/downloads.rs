//! The files that the page makes. Each is what the command line writes.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::judging;
use super::settings::problem_text;
use super::setup::Opened;
use super::views::write_walk;
use crate::problem::Replay;
use crate::render::export::Export;
use crate::render::formats::{Download, FORMATS, Output, View};
use crate::render::picture::Picture;
use crate::render::solve;
use crate::render::table::Table;
use crate::support::text::quoted;
use crate::support::wording::Audience;
use crate::support::{Error, Result, limits};

/// Each group, with the name of each of its files and the words on the file's button.
pub(super) fn menu() -> Vec<Value> {
    let downloads: Vec<Download> = FORMATS.iter().filter_map(|format| format.download).collect();
    let group = |downloads: &[Download]| {
        json!([downloads[0].group, downloads.iter().map(|it| [it.file, it.words]).collect::<Vec<_>>()])
    };
    downloads.chunk_by(|a, b| a.group == b.group).map(group).collect()
}

pub(super) fn file(opened: &Opened<'_>, name: &str) -> Result<Vec<u8>> {
    let found = FORMATS.iter().find(|format| format.download.is_some_and(|it| it.file == name));
    let format = found.ok_or_else(|| Error::new(format!("the page makes no file {}", quoted(name))))?;
    let mut out = Bounded::default();
    let written = write(opened, format.output, &mut out);
    limits::DOWNLOAD_BYTES.check(out.offered).and(written).map(|()| out.bytes)
}

fn write(opened: &Opened<'_>, output: Output, out: &mut Bounded) -> Result<()> {
    let Opened { ref problem, ref table, coordinates, language, .. } = *opened;
    let (events, names) = (opened.events()?, opened.names());
    match output {
        Output::Problem => Ok(out.write_all(problem_text(&problem.unwatched()?, coordinates)?.as_bytes())?),
        Output::Table(format) => Table { format, ..table.clone() }.write(problem, events, out),
        // The sheet of Practise.
        Output::Worksheet(format) => {
            let problem = judging::correct(opened)?;
            Table { format, blank: true, ..opened.sheet() }.write(&problem, problem.search(), out)
        }
        Output::Walk(format) => write_walk(opened, format, out),
        Output::Answer => {
            solve::write_answer(&Replay::after(problem, events)?, names, Audience::Document, out)
        }
        Output::AnswerJson => solve::write_answer_json(&Replay::after(problem, events)?, out),
        Output::Export(format, view) => {
            let plain = Picture { coordinates, ..Picture::default() };
            let picture = match view {
                View::Whole(layout) => Picture { layout, ..plain },
                View::EachStep(layout) => Picture { steps: Some(opened.setup.steps()?), layout, ..plain },
                View::Unsolved => Picture { unsolved: true, ..plain },
            };
            Export { format, picture, language, ..Export::default() }.write(problem, events, out)
        }
    }
}

/// A file in memory, which fails once it is past the limit.
#[derive(Default)]
struct Bounded {
    bytes: Vec<u8>,
    offered: usize,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.offered += bytes.len();
        limits::DOWNLOAD_BYTES.check(self.offered).map_err(|_| io::ErrorKind::FileTooLarge)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
