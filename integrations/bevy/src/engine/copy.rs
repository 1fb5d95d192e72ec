//! From an engine's components to [`SensedShape`] and [`SensedBody`].

use std::marker::PhantomData;
use std::sync::Arc;

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::intern::Interned;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use hulldown::rapier3d::prelude::{InteractionGroups, SharedShape};

use super::BodyState;
use crate::parts::PartCollider;
use crate::{HulldownSystems, SensedBody, SensedShape, tick};

pub(super) trait Components: 'static {
    type Collider: Component;
    type Sensor: Component;
    type ColliderDisabled: Component;
    type Layers: Component;
    type Body: Component;
    type BodyDisabled: Component;
    type Velocity: Component;
    type Spin: Component;

    /// Whether a disabled body disables its colliders.
    const HIDES_COLLIDERS: bool;

    fn shape(collider: &Self::Collider) -> &SharedShape;
    fn groups_of(layers: Option<&Self::Layers>) -> InteractionGroups;
    fn is_fixed(body: &Self::Body) -> bool;
    fn is_dynamic(body: &Self::Body) -> bool;
    fn velocity(velocity: &Self::Velocity, spin: &Self::Spin) -> (Vec3, Vec3);
}

/// The entities that have lost a component, kept until a tick reads them.
#[derive(Resource)]
struct Removed<E: Components> {
    colliders: Vec<Entity>,
    bodies: Vec<Entity>,
    engine: PhantomData<fn() -> E>,
}

pub(super) fn add<E: Components>(app: &mut App, schedule: Interned<dyn ScheduleLabel>) {
    app.insert_resource(Removed::<E> { colliders: Vec::new(), bodies: Vec::new(), engine: PhantomData });
    app.add_observer(|it: On<Remove<E::Collider>>, mut commands: Commands, mut removed: ResMut<Removed<E>>| {
        removed.colliders.push(it.entity);
        commands.entity(it.entity).try_remove::<SensedShape>();
    });
    app.add_observer(|it: On<Remove<(E::Sensor, E::ColliderDisabled, E::Layers)>>, mut removed: ResMut<Removed<E>>| {
        removed.colliders.push(it.entity);
    });
    app.add_observer(|it: On<Remove<E::Body>>, mut commands: Commands, mut removed: ResMut<Removed<E>>| {
        removed.bodies.push(it.entity);
        commands.entity(it.entity).try_remove::<(SensedBody, BodyState)>();
    });
    app.add_observer(|it: On<Remove<E::BodyDisabled>>, mut removed: ResMut<Removed<E>>| removed.bodies.push(it.entity));
    app.add_systems(schedule, copy::<E>.in_set(HulldownSystems::Physics));
}

fn copy<E: Components>(world: &mut World) {
    tick::run(world, copy_colliders::<E>);
    tick::run(world, copy_bodies::<E>);
    tick::run(world, copy_velocities::<E>);
}

type Of<'a, C> = Option<&'a C>;
type Collider<'a, E> = (
    &'a <E as Components>::Collider,
    Has<<E as Components>::Sensor>,
    Has<<E as Components>::ColliderDisabled>,
    Of<'a, <E as Components>::Layers>,
    Of<'a, SensedShape>,
);
type ColliderChanged<E> = Or<(
    Changed<<E as Components>::Collider>,
    Added<<E as Components>::Sensor>,
    Added<<E as Components>::ColliderDisabled>,
    Changed<<E as Components>::Layers>,
)>;

fn copy_colliders<E: Components>(
    mut commands: Commands,
    mut removed: ResMut<Removed<E>>,
    changed: Query<Entity, (ColliderChanged<E>, Without<PartCollider>, Allow<Disabled>)>,
    colliders: Query<Collider<E>, (Without<PartCollider>, Allow<Disabled>)>,
) {
    for entity in changed.iter().chain(removed.colliders.drain(..)) {
        let Ok((collider, is_sensor, is_disabled, layers, old)) = colliders.get(entity) else { continue };
        let new = SensedShape {
            shape: E::shape(collider).clone(),
            is_sensor,
            is_enabled: !is_disabled,
            groups: E::groups_of(layers),
        };
        let switches = |it: &SensedShape| (it.is_sensor, it.is_enabled, it.groups);
        if old.is_none_or(|old| switches(old) != switches(&new) || !Arc::ptr_eq(&old.shape.0, &new.shape.0)) {
            commands.entity(entity).try_insert(new);
        }
    }
}

fn copy_bodies<E: Components>(
    mut commands: Commands,
    mut removed: ResMut<Removed<E>>,
    changed: Query<Entity, (Or<(Changed<E::Body>, Added<E::BodyDisabled>)>, Allow<Disabled>)>,
    bodies: Query<(&E::Body, Has<E::BodyDisabled>), Allow<Disabled>>,
) {
    for entity in changed.iter().chain(removed.bodies.drain(..)) {
        let Ok((body, is_disabled)) = bodies.get(entity) else { continue };
        let hides_colliders = is_disabled && E::HIDES_COLLIDERS;
        let mut entity = commands.entity(entity);
        entity.try_insert(BodyState {
            spin: Vec3::ZERO,
            is_dynamic: E::is_dynamic(body),
            is_disabled,
            hides_colliders,
        });
        if E::is_fixed(body) {
            entity.try_remove::<SensedBody>();
        } else {
            entity.try_insert_if_new(SensedBody::default());
        }
    }
}

fn copy_velocities<E: Components>(mut bodies: Query<(&E::Velocity, &E::Spin, &mut SensedBody, &mut BodyState)>) {
    for (velocity, spin, mut body, mut state) in &mut bodies {
        let (velocity, spin) = if state.is_disabled { (Vec3::ZERO, Vec3::ZERO) } else { E::velocity(velocity, spin) };
        body.set_if_neq(SensedBody { velocity });
        if state.spin != spin {
            state.spin = spin;
        }
    }
}
