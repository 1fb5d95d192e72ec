//! The angle that a spinning or scanning sensor has swept since its last scan.

use std::f32::consts::PI;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use hulldown_core::math;
use rapier3d::math::Vec3;

use crate::geometry::Fan;

/// A cone that has turned about an axis. A ray is in it if the ray is in the cone as it is now, once the ray has been
/// [turned](Self::turn) as far towards that as the swept angle allows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    axis: Vec3,
    /// The direction in the middle of the swept angle, and its left. They are square to the axis.
    middle: [Vec3; 2],
    /// The same for the direction that the sensor has now.
    forward: [Vec3; 2],
    /// Of half the swept angle.
    sin: f32,
    cos: f32,
    /// The greatest angle between the sensor's direction now and any that it has had.
    pub widest: f32,
}

impl Sweep {
    /// `low` and `high` are the ends of the swept angle, in radians to the left of `forward`. `None` if it covers no more than
    /// the cone itself.
    pub(crate) fn new(axis: Vec3, forward: Vec3, [low, high]: [f32; 2]) -> Option<Self> {
        let forward = (high > low).then(|| forward.reject_from_normalized(axis))?.try_normalize()?;
        let middle = math::rotation_about(axis, low.midpoint(high)) * forward;
        let (sin, cos) = math::sin_cos(((high - low) / 2.0).min(PI));
        let with_left = |direction: Vec3| [direction, axis.cross(direction)];
        Some(Self { axis, middle: with_left(middle), forward: with_left(forward), sin, cos, widest: high.max(-low) })
    }

    /// Each ray, as the sensor would see it now if it had the bearing to it that it had when it pointed nearest to it.
    #[inline(always)]
    pub(crate) fn turn<S: Simd>(&self, simd: S, fan: &Fan<S>) -> Fan<S> {
        let (height, ahead, left) = (fan.dot(self.axis), fan.dot(self.middle[0]), fan.dot(self.middle[1]));
        let (radius, aside, zero) = ((ahead * ahead + left * left).sqrt(), left.abs(), f32x16::splat(simd, 0.0));
        // The sine of the angle beyond the nearer end, which unlike a comparison of cosines stays exact for a small sweep.
        let beyond = aside * self.cos - ahead * self.sin;
        let is_swept = if self.cos > 0.0 {
            beyond.simd_le(0.0) & ahead.simd_ge(0.0)
        } else {
            beyond.simd_le(0.0) | ahead.simd_ge(0.0)
        };
        let along = is_swept.select(radius, ahead * self.cos + aside * self.sin);
        let across = is_swept.select(zero, left.simd_lt(0.0).select(-beyond, beyond));
        let mut way = [zero; 3];
        for (axis, way) in way.iter_mut().enumerate() {
            *way = height * self.axis[axis] + along * self.forward[0][axis] + across * self.forward[1][axis];
        }
        Fan { origin: fan.origin, way }
    }

    /// The same for one ray.
    pub(crate) fn turn_one(&self, way: Vec3) -> Vec3 {
        dispatch!(Level::new(), simd => self.turn(simd, &Fan::single(simd, Vec3::ZERO, way)).way_of(0))
    }
}
