//! The searches of two other crates. Each reads the maze file, as the other contestants do.

use pathfinding::prelude::{bfs, bfs_reach};
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::Bfs;

/// Prints the goal's distance and the number of cells reached.
pub fn run(name: &str, file: &str) {
    let maze = std::fs::read(file).unwrap();
    let find = |symbol: u8| maze.iter().position(|&cell| cell == symbol).unwrap();
    let (start, goal, stride) = (find(b'S'), find(b'G'), find(b'\n') + 1);
    let is_open = |cell: &usize| maze.get(*cell).is_some_and(|symbol| !b"#\n".contains(symbol));
    let around = |&cell: &usize| {
        [cell + stride, cell.wrapping_sub(stride), cell + 1, cell.wrapping_sub(1)].into_iter().filter(is_open)
    };

    let (moves, reached) = if name == "pathfinding" {
        (bfs(&start, around, |&cell| cell == goal).unwrap().len() - 1, bfs_reach(start, around).count())
    } else {
        let pairs = (0..maze.len())
            .filter(is_open)
            .flat_map(|cell| around(&cell).map(move |next| (cell as u32, next as u32)));
        let graph = UnGraph::<(), ()>::from_edges(pairs.filter(|(cell, next)| cell < next));
        let mut search = Bfs::new(&graph, NodeIndex::new(start));
        // Its search gives no distances, so the layers are counted as they leave the queue.
        let (mut reached, mut layer_end, mut layer, mut moves) = (0, 1, 0, 0);
        while let Some(node) = search.next(&graph) {
            reached += 1;
            if node.index() == goal {
                moves = layer;
            }
            if reached == layer_end {
                (layer, layer_end) = (layer + 1, reached + search.stack.len());
            }
        }
        (moves, reached)
    };
    println!(r#"{{"moves":{moves},"reached":{reached}}}"#);
}
