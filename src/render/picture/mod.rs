//! Pictures of a search: the final state, a panel or a slide for each step, or the problem alone.

mod board;
mod detour;
mod diagram;
mod figure;
mod forest;
mod geometry;
mod layout;
mod links;
mod obstacles;
mod panel;
#[cfg(feature = "cli")]
mod print;
mod routes;
mod scene;
mod sequence;
mod slides;
mod svg;
mod text;

pub(crate) use figure::{STYLE, key, searches};
pub(crate) use geometry::{Point, SLIDE};
pub use layout::Layout;
pub(crate) use panel::Panel;
#[cfg(feature = "cli")]
pub(crate) use print::{AddFonts, Printer};
pub(crate) use scene::Scene;
pub(crate) use sequence::Sequence;
pub(crate) use slides::Slides;

use self::figure::Figure;
use crate::problem::{Events, Problem, Replay, StepRange};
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
    /// Where the vertices of a graph go.
    pub layout: Layout,
    /// The problem alone, to be solved by hand. It has the neutral layout, and no steps.
    pub unsolved: bool,
}

impl Picture {
    /// Writes the picture as SVG. For a live search, pass `problem.search()`.
    pub fn write(
        &self,
        problem: &Problem,
        events: impl IntoIterator<Item = impl IntoEvent>,
        mut out: impl std::io::Write,
    ) -> Result<()> {
        let events = events.into_iter().map(IntoEvent::into_event);
        Ok(out.write_all(self.sheet(problem, events)?.as_bytes())?)
    }

    pub(crate) fn sheet(&self, problem: &Problem, events: impl Events) -> Result<String> {
        Ok(Figure::new(Sequence::new(problem, events, self, SLIDE)?).sheet())
    }

    /// A slide for each of its steps, or for every step if it names none.
    pub(crate) fn slides(&self, problem: &Problem, events: impl Events) -> Result<Slides> {
        let steps = Self { steps: Some(self.steps.unwrap_or_default()), ..self.clone() };
        Slides::new(&Sequence::new(problem, events, &steps, slides::WIDEST_STAGE)?)
    }
}

/// A picture for a page that holds [`STYLE`]: the problem alone, or with the state of a search and its path.
pub(crate) fn inline(scene: &Scene, title: &str, solved: Option<(&Replay, Vec<Node>)>) -> String {
    match solved {
        Some((state, path)) => Panel { state: state.clone(), current: None, path }.inline(scene, title),
        None => svg::document(scene.size(), title, &(scene.back() + &scene.front())),
    }
}
