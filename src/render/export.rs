//! A search as a trace, a player, a picture or a file for another tool. `export` and the page both write these.

use std::io::Write;

use super::listing::Language;
use super::picture::Picture;
#[cfg(feature = "cli")]
use super::picture::{AddFonts, Figure, Printer};
use super::player::Player;
use super::{dot, posthoc, visualizer};
use crate::problem::{Events, Problem};
use crate::support::Result;
use crate::trace::{SheetForm, write_jsonl, write_key};

#[derive(Clone, Copy, Default, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ExportFormat {
    /// The trace, an event to a line
    #[default]
    Json,
    /// The trace as JSON Lines
    Jsonl,
    /// A player in one file, which works offline
    Html,
    /// A picture; `{}` in the name of the file gives a file for each step
    Svg,
    /// The picture, with a page for each of --steps
    #[cfg(feature = "cli")]
    Pdf,
    /// The picture as a bitmap
    #[cfg(feature = "cli")]
    Png,
    /// The search tree, for Graphviz
    Dot,
    /// A search trace for Posthoc
    Posthoc,
    /// Commands for Algorithm Visualizer
    AlgorithmVisualizer,
}

#[derive(Clone, Default)]
pub(crate) struct Export {
    pub format: ExportFormat,
    /// The steps and the naming of cells, for the formats that are no pictures too.
    pub picture: Picture,
    /// That of the player's program.
    pub language: Language,
    #[cfg(feature = "cli")]
    pub add_fonts: Option<AddFonts>,
}

impl Export {
    pub fn write(&self, problem: &Problem, events: impl Events, mut out: impl Write) -> Result<()> {
        let Picture { coordinates, steps, .. } = self.picture;
        let names = problem.names(coordinates);
        match self.format {
            ExportFormat::Json => write_key(problem, events, coordinates, &SheetForm::default(), out),
            ExportFormat::Jsonl => write_jsonl(problem, events, out),
            ExportFormat::Html => {
                let steps = steps.unwrap_or_default();
                Player { coordinates, language: self.language, steps, ..Player::default() }
                    .write_page(problem, events, out)
            }
            ExportFormat::Svg => self.picture.write(problem, events, out),
            #[cfg(feature = "cli")]
            ExportFormat::Pdf => {
                let pages: Vec<_> =
                    Figure::new(problem, events, names, steps)?.pages().map(|page| page.1).collect();
                Ok(out.write_all(&Printer::new(&pages, self.add_fonts)?.pdf(&pages)?)?)
            }
            #[cfg(feature = "cli")]
            ExportFormat::Png => {
                let sheet = [Figure::new(problem, events, names, steps)?.sheet()];
                Ok(out.write_all(&Printer::new(&sheet, self.add_fonts)?.png(&sheet[0])?)?)
            }
            ExportFormat::Dot => dot::write(problem, events, names, steps.unwrap_or_default(), out),
            ExportFormat::Posthoc => posthoc::write(problem, events, names, out),
            ExportFormat::AlgorithmVisualizer => visualizer::write(problem, events, names, out),
        }
    }

    /// Hands over the number of each step, and a file for it. The format is one of the pictures'.
    #[cfg(feature = "cli")]
    pub fn each_step(
        &self,
        problem: &Problem,
        events: impl Events,
        mut save: impl FnMut(usize, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let (names, steps) =
            (problem.names(self.picture.coordinates), self.picture.steps.unwrap_or_default());
        if self.format == ExportFormat::Dot {
            return dot::each_step(problem, events, names, steps, save);
        }
        let pages: Vec<_> =
            Figure::new(problem, events, names, Some(steps))?.pages().map(|page| page.1).collect();
        let mut files = (steps.first..).zip(&pages);
        if self.format == ExportFormat::Svg {
            return files.try_for_each(|(step, svg)| save(step, svg.as_bytes()));
        }
        let printer = Printer::new(&pages, self.add_fonts)?;
        files.try_for_each(|(step, svg)| {
            save(
                step,
                &if self.format == ExportFormat::Pdf { printer.pdf([svg])? } else { printer.png(svg)? },
            )
        })
    }
}
