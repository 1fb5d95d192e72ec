//! Where a vehicle first stands.

use std::f32::consts::FRAC_PI_4;

use hulldown_bodies::{Solid, Solids};
use hulldown_core::math;
use rapier3d::prelude::*;

use crate::vehicle::Vehicle;
use hulldown_core::math::{facing_rotation, turned};

/// The pose of a vehicle that stands on the ground nearest to `position`, or at `position` if there is none near.
///
/// One that is placed in a wall stands beside it, if there is room within a few lengths.
pub(crate) fn standing_pose(vehicle: &Vehicle, position: Vec3, facing: Vec3, solids: &Solids<'_>) -> Pose {
    let rotation = facing_rotation(facing);
    let deck = Cuboid::new(Vec3::new(vehicle.width * 0.5, vehicle.height * 0.05, vehicle.length * 0.5));
    let is_free = |pose: &Pose| {
        let deck_pose = pose.prepend_translation(Vec3::Y * (vehicle.height * 0.9 - vehicle.ride_height()));
        !solids.intersect(&deck, &deck_pose)
    };
    let Some(here) = stand(vehicle, position, rotation, solids) else { return Pose::from_parts(position, rotation) };
    // Terrain has no inside, so one that is placed under it comes out on top.
    let head = position + Vec3::Y * vehicle.height;
    let holds_head = |it: &Solid| it.shape.is_convex() && it.shape.contains_point(&it.pose, head);
    let is_indoors =
        here.translation.y > position.y + vehicle.full_height() && solids.near(Aabb::new(head, head)).any(holds_head);
    if is_free(&here) && !is_indoors {
        return here;
    }
    let top = if is_indoors { position.y } else { position.y.max(here.translation.y) } + vehicle.full_height();
    let around = (1..=6).flat_map(|ring| (0..8).map(move |way| turned(Vec3::X, way as f32 * FRAC_PI_4) * ring as f32));
    let mut poses = around.filter_map(|way| stand(vehicle, position + way * vehicle.length * 0.5, rotation, solids));
    poses.find(|pose| pose.translation.y < top && is_free(pose)).unwrap_or(here)
}

/// The pose on the ground right below or above `position`, if there is any near.
fn stand(vehicle: &Vehicle, position: Vec3, rotation: Rotation, solids: &Solids<'_>) -> Option<Pose> {
    // The first surface below a point, or the top of the solid that the point is in.
    let below = |point: Vec3, depth: f32| {
        let (_, share) = solids.cast_ray(point + Vec3::new(0.013, 0.0, 0.007), Vec3::NEG_Y * depth)?;
        (share > 0.0).then_some(point.y - share * depth)
    };
    // Upward in steps, so that a vehicle under a bridge stays there, and one inside a hill comes out on top.
    let reach = vehicle.length * 4.0;
    let ground = (0..=16).find_map(|step| below(position + Vec3::Y * (reach * step as f32 / 16.0), reach))?;

    let centre = position.with_y(ground);
    let at = |offset: Vec3| {
        let point = centre + rotation * offset;
        let rise = offset.length() * 1.2;
        point.with_y(below(point + Vec3::Y * rise, rise * 2.0).unwrap_or(ground))
    };
    let (along, across) = (Vec3::Z * vehicle.length * 0.4, Vec3::X * vehicle.width * 0.4);
    let [back, front, right, left] = [along, -along, across, -across].map(at);
    let up = (back - front).cross(right - left).normalize_or(Vec3::Y);
    let level = ground.max(back.midpoint(front).y).max(right.midpoint(left).y);
    Some(Pose::from_parts(
        centre.with_y(level + vehicle.ride_height() / up.y),
        math::rotation_between(Vec3::Y, up) * rotation,
    ))
}
