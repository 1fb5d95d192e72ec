//! From each engine's components to [`SensedShape`](crate::SensedShape) and [`SensedBody`](crate::SensedBody).

use bevy::ecs::intern::Interned;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

#[cfg_attr(not(any(feature = "avian", feature = "rapier")), expect(unused_variables))]
pub(crate) fn add(app: &mut App, schedule: Interned<dyn ScheduleLabel>) {
    #[cfg(feature = "avian")]
    engine::add::<engine::Avian>(app, schedule, avian3d::prelude::PhysicsSystems::Last);
    #[cfg(feature = "rapier")]
    engine::add::<engine::Rapier>(app, schedule, bevy_rapier3d::prelude::PhysicsSet::Writeback);
}

#[cfg(any(feature = "avian", feature = "rapier"))]
mod engine {
    use std::sync::Arc;

    use hulldown::rapier3d::prelude::SharedShape;

    use super::*;
    use crate::removals::{Removals, track};
    use crate::{HulldownSystems, SensedBody, SensedShape};

    pub(super) trait Engine: 'static {
        type Collider: Component;
        type Sensor: Component;
        type Disabled: Component;
        type Body: Component;
        type Velocity: Component;

        fn shape(collider: &Self::Collider) -> &SharedShape;
        fn moves(body: &Self::Body) -> bool;
        fn linear(velocity: &Self::Velocity) -> Vec3;
    }

    #[cfg(feature = "avian")]
    pub(super) struct Avian;

    #[cfg(feature = "avian")]
    impl Engine for Avian {
        type Collider = avian3d::prelude::Collider;
        type Sensor = avian3d::prelude::Sensor;
        type Disabled = avian3d::prelude::ColliderDisabled;
        type Body = avian3d::prelude::RigidBody;
        type Velocity = avian3d::prelude::LinearVelocity;

        fn shape(collider: &Self::Collider) -> &SharedShape {
            collider.shape_scaled()
        }

        fn moves(body: &Self::Body) -> bool {
            !body.is_static()
        }

        fn linear(velocity: &Self::Velocity) -> Vec3 {
            velocity.0
        }
    }

    #[cfg(feature = "rapier")]
    pub(super) struct Rapier;

    #[cfg(feature = "rapier")]
    impl Engine for Rapier {
        type Collider = bevy_rapier3d::prelude::Collider;
        type Sensor = bevy_rapier3d::prelude::Sensor;
        type Disabled = bevy_rapier3d::prelude::ColliderDisabled;
        type Body = bevy_rapier3d::prelude::RigidBody;
        type Velocity = bevy_rapier3d::prelude::Velocity;

        fn shape(collider: &Self::Collider) -> &SharedShape {
            &collider.raw
        }

        fn moves(body: &Self::Body) -> bool {
            *body != Self::Body::Fixed
        }

        fn linear(velocity: &Self::Velocity) -> Vec3 {
            velocity.linear
        }
    }

    pub(super) fn add<E: Engine>(app: &mut App, schedule: Interned<dyn ScheduleLabel>, step: impl SystemSet) {
        track::<E::Collider, ()>(app);
        track::<E::Sensor, ()>(app);
        track::<E::Disabled, ()>(app);
        track::<E::Body, ()>(app);
        app.configure_sets(schedule, HulldownSystems::Physics.after(step));
        app.add_systems(schedule, (copy_colliders::<E>, copy_bodies::<E>).in_set(HulldownSystems::Physics));
    }

    type Collider<'a, E> = (&'a <E as Engine>::Collider, Has<<E as Engine>::Sensor>, Option<&'a SensedShape>);
    type Touched<E> =
        Or<(Changed<<E as Engine>::Collider>, Added<<E as Engine>::Sensor>, Added<<E as Engine>::Disabled>)>;

    fn copy_colliders<E: Engine>(
        mut commands: Commands,
        changed: Query<Entity, Touched<E>>,
        colliders: Query<Collider<E>, Without<E::Disabled>>,
        mut gone: Removals<E::Collider>,
        mut solid: Removals<E::Sensor>,
        mut enabled: Removals<E::Disabled>,
    ) {
        let switched = solid.read().chain(enabled.read()).filter(|&entity| colliders.contains(entity));
        for entity in changed.iter().chain(gone.read()).chain(switched) {
            let Ok((collider, is_sensor, old)) = colliders.get(entity) else {
                commands.get_entity(entity).iter_mut().for_each(|entity| _ = entity.try_remove::<SensedShape>());
                continue;
            };
            let shape = E::shape(collider);
            if old.is_none_or(|old| old.is_sensor != is_sensor || !Arc::ptr_eq(&old.shape.0, &shape.0)) {
                commands.entity(entity).try_insert(SensedShape::new(shape.clone(), is_sensor));
            }
        }
    }

    fn copy_bodies<E: Engine>(
        mut commands: Commands,
        changed: Query<(Entity, &E::Body, Has<SensedBody>), Changed<E::Body>>,
        mut gone: Removals<E::Body>,
        mut velocities: Query<(&E::Velocity, &mut SensedBody)>,
    ) {
        for entity in gone.read() {
            commands.get_entity(entity).iter_mut().for_each(|entity| _ = entity.try_remove::<SensedBody>());
        }
        for (entity, body, was_moving) in &changed {
            if E::moves(body) {
                commands.entity(entity).try_insert_if_new(SensedBody::default());
            } else if was_moving {
                commands.entity(entity).try_remove::<SensedBody>();
            }
        }
        for (velocity, mut body) in &mut velocities {
            body.velocity = E::linear(velocity);
        }
    }
}
