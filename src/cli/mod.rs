//! The command line: the only part that touches files, terminals and sockets.

mod batch;
mod check;
mod compare;
mod events;
mod exercise;
mod export;
mod files;
mod interrupt;
mod list;
mod marking;

mod output;
mod progress;
mod run;
mod serve;
mod solve;
mod source;
mod table;
mod walk;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand, ValueEnum};

use crate::support::Result;
use crate::support::wording::Audience;
use crate::trace::{FIXTURE_FORMAT, TRACE_FORMAT, schema};
use output::{Destination, tell};

/// `.ci/notices.py` writes it.
const NOTICES: &str = include_str!("third-party-notices.txt");

/// Dry-run breadth-first search: see every step, and find where a search went wrong
#[derive(Parser)]
#[command(
    name = "bfs-trace",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  bfs-trace table --example maze
  bfs-trace walk maze.txt
  bfs-trace run search.py --expect 5

Exit status: 0 done or agrees, 1 differs, 2 trouble."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Table(table::Arguments),
    Walk(walk::Arguments),
    Solve(solve::Arguments),
    Export(export::Arguments),
    Compare(compare::Arguments),
    Run(run::Arguments),
    Check(check::Arguments),
    Exercise(exercise::Arguments),
    Serve(serve::Arguments),
    /// List the built-in examples and the mistakes
    #[command(after_help = "Example:\n  bfs-trace list")]
    List {
        #[command(flatten)]
        destination: Destination,
    },
    /// Print the JSON Schema of a trace or a fixture
    #[command(after_help = "Example:\n  bfs-trace schema fixture -o fixture.schema.json")]
    Schema {
        /// The format to describe
        #[arg(value_enum, ignore_case = true, default_value_t = Saved::Trace)]
        of: Saved,
        #[command(flatten)]
        destination: Destination,
    },
    /// Print a script that completes commands and options in a shell
    #[command(after_help = "Example:\n  source <(bfs-trace completions bash)")]
    Completions {
        /// The shell to write it for
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
        #[command(flatten)]
        destination: Destination,
    },
    /// Print the licences of the libraries and fonts that are built into this program
    #[command(after_help = "Example:\n  bfs-trace notices -o notices.txt")]
    Notices {
        #[command(flatten)]
        destination: Destination,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Saved {
    Trace,
    Fixture,
}

/// The exit status, as in `diff`. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done,
    Differs,
    Trouble,
}

/// Runs the command line. It is the binary's entry, and no part of the library's interface.
pub fn run() -> ExitCode {
    let result = match Cli::try_parse() {
        Ok(cli) => cli.command.run(),
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        // The parser's own way of printing help ignores a failed write.
        Err(help) => help.print().map(|()| Status::Done).map_err(Into::into),
    };
    progress::stop();
    let status = result.unwrap_or_else(|error| {
        if error.io_kind() == Some(ErrorKind::BrokenPipe) {
            return Status::Done;
        }
        tell(format_args!("error: {}", error.worded(Audience::CommandLine)));
        Status::Trouble
    });
    ExitCode::from(status as u8)
}

impl Command {
    fn run(self) -> Result<Status> {
        match self {
            Self::Compare(arguments) => return arguments.run(),
            Self::Run(arguments) => return arguments.run(),
            Self::Check(arguments) => return arguments.run(),
            Self::Table(arguments) => arguments.run(),
            Self::Walk(arguments) => arguments.run(),
            Self::Solve(arguments) => arguments.run(),
            Self::Export(arguments) => arguments.run(),
            Self::Exercise(arguments) => arguments.run(),
            Self::Serve(arguments) => arguments.run(),
            Self::List { destination } => {
                destination.require_format(&[]).and_then(|()| list::run(&destination))
            }
            Self::Schema { of, destination } => {
                let format = match of {
                    Saved::Trace => TRACE_FORMAT,
                    Saved::Fixture => FIXTURE_FORMAT,
                };
                destination.require_format(&["json"])?;
                destination.write(|out| Ok(writeln!(out, "{:#}", schema(format))?))
            }
            Self::Completions { shell, destination } => {
                destination.require_format(&[])?;
                // The generator panics on a failed write, so it gets a buffer.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "bfs-trace", &mut script);
                destination.write(|out| Ok(out.write_all(&script)?))
            }
            Self::Notices { destination } => {
                destination.require_format(&[])?;
                destination.write(|out| Ok(out.write_all(NOTICES.as_bytes())?))
            }
        }?;
        Ok(Status::Done)
    }
}
