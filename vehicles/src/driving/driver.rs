//! Follows a path to a goal, backs out when stuck, and gives up on what cannot be reached.

use std::time::Duration;

use hulldown::rapier3d::math::Vec3;
use hulldown::{Clock, Timer, math};

use super::avoidance::{Swerve, swerve};
use super::refusals::Refusals;
use super::steering::{Leg, Steering, pivot, safe_speed, stopping_speed};
use super::view::{Neighbour, View};
use crate::flat::{bearing, span, turn, turned};
use crate::physics::Controls;

const REPLAN: Duration = Duration::from_secs(2);
const CHECK_INTERVAL: Duration = Duration::from_millis(100);
/// It is stuck after this long without moving or turning, or after `DITHERING` without moving.
const JAMMED: Duration = Duration::from_millis(1000);
const DITHERING: Duration = Duration::from_millis(2400);
const BACK_OUT: Duration = Duration::from_millis(1300);
/// After this long without getting nearer it stops going round others, and shoves; after `HOPELESS` it gives up.
const IMPATIENT: Duration = Duration::from_secs(4);
const SHOVE: Duration = Duration::from_secs(7);
/// How long it steers round a place where it got stuck.
const SNAG: Duration = Duration::from_secs(10);
const HOPELESS: Duration = Duration::from_secs(14);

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

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trip {
    pub(crate) goal: Vec3,
    /// The corners still ahead, last first.
    pub(crate) corners: Vec<Vec3>,
    pub(crate) complete: bool,
    pub(crate) replan: Timer,
    /// The least distance that was left, and since when.
    pub(crate) nearest: (f32, Timer),
    /// Where the goal was when that count began.
    pub(crate) first_goal: Vec3,
}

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
}

impl Driver {
    /// Forgets the way, but not what it has given up.
    pub(crate) fn stop(&mut self) {
        *self = Self { refusals: std::mem::take(&mut self.refusals), ..Self::default() };
    }

    pub(crate) fn refuses(&self, goal: Vec3, clock: &Clock) -> bool {
        self.refusals.covers(goal, clock)
    }

    /// The corners ahead, in order.
    pub(crate) fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.trip.iter().flat_map(|trip| trip.corners.iter().rev().copied())
    }

    /// Turns on the spot, which only tracks can.
    pub(crate) fn face(view: &View<'_>, direction: Vec3) -> Controls {
        let error = turn(view.forward, direction);
        Controls { throttle: 0.0, steer: if error.abs() > 0.05 { pivot(view, error) } else { 0.0 } }
    }

    pub(crate) fn drive(&mut self, view: &View<'_>, goal: Goal) -> (Controls, Progress) {
        let is_hopeless = !goal.point.is_finite() || view.vehicle.speed == 0.0 || self.refuses(goal.point, view.clock);
        match if is_hopeless { Err(Progress::GaveUp) } else { self.follow(view, goal) } {
            Ok(controls) => (controls, Progress::Moving),
            Err(end) => {
                if end == Progress::GaveUp && !is_hopeless {
                    self.refusals.add(goal.point, view.clock);
                }
                self.stop();
                (Controls::default(), end)
            }
        }
    }

    /// The controls, or how the drive has ended.
    fn follow(&mut self, view: &View<'_>, goal: Goal) -> Result<Controls, Progress> {
        if span(view.position, goal.point) <= goal.tolerance
            && (view.position.y - goal.point.y).abs() < view.vehicle.full_height()
        {
            return Err(Progress::Arrived);
        }
        if self.trip.as_ref().is_some_and(|trip| trip.goal.distance(goal.point) > view.vehicle.length * 2.0) {
            self.steering = Steering::default();
        }
        let trip = Trip::update(&mut self.trip, view, goal.point).ok_or(Progress::GaveUp)?;
        let (&next, left) = (trip.corners.last().ok_or(Progress::GaveUp)?, trip.left(view));
        let end = trip.corners[0];
        let is_taken = view.neighbours.iter().any(|other| {
            let reach = other.radius + view.vehicle.radius();
            span(other.position, end) < reach && left < reach * 1.4 && other.velocity.length() < 1.0
        });
        if left <= goal.tolerance || is_taken {
            return Err(if trip.complete { Progress::Arrived } else { Progress::GaveUp });
        }
        if left < trip.nearest.0 - 1.0 {
            trip.nearest = (left, view.clock.timer(HOPELESS));
        } else if trip.nearest.1.has_ended(view.clock) {
            return Err(Progress::GaveUp);
        }
        let is_impatient = trip.nearest.1.has_run_for(IMPATIENT, view.clock);
        self.shove =
            self.shove.filter(|shove| !shove.has_ended(view.clock)).or(is_impatient.then(|| view.clock.timer(SHOVE)));
        let (ahead, beyond) = trip.ahead(view, view.vehicle.turn_radius * 2.0);
        let (wanted, distance) = (bearing(view.position, next), span(view.position, next));
        let mut speed = (view.vehicle.speed * goal.pace).min(stopping_speed(view, left - goal.tolerance * 0.5));
        if let [.., after, _] = trip.corners[..] {
            let straight = math::cos(turn(wanted, bearing(next, after))).max(0.3);
            speed = speed.min(stopping_speed(view, distance).max(view.vehicle.speed * straight));
        }
        if let Some(controls) = self.get_unstuck(view) {
            return Ok(controls);
        }

        let (swerve, _) = *match self.swerve {
            Some(ref fresh) if !fresh.1.has_ended(view.clock) => fresh,
            last => {
                self.snags.retain(|(_, until)| !until.has_ended(view.clock));
                let snags = self.snags.iter().map(|&(position, _)| Neighbour {
                    position,
                    velocity: Vec3::ZERO,
                    radius: view.vehicle.width * 0.3,
                });
                let yields_to =
                    |other: &Neighbour| self.shove.is_none() || other.velocity.length() > view.vehicle.speed * 0.5;
                let neighbours: Vec<_> = view.neighbours.iter().copied().filter(yields_to).chain(snags).collect();
                let view = View { neighbours: &neighbours, ..*view };
                let last = last.map(|(swerve, _)| swerve).unwrap_or_default();
                self.swerve.insert((swerve(&view, wanted, distance, speed, last), view.clock.timer(CHECK_INTERVAL)))
            }
        };
        if swerve.radians.abs() > 1.0 {
            speed = speed.min(view.vehicle.speed * 0.4);
        }
        Ok(self.steering.steer(
            view,
            Leg {
                direction: turned(wanted, swerve.radians),
                distance,
                tolerance: goal.tolerance,
                speed: swerve.free.map_or(speed, |free| speed.min(stopping_speed(view, free).max(1.5))),
                may_reverse: goal.may_reverse || left < view.vehicle.length * 1.5,
                ahead,
                beyond,
            },
        ))
    }

    /// The controls that free a stuck vehicle, while they are needed.
    fn get_unstuck(&mut self, view: &View<'_>) -> Option<Controls> {
        let clock = view.clock;
        let fresh = Watch {
            position: view.position,
            moved: clock.timer(DITHERING),
            forward: view.forward,
            turned: clock.timer(JAMMED),
            failed_gear: None,
        };
        let watch = self.watch.get_or_insert(fresh);
        if span(watch.position, view.position) > 1.0 {
            *watch = fresh;
        } else if turn(watch.forward, view.forward).abs() > 0.3 {
            (watch.forward, watch.turned) = (fresh.forward, fresh.turned);
        }
        self.escape = self.escape.filter(|(.., until)| !until.has_ended(clock));
        let is_crawling = view.velocity.length() < 0.5;
        if self.escape.is_none() && (watch.moved.has_ended(clock) || (watch.turned.has_ended(clock) && is_crawling)) {
            // Away from what it has run into, or else to where there is room; unless that has just failed.
            let away = -self.steering.gear();
            let room = |gear: f32| view.open_ground(view.forward * gear, view.vehicle.length, view.vehicle.width * 0.5);
            let is_jammed = watch.turned.has_ended(clock);
            let roomier = if room(-away) >= room(away) { -away } else { away };
            let gear = watch.failed_gear.map_or(if is_jammed { away } else { roomier }, |failed| -failed);
            let steer = [0.0, 0.6, -0.6][self.escapes as usize % 3];
            self.escape = Some((gear, steer, clock.timer(BACK_OUT)));
            self.snags.extend(
                is_jammed.then(|| (view.position - view.forward * away * view.vehicle.length * 0.6, clock.timer(SNAG))),
            );
            self.steering = Steering::default();
            self.escapes = self.escapes.wrapping_add(1);
            *watch = Watch { turned: clock.timer(JAMMED + BACK_OUT / 4), failed_gear: Some(gear), ..fresh };
        }
        self.escape.map(|(gear, steer, _)| Controls {
            throttle: gear * (safe_speed(view, gear) / 4.0).clamp(0.15, 0.8),
            steer,
        })
    }
}

impl Trip {
    /// Plans afresh when the goal has moved or the plan is old, and passes the corners that are done.
    fn update<'t>(trip: &'t mut Option<Self>, view: &View<'_>, goal: Vec3) -> Option<&'t mut Self> {
        let moved = trip.as_ref().map_or(f32::MAX, |trip| trip.goal.distance(goal));
        let slack = (span(view.position, goal) * 0.1).max(0.5);
        if moved > slack || trip.as_ref().is_some_and(|trip| trip.replan.has_ended(view.clock)) {
            let (mut corners, complete) = match view.mesh.and_then(|mesh| mesh.path(view.feet(), goal)) {
                Some(path) => (path.points, path.complete),
                None => (vec![goal], true),
            };
            corners.reverse();
            let same = trip.take().filter(|trip| trip.first_goal.distance(goal) < 3.0);
            let (nearest, first_goal) =
                same.map_or(((f32::MAX, view.clock.timer(HOPELESS)), goal), |trip| (trip.nearest, trip.first_goal));
            *trip = Some(Self { goal, corners, complete, replan: view.clock.timer(REPLAN), nearest, first_goal });
        }
        let trip = trip.as_mut()?;
        while let [.., after, next] = trip.corners[..] {
            // A corner is passed once it is reached, or the way beyond it is open.
            let (distance, beyond) =
                (span(view.position, next), span(view.position, after).min(view.vehicle.length * 3.0));
            let is_open =
                || view.open_ground(bearing(view.position, after), beyond, view.vehicle.width * 0.65) >= beyond;
            if distance > view.vehicle.width * 0.4 && !(distance < view.vehicle.length * 2.0 && is_open()) {
                break;
            }
            trip.corners.pop();
        }
        Some(trip)
    }

    /// The point that is `distance` along the way, and the corner after it; or the end.
    fn ahead(&self, view: &View<'_>, mut distance: f32) -> (Vec3, Option<Vec3>) {
        let mut from = view.position;
        for &corner in self.corners.iter().rev() {
            if span(from, corner) > distance + view.vehicle.width {
                return (from + bearing(from, corner) * distance.max(0.0), Some(corner));
            }
            (distance, from) = (distance - span(from, corner), corner);
        }
        (from, None)
    }

    fn left(&self, view: &View<'_>) -> f32 {
        let first = self.corners.last().map_or(0.0, |&next| span(view.position, next));
        first + self.corners.windows(2).map(|leg| span(leg[0], leg[1])).sum::<f32>()
    }
}
