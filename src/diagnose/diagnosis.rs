//! Reaches the verdict.

use super::causes::{self, Suspect};
use super::evidence::Evidence;
use super::facts;
use super::finding::{Finding, Strength};
use super::ranking::{Bench, Found, Ranking};
use super::report::{Diagnosis, Symptom, Told, Verdict};
use super::trial::{Tester, Trial};
use crate::probe::record::Verb;
use crate::probe::site::{Kind, SiteId};
use crate::probe::{Ending, Watched, case};
use crate::problem::StepRange;
use crate::render::table::Table;
use crate::support::text::{quoted, shortened};
use crate::support::wording::{Setting, Words, aside, command, either, words};
use crate::trace::Place;

/// The steps that a report shows, up to the one that went wrong.
const STEPS_SHOWN: usize = 6;
/// The tests or reads in one list of facts. More would bury the report.
const SITES_LISTED: usize = 4;
/// The reads after the search that are among the lines to look at. That leaves room for the tests that refused nodes.
const READERS_POINTED_TO: usize = 2;

/// A crash's message may hold a whole maze.
const MOST_MESSAGE_CHARACTERS: usize = 300;

impl Diagnosis {
    /// Fixes are tried only with a tester, which there is if an answer is expected.
    pub fn of(trial: &Trial<'_>, tester: Option<&mut dyn Tester>) -> Self {
        let mut diagnosis = Self {
            files: trial.files.to_vec(),
            symptom: symptom(trial),
            remarks: trial.notes.clone(),
            output: Some(trial.outcome.output.clone()),
            ..Self::default()
        };
        let bench = tester.map(|tester| Bench { files: trial.files, tester, builds: 0 });
        match &trial.watched {
            Ok(watched) if watched.has_search() => diagnosis.judge_searches(trial, watched, bench),
            Ok(watched) => diagnosis.judge_without_search(trial, watched, bench),
            Err(why) => {
                diagnosis.verdict = if trial.went_wrong() { Verdict::Invalid } else { Verdict::Unreadable };
                diagnosis.remarks.push(why.clone());
            }
        }
        diagnosis
    }

    fn judge_searches(&mut self, trial: &Trial<'_>, watched: &Watched, mut bench: Option<Bench<'_, '_>>) {
        let evidence: Vec<Evidence<'_>> =
            watched.queues.iter().map(|it| Evidence::new(trial, &watched.timeline, it)).collect();
        let mut suspects: Vec<Suspect<'_>> =
            evidence.iter().map(|evidence| Suspect::new(evidence, watched)).collect();
        self.searches = watched.searches().len();
        self.dequeues = evidence.iter().map(|evidence| evidence.queue.steps.len()).sum();
        self.command = trial.command.clone();

        let has_plain_search = suspects.iter().any(Suspect::is_plain_search);
        let mut found: Vec<Found> = Vec::new();
        for (place, suspect) in suspects.iter_mut().enumerate() {
            if !trial.went_wrong() {
                suspect.excuse(has_plain_search, bench.as_mut());
            }
            found.extend(suspect.findings().into_iter().map(|finding| (place, finding)));
        }
        // Each queue's causes are in order, and a queue with a proved fault comes before the others.
        let faulty: Vec<usize> =
            found.iter().filter(|(_, it)| it.strength == Strength::Proves).map(|it| it.0).collect();
        found.sort_by_key(|(queue, _)| !faulty.contains(queue));
        self.rank(trial, watched, found, bench);

        let main = suspects.iter().max_by_key(|it| (it.other_kind.is_none(), it.evidence.queue.steps.len()));
        let main = main.expect("there is a search").evidence;
        self.remarks.push(facts::seen(main, self.searches, self.dequeues).into());
        self.remarks
            .extend(suspects.iter().flat_map(|suspect| suspect.remarks(suspects.len() > 1)).map(Words::from));
        if evidence.iter().any(|it| it.queue.searches.iter().any(|search| search.is_cut)) {
            self.remarks.push(
                "The recording ended at its cap, so only the beginning of the search was looked at.".into(),
            );
        }
        self.verdict = if trial.went_wrong() || !self.leads.is_empty() {
            Verdict::Invalid
        } else if suspects.iter().all(|suspect| suspect.other_kind.is_some()) {
            Verdict::Other
        } else {
            Verdict::Valid
        };
        self.remark_on_answer(trial);
        if self.verdict == Verdict::Valid {
            self.remarks.insert(0, "Nothing went wrong on this input.".into());
            self.add_facts(
                "Another input may still fail. On this one:",
                facts::unexercised(main, self.searches),
            );
        } else if self.leads.is_empty() && trial.went_wrong() {
            self.show_facts(main);
        }
    }

    fn judge_without_search(&mut self, trial: &Trial<'_>, watched: &Watched, bench: Option<Bench<'_, '_>>) {
        let timeline = &watched.timeline;
        // A loop that was not seen to run may have run after the recording ended.
        let idle = if watched.is_cut() { None } else { causes::idle_search_loop(timeline) };
        if timeline.code.language.is_some() {
            self.command = trial.command.clone();
        }
        let found = causes::no_search(timeline, trial).map(|finding| (0, finding));
        self.rank(trial, watched, found.into_iter().collect(), bench);
        let is_judged = trial.expected.is_some() && (idle.is_some() || !self.leads.is_empty());
        let was_stopped = matches!(trial.outcome.ending, Ending::Stopped(_));
        self.verdict = if was_stopped || (trial.went_wrong() && is_judged) {
            Verdict::Invalid
        } else if is_judged {
            Verdict::Valid
        } else {
            Verdict::Unreadable
        };
        self.remarks.push(match self.verdict {
            _ if was_stopped => "No search was seen before that.".into(),
            Verdict::Unreadable if watched.is_cut() => {
                "The recording ended at its cap before any search was seen. Try a smaller input.".into()
            }
            Verdict::Unreadable => no_queue(),
            _ => "On this input the search never takes a step, so only the answer is judged.".into(),
        });
        if trial.expected.is_some() {
            self.remark_on_answer(trial);
        }
    }

    fn rank(
        &mut self,
        trial: &Trial<'_>,
        watched: &Watched,
        found: Vec<Found>,
        bench: Option<Bench<'_, '_>>,
    ) {
        let ranking = match bench {
            Some(mut bench) if trial.went_wrong() => Ranking::by_trying(found, &mut bench),
            // A command has no source to change, and so its suspicions stay suspicions.
            None if trial.went_wrong() && trial.expected.is_some() => Ranking::untried(found),
            _ => Ranking::of_proofs(found),
        };
        let tell = |(queue, finding): Found| tell(watched, queue, finding);
        self.leads = ranking.leads.into_iter().map(tell).collect();
        self.asides = ranking.asides.into_iter().map(tell).collect();
        (self.certainty, self.fix) = (ranking.certainty, ranking.fix);
    }

    fn remark_on_answer(&mut self, trial: &Trial<'_>) {
        if trial.expected.is_none() && !trial.went_wrong() {
            self.remarks.push(words![
                "The answer is not judged. If it is wrong, give the right one with ",
                Setting::Expect,
                "."
            ]);
        } else if !trial.went_wrong() {
            self.remarks.push("The answer is as expected.".into());
        }
    }

    fn add_facts(&mut self, heading: &str, facts: Vec<String>) {
        if !facts.is_empty() {
            self.facts.push((heading.to_owned(), facts));
        }
    }

    /// With no cause to name, a student may still see the fault in what the search did.
    fn show_facts(&mut self, evidence: &Evidence<'_>) {
        let (unreached, readers) = (facts::unreached(evidence), facts::later_readers(evidence));
        let never_true: Vec<SiteId> =
            facts::one_sided_tests(evidence).into_iter().filter(|it| !it.1).map(|it| it.0).collect();
        let is_equality = |&&test: &&SiteId| evidence.code.text(test).contains("==");
        let sites = never_true
            .iter()
            .filter(is_equality)
            .chain(readers.iter().take(READERS_POINTED_TO))
            .chain(unreached.iter().map(|it| &it.0));
        self.places = sites.filter_map(|&site| evidence.code.place(site)).collect();
        self.add_facts(
            "These nodes were tried and never reached:",
            unreached.into_iter().map(|it| it.1).collect(),
        );
        let describe = |sites: &[SiteId]| {
            sites.iter().take(SITES_LISTED).map(|&site| facts::describe(evidence, site)).collect()
        };
        self.add_facts("These tests in the search were never true:", describe(&never_true));
        self.add_facts("After the search, its results are read by:", describe(&readers));
    }
}

fn no_queue() -> Words {
    let printing = words![
        " If it keeps its queue in a way that the probe does not know, print `bfs push ENTRY` and `bfs pop ENTRY` \
         from it, and use ",
        command("run -- COMMAND"),
        "."
    ];
    words![
        "No queue was seen. If the program reads input, give that with ",
        case::input_setting(),
        ".",
        either(printing, " It may also keep its queue in a way that the probe does not know.")
    ]
}

fn tell(watched: &Watched, queue: usize, finding: Finding) -> Told {
    let step = finding.step.map(|(step, what)| {
        let own = &watched.queues[queue].queue;
        let (search, all) = (own.search_of(step), watched.searches());
        let number = all.iter().position(|&it| it == (queue, search)).unwrap_or(0) + 1;
        let step = step - own.searches[search].steps.start + 1;
        let of_search = if all.len() > 1 { format!(" of search {number}") } else { String::new() };
        let steps = StepRange { first: (step + 1).saturating_sub(STEPS_SHOWN), last: step };
        let rows = Table { steps, ..Table::default() }
            .dry_run_rows(&watched.dry_run_of((queue, search)).into(), None);
        (number, step, format!("It first shows in step {step}{of_search}: {what}."), rows.unwrap_or_default())
    });
    let places = finding.sites.iter().filter_map(|&site| watched.timeline.code.place(site)).collect();
    Told { cause: finding.cause, claim: finding.claim, advice: finding.advice, places, step }
}

fn symptom(trial: &Trial<'_>) -> Option<Symptom> {
    let brief = |text: &str| quoted(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    let (name, sentence, place) = match &trial.outcome.ending {
        Ending::Crashed { message, place } => (
            "crash",
            format!("The program crashes with `{}`.", shortened(message, MOST_MESSAGE_CHARACTERS)).into(),
            place.or_else(|| last_place(trial, false)),
        ),
        Ending::Stopped(why) => {
            let sentence = words![
                format!("The program did not end, and was stopped {why}. If the input is only large, raise "),
                Setting::Timeout,
                aside(words![" or ", Setting::Memory]),
                "."
            ];
            ("hang", sentence, last_place(trial, true))
        }
        Ending::Finished if trial.has_wrong_answer => {
            let (output, expected) = (&trial.outcome.output, trial.expected.unwrap_or_default());
            let sentence = match super::answer::first_difference(output.trim(), expected.trim(), true) {
                _ if output.trim().is_empty() => {
                    format!("The program prints nothing where {} is expected.", brief(expected))
                }
                Some((own, right)) if output.trim().lines().count() == expected.trim().lines().count() => {
                    format!("The program prints {} where {} is expected.", brief(own), brief(right))
                }
                _ => format!("The program prints {} where {} is expected.", brief(output), brief(expected)),
            };
            ("wrong-answer", sentence.into(), None)
        }
        Ending::Finished => return None,
    };
    Some(Symptom { name, sentence, place })
}

/// Where the record ends: the statement that crashed, or the loop that was still running.
fn last_place(trial: &Trial<'_>, is_loop: bool) -> Option<Place> {
    let watched = trial.watched.as_ref().ok()?;
    let (code, record) = (&watched.timeline.code, &watched.timeline.record);
    let is_whole = !watched.is_cut() && record.all().all(|(_, operation)| operation.verb != Verb::Silenced);
    let mut latest = record.all().rev().map(|(_, operation)| operation);
    match is_loop {
        true => {
            code.place(latest.find(|it| it.verb == Verb::Silenced && code[it.site].kind == Kind::Loop)?.site)
        }
        false if is_whole => code.place(latest.find(|it| it.verb == Verb::Statement)?.site),
        false => None,
    }
}
