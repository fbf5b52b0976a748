//! A search as a trace, a player, a picture or a file for another tool. `export` and the page both write these.

use std::io::Write;

use super::listing::Language;
#[cfg(feature = "cli")]
use super::picture::{AddFonts, Printer};
use super::picture::{Layout, Picture, Scene};
use super::player::Player;
use super::{dot, posthoc, visualizer};
use crate::problem::{Events, Problem};
use crate::support::{Result, limits};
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
    /// A slide for each step, as a web page
    Slides,
    /// A picture; `{}` in the name of the file gives a slide for each step
    Svg,
    /// The picture, or with --steps a slide for each step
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
    /// The steps, the layout and the naming of cells, for the formats that are no pictures too.
    pub picture: Picture,
    /// That of the player's program.
    pub language: Language,
    #[cfg(feature = "cli")]
    pub add_fonts: Option<AddFonts>,
}

impl Export {
    pub fn write(&self, problem: &Problem, events: impl Events, mut out: impl Write) -> Result<()> {
        let Picture { coordinates, steps, layout, .. } = self.picture;
        let names = problem.names(coordinates);
        match self.format {
            ExportFormat::Json => write_key(problem, events, coordinates, &SheetForm::default(), out),
            ExportFormat::Jsonl => write_jsonl(problem, events, out),
            ExportFormat::Html => {
                let mut scene = None;
                if layout == Layout::Neutral && problem.space().as_graph().is_some() {
                    Scene::check_space(problem.space(), &limits::PAGE_CELLS)?;
                    scene = Some(Scene::unsolved(problem, names));
                }
                let (language, steps) = (self.language, steps.unwrap_or_default());
                Player { coordinates, language, steps, scene: scene.as_ref() }
                    .write_page(problem, events, out)
            }
            ExportFormat::Slides => {
                Ok(out.write_all(self.picture.slides(problem, events)?.page().as_bytes())?)
            }
            ExportFormat::Svg => self.picture.write(problem, events, out),
            #[cfg(feature = "cli")]
            ExportFormat::Pdf => {
                let pages = match steps {
                    Some(_) => self.picture.slides(problem, events)?.files(),
                    None => vec![self.picture.sheet(problem, events)?],
                };
                Ok(out.write_all(&Printer::new(&pages, self.add_fonts)?.pdf(&pages)?)?)
            }
            #[cfg(feature = "cli")]
            ExportFormat::Png => {
                let sheet = [self.picture.sheet(problem, events)?];
                Ok(out.write_all(&Printer::new(&sheet, self.add_fonts)?.png(&sheet[0])?)?)
            }
            ExportFormat::Dot => dot::write(problem, events, &self.picture, out),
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
        let steps = self.picture.steps.unwrap_or_default();
        let picture = Picture { steps: Some(steps), ..self.picture.clone() };
        if self.format == ExportFormat::Dot {
            return dot::each_step(problem, events, &picture, save);
        }
        let slides = picture.slides(problem, events)?.files();
        let mut files = (steps.first..).zip(&slides);
        if self.format == ExportFormat::Svg {
            return files.try_for_each(|(step, svg)| save(step, svg.as_bytes()));
        }
        let printer = Printer::new(&slides, self.add_fonts)?;
        files.try_for_each(|(step, svg)| {
            save(
                step,
                &if self.format == ExportFormat::Pdf { printer.pdf([svg])? } else { printer.png(svg)? },
            )
        })
    }
}
