//! A space with its starts, goals and rules: all that decides a search.

use std::sync::Arc;

use foldhash::HashSet;

use crate::error::{Error, Result};
use crate::event::{Ended, Event};
use crate::limits;
use crate::mistake::Mistake;
use crate::moves::Move;
use crate::rules::{Mark, Rules, Stop};
use crate::space::{Coordinates, Grid, Names, Node, Space};
use crate::terrain::Terrain;

/// A space, its starts and goals, and the rules. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Problem {
    space: Arc<Space>,
    rules: Rules,
    starts: Arc<[Node]>,
    goals: Arc<[Node]>,
    sorted_starts: Arc<[Node]>,
    sorted_goals: Arc<[Node]>,
    terrain: Terrain,
}

impl Problem {
    /// A node named twice counts once. With no start, it is the top-left cell, the lowest vertex of a
    /// numbered graph, or the first one named. Fails on a start or goal that is not an open node, and on
    /// rules that mean nothing here.
    pub fn new(space: impl Into<Space>, starts: &[Node], goals: &[Node], rules: Rules) -> Result<Self> {
        Self::sharing(Arc::new(space.into()), starts, goals, rules)
    }

    pub(crate) fn sharing(
        space: Arc<Space>,
        starts: &[Node],
        goals: &[Node],
        mut rules: Rules,
    ) -> Result<Self> {
        let fallback = if starts.is_empty() { space.default_start() } else { None };
        let (starts, goals) =
            (distinct(starts.iter().copied().chain(fallback)), distinct(goals.iter().copied()));
        if starts.is_empty() {
            return Err(Error::new("the graph has no vertices").help("give it an edge, such as `A B`"));
        }
        let names = Names::new(&space, Coordinates::default());
        starts.iter().try_for_each(|&start| names.require_open(start, "start"))?;
        goals.iter().try_for_each(|&goal| names.require_open(goal, "goal"))?;
        if !space.is_grid() {
            rules.moves = Move::four();
        }
        validate(&rules, &space)?;

        let terrain = Terrain::new(Arc::clone(&space), &rules);
        // Four times what a correct search can emit: room for a wrong one to show its nature.
        let ample = 200 + 4 * (2 * space.vertex_count() + terrain.arc_count());
        match rules.max_events {
            Some(most) if most > ample => limits::MAX_EVENTS.check(most)?,
            None if rules.mistake.is_some() => rules.max_events = Some(ample),
            _ => {}
        }
        let (sorted_starts, sorted_goals) = (sorted(&starts), sorted(&goals));
        Ok(Self { space, rules, starts, goals, sorted_starts, sorted_goals, terrain })
    }

    /// The same space, starts and goals under other rules.
    pub fn with_rules(&self, rules: Rules) -> Result<Self> {
        Self::sharing(self.shared_space(), &self.starts, &self.goals, rules)
    }

    /// The same search with another mistake, or with none.
    pub(crate) fn with_mistake(&self, mistake: Option<Mistake>) -> Result<Self> {
        self.with_rules(Rules { mistake, mark: Mark::Enqueue, max_events: None, ..self.rules.clone() })
    }

    /// What is searched.
    pub fn space(&self) -> &Space {
        &self.space
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The starts, in the order in which they are enqueued.
    pub fn starts(&self) -> &[Node] {
        &self.starts
    }

    /// The goals; there may be none.
    pub fn goals(&self) -> &[Node] {
        &self.goals
    }

    /// The open nodes one move away, in the order tried. A wall or an unknown node has none.
    pub fn neighbours(&self, node: Node) -> Vec<Node> {
        if self.space.index(node).is_none() || self.space.is_wall(node) {
            return Vec::new();
        }
        self.terrain.neighbours(node).filter(|&next| self.terrain.obstacle(next).is_none()).collect()
    }

    /// The edges as written, or the pairs of open cells that a move joins.
    pub fn edge_count(&self) -> usize {
        match self.space() {
            Space::Graph(graph) => graph.edges().len(),
            Space::Grid(grid) => {
                let moves = &self.rules.moves;
                let one_of_each_pair =
                    moves.iter().filter(|&&m| m > m.reversed() || !moves.contains(&m.reversed()));
                one_of_each_pair.map(|&step| pairs_joined(grid, step)).sum()
            }
        }
    }

    pub(crate) fn shared_space(&self) -> Arc<Space> {
        Arc::clone(&self.space)
    }

    #[inline]
    pub(crate) fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub(crate) fn names(&self, coordinates: Coordinates) -> Names<'_> {
        Names::new(&self.space, coordinates)
    }

    /// The most enqueues that a correct search makes. Where a node may wait twice, each edge serves once.
    pub(crate) fn queue_capacity(&self) -> usize {
        match self.rules.mark {
            Mark::Enqueue => self.space.vertex_count(),
            Mark::Dequeue => self.starts.len() + self.edge_count(),
        }
    }

    pub(crate) fn is_start(&self, node: Node) -> bool {
        self.sorted_starts.binary_search(&node).is_ok()
    }

    #[inline]
    pub(crate) fn is_goal(&self, node: Node) -> bool {
        self.sorted_goals.binary_search(&node).is_ok()
    }

    /// Whether the search must end right after this event, and why.
    #[inline(always)]
    pub(crate) fn ends_after(&self, event: Event) -> Option<Ended> {
        match (event, self.rules.stop) {
            (Event::Enqueue { node, .. }, Stop::Enqueue) | (Event::Dequeue { node, .. }, Stop::Dequeue) => {
                self.is_goal(node).then_some(Ended::Goal)
            }
            (Event::Skip { node, .. }, _) => self.terrain.crashes_at(node).then_some(Ended::Crash),
            _ => None,
        }
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        (&self.space, &self.rules, &self.starts, &self.goals)
            == (&other.space, &other.rules, &other.starts, &other.goals)
    }
}

fn distinct(nodes: impl Iterator<Item = Node>) -> Arc<[Node]> {
    let mut seen = HashSet::default();
    nodes.filter(|&node| seen.insert(node)).collect()
}

fn sorted(nodes: &[Node]) -> Arc<[Node]> {
    let mut nodes = nodes.to_vec();
    nodes.sort_unstable();
    nodes.into()
}

fn validate(rules: &Rules, space: &Space) -> Result<()> {
    Move::validate(&rules.moves)?;
    if rules.max_events == Some(0) {
        return Err(Error::new("a bound of 0 events leaves no search").help("give --max-events 1 or more"));
    }
    let Some(mistake) = rules.mistake else { return Ok(()) };
    let name = mistake.lesson().name;
    if rules.mark == Mark::Dequeue {
        return Err(
            Error::new("--mistake changes the search that marks on enqueue").help("drop --mark dequeue")
        );
    }
    if let Some(kind) = mistake.needs().filter(|_| !mistake.suits(space)) {
        return Err(Error::new(format!("the mistake {name} means nothing here: it needs {kind}"))
            .help("`bfs-trace list` shows where each mistake applies"));
    }
    match mistake {
        Mistake::MissingMove(step) if !rules.moves.contains(&step) => {
            Err(Error::new(format!("{step} is not among the moves, so it cannot be missing"))
                .help(format!("name one of them, as in --mistake missing-move={}", rules.moves[0])))
        }
        _ => Ok(()),
    }
}

fn pairs_joined(grid: &Grid, step: Move) -> usize {
    let step = step.max(step.reversed());
    let rows = grid.walls().chunks(grid.cols());
    let (left, right) = ((-step.right).max(0) as usize, step.right.max(0) as usize);
    let open_pairs = |(upper, lower): (&[bool], &[bool])| {
        upper.iter().skip(left).zip(lower.iter().skip(right)).filter(|&(a, b)| !(a | b)).count()
    };
    rows.clone().zip(rows.skip(step.down as usize)).map(open_pairs).sum()
}
