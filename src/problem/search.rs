//! A problem's events: it picks the plain loop, the wrong one or a program's record, and ends it where the rules say.

use std::iter::FusedIterator;

use super::Problem;
use super::watched::Seen;
use crate::mistakes::WrongSearch;
use crate::search::{Bfs, Event};
use crate::space::{Adjacency, Node, Sweep};
use crate::support::limits;

/// A plain search of a grid takes this many steps at a time, which is quicker than to take them one by one.
const STEPS_AT_A_TIME: usize = 16;

/// A search in progress: an iterator that works only as its events are asked for.
pub struct Search<'p> {
    problem: &'p Problem,
    algorithm: Algorithm<'p>,
    /// The events of the latest steps.
    pending: Vec<Event>,
    /// How many of those have been handed out.
    given: usize,
    /// How many more events may be handed out; 0 once the search has ended.
    remaining: usize,
    /// How many more nodes may be enqueued, if their number has no other bound.
    room: Option<usize>,
    /// The nodes from which the search may yet start again.
    sweep: Option<Sweep>,
}

enum Algorithm<'p> {
    Plain(Bfs),
    Wrong(WrongSearch<'p>),
    /// What a program did. It holds the starts too.
    Watched(std::slice::Iter<'p, Seen>),
}

impl Algorithm<'_> {
    fn start(&mut self, node: Node, mut emit: impl FnMut(Event)) {
        match self {
            Self::Plain(bfs) => bfs.enqueue(node, None, 0, &mut emit),
            Self::Wrong(wrong) => wrong.enqueue(node, None, 0, &mut emit),
            Self::Watched(_) => {}
        }
    }

    fn has_visited(&self, node: Node) -> bool {
        match self {
            Self::Plain(bfs) => bfs.has_visited(node),
            Self::Wrong(wrong) => wrong.has_visited(node),
            Self::Watched(_) => true,
        }
    }
}

impl Problem {
    /// The events of the search, one at a time.
    pub fn search(&self) -> Search<'_> {
        let numbering = self.space().numbering();
        let algorithm = match self.rules().mistake {
            _ if let Some(watched) = self.as_watched() => Algorithm::Watched(watched.seen.iter()),
            None => Algorithm::Plain(Bfs::new(numbering, self.rules().mark)),
            Some(_) => Algorithm::Wrong(WrongSearch::new(numbering, self.discipline(), self.neighbourhood())),
        };
        Search::new(self, algorithm)
    }
}

impl<'p> Search<'p> {
    fn new(problem: &'p Problem, mut algorithm: Algorithm<'p>) -> Self {
        let mut pending = Vec::new();
        for &start in problem.starts() {
            algorithm.start(start, |event| pending.push(event));
        }
        Self {
            problem,
            algorithm,
            pending,
            given: 0,
            remaining: problem.rules().max_events.unwrap_or(usize::MAX),
            // One past the limit, so that a replay can tell why the search ended.
            room: problem.space().as_puzzle().map(|_| limits::STATES.most + 1),
            sweep: problem.rules().restart.then(|| problem.space().sweep()),
        }
    }

    fn restart(&mut self) -> Option<()> {
        let is_new = |&node: &Node| self.problem.may_restart_at(node) && !self.algorithm.has_visited(node);
        let start = self.sweep.as_mut()?.find(is_new)?;
        self.algorithm.start(start, |event| self.pending.push(event));
        Some(())
    }

    /// Replaces the pending events with those of the next steps. There are none if the search has run out.
    fn refill(&mut self) {
        self.pending.clear();
        self.given = 0;
        let mut emit = |event: Event| self.pending.push(event);
        match (&mut self.algorithm, self.problem.adjacency()) {
            (Algorithm::Plain(bfs), Adjacency::Grid(grid, moves)) => {
                (0..STEPS_AT_A_TIME).try_for_each(|_| bfs.step(&(grid, &moves[..]), &mut emit))
            }
            (Algorithm::Plain(bfs), any_space) => bfs.step(any_space, &mut emit),
            (Algorithm::Wrong(wrong), _) => wrong.step(&mut emit),
            (Algorithm::Watched(seen), _) => seen.next().map(|seen| emit(seen.event)),
        };
        if self.pending.is_empty() {
            self.restart();
        }
    }

    /// Hands each event to `emit` as it happens. A search of a grid that nothing can end early needs no pending
    /// events, and the compiler then drops the making of any event that `emit` ignores.
    #[inline(always)]
    pub(super) fn run(mut self, mut emit: impl FnMut(Event)) {
        while let Some(event) = self.next() {
            emit(event);
            if let (Algorithm::Plain(bfs), Adjacency::Grid(grid, moves)) =
                (&mut self.algorithm, self.problem.adjacency())
                && self.given == self.pending.len()
                && self.problem.rules().runs_to_the_end()
            {
                while bfs.step(&(grid, &moves[..]), &mut emit).is_some() {}
            }
        }
    }
}

impl Iterator for Search<'_> {
    type Item = Event;

    #[inline(always)]
    fn next(&mut self) -> Option<Event> {
        self.remaining = self.remaining.checked_sub(1)?;
        if self.given == self.pending.len() {
            self.refill();
        }
        let event = *self.pending.get(self.given)?;
        self.given += 1;
        self.room = self.room.map(|room| room - usize::from(event.enqueued().is_some()));
        if self.problem.ends_after(event).is_some() || self.room == Some(0) {
            self.remaining = 0;
        }
        Some(event)
    }
}

impl FusedIterator for Search<'_> {}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::problem::{Replay, Rules, Stop};
    use crate::search::Mark;
    use crate::space::{Graph, Grid, Move, Order, Space};

    fn random_problem(seed: u64) -> Problem {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut below = |bound: usize| rng.next_u32() as usize % bound;
        let space: Space = if seed.is_multiple_of(2) {
            let (rows, cols) = (1 + below(6), 2 + below(6));
            Grid::from_walls(rows, cols, (0..rows * cols).map(|cell| cell > 0 && below(4) == 0))
                .unwrap()
                .into()
        } else {
            let mut graph = [Graph::directed(), Graph::undirected()][below(2)].clone();
            (0..=below(20))
                .for_each(|_| graph.add_edge(&below(9).to_string(), &below(9).to_string()).unwrap());
            graph.into()
        };
        let open: Vec<_> = space.nodes().filter(|&node| !space.is_wall(node)).collect();
        let [first, second, goal] = [0; 3].map(|_| open[below(open.len())]);
        let rules = Rules {
            moves: Move::presets()[below(3)].1.clone(),
            order: Order::ALL[below(3)],
            stop: Stop::ALL[below(3)],
            mark: [Mark::Enqueue, Mark::Dequeue][below(2)],
            restart: below(2) == 0,
            ..Rules::default()
        };
        Problem::new(space, &[first, second], &[goal], rules).unwrap()
    }

    #[test]
    fn the_wrong_loop_with_no_mistake_is_the_plain_one() {
        for seed in 0..1000 {
            let problem = random_problem(seed);
            let wrong =
                WrongSearch::new(problem.space().numbering(), problem.discipline(), problem.neighbourhood());
            assert!(Search::new(&problem, Algorithm::Wrong(wrong)).eq(problem.search()), "seed {seed}");
        }
    }

    #[test]
    fn solving_finds_what_a_replay_of_every_event_does() {
        for seed in 0..1000 {
            let problem = random_problem(seed);
            let known = |state: Replay| {
                let of = |node| {
                    (state.status(node), state.distance(node), state.parent(node), state.search_of(node))
                };
                let nodes: Vec<_> = problem.space().nodes().map(of).collect();
                (state.outcome().unwrap(), nodes, state.queue().collect::<Vec<_>>(), state.counts())
            };
            let replayed = Replay::after(&problem, problem.search().map(Ok)).unwrap();
            assert_eq!(known(problem.solve()), known(replayed), "seed {seed}");
        }
    }

    #[test]
    fn running_goes_on_from_wherever_next_left_off() {
        for seed in 0..1000 {
            let problem = random_problem(seed);
            let (mut search, mut stepped) = (problem.search(), problem.search());
            let mut events: Vec<Event> = (0..seed % 7).map_while(|_| search.next()).collect();
            search.run(|event| events.push(event));
            assert!(events.into_iter().eq(std::iter::from_fn(|| stepped.next())), "seed {seed}");
        }
    }
}
