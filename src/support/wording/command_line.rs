//! The command line's words: its options, as they are typed in a shell.

use super::setting::{Choice, Setting};

pub(super) fn name(setting: Setting) -> String {
    format!("--{}", setting.key())
}

pub(super) fn choice(choice: &Choice) -> String {
    let (option, value) = (name(choice.setting), &choice.value);
    let is_plain = |c: char| c.is_alphanumeric() || "-.+,_/=".contains(c);
    if value.is_empty() {
        option
    } else if value.chars().all(is_plain) {
        format!("{option} {value}")
    } else {
        format!("{option} '{}'", value.replace('\'', r"'\''"))
    }
}

pub(super) fn remedy(choices: &[Choice]) -> String {
    format!("add `{}`", choices.iter().map(choice).collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_safe_in_a_shell() {
        assert_eq!(choice(&Setting::Restart.on()), "--restart");
        assert_eq!(choice(&Setting::Start.to("1,2")), "--start 1,2");
        assert_eq!(choice(&Setting::Wall.to("#")), "--wall '#'");
        assert_eq!(choice(&Setting::Start.to("it's")), r"--start 'it'\''s'");
    }
}
