//! The course that a body takes over a link, and the doors that lie across it.

use rapier3d::math::Vec3;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::Aabb;

use crate::body::Body;
use crate::plane::{distance_xz, flat};
use crate::volume::Volume;

/// A door that comes nearer than this to a body's axis, in radii, is in its way.
const DOOR_CLEARANCE: f32 = 0.9;
/// In metres a second: over a gap, and up a ladder.
const LEAP_SPEED: f32 = 3.5;
const CLIMB_SPEED: f32 = 1.5;
/// A course is tested at no more points than this, however long it is.
const MOST_SAMPLES: f32 = 65_536.0;

/// The way of a body's feet from one end of a link to the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Course {
    from: Vec3,
    to: Vec3,
}

impl Course {
    /// Between two points on the ground.
    pub fn new(from: Vec3, to: Vec3) -> Self {
        Self { from, to }
    }

    /// Where the feet are after a `share` of the crossing, from 0 to 1.
    ///
    /// A steep course goes up before it goes across, and across before it goes down, so that it clears the edge. Any other
    /// course is the arc of a jump.
    pub fn point(&self, share: f32) -> Vec3 {
        let (across, rise, left) = (distance_xz(self.from, self.to), self.to.y - self.from.y, 1.0 - share);
        let (early, late) = (1.0 - left * left * left, share * share * share);
        let (along, height) = if rise.abs() < across {
            (share, rise * share + across * share * left)
        } else if rise > 0.0 {
            (late, rise * early)
        } else {
            (early, rise * late)
        };
        self.from.lerp(self.to, along).with_y(self.from.y + height)
    }

    /// How long a person takes over it.
    pub fn seconds(&self) -> f32 {
        let (across, rise) = (distance_xz(self.from, self.to), self.to.y - self.from.y);
        across / LEAP_SPEED + rise.abs() / if rise > across { CLIMB_SPEED } else { LEAP_SPEED * 1.5 }
    }

    /// Whether a body on this course would run into a door that fills `door`. A link is closed to whoever cannot get
    /// through such a door.
    pub fn passes_through(&self, door: &Volume, body: Body) -> bool {
        let (knee, clearance) = (body.step.min(body.height / 2.0), body.radius * DOOR_CLEARANCE);
        let touches = |feet: Vec3| {
            feet.y + knee <= door.top && door.bottom <= feet.y + body.height && door.covers(flat(feet), clearance)
        };
        self.bounds(body).intersects(&door.bounds()) && self.points(body.radius.min(knee.max(0.05)) / 2.0).any(touches)
    }

    /// Points of the course, both ends included, that are at most `apart` metres from each other.
    pub(crate) fn points(&self, apart: f32) -> impl Iterator<Item = Vec3> {
        // The cubic curves move at up to three times their mean speed.
        let count = (self.from.distance(self.to) * 3.0 / apart).ceil().clamp(1.0, MOST_SAMPLES);
        (0..=count as u32).map(move |number| self.point(number as f32 / count))
    }

    /// A box that holds the body all the way.
    pub(crate) fn bounds(&self, body: Body) -> Aabb {
        let headroom = Vec3::Y * (body.height + distance_xz(self.from, self.to) / 4.0);
        Aabb::new(self.from.min(self.to), self.from.max(self.to) + headroom).loosened(body.radius)
    }
}
