//! `bfs-trace export`.

use std::path::Path;

use clap::Args;

use super::events::EventStream;
use super::output::{Destination, write_file};
use super::source::Source;
use crate::problem::{Problem, StepRange};
use crate::render::export::{Export, ExportFormat as Format};
use crate::render::formats::{self, Output};
use crate::render::listing::Language;
use crate::render::picture::{Layout, Picture};
use crate::space::Coordinates;
use crate::support::text::keyword;
use crate::support::{Error, Result};

/// Where the number of the step goes in the name of a file.
const STEP_SLOT: &str = "{}";

/// Save the search as a trace, a player, slides, a picture or a file for another tool
#[derive(Args)]
#[command(after_help = "\
Examples:
  bfs-trace export maze.txt -o trace.json
  bfs-trace export --example maze -o player.html
  bfs-trace export --example graph --steps 0.. --layout neutral -o slides.pdf
  bfs-trace export --example graph --unsolved -o question.png
  bfs-trace export --example graph --steps 1..4 -o 'step-{}.png'")]
pub(super) struct Arguments {
    /// What to write [default: json]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Only these steps of a player or a picture; a panel for each, or in pdf a slide
    #[arg(long, value_name = "A..B")]
    steps: Option<StepRange>,
    /// Where the vertices of a graph go [default: distance]
    #[arg(long, ignore_case = true)]
    layout: Option<Layout>,
    /// Draw the problem alone, to be solved by hand
    #[arg(long, conflicts_with = "steps")]
    unsolved: bool,
    /// The language of the player's program
    #[arg(long, ignore_case = true, default_value = "c")]
    lang: Language,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    source: Source,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let format = self
            .destination
            .format(self.format, &formats::extensions(Output::as_export))?
            .unwrap_or_default();
        let pattern = self.destination.file().and_then(Path::to_str).filter(|name| name.contains(STEP_SLOT));
        self.refuse_what_does_not_apply(format, pattern.is_some())?;
        let loaded = self.source.load()?;
        if !matches!(format, Format::Json | Format::Jsonl | Format::Html) {
            loaded.take_one_search()?;
        }
        if !is_drawn(format) {
            loaded.warn_if_wrong();
        }
        let is_trace = matches!(format, Format::Json | Format::Jsonl);
        // Whoever opens a trace chooses how its cells are named.
        let coordinates = if is_trace { Coordinates::default() } else { loaded.coordinates };
        let export = Export {
            format,
            picture: Picture {
                steps: self.steps,
                coordinates,
                layout: self.layout.unwrap_or_default(),
                unsolved: self.unsolved,
            },
            language: self.lang,
            add_fonts: Some(|fonts| fonts.load_system_fonts()),
        };
        let write = |problem: &Problem, events: EventStream<'_>| match pattern {
            Some(pattern) => export.each_step(problem, events, |step, bytes| {
                let name = pattern.replace(STEP_SLOT, &step.to_string());
                write_file(Path::new(&name), |out| Ok(out.write_all(bytes)?))
            }),
            None => self.destination.write(|out| export.write(problem, events, out)),
        };
        // A drawing has its own limit on a puzzle's states, and may need only the first steps of an endless search.
        if loaded.problem.space().as_puzzle().is_some() && !is_trace && !loaded.is_saved() {
            return write(&loaded.problem, EventStream::live(loaded.problem.search()));
        }
        loaded.render(write)
    }

    fn refuse_what_does_not_apply(&self, format: Format, is_file_for_each_step: bool) -> Result<()> {
        let name = keyword(&format);
        let is_image = matches!(format, Format::Svg | Format::Pdf | Format::Png);
        let (fault, help) = if self.steps.is_some() && !is_drawn(format) {
            (
                format!("{name} holds the whole search, so --steps does not apply"),
                "--steps limits html, slides, svg, pdf, png and dot, and the commands table and walk".into(),
            )
        } else if self.layout.is_some() && !is_drawn(format) {
            (
                format!("--layout does not apply to {name}"),
                "it applies to html, slides, svg, pdf, png and dot".into(),
            )
        } else if self.unsolved && !is_image {
            (
                format!("--unsolved does not apply to {name}"),
                "name a file: -o problem.svg, .pdf or .png".into(),
            )
        } else if self.unsolved && self.layout == Some(Layout::Distance) {
            ("a layout by distance would give the answer away".into(), "drop --layout, or --unsolved".into())
        } else if is_file_for_each_step && self.unsolved {
            ("an unsolved problem has no steps".into(), "take `{}` out of the name of the file".into())
        } else if is_file_for_each_step && !is_image && format != Format::Dot {
            (
                "only svg, pdf, png and dot can be written as a file for each step".into(),
                "take `{}` out of the name of the file".into(),
            )
        } else if matches!(format, Format::Pdf | Format::Png) && self.destination.is_terminal() {
            (format!("a terminal cannot show a {name}"), format!("name a file: -o search.{name}"))
        } else {
            return Ok(());
        };
        Err(Error::new(fault).help(help))
    }
}

fn is_drawn(format: Format) -> bool {
    matches!(format, Format::Html | Format::Slides | Format::Svg | Format::Pdf | Format::Png | Format::Dot)
}
