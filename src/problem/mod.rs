//! A problem, its search, and the replay of that search's events into state.

mod counts;
mod definition;
mod divergence;
mod dry_run;
mod outcome;
mod records;
mod replay;
mod rules;
mod run;
mod search;
mod searches;
mod watched;

pub(crate) use counts::Counts;
pub use definition::Problem;
pub(crate) use divergence::{Departure, Divergence, Finished};
pub(crate) use dry_run::{Action, Change, DryRun, Place, SourceText, Statement, WatchedEvent, WatchedSearch};
pub use outcome::Outcome;
pub(crate) use records::Status;
pub(crate) use replay::Events;
pub use replay::Replay;
pub use rules::{Rules, Stop};
pub(crate) use run::Run;
pub use run::StepRange;
pub use search::Search;
pub(crate) use watched::Watched;
