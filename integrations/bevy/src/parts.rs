//! The entities, rigid bodies and colliders that stand for a built-in body in the game's physics.

use std::sync::Arc;

use bevy::prelude::*;
use hulldown::AgentId;
use hulldown::bodies::{Part, ShapePhysics};
use hulldown::rapier3d::prelude::{Pose, SharedShape};

use crate::engine::{self, BodyType};
use crate::poses::{is_plain, pose, set_pose, whole};
use crate::{Hulldown, SensedBody};

/// An engine moves a kinematic body by less than this as it rounds its pose, in metres and in radians.
const ROUNDING: f32 = 0.02;

/// The entities of a body's parts, to put models on: a vehicle's hull, turret and barrel, or a person's trunk and head.
///
/// The first is the agent itself, and the others are its children. The plug-in adds this on the agent's first tick.
#[derive(Component, Debug, Deref)]
pub struct Parts {
    #[deref]
    entities: Vec<Entity>,
    colliders: Vec<Entity>,
    /// The parts that are mounts, by their names.
    pub(crate) mounts: Vec<(Arc<str>, Entity)>,
    /// The main part's first shape. Another one means that the body has crouched, or has been given other settings.
    shape: Option<SharedShape>,
    pub(crate) mover: Mover,
    /// The `Transform` that the plug-in last gave the agent.
    written: Transform,
    /// Whether the game has given it a rigid body itself.
    had_rigid_body: bool,
    pub(crate) has_manual_orders: bool,
}

/// What moves the main part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover {
    Game,
    /// Hulldown, by setting its pose.
    Pose,
    /// The physics engine, by Hulldown's forces.
    Forces,
}

/// A collider for one of Hulldown's own shapes, which the senses therefore have already.
#[derive(Component)]
pub(crate) struct PartCollider;

/// The entities whose parts may differ from their bodies by now.
#[derive(Debug, Default)]
pub(crate) struct Unbuilt {
    entities: Vec<Entity>,
    is_all: bool,
}

impl Unbuilt {
    pub(crate) fn one(&mut self, entity: Entity) {
        self.entities.push(entity);
    }

    pub(crate) fn all(&mut self) {
        self.is_all = true;
    }
}

/// What a body's entities should be like.
struct Plan {
    parts: Vec<Part>,
    /// The name of each part that is a mount, and its place among the parts.
    mounts: Vec<(Arc<str>, usize)>,
    shape: Option<SharedShape>,
    mover: Mover,
}

fn mover_and_shape(hulldown: &Hulldown, entity: Entity) -> (Mover, Option<&SharedShape>) {
    let Some(main) = hulldown.body_of(entity).filter(|_| hulldown.moved.contains(&entity.to_bits())) else {
        return (Mover::Game, None);
    };
    let shapes = hulldown.shapes();
    let first = main.colliders().iter().find(|&&it| shapes.key_of(it).is_some_and(ShapePhysics::is_own_key));
    let shape = first.and_then(|&first| shapes.sets().1.get(first)).map(|first| first.shared_shape());
    (if main.is_dynamic() { Mover::Forces } else { Mover::Pose }, shape)
}

/// `None` if the entities are as they should be.
fn plan(hulldown: &Hulldown, entity: Entity, agent: AgentId, old: Option<&Parts>) -> Option<Plan> {
    let (mover, shape) = mover_and_shape(hulldown, entity);
    let address = |shape: &SharedShape| Arc::as_ptr(&shape.0).cast::<()>();
    if old.is_some_and(|old| {
        (old.mover, old.entities.len(), old.shape.as_ref().map(address))
            == (mover, hulldown.parts(agent).len(), shape.map(address))
    }) {
        return None;
    }
    let mut parts = hulldown.body(agent)?.parts();
    if let Some((first, shape)) = parts.first_mut()?.shapes.first_mut().zip(shape) {
        first.shape = shape.clone();
    }
    let bound = hulldown.ai().sensors().senses(agent)?.mount_bodies.iter();
    let place = |body| hulldown.parts(agent).iter().position(|&part| part == body);
    let mounts = bound.filter_map(|(name, body)| Some((name.clone(), place(*body)?))).collect();
    Some(Plan { parts, mounts, shape: shape.cloned(), mover })
}

/// Gives each body its entities, and takes them from each entity that is no body any more.
pub(crate) fn build(world: &mut World, bodies: &mut QueryState<Entity, With<Parts>>) {
    let Unbuilt { mut entities, is_all } = std::mem::take(&mut world.resource_mut::<Hulldown>().unbuilt);
    let hulldown = world.resource::<Hulldown>();
    if is_all {
        entities.extend(bodies.iter(world).chain(hulldown.bodies().filter_map(|agent| hulldown.entity(agent))));
    }
    entities.sort_by_cached_key(|&entity| (hulldown.agent(entity), entity));
    entities.dedup();
    let is_no_body = |&entity: &Entity| hulldown.agent(entity).is_none_or(|agent| hulldown.parts(agent).is_empty());
    let (mut former, present): (Vec<_>, Vec<_>) = entities.into_iter().partition(is_no_body);
    // One that is `Disabled` keeps its parts, with the game's models on them.
    former.retain(|&entity| bodies.get(world, entity).is_ok());
    let plans = present.into_iter().filter_map(|entity| {
        Some((entity, plan(hulldown, entity, hulldown.agent(entity)?, world.get_entity(entity).ok()?.get())?))
    });
    for (entity, plan) in plans.collect::<Vec<_>>() {
        build_one(world, entity, plan);
    }
    for entity in former {
        let Some(parts) = world.get_entity_mut(entity).ok().and_then(|mut entity| entity.take::<Parts>()) else {
            continue;
        };
        resize(world, &mut [&parts.colliders[..], &parts.entities[1..]].concat(), 0, entity);
        if let Some(engine) = engine::of(world).filter(|_| parts.mover != Mover::Game) {
            engine.release(&mut world.entity_mut(entity), !parts.had_rigid_body);
        }
    }
}

fn build_one(world: &mut World, entity: Entity, Plan { parts, mounts, shape, mover }: Plan) {
    let engine = engine::of(world);
    let old = world.get::<Parts>(entity);
    let (mut entities, mut colliders) =
        old.map_or((vec![entity], Vec::new()), |old| (old.entities.clone(), old.colliders.clone()));
    let was_moved = old.is_some_and(|old| old.mover != Mover::Game);
    let had_rigid_body = match old.filter(|_| was_moved) {
        Some(old) => old.had_rigid_body,
        None => engine.is_some_and(|engine| engine.has_body(world.entity(entity))),
    };
    let has_manual_orders = old.is_some_and(|old| old.has_manual_orders);
    resize(world, &mut entities, parts.len(), entity);

    let has_colliders = engine.is_some_and(|engine| match mover {
        Mover::Game => false,
        // A person's own collider serves the engine as well as ours would.
        Mover::Pose => !engine.has_collider(world.entity(entity)),
        Mover::Forces => true,
    });
    let shapes = parts.iter().zip(&entities).flat_map(|(part, &of)| part.shapes.iter().map(move |shape| (of, shape)));
    let shapes: Vec<_> = shapes.filter(|_| has_colliders).collect();
    if let Some(engine) = engine {
        match (mover, parts[0].mass) {
            (Mover::Game, _) if was_moved => engine.release(&mut world.entity_mut(entity), !had_rigid_body),
            (Mover::Game, _) => {}
            (_, Some(mass)) => engine.set_body(&mut world.entity_mut(entity), BodyType::Dynamic(mass)),
            (_, None) => engine.set_body(&mut world.entity_mut(entity), BodyType::Posed),
        }
        let (groups, shrink) = (engine.groups(world.entity(entity)), whole(world, entity).scale.recip());
        resize(world, &mut colliders, shapes.len(), entity);
        for (&collider, (of, shape)) in colliders.iter().zip(shapes) {
            let local = Transform::from_translation(shape.pose.translation).with_rotation(shape.pose.rotation);
            let mut collider = world.entity_mut(collider);
            collider.insert((
                PartCollider,
                ChildOf(of),
                if of == entity { Transform::from_scale(shrink) * local } else { local },
            ));
            engine.set_part_collider(&mut collider, shape, groups);
        }
    }
    let written = world.get::<Transform>(entity).copied().unwrap_or_default();
    let mounts = mounts.into_iter().filter_map(|(name, place)| Some((name, *entities.get(place)?))).collect();
    let new = Parts { entities, colliders, mounts, shape, mover, written, had_rigid_body, has_manual_orders };
    world.entity_mut(entity).insert(new);
}

/// Despawns or spawns children until there are so many. Those that stay keep the game's models.
fn resize(world: &mut World, entities: &mut Vec<Entity>, count: usize, parent: Entity) {
    for spare in entities.drain(count.min(entities.len())..) {
        // It may have gone with its parent.
        _ = world.try_despawn(spare);
    }
    entities.resize(count, Entity::PLACEHOLDER);
    for entity in entities {
        if world.get_entity(*entity).is_err() {
            *entity = world.spawn((Transform::IDENTITY, ChildOf(parent))).id();
        }
    }
}

/// Puts each person's entity where Hulldown has it, and with `all_parts` also each head, turret and barrel.
pub(crate) fn write_poses(world: &mut World, hulldown: &Hulldown, all_parts: bool) {
    let (mut nested, mut offsets) = (Vec::new(), Vec::new());
    let mut query = world.query::<(Entity, &mut Parts, &mut Transform, Has<ChildOf>)>();
    for (entity, mut parts, mut transform, has_parent) in query.iter_mut(world) {
        if parts.mover != Mover::Pose && !all_parts {
            continue;
        }
        let Some(main) = hulldown.body_of(entity).filter(|main| main.is_enabled()) else { continue };
        let Pose { translation, rotation, .. } = *main.position();
        if parts.mover == Mover::Pose && has_parent {
            nested.push((entity, *main.position()));
        } else if parts.mover == Mover::Pose {
            transform.set_if_neq(Transform { translation, rotation, scale: transform.scale });
            parts.bypass_change_detection().written = *transform;
        }
        let Some(agent) = all_parts.then(|| hulldown.agent(entity)).flatten() else { continue };
        let scale = (!has_parent && is_plain(&transform)).then_some(transform.scale);
        offsets.extend(parts.iter().zip(hulldown.parts(agent)).skip(1).filter_map(|(&part, &body)| {
            let offset = main.position().inv_mul(hulldown.shapes().sets().0.get(body)?.position());
            Some((entity, part, offset, scale))
        }));
    }
    for (entity, pose) in nested {
        write_pose(world, entity, &pose);
    }
    let mut transforms = world.query::<&mut Transform>();
    for (entity, part, offset, scale) in offsets {
        let shrink = scale.unwrap_or_else(|| whole(world, entity).scale).recip();
        if let Ok(mut transform) = transforms.get_mut(world, part) {
            let translation = offset.translation * shrink;
            transform.set_if_neq(Transform { translation, rotation: offset.rotation, scale: shrink });
        }
    }
}

fn write_pose(world: &mut World, entity: Entity, pose: &Pose) {
    if let Some(written) = set_pose(world, entity, pose)
        && let Some(mut parts) = world.get_mut::<Parts>(entity)
    {
        parts.bypass_change_detection().written = written;
    }
}

/// Gives an entity the pose and the velocity that Hulldown has for its body, as after a jump or a load.
pub(crate) fn put_back(world: &mut World, entity: Entity) {
    let Some(body) = world.resource::<Hulldown>().body_of(entity) else { return };
    let (pose, velocity, spin) = (*body.position(), body.linvel(), body.angvel());
    write_pose(world, entity, &pose);
    if world.get::<Parts>(entity).is_some_and(|parts| parts.mover == Mover::Pose) {
        return;
    }
    if let Some(mut sensed) = world.get_mut::<SensedBody>(entity) {
        sensed.velocity = velocity;
    }
    if let Some((engine, mut entity)) = engine::of(world).zip(world.get_entity_mut(entity).ok()) {
        engine.jump(&mut entity, &pose, velocity, spin);
    }
}

/// Places each person whose `Transform` the game has changed.
pub(crate) fn follow_jumps(world: &mut World, hulldown: &mut Hulldown) {
    let differ = |one: Pose, other: Pose| {
        one.translation.distance(other.translation) > ROUNDING
            || (one.rotation * Vec3::Z).distance(other.rotation * Vec3::Z) > ROUNDING
    };
    let mut query = world.query::<(Entity, &Parts, &Transform)>();
    let jumps = query.iter(world).filter_map(|(entity, parts, transform)| {
        let is_changed = parts.mover == Mover::Pose && *transform != parts.written;
        let now = (is_changed && differ(pose(transform), pose(&parts.written))).then(|| whole(world, entity))?;
        // An engine rewrites the `Transform` of a body that stays where it is while its parent moves.
        differ(pose(&now), *hulldown.body_of(entity)?.position()).then_some((hulldown.agent(entity)?, entity, now))
    });
    let mut jumps: Vec<_> = jumps.collect();
    jumps.sort_unstable_by_key(|&(agent, ..)| agent);
    for (_, entity, now) in jumps {
        let outcome = hulldown.place(entity, now);
        hulldown.report(world, entity, "pose", outcome);
    }
}
