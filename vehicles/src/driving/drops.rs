//! The last word on any controls: a vehicle does not roll over an edge.

use super::manoeuvre::Arc;
use super::view::View;
use crate::physics::Controls;
use crate::vehicle::Drive;
use hulldown_core::math::turned;

/// The controls, with the brake on if they would bring an axle over a drop before it could stop.
pub(super) fn guarded(view: &View<'_>, controls: Controls) -> Controls {
    let (vehicle, gear) = (view.vehicle, controls.throttle.signum());
    let to_stop = braking_distance(view, gear);
    if controls.throttle == 0.0 || view.mesh.is_none() {
        return controls;
    }
    // Where it will be if it steers on as it does. A small correction is soon over, and tracks stop turning at once.
    let steer = if vehicle.drive == Drive::Wheeled { controls.steer } else { 0.0 };
    let (mut arc, mut rolled) = (Arc::here(view), 0.0);
    loop {
        let nose = arc.end + arc.forward * gear * vehicle.length * 0.36;
        let side = turned(arc.forward, std::f32::consts::FRAC_PI_2) * vehicle.width * 0.2;
        if view.is_drop(nose + side) || view.is_drop(nose - side) {
            return Controls { throttle: 0.0, ..controls };
        }
        if rolled >= to_stop - Arc::length(view) * 0.5 {
            return controls;
        }
        (arc, rolled) =
            (arc.then(view, gear, if rolled < vehicle.length { steer } else { 0.0 }), rolled + Arc::length(view));
    }
}

/// How far it rolls on in that gear if it brakes as hard as it can.
pub(super) fn braking_distance(view: &View<'_>, gear: f32) -> f32 {
    let speed = (view.velocity.dot(view.forward) * gear).max(0.0);
    speed * speed / (2.0 * view.vehicle.braking()) + speed * view.clock.dt().as_secs_f32() * 3.0
}
