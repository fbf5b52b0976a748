//! What all commands share: help, files, pipes and limits.

use crate::support::{MAZE, Scratch, open_maze, pipe, run};

#[test]
fn every_help_has_an_example() {
    for command in [
        "",
        "table",
        "walk",
        "solve",
        "export",
        "compare",
        "check",
        "exercise",
        "serve",
        "list",
        "schema",
        "completions",
        "notices",
    ] {
        let help = run(&format!("{command} --help")).ok();
        let examples = help.split("Example").nth(1).unwrap_or_default();
        assert!(examples.contains(&format!("bfs-trace {command}")), "{help}");
    }
    run("completions bash").says(0, &["--max-list"]);
    run("notices").says(0, &["Rust's standard library", "Bitstream Vera", "tree-sitter-java"]);
    run("list").says(0, &["clrs-figure", "revealing", "aliased-rows: shares one row"]);
    run("table --example mace").says(2, &["nearest is `maze`"]);
    run("table absent.txt").says(2, &["absent.txt: there is no such file"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's devices and limits")]
fn output_is_replaced_only_on_success() {
    let scratch =
        Scratch::with(&[("out.txt", "precious"), ("cut.json", &run("export --example maze").ok()[..2000])]);
    scratch.run("table cut.json -o out.txt").says(2, &["cut short"]);
    assert_eq!(scratch.shell("cat out.txt; ls -A").ok(), "preciouscut.json\nout.txt\n");
    scratch
        .shell("ln -s out.txt link && bfs-trace solve --example maze -o link && test -L link && cat out.txt")
        .says(0, &["moves: 5"]);
    scratch.shell("bfs-trace solve --example maze -o /dev/stdout | cat").says(0, &["moves: 5"]);
    scratch.run("solve --example maze -o no/such.txt").says(2, &["folder does not exist"]);
}

#[test]
#[cfg_attr(not(unix), ignore = "needs bash")]
fn an_input_is_never_replaced() {
    let scratch = Scratch::with(&[("maze.txt", MAZE), ("log.txt", "0 0\n")]);
    scratch.shell("ln -s maze.txt soft && ln maze.txt hard").ok();
    for command in [
        "table maze.txt -o maze.txt",
        "table soft -o ./maze.txt",
        "export maze.txt -o soft",
        "walk maze.txt -o hard",
        "solve -o maze.txt < maze.txt",
        "check maze.txt log.txt -o log.txt",
    ] {
        scratch.shell(&format!("bfs-trace {command}")).says(2, &["would replace what was read"]);
    }
    assert_eq!(
        [scratch.read("maze.txt"), scratch.read("hard"), scratch.read("log.txt")],
        [MAZE, MAZE, "0 0\n"]
    );
}

#[test]
#[cfg_attr(not(unix), ignore = "needs bash")]
fn the_permissions_of_the_file_count_and_not_those_of_its_folder() {
    let scratch = Scratch::with(&[("locked", "precious"), ("shut/open", &"old ".repeat(999))]);
    scratch.shell("chmod a-w locked; bfs-trace solve --example maze -o locked").says(2, &["read-only"]);
    assert_eq!(scratch.read("locked"), "precious");
    scratch.shell("chmod a-w shut; bfs-trace solve --example maze -o shut/open; chmod u+w shut").ok();
    assert_eq!(scratch.read("shut/open"), run("solve --example maze").ok());
}

#[test]
fn an_extension_never_promises_another_format() {
    let scratch = Scratch::new();
    scratch.run("table --example maze -o x.ods").says(2, &["no ods format", ".csv", ".tex", ".xlsx"]);
    for command in
        ["walk --example maze", "solve --example maze", "export --example maze", "list", "schema", "compare"]
    {
        scratch.run(&format!("{command} -o x.DOCX")).says(2, &["no DOCX format"]);
    }
    assert_eq!(scratch.names_in("."), [""; 0]);
    for command in [
        "table --example maze -o x.xlsx",
        "list -o x.txt",
        "schema -o x.json",
        "export --example maze -o x.json",
        "solve --example maze -o x.out",
    ] {
        scratch.run(command).ok();
    }
    scratch.run("table --example maze --format csv -o x.xls").ok();
}

#[test]
#[cfg_attr(not(unix), ignore = "needs bash")]
fn an_interrupt_leaves_nothing_behind() {
    // The rest of the trace is held back, so the draft is still open when the signal comes.
    let script = r#"
import os, signal, subprocess as s, time
child = s.Popen(['bfs-trace', 'export', '-o', 'out/x.json'], stdin=s.PIPE)
child.stdin.write(open('trace', 'rb').read()[:200000])
child.stdin.flush()
while len(os.listdir('out')) < 2 and child.poll() is None:
    time.sleep(0.01)
child.send_signal(signal.SIGINT)
print(child.wait(), os.listdir('out'), open('out/x.json').read())
"#;
    let trace = pipe("export", open_maze(50, 50)).ok();
    let scratch = Scratch::with(&[("t.py", script), ("trace", &trace), ("out/x.json", "old")]);
    assert_eq!(scratch.shell("python3 t.py").ok(), "130 ['x.json'] old\n");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's devices and limits")]
fn a_closed_pipe_is_quiet_and_a_failed_write_is_trouble() {
    let scratch = Scratch::with(&[("big", &open_maze(80, 80))]);
    for command in ["table", "table --format csv", "walk --steps 0..900", "export", "export --format html"] {
        let ran = scratch.shell(&format!("set -o pipefail; bfs-trace {command} big | head -c 1"));
        assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{command}");
        scratch.shell(&format!("bfs-trace {command} --example maze > /dev/full")).says(2, &["error"]);
    }
    for option in ["--help", "--version", "table -h"] {
        scratch.shell(&format!("bfs-trace {option} > /dev/full")).says(2, &["error"]);
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "needs bash")]
fn a_terminal_with_no_input_is_told_how_to_begin() {
    let on_terminal = "import os, subprocess, sys; sys.exit(subprocess.call(['bfs-trace', 'table'], stdin=os.openpty()[1], timeout=60))";
    Scratch::with(&[("t.py", on_terminal)]).shell("python3 t.py").says(2, &["--example maze"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's devices and limits")]
fn input_past_a_limit_is_refused_within_a_gigabyte() {
    let scratch = Scratch::with(&[
        ("header", "4000000000 2\n0 1\n1 2\n"),
        ("two-lines", "4000000000\n1\n0 1\n"),
        ("map", "type octile\nheight 90000\nwidth 90000\nmap\n..\n"),
        ("brackets", &"[".repeat(200_000)),
        ("braces", &format!("digraph {}", "{".repeat(200_000))),
        ("trace", &format!("{{\"format\":\"bfs-trace\",\"space\":{}", "[".repeat(200_000))),
        ("maze", MAZE),
    ]);
    for (script, limit) in [
        ("bfs-trace solve header", "10,000,000 vertices"),
        ("bfs-trace solve two-lines", "10,000,000 vertices"),
        ("printf 'hub %05000d' 1 | bfs-trace table", "4,096 bytes"),
        ("bfs-trace solve map", "50,000,000 cells"),
        ("bfs-trace solve brackets", "64 levels"),
        ("bfs-trace solve braces", "64 levels"),
        ("bfs-trace solve trace", "64 levels"),
        ("yes 'A B' | bfs-trace solve", "256 MB"),
        ("yes '0 0' | bfs-trace check maze -", "256 MB"),
    ] {
        scratch.shell(&format!("ulimit -v 1000000; {script}")).says(2, &[limit]);
    }
}

#[test]
fn a_page_or_picture_past_its_limit_points_to_a_way_out() {
    pipe("export --format html", open_maze(220, 220)).says(2, &["200,000 events", "--steps", "jsonl"]);
    pipe("export --format html --steps 5..9", open_maze(220, 220)).says(0, &["only some of the steps"]);
    pipe("export --format svg", open_maze(320, 320)).says(2, &["100,000 cells"]);
}

#[test]
#[cfg_attr(not(unix), ignore = "needs bash")]
fn progress_gives_way_to_a_pager() {
    // The input is held back until the line shows, and the unread output keeps the program from ending.
    let script = r#"
import os, select, subprocess as s
screen, terminal = os.openpty()
child = s.Popen(['bfs-trace', 'export'], stdin=s.PIPE, stdout=s.PIPE, stderr=terminal, env={**os.environ, 'TERM': 'xterm'})
shown = b''
while b'reading' not in shown:
    assert select.select([screen], [], [], 60)[0]
    shown += os.read(screen, 999)
child.stdin.write(open('maze', 'rb').read())
child.stdin.close()
child.stdout.read(1)
os.write(terminal, b'<output>')
while b'<output>' not in shown:
    shown += os.read(screen, 999)
while len(shown) < 9999 and select.select([screen], [], [], 1.5)[0]:
    shown += os.read(screen, 999)
child.stdout.read()
print(shown, child.wait())
"#;
    Scratch::with(&[("t.py", script), ("maze", &open_maze(26, 26))])
        .shell("python3 t.py")
        .says(0, &[r"\x1b[2K<output>' 0"]);
}
