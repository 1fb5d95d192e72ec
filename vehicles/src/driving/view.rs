//! What a driver knows on one tick.

use hulldown_core::Clock;
use hulldown_nav::{Mover, NavMesh, PathRules};
use rapier3d::math::Vec3;

use super::neighbour::Neighbour;
use crate::vehicle::Vehicle;

/// What a driver knows on one tick.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) vehicle: &'a Vehicle,
    /// Without one, all ground is taken to be open.
    pub(crate) mesh: Option<&'a NavMesh>,
    /// Other vehicles play no part in these, since it swerves round those.
    pub(crate) rules: PathRules<'a>,
    /// The guns that its route should avoid, each by its eye and its reach.
    pub(crate) guns: &'a dyn Fn() -> Vec<(Vec3, f32)>,
    /// Where the wreck or parked vehicle with some key stands, if it knows of that one.
    pub(crate) obstacle: &'a dyn Fn(u64) -> Option<Vec3>,
    /// A hash of which those are; 0 for none.
    pub(crate) obstacles_hash: u64,
    /// How many polygons a search may look at on this tick.
    pub(crate) slice: u32,
    pub(crate) clock: &'a Clock,
    pub(crate) position: Vec3,
    /// Level, and of unit length.
    pub(crate) forward: Vec3,
    pub(crate) velocity: Vec3,
    /// Whether nothing solid stands between two points.
    pub(crate) is_open: &'a dyn Fn(Vec3, Vec3) -> bool,
    /// Whether nothing that stops shots does.
    pub(crate) is_clear: &'a dyn Fn(Vec3, Vec3) -> bool,
    /// The others within so many metres.
    pub(crate) neighbours: &'a dyn Fn(f32) -> Vec<Neighbour>,
}

impl View<'_> {
    pub(crate) fn feet(&self) -> Vec3 {
        self.position - Vec3::Y * self.vehicle.ride_height()
    }

    /// Those who may be within so many of its own lengths.
    pub(super) fn within(&self, lengths: f32) -> Vec<Neighbour> {
        (self.neighbours)(self.vehicle.length * lengths)
    }

    pub(super) fn mover(&self) -> Mover {
        Mover::new(self.position, self.velocity, self.vehicle.radius()).facing(self.forward)
    }

    /// How far the nearest wall or drop is from a point on the ground.
    pub(super) fn clearance(&self, point: Vec3) -> f32 {
        let Some(mesh) = self.mesh else { return f32::MAX };
        let ground = mesh.ground(point).filter(|ground| (ground.point.y - point.y).abs() < self.vehicle.height);
        ground.map_or(0.0, |ground| ground.clearance)
    }

    /// Whether there is nothing to stand on at a point near it. Beside a wall the mesh has no ground either.
    pub(super) fn is_drop(&self, point: Vec3) -> bool {
        let depth = self.vehicle.height * 1.5 + self.vehicle.max_step * 2.0;
        let above = point + Vec3::Y * self.vehicle.height;
        self.clearance(point) <= 0.0
            && (self.is_open)(self.position, above)
            && (self.is_open)(above, above - Vec3::Y * depth)
    }

    /// How far it can go in a straight line, up to `most`, before it is nearer than `room` to a wall or a drop.
    pub(crate) fn open_ground(&self, direction: Vec3, most: f32, room: f32) -> f32 {
        self.mesh.map_or(most, |mesh| mesh.open_ground(self.feet(), direction, most, room, &self.rules))
    }
}
