//! Geometry as seen from above.

use glam::{Quat, Vec3};

use super::{atan2, rotation_y, sin_cos};

/// The vector without its height.
pub fn flat(v: Vec3) -> Vec3 {
    Vec3::new(v.x, 0.0, v.z)
}

/// The distance between two points when heights are ignored.
pub fn distance_xz(a: Vec3, b: Vec3) -> f32 {
    flat(b - a).length()
}

/// The level unit vector from `a` to `b`, or forward if one is right above the other.
pub fn direction_xz(a: Vec3, b: Vec3) -> Vec3 {
    flat(b - a).normalize_or(Vec3::NEG_Z)
}

/// The angle from one direction to another, in radians; positive is to the left.
pub fn yaw_between(from: Vec3, to: Vec3) -> f32 {
    atan2(from.z * to.x - from.x * to.z, from.x * to.x + from.z * to.z)
}

/// The vector turned to the left by `radians`.
pub fn turned(v: Vec3, radians: f32) -> Vec3 {
    let (sin, cos) = sin_cos(radians);
    Vec3::new(v.x * cos + v.z * sin, v.y, v.z * cos - v.x * sin)
}

/// The upright rotation whose forward (−Z) points along `facing`.
pub fn facing_rotation(facing: Vec3) -> Quat {
    rotation_y(yaw_between(Vec3::NEG_Z, direction_xz(Vec3::ZERO, facing)))
}

/// The point of the segment from `a` to `b` that is nearest to `point`, as a share of the way.
pub fn share_along(a: Vec3, b: Vec3, point: Vec3) -> f32 {
    let along = b - a;
    ((point - a).dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0)
}
