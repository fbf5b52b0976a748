//! The ways to divide printed values into entries: is `0 1 2` three vertices, or a cell and its distance?

use super::fields::Value;
use super::lines::{Line, Printed};
use super::{Entry, Log};
use crate::problem::Problem;
use crate::space::{Axes, Coordinates, Node};

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Name,
    /// Two numbers.
    Cell,
    Distance,
    /// Goes up by one from entry to entry.
    Counter,
}

#[derive(Clone)]
struct Layout {
    parts: Vec<Part>,
    /// Whether each line is one entry. If not, a line holds any number of them.
    is_one_to_a_line: bool,
}

impl Layout {
    fn width(&self) -> usize {
        self.parts.len() + usize::from(self.parts.contains(&Part::Cell))
    }
}

struct Reader<'a> {
    printed: Printed,
    problem: &'a Problem,
    coordinates: Coordinates,
}

/// The readings, likeliest first, in groups that are equally likely. Each is made only when it is asked for.
pub(super) fn readings(
    printed: Printed,
    problem: &Problem,
    coordinates: Coordinates,
) -> impl Iterator<Item = Vec<Log>> {
    let reader = Reader { printed, problem, coordinates };
    reader.layouts().into_iter().map(move |layout| reader.variants(&layout))
}

impl Reader<'_> {
    fn layouts(&self) -> Vec<Layout> {
        use Part::{Cell, Counter, Distance, Name};
        let (space, lines) = (self.problem.space(), &self.printed.lines);
        let has_names = space.as_grid().is_none_or(|grid| !grid.labels().is_empty());
        let nodes = [has_names.then_some(Name), space.is_grid().then_some(Cell)].into_iter().flatten();
        let shapes = |node: Part| {
            [
                vec![node],
                vec![node, Distance],
                vec![Counter, node],
                vec![Distance, node],
                vec![Counter, node, Distance],
            ]
        };
        let mut shapes: Vec<Vec<Part>> = nodes.flat_map(shapes).collect();
        shapes.retain(|parts| !parts.contains(&Distance) || lines.iter().all(|line| line.distance.is_none()));
        shapes.sort_by_key(|parts| !matches!(parts[0], Name | Cell));

        let layout = |is_one_to_a_line: bool| {
            shapes.iter().map(move |parts| Layout { parts: parts.clone(), is_one_to_a_line })
        };
        let fits_most = |layout: &Layout| {
            2 * lines.iter().filter(|line| line.values.len() == layout.width()).count() >= lines.len()
        };
        // In a graph's log of one line, `0 1` is two vertices.
        let by_line = layout(true).filter(fits_most).filter(|_| lines.len() > 1 || space.is_grid());
        let by_line: Vec<Layout> = by_line.collect();
        // Beside one long line, a short one is more likely the answer than the only entry.
        let covers_most = |layout: &Layout| {
            lines.iter().filter(|line| line.values.len() == layout.width()).count() > 1
                || lines[0].values.len() == layout.width()
        };
        let (sure, unsure): (Vec<Layout>, Vec<Layout>) = by_line.into_iter().partition(covers_most);
        sure.into_iter().chain(layout(false)).chain(unsure).collect()
    }

    /// One layout, with and without what may be a distance, and with and without what may be the answer.
    fn variants(&self, layout: &Layout) -> Vec<Log> {
        let lines = &self.printed.lines[..];
        let has_steps = !layout.parts.contains(&Part::Distance)
            && lines.iter().any(|line| line.step.is_some() && line.distance.is_none());
        let mut logs = Vec::new();
        for step_is_distance in [true, false].into_iter().filter(|&is_distance| has_steps || !is_distance) {
            let whole = self.read(lines, layout, step_is_distance);
            let Some((last, rest)) = lines.split_last().filter(|(_, rest)| !rest.is_empty()) else {
                logs.extend(whole);
                continue;
            };
            let shorter =
                self.may_be_answer(last, layout).then(|| self.read(rest, layout, step_is_distance)).flatten();
            // If the last line ends the log as a path or a number, the rest may be wrong in its own right.
            let must_be_valid = layout.is_one_to_a_line;
            logs.extend(whole.into_iter().chain(shorter.map(|log| Log { must_be_valid, ..log })));
        }
        logs
    }

    /// Whether a last line is the length of the path, the number of nodes reached, or a path.
    fn may_be_answer(&self, line: &Line, layout: &Layout) -> bool {
        let values = &self.printed.values[line.values.clone()];
        if let &[Value::Number(number, _)] = values {
            let Ok(outcome) = self.problem.solve().outcome() else { return false };
            let moves = outcome.moves.map_or(-1, i64::from);
            return layout.width() == 1
                && [moves, moves + 1, outcome.reached as i64, self.printed.lines.len() as i64 - 1]
                    .contains(&number);
        }
        let path = Layout {
            parts: layout
                .parts
                .iter()
                .copied()
                .filter(|part| matches!(part, Part::Name | Part::Cell))
                .collect(),
            is_one_to_a_line: false,
        };
        let ends = self
            .read(std::slice::from_ref(line), &path, false)
            .and_then(|log| Some((log.entries.first()?.node, log.entries.last()?.node)));
        let runs = |from: Node, to: Node| {
            self.problem.is_start(from) && (self.problem.is_goal(to) || self.problem.goals().is_empty())
        };
        ends.is_some_and(|(first, last)| {
            first != last && (runs(first, last) || runs(last, first) && !self.problem.goals().is_empty())
        })
    }

    fn read(&self, lines: &[Line], layout: &Layout, step_is_distance: bool) -> Option<Log> {
        let mut log = Log { strangers: self.printed.strangers.clone(), ..Log::default() };
        let (width, mut used, mut counter) = (layout.width(), 0, None);
        for line in lines {
            let values = &self.printed.values[line.values.clone()];
            let fits = if layout.is_one_to_a_line {
                values.len() == width
            } else {
                values.len().is_multiple_of(width)
            };
            let entries =
                values.chunks(width).map(|values| self.entry(values, layout, line, &mut counter, &mut log));
            if let Some(entries) = fits.then(|| entries.collect::<Option<Vec<Entry>>>()).flatten() {
                let labelled = line.distance.or(line.step.filter(|_| step_is_distance));
                log.entries.extend(
                    entries.into_iter().map(|entry| Entry { dist: entry.dist.or(labelled), ..entry }),
                );
                used += 1;
            } else if fits && layout.parts.contains(&Part::Counter) {
                // Numbers that count up only for a while are no counter.
                return None;
            }
        }
        // A layout that leaves much unread is not the log's own.
        let read = log.entries.len() * width;
        let is_own = if layout.is_one_to_a_line {
            2 * used >= lines.len()
        } else {
            4 * read >= 3 * lines.iter().map(|line| line.values.len()).sum::<usize>()
        };
        log.manner = self.manner(layout, log.entries.iter().any(|entry| entry.dist.is_some()), used);
        (is_own && used > 0).then_some(log)
    }

    fn entry(
        &self,
        mut values: &[Value],
        layout: &Layout,
        line: &Line,
        counter: &mut Option<i64>,
        log: &mut Log,
    ) -> Option<Entry> {
        let mut entry = Entry::new(Node::vertex(0), None, line.number);
        for part in &layout.parts {
            match (part, *values.split_off_first()?) {
                (Part::Name, Value::Node(node) | Value::Number(_, Some(node))) => entry.node = node,
                (Part::Name, Value::Number(number, None)) if self.has_numbered_names() => {
                    entry.node = log.strangers.add(&number.to_string())
                }
                (Part::Cell, Value::Number(first, _)) => {
                    let Value::Number(second, _) = *values.split_off_first()? else { return None };
                    entry.node = self.coordinates.cell(first.try_into().ok()?, second.try_into().ok()?);
                }
                (Part::Distance, Value::Number(number, _)) => entry.dist = Some(number),
                (Part::Counter, Value::Number(number, _))
                    if counter.map_or((0..=1).contains(&number), |last| number == last + 1) =>
                {
                    *counter = Some(number)
                }
                _ => return None,
            }
        }
        Some(entry)
    }

    fn has_numbered_names(&self) -> bool {
        self.problem.space().label(self.problem.starts()[0]).is_some_and(|name| name.parse::<i64>().is_ok())
    }

    fn manner(&self, layout: &Layout, has_distances: bool, used: usize) -> String {
        let word = |part: &Part| match part {
            Part::Name if self.problem.space().is_grid() => "label",
            Part::Name => "vertex",
            Part::Cell if self.coordinates.axes == Axes::Xy => "x, y",
            Part::Cell => "row, column",
            Part::Distance => "distance",
            Part::Counter => "counter",
        };
        let mut words: Vec<&str> = layout.parts.iter().map(word).collect();
        words.extend((has_distances && !layout.parts.contains(&Part::Distance)).then_some("distance"));
        let others = self.printed.line_count - used;
        let others =
            (others > 0).then(|| format!(", passing over {}", crate::text::counted(others, "other line")));
        format!("as {}{}", words.join(", "), others.unwrap_or_default())
    }
}
