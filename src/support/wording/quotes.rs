//! What a sentence quotes. As in Markdown, it stands between two runs of backticks of the same length.

/// The text with quotation marks for those backticks, which mean nothing outside a terminal.
pub(super) fn curled(text: &str) -> String {
    let (mut out, mut rest) = (String::new(), text);
    while let Some(start) = rest.find('`') {
        out += &rest[..start];
        let after = rest[start..].trim_start_matches('`');
        let fence = &rest[start..rest.len() - after.len()];
        // A backtick within a word is part of somebody's name.
        let opens = !out.ends_with(char::is_alphanumeric);
        match after.split_once(fence).filter(|_| opens) {
            Some((quoted, beyond)) => {
                out += &format!("“{}”", if fence.len() > 1 { quoted.trim() } else { quoted });
                rest = beyond;
            }
            None => {
                out += fence;
                rest = after;
            }
        }
    }
    out + rest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::text::quoted;

    #[test]
    fn a_users_own_backticks_stay() {
        assert_eq!(curled("`a` is not `b c`."), "“a” is not “b c”.");
        assert_eq!(curled(&format!("{} and {}", quoted("`a` b"), quoted("`"))), "“`a` b” and “`”");
        assert_eq!(curled("waiting: a`b c`d `"), "waiting: a`b c`d `");
    }
}
