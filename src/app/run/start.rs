//! Chooses how a program is set going: by itself, by a call, or by giving one of its functions a case.

use super::cases::Case;
use crate::probe::languages::{Host, Start, toolchain};
use crate::probe::{Language, SourceFile, case};
use crate::support::text::{quoted, series};
use crate::support::wording::{Part, Setting, words};
use crate::support::{Error, Result};

pub(crate) fn choose(
    language: Language,
    files: &[SourceFile],
    call: Option<&str>,
    case: &Case,
    host: &dyn Host,
) -> Result<Start> {
    let mut starts = toolchain(language).starts(files, host)?;
    let takes_calls = matches!(language, Language::Python | Language::JavaScript);
    let is_named = |start: &&Start| matches!(start, Start::Function { name, .. } if Some(&**name) == call);
    if let Some(start) = starts.iter().find(is_named) {
        return Ok(start.clone());
    }
    match call {
        Some(call) if takes_calls && call.contains('(') => return Ok(Start::Call(call.to_owned())),
        Some(call) => {
            let refusal = match call.contains('(') {
                true => {
                    words!["in ", language.name(), ", ", Setting::Call, " takes only the name of a function"]
                }
                false => words![quoted(call), " is no function that could be given a case"],
            };
            return Err(with_candidates(Error::new(refusal), &starts, takes_calls));
        }
        None if starts.len() == 1 => return Ok(starts.remove(0)),
        None => {}
    }
    // A case that names its values says which function it is for.
    let names = case::names(&case.input.text());
    let fits = |start: &&Start| matches!(start, Start::Function { parameters, .. } if !names.is_empty() && *parameters == names);
    if let [start] = starts.iter().filter(fits).collect::<Vec<_>>()[..] {
        return Ok(start.clone());
    }
    let unclear =
        Error::new("it has no main program, and it is not clear what to call").in_file(&files[0].name);
    Err(with_candidates(unclear, &starts, takes_calls))
}

fn with_candidates(error: Error, starts: &[Start], takes_calls: bool) -> Error {
    let functions = starts.iter().filter_map(|start| match start {
        Start::Function { name, parameters } => Some((name, format!("{name}({})", parameters.join(", ")))),
        _ => None,
    });
    let (names, calls): (Vec<&String>, Vec<String>) = functions.unzip();
    let Some(name) = names.first() else {
        return error.help(match takes_calls {
            true => words!["say what to call, as with ", case::example_call()],
            false => words!["name the file that has `main`, and ", Part::Drop(Setting::Call)],
        });
    };
    let mut error = error.help(format!("the candidates are {}", series(&calls, "and")));
    if takes_calls {
        error = error.help(words!["call one with your own values, as with ", Setting::Call.to(&calls[0])]);
    }
    error.help(words![
        "to give one a judge's case, ",
        Part::Add(Setting::Call.to(name)),
        ", and give the case with ",
        case::input_setting()
    ])
}
