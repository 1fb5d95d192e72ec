//! Saving, loading, rolling back and starting again.

mod matching;
mod saved;

use std::collections::BTreeSet;

use bevy::prelude::*;
use hulldown::{AiWorld, LoadError, Shapes};

use self::saved::Stored;
use crate::changes::Changes;
use crate::state::entity_of_key;
use crate::{AiAgent, AmbientLevel, Hulldown, ManualOrders, Parts, agents, parts, scenery, tick};

/// Why a save or a load was refused. Nothing has changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// An agent has neither a `StableId` nor a `Name`.
    #[error("the agent {0} needs a `StableId` or a `Name`, by which a save can know it")]
    NoId(Entity),
    /// Two entities have this id.
    #[error("two entities are known as `{0}`: give each a `StableId` of its own")]
    SharedId(String),
    /// The save has an agent with this id, and the game has none.
    #[error("the save has an agent `{0}`, but no entity is an agent with that `StableId` or `Name`")]
    MissingEntity(String),
    /// The game has an agent with this id, and the save has none.
    #[error("the agent `{0}` is not in the save: despawn it first, or spawn it after the load")]
    ExtraEntity(String),
    /// The agent with this id still waits for its profile.
    #[error("the profile of the agent `{0}` has not loaded yet")]
    ProfileNotLoaded(String),
    /// The scene that is playing is not the one that was playing then.
    #[error("{0}")]
    Scene(String),
    /// The bytes are no save of this plug-in, or are damaged, or are from a later release.
    #[error("the save cannot be read: {0}")]
    Unreadable(String),
    /// A collider has a shape that cannot be stored.
    #[error("the save cannot be written: {0}")]
    Unwritable(String),
    /// The world cannot be written.
    #[error(transparent)]
    Save(#[from] hulldown::SaveError),
    /// The world cannot be taken up, as when it names a brain that the game has not added.
    #[error(transparent)]
    Load(#[from] LoadError),
}

/// Hulldown as it was after one tick, for a rollback. It is cheaper than a save, and stays in memory.
#[derive(Clone, Debug)]
pub struct Snapshot {
    world: AiWorld,
    stored: Stored,
}

/// Saves, loads, rolls back and resets Hulldown in a Bevy `World`. Call these between ticks, from a command or an exclusive system.
///
/// The game keeps its own entities and components. Hulldown keeps all that its agents know and do, their health, the doors, the
/// shells in flight, and the poses and velocities of the bodies that it moves.
pub trait SaveHulldown {
    /// The whole state as bytes, which later releases can load. Each agent needs a [`StableId`](crate::StableId), or else a
    /// `Name` that no other agent has.
    fn save_hulldown(&mut self) -> Result<Vec<u8>, SaveError>;

    /// Goes on from a save, in this app or in a fresh one. Spawn the level and the [saved agents](saved_ids) first, in any order.
    fn load_hulldown(&mut self, bytes: &[u8]) -> Result<(), SaveError>;

    /// The state as of the last tick. Take it before the game changes any of Hulldown's components again.
    fn snapshot_hulldown(&self) -> Result<Snapshot, SaveError>;

    /// Goes back to a snapshot. An agent that has been despawned since must have been spawned again, with the same id.
    fn restore_hulldown(&mut self, snapshot: &Snapshot) -> Result<(), SaveError>;

    /// Starts again for a new level, with this seed. Brains, profiles and words stay.
    ///
    /// Entities that are still there are taken in afresh on the next tick. Agents among them keep their components and their
    /// `HitPoints`, and forget all that they knew. The entities of a scene that was playing are despawned.
    fn reset_hulldown(&mut self, seed: u64);
}

/// The ids of the agents in a save, which the game must spawn before it loads that.
pub fn saved_ids(bytes: &[u8]) -> Result<Vec<String>, SaveError> {
    let (_, stored) = saved::unpack(bytes)?;
    Ok(stored.ids.into_values().collect::<BTreeSet<_>>().into_iter().collect())
}

impl SaveHulldown for World {
    fn save_hulldown(&mut self) -> Result<Vec<u8>, SaveError> {
        let ids = matching::agent_ids(self)?;
        take_in_settings(self);
        let mut stored = store(self)?;
        stored.ids = ids.into_iter().map(|(id, entity)| (entity.to_bits(), id)).collect();
        let entities = stored.keys().into_iter().filter(|key| !stored.ids.contains_key(key)).filter_map(entity_of_key);
        stored.places = entities.filter_map(|it| Some((it.to_bits(), matching::fingerprint(self, it)?))).collect();
        saved::pack(&self.resource::<Hulldown>().world.save()?, &stored)
    }

    fn load_hulldown(&mut self, bytes: &[u8]) -> Result<(), SaveError> {
        let (world, stored) = saved::unpack(bytes)?;
        let entities = matching::of_save(self, &stored)?;
        take_up(self, stored, entities, |ai_world| ai_world.load(world))
    }

    fn snapshot_hulldown(&self) -> Result<Snapshot, SaveError> {
        let mut stored = store(self)?;
        let ids =
            stored.agents.keys().filter_map(|&key| Some((key, matching::id_of(self, entity_of_key(key)?)?.to_owned())));
        stored.ids = ids.collect();
        Ok(Snapshot { world: self.resource::<Hulldown>().world.clone(), stored })
    }

    fn restore_hulldown(&mut self, snapshot: &Snapshot) -> Result<(), SaveError> {
        let entities = matching::of_snapshot(self, &snapshot.stored)?;
        take_up(self, snapshot.stored.clone(), entities, |ai_world| ai_world.restore(snapshot.world.clone()))
    }

    fn reset_hulldown(&mut self, seed: u64) {
        let Hulldown { world, physics, .. } = self.resource_mut::<Hulldown>().into_inner();
        world.reset(physics, seed);
        start_over(self);
        if let Some(mut level) = self.get_resource_mut::<AmbientLevel>() {
            level.set_changed();
        }
    }
}

/// Has the next tick take in every entity, after the `AiWorld` has been reset.
pub(crate) fn start_over(world: &mut World) {
    #[cfg(feature = "scenes")]
    crate::scene::stop(world);
    world.resource_mut::<Hulldown>().start_over(Shapes::new());
    Changes::look_at_the_level(world);
    look_at_the_agents(world);
}

fn look_at_the_agents(world: &mut World) {
    let agents: Vec<_> = world.query_filtered::<Entity, With<AiAgent>>().iter(world).collect();
    world.resource_mut::<Changes>().agents.extend(agents);
}

/// A save holds what the game has done to its agents since the last tick. New agents still wait for theirs.
fn take_in_settings(world: &mut World) {
    let changes = Changes::take(world);
    world.resource_scope(|world, mut hulldown: Mut<Hulldown>| {
        agents::despawn_the_gone(world, &mut hulldown, &changes);
        let known = |all: &[Entity]| all.iter().copied().filter(|&it| hulldown.agent(it).is_some()).collect::<Vec<_>>();
        let (agents, bodies) = (known(&changes.agents), known(&changes.bodies));
        let spawned = agents::read(world, &mut hulldown, &agents, &bodies);
        agents::read_tasks(world, &mut hulldown, &changes.tasks);
        agents::read_health(world, &mut hulldown, changes.healths.iter().chain(&spawned).copied());
        let doors: Vec<_> =
            changes.places.iter().copied().filter(|it| hulldown.scenery.contains_key(&it.to_bits())).collect();
        scenery::read(world, &mut hulldown, &doors);
        let mut kept = world.resource_mut::<Changes>();
        *kept = Changes { tasks: Vec::new(), ..changes };
        kept.places.extend(spawned);
    });
}

fn store(world: &World) -> Result<Stored, SaveError> {
    let hulldown = world.resource::<Hulldown>();
    Ok(Stored {
        shapes: hulldown.shapes().clone(),
        agents: hulldown.agents.iter().map(|(entity, &agent)| (entity.to_bits(), agent)).collect(),
        moved: hulldown.moved.clone(),
        manual: hulldown.agents.keys().filter(|&&it| has_manual_orders(world, it)).map(|it| it.to_bits()).collect(),
        scenery: hulldown.scenery.clone(),
        #[cfg(feature = "scenes")]
        scene: crate::scene::progress(world)?,
        ..Stored::default()
    })
}

fn has_manual_orders(world: &World, entity: Entity) -> bool {
    world.get::<Parts>(entity).is_some_and(|parts| parts.has_manual_orders)
}

/// `entities` has the entity that now stands for each old key, where that is another.
fn take_up(
    world: &mut World,
    mut stored: Stored,
    entities: matching::Entities,
    load: impl FnOnce(&mut AiWorld) -> Result<(), LoadError>,
) -> Result<(), SaveError> {
    #[cfg(feature = "scenes")]
    let scene = crate::scene::at_progress(world, stored.scene.as_deref())?;
    #[cfg(not(feature = "scenes"))]
    if stored.scene.is_some() {
        return Err(SaveError::Scene(
            "a scene was playing when this was saved, which needs the feature `scenes`".into(),
        ));
    }
    stored.map_keys(&entities)?;
    load(&mut world.resource_mut::<Hulldown>().world)?;

    let keys = stored.keys();
    let Stored { shapes, agents, moved, manual, scenery, .. } = stored;
    let mut leaves = Vec::new();
    world.resource_scope(|world, mut hulldown: Mut<Hulldown>| {
        let all = hulldown.scenery.iter().chain(&scenery);
        leaves.extend(all.filter(|(_, placed)| placed.is_leaf).filter_map(|(&key, _)| entity_of_key(key)));
        hulldown.start_over(shapes);
        (hulldown.moved, hulldown.scenery) = (moved, scenery);
        for (entity, agent) in agents.iter().filter_map(|(&key, &agent)| Some((entity_of_key(key)?, agent))) {
            hulldown.bind(entity, agent);
            if hulldown.ai().roster().get(agent).is_some_and(|it| it.profile().user_data != entity.to_bits()) {
                hulldown.ai_mut().edit(agent, |it| it.user_data(entity.to_bits())).expect("any number will do");
            }
            if world.get_entity(entity).is_ok() {
                agents::adopt(world, &hulldown, entity, agent);
            }
        }
        scenery::show_loaded(world, &hulldown);
    });
    #[cfg(feature = "scenes")]
    crate::scene::resume(world, scene);
    tick::show(world);
    for (key, entity) in agents.keys().filter_map(|&key| Some((key, entity_of_key(key)?))) {
        if world.resource::<Hulldown>().moved.contains(&key) {
            parts::put_back(world, entity);
        }
        let has_component = world.get::<ManualOrders>(entity).is_some();
        if let Some(mut parts) = world.get_mut::<Parts>(entity) {
            parts.bypass_change_detection().has_manual_orders = has_component || manual.contains(&key);
        }
    }
    for leaf in leaves {
        let shapes = world.resource::<Hulldown>().shapes();
        if let Some(is_enabled) = shapes.collider(leaf.to_bits()).map(|it| shapes.sets().1[it].is_enabled()) {
            tick::switch_collider(world, leaf, is_enabled);
        }
    }
    // A `Task` has just been made to agree, and must not be set again once the world has moved on.
    let changes = Changes::take(world);
    *world.resource_mut::<Changes>() = Changes { tasks: Vec::new(), ..changes };
    // Whatever has come, gone or moved since then is taken in on the next tick, as any change is.

    world.resource_mut::<Changes>().places.extend(keys.into_iter().filter_map(entity_of_key));
    Changes::look_at_the_level(world);
    look_at_the_agents(world);
    Ok(())
}
