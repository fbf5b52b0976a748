//! Times the command line beside other searches, and at two sizes. `docs/performance.md` has the figures.

mod class;
mod measure;
mod rivals;
mod watching;

use std::fmt::Write as _;
use std::fs;

use measure::{Cost, costs, digest, output, seconds_to_first_row};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [rival, file] = &arguments[..] {
        return rivals::run(rival, file);
    }
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    // A word chooses one section, as in `cargo bench --bench speed class`.
    match arguments.first().map(String::as_str) {
        Some("searches") => race(),
        Some("scale") => scale(),
        Some("class") => class::run(),
        Some("run") => watching::run(),
        Some(other) => panic!("there is no section `{other}`: choose searches, scale, class or run"),
        None => {
            race();
            scale();
            class::run();
            println!();
            watching::run();
        }
    }
}

/// A square with 20% walls, and open corners so that the search gets out of one and into the other.
fn maze(side: usize) -> Vec<u8> {
    let (mut rng, mut text) = (ChaCha8Rng::seed_from_u64(1), Vec::new());
    for row in 0..side {
        let is_corner = |col: usize| row.max(col) < 5 || row.min(col) >= side - 5;
        text.extend(
            (0..side).map(|col| if rng.next_u32() % 5 == 0 && !is_corner(col) { b'#' } else { b'.' }),
        );
        text.push(b'\n');
    }
    let goal = text.len() - 2;
    (text[0], text[goal]) = (b'S', b'G');
    text
}

fn edge_list(edges: u32) -> String {
    let (mut rng, mut text) = (ChaCha8Rng::seed_from_u64(1), String::new());
    let mut vertex = || rng.next_u32() % (edges / 4);
    (0..edges).for_each(|_| writeln!(text, "v{} v{}", vertex(), vertex()).unwrap());
    text
}

fn write_inputs_of_two_sizes() {
    for side in [316, 354, 1000, 1120, 3163] {
        fs::write(format!("maze-{side}"), maze(side)).unwrap();
    }
    for edges in [100_000, 1_000_000] {
        fs::write(format!("edges-{edges}"), edge_list(edges)).unwrap();
    }
    for side in [316, 1000] {
        output(&format!("bfs-trace export maze-{side} --format jsonl -o trace-{side}"));
    }
    // These sides give a hundred thousand entries and a million.
    for side in [354, 1120] {
        let table = output(&format!("bfs-trace table maze-{side} --format csv --columns node,dist"));
        let mut entries: Vec<String> =
            table.lines().skip(2).map(|row| row.replace(['"', '(', ')'], "").replace(',', " ")).collect();
        fs::write(format!("right-{side}"), entries.join("\n")).unwrap();
        assert!(
            output(&format!("bfs-trace check maze-{side} right-{side}"))
                .contains(&format!("Read {} entries", entries.len()))
        );
        entries.remove(entries.len() * 9 / 10);
        fs::write(format!("wrong-{side}"), entries.join("\n")).unwrap();
    }
}

fn race() {
    fs::write("maze-1000", maze(1000)).unwrap();
    fs::write("search.c", include_str!("search.c")).unwrap();
    fs::write("tracer.py", include_str!("tracer.py")).unwrap();
    output("cc -O2 -Wall -Werror search.c -o silent");
    output("cc -O2 -Wall -Werror -DTRACE search.c -o printing");

    let tracers =
        ["./printing maze-1000", "bfs-trace export maze-1000 --format jsonl", "python3 tracer.py maze-1000"];
    let solvers = [
        "./silent maze-1000",
        "bfs-trace solve maze-1000 --format json",
        "rival petgraph maze-1000",
        "rival pathfinding maze-1000",
    ];
    let digests = tracers.map(digest);
    assert!(digests.iter().all(|digest| *digest == digests[0]), "the traces differ");
    let answers = solvers
        .map(|line| serde_json::from_str::<Value>(&output(line)).unwrap())
        .map(|answer| (answer["moves"].clone(), answer["reached"].clone()));
    assert!(answers.iter().all(|answer| *answer == answers[0]), "the answers differ: {answers:?}");
    println!("All agree: {} moves, {} cells reached.\n", answers[0].0, answers[0].1);

    println!("| 1000 x 1000 | Seconds | MB | Times the first of its group |\n|---|---|---|---|");
    print_ratios(tracers, &costs(tracers));
    print_ratios(solvers, &costs(solvers));
    let renderers = [
        tracers[1],
        "bfs-trace table maze-1000 --format csv",
        "bfs-trace table maze-1000",
        "bfs-trace walk maze-1000",
    ];
    print_ratios(renderers, &costs(renderers));
    println!("\nThe table's first row comes after {:.3} s.\n", seconds_to_first_row(renderers[2]));
}

fn print_ratios<const COUNT: usize>(lines: [&str; COUNT], costs: &[Cost; COUNT]) {
    for (line, Cost { seconds, megabytes }) in lines.iter().zip(costs) {
        println!("| `{line}` | {seconds:.3} | {megabytes:.0} | {:.2} |", seconds / costs[0].seconds);
    }
}

fn scale() {
    write_inputs_of_two_sizes();
    println!("| Ten times the size | Seconds | Ratio | MB |\n|---|---|---|---|");
    for (what, arguments, sizes) in [
        ("`export`, 1 and 10 million cells", "export maze-N --format jsonl", [1000, 3163]),
        ("`solve`, 1 and 10 million cells", "solve maze-N", [1000, 3163]),
        ("`solve`, 0.1 and 1 million edges", "solve edges-N", [100_000, 1_000_000]),
        ("`solve` of a saved trace, 0.1 and 1 million cells", "solve trace-N", [316, 1000]),
        ("`check` of a right log, 0.1 and 1 million entries", "check maze-N right-N", [354, 1120]),
        ("`check` of a wrong log, 0.1 and 1 million entries", "check maze-N wrong-N", [354, 1120]),
    ] {
        let lines = sizes.map(|size| format!("bfs-trace {}", arguments.replace('N', &size.to_string())));
        let [small, large] = costs([&lines[0], &lines[1]]);
        let ratio = large.seconds / small.seconds;
        println!(
            "| {what} | {:.3}, {:.3} | {ratio:.1} | {:.0}, {:.0} |",
            small.seconds, large.seconds, small.megabytes, large.megabytes
        );
    }
}
