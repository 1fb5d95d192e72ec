//! The last word on any controls: a vehicle neither rolls over an edge nor pushes another over one.

use hulldown_nav::Mover;
use rapier3d::math::Vec3;

use super::manoeuvre::Arc;
use super::view::View;
use crate::physics::Controls;
use crate::vehicle::Drive;
use hulldown_core::math::{direction_xz, turned};

/// The controls, with the brake on if they would bring an axle over a drop before it could stop.
pub(super) fn guarded(view: &View<'_>, controls: Controls) -> Controls {
    let (vehicle, gear) = (view.vehicle, controls.throttle.signum());
    let speed = (view.velocity.dot(view.forward) * gear).max(0.0);
    let to_stop = speed * speed / (2.0 * vehicle.braking()) + speed * view.clock.dt().as_secs_f32() * 3.0;
    if controls.throttle == 0.0 || view.mesh.is_none() {
        return controls;
    }
    let is_near_edge = view.clearance(view.feet() + view.forward * gear * (vehicle.length * 1.5 + to_stop))
        < vehicle.width
        || view.clearance(view.feet() + view.forward * gear * vehicle.length) < vehicle.width;
    if is_near_edge
        && (view.neighbours)(vehicle.length + to_stop)
            .iter()
            .any(|other| would_push_over(view, other, view.forward * gear, to_stop))
    {
        return Controls { throttle: 0.0, ..controls };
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

/// Whether it is about to touch another that stands near an edge. A wreck may go over.
fn would_push_over(view: &View<'_>, other: &Mover, way: Vec3, to_stop: f32) -> bool {
    let (apart, vehicle) = (other.position - view.position, view.vehicle);
    let ahead = apart.dot(way);
    let is_in_way = ahead > vehicle.length * 0.3
        && ahead < vehicle.length * 0.5 + other.radius * 1.3 + to_stop
        && (apart - way * ahead).length() < vehicle.width * 0.45 + other.radius * 0.7;
    let beyond =
        [way, direction_xz(view.position, other.position)].map(|push| view.feet() + apart + push * other.radius * 2.2);
    is_in_way
        && other.facing != Vec3::ZERO
        && other.velocity.dot(way) < 3.0
        && beyond.into_iter().any(|it| view.is_drop(it))
}
