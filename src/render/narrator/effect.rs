//! What a mistake does to one search. Every claim here is read from a [`Divergence`], which has run both searches.

use crate::problem::{Departure, Divergence, Finished};
use crate::render::naming::named;
use crate::search::{Ended, Event, SkipReason};
use crate::space::{DEFAULT_MAX_LIST, Names, Node};
use crate::support::text::counted;

/// The lesser differences mostly follow from the gravest, and would bury them.
const DIFFERENCES_TOLD: usize = 3;

/// What the two searches do where they first differ.
pub(crate) fn departure(departure: Departure, names: Names<'_>) -> String {
    let wrong = match departure.wrong {
        wrong if wrong == departure.right => "reads that cell, and crashes".to_owned(),
        Some(event) if departure.enqueues_again => format!("enqueues {} again", named(event.node(), names)),
        wrong => action(wrong, names),
    };
    format!(
        "Here it goes wrong, for the first time: the correct search {}, but this one {wrong}.",
        action(departure.right, names)
    )
}

/// What an event does, to follow "the search".
fn action(event: Option<Event>, names: Names<'_>) -> String {
    let Some(event) = event else { return "ends".to_owned() };
    if event.node().is_off_board() {
        return "skips a move off the board".to_owned();
    }
    let name = named(event.node(), names);
    match event {
        Event::Enqueue { dist, .. } => format!("enqueues {name} with distance {dist}"),
        Event::Dequeue { .. } => format!("dequeues {name}"),
        Event::Skip { reason: SkipReason::Wall, .. } if !names.space.is_grid() => {
            format!("skips {name} (dead end)")
        }
        Event::Skip { reason, .. } => format!("skips {name} ({})", reason.words()),
    }
}

/// Whether the answer survives the mistake, and what else the mistake changes.
pub(crate) fn effect(divergence: &Divergence, names: Names<'_>) -> String {
    let right = Answer::of(&divergence.right).words(names);
    let fate = match divergence.wrong.outcome.ended {
        Ended::Crash => "The program crashes before it can print an answer.",
        Ended::Limit => "The program is cut off before it can print an answer.",
        _ if divergence.departure.is_some() => {
            let differences = differences(divergence, names).into_iter().take(DIFFERENCES_TOLD);
            let differences: String = differences.map(|difference| format!(" It {difference}.")).collect();
            return verdict(divergence, names) + &differences;
        }
        _ => {
            let other = if names.space.is_grid() { "the example \"revealing\"" } else { "another start" };
            return format!(
                "This input hides the mistake: the correct search does just the same. Try {other}."
            );
        }
    };
    right.map_or_else(|| fate.to_owned(), |right| format!("{fate} The correct search gives {right}."))
}

/// The gravest effect alone, as a sentence. `None` if the searches were cut off before any was certain.
pub(crate) fn effect_in_brief(divergence: &Divergence, names: Names<'_>) -> Option<String> {
    let Divergence { wrong, right, .. } = divergence;
    let (given, due) = (Answer::of(wrong), Answer::of(right));
    let deed = match wrong.outcome.ended {
        Ended::Crash => {
            let cell = names.of(wrong.state.last()?.node());
            format!("reads {cell}, outside the grid, in step {}", wrong.outcome.dequeued)
        }
        _ if right.outcome.ended == Ended::Limit => return None,
        Ended::Limit => {
            let [given, due] = divergence.enqueues();
            (given > due).then(|| format!("makes at least {given} enqueues, not {due}"))?
        }
        _ if divergence.departure.is_none() => return Some("This input happens to hide it.".to_owned()),
        _ if given != due => format!("gives {}, not {}", given.words(names)?, due.words(names)?),
        _ => {
            let gravest = differences(divergence, names).into_iter().next();
            gravest.unwrap_or_else(|| "happens to give every distance and parent right".to_owned())
        }
    };
    Some(format!("Here it {deed}."))
}

/// The figures that the problem asks for.
#[derive(PartialEq)]
enum Answer<'a> {
    /// The moves from the start to a goal, if the search finds a path.
    Moves(Option<u32>),
    /// The size of each search, where the rules start again.
    Sizes(&'a [usize]),
    /// The distance of every node, which is too much for a sentence.
    Distances,
}

impl<'a> Answer<'a> {
    fn of(search: &'a Finished) -> Self {
        let (problem, outcome) = (search.state.problem(), &search.outcome);
        if !problem.goals().is_empty() {
            Self::Moves(outcome.moves.filter(|_| outcome.goal_search == Some(1)))
        } else if problem.rules().restart {
            Self::Sizes(&outcome.sizes)
        } else {
            Self::Distances
        }
    }

    /// To follow "gives".
    fn words(&self, names: Names<'_>) -> Option<String> {
        Some(match *self {
            Self::Moves(Some(moves)) => counted(moves as usize, "move"),
            Self::Moves(None) => "no path".to_owned(),
            Self::Sizes(&[size]) => format!("1 search of {}", counted(size, names.space.noun())),
            Self::Sizes(sizes) => {
                let list = Names::abridged(sizes.len(), DEFAULT_MAX_LIST, ", ", |at| sizes[at].to_string());
                format!("{} searches of sizes {list}", sizes.len())
            }
            Self::Distances => return None,
        })
    }
}

fn verdict(divergence: &Divergence, names: Names<'_>) -> String {
    let (given, due) = (Answer::of(&divergence.wrong), Answer::of(&divergence.right));
    match given.words(names).zip(due.words(names)) {
        Some((wrong, right)) if given != due => {
            format!("The answer is wrong: this search gives {wrong}, and the correct one gives {right}.")
        }
        Some((both, _)) => format!(
            "This search gives {both}, as the correct one does, so a test of that alone would miss the mistake."
        ),
        None if divergence.has_every_distance_right() => {
            "This search gets every distance right, so a test of those alone would miss the mistake."
                .to_owned()
        }
        None => "This search does not get every distance right.".to_owned(),
    }
}

/// What the wrong search does otherwise than the correct one, gravest first. Each follows "it".
fn differences(divergence: &Divergence, names: Names<'_>) -> Vec<String> {
    let (wrong, right) = (&divergence.wrong.state, &divergence.right.state);
    let name = |node: Node| named(node, names);
    // How many nodes there are, and the first of them.
    let sample = |nodes: Vec<Node>| Some((counted(nodes.len(), names.space.noun()), *nodes.first()?));
    let missed = sample(divergence.missed()).map(|(some, node)| {
        format!("misses {some} that the correct search reaches: {} gets no distance", name(node))
    });
    let extra = sample(divergence.extra()).map(|(some, node)| {
        format!("reaches {some} that the correct search does not: {} gets a distance", name(node))
    });
    let distances = sample(divergence.with_other_distance()).map(|(some, node)| {
        let [given, due] = [wrong, right].map(|state| state.distance(node).unwrap_or_default());
        format!("gives {some} a wrong distance: {} gets distance {given}, not {due}", name(node))
    });
    let parents = sample(divergence.with_other_parent()).map(|(some, node)| {
        let [given, due] = [wrong, right].map(|state| state.parent(node).map_or("none".to_owned(), name));
        format!("gives {some} another parent: that of {} is {given}, not {due}", name(node))
    });
    let [given, due] = divergence.enqueues();
    let work = (given != due).then(|| format!("makes {}, not {due}", counted(given, "enqueue")));
    let order = divergence.reordering().map(|(step, [given, due])| {
        format!("dequeues in another order: step {step} takes {}, not {}", name(given), name(due))
    });
    [missed, extra, distances, parents, work, order].into_iter().flatten().collect()
}
