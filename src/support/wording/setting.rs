//! The things that a user can set, whatever a front end calls them.

use serde::Serialize;

use crate::support::text::keyword;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Setting {
    // The problem, and how its text is read.
    Example,
    Search,
    #[serde(rename = "as")]
    Notation,
    Wall,
    /// The walls of a puzzle.
    #[serde(rename = "wall")]
    DeadEnds,
    StartSymbol,
    GoalSymbol,
    Value,
    Skip,
    Directed,
    Undirected,
    Base,
    Coords,
    // How cells are named, once the problem is read. Only the library sets this apart from `Base` and `Coords`.
    #[serde(rename = "base")]
    CellBase,
    #[serde(rename = "coords")]
    CellCoords,
    // The search.
    Start,
    Goal,
    Moves,
    Order,
    Stop,
    Mark,
    Restart,
    Mistake,
    MaxEvents,
    // The output.
    Steps,
    Format,
    Per,
    Blank,
    NoTranspose,
    MaxList,
    // Checking a log or a table.
    Count,
    Exact,
    Pattern,
    Columns,
    // Running a program.
    Stdin,
    Expect,
    Call,
    Timeout,
    Memory,
}

/// A setting with its value. That of a switch is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub setting: Setting,
    pub value: String,
}

impl Setting {
    /// Its name as an option, and in the page's address: `start-symbol`.
    pub fn key(self) -> String {
        keyword(&self)
    }

    pub fn to(self, value: impl ToString) -> Choice {
        Choice { setting: self, value: value.to_string() }
    }

    /// A switch that is turned on.
    pub fn on(self) -> Choice {
        self.to("")
    }
}
