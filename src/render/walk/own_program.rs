//! The beginning and the end of the walkthrough of somebody's own program: its source, and what it printed.

use std::collections::BTreeSet;
use std::io::Write;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::handout::Pictures;
use super::terms;
use crate::problem::{DryRun, Replay, Statement, StepRange, Watched};
use crate::render::dry_run::{self, Timeline};
use crate::render::page::Page;
use crate::render::{drawing, statement};
use crate::space::{Coordinates, DEFAULT_MAX_LIST, Names};
use crate::support::Result;
use crate::support::text::{grouped, lines, printable, shortened};
use crate::support::wording::{Audience, Setting, aside, words};

/// Of a longer file, only the lines that ran are listed.
const LINES_LISTED: usize = 200;
/// Nobody reads more statements than this one by one, unless they ask for them.
const STATEMENTS_TOLD: usize = 200;
/// A longer output shows its two ends.
const OUTPUT_LINES: usize = 200;
/// The characters of its output that a step shows.
const PRINTED_IN_A_STEP: usize = 200;

pub(super) fn title(run: &DryRun) -> String {
    format!("A dry run of {}", dry_run::title(run))
}

pub(super) fn opening(page: &mut Page<impl Write>, run: &DryRun) -> Result<()> {
    page.heading(1, &title(run))?;
    if run.searches.is_empty() {
        page.paragraph("No search was found in this program, so this tells the statements that ran.")?;
    } else {
        page.paragraph("This tells what the program did when it ran, right or wrong, in these words.")?;
        terms::OF_PROGRAM.iter().try_for_each(|term| page.item(term))?;
        page.item("After \"Changed\" come the values that the step left in the program's variables.")?;
    }
    for (place, file) in run.files.iter().enumerate() {
        let ran: BTreeSet<usize> =
            run.statements.iter().filter(|it| it.place.file == place).map(|it| it.place.line).collect();
        let is_long = file.text.lines().count() > LINES_LISTED && !ran.is_empty();
        let name = printable(&file.name);
        page.heading(2, &if is_long { format!("The lines of {name} that ran") } else { name.into_owned() })?;
        let listed = (1..).zip(file.text.lines()).filter(|(number, _)| !is_long || ran.contains(number));
        let numbered =
            listed.map(|(number, line)| format!("{number:>3}  {}", plain(line)).trim_end().to_owned());
        page.block("text", &numbered.collect::<Vec<_>>().join("\n"))?;
    }
    Ok(())
}

fn plain(line: &str) -> String {
    printable(&line.replace('\t', "    ")).into_owned()
}

/// In place of the steps, for a program with no search.
pub(super) fn statements(
    page: &mut Page<impl Write>,
    watched: &Watched,
    steps: StepRange,
    audience: Audience,
) -> Result<()> {
    let (timeline, run) = (Timeline::new(watched), &*watched.run);
    let most = if steps.is_all() { STATEMENTS_TOLD } else { usize::MAX };
    page.heading(2, "The statements")?;
    for line in timeline.lines().filter(|line| line.is_within(steps)).take(most) {
        let statement = line.statement;
        let remark = dry_run::events_and_remark(&line, run, Coordinates::default(), DEFAULT_MAX_LIST);
        let printed = statement.printed.trim_end();
        let effects = [remark].into_iter().chain(statement.changes.iter().map(dry_run::change));
        let effects = effects.chain((!printed.is_empty()).then(|| format!("prints {}", printable(printed))));
        let effects: Vec<String> = effects.filter(|effect| !effect.is_empty()).collect();
        let (place, source) = (dry_run::place(statement.place, run), printable(&statement.source));
        let arrow = if effects.is_empty() { "" } else { " -> " };
        page.item(&format!("Line {place}: {source}{arrow}{}", effects.join("; ")))?;
    }
    if run.statements.len() > most {
        let left = grouped(run.statements.len() - most);
        let rest = Setting::Steps.to(format!("{}..", most + 1));
        page.paragraph(&audience.say(words![
            left,
            " more follow",
            aside(words!["; ", rest, " tells them"]),
            "."
        ]))?;
    }
    Ok(())
}

/// The values that some statements leave in the variables that they change, and what they print.
pub(super) fn effects(statements: &[Statement]) -> Vec<String> {
    let mut latest: IndexMap<String, String, RandomState> = IndexMap::default();
    for change in statements.iter().flat_map(|statement| &statement.changes).map(dry_run::change) {
        let target = change.split_once(" = ").map_or(change.as_str(), |(target, _)| target);
        latest.insert(target.to_owned(), change);
    }
    let printed: String = statements.iter().map(|statement| statement.printed.as_str()).collect();
    let mut sentences = Vec::new();
    if !latest.is_empty() {
        let values = Names::abridged(latest.len(), 2 * DEFAULT_MAX_LIST, "; ", |index| latest[index].clone());
        sentences.push(format!("Changed: {values}"));
    }
    if !printed.trim().is_empty() {
        sentences.push(format!("Printed: {}", printable(&shortened(printed.trim(), PRINTED_IN_A_STEP))));
    }
    sentences
}

pub(super) fn result(
    page: &mut Page<impl Write>,
    state: &Replay,
    names: Names<'_>,
    pictures: Option<&Pictures<'_>>,
) -> Result<()> {
    let (problem, outcome) = (state.problem(), state.outcome()?);
    page.list_heading("The result")?;
    for sentence in statement::result(problem, names, &outcome) {
        page.item(&sentence)?;
    }
    page.item(&statement::tally(state.counts(), names.space))?;
    let is_pictured = pictures.map_or(Ok(false), |pictures| pictures.result(page, state, &outcome.path))?;
    if !is_pictured && let Some(grid) = drawing::small_grid(names.space) {
        page.paragraph("The distance at which each cell was first enqueued:")?;
        page.block("text", &drawing::distances_marking(grid, names, state, &[]))?;
    }
    Ok(())
}

pub(super) fn output(page: &mut Page<impl Write>, run: &DryRun) -> Result<()> {
    page.heading(2, "What it printed")?;
    let last_words = dry_run::last_words(run);
    if !last_words.is_empty() {
        page.lines(&last_words)?;
    }
    if run.output.trim().is_empty() {
        return Ok(page.paragraph("It printed nothing.")?);
    }
    let printed: Vec<&str> = lines(&run.output).collect();
    Ok(page
        .block("text", &Names::abridged(printed.len(), OUTPUT_LINES, "\n", |index| plain(printed[index])))?)
}
