//! What a student means by the words that they type.

use super::questions::Fate;
use crate::search::SkipReason;
use crate::support::text::regex;

pub(super) fn read_fate(typed: &str, fates: &[Fate]) -> Option<Fate> {
    let typed = typed.to_lowercase();
    let fate = if regex!(r"\b(unvisited|unmarked|unseen|(not|never) (yet |been )?(visited|marked|seen))")
        .is_match(&typed)
    {
        None
    } else if fates.contains(&Some(SkipReason::Other)) && typed.contains("other") {
        Some(SkipReason::Other)
    } else if regex!(r"^o$|\b(oob|out|outside|off|bounds?|border)\b|out.?of").is_match(&typed) {
        Some(SkipReason::OutOfBounds)
    } else if regex!(r"^[wd#]$|\b(wall|block|obstacle|dead)").is_match(&typed) {
        Some(SkipReason::Wall)
    } else if regex!(r"^v$|visited|\b(seen|already|marked|done)\b").is_match(&typed) {
        Some(SkipReason::AlreadyVisited)
    } else if regex!(r"^s$|\b(skip|ignor|nothing|not)").is_match(&typed) {
        // "Skip" is an answer only where a skip has one reason.
        let [_, only_skip] = fates[..] else { return None };
        only_skip
    } else if regex!(r"^e$|\b(enq|queue|add|push|append|new|join)").is_match(&typed) {
        None
    } else {
        return None;
    };
    Some(fate)
}

pub(super) fn read_number(typed: &str) -> Option<u32> {
    const WORDS: [&str; 13] = [
        "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ];
    let in_digits =
        regex!(r"^(?:.*=)?[^0-9-]*([0-9]+)[^0-9]*$").captures(typed).and_then(|found| found[1].parse().ok());
    let is_written = |word: &&str| typed.split_whitespace().any(|typed| typed.eq_ignore_ascii_case(word));
    in_digits.or_else(|| WORDS.iter().position(is_written).map(|number| number as u32))
}
