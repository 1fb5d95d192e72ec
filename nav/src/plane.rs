//! Geometry as seen from above.

pub(crate) use hulldown_core::math::{direction_xz, distance_xz, turned};
use rapier3d::math::{Vec2, Vec3};

pub(crate) fn flat(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

/// The length of a line on the map.
pub(crate) fn length(points: &[Vec3]) -> f32 {
    points.windows(2).map(|leg| distance_xz(leg[0], leg[1])).sum()
}

/// Above 0 if `point` is to the left of the line from `a` to `b`, where left is a turn from the first axis to the second.
#[inline]
pub(crate) fn side(a: Vec2, b: Vec2, point: Vec2) -> f32 {
    (b - a).perp_dot(point - a)
}

#[inline]
pub(crate) fn nearest_on_segment(a: Vec2, b: Vec2, point: Vec2) -> Vec2 {
    let along = b - a;
    a + along * ((point - a).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0)
}

/// Each item of a ring with the one after it, starting with the last and the first.
pub(crate) fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.last().into_iter().chain(ring).copied().zip(ring.iter().copied())
}
