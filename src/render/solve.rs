//! The answer alone.

use std::io::Write;

use serde::Serialize;

use super::page::Page;
use super::{drawing, statement};
use crate::problem::{Outcome, Problem, Replay};
use crate::search::{Ended, Event};
use crate::space::{DEFAULT_MAX_LIST, Grid, Move, Names, Node};
use crate::support::Result;
use crate::support::wording::{Audience, Setting, aside, words};
use crate::trace::RawOutcome;

/// A graph of more vertices gets no list of distances.
const DISTANCES_LISTED: usize = 60;

/// The figures that courses ask for.
#[derive(Serialize)]
struct Figures {
    /// The dequeues whose neighbours were tried: not a dropped repeat, nor the one at which the search stops.
    expanded: usize,
    /// The greatest distance.
    farthest: Option<u32>,
    /// The open nodes never enqueued. A puzzle does not list its states.
    unreached: Option<usize>,
    searches: usize,
    /// On a grid, the moves of the path.
    #[serde(skip_serializing_if = "Option::is_none")]
    directions: Option<Option<String>>,
}

fn figures(state: &Replay) -> Result<(Outcome, Figures)> {
    let problem = state.problem();
    let (outcome, space) = (state.outcome()?, problem.space());
    let stops_at_dequeue = outcome.ended != Ended::Exhausted && state.last().is_some_and(Event::is_dequeue);
    let open = space.vertex_count() - space.as_grid().map_or(0, Grid::wall_count);
    let is_wrong = problem.rules().mistake.is_some() || outcome.is_watched;
    // Only a wrong search reaches walls, or cells outside the grid.
    let reached = if is_wrong {
        state.reached().filter(|&(node, _)| space.contains(node) && !space.is_wall(node)).count()
    } else {
        outcome.reached
    };
    let figures = Figures {
        expanded: outcome.dequeued.saturating_sub(state.counts().repeats + usize::from(stops_at_dequeue)),
        farthest: state.farthest(),
        unreached: space.as_puzzle().is_none().then(|| open.saturating_sub(reached)),
        searches: outcome.sizes.len(),
        directions: (space.is_grid() && !outcome.is_watched)
            .then(|| outcome.goal.map(|_| directions(problem, &outcome.path))),
    };
    Ok((outcome, figures))
}

/// `DDRRR`, or `DR DR R` under rules in which a move can take more than one letter.
fn directions(problem: &Problem, path: &[Node]) -> String {
    let letters = |step: Move| {
        let run = |count: i32, [more, less]: [&str; 2]| {
            if count > 0 { more } else { less }.repeat(count.unsigned_abs() as usize)
        };
        run(step.down(), ["D", "U"]) + &run(step.right(), ["R", "L"])
    };
    let is_single = problem.adjacency().directions().iter().all(|&step| letters(step).len() == 1);
    let steps = path.windows(2).filter_map(|pair| Move::between(pair[0], pair[1]));
    steps.map(letters).collect::<Vec<_>>().join(if is_single { "" } else { " " })
}

/// Takes the state after the last event.
pub(crate) fn write_answer_json(state: &Replay, mut out: impl Write) -> Result<()> {
    #[derive(Serialize)]
    struct Answer {
        #[serde(flatten)]
        result: RawOutcome,
        /// A puzzle lists neither.
        vertices: Option<usize>,
        edges: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        sizes: Option<Vec<usize>>,
        #[serde(flatten)]
        figures: Figures,
    }
    let (problem, (outcome, figures)) = (state.problem(), figures(state)?);
    let space = problem.space();
    let is_listed = space.as_puzzle().is_none();
    let answer = Answer {
        result: RawOutcome::new(&outcome, space),
        vertices: is_listed.then(|| space.vertex_count()),
        edges: (is_listed && !outcome.is_watched).then(|| problem.edge_count()),
        sizes: problem.rules().restart.then_some(outcome.sizes),
        figures,
    };
    crate::trace::write_value(&answer, &mut out)?;
    Ok(writeln!(out)?)
}

/// Takes the state after the last event.
pub(crate) fn write_answer(
    state: &Replay,
    names: Names<'_>,
    audience: Audience,
    out: impl Write,
) -> Result<()> {
    let (problem, (outcome, figures)) = (state.problem(), figures(state)?);
    let space = problem.space();
    let mut facts = Vec::new();
    // A program's moves are not known, and so neither are the edges of its maze.
    if space.as_puzzle().is_none() && !outcome.is_watched {
        facts.extend([format!("vertices: {}", space.vertex_count()), edges_line(problem)]);
    }
    for &start in problem.starts().iter().take(if outcome.is_watched { 0 } else { DEFAULT_MAX_LIST }) {
        facts.push(format!("neighbours of {}: {}", names.of(start), names.list(&problem.neighbours(start))));
    }
    facts.push(format!("reached: {}", outcome.reached));
    facts.extend(figures.unreached.map(|count| format!("unreached: {count}")));
    facts.push(format!("expanded: {}", figures.expanded));
    facts.extend(figures.farthest.map(|dist| format!("farthest: {dist}")));
    facts.push(format!("searches: {}", figures.searches));
    facts.extend(statement::searches(problem, &outcome));
    let is_cut_off = matches!(outcome.ended, Ended::Limit | Ended::Crash | Ended::Stopped);
    match (outcome.goal, outcome.moves) {
        _ if outcome.is_watched && !problem.goals().is_empty() => {
            facts.extend(statement::answer(problem, names, &outcome));
        }
        _ if outcome.goal_search > Some(1) => facts.extend(statement::answer(problem, names, &outcome)),
        (Some(goal), Some(moves)) => {
            facts.extend([format!("has a path to {}: yes", names.of(goal)), format!("moves: {moves}")]);
            facts.push(format!("path: {}", names.path(&outcome.path, 0)));
            let directions = figures.directions.flatten().filter(|letters| !letters.is_empty());
            facts.extend(directions.map(|letters| format!("directions: {letters}")));
        }
        _ if problem.goals().is_empty() => facts.push(
            audience.say(words!["no goal was given", aside(words!["; name one with ", Setting::Goal])]),
        ),
        _ => facts.push(format!(
            "has a path to {}: {}",
            names.list(problem.goals()),
            if is_cut_off { "not found" } else { "no" }
        )),
    }
    facts.extend(is_cut_off.then(|| statement::ending(&outcome).to_owned()));

    let mut page = Page::text(out);
    page.lines(&statement::lines_for(problem, names, audience))?;
    writeln!(page.out, "\n{}", facts.join("\n"))?;
    if let Some(grid) = drawing::small_grid(space) {
        page.paragraph(if outcome.goal.is_some() {
            "Distances, with the path in brackets:"
        } else {
            "Distances:"
        })?;
        page.block("text", &drawing::distances_marking(grid, names, state, &outcome.path))?;
    } else if space.as_graph().is_some() && space.vertex_count() <= DISTANCES_LISTED {
        page.paragraph("Distances:")?;
        page.block("text", &by_distance(state, names))?;
    }
    Ok(())
}

/// Where each one-way edge has its reverse, the heading counts the pair as one edge, and so must this.
fn edges_line(problem: &Problem) -> String {
    let count = problem.edge_count();
    match problem.space().as_graph().map(|graph| graph.as_shown().edges().len()) {
        Some(shown) if shown != count => format!("edges: {shown} ({count} if each direction counts)"),
        _ => format!("edges: {count}"),
    }
}

fn by_distance(state: &Replay, names: Names<'_>) -> String {
    let mut nodes: Vec<Node> = names.space.nodes().collect();
    nodes.sort_by_key(|&node| state.distance(node).unwrap_or(u32::MAX));
    let line = |layer: &[Node]| {
        let dist =
            state.distance(layer[0]).map_or_else(|| "not reached".to_owned(), |dist| format!("at {dist}"));
        format!("{dist}: {}\n", names.list_by(layer.len(), 0, |index| layer[index]))
    };
    nodes.chunk_by(|&a, &b| state.distance(a) == state.distance(b)).map(line).collect()
}
