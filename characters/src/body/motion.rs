//! One step of a person: its pace, where it faces and looks, and where that takes it.

use hulldown::internal::flat::{span, turn, turned};
use hulldown::rapier3d::control::{CharacterLength, KinematicCharacterController};
use hulldown::rapier3d::parry::query::ShapeCastOptions;
use hulldown::rapier3d::prelude::*;
use hulldown::{Orders, math};
use hulldown_nav::NavMesh;

use super::person::{Crossing, Person, capsule};

/// In metres a second squared, and radians a second.
const ACCELERATION: f32 = 20.0;
const TURN_RATE: f32 = 7.0;
const STEER_RATE: f32 = 3.0;
const HEAD_RATE: f32 = 6.0;
/// How far the head turns, and tilts, in radians.
const NECK: [f32; 2] = [1.6, 1.1];
const FASTEST_FALL: f32 = 50.0;
/// In metres a second: over a gap, and up or down a ladder.
const CROSSING_SPEED: [f32; 2] = [3.5, 1.5];
/// A link can be taken from this many radii away.
const FARTHEST_LINK: f32 = 8.0;

impl Person {
    /// Takes up the orders for its pace, its body and its head. Throttle and steering move it as they would a tank.
    pub(crate) fn heed(&mut self, orders: &Orders, dt: f32) {
        let finite = |number: f32| if number.is_finite() { number.clamp(-1.0, 1.0) } else { 0.0 };
        let fastest = if self.is_crouching { self.character.crouch_speed } else { self.character.run_speed };
        let walk = Some(orders.walk.with_y(0.0)).filter(|walk| walk.length().is_finite()).unwrap_or_default();
        let wanted = (walk + self.facing * finite(orders.throttle) * fastest).clamp_length_max(fastest);
        self.velocity += (wanted - self.velocity.with_y(0.0)).clamp_length_max(ACCELERATION * dt);

        let level = |way: Vec3| way.with_y(0.0).try_normalize();
        let aim = orders.aim.and_then(Vec3::try_normalize);
        let is_beyond_neck = |aim: &Vec3| orders.fire || turn(self.facing, *aim).abs() > NECK[0] * 0.9;
        let faces =
            orders.face.and_then(level).or_else(|| level(walk)).or_else(|| aim.filter(is_beyond_neck).and_then(level));
        let turning = faces
            .filter(|_| orders.steer == 0.0)
            .map(|way| turn(self.facing, way).clamp(-TURN_RATE * dt, TURN_RATE * dt));
        self.facing =
            turned(self.facing, turning.unwrap_or(finite(orders.steer) * STEER_RATE * dt)).normalize_or(Vec3::NEG_Z);

        let gaze = aim.map_or([0.0; 2], |aim| [turn(self.facing, aim), math::atan2(aim.y, aim.with_y(0.0).length())]);
        for ((own, wanted), limit) in self.gaze.iter_mut().zip(gaze).zip(NECK) {
            *own += (wanted.clamp(-limit, limit) - *own).clamp(-HEAD_RATE * dt, HEAD_RATE * dt);
        }
    }

    /// The capsule that the controller moves, and how high its centre is. It starts a step above the feet, so that
    /// stairs are no walls to it.
    fn trunk(&self, crouches: bool) -> (Capsule, Vec3) {
        let (top, radius) = (self.character.stature(crouches), self.character.radius * 0.93);
        let bottom = self.character.step_height().min(top - radius * 2.0);
        (Capsule::new_y((top - bottom) * 0.5 - radius, radius), Vec3::Y * (top + bottom) * 0.5)
    }

    /// The new shape, if it crouches or stands up. That needs headroom.
    pub(crate) fn change_stance(&mut self, crouches: bool, queries: &QueryPipeline<'_>) -> Option<SharedShape> {
        let (trunk, rise) = self.trunk(false);
        let has_headroom =
            || queries.intersect_shape(Pose::from_translation(self.feet + rise), &trunk).next().is_none();
        (crouches != self.is_crouching && (crouches || has_headroom())).then(|| {
            self.is_crouching = crouches;
            capsule(&self.character, crouches)
        })
    }

    /// Goes on over a link, or starts on the one that ends at `to`. False if it is on none.
    pub(crate) fn cross(&mut self, to: Option<Vec3>, mesh: Option<&NavMesh>, dt: f32) -> bool {
        let near = self.character.radius * FARTHEST_LINK;
        let is_link = |to: &Vec3| {
            let mut links = mesh.into_iter().flat_map(|mesh| mesh.level().links());
            let joins = |from: Vec3, end: Vec3| from.distance(self.feet) < near && end.distance(*to) < near;
            links.any(|(_, link)| joins(link.from, link.to) || link.both_ways && joins(link.to, link.from))
        };
        let starts =
            to.filter(|to| self.crossing.is_none() && to.distance(self.feet) > self.character.radius).filter(is_link);
        let Some(Crossing { from, to, share }) =
            self.crossing.or(starts.map(|to| Crossing { from: self.feet, to, share: 0.0 }))
        else {
            return false;
        };
        let (across, rise) = (span(from, to), to.y - from.y);
        let climb_speed = if rise > across { CROSSING_SPEED[1] } else { CROSSING_SPEED[0] * 1.5 };
        let share = (share + dt / (across / CROSSING_SPEED[0] + rise.abs() / climb_speed).max(dt)).min(1.0);
        // Up before across, and across before down, so that it clears the edge.
        let [early, late] = [1.0 - (1.0 - share) * (1.0 - share) * (1.0 - share), share * share * share];
        let (along, up) = if rise.abs() < across {
            (share, share)
        } else if rise > 0.0 {
            (late, early)
        } else {
            (early, late)
        };
        let hop = if rise.abs() < across { across * share * (1.0 - share) } else { 0.0 };
        self.feet = from.lerp(to, along).with_y(from.y + rise * up + hop);
        (self.velocity, self.crossing) = (Vec3::ZERO, (share < 1.0).then_some(Crossing { from, to, share }));
        true
    }

    /// Slides along walls by `way`, and then follows the ground or falls. Gives the metres that it walked.
    pub(crate) fn walk(&mut self, way: Vec3, queries: &QueryPipeline<'_>, gravity: f32, dt: f32) -> f32 {
        let (before, (trunk, rise)) = (self.feet, self.trunk(self.is_crouching));
        if way != Vec3::ZERO {
            let controller = KinematicCharacterController {
                offset: CharacterLength::Absolute(self.character.radius * 0.04),
                snap_to_ground: None,
                max_slope_climb_angle: 0.0,
                ..KinematicCharacterController::default()
            };
            let pose = Pose::from_translation(self.feet + rise);
            self.feet += controller.move_shape(dt, queries, &trunk, &pose, way, |_| {}).translation.with_y(0.0);
        }
        let (step, foot) = (self.character.step_height().max(0.05), Ball::new(self.character.radius * 0.4));
        self.velocity.y = (self.velocity.y - gravity * dt).max(-FASTEST_FALL);
        let fall = -self.velocity.y * dt;
        let is_falling = fall > gravity * dt * dt * 1.5;
        let start = Pose::from_translation(self.feet + Vec3::Y * (step * 1.25 + foot.radius));
        let options =
            ShapeCastOptions::with_max_time_of_impact(step * 1.25 + if is_falling { fall } else { step + fall });
        match queries.cast_shape(&start, Vec3::NEG_Y, &foot, options) {
            // It has walked into something that is too high to step on.
            Some((_, hit)) if hit.time_of_impact <= 0.0 => (self.feet, self.velocity.y) = (before, 0.0),
            Some((_, hit)) => (self.feet.y, self.velocity.y) = (self.feet.y + step * 1.25 - hit.time_of_impact, 0.0),
            None => self.feet.y -= fall,
        }
        if self.velocity.y == 0.0 { span(before, self.feet) } else { 0.0 }
    }

    /// `way`, or as much of it as does not lead over an edge of the floor.
    pub(crate) fn short_of_drops(&self, way: Vec3, mesh: &NavMesh) -> Vec3 {
        let room = |point: Vec3| {
            let ground = mesh.ground(point).filter(|it| (it.point.y - point.y).abs() <= self.character.height * 0.5);
            ground.map_or(0.0, |ground| ground.clearance)
        };
        let least = self.character.radius * 0.45;
        if room(self.feet + way) >= least {
            return way;
        }
        let needed = room(self.feet).min(least);
        let ways = [0.0, 0.8, -0.8, 1.4, -1.4].map(|angle| turned(way, angle) * math::cos(angle));
        ways.into_iter().find(|&way| room(self.feet + way) >= needed).unwrap_or_default()
    }
}
