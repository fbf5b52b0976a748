//! Python. Its own `ast` is the parser, so the work is done by the package `bfs_trace_probe` beside this file:
//!
//! | Job | Modules |
//! |---|---|
//! | Answer `gather`, `starts` and `build` | `tool`, `imports`, `notebook`, `starts` |
//! | Instrument | `statements`, `assignments`, `expressions`, `sites`, `source`, `syntax` |
//! | Run | `launch`, `binding`, `judge`, `recursion`, `guard`, `mirror` |
//! | Record | `hooks`, `flow`, `accesses`, `calls`, `changes`, `recorder`, `values`, `identities`, `shapes` |

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Build, Host, Launch, Mode, Program, Start, Tool, Toolchain, read_source};
use crate::probe::case;
use crate::probe::site::Site;
use crate::probe::source::SourceFile;
use crate::support::wording::{terminal_only, words};
use crate::support::{Error, Result};

macro_rules! modules {
    ($($name:literal)*) => {
        [$((concat!($name, ".py"), include_str!(concat!("bfs_trace_probe/", $name, ".py")))),*]
    };
}

const PACKAGE: &[(&str, &str)] = &modules!(
    "__init__" "accesses" "assignments" "binding" "calls" "changes" "expressions" "flow" "guard" "hooks"
    "identities" "imports" "judge" "launch" "mirror" "notebook" "recorder" "recursion" "shapes" "sites" "source"
    "starts" "statements" "syntax" "tool" "values"
);

pub(super) struct Python;

/// What `tool.py` prints. Each job fills its own members.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    /// What is wrong with a notebook or with the way to start.
    error: Option<String>,
    files: Vec<Found>,
    starts: Vec<Entry>,
    refusal: Option<String>,
    sites: Vec<Site>,
    /// Whether `python FILE` would not do, as for a notebook, a module of a package, or random numbers.
    needs_launcher: bool,
}

#[derive(Deserialize)]
struct Found {
    path: PathBuf,
    cell: Option<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    number: usize,
    code: String,
}

/// A [`Start`], in JSON.
#[derive(Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Entry {
    Itself,
    Function { name: String, parameters: Vec<String> },
    Call { expression: String },
}

impl Toolchain for Python {
    fn gather(&self, named: &[PathBuf], host: &dyn Host) -> Result<Vec<SourceFile>> {
        let paths: Vec<_> = named.iter().map(|path| text(&host.folder().join(path))).collect();
        let answer = ask(&json!({"job": "gather", "named": paths}), host)?;
        if let Some(error) = answer.error {
            return Err(Error::new(error).in_file(named[0].display()));
        }
        let mut files: Vec<SourceFile> = Vec::new();
        let mut whole = SourceFile::default();
        for Found { path, cell } in answer.files {
            if whole.path != path {
                let unreadable = || Error::new("it cannot be read").in_file(path.display());
                whole = read_source(&path, host).ok_or_else(unreadable)?;
            }
            files.push(match cell {
                Some(Cell { number, code }) => SourceFile {
                    name: format!("{}, cell {number}", whole.name),
                    path,
                    bytes: code.into_bytes(),
                },
                None => whole.clone(),
            });
        }
        Ok(files)
    }

    fn starts(&self, files: &[SourceFile], host: &dyn Host) -> Result<Vec<Start>> {
        let answer = ask(&json!({"job": "starts", "files": described(files, Mode::Plain, host)?}), host)?;
        let start = |entry| match entry {
            Entry::Itself => Start::Itself,
            Entry::Function { name, parameters } => Start::Function { name, parameters },
            Entry::Call { expression } => Start::Call(expression),
        };
        Ok(answer.starts.into_iter().map(start).collect())
    }

    fn build(&self, program: &Program, mode: Mode, host: &dyn Host) -> Result<Build> {
        let built = host.scratch().join("built");
        let question = json!({
            "job": "build",
            "files": described(&program.files, mode, host)?,
            "built": text(&built),
            "seed": host.seed(),
            "mode": match mode {
                Mode::Plain => "plain",
                Mode::Probed => "probed",
                Mode::Guarded => "guarded",
            },
            "start": match program.start.clone() {
                Start::Itself => Entry::Itself,
                Start::Function { name, parameters } => Entry::Function { name, parameters },
                Start::Call(expression) => Entry::Call { expression },
            },
        });
        let answer = ask(&question, host)?;
        if let Some(error) = answer.error {
            let help = words!["say what to call with your own values, as with ", case::example_call()];
            return Err(Error::new(error).in_file(&program.files[0].name).help(help));
        }
        if let Some(refusal) = answer.refusal {
            return Ok(Build::Refused(refusal));
        }
        let launch = if mode == Mode::Plain && program.start == Start::Itself && !answer.needs_launcher {
            python([program.files[0].path.clone().into()], host)?
        } else {
            module("launch", &built, host)?
        };
        Ok(Build::Ready { launch, sites: answer.sites })
    }
}

/// The files as `tool.py` takes them, with their bytes in the scratch folder.
fn described(files: &[SourceFile], mode: Mode, host: &dyn Host) -> Result<Vec<Value>> {
    let describe = |(number, file): (usize, &SourceFile)| {
        let bytes = host.scratch().join(format!("source-{number}"));
        host.write(&bytes, &file.bytes)?;
        Ok(json!({
            "name": file.name,
            "path": text(&file.path),
            "mirror": if mode == Mode::Plain { text(&file.path) } else { text(&host.mirror(&file.path)) },
            "bytes": text(&bytes),
            "is_cell": file.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ipynb")),
        }))
    };
    files.iter().enumerate().map(describe).collect()
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

fn ask(question: &Value, host: &dyn Host) -> Result<Answer> {
    for (name, code) in PACKAGE {
        host.write(&host.scratch().join("bfs_trace_probe").join(name), code.as_bytes())?;
    }
    let path = host.scratch().join("question.json");
    host.write(&path, question.to_string().as_bytes())?;
    let reply = host.run(&module("tool", &path, host)?)?;
    // A `sitecustomize.py` may have printed something first.
    serde_json::from_str(reply.output.lines().last().unwrap_or_default()).map_err(|_| {
        let complaint = reply.errors.lines().last().unwrap_or_default();
        Error::new(format!("Python could not examine the program: {complaint}")).help(terminal_only(
            "Python 3.9 or later is needed; the variable PYTHON chooses which one is used",
        ))
    })
}

/// Calls `main(argument)` in a module of the package.
fn module(name: &str, argument: &Path, host: &dyn Host) -> Result<Launch> {
    let code = format!(
        "import sys; sys.path[0] = sys.argv.pop(1); from bfs_trace_probe.{name} import main; main(sys.argv.pop(1))"
    );
    python(["-c".into(), code.into(), host.scratch().into(), argument.into()], host)
}

fn python(arguments: impl IntoIterator<Item = OsString>, host: &dyn Host) -> Result<Launch> {
    let mut launch = host.tool(Tool::Python)?;
    launch.arguments.extend(arguments);
    // With one seed, a set of strings has the same order in every run.
    let seed = host.variable("PYTHONHASHSEED").filter(|seed| !seed.is_empty());
    launch.variables.extend([
        ("PYTHONHASHSEED".to_owned(), seed.as_deref().unwrap_or("0").into()),
        ("PYTHONDONTWRITEBYTECODE".to_owned(), "1".into()),
        ("PYTHONUTF8".to_owned(), "1".into()),
        ("PYTHONIOENCODING".to_owned(), "utf-8".into()),
    ]);
    Ok(launch)
}
