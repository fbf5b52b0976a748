//! What the command line and the page share: from what a user gives to a problem, and the answer to each request
//! of the page. `serve` and the WebAssembly binding both call [`answer`], and `web/` holds the other side.

mod controls;
mod downloads;
mod edit;
mod front;
mod judging;
mod markup;
mod program;
mod refusal;
pub(crate) mod run;
mod settings;
mod setup;
mod views;

use serde::Deserialize;
use serde_json::Value;

pub(crate) use front::write_front;
pub(crate) use settings::{Direction, Ends, Naming, RuleOptions, Settings, problem_text};
pub(crate) use setup::Setup;

use crate::support::{Error, ErrorKind, Result};

#[derive(Deserialize)]
struct Request {
    setup: Setup,
    ask: Ask,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Ask {
    /// The page itself, opening with this setup.
    Front,
    /// What the menus offer and hold.
    Description,
    Edit(edit::Edit),
    Player,
    Table,
    Walk,
    /// The problem, with no search on it.
    Problem,
    Sheet,
    Mark(judging::Filled),
    Check(judging::Log),
    Run(program::Run),
    /// The file of this name.
    Download(String),
}

/// Answers a request of the page, with JSON or a file, or refuses it with JSON. It is the page's entry, and no part of
/// the library's interface.
pub fn answer(request: &[u8]) -> std::result::Result<Vec<u8>, String> {
    let Request { setup, ask } = serde_json::from_slice(request).map_err(|cause| {
        let error = Error::new(format!("this is no request of the page: {cause}"));
        refusal::json(&error, &Setup::default(), Vec::new(), false)
    })?;
    // A remedy is for the text that is being opened, not for the one on show.
    let subject = if let Ask::Edit(edit::Edit::Open(opened)) = &ask { opened } else { &setup };
    reply(&setup, &ask).map_err(|error| {
        let offers = match (&ask, error.kind()) {
            (Ask::Player, ErrorKind::Limit) => views::first_steps(&setup).map(|offer| vec![offer]),
            (Ask::Edit(edit::Edit::Open(_)), ErrorKind::Input) => refusal::other_starts(subject),
            _ => None,
        };
        refusal::json(&error, subject, offers.unwrap_or_default(), !matches!(ask, Ask::Run(_)))
    })
}

fn reply(setup: &Setup, ask: &Ask) -> Result<Vec<u8>> {
    let mut out = Vec::new();
    let value: Value = match ask {
        Ask::Front => return write_front(setup, "", &mut out).map(|()| out),
        Ask::Player => return views::write_player(&setup.open()?, &mut out).map(|()| out),
        Ask::Download(name) => return downloads::file(&setup.open()?, name),
        Ask::Edit(edit) => edit.apply(setup)?,
        Ask::Description => controls::describe(&setup.open()?),
        Ask::Table => views::table(&setup.open()?)?,
        Ask::Walk => views::walk(&setup.open()?)?.into(),
        Ask::Problem => judging::problem(&setup.open()?)?,
        Ask::Sheet => judging::sheet(&setup.open()?)?,
        Ask::Mark(filled) => filled.mark(&setup.open()?)?,
        Ask::Run(run) => run.next_step()?,
        Ask::Check(log) => log.check(&setup.open()?)?,
    };
    Ok(value.to_string().into_bytes())
}
