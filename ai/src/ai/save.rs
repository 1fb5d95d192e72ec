//! A save is 8 bytes of magic, the format version (`u32`), the XXH3 of the rest (`u64`), both little-endian, and then
//! the state as MessagePack with named fields, so that later versions can add some.

use serde::Serialize;
use std::io::{self, BufWriter, Write};

use hulldown_core::Error;
use hulldown_core::internal::RosterExt;
use hulldown_core::message_pack::{self, Reader};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::tick::{Ai, Attachment};
use crate::version::VERSION;

const MAGIC: &[u8; 8] = b"HULLDNAI";

/// The state could not be encoded, because the `Serialize` of a brain's memory failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot save: {0}")]
pub struct SaveError(String);

/// Why a save was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The bytes do not begin as a save does.
    #[error("this is not a save of this kind: an `Ai` and an `AiWorld` each load only their own")]
    NotASave,
    /// A later version of Hulldown wrote it.
    #[error("the save has format version {found}, and this Hulldown reads up to {supported}")]
    #[non_exhaustive]
    Newer {
        /// The save's version.
        found: u32,
        /// The newest that can be read.
        supported: u32,
    },
    /// It was cut short or altered.
    #[error("the save is damaged: {0}")]
    Damaged(String),
    /// It uses a brain, filter, scale, selector or hook that has not been added, or one that no longer fits it.
    #[error("the save does not fit this game: {0}")]
    Unfit(#[from] Error),
}

/// Saving, loading and rolling back. The physics world is the game's to save, with the same handles.
impl Ai {
    /// The whole state, in a versioned format that later releases can load. A game's own code is held by name.
    pub fn save(&self) -> Result<Vec<u8>, SaveError> {
        seal(MAGIC, VERSION, Ok(self))
    }

    /// Goes on from a [`save`](Self::save), as [`restore`](Self::restore) does. Add the game's own code first.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        self.restore(unseal(MAGIC, VERSION, bytes, read_ai)?)
    }

    /// Takes the state of `saved`, which is a clone or was deserialized.
    ///
    /// This `Ai` keeps its brains, filters, scales, selectors, hooks, resources, threads and subscriptions, and goes on
    /// explaining if it was.
    pub fn restore(&mut self, mut saved: Self) -> Result<(), LoadError> {
        saved.attach_from(self)?;
        saved.sensors.take_over_from(&mut self.sensors);
        saved.set_explaining(self.is_explaining());
        *self = saved;
        Ok(())
    }

    /// Readies an `Ai` that was deserialized, and has been given the game's code since, or says what it still lacks.
    ///
    /// It is the alternative to [`restore`](Self::restore), with the same checks. Any other `Ai` is ready already.
    pub fn attach(&mut self) -> Result<(), LoadError> {
        if self.attachment == Attachment::Whole { Ok(()) } else { self.attach_from(&self.clone()) }
    }

    fn attach_from(&mut self, code: &Self) -> Result<(), LoadError> {
        if !self.roster.is_consistent() {
            return Err(LoadError::Damaged("its agents contradict each other".into()));
        }
        self.roster.attach_from(&code.roster)?;
        self.sensors.attach_from(&code.sensors)?;
        self.handlers.attach_from(&code.handlers)?;
        self.brains.attach_from(&code.brains)?;
        self.attachment = Attachment::Whole;
        self.note_new_settings();
        Ok(())
    }

    /// Whether a tick can run. The first time that none can, the cause is logged.
    pub(super) fn is_ready(&mut self) -> bool {
        let Err(error) = self.attach() else { return true };
        if std::mem::replace(&mut self.attachment, Attachment::Lacking) != Attachment::Lacking {
            tracing::error!(
                "a deserialized `Ai` runs no tick, because {error}. Pass it to `Ai::restore` on an `Ai` that has the game's code"
            );
        }
        false
    }

    /// A hash of the whole state. Two machines whose hashes differ on a tick have fallen out of step.
    ///
    /// It is comparable within one release of Hulldown.
    pub fn state_hash(&self) -> u64 {
        hash_of(self)
    }
}

/// Encodes `state` behind the header of a save.
pub fn seal(
    magic: &[u8; 8],
    version: u32,
    state: Result<impl Serialize, rmp_serde::encode::Error>,
) -> Result<Vec<u8>, SaveError> {
    let state =
        state.and_then(|state| rmp_serde::to_vec_named(&state)).map_err(|error| SaveError(error.to_string()))?;
    Ok([magic.as_slice(), &version.to_le_bytes(), &xxh3_64(&state).to_le_bytes(), &state].concat())
}

/// Reads what [`seal`] wrote, in any version up to `supported`.
pub fn unseal<T>(
    magic: &[u8; 8],
    supported: u32,
    bytes: &[u8],
    read: impl FnOnce(&mut Reader<'_>) -> Result<T, message_pack::Error>,
) -> Result<T, LoadError> {
    let rest = bytes.strip_prefix(magic).ok_or(LoadError::NotASave)?;
    let cut_short = || LoadError::Damaged("it ends within its header".into());
    let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let (checksum, state) = rest.split_first_chunk().ok_or_else(cut_short)?;
    match u32::from_le_bytes(*version) {
        0 => return Err(LoadError::Damaged("there is no format version 0".into())),
        found if found > supported => return Err(LoadError::Newer { found, supported }),
        _ => {}
    }
    if u64::from_le_bytes(*checksum) != xxh3_64(state) {
        return Err(LoadError::Damaged("its checksum does not match".into()));
    }
    read(&mut Reader::new(state)).map_err(|error| LoadError::Damaged(error.to_string()))
}

/// It is not generic, so that it is compiled once for every save that holds an `Ai`.
#[inline(never)]
pub fn read_ai(reader: &mut Reader<'_>) -> Result<Ai, message_pack::Error> {
    reader.read()
}

/// A hash of all that `state` would store.
pub fn hash_of(state: &impl Serialize) -> u64 {
    let mut hasher = BufWriter::new(Hasher(Xxh3Default::new()));
    // A memory that cannot be encoded ends the hash early, and in the same place on every machine.
    rmp_serde::encode::write(&mut hasher, state).ok();
    hasher.flush().ok();
    hasher.get_ref().0.digest()
}

struct Hasher(Xxh3Default);

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
