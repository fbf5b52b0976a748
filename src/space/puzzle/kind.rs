//! The puzzles that we know: the digits of a state, and the moves between states.

use crate::space::Move;
use crate::support::wording::{Setting, Words, aside, either, terminal_only, words};
use crate::support::{Error, Result};

/// The blank's moves, in the order tried.
pub(super) const SLIDES: [Move; 4] = [Move::new(-1, 0), Move::new(1, 0), Move::new(0, -1), Move::new(0, 1)];

const MOST_JUGS: usize = 6;
const MOST_CAPACITY: u32 = 1_000;
const MOST_WHEELS: u32 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A digit is the amount in a jug.
    Jugs { capacities: Vec<u32> },
    /// A digit is what a wheel shows.
    Lock { wheels: usize },
    /// A digit is the tile on a square, row by row, and 0 is the blank.
    Slide { rows: usize, cols: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Fill(usize),
    Empty(usize),
    Pour { from: usize, into: usize },
    TurnUp(usize),
    TurnDown(usize),
    Slide(Move),
}

/// A state of a sliding puzzle, for a message to show.
pub(super) const BOARD: &str = "123/406/758";

impl Kind {
    pub fn new(name: &str, settings: &[u32]) -> Result<Self> {
        let fault = |message: String, help: Words| Err(Error::new(message).help(help));
        match (name, settings) {
            ("jugs", _)
                if (2..=MOST_JUGS).contains(&settings.len())
                    && settings.iter().all(|size| (1..=MOST_CAPACITY).contains(size)) =>
            {
                Ok(Self::Jugs { capacities: settings.to_vec() })
            }
            ("jugs", _) => fault(
                format!("there must be 2 to {MOST_JUGS} jugs, which hold from 1 to {MOST_CAPACITY} each"),
                words!["give their sizes, as in ", aside(terminal_only("jugs=")), "4,3"],
            ),
            ("lock", &[wheels @ 1..=MOST_WHEELS]) => Ok(Self::Lock { wheels: wheels as usize }),
            ("lock", _) => fault(
                format!("a lock has from 1 to {MOST_WHEELS} wheels"),
                words!["give their number, as in ", aside(terminal_only("lock=")), "4"],
            ),
            ("slide", &[rows @ 2..=4, cols @ 2..=4]) => {
                Ok(Self::Slide { rows: rows as usize, cols: cols as usize })
            }
            ("slide", _) => fault(
                "a sliding puzzle has 2 to 4 rows and 2 to 4 columns".to_owned(),
                words!["its start gives its size, as in ", either(Setting::Start.to(BOARD), BOARD)],
            ),
            _ => fault(
                format!("there is no puzzle named {}", crate::support::text::quoted(name)),
                "the puzzles are jugs=4,3, lock=4 and slide".into(),
            ),
        }
    }

    /// What [`Self::new`] takes.
    pub fn name_and_settings(&self) -> (&'static str, Vec<u32>) {
        match *self {
            Self::Jugs { ref capacities } => ("jugs", capacities.clone()),
            Self::Lock { wheels } => ("lock", vec![wheels as u32]),
            Self::Slide { rows, cols } => ("slide", vec![rows as u32, cols as u32]),
        }
    }

    /// The greatest value of each digit.
    pub(super) fn highest(&self) -> Vec<u32> {
        match *self {
            Self::Jugs { ref capacities } => capacities.clone(),
            Self::Lock { wheels } => vec![9; wheels],
            Self::Slide { rows, cols } => vec![(rows * cols - 1) as u32; rows * cols],
        }
    }

    /// No search reaches more states than this.
    pub(super) fn state_bound(&self) -> usize {
        match *self {
            // Only half of the arrangements can be reached from any one.
            Self::Slide { rows, cols } => (3..=rows * cols).fold(1, usize::saturating_mul),
            _ => self.highest().iter().map(|&most| most as usize + 1).fold(1, usize::saturating_mul),
        }
    }

    /// In the order tried.
    pub(super) fn actions(&self) -> Vec<Action> {
        match *self {
            Self::Jugs { ref capacities } => {
                let jugs = || 0..capacities.len();
                let pours = jugs().flat_map(|from| {
                    jugs().filter(move |&into| into != from).map(move |into| Action::Pour { from, into })
                });
                jugs().map(Action::Fill).chain(jugs().map(Action::Empty)).chain(pours).collect()
            }
            Self::Lock { wheels } => {
                (0..wheels).flat_map(|wheel| [Action::TurnUp(wheel), Action::TurnDown(wheel)]).collect()
            }
            Self::Slide { .. } => SLIDES.map(Action::Slide).into(),
        }
    }

    /// Makes a move. `None` if it would leave the board.
    pub(super) fn apply(&self, action: Action, digits: &mut [u32]) -> Option<()> {
        match (action, self) {
            (Action::Fill(jug), Self::Jugs { capacities }) => digits[jug] = capacities[jug],
            (Action::Empty(jug), _) => digits[jug] = 0,
            (Action::Pour { from, into }, Self::Jugs { capacities }) => {
                let amount = digits[from].min(capacities[into] - digits[into]);
                (digits[from], digits[into]) = (digits[from] - amount, digits[into] + amount);
            }
            (Action::TurnUp(wheel), _) => digits[wheel] = (digits[wheel] + 1) % 10,
            (Action::TurnDown(wheel), _) => digits[wheel] = (digits[wheel] + 9) % 10,
            (Action::Slide(step), &Self::Slide { rows, cols }) => {
                let blank = digits.iter().position(|&tile| tile == 0)?;
                let row =
                    (blank / cols).checked_add_signed(step.down() as isize).filter(|&row| row < rows)?;
                let col =
                    (blank % cols).checked_add_signed(step.right() as isize).filter(|&col| col < cols)?;
                digits.swap(blank, row * cols + col);
            }
            _ => unreachable!("a puzzle makes only its own moves"),
        }
        Some(())
    }

    /// `pour the 4 into the 3`, `turn wheel 1 up`, or the way that the blank goes.
    pub(super) fn words(&self, action: Action) -> String {
        let capacities = self.highest();
        let jug = |jug: usize| match capacities.iter().filter(|&&size| size == capacities[jug]).count() {
            1 => format!("the {}", capacities[jug]),
            _ => format!("jug {}", jug + 1),
        };
        match action {
            Action::Fill(which) => format!("fill {}", jug(which)),
            Action::Empty(which) => format!("empty {}", jug(which)),
            Action::Pour { from, into } => format!("pour {} into {}", jug(from), jug(into)),
            Action::TurnUp(wheel) => format!("turn wheel {} up", wheel + 1),
            Action::TurnDown(wheel) => format!("turn wheel {} down", wheel + 1),
            Action::Slide(step) => step.to_string(),
        }
    }
}
