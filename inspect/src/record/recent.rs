//! The last seconds of a game, kept until somebody wants them.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::{RecordError, Recorder};
use crate::frame::Frame;

/// Keeps a game's last seconds in memory, and writes them as a recording when a tester asks.
///
/// Nothing is encoded until then. Clones share the frames, so one can be written on another thread.
#[derive(Clone, Debug)]
pub struct RecentFrames {
    span: Duration,
    frames: VecDeque<Arc<Frame>>,
}

impl RecentFrames {
    /// One that keeps so much game time.
    pub fn new(span: Duration) -> Self {
        Self { span, frames: VecDeque::new() }
    }

    /// Adds a frame. One from the past replaces those from its tick on, so a rollback needs no care.
    pub fn push(&mut self, frame: Frame) {
        while self.frames.pop_back_if(|last| last.tick >= frame.tick || last.time > frame.time).is_some() {}
        while self.frames.pop_front_if(|first| frame.time - first.time > self.span).is_some() {}
        self.frames.push_back(Arc::new(frame));
    }

    /// Writes what it has, in place of any file at `path`, and keeps it.
    pub fn write(&self, path: impl AsRef<Path>, title: &str) -> Result<(), RecordError> {
        let mut recorder = Recorder::create(path, title)?;
        self.frames.iter().try_for_each(|frame| recorder.record(frame))?;
        recorder.finish()
    }
}
