//! Takes in lamps, clues, doors, areas and links.

use bevy::prelude::*;
use hulldown::nav::{self, DoorState, Volume};
use hulldown::{AiWorld, ClueId, ColliderState, Error, Light, LightId, math};
use serde::{Deserialize, Serialize};

use crate::poses::{line, pose, present, whole, within};
use crate::shapes::order;
use crate::state::entity_of_key;
use crate::{AmbientLevel, Clue, Door, Hulldown, Lamp, NavArea, NavLink};

/// What one entity has added to the level. Saves hold it, so a field that is added needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Placed {
    light: Option<LightId>,
    /// With its settings, so that one which has run out is not added again.
    clue: Option<(ClueId, hulldown::Clue)>,
    /// Its name in the level, and the state that its component was last known to have.
    pub(crate) door: Option<(String, DoorState)>,
    area: Option<String>,
    link: Option<String>,
    pub(crate) has_obstacle: bool,
    /// Hulldown has switched its collider on or off.
    pub(crate) is_leaf: bool,
}

type Reader = fn(&World, &mut Hulldown, Entity, &mut Placed) -> Result<(), Error>;

const READERS: [(&str, Reader); 5] =
    [("lamp", read_lamp), ("clue", read_clue), ("door", read_door), ("area", read_area), ("link", read_link)];

pub(crate) fn read(world: &World, hulldown: &mut Hulldown, entities: &[Entity]) {
    let has_any = |it: EntityRef| {
        it.contains::<Lamp>()
            || it.contains::<Clue>()
            || it.contains::<Door>()
            || it.contains::<NavArea>()
            || it.contains::<NavLink>()
    };
    let matters =
        |&it: &Entity| present(world, it).is_some_and(has_any) || hulldown.scenery.contains_key(&it.to_bits());
    let mut entities: Vec<_> = entities.iter().copied().filter(matters).collect();
    // What is gone comes first, so that its name is free again.
    entities
        .sort_by_cached_key(|&entity| (present(world, entity).is_some(), order(entity, &pose(&whole(world, entity)))));
    for entity in entities {
        let mut placed = hulldown.scenery.remove(&entity.to_bits()).unwrap_or_default();
        for (part, read) in READERS {
            let outcome = read(world, hulldown, entity, &mut placed);
            hulldown.report(world, entity, part, outcome);
        }
        if placed != Placed::default() && present(world, entity).is_some() {
            hulldown.scenery.insert(entity.to_bits(), placed);
        }
    }
}

fn given<C: Component>(world: &World, entity: Entity) -> Option<&C> {
    present(world, entity)?.get()
}

/// The entity's `Name`, with a number if the level has that name already.
fn free_name(world: &World, entity: Entity, usual: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let name = world.get::<Name>(entity).map_or(usual, Name::as_str);
    let mut names = [name.to_owned()].into_iter().chain((2..u64::MAX).map(|number| format!("{name} {number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

fn read_lamp(world: &World, hulldown: &mut Hulldown, entity: Entity, placed: &mut Placed) -> Result<(), Error> {
    let Some(lamp) = given::<Lamp>(world, entity) else {
        if let Some(light) = placed.light.take() {
            hulldown.ai_mut().remove_light(light);
        }
        return Ok(());
    };
    // One that an agent carries must not have that agent in its way.
    let carrier = line(world, entity).find_map(|it| Some((it, hulldown.agent(it)?)));
    let at = carrier.map_or_else(|| pose(&whole(world, entity)), |(carrier, _)| within(world, carrier, entity));
    let light = Light::new().intensity(lamp.intensity).range(lamp.range).fov_degrees(lamp.fov_degrees);
    let mut new = light.position(at.translation).facing(at.rotation * Vec3::NEG_Z).carried_by(carrier.map(|it| it.1));
    new.name = world.get::<Name>(entity).map(|name| name.as_str().into());
    match placed.light.and_then(|id| Some((id, *hulldown.ai().sensors().light(id)? == new))) {
        Some((_, true)) => Ok(()),
        Some((light, false)) => hulldown.ai_mut().edit_light(light, |_| new),
        None => hulldown.ai_mut().add_light(new).map(|light| placed.light = Some(light)),
    }
}

fn read_clue(world: &World, hulldown: &mut Hulldown, entity: Entity, placed: &mut Placed) -> Result<(), Error> {
    let new = given::<Clue>(world, entity).map(|Clue(clue)| {
        let mut clue = clue.clone().position(whole(world, entity).transform_point(clue.position));
        clue.name = clue.name.take().or_else(|| world.get::<Name>(entity).map(|name| name.as_str().into()));
        clue
    });
    if new.as_ref() == placed.clue.as_ref().map(|(_, old)| old) {
        return Ok(());
    }
    let new = new.map(|clue| hulldown.ai_mut().add_clue(clue.clone()).map(|id| (id, clue))).transpose()?;
    if let Some((old, _)) = std::mem::replace(&mut placed.clue, new) {
        hulldown.ai_mut().remove_clue(old);
    }
    Ok(())
}

fn read_door(world: &World, hulldown: &mut Hulldown, entity: Entity, placed: &mut Placed) -> Result<(), Error> {
    let leaf = hulldown.shapes().collider(entity.to_bits());
    let Some(&Door(wanted)) = given::<Door>(world, entity) else {
        if let Some((name, _)) = placed.door.take() {
            hulldown.level_mut().remove_door(&name);
            if let Some(leaf) = leaf {
                hulldown::bodies::Physics::set_enabled(&mut hulldown.physics, leaf, true);
            }
        }
        return Ok(());
    };
    let (bodies, colliders) = hulldown.shapes().sets();
    let collider =
        leaf.and_then(|leaf| colliders.get(leaf)).ok_or(Error::invalid("door", "it needs a collider for its leaf"))?;
    let (name, shown) = placed
        .door
        .clone()
        .unwrap_or_else(|| (free_name(world, entity, "door", |name| hulldown.level().door(name).is_some()), wanted));
    let old = hulldown.level().door(&name);
    // A person may have opened it since the component was written.
    let state = old.filter(|_| wanted == shown).map_or(wanted, |old| old.state);
    let volume = match old {
        Some(old) if state == DoorState::Open || old.state == DoorState::Open => old.volume.clone(),
        _ => Volume::around(collider.shape(), ColliderState::read(collider, bodies).pose),
    };
    let new = nav::Door::new(volume, state);
    if old != Some(&new) {
        hulldown.world.set_door(&mut hulldown.physics, &name, new, leaf)?;
    }
    placed.door = Some((name, wanted));
    Ok(())
}

fn read_area(world: &World, hulldown: &mut Hulldown, entity: Entity, placed: &mut Placed) -> Result<(), Error> {
    let Some(area) = given::<NavArea>(world, entity) else {
        if let Some(name) = placed.area.take() {
            hulldown.level_mut().remove_area(&name);
        }
        return Ok(());
    };
    let at = whole(world, entity);
    let yaw = math::atan2(at.back().x, at.back().z);
    let new = nav::Area::new(area.kind.as_str(), Volume::cuboid(at.translation, (area.size * at.scale).abs(), yaw));
    let find = |world: &AiWorld, name: &str| world.level().areas().find(|it| it.0 == name).map(|it| *it.1 == new);
    let name =
        placed.area.clone().unwrap_or_else(|| free_name(world, entity, "area", |it| find(hulldown, it).is_some()));
    if find(hulldown, &name) != Some(true) {
        hulldown.level_mut().set_area(&name, new)?;
    }
    placed.area = Some(name);
    Ok(())
}

fn read_link(world: &World, hulldown: &mut Hulldown, entity: Entity, placed: &mut Placed) -> Result<(), Error> {
    let Some(NavLink(link)) = given::<NavLink>(world, entity) else {
        if let Some(name) = placed.link.take() {
            hulldown.level_mut().remove_link(&name);
        }
        return Ok(());
    };
    let (at, mut new) = (whole(world, entity), link.clone());
    new.from = at.transform_point(link.from);
    new.to = at.transform_point(link.to);
    let find = |world: &AiWorld, name: &str| world.level().links().find(|it| it.0 == name).map(|it| *it.1 == new);
    let name =
        placed.link.clone().unwrap_or_else(|| free_name(world, entity, "link", |it| find(hulldown, it).is_some()));
    if find(hulldown, &name) != Some(true) {
        hulldown.level_mut().set_link(&name, new)?;
    }
    placed.link = Some(name);
    Ok(())
}

pub(crate) fn read_ambient(
    mut hulldown: ResMut<Hulldown>,
    level: Option<Res<AmbientLevel>>,
    mut was_there: Local<bool>,
) {
    let has_changed = level.as_ref().map_or(*was_there, DetectChanges::is_changed);
    *was_there = level.is_some();
    if has_changed && let Err(error) = hulldown.ai_mut().set_ambient(level.map_or(1.0, |level| level.0)) {
        error!("Hulldown refuses the `AmbientLevel`: {error}");
    }
}

/// Shows each door's state in its component, unless the game has changed that since the last tick.
pub(crate) fn write_doors(mut hulldown: ResMut<Hulldown>, mut doors: Query<(Entity, &mut Door)>) {
    let Hulldown { world, scenery, .. } = &mut *hulldown;
    for (entity, mut door) in &mut doors {
        if let Some((name, shown)) = scenery.get_mut(&entity.to_bits()).and_then(|placed| placed.door.as_mut())
            && let Some(now) = world.level().door(name).filter(|_| door.0 == *shown)
        {
            *shown = now.state;
            door.set_if_neq(Door(now.state));
        }
    }
}

/// After a load, the components say what the level does.
pub(crate) fn show_loaded(world: &mut World, hulldown: &Hulldown) {
    for (entity, placed) in hulldown.scenery.iter().filter_map(|(&key, placed)| Some((entity_of_key(key)?, placed))) {
        if let Some(((_, state), mut door)) = placed.door.as_ref().zip(world.get_mut::<Door>(entity)) {
            door.set_if_neq(Door(*state));
        }
        let light = placed.light.and_then(|light| hulldown.ai().sensors().light(light));
        if let Some((&Light { intensity, range, fov_degrees, .. }, mut lamp)) = light.zip(world.get_mut::<Lamp>(entity))
        {
            lamp.set_if_neq(Lamp { intensity, range, fov_degrees });
        }
    }
    if let Some(mut level) = world.get_resource_mut::<AmbientLevel>() {
        level.set_if_neq(AmbientLevel(hulldown.ai().sensors().ambient()));
    }
}
