//! Rays on the level, for brains.

use rapier3d::geometry::ColliderHandle;
use rapier3d::math::Vec3;

use crate::geometry::{VACANT, Want};
use crate::world::{Probe, SeenThrough, Stops, World};

/// The obstacles as they were when the world was last read, wrecks that block sight among them.
///
/// Living agents are never hit, so nothing here tells where a hidden one is.
#[derive(Clone, Copy)]
pub struct Obstacles<'a>(pub(crate) &'a World);

/// Where a ray met an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObstacleHit {
    /// What it hit.
    pub collider: ColliderHandle,
    /// The first point of that on its way.
    pub point: Vec3,
    /// From the ray's start to that point.
    pub distance: f32,
}

impl Obstacles<'_> {
    /// Whether no obstacle that blocks sight is between two points. Smoke blocks; glass does not.
    pub fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        let probe = Probe::between(from, to, Stops::VIEW, [VACANT; 2]);
        from.is_finite() && to.is_finite() && self.0.colliders.blockers.cast(&probe, Want::Any(None)).is_none()
    }

    /// The first solid obstacle between two points. Glass is hit; smoke is not.
    pub fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<ObstacleHit> {
        self.0.first_hit(&Probe::between(from, to, Stops::MATTER, [VACANT; 2]))
    }

    /// The first obstacle between two points that [stops shots](crate::Obstacle#structfield.stops_shots).
    pub fn cast_shot(&self, from: Vec3, to: Vec3) -> Option<ObstacleHit> {
        self.0.first_hit(&Probe::between(from, to, Stops::SHOTS, [VACANT; 2]))
    }
}

impl std::fmt::Debug for Obstacles<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Obstacles").finish_non_exhaustive()
    }
}

impl World {
    pub(crate) fn first_hit(&self, probe: &Probe) -> Option<ObstacleHit> {
        self.first_hit_through(probe, SeenThrough::default())
    }

    pub(crate) fn first_hit_through(&self, probe: &Probe, tags: SeenThrough<'_>) -> Option<ObstacleHit> {
        let (index, time) = self.colliders.blockers.cast_through(probe, Want::First, tags)?;
        let way = probe.way * time;
        Some(ObstacleHit {
            collider: self.colliders.get(index)?.handle,
            point: probe.from + way,
            distance: way.length(),
        })
    }
}
