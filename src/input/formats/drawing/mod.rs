//! A grid as a whole text: rows of symbols or a spreadsheet, under any title, comments and judge's header.

mod margins;

use foldhash::HashSet;

use margins::{Drawing, numbers};

use crate::input::claim::{Claim, Fit};
use crate::input::legend::is_one_of;
use crate::input::reading::Reading;
use crate::input::sheet::Sheet;
use crate::input::source::{Source, is_blank};
use crate::input::symbols::{self, MARKERS, has_word, is_gap, is_known, is_solid};
use crate::input::tabular::{SAMPLE, Table, is_number, mostly, unquoted};
use crate::input::{Input, Notation, cells};
use crate::support::Result;
use crate::support::wording::{Setting, see, words};

pub(super) fn look(source: Source<'_>) -> Option<Claim<'_>> {
    let drawing = Drawing::new(source);
    let symbols = || symbols::sampled_symbols(&drawing.rows);
    let is_pure =
        symbols().all(is_known) && symbols().any(|symbol| is_solid(symbol) && !symbol.is_alphabetic());
    // What is taken for a title may be the header of another format.
    if is_pure && !drawing.has_title && drawing.numbers.is_empty() && !source.top().contains(['|', '"']) {
        return Fit::Certain.claim(|| drawing.read());
    }
    if source.wants(Notation::Grid)
        || symbols::looks_like_maze(&drawing.rows)
        || symbols::is_drawn_with_one_symbol(&drawing.rows)
    {
        return Fit::Likely.claim(|| drawing.read());
    }
    look_at_values(drawing)
}

/// Digits or letters that are run together, a map of labels, or a table of numbers.
fn look_at_values(drawing: Drawing<'_>) -> Option<Claim<'_>> {
    let table = Table::new(drawing.source);
    let width = table.usual_width();
    if width == 1 && mostly(table.rows.iter().copied(), |row| !row.trim().contains(char::is_whitespace)) {
        return Fit::Possible.claim(|| drawing.read());
    }
    let has_wall_label = drawing.rows.iter().any(|row| row.contains("-1"));
    let values =
        || drawing.rows.iter().flat_map(|row| table.separator.split(row)).filter(|value| !value.is_empty());
    let are_few = values().all(|value| matches!(value, "0" | "1" | "2" | "S" | "G"));
    // A size that fits the rows, with a start and a goal beside them, is as good as a judge's counts.
    if are_few && !drawing.numbers.is_empty() && drawing.size(&drawing.rows).1 > 2 {
        return Fit::Likely.claim(|| drawing.read());
    }
    let is_numeric = || values().all(|value| is_number(value) || is_one_of(MARKERS, value));
    let is_typical = (width > 3 && is_numeric()) || (width == 3 && are_few);
    let mut seen = HashSet::default();
    let may_be_labels =
        (has_wall_label || width > 2) && values().all(|value| value == "-1" || seen.insert(value));
    if !is_typical && !may_be_labels {
        return (width == 3 && is_numeric()).then(|| Fit::IfAsked.claim(|| drawing.read()))?;
    }
    // Lists of neighbours begin with 0, 1, 2 as well.
    let firsts =
        table.rows.iter().map(|row| table.fields(row).next().and_then(|first| first.parse::<u32>().ok()));
    let counts_up = table.rows.len() > 1
        && firsts.is_sorted_by(|a, b| a.zip(*b).is_some_and(|(a, b)| b.checked_sub(a) == Some(1)));
    let is_numeric = is_numeric();
    let mut drawing = drawing;
    match drawing.sheet() {
        Ok(sheet) if sheet.is_label_map() && (has_wall_label || is_numeric) => {
            let fit = if has_wall_label || !counts_up { Fit::Plausible } else { Fit::IfAsked };
            fit.claim(|| drawing.into_reading(sheet.into_input()?))
        }
        Ok(_) if is_typical => Fit::Plausible.claim(|| drawing.read()),
        Err(_) if are_few || (is_typical && drawing.second_maze().is_some()) => {
            Fit::Plausible.claim(|| drawing.read())
        }
        _ => None,
    }
}

impl<'t> Drawing<'t> {
    /// The first line of a second maze: blocks that each have their own size, or their own start and goal.
    fn second_maze(&self) -> Option<&'t str> {
        let mut rows: Vec<&str> = self.rows.iter().copied().filter(|row| !is_blank(row)).collect();
        // The number of cases and the size of the first may be there still.
        let header = rows
            .iter()
            .take(2)
            .take_while(|row| row.trim().len() < 8 && numbers(row).is_some_and(|found| found.len() < 3));
        rows.drain(..header.count());
        let is_size = |at: usize| {
            let heights = numbers(rows[at]).filter(|size| size.len() == 2).into_iter().flatten();
            let mut blocks =
                heights.filter(|&height| height > 1).filter_map(|height| rows[at + 1..].get(..height));
            self.size(&rows[at..=at]).1 != self.size(&rows[..1]).1
                && blocks.any(|block| self.gives_size(&rows[at..=at], block))
        };
        let is_row = |row: &str| numbers(row).is_none() && !has_word(row);
        let adjoin = |upper: &&str, lower: &&str| {
            let gap = &self.source.span(upper, lower)[upper.len()..];
            is_row(upper) && is_row(lower) && gap.matches('\n').count() < 2
        };
        let has_ends = |block: &&[&str]| {
            block.len() > 1
                && [['S', 'A', 'P'].as_slice(), &['G', 'E', 'B', 'F']]
                    .iter()
                    .all(|kind| block.iter().any(|row| row.contains(*kind)))
        };
        let blocks: Vec<&[&str]> = rows.chunk_by(adjoin).filter(|block| is_row(block[0])).collect();
        let by_ends = blocks.get(1).filter(|_| blocks.iter().all(has_ends)).map(|second| second[0]);
        (1..rows.len().min(SAMPLE * SAMPLE)).find(|&at| is_size(at)).map(|at| rows[at]).or(by_ends)
    }

    fn read(mut self) -> Result<Reading<'t>> {
        let input = self.sheet().and_then(Sheet::into_input);
        if input.as_ref().ok().is_none_or(|input| input.starts.len() > 1)
            && let Some(second) = self.second_maze()
        {
            return Err(self
                .source
                .fault(second, "this file holds several problems, and the second begins here")
                .help("keep one maze to a file"));
        }
        self.into_reading(input?)
    }

    fn into_reading(mut self, input: Input) -> Result<Reading<'t>> {
        self.ask_about_numbers(&input)?;
        self.rows.append(&mut self.frame);
        self.rows.sort_by_key(|row| row.as_ptr());
        let mut reading = Reading::new(input.noting(self.notes), Notation::Grid, self.rows);
        for line in self.numbered {
            reading.pass(
                line,
                words!["stands beside the grid and is passed over", see([Setting::Start, Setting::Goal])],
            );
        }
        Ok(reading)
    }

    /// Two or four numbers beside a grid that marks no start are likely to be its start and goal.
    fn ask_about_numbers(&self, input: &Input) -> Result<()> {
        let options = self.source.options;
        let Some(grid) = input.space.as_grid().filter(|_| input.starts.is_empty() && !options.names_start)
        else {
            return Ok(());
        };
        let numbers: Vec<i32> =
            self.numbers.iter().map(|&number| number.try_into().unwrap_or(i32::MAX)).collect();
        let (pairs @ ([_] | [_, _]), []) = numbers.as_chunks() else { return Ok(()) };
        let countings = cells::countings(grid, pairs, options);
        let Some(line) = self.numbered.last().filter(|_| !countings.is_empty()) else { return Ok(()) };
        let error = self.source.fault(line, "the numbers beside this grid could name its start and goal");
        Err(cells::proposing(error, pairs, &countings, options))
    }

    fn sheet(&mut self) -> Result<Sheet<'t>> {
        let Some(separator) = self.separator else {
            return symbols::sheet(self.source, &self.rows);
        };
        self.rows.retain(|row| !is_blank(row) || separator.split(row).count() > 1);
        // A map of labels has no blank cells, nor has one whose floor is dots, so blanks round it are no part of it.
        let is_empty = |row: &&str| separator.split(row).all(str::is_empty);
        let is_labelled = |row: &&str| !separator.split(row.trim_end_matches(is_gap)).any(str::is_empty);
        let has_dots = self.rows.iter().any(|row| separator.split(row).any(|cell| unquoted(cell) == "."));
        let is_written_out = (has_dots || self.rows.iter().any(|row| row.contains("-1")))
            && self.rows.iter().all(|row| is_empty(row) || is_labelled(row));
        if is_written_out {
            self.rows.retain(|row| !is_empty(row));
        }
        let rows = &self.rows;
        if let Some(row) = rows.first().into_iter().chain(rows.last()).find(|row| is_empty(row)) {
            let line = self.source.line_of(row);
            self.notes
                .push(format!("line {line} holds separators alone, and is read as a row of open cells"));
        }
        // After a number, an empty last field is a trailing separator and not a cell.
        let is_numeric = |row: &&str| separator.split(row.trim_end_matches(is_gap)).all(is_number);
        let widths = || rows.iter().map(|row| separator.split(row.trim_end_matches(is_gap)).count());
        let trims = rows.iter().all(is_numeric) || (is_written_out && widths().min() == widths().max());
        let cells = |row: &'t str| {
            separator.split(if trims { row.trim_end_matches([' ', '\t', ',', ';']) } else { row })
        };
        let mut sheet = Sheet::new(
            self.source,
            rows.len(),
            symbols::expected_width(rows.iter().map(|row| cells(row).count())),
        )?;
        rows.iter().try_for_each(|row| sheet.push_row(row, cells(row)))?;
        Ok(sheet)
    }
}
