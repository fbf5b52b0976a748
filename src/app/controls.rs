//! What the page's menus and fields offer, and what is in force. `web/controls.js` shows them.

use serde_json::{Value, json};

use super::setup::{
    ALL_SEARCHES, CELLS, Choice, FORMS, LANGUAGES, NO_MISTAKE, Opened, is_marked, suits, value_of,
};
use crate::mistakes::Mistake;
use crate::problem::Watched;
use crate::render::picture::Scene;
use crate::space::{Grid, Move, Node, Space};
use crate::support::text::keyword;

const ORDERS: [(&str, &str); 3] = [("listed", "As listed"), ("sorted", "Sorted"), ("reversed", "Reversed")];
const STOPS: [(&str, &str); 3] = [
    ("never", "At an empty queue"),
    ("dequeue", "At the goal's dequeue"),
    ("enqueue", "At the goal's enqueue"),
];
const MARKS: [(&str, &str); 2] = [("enqueue", "On enqueue"), ("dequeue", "On dequeue")];
const RESTARTS: [(&str, &str); 2] = [("no", "No"), ("yes", "Yes: islands")];
const DIRECTIONS: [(&str, &str); 2] = [("no", "Both ways"), ("yes", "One way")];
const MOVES: [(&str, &str); 7] = [
    ("4", "Down, up, right, left"),
    ("udlr", "Up, down, left, right"),
    ("urdl", "Up, right, down, left"),
    ("rdlu", "Right, down, left, up"),
    ("dr", "Down and right only"),
    ("8", "Eight, with diagonals"),
    ("knight", "A knight's"),
];

fn control(name: &str, label: &str, value: &str, choices: &[(impl AsRef<str>, impl AsRef<str>)]) -> Value {
    let choices: Vec<_> = choices.iter().map(|(value, words)| [value.as_ref(), words.as_ref()]).collect();
    json!({"name": name, "label": label, "value": value, "choices": choices})
}

fn field(name: &str, label: &str, values: &[String]) -> Value {
    json!({"name": name, "label": label, "value": values.join("; "), "choices": []})
}

fn menu<T>(name: &str, label: &str, value: &str, choices: &[Choice<T>]) -> Value {
    control(name, label, value, &choices.iter().map(|choice| (choice.0, choice.1)).collect::<Vec<_>>())
}

/// A program's rules are not known and cannot be changed, so there is only a search to choose, and a goal to look for.
fn of_program(watched: &Watched, opened: &Opened<'_>) -> Vec<Value> {
    let mut controls = Vec::new();
    if watched.run.searches.len() > 1 {
        let numbers = (1..=watched.run.searches.len()).map(|number| (number.to_string(), number.to_string()));
        let choices: Vec<_> =
            std::iter::once((ALL_SEARCHES.to_owned(), "All".to_owned())).chain(numbers).collect();
        controls.push(control(
            "search",
            "Search",
            opened.setup.get("search").unwrap_or(ALL_SEARCHES),
            &choices,
        ));
    }
    if !watched.searches.is_empty() {
        controls.push(field("goal", "Goal", &opened.setup.all("goal")));
    }
    controls
}

fn of_rules(opened: &Opened<'_>) -> Vec<Value> {
    let (problem, setup) = (&opened.problem, opened.setup);
    let (space, rules) = (problem.space(), problem.rules());
    // A puzzle's states stay as they were typed, since one with a * stands for many.
    let nodes = |name: &str, nodes: &[Node]| match setup.all(name) {
        typed if !typed.is_empty() && space.as_puzzle().is_some() => typed,
        _ => nodes.iter().map(|&node| opened.typed(node)).collect(),
    };
    let yes_or_no = |is_so: bool| if is_so { "yes" } else { "no" };
    let mistakes = Mistake::possible(space, &rules.moves)
        .into_iter()
        .map(|it| (it.to_string(), format!("{it}: {}", it.fault())));
    let mistakes: Vec<_> =
        std::iter::once((NO_MISTAKE.to_owned(), "None".to_owned())).chain(mistakes).collect();
    let mistake = rules.mistake.map_or_else(|| NO_MISTAKE.to_owned(), |mistake| mistake.to_string());

    let mut controls = vec![
        field("start", "Start", &nodes("start", problem.starts())),
        field("goal", "Goal", &nodes("goal", problem.goals())),
        match space {
            Space::Grid(grid) => moves(has_thin_walls(grid, opened), &rules.moves),
            Space::Graph(graph) => {
                control("directed", "Edges go", yes_or_no(graph.is_directed()), &DIRECTIONS)
            }
            Space::Puzzle(puzzle) => {
                let dead_ends: Vec<Node> = puzzle.dead_ends().iter().copied().collect();
                field("wall", "Dead ends", &nodes("wall", &dead_ends))
            }
        },
        control("order", "Order", &keyword(&rules.order), &ORDERS),
        control("stop", "Stop", &keyword(&rules.stop), &STOPS),
        control("mark", "Mark", &keyword(&rules.mark), &MARKS),
    ];
    if space.as_puzzle().is_none() {
        controls.push(control("restart", "Start again", yes_or_no(rules.restart), &RESTARTS));
    }
    controls.push(control("mistake", "Mistake, on purpose", &mistake, &mistakes));
    controls
}

pub(super) fn describe(opened: &Opened<'_>) -> Value {
    let (problem, setup) = (&opened.problem, opened.setup);
    let (space, watched) = (problem.space(), problem.as_watched());
    let mut controls = watched.map_or_else(|| of_rules(opened), |watched| of_program(watched, opened));
    if space.is_grid() {
        controls.push(menu("cells", "Cells", value_of(&CELLS, opened.coordinates), &CELLS));
    }
    let size = |grid: &Grid| {
        json!({
            "rows": grid.rows(),
            "cols": grid.cols(),
            "base": opened.coordinates.base(),
            "cell": Scene::CELL,
            "hasThinWalls": has_thin_walls(grid, opened),
        })
    };
    let forms: Vec<_> = FORMS.into_iter().filter(|form| suits(form.2, problem)).collect();
    let form =
        forms.iter().find(|form| Some(form.0) == setup.get("form")).or(forms.first()).unwrap_or(&FORMS[0]).0;
    let languages = menu("lang", "Program", value_of(&LANGUAGES, opened.language), &LANGUAGES);
    let sheets: Vec<_> = FORMS.into_iter().filter(|form| form.2.left().is_none_or(is_marked)).collect();
    let sheet = sheets.iter().find(|sheet| sheet.0 == form).unwrap_or(&sheets[0]).0;
    json!({
        "grid": space.as_grid().map(size),
        "rules": controls,
        "table": [menu("form", "Form of table", form, &forms)],
        "sheet": [menu("form", "Form of table", sheet, &sheets)],
        "program": if watched.is_some() { vec![] } else { vec![languages] },
        "isFixed": watched.is_some(),
    })
}

/// Whether the maze has its walls between its cells. It stays such a maze when the last of them is erased.
fn has_thin_walls(grid: &Grid, opened: &Opened<'_>) -> bool {
    grid.has_barriers() || opened.setup.toggled().is_ok_and(|spots| spots.iter().any(|(a, b)| a != b))
}

/// The usual lists that suit the grid, and the one in force.
fn moves(has_thin_walls: bool, in_force: &[Move]) -> Value {
    let parsed = |name: &str| Move::parse_list(name).unwrap_or_default();
    let usual = MOVES.iter().filter(|(name, _)| !has_thin_walls || parsed(name).len() <= 4);
    let mut choices: Vec<(String, String)> =
        usual.map(|&(name, words)| (name.into(), words.into())).collect();
    let found = choices.iter().position(|(name, _)| parsed(name) == in_force).unwrap_or_else(|| {
        let listed: Vec<String> = in_force.iter().map(Move::to_string).collect();
        choices.push((listed.join(","), listed.join(", ")));
        choices.len() - 1
    });
    control("moves", "Moves", &choices[found].0, &choices)
}
