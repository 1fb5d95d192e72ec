//! A recording whose next frame is decoded on another thread while this one is drawn.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use hulldown::Frame;
use hulldown::frame::Summary;
use hulldown::record::{RecordError, Recording, Refresh};

/// What the window asks of a recording on every frame, kept apart so that asking never waits for the other thread.
pub(crate) struct Contents {
    pub(crate) title: String,
    pub(crate) frames: usize,
    pub(crate) end: Duration,
    pub(crate) is_complete: bool,
    /// The frames before which some are lost.
    pub(crate) gaps: Vec<usize>,
}

impl Contents {
    fn of(recording: &Recording) -> Self {
        let (title, end) = (recording.title().to_owned(), recording.end().unwrap_or_default());
        Self {
            title,
            frames: recording.len(),
            end,
            is_complete: recording.is_complete(),
            gaps: recording.gaps().to_vec(),
        }
    }
}

pub(crate) struct Reader {
    pub(crate) contents: Contents,
    recording: Arc<Mutex<Recording>>,
    /// The frame after the last one that was asked for.
    next: usize,
    ahead: Option<JoinHandle<Result<Frame, RecordError>>>,
}

impl Reader {
    pub(crate) fn open(path: &Path) -> Result<Self, RecordError> {
        Recording::open(path).map(Self::new)
    }

    pub(crate) fn new(recording: Recording) -> Self {
        Self { contents: Contents::of(&recording), recording: Arc::new(recording.into()), next: 0, ahead: None }
    }

    pub(crate) fn frame(&mut self, index: usize) -> Result<Frame, RecordError> {
        let is_in_turn = std::mem::replace(&mut self.next, index + 1) == index;
        let ready = self.ahead.take().and_then(|ahead| ahead.join().ok()).filter(|_| is_in_turn);
        let frame = ready.unwrap_or_else(|| lock(&self.recording).frame(index))?;
        if is_in_turn && self.next < self.contents.frames {
            let (recording, next) = (self.recording.clone(), self.next);
            self.ahead = Builder::new().spawn(move || lock(&recording).frame(next)).ok();
        }
        Ok(frame)
    }

    pub(crate) fn summaries(&mut self, index: usize) -> Result<Vec<Summary>, RecordError> {
        lock(&self.recording).summaries(index)
    }

    pub(crate) fn refresh(&mut self) -> Result<Refresh, RecordError> {
        let mut recording = lock(&self.recording);
        let found = recording.refresh();
        self.contents = Contents::of(&recording);
        if !matches!(found, Ok(Refresh::Unchanged | Refresh::Grew)) {
            self.ahead = None;
        }
        found
    }
}

fn lock(recording: &Mutex<Recording>) -> MutexGuard<'_, Recording> {
    recording.lock().unwrap_or_else(PoisonError::into_inner)
}
