//! Runs a command within a time, a memory and a size of output, and ends all that it started.

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::input::{self, POLL};
use super::memory;
use crate::app::run::Stream;
use crate::cli::interrupt::{on_interrupt, uninterrupted};
use crate::probe::{Ending, Outcome, SourceFile};
use crate::support::text::grouped;
use crate::support::{Error, Result, limits};

/// How long a pipe is read after its program has ended. Only a child that left its group keeps it open.
const LAST_WORDS: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub time: Duration,
    pub megabytes: Option<u64>,
    /// The memory that is allowed beyond that, for the runtime of a language that limits its own heap.
    pub spare_megabytes: u64,
}

impl Bounds {
    pub fn of_time(time: Duration) -> Self {
        Self { time, megabytes: None, spare_megabytes: 0 }
    }
}

pub(super) struct Finished {
    pub output: String,
    pub errors: String,
    pub status: ExitStatus,
    /// When it was stopped, if it was, as in `after 10 s`.
    pub stopped: Option<String>,
    pub time: Duration,
}

impl Finished {
    pub fn outcome(&self, files: &[SourceFile]) -> Outcome {
        let ending = match &self.stopped {
            Some(when) => Ending::Stopped(when.clone()),
            None => Ending::of(self.status.code(), &self.status.to_string(), &self.errors, files),
        };
        Outcome { output: self.output.clone(), ending }
    }
}

pub(super) fn run(command: Command, input: &Stream, bounds: Bounds) -> Result<Finished> {
    let (child, _clean_up) = uninterrupted(|| -> Result<_> {
        let child = Arc::new(Mutex::new(spawn(command, input)?));
        let interrupted = Arc::clone(&child);
        Ok((child, on_interrupt(move || drop(locked(&interrupted).kill()))))
    })?;
    let began = Instant::now();
    let (id, most) = (locked(&child).id(), limits::PROGRAM_OUTPUT.most);
    let output = locked(&child).stdout().take().map(|pipe| input::reading(pipe, most)).unwrap_or_default();
    let errors = locked(&child).stderr().take().map(|pipe| input::reading(pipe, most)).unwrap_or_default();
    if let (Some(pipe), input) = (locked(&child).stdin().take(), input.clone()) {
        thread::spawn(move || input::pass_on(&input, pipe));
    }
    let flooded = || {
        let is_full = output.len() == most || errors.len() == most;
        is_full.then(|| format!("after printing {} bytes", grouped(most)))
    };
    let past_a_bound = || match bounds.megabytes {
        Some(megabytes) if memory::megabytes_used(id) > megabytes + bounds.spare_megabytes => {
            Some(format!("at its limit of {} of memory", memory::in_words(megabytes)))
        }
        _ if began.elapsed() > bounds.time => Some(format!("after {} s", bounds.time.as_secs_f64())),
        _ => flooded(),
    };

    let mut stopped = None;
    let status = loop {
        if let Some(status) = locked(&child).try_wait()? {
            break status;
        }
        stopped = stopped.or_else(past_a_bound);
        if stopped.is_some() {
            locked(&child).start_kill().ok();
        }
        thread::sleep(POLL);
    };
    let time = began.elapsed();
    // Whatever it started may outlive it, and would hold the pipes open.
    locked(&child).start_kill().ok();
    input::wait(&output, LAST_WORDS);
    input::wait(&errors, LAST_WORDS);
    Ok(Finished {
        output: output.text(),
        errors: errors.text(),
        status,
        stopped: stopped.or_else(flooded),
        time,
    })
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn spawn(mut command: Command, input: &Stream) -> Result<Box<dyn ChildWrapper>> {
    let tool = command.get_program().to_string_lossy().into_owned();
    let input = if input.is_open() { Stdio::piped() } else { input::as_file(input)?.into() };
    command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.spawn().map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => missing(&tool),
        _ => Error::new(format!("cannot start `{tool}`: {cause}")),
    })
}

pub(super) fn missing(tool: &str) -> Error {
    Error::new(format!("`{tool}` is needed to run this, and it was not found"))
        .help("install it, or put its folder on your PATH")
}
