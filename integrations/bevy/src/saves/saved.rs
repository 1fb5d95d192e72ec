//! What a save stores. After the mark, the version and a checksum of the rest come the length and the bytes of the `AiWorld`'s own
//! save, and then MessagePack with named fields. A field that is added needs a default, and none may be renamed.

use std::collections::{BTreeMap, BTreeSet};

use hulldown::bodies::ShapePhysics;
use hulldown::{AgentId, Shapes};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::SaveError;
use super::matching::Entities;
use crate::scenery::Placed;

const MARK: &[u8; 8] = b"HULLDNBV";
const VERSION: u32 = 1;

/// All keys are the bits of the entities at the time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Stored {
    pub(super) shapes: Shapes,
    pub(super) agents: BTreeMap<u64, AgentId>,
    /// The id of each agent, and of each entity that was about to become one.
    pub(super) ids: BTreeMap<u64, String>,
    /// The fingerprint of each other entity.
    pub(super) places: BTreeMap<u64, u64>,
    /// The agents that Hulldown moves.
    pub(super) moved: BTreeSet<u64>,
    /// The agents that a `ManualOrders` has taken over.
    pub(super) manual: BTreeSet<u64>,
    pub(super) scenery: BTreeMap<u64, Placed>,
    /// The progress of the scene that was playing.
    pub(super) scene: Option<Vec<u8>>,
}

impl Stored {
    /// The key of every entity that has a body, a shape or scenery.
    pub(super) fn keys(&self) -> BTreeSet<u64> {
        let (bodies, colliders) = self.shapes.sets();
        let bodies = bodies.iter().filter_map(|(body, _)| self.shapes.key_of_body(body));
        let shapes = colliders.iter().filter_map(|(shape, _)| self.shapes.key_of(shape));
        bodies.chain(shapes).chain(self.scenery.keys().copied()).filter(|&key| !ShapePhysics::is_own_key(key)).collect()
    }

    pub(super) fn map_keys(&mut self, entities: &Entities) -> Result<(), SaveError> {
        if entities.is_empty() {
            return Ok(());
        }
        let new = |key: u64| entities.get(&key).map_or(key, |entity| entity.to_bits());
        self.shapes.map_keys(new).map_err(unreadable)?;
        self.agents = self.agents.iter().map(|(&key, &agent)| (new(key), agent)).collect();
        self.moved = self.moved.iter().copied().map(new).collect();
        self.manual = self.manual.iter().copied().map(new).collect();
        self.scenery = self.scenery.iter().map(|(&key, placed)| (new(key), placed.clone())).collect();
        Ok(())
    }
}

fn unreadable(cause: impl ToString) -> SaveError {
    SaveError::Unreadable(cause.to_string())
}

pub(super) fn pack(world: &[u8], stored: &Stored) -> Result<Vec<u8>, SaveError> {
    let own = rmp_serde::to_vec_named(stored).map_err(|error| SaveError::Unwritable(error.to_string()))?;
    let body = [&(world.len() as u64).to_le_bytes(), world, &own].concat();
    Ok([&MARK[..], &VERSION.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat())
}

pub(super) fn unpack(bytes: &[u8]) -> Result<(&[u8], Stored), SaveError> {
    let cut_short = || unreadable("it is cut short");
    let rest = bytes.strip_prefix(MARK).ok_or_else(|| unreadable("it was not made by `save_hulldown`"))?;
    let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let version = u32::from_le_bytes(*version);
    if version != VERSION {
        return Err(unreadable(format!("it has version {version}, and this Hulldown reads {VERSION}")));
    }
    let (checksum, body) = rest.split_first_chunk().ok_or_else(cut_short)?;
    if u64::from_le_bytes(*checksum) != xxh3_64(body) {
        return Err(unreadable("it is damaged or cut short, since its checksum is wrong"));
    }
    let (length, rest) = body.split_first_chunk().ok_or_else(cut_short)?;
    let length = usize::try_from(u64::from_le_bytes(*length)).unwrap_or(usize::MAX);
    let (world, own) = rest.split_at_checked(length).ok_or_else(cut_short)?;
    Ok((world, rmp_serde::from_slice(own).map_err(unreadable)?))
}
