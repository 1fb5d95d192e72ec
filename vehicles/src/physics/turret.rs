//! A turret's motors. It is stabilized: it holds a direction in the world while the hull turns under it.

use hulldown_bodies::{Motion, StepContext};
use serde::{Deserialize, Serialize};
use std::f32::consts::{PI, TAU};

use hulldown_core::math;
use rapier3d::prelude::*;

use super::parts::{BARREL, TURRET};
use crate::vehicle::{Gun, Vehicle};

/// Angles from the hull's nose, in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Turret {
    pub(crate) yaw: f32,
    pub(crate) pitch: f32,
}

impl Turret {
    /// Turns towards a direction in the world, as far as one step and the limits allow.
    pub(crate) fn turn(&mut self, gun: &Gun, hull: Rotation, aim: Vec3, dt: f32) {
        let (yaw, pitch) = gun.limit(Gun::angles(hull.inverse() * aim));
        let most = gun.traverse_rate_degrees.to_radians() * dt;
        let wrap = |angle: f32| (angle + PI).rem_euclid(TAU) - PI;
        // A turret with end stops cannot take the short way round the back.
        let way = if gun.traverse_degrees < 180.0 { yaw - self.yaw } else { wrap(yaw - self.yaw) };
        self.yaw = wrap(self.yaw + way.max(-most).min(most));
        self.pitch += (pitch - self.pitch).max(-most).min(most);
    }

    /// Where the gun points.
    pub(crate) fn direction(&self, hull: Rotation) -> Vec3 {
        (hull * math::rotation_y(self.yaw) * math::rotation_x(self.pitch) * Vec3::NEG_Z).normalize_or(Vec3::NEG_Z)
    }

    /// Sends turret and barrel to where the hull will be after the step.
    pub(crate) fn carry(&self, vehicle: &Vehicle, hull: Pose, context: &mut StepContext<'_>) {
        let turret = hull * Pose::from_parts(vehicle.gun_pivot(), math::rotation_y(self.yaw));
        context.move_part(TURRET, Motion::MoveTo(turret));
        context.move_part(BARREL, Motion::MoveTo(turret * math::rotation_x(self.pitch)));
    }
}
