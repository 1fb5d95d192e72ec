//! Finds the whole chunks of a recording, and the gaps that damage has left between them.

use std::ops::Range;
use std::time::Duration;

use super::container::{Chunk, Container, Next};
use super::{Damage, Index, MOST_FRAMES_IN_CHUNK, RecordErrorKind, Topic, decode};

/// Where a chunk is.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub(super) offset: u64,
    pub(super) checksum: u32,
}

/// A chunk whose frames can be read.
pub(super) struct Place {
    pub(super) address: Address,
    pub(super) frames: Range<usize>,
    pub(super) times: (Duration, Duration),
}

/// A message of shared values.
pub(super) struct Definitions {
    pub(super) address: Address,
    pub(super) topic: Topic,
    pub(super) numbers: Range<u32>,
}

#[derive(Default)]
pub(super) struct Contents {
    pub(super) chunks: Vec<Place>,
    /// In order of their numbers.
    pub(super) definitions: Vec<Definitions>,
    /// The numbers of the shared values that are lost.
    lost: Vec<Range<u32>>,
    /// The frames before which some are missing.
    pub(super) gaps: Vec<usize>,
    pub(super) is_complete: bool,
    /// The offset after the last chunk.
    scanned: u64,
    next_number: u32,
}

impl Contents {
    pub(super) fn starting_at(offset: u64) -> Self {
        Self { scanned: offset, ..Self::default() }
    }

    pub(super) fn frames(&self) -> usize {
        self.chunks.last().map_or(0, |chunk| chunk.frames.end)
    }

    /// Takes in all that follows the last chunk. Damage is an error only if it leaves no frame.
    pub(super) fn scan(&mut self, container: &mut Container) -> Result<(), RecordErrorKind> {
        let (mut offset, mut damage) = (self.scanned, None);
        loop {
            let fault = match container.next(offset) {
                Ok(Next::Chunk(chunk, after)) => {
                    if let Err(cause) = self.add(&chunk, offset) {
                        self.mark_gap();
                        damage.get_or_insert(cause);
                    }
                    (offset, self.scanned) = (after, after);
                    continue;
                }
                Ok(Next::Other(after)) => {
                    offset = after;
                    continue;
                }
                Ok(Next::End) => {
                    self.is_complete = true;
                    break;
                }
                Ok(Next::Nothing) => Damage("a record has a wrong length").into(),
                Err(error @ RecordErrorKind::Io(_)) => return Err(error),
                Err(error) => error,
            };
            // A wrong length may have led past whole chunks, so the search starts from the last one.
            match container.find_chunk(self.scanned, u64::MAX)?.filter(|&found| found != offset) {
                Some(found) => (offset, self.scanned) = (found, found),
                // Its head is damaged or its end is missing. Only in the first case does another follow.
                None if let Some(found) = container.find_chunk(offset + 1, u64::MAX)? => {
                    (offset, self.scanned) = (found, found)
                }
                None => {
                    self.is_complete = container.is_finished()?;
                    if self.is_complete {
                        self.mark_gap();
                        damage.get_or_insert(fault);
                    }
                    break;
                }
            }
        }
        damage.filter(|_| self.chunks.is_empty()).map_or(Ok(()), Err)
    }

    fn mark_gap(&mut self) {
        let frames = self.frames();
        self.gaps.extend((self.gaps.last() != Some(&frames)).then_some(frames));
    }

    fn add(&mut self, chunk: &Chunk, offset: u64) -> Result<(), RecordErrorKind> {
        let (address, broken) =
            (Address { offset, checksum: chunk.checksum }, Damage("the checksum of a chunk is wrong"));
        let Some(index) = chunk.message(Topic::Index)? else {
            return if chunk.is_whole { Ok(()) } else { Err(broken.into()) };
        };
        let index: Index = decode(&index)?;
        for (topic, numbers) in [(Topic::Repeated, index.repeats), (Topic::Shared, index.defines)] {
            let known = self.definitions.last().map_or(0, |last| last.numbers.end);
            if numbers.start >= known
                && numbers.start <= numbers.end
                && (chunk.is_whole || matches!(chunk.message(topic), Ok(Some(_))))
            {
                self.lost.extend((numbers.start > known).then_some(known..numbers.start));
                self.definitions.push(Definitions { address, topic, numbers });
            }
        }
        if !chunk.is_whole {
            return Err(broken.into());
        }
        let number = chunk.number()?.unwrap_or(self.next_number);
        if std::mem::replace(&mut self.next_number, number.wrapping_add(1)) != number {
            self.mark_gap();
        }
        let (&first, &last) = index.times.first().zip(index.times.last()).ok_or(Damage("a chunk has no frames"))?;
        let latest = self.chunks.last().map_or(Duration::ZERO, |last| last.times.1);
        if latest > first || !index.times.is_sorted() || index.times.len() > MOST_FRAMES_IN_CHUNK {
            return Err(Damage("a chunk is out of order").into());
        }
        let is_lost = |needed: &Range<u32>| {
            self.lost
                .get(self.lost.partition_point(|lost| lost.end <= needed.start))
                .is_some_and(|lost| lost.start < needed.end)
        };
        if index.needs.iter().any(is_lost) {
            return Err(Damage("its shapes and settings are lost").into());
        }
        self.chunks.push(Place {
            address,
            frames: self.frames()..self.frames() + index.times.len(),
            times: (first, last),
        });
        Ok(())
    }
}
