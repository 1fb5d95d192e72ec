//! Axis-aligned boxes.

use rapier3d::math::{Mat3, Pose, Vec3};
use rapier3d::parry::bounding_volume::Aabb;

/// The greatest coordinate that counts as a place. Products of three such numbers still fit in an `f32`.
pub(crate) const FAR: f32 = 1e12;

/// Whether a pose is finite, within [`FAR`], and has a rotation that is one.
#[inline]
pub(crate) fn is_usable(pose: &Pose) -> bool {
    pose.translation.length_squared() <= FAR * FAR && (pose.rotation.length_squared() - 1.0).abs() < 0.5
}

/// An axis-aligned box, which may be empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub(crate) const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    #[inline]
    pub(crate) fn around(centre: Vec3, half: Vec3) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    #[inline]
    pub(crate) fn of_points(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub(crate) fn centre(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub(crate) fn half(self) -> Vec3 {
        (self.max - self.min) * 0.5
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// Half the surface, to which the chance that a ray meets the box is proportional.
    #[inline]
    pub(crate) fn area(self) -> f32 {
        let size = (self.max - self.min).max(Vec3::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }

    /// The box round this one after it has been turned and moved.
    #[inline]
    pub(crate) fn placed(self, pose: &Pose) -> Self {
        Self::around(pose.transform_point(self.centre()), Mat3::from_quat(pose.rotation).abs() * self.half())
    }

    /// Grown by more than rounding can shift a hit, so that a tree never hides one.
    #[inline]
    pub(crate) fn padded(self) -> Self {
        let margin = Vec3::splat(1e-4 + 1e-6 * self.min.abs().max(self.max.abs()).max_element());
        Self { min: self.min - margin, max: self.max + margin }
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl From<Aabb> for Bounds {
    fn from(aabb: Aabb) -> Self {
        Self { min: aabb.mins, max: aabb.maxs }
    }
}
