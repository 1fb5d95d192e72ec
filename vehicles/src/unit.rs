//! One vehicle of a fleet.

use std::time::Duration;

use hulldown::rapier3d::prelude::*;
use hulldown::{AgentId, Ai, Member, Noise, Orders, Random, math};

use crate::physics::{self, Controls, Parts, Shell, Turret, WorldMut};
use crate::vehicle::RELOAD;
use crate::vehicle::Vehicle;

/// One vehicle of a [`Fleet`](crate::Fleet).
#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    pub(crate) agent: AgentId,
    pub(crate) vehicle: Vehicle,
    pub(crate) parts: Parts,
    pub(crate) turret: Turret,
    pub(crate) reload: Duration,
    pub(crate) health: f32,
    pub(crate) random: Random,
    pub(crate) asked_aim: Option<Vec3>,
    /// The aim that the agent was last given from the turret.
    pub(crate) shown_aim: Option<Vec3>,
    pub(crate) manual_orders: Option<Orders>,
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
            asked_aim: None,
            shown_aim: None,
            manual_orders: None,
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
        self.manual_orders.is_some()
    }

    /// Moves all its parts together, so that the hull has that pose and is at rest.
    pub(crate) fn place(&self, pose: Pose, bodies: &mut RigidBodySet) {
        let Some(before) = bodies.get(self.parts.hull).map(|hull| *hull.position()) else { return };
        for part in self.parts.all() {
            if let Some(body) = bodies.get_mut(part) {
                let offset = Some(before.inv_mul(body.position()))
                    .filter(|offset| part != self.parts.hull && offset.is_finite());
                body.set_position(pose * offset.unwrap_or_default(), true);
                body.set_vels(RigidBodyVelocity::zero(), true);
            }
        }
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
        let member = ai.roster().get(self.agent).filter(|member| member.is_living());
        // With no order for the gun, the turret goes by an aim that the game has set.
        self.asked_aim = member.and_then(Member::aim).filter(|&aim| Some(aim) != self.shown_aim).or(self.asked_aim);
        let orders = member.map(|_| self.manual_orders.or(ai.orders(self.agent).copied()).unwrap_or_default());
        let orders = orders.map(|orders| orders.aim(orders.aim.or(self.asked_aim)));
        let hull = world.bodies.get(self.parts.hull).filter(|hull| hull.is_enabled() && hull.position().is_finite())?;
        let shell = orders.and_then(|orders| self.aim_and_fire(&orders, hull, dt));
        // These are refused only for an agent that has despawned, and nobody needs to know of that one.
        _ = ai.set_aim(self.agent, self.turret.direction(hull.predict_position_using_velocity(seconds).rotation));
        self.shown_aim = ai.roster().get(self.agent).and_then(Member::aim);
        _ = ai.set_value(self.agent, RELOAD, self.reload.as_secs_f32());
        if shell.is_some() {
            _ = ai.fired(self.agent);
            _ = ai.noise(Noise::new(self.agent).loudness(self.vehicle.gun.loudness));
        }
        let clamped = |order: f32| if order.is_nan() { 0.0 } else { order.clamp(-1.0, 1.0) };
        let controls =
            orders.map(|orders| Controls { throttle: clamped(orders.throttle), steer: clamped(orders.steer) });
        physics::drive(&self.vehicle, self.parts.hull, controls, world, is_vehicle, seconds);
        self.turret.carry(&self.vehicle, &self.parts, world.bodies, seconds);
        shell
    }

    /// Turns the turret, and gives the shell if it fires.
    fn aim_and_fire(&mut self, orders: &Orders, hull: &RigidBody, dt: Duration) -> Option<Shell> {
        let gun = &self.vehicle.gun;
        if let Some(aim) = orders.aim.and_then(Vec3::try_normalize) {
            self.turret.turn(gun, *hull.rotation(), aim, dt.as_secs_f32());
        }
        let fires = orders.fire && self.reload.is_zero();
        let shell = fires.then(|| {
            let direction = self.turret.direction(*hull.rotation());
            let (u, v) = direction.any_orthonormal_pair();
            let (sin, cos) = math::sin_cos(self.random.between(0.0, std::f32::consts::TAU));
            let stray =
                (u * cos + v * sin) * math::tan(gun.spread_degrees.to_radians()) * self.random.fraction().sqrt();
            let velocity = (direction + stray).normalize() * gun.muzzle_speed + hull.linvel();
            Shell::new(self.agent, self.parts, hull.position() * self.vehicle.gun_pivot(), velocity, gun)
        });
        let left = if fires { gun.reload } else { self.reload }.saturating_sub(dt);
        // As for every timer, a hundredth of a tick counts for nothing.
        self.reload = if left <= dt / 100 { Duration::ZERO } else { left };
        shell
    }
}
