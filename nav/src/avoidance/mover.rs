//! One who moves, as avoidance sees them.

use rapier3d::math::Vec3;

use crate::plane::flat;

/// Oneself, or another to keep clear of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// Where it is.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// The radius of the circle that stands for it.
    pub radius: f32,
    /// Where it points, which tells where one who stands means to go. Default: zero, for not known.
    pub facing: Vec3,
}

impl Mover {
    /// One whose facing is not known.
    pub fn new(position: Vec3, velocity: Vec3, radius: f32) -> Self {
        Self { position, velocity, radius, facing: Vec3::ZERO }
    }

    /// Says where it points.
    #[must_use]
    pub fn facing(mut self, facing: Vec3) -> Self {
        self.facing = facing;
        self
    }

    /// The seconds until it would touch another, if it went at `velocity`.
    pub(super) fn time_to_touch(&self, velocity: Vec3, other: &Self) -> Option<f32> {
        let (apart, closing) = (flat(other.position - self.position), flat(velocity - other.velocity));
        let (reach, approach) = (self.radius + other.radius, apart.dot(closing));
        if approach <= 0.0 || (other.position.y - self.position.y).abs() > reach.max(apart.length()) {
            return None;
        }
        let discriminant = approach * approach - closing.length_squared() * (apart.length_squared() - reach * reach);
        (discriminant >= 0.0).then(|| ((approach - discriminant.sqrt()) / closing.length_squared()).max(0.0))
    }
}
