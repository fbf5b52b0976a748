//! The quiz. The terminal and the player ask the same questions, and explain a wrong answer in the same words.

mod questions;
mod reasons;
mod terminal;
mod typed;

pub(crate) use questions::{
    RIGHT, WHAT_DISTANCE, WHAT_HAPPENS, WHERE_NEXT, WHICH_NODE, WHICH_START, WRONG, asked_origin,
    fate_question, fate_words, fates,
};
pub(crate) use reasons::{Standing, why_this_distance, why_this_fate};
pub(crate) use terminal::{Echo, run};
