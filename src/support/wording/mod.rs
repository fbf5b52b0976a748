//! Sentences that speak of settings, for front ends that each call them something else.
//!
//! A sentence never spells an option. It holds the [`Setting`], and the [`Audience`] finds the words:
//!
//! | `words!["choose an open cell", aside(words![" with ", Setting::Start])]` | |
//! |---|---|
//! | The command line | choose an open cell with --start |
//! | The page | choose an open cell with “Start” |
//! | A document | choose an open cell |
//!
//! The text of a sentence has one piece of markup: what is quoted stands between backticks, as in Markdown.

mod audience;
mod command_line;
mod library;
mod page;
mod quotes;
mod setting;
mod words;

pub(crate) use audience::Audience;
pub(crate) use setting::{Choice, Setting};
pub(crate) use words::{Part, Words, aside, command, either, see, terminal_only, words};
