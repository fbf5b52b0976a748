//! A space with its starts, goals and rules: all that decides a search.

use std::sync::Arc;

use either::Either;
use foldhash::HashSet;

use crate::mistakes::{Discipline, Mistake, Neighbourhood};
use crate::problem::{DryRun, Rules, Stop, Watched};
use crate::search::{Ended, Event, Mark};
use crate::space::{Adjacency, Coordinates, Graph, Grid, Move, Names, Node, Space};
use crate::support::wording::{Part, Setting, command, either, words};
use crate::support::{Error, Result, limits};

/// A space, its starts and goals, and the rules. A clone is cheap.
///
/// The problem in the trace of somebody's own program has no rules that are known. Its [`Self::search`] gives what
/// the program did, and [`Self::with_rules`] gives our own search of the same space.
#[derive(Clone, Debug)]
pub struct Problem {
    space: Arc<Space>,
    rules: Rules,
    starts: Arc<[Node]>,
    goals: Arc<[Node]>,
    sorted_starts: Arc<[Node]>,
    sorted_goals: Arc<[Node]>,
    neighbourhood: Neighbourhood,
    /// Whether no start was named.
    has_default_start: bool,
    /// What a program did, if that is the search.
    watched: Option<Arc<Watched>>,
}

impl Problem {
    /// A node named twice counts once. With no start, it is the top-left cell, the lowest vertex of a
    /// numbered graph, the first one named, empty jugs or a lock at 0; under [`Rules::restart`], the first open cell.
    /// Fails on a start or goal that is not an open node, and on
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
        let has_default_start = starts.is_empty();
        let fallback = if has_default_start { rules.default_start(&space) } else { None };
        let (starts, goals) =
            (distinct(starts.iter().copied().chain(fallback)), distinct(goals.iter().copied()));
        if starts.is_empty() && space.as_puzzle().is_some() {
            return Err(Error::new("a sliding puzzle needs a start"));
        }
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

        let neighbourhood = Neighbourhood::new(&space, &rules.moves, rules.order, rules.mistake);
        // Four times what a correct search can emit: enough for a wrong one to show its fault.
        let mut ample = 200 + 4 * (2 * space.node_bound() + neighbourhood.adjacency.arc_count());
        if space.as_puzzle().is_some() {
            ample = ample.min(limits::STATES.most);
        }
        match rules.max_events {
            Some(most) if most > ample => limits::MAX_EVENTS.check(most)?,
            None if rules.mistake.is_some() => rules.max_events = Some(ample),
            _ => {}
        }
        let (sorted_starts, sorted_goals) = (sorted(&starts), sorted(&goals));
        Ok(Self {
            space,
            rules,
            starts,
            goals,
            sorted_starts,
            sorted_goals,
            neighbourhood,
            has_default_start,
            watched: None,
        })
    }

    /// A search of a program, numbered from 1. Without a number, see [`Watched::new`]. Its starts may be walls, and
    /// if no search was found, it has none.
    pub(crate) fn watched(run: &Arc<DryRun>, number: Option<usize>) -> Result<Self> {
        let watched = Watched::new(run, number)?;
        let space = watched
            .first()
            .map_or_else(|| Arc::new(Graph::directed().into()), |first| Arc::clone(&first.space));
        let moves = watched.moves().unwrap_or_else(Move::four);
        let rules = Rules { moves, restart: watched.searches.len() > 1, ..Rules::default() };
        let starts = distinct(watched.starts());
        Ok(Self {
            neighbourhood: Neighbourhood::new(&space, &rules.moves, rules.order, None),
            space,
            rules,
            sorted_starts: sorted(&starts),
            starts,
            goals: Arc::default(),
            sorted_goals: Arc::default(),
            has_default_start: false,
            watched: Some(Arc::new(watched)),
        })
    }

    /// What the program did, if this is the problem of a program's trace.
    #[inline]
    pub(crate) fn as_watched(&self) -> Option<&Watched> {
        self.watched.as_deref()
    }

    /// Our own search of a program's space, from its starts. Any other problem stays as it is.
    pub(crate) fn unwatched(&self) -> Result<Self> {
        let Some(watched) = self.as_watched() else { return Ok(self.clone()) };
        watched.require_search()?;
        self.with_rules(self.rules.clone())
    }

    /// The same events, looked at with these goals in mind.
    pub(crate) fn with_goals(&self, goals: &[Node]) -> Self {
        let goals = distinct(goals.iter().copied());
        Self { sorted_goals: sorted(&goals), goals, ..self.clone() }
    }

    /// This problem or, where it is only the first search of a program, each of that program's searches.
    pub(crate) fn each_search(&self) -> impl Iterator<Item = Result<Self>> {
        match self.as_watched() {
            Some(watched) if watched.leaves_out_searches() => {
                Either::Left((1..=watched.run.searches.len()).map(|number| {
                    let search = Self::watched(&watched.run, Some(number))?;
                    Ok(if search.space == self.space { search.with_goals(&self.goals) } else { search })
                }))
            }
            _ => Either::Right(std::iter::once(Ok(self.clone()))),
        }
    }

    /// The same space, starts and goals under other rules.
    pub fn with_rules(&self, rules: Rules) -> Result<Self> {
        let problem = Self::sharing(self.shared_space(), &self.starts, &self.goals, rules)?;
        Ok(Self { has_default_start: self.has_default_start, ..problem })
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
        if !self.space.contains(node) || self.space.is_wall(node) {
            return Vec::new();
        }
        self.neighbourhood
            .moves_from(node)
            .filter(|(_, obstacle)| obstacle.is_none())
            .map(|(next, _)| next)
            .collect()
    }

    /// The edges as written, or the pairs of open cells that a move joins. A puzzle lists none.
    ///
    /// ```
    /// use bfs_trace::{Grid, Node, Problem, Rules};
    ///
    /// let problem = Problem::new(Grid::from_rows(&["..", ".#"])?, &[], &[], Rules::default())?;
    /// let corner = Node::cell(0, 0);
    /// assert!(problem.edges().eq([(corner, Node::cell(1, 0)), (corner, Node::cell(0, 1))]));
    /// # Ok::<(), bfs_trace::Error>(())
    /// ```
    pub fn edges(&self) -> impl Iterator<Item = (Node, Node)> {
        match self.space() {
            Space::Grid(grid) => Either::Left(grid.edges(&self.rules.moves)),
            Space::Graph(graph) => Either::Right(Either::Left(graph.edges())),
            Space::Puzzle(_) => Either::Right(Either::Right(std::iter::empty())),
        }
    }

    /// The number of [`Self::edges`].
    pub fn edge_count(&self) -> usize {
        self.space.as_grid().map_or_else(|| self.edges().count(), |grid| grid.edge_count(&self.rules.moves))
    }

    pub(crate) fn shared_space(&self) -> Arc<Space> {
        Arc::clone(&self.space)
    }

    #[inline]
    pub(crate) fn neighbourhood(&self) -> &Neighbourhood {
        &self.neighbourhood
    }

    #[inline]
    pub(crate) fn adjacency(&self) -> &Adjacency {
        &self.neighbourhood.adjacency
    }

    pub(crate) fn discipline(&self) -> Discipline {
        Discipline::new(self.rules.mark, self.rules.mistake)
    }

    pub(crate) fn names(&self, coordinates: Coordinates) -> Names<'_> {
        Names::new(&self.space, coordinates)
    }

    /// The most enqueues that a correct search makes. Where a node may wait twice, each edge serves once.
    pub(crate) fn queue_capacity(&self) -> usize {
        match self.rules.mark {
            Mark::Enqueue => self.space.node_bound(),
            Mark::Dequeue if self.space.as_puzzle().is_some() => {
                self.starts.len() + self.adjacency().arc_count()
            }
            Mark::Dequeue if self.rules.restart => self.space.vertex_count() + self.edge_count(),
            Mark::Dequeue => self.starts.len() + self.edge_count(),
        }
    }

    /// Whether a search may start again from this node, if it has not reached it.
    pub(crate) fn may_restart_at(&self, node: Node) -> bool {
        !self.space.is_wall(node) && !self.is_start(node)
    }

    pub(crate) fn has_default_start(&self) -> bool {
        self.has_default_start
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
            (Event::Skip { node, .. }, _) => self.neighbourhood.crashes_at(node).then_some(Ended::Crash),
            _ => None,
        }
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        (&self.space, &self.rules, &self.starts, &self.goals, self.watched.is_some())
            == (&other.space, &other.rules, &other.starts, &other.goals, other.watched.is_some())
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
        return Err(Error::new("a bound of 0 events leaves no search").help(words![
            "give ",
            Setting::MaxEvents,
            " 1 or more"
        ]));
    }
    if rules.restart && space.as_puzzle().is_some() {
        return Err(Error::new(words![
            Setting::Restart,
            " means nothing for a puzzle, which has no list of states to start again from"
        ])
        .help(Part::Drop(Setting::Restart)));
    }
    let is_long = |step: &&Move| step.down().abs() + step.right().abs() > 1;
    if let Some(step) =
        rules.moves.iter().find(is_long).filter(|_| space.as_grid().is_some_and(Grid::has_barriers))
    {
        return Err(Error::new(format!(
            "the move {step} means nothing in a maze with walls between its cells"
        ))
        .help(words!["give ", Setting::Moves, " only up, down, left and right, in any order"]));
    }
    let Some(mistake) = rules.mistake else { return Ok(()) };
    let name = mistake.description().name;
    if rules.mark == Mark::Dequeue {
        return Err(Error::new(words![Setting::Mistake, " changes the search that marks on enqueue"])
            .help(Part::Drop(Setting::Mark)));
    }
    if let Some(kind) = mistake.needs().filter(|_| !mistake.suits(space)) {
        return Err(Error::new(format!("the mistake {name} means nothing here: it needs {kind}")).help(
            either(
                words![command("list"), " shows where each mistake applies"],
                Part::Drop(Setting::Mistake),
            ),
        ));
    }
    match mistake {
        Mistake::MissingMove(step) if !rules.moves.contains(&step) => {
            Err(Error::new(format!("{step} is not among the moves, so it cannot be missing")).help(words![
                "name one of them, as in ",
                Setting::Mistake.to(Mistake::MissingMove(rules.moves[0]))
            ]))
        }
        _ => Ok(()),
    }
}
