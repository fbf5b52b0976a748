//! Small helpers for words: counting and ordering them, and keeping users' text harmless.

use std::borrow::Cow;

/// A regular expression that is compiled on first use.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("a fixed, valid pattern"));
        &*REGEX
    }};
}
pub(crate) use regex;

/// Lines, whether they end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// Spells out whatever could steer a terminal or reorder a line.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.chars().any(steers) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| if steers(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A user's words inside one of our messages, between more backticks than they hold in a row.
pub(crate) fn quoted(text: &str) -> String {
    let text = shortened(text, 60);
    match text.split(|c| c != '`').map(str::len).max().unwrap_or(0) {
        0 if text.is_empty() => r#""""#.to_owned(),
        0 => format!("`{text}`"),
        longest_run => format!("{fence} {text} {fence}", fence = "`".repeat(longest_run + 1)),
    }
}

/// `1 move`, `5 moves`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "vertex") => format!("{count} vertices"),
        (_, "search") => format!("{count} searches"),
        (_, "entry") => format!("{count} entries"),
        _ => format!("{count} {noun}s"),
    }
}

/// `50,000,000`.
pub(crate) fn grouped(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// `a, b and c`, with any last word.
pub(crate) fn series(items: &[impl AsRef<str>], last: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// An enum's variant as it is typed on the command line and saved in JSON.
pub(crate) fn keyword(value: &impl serde::Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().to_owned()
}

/// The candidate that `typed` was most likely meant to be.
pub(crate) fn nearest<'a>(typed: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let fold = |name: &str| shortened(name, 40).to_lowercase();
    let typed = fold(typed);
    candidates.min_by_key(|name| strsim::osa_distance(&typed, &fold(name)))
}

/// A sort key that puts 2 before 10, and v2 before v10.
pub(crate) fn natural_key(name: &str) -> impl Ord + use<'_> {
    let number = name.parse::<i64>().ok();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let parts = runs.map(|run| {
        let is_word = !run[0].is_ascii_digit();
        let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
        (is_word, if is_word { 0 } else { run.len() - zeros }, &run[zeros..])
    });
    (number.is_none(), number, if number.is_some() { Vec::new() } else { parts.collect() }, name)
}
