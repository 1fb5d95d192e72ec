use std::collections::BTreeSet;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::container::{Container, Next};
use super::delta::Decoder;
use super::shared_table::{Shared, SharedTable};
use super::{Damage, Index, LARGEST_MESSAGE, MOST_FRAMES_IN_CHUNK, RecordError, RecordErrorKind, Topic, decode, pack};
use crate::frame::{Frame, Summary};

/// The most shared values that one chunk may need.
const MOST_NEEDED: usize = 1 << 20;

const CHANGED: Damage = Damage("it has changed since it was opened");

/// Reads the frames of a recording, in any order. It keeps one chunk of the file in memory.
///
/// A file that a crash cut short, or that a game is still writing, opens up to its last whole chunk;
/// [`is_complete`](Self::is_complete) tells which it is.
pub struct Recording {
    path: PathBuf,
    container: Container,
    title: String,
    chunks: Vec<Place>,
    /// The offset after the last whole record.
    scanned: u64,
    complete: bool,
    table: SharedTable,
    /// The chunk in hand.
    open: Option<(usize, Decoder)>,
}

/// Where a chunk is, and what it holds.
struct Place {
    offset: u64,
    checksum: u32,
    frames: Range<usize>,
    times: (Duration, Duration),
    defines: Range<u32>,
}

/// What [`Recording::refresh`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refresh {
    /// No new frames.
    Unchanged,
    /// More frames after the old ones.
    Grew,
    /// Another recording in place of the old one, as when the game was started again.
    Replaced,
}

impl Recording {
    /// Opens a recording and checks every chunk's checksum.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, RecordError> {
        let path = path.as_ref();
        let open = || {
            let mut container = Container::new(File::open(path)?)?;
            let (title, scanned) = container.start()?;
            let (path, chunks, table) = (path.to_owned(), Vec::new(), SharedTable::default());
            let mut recording = Self { path, container, title, chunks, scanned, complete: false, table, open: None };
            recording.scan().map(|()| recording)
        };
        open().map_err(|kind| RecordError::new(path, kind))
    }

    /// Whether a file is meant as a recording, by its first bytes or else by the extension `.mcap`.
    pub fn is_recording(path: impl AsRef<Path>) -> bool {
        let (path, mut start) = (path.as_ref(), [0; 5]);
        // Reading from a pipe would use up its bytes.
        let read = path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
        read && mcap::MAGIC.starts_with(&start) || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("mcap"))
    }

    /// The title that it was given.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Whether its writer finished it.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// How many frames it has.
    pub fn len(&self) -> usize {
        self.chunks.last().map_or(0, |chunk| chunk.frames.end)
    }

    /// Whether it has no frames.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// The time of its last frame.
    pub fn end(&self) -> Option<Duration> {
        self.chunks.last().map(|chunk| chunk.times.1)
    }

    /// Takes in what has been written since it was opened or last refreshed.
    pub fn refresh(&mut self) -> Result<Refresh, RecordError> {
        let reopened = File::open(&self.path).map_err(RecordErrorKind::from).and_then(Container::new);
        self.container = reopened.map_err(|kind| self.error(kind))?;
        let stands = match self.chunks.len().checked_sub(1) {
            Some(last) => self.message(last, Topic::Index).is_ok(),
            None => self.container.start().is_ok_and(|start| start.0 == self.title && !self.complete),
        };
        if !stands {
            *self = Self::open(&self.path)?;
            return Ok(Refresh::Replaced);
        }
        let before = self.len();
        self.scan().map_err(|kind| self.error(kind))?;
        Ok(if self.len() > before { Refresh::Grew } else { Refresh::Unchanged })
    }

    /// The frame at `index`, counting from 0.
    pub fn frame(&mut self, index: usize) -> Result<Frame, RecordError> {
        self.read_frame(index).map_err(|kind| {
            self.open = None;
            self.error(kind)
        })
    }

    /// The index of the first frame at or after `time`, if it goes on so long.
    ///
    /// As with timers, a frame less than a tenth of a millisecond early counts, since most ticks are no whole number of
    /// nanoseconds.
    pub fn index_at(&mut self, time: Duration) -> Result<Option<usize>, RecordError> {
        let time = time.saturating_sub(Duration::from_micros(100));
        let chunk = self.chunks.partition_point(|chunk| chunk.times.1 < time);
        let Some(first) = self.chunks.get(chunk).map(|chunk| chunk.frames.start) else { return Ok(None) };
        let index: Index = self.decoded(chunk, Topic::Index).map_err(|kind| self.error(kind))?;
        Ok(Some(first + index.times.partition_point(|&frame| frame < time)))
    }

    /// The summaries of the frame at `index` and of some that follow; none if there is no such frame.
    ///
    /// They are far cheaper to read than frames. Call it again from where it left off to read them all.
    pub fn summaries(&mut self, index: usize) -> Result<Vec<Summary>, RecordError> {
        let Some(chunk) = self.chunk_of(index) else { return Ok(Vec::new()) };
        let mut summaries: Vec<Summary> = self.decoded(chunk, Topic::Summaries).map_err(|kind| self.error(kind))?;
        let frames = &self.chunks[chunk].frames;
        if summaries.len() != frames.len() {
            return Err(self.error(Damage("a chunk has more or fewer summaries than frames")));
        }
        Ok(summaries.split_off(index - frames.start))
    }

    fn error(&self, kind: impl Into<RecordErrorKind>) -> RecordError {
        RecordError::new(&self.path, kind)
    }

    fn scan(&mut self) -> Result<(), RecordErrorKind> {
        loop {
            let next = match self.container.next(self.scanned) {
                Err(_) if self.container.is_blank_from(self.scanned)? => Next::Nothing,
                next => next?,
            };
            self.scanned = match next {
                Next::Chunk(chunk, after) => {
                    if let Some(index) = chunk.message(Topic::Index)? {
                        self.add(decode(&index)?, chunk.checksum)?;
                    }
                    after
                }
                Next::Other(after) => after,
                Next::Nothing if self.container.is_finished()? => {
                    return Err(Damage("a record has a wrong length").into());
                }
                Next::Nothing | Next::End => {
                    self.complete = matches!(next, Next::End);
                    return Ok(());
                }
            };
        }
    }

    fn add(&mut self, index: Index, checksum: u32) -> Result<(), Damage> {
        let (latest, defined) = self.chunks.last().map_or((Duration::ZERO, 0), |last| (last.times.1, last.defines.end));
        let (&first, &last) = index.times.first().zip(index.times.last()).ok_or(Damage("a chunk has no frames"))?;
        let in_order = latest <= first && index.times.is_sorted() && index.defines.start == defined;
        if !in_order || index.defines.end < defined || index.times.len() > MOST_FRAMES_IN_CHUNK {
            return Err(Damage("a chunk is missing or out of order"));
        }
        let frames = self.len()..self.len() + index.times.len();
        self.chunks.push(Place {
            offset: self.scanned,
            checksum,
            frames,
            times: (first, last),
            defines: index.defines,
        });
        Ok(())
    }

    fn chunk_of(&self, frame: usize) -> Option<usize> {
        (frame < self.len()).then(|| self.chunks.partition_point(|chunk| chunk.frames.end <= frame))
    }

    fn message(&mut self, chunk: usize, topic: Topic) -> Result<Vec<u8>, RecordErrorKind> {
        let place = &self.chunks[chunk];
        match self.container.next(place.offset)? {
            Next::Chunk(chunk, _) if chunk.checksum == place.checksum => {
                Ok(chunk.message(topic)?.ok_or(Damage("a chunk lacks a message"))?)
            }
            _ => Err(CHANGED.into()),
        }
    }

    fn decoded<T: serde::de::DeserializeOwned>(&mut self, chunk: usize, topic: Topic) -> Result<T, RecordErrorKind> {
        decode(&self.message(chunk, topic)?)
    }

    fn read_frame(&mut self, index: usize) -> Result<Frame, RecordErrorKind> {
        let chunk = self.chunk_of(index).ok_or(RecordErrorKind::NoSuchFrame(self.len()))?;
        let mut decoder = match self.open.take() {
            Some((open, decoder)) if open == chunk => decoder,
            _ => {
                let needs = numbers(self.decoded::<Index>(chunk, Topic::Index)?.needs)?;
                // Scenery holds its own shapes, so those stay with it. The rest is let go, and read again if needed.
                self.table.retain(|number, value| {
                    needs.contains(&number) || matches!(value, Shared::Form(_)) && value.is_held_elsewhere()
                });
                self.load_shared(needs, true, &mut { LARGEST_MESSAGE })?;
                Decoder::new(self.message(chunk, Topic::Frames)?)?
            }
        };
        let bytes = decoder.map(index - self.chunks[chunk].frames.start)?;
        self.open = Some((chunk, decoder));
        self.table.in_place(|| decode(&bytes))
    }

    /// Puts shared values on the table, and first those that they refer to if `may_refer`.
    fn load_shared(
        &mut self,
        mut wanted: BTreeSet<u32>,
        may_refer: bool,
        room: &mut usize,
    ) -> Result<(), RecordErrorKind> {
        wanted.retain(|number| !self.table.values.contains_key(number));
        let (mut found, mut referred) = (Vec::new(), BTreeSet::new());
        while let Some(&lowest) = wanted.first() {
            let chunk = self.chunks.partition_point(|chunk| chunk.defines.end <= lowest);
            let defines = self.chunks.get(chunk).ok_or(Damage("a shape or setting is missing"))?.defines.clone();
            let message = self.message(chunk, Topic::Shared)?;
            let mut rest = &message[..];
            for number in defines {
                let (needs, value) = (pack::take_bytes(&mut rest)?, pack::take_bytes(&mut rest)?);
                if wanted.remove(&number) {
                    referred.append(&mut numbers(decode(needs)?)?);
                    found.push((number, value.to_vec()));
                    let fits = room.checked_sub(value.len()).filter(|_| referred.len() <= MOST_NEEDED);
                    *room = fits.ok_or(Damage("a chunk needs more shapes than any real one"))?;
                }
            }
        }
        if may_refer {
            self.load_shared(referred, false, room)?;
        }
        for (number, bytes) in found {
            if !self.table.values.contains_key(&number) {
                let value = self.table.in_place(|| decode(&bytes))?;
                self.table.values.insert(number, value);
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording").field("path", &self.path).field("frames", &self.len()).finish_non_exhaustive()
    }
}

fn numbers(runs: Vec<Range<u32>>) -> Result<BTreeSet<u32>, Damage> {
    if runs.iter().map(|run| run.len() as u64).sum::<u64>() > MOST_NEEDED as u64 {
        return Err(Damage("a chunk needs more shapes than any real one"));
    }
    Ok(runs.into_iter().flatten().collect())
}
