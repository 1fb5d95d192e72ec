//! bevy_rapier3d.

use std::time::Duration;

use bevy::ecs::intern::Interned;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::transform::systems::mark_dirty_trees;
use bevy_rapier3d::prelude::*;
use hulldown::bodies::{PartShape, Touch};
use hulldown::rapier3d::prelude::{self as raw, InteractionGroups, Pose, SharedShape};

use super::copy::{self, Components};
use super::{AfterStep, BodyType, Engine};
use crate::poses::{set_pose, whole};
use crate::{AiAgent, HulldownSystems};

/// A pose that has been through a matrix differs by less than this.
const MATRIX_ROUNDING: f32 = 1e-5;

pub(super) struct Rapier;

pub(super) fn is_running(world: &World) -> bool {
    world.contains_resource::<TimestepMode>()
}

pub(super) fn add(app: &mut App, schedule: Interned<dyn ScheduleLabel>) {
    let early = (schedule == FixedPostUpdate.intern()).then(|| FixedUpdate.intern());
    for schedule in early.into_iter().chain([schedule]) {
        // bevy_rapier propagates transforms without this, and so would miss a parent that has moved since the last frame.
        let mark = mark_dirty_trees
            .run_if(resource_exists::<TimestepMode>)
            .run_if(resource_exists::<StaticTransformOptimizations>);
        app.add_systems(schedule, mark.after(HulldownSystems::Move).before(PhysicsSet::SyncBackend));
    }
    let exact = make_jumps_exact.after(HulldownSystems::Move).after(PhysicsSet::SyncBackend);
    app.init_resource::<Jumps>().add_systems(early.unwrap_or(schedule), exact.before(PhysicsSet::StepSimulation));
    app.configure_sets(schedule, AfterStep.after(PhysicsSet::Writeback));
    app.configure_sets(schedule, HulldownSystems::Physics.after(PhysicsSet::Writeback));
    app.add_systems(schedule, mend_transforms.in_set(AfterStep));
    copy::add::<Rapier>(app, schedule);
}

/// The poses that bodies have been given since the last step.
#[derive(Resource, Default)]
struct Jumps(Vec<(Entity, Pose)>);

/// bevy_rapier takes a new pose from the matrix of a `GlobalTransform`. That rounds the rotation, so a tank would not go on
/// exactly after a rollback.
fn make_jumps_exact(
    mut jumps: ResMut<Jumps>,
    bodies: Query<(&RapierRigidBodyHandle, &RapierContextEntityLink)>,
    mut sets: Query<&mut RapierRigidBodySet>,
) {
    for (entity, pose) in jumps.0.drain(..) {
        if let Ok((handle, context)) = bodies.get(entity)
            && let Ok(mut set) = sets.get_mut(context.0)
            && let Some(body) = set.bodies.get_mut(handle.0).filter(|body| body.is_dynamic())
            // The game may have moved it again.
            && body.translation().abs_diff_eq(pose.translation, MATRIX_ROUNDING)
            && body.rotation().dot(pose.rotation).abs() > 1.0 - MATRIX_ROUNDING
        {
            body.set_position(pose, true);
        }
    }
}

type Nested = QueryState<
    (Entity, &'static ChildOf, &'static RapierRigidBodyHandle, &'static RapierContextEntityLink),
    (With<AiAgent>, Without<RigidBodyDisabled>),
>;

/// bevy_rapier 0.37 writes a wrong `Transform` for a body whose parent is rotated, since it turns the parent's scale instead of the
/// body's place. The body itself is where it should be.
fn mend_transforms(world: &mut World, agents: &mut Nested) {
    let wrong = agents.iter(world).filter_map(|(entity, parent, handle, context)| {
        let has_written = world.get::<RapierConfiguration>(context.0)?.physics_pipeline_active;
        let body = world.get::<RapierRigidBodySet>(context.0)?.bodies.get(handle.0)?;
        (has_written && whole(world, parent.parent()).rotation != Quat::IDENTITY).then_some((entity, *body.position()))
    });
    for (entity, pose) in wrong.collect::<Vec<_>>() {
        set_pose(world, entity, &pose);
    }
}

impl Components for Rapier {
    type Collider = Collider;
    type Sensor = Sensor;
    type ColliderDisabled = ColliderDisabled;
    type Layers = CollisionGroups;
    type Body = RigidBody;
    type BodyDisabled = RigidBodyDisabled;
    type Velocity = Velocity;
    type Spin = Velocity;

    const HIDES_COLLIDERS: bool = true;

    fn shape(collider: &Collider) -> &SharedShape {
        &collider.raw
    }

    fn groups_of(layers: Option<&CollisionGroups>) -> InteractionGroups {
        let CollisionGroups { memberships, filters, .. } = layers.copied().unwrap_or_default();
        let groups = InteractionGroups::all().with_memberships(raw::Group::from_bits_retain(memberships.bits()));
        groups.with_filter(raw::Group::from_bits_retain(filters.bits()))
    }

    fn is_fixed(body: &RigidBody) -> bool {
        *body == RigidBody::Fixed
    }

    fn is_dynamic(body: &RigidBody) -> bool {
        *body == RigidBody::Dynamic
    }

    fn velocity(velocity: &Velocity, _: &Velocity) -> (Vec3, Vec3) {
        (velocity.linear, velocity.angular)
    }
}

impl Engine for Rapier {
    fn steps_in_fixed_update(&self) -> bool {
        true
    }

    fn step(&self, world: &mut World, delta: Duration) -> (Duration, Option<Vec3>) {
        let mut contexts = world.query_filtered::<&RapierConfiguration, With<DefaultRapierContext>>();
        let configuration = contexts.iter(world).next();
        let seconds = match *world.resource::<TimestepMode>() {
            _ if configuration.is_some_and(|it| !it.physics_pipeline_active) => 0.0,
            TimestepMode::Fixed { dt, .. } => dt,
            TimestepMode::Variable { max_dt, time_scale, .. } => (delta.as_secs_f32() * time_scale).min(max_dt),
            TimestepMode::Interpolated { time_scale, .. } => delta.as_secs_f32() * time_scale,
        };
        // The tick's own length is exact, which seconds in an `f32` are not.
        let is_whole_tick = (seconds - delta.as_secs_f32()).abs() <= seconds * 1e-5;
        let dt = if is_whole_tick { delta } else { Duration::try_from_secs_f32(seconds).unwrap_or_default() };
        (dt, configuration.map(|it| it.gravity))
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
            BodyType::Fixed => RigidBody::Fixed,
            BodyType::Posed => RigidBody::KinematicPositionBased,
            BodyType::Carried => {
                entity.insert_if_new(Velocity::zero());
                RigidBody::KinematicVelocityBased
            }
            BodyType::Dynamic(mass) => {
                entity.insert(AdditionalMassProperties::MassProperties(MassProperties::from_rapier(mass)));
                entity.insert_if_new((Velocity::zero(), ExternalForce::default(), Sleeping::disabled()));
                RigidBody::Dynamic
            }
        };
        if entity.get::<RigidBody>() != Some(&kind) {
            entity.insert(kind);
        }
    }

    fn release(&self, entity: &mut EntityWorldMut, whole: bool) {
        entity.remove::<ExternalForce>();
        if whole {
            entity.remove::<(RigidBody, AdditionalMassProperties, Velocity, Sleeping)>();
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
        let solved = if shape.touch == Touch::Reports { Group::NONE } else { Group::ALL };
        entity.insert((
            Collider::from(shape.shape.clone()),
            ColliderMassProperties::Density(0.0),
            CollisionGroups::new(Group::from_bits_retain(groups.memberships.bits()), Group::from_bits_retain(filters)),
            SolverGroups::new(solved, solved),
            Friction { coefficient: 0.0, combine_rule: CoefficientCombineRule::Min },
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
        entity.insert(ExternalForce { force, torque });
    }

    fn jump(&self, entity: &mut EntityWorldMut, pose: &Pose, linear: Vec3, angular: Vec3) {
        let id = entity.id();
        entity.resource_mut::<Jumps>().0.push((id, *pose));
        if let Some(mut velocity) = entity.get_mut::<Velocity>() {
            *velocity = Velocity { linear, angular };
        }
    }
}
