//! Outputs. Each takes a problem, its events and a writer.

pub(crate) mod boxed;
pub(crate) mod dot;
pub(crate) mod drawing;
pub(crate) mod dry_run;
pub(crate) mod escape;
pub(crate) mod export;
pub(crate) mod formats;
pub(crate) mod listing;
pub(crate) mod naming;
pub(crate) mod narrator;
pub(crate) mod page;
pub(crate) mod picture;
pub(crate) mod player;
pub(crate) mod posthoc;
pub(crate) mod quiz;
pub(crate) mod solve;
pub(crate) mod statement;
pub(crate) mod table;
mod task;
mod template;
pub(crate) mod visualizer;
pub(crate) mod walk;

pub(crate) use template::Template;
