//! The page as a [`Computer`]. It runs nothing: it hands out the results of the processes that the page has run, and
//! notes the first process that it has not.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indexmap::IndexMap;

use super::process::{Ended, MEGABYTES, Process};
use crate::app::run::{Computer, Job, Ran};
use crate::probe::languages::{Build, Host, Launch, Mode, Program, Reply, Tool, toolchain};
use crate::support::{Error, Result, limits};

/// The student's working folder. Each process has files of its own, which vanish with it.
pub(super) const FOLDER: &str = "/home/student";
/// The root of the throwaway copy. It begins empty: a file that it lacks is read from the working folder.
const COPY: &str = "/bfs-trace-copy";
/// A device that `web/python/worker.js` makes.
const RECORD: &str = "/dev/record";
/// Far more than a phone takes to instrument a program.
const BUILD_SECONDS: f64 = 120.0;

pub(super) struct Browser<'a> {
    files: IndexMap<PathBuf, &'a str>,
    /// The arguments for the student's program, with spaces between them.
    arguments: &'a str,
    seed: u32,
    /// The results that the session has not yet been given.
    ended: RefCell<std::slice::Iter<'a, Ended>>,
    benches: Cell<usize>,
    stage: Cell<&'static str>,
    /// The first process that has no result, and the stage of the work that needs it.
    wanted: RefCell<Option<(&'static str, Process)>>,
}

/// A scratch folder for one build, and the files that were written there.
pub(super) struct Bench<'a, 'b> {
    browser: &'b Browser<'a>,
    scratch: PathBuf,
    written: RefCell<BTreeMap<PathBuf, String>>,
}

impl<'a> Browser<'a> {
    pub fn new(files: IndexMap<PathBuf, &'a str>, arguments: &'a str, seed: u32, ended: &'a [Ended]) -> Self {
        let (ended, stage) = (RefCell::new(ended.iter()), Cell::new("reading"));
        Self { files, arguments, seed, ended, benches: Cell::new(0), stage, wanted: RefCell::new(None) }
    }

    pub fn into_wanted(self) -> Option<(&'static str, Process)> {
        self.wanted.into_inner()
    }

    fn result_of(&self, process: Process) -> Result<&'a Ended> {
        self.ended.borrow_mut().next().ok_or_else(|| {
            self.wanted.borrow_mut().get_or_insert((self.stage.get(), process));
            Error::new("the page has yet to run this")
        })
    }
}

impl<'a, 'b> Computer for &'b Browser<'a> {
    type Bench = Bench<'a, 'b>;

    fn bench(&self) -> Result<Self::Bench> {
        let number = self.benches.replace(self.benches.get() + 1);
        Ok(Bench { browser: self, scratch: format!("/build/{number}").into(), written: RefCell::default() })
    }

    fn build(&self, program: &Program, mode: Mode, bench: &Self::Bench) -> Result<Build> {
        toolchain(program.language).build(program, mode, bench)
    }

    fn run(&self, job: &Job<'_>, bench: &Self::Bench) -> Result<Ran> {
        let seconds = job.time.as_secs_f64();
        let mut process = Process { input: job.case.input.text(), seconds, ..bench.process(job.launch) };
        process.arguments.extend(self.arguments.split_whitespace().map(str::to_owned));
        if job.mode != Mode::Plain {
            process.folder = bench.mirror(Path::new(FOLDER));
            let variables = [
                ("BFS_TRACE_COPY", COPY.to_owned()),
                ("BFS_TRACE_RECORD", RECORD.to_owned()),
                ("BFS_TRACE_SECONDS", job.recording_seconds.to_string()),
            ];
            process.variables.extend(variables.map(|(name, value)| (name.to_owned(), value)));
        }
        let ended = self.result_of(process)?;
        let mut outcome = ended.outcome(seconds, &job.program.files);
        if job.mode == Mode::Plain {
            ended.refuse_what_the_page_lacks(&outcome.ending)?;
        } else {
            // A program may print its own folder.
            outcome.output = outcome.output.replace(COPY, "");
        }
        Ok(Ran {
            outcome,
            time: Duration::from_millis(ended.milliseconds.into()),
            record: ended.record.clone(),
            // Of several files, nobody can say which is the answer.
            written: if let [only] = &ended.written[..] { Some(only.clone()) } else { None },
        })
    }

    fn announce(&self, stage: &'static str) {
        self.stage.set(stage);
    }
}

impl Bench<'_, '_> {
    /// With the student's files and this bench's, in the student's folder, and with no input.
    fn process(&self, launch: &Launch) -> Process {
        let text = |word: &std::ffi::OsString| word.to_string_lossy().into_owned();
        let mut files = self.written.borrow().clone();
        files.extend(self.browser.files.iter().map(|(path, &text)| (path.clone(), text.to_owned())));
        Process {
            arguments: launch.arguments.iter().map(text).collect(),
            variables: launch.variables.iter().map(|(name, value)| (name.clone(), text(value))).collect(),
            folder: FOLDER.into(),
            files,
            product: None,
            input: String::new(),
            seconds: BUILD_SECONDS,
            megabytes: MEGABYTES,
            most_bytes: limits::PROGRAM_OUTPUT.most,
        }
    }
}

impl Host for Bench<'_, '_> {
    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        self.browser.files.get(&self.folder().join(path)).map(|text| text.as_bytes().to_vec())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = self.folder().join(folder);
        self.browser.files.keys().filter(|path| path.parent() == Some(&folder)).cloned().collect()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.written.borrow_mut().insert(path.to_owned(), String::from_utf8_lossy(bytes).into_owned());
        Ok(())
    }

    fn scratch(&self) -> &Path {
        &self.scratch
    }

    fn folder(&self) -> &Path {
        Path::new(FOLDER)
    }

    fn mirror(&self, path: &Path) -> PathBuf {
        format!("{COPY}{}", self.folder().join(path).display()).into()
    }

    fn tool(&self, _: Tool) -> Result<Launch> {
        Ok(Launch::default())
    }

    fn variable(&self, _: &str) -> Option<String> {
        None
    }

    fn megabytes(&self) -> u64 {
        MEGABYTES
    }

    fn seed(&self) -> u32 {
        self.browser.seed
    }

    fn run(&self, launch: &Launch) -> Result<Reply> {
        let product = Some(self.scratch.join("built"));
        let ended = self.browser.result_of(Process { product, ..self.process(launch) })?;
        Ok(Reply {
            succeeded: ended.status == Some(0),
            output: ended.output.clone(),
            errors: ended.errors.clone(),
        })
    }
}
