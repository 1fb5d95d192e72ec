//! The goals that a body has given up, so that it does not try them again at once.

use hulldown_core::{Clock, Timer, Vec3};
use serde::{Deserialize, Serialize};

use super::Traveller;

/// Goals within so many radii of each other count as one.
const SAME_PLACE: f32 = 2.5;
/// The longest wait is so many times the first.
const LONGEST_WAIT: u32 = 16;
const REMEMBERED: usize = 16;

/// Each goal, the wait, and how far round it that holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Refusals(pub(crate) Vec<(Vec3, Timer, f32)>);

impl Refusals {
    pub(super) fn covers(&self, goal: Vec3, clock: &Clock) -> bool {
        self.0.iter().any(|(place, wait, radius)| place.distance(goal) < *radius && !wait.has_ended(clock))
    }

    pub(super) fn remove(&mut self, goal: Vec3) {
        self.0.retain(|(place, _, radius)| place.distance(goal) >= *radius);
    }

    /// Each failure at one place doubles the wait.
    pub(super) fn add(&mut self, goal: Vec3, traveller: &dyn Traveller) {
        let (first, earlier) = (traveller.first_refusal(), self.0.iter().position(|it| it.0.distance(goal) < it.2));
        let wait = earlier.map_or(first, |i| self.0.remove(i).1.length().saturating_mul(2).min(first * LONGEST_WAIT));
        if self.0.len() >= REMEMBERED {
            self.0.remove(0);
        }
        self.0.push((goal, traveller.clock().timer(wait), traveller.radius() * SAME_PLACE));
    }
}
