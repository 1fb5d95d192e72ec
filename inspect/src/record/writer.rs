use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use mcap::records::{MessageHeader, Metadata};
use mcap::write::NoSeek;

use super::cut::Cut;
use super::delta::Encoder;
use super::events::{self, JsonEvents};
use super::motion::MotionEncoder;
use super::replacement::{self, Replacement};
use super::shared_table::SharedTable;
use super::{
    FORMAT, Index, LARGEST_MESSAGE, METADATA, MOST_FRAMES_IN_CHUNK, RecordError, RecordErrorKind, Topic, encode, pack,
};
use crate::frame::{Frame, FrameCapture, FrameChange, Summarizer, Summary};

/// How far a follower lags, and the most that a crash loses.
const CHUNK_TIME: Duration = Duration::from_millis(500);

/// A seek unpacks one chunk, so this bounds its cost when frames are large. A chunk's first frame is stored whole, and
/// if that is large the chunk may grow to a multiple of it, or no frame would ever be stored as a difference.
const CHUNK_BYTES: usize = 1 << 20;
const CHUNK_OVER_FIRST_FRAME: usize = 3;

/// It never seeks, so the file may be a pipe.
type Writer = mcap::Writer<NoSeek<BufWriter<File>>>;

/// Writes frames to a file that `hulldown view` opens, also while it is being written.
///
/// Frames reach the file about twice a second of game time. Dropping the recorder finishes the file too, but only
/// [`finish`](Self::finish) can report a failure.
pub struct Recorder {
    path: PathBuf,
    /// `None` once a write has failed, since what follows a torn chunk could not be read.
    file: Option<Writer>,
    /// Set while an older file is still at `path`.
    replacement: Option<Replacement>,
    table: SharedTable,
    cut: Cut,
    encoder: Encoder,
    motions: MotionEncoder,
    capture: FrameCapture,
    summarizer: Summarizer,
    summaries: Vec<Summary>,
    /// The shared values of the chunk in hand, each with the numbers of those that it refers to.
    shared: Vec<u8>,
    defines: Range<u32>,
    /// The last chunk's shared values, packed, and their numbers.
    to_repeat: (Vec<u8>, Range<u32>),
    events: JsonEvents,
    needs: Vec<u32>,
    latest: Duration,
    chunks: u32,
    /// The size at which the chunk in hand is full.
    room: usize,
}

impl Recorder {
    /// Starts a recording. The window shows the title.
    ///
    /// A file that is at `path` already stays until the first frames have been written, and is then replaced.
    pub fn create(path: impl AsRef<Path>, title: &str) -> Result<Self, RecordError> {
        let path = path.as_ref().to_owned();
        let (file, replacement) = replacement::create(&path).map_err(|cause| RecordError::new(&path, cause))?;
        let file = start(file, title).map_err(|cause| RecordError::new(&path, unwrap_io(cause)))?;
        let (table, encoder, summarizer, summaries, shared, needs) = Default::default();
        let (file, defines, latest) = (Some(file), 0..0, Duration::ZERO);
        Ok(Self {
            path,
            file,
            replacement,
            table,
            cut: Cut::default(),
            encoder,
            motions: MotionEncoder::default(),
            capture: FrameCapture::new(),
            summarizer,
            summaries,
            shared,
            defines,
            to_repeat: Default::default(),
            events: JsonEvents::default(),
            needs,
            latest,
            chunks: 0,
            room: 0,
        })
    }

    /// Adds the frame that `make` [captures](FrameCapture::capture) with the recorder's own capture. That costs far less than
    /// [`record`](Self::record), since only what has changed is copied.
    ///
    /// `make` may add layers to the frame, which has no agents while it is there. It may not be earlier than the last one.
    pub fn record_with(&mut self, make: impl FnOnce(&mut FrameCapture) -> Frame) -> Result<(), RecordError> {
        let change = self.capture.change(make);
        self.record_change(&change)
    }

    /// Adds a frame. It may not be earlier than the last one.
    pub fn record(&mut self, frame: &Frame) -> Result<(), RecordError> {
        let change = self.capture.change_to(frame);
        self.record_change(&change)
    }

    fn record_change(&mut self, change: &FrameChange) -> Result<(), RecordError> {
        if let Err(kind) = self.add(change) {
            self.capture.restate_all();
            return Err(RecordError::new(&self.path, kind));
        }
        let (frame, size) = (&change.frame, self.encoder.len() + self.motions.len());
        let span = self.summaries.first().map_or(Duration::ZERO, |first| frame.time - first.time);
        if self.summaries.len() == 1 {
            self.room = (size * CHUNK_OVER_FIRST_FRAME).clamp(CHUNK_BYTES, LARGEST_MESSAGE / 8);
        }
        let full = self.summaries.len() == MOST_FRAMES_IN_CHUNK || size >= self.room;
        if full || span >= CHUNK_TIME { self.flush() } else { Ok(()) }
    }

    /// Writes the frames in hand now, so that a follower sees them: when the game pauses, say.
    pub fn flush(&mut self) -> Result<(), RecordError> {
        self.write_chunk().map_err(|kind| {
            self.file = None;
            RecordError::new(&self.path, kind)
        })
    }

    /// Writes the last frames and marks the file as complete.
    pub fn finish(mut self) -> Result<(), RecordError> {
        self.flush()?;
        let mut file = self.file.take().ok_or_else(|| RecordError::new(&self.path, earlier_failure()))?;
        let finished = file.finish().map_err(unwrap_io).and_then(|_| io::Write::flush(&mut file.into_inner()));
        finished.map_err(|cause| RecordError::new(&self.path, cause))
    }

    fn add(&mut self, change: &FrameChange) -> Result<(), RecordErrorKind> {
        let frame = &change.frame;
        self.file.as_ref().ok_or_else(earlier_failure)?;
        if frame.time < self.latest {
            let (time, latest) = (frame.time.as_secs_f64(), self.latest.as_secs_f64());
            return Err(RecordErrorKind::Unrecordable(format!("it is at {time} s, and the last was at {latest} s")));
        }
        let too_large = |_| RecordErrorKind::Unrecordable("it is larger than a recording can hold".into());
        self.table
            .in_place(|| self.cut.fill(frame))
            .map_err(|cause| RecordErrorKind::Unrecordable(cause.to_string()))?;
        self.needs.append(&mut self.table.written);
        // Encoding scenery can put more shapes on the table, so this goes on until it has caught up.
        while let Some(value) = self.table.values.get(&self.defines.end).cloned() {
            let bytes = self.table.in_place(|| encode(&value))?;
            let needs = encode(&runs(std::mem::take(&mut self.table.written)))?;
            pack::check_weight(&bytes).map_err(too_large)?;
            pack::put_bytes(&mut self.shared, &needs);
            pack::put_bytes(&mut self.shared, &bytes);
            self.defines.end += 1;
        }
        if !pack::is_surely_light(self.cut.skeleton.len()) {
            let whole = pack::flesh_out(&self.cut.skeleton, self.cut.numbers.iter().copied());
            whole.and_then(|bytes| pack::check_weight(&bytes)).map_err(too_large)?;
        }
        MotionEncoder::check(change).and_then(|()| self.encoder.push(&mut self.cut)).map_err(too_large)?;
        self.motions.push(change);
        let summary = self.summarizer.summarize_with(frame, self.capture.stills());
        self.events.add(frame, &summary);
        self.summaries.push(summary);
        self.latest = frame.time;
        Ok(())
    }

    fn write_chunk(&mut self) -> Result<(), RecordErrorKind> {
        let summaries = std::mem::take(&mut self.summaries);
        let Some(first) = summaries.first() else { return Ok(()) };
        let file = self.file.as_mut().ok_or_else(earlier_failure)?;
        let (repeated, repeats) = std::mem::take(&mut self.to_repeat);
        let index = Index {
            repeats,
            times: summaries.iter().map(|summary| summary.time).collect(),
            defines: self.defines.clone(),
            needs: runs(std::mem::take(&mut self.needs)),
        };
        self.defines.start = self.defines.end;
        let messages = [
            encode(&index)?,
            std::mem::take(&mut self.shared),
            encode(&summaries)?,
            self.encoder.take(),
            self.motions.take(),
        ];
        self.capture.restate_all();
        if messages.iter().any(|message| message.len() > LARGEST_MESSAGE) {
            return Err(RecordErrorKind::Unrecordable("its shapes are larger than a recording can hold".into()));
        }
        let log_time = u64::try_from(first.time.as_nanos()).unwrap_or(u64::MAX);
        let mut write = |channel_id, log_time, message: &[u8]| {
            let header = MessageHeader { channel_id, sequence: self.chunks, log_time, publish_time: log_time };
            file.write_to_known_channel(&header, message).map_err(unwrap_io)
        };
        for ((topic, _), message) in Topic::ALL.into_iter().zip(messages) {
            let packed = miniz_oxide::deflate::compress_to_vec_zlib(&message, effort(topic, message.len()));
            write(topic as u16, log_time, &packed)?;
            if matches!(topic, Topic::Shared) {
                self.to_repeat = (packed, index.defines.clone());
            }
        }
        if !index.repeats.is_empty() {
            write(Topic::Repeated as u16, log_time, &repeated)?;
        }
        self.events.take(|time, event| write(events::CHANNEL, time, event))?;
        file.flush().map_err(unwrap_io)?;
        self.replacement.take().map_or(Ok(()), Replacement::take_over)?;
        self.chunks = self.chunks.wrapping_add(1);
        self.table.retain(|_, value| value.is_held_elsewhere());
        Ok(())
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if let Err(error) = self.flush() {
            tracing::warn!("{error}");
        }
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").field("path", &self.path).finish_non_exhaustive()
    }
}

fn start(file: File, title: &str) -> mcap::McapResult<Writer> {
    // Without seeking, a chunk reaches the file whole and nothing is patched later, so a follower can trust what it reads.
    let options = mcap::WriteOptions::new().compression(None).chunk_size(None).disable_seeking(true);
    let library = concat!("hulldown ", env!("CARGO_PKG_VERSION"));
    let mut file = options.library(library).create(NoSeek::new(BufWriter::new(file)))?;
    let metadata = [("format".to_owned(), FORMAT.to_string()), ("title".to_owned(), title.to_owned())].into();
    file.write_metadata(&Metadata { name: METADATA.to_owned(), metadata })?;
    file.flush()?;
    for (topic, name) in Topic::ALL {
        file.add_channel_with_id(topic as u16, 0, name, "hulldown", &BTreeMap::new())?;
    }
    let schema = file.add_schema("hulldown.Event", "jsonschema", events::schema().as_bytes())?;
    file.add_channel_with_id(events::CHANNEL, schema, events::TOPIC, "json", &BTreeMap::new())?;
    Ok(file)
}

/// zlib's level for a message. The game is waiting, so a large one is packed hastily, and the motions of a crowd, which are
/// dense already, not at all.
fn effort(topic: Topic, bytes: usize) -> u8 {
    match topic {
        Topic::Motions if bytes > 1 << 17 => 0,
        _ if bytes > 1 << 15 => 1,
        _ => 6,
    }
}

/// Numbers as runs, since most are consecutive.
fn runs(mut numbers: Vec<u32>) -> Vec<Range<u32>> {
    numbers.sort_unstable();
    numbers.dedup();
    let mut runs: Vec<Range<u32>> = Vec::new();
    for number in numbers {
        match runs.last_mut() {
            Some(run) if run.end == number => run.end += 1,
            _ => runs.push(number..number + 1),
        }
    }
    runs
}

fn unwrap_io(error: mcap::McapError) -> io::Error {
    match error {
        mcap::McapError::Io(cause) => cause,
        other => io::Error::other(other),
    }
}

fn earlier_failure() -> io::Error {
    io::Error::other("an earlier write to this recording failed")
}
