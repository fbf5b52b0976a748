//! Two rules that hold for every table: no wrong cell passes in silence, and no remark makes a right table wrong.

use bfs_trace::{Check, Column, Mark, Per, Problem, Report, Stop, Style, Table, TableFormat, Verdict};

use crate::random::Random;
use crate::support::{csv_rows, problem_with, rounds};

/// A right table, as its headings and its rows.
struct Case {
    problem: Problem,
    check: Check,
    rows: Vec<Vec<String>>,
}

impl Case {
    /// The line of a row is its place plus 2, because of the rule under the headings.
    fn check(&self, rows: &[Vec<String>]) -> (Option<Report>, String) {
        let mut lines: Vec<String> = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
        lines.insert(1, format!("|{}\n", "---|".repeat(rows[0].len())));
        let report = self.check.log(&self.problem, &lines.concat()).ok();
        let message = report.as_ref().map(Report::message).unwrap_or_default();
        (
            report,
            format!("{:?} exact={}\n{}{message}", self.problem.rules(), self.check.exact, lines.concat()),
        )
    }
}

fn forms() -> Vec<Table> {
    use Column::*;
    let headed = |per: Per, columns: &[(Column, &str)]| {
        let mut table = Table::default();
        (table.per, table.columns) = (per, columns.iter().map(|&(column, _)| column).collect());
        table.headings = columns.iter().map(|&(column, heading)| (column, heading.to_owned())).collect();
        table
    };
    let mut forms = [Style::Algs4, Style::Aima, Style::OpenClosed, Style::Paths].map(Table::styled).to_vec();
    forms.extend([
        Table::default(),
        headed(
            Per::Dequeue,
            &[(Node, "Current"), (Neighbours, "Neighbours"), (Queue, "Queue"), (Visited, "Visited")],
        ),
        headed(
            Per::Dequeue,
            &[(Step, "Schritt"), (Node, "Knoten"), (Dist, "Tiefe"), (Parent, "Vater"), (Queue, "Schlange")],
        ),
        headed(Per::Node, &[(Node, "Vertex"), (Dist, "Level"), (Path, "Path")]),
    ]);
    forms
}

fn cases(seed: usize) -> Vec<Case> {
    let mut random = Random::new(seed);
    let name = |vertex: usize| match seed % 4 {
        0 => char::from(b'A' + vertex as u8).to_string(),
        _ => vertex.to_string(),
    };
    let graph: String =
        random.edges(8).iter().map(|&(from, to)| format!("{} -- {}\n", name(from), name(to))).collect();
    let (mark, stop) = (
        random.pick(&[Mark::Enqueue, Mark::Enqueue, Mark::Dequeue]),
        random.pick(&[Stop::Never, Stop::Dequeue, Stop::Enqueue]),
    );
    let text = if seed.is_multiple_of(2) { graph } else { random.maze().join("\n") };
    let open = problem_with(&text, |rules| (rules.mark, rules.stop) = (mark, stop));
    let whole = open.with_rules(Default::default()).unwrap();
    let farthest = whole.search().filter_map(|event| match event {
        bfs_trace::Event::Dequeue { node, .. } => Some(node),
        _ => None,
    });
    let problem =
        Problem::new(open.space().clone(), open.starts(), &[farthest.last().unwrap()], open.rules().clone())
            .unwrap();
    let case = |mut table: Table| {
        (table.format, table.max_list) = (TableFormat::Csv, 0);
        let mut csv = Vec::new();
        table.write(&problem, problem.search(), &mut csv).unwrap();
        let mut rows = csv_rows(&String::from_utf8(csv).unwrap());
        rows.iter_mut().flatten().filter(|cell| cell.is_empty()).for_each(|cell| *cell = "-".to_owned());
        let mut check = Check::default();
        check.exact = random.below(3) == 0;
        Case { problem: problem.clone(), check, rows }
    };
    forms().into_iter().map(case).filter(|case| case.rows.len() > 5).collect()
}

/// A changed table can be another right one only in its order of neighbours, its choice of parents, or where it stops.
/// The changes here touch none of those, so that no search gives the table.
fn spoiled(case: &Case, random: &mut Random) -> Option<(usize, usize, String)> {
    let (row, column) = (2 + random.below(case.rows.len() - 3), random.below(case.rows[0].len()));
    let (heading, cell) = (&case.rows[0][column], &case.rows[row][column]);
    let from_other_row = case.rows[1 + random.below(case.rows.len() - 1)][column].clone();
    let changed = match random.below(4) {
        0 => format!("{cell} {from_other_row}"),
        1 => cell.rsplit_once(' ').map_or("-", |(rest, _)| rest).to_owned(),
        2 => "Zed".to_owned(),
        _ => from_other_row,
    };
    let values = |text: &str| {
        let items = text.split([' ', ';']).filter(|item| !matches!(*item, "" | "-" | "->"));
        items.map(str::to_owned).collect::<std::collections::BTreeSet<_>>()
    };
    let is_a_choice = !case.check.exact && ["edgeTo", "Path"].contains(&&**heading) && changed != "Zed";
    // A skip may leave out its reason, and "no" may be written as a dash.
    let says_the_same = (heading == "skipped" && changed.ends_with(':')) || (cell == "no" && changed == "-");
    (values(&changed) != values(cell) && !is_a_choice && !says_the_same).then_some((row, column, changed))
}

#[test]
fn a_wrong_cell_makes_a_table_invalid_or_is_listed_as_not_checked() {
    let (mut tried, mut invalid) = (0, 0);
    for seed in 0..rounds("BFS_TRACE_PROBLEMS", 6) {
        let mut random = Random::new(seed);
        for case in cases(seed) {
            for (row, column, changed) in (0..4).filter_map(|_| spoiled(&case, &mut random)) {
                let mut rows = case.rows.clone();
                rows[row][column] = changed;
                let (report, shown) = case.check(&rows);
                let Some(report) = report else { continue };
                let is_listed = report.unchecked_cells().any(|cell| cell == (row + 2, &*rows[0][column]));
                assert!(
                    report.verdict() != Verdict::Valid || is_listed,
                    "seed {seed}, row {row}, column {column}: {shown}"
                );
                (tried, invalid) = (tried + 1, invalid + usize::from(report.verdict() == Verdict::Invalid));
            }
        }
    }
    // Listing every cell as not checked would hold the rule too.
    assert!(tried > 60 && 3 * invalid > tried, "{invalid} of {tried}");
}

#[test]
fn a_remark_in_any_cell_never_makes_a_table_invalid() {
    let remarks = [
        "@ (seen)",
        "@ DONE",
        "@ - nothing more to add",
        "@; A is visited",
        "@, since B was seen",
        "@ (from 1)",
        "@ ✓",
        "@ // I think",
        "@ added",
        "@ (skip (0,0), a wall)",
        "@ ← front",
        "now @",
        "Take 2: @",
        "@ and so on",
        "**@**",
        "@ is the goal",
        "@ (not 3)",
        "@ → stop here",
    ];
    let mut tried = 0;
    for seed in 0..rounds("BFS_TRACE_PROBLEMS", 6) {
        let mut random = Random::new(seed);
        for case in cases(seed) {
            let (report, shown) = case.check(&case.rows);
            assert_eq!(report.map(|report| report.verdict()), Some(Verdict::Valid), "{shown}");
            for _ in 0..4 {
                let (mut rows, row) = (case.rows.clone(), 1 + random.below(case.rows.len() - 1));
                let cell = &mut rows[row][random.below(case.rows[0].len())];
                *cell = random.pick(&remarks).replace('@', cell);
                let (report, shown) = case.check(&rows);
                assert_ne!(
                    report.map(|report| report.verdict()),
                    Some(Verdict::Invalid),
                    "seed {seed}: {shown}"
                );
                tried += 1;
            }
        }
    }
    assert!(tried > 100, "{tried}");
}
