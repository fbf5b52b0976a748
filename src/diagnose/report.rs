//! A diagnosis, in words and as JSON.

use std::io::Write;

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::fix::{self, Fix, Hunk};
use super::ranking::Certainty;
use crate::probe::SourceFile;
use crate::render::page::Page;
use crate::support::Result;
use crate::support::text::{keyword, printable, shortened};
use crate::support::wording::{Audience, Words, words};
use crate::trace::Place;

/// The most that is shown of a line of source or of output, and of the lines of output.
const MOST_CHARACTERS: usize = 160;
const MOST_OUTPUT_LINES: usize = 8;
/// The lines of source that JSON lists, and that the text shows for one cause.
const MOST_PLACES: usize = 5;
const MOST_PLACES_SHOWN: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Valid,
    /// It has a queue, but is no plain search.
    Other,
    Invalid,
    /// It does not compile, or no queue was seen.
    #[default]
    Unreadable,
}

/// A cause, ready to be told.
pub(super) struct Told {
    pub cause: &'static str,
    pub claim: String,
    pub advice: String,
    pub places: Vec<Place>,
    /// The numbers of its search and its first wrong step, a sentence on that step, and the step table up to it.
    pub step: Option<(usize, usize, String, Vec<Vec<String>>)>,
}

/// How the run itself went wrong.
pub(super) struct Symptom {
    /// `wrong-answer`, `crash` or `hang`.
    pub name: &'static str,
    pub sentence: Words,
    pub place: Option<Place>,
}

#[derive(Default)]
pub(crate) struct Diagnosis {
    pub verdict: Verdict,
    pub(super) files: Vec<SourceFile>,
    pub(super) leads: Vec<Told>,
    pub(super) certainty: Option<Certainty>,
    pub(super) fix: Fix,
    pub(super) symptom: Option<Symptom>,
    /// Proved faults that do not lead.
    pub(super) asides: Vec<Told>,
    /// Lists of facts, each under a sentence.
    pub(super) facts: Vec<(String, Vec<String>)>,
    /// The lines that those facts are about.
    pub(super) places: Vec<Place>,
    pub(super) remarks: Vec<Words>,
    /// What the compiler said, if it refused the program.
    pub(super) complaint: Option<String>,
    pub(super) output: Option<String>,
    pub(super) searches: usize,
    pub(super) dequeues: usize,
    /// The command that ran the program, if it has a dry run.
    pub(super) command: Option<String>,
}

fn capitalised(clause: &str) -> String {
    let mut symbols = clause.chars();
    symbols.next().into_iter().flat_map(char::to_uppercase).chain(symbols).collect()
}

fn one_line(text: &str) -> String {
    shortened(&printable(&text.replace('\t', "    ")), MOST_CHARACTERS)
}

impl Diagnosis {
    pub fn does_not_compile(complaint: String) -> Self {
        Self { remarks: vec!["It does not compile:".into()], complaint: Some(complaint), ..Self::default() }
    }

    fn causes(&self) -> IndexSet<&'static str> {
        let names = |told: &[Told]| told.iter().map(|told| told.cause).collect::<Vec<_>>();
        names(&self.leads)
            .into_iter()
            .chain(self.symptom.as_ref().map(|it| it.name))
            .chain(names(&self.asides))
            .collect()
    }

    /// The likeliest first.
    fn source_places(&self) -> Vec<Place> {
        let own = |count: usize| self.leads.iter().flat_map(move |lead| lead.places.iter().take(count));
        let places = own(1)
            .chain(own(MOST_PLACES))
            .chain(self.symptom.as_ref().and_then(|it| it.place.as_ref()))
            .chain(&self.places);
        places.copied().collect::<IndexSet<_>>().into_iter().take(MOST_PLACES).collect()
    }

    fn claim(&self, lead: &Told) -> String {
        match self.certainty {
            Some(Certainty::Suspected) => format!("Could it be that {}?", lead.claim),
            _ => format!("{}.", capitalised(&lead.claim)),
        }
    }

    fn strength(&self) -> Option<&'static str> {
        Some(match self.certainty? {
            Certainty::Proved => "This is proved: the trace itself shows it.",
            Certainty::Suspected => "This is only suspected: the trace fits it, but no fix could be tried.",
            Certainty::Confirmed if self.leads.len() > 1 => {
                "This is confirmed: with both changes, and not with one alone, a copy of the program gave the expected answer."
            }
            Certainty::Confirmed => {
                "This is confirmed: with this change, a copy of the program gave the expected answer."
            }
        })
    }

    fn aside(&self, aside: &Told) -> String {
        let place =
            aside.places.first().map(|&place| format!(" ({})", self.place_words(place))).unwrap_or_default();
        let opening = match (&self.symptom, self.certainty) {
            (Some(_), Some(Certainty::Confirmed) | None) => {
                "There is also a real fault, but not the reason for this answer"
            }
            _ => "There is also another fault",
        };
        format!("{opening}: {}{place}. {}", aside.claim, aside.advice)
    }

    fn place_words(&self, place: Place) -> String {
        let file =
            if self.files.len() > 1 { format!(" of {}", self.files[place.file].name) } else { String::new() };
        format!("line {}{file}", place.line)
    }

    fn no_cause(&self) -> Option<&'static str> {
        if self.symptom.is_some() && self.leads.is_empty() { Some("No cause was found.") } else { None }
    }

    pub fn json(&self) -> Value {
        let mut sentences: Vec<String> = Vec::new();
        for lead in &self.leads {
            sentences.push(self.claim(lead));
            sentences.extend(lead.step.as_ref().map(|step| step.2.clone()));
            sentences.push(lead.advice.clone());
        }
        sentences.extend(self.strength().map(str::to_owned));
        sentences.extend(self.symptom.as_ref().map(|symptom| Audience::CommandLine.say(&symptom.sentence)));
        sentences.extend(self.no_cause().map(str::to_owned));
        sentences.extend(self.asides.iter().map(|aside| self.aside(aside)));
        sentences.extend(self.remarks.iter().map(|remark| Audience::CommandLine.say(remark)));
        sentences.extend(self.complaint.clone());
        sentences
            .extend(self.facts.iter().map(|(heading, facts)| format!("{heading} {}.", facts.join("; "))));
        let (places, step) = (self.source_places(), self.leads.first().and_then(|lead| lead.step.as_ref()));
        json!({
            "verdict": self.verdict,
            "causes": self.causes(),
            "certainty": self.certainty,
            "source_lines": places.iter().map(|place| place.line).collect::<Vec<_>>(),
            "source_files": places.iter().map(|place| &self.files[place.file].name).collect::<Vec<_>>(),
            "searches": self.searches,
            "dequeues": self.dequeues,
            "search": step.map(|step| step.0),
            "step": step.map(|step| step.1),
            "fix": (!self.fix.is_empty()).then(|| fix::unified(&self.files, &self.fix)),
            "output": self.output,
            "message": sentences.join(" "),
        })
    }

    /// The verdict and its first cause, as in `invalid (stack)`.
    pub fn headline(&self) -> String {
        let doubt = if self.certainty == Some(Certainty::Suspected) { "?" } else { "" };
        let cause = self.causes().first().map(|cause| format!(" ({cause}{doubt})")).unwrap_or_default();
        format!("{}{cause}", keyword(&self.verdict))
    }

    /// All that stands below the headline.
    pub fn write(&self, audience: Audience, page: &mut Page<impl Write>) -> Result<()> {
        let said = |words: Words| printable(&audience.say(words)).into_owned();
        for lead in &self.leads {
            page.paragraph(&said(self.claim(lead).into()))?;
            self.write_source(&lead.places, page)?;
            if let Some((.., sentence, rows)) = &lead.step {
                page.paragraph(&said(sentence.into()))?;
                if let [header, body @ ..] = &rows[..] {
                    page.table(&header.iter().map(String::as_str).collect::<Vec<_>>(), body)?;
                }
            }
            let if_so = if self.certainty == Some(Certainty::Suspected) { ", if so" } else { "" };
            page.paragraph(&said(words!["The fix", if_so, ": ", &lead.advice]))?;
        }
        if let Some(strength) = self.strength() {
            page.paragraph(strength)?;
            self.write_diff(page)?;
        }
        if let Some(symptom) = &self.symptom {
            let sentences = words![&symptom.sentence, " ", self.no_cause().unwrap_or_default()];
            page.paragraph(said(sentences).trim_end())?;
            self.write_source(symptom.place.as_slice(), page)?;
        }
        for aside in &self.asides {
            page.paragraph(&said(self.aside(aside).into()))?;
        }
        if !self.remarks.is_empty() {
            page.lines(&self.remarks.iter().cloned().map(said).collect::<Vec<_>>())?;
        }
        if let Some(complaint) = &self.complaint {
            page.block("text", &complaint.lines().map(printable).collect::<Vec<_>>().join("\n"))?;
        }
        for (heading, facts) in &self.facts {
            page.list_heading(heading)?;
            facts.iter().try_for_each(|fact| page.item(&said(fact.into())))?;
        }
        self.write_output(page)?;
        self.write_next_steps(page)
    }

    fn write_source(&self, places: &[Place], page: &mut Page<impl Write>) -> Result<()> {
        let (mut text, mut last_file) = (String::new(), None);
        for place in places.iter().collect::<IndexSet<_>>().into_iter().take(MOST_PLACES_SHOWN) {
            let file = &self.files[place.file];
            if self.files.len() > 1 && last_file.replace(place.file) != Some(place.file) {
                text += &format!("{}\n", printable(&file.name));
            }
            let source = String::from_utf8_lossy(&file.bytes);
            let line = source.lines().nth(place.line.saturating_sub(1)).unwrap_or_default();
            text += &format!("{:>3} | {}\n", place.line, one_line(line.trim()));
        }
        Ok(if text.is_empty() { Ok(()) } else { page.block("text", &text) }?)
    }

    fn write_diff(&self, page: &mut Page<impl Write>) -> Result<()> {
        let (hunks, mut text) = (fix::hunks(&self.files, &self.fix), String::new());
        // A line that is only added needs the line above it, to show where it goes and how far it is indented.
        let context = |hunk: &Hunk| Vec::from_iter(hunk.above.clone().filter(|_| hunk.old.is_empty()));
        let lines = hunks
            .iter()
            .flat_map(|hunk| [context(hunk), hunk.old.clone(), hunk.new.clone()].concat())
            .filter(|line| !line.trim().is_empty());
        let margin = lines
            .map(|line| line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count())
            .min()
            .unwrap_or(0);
        for of_file in hunks.chunk_by(|a, b| a.file == b.file) {
            if self.files.len() > 1 {
                text += &format!("{}\n", printable(&self.files[of_file[0].file].name));
            }
            for hunk in of_file {
                let (old, new) = hunk.lines;
                for (sign, first, lines) in
                    [(' ', old - 1, &context(hunk)), ('-', old, &hunk.old), ('+', new, &hunk.new)]
                {
                    let line = |(number, line): (usize, &String)| {
                        format!(
                            "{number:>3} {sign} {}\n",
                            printable(&line.get(margin..).unwrap_or_default().replace('\t', "    "))
                        )
                    };
                    text.extend((first..).zip(lines).map(line));
                }
            }
        }
        Ok(if text.is_empty() { Ok(()) } else { page.block("diff", &text) }?)
    }

    fn write_output(&self, page: &mut Page<impl Write>) -> Result<()> {
        let Some(output) = self.output.as_deref().map(str::trim_end) else { return Ok(()) };
        if output.is_empty() {
            return Ok(page.paragraph("It printed nothing.")?);
        }
        let mut lines: Vec<String> = output.lines().take(MOST_OUTPUT_LINES).map(one_line).collect();
        let left_out = output.lines().count() - lines.len();
        if left_out > 0 {
            lines.push(format!("… and {}", crate::support::text::counted(left_out, "more line")));
        }
        page.paragraph("It printed:")?;
        Ok(page.block("text", &lines.join("\n"))?)
    }

    fn write_next_steps(&self, page: &mut Page<impl Write>) -> Result<()> {
        let Some(command) = &self.command else { return Ok(()) };
        let (own, arguments) = command
            .split_once(" -- ")
            .map_or((&command[..], String::new()), |(own, rest)| (own, format!(" -- {rest}")));
        page.paragraph("To step through it in a browser, write its dry run and open that file:")?;
        page.block("text", &printable(&format!("{own} -o dry-run.html{arguments}")))?;
        Ok(page.paragraph(
            "With `--trace FILE` it saves a trace, which `table`, `table --per line` and `walk` open.",
        )?)
    }
}
