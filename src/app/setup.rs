//! All that the page shows, as the names and values of its address, and the problem that they give.

use std::collections::{BTreeMap, BTreeSet};

use either::Either;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::settings::{Edits, Naming, Settings};
use crate::input::Notation;
use crate::problem::{Events, Problem, StepRange};
use crate::render::listing::Language;
use crate::render::table::{Per, Style, Table};
use crate::space::{Axes, Coordinates, Names, Node};
use crate::support::text::quoted;
use crate::support::wording::{self, Audience, Setting};
use crate::support::{Error, Result};
use crate::trace::{RawTrace, TRACE_FORMAT, Trace, declared_format};

/// Most names are the command line's options. A name may come several times.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup(Vec<(String, String)>);

/// A value in a setup, its words in a menu, and its meaning.
pub(super) type Choice<T> = (&'static str, &'static str, T);

pub(super) const ALL_SEARCHES: &str = "all";
pub(super) const NO_MISTAKE: &str = "none";

pub(super) const LANGUAGES: [Choice<Language>; 5] = [
    ("pseudocode", "Pseudocode", Language::Pseudocode),
    ("python", "Python", Language::Python),
    ("c", "C", Language::C),
    ("java", "Java", Language::Java),
    ("csharp", "C#", Language::CSharp),
];

pub(super) const FORMS: [Choice<Either<Per, Style>>; 10] = [
    ("step", "A row for each step", Either::Left(Per::Dequeue)),
    ("event", "A row for each event", Either::Left(Per::Event)),
    ("layer", "A row for each layer", Either::Left(Per::Layer)),
    ("node", "A row for each node", Either::Left(Per::Node)),
    ("line", "A row for each line", Either::Left(Per::Line)),
    ("clrs", "CLRS: d and π", Either::Right(Style::Clrs)),
    ("algs4", "Sedgewick: edgeTo and distTo", Either::Right(Style::Algs4)),
    ("aima", "Russell and Norvig: frontier", Either::Right(Style::Aima)),
    ("open-closed", "OPEN and CLOSED lists", Either::Right(Style::OpenClosed)),
    ("paths", "A queue of paths", Either::Right(Style::Paths)),
];

pub(super) const CELLS: [Choice<Coordinates>; 4] = [
    ("rc0", "(row,column) from 0", Coordinates { axes: Axes::RowColumn, one_based: false }),
    ("rc1", "(row,column) from 1", Coordinates { axes: Axes::RowColumn, one_based: true }),
    ("xy0", "(x,y) from 0", Coordinates { axes: Axes::Xy, one_based: false }),
    ("xy1", "(x,y) from 1", Coordinates { axes: Axes::Xy, one_based: true }),
];

pub(super) const NOTATIONS: [Choice<Notation>; 5] = [
    ("grid", "A grid", Notation::Grid),
    ("edges", "A list of edges", Notation::Edges),
    ("adjacency", "Lists of neighbours", Notation::Adjacency),
    ("matrix", "An adjacency matrix", Notation::Matrix),
    ("words", "The words of a ladder", Notation::Words),
];

impl Setup {
    /// What the command line was given.
    pub fn new(settings: &Settings, text: Option<String>, language: Option<Language>) -> Self {
        let mut setup = Self::default();
        setup.set("text", text);
        for (name, value) in json!(settings).as_object().into_iter().flatten() {
            let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            setup.set(name, values.iter().filter_map(Value::as_str));
        }
        // The command line has two switches for this one name.
        if settings.reading.direction.is_directed() == Some(false) {
            setup.set("directed", ["no"]);
        }
        setup.set("lang", language.map(|language| value_of(&LANGUAGES, language)));
        setup
    }

    /// The setup with the choices of a remedy made.
    pub(super) fn choosing(&self, choices: &[wording::Choice]) -> Self {
        let mut setup = self.clone();
        for (setting, value) in choices.iter().map(|choice| (choice.setting, &choice.value)) {
            let mut cells =
                setup.settings().map(|settings| settings.naming.coordinates()).unwrap_or_default();
            match setting {
                Setting::Base | Setting::Coords => {
                    if setting == Setting::Base {
                        cells.one_based = value == "1"
                    } else {
                        cells.axes = Axes::Xy
                    }
                    setup.set("cells", [value_of(&CELLS, cells)]);
                }
                Setting::Wall => setup.0.push((setting.key(), value.clone())),
                Setting::Restart => setup.set("restart", ["yes"]),
                _ => setup.set(&setting.key(), [value]),
            }
        }
        setup
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(super) fn all(&self, wanted: &str) -> Vec<String> {
        self.pairs().filter(|&(name, _)| name == wanted).map(|(_, value)| value.to_owned()).collect()
    }

    pub(super) fn get(&self, wanted: &str) -> Option<&str> {
        self.pairs().filter(|&(name, _)| name == wanted).map(|(_, value)| value).last()
    }

    pub(super) fn set(&mut self, name: &str, values: impl IntoIterator<Item = impl Into<String>>) {
        self.0.retain(|(other, _)| other != name);
        self.0.extend(values.into_iter().map(|value| (name.to_owned(), value.into())));
    }

    pub(super) fn keeping(&self, names: &[&str]) -> Self {
        Self(self.0.iter().filter(|(name, _)| names.contains(&name.as_str())).cloned().collect())
    }

    fn parsed<T>(&self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        self.get(name).map(|value| parse(value).ok_or_else(|| meaningless(name, value))).transpose()
    }

    fn chosen<T: Copy>(&self, name: &str, choices: &[Choice<T>]) -> Result<Option<T>> {
        self.parsed(name, |value| choices.iter().find(|choice| choice.0 == value).map(|choice| choice.2))
    }

    /// The walls that were drawn or erased, written as `0.1_2.2.2.3`: a cell, and then a side between two.
    pub(super) fn toggled(&self) -> Result<BTreeSet<(Node, Node)>> {
        let spot =
            |text: &str| spot(&text.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<_>>>()?);
        Ok(self.parsed("toggled", |all| all.split('_').map(spot).collect())?.unwrap_or_default())
    }

    pub(super) fn set_toggled(&mut self, toggled: &BTreeSet<(Node, Node)>) {
        let cell = |cell: Node| cell.as_cell().map(|(row, col)| format!("{row}.{col}")).unwrap_or_default();
        let spot = |&(a, b): &(Node, Node)| if a == b { cell(a) } else { format!("{}.{}", cell(a), cell(b)) };
        let all: Vec<String> = toggled.iter().map(spot).collect();
        self.set("toggled", (!all.is_empty()).then(|| all.join("_")));
    }

    /// The steps that the player holds.
    pub(super) fn steps(&self) -> Result<StepRange> {
        Ok(self.parsed("steps", |steps| steps.parse().ok())?.unwrap_or_default())
    }

    pub(super) fn coordinates(&self) -> Result<Coordinates> {
        Ok(self.chosen("cells", &CELLS)?.unwrap_or_default())
    }

    fn settings(&self) -> Result<Settings> {
        let mut members = Map::new();
        for (name, value) in self.pairs().collect::<BTreeMap<_, _>>() {
            let member = match (name, value) {
                ("text", _) | ("search", ALL_SEARCHES) | ("mistake", NO_MISTAKE) => continue,
                ("base", base) if !["0", "1"].contains(&base) => return Err(meaningless(name, value)),
                _ if Settings::LISTS.contains(&name) => {
                    self.all(name).into_iter().filter(|it| !it.is_empty()).collect()
                }
                _ => Value::from(value),
            };
            // Each is read alone first, so that a refusal can name it.
            Settings::deserialize(json!({name: member})).map_err(|_| meaningless(name, value))?;
            members.insert(name.to_owned(), member);
        }
        let mut settings = Settings::deserialize(members).map_err(|cause| Error::new(cause.to_string()))?;
        // The page's menu of cells replaces the two options.
        if let Some(cells) = self.chosen("cells", &CELLS)? {
            settings.naming = Naming { base: Some(u8::from(cells.one_based)), coords: Some(cells.axes) };
        }
        // A field shows all that is in force, so what it holds replaces the input's own, even if that is nothing.
        settings.edits = Edits {
            toggled: self.toggled()?,
            drops_goals: self.get("goal").is_some(),
            drops_dead_ends: self.get("wall").is_some(),
            drops_mistake: self.get("mistake").is_some(),
        };
        Ok(settings)
    }

    pub(super) fn open(&self) -> Result<Opened<'_>> {
        let (settings, mut notes) = (self.settings()?, Vec::new());
        let (mut coordinates, mut saved) = (settings.naming.coordinates(), None);
        let note = &mut |remark| notes.push(Audience::Page.say(remark));
        let text = self.get("text").unwrap_or_default().trim_start_matches('\u{feff}');
        let problem = match settings.built_in(note)? {
            Some(problem) => problem,
            None if declared_format(text) == Some(TRACE_FORMAT) => {
                let trace = RawTrace::open(text.as_bytes())?.choosing(settings.search)?;
                if trace.problem.as_watched().is_some() {
                    settings.watched(&trace.problem)?
                } else {
                    coordinates = settings.naming.over(trace.coordinates);
                    let problem = settings.adjusted(&trace.problem, coordinates, "a saved trace", note)?;
                    saved = (problem == trace.problem).then_some(text);
                    problem
                }
            }
            None => {
                let (problem, naming) = settings.read(text, note)?;
                coordinates = naming;
                problem
            }
        };
        // The form is kept when another problem is opened, which may have no lines.
        let form = self.chosen("form", &FORMS)?.filter(|&form| suits(form, &problem)).unwrap_or(FORMS[0].2);
        let table = form.either(|per| Table { per, ..Table::default() }, Table::styled).or_of_lines(&problem);
        let language = self.chosen("lang", &LANGUAGES)?.unwrap_or(LANGUAGES[0].2);
        Ok(Opened {
            setup: self,
            problem,
            coordinates,
            language,
            table: Table { coordinates, ..table },
            notes,
            saved,
        })
    }
}

fn meaningless(name: &str, value: &str) -> Error {
    Error::new(format!("the address gives {} as {}, which means nothing", quoted(name), quoted(value)))
        .help("check that the link is whole, or choose an example")
}

/// A cell as a pair of itself, or two cells in order.
pub(super) fn spot(numbers: &[i32]) -> Option<(Node, Node)> {
    let (a, b) = match *numbers {
        [row, col] => (Node::cell(row, col), Node::cell(row, col)),
        [row, col, other_row, other_col] => (Node::cell(row, col), Node::cell(other_row, other_col)),
        _ => return None,
    };
    Some((a.min(b), a.max(b)))
}

/// Whether a form of table can show this problem.
pub(super) fn suits(form: Either<Per, Style>, problem: &Problem) -> bool {
    match problem.as_watched() {
        Some(watched) if form == Either::Left(Per::Line) => !watched.run.statements.is_empty(),
        Some(watched) => !watched.searches.is_empty(),
        None => form != Either::Left(Per::Line),
    }
}

pub(super) fn is_marked(per: Per) -> bool {
    matches!(per, Per::Dequeue | Per::Node)
}

pub(super) fn value_of<T: PartialEq>(choices: &[Choice<T>], meaning: T) -> &'static str {
    choices.iter().find(|choice| choice.2 == meaning).unwrap_or(&choices[0]).0
}

#[derive(Clone)]
pub(super) struct Opened<'a> {
    pub setup: &'a Setup,
    pub problem: Problem,
    pub coordinates: Coordinates,
    pub language: Language,
    pub table: Table,
    pub notes: Vec<String>,
    /// The text of a saved trace, which is shown as it was saved until an edit changes its search.
    pub saved: Option<&'a str>,
}

impl Opened<'_> {
    pub fn names(&self) -> Names<'_> {
        self.problem.names(self.coordinates)
    }

    /// The table to fill in: the chosen one, if such a one can be marked.
    pub fn sheet(&self) -> Table {
        let per = if is_marked(self.table.per) { self.table.per } else { Per::Dequeue };
        Table { per, ..self.table.clone() }
    }

    pub fn events(&self) -> Result<impl Events> {
        Ok(match self.saved {
            Some(text) => Either::Left(Trace::from(RawTrace::open(text.as_bytes())?).events),
            None => Either::Right(self.problem.search().map(Ok)),
        })
    }

    /// A node as a setup names it.
    pub fn typed(&self, node: Node) -> String {
        let plain = || self.names().of(node).trim_matches(['(', ')']).to_owned();
        self.problem.space().label(node).map_or_else(plain, str::to_owned)
    }
}
