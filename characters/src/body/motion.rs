//! How a person moves: its pace, and where it faces and looks.

use hulldown_ai::Orders;
use hulldown_core::math;
use hulldown_core::math::{turned, yaw_between};
use rapier3d::prelude::*;

use super::state::Person;

/// In metres a second squared, and radians a second.
const ACCELERATION: f32 = 20.0;
const TURN_RATE: f32 = 7.0;
const STEER_RATE: f32 = 3.0;
const HEAD_RATE: f32 = 6.0;
/// How far the head turns, and tilts, in radians.
const NECK: [f32; 2] = [1.6, 1.1];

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
        let faces = orders
            .face
            .and_then(level)
            .or_else(|| level(walk))
            .or_else(|| orders.cross.and_then(|to| level(to - self.state.feet)))
            .or_else(|| aim.filter(is_beyond_neck).and_then(level));
        let facing = match faces.filter(|_| orders.steer == 0.0) {
            // An arc is at most 1.6 times as long as its chord, so this turn is within reach, and needs no angles.
            Some(way) if way.distance(self.state.facing) < TURN_RATE * dt * 0.6 => way,
            Some(way) => {
                turned(self.state.facing, yaw_between(self.state.facing, way).clamp(-TURN_RATE * dt, TURN_RATE * dt))
            }
            None => turned(self.state.facing, finite(orders.steer) * STEER_RATE * dt),
        };
        self.state.facing = facing.normalize_or(Vec3::NEG_Z);

        let gaze = aim.map_or([0.0; 2], |aim| {
            [yaw_between(self.state.facing, aim), math::atan2(aim.y, aim.with_y(0.0).length())]
        });
        for ((own, wanted), limit) in self.state.gaze.iter_mut().zip(gaze).zip(NECK) {
            *own += (wanted.clamp(-limit, limit) - *own).clamp(-HEAD_RATE * dt, HEAD_RATE * dt);
        }
    }
}
