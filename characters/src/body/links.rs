//! Ladders, drops and jumps, and rides on the platforms that links are tied to.

use hulldown_bodies::{Ride, RideStage, StepContext};
use hulldown_core::math::{direction_xz, distance_xz};
use hulldown_nav::{Course, DoorState, LinkKind};
use rapier3d::prelude::*;

use super::state::{Crossing, Person, Wait};

/// One who waits for a link stands this many radii from its end, to leave room for whoever comes off it.
const WAITING_ROOM: f32 = 4.0;

/// What a link has a person do on one step.
pub(super) enum Passage {
    /// It has nothing to do with any.
    None,
    /// It is off the ground, and has been moved.
    Crosses,
    /// It walks at this velocity, whatever its orders.
    Walks(Vec3),
}

impl Person<'_> {
    /// Goes on over a link, or gets ready for the one that ends at `to`.
    pub(super) fn pass_link(&mut self, to: Option<Vec3>, context: &mut StepContext<'_>) -> Passage {
        if self.state.is_down {
            // It lets go, and falls.
            (self.state.crossing, self.state.ride, self.state.link_start) = (None, None, None);
        } else if let Some(crossing) = self.state.crossing {
            self.cross(crossing, context);
            return Passage::Crosses;
        } else if let Some(ride) =
            self.state.ride.take().filter(|ride| to == Some(ride.to) || self.state.floor.is_some())
        {
            return self.ride(ride, context);
        }
        let (feet, radius) = (self.state.feet, self.character.radius);
        let from = self.state.link_start.take().unwrap_or(feet);
        let to = to.filter(|to| to.distance(feet) > radius);
        let Some((to, (name, link))) = to.and_then(|to| Some((to, context.link_between(from, to)?))) else {
            return Passage::None;
        };
        if link.kind == LinkKind::Platform {
            return self.ride(Ride::new(name, from, to), context);
        }
        self.state.link_start = Some(from);
        let (course, size) = (Course::new(from, to), self.character.body());
        let mut doors = context.level().doors().filter(|(_, door)| door.state != DoorState::Open);
        if let Some((name, door)) = doors.find(|(_, door)| course.passes_through(&door.volume, size)) {
            if door.state == DoorState::Shut {
                self.begin_opening(name, context);
            }
            return Passage::Walks(Vec3::ZERO);
        }
        if !context.claim_link(from, to) {
            self.state.wait = Some(Wait::Link);
            let back = direction_xz(to, from);
            let aside = back.cross(Vec3::Y) * if context.agent().serial().is_multiple_of(2) { 1.0 } else { -1.0 };
            return Passage::Walks(
                self.towards(from + (back + aside).normalize() * radius * WAITING_ROOM, radius * 0.3),
            );
        } else if distance_xz(from, feet) > radius * 0.7 {
            return Passage::Walks(self.towards(from, 0.0));
        }
        self.state.link_start = None;
        self.cross(Crossing { from: feet, to, share: 0.0 }, context);
        Passage::Crosses
    }

    fn cross(&mut self, Crossing { from, to, share }: Crossing, context: &StepContext<'_>) {
        let (course, dt) = (Course::new(from, to), context.dt().as_secs_f32());
        let next = (share + dt / course.seconds().max(dt)).min(1.0);
        let (before, after) = (self.centre(), self.centre() + course.point(next) - self.state.feet);
        let head = (after - before).normalize_or_zero() * self.character.height * 0.5;
        let mut doors = context.level().doors().filter(|(_, door)| door.state != DoorState::Open);
        self.state.velocity = Vec3::ZERO;
        // A hatch that has shut ahead of it turns it back.
        if doors.any(|(_, door)| door.volume.is_crossed_by(before, after + head)) {
            self.state.crossing = Some(Crossing { from: to, to: from, share: 1.0 - share });
            return;
        }
        self.state.feet = course.point(next);
        self.state.crossing = (next < 1.0).then_some(Crossing { from, to, share: next });
    }

    /// Waits for the platform, boards it, stands on it, or gets off.
    fn ride(&mut self, ride: Ride, context: &StepContext<'_>) -> Passage {
        let (feet, radius) = (self.state.feet, self.character.radius);
        let Some(platform) = context.platform_of(&ride.link) else { return Passage::None };
        let is_aboard = self.state.floor == Some(platform.collider);
        let (stage, middle) = (ride.stage(platform, feet, is_aboard, context), platform.tight_bounds().center());
        if stage == RideStage::Leaving && !is_aboard && distance_xz(feet, ride.to) < radius * 0.3 {
            return Passage::None;
        }
        let velocity = match stage {
            RideStage::Waiting => self.towards(ride.from, radius * 2.0),
            RideStage::Boarding => self.towards(middle, 0.0),
            RideStage::Riding => self.towards(middle, radius * 2.0),
            RideStage::Leaving => self.towards(ride.to, 0.0),
        };
        self.state.wait = stage.hold_up().map(|_| Wait::Platform(stage)).or(self.state.wait);
        self.state.ride = Some(ride);
        Passage::Walks(velocity)
    }

    fn towards(&self, place: Vec3, near_enough: f32) -> Vec3 {
        let left = (distance_xz(self.state.feet, place) - near_enough).max(0.0);
        direction_xz(self.state.feet, place)
            * (left * 6.0).min(self.character.walk_speed * 1.5).min(self.character.run_speed)
    }
}
