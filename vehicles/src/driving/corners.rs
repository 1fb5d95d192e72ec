//! The corners that are still ahead of a vehicle, last first.

use hulldown_core::math;
use hulldown_nav::PathRules;
use rapier3d::math::Vec3;

use super::steering::{MANOEUVRING, stopping_speed};
use super::view::View;
use crate::vehicle::Drive;
use hulldown_core::math::{direction_xz, distance_xz, yaw_between};

/// Drops each corner that is reached, or beyond which the way is open and no dearer.
pub(super) fn pass(corners: &mut Vec<Vec3>, view: &View<'_>, rules: &PathRules<'_>) {
    while let [.., after, next] = corners[..] {
        let (distance, beyond) =
            (distance_xz(view.position, next), distance_xz(view.position, after).min(view.vehicle.length * 3.0));
        let way = direction_xz(view.position, after);
        let is_no_dearer = |mesh: &hulldown_nav::NavMesh| {
            let cost = |point| mesh.ground(point).and_then(|ground| mesh.cost(&ground, rules)).unwrap_or(f32::MAX);
            let usual = cost(view.feet()).max(cost(next + direction_xz(next, after) * view.vehicle.width).min(1e6));
            mesh.walk(view.feet(), view.feet() + way * beyond)
                .all(|ground| mesh.cost(&ground, rules).unwrap_or(f32::MAX) <= usual)
        };
        let is_open =
            || view.open_ground(way, beyond, view.vehicle.width * 0.65) >= beyond && view.mesh.is_none_or(is_no_dearer);
        if distance > view.vehicle.width * 0.4 && !(distance < view.vehicle.length * 2.0 && is_open()) {
            break;
        }
        corners.pop();
    }
}

/// The point that is `distance` along the way, and the corner after it; or the end. It passes corners within `slack`.
pub(crate) fn ahead(corners: &[Vec3], mut from: Vec3, mut distance: f32, slack: f32) -> (Vec3, Option<Vec3>) {
    for &corner in corners.iter().rev() {
        if distance_xz(from, corner) > distance + slack {
            return (from + direction_xz(from, corner) * distance.max(0.0), Some(corner));
        }
        (distance, from) = (distance - distance_xz(from, corner), corner);
    }
    (from, None)
}

/// The speed from which it can still slow down for every bend. Several small corners in a row make one sharp bend.
pub(super) fn speed_for_bends(corners: &[Vec3], view: &View<'_>) -> f32 {
    let (vehicle, mut from, mut distance, mut speed) = (view.vehicle, view.position, 0.0, view.vehicle.speed);
    // Wheels must be slow before the corner, where they start to swing round it.
    let (bend, lead) = if vehicle.drive == Drive::Wheeled {
        (vehicle.turn_radius * 2.0, vehicle.turn_radius)
    } else {
        (vehicle.length, 0.0)
    };
    for (index, &corner) in corners.iter().enumerate().skip(1).rev() {
        distance += distance_xz(from, corner);
        let spare = stopping_speed(view, (distance - lead).max(0.0));
        if spare >= speed {
            break;
        }
        let angle = yaw_between(
            direction_xz(from, corner),
            direction_xz(corner, ahead(&corners[..index], corner, bend, 0.0).0),
        )
        .abs();
        let through = match vehicle.drive {
            Drive::Tracked => vehicle.speed * math::cos(angle).max(0.3),
            Drive::Wheeled => {
                MANOEUVRING + (vehicle.speed - MANOEUVRING) * (1.0 - (angle - 0.15) / 0.55).clamp(0.0, 1.0)
            }
        };
        (from, speed) = (corner, speed.min(math::hypot(through, spare)));
    }
    speed
}
