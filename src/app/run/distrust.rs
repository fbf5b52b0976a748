//! When what the probe saw cannot be used, and the sentences that say why.

use crate::diagnose::answer;
use crate::probe::{Ending, Language, Outcome};
use crate::support::text::{quoted, shortened};
use crate::support::wording::{Words, aside, command, words};

/// The characters of an error that are shown.
const SHOWN: usize = 160;

pub(super) fn cannot_instrument(complaint: &str) -> Words {
    let mut lines = complaint.lines().map(str::trim).filter(|line| !line.is_empty());
    let telling = lines.clone().find_map(|line| Some(line.split_once("error: ")?.1)).or_else(|| lines.next());
    let detail = telling.map(|line| format!(" ({})", shortened(line, SHOWN))).unwrap_or_default();
    words![
        format!("The program runs, but the probe could not be put into it{detail}."),
        " That is a limit of bfs-trace, and no fault of the program's.",
        aside(words![
            " To have its queue watched, make it print `bfs push ENTRY` and `bfs pop ENTRY`, and use ",
            command("run -- COMMAND"),
            "."
        ])
    ]
}

/// A sentence on how the probed run differed from the plain one, if it did.
pub(super) fn difference(plain: &Outcome, probed: &Outcome, is_cut: bool) -> Option<String> {
    let are_whole = plain.ending == Ending::Finished && !is_cut;
    if are_whole && let Ending::Crashed { message, .. } = &probed.ending {
        let message = shortened(message, SHOWN);
        return Some(format!("The program ends well, but with the probe in it, it crashes ({message})."));
    }
    let (own, other) = answer::first_difference(&plain.output, &probed.output, are_whole)?;
    let [own, other] =
        [own, other].map(|line| if line.is_empty() { "nothing".to_owned() } else { quoted(line) });
    Some(format!("With the probe in it, the program prints {other} where it printed {own} without."))
}

pub(super) fn probe_changed_it(difference: &str, language: Language) -> String {
    let unless = match language {
        Language::C | Language::Cpp => {
            ", unless the program reads memory that it never set, or past an array's end"
        }
        _ => "",
    };
    format!(
        "{difference} So what the probe saw is not used, and no line is blamed. That is a limit of bfs-trace{unless}."
    )
}

pub(super) fn varies_by_itself(difference: &str) -> String {
    format!(
        "{difference} Its output changes from run to run even without the probe. So no line is blamed, and the \
         dry run shows another run than the one that gave this answer."
    )
}
