//! Finds the cases that the user named: one input, or a folder of them.

use std::path::{Path, PathBuf};

use super::input;
use crate::app::run::Case;
use crate::cli::files;
use crate::support::{Error, Result};

/// The case in a file, or else in our own standard input.
pub(super) fn given(file: Option<&Path>, expected: Option<String>) -> Result<Case> {
    let input = file.map_or_else(input::passed_on, input::of_file)?;
    let file = file.unwrap_or(Path::new("-"));
    Ok(Case { name: String::new(), source: files::name(file), files: vec![file.to_owned()], input, expected })
}

/// Each `NAME.in` in a folder or the folders under it, with its `NAME.ans` or `NAME.out`.
pub(super) fn in_folder(top: &Path) -> Result<Vec<Case>> {
    if top.is_file() {
        let refusal = Error::new("--cases takes a folder").help("give one case with --stdin");
        return Err(refusal.in_file(files::name(top)));
    }
    let mut cases = Vec::new();
    collect(top, top, &mut cases)?;
    if cases.is_empty() {
        return Err(Error::new("it holds no cases")
            .in_file(files::name(top))
            .help("name each input NAME.in, and its answer NAME.out or NAME.ans"));
    }
    Ok(cases)
}

fn collect(top: &Path, folder: &Path, cases: &mut Vec<Case>) -> Result<()> {
    /// Kattis keeps cases in `data/secret/GROUP`. Going no deeper keeps a wrong folder quick to refuse.
    const DEEPEST: usize = 3;
    let entries = files::entries(folder)?;
    let stem = |path: &Path| path.with_extension("").to_string_lossy().to_lowercase();
    // Where both are there, `.ans` is the judge's and `.out` is what some run printed.
    let answers: foldhash::HashMap<String, &PathBuf> = ["out", "ans"]
        .iter()
        .flat_map(|ending| entries.iter().filter(|path| files::has_extension(path, &[ending])))
        .map(|path| (stem(path), path))
        .collect();
    for path in &entries {
        let within = path.strip_prefix(top).unwrap_or(path);
        if path.is_dir() && within.components().count() <= DEEPEST {
            collect(top, path, cases)?;
        } else if path.is_file() && files::has_extension(path, &["in"]) {
            let answer = answers.get(&stem(path)).copied();
            cases.push(Case {
                name: within.with_extension("").to_string_lossy().replace('\\', "/"),
                source: files::name(path),
                files: [path].into_iter().chain(answer).cloned().collect(),
                input: input::of_file(path)?,
                expected: answer.map(|file| input::of_file(file)).transpose()?.map(|answer| answer.text()),
            });
        }
    }
    Ok(())
}
