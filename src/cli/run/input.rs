//! Fills a [`Stream`] from a file or a pipe, and empties one into a program.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use crate::app::run::Stream;
use crate::cli::files;
use crate::support::decode::decoded;
use crate::support::{Error, Result, limits};

/// How often a process or a pipe is looked at.
pub(super) const POLL: Duration = Duration::from_millis(5);

pub(super) fn of_file(path: &Path) -> Result<Stream> {
    let read = || match files::is_standard_input(path) {
        true => whole(io::stdin()),
        false => whole(open(path)?),
    };
    read().map_err(|error| error.in_file(files::name(path)))
}

fn whole(source: impl Read) -> Result<Stream> {
    let mut bytes = Vec::new();
    decoded(source).take(limits::TEXT_BYTES.most as u64 + 1).read_to_end(&mut bytes)?;
    limits::TEXT_BYTES.check(bytes.len())?;
    Ok(Stream::of(bytes))
}

/// Our own standard input. A pipe is passed on as it arrives, so that one which stays open holds nothing up.
/// A terminal gives no input.
pub(super) fn passed_on() -> Result<Stream> {
    let found = same_file::Handle::stdin().and_then(|handle| handle.as_file().metadata());
    if io::stdin().is_terminal() {
        Ok(Stream::default())
    } else if found.is_ok_and(|found| found.is_file()) {
        whole(io::stdin())
    } else {
        Ok(reading(io::stdin(), limits::TEXT_BYTES.most))
    }
}

pub(super) fn reading(source: impl Read + Send + 'static, most: usize) -> Stream {
    let stream = Stream::open();
    let mut sink = stream.clone();
    thread::spawn(move || {
        io::copy(&mut source.take(most as u64), &mut sink).ok();
        sink.close();
    });
    stream
}

/// Waits for a stream's end, but no longer than this.
pub(super) fn wait(stream: &Stream, patience: Duration) {
    let began = Instant::now();
    while stream.is_open() && began.elapsed() < patience {
        thread::sleep(POLL / 5);
    }
}

/// A nameless file of all that has arrived. Some programs ask for the size of their input, which a pipe lacks.
pub(super) fn as_file(stream: &Stream) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(&stream.bytes())?;
    file.rewind()?;
    Ok(file)
}

pub(super) fn pass_on(stream: &Stream, mut sink: impl Write) -> io::Result<()> {
    let mut sent = 0;
    loop {
        let is_open = stream.is_open();
        let fresh = stream.bytes()[sent..].to_vec();
        sink.write_all(&fresh)?;
        sent += fresh.len();
        if !is_open {
            return Ok(());
        }
        thread::sleep(POLL);
    }
}

/// Opens a file that the user named, in whatever encoding it is.
pub(super) fn open(path: &Path) -> Result<File> {
    if path.is_dir() {
        return Err(Error::new("this is a folder").help("name a file in it"));
    }
    File::open(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => Error::new("there is no such file").help("check its name and its folder"),
        _ => Error::new(format!("cannot read it: {cause}")),
    })
}
