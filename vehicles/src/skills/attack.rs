//! Going for a target as one of a platoon: lying in wait where that pays, and moving on where it does not.

use super::memory::Wait;
use super::tank::Tank;
use crate::driving::Goal;
use crate::knowledge::Enemy;
use hulldown_bodies::Skills;
use hulldown_core::math::{direction_xz, distance_xz, yaw_between};
use hulldown_utility::Status;

/// The most seconds that it waits between one shot and the next.
const PATIENCE: f32 = 12.0;
/// An enemy is coming if it closes at this many metres a second.
const CLOSING: f32 = 2.0;
/// It waits for mates who have this many metres further to go.
const LEAD: f32 = 18.0;
/// Seconds for which one covers while the others move.
const TURN: f32 = 3.0;
/// A gunner can follow a target by news that is at most so many seconds old, and within so many radians.
const FRESH_NEWS: f32 = 1.0;
const IN_SIGHTS: f32 = 0.15;

impl Tank<'_> {
    /// Whether it lies in wait on this tick, with its gun laid, instead of going on.
    fn lies_in_wait(&mut self) -> bool {
        if self.has_shot() || self.memory.platoon.waited > PATIENCE {
            self.memory.platoon.wait = None;
        } else if self.is_due(0.25) {
            self.memory.platoon.wait = self.reason_to_wait();
        }
        let waits = self.memory.platoon.wait.is_some();
        self.memory.gunner.expects =
            (waits && (self.now.velocity.length() < 1.5 || self.memory.gunner.expects)) || self.follows_hidden_target();
        if let Some(target) = self.now.target.filter(|_| waits) {
            self.memory.platoon.waited += self.now.clock.dt().as_secs_f32();
            if self.vehicle.has_weak_side() { self.face(target.position) } else { self.halt() }
        }
        waits
    }

    /// Whether its gunner keeps the gun on a target that is screened, by its own sensor or by a friend's reports.
    pub(super) fn follows_hidden_target(&self) -> bool {
        let enemy = self.now.target.and_then(|target| self.knows.enemy(target.agent));
        self.seconds_without_shot() > self.reaction()
            && enemy.is_some_and(|it| {
                let off = yaw_between(self.now.gun, direction_xz(self.now.position, it.position));
                it.was_seen && it.age < FRESH_NEWS && off.abs() < IN_SIGHTS
            })
    }

    /// Whether an armed enemy is heading for it, and not just past it.
    pub(super) fn is_coming(&self, enemy: &Enemy<'_>) -> bool {
        let closing = enemy.velocity.dot(direction_xz(enemy.position, self.now.position));
        enemy.is_armed() && enemy.age < 2.5 && closing > CLOSING.max(enemy.velocity.length() * 0.6)
    }

    fn reason_to_wait(&self) -> Option<Wait> {
        let (target, here, distance) = (self.now.target?, self.now.position, self.target_distance());
        let mates = || self.knows.mates().iter().filter(|mate| mate.call.target.is_some());
        if distance > self.enemy_reach() * 1.4
            || self.memory.danger.guns > 0 && (self.is_aimed_at() || self.is_outranged())
        {
            return None;
        }
        if mates().any(|mate| mate.call.is_aimed_at || mate.call.strike.is_some()) {
            return None;
        }
        let enemy = self.knows.enemy(target.agent)?;
        if self.is_coming(&enemy) {
            return Some(Wait::Ambush);
        }
        if !enemy.is_armed() || self.memory.platoon.waited > PATIENCE * 0.5 {
            return None;
        }
        let to_go = || mates().map(|mate| distance_xz(mate.placement.position, target.position));
        if to_go().next().is_some()
            && to_go().all(|other| other > distance + LEAD)
            && to_go().any(|other| other < distance + LEAD * 2.5)
        {
            return Some(Wait::ForMates);
        }
        // Cover is only of use against one who can come out. All read the same clock, so they agree on whose turn it is.
        let near = || mates().filter(|mate| distance_xz(mate.placement.position, here) < LEAD * 2.0);
        let (count, rank) = (near().count() + 1, near().filter(|mate| mate.agent < self.now.agent).count());
        let turn = (self.now.clock.time().as_secs_f64() / f64::from(TURN)) as usize % count;
        (count > 1 && turn == rank && distance < self.enemy_reach() && enemy.vehicle.is_none_or(|it| it.speed > 0.0))
            .then_some(Wait::Covering)
    }

    /// Goes to where its target was last known to be.
    pub(crate) fn advance(&mut self) -> Status {
        if self.lies_in_wait() { Status::Running } else { self.pursue() }
    }

    /// Gets nearer to its target, but gives up no shot for that.
    pub(super) fn press_in(&mut self) {
        if self.lies_in_wait() {
            return;
        }
        if self.has_shot() {
            if !self.is_running(self.memory.station.chosen) {
                (self.memory.station.goal, self.memory.station.chosen) = (self.step_nearer(), Some(self.timer(0.5)));
            }
            match self.memory.station.goal {
                Some(point) => _ = self.drive(Goal::new(point)),
                None => {
                    self.pause_pursuit();
                    self.halt();
                }
            }
        } else if self.seconds_without_shot() > 1.0 && (self.senses_target() || self.has_been_there()) {
            self.find_shot(false);
        } else {
            self.pursue();
        }
    }

    /// Works its way round to its target's side, and fires on the way.
    pub(crate) fn outflank(&mut self) {
        self.memory.is_flanker = true;
        if !self.goes_round() && !self.dashes_into_range() {
            self.seek_shot(true);
        }
    }

    /// Drives straight across the open ground on which its target could hit it, and it could not answer. False if it does not.
    fn dashes_into_range(&mut self) -> bool {
        let enemy = self.now.target.and_then(|target| self.knows.enemy(target.agent));
        let is_in_the_open = |it: Enemy<'_>| it.age < FRESH_NEWS * 3.0 && self.has_line(it.position, self.now.position);
        if !self.is_outranged()
            || self.target_distance() <= self.reach()
            || self.has_shot()
            || !enemy.is_some_and(is_in_the_open)
        {
            return false;
        }
        self.memory.gunner.expects = self.follows_hidden_target();
        self.pursue() == Status::Running
    }

    /// Gets a shot, from the nearest place or from well round to its target's side.
    pub(crate) fn seek_shot(&mut self, wide: bool) {
        if self.lies_in_wait() {
        } else if self.seconds_in_position().is_some_and(|seconds| seconds < 0.5) {
            // Its gunner needs a moment to see whether the place is any good.
            self.halt();
        } else if !self.has_shot() {
            self.find_shot(wide);
        } else if self.take_firing_position(wide) == Status::Failure {
            self.keep_station();
        }
    }
}
