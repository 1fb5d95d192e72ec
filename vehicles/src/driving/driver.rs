//! Follows a route to a goal, gives way, backs out when stuck, and gives up on what cannot be reached.

use std::time::Duration;

use hulldown::rapier3d::math::Vec3;
use hulldown::{Clock, GiveUpReason, RouteStatus, Timer, math};
use hulldown_nav::{Mover, Swerve};

use super::giving_way::GivingWay;
use super::refusals::Refusals;
use super::steering::{Leg, Steering, pivot, safe_speed, stopping_speed};
use super::trip::{Report, Trip};
use super::unsticking::{BACK_OUT, Watch};
use super::view::View;
use super::{corners, drops};
use crate::physics::Controls;
use hulldown::internal::flat::{bearing, span, turn};

const CHECK_INTERVAL: Duration = Duration::from_millis(100);
/// After this long without getting further it stops going round others, and shoves.
const IMPATIENT: Duration = Duration::from_secs(4);
const SHOVE: Duration = Duration::from_secs(7);
/// How long it steers round a place where it got stuck.
const SNAG: Duration = Duration::from_secs(10);
/// A route that falls short is news again for a goal this far from the last.
const OTHER_GOAL: f32 = 10.0;

/// How a drive stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// On its way.
    Moving,
    /// There.
    Arrived,
    /// It has come as near as it can. That goal is refused for 10 s, and for twice as long after each further failure.
    GaveUp,
}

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
    pub(crate) trip: Option<Trip>,
    pub(crate) steering: Steering,
    pub(crate) swerve: Option<(Swerve, Timer)>,
    pub(crate) watch: Option<Watch>,
    /// The gear and steering with which it backs out, and until when.
    pub(crate) escape: Option<(f32, f32, Timer)>,
    pub(crate) escapes: u32,
    pub(crate) snags: Vec<(Vec3, Timer)>,
    pub(crate) shove: Option<Timer>,
    pub(crate) refusals: Refusals,
    pub(crate) giving_way: GivingWay,
    pub(crate) log: Log,
}

/// What a driver has to tell. It outlasts a drive.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Log {
    pub(crate) route: Option<Report>,
    /// The last report that was worth an event.
    pub(crate) news: Option<Report>,
    /// The goal that it last gave up, why, and when.
    pub(crate) gave_up: Option<(Vec3, GiveUpReason, Timer)>,
    /// The goals that it refuses for want of a way, and the revision of the mesh on which they had none.
    pub(crate) no_way: (Vec<Vec3>, u64),
}

/// Enough of a log to tell whether there is news in it since.
#[derive(Clone, Copy)]
pub(crate) struct Told {
    pub(crate) news: Option<(RouteStatus, Vec3, Option<Vec3>)>,
    pub(crate) gave_up: Option<(Vec3, GiveUpReason, Timer)>,
}

impl Log {
    pub(crate) fn told(&self) -> Told {
        Told { news: self.news.as_ref().map(|it| (it.status, it.goal, it.end)), gave_up: self.gave_up }
    }

    fn add(&mut self, report: Report) {
        let is_news = match &self.news {
            _ if report.status == RouteStatus::Pending => false,
            Some(last) if report.status == RouteStatus::Complete => {
                last.status != report.status && last.goal.distance(report.goal) < OTHER_GOAL
            }
            Some(last) => {
                (last.status, &last.why) != (report.status, &report.why)
                    || last.goal.distance(report.goal) >= OTHER_GOAL
            }
            None => report.status != RouteStatus::Complete,
        };
        if is_news {
            self.news = Some(report.clone());
        }
        self.route = Some(report);
    }
}

impl Driver {
    /// Forgets the way, but not what it has given up.
    pub(crate) fn stop(&mut self) {
        *self = Self {
            refusals: std::mem::take(&mut self.refusals),
            log: std::mem::take(&mut self.log),
            ..Self::default()
        };
    }

    pub(crate) fn refuses(&self, goal: Vec3, clock: &Clock) -> bool {
        self.refusals.covers(goal, clock)
    }

    /// The corners ahead, in order.
    pub(crate) fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.trip.iter().flat_map(|trip| trip.corners.iter().rev().copied())
    }

    /// The length of the way that is left.
    pub(crate) fn left(&self, from: Vec3) -> Option<f32> {
        self.trip.as_ref().map(|trip| corners::left(&trip.corners, from))
    }

    /// The point that is so far along its way, or the end of that.
    pub(crate) fn ahead(&self, from: Vec3, distance: f32) -> Option<Vec3> {
        self.trip
            .as_ref()
            .filter(|trip| !trip.corners.is_empty())
            .map(|trip| corners::ahead(&trip.corners, from, distance, 0.0).0)
    }

    /// Turns on the spot, which only tracks can.
    pub(crate) fn face(view: &View<'_>, direction: Vec3) -> Controls {
        let error = turn(view.forward, direction);
        Controls { throttle: 0.0, steer: if error.abs() > 0.05 { pivot(view, error) } else { 0.0 } }
    }

    /// Ceases to refuse the goals to which a way has opened.
    pub(crate) fn reconsider(&mut self, view: &View<'_>) {
        let (goals, revision) = &mut self.log.no_way;
        let Some(mesh) = view.mesh.filter(|mesh| !goals.is_empty() && mesh.revision() != *revision) else { return };
        let (rules, refusals) = (view.rules(), &mut self.refusals);
        let reachable = mesh.reachable(view.feet(), &rules);
        goals.retain(|&goal| refusals.covers(goal, view.clock));
        goals
            .extract_if(.., |goal| reachable.as_ref().is_some_and(|it| it.near(*goal).is_some()))
            .for_each(|goal| refusals.remove(goal));
        *revision = mesh.revision();
    }

    pub(crate) fn drive(&mut self, view: &View<'_>, goal: Goal) -> (Controls, Progress) {
        self.drive_past(view, goal, &Vec::new)
    }

    /// Prefers a way that some guns do not cover. Each is given by its eye and its reach.
    pub(crate) fn drive_past(
        &mut self,
        view: &View<'_>,
        goal: Goal,
        guns: &dyn Fn() -> Vec<(Vec3, f32)>,
    ) -> (Controls, Progress) {
        self.reconsider(view);
        let is_refused = !goal.point.is_finite() || self.refuses(goal.point, view.clock);
        let reason = match if is_refused { Err(None) } else { self.follow(view, goal, guns) } {
            Ok(controls) => return (drops::guarded(view, controls), Progress::Moving),
            Err(reason) => reason,
        };
        if let Some(reason) = reason {
            self.refusals.add(goal.point, view.clock);
            self.log.gave_up = Some((goal.point, reason, view.clock.timer(Duration::ZERO)));
            if matches!(reason, GiveUpReason::NoWay | GiveUpReason::OffMesh) {
                self.log.no_way.0.retain(|&other| other != goal.point && self.refusals.covers(other, view.clock));
                self.log.no_way.0.push(goal.point);
            }
        }
        self.stop();
        (Controls::default(), if is_refused || reason.is_some() { Progress::GaveUp } else { Progress::Arrived })
    }

    /// The controls; or the end of the drive, with the reason unless it has arrived.
    fn follow(
        &mut self,
        view: &View<'_>,
        goal: Goal,
        guns: &dyn Fn() -> Vec<(Vec3, f32)>,
    ) -> Result<Controls, Option<GiveUpReason>> {
        if view.vehicle.speed == 0.0 {
            return Err(Some(GiveUpReason::Immobile));
        }
        if span(view.position, goal.point) <= goal.tolerance
            && (view.position.y - goal.point.y).abs() < view.vehicle.full_height()
        {
            return Err(None);
        }
        if self.trip.as_ref().is_some_and(|trip| trip.goal.distance(goal.point) > view.vehicle.length * 2.0) {
            (self.steering, self.giving_way) = Default::default();
        }
        let (trip, report) = Trip::update(&mut self.trip, view, goal.point, guns);
        report.into_iter().for_each(|report| self.log.add(report));
        let left = corners::left(&trip.corners, view.position);
        let touches = |other: &Mover, at: Vec3, slack: f32| {
            span(other.position, at) < (other.radius + view.vehicle.radius()) * slack
        };
        let is_taken = |other: &Mover| {
            touches(other, trip.corners[0], 1.0)
                && left < (other.radius + view.vehicle.radius()) * 1.4
                && other.velocity.length() < 1.0
        };
        if trip.corners.is_empty()
            || left <= goal.tolerance
            || (left < view.vehicle.length * 3.0 && view.within(2.0).iter().any(is_taken))
        {
            return if trip.is_pending {
                trip.makes_way(view, true);
                self.watch = None;
                Ok(Controls::default())
            } else if trip.corners.is_empty() {
                Err(Some(GiveUpReason::OffMesh))
            } else {
                Err((!trip.complete).then_some(GiveUpReason::NoWay))
            };
        }
        let gives_way = self.giving_way.update(view, &trip.corners);
        if !trip.makes_way(view, gives_way) {
            let is_blocked = view.within(2.0).iter().any(|other| touches(other, view.position, 1.5));
            return Err(Some(if is_blocked { GiveUpReason::Blocked } else { GiveUpReason::Stuck }));
        }
        let is_impatient = trip.nearest.1.has_run_for(IMPATIENT, view.clock);
        self.shove = self
            .shove
            .filter(|it| !it.has_ended(view.clock) && !gives_way)
            .or(is_impatient.then(|| view.clock.timer(SHOVE)));
        if !gives_way {
            let ahead = trip.corners.clone();
            return Ok(self.steer_along(view, &ahead, goal));
        }
        corners::pass(&mut self.giving_way.corners, view, &view.rules());
        let ahead = self.giving_way.corners.clone();
        if corners::left(&ahead, view.position) <= view.vehicle.radius() {
            (self.giving_way.corners, self.watch, self.steering) = Default::default();
            return Ok(Controls::default());
        }
        Ok(self.steer_along(view, &ahead, Goal { tolerance: view.vehicle.radius(), may_reverse: true, ..goal }))
    }

    /// `corners` are last first, and there is at least one.
    fn steer_along(&mut self, view: &View<'_>, corners: &[Vec3], goal: Goal) -> Controls {
        if let Some(controls) = self.get_unstuck(view) {
            return controls;
        }
        let (vehicle, next, left) = (view.vehicle, corners[corners.len() - 1], corners::left(corners, view.position));
        let (wanted, distance) = (bearing(view.position, next), span(view.position, next));
        let to_stop = stopping_speed(view, (left - goal.tolerance * 0.5).max(0.0));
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
        let yields_to = |other: &Mover| self.shove.is_none() || other.velocity.length() > view.vehicle.speed * 0.5;
        let look = (view.vehicle.length + view.velocity.length() * 1.2).min(distance).max(1.0);
        let others: Vec<_> =
            (view.neighbours)(look * 2.0 + view.vehicle.length).into_iter().filter(yields_to).chain(snags).collect();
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
