//! Opens what games stored with a `Fleet`, a `Crowd` and their like, before there was an [`AiWorld`].
//!
//! Give the fields of your old file these types, deserialize it, and hand them to [`AiWorld::import`]. They do nothing else.
//!
//! ```
//! use hulldown::import::{Crowd, Fleet, Import};
//! use hulldown::prelude::*;
//!
//! #[derive(serde::Deserialize)]
//! struct OldSave {
//!     ai: Ai,
//!     fleet: Fleet,
//!     crowd: Crowd,
//! }
//!
//! fn open(old: OldSave) -> Result<AiWorld, hulldown::LoadError> {
//!     let mut world = AiWorld::new();
//!     world.import(Import::new(old.ai).fleet(old.fleet).crowd(old.crowd))?;
//!     Ok(world)
//! }
//! ```

mod people;
mod searches;
mod vehicles;

use std::collections::BTreeMap;
use std::time::Duration;

use hulldown_ai::{Ai, LoadError};
use hulldown_bodies::internal::{Bodies, SavedBodies, SavedBody};
use hulldown_bodies::{HEALTH, Health};
use hulldown_core::{AgentId, Error};
use hulldown_nav::{DoorState, Level};
use serde::{Deserialize, Deserializer, Serialize, de};

pub use self::people::{Crowd, Directions};
pub use self::vehicles::{Fleet, Headquarters, Navigation};
use crate::world::AiWorld;

/// A stored `Ai`, and what was stored beside it.
#[derive(Debug)]
pub struct Import {
    ai: Ai,
    saved: SavedBodies,
    /// What each body had left, which counts only where the `Ai` has no value for it.
    healths: BTreeMap<AgentId, f32>,
    levels: Vec<Level>,
}

impl Import {
    /// Starts from an `Ai` that was deserialized, or that has loaded its own save.
    pub fn new(ai: Ai) -> Self {
        Self { ai, saved: SavedBodies::default(), healths: BTreeMap::new(), levels: Vec::new() }
    }

    /// Hands the world an agent's health, which the game kept before. `dies_at` is the time at which a dying agent dies.
    #[must_use]
    pub fn health(mut self, agent: AgentId, left: f32, health: Health, dies_at: Option<Duration>) -> Self {
        match self.saved.bodies.iter_mut().find(|body| body.agent == agent) {
            Some(body) => body.health = health,
            None => self.saved.healths.insert(agent, health),
        }
        self.healths.insert(agent, left);
        self.saved.dying.extend(dies_at.map(|time| (agent, Some(time))));
        self
    }

    /// Adds a body that the game moves, unless its agent is gone or has one. Its parts may be replaced afterwards.
    fn add_body(&mut self, mut body: SavedBody) {
        if let Some(main) = self.ai.sensors().body(body.agent) {
            body.parts = vec![main];
            self.healths.insert(body.agent, body.health.greatest);
            self.saved.bodies.retain(|other| other.agent != body.agent);
            self.saved.bodies.push(body);
        }
    }
}

impl AiWorld {
    /// Goes on from what a game stored before there was an `AiWorld`. Add the game's own code first. If it fails, nothing changes.
    pub fn import(&mut self, Import { mut ai, mut saved, healths, levels }: Import) -> Result<(), LoadError> {
        for level in &levels {
            merge(level, &mut saved.navigation.level)?;
        }
        for (agent, health) in healths {
            if ai.roster().get(agent).is_some_and(|member| member.value(HEALTH).is_none()) {
                ai.set_value(agent, HEALTH, health)?;
            }
        }
        let bodies = Bodies::load(saved, &self.kinds)?;
        bodies.bind_missing_mounts(&mut ai)?;
        self.take(ai, bodies)
    }
}

/// Vehicles and people each had a level. A door that is open in either has had its leaf switched off, so it stays open.
fn merge(from: &Level, into: &mut Level) -> Result<(), Error> {
    from.areas().try_for_each(|(name, area)| into.set_area(name, area.clone()))?;
    from.links().try_for_each(|(name, link)| into.set_link(name, link.clone()))?;
    from.obstacles().try_for_each(|(key, volume)| into.set_obstacle(key, volume.clone()))?;
    for (name, door) in from.doors() {
        if into.door(name).is_none_or(|other| other.state != DoorState::Open) {
            into.set_door(name, door.clone())?;
        }
    }
    Ok(())
}

/// Plain data cannot fail to be encoded.
fn encoded(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).unwrap_or_default()
}

/// Refuses a version that no release wrote, before a field that only it has can give a stranger error.
fn version<'de, D: Deserializer<'de>>(from: D, name: &str, newest: u32) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        version if (1..=newest).contains(&version) => Ok(version),
        version => Err(de::Error::custom(format!(
            "the `{name}` is of version {version}, and this Hulldown reads from 1 up to {newest}"
        ))),
    }
}
