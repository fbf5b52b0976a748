//! What each distinct value of a grid means: a wall, the floor, a start or a goal.

use super::ParseOptions;
use super::tabular::number;
use crate::support::text::quoted;
use crate::support::wording::{Setting, Words, words};
use crate::support::{Error, Result};

pub(super) const WALLS: &str = "#%Xx*█";
/// Where a text has several kinds of marker, the first kind wins.
const STARTS: [&str; 2] = ["S", "A"];
const GOALS: [&str; 2] = ["G", "EB"];
/// The goal where one cell holds it and no other goal is marked. Many are more likely floor or fire.
const FINISH: &str = "F";

/// Whether letters such as `S` mark a start or a goal.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Markers {
    Usual,
    None,
}

/// A distinct value, and all that it means. A blank cell has the empty value.
#[derive(Clone, Default)]
pub(super) struct Symbol<'a> {
    pub value: &'a str,
    /// Where it first stands in the text.
    pub place: &'a str,
    /// How many cells hold it.
    pub count: usize,
    pub is_wall: bool,
    pub is_start: bool,
    pub is_goal: bool,
    /// Whether it is the usual floor, a marker, or named as one by an option.
    pub is_known: bool,
}

impl Symbol<'_> {
    pub fn is_floor(&self) -> bool {
        matches!(self.value, "" | ".")
    }
}

pub(super) fn is_one_of(symbols: &str, value: &str) -> bool {
    value.chars().count() == 1 && symbols.contains(value)
}

pub(super) struct Legend<'a> {
    pub symbols: Vec<Symbol<'a>>,
    pub notes: Vec<Words>,
}

impl<'a> Legend<'a> {
    /// `walls` holds the characters that are walls unless `--wall` names others.
    pub fn new(
        symbols: Vec<Symbol<'a>>,
        walls: &str,
        markers: Markers,
        options: &ParseOptions,
    ) -> Result<Self> {
        let mut legend = Self { symbols, notes: Vec::new() };
        legend.symbols.iter_mut().for_each(|symbol| symbol.is_known = symbol.is_floor());
        for (setting, typed) in
            [(Setting::StartSymbol, &options.start_symbol), (Setting::GoalSymbol, &options.goal_symbol)]
        {
            let Some(typed) = typed else { continue };
            let mark = |symbol: &mut Symbol<'_>| {
                symbol.is_known = true;
                *(if setting == Setting::StartSymbol { &mut symbol.is_start } else { &mut symbol.is_goal }) =
                    true;
            };
            if legend.meant_by(typed).map(mark).count() == 0 {
                return Err(Error::new(format!("no cell holds {}", quoted(typed))).help(words![
                    "give ",
                    setting,
                    " a value of the grid"
                ]));
            }
        }
        for typed in options.walls.iter().filter(|typed| !typed.eq_ignore_ascii_case("none")) {
            if legend.meant_by(typed).map(|symbol| symbol.is_wall = true).count() == 0 {
                legend.notes.push(words![
                    "no cell holds ",
                    quoted(typed),
                    ", so ",
                    Setting::Wall,
                    " marks nothing with it"
                ]);
            }
        }
        if options.walls.is_empty() {
            for symbol in legend.symbols.iter_mut().filter(|symbol| !symbol.is_known) {
                symbol.is_wall = is_one_of(walls, symbol.value);
            }
        }
        if markers == Markers::Usual {
            legend.find_markers();
        }
        Ok(legend)
    }

    /// The values that somebody means by `typed`: that very one, or else another spelling of it.
    fn meant_by(&mut self, typed: &str) -> impl Iterator<Item = &mut Symbol<'a>> {
        let typed = if typed == "space" { "" } else { typed.trim() };
        let is_exact = self.symbols.iter().any(|symbol| symbol.value == typed);
        self.symbols.iter_mut().filter(move |symbol| {
            symbol.value == typed
                || (number(typed).is_some() && number(typed) == number(symbol.value))
                || (!is_exact && symbol.value.eq_ignore_ascii_case(typed))
        })
    }

    /// How many open cells hold one of these characters.
    fn open_cells(&self, kind: &str) -> usize {
        let holders = self.symbols.iter().filter(|symbol| !symbol.is_wall && is_one_of(kind, symbol.value));
        holders.map(|symbol| symbol.count).sum()
    }

    /// Small letters are often heights, keys or terrain. So only `s` and `g` are markers, and only where each
    /// occurs once among walls and one kind of floor.
    fn has_small_pair(&self) -> bool {
        let others = self.symbols.iter().filter(|symbol| !symbol.is_wall && !is_one_of("sg", symbol.value));
        let floors: Vec<&Symbol<'_>> = others.collect();
        let is_plain = match floors[..] {
            [only] => !only.value.contains(char::is_lowercase) || only.value == "o",
            _ => floors.iter().all(|symbol| symbol.is_floor()),
        };
        self.open_cells("s") == 1 && self.open_cells("g") == 1 && is_plain
    }

    fn find_markers(&mut self) {
        let first_present =
            |kinds: [&'static str; 2]| kinds.into_iter().find(|kind| self.open_cells(kind) > 0);
        let is_pacman = self.symbols.iter().any(|symbol| symbol.value == "%") && self.open_cells("P") > 0;
        let finish = if self.open_cells(FINISH) == 1 { FINISH } else { "" };
        // The last holds what else is open, without marking anything.
        let (start, goal, others) = match () {
            () if is_pacman => ("P", ".", "oSAGEB"),
            () if self.has_small_pair() => ("s", "g", ""),
            () => (first_present(STARTS).unwrap_or(""), first_present(GOALS).unwrap_or(finish), "SAGEB"),
        };
        let lacks_start = !self.symbols.iter().any(|symbol| symbol.is_start);
        let lacks_goal = !self.symbols.iter().any(|symbol| symbol.is_goal);
        for symbol in self.symbols.iter_mut().filter(|symbol| !symbol.is_wall) {
            // `--start-symbol B` takes the usual meaning away from `B`.
            let is_free = !symbol.is_start && !symbol.is_goal;
            symbol.is_start |= is_free && lacks_start && is_one_of(start, symbol.value);
            symbol.is_goal |= is_free && lacks_goal && is_one_of(goal, symbol.value);
            symbol.is_known |= [start, goal, others].iter().any(|kind| is_one_of(kind, symbol.value));
        }
    }

    /// The values that are neither a wall, the usual floor nor a marker.
    pub fn unknown(&self) -> impl Iterator<Item = &Symbol<'a>> {
        self.symbols.iter().filter(|symbol| !symbol.is_known && !symbol.is_wall)
    }
}
