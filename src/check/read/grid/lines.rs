//! Tables with a line for each row: Markdown, CSV, and columns that are aligned with spaces.

use super::headings::is_heading;
use super::shape::{Grid, GridRow, MOST_COLUMNS, MOST_GRIDS};
use crate::check::read::cell::without_markup;
use crate::check::read::tokens::Lexicon;
use crate::support::text::{lines, regex};

/// A header stands near the top; the rest of a long log need not be searched for one.
const LINES_ABOVE_A_HEADER: usize = 2_000;
/// A quotation mark that is not closed within so many lines is just a mark.
const LINES_IN_A_CELL: usize = 32;
/// With the most rows, these bound the time and the memory.
pub(super) const CELLS_IN_A_ROW: usize = 10;
pub(super) const BYTES_IN_A_ROW: usize = 4_000_000;
const BYTES_IN_A_HEADER: usize = 100_000;
/// The grids share their room, but each keeps enough rows to be judged by.
const ROWS_ALWAYS_KEPT: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Markdown,
    Separated(u8),
    Aligned,
}

const STYLES: [Style; 5] = [
    Style::Markdown,
    Style::Separated(b'\t'),
    Style::Separated(b';'),
    Style::Separated(b','),
    Style::Aligned,
];

/// A grid for each line that could be a header, in each style.
pub(super) fn grids(text: &str, lexicon: &Lexicon<'_>, most_rows: usize) -> Vec<Grid> {
    let top: Vec<(usize, &str)> = filled_lines(text).take(LINES_ABOVE_A_HEADER).collect();
    let (mut grids, mut seen, mut room) = (Vec::new(), Vec::new(), CELLS_IN_A_ROW * most_rows);
    let mut is_in_ruled_table = false;
    for (place, &(line, header)) in top.iter().enumerate() {
        let next = top.get(place + 1).map_or("", |&(_, next)| next);
        // A row of a Markdown table heads nothing, whatever it holds.
        let has_rule = is_rule(next) && next.contains('|');
        is_in_ruled_table &= header.contains('|') && !has_rule;
        if is_in_ruled_table {
            continue;
        }
        is_in_ruled_table = has_rule && header.contains('|');
        for style in STYLES {
            if grids.len() == MOST_GRIDS || header.len() > BYTES_IN_A_HEADER || is_rule(header) {
                break;
            }
            let Some(cells) = split(header, style) else { continue };
            let is_ruled = style == Style::Markdown && has_rule;
            // A box drawn with `+--+` has a rule under its header too, but may have one under each row.
            let is_boxed =
                style == Style::Markdown && is_rule(next) && next.contains('+') && grids.is_empty();
            let is_header = is_ruled || is_boxed || could_be_header(&cells, split(next, style), lexicon);
            if !is_header || seen.contains(&(header, style)) {
                continue;
            }
            let has_room = |(place, row): &(usize, GridRow)| {
                room = room.saturating_sub(row.cells.len());
                room > 0 || (*place < ROWS_ALWAYS_KEPT && row.cells.len() <= MOST_COLUMNS)
            };
            let rows = rows_below(text, line, &cells, style).enumerate().take_while(has_room);
            let rows = rows.map(|(_, row)| row).collect();
            grids.push(Grid::new(GridRow { line, cells }, rows, style == Style::Markdown));
            seen.push((header, style));
        }
    }
    grids
}

fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(lines(text)).filter(|(_, line)| !line.trim().is_empty())
}

/// It is a row of headings, or it and the next row begin with one each.
fn could_be_header(cells: &[String], next: Option<Vec<String>>, lexicon: &Lexicon<'_>) -> bool {
    let is_heading = |cell: &String| is_heading(&without_markup(cell), lexicon);
    let is_sentence = cells.last().is_some_and(|last| last.ends_with('.') && last.contains(' '));
    if cells.iter().filter(|cell| !cell.is_empty()).count() < 2 || is_sentence {
        return false;
    }
    let is_turned = |next: Vec<String>| {
        next.len() == cells.len() && !next[0].is_empty() && next[0] != cells[0] && is_heading(&next[0])
    };
    (cells.len() <= MOST_COLUMNS && cells.iter().all(is_heading))
        || (is_heading(&cells[0]) && next.is_some_and(is_turned))
}

fn is_rule(line: &str) -> bool {
    // `| - | - |` is a row of dashes, where `|-|-|` is a rule.
    regex!(r"^[\s|:+=-]*[-=]{2}[\s|:+=-]*$|^\s*\|?(:?-:?\|)+(:?-:?)?\s*$|^[\s|]*(:-:?|-:)[\s|:-]*$")
        .is_match(line)
}

/// With no row below it, `|-|` is no rule but the last row, in which the queue is empty.
fn is_last_row_of_dashes(line: &str, next: Option<&str>) -> bool {
    regex!(r"^\s*\|(-\|)+\s*$").is_match(line) && !next.is_some_and(|next| next.contains('|'))
}

/// The rows below a header, up to the header of another table.
fn rows_below<'t>(
    text: &'t str,
    line: usize,
    header: &'t [String],
    style: Style,
) -> impl Iterator<Item = GridRow> {
    let mut rest = filled_lines(text).skip_while(move |&(number, _)| number <= line);
    let mut is_first = true;
    std::iter::from_fn(move || {
        loop {
            let (line, first) = rest.next().filter(|(_, first)| first.len() < BYTES_IN_A_ROW)?;
            let is_short_rule = std::mem::take(&mut is_first)
                && style == Style::Markdown
                && regex!(r"^[\s|-]+$").is_match(first);
            let mut record = first.to_owned();
            // A spreadsheet's quoted cell can go on over several lines.
            let toggles_quote = |line: &str| line.matches('"').count() % 2 == 1;
            if matches!(style, Style::Separated(_))
                && toggles_quote(first)
                && let Some(last) =
                    rest.clone().take(LINES_IN_A_CELL).position(|(_, line)| toggles_quote(line))
            {
                rest.by_ref().take(last + 1).for_each(|(_, more)| record.extend([" ", more]));
            }
            let Some(cells) = split(&record, style) else { continue };
            // With a cell left out of an aligned row, nothing says which.
            let is_whole =
                if style == Style::Aligned { cells.len() == header.len() } else { cells.len() > 1 };
            let mut below = rest.clone().map(|(_, line)| line);
            let (next, after_next) = (below.next(), below.next());
            let is_border = is_rule(first) && !is_last_row_of_dashes(first, next);
            if is_border || is_short_rule || cells == header || !(is_whole || header.len() == 1) {
                continue;
            }
            let is_next_header = style == Style::Markdown
                && next.is_some_and(|next| {
                    is_rule(next) && next.contains('|') && !is_last_row_of_dashes(next, after_next)
                });
            return if is_next_header { None } else { Some(GridRow { line, cells }) };
        }
    })
}

/// The cells of a line, if it is a row in this style.
fn split(line: &str, style: Style) -> Option<Vec<String>> {
    let cells: Vec<String> = match style {
        Style::Markdown if line.contains('|') => markdown_cells(line),
        Style::Separated(separator) if line.contains(char::from(separator)) => {
            separated_cells(line, separator)?
        }
        Style::Aligned if line.contains("  ") && !line.contains(['|', '│']) => {
            regex!(r" {2,}").split(line.trim()).map(str::to_owned).collect()
        }
        _ => return None,
    };
    (!cells.is_empty()).then(|| cells.iter().map(|cell| cell.trim().to_owned()).collect())
}

fn separated_cells(line: &str, separator: u8) -> Option<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator)
        .buffer_capacity(256)
        .from_reader(line.as_bytes());
    let (mut cells, mut open_brackets) = (Vec::<String>::new(), 0);
    // Typed by hand, `(1,0)` has no quotes round it.
    for field in &reader.records().next()?.ok()? {
        match cells.last_mut() {
            Some(cell) if open_brackets > 0 && cell.starts_with(['(', '[', '{', ' ']) => {
                cell.push(char::from(separator));
                cell.push_str(field);
            }
            _ => {
                cells.push(field.to_owned());
                open_brackets = 0;
            }
        }
        open_brackets += field.matches(['(', '[', '{']).count() as isize;
        open_brackets -= field.matches([')', ']', '}']).count() as isize;
    }
    Some(cells)
}

fn markdown_cells(line: &str) -> Vec<String> {
    let line = line.trim().trim_start_matches("> ");
    let (mut cells, mut cell) = (Vec::new(), String::new());
    let mut characters = line.strip_prefix('|').unwrap_or(line).chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '|' => cells.push(std::mem::take(&mut cell)),
            '\\' => cell.push(characters.next_if(char::is_ascii_punctuation).unwrap_or(character)),
            _ => cell.push(character),
        }
    }
    cells.extend((!cell.is_empty()).then_some(cell));
    cells
        .iter()
        .map(|cell| super::html::without_entities(&regex!(r"(?i)<br */?>").replace_all(cell, " ")))
        .collect()
}
