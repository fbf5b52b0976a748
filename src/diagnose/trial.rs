//! What a diagnosis is given.

use crate::probe::{Ending, Outcome, SourceFile, Watched};
use crate::support::wording::Words;

/// One input that a program was given, and what came of it.
pub(crate) struct Trial<'a> {
    /// The program's files; none for a command that prints its own pushes and pops.
    pub files: &'a [SourceFile],
    /// What the probe saw, or else sentences that say why it saw nothing that can be trusted.
    pub watched: Result<&'a Watched, Words>,
    pub input: &'a str,
    /// The values that the user says are walls.
    pub walls: &'a [String],
    /// Of the run without the probe. Its output is the answer.
    pub outcome: &'a Outcome,
    pub expected: Option<&'a str>,
    /// Whether there is an expected answer, and the program gave another.
    pub has_wrong_answer: bool,
    /// Sentences for the report, such as which labels were passed over.
    pub notes: Vec<Words>,
    /// The command that ran it, as in `bfs-trace run maze.c --stdin maze.txt`, to which the report adds options.
    pub command: Option<String>,
}

/// Builds the program from these changed files, and runs it in a throwaway copy.
pub(crate) trait Tester {
    /// Whether it ends well and gives the expected answer on every case. `None` if it could not be built or run.
    fn passes(&mut self, files: &[SourceFile]) -> Option<bool>;
}

impl Trial<'_> {
    /// Whether it crashed, was stopped or gave a wrong answer.
    pub fn went_wrong(&self) -> bool {
        self.has_wrong_answer || self.outcome.ending != Ending::Finished
    }

    pub fn has_crashed(&self) -> bool {
        matches!(self.outcome.ending, Ending::Crashed { .. })
    }

    /// Where the answer has as many numbers as expected: the first that is wrong, and the right one.
    pub fn wrong_number(&self) -> Option<(i64, i64)> {
        let numbers = |text: &str| -> Vec<i64> {
            let found = crate::support::text::regex!(r"-?[0-9]+").find_iter(text);
            found.filter_map(|number| number.as_str().parse().ok()).collect()
        };
        let (printed, expected) = (numbers(&self.outcome.output), numbers(self.expected?));
        if printed.len() != expected.len() {
            return None;
        }
        printed.into_iter().zip(expected).find(|(printed, expected)| printed != expected)
    }
}
