//! A folder for each language: how to find a program's files, instrument them, build them and run them.
//! Nothing here touches a file or a process itself. It asks a [`Host`], which each front end supplies.
//! The parsers of all but Python are written in C, so the page has only Python.

#[cfg(feature = "cli")]
mod c_family;
#[cfg(feature = "cli")]
mod java;
#[cfg(feature = "cli")]
mod javascript;
#[cfg(feature = "cli")]
mod marking;
mod python;
#[cfg(feature = "cli")]
mod rewrite;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::site::Site;
use super::source::{Language, SourceFile};
use crate::support::Result;

/// A program, as the user named it.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub language: Language,
    /// The main file first, and then the project's other files that it uses.
    pub files: Vec<SourceFile>,
    pub start: Start,
}

/// How a program is set going.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Start {
    /// It has a `main`, or statements of its own.
    Itself,
    /// It is a judge's class or a bare function, with parameters of these names. A driver reads one JSON value
    /// for each from the lines of standard input, and prints the result as the last line, in compact JSON. If
    /// the function returns nothing by design, and prints nothing, the result is its first argument.
    Function { name: String, parameters: Vec<String> },
    /// The value of this expression is printed, as JSON where it can be, after the file has been loaded as a module.
    Call(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The user's own files, where they are, built as a judge would build them.
    Plain,
    /// The bytes in `Program::files`, instrumented, in the throwaway copy and with the guard on files.
    Probed,
    /// The same without instrumenting, to try a fix.
    Guarded,
}

/// A process to start. The host adds the user's arguments, the folder, and the variables of `docs/record.md`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Launch {
    pub tool: PathBuf,
    pub arguments: Vec<OsString>,
    pub variables: Vec<(String, OsString)>,
    /// Whether its arguments already limit its memory, as `-Xmx` does, so that the host need not.
    pub limits_own_memory: bool,
}

pub(crate) enum Build {
    Ready {
        launch: Launch,
        /// Empty unless it is probed.
        sites: Vec<Site>,
    },
    /// The compiler's complaint. Outside `Mode::Plain` that is our limit, and not the user's fault.
    Refused(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Python,
    CCompiler,
    CppCompiler,
    JavaCompiler,
    Java,
    Node,
}

/// What a compiler or another tool did.
pub(crate) struct Reply {
    pub succeeded: bool,
    pub output: String,
    pub errors: String,
}

/// The computer, as one build sees it.
pub(crate) trait Host {
    /// `None` if there is no such file.
    fn read(&self, path: &Path) -> Option<Vec<u8>>;
    /// The files and folders directly in a folder.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
    /// Writes a file in the scratch folder or the copy, and makes its folders.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()>;
    /// An empty folder for this build alone.
    fn scratch(&self) -> &Path;
    /// The user's working folder.
    fn folder(&self) -> &Path;
    /// Where a file of the user's is in the throwaway copy.
    fn mirror(&self, path: &Path) -> PathBuf;
    /// The tool as it is installed here, with any arguments that it always needs, or an error that says what to install.
    fn tool(&self, tool: Tool) -> Result<Launch>;
    /// A variable of the environment, such as `CFLAGS` or `CLASSPATH`.
    fn variable(&self, name: &str) -> Option<String>;
    /// The most memory that the program may use, in megabytes.
    fn megabytes(&self) -> u64;
    /// The seed of the program's random numbers. All of its runs share it, and the next session has another.
    fn seed(&self) -> u32;
    /// Runs a tool to its end, in the user's working folder.
    fn run(&self, launch: &Launch) -> Result<Reply>;
}

/// What each language supplies.
pub(crate) trait Toolchain {
    /// The files that were named, and then the project's own files that they import or include.
    fn gather(&self, named: &[PathBuf], host: &dyn Host) -> Result<Vec<SourceFile>>;

    /// The ways to start the program: `Itself` if it has a main; otherwise the functions that nothing else in it
    /// calls. With none or several, the user is asked.
    fn starts(&self, files: &[SourceFile], host: &dyn Host) -> Result<Vec<Start>>;

    fn build(&self, program: &Program, mode: Mode, host: &dyn Host) -> Result<Build>;
}

pub(crate) fn toolchain(language: Language) -> &'static dyn Toolchain {
    match language {
        Language::Python => &python::Python,
        #[cfg(feature = "cli")]
        Language::C => &c_family::C,
        #[cfg(feature = "cli")]
        Language::Cpp => &c_family::Cpp,
        #[cfg(feature = "cli")]
        Language::Java => &java::Java,
        #[cfg(feature = "cli")]
        Language::JavaScript => &javascript::JavaScript,
        #[cfg(not(feature = "cli"))]
        _ => unreachable!("the page takes only Python"),
    }
}

/// A file of the user's, named from the working folder.
fn read_source(path: &Path, host: &dyn Host) -> Option<SourceFile> {
    let path = host.folder().join(path);
    let name = path.strip_prefix(host.folder()).unwrap_or(&path).to_string_lossy().replace('\\', "/");
    Some(SourceFile { bytes: host.read(&path)?, name, path })
}
