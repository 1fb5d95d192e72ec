//! Frames as a row of messages, each of which holds only what has changed since the one before.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::cut::Cut;
use super::delta::{Decoder, Encoder};
use super::motion::{MotionDecoder, MotionEncoder};
use super::shared_table::{Shared, SharedTable};
use super::{Damage, RecordErrorKind, decode, encode, pack};
use crate::frame::{Frame, FrameCapture, FrameChange};

/// After so many frames, the shapes and settings that are no longer in use are let go.
const FRAMES_BETWEEN_SWEEPS: u32 = 64;
/// The most that the shared values of a stream may come to at one time, as bytes in its messages.
const MOST_SHARED_BYTES: usize = 512 << 20;
/// What keeping any shared value costs, in bytes.
const SHARED_OVERHEAD: usize = 256;

/// The start of a message. The values that it defines follow, then the motions, and then the rest of the frame.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Head {
    /// The numbers of the shared values that no later frame refers to.
    forgotten: Vec<u32>,
    defined: Vec<u32>,
}

/// Turns frames into messages for one [`FrameDecoder`], which must be given all of them, in order.
///
/// Unlike a recording, the messages are not meant to be stored: only the same release is sure to read them.
#[derive(Default)]
pub struct FrameEncoder {
    table: SharedTable,
    cut: Cut,
    encoder: Encoder,
    motions: MotionEncoder,
    capture: FrameCapture,
    /// The number of the first shared value that has not been sent.
    unsent: u32,
    forgotten: Vec<u32>,
    frames: u32,
}

impl FrameEncoder {
    /// One at the start of a stream.
    pub fn new() -> Self {
        Self::default()
    }

    /// The message for a frame. After an error the stream cannot go on.
    pub fn encode(&mut self, frame: &Frame) -> Result<Vec<u8>, RecordErrorKind> {
        let change = self.capture.change_to(frame);
        self.encode_change(&change)
    }

    /// The same for a change. A stream holds either frames, or every change of one [`FrameCapture`] from its first on.
    pub fn encode_change(&mut self, change: &FrameChange) -> Result<Vec<u8>, RecordErrorKind> {
        let filled = self.table.in_place(|| self.cut.fill(&change.frame));
        filled.map_err(|cause| RecordErrorKind::Unrecordable(cause.to_string()))?;
        let mut values = Vec::new();
        // Encoding scenery can put more shapes on the table.
        while let Some(value) = self.table.values.get(&self.unsent).cloned() {
            values.push((matches!(value, Shared::Scenery(_)), self.unsent, self.table.in_place(|| encode(&value))?));
            self.unsent += 1;
        }
        self.table.written.clear();
        // Scenery refers to shapes, and so comes after them.
        values.sort_by_key(|&(is_scenery, ..)| is_scenery);
        let pushed = MotionEncoder::check(change).and_then(|()| self.encoder.push(&mut self.cut));
        pushed.map_err(|_| RecordErrorKind::Unrecordable("it is too large".into()))?;
        self.motions.push(change);

        let defined = values.iter().map(|&(_, number, _)| number).collect();
        let mut message = Vec::new();
        pack::put_bytes(&mut message, &encode(&Head { forgotten: std::mem::take(&mut self.forgotten), defined })?);
        values.iter().for_each(|(.., bytes)| pack::put_bytes(&mut message, bytes));
        pack::put_bytes(&mut message, &self.motions.take_part());
        message.extend(self.encoder.take_part());

        self.frames = (self.frames + 1) % FRAMES_BETWEEN_SWEEPS;
        if self.frames == 0 {
            self.sweep();
        }
        Ok(message)
    }

    fn sweep(&mut self) {
        self.table.retain(|number, value| {
            let stays = value.is_held_elsewhere();
            self.forgotten.extend((!stays).then_some(number));
            stays
        });
    }
}

/// Turns the messages of a [`FrameEncoder`] back into frames, which share what has not changed.
#[derive(Default)]
pub struct FrameDecoder {
    table: SharedTable,
    /// What each shared value counts for against the limit, and their sum.
    sizes: BTreeMap<u32, usize>,
    size: usize,
    decoder: Option<Decoder>,
    motions: MotionDecoder,
}

impl FrameDecoder {
    /// One at the start of a stream.
    pub fn new() -> Self {
        Self::default()
    }

    /// The next frame. After an error the stream cannot go on.
    pub fn decode(&mut self, mut message: &[u8]) -> Result<Frame, RecordErrorKind> {
        let head: Head = decode(pack::take_bytes(&mut message)?)?;
        for number in head.forgotten {
            self.table.values.remove(&number);
            self.size -= self.sizes.remove(&number).unwrap_or(0);
        }
        for number in head.defined {
            let bytes = pack::take_bytes(&mut message)?;
            let size = bytes.len() + SHARED_OVERHEAD;
            self.size = self.size + size - self.sizes.insert(number, size).unwrap_or(0);
            if self.size > MOST_SHARED_BYTES {
                return Err(Damage("it has more shapes than any real one").into());
            }
            let value = self.table.in_place(|| decode(bytes))?;
            self.table.values.insert(number, value);
        }
        let index = self.motions.next_part(pack::take_bytes(&mut message)?.to_vec());
        let decoder = Decoder::next_part(self.decoder.take(), message.to_vec())?;
        let bytes = self.decoder.insert(decoder).map(0)?;
        self.motions.frame(index, |_| self.table.in_place(|| decode(&bytes)))
    }
}

impl fmt::Debug for FrameEncoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FrameEncoder").finish_non_exhaustive()
    }
}

impl fmt::Debug for FrameDecoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FrameDecoder").finish_non_exhaustive()
    }
}
