//! Recordings: frames in an MCAP file.
//!
//! After a metadata record with the format's number, the file is a row of chunks, each of about half a second and each
//! with a checksum. A chunk has one zlib-compressed message on each of five topics. It needs nothing of
//! other chunks but the shapes, scenery and settings that it refers to by number, so any chunk can be read by itself.
//! Those are repeated once in the next chunk, so that no other chunk is lost with a damaged one. Events are also there as
//! JSON, for other tools.

mod container;
mod cut;
mod delta;
mod error;
mod events;
mod motion;
mod pack;
mod reader;
mod recent;
mod replacement;
mod scan;
pub(crate) mod shared_table;
mod stream;
mod writer;

use std::ops::Range;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use error::{RecordError, RecordErrorKind};
pub use reader::{Recording, Refresh};
pub use recent::RecentFrames;
pub use stream::{FrameDecoder, FrameEncoder};
pub use writer::Recorder;

/// Rises when an older reader could no longer make sense of a file, as with a new kind of event, mark or shape. New
/// fields and topics do not raise it: readers pass over those they do not know, and each new field needs a default.
const FORMAT: u32 = 3;

/// The name of the metadata record that makes an MCAP file a recording.
const METADATA: &str = "hulldown";

const MOST_FRAMES_IN_CHUNK: usize = 256;

/// The largest message, unpacked.
const LARGEST_MESSAGE: usize = 192 << 20;

/// What is wrong with some bytes.
#[derive(Clone, Copy, Debug)]
struct Damage(&'static str);

/// The messages of a chunk. Each has its own MCAP channel, whose id is its number here.
#[derive(Clone, Copy)]
enum Topic {
    /// An [`Index`].
    Index = 1,
    /// The shared values that first appear in this chunk.
    Shared = 2,
    /// A summary of each frame, so that a timeline can be drawn without reading the frames.
    Summaries = 3,
    /// The frames, each as its difference from the one before. With `Motions`, their agents are only the stills that have changed.
    Frames = 4,
    /// The shared values of the chunk before, if it had any.
    Repeated = 5,
    /// The motion of every agent in each frame. Formats 1 and 2 have none.
    Motions = 6,
}

impl Topic {
    const ALL: [(Self, &'static str); 6] = [
        (Self::Index, "/hulldown/index"),
        (Self::Shared, "/hulldown/shared"),
        (Self::Summaries, "/hulldown/summaries"),
        (Self::Frames, "/hulldown/frames"),
        (Self::Motions, "/hulldown/motions"),
        (Self::Repeated, "/hulldown/repeated"),
    ];
}

/// What a chunk holds.
#[derive(Default, Serialize, Deserialize)]
struct Index {
    /// The time of each frame.
    times: Vec<Duration>,
    /// The numbers of the shared values that it defines.
    defines: Range<u32>,
    /// The numbers of those that its frames refer to.
    needs: Vec<Range<u32>>,
    /// The numbers of those that it repeats.
    #[serde(default)]
    repeats: Range<u32>,
}

/// MessagePack with named fields, so that a reader can pass over those it does not know.
fn encode(value: &impl Serialize) -> Result<Vec<u8>, RecordErrorKind> {
    hulldown_ai::internal::omit::during(|| rmp_serde::to_vec_named(value))
        .map_err(|cause| RecordErrorKind::Unrecordable(cause.to_string()))
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, RecordErrorKind> {
    pack::check_weight(bytes)?;
    hulldown_core::message_pack::Reader::with_greatest_depth(bytes, 160)
        .read()
        .map_err(|cause| RecordErrorKind::Damaged(cause.to_string()))
}
