//! Tables in the forms that courses use, and every table of our own.

use bfs_trace::{Check, Column, Mark, Per, Problem, Stop, Style, Table, TableFormat};

use super::support::{DIAMOND, check, check_with};
use crate::random::Random;
use crate::support::{csv_rows, problem_with, rounds};

/// The table is valid and is read as said. With any one of the changes it is invalid.
#[track_caller]
fn assert_checked(options: &str, table: &str, reading: &[&str], slips: &[(&str, &str)]) {
    check(DIAMOND, options, table).says(0, reading);
    for (right, wrong) in slips {
        assert!(table.contains(right), "{right}");
        check(DIAMOND, options, table.replacen(right, wrong, 1)).says(1, &["invalid"]);
    }
}

#[test]
fn the_values_say_what_a_heading_means() {
    let marked = "Current|Visited\n-|-\nA|A B C\nB|A B C D\nC|A B C D\nD|A B C D E\nE|A B C D E\n";
    assert_checked("", marked, &["`Visited` as all marked so far"], &[("C|A B C D", "C|A B C E")]);
    let expanded = "Current|Visited\n-|-\nA|A\nB|A B\nC|A B C\nD|A B C D\nE|A B C D E\n";
    assert_checked("", expanded, &["`Visited` as all dequeued so far"], &[("C|A B C", "C|A C")]);
    let before = "Queue|Node\n-|-\nA|A\nB C|B\nC D|C\nD|D\nE|E\n";
    assert_checked("", before, &["`Queue` as the queue before the step"], &[("C D|", "D C|")]);
    let foreign = "Schritt;Knoten;Tiefe;Schlange\n1;A;0;B C\n2;B;1;C D\n3;C;1;D\n4;D;2;E\n5;E;3;-\n";
    assert_checked("", foreign, &["`Tiefe` as the distance"], &[("D;2", "D;3"), ("1;D", "1;E")]);
}

#[test]
fn the_dequeues_may_show_only_in_the_queue() {
    let table = "| | Q | Seen |\n|--|--|--|\n| 1 | (A) | A |\n| 2 | (B A) (C A) | C,B,A |\n| 3 | (C A) (D B A) | D,C,B,A |\n\
        | 4 | (D B A) | same |\n| 5 | (E D B A)* | E,D,C,B,A |\n";
    assert_checked("--goal E", table, &["in paths"], &[("(C A) (D B A)", "(C A) (D C A)"), ("C,B,A", "B,A")]);
}

#[test]
fn cells_may_hold_markup_asides_and_shortened_sets() {
    let table = r"
| Step | Expand | New | Frontier | Closed | Goal? | Notes |
|---|---|---|---|---|---|---|
| Begin with the start | none | $A$ ($d = 0$) | `[A]` | $\emptyset$ | | Set up |
| 1 | $A$ not goal | B (depth 1), C (depth 1) | `[B, C]` | $\{A\}$ | No | Two are new |
| 2 | $B$ | D; A is seen | `[C, D]` | {A, B} | No | A is seen |
| 3 | $C$ | nothing new (D is waiting) | `[D]` | {…, C} | No | D is seen |
| 4 | **D** | — | — | {..., D} | **Yes** | Done |
";
    let slips = [("{…, C}", "{…, E}"), ("`[D]`", "—"), ("No | D is", "Yes | D is")];
    assert_checked("--goal D", table, &["all that stands under `Notes`"], &slips);
}

#[test]
fn a_table_may_have_a_row_or_a_column_for_each_node() {
    let across = "| v | A | B | C | D | E |\n|--|--|--|--|--|--|\n| d | 2 | 1 | 1 | 0 | 1 |\n| π | C | D | D | NIL | D |\n";
    assert_checked(
        "",
        across,
        &["`π` as the parent", "the log's own: D"],
        &[("| 2 |", "| 3 |"), ("π | C", "π | E")],
    );
    check(DIAMOND, "--exact --start D", across).says(1, &["A has the parent C, where it must have B"]);
    let down = "v,marked,edgeTo\nA,T,D\n";
    check("A B\nD A\n", "--start D", down).says(1, &["incomplete"]);
}

#[test]
fn a_table_of_results_does_not_clear_the_dequeues_above_it() {
    let results = "\nvertex\tdistance\nA\t0\nB\t1\nC\t1\nD\t2\nE\t3\n";
    check(DIAMOND, "", format!("pop A\npop B\npop C\npop D\npop E\n{results}")).says(0, &[]);
    check(DIAMOND, "", format!("pop A\npop B\npop D\npop E\npop C\n{results}")).says(1, &["stack"]);
}

fn random_problem(seed: usize) -> Problem {
    let mut random = Random::new(seed);
    let edges = random.edges(8);
    let graph: String = edges.iter().map(|(from, to)| format!("v{from} v{to}\n")).collect();
    let (mark, stop) = (
        random.pick(&[Mark::Enqueue, Mark::Dequeue]),
        random.pick(&[Stop::Never, Stop::Dequeue, Stop::Enqueue]),
    );
    let text = if seed.is_multiple_of(2) { graph } else { random.maze().join("\n") };
    let problem =
        problem_with(&text, |rules| (rules.mark, rules.stop, rules.restart) = (mark, stop, seed % 5 == 4));
    let last = problem.space().nodes().last().filter(|_| problem.goals().is_empty());
    let goals: Vec<_> = problem.goals().iter().copied().chain(last).collect();
    Problem::new(problem.space().clone(), problem.starts(), &goals, problem.rules().clone()).unwrap()
}

fn our_tables() -> Vec<Table> {
    use Column::*;
    let with = |per: Per, columns: &[Column]| {
        let mut table = Table::default();
        (table.per, table.columns) = (per, columns.to_vec());
        table
    };
    let mut tables =
        [Style::Clrs, Style::Algs4, Style::Aima, Style::OpenClosed, Style::Paths].map(Table::styled).to_vec();
    tables.extend([
        with(Per::Dequeue, &[]),
        with(Per::Dequeue, &[Step, Node, Parent, Visited, Explored, Path, Goal, Reached]),
        with(Per::Dequeue, &[QueueBefore, VisitedBefore, PathsBefore, Node, ExploredBefore]),
        with(Per::Event, &[]),
        with(Per::Node, &[]),
        with(Per::Node, &[Node, Visited, Explored, Dist]),
    ]);
    tables
}

fn written(table: &Table, problem: &Problem) -> String {
    let mut out = Vec::new();
    table.write(problem, problem.search(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn every_table_of_ours_is_valid() {
    for seed in 0..rounds("BFS_TRACE_PROBLEMS", 10) {
        let (mut setup, mut random) = ((random_problem(seed), Check::default()), Random::new(seed));
        for mut table in our_tables() {
            table.format = random.pick(&[TableFormat::Text, TableFormat::Markdown, TableFormat::Csv]);
            (table.max_list, table.transpose) =
                (random.pick(&[0, 2, 12]), table.transpose ^ (random.below(4) == 0));
            setup.1.exact = random.below(2) == 0;
            let text = written(&table, &setup.0);
            // A search that stops as it enqueues its start has no step to show.
            if setup.0.search().count() > 1 {
                check_with(&setup, &text).says(0, &[]);
            }
        }
    }
}

#[test]
fn a_cell_from_another_row_makes_any_table_of_ours_invalid() {
    let sorted = |cell: &str| {
        let mut items: Vec<String> = cell.split(' ').map(str::to_owned).collect();
        items.sort();
        items
    };
    let mut tried = 0;
    for seed in 0..rounds("BFS_TRACE_PROBLEMS", 5) {
        let (mut setup, mut random) = ((random_problem(seed), Check::default()), Random::new(seed));
        setup.1.exact = true;
        for mut table in our_tables() {
            (table.format, table.max_list, table.transpose) = (TableFormat::Csv, 0, false);
            let rows = csv_rows(&written(&table, &setup.0));
            // The number of a step is never called wrong.
            for column in (0..rows[0].len())
                .filter(|&column| rows.len() > 5 && !rows[0][column].eq_ignore_ascii_case("step"))
            {
                let (row, other) =
                    (2 + random.below(rows.len() - 2), &rows[1 + random.below(rows.len() - 1)][column]);
                if other.is_empty() || sorted(other) == sorted(&rows[row][column]) {
                    continue;
                }
                let (mut spoiled, mut csv) = (rows.clone(), csv::Writer::from_writer(Vec::new()));
                spoiled[row][column] = other.clone();
                spoiled.iter().for_each(|row| csv.write_record(row).unwrap());
                check_with(&setup, &String::from_utf8(csv.into_inner().unwrap()).unwrap())
                    .says(1, &["invalid"]);
                tried += 1;
            }
        }
    }
    assert!(tried > 100, "{tried}");
}
