//! The goals that a driver has given up, so that it does not try them again at once.

use std::time::Duration;

use hulldown::rapier3d::math::Vec3;
use hulldown::{Clock, Timer};

/// Goals this near to each other count as one.
const SAME_PLACE: f32 = 5.0;
const FIRST_WAIT: Duration = Duration::from_secs(10);
const LONGEST_WAIT: Duration = Duration::from_secs(160);
const REMEMBERED: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Refusals(pub(crate) Vec<(Vec3, Timer)>);

impl Refusals {
    pub(super) fn covers(&self, goal: Vec3, clock: &Clock) -> bool {
        self.0.iter().any(|(place, wait)| place.distance(goal) < SAME_PLACE && !wait.has_ended(clock))
    }

    pub(super) fn remove(&mut self, goal: Vec3) {
        self.0.retain(|(place, _)| place.distance(goal) >= SAME_PLACE);
    }

    /// Each failure at one place doubles the wait.
    pub(super) fn add(&mut self, goal: Vec3, clock: &Clock) {
        let earlier = self.0.iter().position(|(place, _)| place.distance(goal) < SAME_PLACE);
        let wait = earlier.map_or(FIRST_WAIT, |i| (self.0.remove(i).1.length() * 2).min(LONGEST_WAIT));
        if self.0.len() >= REMEMBERED {
            self.0.remove(0);
        }
        self.0.push((goal, clock.timer(wait)));
    }
}
