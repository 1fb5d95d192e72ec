//! avian3d.

use std::time::Duration;

use avian3d::prelude::*;
use bevy::ecs::intern::Interned;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use hulldown::bodies::{PartShape, Touch};
use hulldown::rapier3d::prelude::{Group, InteractionGroups, Pose, SharedShape};

use super::copy::{self, Components};
use super::{AfterStep, BodyType, Engine};
use crate::HulldownSystems;

pub(super) struct Avian;

type Driven = (ConstantForce, ConstantTorque, SleepingDisabled);
type Weighed = (Mass, AngularInertia, CenterOfMass, NoAutoMass, NoAutoAngularInertia, NoAutoCenterOfMass);

pub(super) fn is_running(world: &World) -> bool {
    world.contains_resource::<Time<Physics>>()
}

pub(super) fn add(app: &mut App, schedule: Interned<dyn ScheduleLabel>) {
    app.configure_sets(schedule, HulldownSystems::Move.before(PhysicsSystems::First));
    app.configure_sets(schedule, AfterStep.after(PhysicsSystems::Last));
    app.configure_sets(schedule, HulldownSystems::Physics.after(PhysicsSystems::Last));
    copy::add::<Avian>(app, schedule);
}

impl Components for Avian {
    type Collider = Collider;
    type Sensor = Sensor;
    type ColliderDisabled = ColliderDisabled;
    type Layers = CollisionLayers;
    type Body = RigidBody;
    type BodyDisabled = RigidBodyDisabled;
    type Velocity = LinearVelocity;
    type Spin = AngularVelocity;

    const HIDES_COLLIDERS: bool = false;

    fn shape(collider: &Collider) -> &SharedShape {
        collider.shape_scaled()
    }

    fn groups_of(layers: Option<&CollisionLayers>) -> InteractionGroups {
        let CollisionLayers { memberships, filters } = layers.copied().unwrap_or_default();
        let groups = InteractionGroups::all().with_memberships(Group::from_bits_retain(memberships.0));
        groups.with_filter(Group::from_bits_retain(filters.0))
    }

    fn is_fixed(body: &RigidBody) -> bool {
        body.is_static()
    }

    fn is_dynamic(body: &RigidBody) -> bool {
        body.is_dynamic()
    }

    fn velocity(velocity: &LinearVelocity, spin: &AngularVelocity) -> (Vec3, Vec3) {
        (velocity.0, spin.0)
    }
}

impl Engine for Avian {
    fn steps_in_fixed_update(&self) -> bool {
        false
    }

    fn step(&self, world: &mut World, delta: Duration) -> (Duration, Option<Vec3>) {
        let time = world.resource::<Time<Physics>>();
        let dt = if time.is_paused() { Duration::ZERO } else { delta.mul_f64(time.relative_speed_f64()) };
        (dt, world.get_resource::<Gravity>().map(|gravity| gravity.0))
    }

    fn has_body(&self, entity: EntityRef) -> bool {
        entity.contains::<RigidBody>()
    }

    fn has_collider(&self, entity: EntityRef) -> bool {
        entity.contains::<Collider>()
    }

    fn groups(&self, entity: EntityRef) -> InteractionGroups {
        Self::groups_of(entity.get())
    }

    fn set_body(&self, entity: &mut EntityWorldMut, body: BodyType) {
        let kind = match body {
            BodyType::Fixed => RigidBody::Static,
            BodyType::Posed | BodyType::Carried => RigidBody::Kinematic,
            BodyType::Dynamic(mass) => {
                let inertia =
                    AngularInertia::new_with_local_frame(mass.principal_inertia(), mass.principal_inertia_local_frame);
                let weighed: Weighed = (
                    Mass(mass.mass()),
                    inertia,
                    CenterOfMass(mass.local_com),
                    NoAutoMass,
                    NoAutoAngularInertia,
                    NoAutoCenterOfMass,
                );
                entity.insert(weighed).insert_if_new(Driven::default());
                RigidBody::Dynamic
            }
        };
        if entity.get::<RigidBody>() != Some(&kind) {
            entity.insert(kind);
        }
    }

    fn release(&self, entity: &mut EntityWorldMut, whole: bool) {
        entity.remove::<Driven>();
        if whole {
            entity.remove::<(RigidBody, Weighed)>();
        }
    }

    #[cfg(feature = "scenes")]
    fn set_collider(&self, entity: &mut EntityWorldMut, shape: &crate::SensedShape) {
        if shape.is_sensor {
            entity.insert(Sensor);
        }
        entity.insert(Collider::from(shape.shape.clone()));
    }

    fn set_part_collider(&self, entity: &mut EntityWorldMut, shape: &PartShape, groups: InteractionGroups) {
        let filters = if shape.touch == Touch::Nothing { 0 } else { groups.filter.bits() };
        if shape.touch == Touch::Reports {
            entity.insert(Sensor);
        } else {
            entity.remove::<Sensor>();
        }
        entity.insert((
            Collider::from(shape.shape.clone()),
            CollisionLayers::from_bits(groups.memberships.bits(), filters),
            Friction::ZERO.with_combine_rule(CoefficientCombine::Min),
        ));
    }

    fn set_enabled(&self, collider: &mut EntityWorldMut, is_enabled: bool) {
        if is_enabled {
            collider.remove::<ColliderDisabled>();
        } else {
            collider.insert_if_new(ColliderDisabled);
        }
    }

    fn push(&self, entity: &mut EntityWorldMut, force: Vec3, torque: Vec3) {
        entity.insert((ConstantForce(force), ConstantTorque(torque)));
    }

    fn jump(&self, entity: &mut EntityWorldMut, pose: &Pose, velocity: Vec3, spin: Vec3) {
        // avian would not follow a `Transform` that has turned only a little.
        if entity.contains::<RigidBody>() {
            entity.insert((
                Position(pose.translation),
                Rotation(pose.rotation),
                LinearVelocity(velocity),
                AngularVelocity(spin),
            ));
        }
    }
}
