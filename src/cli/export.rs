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
use crate::render::picture::Picture;
use crate::space::Coordinates;
use crate::support::text::keyword;
use crate::support::{Error, Result};

/// Where the number of the step goes in the name of a file.
const STEP_SLOT: &str = "{}";

/// Save the search as a trace, a player, a picture or a file for another tool
#[derive(Args)]
#[command(after_help = "\
Examples:
  bfs-trace export maze.txt -o trace.json
  bfs-trace export --example maze -o player.html
  bfs-trace export --example graph --steps 1..4 -o slides.pdf
  bfs-trace export --example graph --steps 1..4 -o 'step-{}.png'")]
pub(super) struct Arguments {
    /// What to write [default: json]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Only these steps of a player or a picture; a panel for each, or in pdf a page
    #[arg(long, value_name = "A..B")]
    steps: Option<StepRange>,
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
        let is_picture = matches!(format, Format::Svg | Format::Pdf | Format::Png | Format::Dot);
        let is_drawn = is_picture || format == Format::Html;
        if self.steps.is_some() && !is_drawn {
            return Err(Error::new(format!(
                "{} holds the whole search, so --steps does not apply",
                keyword(&format)
            ))
            .help("--steps limits html, svg, pdf, png and dot, and the commands table and walk"));
        }
        let pattern = self.destination.file().and_then(Path::to_str).filter(|name| name.contains(STEP_SLOT));
        if pattern.is_some() && !is_picture {
            return Err(Error::new("only svg, pdf, png and dot can be written as a file for each step")
                .help("take `{}` out of the name of the file"));
        }
        if matches!(format, Format::Pdf | Format::Png) && self.destination.is_terminal() {
            let format = keyword(&format);
            return Err(Error::new(format!("a terminal cannot show a {format}"))
                .help(format!("name a file: -o search.{format}")));
        }
        let loaded = self.source.load()?;
        if !matches!(format, Format::Json | Format::Jsonl | Format::Html) {
            loaded.take_one_search()?;
        }
        if !is_drawn {
            loaded.warn_if_wrong();
        }
        let is_trace = matches!(format, Format::Json | Format::Jsonl);
        // Whoever opens a trace chooses how its cells are named.
        let coordinates = if is_trace { Coordinates::default() } else { loaded.coordinates };
        let export = Export {
            format,
            picture: Picture { steps: self.steps, coordinates },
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
}
