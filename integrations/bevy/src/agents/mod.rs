//! Spawns, changes and despawns agents as their entities do.

mod declared;
mod health;
mod merge;

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use hulldown::bodies::{Combat, Motion, Physics};
use hulldown::{AgentId, Error};

#[cfg(feature = "profiles")]
pub(crate) use self::declared::KindSettings;
use self::declared::{Declared, declare};
pub(crate) use self::declared::{OfKind, TakenIn};
pub(crate) use self::health::{ShownHealth, read_health, write_health};
use crate::changes::Changes;
use crate::poses::{pose, present, whole};
use crate::{AiAgent, Hulldown, StableId, Task, engine};

fn is_agent(world: &World, entity: Entity) -> bool {
    present(world, entity).is_some_and(|it| it.contains::<AiAgent>())
}

/// The order in which entities become agents. That of a query is no order to settle ties by.
pub(crate) fn order(world: &World, entity: Entity) -> (Option<&StableId>, u32) {
    (world.get(entity), entity.index_u32())
}

/// Despawns the agents of those entities that are gone, are `Disabled`, or are agents no more.
pub(crate) fn despawn_the_gone(world: &World, hulldown: &mut Hulldown, changes: &Changes) {
    for &entity in &changes.bodies {
        hulldown.unbuilt.one(entity);
    }
    let gone = changes.bodies.iter().filter(|&&entity| !is_agent(world, entity));
    let mut gone: Vec<_> = gone.filter_map(|&entity| Some((hulldown.agent(entity)?, entity))).collect();
    gone.sort_unstable();
    for (_, entity) in gone {
        hulldown.despawn(entity);
    }
}

/// Takes in the settings that have changed, and gives the entities that have become agents.
pub(crate) fn read(world: &mut World, hulldown: &mut Hulldown, agents: &[Entity], bodies: &[Entity]) -> Vec<Entity> {
    let mut entities: Vec<_> = agents.iter().chain(bodies).copied().filter(|&it| is_agent(world, it)).collect();
    entities.sort_by_cached_key(|&entity| order(world, entity));
    entities.dedup();
    let (bodies, mut spawned): (EntityHashSet, _) = (bodies.iter().copied().collect(), Vec::new());
    for entity in entities {
        let Some(new) = declare(world, hulldown.shapes(), entity) else { continue };
        let before = hulldown.agent(entity);
        // What was refused the last time has yet to be taken in.
        let with_body = bodies.contains(&entity) || hulldown.problem(entity).is_some();
        let outcome = configure(world, hulldown, entity, &new, with_body);
        if outcome.is_ok() {
            TakenIn::note(world, entity, new);
        }
        hulldown.report(world, entity, "settings", outcome);
        hulldown.unbuilt.one(entity);
        if hulldown.agent(entity) != before {
            ShownHealth::forget(world, entity);
            spawned.push(entity);
        }
    }
    spawned
}

/// Hulldown ends tasks by itself, so a `Task` that is set again counts even if it is the same as before.
pub(crate) fn read_tasks(world: &World, hulldown: &mut Hulldown, entities: &[Entity]) {
    let mut agents: Vec<_> = entities.iter().filter_map(|&entity| Some((hulldown.agent(entity)?, entity))).collect();
    agents.sort_unstable();
    for (agent, entity) in agents {
        if let Some(Task(task)) = world.get(entity)
            && hulldown.body(agent).is_none_or(|body| body.task != *task)
        {
            let outcome = hulldown.set_task(agent, task.clone());
            hulldown.report(world, entity, "task", outcome);
        }
    }
}

/// Takes an agent as it is in the world, after a load or from a scene. Its components are made to agree, and only a later
/// change of them changes it.
pub(crate) fn adopt(world: &mut World, hulldown: &Hulldown, entity: Entity, agent: AgentId) {
    declared::show(&mut world.entity_mut(entity), hulldown, agent);
    if let Some(declared) = declare(world, hulldown.shapes(), entity) {
        TakenIn::note(world, entity, declared);
    }
    ShownHealth::accept(world, entity);
}

/// A refusal leaves an agent as it was.
fn configure(
    world: &mut World,
    hulldown: &mut Hulldown,
    entity: Entity,
    new: &Declared,
    with_body: bool,
) -> Result<(), Error> {
    hulldown.check(&new.agent, new.body.as_ref())?;
    new.health.as_ref().map_or(Ok(()), |health| health.check())?;
    let agent = hulldown.agent(entity).filter(|&agent| hulldown.ai().roster().get(agent).is_some());
    let old = world.get::<TakenIn>(entity).and_then(|it| it.declared.as_deref()).filter(|old| old.has_body_like(new));
    match agent.zip(old) {
        Some((agent, old)) => merge::carry_over(hulldown, agent, old, new, with_body),
        None => spawn(world, hulldown, entity, new),
    }
}

fn spawn(world: &World, hulldown: &mut Hulldown, entity: Entity, new: &Declared) -> Result<(), Error> {
    let is_dynamic = new.body.as_ref().is_some_and(|body| body.parts().iter().any(|part| part.mass.is_some()));
    if new.is_moved && is_dynamic && engine::of(world).is_none() {
        let cause =
            "it needs the plug-in of avian3d or bevy_rapier3d with our feature for that, or else an `OwnController`";
        return Err(Error::invalid("body", cause));
    }
    hulldown.despawn(entity);
    let (key, at, settings) = (entity.to_bits(), pose(&whole(world, entity)), new.agent.clone());
    let Hulldown { world: ai_world, physics, moved, .. } = &mut *hulldown;
    if physics.shapes.body(key).is_none() {
        physics.shapes.set_body(key, at, Vec3::ZERO)?;
    }
    let own = physics.shapes.body(key).expect("it has just been added");
    let agent = match (new.body.clone(), new.health.clone()) {
        (Some(body), _) if new.is_moved => {
            let agent = ai_world.spawn(physics, at, body, settings)?;
            // The main part takes the place of the entity's own body.
            let main = ai_world.parts(agent)[0];
            physics.shapes.remove_body(key);
            physics.shapes.set_body_key(physics.shapes.key_of_body(main).unwrap_or_default(), key)?;
            physics.move_part(main, Motion::JumpTo(*physics.sets().0[main].position()));
            moved.insert(key);
            agent
        }
        (Some(body), _) => ai_world.attach(physics, own, body, settings)?,
        (None, Some(health)) => ai_world.add_agent(own, health, settings)?,
        (None, None) => ai_world.ai_mut().spawn(own, settings)?,
    };
    hulldown.bind(entity, agent);
    if new.combat == Combat::new() {
        return Ok(());
    }
    hulldown.set_combat(agent, new.combat.clone()).inspect_err(|_| hulldown.despawn(entity))
}
