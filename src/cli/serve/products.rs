//! The routes for other programs: each takes changes to the problem that is served, and makes one product of it.

use std::sync::Arc;

use serde::Deserialize;

use crate::problem::{Problem, Rules, Stop};
use crate::render::listing::Language;
use crate::render::picture::Scene;
use crate::render::player::Player;
use crate::render::{dot, drawing};
use crate::search::Mark;
use crate::space::{Coordinates, Grid, Move, Node, Space};
use crate::support::{Error, Result, limits};
use crate::trace::{RawNode, write_json};

const NO_MISTAKE: &str = "none";

#[derive(Clone, Copy)]
pub(super) enum Product {
    /// The player's data.
    Search,
    Maze,
    Trace,
    Page,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Setup {
    rows: Option<Vec<String>>,
    starts: Vec<RawNode>,
    goals: Vec<RawNode>,
    moves: String,
    stop: Stop,
    mistake: String,
}

pub(super) struct Served {
    pub original: Problem,
    pub coordinates: Coordinates,
    pub language: Language,
}

impl Served {
    pub(super) fn make(&self, product: Product, setup: &[u8]) -> Result<Vec<u8>> {
        let setup = serde_json::from_slice(setup)
            .map_err(|cause| Error::new(format!("this is no setup: {cause}")))?;
        let problem = self.problem(setup)?;
        let (events, mut out) = (problem.search().map(Ok), Vec::new());
        let Self { coordinates, language, .. } = *self;
        let scene = self.first_layout()?;
        let player = Player { coordinates, language, scene: scene.as_ref(), ..Player::default() };
        match (product, problem.space()) {
            (Product::Search, _) => player.record(&problem, events)?.write(&mut out)?,
            (Product::Page, _) => player.write_page(&problem, events, &mut out)?,
            (Product::Trace, _) => write_json(&problem, events, &mut out)?,
            (Product::Maze, Space::Grid(_))
                if problem.starts().iter().any(|&start| problem.is_goal(start)) =>
            {
                return Err(Error::new("a cell of a maze cannot hold both S and G")
                    .help("move one, or download the trace"));
            }
            (Product::Maze, Space::Grid(grid)) => {
                out = (drawing::symbol_rows(&problem, grid).join("\n") + "\n").into()
            }
            (Product::Maze, _) => {
                dot::write(
                    &problem,
                    events,
                    &crate::render::picture::Picture { coordinates, ..Default::default() },
                    &mut out,
                )?;
            }
        }
        Ok(out)
    }

    /// A graph's vertices stay in their places, whatever the start.
    fn first_layout(&self) -> Result<Option<Scene>> {
        let space = self.original.space();
        if space.as_graph().is_none() {
            return Ok(None);
        }
        Scene::check_space(space, &limits::PAGE_CELLS)?;
        let names = self.original.names(self.coordinates);
        Ok(Some(Scene::by_distance(&self.original.with_mistake(None)?.solve(), names)))
    }

    fn problem(&self, setup: Setup) -> Result<Problem> {
        let space = match (self.original.space(), &setup.rows) {
            (Space::Grid(original), Some(rows)) => Arc::new(redrawn(original, rows)?.into()),
            (Space::Graph(_) | Space::Puzzle(_), None) => self.original.shared_space(),
            _ => return Err(Error::new("`rows` goes with a grid, and only with a grid")),
        };
        let nodes =
            |raw: &[RawNode]| raw.iter().map(|node| node.resolve(&space)).collect::<Result<Vec<Node>>>();
        let (starts, goals) = (nodes(&setup.starts)?, nodes(&setup.goals)?);
        let mistake = (setup.mistake != NO_MISTAKE).then(|| setup.mistake.parse()).transpose()?;
        let own = self.original.rules();
        let mut rules =
            Rules { moves: Move::parse_list(&setup.moves)?, stop: setup.stop, mistake, ..own.clone() };
        if mistake != own.mistake {
            (rules.mark, rules.max_events) = (Mark::Enqueue, None);
        }
        Problem::sharing(space, &starts, &goals, rules)
    }
}

/// The grid with other walls. Its thin walls stay, and so do the labels of the cells that are still open.
fn redrawn(original: &Grid, rows: &[String]) -> Result<Grid> {
    let grid = Grid::from_rows(rows)?;
    if (grid.rows(), grid.cols()) != (original.rows(), original.cols()) {
        return Err(Error::new(format!("the grid must stay {} x {}", original.rows(), original.cols())));
    }
    let grid = grid.with_barriers(original.barriers())?;
    let label = |(index, label): (usize, &Option<String>)| {
        label.clone().filter(|_| !grid.is_wall(grid.cell_at(index)))
    };
    let labels: Vec<_> = original.labels().iter().enumerate().map(label).collect();
    if labels.is_empty() { Ok(grid) } else { grid.with_labels(labels) }
}
