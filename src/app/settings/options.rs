//! The one options type. Each field is both an option of the command line, of which its comment is the help, and a
//! name in the page's address.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::spelling::{number, yes_or_no};
use crate::input::Notation;
use crate::mistakes::Mistake;
use crate::problem::{Rules, Stop};
use crate::search::Mark;
use crate::space::{Axes, Coordinates, Move, Node, Order};
use crate::support::wording::{Setting, words};
use crate::support::{Error, Result};

/// All that says what to search, but for a text. Each setting replaces what the input says.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct Settings {
    /// Use a built-in problem in place of INPUT; `bfs-trace list` names them
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub example: Option<String>,
    /// Search a puzzle in place of INPUT: jugs=4,3, lock=4, or slide with a --start such as 123/406/758
    #[cfg_attr(feature = "cli", arg(long, value_name = "PUZZLE", conflicts_with = "example"))]
    pub puzzle: Option<String>,
    /// Only this search of a program's trace, counted from 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(with = "number")]
    pub search: Option<usize>,
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub ends: Ends,
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub rules: RuleOptions,
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub reading: Reading,
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub naming: Naming,
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub edits: Edits,
    /// Set by a command that finds its own start where none is named, and so needs no note on the default one.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub finds_own_start: bool,
}

/// What only the page can say: that something of the input's own is taken away.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Edits {
    /// The walls that were drawn or erased: a cell as a pair of itself, or the side between two.
    pub toggled: BTreeSet<(Node, Node)>,
    /// Whether the input's own goals go, even if none is given.
    pub drops_goals: bool,
    pub drops_dead_ends: bool,
    pub drops_mistake: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", command(next_help_heading = "Reading the input"))]
pub(crate) struct Reading {
    /// Settle an input that could be read in several ways
    #[cfg_attr(feature = "cli", arg(long = "as", value_name = "NOTATION", ignore_case = true))]
    #[serde(rename = "as")]
    pub notation: Option<Notation>,
    /// The value that is a wall, or `none`; every other value is then open. In a puzzle, a dead end (repeatable)
    #[cfg_attr(feature = "cli", arg(long = "wall", value_name = "VALUE", allow_hyphen_values = true))]
    #[serde(rename = "wall")]
    pub walls: Vec<String>,
    /// Start from every cell that holds this value
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "VALUE", allow_hyphen_values = true, conflicts_with = "starts")
    )]
    pub start_symbol: Option<String>,
    /// Take every cell that holds this value as a goal
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "VALUE", allow_hyphen_values = true, conflicts_with = "goals")
    )]
    pub goal_symbol: Option<String>,
    /// Which value of pasted code is the problem: its name, or its place among them from 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub value: Option<String>,
    /// Leave out the first N lines, such as a heading
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(with = "number")]
    pub skip: Option<usize>,
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub direction: Direction,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct Direction {
    /// Follow each edge one way only
    #[cfg_attr(feature = "cli", arg(long, num_args = 0, default_missing_value = "true"))]
    #[serde(with = "yes_or_no")]
    directed: Option<bool>,
    /// Follow each edge both ways
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "directed"))]
    #[serde(skip)]
    undirected: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", command(next_help_heading = "The search"))]
pub(crate) struct Ends {
    /// Where to start: ROW,COL, a label, a name or a state (repeatable; replaces the input's markers)
    #[cfg_attr(feature = "cli", arg(long = "start", value_name = "NODE", allow_hyphen_values = true))]
    #[serde(rename = "start")]
    pub starts: Vec<String>,
    /// What to look for, written like --start; in a state, * is any value (repeatable)
    #[cfg_attr(feature = "cli", arg(long = "goal", value_name = "NODE", allow_hyphen_values = true))]
    #[serde(rename = "goal")]
    pub goals: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", command(next_help_heading = "The search"))]
pub(crate) struct RuleOptions {
    /// 4 (down, up, right, left), 8, knight, or an ordered list such as UDLR or up,up-right [default: 4]
    #[cfg_attr(feature = "cli", arg(long, value_name = "MOVES"))]
    pub moves: Option<String>,
    /// The order of a vertex's neighbours, or of a cell's moves [default: listed]
    #[cfg_attr(feature = "cli", arg(long, ignore_case = true))]
    pub order: Option<Order>,
    /// Whether to end early at a goal [default: never]
    #[cfg_attr(feature = "cli", arg(long, ignore_case = true))]
    pub stop: Option<Stop>,
    /// When a node counts as visited [default: enqueue]
    #[cfg_attr(feature = "cli", arg(long, ignore_case = true))]
    pub mark: Option<Mark>,
    /// When the queue runs empty, start again from the next open node not yet reached: islands, components
    #[cfg_attr(feature = "cli", arg(long, num_args = 0, default_missing_value = "true"))]
    #[serde(with = "yes_or_no")]
    pub restart: Option<bool>,
    /// Run a wrong search on purpose; `bfs-trace list` describes each
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub mistake: Option<String>,
    /// End after this many events [default: with --mistake, grows with the problem]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(with = "number")]
    pub max_events: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", command(next_help_heading = "Naming cells"))]
pub(crate) struct Naming {
    /// The number of the first row and column, or of the first vertex of a matrix [default: 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1)))]
    #[serde(with = "number")]
    pub base: Option<u8>,
    /// Which of a cell's two numbers comes first [default: rc]
    #[cfg_attr(feature = "cli", arg(long, ignore_case = true))]
    pub coords: Option<Axes>,
}

impl Settings {
    /// The names that may come several times.
    pub const LISTS: [&str; 3] = ["wall", "start", "goal"];

    /// Whether no setting names the problem in place of a text.
    pub fn needs_input(&self) -> bool {
        self.example.is_none() && self.puzzle.is_none()
    }
}

impl Direction {
    pub fn is_directed(&self) -> Option<bool> {
        if self.undirected { Some(false) } else { self.directed }
    }
}

impl RuleOptions {
    /// Whether the search is to be wrong or cut short.
    pub fn names_a_mistake(&self) -> bool {
        self.mistake.is_some() || self.max_events.is_some()
    }

    /// The rules with these options in place of their own, for a `grid`, a `graph` or a `puzzle`.
    pub fn over(&self, rules: Rules, kind: &str) -> Result<Rules> {
        if self.moves.is_some() && kind != "grid" {
            return Err(Error::new(words![Setting::Moves, " is for grids, and this is a ", kind])
                .help(words![Setting::Order, " sets the order of the neighbours"]));
        }
        let mistake = self.mistake.as_deref().map(str::parse::<Mistake>).transpose()?;
        Ok(Rules {
            moves: self.moves.as_deref().map(Move::parse_list).transpose()?.unwrap_or(rules.moves),
            order: self.order.unwrap_or(rules.order),
            stop: self.stop.unwrap_or(rules.stop),
            mark: self.mark.unwrap_or(rules.mark),
            restart: self.restart.unwrap_or(rules.restart),
            mistake: mistake.or(rules.mistake),
            max_events: self.max_events.or(rules.max_events),
        })
    }
}

impl Naming {
    pub fn coordinates(&self) -> Coordinates {
        self.over(Coordinates::default())
    }

    /// The naming that a file has saved, with these options in place of its own.
    pub fn over(&self, saved: Coordinates) -> Coordinates {
        Coordinates {
            axes: self.coords.unwrap_or(saved.axes),
            one_based: self.base.map_or(saved.one_based, |base| base == 1),
        }
    }
}
