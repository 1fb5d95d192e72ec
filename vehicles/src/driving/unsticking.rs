//! Telling that a vehicle gets nowhere, and choosing how to back out.

use std::time::Duration;

use hulldown_core::Timer;
use rapier3d::math::Vec3;

use super::view::View;
use hulldown_core::math::{distance_xz, yaw_between};

/// It is stuck after this long without moving or turning, or after `DITHERING` without moving.
const JAMMED: Duration = Duration::from_millis(1000);
const DITHERING: Duration = Duration::from_millis(2400);
pub(super) const BACK_OUT: Duration = Duration::from_millis(1300);

/// Where it last was, to tell whether it gets anywhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Watch {
    pub(crate) position: Vec3,
    pub(crate) moved: Timer,
    pub(crate) forward: Vec3,
    pub(crate) turned: Timer,
    /// The gear in which it has tried to back out of this very spot.
    pub(crate) failed_gear: Option<f32>,
}

impl Watch {
    pub(super) fn new(view: &View<'_>) -> Self {
        let (moved, turned) = (view.clock.timer(DITHERING), view.clock.timer(JAMMED));
        Self { position: view.position, moved, forward: view.forward, turned, failed_gear: None }
    }

    pub(super) fn is_stuck(&mut self, view: &View<'_>) -> bool {
        if distance_xz(self.position, view.position) > 1.0 {
            *self = Self::new(view);
        } else if yaw_between(self.forward, view.forward).abs() > 0.3 {
            (self.forward, self.turned) = (view.forward, view.clock.timer(JAMMED));
        }
        self.moved.has_ended(view.clock) || (self.turned.has_ended(view.clock) && view.velocity.length() < 0.5)
    }

    /// The gear in which to get out, for one who was in `gear`; and what it has run into, if anything.
    pub(super) fn way_out(&mut self, view: &View<'_>, gear: f32) -> (f32, Option<Vec3>) {
        // Away from what it has run into, or else to where there is room; unless that has just failed.
        let room = |gear: f32| view.open_ground(view.forward * gear, view.vehicle.length, view.vehicle.width * 0.5);
        let is_jammed = self.turned.has_ended(view.clock);
        let roomier = if room(gear) >= room(-gear) { gear } else { -gear };
        let out = self.failed_gear.map_or(if is_jammed { -gear } else { roomier }, |failed| -failed);
        *self = Self { turned: view.clock.timer(JAMMED + BACK_OUT / 4), failed_gear: Some(out), ..Self::new(view) };
        (out, is_jammed.then(|| view.position + view.forward * gear * view.vehicle.length * 0.6))
    }
}
