//! Mazes whose walls lie between the cells: `+--+` and `|`, underscores, or box-drawing characters.
//!
//! Such a drawing is a lattice. Walls run along evenly spaced lines and columns, which cross at posts.

use crate::input::claim::{Claim, Fit};
use crate::input::reading::Reading;
use crate::input::sheet::Sheet;
use crate::input::source::{Source, is_blank};
use crate::input::{Input, Notation};
use crate::space::{Node, Space};
use crate::support::text::{self, counted};
use crate::support::wording::{Setting, see, words};
use crate::support::{Result, limits};

const HORIZONTALS: &str = "-_=─━═—–";
const VERTICALS: &str = "|│┃║¦";
/// These are posts only on a line of walls.
const PLAIN_POSTS: &str = "+o.*#·•O";
/// The box-drawing characters with an arm that goes down, and those with one that goes right.
const GOING_DOWN: &str = "│┃║┌┐├┤┬┼╷╭╮┏┓┣┫┳╋╻╔╗╠╣╦╬";
const GOING_RIGHT: &str = "─━═┌└├┬┴┼╶╭╰┏┗┣┳┻╋╺╔╚╠╦╩╬";
/// The most lines of other text above the maze.
const MOST_TITLES: usize = 8;

fn is_horizontal(symbol: char) -> bool {
    symbol != ' ' && HORIZONTALS.contains(symbol)
}

fn is_vertical(symbol: char) -> bool {
    symbol != ' ' && VERTICALS.contains(symbol)
}

fn is_junction(symbol: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&symbol) && !is_horizontal(symbol) && !is_vertical(symbol)
}

fn is_stroke(symbol: char) -> bool {
    is_horizontal(symbol) || is_vertical(symbol) || is_junction(symbol)
}

/// Whether walls run along this line, and it does not just pass through cells.
fn is_ruled(line: &str) -> bool {
    let foreign = line.chars().filter(|&c| !c.is_whitespace() && !is_stroke(c) && !PLAIN_POSTS.contains(c));
    let strokes = line.chars().filter(|&symbol| is_horizontal(symbol) || is_junction(symbol)).count();
    let is_posts_alone =
        || line.trim().len() > 1 && line.trim().starts_with(['+', 'o']) && !line.contains('|');
    let mut foreign = foreign.take(strokes + 1);
    if strokes > 0 { foreign.count() < strokes } else { foreign.next().is_none() && is_posts_alone() }
}

pub(super) fn look(source: Source<'_>) -> Option<Claim<'_>> {
    source.options.walls.is_empty().then_some(())?;
    let is_drawn = |line: &&str| line.contains(is_vertical) || is_ruled(line);
    let first = source.lines.iter().take(MOST_TITLES).position(|line| is_drawn(line) && !is_title(line))?;
    // A rule may underline a title.
    let is_underline = |at: usize| {
        source.lines.get(at + 1).is_some_and(|next| !next.contains(is_vertical) && is_ruled(next))
    };
    let first =
        first + usize::from(is_underline(first) && source.lines[first].trim().chars().all(is_horizontal));
    let last = source.lines.iter().rposition(|line| is_ruled(line))?;
    let lines = source.lines.get(first..=last)?;
    let sides = lines
        .iter()
        .filter(|line| line.trim_start().starts_with(|c| is_vertical(c) || GOING_DOWN.contains(c)));
    (lines.len() > 1 && is_ruled(lines[0]) && 4 * sides.count() >= lines.len() && !is_title(lines[1]))
        .then_some(())?;
    Fit::Certain.claim(move || {
        if let Some(row) =
            source.lines.get(last + 1).filter(|line| line.trim_start().starts_with(is_vertical))
        {
            return Err(source.fault(row, "the maze has no bottom wall").help("copy the whole maze"));
        }
        // Walls of these characters may be cells after all.
        let walls =
            ["+", "-", "|", "#"].into_iter().filter(|wall| lines.iter().any(|line| line.contains(wall)));
        let input = Lattice::new(source, lines).and_then(|lattice| lattice.read());
        let input = input.map_err(|error| error.proposing(walls.map(|wall| Setting::Wall.to(wall))))?;
        Ok(Reading::new(input, Notation::Grid, lines))
    })
}

/// Whether a line begins with a word, as no line of a maze does.
fn is_title(line: &str) -> bool {
    let mut symbols = line.trim_start().chars();
    line.trim_start().starts_with("# ") || symbols.by_ref().take(2).filter(|c| c.is_alphabetic()).count() == 2
}

struct Lattice<'t> {
    source: Source<'t>,
    lines: Vec<&'t str>,
    /// The column of the left wall.
    left: usize,
    /// The lines and columns from one post to the next.
    height: usize,
    width: usize,
    cols: usize,
    /// Underscores draw a cell's floor on the line of its sides.
    has_floors: bool,
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl<'t> Lattice<'t> {
    fn new(source: Source<'t>, drawn: &[&'t str]) -> Result<Self> {
        let (top, bottom) = (drawn[0], drawn[drawn.len() - 1]);
        let has_floors = bottom.contains('_');
        let is_post = |symbol: char| is_junction(symbol) || PLAIN_POSTS.contains(symbol);
        let has_posts = top.trim_start().starts_with(is_post);
        // Without posts, a line of no walls is blank.
        let lines: Vec<&str> = text::lines(source.span(top, bottom))
            .filter(|line| !(is_blank(line) && (has_posts || has_floors)))
            .collect();
        let ruled = || (0..lines.len()).filter(|&at| is_ruled(lines[at]));
        let uprights = lines
            .iter()
            .flat_map(|line| line.chars().enumerate().filter(|&(_, c)| is_vertical(c) || is_junction(c)));
        let mut columns: Vec<usize> = uprights.map(|(column, _)| column).collect();
        for line in [top, bottom] {
            let symbols: Vec<char> = line.chars().collect();
            let corner = top.trim_start().chars().next().filter(|&corner| is_post(corner));
            let is_joint = |at: usize| match corner {
                Some(corner) => symbols[at] == corner,
                None => {
                    at > 0
                        && matches!(symbols[at - 1..], [before, ' ', after, ..] if is_horizontal(before) && is_horizontal(after))
                }
            };
            columns.extend((0..symbols.len()).filter(|&at| is_joint(at)));
        }
        let (left, right) =
            columns.iter().fold((usize::MAX, 0), |(low, high), &at| (low.min(at), high.max(at)));
        let spacing =
            |columns: &mut dyn Iterator<Item = &usize>| columns.fold(0, |width, at| gcd(width, at - left));
        let mut width = spacing(&mut columns.iter());
        // With its floors joined up, a maze need not have a wall in any inner column.
        if has_floors && !has_posts && width == right - left && width % 2 == 0 && !top.trim().contains(' ') {
            width = width.min(2);
        }
        let height = if has_floors && width == 2 { 1 } else { ruled().fold(0, gcd) };
        let is_boxed = top.contains(is_junction);
        if width == 0 || height == 0 || (!is_boxed && (width == 1 || (height == 1 && !has_floors))) {
            let is_second_top =
                |pair: &&[&str]| pair.iter().all(|line| is_ruled(line) && !line.contains(is_vertical));
            return Err(match lines.windows(2).find(is_second_top) {
                Some(pair) => source
                    .fault(pair[1], "a row is missing here, or this file holds several mazes")
                    .help("keep one whole maze to a file"),
                None => source
                    .fault(misfit(&lines), "the walls of this maze do not line up")
                    .help("make the cells equally wide and high, with spaces and no tabs"),
            });
        }
        Ok(Self { source, lines, left, height, width, cols: (right - left) / width, has_floors })
    }

    /// A line's characters from the left wall to the right one.
    fn symbols(&self, line: usize) -> Vec<char> {
        let padded = self.lines[line].chars().skip(self.left).chain(std::iter::repeat(' '));
        padded.take(self.cols * self.width + 1).collect()
    }

    /// For each column, whether a wall lies above this row.
    fn walls_above(&self, row: usize) -> Vec<bool> {
        let symbols = self.symbols(row * self.height);
        let is_wall = |cell: &[char]| match cell {
            [post] => GOING_RIGHT.contains(*post),
            _ => cell[1..].iter().any(|&symbol| is_horizontal(symbol)),
        };
        symbols.chunks_exact(self.width).map(is_wall).collect()
    }

    /// For each post, whether a wall runs down from it beside this row.
    fn walls_beside(&self, row: usize) -> Vec<bool> {
        let mut walls = vec![false; self.cols + 1];
        for line in self.lines_through(row) {
            let posts = self.symbols(line).into_iter().step_by(self.width);
            walls.iter_mut().zip(posts).for_each(|(wall, symbol)| {
                *wall |= symbol != ' ' && (is_vertical(symbol) || GOING_DOWN.contains(symbol));
            });
        }
        walls
    }

    /// The lines that show a row's sides. Box drawing needs none but that of the posts.
    fn lines_through(&self, row: usize) -> std::ops::Range<usize> {
        let top = row * self.height;
        match self.height {
            _ if self.has_floors => top + 1..top + self.height + 1,
            1 => top..top + 1,
            _ => top + 1..top + self.height,
        }
    }

    /// What is written in each cell of a row, or in the door beside it.
    fn contents(&self, row: usize, rows: usize) -> Vec<&'t str> {
        let mut contents = vec![""; self.cols];
        let doors = [(row == 0).then_some(0), (row + 1 == rows).then_some(rows * self.height)];
        for line in self.lines_through(row).chain(doors.into_iter().flatten()).map(|line| self.lines[line]) {
            for (column, (at, symbol)) in line.char_indices().enumerate() {
                let offset = column.saturating_sub(self.left);
                let is_post = offset % self.width == 0 && PLAIN_POSTS.contains(symbol);
                if !symbol.is_whitespace() && !is_stroke(symbol) && !is_post {
                    let (content, piece) = (
                        &mut contents[(offset / self.width).min(self.cols - 1)],
                        &line[at..at + symbol.len_utf8()],
                    );
                    let adjoins = content.as_bytes().as_ptr_range().end == piece.as_ptr();
                    *content = if adjoins {
                        self.source.span(content, piece)
                    } else if content.is_empty() {
                        piece
                    } else {
                        content
                    };
                }
            }
        }
        contents
    }

    fn read(&self) -> Result<Input> {
        let (rows, cols) = ((self.lines.len() - 1) / self.height, self.cols);
        limits::CELLS.check(self.lines.len().saturating_mul(cols * self.width) / 8)?;
        let mut sheet = Sheet::new(self.source, rows, cols)?;
        let (mut barriers, mut doors) = (Vec::new(), Vec::new());
        let cell = |row: usize, col: usize| Node::cell(row as i32, col as i32);
        for row in 0..rows {
            let (above, beside) = (self.walls_above(row), self.walls_beside(row));
            let below = if row + 1 == rows { self.walls_above(rows) } else { vec![true; cols] };
            for col in 0..cols {
                barriers.extend((row > 0 && above[col]).then(|| (cell(row - 1, col), cell(row, col))));
                barriers.extend((col > 0 && beside[col]).then(|| (cell(row, col - 1), cell(row, col))));
                let outer =
                    [row > 0 || above[col], col > 0 || beside[0], col + 1 < cols || beside[cols], below[col]];
                doors.extend(outer.into_iter().filter(|is_closed| !is_closed).map(|_| cell(row, col)));
            }
            sheet.push_row(self.lines[row * self.height], self.contents(row, rows).into_iter())?;
        }
        if barriers.len() == 2 * rows * cols - rows - cols {
            return Err(self
                .source
                .fault(
                    self.lines[0],
                    "every cell here is walled in, so this is a table or a frame, and no maze",
                )
                .help("for a table of values, delete the lines of dashes and put commas for the bars"));
        }
        let mut input = sheet.into_open()?;
        match doors[..] {
            _ if !input.starts.is_empty() || !input.goals.is_empty() => {}
            [] => {}
            [start, goal] => (input.starts, input.goals) = (vec![start], vec![goal]),
            _ => input.note(words![
                format!(
                    "the outer wall has {}, not two, so it gives no start and goal",
                    counted(doors.len(), "gap")
                ),
                see([Setting::Start, Setting::Goal])
            ]),
        }
        if let Space::Grid(grid) = input.space {
            input.space = grid.with_barriers(barriers)?.into();
        }
        Ok(input)
    }
}

/// The first line whose right end is not where that of the line of the first sides is.
fn misfit<'t>(lines: &[&'t str]) -> &'t str {
    let end = |line: &str| line.trim_end().chars().count();
    lines
        .iter()
        .skip(1)
        .find(|line| end(line) != end(lines[0]) && end(line) != end(lines[0]) + 1)
        .unwrap_or(&lines[0])
}
