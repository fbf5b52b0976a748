//! Finds the compilers and interpreters, as each system installs them.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use super::process::{self, Bounds, missing};
use crate::app::run::Stream;
use crate::probe::languages::{Launch, Tool};
use crate::support::Result;
use crate::support::text::regex;

/// On Windows, Python would otherwise write to a pipe in the local code page.
pub(super) const UTF_8: [(&str, &str); 2] = [("PYTHONUTF8", "1"), ("PYTHONIOENCODING", "utf-8")];
const ENDINGS: &[&str] = if cfg!(windows) { &[".exe", ".cmd", ".bat", ""] } else { &[""] };
/// Enough for a slow computer to say which Python it has.
const VERSION_TIME: Duration = Duration::from_secs(20);

/// The variable that chooses a tool, and the usual commands for it, best first.
fn names(tool: Tool) -> (Option<&'static str>, &'static [&'static str]) {
    match tool {
        Tool::Python => (Some("PYTHON"), &["python3", "python", "py -3"]),
        Tool::CCompiler => (Some("CC"), &["cc", "gcc", "clang"]),
        Tool::CppCompiler => (Some("CXX"), &["g++", "c++", "clang++"]),
        Tool::JavaCompiler => (None, &["javac"]),
        Tool::Java => (None, &["java"]),
        Tool::Node => (Some("NODE"), &["node", "nodejs"]),
    }
}

pub(super) fn find(tool: Tool) -> Result<Launch> {
    let (variable, usual) = names(tool);
    if let Some(chosen) = variable.and_then(env::var_os).filter(|chosen| !chosen.is_empty()) {
        let chosen = chosen.to_string_lossy();
        return located(&chosen).ok_or_else(|| missing(&chosen));
    }
    static PYTHON: OnceLock<Option<Launch>> = OnceLock::new();
    let mut installed = usual.iter().filter_map(|command| located(command));
    let found = match tool {
        Tool::Python => PYTHON
            .get_or_init(|| {
                installed.chain(python_of_the_wheel()).find_map(|launch| python_3_behind(&launch))
            })
            .clone(),
        Tool::JavaCompiler | Tool::Java => in_the_jdk(usual[0]).or_else(|| installed.next()),
        _ => installed.next(),
    };
    found.ok_or_else(|| match variable {
        Some(variable) => missing(usual[0]).help(format!("or name it in the variable {variable}")),
        None => missing(usual[0]).help("or name the folder of a JDK in the variable JAVA_HOME"),
    })
}

/// macOS has a `cc`, a `javac` and a `java` that only say what to install.
pub(super) fn is_placeholders_reply(errors: &str) -> bool {
    regex!(r"(?m)^(xcode-select: |xcrun: error)|Unable to locate a Java Runtime|^No Java runtime present")
        .is_match(errors)
}

pub(super) fn command(launch: &Launch) -> Command {
    let mut command = Command::new(&launch.tool);
    command.args(&launch.arguments).envs(UTF_8).envs(launch.variables.iter().cloned());
    command
}

/// A name or a path, which may hold spaces; or else a name with arguments, as in `gcc -m32`.
fn located(command: &str) -> Option<Launch> {
    if let Some(tool) = on_the_path(command) {
        return Some(Launch { tool, ..Launch::default() });
    }
    let mut words = command.split_whitespace();
    let tool = on_the_path(words.next()?)?;
    Some(Launch { tool, arguments: words.map(OsString::from).collect(), ..Launch::default() })
}

fn on_the_path(name: &str) -> Option<PathBuf> {
    if name.contains(std::path::is_separator) {
        return in_folder(Path::new("."), name);
    }
    env::split_paths(&env::var_os("PATH")?).find_map(|folder| in_folder(&folder, name))
}

/// The path is from the root, since later runs start in another folder.
fn in_folder(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut paths = ENDINGS.iter().map(|ending| folder.join(format!("{name}{ending}")));
    std::path::absolute(paths.find(|path| is_runnable(path))?).ok()
}

#[cfg(unix)]
fn is_runnable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|found| found.is_file() && found.permissions().mode() & 0o111 != 0)
}

/// What Windows' shop installs is a kind of link that cannot be followed.
#[cfg(not(unix))]
fn is_runnable(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| !found.is_dir())
}

/// `python` may be Python 2, and on Windows `python3` may only point to a shop. It may also be a version
/// manager's script, which is slower to start than the Python that it stands for.
fn python_3_behind(launch: &Launch) -> Option<Launch> {
    let mut command = command(launch);
    command.args(["-S", "-c", "import sys; assert sys.version_info[0] == 3; print(sys.executable)"]);
    let reply = process::run(command, &Stream::default(), Bounds::of_time(VERSION_TIME)).ok()?;
    let tool = PathBuf::from(reply.output.trim());
    if reply.status.success() && is_runnable(&tool) {
        Some(Launch { tool, ..Launch::default() })
    } else {
        None
    }
}

/// A wheel puts this program beside a Python. That may be the only one, as uv keeps its Pythons off the PATH.
fn python_of_the_wheel() -> Option<Launch> {
    let program = env::current_exe().and_then(std::fs::canonicalize).ok()?;
    Some(Launch { tool: in_folder(program.parent()?, "python")?, ..Launch::default() })
}

/// `java` is taken from beside `javac`, since an older one often comes first on the PATH.
fn in_the_jdk(name: &str) -> Option<Launch> {
    let at_home = || in_folder(&Path::new(&env::var_os("JAVA_HOME")?).join("bin"), "javac");
    let compiler = on_the_path("javac").or_else(at_home)?;
    Some(Launch { tool: in_folder(compiler.parent()?, name)?, ..Launch::default() })
}
