//! The sentences that tell a search. The walkthrough, the quiz, the slides and the player all show these.

mod effect;
mod event;
mod finding;
mod step;
mod tries;

pub(crate) use effect::{departure, effect, effect_in_brief};
pub(crate) use event::Narrator;
pub(crate) use step::{StepWords, in_brief, step_title};

pub(crate) use super::naming::move_words;
