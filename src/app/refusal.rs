//! An error as the page shows it, with each remedy as a setup that has been read.

use serde_json::{Value, json};

use super::markup::sentence;
use super::setup::Setup;
use crate::support::wording::Audience;
use crate::support::{Error, ErrorKind, Remedy};

/// Most limits hold for one kind of output only.
const PAST_A_LIMIT: &str = "Another view, a download or the command line may still take this one.";

/// The words on a button, and a setup that works.
pub(super) type Offer = (String, Setup);

/// For a grid that names no start, and whose first cell is a wall.
pub(super) fn other_starts(setup: &Setup) -> Option<Vec<Offer>> {
    let (mut islands, mut first_open) = (setup.clone(), setup.clone());
    islands.set("restart", ["yes"]);
    let opened = islands.open().ok().filter(|opened| opened.problem.has_default_start())?;
    let start = opened.problem.starts()[0];
    first_open.set("start", [opened.typed(start)]);
    first_open.open().ok()?;
    let label = format!("Start at the first open cell, {}.", opened.names().of(start));
    Some(vec![(label, first_open), ("Count the islands: search from each in turn.".to_owned(), islands)])
}

pub(super) fn json(error: &Error, setup: &Setup, offers: Vec<Offer>, is_of_a_view: bool) -> String {
    let mut help: Vec<String> = error.advice(Audience::Page).iter().map(|line| sentence(line)).collect();
    if is_of_a_view && error.kind() == ErrorKind::Limit {
        help.push(PAST_A_LIMIT.to_owned());
    }
    let offer =
        |remedy: &Remedy| (sentence(&Audience::Page.say(remedy.words())), setup.choosing(&remedy.choices));
    let offers = offers.into_iter().chain(error.remedies().iter().map(offer));
    json!({
        "message": sentence(&error.headline(Audience::Page)),
        "excerpt": error.excerpt().map(|lines| lines.join("\n")).unwrap_or_default(),
        "help": help,
        "remedies": offers.map(|(label, setup)| json!({"label": label, "setup": setup})).collect::<Vec<Value>>(),
    })
    .to_string()
}
