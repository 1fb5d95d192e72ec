//! Swerving round other vehicles without swerving into a wall.

use hulldown::rapier3d::math::Vec3;

use super::view::{Neighbour, View};
use crate::flat::{flat, turned};

/// How far to turn from the path, and how far the way is then free.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Swerve {
    pub(crate) radians: f32,
    /// `None` if it is free as far as the driver looked.
    pub(crate) free: Option<f32>,
}

const ANGLES: [f32; 13] = [0.0, -0.2, 0.2, -0.45, 0.45, -0.75, 0.75, -1.1, 1.1, -1.5, 1.5, -1.9, 1.9];

/// The best way near `wanted`, for a vehicle that means to go `distance` that way at `speed`.
pub(super) fn swerve(view: &View<'_>, wanted: Vec3, distance: f32, speed: f32, last: Swerve) -> Swerve {
    let look = (view.vehicle.length + view.velocity.length() * 1.2).min(distance).max(1.0);
    let mut best = (f32::MAX, Swerve::default());
    for radians in ANGLES {
        // All keep to the right, so that two who meet head-on do not mirror each other.
        let detour =
            radians.abs() * 0.4 + (radians - last.radians).abs() * 0.15 + if radians > 0.0 { 0.05 } else { 0.0 };
        if detour < best.0 {
            let free = free_way(view, turned(wanted, radians), look, speed.max(1.0));
            let cost = detour + if free < look { 0.5 + 1.5 * (1.0 - free / look) } else { 0.0 };
            if cost < best.0 {
                best = (cost, Swerve { radians, free: (free < look).then_some(free) });
            }
        }
    }
    best.1
}

/// How far it gets in a direction, up to `look`.
fn free_way(view: &View<'_>, direction: Vec3, look: f32, speed: f32) -> f32 {
    let meetings = view.neighbours.iter().filter_map(|other| time_to_touch(view, direction * speed, other));
    meetings.map(|time| time * speed).fold(view.open_ground(direction, look, view.vehicle.width * 0.55), f32::min)
}

fn time_to_touch(view: &View<'_>, velocity: Vec3, other: &Neighbour) -> Option<f32> {
    let (apart, closing) = (flat(other.position - view.position), velocity - flat(other.velocity));
    let reach = view.vehicle.radius() + other.radius;
    let approach = apart.dot(closing);
    if approach <= 0.0 || (other.position.y - view.position.y).abs() > reach.max(apart.length()) {
        return None;
    }
    let gap = apart.length_squared() - reach * reach;
    let discriminant = approach * approach - closing.length_squared() * gap;
    (discriminant >= 0.0).then(|| ((approach - discriminant.sqrt()) / closing.length_squared()).max(0.0))
}
