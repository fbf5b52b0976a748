//! One state of a search, drawn on its scene.

use super::scene::Scene;
use super::svg;
use crate::problem::{Replay, Status};
use crate::space::Node;

/// The class of a dequeued node, by the number of its search.
const TINTS: [&str; 4] = ["done", "done second", "done third", "done fourth"];

/// A state is kept until the whole run has decided the layout.
pub(crate) struct Panel {
    pub state: Replay,
    pub current: Option<Node>,
    pub path: Vec<Node>,
}

impl Panel {
    /// As an `<svg>` for a page that holds the pictures' style.
    pub fn inline(&self, scene: &Scene, title: &str) -> String {
        svg::document(scene.size(), title, &self.draw(scene))
    }

    pub(super) fn draw(&self, scene: &Scene) -> String {
        scene.axes(scene.floor()) + &self.draw_lettering(scene, |_| true)
    }

    /// Without a grid's axes, and with the names and numbers of only some nodes.
    pub(super) fn draw_lettering(&self, scene: &Scene, is_lettered: impl Fn(Node) -> bool) -> String {
        let (state, hidden) = (&self.state, scene.yet_to_come(&self.state));
        let reached = || state.reached().map(|(node, _)| node);
        let with_status = |status: Status| reached().filter(move |&node| state.status(node) == status);
        let shape = |node: Node| scene.shape(node);
        let tint = |node: Node| TINTS[(state.search_of(node).unwrap_or(1) - 1) % TINTS.len()];
        let done = |class: &str| {
            svg::path(class, with_status(Status::Dequeued).filter(|&node| tint(node) == class).map(shape))
        };
        let numbers = |(node, dist): (Node, u32)| {
            svg::text(scene.distance_class(), scene.distance_place(node), &dist.to_string())
                + &scene.search_tag(node, state)
        };
        [
            scene.ground_of(|node| !hidden.contains(&node)),
            TINTS.map(done).concat(),
            svg::path("waiting", with_status(Status::Waiting).map(shape)),
            svg::path("on-path", self.path.iter().copied().map(shape)),
            svg::path("current", self.current.map(shape)),
            svg::path("tree", reached().filter_map(|node| Some(scene.arrow(state.parent(node)?, node)))),
            svg::path("path", self.path.windows(2).map(|pair| scene.arrow(pair[0], pair[1]))),
            scene.front_of(|node| !hidden.contains(&node) && is_lettered(node)),
            state.reached().filter(|&(node, _)| is_lettered(node)).map(numbers).collect(),
        ]
        .concat()
    }
}
