//! What a sentence calls a node or a move.

use crate::space::{Names, Node, PuzzleKind, Space};

/// A node inside a sentence. A name that is a number gets its noun, so that nobody takes it for a distance:
/// `B` and `(1,0)`, but `vertex 0` and `state 4,0`.
pub(crate) fn named(node: Node, names: Names<'_>) -> String {
    let name = names.of(node);
    if is_number(&name) { format!("{} {name}", names.space.noun()) } else { name }
}

/// [`named`], to begin a sentence.
pub(crate) fn named_first(node: Node, names: Names<'_>) -> String {
    let name = names.of(node);
    if is_number(&name) { capitalised(named(node, names)) } else { name }
}

fn is_number(name: &str) -> bool {
    name.trim_start_matches(['-', '+']).starts_with(|first: char| first.is_ascii_digit())
}

/// A move's name, with the blank of a sliding puzzle named, since a tile goes the other way.
pub(crate) fn move_words(from: Node, to: Node, space: &Space) -> Option<String> {
    let slides = space.as_puzzle().is_some_and(|puzzle| matches!(puzzle.kind(), PuzzleKind::Slide { .. }));
    space.move_name(from, to).map(|name| if slides { format!("blank {name}") } else { name })
}

/// A neighbour with the move that leads to it: `down (1,0)`, `B` or `4,0 (fill the 4)`.
pub(crate) fn neighbour(node: Node, from: Node, names: Names<'_>) -> String {
    match (names.space, move_words(from, node, names.space)) {
        (_, None) => names.item(node),
        (Space::Puzzle(_), Some(words)) if node.is_off_board() => format!("the move \"{words}\""),
        (Space::Puzzle(_), Some(words)) => format!("{} ({words})", names.of(node)),
        (space, Some(words)) if space.label(node).is_some() => format!("{words} ({})", named(node, names)),
        (_, Some(words)) => format!("{words} {}", names.of(node)),
    }
}

/// For our own words, never for a name.
pub(crate) fn capitalised(mut words: String) -> String {
    words.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::space::{Coordinates, Graph};

    #[test]
    fn only_a_number_gets_its_noun_and_a_name_keeps_its_case() {
        let mut graph = Graph::undirected();
        let nodes = ["0", "-1", "v2"].map(|name| graph.add_vertex(name).unwrap());
        let space = graph.into();
        let names = Names::new(&space, Coordinates::default());
        assert_eq!(nodes.map(|node| named(node, names)), ["vertex 0", "vertex -1", "v2"]);
        assert_eq!(nodes.map(|node| named_first(node, names)), ["Vertex 0", "Vertex -1", "v2"]);
    }
}
