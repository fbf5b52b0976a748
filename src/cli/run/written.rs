//! Finds the file to which a program wrote its answer, as some judges ask.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::copy::Survey;
use super::input;
use crate::support::limits;

/// The clock that stamps files moves in steps of at most this.
const CLOCK_TICK: Duration = Duration::from_millis(16);

/// The size and the time of each file that a program might write.
pub(super) struct Stamps<'a> {
    folder: &'a Path,
    mentioned: &'a [PathBuf],
    ours: &'a Path,
    stamps: BTreeMap<PathBuf, (u64, SystemTime)>,
}

impl<'a> Stamps<'a> {
    pub fn of(folder: &'a Path, mentioned: &'a [PathBuf], ours: &'a Path) -> Self {
        let survey = Survey::of(&[folder], ours);
        // In a huge folder, a file that is new to the survey need not be new.
        let surveyed = if survey.is_whole { survey.files } else { Vec::new() };
        let stamps = surveyed.into_iter().chain(mentioned.iter().cloned()).filter_map(|file| {
            let found = file.metadata().ok().filter(|found| found.is_file())?;
            Some((file, (found.len(), found.modified().ok()?)))
        });
        Self { folder, mentioned, ours, stamps: stamps.collect() }
    }

    /// Waits, if a file is so new that another write could leave it the same time.
    pub fn settled(self) -> Self {
        let is_new = |&(_, time): &(u64, SystemTime)| time.elapsed().is_ok_and(|age| age < CLOCK_TICK);
        if self.stamps.values().any(is_new) {
            std::thread::sleep(CLOCK_TICK);
        }
        self
    }

    /// The name and the text of the file that has been written since, if there is just one.
    pub fn only_written(&self) -> Option<(String, String)> {
        let now = Self::of(self.folder, self.mentioned, self.ours).stamps;
        let written: Vec<_> =
            now.iter().filter(|&(file, stamp)| self.stamps.get(file) != Some(stamp)).collect();
        let [(file, &(size, _))] = written[..] else { return None };
        if size > limits::PROGRAM_OUTPUT.most as u64 {
            return None;
        }
        let name = file.strip_prefix(self.folder).unwrap_or(file).display().to_string();
        Some((name, input::of_file(file).ok()?.text()))
    }
}
