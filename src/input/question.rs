//! The one question on a maze whose symbols are not known. Each answer names the wall, the start and the goal.

use super::legend::{Legend, Symbol};
use super::source::Source;
use super::tabular::is_number;
use crate::support::text::{quoted, series};
use crate::support::wording::{Choice, Setting, Words, see, words};
use crate::support::{Error, Result};

/// A maze repeats a wall, a floor and at most two more values. A map of heights or costs repeats more.
const MOST_REPEATED: usize = 4;
/// With more values that occur once, there are too many ways to choose a start and a goal.
const MOST_LONE: usize = 3;
/// Symbols that people often give the start. They only decide which answer comes first.
const LIKELY_STARTS: [&str; 8] = ["s", "@", "P", "p", "a", "M", "I", "2"];

/// Refuses a maze that has unknown symbols or two kinds of wall.
pub(super) fn ask(source: Source<'_>, legend: &Legend<'_>) -> Result<()> {
    let mut walls = legend.symbols.iter().filter(|symbol| symbol.is_wall);
    let first_wall = walls.next().map_or("", |wall| wall.value);
    let second_wall = walls.find(|wall| !wall.value.eq_ignore_ascii_case(first_wall));
    let is_sensible = is_sensible(legend);
    let error = match (legend.unknown().next(), second_wall) {
        (None, None) => return Ok(()),
        (None, Some(second)) => {
            let message = format!("there are two kinds of wall, `{first_wall}` and `{}`", second.value);
            source.fault(second.place, message).needing_an_option()
        }
        (Some(_), _) if first_wall.is_empty() && legend.unknown().all(|symbol| is_number(symbol.value)) => {
            Error::ambiguous("nothing says which of these numbers is a wall")
        }
        (Some(unknown), _) => source
            .fault(unknown.place, format!("{} is not a known symbol", quoted(unknown.value)))
            .help("walls are # % X * or █, the floor is . or a space, the start is S or A, the goal G, E, B or F"),
    };
    if !is_sensible {
        return Err(error.help(words![
            "this has too many values for walls and floor; heights and costs are not read, but ",
            Setting::Wall,
            " names a wall"
        ]));
    }
    let mut error = error;
    for walls in wall_choices(legend) {
        for ends in end_choices(source, legend, &walls) {
            error = error.proposing(walls.iter().map(|wall| Setting::Wall.to(wall)).chain(ends));
        }
    }
    Err(error)
}

/// Under `--wall`, a note on the symbols that look like markers, where the maze lacks a start or a goal.
pub(super) fn note_on_lone_symbols(source: Source<'_>, legend: &Legend<'_>) -> Option<Words> {
    let lone: Vec<String> = lone_symbols(legend, &[])
        .into_iter()
        .filter(|symbol| !symbol.is_wall)
        .map(|symbol| quoted(symbol.value))
        .collect();
    if lone.is_empty() || lacking(source, legend) == [false, false] {
        return None;
    }
    Some(words![
        format!("what occurs once, {}, is read as floor", series(&lone, "and")),
        see([Setting::StartSymbol, Setting::GoalSymbol])
    ])
}

/// Whether a value is the floor or a wall, if anything: a letter that marks a start may be a wall, if many cells hold it.
fn is_terrain(symbol: &Symbol<'_>) -> bool {
    !symbol.is_known || symbol.is_floor() || symbol.count > 2
}

/// Whether the text can be a maze: it has a wall that is no letter, or two of its few values fill two thirds of it.
fn is_sensible(legend: &Legend<'_>) -> bool {
    let mut counts: Vec<usize> =
        legend.symbols.iter().filter(|symbol| is_terrain(symbol)).map(|symbol| symbol.count).collect();
    counts.sort_unstable_by(|a, b| b.cmp(a));
    let repeated = counts.iter().filter(|&&count| count > 1).count();
    // Up to two values that occur once may be the start and the goal.
    if counts.len() <= repeated + 2 {
        counts.truncate(repeated);
    }
    let has_drawn_wall =
        legend.symbols.iter().any(|symbol| symbol.is_wall && !symbol.value.contains(char::is_alphabetic));
    has_drawn_wall
        || (repeated <= MOST_REPEATED
            && 3 * counts.iter().take(2).sum::<usize>() >= 2 * counts.iter().sum::<usize>())
}

/// The sets of values that could be the walls.
fn wall_choices<'a>(legend: &Legend<'a>) -> Vec<Vec<&'a str>> {
    let candidates = || legend.symbols.iter().filter(|symbol| is_terrain(symbol) && !symbol.is_floor());
    let values = |test: &dyn Fn(&Symbol<'_>) -> bool| {
        let mut values: Vec<&str> =
            candidates().filter(|symbol| test(symbol)).map(|symbol| symbol.value).collect();
        values.sort_unstable();
        values
    };
    let (usual, all) = (values(&|symbol| symbol.is_wall), values(&|_| true));
    let repeated = legend.symbols.iter().filter(|symbol| symbol.count > 1 && is_terrain(symbol)).count();
    let mut single = values(&|symbol| symbol.is_wall && symbol.count > 1);
    if single.is_empty() {
        single = values(&|symbol| symbol.count > 1 || symbol.is_wall || (repeated < 2 && usual.is_empty()));
    }
    // Without the usual floor, `#` may draw the way through a sea of something commoner.
    if !legend.symbols.iter().any(Symbol::is_floor) {
        let most = legend.symbols.iter().filter(|symbol| symbol.is_wall).map(|symbol| symbol.count).max();
        let sea =
            values(&|symbol| most.is_some_and(|most| symbol.count > most) && !single.contains(&symbol.value));
        single.extend(sea);
    }
    let mut choices: Vec<Vec<&str>> = single.into_iter().take(MOST_REPEATED).map(|wall| vec![wall]).collect();
    if usual.is_empty() {
        choices.push(vec!["none"]);
        return choices;
    }
    choices.push(usual);
    let has_ends = legend.symbols.iter().any(|symbol| symbol.is_start);
    if has_ends && all.len() <= MOST_REPEATED && legend.symbols.iter().any(Symbol::is_floor) {
        choices.push(all);
    }
    choices
}

/// Whether a start, and whether a goal, is still to be named.
fn lacking(source: Source<'_>, legend: &Legend<'_>) -> [bool; 2] {
    let has_start = source.options.names_start || legend.symbols.iter().any(|symbol| symbol.is_start);
    [!has_start, !legend.symbols.iter().any(|symbol| symbol.is_goal)]
}

/// The unknown values that occur once and are not among these walls, the likeliest start first.
fn lone_symbols<'l, 'a>(legend: &'l Legend<'a>, walls: &[&str]) -> Vec<&'l Symbol<'a>> {
    let is_lone =
        |symbol: &&Symbol<'_>| symbol.count == 1 && !symbol.is_known && !walls.contains(&symbol.value);
    let mut lone: Vec<&Symbol<'_>> = legend.symbols.iter().filter(is_lone).collect();
    if lone.len() > MOST_LONE {
        // The letters are then keys, doors or the like.
        lone.retain(|symbol| !symbol.value.contains(char::is_alphanumeric));
    }
    if lone.len() > MOST_LONE
        || (legend.symbols.len() < 3 && lone.iter().all(|symbol| is_number(symbol.value)))
    {
        lone.clear();
    }
    lone.sort_by_key(|symbol| !LIKELY_STARTS.contains(&symbol.value));
    lone
}

/// The options that could name the missing start and goal. There is always one choice, if only an empty one.
fn end_choices(source: Source<'_>, legend: &Legend<'_>, walls: &[&str]) -> Vec<Vec<Choice>> {
    let lone: Vec<&str> = lone_symbols(legend, walls).into_iter().map(|symbol| symbol.value).collect();
    let each = |setting: Setting| lone.iter().map(move |&symbol| vec![setting.to(symbol)]);
    let both = |start: &str, goal: &str| vec![Setting::StartSymbol.to(start), Setting::GoalSymbol.to(goal)];
    match (lacking(source, legend), &lone[..]) {
        ([false, false], _) | (_, []) => vec![Vec::new()],
        ([true, true], ["s", "g"]) => vec![both("s", "g")],
        ([true, true], [_]) => each(Setting::StartSymbol).chain(each(Setting::GoalSymbol)).collect(),
        ([true, true], _) => {
            let pairs = lone.iter().flat_map(|&start| lone.iter().map(move |&goal| (start, goal)));
            pairs.filter(|(start, goal)| start != goal).map(|(start, goal)| both(start, goal)).collect()
        }
        ([true, false], _) => each(Setting::StartSymbol).collect(),
        ([false, true], _) => each(Setting::GoalSymbol).collect(),
    }
}
