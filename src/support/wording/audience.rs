//! Who reads a sentence, and so what it calls the settings.

use super::setting::{Choice, Setting};
use super::words::{Part, Words};
use super::{command_line, library, page, quotes};
use crate::support::text::series;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Audience {
    /// The reader of a handout, a picture or a saved player, who can set nothing.
    #[default]
    Document,
    Library,
    CommandLine,
    Page,
}

impl Audience {
    /// The words for this audience. A setting that it lacks is shown by its key, and an instruction that it cannot
    /// follow is left out. Wrap either in `aside` to drop the whole phrase.
    pub fn say(self, words: impl Into<Words>) -> String {
        let by_key = |part: &Part| match part {
            Part::Name(setting) | Part::Choice(Choice { setting, .. }) => format!("`{}`", setting.key()),
            _ => String::new(),
        };
        let said =
            words.into().0.iter().map(|part| self.part(part).unwrap_or_else(|| by_key(part))).collect();
        self.quoting(said)
    }

    /// The words, unless they mention something that this audience lacks. Advice that cannot be followed is not given.
    pub fn advise(self, words: &Words) -> Option<String> {
        self.all(words).map(|said| self.quoting(said))
    }

    fn quoting(self, said: String) -> String {
        match self {
            Self::Document | Self::Page => quotes::curled(&said),
            Self::Library | Self::CommandLine => said,
        }
    }

    fn all(self, words: &Words) -> Option<String> {
        words.0.iter().map(|part| self.part(part)).collect()
    }

    fn part(self, part: &Part) -> Option<String> {
        let is_command_line = self == Self::CommandLine;
        Some(match part {
            Part::Text(text) => text.clone(),
            Part::Name(setting) => self.name(*setting)?,
            Part::Choice(choice) if is_command_line => command_line::choice(choice),
            Part::Choice(choice) => format!("{} set to {}", self.name(choice.setting)?, self.value(choice)),
            Part::Add(choice) if is_command_line => format!("add {}", command_line::choice(choice)),
            Part::Add(choice) => format!("set {} to {}", self.name(choice.setting)?, self.value(choice)),
            Part::Choose(choices) => match self {
                Self::Document => return None,
                Self::Library => library::remedy(choices),
                Self::CommandLine => command_line::remedy(choices),
                Self::Page => page::remedy(choices),
            },
            Part::Drop(setting) if is_command_line => format!("drop {}", command_line::name(*setting)),
            Part::Drop(setting) if self == Self::Page => page::dropping(*setting)?,
            Part::Drop(setting) => format!("leave {} at its default", self.name(*setting)?),
            Part::See(settings) => {
                let mut names: Vec<String> = settings.iter().filter_map(|&it| self.name(it)).collect();
                // One control may stand for two settings.
                names.dedup();
                if names.is_empty() { String::new() } else { format!("; see {}", series(&names, "and")) }
            }
            Part::TerminalOnly(words) if is_command_line => self.all(words)?,
            Part::TerminalOnly(_) => return None,
            Part::Either(first, second) => self.all(first).or_else(|| self.all(second))?,
        })
    }

    fn name(self, setting: Setting) -> Option<String> {
        match self {
            Self::Document => None,
            Self::Library => library::name(setting),
            Self::CommandLine => Some(command_line::name(setting)),
            Self::Page => page::name(setting),
        }
    }

    fn value(self, choice: &Choice) -> String {
        if self == Self::Page { page::value(choice) } else { library::value(choice) }
    }
}

#[cfg(test)]
mod tests {
    use super::super::words::{aside, command, see, words};
    use super::*;

    fn said(words: &Words) -> [Option<String>; 4] {
        [Audience::CommandLine, Audience::Page, Audience::Library, Audience::Document]
            .map(|it| it.advise(words))
    }

    #[test]
    fn each_audience_has_its_own_words() {
        let expected = [
            "`9,9` is outside; see --base and --coords",
            "“9,9” is outside; see the menu “Cells”",
            "`9,9` is outside; see `ParseOptions::base` and `ParseOptions::coords`",
            "“9,9” is outside",
        ];
        let words = words!["`9,9` is outside", see([Setting::Base, Setting::Coords])];
        assert_eq!(said(&words), expected.map(|it| Some(it.to_owned())));
    }

    #[test]
    fn advice_that_cannot_be_followed_is_left_out() {
        let advice = words![command("list"), " shows them"];
        assert_eq!(said(&advice), [Some("`bfs-trace list` shows them".to_owned()), None, None, None]);
        assert_eq!(Audience::Page.say(words!["no such example", aside(advice)]), "no such example");
    }

    #[test]
    fn a_users_text_is_never_taken_for_an_option() {
        assert_eq!(Audience::Page.say("the goal --start is a wall"), "the goal --start is a wall");
    }
}
