//! Running somebody's program, as `bfs-trace run` and the page's "My program" both do.
//!
//! `start` chooses how the program is set going, and `cases` what it is given. `session` holds the order of its
//! runs, and ends with `findings`. The runs themselves are left to a [`Computer`], which each front end supplies.

pub(crate) mod cases;
mod computer;
mod distrust;
mod findings;
mod session;
pub(crate) mod start;
mod stream;

pub(crate) use cases::{Case, Tried};
pub(crate) use computer::{Computer, Job, Ran};
pub(crate) use findings::{Findings, Probed, Reporting};
pub(crate) use session::Session;
pub(crate) use stream::Stream;
