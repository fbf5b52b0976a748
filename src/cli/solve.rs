//! `bfs-trace solve`.

use clap::{Args, ValueEnum};

use super::events::count_now_and_then;
use super::output::Destination;
use super::progress;
use super::source::Source;
use crate::problem::Replay;
use crate::render::solve;
use crate::support::Result;
use crate::support::wording::Audience;

/// Print the answer alone: sizes, the path and the distances
#[derive(Args)]
#[command(after_help = "\
Examples:
  bfs-trace solve --example graph
  bfs-trace solve maze.txt --goal 4,7 --format json")]
pub(super) struct Arguments {
    /// How to write the answer [default: text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    source: Source,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let loaded = self.source.load()?;
        loaded.take_one_search()?;
        let coordinates = loaded.coordinates;
        let format = self.destination.format(self.format, &[("json", Format::Json)])?.unwrap_or(Format::Text);
        if format == Format::Json {
            loaded.warn_if_wrong();
        }
        let write = |state: &Replay| {
            self.destination.write(|out| match format {
                Format::Text => {
                    solve::write_answer(state, state.problem().names(coordinates), Audience::CommandLine, out)
                }
                Format::Json => solve::write_answer_json(state, out),
            })
        };
        if loaded.is_saved() {
            return loaded.render(|problem, events| write(&Replay::after(problem, events)?));
        }
        progress::stage("searching", Some("dequeues"));
        write(&Replay::solved(&loaded.problem, count_now_and_then)?)
    }
}
