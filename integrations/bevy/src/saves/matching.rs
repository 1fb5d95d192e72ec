//! Finds the entities of a save or a snapshot again.

use std::collections::BTreeMap;

use bevy::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::SaveError;
use super::saved::Stored;
use crate::agents::OfKind;
use crate::poses::{line, present};
use crate::state::entity_of_key;
use crate::{AiAgent, StableId};

/// The entity for each key in a save.
pub(super) type Entities = BTreeMap<u64, Entity>;

pub(super) fn id_of(world: &World, entity: Entity) -> Option<&str> {
    let name = || world.get::<Name>(entity).filter(|_| world.get::<AiAgent>(entity).is_some()).map(Name::as_str);
    world.get::<StableId>(entity).map(|id| id.0.as_str()).or_else(name)
}

/// Every entity that is an agent, or is about to become one, by its id.
pub(super) fn agent_ids(world: &mut World) -> Result<BTreeMap<String, Entity>, SaveError> {
    let mut ids = BTreeMap::new();
    for entity in world.query_filtered::<Entity, With<AiAgent>>().iter(world) {
        let id = id_of(world, entity).ok_or(SaveError::NoId(entity))?;
        if ids.insert(id.to_owned(), entity).is_some() {
            return Err(SaveError::SharedId(id.to_owned()));
        }
    }
    Ok(ids)
}

/// What an entity that is no agent is known by: its `StableId`, or else its name and its place under its ancestors.
///
/// Saves hold it, so the way in which it is made must not change.
pub(super) fn fingerprint(world: &World, entity: Entity) -> Option<u64> {
    world.get_entity(entity).ok()?;
    let mut hash = Xxh3::new();
    for entity in line(world, entity) {
        if let Some(id) = id_of(world, entity) {
            hash.update(id.as_bytes());
            break;
        }
        hash.update(world.get::<Name>(entity).map_or("", Name::as_str).as_bytes());
        let place = world.get::<Transform>(entity).map_or(Vec3::ZERO, |it| it.translation);
        for centimetres in (place * 100.0).round().as_i64vec3().to_array() {
            hash.update(&centimetres.to_le_bytes());
        }
    }
    Some(hash.digest())
}

/// A scene spawns and despawns its own entities to match what is loaded.
#[cfg_attr(not(feature = "scenes"), expect(unused_variables))]
fn is_of_scene(world: &World, id: &str) -> bool {
    #[cfg(feature = "scenes")]
    return crate::scene::has_agent(world, id);
    #[cfg(not(feature = "scenes"))]
    false
}

pub(super) fn of_save(world: &mut World, stored: &Stored) -> Result<Entities, SaveError> {
    let (mut agents, mut entities) = (agent_ids(world)?, Entities::new());
    for (&key, id) in &stored.ids {
        let entity = match agents.remove(id) {
            Some(entity) => entity,
            None if is_of_scene(world, id) => despawned(world),
            None => return Err(SaveError::MissingEntity(id.clone())),
        };
        if stored.agents.contains_key(&key) && world.get::<OfKind>(entity).is_some_and(|kind| kind.0.is_none()) {
            return Err(SaveError::ProfileNotLoaded(id.clone()));
        }
        entities.insert(key, entity);
    }
    if let Some(id) = agents.into_keys().find(|id| !is_of_scene(world, id)) {
        return Err(SaveError::ExtraEntity(id));
    }
    let mut candidates: BTreeMap<u64, Vec<Entity>> = BTreeMap::new();
    for entity in world.query_filtered::<Entity, (With<Transform>, Without<AiAgent>)>().iter(world) {
        candidates.entry(fingerprint(world, entity).unwrap_or_default()).or_default().push(entity);
    }
    for alike in candidates.values_mut() {
        alike.sort_unstable_by_key(|entity| std::cmp::Reverse(entity.index_u32()));
    }
    let mut others: Vec<_> = stored.keys().into_iter().filter(|key| !entities.contains_key(key)).collect();
    others.sort_unstable_by_key(|&key| entity_of_key(key).map(|entity| entity.index_u32()));
    for key in others {
        let alike = stored.places.get(&key).and_then(|place| candidates.get_mut(place));
        let found = alike.and_then(|alike| match alike.iter().rposition(|it| it.to_bits() == key) {
            Some(same) => Some(alike.remove(same)),
            None => alike.pop(),
        });
        entities.insert(key, found.unwrap_or_else(|| despawned(world)));
    }
    Ok(entities)
}

/// Stands for a part of the level that the game has no more, which the next tick then removes as it does any other.
fn despawned(world: &mut World) -> Entity {
    let entity = world.spawn_empty().id();
    world.despawn(entity);
    entity
}

/// Only the agents that are other entities by now.
pub(super) fn of_snapshot(world: &mut World, stored: &Stored) -> Result<Entities, SaveError> {
    let is_there =
        |key: u64| entity_of_key(key).and_then(|it| present(world, it)).is_some_and(|it| it.contains::<AiAgent>());
    let lost: Vec<_> = stored.agents.keys().copied().filter(|&key| !is_there(key)).collect();
    let mut entities = Entities::new();
    for key in lost {
        let id = stored.ids.get(&key).ok_or(SaveError::NoId(entity_of_key(key).unwrap_or(Entity::PLACEHOLDER)))?;
        let mut agents = world.query_filtered::<Entity, With<AiAgent>>();
        let mut found =
            agents.iter(world).filter(|&it| id_of(world, it) == Some(id) && !stored.agents.contains_key(&it.to_bits()));
        let entity = match found.next() {
            Some(entity) => entity,
            None if is_of_scene(world, id) => continue,
            None => return Err(SaveError::MissingEntity(id.clone())),
        };
        if found.next().is_some() || entities.values().any(|&taken| taken == entity) {
            return Err(SaveError::SharedId(id.clone()));
        }
        entities.insert(key, entity);
    }
    Ok(entities)
}
