//! Whatever a walkthrough says of a mistake is true: each claim is read back, and checked against the raw events.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use bfs_trace::{Event, Fixture, Language, Mark, Mistake, Node, Problem};
use regex::Regex;

use super::in_markdown;
use super::programs::{MISTAKES, random_problem};
use crate::support::{assert_says, files_in, open_maze, problem, project, run};

/// A longer example takes seconds for each mistake, and says nothing new.
const MOST_EVENTS: usize = 1_000;
/// The common mistakes of a longer one may each run to a million events.
const MOST_EVENTS_FOR_TRIALS: usize = 250;

/// What a search did, by the names of its nodes.
#[derive(Default)]
struct Facts {
    events: Vec<Event>,
    /// From each node's first enqueue.
    distances: HashMap<String, u32>,
    parents: HashMap<String, String>,
    dequeues: Vec<String>,
    enqueues: usize,
    /// The moves to a goal; or else the size of each search, if it starts again.
    answer: Vec<usize>,
}

impl Facts {
    fn of(problem: &Problem) -> Self {
        let mut facts = Self { events: problem.search().collect(), ..Self::default() };
        let (name, mut sizes, mut moves) = (|node: Node| problem.space().name(node), vec![0], None);
        for &event in &facts.events {
            match event {
                Event::Dequeue { node, .. } => facts.dequeues.push(name(node)),
                Event::Enqueue { node, from, dist } => {
                    facts.enqueues += 1;
                    sizes.extend((from.is_none() && !facts.dequeues.is_empty()).then_some(0));
                    if facts.distances.contains_key(&name(node)) {
                        continue;
                    }
                    facts.distances.insert(name(node), dist);
                    facts.parents.insert(name(node), from.map_or("none".to_owned(), name));
                    *sizes.last_mut().unwrap() += 1;
                    if sizes.len() == 1 && problem.goals().contains(&node) {
                        moves.get_or_insert(dist as usize);
                    }
                }
                _ => {}
            }
        }
        facts.answer = if problem.goals().is_empty() { sizes } else { moves.into_iter().collect() };
        facts
    }

    fn reached_only(&self, other: &Self) -> Vec<&String> {
        self.distances.keys().filter(|name| !other.distances.contains_key(*name)).collect()
    }

    fn gives(&self, words: &str) -> bool {
        let figures = words.split_once(" of ").map_or(words, |(_, sizes)| sizes);
        let figures: Vec<usize> = figures.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
        // A long list shows its two ends.
        figures == self.answer || (words.contains('…') && figures[..6] == self.answer[..6])
    }
}

/// How many nodes both have, with different values.
fn differing<T: PartialEq>(first: &HashMap<String, T>, second: &HashMap<String, T>) -> usize {
    first.iter().filter(|&(name, value)| second.get(name).is_some_and(|other| other != value)).count()
}

/// Whether a sentence holds, given the parts that its pattern captures, the wrong search and the correct one.
type Check = fn(&[&str], &Facts, &Facts) -> bool;

/// Every sentence that may be said. `N` is a number, and `X` a name.
const CLAIMS: [(&str, Check); 17] = [
    ("The answer is wrong: this search gives (.+), and the correct one gives (.+)", |said, wrong, right| {
        wrong.answer != right.answer && wrong.gives(said[0]) && right.gives(said[1])
    }),
    ("This search gives (.+), as the correct one does, so .+", |said, wrong, right| {
        wrong.answer == right.answer && wrong.gives(said[0])
    }),
    ("This search gets every distance right, so .+", |_, wrong, right| wrong.distances == right.distances),
    ("This search does not get every distance right", |_, wrong, right| wrong.distances != right.distances),
    ("The correct search gives (.+)", |said, _, right| right.gives(said[0])),
    ("This input (?:hides|happens to hide) .+", |_, wrong, right| wrong.events == right.events),
    ("(?:Try |The program (?:crashes|is cut off)).+", |_, _, _| true),
    (r"it misses N \w+ that the correct search reaches: X gets no distance", |said, wrong, right| {
        let missed = right.reached_only(wrong);
        missed.len().to_string() == said[0] && missed.iter().any(|name| *name == said[1])
    }),
    (r"it reaches N \w+ that the correct search does not: X gets a distance", |said, wrong, right| {
        let extra = wrong.reached_only(right);
        extra.len().to_string() == said[0] && extra.iter().any(|name| *name == said[1])
    }),
    (r"it gives N \w+ a wrong distance: X gets distance N, not N", |said, wrong, right| {
        differing(&wrong.distances, &right.distances).to_string() == said[0]
            && [wrong, right].map(|facts| facts.distances[said[1]].to_string()) == said[2..]
            && said[2] != said[3]
    }),
    (r"it gives N \w+ another parent: that of X is X, not X", |said, wrong, right| {
        differing(&wrong.parents, &right.parents).to_string() == said[0]
            && [wrong, right].map(|facts| facts.parents[said[1]].as_str()) == said[2..]
            && said[2] != said[3]
    }),
    ("it makes N enqueues?, not N", |said, wrong, right| {
        [wrong, right].map(|facts| facts.enqueues.to_string()) == said && said[0] != said[1]
    }),
    ("it dequeues in another order: step N takes X, not X", |said, wrong, right| {
        let step = said[0].parse::<usize>().unwrap() - 1;
        wrong.dequeues[..step] == right.dequeues[..step]
            && [wrong, right].map(|facts| facts.dequeues[step].as_str()) == said[1..]
            && said[1] != said[2]
    }),
    ("it happens to give every distance and parent right", |_, wrong, right| {
        wrong.distances == right.distances && wrong.parents == right.parents
    }),
    ("it gives (.+), not (.+)", |said, wrong, right| {
        wrong.answer != right.answer && wrong.gives(said[0]) && right.gives(said[1])
    }),
    ("it reads X, outside the grid, in step N", |said, wrong, _| {
        let (row, col) = wrong.events.last().unwrap().node().as_cell().unwrap();
        said[0] == format!("({row},{col})") && wrong.dequeues.len().to_string() == said[1]
    }),
    ("An array of N would overflow", |said, wrong, _| wrong.enqueues > said[0].parse().unwrap()),
];

struct Reader {
    patterns: Vec<Regex>,
    /// The claims that have been met.
    met: BTreeSet<usize>,
}

impl Reader {
    fn new() -> Self {
        let pattern = |(claim, _): &(&str, Check)| {
            let claim = claim.replace('N', "([0-9]+)").replace('X', "(?:vertex |state |cell )?(.+?)");
            Regex::new(&format!(
                "^{}$",
                claim.replacen("it ", "(?:It|Here it) ", usize::from(claim.starts_with("it ")))
            ))
        };
        Self { patterns: CLAIMS.iter().map(|claim| pattern(claim).unwrap()).collect(), met: BTreeSet::new() }
    }

    fn check(&mut self, sentences: &str, wrong: &Problem, right: &Facts) {
        let (wrong, rules) = (Facts::of(wrong), wrong.rules());
        for sentence in unescaped(sentences).trim_end_matches('.').split(". ") {
            let place = self.patterns.iter().position(|pattern| pattern.is_match(sentence)).expect(sentence);
            let found = self.patterns[place].captures(sentence).unwrap();
            let said: Vec<&str> = found.iter().skip(1).flatten().map(|part| part.as_str()).collect();
            assert!(CLAIMS[place].1(&said, &wrong, right), "untrue: {sentence}\n{rules:?}");
            self.met.insert(place);
        }
    }
}

fn unescaped(markdown: &str) -> String {
    markdown.replace(r"\\", "\0").replace('\\', "").replace('\0', r"\")
}

/// Every example that is short enough, and seeded problems of every kind, all searched correctly.
fn correct_problems() -> Vec<Problem> {
    let published = |file| Fixture::parse(&std::fs::read_to_string(file).unwrap()).unwrap().problem;
    let problems = files_in(&project("traces")).into_iter().map(published).chain((0..18).map(random_problem));
    let problems = problems.map(|problem| with(&problem, None, None).unwrap());
    problems.filter(|problem| problem.search().nth(MOST_EVENTS).is_none()).collect()
}

fn with(problem: &Problem, mistake: Option<Mistake>, max_events: Option<usize>) -> Option<Problem> {
    let mut rules = problem.rules().clone();
    (rules.mistake, rules.mark, rules.max_events) = (mistake, Mark::Enqueue, max_events);
    problem.with_rules(rules).ok()
}

fn wrong_problems(right: &Problem) -> impl Iterator<Item = Problem> {
    MISTAKES.iter().filter_map(|mistake| with(right, mistake.parse().ok(), None))
}

#[test]
fn every_claim_about_a_mistakes_effect_is_true() {
    let mut reader = Reader::new();
    for problem in correct_problems() {
        let right = Facts::of(&problem);
        for wrong in wrong_problems(&problem) {
            let text = in_markdown(&wrong, Language::Pseudocode);
            reader.check(text.lines().last().unwrap(), &wrong, &right);
            assert_steps_name_only_first_distances(&text, &wrong);
        }
        if right.events.len() > MOST_EVENTS_FOR_TRIALS {
            continue;
        }
        let text = in_markdown(&problem, Language::C);
        let items =
            text.split("mistakes are common").nth(1).unwrap().lines().filter(|line| line.starts_with("- "));
        for item in items {
            let (name, effect) = common_mistake(item);
            reader.check(effect, &with(&problem, name.parse().ok(), Some(1_000_000)).unwrap(), &right);
        }
    }
    let unmet: Vec<_> =
        (0..CLAIMS.len()).filter(|place| !reader.met.contains(place)).map(|place| CLAIMS[place].0).collect();
    assert!(unmet.is_empty(), "{unmet:?}");
}

/// The name of the mistake that an item of the list is about, and what it says of its effect.
fn common_mistake(item: &str) -> (&str, &str) {
    let (name, rest) = item["- ".len()..].split_once(": ").unwrap();
    (name, rest.split_once(". ").unwrap().1)
}

/// A step names no distance but the first of a node that it dequeues or enqueues, which is what pictures show.
fn assert_steps_name_only_first_distances(walkthrough: &str, wrong: &Problem) {
    static DISTANCE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:(?:it|them) with distance|distance is|first distance,) ([0-9]+)").unwrap()
    });
    let (state, events) = (wrong.solve(), wrong.search().collect::<Vec<_>>());
    let steps: Vec<&[Event]> = events.chunk_by(|_, next| !matches!(next, Event::Dequeue { .. })).collect();
    for told in walkthrough.split("### Step ").skip(1) {
        let number: usize = told.split(':').next().unwrap().parse().unwrap();
        let moved = steps[number].iter().filter(|event| !matches!(event, Event::Skip { .. }));
        let firsts: Vec<u32> = moved.filter_map(|event| state.distance(event.node())).collect();
        for found in DISTANCE.captures_iter(told) {
            assert!(firsts.contains(&found[1].parse().unwrap()), "{told}\n{:?}", wrong.rules());
        }
    }
}

#[test]
fn a_mistake_that_runs_away_is_given_a_bound_and_no_false_total() {
    let text = in_markdown(&problem(&open_maze(12, 12)), Language::Pseudocode);
    assert_says(&text, &["Here it makes at least", "enqueues, not 144."]);
}

#[test]
fn a_stack_that_spares_the_distances_is_not_called_harmless() {
    for command in ["walk", "export --format html"] {
        run(&format!("{command} --example clrs-figure --mistake stack")).says(
            0,
            &[
                "This search gets every distance right",
                "It gives 1 vertex another parent: that of u is x, not t.",
                "It dequeues in another order: step 2 takes r, not w.",
            ],
        );
    }
}

#[test]
fn a_vertex_that_is_enqueued_again_keeps_the_distance_that_the_picture_shows() {
    run("export --format html --example clrs-figure --mistake late-mark").says(
        0,
        &[
            "Vertex x is waiting already, but not marked: enqueue it again. It keeps its first distance, 2.",
            "the correct search skips x (visited), but this one enqueues x again.",
            "Dequeue x from the front; its distance is 2, though this later entry came by 3 moves.",
        ],
    );
}
