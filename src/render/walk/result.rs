//! The result of a walkthrough's search: the answer, the path and every distance.

use std::io::Write;

use super::handout::Pictures;
use crate::problem::{Divergence, Outcome, Replay};
use crate::render::listing::Listing;
use crate::render::naming::named;
use crate::render::page::Page;
use crate::render::task::Task;
use crate::render::{drawing, narrator, statement};
use crate::search::Ended;
use crate::space::{DEFAULT_MAX_LIST, Names, Node, Space};
use crate::support::Result;
use crate::support::text::counted;

/// The most rows in the table of distances and parents, and the most moves listed one by one.
const ROWS_SHOWN: usize = 60;

/// What the search found, which the rest of the walkthrough speaks of.
pub(super) struct Found<'a> {
    pub state: &'a Replay,
    pub names: Names<'a>,
    pub outcome: Outcome,
    /// To the goal or, where the problem has none and is not about islands, to the last node reached.
    pub path: Vec<Node>,
}

impl<'a> Found<'a> {
    /// `latest` is the last node reached.
    pub fn new(state: &'a Replay, names: Names<'a>, outcome: Outcome, latest: Option<Node>) -> Self {
        let has_no_aim = state.problem().goals().is_empty() && !state.problem().rules().restart;
        let end = if has_no_aim { latest } else { outcome.goal };
        Self { state, names, outcome, path: end.and_then(|end| state.path(end)).unwrap_or_default() }
    }

    pub fn write(
        &self,
        page: &mut Page<impl Write>,
        pseudocode: &Listing,
        pictures: Option<&Pictures<'_>>,
        divergence: Option<&Divergence>,
    ) -> Result<()> {
        let (problem, names, outcome) = (self.state.problem(), self.names, &self.outcome);
        let task = Task::new(self.state, Some(outcome), names);
        page.heading(2, "The result")?;
        let mut sentences = vec![statement::ending(outcome).to_owned()];
        sentences.extend(statement::searches(problem, outcome));
        sentences.extend(self.way_back(pseudocode));
        let mut lines = vec![sentences.join(" ")];
        lines.extend(statement::answer(problem, names, outcome));
        let is_out_of_reach = outcome.goal.is_none() && !problem.goals().is_empty();
        if is_out_of_reach && outcome.ended == Ended::Exhausted && divergence.is_none() {
            lines.push("Everything that can be reached has had its turn, so there is no path.".to_owned());
        }
        page.lines(&lines)?;
        if let Some(answer) = &task.answer {
            page.paragraph(answer)?;
        }
        if (1..ROWS_SHOWN).contains(&task.moves.len()) {
            let line =
                |(number, (words, node)): (usize, _)| format!("{number}. {words}, which gives {node}\n");
            page.block("text", &(1..).zip(task.moves).map(line).collect::<String>())?;
        }
        let is_pictured = pictures.map_or(Ok(false), |it| it.result(page, self.state, &self.path))?;
        if !(is_pictured && names.space.is_grid()) {
            self.distances(page)?;
        }
        if let Some(divergence) = divergence {
            page.paragraph(&narrator::effect(divergence, names))?;
        }
        Ok(())
    }

    /// How the parents give the path, if it has a move.
    fn way_back(&self, pseudocode: &Listing) -> Option<String> {
        let (names, path, line) = (self.names, &self.path, pseudocode.line_for("path")?);
        let [_, .., end] = path[..] else { return None };
        // A state's own name may have commas in it.
        let separator = if names.space.as_puzzle().is_some() { ", then " } else { ", " };
        let back = Names::abridged(path.len(), DEFAULT_MAX_LIST, separator, |at| {
            names.item(path[path.len() - 1 - at])
        });
        Some(match self.outcome.goal {
            Some(_) => format!(
                "For a path (line {line}), follow the parents back from the goal: {back}. Then reverse that list."
            ),
            None => format!(
                "For a path (line {line}), follow the parents back from where it ends. From {}, the last {} reached, that gives: {back}. Then reverse that list. It takes {}: {}.",
                named(end, names),
                names.space.noun(),
                counted(path.len() - 1, "move"),
                names.path(path, DEFAULT_MAX_LIST)
            ),
        })
    }

    /// A map of a small grid, or else a table of distances and parents.
    fn distances(&self, page: &mut Page<impl Write>) -> Result<()> {
        let (state, names, path) = (self.state, self.names, &self.path);
        let restarts = state.problem().rules().restart;
        if let Some(grid) = drawing::small_grid(names.space) {
            let star = |cell: Node| if path.contains(&cell) { "*" } else { "" };
            let figure = |cell: Node| match restarts {
                true => state.search_of(cell).map(|search| format!("{search:>2}{}", star(cell))),
                false => state.distance(cell).map(|dist| format!("{dist:>2}{}", star(cell))),
            };
            let subject =
                if restarts { "The number of the search that reached each cell" } else { "The distances" };
            page.paragraph(&format!(
                "{subject}{}:",
                if path.is_empty() { "" } else { ", with stars on the path" }
            ))?;
            return Ok(page.block("text", &drawing::figures(grid, names, figure))?);
        }
        let nodes: Vec<Node> = match names.space {
            Space::Graph(graph) if graph.vertex_count() <= ROWS_SHOWN => names.space.sweep().collect(),
            Space::Puzzle(_) if self.outcome.reached <= ROWS_SHOWN => {
                let mut reached: Vec<_> = state.reached().map(|(node, dist)| (dist, node)).collect();
                reached.sort_unstable();
                reached.into_iter().map(|(_, node)| node).collect()
            }
            _ => return Ok(()),
        };
        let header = [names.space.noun(), "distance", "parent", "search"];
        let width = if restarts { 4 } else { 3 };
        let row = |&node: &Node| {
            let dist = state.distance(node).map_or_else(|| "not reached".to_owned(), |dist| dist.to_string());
            let parent = state.parent(node).map(|parent| names.item(parent));
            let search = state.search_of(node).map(|search| search.to_string());
            let cells = [Some(names.item(node)), Some(dist), parent, search];
            cells.into_iter().take(width).map(|cell| cell.unwrap_or_else(|| "-".to_owned())).collect()
        };
        Ok(page.table(&header[..width], &nodes.iter().map(row).collect::<Vec<_>>())?)
    }
}
