//! Tells Hulldown of each body and shape: whose it is, and where.

use std::sync::Arc;

use bevy::prelude::*;
use hulldown::rapier3d::prelude::{Pose, RigidBodyHandle, SharedShape};
use hulldown::{Error, ShapeAt, Shapes};

use crate::engine::BodyState;
use crate::parts::Mover;
use crate::poses::{is_plain, line, pose, present, whole, within};
use crate::{AiAgent, Hulldown, Obstacle, Parts, SensedBody, SensedShape, agents};

/// No pace on foot or wheels is as fast, in metres a second, so this is a jump and no motion.
const JUMP: f32 = 100.0;

type Body<'a> = (Entity, &'a Transform, Has<ChildOf>, Option<&'a SensedBody>, Option<&'a BodyState>, Option<&'a Parts>);
pub(crate) type Bodies = QueryState<Body<'static>, Or<(With<AiAgent>, With<SensedBody>)>>;

/// The handle that each row of [`Bodies`] had on the last tick. Trying that first spares a lookup by key.
#[derive(Default)]
pub(crate) struct LastHandles(Vec<Option<RigidBodyHandle>>);

impl LastHandles {
    fn find(&mut self, row: usize, shapes: &Shapes, key: u64) -> Option<RigidBodyHandle> {
        if self.0.len() <= row {
            self.0.resize(row + 1, None);
        }
        let last = &mut self.0[row];
        if last.and_then(|handle| shapes.key_of_body(handle)) != Some(key) {
            *last = shapes.body(key);
        }
        *last
    }
}

/// Reads the pose and the velocity of everything that moves, but for what Hulldown itself has posed.
pub(crate) fn read_bodies(world: &World, hulldown: &mut Hulldown, bodies: &mut Bodies, handles: &mut LastHandles) {
    let (seconds, mut new) = (hulldown.step.unwrap_or_default().as_secs_f32(), Vec::new());
    for (row, (entity, transform, has_parent, sensed, state, parts)) in bodies.iter(world).enumerate() {
        let handle = handles.find(row, hulldown.shapes(), entity.to_bits());
        let mover = parts.map_or(Mover::Game, |parts| parts.mover);
        if mover == Mover::Pose && handle.is_some() {
            continue;
        }
        let now = if has_parent || !is_plain(transform) { pose(&whole(world, entity)) } else { pose(transform) };
        let (mut velocity, spin) =
            (sensed.map_or(Vec3::ZERO, |it| it.velocity), state.map_or(Vec3::ZERO, |it| it.spin));
        let Some(handle) = handle else {
            new.push((entity, now, velocity));
            continue;
        };
        if velocity == Vec3::ZERO && mover == Mover::Game {
            let moved = (now.translation - hulldown.shapes().sets().0[handle].translation()) / seconds;
            velocity = if moved.length() < JUMP { moved } else { Vec3::ZERO };
        }
        let outcome = hulldown.physics.shapes.move_body(handle, now, velocity, spin);
        if outcome.is_err() {
            hulldown.report(world, entity, "pose", outcome);
        }
    }
    // With the agents' bodies in the agents' own order, a tick reads and writes them straight through memory.
    new.sort_by_cached_key(|&(entity, pose, _)| {
        (world.get::<AiAgent>(entity).map(|_| agents::order(world, entity)), order(entity, &pose))
    });
    for (entity, pose, velocity) in new {
        let outcome = hulldown.physics.shapes.set_body(entity.to_bits(), pose, velocity);
        hulldown.report(world, entity, "pose", outcome);
    }
}

/// Handles settle ties, so they go by what two machines agree on, and not by the order of a query.
pub(crate) fn order(entity: Entity, pose: &Pose) -> ([u32; 3], u32) {
    (pose.translation.to_array().map(f32::to_bits), entity.index_u32())
}

/// Brings the shapes of these entities up to date, and whether their bodies are there and switched on.
pub(crate) fn read_shapes(world: &World, hulldown: &mut Hulldown, entities: &[Entity]) {
    let mut shaped = Vec::new();
    for &entity in entities {
        let (key, found) = (entity.to_bits(), present(world, entity));
        if found.is_some_and(|it| it.contains::<AiAgent>() || it.contains::<SensedBody>()) {
            switch_body(hulldown, entity, world.get::<BodyState>(entity).copied().unwrap_or_default());
        } else {
            hulldown.physics.shapes.remove_body(key);
        }
        // A body that Hulldown moves has shapes of its own, which crouch and turn.
        match found.and_then(|it| it.get::<SensedShape>()).filter(|_| !hulldown.moved.contains(&key)) {
            Some(shape) => shaped.push((entity, shape, pose(&whole(world, entity)))),
            None => _ = hulldown.physics.shapes.remove_shape(key),
        }
    }
    shaped.sort_by_cached_key(|&(entity, _, pose)| {
        let body = line(world, entity).find_map(|it| hulldown.shapes().body(it.to_bits()));
        (body.map(|body| body.into_raw_parts()), order(entity, &pose))
    });
    for (entity, shape, pose) in shaped {
        let outcome = read_shape(world, &mut hulldown.physics.shapes, entity, shape, pose);
        hulldown.report(world, entity, "collider", outcome);
        let outcome = read_obstacle(world, hulldown, entity);
        hulldown.report(world, entity, "obstacle", outcome);
    }
}

fn switch_body(hulldown: &mut Hulldown, entity: Entity, state: BodyState) {
    let key = entity.to_bits();
    let is_moved = hulldown.moved.contains(&key);
    let is_off = state.hides_colliders || (is_moved && state.is_disabled);
    let parts = hulldown.agent(entity).map_or(&[][..], |agent| hulldown.parts(agent));
    let keys: Vec<_> = parts.iter().filter_map(|&part| hulldown.shapes().key_of_body(part)).chain([key]).collect();
    // These fail only for a body whose pose was refused, which has been reported.
    for key in keys {
        _ = hulldown.physics.shapes.set_body_enabled(key, !is_off);
    }
    if !is_moved {
        _ = hulldown.physics.shapes.set_dynamic(key, state.is_dynamic);
    }
}

fn read_shape(
    world: &World,
    shapes: &mut Shapes,
    entity: Entity,
    new: &SensedShape,
    in_world: Pose,
) -> Result<(), Error> {
    let key = entity.to_bits();
    let owner = line(world, entity)
        .find(|&it| world.get::<AiAgent>(it).is_some())
        .or_else(|| line(world, entity).find(|&it| world.get::<SensedBody>(it).is_some()));
    let body = owner.map(Entity::to_bits);
    if body.is_some_and(|body| shapes.body(body).is_none()) {
        // Its owner is `Disabled`.
        shapes.remove_shape(key);
        return Ok(());
    }
    let pose = owner.map_or(in_world, |owner| within(world, owner, entity));
    let known = shapes.collider(key).and_then(|handle| shapes.sets().1.get(handle)).filter(|old| {
        is_same(old.shared_shape(), &new.shape)
            && old.is_sensor() == new.is_sensor
            && old.parent() == body.and_then(|it| shapes.body(it))
    });
    match known.map(|old| *old.position_wrt_parent().unwrap_or(old.position())) {
        Some(old) if old == pose => {}
        Some(_) => shapes.move_shape(key, pose)?,
        None => shapes
            .set_shape(key, ShapeAt::new(right_way_out(&new.shape)).pose(pose).on_body(body).sensor(new.is_sensor))?,
    }
    let is_hidden = line(world, entity).find_map(|it| world.get::<BodyState>(it)).is_some_and(|it| it.hides_colliders);
    shapes.set_enabled(key, new.is_enabled && !is_hidden)?;
    shapes.set_groups(key, new.groups)
}

fn is_same(old: &SharedShape, new: &SharedShape) -> bool {
    let boxes = old.as_cuboid().zip(new.as_cuboid());
    Arc::ptr_eq(&old.0, &new.0) || boxes.is_some_and(|(old, new)| old.half_extents == new.half_extents.abs())
}

/// bevy_rapier gives a mirrored box a negative width.
fn right_way_out(shape: &SharedShape) -> SharedShape {
    match shape.as_cuboid().map(|it| it.half_extents).filter(|half| half.min_element() < 0.0) {
        Some(half) => SharedShape::cuboid(half.x.abs(), half.y.abs(), half.z.abs()),
        None => shape.clone(),
    }
}

/// What the game has told the `Ai` of a collider stays, unless the entity has, or had, an [`Obstacle`].
fn read_obstacle(world: &World, hulldown: &mut Hulldown, entity: Entity) -> Result<(), Error> {
    let key = entity.to_bits();
    let Some(collider) = hulldown.shapes().collider(key) else { return Ok(()) };
    let (given, old) =
        (world.get::<Obstacle>(entity), hulldown.ai().sensors().obstacle(collider).cloned().unwrap_or_default());
    let had_one = hulldown.scenery.get(&key).is_some_and(|placed| placed.has_obstacle);
    let mut new = match given {
        Some(given) => given.over(old.clone()),
        None if had_one => Obstacle::default().over(old.clone()),
        None => old.clone(),
    };
    new.name = world.get::<Name>(entity).map(|name| name.as_str().into());
    if had_one != given.is_some() {
        hulldown.scenery.entry(key).or_default().has_obstacle = given.is_some();
    }
    if new == old { Ok(()) } else { hulldown.world.ai_mut().set_obstacle_on(&hulldown.physics.shapes, key, new) }
}
