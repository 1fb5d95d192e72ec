//! Throttle and steering towards one point, for tracks and for wheels.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use hulldown_core::Timer;
use hulldown_core::math;
use rapier3d::math::Vec3;

use super::manoeuvre::{Arc, plan};
use super::view::View;
use crate::physics::Controls;
use crate::vehicle::Drive;
use hulldown_core::math::{turned, yaw_between};

/// The speed for tight turns on wheels, in m/s.
pub(super) const MANOEUVRING: f32 = 4.5;

/// The next stretch of the way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    /// Level, and of unit length.
    pub(super) direction: Vec3,
    pub(super) distance: f32,
    /// How near to its end is near enough.
    pub(super) tolerance: f32,
    pub(super) speed: f32,
    pub(super) may_reverse: bool,
    /// A point of the path that is a few lengths on, or its end.
    pub(super) ahead: Vec3,
    /// The corner after `ahead`, if there is one.
    pub(super) beyond: Option<Vec3>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Steering {
    /// It drives tail first.
    pub(crate) reversing: bool,
    /// On wheels: the arcs still to roll, last first.
    pub(crate) manoeuvre: Vec<Arc>,
    /// The pause after a search for a manoeuvre.
    pub(crate) searched: Option<Timer>,
}

impl Steering {
    /// The way that it last meant to roll: 1 for nose first, −1 for tail first.
    pub(super) fn gear(&self) -> f32 {
        self.manoeuvre.last().map_or(if self.reversing { -1.0 } else { 1.0 }, |arc| arc.gear)
    }

    pub(super) fn steer(&mut self, view: &View<'_>, leg: Leg) -> Controls {
        let behind = yaw_between(view.forward, leg.direction).abs().to_degrees();
        self.reversing =
            leg.may_reverse && view.vehicle.reverse_speed > 0.0 && behind > if self.reversing { 75.0 } else { 105.0 };
        let gear = if self.reversing { -1.0 } else { 1.0 };
        let error = yaw_between(view.forward * gear, leg.direction);
        match view.vehicle.drive {
            Drive::Tracked => {
                // It slows until it can turn in time, down to a pivot, so that it never orbits its goal.
                let rate = view.vehicle.turn_rate_degrees.to_radians();
                let in_time = rate * leg.distance / (2.5 * math::sin(error).abs()).max(0.01);
                let aligned = (1.0 - (error.abs() - 0.2) / 0.9).clamp(0.0, 1.0);
                let speed = (leg.speed * aligned).min(in_time).min(safe_speed(view, gear));
                Controls { throttle: throttle(view, speed * gear), steer: pivot(view, error) }
            }
            Drive::Wheeled => self.manoeuvre(view).unwrap_or_else(|| self.on_wheels(view, leg, gear, error)),
        }
    }

    fn on_wheels(&mut self, view: &View<'_>, leg: Leg, gear: f32, error: f32) -> Controls {
        let radius = view.vehicle.turn_radius;
        let steer = gear * (error * 3.0).clamp(-1.0, 1.0);
        let look = (view.velocity.length_squared() / view.vehicle.braking() + radius * 0.5).min(leg.distance);
        let room = room_on_wheels(view, gear, leg.direction, look);
        // How far the end of the leg lies outside the turning circle on its side.
        let outside =
            math::hypot(leg.distance * math::cos(error), leg.distance * math::sin(error).abs() - radius) - radius;
        let is_awkward = room < look || error.abs() > 1.2 || (leg.beyond.is_none() && outside < -leg.tolerance * 0.5);
        let is_slow = view.velocity.length() < MANOEUVRING * 1.3;
        if is_awkward && is_slow && self.searched.is_none_or(|pause| pause.has_ended(view.clock)) {
            let tolerance = if leg.beyond.is_some() { view.vehicle.width } else { leg.tolerance * 0.8 };
            self.manoeuvre = plan(view, leg.ahead, tolerance, leg.beyond).unwrap_or_default();
            self.searched = Some(view.clock.timer(Duration::from_millis(700)));
        }
        let in_room = if room < look { stopping_speed(view, room * 0.5).max(1.0) } else { f32::MAX };
        let speed = leg.speed.min(in_room).min(if is_awkward || error.abs() > 0.5 { MANOEUVRING } else { f32::MAX });
        Controls { throttle: throttle(view, speed * gear), steer }
    }

    /// The controls for the manoeuvre in hand, if there is one and the vehicle is still on it.
    fn manoeuvre(&mut self, view: &View<'_>) -> Option<Controls> {
        let to_go = |arc: &Arc| (arc.end - view.position).dot(arc.forward) * arc.gear;
        while self.manoeuvre.pop_if(|arc| to_go(arc) < 0.1).is_some() {}
        let arc = *self.manoeuvre.last()?;
        let aside = (arc.end - view.position).dot(turned(arc.forward, FRAC_PI_2));
        if aside.abs() > view.vehicle.width * 0.4 {
            self.manoeuvre.clear();
            return None;
        }
        let in_gear = self.manoeuvre.iter().rev().take_while(|next| next.gear == arc.gear).count();
        let to_stop = to_go(&arc) + (in_gear - 1) as f32 * Arc::length(view);
        let speed =
            if in_gear < self.manoeuvre.len() { stopping_speed(view, to_stop * 0.7).max(0.7) } else { f32::MAX };
        let wanted = turned(arc.forward, -arc.gear * arc.steer * to_go(&arc) / view.vehicle.turn_radius);
        let steer = arc.steer + arc.gear * yaw_between(view.forward, wanted) * 3.0 + aside * 0.7;
        Some(Controls { throttle: throttle(view, arc.gear * speed.min(MANOEUVRING)), steer: steer.clamp(-1.0, 1.0) })
    }
}

/// How far wheels can roll, up to `most`, while they turn towards `direction`.
fn room_on_wheels(view: &View<'_>, gear: f32, direction: Vec3, most: f32) -> f32 {
    let (mut arc, mut rolled) = (Arc::here(view), 0.0);
    let needed = arc.room(view).min(view.vehicle.width * 0.5);
    while rolled < most {
        arc = arc.then(view, gear, gear * (yaw_between(arc.forward * gear, direction) * 3.0).clamp(-1.0, 1.0));
        if arc.room(view) < needed {
            return rolled;
        }
        rolled += Arc::length(view);
    }
    most
}

/// The steering that turns a tracked vehicle by `radians` without overshooting.
pub(super) fn pivot(view: &View<'_>, radians: f32) -> f32 {
    let gain = 4.0_f32.min(0.5 / view.clock.dt().as_secs_f32().max(1e-3));
    (radians * gain / view.vehicle.turn_rate_degrees.to_radians()).clamp(-1.0, 1.0)
}

/// The speed from which it can stop short of a wall or a drop that it is pointing at.
pub(super) fn safe_speed(view: &View<'_>, gear: f32) -> f32 {
    let look = view.velocity.length_squared() / view.vehicle.braking() + view.vehicle.length * 0.5;
    let open = view.open_ground(view.forward * gear, look, view.vehicle.width * 0.5);
    if open < look { stopping_speed(view, (open - view.vehicle.length * 0.1).max(0.0)) } else { f32::MAX }
}

/// The speed from which it stops in comfort within `distance`.
pub(super) fn stopping_speed(view: &View<'_>, distance: f32) -> f32 {
    (1.2 * view.vehicle.braking() * distance).sqrt()
}

pub(super) fn throttle(view: &View<'_>, speed: f32) -> f32 {
    let top = if speed < 0.0 { view.vehicle.reverse_speed } else { view.vehicle.speed };
    (speed / top.max(0.01)).clamp(-1.0, 1.0)
}
