//! The quiz in a terminal: a walkthrough that asks before it tells.

use std::io::{BufRead, Read, Write};

use super::questions::{
    Fate, RIGHT, WHAT_DISTANCE, WHERE_NEXT, WHICH_NODE, WHICH_START, WRONG, asked_origin, fate_question,
    fate_words, fates,
};
use super::reasons::{Fault, node_fault, why_this_distance, why_this_fate};
use super::typed::{read_fate, read_number};
use crate::problem::{Events, Problem, Replay, Run};
use crate::render::naming::named;
use crate::render::narrator::Narrator;
use crate::render::page::Page;
use crate::render::statement;
use crate::render::walk::Walk;
use crate::search::Event;
use crate::space::{DEFAULT_MAX_LIST, Names};
use crate::support::Result;
use crate::support::text::{regex, series};

/// What shows an answer as it is given.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Echo {
    ByTerminal,
    ByQuiz,
}

/// No answer is this long, and an endless line must not fill the memory.
const LONGEST_ANSWER: u64 = 4096;

struct Quiz<'a, R: BufRead, W: Write> {
    names: Names<'a>,
    fates: Vec<Fate>,
    answers: R,
    page: Page<W>,
    echo: Echo,
    asked: usize,
    right: usize,
}

pub(crate) fn run(
    walk: &Walk,
    problem: &Problem,
    events: impl Events,
    answers: impl BufRead,
    echo: Echo,
    out: impl Write,
) -> Result<()> {
    let names = problem.names(walk.coordinates);
    let mut run = Run::new(problem, events);
    run.seek(walk.steps)?;
    let mut quiz =
        Quiz { names, fates: fates(problem), answers, page: walk.page(out), echo, asked: 0, right: 0 };
    walk.introduce_quiz(&mut quiz.page, problem)?;
    quiz.page.heading(2, "The quiz")?;
    quiz.page
        .paragraph("Answer each question and press Enter. An empty line passes, and quit ends the quiz.")?;

    let mut narrator = Narrator::new(names);
    narrator.catch_up(&run.state);
    let mut has_left = false;
    while let Some(event) = run.peek().filter(|_| run.is_within(walk.steps)) {
        if quiz.ask_about(event, &run.state)?.is_none() {
            has_left = true;
            break;
        }
        run.advance()?;
        quiz.page.paragraph(&narrator.tell(event, &run.state))?;
    }
    let outcome = run.finish()?;
    if has_left {
        quiz.page.paragraph("The quiz stops here. Thank you for trying it.")?;
    } else if walk.steps.is_all() {
        quiz.page.lines(&statement::result(problem, names, &outcome))?;
    }
    quiz.page.paragraph(&format!("Score: {} of {}.", quiz.right, quiz.asked))?;
    Ok(quiz.page.out.flush()?)
}

impl<R: BufRead, W: Write> Quiz<'_, R, W> {
    /// Asks about an event that is still to come. `None` once the student has left.
    fn ask_about(&mut self, event: Event, state: &Replay) -> Result<Option<()>> {
        let (names, name) = (self.names, named(event.node(), self.names));
        let node_hint =
            || format!("Name a {}, such as {}.", names.space.noun(), names.of(state.problem().starts()[0]));
        let judge_node = |typed: &str| Some(node_fault(names.recognise(typed)?, event, state, names));
        if event.is_dequeue() {
            self.page.heading(3, &format!("Step {}", state.counts().dequeues + 1))?;
            self.page
                .paragraph(&format!("Queue, oldest first: {}", state.queue_words(names, DEFAULT_MAX_LIST)))?;
            return self.ask(WHICH_NODE, &node_hint(), judge_node);
        }
        if event.is_start() && state.counts().dequeues > 0 {
            let is_watched = state.problem().as_watched().is_some();
            return self.ask(if is_watched { WHICH_START } else { WHERE_NEXT }, &node_hint(), judge_node);
        }
        let Some(from) = asked_origin(event) else { return Ok(Some(())) };
        let fates = self.fates.clone();
        let choices =
            series(&fates.iter().map(|&fate| fate_words(fate, names.space)).collect::<Vec<_>>(), "or");
        let question = format!("{} ({choices})", fate_question(event.node(), from, names));
        let judge = |typed: &str| {
            Some((read_fate(typed, &fates)? != event.reason()).then(|| why_this_fate(event, state, names)))
        };
        let stayed = self.ask(&question, &format!("Answer {choices}."), judge)?;
        // A node that waits twice has its distance already.
        let dist = event.dist().filter(|_| !state.has_path(event.node()));
        let (Some(()), Some(dist)) = (stayed, dist) else { return Ok(stayed) };
        self.ask(&WHAT_DISTANCE.replace("{}", &name), "Answer with a number.", |typed| {
            Some((read_number(typed)? != dist).then(|| why_this_distance(event, state, names)))
        })
    }

    /// `judge` gives `None` for an answer that it cannot read, which costs nothing.
    fn ask(
        &mut self,
        question: &str,
        hint: &str,
        judge: impl Fn(&str) -> Option<Fault>,
    ) -> Result<Option<()>> {
        self.page.paragraph(question)?;
        loop {
            write!(self.page.out, "> ")?;
            self.page.out.flush()?;
            let mut line = Vec::new();
            let has_ended = self.answers.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut line)? == 0;
            let typed = String::from_utf8_lossy(&line);
            let typed = typed.trim();
            if self.echo == Echo::ByQuiz || has_ended {
                writeln!(self.page.out, "{}", crate::support::text::printable(typed))?;
            }
            let verdict = match judge(typed) {
                _ if has_ended || line.len() as u64 == LONGEST_ANSWER => return Ok(None),
                _ if typed.is_empty() => "Passed.".to_owned(),
                Some(None) => RIGHT.to_owned(),
                Some(Some(why)) => format!("{WRONG} {why}"),
                None if regex!(r"(?i)^(q|quit|exit|stop)$").is_match(typed) => return Ok(None),
                None => {
                    self.page
                        .paragraph(&format!("That is not an answer that this question takes. {hint}"))?;
                    continue;
                }
            };
            self.asked += 1;
            self.right += usize::from(verdict == RIGHT);
            self.page.paragraph(&verdict)?;
            return Ok(Some(()));
        }
    }
}
