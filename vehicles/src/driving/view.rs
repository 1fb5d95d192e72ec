//! What a driver knows on one tick.

use hulldown::Clock;
use hulldown::rapier3d::math::Vec3;

use crate::nav::NavMesh;
use crate::vehicle::Vehicle;

/// Another vehicle, or anything else to keep clear of that is not in the navmesh.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbour {
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) radius: f32,
}

/// What a driver knows on one tick.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) vehicle: &'a Vehicle,
    /// Without one, all ground is taken to be open.
    pub(crate) mesh: Option<&'a NavMesh>,
    pub(crate) clock: &'a Clock,
    pub(crate) position: Vec3,
    /// Level, and of unit length.
    pub(crate) forward: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) neighbours: &'a [Neighbour],
}

impl View<'_> {
    pub(crate) fn feet(&self) -> Vec3 {
        self.position - Vec3::Y * self.vehicle.ride_height()
    }

    /// How far it can go in a straight line, up to `most`, before it is nearer than `room` to a wall or a drop.
    /// One that is that near already may go on as long as it gets no nearer.
    pub(super) fn open_ground(&self, direction: Vec3, most: f32, room: f32) -> f32 {
        let Some(mesh) = self.mesh else { return most };
        let feet = self.feet();
        let needed = room.min(mesh.ground(feet).map_or(0.0, |ground| ground.clearance));
        let tight = mesh.walk(feet, feet + direction * most).find(|(_, clearance)| *clearance < needed);
        tight.map_or(most, |(point, _)| (crate::flat::span(feet, point) - mesh.radius() / 4.0).max(0.0))
    }
}
