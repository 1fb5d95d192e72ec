//! Care for those whom a vehicle is about to touch: it creeps up to people, and pushes nobody over an edge.

use hulldown_core::math::{direction_xz, distance_xz};
use rapier3d::math::Vec3;

use super::drops::braking_distance;
use super::neighbour::{Neighbour, Sort};
use super::steering::{stopping_speed, throttle};
use super::view::View;
use crate::physics::Controls;

/// The speed at which it goes on towards somebody who has not stepped aside, in m/s. That hurts nobody.
const CREEP: f32 = 1.0;
/// It has slowed to that speed this many metres from them.
const ELBOW_ROOM: f32 = 0.5;
/// One whose radius is greater than this, in metres, cannot step aside in a lane.
const LARGEST_PERSON: f32 = 1.0;
/// A push is followed through so many vehicles that touch each other.
const LONGEST_CHAIN: u32 = 3;

/// How far off the centre of another can be, and still make a difference to [`guarded`] before the driver next looks.
pub(super) fn range(view: &View<'_>) -> f32 {
    view.vehicle.length * 2.0 + view.velocity.length_squared() / view.vehicle.braking()
}

/// The controls, with no more throttle than is safe for those ahead.
pub(super) fn guarded(view: &View<'_>, controls: Controls) -> Controls {
    if controls.throttle == 0.0 {
        return controls;
    }
    let (gear, all) = (controls.throttle.signum(), (view.neighbours)(range(view)));
    let (way, to_stop) = (view.forward * gear, braking_distance(view, gear));
    let mut speed = f32::MAX;
    for other in &all {
        let apart = other.position - view.position;
        let (ahead, aside) = (apart.dot(way), (apart - way * apart.dot(way)).length());
        let is_pushed = ahead > view.vehicle.length * 0.3
            && ahead < view.vehicle.length * 0.5 + other.radius * 1.3 + to_stop
            && aside < view.vehicle.width * 0.45 + other.radius * 0.7
            && other.velocity.dot(way) < 3.0;
        let pushes = [way, direction_xz(view.position, other.position)];
        if is_pushed && pushes.into_iter().any(|push| topples(view, &all, other, push, 0)) {
            return Controls { throttle: 0.0, ..controls };
        }
        let is_passed = ahead < view.vehicle.length * -0.5;
        if other.sort == Sort::Pedestrian && !is_passed && is_in_path(view, other, way, ahead, aside) {
            let gap = ahead - view.vehicle.length * 0.5 - other.radius - ELBOW_ROOM;
            speed = speed.min(stopping_speed(view, gap.max(0.0)).max(CREEP));
        }
    }
    Controls { throttle: gear * controls.throttle.abs().min(throttle(view, speed * gear).abs()), ..controls }
}

/// Whether it is worth swerving round `other`, for one who is heading along `way`.
///
/// A person in a lane is not: to look for a way round would only lead it away from the lane. It creeps on instead.
pub(super) fn is_worth_swerving(view: &View<'_>, other: &Neighbour, way: Vec3) -> bool {
    let place = view.feet() + (other.position - view.position);
    let across = way.cross(Vec3::Y) * (other.radius + view.vehicle.radius() + view.vehicle.width);
    other.sort != Sort::Pedestrian
        || other.radius > LARGEST_PERSON
        || [across, -across].into_iter().any(|aside| view.clearance(place + aside) > view.vehicle.width * 0.55)
}

/// Whether somebody is in the strip that it will roll over, or will have walked into that by the time it gets there.
fn is_in_path(view: &View<'_>, other: &Neighbour, way: Vec3, ahead: f32, aside: f32) -> bool {
    let to_middle = direction_xz(other.position, view.position + way * ahead);
    let seconds = ahead.max(0.0) / view.velocity.length().max(CREEP);
    aside - other.velocity.dot(to_middle).max(0.0) * seconds < view.vehicle.width * 0.5 + other.radius + ELBOW_ROOM
}

/// Whether a push sends `other` over an edge, or one whom it pushes in turn. `links` is how many have passed the push on.
fn topples(view: &View<'_>, all: &[Neighbour], other: &Neighbour, push: Vec3, links: u32) -> bool {
    let margin = other.radius * if links == 0 { 2.2 } else { 1.5 };
    let beyond = view.feet() + (other.position - view.position) + push * margin;
    let is_pushed_on = |next: &&Neighbour| {
        next.sort == Sort::Vehicle
            && distance_xz(other.position, next.position) < (other.radius + next.radius) * 1.2
            && (next.position - other.position).dot(push) > other.radius
    };
    (other.sort != Sort::Other && view.is_drop(beyond))
        || (links + 1 < LONGEST_CHAIN
            && (all.iter().filter(is_pushed_on))
                .any(|next| topples(view, all, next, direction_xz(other.position, next.position), links + 1)))
}
