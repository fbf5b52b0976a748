//! `bfs-trace walk`.

use std::io::{self, IsTerminal};

use clap::Args;

use super::output::Destination;
use super::progress;
use super::source::Source;
use crate::problem::StepRange;
use crate::render::formats::{self, Output};
use crate::render::listing::Language;
use crate::render::quiz::{self, Echo};
use crate::render::walk::{Walk, WalkFormat};
use crate::support::wording::Audience;
use crate::support::{Error, Result};

/// Explain the search step by step, with a program that runs it
#[derive(Args)]
#[command(after_help = "\
Examples:
  bfs-trace walk --example maze --step
  bfs-trace walk maze.txt --lang python -o walkthrough.md
  bfs-trace walk --example graph -o handout.html
  bfs-trace walk --example graph --quiz")]
pub(super) struct Arguments {
    /// How to write the walkthrough [default: text]
    #[arg(long, ignore_case = true)]
    format: Option<WalkFormat>,
    /// The language of the program
    #[arg(long, ignore_case = true, default_value = "c")]
    lang: Language,
    /// On a terminal, wait for Enter between steps
    #[arg(long, conflicts_with = "quiz")]
    step: bool,
    /// Ask before telling, and keep a score; answers come from standard input
    #[arg(long)]
    quiz: bool,
    /// Only these steps, both ends included
    #[arg(long, value_name = "A..B")]
    steps: Option<StepRange>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    source: Source,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let has_keyboard = io::stdin().is_terminal();
        if self.quiz && self.source.reads_standard_input() && !has_keyboard {
            return Err(Error::new(
                "--quiz reads your answers from standard input, so the problem cannot come from there",
            )
            .help("name a file, or use --example maze"));
        }
        let format =
            self.destination.format(self.format, &formats::extensions(Output::as_walk))?.unwrap_or_default();
        let is_handout = format == WalkFormat::Html;
        if self.quiz && is_handout {
            return Err(Error::new("--quiz waits for your answers, so it cannot be a handout")
                .help("for a web page with a quiz, use `bfs-trace export -o player.html`"));
        }
        let loaded = self.source.load()?;
        if self.quiz {
            loaded.take_one_search()?;
        }
        let walk = Walk {
            format,
            language: self.lang,
            steps: self.steps.unwrap_or_default(),
            coordinates: loaded.coordinates,
            width: self.destination.width(),
            audience: if is_handout { Audience::Document } else { Audience::CommandLine },
        };
        let is_watched = has_keyboard && self.destination.is_terminal();
        loaded.render(|problem, events| {
            self.destination.write(|out| {
                if self.quiz {
                    progress::stop();
                    let echo = if is_watched { Echo::ByTerminal } else { Echo::ByQuiz };
                    quiz::run(&walk, problem, events, io::stdin().lock(), echo, out)
                } else if self.step && is_watched {
                    walk.write_pausing(problem, events, out, Some(&mut pause_until_input_ends()))
                } else {
                    walk.write(problem, events, out)
                }
            })
        })
    }
}

fn pause_until_input_ends() -> impl FnMut() -> Result<()> {
    let mut is_open = true;
    move || {
        if is_open {
            eprint!("[Enter: next step] ");
            is_open = io::stdin().read_line(&mut String::new())? > 0;
        }
        Ok(())
    }
}
