//! Turns the options that a refusal proposes into whole answers, by trying each on the text.

use std::collections::VecDeque;

use super::{Input, Notation, ParseOptions};
use crate::problem::{Problem, Rules};
use crate::space::{Axes, Coordinates, Grid, Node};
use crate::support::text::counted;
use crate::support::wording::{Choice, Setting};
use crate::support::{Error, Remedy, Result};

/// Each trial reads the whole text again.
const MOST_TRIALS: usize = 40;
/// A longer list is no help in choosing.
const MOST_OFFERS: usize = 10;

impl ParseOptions {
    /// These options with the choices of a remedy added. `None` if they would give an option twice.
    fn with(&self, choices: &[Choice]) -> Option<Self> {
        let mut options = self.clone();
        for Choice { setting, value } in choices {
            let was_given = match setting {
                Setting::Notation => {
                    options.notation.replace(serde_json::from_value(value.as_str().into()).ok()?).is_some()
                }
                Setting::StartSymbol => options.start_symbol.replace(value.clone()).is_some(),
                Setting::GoalSymbol => options.goal_symbol.replace(value.clone()).is_some(),
                Setting::Value => options.value.replace(value.clone()).is_some(),
                Setting::Base => options.base.replace(value.parse().ok()?).is_some(),
                Setting::Coords => options.coords.replace(Axes::Xy).is_some(),
                Setting::Skip => std::mem::replace(&mut options.skip, value.parse().ok()?) > 0,
                Setting::Start => std::mem::replace(&mut options.names_start, true),
                Setting::Wall => {
                    options.walls.push(value.clone());
                    false
                }
                _ => false,
            };
            if was_given {
                return None;
            }
        }
        Some(options)
    }
}

/// Offers each proposal under which `parse` gives a problem with something to search, and no other gave.
/// Where a proposal only leads to a further question, it is tried with each answer to that.
pub(super) fn offer(
    mut refusal: Error,
    options: &ParseOptions,
    parse: impl Fn(&ParseOptions) -> Result<Input>,
) -> Error {
    let mut waiting: VecDeque<Vec<Choice>> = refusal.take_proposals().into();
    let (mut tried, mut given) = (vec![options.clone()], Vec::<(Input, Option<u8>)>::new());
    let mut remedies: Vec<Remedy> = Vec::new();
    while let Some(choices) = waiting.pop_front().filter(|_| tried.len() <= MOST_TRIALS) {
        let Some(trial) = options.with(&choices).filter(|trial| !tried.contains(trial)) else { continue };
        match parse(&trial) {
            Ok(input) => {
                // The same start, counted from 0 and from 1, makes two answers.
                let base = if trial.names_start { trial.base } else { None };
                if !given.iter().any(|(other, its_base)| other.is_same_problem(&input) && *its_base == base) {
                    remedies.extend(answers(&choices, &input, &trial));
                    given.push((input, base));
                }
            }
            // The walls that a grid could have are proposed without `--as grid`.
            Err(_) if choices == [Notation::Grid.choice()] => {}
            Err(mut question) => {
                waiting.extend(
                    question.take_proposals().into_iter().map(|more| [choices.clone(), more].concat()),
                );
            }
        }
        tried.push(trial);
    }
    // The many answers on walls must not crowd out another notation.
    while remedies.len() > MOST_OFFERS {
        let last_on_walls = remedies.iter().rposition(|remedy| remedy.choices[0].setting == Setting::Wall);
        remedies.remove(last_on_walls.unwrap_or(MOST_OFFERS));
    }
    remedies.into_iter().fold(refusal, Error::offering)
}

/// The ways to search what some choices have read. There are none if it has no edge or no open cell.
fn answers(choices: &[Choice], input: &Input, options: &ParseOptions) -> Vec<Remedy> {
    let remedy = |more: &[Choice], gives: String| Remedy { choices: [choices, more].concat(), gives };
    if let Some(graph) = input.space.as_graph().filter(|graph| graph.edges().len() > 0) {
        let edge = if graph.is_directed() { "one-way edge" } else { "edge" };
        let (vertices, edges) = (counted(graph.vertex_count(), "vertex"), counted(graph.edges().len(), edge));
        let from = options.base.map(|base| format!(" from {base}")).unwrap_or_default();
        return vec![remedy(&[], format!("{vertices}{from}, {edges}"))];
    }
    let Some(grid) = input.space.as_grid().filter(|grid| grid.cols() > 1) else { return Vec::new() };
    let open = || (0..grid.cell_count()).map(|index| grid.cell_at(index)).filter(|&cell| !grid.is_wall(cell));
    let Some(first_open) = open().next() else { return Vec::new() };
    let walls = counted(grid.wall_count(), "wall");
    let gives = format!("a {} x {} grid with {walls}", grid.rows(), grid.cols());
    let counting =
        Coordinates { axes: options.coords.unwrap_or_default(), one_based: options.base == Some(1) };
    if options.names_start {
        return vec![remedy(&[], gives)];
    }
    if let Some(&start) = input.starts.first() {
        let to = input.goals.first().map(|&goal| format!(" to {}", counting.show(goal))).unwrap_or_default();
        return vec![remedy(&[], format!("{gives}, from {}{to}", counting.show(start)))];
    }
    let typed = |setting: Setting, cell: Node| [setting.to(counting.show(cell).trim_matches(['(', ')']))];
    let parts = if input.goals.is_empty() { open_parts(grid) } else { 1 };
    let has_inside = grid.rows() > 2 && grid.cols() > 2;
    let on_border: Vec<Node> =
        open().filter(|&cell| has_inside && is_on_border(grid, cell)).take(3).collect();
    let mut answers = Vec::new();
    if first_open == Node::cell(0, 0) {
        answers.push(remedy(&[], gives.clone()));
    } else if let ([way_in, way_out], []) = (&on_border[..], &input.goals[..]) {
        let ends = [typed(Setting::Start, *way_in), typed(Setting::Goal, *way_out)].concat();
        answers.push(remedy(&ends, format!("{gives}, between the two gaps in its border")));
    } else if parts == 1 {
        answers
            .push(remedy(&typed(Setting::Start, first_open), format!("{gives}, from its first open cell")));
    }
    if parts > 1 {
        answers.push(remedy(
            &[Setting::Restart.on()],
            format!("{gives}, whose {parts} parts are searched in turn"),
        ));
    }
    answers
}

fn is_on_border(grid: &Grid, cell: Node) -> bool {
    let (row, col) = cell.as_cell().unwrap_or_default();
    row == 0 || col == 0 || row as usize + 1 == grid.rows() || col as usize + 1 == grid.cols()
}

/// Into how many parts the open cells fall, under the usual four moves.
pub(crate) fn open_parts(grid: &Grid) -> usize {
    let rules = Rules { restart: true, ..Default::default() };
    let search = Problem::new(grid.clone(), &[], &[], rules);
    search.and_then(|problem| problem.solve().outcome()).map_or(0, |outcome| outcome.sizes.len())
}
