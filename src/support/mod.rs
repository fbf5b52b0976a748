//! Errors, limits and wording, on which every other folder rests.

pub(crate) mod decode;
mod error;
pub(crate) mod limits;
pub(crate) mod text;
pub(crate) mod wording;

pub(crate) use error::Remedy;
pub use error::{Error, ErrorKind, Result};
