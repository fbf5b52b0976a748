//! The one error type: what is wrong, where, and what to do about it.

use std::{fmt, io};

use unicode_width::UnicodeWidthStr;

use crate::support::text::printable;
use crate::support::wording::{Audience, Choice, Part, Words, aside, words};

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Bad input or a failed read or write. It displays the place and the remedy too.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug, Default)]
struct Details {
    message: Words,
    help: Vec<Words>,
    file: Option<String>,
    line: Option<usize>,
    excerpt: Option<Excerpt>,
    io: Option<io::ErrorKind>,
    is_limit: bool,
    is_ambiguous: bool,
    /// Settings that may help. They are never shown, until a trial has made remedies of them.
    proposals: Vec<Vec<Choice>>,
    remedies: Vec<Remedy>,
}

/// Settings under which a refused text has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remedy {
    pub choices: Vec<Choice>,
    /// What they make of the text: `5 vertices, 4 edges`.
    pub gives: String,
}

impl Remedy {
    pub fn words(&self) -> Words {
        words![Part::Choose(self.choices.clone()), ": ", &self.gives]
    }
}

/// What sort of thing went wrong.
///
/// ```
/// use bfs_trace::{ErrorKind, Graph, Grid};
///
/// assert_eq!(Grid::from_rows(&[".?"]).unwrap_err().kind(), ErrorKind::Input);
/// let endless_name = "x".repeat(5_000);
/// assert_eq!(Graph::directed().add_vertex(&endless_name).unwrap_err().kind(), ErrorKind::Limit);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A text, a problem or a setting is wrong or ambiguous.
    Input,
    /// Something is larger than `docs/limits.md` allows.
    Limit,
    /// A read or a write failed; [`Error::io_kind`] says how.
    Io,
}

/// The part of a line round the fault.
#[derive(Debug)]
struct Excerpt {
    column: usize,
    before: String,
    after: String,
}

const EXCERPT_REACH: usize = 36;

impl Error {
    pub(crate) fn new(message: impl Into<Words>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// A text that has no fault, but needs an option to say what it means.
    pub(crate) fn ambiguous(message: impl Into<Words>) -> Self {
        Self::new(message).needing_an_option()
    }

    pub(crate) fn needing_an_option(mut self) -> Self {
        self.0.is_ambiguous = true;
        self
    }

    pub(crate) fn is_ambiguous(&self) -> bool {
        self.0.is_ambiguous
    }

    pub(crate) fn proposing(mut self, choices: impl IntoIterator<Item = Choice>) -> Self {
        self.0.proposals.push(choices.into_iter().collect());
        self
    }

    pub(crate) fn take_proposals(&mut self) -> Vec<Vec<Choice>> {
        std::mem::take(&mut self.0.proposals)
    }

    pub(crate) fn offering(mut self, remedy: Remedy) -> Self {
        self.0.remedies.push(remedy);
        self
    }

    /// The settings under which the text is read.
    pub(crate) fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }

    pub(super) fn past_limit(message: Words) -> Self {
        Self(Box::new(Details { message, is_limit: true, ..Details::default() }))
    }

    pub(crate) fn help(mut self, help: impl Into<Words>) -> Self {
        self.0.help.push(help.into());
        self
    }

    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Shows the line, split at the fault.
    pub(crate) fn showing(mut self, before: &str, after: &str) -> Self {
        let column = before.chars().count() + 1;
        let hidden = (column - 1).saturating_sub(EXCERPT_REACH);
        let before: String =
            (hidden > 0).then_some('…').into_iter().chain(before.chars().skip(hidden)).collect();
        let after = crate::support::text::shortened(after, EXCERPT_REACH);
        let show = |part: &str| printable(&part.replace('\t', " ")).into_owned();
        self.0.excerpt.get_or_insert(Excerpt { column, before: show(&before), after: show(&after) });
        self
    }

    /// The place and the fault.
    pub(crate) fn headline(&self, audience: Audience) -> String {
        let Details { message, file, line, excerpt, .. } = &*self.0;
        let place = [
            file.clone(),
            line.map(|line| format!("line {line}")),
            excerpt.as_ref().map(|excerpt| format!("column {}", excerpt.column)),
        ];
        let place = place.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let colon = if place.is_empty() { "" } else { ": " };
        printable(&format!("{place}{colon}{}", audience.say(message))).into_owned()
    }

    /// The part of the line round the fault, and a line that points at it.
    pub(crate) fn excerpt(&self) -> Option<[String; 2]> {
        let Excerpt { before, after, .. } = self.0.excerpt.as_ref()?;
        Some([format!("{before}{after}"), format!("{}^", " ".repeat(before.width()))])
    }

    /// The lines of help that this audience can follow.
    pub(crate) fn advice(&self, audience: Audience) -> Vec<String> {
        let advice = self.0.help.iter().filter_map(|help| audience.advise(help));
        advice.map(|line| printable(&line).into_owned()).collect()
    }

    /// The whole error as lines of text.
    pub(crate) fn worded(&self, audience: Audience) -> String {
        let excerpt = self.excerpt().into_iter().flatten().map(|line| format!("\n  | {line}"));
        let remedies = self.remedies().iter().map(|it| printable(&audience.say(it.words())).into_owned());
        let help = self.advice(audience).into_iter().chain(remedies).map(|line| format!("\nhelp: {line}"));
        std::iter::once(self.headline(audience)).chain(excerpt).chain(help).collect()
    }

    /// The line, the message and the advice, for a report that names the file itself.
    pub(crate) fn as_words(&self) -> Words {
        let place = self.0.line.map(|line| format!("on line {line}, ")).unwrap_or_default();
        let advice = self.0.help.iter().cloned().chain(self.remedies().iter().map(Remedy::words));
        let advice: Words = advice.map(|help| aside(words!["; ", help])).collect();
        words![place, &self.0.message, advice].printable()
    }

    /// The same in the library's words.
    pub(crate) fn in_one_line(&self) -> String {
        Audience::Library.say(self.as_words())
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        match *self.0 {
            Details { io: Some(_), .. } => ErrorKind::Io,
            Details { is_limit: true, .. } => ErrorKind::Limit,
            _ => ErrorKind::Input,
        }
    }

    /// The line of the input at fault, counted from 1, where there is one.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The kind of failure, if reading or writing failed.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Audience::Library))
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        // A writer may have had to pass one of ours as an `io::Error`.
        let cause = match cause.downcast::<Self>() {
            Ok(ours) => return ours,
            Err(cause) => cause,
        };
        let mut error = Self::new(cause.to_string());
        error.0.io = Some(cause.kind());
        error
    }
}
