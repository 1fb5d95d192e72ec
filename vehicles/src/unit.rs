//! One vehicle of a fleet.

use std::time::Duration;

use hulldown::rapier3d::prelude::*;
use hulldown::{AgentId, Ai, Noise, Orders, Random};
use serde::{Deserialize, Serialize};

use crate::physics::{self, Controls, Turret};
use crate::{Parts, RELOAD, Shell, Vehicle, WorldMut};

/// One vehicle of a [`Fleet`](crate::Fleet).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    agent: AgentId,
    vehicle: Vehicle,
    parts: Parts,
    turret: Turret,
    reload: Duration,
    pub(crate) health: f32,
    random: Random,
    pub(crate) by_hand: Option<Orders>,
}

impl Unit {
    pub(crate) fn new(agent: AgentId, vehicle: Vehicle, parts: Parts, random: Random) -> Self {
        Self {
            agent,
            health: vehicle.health,
            vehicle,
            parts,
            turret: Turret::default(),
            reload: Duration::ZERO,
            random,
            by_hand: None,
        }
    }

    /// The agent that it is.
    pub fn agent(&self) -> AgentId {
        self.agent
    }

    /// What kind it is.
    pub fn vehicle(&self) -> &Vehicle {
        &self.vehicle
    }

    /// Its bodies.
    pub fn parts(&self) -> Parts {
        self.parts
    }

    /// What is left of its health, as [`Fleet::update`](crate::Fleet::update) counts it.
    pub fn health(&self) -> f32 {
        self.health
    }

    /// The time until it can fire again.
    pub fn reload_left(&self) -> Duration {
        self.reload
    }

    /// Whether it has been [taken over](crate::Fleet::take_over).
    pub fn is_taken_over(&self) -> bool {
        self.by_hand.is_some()
    }

    /// Carries out its orders for one step, and gives the shell if it fires. A wreck has no orders.
    pub(crate) fn step(
        &mut self,
        world: &mut WorldMut<'_>,
        ai: &mut Ai,
        is_vehicle: &dyn Fn(RigidBodyHandle) -> bool,
        dt: Duration,
    ) -> Option<Shell> {
        let seconds = dt.as_secs_f32();
        let is_living = ai.roster().get(self.agent).is_some_and(|member| member.is_living());
        let orders = is_living.then(|| self.by_hand.or(ai.orders(self.agent).copied()).unwrap_or_default());
        let hull = world.bodies.get(self.parts.hull).filter(|hull| hull.is_enabled() && hull.position().is_finite())?;
        let shell = orders.and_then(|orders| self.work_gun(&orders, hull, dt));
        // These are refused only for an agent that has despawned, and nobody needs to know of that one.
        _ = ai.set_aim(self.agent, self.turret.direction(hull.predict_position_using_velocity(seconds).rotation));
        _ = ai.set_value(self.agent, RELOAD, self.reload.as_secs_f32());
        if shell.is_some() {
            _ = ai.fired(self.agent);
            _ = ai.noise(Noise::new(self.agent).loudness(self.vehicle.gun.loudness));
        }
        let lever = |order: f32| if order.is_nan() { 0.0 } else { order.clamp(-1.0, 1.0) };
        let controls = orders.map(|orders| Controls { throttle: lever(orders.throttle), steer: lever(orders.steer) });
        physics::drive(&self.vehicle, self.parts.hull, controls, world, is_vehicle, seconds);
        self.turret.carry(&self.vehicle, &self.parts, world.bodies, seconds);
        shell
    }

    /// Turns the turret, and gives the shell if it fires.
    fn work_gun(&mut self, orders: &Orders, hull: &RigidBody, dt: Duration) -> Option<Shell> {
        let gun = &self.vehicle.gun;
        if let Some(aim) = orders.aim.and_then(Vec3::try_normalize) {
            self.turret.turn(gun, *hull.rotation(), aim, dt.as_secs_f32());
        }
        let fires = orders.fire && self.reload.is_zero();
        let shell = fires.then(|| {
            let direction = self.turret.direction(*hull.rotation());
            let (u, v) = direction.any_orthonormal_pair();
            let (sin, cos) = self.random.between(0.0, std::f32::consts::TAU).sin_cos();
            let stray = (u * cos + v * sin) * gun.spread_degrees.to_radians().tan() * self.random.fraction().sqrt();
            let velocity = (direction + stray).normalize() * gun.muzzle_speed + hull.linvel();
            Shell::new(self.agent, self.parts, hull.position() * self.vehicle.gun_pivot(), velocity, gun.damage)
        });
        let left = if fires { gun.reload } else { self.reload }.saturating_sub(dt);
        // As for every timer, a hundredth of a tick counts for nothing.
        self.reload = if left <= dt / 100 { Duration::ZERO } else { left };
        shell
    }
}
