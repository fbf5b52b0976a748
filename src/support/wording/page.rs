//! The page's words: the labels of its fields and menus, and the entries of those menus.

use super::setting::{Choice, Setting};

pub(super) fn name(setting: Setting) -> Option<String> {
    let label = match setting {
        Setting::Example => "Example",
        Setting::Search => "Search",
        Setting::Notation => "Read as",
        Setting::Wall => "Wall",
        Setting::DeadEnds => "Dead ends",
        Setting::StartSymbol => "Start symbol",
        Setting::GoalSymbol => "Goal symbol",
        Setting::Directed | Setting::Undirected => "Edges go",
        // "See “Cells”" alone would not say that it is a control.
        Setting::Base | Setting::Coords | Setting::CellBase | Setting::CellCoords => {
            return Some("the menu “Cells”".to_owned());
        }
        Setting::Start => "Start",
        Setting::Goal => "Goal",
        Setting::Moves => "Moves",
        Setting::Order => "Order",
        Setting::Stop => "Stop",
        Setting::Mark => "Mark",
        Setting::Restart => "Start again",
        Setting::Mistake => "Mistake, on purpose",
        Setting::Per => "Form of table",
        Setting::Count => "Its start has distance 1",
        Setting::Exact => "It must follow the rules exactly",
        Setting::Pattern => "Line of a dequeue",
        Setting::Stdin => "Input",
        Setting::Expect => "Expected answer",
        Setting::Call => "Call",
        Setting::Timeout => "Time limit",
        _ => return None,
    };
    Some(format!("“{label}”"))
}

pub(super) fn value(choice: &Choice) -> String {
    let entry = match (choice.setting, choice.value.as_str()) {
        // One menu holds both of these.
        (Setting::Base | Setting::CellBase, first) => return format!("count from {first}"),
        (Setting::CellCoords, "xy") => return "(x,y)".to_owned(),
        (Setting::CellCoords, _) => return "(row,column)".to_owned(),
        (Setting::Count, "moves") => return "off".to_owned(),
        (Setting::Count | Setting::Exact, _) => return "on".to_owned(),
        (Setting::Notation, "grid") => "A grid",
        (Setting::Notation, "edges") => "A list of edges",
        (Setting::Notation, "adjacency") => "Lists of neighbours",
        (Setting::Notation, "matrix") => "An adjacency matrix",
        (Setting::Notation, "words") => "The words of a ladder",
        (Setting::Directed, _) => "One way",
        (Setting::Undirected, _) => "Both ways",
        (Setting::Restart, _) => "Yes: islands",
        (Setting::Moves, "4") => "Down, up, right, left",
        (Setting::Moves, "8") => "Eight, with diagonals",
        (Setting::Moves, "knight") => "A knight's",
        (Setting::Moves, "down,right") => "Down and right only",
        (Setting::Stop, "dequeue") => "At the goal's dequeue",
        (Setting::Stop, "enqueue") => "At the goal's enqueue",
        (Setting::Mark, "dequeue") => "On dequeue",
        (Setting::Per, "dequeue") => "A row for each step",
        (Setting::Per, "line") => "A row for each line",
        (_, typed) => typed,
    };
    format!("“{entry}”")
}

/// How a control is put back.
pub(super) fn dropping(setting: Setting) -> Option<String> {
    let label = name(setting)?;
    let entry = match setting {
        Setting::Notation => "Whatever fits",
        Setting::Restart => "No",
        Setting::Mark => "On enqueue",
        Setting::Mistake => "None",
        Setting::Search => "All",

        _ => return Some(format!("clear {label}")),
    };
    Some(format!("set {label} to “{entry}”"))
}

/// A symbol of a maze, in quotation marks if it could be taken for the sentence's own punctuation.
fn shown(symbol: &str) -> String {
    if symbol.contains([':', ';', ',', '.', ' ']) { format!("“{symbol}”") } else { symbol.to_owned() }
}

/// The words on a button, which makes the choices itself.
pub(super) fn remedy(choices: &[Choice]) -> String {
    let step = |choice: &Choice| match (choice.setting, choice.value.as_str()) {
        (Setting::Wall, "none") => "no walls".to_owned(),
        (Setting::Wall, symbol) => format!("take {} as a wall", shown(symbol)),
        (Setting::StartSymbol, symbol) => format!("start at {}", shown(symbol)),
        (Setting::GoalSymbol, symbol) => format!("look for {}", shown(symbol)),
        (Setting::Start, cell) => format!("start ({cell})"),
        (Setting::Goal, cell) => format!("goal ({cell})"),
        (Setting::Base, first) => format!("count from {first}"),
        (Setting::Coords, _) => "column first".to_owned(),
        (Setting::Skip, line) => format!("leave out the text up to line {line}"),
        (Setting::Restart, _) => "start again".to_owned(),
        (Setting::Notation, "grid") => "read as a grid".to_owned(),
        (Setting::Notation, "adjacency") => "read as lists of neighbours".to_owned(),
        (Setting::Notation, "matrix") => "read as a matrix".to_owned(),
        (Setting::Notation, notation) => format!("read as {notation}"),
        (Setting::Value, name) => format!("read the value {name}"),
        (setting, _) => format!("set {} to {}", name(setting).unwrap_or_default(), value(choice)),
    };
    choices.iter().map(step).collect::<Vec<_>>().join(", ")
}
