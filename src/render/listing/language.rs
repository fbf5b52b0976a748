//! The languages of a listing, and how each spells a string, a comment and a name.

use regex::Captures;

use crate::support::text::{printable, regex};

/// The language of the walkthrough's program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Language {
    /// C, with an array for the queue
    #[default]
    C,
    /// Python, with a deque
    #[cfg_attr(feature = "cli", value(alias = "py"))]
    Python,
    /// Java, with an ArrayDeque
    Java,
    /// C#, with a Queue
    #[cfg_attr(feature = "cli", value(name = "csharp", alias = "c#", alias = "cs"))]
    CSharp,
    /// About ten lines of plain words
    Pseudocode,
}

impl Language {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Python => "Python",
            Self::Java => "Java",
            Self::CSharp => "C#",
            Self::Pseudocode => "pseudocode",
        }
    }

    pub(super) fn comment(self) -> &'static str {
        match self {
            Self::Python => "#",
            Self::Pseudocode => "<-",
            Self::C | Self::Java | Self::CSharp => "//",
        }
    }

    /// The inside of a string literal. In C, `??` could begin a trigraph.
    pub(super) fn escaped(self, text: &str) -> String {
        let text = printable(text).replace('\\', r"\\").replace('"', "\\\"");
        if self == Self::C { text.replace('?', r"\?") } else { text }
    }

    /// The templates write `print_state`, where Java has `printState` and C# has `PrintState`.
    pub(super) fn restyled(self, code: &str) -> String {
        if !matches!(self, Self::Java | Self::CSharp) {
            return code.to_owned();
        }
        let restyle = |found: &Captures<'_>| {
            let Some(name) = found.get(1) else { return found[0].to_owned() };
            let is_method = self == Self::CSharp && name.as_str().ends_with('(');
            let word = |(place, word): (usize, &str)| {
                let (first, rest) = word.split_at(usize::from(place > 0 || is_method));
                first.to_uppercase() + rest
            };
            name.as_str().split('_').enumerate().map(word).collect()
        };
        regex!(r#""(?:\\.|[^"\\])*"|//.*|\b([a-z]+(?:_[a-z]+)*\b\(?)"#)
            .replace_all(code, restyle)
            .into_owned()
    }
}
