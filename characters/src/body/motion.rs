//! How a person moves: its pace, where it faces and looks, and where that takes it.

use hulldown_ai::Orders;
use hulldown_bodies::Solids;
use hulldown_core::math;
use hulldown_core::math::{distance_xz, turned, yaw_between};
use hulldown_nav::{Level, NavMesh};
use rapier3d::prelude::*;

use super::state::{Crossing, Person};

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
/// How often in one step a walk is cut into strides, and a stride is pushed out of a wall.
const MOST_STRIDES: f32 = 64.0;
const MOST_PUSHES: usize = 6;
/// A link can be taken from this many radii away.
const FARTHEST_LINK: f32 = 8.0;

impl Person<'_> {
    /// Takes up the orders for its pace, its body and its head. Throttle and steering move it as they would a tank.
    pub(crate) fn take_up(&mut self, orders: &Orders, dt: f32) {
        let finite = |number: f32| if number.is_finite() { number.clamp(-1.0, 1.0) } else { 0.0 };
        let fastest = if self.state.is_crouching { self.character.crouch_speed } else { self.character.run_speed };
        let walk = Some(orders.walk.with_y(0.0)).filter(|walk| walk.length().is_finite()).unwrap_or_default();
        let wanted = (walk + self.state.facing * finite(orders.throttle) * fastest).clamp_length_max(fastest);
        self.state.velocity += (wanted - self.state.velocity.with_y(0.0)).clamp_length_max(ACCELERATION * dt);

        let level = |way: Vec3| way.with_y(0.0).try_normalize();
        let aim = orders.aim.and_then(Vec3::try_normalize);
        let is_beyond_neck = |aim: &Vec3| orders.fire || yaw_between(self.state.facing, *aim).abs() > NECK[0] * 0.9;
        let faces =
            orders.face.and_then(level).or_else(|| level(walk)).or_else(|| aim.filter(is_beyond_neck).and_then(level));
        let turning = faces
            .filter(|_| orders.steer == 0.0)
            .map(|way| yaw_between(self.state.facing, way).clamp(-TURN_RATE * dt, TURN_RATE * dt));
        self.state.facing = turned(self.state.facing, turning.unwrap_or(finite(orders.steer) * STEER_RATE * dt))
            .normalize_or(Vec3::NEG_Z);

        let gaze = aim.map_or([0.0; 2], |aim| {
            [yaw_between(self.state.facing, aim), math::atan2(aim.y, aim.with_y(0.0).length())]
        });
        for ((own, wanted), limit) in self.state.gaze.iter_mut().zip(gaze).zip(NECK) {
            *own += (wanted.clamp(-limit, limit) - *own).clamp(-HEAD_RATE * dt, HEAD_RATE * dt);
        }
    }

    /// The capsule that walls stop, and how high its centre is. It starts a step above the feet, so that
    /// stairs are no walls to it.
    fn trunk(&self, crouches: bool) -> (Capsule, Vec3) {
        let (top, radius) = (self.character.stature(crouches), self.character.radius * 0.93);
        let bottom = self.character.step_height().min(top - radius * 2.0);
        (Capsule::new_y((top - bottom) * 0.5 - radius, radius), Vec3::Y * (top + bottom) * 0.5)
    }

    /// True if it crouches or stands up now. Standing up needs headroom.
    pub(super) fn change_stance(&mut self, crouches: bool, solids: &Solids<'_>) -> bool {
        let (trunk, rise) = self.trunk(false);
        let has_headroom = || !solids.intersect(&trunk, &Pose::from_translation(self.state.feet + rise));
        let changes = crouches != self.state.is_crouching && (crouches || has_headroom());
        self.state.is_crouching ^= changes;
        changes
    }

    /// Goes on over a link, or starts on the one that ends at `to`. False if it is on none.
    pub(crate) fn cross(&mut self, to: Option<Vec3>, level: &Level, dt: f32) -> bool {
        let near = self.character.radius * FARTHEST_LINK;
        let is_link = |to: &Vec3| {
            let mut links = level.links();
            let joins = |from: Vec3, end: Vec3| from.distance(self.state.feet) < near && end.distance(*to) < near;
            links.any(|(_, link)| joins(link.from, link.to) || link.both_ways && joins(link.to, link.from))
        };
        let starts = to
            .filter(|to| self.state.crossing.is_none() && to.distance(self.state.feet) > self.character.radius)
            .filter(is_link);
        let Some(Crossing { from, to, share }) =
            self.state.crossing.or(starts.map(|to| Crossing { from: self.state.feet, to, share: 0.0 }))
        else {
            return false;
        };
        let (across, rise) = (distance_xz(from, to), to.y - from.y);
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
        self.state.feet = from.lerp(to, along).with_y(from.y + rise * up + hop);
        (self.state.velocity, self.state.crossing) =
            (Vec3::ZERO, (share < 1.0).then_some(Crossing { from, to, share }));
        true
    }

    /// Slides along walls by `way`, and then follows the ground or falls. Gives the metres that it walked.
    pub(super) fn walk(&mut self, way: Vec3, solids: &Solids<'_>, gravity: f32, dt: f32) -> f32 {
        let before = self.state.feet;
        // In strides that are too short to get through a wall.
        let strides = (way.length() / (self.character.radius * 0.5)).ceil().min(MOST_STRIDES);
        for _ in 0..strides as u32 {
            let stride = (way / strides).clamp_length_max(self.character.radius * 0.5);
            let Some(feet) = self.clear_of_walls(self.state.feet + stride, solids) else { break };
            self.state.feet = feet;
        }
        let (step, foot) = (self.character.step_height().max(0.05), Ball::new(self.character.radius * 0.4));
        self.state.velocity.y = (self.state.velocity.y - gravity * dt).max(-FASTEST_FALL);
        let fall = -self.state.velocity.y * dt;
        let is_falling = fall > gravity * dt * dt * 1.5;
        let start = self.state.feet + Vec3::Y * (step * 1.25 + foot.radius);
        match solids.cast_shape(&foot, start, Vec3::NEG_Y, step * 1.25 + if is_falling { fall } else { step + fall }) {
            // It has walked into something that is too high to step on.
            Some((_, 0.0)) => (self.state.feet, self.state.velocity.y) = (before, 0.0),
            Some((_, drop)) => {
                (self.state.feet.y, self.state.velocity.y) = (self.state.feet.y + step * 1.25 - drop, 0.0)
            }
            None => self.state.feet.y -= fall,
        }
        if self.state.velocity.y == 0.0 { distance_xz(before, self.state.feet) } else { 0.0 }
    }

    /// The nearest place to `feet` at which its trunk is in no wall. `None` if there is none near, as in too narrow a gap.
    fn clear_of_walls(&self, mut feet: Vec3, solids: &Solids<'_>) -> Option<Vec3> {
        let (mut trunk, rise) = self.trunk(self.state.is_crouching);
        let skin = self.character.radius * 0.04;
        trunk.radius += skin;
        for _ in 0..MOST_PUSHES {
            let deepest = solids.deepest_contact(&trunk, &Pose::from_translation(feet + rise));
            let Some((_, contact)) = deepest.filter(|(_, contact)| contact.dist < -skin * 0.25) else {
                return Some(feet);
            };
            // Only sideways, so that a sloping wall or roof neither lifts it nor presses it down.
            let (away, share) = contact.normal1.with_y(0.0).normalize_and_length();
            if share < 0.1 {
                return (contact.dist > -skin * 2.0).then_some(feet);
            }
            feet += away * (-contact.dist / share).min(self.character.radius);
        }
        None
    }

    /// `way`, or as much of it as does not lead over an edge of the floor.
    pub(crate) fn short_of_drops(&self, way: Vec3, mesh: &NavMesh) -> Vec3 {
        let room = |point: Vec3| {
            let ground = mesh.ground(point).filter(|it| (it.point.y - point.y).abs() <= self.character.height * 0.5);
            ground.map_or(0.0, |ground| ground.clearance)
        };
        let least = self.character.radius * 0.45;
        if room(self.state.feet + way) >= least {
            return way;
        }
        let needed = room(self.state.feet).min(least);
        let ways = [0.0, 0.8, -0.8, 1.4, -1.4].map(|angle| turned(way, angle) * math::cos(angle));
        ways.into_iter().find(|&way| room(self.state.feet + way) >= needed).unwrap_or_default()
    }
}
