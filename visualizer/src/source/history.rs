//! The frames of a run, within a limit on memory.

use std::collections::VecDeque;
use std::sync::Arc;

use hulldown::Frame;
use hulldown::frame::Summarizer;

use crate::journal::Journal;

/// Numbers its frames as the journal does.
#[derive(Default)]
pub(crate) struct History {
    first: usize,
    /// Each with its share of `bytes`.
    frames: VecDeque<(Arc<Frame>, usize)>,
    bytes: usize,
    summarizer: Summarizer,
}

impl History {
    pub(crate) fn get(&self, index: usize) -> Option<Arc<Frame>> {
        self.frames.get(index.checked_sub(self.first)?).map(|(frame, _)| frame.clone())
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Adds a frame, which stands for `extra` bytes more than its own, and drops the oldest to stay within `limit`.
    pub(crate) fn push(&mut self, frame: Frame, extra: usize, limit: usize, journal: &mut Journal) {
        // The journal holds each event again.
        let in_journal = size_of_val(&frame.events[..]) + 32;
        let bytes = frame.memory(self.frames.back().map(|(last, _)| &**last)) + in_journal + extra;
        journal.push(self.summarizer.summarize(&frame));
        self.frames.push_back((Arc::new(frame), bytes));
        self.bytes += bytes;
        if self.bytes > limit {
            // A little more than is needed, so that the journal is not trimmed on every tick.
            while self.bytes > limit - limit / 50 && self.frames.len() > 1 {
                self.bytes -= self.frames.pop_front().map_or(0, |(_, bytes)| bytes);
                self.first += 1;
            }
            journal.drop_before(self.first);
        }
    }

    /// Drops frame `index` and all after it.
    pub(crate) fn truncate(&mut self, index: usize, journal: &mut Journal) {
        let kept = index.saturating_sub(self.first).min(self.frames.len());
        self.bytes -= self.frames.drain(kept..).map(|(_, bytes)| bytes).sum::<usize>();
        journal.truncate(self.first + kept);
        self.summarizer = Summarizer::new();
        if let Some((last, _)) = self.frames.back() {
            self.summarizer.summarize(last);
        }
    }
}
