//! A folder in which to run the binary, and the problems that several tests share.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use bfs_trace::{Input, ParseOptions, Problem, Rules, Table, Walk};
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_bfs-trace");
/// The C article's.
pub const MAZE: &str = "S.#.\n..#.\n...G\n";

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn problem(text: &str) -> Problem {
    problem_with(text, |_| ())
}

pub fn problem_with(text: &str, change: impl FnOnce(&mut Rules)) -> Problem {
    let (input, mut rules) = (Input::parse(text, &ParseOptions::default()).unwrap(), Rules::default());
    change(&mut rules);
    Problem::new(input.space, &input.starts, &input.goals, rules).unwrap()
}

pub fn table(problem: &Problem, change: impl FnOnce(&mut Table)) -> String {
    let (mut table, mut out) = (Table::default(), Vec::new());
    change(&mut table);
    table.write(problem, problem.search(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

pub fn walk(problem: &Problem, change: impl FnOnce(&mut Walk)) -> String {
    let (mut walk, mut out) = (Walk::default(), Vec::new());
    change(&mut walk);
    walk.write(problem, problem.search(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// A larger figure from the environment turns a quick test into a long run.
pub fn rounds(variable: &str, quick: usize) -> usize {
    std::env::var(variable).map_or(quick, |figure| figure.parse().unwrap())
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // A refusal may come before the input has been read.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Asserts the status, and that each phrase was printed.
    #[track_caller]
    pub fn says(&self, status: i32, phrases: &[&str]) {
        let all = format!("{}{}", self.out, self.err);
        assert_eq!(self.status, status, "{all}");
        assert_says(&all, phrases);
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Wrapping and alignment do not matter.
#[track_caller]
pub fn assert_says(text: &str, phrases: &[&str]) {
    let flat = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(flat(text).contains(&flat(phrase)), "no {phrase:?} in:\n{text}");
    }
}

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Self::new();
        files.iter().for_each(|(name, text)| scratch.write(name, text));
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names_in(&self, folder: &str) -> Vec<String> {
        files_in(&self.path(folder))
            .iter()
            .map(|path| path.file_name().unwrap().to_str().unwrap().to_owned())
            .collect()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let folders = std::env::split_paths(env!("PATH"));
        let search_path =
            std::env::join_paths(Path::new(BINARY).parent().map(Path::to_owned).into_iter().chain(folders))
                .unwrap();
        command.current_dir(self.0.path()).env_remove("COLUMNS").env("PATH", search_path);
        command
    }

    /// The arguments are split at spaces.
    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        Ran::of(self.command(BINARY).args(arguments.split_whitespace()), input.as_ref())
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    /// A test that calls this is ignored where there is no bash.
    pub fn shell(&self, script: &str) -> Ran {
        Ran::of(self.command("bash").args(["-c", script]), b"")
    }
}

pub fn run(arguments: &str) -> Ran {
    Scratch::new().run(arguments)
}

pub fn pipe(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    Scratch::new().pipe(arguments, input)
}

pub fn csv_rows(text: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.into_records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub fn open_maze(rows: usize, cols: usize) -> String {
    format!("{}\n", ".".repeat(cols)).repeat(rows)
}

/// The value of `member` in each event of this kind.
pub fn of_events(trace: &Value, kind: &str, member: &str) -> Vec<Value> {
    let events = trace["events"].as_array().unwrap().iter();
    events.filter(|event| event["event"] == kind).map(|event| event[member].clone()).collect()
}
