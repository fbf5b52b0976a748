//! From the files that the user named to a program: its language and its files.

use std::path::{Path, PathBuf};

use super::host::Workshop;
use super::{input, other_languages};
use crate::cli::files;
use crate::probe::languages::toolchain;
use crate::probe::{Language, SourceFile};
use crate::support::{Error, Result, limits};

const NOTEBOOK: &str = "ipynb";

pub(super) fn language_of(path: &Path) -> Option<Language> {
    match path.extension()?.to_str()?.to_lowercase().as_str() {
        "py" | "pyw" | NOTEBOOK => Some(Language::Python),
        "c" => Some(Language::C),
        "cpp" | "cc" | "cxx" | "c++" => Some(Language::Cpp),
        "java" => Some(Language::Java),
        "js" | "cjs" | "mjs" => Some(Language::JavaScript),
        _ => None,
    }
}

fn is_header(path: &Path) -> bool {
    files::has_extension(path, &["h", "hh", "hpp", "hxx"])
}

/// The named files, and the project's own files that they use.
pub(super) fn gather(named: &[PathBuf], workshop: &Workshop) -> Result<(Language, Vec<SourceFile>)> {
    for path in named {
        check_size(path).map_err(|error| error.in_file(files::name(path)))?;
    }
    // `run *` names the headers too, and they are found through the files that include them.
    let sources: Vec<PathBuf> = named.iter().filter(|path| !is_header(path)).cloned().collect();
    let language = shared_language(if sources.is_empty() { named } else { &sources })?;
    let files = toolchain(language).gather(&sources, &workshop.bench()?)?;
    if files.is_empty() {
        return Err(Error::new("it holds no code").in_file(files::name(&named[0])));
    }
    Ok((language, files))
}

fn check_size(path: &Path) -> Result<()> {
    let size = usize::try_from(input::open(path)?.metadata()?.len()).unwrap_or(usize::MAX);
    // Most of a notebook is the pictures that it drew.
    if files::has_extension(path, &[NOTEBOOK]) {
        limits::TEXT_BYTES.check(size)
    } else {
        limits::PROGRAM_BYTES.check(size)
    }
}

fn shared_language(named: &[PathBuf]) -> Result<Language> {
    let first = &named[0];
    let mut language =
        language_of(first).ok_or_else(|| other_languages::refusal(first).in_file(files::name(first)))?;
    for path in &named[1..] {
        language = match (language, language_of(path)) {
            (_, Some(other)) if other == language => language,
            (Language::C | Language::Cpp, Some(Language::C | Language::Cpp)) => Language::Cpp,
            _ => {
                let name = super::for_a_shell(&files::name(path));
                return Err(Error::new(format!("{name} is not a file of {} source", language.name()))
                    .help(format!("if it is the program's input, write `--stdin {name}`"))
                    .help(format!("if it is the program's argument, end with `-- {name}`")));
            }
        };
    }
    Ok(language)
}
