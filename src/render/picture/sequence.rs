//! The states that a picture shows, and the scene that they share. Sheets, slides and DOT files are made from it.

use super::Picture;
use super::geometry::Point;
use super::panel::Panel;
use super::scene::Scene;
use crate::problem::{Events, Outcome, Problem, Replay, Run, StepRange};
use crate::search::Event;
use crate::support::{Result, limits};

pub(crate) struct Sequence {
    pub scene: Scene,
    /// The state before the first frame's step.
    pub before: Replay,
    /// One for each step; or a single one, of the final state or of the unsolved problem.
    pub frames: Vec<Frame>,
    /// `None` unless the last frame shows the end of the search.
    pub outcome: Option<Outcome>,
    /// The state as far as the search was played.
    pub end: Replay,
}

pub(crate) struct Frame {
    pub step: usize,
    /// Those of its step. There are none unless the picture is one of steps.
    pub events: Vec<Event>,
    pub panel: Panel,
}

impl Frame {
    fn still(state: &Replay) -> Self {
        Self {
            step: state.counts().dequeues,
            events: Vec::new(),
            panel: Panel { state: state.clone(), current: None, path: Vec::new() },
        }
    }
}

impl Sequence {
    /// The layout aims to fill a page of the given size.
    pub fn new(problem: &Problem, events: impl Events, picture: &Picture, page: Point) -> Result<Self> {
        Scene::check_space(problem.space(), &limits::PICTURE_CELLS)?;
        let (names, mut run) = (problem.names(picture.coordinates), Run::new(problem, events));
        if picture.unsolved {
            let (scene, frames) = (Scene::unsolved(problem, names), vec![Frame::still(&run.state)]);
            return Ok(Self { scene, before: run.state.clone(), frames, outcome: None, end: run.state });
        }
        run.seek(picture.steps.unwrap_or_default())?;
        let before = run.state.clone();
        let mut frames = match picture.steps {
            Some(steps) => step_frames(&mut run, steps)?,
            None => {
                while Scene::advance(&mut run)? {}
                vec![Frame::still(&run.state)]
            }
        };
        let outcome = if run.peek().is_none() { Some(run.finish()?) } else { None };
        if let (Some(last), Some(outcome)) = (frames.last_mut(), &outcome) {
            last.panel.path.clone_from(&outcome.path);
        }
        let scene = Scene::laid_out(&mut run, names, picture.layout, page)?;
        limits::PICTURE_PARTS.check(frames.len() * (scene.nodes().count() + scene.edges().len()))?;
        Ok(Self { scene, before, frames, outcome, end: run.state })
    }
}

fn step_frames(run: &mut Run<impl Events>, steps: StepRange) -> Result<Vec<Frame>> {
    let space = run.state.problem().space();
    let parts = space.vertex_count() + space.as_graph().map_or(0, |graph| graph.edges().len());
    let mut frames = Vec::new();
    while run.is_within(steps) {
        let Some(step) = run.advance_step()? else { break };
        Scene::check_tree(&run.state)?;
        limits::PICTURE_PARTS.check((frames.len() + 1) * parts.max(run.state.counts().reached))?;
        let current = step.taken().map(|(node, _)| node);
        frames.push(Frame {
            step: step.number,
            events: step.events,
            panel: Panel { state: run.state.clone(), current, path: Vec::new() },
        });
    }
    Ok(frames)
}
