//! A save has the header of an `Ai`'s save, with a mark and a version of its own, and then MessagePack with named fields.

use hulldown_ai::internal::{hash_of, health_changes, read_ai, replace_health_changes, seal, unseal};
use hulldown_ai::{Ai, LoadError, SaveError};
use hulldown_bodies::Physics;
use hulldown_bodies::internal::{Bodies, SavedBodies};
use hulldown_core::AgentId;
use hulldown_core::message_pack::{self, Reader};
use serde::Serialize;
use serde::de::{Error as _, IgnoredAny};

use super::AiWorld;

const MARK: &[u8; 8] = b"HULLDNWD";
const VERSION: u32 = 1;

#[derive(Serialize)]
struct SavedWorld<A> {
    ai: A,
    bodies: SavedBodies,
    /// Of the hits and heals that the game has told the `Ai` of since the world last ran.
    health_changes: Vec<(AgentId, f32)>,
}

impl SavedWorld<Ai> {
    fn read(reader: &mut Reader<'_>) -> Result<Self, message_pack::Error> {
        let (mut ai, mut bodies, mut health_changes) = (None, None, Vec::new());
        reader.read_fields(|name, reader| match name {
            "ai" => read_ai(reader).map(|it| ai = Some(it)),
            "bodies" => reader.read().map(|it| bodies = Some(it)),
            "health_changes" => reader.read().map(|it| health_changes = it),
            _ => reader.read().map(|IgnoredAny| ()),
        })?;
        let missing = message_pack::Error::missing_field;
        Ok(Self {
            ai: ai.ok_or_else(|| missing("ai"))?,
            bodies: bodies.ok_or_else(|| missing("bodies"))?,
            health_changes,
        })
    }
}

/// Saving, rolling back and starting again. The physics is the game's to save and to roll back, with the same handles.
impl AiWorld {
    /// The whole state, in a versioned format that later releases can load. A game's own code is held by name.
    pub fn save(&self) -> Result<Vec<u8>, SaveError> {
        seal(MARK, VERSION, self.bodies.save().map(|bodies| self.saved_with(bodies)))
    }

    /// Goes on from a [`save`](Self::save). Add the game's own brains, queries and kinds of body first. If it fails, nothing changes.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        let SavedWorld { mut ai, bodies, health_changes } = unseal(MARK, VERSION, bytes, SavedWorld::read)?;
        replace_health_changes(&mut ai, health_changes);
        self.take(ai, Bodies::load(bodies, &self.kinds)?)
    }

    /// Goes back to a clone. This world keeps its threads and subscriptions, and goes on explaining if it was.
    pub fn restore(&mut self, snapshot: Self) -> Result<(), LoadError> {
        self.take(snapshot.ai, snapshot.bodies)
    }

    /// A hash of the whole state. Two machines whose hashes differ on a tick have fallen out of step.
    ///
    /// It is comparable within one release of Hulldown.
    pub fn state_hash(&self) -> u64 {
        hash_of(&self.saved_with(self.bodies.save().unwrap_or_default()))
    }

    /// Starts again for a new level, as a world [with that seed](Self::with_seed) that has the game's brains, filters, selectors,
    /// queries and kinds of body. The rigid bodies that the world added are removed from the physics.
    pub fn reset(&mut self, physics: &mut dyn Physics, seed: u64) {
        for agent in self.bodies().collect::<Vec<_>>() {
            self.bodies.remove(physics, agent);
        }
        self.take(Ai::with_seed(seed), Bodies::default()).expect("an empty `Ai` needs none of the game's code");
    }

    fn saved_with(&self, bodies: SavedBodies) -> SavedWorld<&Ai> {
        SavedWorld { ai: &self.ai, bodies, health_changes: health_changes(&self.ai).to_vec() }
    }

    pub(crate) fn take(&mut self, ai: Ai, bodies: Bodies) -> Result<(), LoadError> {
        let unbooked = health_changes(&ai).to_vec();
        self.ai.restore(ai)?;
        replace_health_changes(&mut self.ai, unbooked);
        self.bodies = bodies;
        self.bodies.forget_reading();
        Ok(())
    }
}
