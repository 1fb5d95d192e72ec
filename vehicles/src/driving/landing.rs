//! Coming up to a lift or a ferry in line with it. From there the body takes over.

use hulldown_bodies::Trip;
use hulldown_core::math::{distance_xz, flat};
use rapier3d::math::Vec3;

use super::view::View;
use crate::vehicle::Drive;

/// A vehicle queues this many of its radii from the start of the link, which leaves room for one that gets off.
const QUEUE: f32 = 4.8;
/// It lines up this many times as far back.
const RUN_UP: f32 = 1.7;
/// Wheels cannot pivot, so they must come up nose or tail first. This is the sine of the greatest angle.
const STRAIGHT: f32 = 0.3;

/// The next link of a route.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    /// The place of its start among the corners.
    pub(super) corner: usize,
    pub(super) start: Vec3,
    pub(super) end: Vec3,
}

impl Landing {
    pub(super) fn next(trip: &Trip) -> Option<Self> {
        let end = *trip.links.iter().max()?;
        Some(Self { corner: end + 1, start: *trip.corners.get(end + 1)?, end: trip.corners[end] })
    }

    /// How far from the start the body takes over.
    pub(super) fn queue(view: &View<'_>) -> f32 {
        view.vehicle.body().radius * QUEUE
    }

    /// The corners up to the start, last first, with a place to line up at if that is needed.
    pub(super) fn approach(&self, view: &View<'_>, trip: &Trip) -> Vec<Vec3> {
        let mut corners = trip.corners[self.corner..].to_vec();
        if corners.len() == 1 {
            corners.extend(self.run_up(view));
        }
        corners
    }

    /// `None` if it is in line already, or there is no room to get in line.
    fn run_up(&self, view: &View<'_>) -> Option<Vec3> {
        let (inland, offset) = (flat(self.start - self.end).try_normalize()?, flat(view.position - self.start));
        let (vehicle, queue) = (view.vehicle, Self::queue(view));
        let aside = offset.reject_from_normalized(inland).length();
        let is_askew = vehicle.drive == Drive::Wheeled
            && offset.length() < queue * 1.1
            && view.forward.cross(inland).length() > STRAIGHT;
        if aside < offset.dot(inland).max(0.0) * 0.15 + vehicle.width * 0.3 && !is_askew {
            return None;
        }
        let room = view.mesh?.open_ground(self.start, inland, queue * RUN_UP, vehicle.width * 0.55, &view.rules);
        Some(self.start + inland * room)
            .filter(|&place| room > vehicle.length && distance_xz(place, view.position) > 1.0)
    }

    /// Whether a vehicle that has only the start left to drive to is near enough.
    pub(super) fn is_reached(&self, view: &View<'_>) -> bool {
        distance_xz(view.position, self.start) < Self::queue(view)
            && (view.feet().y - self.start.y).abs() < view.vehicle.full_height()
    }
}
