//! A recording, which may still be growing.

use std::path::{Path, PathBuf};

use hulldown::record::{RecordError, Refresh};

use super::reader::{Contents, Reader};
use crate::journal::{Entry, Journal};

/// The frames stay in the file. Only the journal is in memory.
pub(crate) struct Playback {
    pub(crate) path: PathBuf,
    /// `None` while it is followed and a game has yet to start it.
    pub(crate) recording: Option<Reader>,
    pub(crate) follow: bool,
    /// It holds more events than fit in memory, so the oldest are not listed.
    pub(crate) dropped_events: bool,
}

impl Playback {
    pub(crate) fn open(path: &Path, follow: bool) -> Result<Self, RecordError> {
        let recording = match Reader::open(path) {
            Err(_) if follow && is_unwritten(path) => None,
            opened => Some(opened?),
        };
        Ok(Self { path: path.to_owned(), recording, follow, dropped_events: false })
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn from_bytes(bytes: Vec<u8>, path: &Path) -> Result<Self, RecordError> {
        let recording = Some(Reader::new(hulldown::record::Recording::from_bytes(bytes, path)?));
        Ok(Self { path: path.to_owned(), recording, follow: false, dropped_events: false })
    }

    pub(crate) fn contents(&self) -> Option<&Contents> {
        self.recording.as_ref().map(|recording| &recording.contents)
    }

    /// Whether the journal lacks frames that the file has.
    pub(crate) fn is_loading(&self, journal: &Journal) -> bool {
        self.contents().is_some_and(|contents| journal.end() < contents.frames)
    }

    /// Reads the summaries of one more chunk into the journal.
    pub(crate) fn load(&mut self, journal: &mut Journal, limit: usize) -> Result<(), RecordError> {
        let Some(recording) = &mut self.recording else { return Ok(()) };
        recording.summaries(journal.end())?.into_iter().for_each(|summary| journal.push(summary));
        let (numbers, most) = (journal.entry_numbers(), limit / size_of::<Entry>());
        if numbers.len() > most {
            journal.drop_entries_before(numbers.end - most * 9 / 10);
            self.dropped_events = true;
        }
        Ok(())
    }

    /// Looks at the file again. Gives whether it is now another recording.
    pub(crate) fn refresh(&mut self) -> Result<bool, RecordError> {
        let refreshed = match &mut self.recording {
            Some(recording) => recording.refresh().map(|found| found == Refresh::Replaced),
            None => Reader::open(&self.path).map(|recording| self.recording.replace(recording).is_none()),
        };
        refreshed.or_else(|error| if is_unwritten(&self.path) { Ok(false) } else { Err(error) })
    }
}

/// Whether a file is missing or empty, as it is until a game starts to record.
fn is_unwritten(path: &Path) -> bool {
    path.metadata().map_or(true, |metadata| metadata.len() == 0)
}
