//! Pictures of a search: the final state, or a panel for each step.

mod board;
mod diagram;
mod figure;
mod forest;
mod geometry;
mod layout;
mod links;
mod panel;
#[cfg(feature = "cli")]
mod print;
mod scene;
mod svg;

pub(crate) use figure::{Figure, STYLE, key, searches, step_panels};
pub(crate) use geometry::Point;
pub(crate) use panel::Panel;
#[cfg(feature = "cli")]
pub(crate) use print::{AddFonts, Printer};
pub(crate) use scene::Scene;

use crate::problem::{Problem, Replay, StepRange};
use crate::search::IntoEvent;
use crate::space::{Coordinates, Node};
use crate::support::Result;

/// The settings of a picture. Start from [`Picture::default`] and set what differs.
///
/// ```
/// use bfs_trace::{Grid, Picture, Problem, Rules, StepRange};
///
/// let problem = Problem::new(Grid::from_rows(&["..", ".#"])?, &[], &[], Rules::default())?;
/// let (mut picture, mut svg) = (Picture::default(), Vec::new());
/// picture.steps = Some(StepRange::new(1..=2)?);
/// picture.write(&problem, problem.search(), &mut svg)?;
/// assert!(String::from_utf8_lossy(&svg).contains("Step 2: dequeue (1,0)"));
/// # Ok::<(), bfs_trace::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Picture {
    /// A panel for each of these steps. With none, one panel shows the final state.
    pub steps: Option<StepRange>,
    /// How cells are shown.
    pub coordinates: Coordinates,
}

impl Picture {
    /// Writes the picture as SVG. For a live search, pass `problem.search()`.
    pub fn write(
        &self,
        problem: &Problem,
        events: impl IntoIterator<Item = impl IntoEvent>,
        mut out: impl std::io::Write,
    ) -> Result<()> {
        let figure = Figure::new(
            problem,
            events.into_iter().map(IntoEvent::into_event),
            problem.names(self.coordinates),
            self.steps,
        )?;
        Ok(out.write_all(figure.sheet().as_bytes())?)
    }
}

/// A picture for a page that holds [`STYLE`]: the problem alone, or with the state of a search and its path.
pub(crate) fn inline(scene: &Scene, title: &str, solved: Option<(&Replay, Vec<Node>)>) -> String {
    match solved {
        Some((state, path)) => Panel { state: state.clone(), current: None, path }.inline(scene, title),
        None => svg::document(scene.size(), title, &(scene.back() + &scene.front())),
    }
}
