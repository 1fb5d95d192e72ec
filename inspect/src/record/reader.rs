use std::collections::BTreeSet;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::container::{Chunk, Container, Next, WINDOW};
use super::delta::Decoder;
use super::motion::MotionDecoder;
use super::scan::{Address, Contents};
use super::shared_table::{Shared, SharedTable};
use super::{Damage, Index, LARGEST_MESSAGE, RecordError, RecordErrorKind, Topic, decode, pack};
use crate::frame::{Frame, Summarizer, Summary};

/// The most shared values that one chunk may need.
const MOST_NEEDED: usize = 1 << 20;

const CHANGED: Damage = Damage("it has changed since it was opened");

/// Reads the frames of a recording, in any order. It keeps one chunk of the file in memory.
///
/// A file that a crash cut short, or that a game is still writing, opens up to its last whole chunk;
/// [`is_complete`](Self::is_complete) tells which it is. Damaged chunks are left out, as [`gaps`](Self::gaps).
pub struct Recording {
    path: PathBuf,
    container: Container,
    title: String,
    contents: Contents,
    table: SharedTable,
    /// The chunk in hand.
    open: Option<(usize, Decoder, Option<MotionDecoder>)>,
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
        let container = File::open(path).map_err(RecordErrorKind::from).and_then(Container::new);
        container.and_then(|container| Self::read(path, container)).map_err(|kind| RecordError::new(path, kind))
    }

    /// Opens one that is in memory. Errors name `path`.
    pub fn from_bytes(bytes: impl Into<Arc<[u8]>>, path: impl AsRef<Path>) -> Result<Self, RecordError> {
        Self::read(path.as_ref(), Container::in_memory(bytes.into()))
            .map_err(|kind| RecordError::new(path.as_ref(), kind))
    }

    fn read(path: &Path, mut container: Container) -> Result<Self, RecordErrorKind> {
        let (title, mut contents, fault) = match container.start() {
            Ok((title, offset)) => (title, Contents::starting_at(offset), None),
            Err(fault @ (RecordErrorKind::NotARecording | RecordErrorKind::Damaged(_))) => {
                match container.find_chunk(0, WINDOW)? {
                    Some(offset) => (String::new(), Contents::starting_at(offset), Some(fault)),
                    None => return Err(fault),
                }
            }
            Err(error) => return Err(error),
        };
        let scanned = contents.scan(&mut container);
        fault.filter(|_| contents.chunks.is_empty()).map_or(scanned, Err)?;
        Ok(Self { path: path.to_owned(), container, title, contents, table: SharedTable::default(), open: None })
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
        self.contents.is_complete
    }

    /// Where damage has taken frames out: the index of the frame after each gap, or [`len`](Self::len) for one at the end.
    pub fn gaps(&self) -> &[usize] {
        &self.contents.gaps
    }

    /// How many frames it has.
    pub fn len(&self) -> usize {
        self.contents.frames()
    }

    /// Whether it has no frames.
    pub fn is_empty(&self) -> bool {
        self.contents.chunks.is_empty()
    }

    /// The time of its last frame.
    pub fn end(&self) -> Option<Duration> {
        self.contents.chunks.last().map(|chunk| chunk.times.1)
    }

    /// Takes in what has been written since it was opened or last refreshed.
    pub fn refresh(&mut self) -> Result<Refresh, RecordError> {
        if !self.container.is_file() {
            return Ok(Refresh::Unchanged);
        }
        let reopened = File::open(&self.path).map_err(RecordErrorKind::from).and_then(Container::new);
        self.container = reopened.map_err(|kind| self.error(kind))?;
        let stands = match self.contents.chunks.len().checked_sub(1) {
            Some(last) => self.message(last, Topic::Index).is_ok(),
            None => self.container.start().is_ok_and(|start| start.0 == self.title && !self.contents.is_complete),
        };
        if !stands {
            *self = Self::open(&self.path)?;
            return Ok(Refresh::Replaced);
        }
        let before = self.len();
        self.contents.scan(&mut self.container).map_err(|kind| self.error(kind))?;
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
        let chunk = self.contents.chunks.partition_point(|chunk| chunk.times.1 < time);
        let Some(first) = self.contents.chunks.get(chunk).map(|chunk| chunk.frames.start) else { return Ok(None) };
        let index: Index = self.decoded(chunk, Topic::Index).map_err(|kind| self.error(kind))?;
        Ok(Some(first + index.times.partition_point(|&frame| frame < time)))
    }

    /// The summaries of the frame at `index` and of some that follow; none if there is no such frame.
    ///
    /// They are far cheaper to read than frames. Call it again from where it left off to read them all.
    pub fn summaries(&mut self, index: usize) -> Result<Vec<Summary>, RecordError> {
        let Some(chunk) = self.chunk_of(index) else { return Ok(Vec::new()) };
        let mut summaries: Vec<Summary> = self.decoded(chunk, Topic::Summaries).map_err(|kind| self.error(kind))?;
        let frames = self.contents.chunks[chunk].frames.clone();
        if summaries.len() != frames.len() {
            return Err(self.error(Damage("a chunk has more or fewer summaries than frames")));
        }
        if index == frames.start && self.gaps().binary_search(&index).is_ok() {
            // Who came, went or changed meanwhile was told in what is lost.
            let mut summarizer = Summarizer::new();
            for frame in index.saturating_sub(1)..=index {
                summaries[0] = summarizer.summarize(&self.frame(frame)?);
            }
        }
        Ok(summaries.split_off(index - frames.start))
    }

    fn error(&self, kind: impl Into<RecordErrorKind>) -> RecordError {
        RecordError::new(&self.path, kind)
    }

    fn chunk_of(&self, frame: usize) -> Option<usize> {
        (frame < self.len()).then(|| self.contents.chunks.partition_point(|chunk| chunk.frames.end <= frame))
    }

    fn message(&mut self, chunk: usize, topic: Topic) -> Result<Vec<u8>, RecordErrorKind> {
        self.message_at(self.contents.chunks[chunk].address, topic)
    }

    fn message_at(&mut self, address: Address, topic: Topic) -> Result<Vec<u8>, RecordErrorKind> {
        Ok(self.chunk_at(address)?.message(topic)?.ok_or(Damage("a chunk lacks a message"))?)
    }

    fn chunk_at(&mut self, address: Address) -> Result<Chunk, RecordErrorKind> {
        match self.container.next(address.offset)? {
            Next::Chunk(chunk, _) if chunk.checksum == address.checksum => Ok(chunk),
            _ => Err(CHANGED.into()),
        }
    }

    fn decoded<T: serde::de::DeserializeOwned>(&mut self, chunk: usize, topic: Topic) -> Result<T, RecordErrorKind> {
        decode(&self.message(chunk, topic)?)
    }

    fn read_frame(&mut self, index: usize) -> Result<Frame, RecordErrorKind> {
        let chunk = self.chunk_of(index).ok_or(RecordErrorKind::NoSuchFrame(self.len()))?;
        let (mut maps, mut motions) = match self.open.take() {
            Some((open, maps, motions)) if open == chunk => (maps, motions),
            _ => {
                let needs = numbers(self.decoded::<Index>(chunk, Topic::Index)?.needs)?;
                // Scenery holds its own shapes, so those stay with it. The rest is let go, and read again if needed.
                self.table.retain(|number, value| {
                    needs.contains(&number) || matches!(value, Shared::Form(_)) && value.is_held_elsewhere()
                });
                self.load_shared(needs, true, &mut { LARGEST_MESSAGE })?;
                let motions = self.chunk_at(self.contents.chunks[chunk].address)?.message(Topic::Motions)?;
                (Decoder::new(self.message(chunk, Topic::Frames)?)?, motions.map(MotionDecoder::new))
            }
        };
        let place = index - self.contents.chunks[chunk].frames.start;
        let mut map = |place| self.table.in_place(|| decode(&maps.map(place)?));
        let frame = match &mut motions {
            Some(motions) => motions.frame(place, map),
            None => map(place),
        };
        self.open = Some((chunk, maps, motions));
        frame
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
            let all = &self.contents.definitions;
            let holder =
                all.get(all.partition_point(|it| it.numbers.end <= lowest)).filter(|it| it.numbers.contains(&lowest));
            let (address, topic, defines) = holder
                .map(|it| (it.address, it.topic, it.numbers.clone()))
                .ok_or(Damage("a shape or setting is missing"))?;
            let message = self.message_at(address, topic)?;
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
