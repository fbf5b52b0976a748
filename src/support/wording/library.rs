//! The library's words: the fields of its public types.

use super::setting::{Choice, Setting};

/// Starts and goals are no fields, but arguments of `Problem::new`, and a sentence does without them.
pub(super) fn name(setting: Setting) -> Option<String> {
    let field = match setting {
        Setting::Notation => "ParseOptions::notation",
        Setting::Wall => "ParseOptions::walls",
        Setting::StartSymbol => "ParseOptions::start_symbol",
        Setting::GoalSymbol => "ParseOptions::goal_symbol",
        Setting::Value => "ParseOptions::value",
        Setting::Skip => "ParseOptions::skip",
        Setting::Directed | Setting::Undirected => "ParseOptions::directed",
        Setting::Base => "ParseOptions::base",
        Setting::Coords => "ParseOptions::coords",
        Setting::Moves => "Rules::moves",
        Setting::Order => "Rules::order",
        Setting::Stop => "Rules::stop",
        Setting::Mark => "Rules::mark",
        Setting::Restart => "Rules::restart",
        Setting::Mistake => "Rules::mistake",
        Setting::MaxEvents => "Rules::max_events",
        Setting::Per => "Table::per",
        Setting::Blank => "Table::blank",
        Setting::NoTranspose => "Table::transpose",
        Setting::MaxList => "Table::max_list",
        Setting::Count => "Check::count",
        Setting::Exact => "Check::exact",
        Setting::Pattern => "Check::pattern",
        Setting::Columns => "Check::columns",
        _ => return None,
    };
    Some(format!("`{field}`"))
}

pub(super) fn value(choice: &Choice) -> String {
    match choice.setting {
        Setting::Undirected | Setting::NoTranspose => "false".to_owned(),
        _ if choice.value.is_empty() => "true".to_owned(),
        _ => format!("`{}`", choice.value),
    }
}

pub(super) fn remedy(choices: &[Choice]) -> String {
    let step = |choice: &Choice| {
        let (field, value) = (name(choice.setting).unwrap_or_default(), value(choice));
        match choice.setting {
            Setting::Start => format!("set `ParseOptions::names_start` and start at {value}"),
            Setting::Goal => format!("take {value} as the goal"),
            Setting::Wall => format!("put {value} in {field}"),
            _ => format!("set {field} to {value}"),
        }
    };
    choices.iter().map(step).collect::<Vec<_>>().join(", ")
}
