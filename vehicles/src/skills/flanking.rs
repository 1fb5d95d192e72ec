//! Driving to a place from which the gun bears.

use hulldown_bodies::Skills;
use hulldown_core::math;
use hulldown_utility::Status;
use rapier3d::math::Vec3;

use super::tank::Tank;
use crate::driving::Goal;
use crate::positions::Spot;
use hulldown_core::math::{direction_xz, distance_xz, flat, share_along, yaw_between};

/// How many of the best spots are checked for a short way, and shown.
const SHORTLIST: usize = 8;
/// How far round from its target's nose a flanker wants to be, in radians.
const FLANK_ANGLE: f32 = 1.2;

impl Tank<'_> {
    /// Drives to a firing position: the nearest, or if `wide` one well round to the target's side.
    pub(crate) fn take_firing_position(&mut self, wide: bool) -> Status {
        let Some(target) = self.now.target.map(|target| target.position) else { return self.end(Status::Failure) };
        let is_first = self.memory.flank.spot.is_none() && self.memory.danger.assessed.is_none();
        if !self.is_running(self.memory.flank.pause) && (is_first || self.is_due(0.2)) {
            let is_good = |spot: &Vec3| {
                let has_moved = distance_xz(self.memory.flank.against, target) > self.kept_distance() * 0.5;
                !has_moved
                    && self.is_free(*spot)
                    && self.positions().is_some_and(|search| search.can_fire(*spot, target))
            };
            if self.memory.flank.spot.filter(is_good).is_none() {
                // A second choice is near the first, or a moving target would lead it round and round.
                self.memory.flank.spot = self.choose_firing_position(target, wide && self.memory.flank.spot.is_none());
                self.memory.flank.against = target;
            }
            self.memory.flank.pause = Some(self.timer(1.5));
        }
        let Some(spot) = self.memory.flank.spot else {
            // Its turn to search comes within a moment.
            return if self.is_running(self.memory.flank.pause) { Status::Failure } else { Status::Running };
        };
        let progress = self.drive_warily(Goal { tolerance: 1.2, ..Goal::new(spot) });
        self.keep_target_in_mind(progress);
        if progress != Status::Running {
            let (has_shot, now) = (self.has_shot(), self.timer(0.0));
            let flank = &mut self.memory.flank;
            (flank.spot, flank.pause, flank.arrived) = (None, None, Some(now));
            if !has_shot {
                flank.failed.insert(0, spot);
                flank.failed.truncate(6);
            }
        }
        progress
    }

    /// How long ago it last reached a firing position against this target.
    pub(crate) fn seconds_in_position(&self) -> Option<f32> {
        self.memory.flank.arrived.map(|since| self.seconds(since))
    }

    /// Forgets the firing position that it was in or heading for.
    pub(crate) fn drop_firing_position(&mut self) {
        let flank = &mut self.memory.flank;
        (flank.spot, flank.pause, flank.arrived) = (None, None, None);
        self.memory.gunner.expects = false;
    }

    fn choose_firing_position(&mut self, target: Vec3, wide: bool) -> Option<Vec3> {
        let (here, keep) = (self.now.position, self.kept_distance());
        let others = self.guns().filter(|it| self.now.target.is_some_and(|own| own.agent != it.agent));
        let mut spots =
            self.positions()?.firing_among(target, keep, &Vec::from_iter(others.take(3).map(|it| it.position)));
        let earlier =
            self.memory.gunner.had_shot.filter(|&(_, then)| spots.is_empty() && distance_xz(then, target) < 2.0);
        spots.extend(earlier.map(|(position, _)| Spot { position, score: 0.5 }));
        let friends: Vec<_> = self
            .knows
            .friends_within(self.target_distance().min(keep) + keep)
            .filter(|&it| distance_xz(it, target) < keep * 1.6)
            .take(4)
            .collect();
        let armoured = self.now.target.and_then(|it| self.knows.enemy(it.agent)).and_then(|it| it.vehicle.zip(it.view));
        let is_free = self.free_within(self.target_distance().min(keep) + keep * 1.3);
        spots.retain(|spot| {
            let is_new = self
                .memory
                .flank
                .failed
                .iter()
                .chain([&here])
                .all(|&old| distance_xz(old, spot.position) > self.vehicle.length);
            is_new && is_free(spot.position)
        });
        drop(is_free);
        let faced =
            self.mate_facing(target).filter(|&mate| distance_xz(mate, target) < self.target_distance()).unwrap_or(here);
        for Spot { position, score } in &mut spots {
            let round = |from: Vec3| yaw_between(direction_xz(target, from), direction_xz(target, *position)).abs();
            // Apart from friends, so that the target is caught between them; but not opposite, in their line of fire.
            let crossfire = friends.iter().map(|&friend| math::sin(round(friend))).fold(1.0, f32::min);
            let through = armoured.map_or(1.0, |(it, view)| it.share_taken(view.facing, target - *position));
            // Round from its target's nose, or while it cannot tell where that points, from whoever is nearest to it.
            let front = armoured.map_or(faced, |(_, view)| target + view.facing);
            let flank = if wide { 1.0 - (round(front) - FLANK_ANGLE).abs().min(1.0) } else { 0.0 };
            let passes = flat(here).lerp(flat(*position), share_along(flat(here), flat(*position), flat(target)));
            let clearance = (distance_xz(passes, target) / distance_xz(here, target).min(keep * 0.7).max(1.0)).min(1.0);
            *score = (*score + 0.4 * flank + 0.15 * crossfire + self.random.between(0.0, 0.05))
                * clearance
                * (0.2 + 0.8 * through)
                / 1.6;
        }
        spots.sort_by(|a, b| b.score.total_cmp(&a.score));
        spots.truncate(SHORTLIST);
        for spot in &mut spots {
            let directness =
                self.way_to(spot.position).map_or(0.0, |way| (distance_xz(here, spot.position) + keep) / (way + keep));
            spot.score *= directness.min(1.0);
        }
        spots.sort_by(|a, b| b.score.total_cmp(&a.score));
        self.memory.considered = spots;
        self.memory.considered.first().filter(|spot| spot.score > 0.0).map(|spot| spot.position)
    }

    /// Gets a shot at its target by whatever way is left: a firing position, the target itself, or else its patrol.
    pub(crate) fn find_shot(&mut self, wide: bool) {
        if self.take_firing_position(wide) == Status::Failure
            && (self.has_been_there() || self.pursue() != Status::Running)
        {
            self.patrol(1.0);
        }
    }
}
