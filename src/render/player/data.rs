//! A search as the player's scripts read it. Events are nearly all of it, so they are written as they are told.

use std::io::{BufWriter, Write};

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use serde::Serialize;
use serde_json::json;

use super::questions::Phrases;
use crate::problem::{Divergence, Events, Outcome, Problem, Replay, Run, Status, StepRange};
use crate::render::listing::{Language, Listing};
use crate::render::narrator::{self, Narrator};
use crate::render::picture::Scene;
use crate::render::quiz::fate_words;
use crate::render::statement;
use crate::render::table::{Cells, Table};
use crate::render::task::Task;
use crate::search::{Ended, Event};
use crate::space::{Coordinates, Names, Node};
use crate::support::{Result, limits};
use crate::trace::write_value;

/// The classes of `picture.css` that searches take in turn.
const SEARCH_CLASSES: [&str; 4] = ["done", "done second", "done third", "done fourth"];

#[derive(Clone, Copy, Default)]
pub(crate) struct Player<'a> {
    pub coordinates: Coordinates,
    pub language: Language,
    pub steps: StepRange,
    /// Places to keep, so that vertices stay where they are when the start moves.
    pub scene: Option<&'a Scene>,
}

/// A search that is known to fit a page.
pub(crate) struct Recording<'a> {
    problem: &'a Problem,
    names: Names<'a>,
    /// `None` for a program, which has lines of its own.
    listing: Option<Listing>,
    scene: Scene,
    before: Replay,
    events: Vec<Event>,
    after: Replay,
    /// `None` if the events stop short of the end.
    outcome: Option<Outcome>,
    divergence: Option<Divergence>,
}

impl Player<'_> {
    pub fn record<'p>(&self, problem: &'p Problem, events: impl Events) -> Result<Recording<'p>> {
        Scene::check_space(problem.space(), &limits::PAGE_CELLS)?;
        let names = problem.names(self.coordinates);
        let mut run = Run::new(problem, events);
        run.seek(self.steps)?;
        let before = run.state.clone();
        limits::PAGE_EVENTS.check(before.queue().len())?;
        let events = run.record(self.steps, &limits::PAGE_EVENTS)?;
        let shows_end = run.peek().is_none();
        let scene = match self.scene {
            Some(scene) => scene.with_problem(problem),
            None => Scene::after_steps(&mut run, names)?,
        };
        let outcome = Some(run.finish()?).filter(|_| shows_end);
        let listing = problem.as_watched().is_none().then(|| Listing::new(problem, self.language));
        let divergence = Divergence::of(problem)?;
        Ok(Recording {
            problem,
            names,
            listing,
            scene,
            before,
            events,
            after: run.state,
            outcome,
            divergence,
        })
    }
}

/// The nodes that the page mentions, which it knows by their place here.
type Nodes = IndexSet<Node, RandomState>;

/// Writes a member of a JSON object that is not its first.
fn member(name: &str, value: impl Serialize, out: &mut impl Write) -> Result<()> {
    write!(out, ",\"{name}\":")?;
    Ok(write_value(&value, out)?)
}

/// An array that is serialized as its items are made.
struct Streamed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

impl Recording<'_> {
    /// The number of events that come before those that it holds.
    pub fn skipped_events(&self) -> usize {
        self.before.counts().events
    }

    pub fn write(&self, out: impl Write) -> Result<()> {
        let (problem, scene, out) = (self.problem, &self.scene, &mut BufWriter::new(out));
        let mut nodes: Nodes = scene.nodes().filter(|_| !problem.space().is_grid()).collect();
        nodes.extend(self.before.reached().map(|(node, _)| node));
        nodes.extend(self.events.iter().flat_map(|event| event.origin().into_iter().chain([event.node()])));
        let index = |node: Node| nodes.get_index_of(&node);

        out.write_all(b"{\"about\":")?;
        write_value(&&statement::lines(problem, self.names)[..2], out)?;
        // What a program is meant to find is not known.
        let task = || Task::new(&self.after, self.outcome.as_ref(), self.names);
        member("task", problem.as_watched().is_none().then(task), out)?;
        member("warning", statement::warning(problem), out)?;
        self.write_layout(scene, &nodes, out)?;
        member("distanceClass", scene.distance_class(), out)?;
        member("searchClasses", if problem.rules().restart { &SEARCH_CLASSES[..] } else { &[] }, out)?;
        let sprouts = || nodes.iter().map(|&node| scene.lettering(node)).collect::<Vec<_>>();
        member("sprouts", scene.is_tree().then(sprouts), out)?;
        member("takesNewest", problem.discipline().takes_newest, out)?;

        let state = &self.before;
        let earlier = |(node, dist): (Node, u32)| {
            let is_done = state.status(node) == Status::Dequeued;
            (index(node), dist, arrow(scene, state.parent(node), node), is_done, state.search_of(node))
        };
        let before = json!({
            "reached": state.reached().map(earlier).collect::<Vec<_>>(),
            "queue": state.queue().map(index).collect::<Vec<_>>(),
            "search": state.search_number(),
            "hasDequeued": state.counts().dequeues > 0,
        });
        member("before", before, out)?;
        self.write_events(&nodes, out)?;
        member("path", self.path().iter().copied().map(index).collect::<Vec<_>>(), out)?;
        member("ending", self.ending(), out)?;
        if let Some(watched) = problem.as_watched() {
            let shown = &watched.seen[state.counts().events..][..self.events.len()];
            let seen = || shown.iter().map(|seen| [seen.ahead, seen.search - watched.searches.start + 1]);
            member("seen", Streamed(seen), out)?;
        }
        member("program", self.listing.as_ref().map(Listing::marked).unwrap_or_default(), out)?;

        out.write_all(b",\"unsolved\":")?;
        if problem.space().as_graph().is_some() {
            let scene = &Scene::unsolved(problem, self.names);
            let arrows = || {
                let earlier = state.reached().map(|(node, _)| arrow(scene, state.parent(node), node));
                earlier.chain(self.events.iter().map(|event| arrow(scene, event.origin(), event.node())))
            };
            out.write_all(b"{\"arrows\":")?;
            write_value(&Streamed(arrows), out)?;
            self.write_layout(scene, &nodes, out)?;
            out.write_all(b"}}")?;
        } else {
            out.write_all(b"null}")?;
        }
        Ok(out.flush()?)
    }

    fn path(&self) -> &[Node] {
        self.outcome.as_ref().map_or(&[], |outcome| &outcome.path)
    }

    fn ending(&self) -> String {
        let Some(outcome) = &self.outcome else {
            return "This page holds only some of the steps, and they end here.".to_owned();
        };
        let mut ending = statement::result(self.problem, self.names, outcome);
        let is_proof = outcome.ended == Ended::Exhausted
            && self.problem.rules().mistake.is_none()
            && !outcome.is_watched;
        if is_proof && outcome.goal.is_none() && !self.problem.goals().is_empty() {
            ending.push("There is no path.".to_owned());
        }
        ending.extend(self.divergence.iter().map(|it| narrator::effect(it, self.names)));
        ending.join(" ")
    }

    fn write_layout(&self, scene: &Scene, nodes: &Nodes, out: &mut impl Write) -> Result<()> {
        let describe = |&node: &Node| {
            let (centre, dist, half) =
                (scene.centre(node), scene.distance_place(node), scene.extent(node) * 0.5);
            let [x, y, dist_x, dist_y, half_x, half_y] =
                [centre.x, centre.y, dist.x, dist.y, half.x, half.y].map(|length| length.round() as i32);
            let tag = scene.search_tag(node, &self.after);
            (self.names.of(node), scene.shape(node), x, y, dist_x, dist_y, half_x, half_y, tag)
        };
        let path_arrows: String = self.path().windows(2).map(|pair| scene.arrow(pair[0], pair[1])).collect();
        member("size", [scene.size().x, scene.size().y], out)?;
        member("back", scene.back_of(|_| !scene.is_tree()), out)?;
        member("front", scene.front_of(|_| !scene.is_tree()), out)?;
        member("nodes", Streamed(|| nodes.iter().map(describe)), out)?;
        member("pathArrows", path_arrows, out)
    }

    /// Each event with its sentence, and all else that is found by playing them: the table, the quiz and the departure.
    fn write_events(&self, nodes: &Nodes, out: &mut impl Write) -> Result<()> {
        let (names, state, table) = (self.names, &mut self.before.clone(), Table::default());
        let columns = table.columns_for(self.problem);
        let mut cells = Cells::new(self.problem, names, table.per, &columns, table.max_list);
        let (mut narrator, mut phrases) = (Narrator::new(names), Phrases::new());
        narrator.catch_up(state);
        let (mut rows, mut row_ends, mut departure) = (Vec::new(), Vec::new(), None);
        let (mut position, mut longest_queue) = (0, state.queue().len());

        out.write_all(b",\"events\":[")?;
        // A later start has a row of its own, as in the table.
        for row in
            self.events.chunk_by(|last, next| !next.is_dequeue() && (last.is_start() || !next.is_start()))
        {
            cells.begin(state);
            for (place, &event) in (1..).zip(row) {
                let [question, why_fate, why_distance] = phrases.about(event, state, names);
                state.apply(event)?;
                cells.note(event);
                (position, longest_queue) = (position + 1, longest_queue.max(state.queue().len()));
                let mut sentence = narrator.tell(event, state);
                if let Some(remark) =
                    self.departure_at(state, row.len() - place).filter(|_| departure.is_none())
                {
                    sentence = format!("{sentence} {remark}");
                    departure = Some(
                        json!({"position": position, "step": state.counts().dequeues, "sentence": remark}),
                    );
                }
                let kind =
                    if event.is_dequeue() { event.word() } else { fate_words(event.reason(), names.space) };
                let (node, from) = (event.node(), event.origin());
                let told = (
                    kind,
                    nodes.get_index_of(&node),
                    event.dist(),
                    arrow(&self.scene, from, node),
                    self.listing.as_ref().map_or(0, |listing| listing.line_of(event)),
                    sentence,
                    from.and_then(|from| nodes.get_index_of(&from)),
                    question,
                    why_fate,
                    why_distance,
                );
                out.write_all(if position > 1 { b"," } else { b"" })?;
                write_value(&told, out)?;
            }
            rows.extend((!row_ends.is_empty()).then_some(b','));
            write_value(&cells.row(row, state), &mut rows)?;
            row_ends.push([position, state.counts().dequeues]);
        }
        out.write_all(b"],\"rows\":[")?;
        out.write_all(&rows)?;
        out.write_all(b"]")?;
        member("rowEnds", row_ends, out)?;
        member("columns", columns.iter().map(|&column| table.heading(column)).collect::<Vec<_>>(), out)?;
        member("departure", departure, out)?;
        member("quiz", phrases.words(self.problem, longest_queue), out)
    }

    /// The remark for the event just played, if a wrong search departs there. Where its step lacks an event, the
    /// last one of its row gets the remark.
    fn departure_at(&self, state: &Replay, left_in_row: usize) -> Option<String> {
        let (departure, counts) = (self.divergence.as_ref()?.departure?, state.counts());
        let is_here =
            counts.events == departure.shared + 1 || (counts.events == departure.shared && left_in_row == 0);
        (is_here && departure.step == counts.dequeues).then(|| narrator::departure(departure, self.names))
    }
}

fn arrow(scene: &Scene, from: Option<Node>, to: Node) -> String {
    from.map(|from| scene.arrow(from, to)).unwrap_or_default()
}
