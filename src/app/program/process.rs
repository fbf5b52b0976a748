//! What the library and `web/python/` tell each other of a process.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::probe::{Ending, Outcome, SourceFile};
use crate::support::text::{grouped, quoted, regex};
use crate::support::{Error, Result, limits};

/// The memory that a program may use. A browser may end the whole tab if it takes much more.
pub(super) const MEGABYTES: u64 = 1_000;

/// A command for Python. `web/python/worker.js` describes each member.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Process {
    pub arguments: Vec<String>,
    pub variables: BTreeMap<String, String>,
    pub folder: PathBuf,
    pub files: BTreeMap<PathBuf, String>,
    pub product: Option<PathBuf>,
    pub input: String,
    pub seconds: f64,
    pub megabytes: u64,
    pub most_bytes: usize,
}

/// What came of a process. `web/python/processes.js` describes each member.
#[derive(Deserialize)]
pub(super) struct Ended {
    pub output: String,
    pub errors: String,
    pub record: String,
    pub status: Option<i32>,
    crash: String,
    pub stopped: Option<Limit>,
    pub milliseconds: u32,
    pub written: Vec<(String, String)>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Limit {
    Time,
    Memory,
    Output,
}

impl Ended {
    /// `seconds` is the time that it was allowed.
    pub fn outcome(&self, seconds: f64, files: &[SourceFile]) -> Outcome {
        let ending = match self.stopped {
            Some(Limit::Time) => Ending::Stopped(format!("after {seconds} s")),
            Some(Limit::Memory) => {
                Ending::Stopped(format!("at its limit of {} MB of memory", grouped(MEGABYTES as usize)))
            }
            Some(Limit::Output) => {
                Ending::Stopped(format!("after printing {} bytes", grouped(limits::PROGRAM_OUTPUT.most)))
            }
            None => Ending::of(self.status, &self.crash, &self.errors, files),
        };
        Outcome { output: self.output.clone(), ending }
    }

    /// A program that fails for want of something that the page lacks may well be right, so it gets no verdict.
    pub fn refuse_what_the_page_lacks(&self, ending: &Ending) -> Result<()> {
        let Ending::Crashed { message, .. } = ending else { return Ok(()) };
        let error = match lack(message) {
            Some(error) => error,
            None if self.status.is_none() => Error::new(format!("the page's Python broke down: {message}"))
                .help("very deep recursion can do that, and so can a lack of memory"),
            None => return Ok(()),
        };
        Err(error.help("that is a limit of the page; the command line runs your computer's own Python"))
    }
}

/// From the last line of a traceback.
fn lack(message: &str) -> Option<Error> {
    let module = regex!(r"^ModuleNotFoundError: (?:No module named|The module) '([^']+)'");
    let file = regex!(r"^FileNotFoundError: .*: '(.+)'$");
    let system = regex!(
        r"can't start new thread|does not support processes|^OSError: \[Errno \d+\] (Not supported|Function not implemented)"
    );
    if let Some(found) = module.captures(message) {
        let error = Error::new(format!("the page's Python has no module {}", quoted(&found[1])));
        Some(error.help("check its spelling; if it is a file of yours, add it under “Other files”"))
    } else if let Some(found) = file.captures(message) {
        let error =
            Error::new(format!("the program opens {}, which the page does not have", quoted(&found[1])));
        Some(error.help("add it under “Other files”, and open it by its name alone"))
    } else if system.is_match(message) {
        Some(Error::new("the page's Python has no threads, no other processes and no network"))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_module_or_thread_is_the_pages_lack_and_a_bad_index_is_not() {
        let said = |message| lack(message).map(|error| error.to_string());
        assert!(said("ModuleNotFoundError: No module named 'numpy'").unwrap().contains("no module `numpy`"));
        assert!(
            said("FileNotFoundError: [Errno 44] No such file or directory: 'a.txt'")
                .unwrap()
                .contains("`a.txt`")
        );
        assert!(said("RuntimeError: can't start new thread").unwrap().contains("no threads"));
        assert_eq!(said("IndexError: list index out of range"), None);
    }
}
