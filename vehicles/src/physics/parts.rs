//! The rigid bodies and shapes of a vehicle.

use hulldown_bodies::{Part, Touch};
use std::f32::consts::FRAC_PI_2;

use hulldown_core::math;
use rapier3d::prelude::*;

use crate::vehicle::{Drive, Vehicle};

/// The places of the parts.
pub(super) const HULL: usize = 0;
pub(crate) const TURRET: usize = 1;
pub(super) const BARREL: usize = 2;

/// The centre of mass, in the hull's frame.
pub(super) fn centre_of_mass(vehicle: &Vehicle) -> Vec3 {
    Vec3::Y * -0.25 * vehicle.height
}

/// About each axis of the hull.
pub(super) fn inertia(vehicle: &Vehicle) -> Vec3 {
    let [x, y, z] = [vehicle.width, vehicle.height, vehicle.length].map(|side| side * side);
    Vec3::new(z + y, z + x, x + y) * vehicle.mass / 10.0
}

pub(crate) fn parts(vehicle: &Vehicle) -> Vec<Part> {
    let Vehicle { width, length, height, mass, .. } = *vehicle;
    // Slippery, so that it slides along walls and up the edge of a step. Grip is the chassis' job.
    let mass = MassProperties::new(centre_of_mass(vehicle), mass, inertia(vehicle));
    let mut main = Part::dynamic(mass).shape(hull(vehicle), Pose::IDENTITY, Touch::Slides);

    // The rest is seen and shot at, but touches nothing: a barrel that snags would pin its tank.
    let radius = height * 0.3;
    for side in [-1.0, 1.0] {
        let axle = Vec3::new(side * width * 0.4, radius - vehicle.ride_height(), 0.0);
        if vehicle.drive == Drive::Tracked {
            let track = SharedShape::cuboid(width * 0.1, radius, length * 0.43);
            main = main.shape(track, Pose::from_translation(axle), Touch::Nothing);
            continue;
        }
        for along in [-0.32, 0.32] {
            let pose = Pose::from_parts(axle + Vec3::Z * length * along, math::rotation_z(FRAC_PI_2));
            main = main.shape(SharedShape::cylinder(width * 0.1, radius), pose, Touch::Nothing);
        }
    }
    let carried = |shape, pose| Part::kinematic(vehicle.gun_pivot()).shape(shape, pose, Touch::Nothing);
    let turret = carried(SharedShape::cuboid(width * 0.3, height * 0.25, width * 0.36), Pose::IDENTITY);
    let along_gun = Pose::from_parts(Vec3::NEG_Z * length * 0.42, math::rotation_x(FRAC_PI_2));
    vec![main, turret, carried(SharedShape::cylinder(length * 0.27, height * 0.07), along_gun)]
}

/// A hull like a boat's: its ends overhang the highest step, and its sides are upright above that, where hulls meet.
fn hull(vehicle: &Vehicle) -> SharedShape {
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
    SharedShape::convex_hull(&points).unwrap_or_else(|| SharedShape::cuboid(width * 0.5, height * 0.3, length * 0.5))
}

/// Where others look for a vehicle, best to aim at first: hull, turret, and the four quarters of the hull.
pub(crate) fn sight_points(vehicle: &Vehicle) -> Vec<Vec3> {
    let hull = Vec3::Y * vehicle.height * 0.1;
    let quarter = |x: f32, z: f32| hull + Vec3::new(x * vehicle.width * 0.36, 0.0, z * vehicle.length * 0.36);
    let turret = vehicle.gun_pivot() + Vec3::Y * vehicle.sight_rise();
    vec![hull, turret, quarter(1.0, 1.0), quarter(-1.0, -1.0), quarter(1.0, -1.0), quarter(-1.0, 1.0)]
}
