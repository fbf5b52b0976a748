//! What a program printed, as a list of entries.
//!
//! A log comes from a few print statements. `line` reduces each line to a template with holes, `choose` decides
//! from a sample which template is the dequeue, and `source` takes the entries from its lines.

mod choose;
mod crash;
mod distances;
mod line;
mod pattern;
mod source;

use foldhash::HashSet;

pub(super) use self::choose::is_in_own_order;
use self::choose::{Candidate, Chooser};
pub(super) use self::pattern::Pattern;
use self::source::Take;
use super::tokens::{Case, Lexicon};
use crate::check::steps::{Entry, Exit, Log, NO_DISTANCE, Readings, Wording};
use crate::problem::Problem;
use crate::space::{Axes, Names};
use crate::support::Result;
use crate::support::text::{counted, grouped, printable, series};

pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub problem: &'a Problem,
    pub names: Names<'a>,
    /// Reading stops here, since no correct search goes on for so long.
    pub most_entries: usize,
}

impl Reader<'_> {
    pub fn by_pattern(&self, pattern: &str) -> Result<Readings> {
        let lexicon = Lexicon::new(self.names, Case::Exact);
        let entries = Pattern::new(pattern, &lexicon)?;
        let mut log = self.log(entries.entries(self.text, &lexicon, self.most_tokens()), &lexicon);
        (log.manner, log.wording) =
            (format!("from the lines like `{}`", printable(pattern)), Wording::Dequeue);
        Ok(Readings { logs: Vec::from_iter((!log.entries.is_empty()).then_some(log)), listings: Vec::new() })
    }

    pub fn by_shape(&self) -> Readings {
        // Letter case tells a vertex from a word, so it is ignored only where nothing is found otherwise.
        let readings = self.under(Case::Exact);
        if readings.is_empty() { self.under(Case::Any) } else { readings }
    }

    fn under(&self, case: Case) -> Readings {
        let lexicon = Lexicon::new(self.names, case);
        let sample = choose::sample(self.text, &lexicon, 2 * self.most_entries);
        let mut chosen = Chooser { lexicon: &lexicon, problem: self.problem }.choose(&sample);
        let mut readings =
            Readings { logs: Vec::new(), listings: distances::bare(&sample, self.names.space) };
        let explain = |candidate: &mut Candidate<'_, '_>| {
            candidate.source.explain_numbers(candidate.lines, &lexicon, self.problem)
        };
        let Some(numbers) = chosen.iter_mut().map(explain).collect::<Vec<_>>().into_iter().next() else {
            return readings;
        };

        let (mut used, mut sections) = (0, Vec::new());
        let entries = line::lines(self.text, &lexicon, self.most_tokens()).flat_map(|line| {
            let entries: Vec<Entry> =
                chosen.iter().flat_map(|candidate| candidate.source.entries(&line, &lexicon)).collect();
            used += usize::from(!entries.is_empty());
            if !entries.is_empty()
                && sections.len() < 2
                && sections.last().is_none_or(|&(last, _)| last != line.heading.1)
            {
                sections.push((line.heading.1, line.number));
            }
            entries
        });
        let mut log = self.log(entries, &lexicon);
        let main = &mut chosen[0];
        log.wording = main.wording;
        log.notes.extend(numbers.unexplained);
        if main.source.only_line.is_some() {
            log.notes.push(format!(
                "Of the lines of that shape, only line {} was checked. A table needs a row of headings.",
                log.entries[0].line
            ));
        }
        self.describe(&mut log, main, used);
        readings.listings.splice(..0, distances::named(&log, self.text, self.problem));
        let without_distances = numbers.is_doubtful.then(|| {
            let mut log = log.clone();
            log.entries.iter_mut().for_each(|entry| entry.dist = None);
            log.notes.extend(numbers.if_not_distance);
            main.source.distance = None;
            self.describe(&mut log, main, used);
            log
        });
        for log in std::iter::once(log).chain(without_distances) {
            let shorter = self.without_sequel(&log, sections.get(1).map(|&(_, line)| line));
            readings.logs.extend(std::iter::once(log).chain(shorter));
        }
        readings
    }

    fn most_tokens(&self) -> usize {
        8 * self.most_entries
    }

    fn log(&self, mut entries: impl Iterator<Item = Entry>, lexicon: &Lexicon<'_>) -> Log {
        let mut log = Log { entries: entries.by_ref().take(self.most_entries).collect(), ..Log::default() };
        (log.exit, log.unknown_names) =
            (Exit::shown_in(self.text, self.names.space), lexicon.unknown_names.borrow().clone());
        if entries.next().is_some() {
            log.exit = Exit::CutOff;
            log.notes.push(format!(
                "Reading stopped at {} entries, more than a correct search has here.",
                grouped(self.most_entries)
            ));
        }
        log
    }

    fn describe(&self, log: &mut Log, main: &Candidate<'_, '_>, used_lines: usize) {
        let space = self.names.space;
        let (mut values, holes): (_, &[&str]) = match main.source.width {
            2 if space.is_grid() && self.names.coordinates.axes == Axes::Xy => {
                (vec!["an x".to_owned(), "a y".to_owned()], &["{col}", "{row}"])
            }
            2 if space.is_grid() => (vec!["a row".to_owned(), "a column".to_owned()], &["{row}", "{col}"]),
            _ => (vec![format!("a {}", if space.is_grid() { "label" } else { space.noun() })], &["{node}"]),
        };
        if log.entries.iter().any(|entry| entry.dist.is_some()) {
            values.push("a distance".to_owned());
        }
        let part = match main.source.take {
            Take::Last => ", the last of its list",
            _ => "",
        };
        let others = crate::support::text::lines(self.text).filter(|line| !line.trim().is_empty()).count()
            - used_lines;
        let others = (others > 0).then(|| format!(", passing over {}", counted(others, "other line")));
        log.manner = format!("each {}{part}{}", series(&values, "and"), others.unwrap_or_default());
        let model = main.lines.iter().filter(|line| main.source.span(line).is_some()).take(2).last();
        log.template = model.map(|line| printable(&main.source.pattern(line, holes)).into_owned());
    }

    /// The log less last lines that have the shape of entries, but are the answer, the path, the distances once
    /// more, or another search under a heading of its own. That can clear a program, but never blame it.
    fn without_sequel(&self, log: &Log, second_section: Option<usize>) -> Option<Log> {
        let (entries, problem) = (&log.entries[..], self.problem);
        // A log of the one line `2 0` may be a node and its distance.
        if let [first, second] = entries
            && first.line == second.line
            && log.unknown_name(second.node).or(self.names.space.label(second.node)) == Some("0")
        {
            return Some(Log { entries: vec![*first], must_be_valid: true, ..log.clone() });
        }
        let mut seen = HashSet::default();
        let is_new = |entry: &Entry| {
            entry.dist != Some(NO_DISTANCE)
                && self.names.space.contains(entry.node)
                && seen.insert(entry.node)
        };
        let first_old = entries.iter().map(is_new).position(|is_new| !is_new)?;
        let moves = (!problem.goals().is_empty()).then(|| problem.solve().outcome().ok()?.moves);
        let moves = moves.map(|moves| moves.map_or(-1, i64::from));

        let (last, above) = entries.split_last()?;
        let number = log
            .unknown_name(last.node)
            .or(self.names.space.label(last.node))
            .and_then(|name| name.parse().ok());
        let is_answer = number.is_some_and(|number: i64| {
            let is_count = number == above.len() as i64 && log.unknown_name(last.node).is_some();
            last.dist.is_none()
                && (is_count
                    || moves.is_some_and(|moves| number == moves || (number == moves + 1 && moves >= 0)))
        });
        let path_start = moves.and_then(|moves| entries.len().checked_sub(usize::try_from(moves).ok()? + 1));
        let path_start = path_start.filter(|&start| {
            Log::path_among(&entries[start..], problem)
                .is_some_and(|path| problem.is_goal(path[path.len() - 1]))
        });
        let said = |entries: &[Entry]| {
            let reached = entries.iter().filter(|entry| entry.dist != Some(NO_DISTANCE));
            let mut said: Vec<_> = reached.map(|entry| (entry.node, entry.dist)).collect();
            said.sort_unstable();
            said
        };
        let (head, tail) = entries.split_at(first_old);
        let (end, what) = match path_start {
            Some(start) => (start, "the path"),
            None if is_answer => (above.len(), "the answer"),
            None if last.dist.is_some() && said(head) == said(tail) => (first_old, "a list of the distances"),
            None if second_section == Some(tail[0].line) && head.len() > 1 => {
                (first_old, "another run, and was not checked")
            }
            None => return None,
        };
        entries[..end].last().filter(|entry| entry.line != entries[end].line)?;
        let mut shorter = Log { entries: entries[..end].to_vec(), must_be_valid: true, ..log.clone() };
        shorter.notes.push(format!("What begins on line {} was taken for {what}.", entries[end].line));
        Some(shorter)
    }
}
