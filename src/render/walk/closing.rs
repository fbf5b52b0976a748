//! The end of a walkthrough: the result, the program, the cost, the common mistakes and a question.

use std::io::Write;

use crate::mistakes::Mistake;
use crate::problem::{Divergence, Outcome, Problem, Replay, Stop};
use crate::render::listing::{self, Language, Listing};
use crate::render::page::Page;
use crate::render::{drawing, narrator, statement};
use crate::search::Ended;
use crate::space::{Coordinates, DEFAULT_MAX_LIST, Names, Node, Space};
use crate::support::Result;
use crate::support::text::{counted, keyword};

/// The most rows in the table of distances and parents, and the most moves listed one by one.
const ROWS_SHOWN: usize = 60;

pub(super) struct Closing<'a, W: Write> {
    pub page: &'a mut Page<W>,
    pub state: &'a Replay,
    pub names: Names<'a>,
    pub outcome: &'a Outcome,
    /// The last node reached.
    pub latest: Option<Node>,
}

impl<'a, W: Write> Closing<'a, W> {
    fn problem(&self) -> &'a Problem {
        self.state.problem()
    }

    /// To the goal or, where the problem has none and is not about islands, to the last node reached.
    fn path(&self) -> Vec<Node> {
        let has_no_aim = self.problem().goals().is_empty() && !self.problem().rules().restart;
        let end = self.latest.filter(|_| has_no_aim).or(self.outcome.goal);
        end.and_then(|end| self.state.path(end)).unwrap_or_default()
    }

    pub fn result(&mut self, pseudocode: &Listing, divergence: Option<&Divergence>) -> Result<()> {
        let (problem, names, outcome, path) = (self.problem(), self.names, self.outcome, self.path());
        self.page.heading(2, "The result")?;
        let mut sentences = vec![statement::ending(outcome).to_owned()];
        sentences.extend(statement::searches(problem, outcome));
        if let [_, .., end] = path[..] {
            let back = Names::abridged(path.len(), DEFAULT_MAX_LIST, ", ", |index| {
                names.item(path[path.len() - 1 - index])
            });
            let back = if names.space.as_puzzle().is_some() { back.replace(", ", ", then ") } else { back };
            let from = match outcome.goal {
                Some(_) => "the goal".to_owned(),
                None => {
                    format!(
                        "where it ends. From {}, the last {} reached, that gives",
                        names.of(end),
                        names.space.noun()
                    )
                }
            };
            let line = pseudocode.line_for("path").unwrap_or_default();
            sentences.push(format!("For a path (line {line}), follow the parents back from {from}: {back}. Then reverse that list."));
            if outcome.goal.is_none() {
                let moves = counted(path.len() - 1, "move");
                sentences.push(format!("It takes {moves}: {}.", names.path(&path, DEFAULT_MAX_LIST)));
            }
        }
        let mut sentences = vec![sentences.join(" ")];
        sentences.extend(statement::answer(problem, names, outcome));
        let is_out_of_reach = outcome.goal.is_none() && !problem.goals().is_empty();
        if is_out_of_reach && outcome.ended == Ended::Exhausted && divergence.is_none() {
            sentences
                .push("Everything that can be reached has had its turn, so there is no path.".to_owned());
        }
        self.page.lines(&sentences)?;
        self.moves(&path)?;
        self.distances(&path)?;
        if let Some(divergence) = divergence {
            self.page.paragraph(&narrator::effect(divergence, names))?;
        }
        Ok(())
    }

    /// A puzzle's solution.
    fn moves(&mut self, path: &[Node]) -> Result<()> {
        let names = self.names;
        if names.space.as_puzzle().is_none() || !(2..=ROWS_SHOWN).contains(&path.len()) {
            return Ok(());
        }
        let line = |(number, pair): (usize, &[Node])| {
            let words = narrator::move_words(pair[0], pair[1], names.space).unwrap_or_default();
            format!("{number}. {words}, which gives {}\n", names.of(pair[1]))
        };
        Ok(self.page.block("text", &(1..).zip(path.windows(2)).map(line).collect::<String>())?)
    }

    /// A map of a small grid, or else a table of distances and parents.
    fn distances(&mut self, path: &[Node]) -> Result<()> {
        let (state, names, restarts) = (self.state, self.names, self.problem().rules().restart);
        if let Some(grid) = drawing::small_grid(names.space) {
            let star = |cell: Node| if path.contains(&cell) { "*" } else { "" };
            let figure = |cell: Node| match restarts {
                true => state.search_of(cell).map(|search| format!("{search:>2}{}", star(cell))),
                false => state.distance(cell).map(|dist| format!("{dist:>2}{}", star(cell))),
            };
            let subject =
                if restarts { "The number of the search that reached each cell" } else { "The distances" };
            self.page.paragraph(&format!(
                "{subject}{}:",
                if path.is_empty() { "" } else { ", with stars on the path" }
            ))?;
            return Ok(self.page.block("text", &drawing::figures(grid, names, figure))?);
        }
        let nodes: Vec<Node> = match names.space {
            Space::Graph(graph) if graph.vertex_count() <= ROWS_SHOWN => names.space.sweep().collect(),
            Space::Puzzle(_) if self.outcome.reached <= ROWS_SHOWN => {
                let mut reached: Vec<_> = state.reached().map(|(node, dist)| (dist, node)).collect();
                reached.sort_unstable();
                reached.into_iter().map(|(_, node)| node).collect()
            }
            _ => return Ok(()),
        };
        let header = [names.space.noun(), "distance", "parent", "search"];
        let width = if restarts { 4 } else { 3 };
        let row = |&node: &Node| {
            let dist = state.distance(node).map_or_else(|| "not reached".to_owned(), |dist| dist.to_string());
            let parent = state.parent(node).map(|parent| names.item(parent));
            let search = state.search_of(node).map(|search| search.to_string());
            let cells = [Some(names.item(node)), Some(dist), parent, search];
            cells.into_iter().take(width).map(|cell| cell.unwrap_or_else(|| "-".to_owned())).collect()
        };
        Ok(self.page.table(&header[..width], &nodes.iter().map(row).collect::<Vec<_>>())?)
    }

    /// Returns whether the program was shown, and runs to its end.
    pub fn program(&mut self, program: &Listing, pseudocode: &Listing, asked: Language) -> Result<bool> {
        let (problem, language, ended) = (self.problem(), program.language, self.outcome.ended);
        if language == Language::Pseudocode {
            return Ok(false);
        }
        let is_wrong = problem.rules().mistake.is_some();
        let title = format!("The {}program, in {}", if is_wrong { "wrong " } else { "" }, language.name());
        self.page.heading(2, &title)?;
        if !drawing::is_readable(problem) {
            self.page
                .paragraph("The program is left out, since this problem is too large to read in one.")?;
            return Ok(false);
        }
        if ended == Ended::Limit && !is_wrong {
            self.page.paragraph("The program is left out, since it would not stop at a number of events.")?;
            return Ok(false);
        }
        // The program lists all of a cell's neighbours before it can stop at one of them.
        let mut untried =
            self.state.current().into_iter().flat_map(|node| problem.adjacency().moves_from(node));
        let stops_mid_step = ended == Ended::Goal && problem.rules().stop == Stop::Enqueue;
        let crashes = ended == Ended::Crash
            || (stops_mid_step && untried.any(|(next, _)| problem.neighbourhood().crashes_at(next)));
        let names_differ = problem.space().as_grid().is_some_and(|grid| {
            !grid.labels().is_empty() || self.names.coordinates != Coordinates::default()
        });
        let remarks = [
            (true, "It makes this very search. The line numbers in its comments are the method's."),
            (
                language != asked,
                "This mistake comes from the way Python's lists work, so the program is in Python.",
            ),
            (names_differ, "It writes a cell as (row,column), counted from 0."),
            (
                ended == Ended::Limit,
                "The steps above were cut off. It has no such bound, so it may run until it has no room left.",
            ),
            (crashes, what_a_bad_index_does(language)),
        ];
        let remarks: Vec<&str> =
            remarks.into_iter().filter_map(|(holds, text)| holds.then_some(text)).collect();
        self.page.paragraph(&remarks.join(" "))?;
        self.page.block(&keyword(&language), &program.runnable(pseudocode))?;
        Ok(!crashes && ended != Ended::Limit)
    }

    pub fn output(&mut self) -> Result<()> {
        self.page.paragraph("It prints:")?;
        Ok(self
            .page
            .block("text", &listing::output(self.problem(), self.outcome, &self.path()).join("\n"))?)
    }

    pub fn cost(&mut self) -> Result<()> {
        let (space, counts) = (self.names.space, self.state.counts());
        let bound = match space {
            Space::Grid(_) => "O(rows x columns)",
            Space::Puzzle(_) => "O(states x moves)",
            Space::Graph(_) => "O(vertices + edges)",
        };
        self.page.heading(2, "The cost, and common mistakes")?;
        Ok(self.page.paragraph(&format!(
            "No {} has its neighbours tried twice, so the time is {bound}: here, {} and {} tried. Every move counts as 1; if some cost more than others, you need Dijkstra's algorithm.",
            space.noun(),
            counted(counts.enqueues, "enqueue"),
            counted(counts.tries, "neighbour"),
        ))?)
    }

    /// Three that this kind of problem and this language allow, each with what it would do here.
    pub fn common_mistakes(&mut self, language: Language) -> Result<()> {
        let (problem, space) = (self.problem(), self.names.space);
        for (mistake, words) in common_mistakes(space, language) {
            let trial = Divergence::trial(problem, mistake)?;
            let mut sentences = vec![words];
            sentences.extend(narrator::effect_in_brief(&trial, self.names));
            if language == Language::C && trial.enqueues()[0] > space.node_bound() {
                sentences.push(format!("An array of {} would overflow.", space.node_bound()));
            }
            self.page.item(&format!("{mistake}: {}", sentences.join(" ")))?;
        }
        Ok(())
    }

    pub fn question(&mut self) -> Result<()> {
        let (state, names, shown) = (self.state, self.names, self.path());
        let is_readable = drawing::is_readable(self.problem()) && self.outcome.reached <= ROWS_SHOWN;
        let untold = state.reached().filter(|(node, dist)| *dist > 0 && !shown.contains(node));
        let farthest = is_readable.then(|| untold.max_by_key(|&(node, dist)| (dist, node))).flatten();
        let (question, answer) = match farthest.and_then(|(node, _)| Some((node, state.path(node)?))) {
            Some((node, path)) => (
                format!("which path to {} do the parents give?", names.of(node)),
                format!("{}, which is {}.", names.path(&path, DEFAULT_MAX_LIST), counted(path.len() - 1, "move")),
            ),
            None => (
                "could two entries of the queue ever have distances that differ by 2?".to_owned(),
                "No. An entry at distance d + 2 needs a parent at d + 1, and no such parent is dequeued while an entry at d still waits.".to_owned(),
            ),
        };
        self.page.paragraph(&format!("Now you: {question}"))?;
        Ok(self.page.spoiler("Answer", &answer)?)
    }
}

fn common_mistakes(space: &Space, language: Language) -> [(Mistake, String); 3] {
    let noun = space.noun();
    let late =
        format!("Marking a {noun} only at its dequeue, with no test for repeats, lets it join many times.");
    let (particular, words) = match space {
        Space::Grid(_) if language == Language::Python => (
            Mistake::NegativeWrap,
            "Testing only the upper bounds lets -1 through, and Python takes that for the last row or column.",
        ),
        Space::Grid(_) => (Mistake::UncheckedBounds, "Reading a cell before testing the bounds can crash."),
        _ if Mistake::OneWayEdges.suits(space) => (
            Mistake::OneWayEdges,
            "Storing an edge in the list of only one of its ends makes it a one-way street.",
        ),
        _ => (
            Mistake::UnmarkedStart,
            "Leaving the start unmarked lets any move that leads back to it enqueue it again.",
        ),
    };
    let call = match language {
        Language::Python => ", as pop() does,",
        Language::Java => ", as removeLast() does,",
        _ => "",
    };
    let stack = format!("Taking the newest {noun}{call} can find a longer path first.");
    [(Mistake::LateMark, late), (particular, words.to_owned()), (Mistake::Stack, stack)]
}

fn what_a_bad_index_does(language: Language) -> &'static str {
    match language {
        Language::Python => {
            "It reads outside the grid. Python lets an index of -1 pass, and raises IndexError at the first that is too high."
        }
        Language::Java | Language::CSharp => "It reads outside the grid, and ends there with an exception.",
        Language::C | Language::Pseudocode => {
            "It reads outside the grid. C does not check, so it may crash there, or go on with whatever it found."
        }
    }
}
