//! A program of our own for one problem and its rules, right or wrong.
//!
//! Python has one template for the search, and C, Java and C# share another. Each includes that of the loop, and
//! that of a space, which holds its data. A line that ends in `@role` is one that events point to.

mod language;
mod values;

use std::collections::BTreeSet;

pub use language::Language;
pub(crate) use values::output;

use super::Template;
use crate::mistakes::Mistake;
use crate::problem::Problem;
use crate::search::{Event, SkipReason};
use crate::support::text::{keyword, regex};

macro_rules! templates {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!($name, ".jinja")))),*] };
}

const PSEUDOCODE: &[(&str, &str)] = templates!("pseudocode");
const PYTHON: &[(&str, &str)] =
    templates!("python/search", "python/loop", "python/grid", "python/graph", "python/puzzle");
const BRACES: &[(&str, &str)] = templates!(
    "braces/c",
    "braces/java",
    "braces/csharp",
    "braces/search",
    "braces/loop",
    "braces/restart",
    "braces/path",
    "braces/grid",
    "braces/graph",
    "braces/puzzle"
);

/// A mistake in the data can change many lines, and a few show it.
const LINES_CORRECTED: usize = 3;

pub(crate) struct Listing {
    problem: Problem,
    pub language: Language,
    lines: Vec<Line>,
    /// The same program without its mistake; empty if it has none.
    right_lines: Vec<Line>,
}

struct Line {
    code: String,
    roles: Vec<String>,
}

impl Listing {
    /// The data of a problem that is too large to read is left out, and then the program cannot run.
    /// A mistake that comes from Python's lists is shown in Python, whichever real language is asked for.
    pub fn new(problem: &Problem, language: Language) -> Self {
        let mistake = problem.rules().mistake;
        let needs_python = matches!(mistake, Some(Mistake::NegativeWrap | Mistake::AliasedRows));
        let language =
            if needs_python && language != Language::Pseudocode { Language::Python } else { language };
        let right = mistake.and_then(|_| problem.with_mistake(None).ok());
        Self {
            problem: problem.clone(),
            language,
            lines: write(problem, problem, language),
            right_lines: right.map(|right| write(&right, problem, language)).unwrap_or_default(),
        }
    }

    /// The number of the line that decides an event.
    pub fn line_of(&self, event: Event) -> usize {
        let role = match event {
            Event::Enqueue { node, from: None, .. } if self.problem.is_start(node) => "start",
            Event::Enqueue { from: None, .. } => "restart",
            Event::Enqueue { .. } => "enqueue",
            Event::Dequeue { .. } => "dequeue",
            Event::Skip { from: None, .. } => "repeat",
            Event::Skip { reason: SkipReason::OutOfBounds, .. } => "bounds",
            Event::Skip { reason: SkipReason::Wall, node, .. } if self.problem.space().is_wall(node) => {
                "wall"
            }
            Event::Skip { reason: SkipReason::Wall, .. } => "thin",
            Event::Skip { reason: SkipReason::AlreadyVisited | SkipReason::Other, .. } => "visited",
        };
        self.line_for(role).or_else(|| self.line_for("wall")).unwrap_or(0)
    }

    /// The number of the first line with a role.
    pub fn line_for(&self, role: &str) -> Option<usize> {
        self.lines.iter().position(|line| line.roles.iter().any(|other| other == role)).map(|index| index + 1)
    }

    /// The lines that the mistake changes, and what they should be.
    pub fn correction(&self) -> Vec<String> {
        let labelled = |label: &str, lines: &[Line], others: &[Line]| -> Vec<String> {
            let changed = missing_from(lines, others).into_iter().take(LINES_CORRECTED);
            changed.map(|index| format!("{label}:  {}", lines[index].code.trim())).collect()
        };
        [labelled("wrong", &self.lines, &self.right_lines), labelled("right", &self.right_lines, &self.lines)]
            .concat()
    }

    /// With a comment on each line that a mistake changes.
    pub fn marked(&self) -> Vec<String> {
        self.commented(|_| None)
    }

    /// With a number before every line.
    pub fn numbered(&self) -> String {
        (1..).zip(self.marked()).map(|(number, code)| format!("{number:>2}  {code}\n")).collect()
    }

    /// Ready to run. A comment gives each line's number in the pseudocode, where it has one.
    pub fn runnable(&self, pseudocode: &Self) -> String {
        let number = |line: &Line| line.roles.iter().find_map(|role| pseudocode.line_for(role));
        self.commented(|line| number(line).map(|number| format!("line {number}"))).join("\n")
    }

    fn commented(&self, remark: impl Fn(&Line) -> Option<String>) -> Vec<String> {
        let wrong = missing_from(&self.lines, &self.right_lines);
        let commented = |(index, line): (usize, &Line)| {
            let remarks: Vec<String> =
                remark(line).into_iter().chain(wrong.contains(&index).then(|| "WRONG".to_owned())).collect();
            match remarks.join(", ") {
                remarks if remarks.is_empty() => line.code.clone(),
                remarks => format!("{}  {} {remarks}", line.code, self.language.comment()),
            }
        };
        self.lines.iter().enumerate().map(commented).collect()
    }
}

/// The places of the lines that another version of the program lacks. None, if there is no other.
fn missing_from(lines: &[Line], other: &[Line]) -> BTreeSet<usize> {
    let known: BTreeSet<&str> = other.iter().map(|line| line.code.as_str()).collect();
    (0..lines.len())
        .filter(|&index| !other.is_empty() && !known.contains(lines[index].code.as_str()))
        .collect()
}

/// The program for `problem`, with the variables that `shown` needs, so that the two differ only in the mistake.
fn write(problem: &Problem, shown: &Problem, language: Language) -> Vec<Line> {
    let (name, templates) = match language {
        Language::Pseudocode => ("pseudocode".to_owned(), PSEUDOCODE),
        Language::Python => ("python/search".to_owned(), PYTHON),
        Language::C | Language::Java | Language::CSharp => (format!("braces/{}", keyword(&language)), BRACES),
    };
    let line = |text: &str| {
        let roles = regex!(r" @([a-z,]+)$").find(text);
        Line {
            code: language.restyled(&text[..roles.map_or(text.len(), |roles| roles.start())]),
            roles: roles.iter().flat_map(|roles| roles.as_str()[2..].split(',')).map(str::to_owned).collect(),
        }
    };
    Template::among(&name, templates).fill(&values::of(problem, shown, language)).lines().map(line).collect()
}
