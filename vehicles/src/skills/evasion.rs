//! Moving in the open with an eye on the enemy's guns: giving ground before them, and going round them.

use std::f32::consts::{FRAC_PI_2, TAU};

use hulldown_core::math::{self, direction_xz, distance_xz, flat, turned, yaw_between};
use hulldown_utility::Status;
use rapier3d::math::Vec3;

use super::memory::Retreat;
use super::tank::Tank;
use crate::driving::Goal;
use crate::knowledge::Enemy;

/// How many directions it tries for a step, and how many of its lengths a step is.
const WAYS: u32 = 16;
const STRIDE: f32 = 3.0;
/// How many guns it allows for.
const MOST_GUNS: usize = 4;
/// It backs out of reach only if that takes less than this share of a reload. Otherwise it would be hit on the way.
const TIME_TO_ESCAPE: f32 = 0.75;
/// How many of its lengths beyond the guns' reach it stops: while they stand, and while they follow.
const MARGIN: f32 = 0.3;
const MARGIN_IF_PURSUED: f32 = 1.5;
/// For this share of a reload it expects a hidden enemy to follow it. Then it goes back to look.
const AWAIT: f32 = 0.9;
/// A mate that is within this share of the enemy's reach will not get out of it soon.
const COMMITTED: f32 = 0.85;
/// It goes round two or more guns that have at least this share of its platoon's firepower.
const WORTH_GOING_ROUND: f32 = 0.6;
/// Against more than this share, it does so even while a mate is under fire.
const OUTGUNNED: f32 = 1.1;
/// How far round from the mate that they face it goes, in radians, and the most seconds that it spends on that.
const ROUND_ANGLE: f32 = 1.1;
const ROUND_TIME: f32 = 14.0;
/// It does not set out from more than this many of its lengths inside their reach.
const TOO_DEEP: f32 = 3.5;

impl Tank<'_> {
    /// How many metres it is inside the reach of the nearest gun. It is negative outside.
    fn depth_in_reach(&self) -> f32 {
        let depth = |gun: &Enemy<'_>| self.enemy_reach() - distance_xz(gun.position, self.now.position);
        self.guns().map(depth).fold(f32::MIN, f32::max)
    }

    /// Whether its enemies can hit it from further away than it can hit them.
    pub(super) fn is_outranged(&self) -> bool {
        self.reach() < self.now.enemy_sight - self.vehicle.length * 0.25
    }

    /// The way out of the reach of all guns, if that is short and open, and it can fire back from there.
    pub(super) fn find_retreat(&self) -> Option<Retreat> {
        let (here, depth, reach) = (self.now.position, self.depth_in_reach(), self.enemy_reach());
        let deepest = self.vehicle.reverse_speed * self.weapon().reload.as_secs_f32() * TIME_TO_ESCAPE;
        if self.is_outranged() || !(-reach * 0.3..deepest).contains(&depth) {
            return None;
        }
        let was_hit_from_afar =
            self.guns().any(|it| it.damage > 0.0 && it.age < 1.0 && distance_xz(it.position, here) > reach + 10.0);
        let is_in_earnest =
            self.memory.danger.known_guns > 1 || self.guns().any(|it| it.view.is_none() || it.is_fighting());
        if !is_in_earnest || was_hit_from_afar {
            return None;
        }
        // The nearest gun counts most.
        let behind_nearest = |gun: &Enemy<'_>| (distance_xz(gun.position, here) + depth - reach) / self.vehicle.length;
        let away = self.guns().map(|it| direction_xz(it.position, here) / (1.0 + behind_nearest(it)));
        let away = away.sum::<Vec3>().try_normalize()?;
        let goal = self.safest_step(away).filter(|&goal| direction_xz(here, goal).dot(away) > 0.5)?;
        Some(Retreat { depth, goal })
    }

    /// Backs away until no gun reaches it, and waits there with its gun laid.
    pub(super) fn give_ground(&mut self, retreat: Retreat) -> Status {
        self.memory.gunner.expects |= self.seconds_without_shot() > 0.3;
        let margin = if self.guns().any(|it| self.is_coming(it)) { MARGIN_IF_PURSUED } else { MARGIN };
        if self.depth_in_reach() > -self.vehicle.length * margin {
            self.drive(Goal { may_reverse: true, ..Goal::new(retreat.goal) });
            return Status::Running;
        }
        self.line_up_with(retreat.goal);
        Status::Success
    }

    /// Turns so that it can drive straight to a point, with its thickest armour to the other side if that matters.
    fn line_up_with(&mut self, goal: Vec3) {
        let (here, back) = (self.now.position, direction_xz(self.now.position, goal));
        let is_nose_first = back.dot(self.view().forward) > 0.0 && !self.vehicle.has_weak_side();
        self.face(if is_nose_first { goal } else { here - back });
    }

    /// Lets its target come into range, or creeps up to it if it does not come. It fails where that gives no shot.
    pub(super) fn await_shot(&mut self, retreat: Retreat) -> Status {
        let Some(target) = self.now.target.map(|it| it.position) else { return self.end(Status::Failure) };
        self.memory.gunner.expects = true;
        let is_followed = self.seconds_without_shot() < self.weapon().reload.as_secs_f32() * AWAIT
            && !self.is_mate_committed()
            && !self.knows.mates().iter().any(|mate| mate.call.is_aimed_at);
        if self.guns().any(|it| self.is_aimed_at_by(it)) {
            self.give_ground(retreat);
        } else if self.target_distance() < self.reach() - self.vehicle.length {
            return self.end(Status::Failure);
        } else if is_followed {
            self.line_up_with(retreat.goal);
        } else {
            // The last stretch is slow, since it must back up again as soon as it has fired.
            let pace = if self.depth_in_reach() < -self.vehicle.length * MARGIN_IF_PURSUED { 1.0 } else { 0.5 };
            if self.drive(Goal { may_reverse: true, pace, ..Goal::new(target) }) != Status::Running {
                return Status::Failure;
            }
        }
        Status::Running
    }

    /// Whether a mate trades shots with the enemy from well within its reach.
    fn is_mate_committed(&self) -> bool {
        let is_deep =
            |place: Vec3| self.guns().any(|it| distance_xz(it.position, place) < self.enemy_reach() * COMMITTED);
        self.knows.mates().iter().any(|mate| mate.call.strike.is_some() && is_deep(mate.placement.position))
    }

    /// Goes round several guns, out of their reach, while a mate keeps them busy. False if it does not.
    pub(super) fn goes_round(&mut self) -> bool {
        let (here, danger) = (self.now.position, &self.memory.danger);
        let is_worth_it = danger.known_guns > 1 && danger.firepower > WORTH_GOING_ROUND;
        if !is_worth_it || self.memory.round.seconds > ROUND_TIME || !self.can_drive() || !self.assesses() {
            self.memory.round.goal = None;
            return false;
        }
        if !self.is_running(self.memory.round.chosen) {
            self.memory.round.goal = self.step_round_guns();
            self.memory.round.chosen = Some(self.timer(0.4));
        }
        let Some(goal) = self.memory.round.goal else { return false };
        self.memory.round.seconds += self.now.clock.dt().as_secs_f32();
        self.memory.gunner.expects = self.follows_hidden_target();
        let may_reverse = self.depth_in_reach() > 0.0 && direction_xz(here, goal).dot(self.view().forward) < -0.7;
        self.drive(Goal { may_reverse, ..Goal::new(goal) }) == Status::Running
    }

    /// Where the mate is that an enemy at that place has most likely turned to, which is the nearest.
    pub(super) fn mate_facing(&self, enemy: Vec3) -> Option<Vec3> {
        let mates = self.knows.mates().iter().map(|it| it.placement.position);
        mates.min_by(|a, b| distance_xz(*a, enemy).total_cmp(&distance_xz(*b, enemy)))
    }

    /// `None` once it is far enough round, or is needed in the fight.
    fn step_round_guns(&mut self) -> Option<Vec3> {
        let (gun, depth) = (self.guns().next()?.position, self.depth_in_reach() / self.vehicle.length);
        let out = direction_xz(gun, self.now.position);
        let round = yaw_between(direction_xz(gun, self.mate_facing(gun)?), out);
        let is_needed = self.memory.danger.firepower < OUTGUNNED && self.is_mate_committed();
        if round.abs() > ROUND_ANGLE || depth > TOO_DEEP || is_needed {
            return None;
        }
        // Right behind that mate either side will do, so it keeps to the one that it has.
        let side = self.memory.round.side.filter(|_| round.abs() < 0.08).unwrap_or(round.signum());
        self.memory.round.side = Some(side);
        // It keeps two lengths beyond their reach.
        let outward = ((depth + 2.0) * 0.4).clamp(-1.0, 1.5);
        self.safest_step((turned(out, side * FRAC_PI_2) + out * outward).normalize_or_zero())
    }

    /// A place a short straight drive away, in about the `wanted` direction, where few guns bear and which takes little turning.
    fn safest_step(&self, wanted: Vec3) -> Option<Vec3> {
        let (view, stride) = (self.view(), self.vehicle.length * STRIDE);
        let ways =
            (0..WAYS).map(|way| turned(wanted, way as f32 * TAU / WAYS as f32)).filter(|way| way.dot(wanted) > 0.3);
        let merit = |way: Vec3| {
            let turn = math::sin(yaw_between(view.forward, way)).abs();
            way.dot(wanted) - turn * 0.3 + way.dot(flat(view.velocity)) / self.vehicle.speed * 0.1
        };
        let mut ways: Vec<_> = ways.map(|way| (merit(way), way)).collect();
        ways.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (is_free, mut best) = (self.free_within(stride * 1.5), None::<(f32, Vec3)>);
        for (merit, way) in ways {
            // The ground and the guns only take away from a merit.
            if best.is_some_and(|(score, _)| score >= merit) {
                break;
            }
            let open = view.open_ground(way, stride, self.vehicle.width * 0.6);
            let place = view.feet() + way * open;
            let ground = self.mesh.and_then(|mesh| mesh.walk(view.feet(), place).last()).map_or(place, |it| it.point);
            if open > stride * 0.5 && is_free(ground) {
                let score = merit - (1.0 - open / stride) * 0.5 - self.guns_bearing_on(ground) as f32 * 0.25;
                best = best.filter(|best| best.0 >= score).or(Some((score, ground)));
            }
        }
        best.map(|(_, place)| place)
    }

    /// How many guns would have a line to it at a point on the ground, from where they are heading.
    fn guns_bearing_on(&self, ground: Vec3) -> usize {
        let origin = ground + Vec3::Y * self.vehicle.ride_height();
        let bears = |gun: &Vec3| distance_xz(*gun, origin) < self.enemy_reach() && self.has_line(*gun, origin);
        self.guns().take(MOST_GUNS).map(Enemy::expected).filter(bears).count()
    }
}
