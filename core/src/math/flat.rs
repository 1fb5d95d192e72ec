//! Geometry as seen from above.

use glam::{Quat, Vec3};

use super::{atan2, sin_cos};

/// The vector without its height.
#[inline]
pub fn flat(v: Vec3) -> Vec3 {
    Vec3::new(v.x, 0.0, v.z)
}

/// The distance between two points when heights are ignored.
#[inline]
pub fn distance_xz(a: Vec3, b: Vec3) -> f32 {
    flat(b - a).length()
}

/// The level unit vector from `a` to `b`, or forward if one is right above the other.
#[inline]
pub fn direction_xz(a: Vec3, b: Vec3) -> Vec3 {
    flat(b - a).normalize_or(Vec3::NEG_Z)
}

/// The angle from one direction to another, in radians; positive is to the left.
#[inline]
pub fn yaw_between(from: Vec3, to: Vec3) -> f32 {
    atan2(from.z * to.x - from.x * to.z, from.x * to.x + from.z * to.z)
}

/// The vector turned to the left by `radians`.
#[inline]
pub fn turned(v: Vec3, radians: f32) -> Vec3 {
    let (sin, cos) = if radians == 0.0 { (0.0, 1.0) } else { sin_cos(radians) };
    Vec3::new(v.x * cos + v.z * sin, v.y, v.z * cos - v.x * sin)
}

/// The upright rotation whose forward (−Z) points along `facing`.
#[inline]
pub fn facing_rotation(facing: Vec3) -> Quat {
    // The half-angle formulas need no trigonometry. Each of the two is precise on its own half of the circle.
    let Vec3 { x, z, .. } = -direction_xz(Vec3::ZERO, facing);
    let (sin, cos) = if z >= 0.0 { (x, 1.0 + z) } else { ((1.0 - z).copysign(x), x.abs()) };
    let length = (sin * sin + cos * cos).sqrt();
    Quat::from_xyzw(0.0, sin / length + 0.0, 0.0, cos / length)
}

/// The point of the segment from `a` to `b` that is nearest to `point`, as a share of the way.
#[inline]
pub fn share_along(a: Vec3, b: Vec3, point: Vec3) -> f32 {
    let along = b - a;
    ((point - a).dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0)
}
