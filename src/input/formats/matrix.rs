//! Adjacency matrices, perhaps with names, a size above and a start below.

use foldhash::HashSet;

use crate::input::claim::{Claim, Fit};
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::input::square::{self, weight};
use crate::input::tabular::{self, Separator, Table, is_number, unquoted};
use crate::input::{Notation, graphs, numbering};
use crate::support::Result;
use crate::support::text::{counted, quoted};

pub(super) fn look(source: Source<'_>) -> Option<Claim<'_>> {
    let mut table = Table::new(source);
    let (is_sized, start) = take_size(&mut table);
    let has_names = has_both_names(&table);
    let (height, last) = (table.rows.len(), *table.rows.last()?);
    let is_square = cells(&table, last).len() == height;
    let is_named = || {
        let is_row = |row: &&str| matches!(&cells(&table, row)[..], [name, values @ ..] if is_name(name) && values.len() == height && !values.iter().any(is_name));
        (is_sized || height > 2) && table.rows.iter().all(is_row)
    };
    let has_infinity = || {
        let rows = || table.rows.iter().map(|row| cells(&table, row));
        square::infinity(rows())
            .is_some_and(|infinity| rows().enumerate().all(|(at, row)| row.get(at) == Some(&infinity)))
    };
    let fit = match () {
        () if has_names || is_named() || (is_square && height > 2 && has_infinity()) => Fit::Likely,
        // Separators alone make no row of the table, and a header row makes one too many.
        () if cells(&table, last).len() + 1 >= height || source.wants(Notation::Matrix) => Fit::IfAsked,
        () => return None,
    };
    fit.claim(move || {
        let mut reading = if has_names { read_named(&table) } else { read_unsure(table) }?;
        reading.used = source.statements.into();
        let input = &mut reading.input;
        if let Some(start) = start {
            input.starts.extend(input.space.node(start));
            let role = if input.starts.is_empty() {
                "is no vertex, and is passed over"
            } else {
                "is taken for the start"
            };
            input.note(format!("the last line, {}, {role}", quoted(start)));
        }
        Ok(reading)
    })
}

/// Takes off a first line that gives the size, and under such a size a last line that names a start.
fn take_size<'t>(table: &mut Table<'t>) -> (bool, Option<&'t str>) {
    let [top, rows @ .., last] = &table.rows[..] else { return (false, None) };
    let sizes: Vec<&str> = table.fields(top).take(3).collect();
    let has_size = |size: usize| {
        sizes.len() <= 2
            && sizes.len() != size
            && sizes.iter().all(|field| numbering::index(field) == Some(size))
    };
    let start = Some(last.trim())
        .filter(|_| has_size(rows.len()) && table.width(last) == 1 && last.trim().len() < rows.len());
    let is_sized = start.is_some() || has_size(rows.len() + 1);
    if is_sized {
        table.rows =
            tabular::Rows::All(&table.source.statements[1..table.rows.len() - usize::from(start.is_some())]);
    }
    (is_sized, start)
}

fn is_name(field: &&str) -> bool {
    weight(field).is_none()
}

fn read_named<'t>(table: &Table<'t>) -> Result<Reading<'t>> {
    read(table, Some(table.rows[0]), &table.rows[1..], Rows::Named)
}

/// Reads a matrix that may have names above it or beside it.
fn read_unsure(table: Table<'_>) -> Result<Reading<'_>> {
    // An unnamed row of separators alone is a vertex with no edges.
    let is_empty = |line: &&str| {
        table.separator.split(line).count() > 1 && table.separator.split(line).all(str::is_empty)
    };
    let mut rows: Vec<&str> =
        table.source.lines.iter().copied().filter(is_empty).chain(table.rows.iter().copied()).collect();
    rows.sort_by_key(|row| row.as_ptr());
    let header = cells(&table, rows[0]).iter().skip(1).any(is_name).then(|| rows.remove(0));
    let is_named =
        |row: &&str| cells(&table, row).first().is_some_and(|name| is_name(name) || name.ends_with(':'));
    read(&table, header, &rows, if rows.iter().all(is_named) { Rows::Named } else { Rows::Bare })
}

#[derive(Clone, Copy, PartialEq)]
enum Rows {
    Named,
    Bare,
}

fn read<'t>(table: &Table<'t>, header: Option<&'t str>, rows: &[&'t str], kind: Rows) -> Result<Reading<'t>> {
    let (size, names) = (rows.len(), usize::from(kind == Rows::Named));
    let row_names: Vec<&str> = rows
        .iter()
        .flat_map(|row| table.separator.split(row).take(names))
        .map(|name| name.trim_end_matches(':'))
        .collect();
    let columns = header.map(|header| without_trailing_blanks(cells(table, header), 0));
    if let Some(columns) = &columns
        && !(columns.len() == size + 1 || (columns.len() == size && columns.first() != Some(&"")))
    {
        let named = counted(columns.iter().filter(|name| !name.is_empty()).count(), "name");
        return Err(table
            .source
            .fault(table.rows[0], format!("{named} stand above {}", counted(size, "row")))
            .help("give the matrix a row for each column"));
    }
    square::read(
        table.source,
        rows.iter().map(|row| without_trailing_blanks(cells(table, row).split_off(names), size)),
        (kind == Rows::Named).then_some(&row_names),
        columns.as_ref().map(|columns| &columns[columns.len() - size..]),
    )
}

fn without_trailing_blanks(mut fields: Vec<&str>, least: usize) -> Vec<&str> {
    fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1).max(least));
    fields
}

fn cells<'t>(table: &Table<'t>, line: &'t str) -> Vec<&'t str> {
    let digits = line.trim();
    if table.separator == Separator::Spaces
        && digits.len() == table.rows[table.rows.len() - 1].trim().len()
        && digits.bytes().all(|byte| byte.is_ascii_digit())
    {
        return (0..digits.len()).map(|at| &digits[at..=at]).collect();
    }
    table.separator.split(line).collect()
}

/// Whether the first row and the first column name the same vertices, or nearly so under an empty corner.
fn has_both_names(table: &Table<'_>) -> bool {
    let [top, rows @ ..] = &table.rows[..] else { return false };
    let top = without_trailing_blanks(table.separator.split(top).collect(), 0);
    if rows.len() < 2 || top.len() < 2 {
        return false;
    }
    let has_corner = unquoted(top[0]).is_empty();
    let is_cell = |field: &str| weight(field).is_some();
    let has_cells = || has_corner && rows.iter().all(|row| table.separator.split(row).skip(1).all(is_cell));
    let has_words = !top[1..].iter().any(|name| is_number(name)) && graphs::end_columns(&top).is_none();
    if top.len() > 2 && has_words && has_cells() {
        return true;
    }
    let is_square = top.len() == rows.len() || (top.len() == rows.len() + 1 && !is_number(top[0]));
    if !is_square || table.separator.split(rows[0]).count() <= rows.len() {
        return false;
    }
    let columns: HashSet<String> =
        top[top.len() - rows.len()..].iter().map(|name| unquoted(name).into_owned()).collect();
    let in_lower_case: HashSet<String> = columns.iter().map(|name| name.to_lowercase()).collect();
    let firsts = rows.iter().filter_map(|row| table.separator.split(row).next());
    let named = firsts
        .filter(|name| in_lower_case.contains(&unquoted(name.trim_end_matches(':')).to_lowercase()))
        .count();
    columns.len() == rows.len() && (named == rows.len() || (2 * named >= rows.len() && has_cells()))
}
