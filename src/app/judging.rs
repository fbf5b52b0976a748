//! The user's own work: a program's log and a table filled in by hand, with the problem that they are about.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::markup::html;
use super::setup::Opened;
use crate::check::{Check, Count, Moment, Report, Verdict};
use crate::problem::Problem;
use crate::render::page::Page;
use crate::render::picture::Scene;
use crate::render::table::{PATH_LABEL, Rows, Table, fine_print};
use crate::render::{drawing, escape, statement};
use crate::space::{DEFAULT_MAX_LIST, Names, Node};
use crate::support::text::counted;
use crate::support::wording::Audience;
use crate::support::{Result, limits};
use crate::trace::{RawTrace, TRACE_FORMAT, declared_format, write_fixture};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Log {
    log: String,
    exact: bool,
    counts_nodes: bool,
    pattern: String,
}

/// The rows of a worksheet, the given ones included.
#[derive(Deserialize)]
pub(super) struct Filled {
    rows: Vec<Vec<String>>,
    path: String,
}

/// Work is measured against the correct search, whatever mistake the player shows.
pub(super) fn correct(opened: &Opened<'_>) -> Result<Problem> {
    let problem = opened.problem.unwatched()?;
    if problem.rules().mistake.is_some() { problem.with_mistake(None) } else { Ok(problem) }
}

/// A picture that gives nothing away, and whatever else it takes to run the search by hand.
pub(super) fn problem(opened: &Opened<'_>) -> Result<Value> {
    let (problem, names) = (&correct(opened)?, opened.names());
    let space = problem.space();
    let is_drawn = space.as_puzzle().is_none() && Scene::check_space(space, &limits::PAGE_CELLS).is_ok();
    let picture = is_drawn.then(|| svg(&Scene::unsolved(problem, names), "", ""));
    let lists = (!space.is_grid() && drawing::is_readable(problem)).then(|| drawing::problem(problem, names));
    let mut about = statement::lines(problem, names);
    about.extend(lists.iter().map(|(legend, _)| (*legend).to_owned()));
    let start = names.of(problem.starts()[0]);
    let next = problem
        .neighbours(problem.starts()[0])
        .into_iter()
        .take(2)
        .map(|next| format!("{} 1\n", names.of(next)));
    let sample = format!("{start} 0\n{}…", next.collect::<String>());
    Ok(json!({
        "about": about,
        "picture": picture,
        "drawing": lists.map(|(_, lists)| lists),
        "sample": sample,
        "isExact": is_key(opened),
    }))
}

/// A saved trace is a key, whose rules a log must follow exactly.
fn is_key(opened: &Opened<'_>) -> bool {
    opened.saved.is_some()
}

fn svg(scene: &Scene, marks: &str, numbers: &str) -> String {
    let (size, back, front) = (scene.size(), scene.back(), scene.front());
    format!(
        r#"<svg class="picture" role="img" aria-label="The problem" viewBox="0 0 {} {}">{back}{marks}{front}{numbers}</svg>"#,
        size.x, size.y
    )
}

impl Log {
    pub fn check(&self, opened: &Opened<'_>) -> Result<Value> {
        let checker = Check {
            coordinates: opened.coordinates,
            count: if self.counts_nodes { Count::Cells } else { Count::Moves },
            exact: self.exact || is_key(opened),
            pattern: Some(self.pattern.clone()).filter(|pattern| !pattern.trim().is_empty()),
            ..Check::default()
        }
        .checker(&opened.problem)?;
        let checked = match declared_format(&self.log) {
            Some(TRACE_FORMAT) => {
                RawTrace::open(self.log.as_bytes()).and_then(|trace| checker.check_trace(trace))
            }
            _ => checker.check_text(&self.log),
        };
        let mut report = checked.unwrap_or_else(|error| Report::unreadable(&error));
        let (picture, key) = report.moment.as_ref().and_then(|moment| picture(moment, opened)).unzip();
        if picture.is_some() {
            report.drawing = None;
        }
        let title = match report.verdict() {
            Verdict::Valid => "Valid: this is a breadth-first search.",
            Verdict::Incomplete => "Incomplete: it is right as far as it goes.",
            Verdict::Invalid => "Invalid: this is not a breadth-first search.",
            _ => "This log cannot be read.",
        };
        let mut value = shown(&report, title)?;
        (value["picture"], value["key"]) = (json!(picture), json!(key.unwrap_or_default()));
        Ok(value)
    }
}

fn shown(report: &Report, title: &str) -> Result<Value> {
    let mut page = Page::markdown(Vec::new());
    report.write_reasons(&mut page, Audience::Page)?;
    let text = html(&String::from_utf8_lossy(&page.out));
    Ok(json!({"isValid": report.verdict() == Verdict::Valid, "title": title, "text": text}))
}

/// The log's search at its first impossible entry, and the key to that picture.
fn picture(moment: &Moment, opened: &Opened<'_>) -> Option<(String, Vec<[String; 2]>)> {
    let (problem, names) = (&correct(opened).ok()?, opened.names());
    Scene::check_size(problem, &limits::PAGE_CELLS).ok()?;
    let scene = match problem.space().as_puzzle() {
        Some(_) => Scene::by_distance(&problem.solve(), names),
        None => Scene::unsolved(problem, names),
    };
    // A name that the problem lacks has no place.
    let has_place = |node: &&Node| scene.has(**node) && node.as_cell().is_some() == names.space.is_grid();
    let entry = moment.dequeued.len() + 1;
    let layers = [
        ("done", &moment.dequeued[..], "dequeued; a number is its place in your log".to_owned()),
        ("waiting", &moment.waiting, "in the queue".to_owned()),
        ("culprit", &[moment.node], format!("entry {entry}, the first that is impossible")),
        ("due", &moment.due, "could have come next".to_owned()),
    ];
    let (mut marks, mut key) = (String::new(), Vec::new());
    for (class, nodes, words) in layers {
        let shapes: String = nodes.iter().filter(has_place).map(|&node| scene.shape(node)).collect();
        if !shapes.is_empty() {
            marks += &format!(r#"<path class="{class}" d="{shapes}"/>"#);
            key.push([format!("is-{class}"), words]);
        }
    }
    // A node that comes twice shows both its places.
    let mut places: IndexMap<Node, Vec<String>> = IndexMap::new();
    for (place, &node) in
        (1..).zip(moment.dequeued.iter().chain([&moment.node])).filter(|(_, node)| has_place(node))
    {
        places.entry(node).or_default().push(usize::to_string(&place));
    }
    let number = |(node, places): (&Node, &Vec<String>)| {
        let (at, class) = (scene.distance_place(*node), scene.distance_class());
        format!(
            r#"<text class="{class}" x="{}" y="{}">{}</text>"#,
            at.x,
            at.y,
            escape::html(&places.join(","))
        )
    };
    Some((svg(&scene, &marks, &places.iter().map(number).collect::<String>()), key))
}

pub(super) fn sheet(opened: &Opened<'_>) -> Result<Value> {
    let (problem, table) = (&correct(opened)?, Table { blank: true, ..opened.sheet() });
    let source = Rows::new(&table, problem, problem.search().map(Ok))?;
    let (header, mut rows) = (source.header(), Vec::new());
    source.stream(|row| {
        rows.push(row.to_vec());
        Ok(())
    })?;
    // The page keeps the work on a sheet under the search that it is about.
    let mut search = Vec::new();
    write_fixture(problem, opened.coordinates, "", &Value::Null, &mut search)?;
    Ok(json!({
        "search": String::from_utf8_lossy(&search),
        "finePrint": fine_print(&table, problem),
        "task": table.preface(problem).task,
        "header": header,
        "rows": rows,
        "isTransposed": table.transpose,
        "pathQuestion": (!problem.goals().is_empty()).then_some(PATH_LABEL),
    }))
}

impl Filled {
    pub fn mark(&self, opened: &Opened<'_>) -> Result<Value> {
        let (problem, table) = (&correct(opened)?, opened.sheet());
        let columns = table.columns_for(problem);
        let header: Vec<String> = columns.iter().map(|&it| table.heading(it)).collect();
        let asked: Vec<usize> = (0..columns.len()).filter(|&it| !table.per.gives(columns[it])).collect();
        let sheet = Some(table);
        let check = Check { coordinates: opened.coordinates, exact: true, sheet, ..Check::default() };
        let report = check.checker(problem)?.check_cells(&header, &self.rows, &self.path)?;
        let (Some(marks), Some(_)) = (&report.marks, report.score()) else {
            return shown(&report, "This table gets no score.");
        };

        // The report's own sentences speak of lines, which the user never saw.
        let mut page = Page::markdown(Vec::new());
        if let Some(first) = &marks.first_loss {
            page.paragraph(&Audience::Page.say(format!("The first lost mark: {first}")))?;
            page.paragraph("Each red cell loses a mark. A cell that follows rightly from your own earlier ones loses none.")?;
        }
        let (places, names): (Vec<usize>, Vec<String>) = marks.lacked_rows.iter().cloned().unzip();
        if !names.is_empty() {
            let names = Names::abridged(names.len(), DEFAULT_MAX_LIST, ", ", |index| names[index].clone());
            let worth = counted(places.len() * asked.len(), "mark");
            page.paragraph(&Audience::Page.say(format!("The table lacks {names}, worth {worth}.")))?;
        }
        marks
            .cap
            .iter()
            .chain(&report.remark)
            .try_for_each(|remark| page.paragraph(&Audience::Page.say(remark)))?;
        let lacked = self.empty_rows_for(&places, &asked);
        let lacked = lacked.iter().flat_map(|&row| asked.iter().map(move |&column| (row, column)));
        let cells =
            marks.lost_cells.iter().copied().chain(lacked).map(|(row, column)| format!("{row},{column}"));
        Ok(json!({
            "isValid": marks.score == marks.out_of,
            "title": format!("Score: {} out of {}.", marks.score, marks.out_of),
            "text": html(&String::from_utf8_lossy(&page.out)),
            "wrong": cells.chain(marks.loses_path.then(|| "path".to_owned())).collect::<Vec<_>>(),
        }))
    }

    /// The rows that show as lost for those that the table lacks: for each, the first empty one from its place on.
    fn empty_rows_for(&self, places: &[usize], asked: &[usize]) -> Vec<usize> {
        // A dash in every cell strikes a row out.
        let is_empty = |cell: &String| matches!(cell.trim(), "" | "-" | "–" | "—");
        let mut empty = (0..self.rows.len())
            .filter(|&row| asked.iter().all(|&column| self.rows[row].get(column).is_none_or(is_empty)));
        places.iter().filter_map(|&place| empty.find(|&row| row >= place)).collect()
    }
}
