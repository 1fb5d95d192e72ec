//! One tick: the bodies before the physics step, and after it the reading, the senses and brains, and the results.

use std::time::Duration;

use bevy::ecs::intern::Interned;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use hulldown::bodies::{Motion, PartRequest};

use crate::changes::{Changes, with_descendants};
use crate::state::entity_of_key;
use crate::{
    Hulldown, HulldownSystems, ManualOrders, Parts, SensedShape, agents, engine, parts, results, scenery, shapes,
    suite, words,
};

pub(crate) fn add(app: &mut App, schedule: Interned<dyn ScheduleLabel>) {
    use HulldownSystems::{Move, Physics, Read, Think, Write};
    app.configure_sets(schedule, (Move, Physics, Read, Think, Write).chain())
        .add_systems(schedule, read.in_set(Read))
        .add_systems(schedule, think.in_set(Think))
        .add_systems(schedule, write.in_set(Write));
    #[cfg(feature = "scenes")]
    app.add_systems(schedule, crate::scene::after_physics.in_set(engine::AfterStep));
    app.configure_sets(schedule, engine::AfterStep.after(Move).before(Physics));
    if schedule == FixedPostUpdate.intern() {
        let is_early = |world: &World| engine::of(world).is_some_and(|engine| engine.steps_in_fixed_update());
        app.add_systems(FixedUpdate, move_bodies.run_if(is_early).in_set(Move));
        app.add_systems(schedule, move_bodies.run_if(not(is_early)).in_set(Move));
    } else {
        app.add_systems(schedule, move_bodies.in_set(Move));
    }
}

fn move_bodies(world: &mut World) {
    let delta = world.resource::<Time>().delta();
    let (dt, gravity) = engine::of(world).map_or((delta, None), |engine| engine.step(world, delta));
    let mut hulldown = world.resource_mut::<Hulldown>();
    hulldown.physics.gravity = gravity.unwrap_or(hulldown.physics.gravity);
    hulldown.step = Some(dt).filter(|dt| !dt.is_zero());
    if !dt.is_zero() {
        step_bodies(world, dt);
    }
}

pub(crate) fn step_bodies(world: &mut World, dt: Duration) {
    #[cfg(feature = "scenes")]
    crate::scene::before_physics(world, dt);
    world.resource_scope(|world, mut hulldown: Mut<Hulldown>| {
        let hulldown = &mut *hulldown;
        parts::follow_jumps(world, hulldown);
        take_manual_orders(world, hulldown);
        hulldown.physics.dt = dt;
        let start = Instant::now();
        hulldown.world.before_physics(&mut hulldown.physics, dt);
        hulldown.own_time = start.elapsed();
        parts::write_poses(world, hulldown, false);
    });
    apply_requests(world);
}

fn take_manual_orders(world: &mut World, hulldown: &mut Hulldown) {
    for (entity, mut parts, orders) in world.query::<(Entity, &mut Parts, Option<&ManualOrders>)>().iter_mut(world) {
        let had_some = std::mem::replace(&mut parts.bypass_change_detection().has_manual_orders, orders.is_some());
        // A body that the game has taken over directly stays so.
        if (had_some || orders.is_some())
            && let Some(agent) = hulldown.agent(entity)
        {
            // This fails only for one whom the game has just despawned itself.
            _ = hulldown.take_over(agent, orders.map(|orders| orders.0));
        }
    }
}

/// Passes forces, jumps and switches on to the engine. All else about a body is read from the shapes.
pub(crate) fn apply_requests(world: &mut World) {
    let engine = engine::of(world);
    for request in world.resource_mut::<Hulldown>().physics.take_requests() {
        let (PartRequest::Move(key, _) | PartRequest::SetEnabled(key, _)) = request else {
            // The key of a part that has come or gone does not say whose it is.
            world.resource_mut::<Hulldown>().unbuilt.all();
            continue;
        };
        let Some(entity) = entity_of_key(key) else { continue };
        match (request, engine) {
            (PartRequest::Move(_, Motion::Push { force, torque }), Some(engine)) => {
                if let Ok(mut entity) = world.get_entity_mut(entity) {
                    engine.push(&mut entity, force, torque);
                }
            }
            (PartRequest::Move(_, Motion::JumpTo(_)), _) => parts::put_back(world, entity),
            (PartRequest::Move(_, Motion::Reshape(_) | Motion::Rebuild(_)), _) => {
                world.resource_mut::<Hulldown>().unbuilt.one(entity);
            }
            (PartRequest::SetEnabled(_, is_enabled), _) => switch_collider(world, entity, is_enabled),
            _ => {}
        }
    }
}

pub(crate) fn switch_collider(world: &mut World, entity: Entity, is_enabled: bool) {
    let engine = engine::of(world);
    let Ok(mut found) = world.get_entity_mut(entity) else { return };
    if let Some(mut shape) = found.get_mut::<SensedShape>() {
        shape.is_enabled = is_enabled;
    }
    if let Some(engine) = engine {
        engine.set_enabled(&mut found, is_enabled);
    }
    world.resource_mut::<Hulldown>().scenery.entry(entity.to_bits()).or_default().is_leaf = true;
}

fn read(world: &mut World, bodies: &mut shapes::Bodies, mut handles: Local<shapes::LastHandles>) {
    run(world, scenery::read_ambient);
    // The game may have placed a body since the step.
    apply_requests(world);
    let changes = Changes::take(world);
    world.resource_scope(|world, mut hulldown: Mut<Hulldown>| {
        let hulldown = &mut *hulldown;
        agents::despawn_the_gone(world, hulldown, &changes);
        parts::follow_jumps(world, hulldown);
        shapes::read_bodies(world, hulldown, bodies, &mut handles);
        // The level comes before the agents, who are stood on it.
        let mut places = with_descendants(world, changes.places);
        shapes::read_shapes(world, hulldown, &places);
        let spawned = agents::read(world, hulldown, &changes.agents, &changes.bodies);
        agents::read_tasks(world, hulldown, &changes.tasks);
        agents::read_health(world, hulldown, changes.healths.iter().chain(&spawned).copied());
        let carried = with_descendants(world, spawned);
        shapes::read_shapes(world, hulldown, &carried);
        places.extend(carried);
        scenery::read(world, hulldown, &places);
        hulldown.forget_problems_of_the_despawned(world);
    });
    run(world, parts::build);
    apply_requests(world);
}

pub(crate) fn think(world: &mut World) {
    world.resource_scope(|world, mut hulldown: Mut<Hulldown>| {
        let Hulldown { world: ai_world, physics, step: Some(dt), own_time, .. } = &mut *hulldown else { return };
        let start = Instant::now();
        words::lend(world, || ai_world.after_physics(physics, *dt));
        *own_time += start.elapsed();
    });
    #[cfg(feature = "scenes")]
    crate::scene::check_wins(world);
}

fn write(world: &mut World) {
    write_components(world);
    run(world, suite::write_pictures);
    run(world, results::send_messages);
}

fn write_components(world: &mut World) {
    world.resource_scope(|world, hulldown: Mut<Hulldown>| parts::write_poses(world, &hulldown, true));
    run(world, suite::turn_mounts);
    run(world, results::write);
    run(world, agents::write_health);
    run(world, scenery::write_doors);
}

/// Makes the entities show the world as it is, outside a tick.
pub(crate) fn show(world: &mut World) {
    run(world, parts::build);
    apply_requests(world);
    write_components(world);
}

/// Runs a system at once. Handing it to another thread, as a schedule does, takes longer than most of ours run.
pub(crate) fn run<M>(world: &mut World, system: impl IntoSystem<(), (), M> + 'static) {
    world.run_system_cached(system).expect("the plug-in has added the resources of its systems");
}
