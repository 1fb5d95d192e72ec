//! The bodies and colliders of a vehicle.

use std::f32::consts::FRAC_PI_2;

use hulldown::math;
use hulldown::rapier3d::prelude::*;
use serde::{Deserialize, Serialize};

use crate::vehicle::{Drive, Vehicle};
use hulldown::WorldMut;

/// The three bodies of a vehicle, for a game to draw its models at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parts {
    /// Dynamic, and the agent's own body. Its forces are set on every tick, so push it with impulses.
    pub hull: RigidBodyHandle,
    /// Kinematic; it carries the sight.
    pub turret: RigidBodyHandle,
    /// Kinematic; its origin is the gun's pivot.
    pub barrel: RigidBodyHandle,
}

impl Parts {
    /// Adds the bodies, as yet without colliders.
    pub(crate) fn insert(vehicle: &Vehicle, pose: Pose, bodies: &mut RigidBodySet) -> Self {
        let Vehicle { width, length, height, mass, .. } = *vehicle;
        let inertia = Vec3::new(
            length * length + height * height,
            length * length + width * width,
            width * width + height * height,
        );
        let weight = MassProperties::new(Vec3::Y * -0.25 * height, mass, inertia * mass / 10.0);
        let hull = RigidBodyBuilder::dynamic().pose(pose).additional_mass_properties(weight).can_sleep(false);
        let carried = RigidBodyBuilder::kinematic_position_based().pose(pose.prepend_translation(vehicle.gun_pivot()));
        Self { hull: bodies.insert(hull), turret: bodies.insert(carried.clone()), barrel: bodies.insert(carried) }
    }

    pub(crate) fn all(&self) -> [RigidBodyHandle; 3] {
        [self.hull, self.turret, self.barrel]
    }

    pub(crate) fn add_colliders(&self, vehicle: &Vehicle, world: &mut WorldMut<'_>) {
        let Vehicle { width, length, height, .. } = *vehicle;
        let mut add = |collider: ColliderBuilder, body| {
            world.colliders.insert_with_parent(collider.density(0.0), body, world.bodies);
        };
        // Slippery, so that it slides along walls and up the edge of a step. Grip is the chassis' job.
        add(hull(vehicle).friction(0.0).friction_combine_rule(CoefficientCombineRule::Min), self.hull);

        // The rest is seen and shot at, but touches nothing: a barrel that snags would pin its tank.
        let groups = InteractionGroups::all().with_filter(Group::NONE);
        let mut add_untouched = |collider: ColliderBuilder, body| add(collider.collision_groups(groups), body);
        let radius = height * 0.3;
        for side in [-1.0, 1.0] {
            let axle = Vec3::new(side * width * 0.4, radius - vehicle.ride_height(), 0.0);
            match vehicle.drive {
                Drive::Tracked => {
                    let track = ColliderBuilder::cuboid(width * 0.1, radius, length * 0.43);
                    add_untouched(track.translation(axle), self.hull);
                }
                Drive::Wheeled => [-0.32, 0.32].into_iter().for_each(|along| {
                    let wheel = ColliderBuilder::cylinder(width * 0.1, radius)
                        .position(Pose::from_rotation(math::rotation_z(FRAC_PI_2)));
                    add_untouched(wheel.translation(axle + Vec3::Z * length * along), self.hull);
                }),
            }
        }
        add_untouched(ColliderBuilder::cuboid(width * 0.3, height * 0.25, width * 0.36), self.turret);
        let barrel = ColliderBuilder::cylinder(length * 0.27, height * 0.07)
            .position(Pose::from_rotation(math::rotation_x(FRAC_PI_2)));
        add_untouched(barrel.translation(Vec3::NEG_Z * length * 0.42), self.barrel);
    }
}

/// A hull like a boat's: its ends overhang the highest step, and its sides are upright above that, where hulls meet.
fn hull(vehicle: &Vehicle) -> ColliderBuilder {
    let Vehicle { width, length, height, max_step, .. } = *vehicle;
    let chine = (max_step + height * 0.04).max(height * 0.4);
    let levels = [(height * 0.3, 0.6, 0.5), (chine, 1.0, 1.0), (height * 0.88, 1.0, 1.0), (height, 0.85, 0.8)];
    let mut points = Vec::new();
    for (above_ground, across, along) in levels {
        let half = Vec3::new(width * 0.5 * across, above_ground - vehicle.ride_height(), length * 0.5 * along);
        for (x, z) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
            // Cut corners let it pivot close to a wall.
            points.extend([half * Vec3::new(x, 1.0, z * 0.82), half * Vec3::new(x * 0.7, 1.0, z)]);
        }
    }
    ColliderBuilder::convex_hull(&points)
        .unwrap_or_else(|| ColliderBuilder::cuboid(width * 0.5, height * 0.3, length * 0.5))
}

/// Where others look for a vehicle, best to aim at first: hull, turret, and the four quarters of the hull.
pub(crate) fn sight_points(vehicle: &Vehicle) -> Vec<Vec3> {
    let hull = Vec3::Y * vehicle.height * 0.1;
    let quarter = |x: f32, z: f32| hull + Vec3::new(x * vehicle.width * 0.36, 0.0, z * vehicle.length * 0.36);
    let turret = vehicle.gun_pivot() + Vec3::Y * vehicle.sight_rise();
    vec![hull, turret, quarter(1.0, 1.0), quarter(-1.0, -1.0), quarter(1.0, -1.0), quarter(-1.0, 1.0)]
}
