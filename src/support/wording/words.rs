//! A sentence as a list of parts.

use super::setting::{Choice, Setting};
use crate::support::text::printable;

/// Joins texts, settings, choices and other words: `words!["name one with ", Setting::Goal]`.
macro_rules! words {
    ($($part:expr),* $(,)?) => {
        <$crate::support::wording::Words as FromIterator<_>>::from_iter([
            $($crate::support::wording::Words::from($part)),*
        ])
    };
}
pub(crate) use words;

/// A sentence, or a piece of one, that is not yet worded for anybody.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Words(pub(super) Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Text(String),
    /// `--moves`
    Name(Setting),
    /// `--moves 8`
    Choice(Choice),
    /// `add --moves 8`
    Add(Choice),
    /// The choices of a remedy, all together.
    Choose(Vec<Choice>),
    /// `drop --moves`
    Drop(Setting),
    /// `; see --start and --goal`
    See(Vec<Setting>),
    TerminalOnly(Words),
    Either(Words, Words),
}

/// The first words for an audience that has all that they mention, and the second for any other.
pub(crate) fn either(first: impl Into<Words>, second: impl Into<Words>) -> Words {
    Part::Either(first.into(), second.into()).into()
}

/// Words that are left out for an audience that lacks something that they mention.
pub(crate) fn aside(words: impl Into<Words>) -> Words {
    either(words, Words::default())
}

/// The end of a sentence, which points to those of these settings that the audience has.
pub(crate) fn see(settings: impl Into<Vec<Setting>>) -> Words {
    Part::See(settings.into()).into()
}

/// Words that only the command line can follow.
pub(crate) fn terminal_only(words: impl Into<Words>) -> Words {
    Part::TerminalOnly(words.into()).into()
}

/// A command of ours with its arguments: `bfs-trace list`.
pub(crate) fn command(arguments: &str) -> Words {
    terminal_only(format!("`bfs-trace {arguments}`"))
}

impl Words {
    /// The same, with nothing in its texts that could steer a terminal.
    pub fn printable(self) -> Self {
        let safe = |part| match part {
            Part::Text(text) => Part::Text(printable(&text).into_owned()),
            Part::Either(first, second) => Part::Either(first.printable(), second.printable()),
            other => other,
        };
        Self(self.0.into_iter().map(safe).collect())
    }

    pub fn joined(all: impl IntoIterator<Item = impl Into<Self>>, separator: &str) -> Self {
        let with_separator =
            |(index, words): (usize, _)| words![if index > 0 { separator } else { "" }, words];
        all.into_iter().map(Into::<Self>::into).enumerate().map(with_separator).collect()
    }
}

impl FromIterator<Words> for Words {
    fn from_iter<I: IntoIterator<Item = Words>>(all: I) -> Self {
        Self(all.into_iter().flat_map(|words| words.0).collect())
    }
}

impl From<Part> for Words {
    fn from(part: Part) -> Self {
        Self(vec![part])
    }
}

impl From<String> for Words {
    fn from(text: String) -> Self {
        Part::Text(text).into()
    }
}

impl From<&str> for Words {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Words {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&Words> for Words {
    fn from(words: &Words) -> Self {
        words.clone()
    }
}

impl From<Setting> for Words {
    fn from(setting: Setting) -> Self {
        Part::Name(setting).into()
    }
}

impl From<Choice> for Words {
    fn from(choice: Choice) -> Self {
        Part::Choice(choice).into()
    }
}
