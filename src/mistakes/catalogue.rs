//! The mistakes' names, where each applies, and what to tell a student.

use std::fmt;
use std::str::FromStr;

use crate::space::{Move, Space};
use crate::support::text::{nearest, quoted};
use crate::support::wording::{aside, command, words};
use crate::support::{Error, Result};

/// One thing changed in the correct search. It parses from and displays as its `--mistake` name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// Marks a node when it is dequeued, and expands repeats again.
    LateMark,
    /// Reports the number of dequeues so far as the distance.
    CountDequeues,
    /// Never tries this move.
    MissingMove(Move),
    /// Does not mark the start.
    UnmarkedStart,
    /// Tests the row against the width, and the column against the height.
    SwappedBounds,
    /// Takes the newest node, not the oldest.
    Stack,
    /// Reads a cell before testing the bounds.
    UncheckedBounds,
    /// Never steps into row 0 or column 0.
    OffByOne,
    /// Tests only the upper bounds, so that -1 wraps as in Python.
    NegativeWrap,
    /// Stores each undirected edge in one direction only.
    OneWayEdges,
    /// Has no working visited set.
    NeverMark,
    /// Shares one row of marks among all the rows.
    AliasedRows,
    /// Has no working wall test.
    IgnoresWalls,
}

/// The words for one mistake.
pub(crate) struct Description {
    pub name: &'static str,
    /// Follows "The program".
    pub fault: &'static str,
    pub fix: &'static str,
}

impl Mistake {
    /// The commonest first.
    pub(crate) const ALL: [Self; 13] = [
        Self::LateMark,
        Self::CountDequeues,
        Self::MissingMove(Move::new(-1, 0)),
        Self::UnmarkedStart,
        Self::SwappedBounds,
        Self::Stack,
        Self::UncheckedBounds,
        Self::OffByOne,
        Self::NegativeWrap,
        Self::OneWayEdges,
        Self::NeverMark,
        Self::AliasedRows,
        Self::IgnoresWalls,
    ];

    /// Every mistake that means something here, with one `missing-move` for each move.
    pub(crate) fn possible(space: &Space, moves: &[Move]) -> Vec<Self> {
        let variants = |mistake: Self| match mistake {
            Self::MissingMove(_) => moves.iter().copied().map(Self::MissingMove).collect(),
            other => vec![other],
        };
        Self::ALL.into_iter().filter(|mistake| mistake.suits(space)).flat_map(variants).collect()
    }

    /// The kind of space that it needs, if it is particular.
    pub(crate) fn needs(self) -> Option<&'static str> {
        match self {
            Self::LateMark | Self::CountDequeues | Self::UnmarkedStart | Self::Stack | Self::NeverMark => {
                None
            }
            Self::OneWayEdges => Some("an undirected graph"),
            Self::IgnoresWalls => Some("a grid, or a puzzle with dead ends"),
            _ => Some("a grid"),
        }
    }

    pub(crate) fn suits(self, space: &Space) -> bool {
        match space {
            Space::Grid(_) => self != Self::OneWayEdges,
            Space::Puzzle(puzzle) => {
                self.needs().is_none() || (self == Self::IgnoresWalls && !puzzle.dead_ends().is_empty())
            }
            Space::Graph(graph) => {
                self.needs().is_none() || (self == Self::OneWayEdges && !graph.is_directed())
            }
        }
    }

    /// Whether it runs so long that people interrupt it.
    pub(crate) fn runs_away(self) -> bool {
        matches!(self, Self::LateMark | Self::NeverMark)
    }

    pub(crate) fn description(self) -> Description {
        match self {
            Self::LateMark => Description {
                name: "late-mark",
                fault: "marks a node only when it is dequeued, and expands repeats again",
                fix: "Mark a node as you enqueue it.",
            },
            Self::CountDequeues => Description {
                name: "count-dequeues",
                fault: "reports the number of dequeues so far as the distance",
                fix: "Give each node its parent's distance plus 1, and keep it with the node.",
            },
            Self::MissingMove(_) => Description {
                name: "missing-move",
                fault: "never tries one of the moves",
                fix: "List every direction exactly once, and loop over the whole list.",
            },
            Self::UnmarkedStart => Description {
                name: "unmarked-start",
                fault: "does not mark the start, so a neighbour can enqueue it again",
                fix: "Mark the start when you enqueue it, before the loop.",
            },
            Self::SwappedBounds => Description {
                name: "swapped-bounds",
                fault: "tests the row against the width and the column against the height",
                fix: "Compare the row with the number of rows, and the column with the number of columns.",
            },
            Self::Stack => Description {
                name: "stack",
                fault: "takes the newest node, not the oldest",
                fix: "Take from the front of the queue: popleft() in Python, shift() in JavaScript.",
            },
            Self::UncheckedBounds => Description {
                name: "unchecked-bounds",
                fault: "reads a cell before it has tested the bounds",
                fix: "Test all four bounds first, and read the cell only if they hold.",
            },
            Self::OffByOne => Description {
                name: "off-by-one",
                fault: "tests > 0 for >= 0, so it never steps into the first row or column",
                fix: "Let index 0 through: test >= 0.",
            },
            Self::NegativeWrap => Description {
                name: "negative-wrap",
                fault: "tests only the upper bounds, so in Python -1 wraps to the last row or column",
                fix: "Test the lower bounds too: 0 <= row and 0 <= column.",
            },
            Self::OneWayEdges => Description {
                name: "one-way-edges",
                fault: "stores each undirected edge only in the direction in which it was written",
                fix: "Add each edge to the lists of both its ends.",
            },
            Self::NeverMark => Description {
                name: "never-mark",
                fault: "has no working visited set, so it can go round a cycle for ever",
                fix: "Keep one visited set, add each node as you enqueue it, and test it first.",
            },
            Self::AliasedRows => Description {
                name: "aliased-rows",
                fault: "shares one row of marks among all rows, so marking a cell marks its column",
                fix: "Build each row afresh, as in Python's [[False] * COLS for _ in range(ROWS)].",
            },
            Self::IgnoresWalls => Description {
                name: "ignores-walls",
                fault: "has no working wall test",
                fix: "Compare the neighbour's cell with the wall's own value and type: '1' is not 1.",
            },
        }
    }

    /// What this very mistake does; it follows "The program".
    pub(crate) fn fault(self) -> String {
        match self {
            Self::MissingMove(step) => format!("never tries the move {step}"),
            _ => self.description().fault.to_owned(),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.description().name)?;
        if let Self::MissingMove(step) = self { write!(f, "={step}") } else { Ok(()) }
    }
}

impl FromStr for Mistake {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.to_lowercase();
        if let Some(step) = name.strip_prefix("missing-move=") {
            return step.parse().map(Self::MissingMove);
        }
        Self::ALL.into_iter().find(|mistake| mistake.description().name == name).ok_or_else(|| {
            let closest =
                nearest(text, Self::ALL.iter().map(|mistake| mistake.description().name)).unwrap_or_default();
            Error::new(format!("there is no mistake named {}", quoted(text))).help(words![
                format!("the nearest is `{closest}`"),
                aside(words!["; ", command("list"), " shows them all"])
            ])
        })
    }
}
