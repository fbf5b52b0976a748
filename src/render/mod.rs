//! Outputs. Each takes a problem, its events and a writer.

pub(crate) mod dot;
pub(crate) mod drawing;
pub(crate) mod escape;
pub(crate) mod listing;
pub(crate) mod narrator;
pub(crate) mod page;
pub(crate) mod picture;
pub(crate) mod player;
pub(crate) mod posthoc;
pub(crate) mod quiz;
pub(crate) mod solve;
pub(crate) mod statement;
pub(crate) mod table;
pub(crate) mod visualizer;
pub(crate) mod walk;

use minijinja::Environment;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;

/// Fills in one of our own templates. Values are escaped for HTML where `name` ends in `.html`.
pub(crate) fn fill(name: &str, template: &str, values: &serde_json::Value) -> String {
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build();
    let mut environment = Environment::new();
    environment.set_syntax(syntax.expect("the default delimiters"));
    environment.render_named_str(name, template, Serde(values)).expect("our templates fit their values")
}
