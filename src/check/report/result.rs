//! The result for one log.

use std::io::Write;

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::impossible::Moment;
use super::unchecked::{Unchecked, listed};
use crate::check::marks::{Grade, Marks};
use crate::check::verify::Verdict;
use crate::mistakes::Mistake;
use crate::render::page::Page;
use crate::support::text::{keyword, printable};
use crate::support::wording::{Audience, Part, Setting, Words, aside, terminal_only, words};
use crate::support::{Error, Result};

/// What a [`Check`](crate::Check) found in one log.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) log: Option<String>,
    pub(crate) student: Option<String>,
    pub(in crate::check) verdict: Verdict,
    /// The number of steps in the key, where one binds.
    pub(in crate::check) total: Option<usize>,
    pub(in crate::check) entries: usize,
    pub(in crate::check) first_impossible: Option<usize>,
    pub(in crate::check) line: Option<usize>,
    pub(in crate::check) mistakes: Vec<Mistake>,
    pub(in crate::check) sentences: Vec<Words>,
    /// A caveat on how the log was read, which the class table shows too.
    pub(crate) remark: Option<String>,
    /// A key, and the drawing that it explains.
    pub(crate) drawing: Option<(&'static str, String)>,
    pub(crate) moment: Option<Moment>,
    pub(in crate::check) advice: Vec<Words>,
    pub(super) unchecked: Unchecked,
    pub(crate) marks: Option<Marks>,
    /// The student's IDs and address, under the roster's own headings.
    pub(crate) ids: Vec<(String, String)>,
}

fn add_a_line() -> Words {
    words![
        "To make a log, print one line right after each pop (on a graph, the vertex in place of r and c)",
        aside(terminal_only(", and save it with `> log.txt 2>&1`")),
        ":"
    ]
}

const PRINT_LINES: [(&str, &str); 6] = [
    ("Python:", "print(r, c, dist)"),
    ("C:", r#"printf("%d %d %d\n", r, c, dist); fflush(stdout);"#),
    ("C++:", "std::cout << r << ' ' << c << ' ' << dist << std::endl;"),
    ("Java:", r#"System.out.println(r + " " + c + " " + dist);"#),
    ("C#:", r#"Console.WriteLine($"{r} {c} {dist}");"#),
    ("JavaScript:", "console.log(r, c, dist);"),
];

impl Report {
    pub(crate) fn new(verdict: Verdict, entries: usize) -> Self {
        let (mistakes, sentences, advice) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            log: None,
            student: None,
            verdict,
            total: None,
            entries,
            first_impossible: None,
            line: None,
            mistakes,
            sentences,
            remark: None,
            drawing: None,
            moment: None,
            advice,
            unchecked: Unchecked::default(),
            marks: None,
            ids: Vec::new(),
        }
    }

    pub(crate) fn saying(verdict: Verdict, sentence: impl Into<Words>) -> Self {
        Self { sentences: vec![sentence.into()], ..Self::new(verdict, 0) }
    }

    pub(crate) fn unreadable(error: &Error) -> Self {
        Self {
            line: error.line(),
            ..Self::saying(Verdict::Unreadable, words!["It cannot be read: ", error.as_words(), "."])
        }
    }

    pub(super) fn say(&mut self, sentence: impl Into<Words>) {
        self.sentences.push(sentence.into());
    }

    /// What the check concludes.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The number of dequeues that were read.
    pub fn entries(&self) -> usize {
        self.entries
    }

    /// The first entry, counted from 1, that no correct search could have printed. Where a mistake is named, it is the
    /// first at which that shows.
    pub fn first_impossible(&self) -> Option<usize> {
        self.first_impossible
    }

    /// The line of the log that holds that entry.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The mistakes that explain the whole log, the commonest first.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The marks gained and the marks on offer, where the rules bind and the search is short enough for a sheet.
    pub fn score(&self) -> Option<(usize, usize)> {
        if self.verdict > Verdict::Invalid {
            return None;
        }
        self.marks.as_ref().map(|marks| (marks.score, marks.out_of))
    }

    /// The marks on offer, even where there is no score.
    pub(crate) fn out_of(&self) -> Option<usize> {
        self.marks.as_ref().map(|marks| marks.out_of)
    }

    /// The line and the heading of each cell of a table that was not checked, up to the first fault.
    pub fn unchecked_cells(&self) -> impl Iterator<Item = (usize, &str)> {
        self.unchecked.cells()
    }

    /// The marker knows what the sheet asks for, so it can find a fault that the verifier lets pass.
    pub(in crate::check) fn add_marks(&mut self, marks: Option<Marks>) {
        let Some(marks) = marks.filter(|_| self.verdict != Verdict::Unreadable) else { return };
        match &marks.grade {
            Grade::Wrong { line, why } if self.verdict < Verdict::Invalid => {
                self.sentences.truncate(1);
                self.say(why);
                (self.verdict, self.line, self.mistakes, self.advice) =
                    (Verdict::Invalid, *line, Vec::new(), Vec::new());
            }
            grade => {
                if matches!(grade, Grade::Unfinished) && self.verdict == Verdict::Valid {
                    self.sentences.truncate(1);
                    self.verdict = Verdict::Incomplete;
                }
                if marks.is_of_table && self.verdict != Verdict::Invalid {
                    self.sentences
                        .extend(marks.first_loss.iter().map(|loss| words!["The first lost mark: ", loss]));
                }
            }
        }
        if marks.has_only_slips && !self.mistakes.is_empty() {
            (self.mistakes, self.advice) = (Vec::new(), Vec::new());
        }
        self.sentences.extend(marks.cap.iter().map(Words::from));
        self.remark = marks.remark.map(str::to_owned).or(self.remark.take());
        self.marks = Some(marks);
    }

    /// A page of Markdown for the student. It has no more of the key than one cell.
    pub(crate) fn write_feedback(&self, student: &str, out: impl Write) -> Result<()> {
        let instead = match self.verdict {
            Verdict::Valid => "Every step is right.".to_owned(),
            Verdict::Missing | Verdict::Unreadable => {
                Audience::Document.say(Words::joined(&self.sentences, " "))
            }
            _ => "The answer has none of the sheet's columns.".to_owned(),
        };
        let marks = self.marks.as_ref().ok_or_else(|| {
            Error::new("there is no score to give feedback on").help(words![
                "check against a key or ",
                Part::Add(Setting::Exact.on()),
                ", with a search of at most 500 steps"
            ])
        })?;
        Ok(marks.write_feedback(student, self.score().is_some(), &instead, out)?)
    }

    /// The report in words for people, which may change between releases.
    pub fn message(&self) -> String {
        self.message_for(Audience::Library)
    }

    fn message_for(&self, audience: Audience) -> String {
        [self.said(audience), self.advice(audience)].concat().join(" ")
    }

    pub(super) fn said(&self, audience: Audience) -> Vec<String> {
        let remarks = self.unchecked.sentence().into_iter().chain(self.caveats()).map(Words::from);
        self.sentences.iter().cloned().chain(remarks).map(|sentence| audience.say(sentence)).collect()
    }

    fn advice(&self, audience: Audience) -> Vec<String> {
        self.advice.iter().filter_map(|advice| audience.advise(advice)).collect()
    }

    /// What a teacher should know before trusting the score.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let unread = self.marks.as_ref().map(|marks| &marks.unread).filter(|unread| !unread.is_empty());
        let unread =
            unread.map(|unread| format!("No mark is given for what cannot be read: {}.", listed(unread)));
        self.remark.iter().cloned().chain(unread).collect()
    }

    /// The steps that are right before the first error.
    fn correct(&self) -> usize {
        let total = self.total.unwrap_or(usize::MAX);
        if self.verdict == Verdict::Valid {
            total
        } else {
            self.first_impossible.map_or(self.entries, |first| first - 1).min(total)
        }
    }

    /// A student's sheet needs no lines of code, nor does a table with a fault on one line.
    fn needs_print_lines(&self) -> bool {
        self.verdict == Verdict::Unreadable
            && self.student.is_none()
            && self.line.is_none()
            && self.entries == 0
    }

    pub(super) fn members(&self) -> IndexMap<&str, Value> {
        let mut mistakes: Vec<&str> =
            self.mistakes.iter().map(|mistake| mistake.description().name).collect();
        mistakes.dedup();
        let mut message = self.message_for(Audience::CommandLine);
        if self.needs_print_lines() {
            message = format!(
                "{message} {} {}",
                Audience::CommandLine.say(add_a_line()),
                PRINT_LINES.map(|(language, code)| format!("{language} {code}")).join(" ")
            );
        }
        let mut members: IndexMap<&str, Value> =
            self.student.iter().map(|student| ("student", json!(student))).collect();
        members.extend([("log", json!(self.log)), ("verdict", json!(keyword(&self.verdict)))]);
        if self.total.is_some() || self.student.is_some() {
            members.extend([
                ("correct", json!(self.total.map(|_| self.correct()))),
                ("total", json!(self.total)),
            ]);
        }
        members.extend([
            ("entries", json!(self.entries)),
            ("first_impossible", json!(self.first_impossible)),
            ("line", json!(self.line)),
            ("mistakes", json!(mistakes)),
            ("message", json!(message)),
        ]);
        if members.contains_key("total") {
            let (score, out_of) = (self.score().map(|(score, _)| score), self.out_of());
            members.extend([("score", json!(score)), ("out_of", json!(out_of))]);
        }
        members.extend(self.ids.iter().map(|(heading, id)| (heading.as_str(), json!(id))));
        members
    }

    pub(super) fn write_text(&self, out: &mut impl Write) -> Result<()> {
        let score = self
            .total
            .map(|total| format!(" ({} of {total} steps right)", self.correct()))
            .unwrap_or_default();
        writeln!(
            out,
            "{}: {}{score}",
            printable(self.log.as_deref().unwrap_or_default()),
            keyword(&self.verdict)
        )?;
        self.write_reasons(&mut Page::text(out), Audience::CommandLine)
    }

    /// All that stands below the verdict.
    pub(crate) fn write_reasons(&self, page: &mut Page<impl Write>, audience: Audience) -> Result<()> {
        let score = self.score().filter(|_| self.marks.as_ref().is_some_and(|marks| marks.is_of_table));
        let score = score.map(|(score, out_of)| format!("Score: {score} out of {out_of}."));
        page.lines(&score.into_iter().chain(self.said(audience)).collect::<Vec<_>>())?;
        if let Some((key, drawing)) = &self.drawing {
            page.paragraph(key)?;
            page.block("text", drawing)?;
        }
        self.advice(audience).iter().try_for_each(|advice| page.paragraph(advice))?;
        if self.needs_print_lines() {
            page.paragraph(&audience.say(add_a_line()))?;
            page.block(
                "text",
                &PRINT_LINES.map(|(language, code)| format!("{language:12}{code}")).join("\n"),
            )?;
        }
        Ok(())
    }
}
