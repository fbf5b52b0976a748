//! What follows a correct search: its cost, the common mistakes, and a question for the reader.

use std::io::Write;

use super::SHORT_RUN;
use super::result::Found;
use crate::mistakes::Mistake;
use crate::problem::Divergence;
use crate::render::listing::Language;
use crate::render::page::Page;
use crate::render::{drawing, narrator};
use crate::search::Mark;
use crate::space::{DEFAULT_MAX_LIST, Space};
use crate::support::Result;
use crate::support::text::counted;
use crate::support::wording::{Audience, Part, Setting, Words, words};

/// It is asked after the result and answered at the very end, so that nobody reads the answer by accident.
pub(super) struct Question {
    question: String,
    answer: String,
}

impl Question {
    /// About a path that the result has not shown, if the steps have told every parent.
    pub fn on(found: &Found<'_>) -> Self {
        let (state, names) = (found.state, found.names);
        let is_told = drawing::is_readable(state.problem()) && found.outcome.dequeued <= SHORT_RUN;
        let others = state.reached().filter(|(node, dist)| *dist > 0 && !found.path.contains(node));
        let farthest = is_told.then(|| others.max_by_key(|&(node, dist)| (dist, node))).flatten();
        let name = |node| format!("{} {}", names.space.noun(), names.of(node));
        match farthest.and_then(|(node, _)| Some((name(node), state.path(node)?))) {
            Some((name, path)) => Self {
                question: format!("Which path to {name} do the parents give?"),
                answer: format!(
                    "The path to {name} takes {}: {}.",
                    counted(path.len() - 1, "move"),
                    names.path(&path, DEFAULT_MAX_LIST)
                ),
            },
            None => Self {
                question: "Could two entries of the queue ever have distances that differ by 2?".to_owned(),
                answer: "No two entries differ by 2. One with distance d + 2 needs a parent with distance d + 1, and no such parent is dequeued while an entry with distance d still waits.".to_owned(),
            },
        }
    }

    pub fn ask(&self, page: &mut Page<impl Write>) -> Result<()> {
        page.heading(2, "A question for you")?;
        Ok(page.paragraph(&format!("{} The answer is at the very end.", self.question))?)
    }

    pub fn answer(&self, page: &mut Page<impl Write>) -> Result<()> {
        page.heading(2, "The answer to the question")?;
        Ok(page.spoiler("Show it", &self.answer)?)
    }
}

pub(super) fn cost(page: &mut Page<impl Write>, found: &Found<'_>) -> Result<()> {
    let (space, counts) = (found.names.space, found.state.counts());
    let (size, bound) = match space {
        Space::Grid(_) => ("cells", "O(rows x columns)"),
        Space::Puzzle(_) => ("states and their moves", "O(states x moves)"),
        Space::Graph(_) => ("vertices and edges", "O(vertices + edges)"),
    };
    page.heading(2, "The cost, and common mistakes")?;
    Ok(page.paragraph(&format!(
        "No {} has its neighbours tried twice: this search makes {} and tries {}. So the time grows no faster than the number of {size}, which is written {bound}. Every move counts as 1; if some cost more than others, you need Dijkstra's algorithm.",
        space.noun(),
        counted(counts.enqueues, "enqueue"),
        counted(counts.tries, "neighbour"),
    ))?)
}

/// Three that this kind of problem and this language allow, each with what it would do here.
pub(super) fn mistakes(
    page: &mut Page<impl Write>,
    found: &Found<'_>,
    language: Language,
    audience: Audience,
) -> Result<()> {
    let (problem, space) = (found.state.problem(), found.names.space);
    // A mistake changes the search that marks on enqueue.
    let unmark = match problem.rules().mark {
        Mark::Dequeue => words![" and ", Part::Drop(Setting::Mark)],
        Mark::Enqueue => Words::default(),
    };
    let advice = words![
        " To watch one, such as the last, ",
        Part::Add(Setting::Mistake.to(Mistake::Stack)),
        unmark,
        "."
    ];
    page.paragraph(&format!("These mistakes are common.{}", audience.advise(&advice).unwrap_or_default()))?;
    for (mistake, description) in common_mistakes(space, language) {
        let trial = Divergence::trial(problem, mistake)?;
        let mut sentences = vec![description];
        sentences.extend(narrator::effect_in_brief(&trial, found.names));
        if language == Language::C && trial.enqueues()[0] > space.node_bound() {
            sentences.push(format!("An array of {} would overflow.", space.node_bound()));
        }
        page.item(&format!("{mistake}: {}", sentences.join(" ")))?;
    }
    Ok(())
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
