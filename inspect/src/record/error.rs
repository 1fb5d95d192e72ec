use std::io;
use std::path::{Path, PathBuf};

use super::{Damage, FORMAT};

/// A recording could not be written or read. It displays as the file's name and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {kind}", path.display())]
pub struct RecordError {
    path: PathBuf,
    kind: RecordErrorKind,
}

impl RecordError {
    pub(super) fn new(path: &Path, kind: impl Into<RecordErrorKind>) -> Self {
        Self { path: path.to_owned(), kind: kind.into() }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The cause.
    pub fn kind(&self) -> &RecordErrorKind {
        &self.kind
    }
}

/// The cause of a [`RecordError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordErrorKind {
    /// The system refused, as when the file is missing or the disk is full.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The file is something else.
    #[error("this is not a Hulldown recording")]
    NotARecording,
    /// A later Hulldown wrote it, in this format.
    #[error("this recording has format {0}, and this Hulldown reads up to format {FORMAT}: a newer Hulldown wrote it")]
    Newer(u32),
    /// Its bytes are not as they were written.
    #[error("this recording is damaged: {0}")]
    Damaged(String),
    /// It has no frame at the place asked for.
    #[error("this recording has no such frame: it holds {0} in all")]
    NoSuchFrame(usize),
    /// A frame was refused, and the recording is as it was.
    #[error("this frame cannot be recorded: {0}")]
    Unrecordable(String),
}

impl From<Damage> for RecordErrorKind {
    fn from(damage: Damage) -> Self {
        Self::Damaged(damage.0.to_owned())
    }
}
