//! The geometry of a problem of any kind, and the parts of its picture that no step changes. The player and the
//! exports for other tools draw from it too.

use either::Either;

use super::board::{self, CELL};
use super::diagram::Diagram;
use super::geometry::{Outline, Point, SLIDE};
use super::layout::Layout;
use super::links::{Curve, Link};
use super::svg;
use crate::problem::{Events, Problem, Replay, Run, Status};
use crate::space::{Coordinates, Grid, Names, Node, Space};
use crate::support::Result;
use crate::support::limits::{self, Limit};

#[derive(Clone)]
pub(crate) struct Scene {
    problem: Problem,
    coordinates: Coordinates,
    ground: Ground,
}

#[derive(Clone)]
enum Ground {
    Board(Grid),
    Diagram(Box<Diagram>),
}

/// A puzzle's tree of so many states is laid out whole, whichever steps are shown. A larger one would dwarf them.
const SMALL_TREE: usize = 60;

impl Scene {
    pub const CELL: f32 = CELL;

    /// Refuses a problem whose whole search is too large to draw.
    pub fn check_size(problem: &Problem, cells: &Limit) -> Result<()> {
        Self::check_space(problem.space(), cells)?;
        if problem.space().as_puzzle().is_some() {
            let mut run = Run::new(problem, problem.search().map(Ok));
            while Self::advance(&mut run)? {}
        }
        Ok(())
    }

    /// Refuses a grid or a graph that is too large to draw. For a puzzle, that depends on the steps.
    pub fn check_space(space: &Space, cells: &Limit) -> Result<()> {
        match space.as_graph() {
            Some(graph) => limits::DRAWN_VERTICES
                .check(graph.vertex_count())
                .and(limits::DRAWN_EDGES.check(graph.edges().len())),
            None => cells.check(space.vertex_count()),
        }
    }

    /// Plays a step, unless a puzzle has outgrown a drawing. Returns whether there was one.
    pub fn advance(run: &mut Run<impl Events>) -> Result<bool> {
        let has_played = run.advance_step()?.is_some();
        Self::check_tree(&run.state).map(|()| has_played)
    }

    pub fn check_tree(state: &Replay) -> Result<()> {
        state
            .problem()
            .space()
            .as_puzzle()
            .map_or(Ok(()), |_| limits::DRAWN_STATES.check(state.counts().reached))
    }

    /// For a run that has played the steps to show. It plays on as far as the layout needs: to the end, but in a
    /// large puzzle only a little.
    pub fn after_steps(run: &mut Run<impl Events>, names: Names<'_>) -> Result<Self> {
        Self::laid_out(run, names, Layout::Distance, SLIDE)
    }

    /// [`Self::after_steps`], with a choice of layout and of the size to aim at.
    pub fn laid_out(
        run: &mut Run<impl Events>,
        names: Names<'_>,
        layout: Layout,
        page: Point,
    ) -> Result<Self> {
        if names.space.as_puzzle().is_some() {
            Self::check_tree(&run.state)?;
            let shown = run.state.clone();
            while run.peek().is_some() {
                if run.state.counts().reached > SMALL_TREE {
                    return Ok(Self::in_layers(&shown, names, page));
                }
                run.advance()?;
            }
        }
        run.finish()?;
        Ok(match layout {
            Layout::Neutral if names.space.as_graph().is_some() => Self::unsolved(run.state.problem(), names),
            _ => Self::in_layers(&run.state, names, page),
        })
    }

    /// A graph gets a layer for each distance that this search found, and a puzzle is the search's tree.
    pub fn by_distance(state: &Replay, names: Names<'_>) -> Self {
        Self::in_layers(state, names, SLIDE)
    }

    pub(super) fn in_layers(state: &Replay, names: Names<'_>, page: Point) -> Self {
        Self::new(state.problem(), names, || Diagram::by_distance(state, names, page))
    }

    /// Laid out so as to give nothing away. A puzzle has only its starts and goals to show.
    pub fn unsolved(problem: &Problem, names: Names<'_>) -> Self {
        Self::new(problem, names, || Diagram::unsolved(problem, names))
    }

    /// The same places for another problem on the same graph. A puzzle gets the tree of its new search, which
    /// must have passed [`Self::check_size`].
    pub fn with_problem(&self, problem: &Problem) -> Self {
        let names = problem.names(self.coordinates);
        Self::new(problem, names, || match &self.ground {
            Ground::Diagram(diagram) if !self.is_tree() => diagram.with_problem(problem, names),
            _ => Diagram::by_distance(&problem.solve(), names, SLIDE),
        })
    }

    fn new(problem: &Problem, names: Names<'_>, diagram: impl FnOnce() -> Diagram) -> Self {
        let ground = problem
            .space()
            .as_grid()
            .cloned()
            .map_or_else(|| Ground::Diagram(Box::new(diagram())), Ground::Board);
        Self { problem: problem.clone(), coordinates: names.coordinates, ground }
    }

    pub(super) fn names(&self) -> Names<'_> {
        self.problem.names(self.coordinates)
    }

    fn diagram(&self) -> Option<&Diagram> {
        if let Ground::Diagram(diagram) = &self.ground { Some(diagram) } else { None }
    }

    /// Whether it is a puzzle's search tree, whose nodes come into being as they are reached.
    pub fn is_tree(&self) -> bool {
        self.problem.space().as_puzzle().is_some()
    }

    pub fn size(&self) -> Point {
        match &self.ground {
            Ground::Board(grid) => board::size(grid),
            Ground::Diagram(diagram) => diagram.size,
        }
    }

    /// Every cell or vertex; or the states of the tree, with the dead ends next to them.
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        match &self.ground {
            Ground::Board(_) => Either::Left(self.problem.space().nodes()),
            Ground::Diagram(diagram) => Either::Right(diagram.nodes.iter().copied()),
        }
    }

    /// The lines between vertices or states. A grid has none.
    pub fn edges(&self) -> &[(Node, Node)] {
        self.diagram().map_or(&[], |diagram| &diagram.edges)
    }

    /// Whether [`Self::edges`] have arrowheads.
    pub fn is_directed(&self) -> bool {
        self.diagram().is_some_and(|diagram| diagram.is_directed)
    }

    /// The centre and the size of each thin wall.
    pub fn thin_walls(&self) -> impl Iterator<Item = (Point, Point)> {
        let walls = self.problem.space().as_grid().into_iter().flat_map(board::thin_walls);
        walls.map(|wall| (wall.centre, wall.half * 2.0))
    }

    pub(super) fn outline(&self, node: Node) -> Option<Outline> {
        match &self.ground {
            _ if node.is_unnamed() => None,
            Ground::Board(grid) => Some(board::outline(grid, node)),
            Ground::Diagram(diagram) => diagram.outline(node),
        }
    }

    /// Whether the node has a place. An unnamed neighbour has none, nor has a move off a puzzle's board:
    /// they have no shape or arrow.
    pub fn has(&self, node: Node) -> bool {
        self.outline(node).is_some()
    }

    /// A cell outside the grid lies in the ring round it.
    pub fn centre(&self, node: Node) -> Point {
        self.outline(node).unwrap_or_default().centre
    }

    /// A node's width and height.
    pub fn extent(&self, node: Node) -> Point {
        self.outline(node).unwrap_or_default().half * 2.0
    }

    /// What the box of a vertex or a state says above its distance, a line at a time.
    pub fn words(&self, node: Node) -> impl Iterator<Item = &str> {
        self.diagram().into_iter().flat_map(move |diagram| diagram.words(node))
    }

    pub fn shape(&self, node: Node) -> String {
        let inset = if self.diagram().is_some() { Point::default() } else { Point::new(2.0, 2.0) };
        self.outline(node).map(|it| Outline { half: it.half - inset, ..it }.path()).unwrap_or_default()
    }

    /// The line from one node to another: the start, the control point and the end of each of its quadratic curves.
    pub fn curves(&self, from: Node, to: Node) -> Option<Vec<[Point; 3]>> {
        Some(self.link(from, to)?.0.iter().map(|curve| [curve.from, curve.control, curve.to]).collect())
    }

    fn link(&self, from: Node, to: Node) -> Option<Link> {
        if let Some(diagram) = self.diagram() {
            return diagram.link(from, to);
        }
        let (from, to) = (self.outline(from)?.centre, self.outline(to)?.centre);
        let inset = (to - from).unit() * (CELL * 0.31);
        Some(Link(vec![Curve::straight(from + inset, to - inset)]))
    }

    pub fn arrow(&self, from: Node, to: Node) -> String {
        self.link(from, to).as_ref().map(Link::arrow).unwrap_or_default()
    }

    /// Where a node's distance is written, and where the number of its search is.
    fn places(&self, node: Node) -> [Point; 2] {
        let outline = self.outline(node).unwrap_or_default();
        match self.ground {
            Ground::Board(_) => [Point::new(0.0, 5.0), Point::new(21.0, -12.0)].map(|it| outline.centre + it),
            Ground::Diagram(_) => Diagram::foot(outline, &self.problem),
        }
    }

    pub fn distance_place(&self, node: Node) -> Point {
        self.places(node)[0]
    }

    pub fn distance_class(&self) -> &'static str {
        if self.diagram().is_some() { "vertex-dist" } else { "cell-dist" }
    }

    /// The number of the search that reached a node, as SVG. Nothing unless the rules start again.
    pub fn search_tag(&self, node: Node, state: &Replay) -> String {
        let class = if self.diagram().is_some() { "vertex-search" } else { "cell-search" };
        let number = state.search_of(node).filter(|_| self.problem.rules().restart);
        number.map(|number| svg::text(class, self.places(node)[1], &format!("#{number}"))).unwrap_or_default()
    }

    /// The nodes of a puzzle's tree that this state has not generated yet; none of a grid or a graph.
    pub fn yet_to_come(&self, state: &Replay) -> foldhash::HashSet<Node> {
        let is_met = |&(parent, child): &(Node, Node)| {
            state.has_path(child)
                || (self.problem.space().is_wall(child) && state.status(parent) == Status::Dequeued)
        };
        self.edges().iter().filter(|edge| self.is_tree() && !is_met(edge)).map(|&(_, child)| child).collect()
    }

    /// What lies under the search's marks.
    pub fn back(&self) -> String {
        self.back_of(|_| true)
    }

    /// What lies over them: names, starts and goals, and thin walls.
    pub fn front(&self) -> String {
        self.front_of(|_| true)
    }

    /// [`Self::back`] with only some of the vertices or states, and the edges into them.
    pub fn back_of(&self, is_shown: impl Fn(Node) -> bool) -> String {
        self.ground_of(is_shown) + &self.axes(self.floor())
    }

    /// [`Self::back_of`] without the numbers of a grid's rows and columns.
    pub(super) fn ground_of(&self, is_shown: impl Fn(Node) -> bool) -> String {
        match &self.ground {
            Ground::Board(grid) => board::back(grid, self.names()),
            Ground::Diagram(diagram) => diagram.back(is_shown),
        }
    }

    /// The part that holds the nodes.
    pub(super) fn floor(&self) -> Outline {
        match &self.ground {
            Ground::Board(grid) => board::floor(grid),
            Ground::Diagram(diagram) => Outline::rectangle(Point::default(), diagram.size),
        }
    }

    /// The numbers of a grid's rows and columns, along two sides of a window.
    pub(super) fn axes(&self, window: Outline) -> String {
        self.problem.space().as_grid().map(|grid| board::axes(grid, self.names(), window)).unwrap_or_default()
    }

    /// [`Self::front`] with only some of the nodes.
    pub fn front_of(&self, is_shown: impl Fn(Node) -> bool) -> String {
        let walls = self.problem.space().as_grid().into_iter().flat_map(board::thin_walls);
        let words: String =
            self.nodes().filter(|&node| is_shown(node)).map(|node| self.lettering(node)).collect();
        svg::path("walls", walls.map(Outline::path)) + &words + "\n"
    }

    /// One node's part of [`Self::front`].
    pub fn lettering(&self, node: Node) -> String {
        match &self.ground {
            Ground::Board(grid) => board::front(grid, &self.problem, self.names(), node),
            Ground::Diagram(diagram) => diagram.front(node, self.names()),
        }
    }
}
