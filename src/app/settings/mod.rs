//! What a user says about the problem, on the command line or on the page, and the problem that this gives.

mod opening;
mod options;
mod saving;
mod spelling;

pub(crate) use options::{Direction, Edits, Ends, Naming, RuleOptions, Settings};
pub(crate) use saving::problem_text;
