//! A puzzle, whose states are generated as they are reached.

mod kind;
mod notation;

use std::collections::BTreeSet;

pub(crate) use self::kind::Kind as PuzzleKind;
use self::kind::{Action, SLIDES};
use super::{Node, Obstacle, Order};
use crate::support::text::quoted;
use crate::support::wording::{Setting, either, words};
use crate::support::{Error, Result, limits};

/// The most digits in a state.
const DIGITS: usize = 16;

/// Water jugs, a combination lock or a sliding puzzle. For any other, see [`Graph::explore`](crate::Graph::explore).
///
/// ```
/// use bfs_trace::{Problem, Puzzle, Rules};
///
/// let jugs = Puzzle::jugs(&[4, 3])?;
/// let goals = jugs.states("2,*")?;
/// let problem = Problem::new(jugs, &[], &goals, Rules::default())?;
/// assert_eq!(problem.solve().outcome()?.moves, Some(6));
/// # Ok::<(), bfs_trace::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    kind: PuzzleKind,
    actions: Vec<Action>,
    /// The greatest value of each digit.
    highest: Vec<u32>,
    /// A state is its digits side by side, the first highest, with so many bits for each.
    digit_bits: u32,
    dead_ends: BTreeSet<Node>,
}

impl Puzzle {
    /// Jugs of these sizes. A move fills one, empties one, or pours one into another.
    pub fn jugs(capacities: &[u32]) -> Result<Self> {
        Self::new("jugs", capacities)
    }

    /// A lock whose wheels show 0 to 9. A move turns one wheel up or down.
    pub fn lock(wheels: u32) -> Result<Self> {
        Self::new("lock", &[wheels])
    }

    /// Tiles on a board. A move takes the blank, which is 0, up, down, left or right.
    pub fn slide(rows: u32, cols: u32) -> Result<Self> {
        Self::new("slide", &[rows, cols])
    }

    pub(crate) fn new(name: &str, settings: &[u32]) -> Result<Self> {
        let kind = PuzzleKind::new(name, settings)?;
        let highest = kind.highest();
        let digit_bits = highest.iter().map(|most| most.ilog2() + 1).max().unwrap_or(1);
        Ok(Self { actions: kind.actions(), kind, highest, digit_bits, dead_ends: BTreeSet::new() })
    }

    /// Reads `jugs=4,3`, `lock=4` or `slide`. A start gives any size that is left out.
    pub(crate) fn parse(typed: &str, start: Option<&str>) -> Result<Self> {
        let typed = typed.trim().to_lowercase();
        let (name, settings) = typed.split_once(['=', ':', ' ']).unwrap_or((&typed, ""));
        let numbers = settings.split([',', 'x', ' ', '=']).filter(|part| !part.is_empty());
        // What is no number fails the test of the range, whose message shows the right form.
        let settings: Vec<u32> = numbers.map(|part| part.parse().unwrap_or(0)).collect();
        match (name, &settings[..], start) {
            ("slide", _, None) => Err(Error::new("a sliding puzzle needs a start").help(words![
                "give its rows, with 0 for the blank: ",
                either(Setting::Start.to(kind::BOARD), kind::BOARD)
            ])),
            ("slide", [], Some(start)) => Self::new(name, &notation::board_size(start)),
            ("slide", &[side], _) => Self::slide(side, side),
            ("lock", [], Some(start)) => {
                Self::lock(start.chars().filter(char::is_ascii_digit).count() as u32)
            }
            _ => Self::new(name, &settings),
        }
    }

    /// The puzzle with these states as dead ends too. A search skips them as walls.
    pub fn with_dead_ends(mut self, states: impl IntoIterator<Item = Node>) -> Self {
        let own: Vec<Node> = states.into_iter().filter(|&state| self.contains(state)).collect();
        self.dead_ends.extend(own);
        self
    }

    /// The states that a text such as `4,0`, `0202` or `123/406/758` names. A `*` matches any value.
    pub fn states(&self, typed: &str) -> Result<Vec<Node>> {
        let pattern = self.kind.read(typed)?;
        let is_slide = matches!(self.kind, PuzzleKind::Slide { .. });
        let mut states = vec![Vec::new()];
        for (given, &most) in pattern.iter().zip(&self.highest) {
            let mut longer = Vec::new();
            for digits in &states {
                let is_free =
                    |value: &u32| !is_slide || !(digits.contains(value) || pattern.contains(&Some(*value)));
                let values = given.map_or_else(|| (0..=most).filter(is_free).collect(), |value| vec![value]);
                longer.extend(values.into_iter().map(|value| [&digits[..], &[value]].concat()));
                limits::MATCHED_STATES.check(longer.len())?;
            }
            states = longer;
        }
        Ok(states.iter().map(|digits| self.pack(digits)).collect())
    }

    /// The one state that a text names.
    pub(crate) fn state(&self, typed: &str) -> Result<Node> {
        let digits: Option<Vec<u32>> = self.kind.read(typed)?.into_iter().collect();
        digits.map(|digits| self.pack(&digits)).ok_or_else(|| {
            Error::new(format!("{} is no single state", quoted(typed)))
                .help("give a value in place of each *")
        })
    }

    pub(crate) fn kind(&self) -> &PuzzleKind {
        &self.kind
    }

    pub(crate) fn without_dead_ends(&self) -> Self {
        Self { dead_ends: BTreeSet::new(), ..self.clone() }
    }

    pub(crate) fn dead_ends(&self) -> &BTreeSet<Node> {
        &self.dead_ends
    }

    /// No search reaches more states than this.
    pub(crate) fn state_bound(&self) -> usize {
        self.kind.state_bound()
    }

    pub(crate) fn move_count(&self) -> usize {
        self.actions.len()
    }

    /// Empty jugs, or a lock at 0.
    pub(super) fn default_start(&self) -> Option<Node> {
        (!matches!(self.kind, PuzzleKind::Slide { .. })).then(|| Node::state(0))
    }

    pub(super) fn contains(&self, node: Node) -> bool {
        self.unpack(node).is_some()
    }

    /// The amounts, wheels or tiles of a state.
    pub(crate) fn digits(&self, state: Node) -> Option<Vec<u32>> {
        self.unpack(state).map(|digits| digits[..self.highest.len()].to_vec())
    }

    fn pack(&self, digits: &[u32]) -> Node {
        Node::state(digits.iter().fold(0, |code, &digit| code << self.digit_bits | u64::from(digit)))
    }

    /// `None` for a node that is no state of this puzzle.
    fn unpack(&self, node: Node) -> Option<[u32; DIGITS]> {
        let (mut code, mut digits) = (node.as_state()?, [0; DIGITS]);
        for (digit, &most) in digits.iter_mut().zip(&self.highest).rev() {
            *digit = Some((code & ((1 << self.digit_bits) - 1)) as u32).filter(|&digit| digit <= most)?;
            code >>= self.digit_bits;
        }
        (code == 0).then_some(digits)
    }

    pub(super) fn push_name(&self, node: Node, out: &mut String) {
        match self.unpack(node) {
            Some(digits) => self.kind.write(&digits[..self.highest.len()], out),
            None => out.push_str("off the board"),
        }
    }

    /// Each move that changes something, and where it leads.
    fn tries(&self, state: Node) -> impl Iterator<Item = (Action, Node)> {
        let before = self.unpack(state);
        self.actions.iter().enumerate().filter_map(move |(index, &action)| {
            let digits = &mut before?[..self.highest.len()];
            let next = self.kind.apply(action, digits).map_or(Node::off_board(index), |()| self.pack(digits));
            (next != state).then_some((action, next))
        })
    }

    pub(super) fn moves_from(&self, state: Node, order: Order) -> Vec<(Node, Option<Obstacle>)> {
        let mut moves: Vec<_> = self.tries(state).map(|(_, next)| (next, self.obstacle_at(next))).collect();
        order.arrange(&mut moves, |&(next, _)| next);
        moves
    }

    pub(crate) fn obstacle_at(&self, node: Node) -> Option<Obstacle> {
        if node.is_off_board() {
            Some(Obstacle::OutOfBounds)
        } else {
            self.dead_ends.contains(&node).then_some(Obstacle::Wall)
        }
    }

    pub(super) fn move_name(&self, from: Node, to: Node) -> Option<String> {
        self.tries(from).find(|&(_, next)| next == to).map(|(action, _)| self.kind.words(action))
    }

    /// Where a move of this name leads if it leaves the board.
    pub(crate) fn off_board(name: &str) -> Option<Node> {
        SLIDES.iter().position(|step| step.to_string() == name).map(Node::off_board)
    }
}
