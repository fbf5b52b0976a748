//! Watches somebody's own program, and makes a trace of what it did.
//!
//! `languages` instruments a program so that it writes a `record`. `timeline` puts each operation of that record in
//! its calls and loops. `queue` finds the queue there, `events` the enqueues, dequeues and skips, and `statements`
//! the rows of a dry run. `watched` holds it all.

pub(crate) mod case;
pub(crate) mod code;
mod counters;
pub(crate) mod events;
pub(crate) mod expression;
pub(crate) mod languages;
mod outcome;
mod printed;
pub(crate) mod queue;
pub(crate) mod record;
pub(crate) mod site;
mod source;
mod statements;
pub(crate) mod timeline;
pub(crate) mod tokens;
pub(crate) mod value;
mod watched;

pub(crate) use outcome::{Ending, Outcome};

pub(crate) use source::{Language, SourceFile};
pub(crate) use watched::Watched;
