//! Follows a route to a goal, gives way, backs out when stuck, and gives up on what cannot be reached.

use hulldown_bodies::{Journey, Trip, path_length};
use hulldown_utility::Status;
use std::time::Duration;

use hulldown_core::{GiveUpReason, Timer, math};
use hulldown_nav::{Mover, Swerve};
use rapier3d::math::Vec3;

use super::giving_way::GivingWay;
use super::landing::Landing;
use super::steering::{Leg, Steering, pivot, safe_speed, stopping_speed};
use super::unsticking::{BACK_OUT, Watch};
use super::view::View;
use super::{Neighbour, contact, corners, drops};
use crate::physics::Controls;
use hulldown_core::math::{direction_xz, distance_xz, yaw_between};

const CHECK_INTERVAL: Duration = Duration::from_millis(100);
/// After this long without getting further it stops going round others, and shoves.
const IMPATIENT: Duration = Duration::from_secs(4);
const SHOVE: Duration = Duration::from_secs(7);
/// How long it steers round a place where it got stuck.
const SNAG: Duration = Duration::from_secs(10);
/// After this long without getting further along its way, it gives up.
const HOPELESS: Duration = Duration::from_secs(14);
/// The same at the landing of a lift or a ferry.
const LONGEST_WAIT: Duration = Duration::from_secs(180);

/// Where to drive, and how.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub(crate) point: Vec3,
    pub(crate) tolerance: f32,
    /// The share of top speed.
    pub(crate) pace: f32,
    /// Whether to back all the way rather than turn round.
    pub(crate) may_reverse: bool,
}

impl Goal {
    pub(crate) fn new(point: Vec3) -> Self {
        Self { point, tolerance: 2.0, pace: 1.0, may_reverse: false }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Driver {
    pub(crate) steering: Steering,
    pub(crate) swerve: Option<(Swerve, Timer)>,
    pub(crate) watch: Option<Watch>,
    /// The gear and steering with which it backs out, and until when.
    pub(crate) escape: Option<(f32, f32, Timer)>,
    pub(crate) escapes: u32,
    pub(crate) snags: Vec<(Vec3, Timer)>,
    pub(crate) shove: Option<Timer>,
    pub(crate) giving_way: GivingWay,
    /// Somebody was near when it last looked.
    pub(crate) has_company: bool,
    /// The far end of the link at whose landing it waits.
    pub(crate) crossing: Option<Vec3>,
}

impl Driver {
    /// Forgets the way, but not what it has given up.
    pub(crate) fn stop(&mut self, journey: &mut Journey) {
        *self = Self::default();
        journey.stop();
    }

    /// Turns on the spot, which only tracks can.
    pub(crate) fn face(view: &View<'_>, direction: Vec3) -> Controls {
        let error = yaw_between(view.forward, direction);
        Controls { throttle: 0.0, steer: if error.abs() > 0.05 { pivot(view, error) } else { 0.0 } }
    }

    /// It succeeds on arrival, and fails once it has come as near as it can.
    pub(crate) fn drive(&mut self, view: &View<'_>, journey: &mut Journey, goal: Goal) -> (Controls, Status) {
        let mut status = Status::Failure;
        if !journey.refuses(goal.point, view.clock) {
            match self.follow(view, journey, goal) {
                Ok(controls) => return (self.guarded(view, controls), Status::Running),
                Err(Some(reason)) => journey.give_up(view, goal.point, reason),
                Err(None) => status = Status::Success,
            }
        }
        self.stop(journey);
        (Controls::default(), status)
    }

    fn guarded(&self, view: &View<'_>, controls: Controls) -> Controls {
        // It does not look about while it backs out.
        let may_touch = self.has_company || self.escape.is_some();
        drops::guarded(view, if may_touch { contact::guarded(view, controls) } else { controls })
    }

    /// The controls; or the end of the drive, with the reason unless it has arrived.
    fn follow(&mut self, view: &View<'_>, journey: &mut Journey, goal: Goal) -> Result<Controls, Option<GiveUpReason>> {
        if view.vehicle.speed == 0.0 {
            return Err(Some(GiveUpReason::Immobile));
        }
        if distance_xz(view.position, goal.point) <= goal.tolerance
            && (view.position.y - goal.point.y).abs() < view.vehicle.full_height()
        {
            return Err(None);
        }
        if journey.trip().is_some_and(|trip| trip.goal.distance(goal.point) > view.vehicle.length * 2.0) {
            (self.steering, self.giving_way) = Default::default();
        }
        let trip = journey.plan(view, goal.point);
        // No corner is cut beyond the start of a link.
        let landing = Landing::next(trip);
        let mut ahead = trip.corners.split_off(landing.map_or(0, |it| it.corner));
        trip.with_rules(view, |rules| corners::pass(&mut ahead, view, rules));
        trip.corners.append(&mut ahead);
        let approach = landing.map(|it| it.approach(view, trip));
        let is_at = |it: &Landing| {
            it.is_reached(view) && (self.crossing.is_some() || approach.as_ref().is_some_and(|way| way.len() == 1))
        };
        self.crossing = landing.filter(is_at).map(|it| it.end);
        if self.crossing.is_some() {
            return self.wait_for_platform(view, trip);
        }
        let left = trip.left(view.position);
        let touches = |other: &Neighbour, at: Vec3, slack: f32| {
            distance_xz(other.position, at) < (other.radius + view.vehicle.radius()) * slack
        };
        let is_taken = |other: &Neighbour| {
            touches(other, trip.corners[0], 1.0)
                && left < (other.radius + view.vehicle.radius()) * 1.4
                && other.velocity.length() < 1.0
        };
        if trip.corners.is_empty()
            || left <= goal.tolerance
            || (left < view.vehicle.length * 3.0 && view.within(2.0).iter().any(is_taken))
        {
            if !trip.is_pending() {
                return Err(trip.shortfall());
            }
            trip.progress(view, true);
            self.watch = None;
            return Ok(Controls::default());
        }
        let gives_way = self.giving_way.update(view, approach.as_ref().unwrap_or(&trip.corners));
        let stalled = trip.progress(view, gives_way);
        // To line up or to queue is not to get nearer.
        let is_at_landing = landing.is_some_and(|it| distance_xz(it.start, view.position) < Landing::queue(view) * 3.0);
        if stalled.has_run_for(if is_at_landing { LONGEST_WAIT } else { HOPELESS }, view.clock) {
            let is_blocked = view.within(2.0).iter().any(|other| touches(other, view.position, 1.5));
            return Err(Some(if is_blocked { GiveUpReason::Blocked } else { GiveUpReason::Stuck }));
        }
        let is_impatient = stalled.has_run_for(IMPATIENT, view.clock) && !is_at_landing;
        self.shove = self
            .shove
            .filter(|it| !it.has_ended(view.clock) && !gives_way)
            .or(is_impatient.then(|| view.clock.timer(SHOVE)));
        if !gives_way {
            let stop_short = if approach.as_ref().is_some_and(|way| way.len() == 1) {
                Landing::queue(view) * 0.9
            } else {
                goal.tolerance * 0.5
            };
            // One that has come up askew backs off, which also turns it into line.
            let backs_off = landing.is_some_and(|it| distance_xz(it.start, view.position) < Landing::queue(view) * 1.2)
                && approach.as_ref().is_some_and(|way| way.len() > 1);
            let goal = Goal { may_reverse: goal.may_reverse || backs_off, ..goal };
            return Ok(self.steer_along(view, approach.as_ref().unwrap_or(&trip.corners), goal, stop_short));
        }
        corners::pass(&mut self.giving_way.corners, view, &view.rules);
        let ahead = self.giving_way.corners.clone();
        if path_length(&ahead, view.position) <= view.vehicle.radius() {
            (self.giving_way.corners, self.watch, self.steering) = Default::default();
            return Ok(Controls::default());
        }
        let lay_by = Goal { tolerance: view.vehicle.radius(), may_reverse: true, ..goal };
        Ok(self.steer_along(view, &ahead, lay_by, lay_by.tolerance * 0.5))
    }

    fn wait_for_platform(&mut self, view: &View<'_>, trip: &mut Trip) -> Result<Controls, Option<GiveUpReason>> {
        (self.watch, self.steering) = Default::default();
        if trip.progress(view, false).has_run_for(LONGEST_WAIT, view.clock) {
            return Err(Some(GiveUpReason::Blocked));
        }
        Ok(Controls::default())
    }

    /// `corners` are last first, and there is at least one. It brakes so as to stop `stop_short` metres before their end.
    fn steer_along(&mut self, view: &View<'_>, corners: &[Vec3], goal: Goal, stop_short: f32) -> Controls {
        if let Some(controls) = self.get_unstuck(view) {
            return controls;
        }
        let (vehicle, next, left) = (view.vehicle, corners[corners.len() - 1], path_length(corners, view.position));
        let (wanted, distance) = (direction_xz(view.position, next), distance_xz(view.position, next));
        let to_stop = stopping_speed(view, (left - stop_short).max(0.0));
        let mut speed = (vehicle.speed * goal.pace).min(to_stop).min(corners::speed_for_bends(corners, view));
        let swerve = self.swerve(view, wanted * speed.max(1.0), distance);
        if swerve.radians.abs() > 1.0 {
            speed = speed.min(vehicle.speed * 0.4);
        }
        let (ahead, beyond) = corners::ahead(corners, view.position, vehicle.turn_radius * 2.0, vehicle.width);
        let can_turn =
            view.clearance(view.feet()) >= (math::hypot(vehicle.width, vehicle.length) * 0.5).min(vehicle.width * 1.05);
        let leg = Leg {
            direction: swerve.turn(wanted),
            distance,
            tolerance: goal.tolerance,
            speed: swerve.free.map_or(speed, |free| speed.min(stopping_speed(view, free).max(1.5))),
            may_reverse: goal.may_reverse || left < vehicle.length * 1.5 || !can_turn,
            ahead,
            beyond,
        };
        self.steering.steer(view, leg)
    }

    fn swerve(&mut self, view: &View<'_>, wanted: Vec3, distance: f32) -> Swerve {
        let last = match self.swerve {
            Some((fresh, until)) if !until.has_ended(view.clock) => return fresh,
            last => last.map(|(swerve, _)| swerve).unwrap_or_default(),
        };
        self.snags.retain(|(_, until)| !until.has_ended(view.clock));
        let snags = self.snags.iter().map(|&(position, _)| Mover::new(position, Vec3::ZERO, view.vehicle.width * 0.3));
        let yields_to = |other: &Neighbour| self.shove.is_none() || other.velocity.length() > view.vehicle.speed * 0.5;
        let look = (view.vehicle.length + view.velocity.length() * 1.2).min(distance).max(1.0);
        let (sight, range) = (look * 2.0 + view.vehicle.length, contact::range(view));
        let near = (view.neighbours)(sight.max(range));
        self.has_company = near.iter().any(|other| distance_xz(other.position, view.position) < range);
        let near = near.into_iter().filter(|other| contact::is_worth_swerving(view, other, wanted.normalize_or_zero()));
        let others: Vec<_> = near.filter(yields_to).map(|other| other.mover).chain(snags).collect();
        let swerve = last.next(&view.mover(), &others, wanted, look, |way, most| {
            view.open_ground(way, most, view.vehicle.width * 0.55)
        });
        self.swerve.insert((swerve, view.clock.timer(CHECK_INTERVAL))).0
    }

    /// The controls that free a stuck vehicle, while they are needed.
    fn get_unstuck(&mut self, view: &View<'_>) -> Option<Controls> {
        let watch = self.watch.get_or_insert_with(|| Watch::new(view));
        self.escape = self.escape.filter(|(.., until)| !until.has_ended(view.clock));
        if watch.is_stuck(view) && self.escape.is_none() {
            let (gear, snag) = watch.way_out(view, self.steering.gear());
            self.escape = Some((gear, [0.0, 0.6, -0.6][self.escapes as usize % 3], view.clock.timer(BACK_OUT)));
            self.snags.extend(snag.map(|position| (position, view.clock.timer(SNAG))));
            (self.steering, self.escapes) = (Steering::default(), self.escapes.wrapping_add(1));
        }
        self.escape.map(|(gear, steer, _)| Controls {
            throttle: gear * (safe_speed(view, gear) / 4.0).clamp(0.15, 0.8),
            steer,
        })
    }
}
