//! Somebody's own program as the player's scripts read it: its searches, its statements, and the moments that go
//! through both. `timeline.js` and `program.js` describe the data.

use std::io::Write;
use std::ops::Range;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::data::Player;
use crate::problem::{Change, DryRun, Place, Problem, StepRange, Watched};
use crate::render::dry_run::{self, Deed, Timeline};
use crate::render::picture::Scene;
use crate::space::{DEFAULT_MAX_LIST, Space};
use crate::support::text::{grouped, printable};
use crate::support::{Result, limits};
use crate::trace::write_value;

/// One position of the player: a statement, an event, or a statement with one of its events.
#[derive(Clone, Copy)]
struct Moment {
    statement: Option<usize>,
    deed: Option<Deed>,
}

/// A run that is known to fit a page.
pub(super) struct Program<'a> {
    player: Player<'a>,
    timeline: Timeline<'a>,
    moments: Vec<Moment>,
    /// The data of each picture, as JSON.
    parts: Vec<Vec<u8>>,
    /// For each search that is drawn, its picture, and what to add to an event's place in the search to get its
    /// place among that picture's events.
    drawn: HashMap<usize, (usize, isize)>,
    /// What the page leaves out.
    notices: Vec<String>,
    shows_end: bool,
}

impl<'a> Program<'a> {
    pub fn new(player: &Player<'a>, problem: &Problem, watched: &'a Watched) -> Result<Self> {
        let timeline = Timeline::new(watched);
        timeline.require(player.steps)?;
        let mut moments = moments(&timeline, player.steps);
        let fitting = fitting(&moments, watched);
        let mut notices = Vec::new();
        if fitting < moments.len() {
            notices.push(format!(
                "This run is too long for one page, which holds its first {} lines and events. The command line can export a later part.",
                grouped(fitting),
            ));
        }
        let is_last_search = !watched.is_chosen || watched.searches.end == watched.run.searches.len();
        let last_step =
            timeline.deeds.iter().map(|deed| deed.step).max().unwrap_or(watched.run.statements.len());
        let shows_end = fitting == moments.len() && player.steps.last >= last_step && is_last_search;
        moments.truncate(fitting);
        let (parts, drawn) = Default::default();
        let mut program = Self { player: *player, timeline, moments, parts, drawn, notices, shows_end };
        program.draw(problem)?;
        Ok(program)
    }

    /// Records each search as far as the moments go.
    fn draw(&mut self, problem: &Problem) -> Result<()> {
        let last_steps: HashMap<usize, usize> = self
            .moments
            .iter()
            .filter_map(|moment| moment.deed)
            .map(|deed| (deed.search, deed.step))
            .collect();
        let needed = last_steps.keys().max().map_or(0, |last| last + 1);
        for search in problem.each_search().take(needed) {
            let search = &search?;
            let Some(watched) = search.as_watched() else { continue };
            let Some(&last) = watched.searches.clone().filter_map(|it| last_steps.get(&it)).max() else {
                continue;
            };
            if !is_drawn(search.space()) {
                self.notices.push("Its maze or graph is too large to draw.".to_owned());
                continue;
            }
            let steps = StepRange { first: self.player.steps.first, last };
            let recording =
                Player { steps, scene: None, ..self.player }.record(search, search.search().map(Ok))?;
            let mut offset = -(recording.skipped_events() as isize);
            for place in watched.searches.clone() {
                self.drawn.insert(place, (self.parts.len(), offset));
                offset += watched.run.searches[place].events.len() as isize;
            }
            let mut data = Vec::new();
            recording.write(&mut data)?;
            self.parts.push(data);
        }
        self.notices.dedup();
        Ok(())
    }

    pub fn write(&self, mut out: impl Write) -> Result<()> {
        let (run, mut texts) = (self.timeline.run, Texts::default());
        let shown = || self.moments.iter().filter_map(|moment| moment.statement);
        let statements = shown().min().unwrap_or(0)..shown().max().map_or(0, |last| last + 1);
        let files: Vec<Value> =
            run.files.iter().map(|file| json!([printable(&file.name), plain(&file.text)])).collect();
        let earlier = &run.statements[..statements.start];
        let head = json!({
            "title": dry_run::title(run),
            "files": files,
            "notice": self.notices.join(" "),
            "ending": self.ending(),
            "wholeOutput": self.shows_end.then(|| plain(&run.output)),
            "earlierOutput": plain(&earlier.iter().map(|it| it.printed.as_str()).collect::<String>()),
            "earlierValues": earlier_values(run, &statements).map(|it| texts.change(it)).collect::<Vec<_>>(),
        });
        write!(out, "{{\"run\":{head},\"statements\":[")?;
        for index in statements.clone() {
            out.write_all(if index > statements.start { b"," } else { b"" })?;
            self.write_statement(index, &mut texts, &mut out)?;
        }
        out.write_all(b"],\"moments\":")?;
        self.write_moments(statements.start, &mut out)?;
        out.write_all(b",\"texts\":")?;
        write_value(&texts.0.iter().collect::<Vec<_>>(), &mut out)?;
        out.write_all(b",\"parts\":[")?;
        out.write_all(&self.parts.join(&b","[..]))?;
        Ok(out.write_all(b"]}")?)
    }

    fn ending(&self) -> String {
        let last_words = dry_run::last_words(self.timeline.run);
        match self.shows_end {
            true if last_words.is_empty() => "The program has ended.".to_owned(),
            true => last_words.join(" "),
            false => "This page holds only a part of the run, and that ends here.".to_owned(),
        }
    }

    fn write_statement(&self, index: usize, texts: &mut Texts, out: &mut impl Write) -> Result<()> {
        let (run, line) = (self.timeline.run, self.timeline.line(index));
        let statement = line.statement;
        let happened = dry_run::events_and_remark(&line, run, self.player.coordinates, DEFAULT_MAX_LIST);
        let source = format!("Line {}: {}", dry_run::place(statement.place, run), statement.source);
        let changes: Vec<_> = statement.changes.iter().map(|change| texts.change(change)).collect();
        let told = (
            texts.place(&source),
            texts.place(&happened.replace('\n', "; ")),
            statement.frame,
            texts.place(&statement.function),
            changes,
            plain(&statement.printed),
        );
        Ok(write_value(&told, out)?)
    }

    fn write_moments(&self, first_statement: usize, out: &mut impl Write) -> Result<()> {
        let run = self.timeline.run;
        let mut told = Vec::with_capacity(self.moments.len());
        for &Moment { statement, deed } in &self.moments {
            let event = deed.map(|deed| &run.searches[deed.search].events[deed.index]);
            let at =
                event.and_then(|event| event.place).or(statement.map(|index| run.statements[index].place));
            let Place { file, line } = at.unwrap_or_default();
            let played = deed.and_then(|deed| {
                let &(part, offset) = self.drawn.get(&deed.search)?;
                Some((part, deed.index.saturating_add_signed(offset) + 1))
            });
            let search = deed.filter(|deed| deed.index == 0).map(|deed| deed.search + 1);
            told.push((statement.map(|index| index - first_statement), file, line, played, search));
        }
        Ok(write_value(&told, out)?)
    }
}

/// The moments of these steps.
fn moments(timeline: &Timeline<'_>, steps: StepRange) -> Vec<Moment> {
    let is_wanted = |deed: &&Deed| (steps.first..=steps.last).contains(&deed.step);
    let mut moments = Vec::new();
    for line in timeline.lines().filter(|line| line.is_within(steps)) {
        let statement = Some(line.index);
        moments
            .extend(line.deeds.iter().filter(is_wanted).map(|&deed| Moment { statement, deed: Some(deed) }));
        if line.deeds.is_empty() {
            moments.push(Moment { statement, deed: None });
        }
    }
    let unplaced = timeline.deeds.iter().filter(|deed| deed.statement >= timeline.run.statements.len());
    moments.extend(unplaced.filter(is_wanted).map(|&deed| Moment { statement: None, deed: Some(deed) }));
    moments
}

fn is_drawn(space: &Space) -> bool {
    Scene::check_space(space, &limits::PAGE_CELLS).is_ok()
}

/// How many of the moments fit a page, beside a picture for each search among them.
fn fitting(moments: &[Moment], watched: &Watched) -> usize {
    let (mut pictured, mut parts) = (HashSet::default(), 0);
    for (count, moment) in moments.iter().enumerate().take(limits::PAGE_EVENTS.most) {
        let Some(deed) = moment.deed.filter(|_| watched.leaves_out_searches()) else { continue };
        let space = &watched.run.searches[deed.search].space;
        if is_drawn(space) && pictured.insert(deed.search) {
            parts += space.vertex_count() + space.as_graph().map_or(0, |graph| graph.edges().len());
            if pictured.len() > 1 && parts > limits::PAGE_CELLS.most {
                return count;
            }
        }
    }
    moments.len().min(limits::PAGE_EVENTS.most)
}

/// The latest value, before these statements, of each variable that they can show.
fn earlier_values<'a>(run: &'a DryRun, statements: &Range<usize>) -> impl Iterator<Item = &'a Change> {
    let frames: HashSet<usize> =
        run.statements[statements.clone()].iter().map(|it| it.frame).chain([0]).collect();
    let changes = run.statements[..statements.start].iter().flat_map(|statement| &statement.changes);
    let latest: IndexMap<_, _, RandomState> =
        changes.filter(|it| frames.contains(&it.frame)).map(|it| ((it.frame, &it.name), it)).collect();
    latest.into_values()
}

/// Lines of text that keep their breaks and tabs, and can steer nothing.
fn plain(text: &str) -> String {
    let line =
        |line: &str| line.trim_end_matches('\r').split('\t').map(printable).collect::<Vec<_>>().join("\t");
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// A run says the same few things many times, so each text is kept once.
#[derive(Default)]
struct Texts(IndexSet<String, RandomState>);

impl Texts {
    fn place(&mut self, text: &str) -> usize {
        let text = printable(text);
        self.0.get_index_of(text.as_ref()).unwrap_or_else(|| self.0.insert_full(text.into_owned()).0)
    }

    fn change(&mut self, change: &Change) -> [usize; 4] {
        let part = change.part.as_deref().unwrap_or_default();
        [change.frame, self.place(&change.name), self.place(&change.value), self.place(part)]
    }
}
