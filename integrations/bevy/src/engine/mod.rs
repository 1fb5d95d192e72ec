//! What the plug-in asks of a physics engine, and reads from it.
#![cfg_attr(not(any(feature = "avian", feature = "rapier")), allow(dead_code, unused_variables))]

#[cfg(feature = "avian")]
mod avian;
#[cfg(any(feature = "avian", feature = "rapier"))]
mod copy;
#[cfg(feature = "rapier")]
mod rapier;

use std::time::Duration;

use bevy::ecs::intern::Interned;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use hulldown::bodies::PartShape;
use hulldown::rapier3d::prelude::{InteractionGroups, MassProperties, Pose};

/// After the engine's step, and before its components are copied.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AfterStep;

/// What an engine says of a rigid body, beside the `SensedBody`.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(crate) struct BodyState {
    pub(crate) spin: Vec3,
    pub(crate) is_dynamic: bool,
    pub(crate) is_disabled: bool,
    /// It is disabled in an engine in which that disables its colliders too.
    pub(crate) hides_colliders: bool,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "scenes"), allow(dead_code))]
pub(crate) enum BodyType {
    Fixed,
    /// Kinematic, and moved by its `Transform`.
    Posed,
    /// Kinematic, and moved by its velocity.
    Carried,
    Dynamic(MassProperties),
}

pub(crate) trait Engine {
    /// Whether its step comes before `FixedPostUpdate`.
    fn steps_in_fixed_update(&self) -> bool;
    /// How long its step is on a tick of `delta`, which is zero in a pause, and its gravity.
    fn step(&self, world: &mut World, delta: Duration) -> (Duration, Option<Vec3>);
    fn has_body(&self, entity: EntityRef) -> bool;
    fn has_collider(&self, entity: EntityRef) -> bool;
    fn groups(&self, entity: EntityRef) -> InteractionGroups;
    fn set_body(&self, entity: &mut EntityWorldMut, body: BodyType);
    /// Takes Hulldown's forces away, and with `whole` also the rigid body.
    fn release(&self, entity: &mut EntityWorldMut, whole: bool);
    #[cfg(feature = "scenes")]
    fn set_collider(&self, entity: &mut EntityWorldMut, shape: &crate::SensedShape);
    /// `groups` are those of the agent's entity.
    fn set_part_collider(&self, entity: &mut EntityWorldMut, shape: &PartShape, groups: InteractionGroups);
    fn set_enabled(&self, collider: &mut EntityWorldMut, is_enabled: bool);
    fn push(&self, entity: &mut EntityWorldMut, force: Vec3, torque: Vec3);
    /// Its `Transform` has been set already.
    fn jump(&self, entity: &mut EntityWorldMut, pose: &Pose, velocity: Vec3, spin: Vec3);
}

/// The engine whose plug-in the game has added.
pub(crate) fn of(world: &World) -> Option<&'static dyn Engine> {
    #[cfg(feature = "avian")]
    if avian::is_running(world) {
        return Some(&avian::Avian);
    }
    #[cfg(feature = "rapier")]
    if rapier::is_running(world) {
        return Some(&rapier::Rapier);
    }
    None
}

pub(crate) fn add(app: &mut App, schedule: Interned<dyn ScheduleLabel>) {
    #[cfg(feature = "avian")]
    avian::add(app, schedule);
    #[cfg(feature = "rapier")]
    rapier::add(app, schedule);
}
