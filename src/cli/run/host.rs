//! The computer, as the languages see it: a temporary folder, and a part of it for each build.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tempfile::TempDir;

use super::process::{self, Bounds};
use super::{copy, tools};
use crate::app::run::Stream;
use crate::cli::interrupt::{CleanUp, on_interrupt, uninterrupted};
use crate::probe::languages::{Host, Launch, Reply, Tool};
use crate::support::{Error, Result};

/// Far more than any class's program takes to compile.
const BUILD_TIME: Duration = Duration::from_secs(120);

/// The folder that holds all that `run` makes. It is removed at the end, however that comes.
pub(super) struct Workshop {
    _temporary: TempDir,
    _clean_up: CleanUp,
    /// That folder, from the root and through no link, as the programs in it will see it.
    root: PathBuf,
    /// The user's working folder.
    folder: PathBuf,
    megabytes: u64,
    seed: u32,
    benches: AtomicUsize,
}

/// The place of one build, and of the runs of what it builds.
pub(super) struct Bench<'a> {
    workshop: &'a Workshop,
    scratch: PathBuf,
    /// The throwaway copy, which stands for the root.
    pub copy: PathBuf,
    pub record: PathBuf,
}

impl Workshop {
    pub fn new(megabytes: u64) -> Result<Self> {
        let folder = std::env::current_dir()?;
        uninterrupted(|| {
            let mut builder = tempfile::Builder::new();
            // It will hold copies of the user's files, which other users of the computer must not read.
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let temporary = builder.prefix("bfs-trace-").tempdir()?;
            // On Windows a canonical path has a prefix that compilers refuse.
            let root =
                if cfg!(windows) { temporary.path().to_owned() } else { temporary.path().canonicalize()? };
            let doomed = root.clone();
            let _clean_up = on_interrupt(move || drop(fs::remove_dir_all(doomed)));
            Ok(Self {
                _temporary: temporary,
                _clean_up,
                root,
                folder,
                megabytes,
                seed: RandomState::new().hash_one(()) as u32,
                benches: AtomicUsize::new(0),
            })
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn bench(&self) -> Result<Bench<'_>> {
        let own = self.root.join(self.benches.fetch_add(1, Ordering::SeqCst).to_string());
        let scratch = own.join("build");
        uninterrupted(|| fs::create_dir_all(&scratch))?;
        Ok(Bench { workshop: self, scratch, copy: own.join("copy"), record: own.join("record") })
    }
}

impl Drop for Bench<'_> {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.copy).ok();
    }
}

impl Host for Bench<'_> {
    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        let path = self.folder().join(path);
        // Reading a named pipe would wait for a writer.
        if path.is_file() { fs::read(path).ok() } else { None }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder().join(folder)).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        paths
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        if !copy::normal(path).starts_with(self.workshop.root()) {
            return Err(Error::new(format!("{} is outside the temporary folder", path.display())));
        }
        Ok(uninterrupted(|| {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            // The copy of a read-only file is read-only too.
            fs::remove_file(path).ok();
            fs::write(path, bytes)
        })?)
    }

    fn scratch(&self) -> &Path {
        &self.scratch
    }

    fn folder(&self) -> &Path {
        self.workshop.folder()
    }

    fn mirror(&self, path: &Path) -> PathBuf {
        copy::mirror(&self.copy, &self.folder().join(path))
    }

    fn tool(&self, tool: Tool) -> Result<Launch> {
        tools::find(tool)
    }

    fn variable(&self, name: &str) -> Option<String> {
        std::env::var(name).ok()
    }

    fn megabytes(&self) -> u64 {
        self.workshop.megabytes
    }

    fn seed(&self) -> u32 {
        self.workshop.seed
    }

    fn run(&self, launch: &Launch) -> Result<Reply> {
        let mut command = tools::command(launch);
        command.env("TMPDIR", self.workshop.root());
        let finished = process::run(command, &Stream::default(), Bounds::of_time(BUILD_TIME))?;
        let tool = launch.tool.file_name().unwrap_or_default().to_string_lossy();
        if let Some(when) = finished.stopped {
            return Err(Error::new(format!("`{tool}` was stopped {when}")));
        }
        let succeeded = finished.status.success();
        if !succeeded && tools::is_placeholders_reply(&finished.errors) {
            return Err(process::missing(&tool).help(finished.errors.lines().next().unwrap_or_default()));
        }
        Ok(Reply { succeeded, output: finished.output, errors: finished.errors })
    }
}
