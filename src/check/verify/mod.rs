//! Steps into a verdict: which programs, right or wrong, could have made them?

mod audit;
mod cells;
mod convention;
mod finding;
mod found;
mod progress;
mod tree;
mod verifier;

pub(super) use self::audit::Audit;
pub(super) use self::convention::Convention;
pub(super) use self::finding::Finding;
pub(super) use self::found::Found;
pub(super) use self::progress::Progress;
pub use self::progress::Verdict;
pub(super) use self::verifier::{Fault, Verifier};
