//! The vehicles of a game: their bodies, guns, shells and health.

use std::time::Duration;

use hulldown::internal::check_spawn;
use hulldown::rapier3d::prelude::*;
use hulldown::{Agent, AgentId, Ai, Error, Hit, Life, Orders, Random};
use serde::{Deserialize, Serialize};

use crate::ballistics::{Ballistics, Lead};
use crate::brains::Tactics;
use crate::briefing::Briefing;
use crate::damage::{self, Blow};
use crate::headquarters::Headquarters;
use crate::physics::{self, Parts, Shell, WorldMut};
use crate::unit::Unit;
use crate::vehicle::HEALTH;
use crate::vehicle::Vehicle;

/// How long frames show an impact.
const IMPACT_SHOWN: Duration = Duration::from_millis(400);

/// Where a shell has struck.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Impact {
    /// The shell, at the place where it struck.
    pub shell: Shell,
    /// What it struck.
    pub collider: ColliderHandle,
    /// The agent that this is part of, living or not.
    pub agent: Option<AgentId>,
}

/// The vehicles of one world. It carries out their brains' orders on rapier bodies.
///
/// Call [`update`](Self::update) before each physics step. To save a game, save the fleet with the `Ai` and the physics.
#[derive(Clone, Debug, Default)]
pub struct Fleet {
    /// In agent order.
    pub(crate) units: Vec<Unit>,
    pub(crate) shells: Vec<Shell>,
    pub(crate) impacts: Vec<Impact>,
    pub(crate) recent_impacts: Vec<(Impact, Duration)>,
    pub(crate) headquarters: Headquarters,
}

impl Fleet {
    /// No vehicles.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a vehicle and its agent, standing on the fixed ground that is nearest to `pose`, and heading the same way.
    ///
    /// The agent gets the vehicle's parts and sight points, blocks sight, and has its sight mounted on the turret.
    /// [`Tactics::agent`] gives one with a brain and the senses that suit it. One without a brain stands until it is
    /// [taken over](Self::take_over).
    pub fn spawn<'w>(
        &mut self,
        world: impl Into<WorldMut<'w>>,
        ai: &mut Ai,
        pose: Pose,
        agent: Agent,
        briefing: Briefing,
    ) -> Result<AgentId, Error> {
        let mut world = world.into();
        let briefing = briefing.gravity(world.gravity);
        Error::check_finite("facing", pose.rotation * Vec3::NEG_Z)?;
        self.headquarters.navigation_for(pose.translation, &briefing)?;
        Tactics::add_all(ai);
        // All is checked first, since bodies cannot be taken out of the world again from here.
        check_spawn(ai, &agent)?;

        let vehicle = briefing.vehicle.clone();
        let pose = physics::standing_pose(&vehicle, pose.translation, pose.rotation * Vec3::NEG_Z, &world);
        let parts = Parts::insert(&vehicle, pose, world.bodies);
        parts.add_colliders(&vehicle, &mut world);
        let id = ai.spawn(parts.hull, with_vehicle_parts(agent, &vehicle, parts))?;
        ai.set_value(id, HEALTH, vehicle.health)?;
        self.headquarters.brief(id, pose.translation, briefing)?;
        // A stream of its own, so that the gun's luck and the brain's do not hang together.
        let seed = ai.roster().get(id).map_or(0, |member| member.random().clone().bits());
        self.units.push(Unit::new(id, vehicle, parts, Random::new(seed, 1)));
        Ok(id)
    }

    /// Removes a vehicle with its bodies and its agent. False if there is no such vehicle.
    ///
    /// A game without a `PhysicsWorld` removes the three [`Parts`] itself, which comes to the same.
    pub fn despawn(&mut self, world: &mut PhysicsWorld, ai: &mut Ai, agent: AgentId) -> bool {
        let Some(index) = self.index(agent) else { return false };
        _ = ai.despawn(agent);
        self.units.remove(index).parts().all().into_iter().for_each(|body| _ = world.remove_body(body));
        true
    }

    /// Carries out every vehicle's orders for the coming physics step of `dt`, and flies the shells.
    ///
    /// A hit is told to its victim's handler, with where the shot came from. It takes a vehicle's health, less what its
    /// armour stops, and at 0 the vehicle is dead: a wreck. The health of other agents is the game's; see [`impacts`](Self::impacts).
    pub fn update<'w>(&mut self, world: impl Into<WorldMut<'w>>, ai: &mut Ai, dt: Duration) {
        let mut world = world.into();
        self.step(&mut world, ai, dt);
        for Blow { victim, shell, amount } in self.blows(world.bodies, world.colliders, ai) {
            if ai.roster().get(victim).is_some_and(|it| it.profile().life != Life::Dead) {
                _ = ai.hit(victim, Hit::by(shell.by).amount(amount).position(shell.origin));
                if let Some(unit) = self.unit(victim) {
                    _ = self.set_health(ai, victim, (unit.health - amount).max(0.0));
                }
            }
        }
    }

    /// What the [`impacts`](Self::impacts) do to whom, living or not, once armour and splash are allowed for.
    pub fn blows(&self, bodies: &RigidBodySet, colliders: &ColliderSet, ai: &Ai) -> Vec<Blow> {
        let mut blows = Vec::new();
        for &Impact { shell, agent, collider } in &self.impacts {
            let struck = colliders.get(collider).and_then(Collider::parent);
            let splashed = damage::splashed(&shell, ai).into_iter().filter(|(other, ..)| Some(*other) != agent);
            for (victim, share, way) in agent.map(|victim| (victim, 1.0, shell.velocity)).into_iter().chain(splashed) {
                let through = self.unit(victim).map_or(1.0, |unit| {
                    let part = struck.filter(|body| unit.parts.all().contains(body)).unwrap_or(unit.parts.hull);
                    unit.vehicle.share_taken(bodies.get(part).map_or(-way, |it| it.rotation() * Vec3::NEG_Z), way)
                });
                blows.push(Blow { victim, shell, amount: shell.damage * share * through });
            }
        }
        blows
    }

    /// Like [`update`](Self::update), but for a game that has its own rules of damage: it only lists the
    /// [`impacts`](Self::impacts). The game calls `Ai::hit`, and keeps the value [`HEALTH`] and each agent's life.
    ///
    /// With a `dt` of zero it only readies the brains' maps.
    pub fn advance<'w>(&mut self, world: impl Into<WorldMut<'w>>, ai: &mut Ai, dt: Duration) {
        self.step(&mut world.into(), ai, dt);
    }

    fn step(&mut self, world: &mut WorldMut<'_>, ai: &mut Ai, dt: Duration) {
        self.prepare(world.bodies, world.colliders, ai);
        self.carry_out(world, ai, dt);
    }

    /// The first half of [`advance`](Self::advance), which is navigation and search.
    pub fn prepare(&mut self, bodies: &mut RigidBodySet, colliders: &ColliderSet, ai: &mut Ai) {
        self.drop_removed(bodies);
        self.headquarters.update(bodies, colliders, ai);
    }

    /// The second half, which is the vehicles and their shells.
    pub fn carry_out(&mut self, world: &mut WorldMut<'_>, ai: &mut Ai, dt: Duration) {
        self.impacts.clear();
        if dt.is_zero() {
            return;
        }
        let mut hulls: Vec<_> = self.units.iter().map(|unit| unit.parts().hull.into_raw_parts()).collect();
        hulls.sort_unstable();
        let is_vehicle = |body: RigidBodyHandle| hulls.binary_search(&body.into_raw_parts()).is_ok();
        for unit in &mut self.units {
            self.shells.extend(unit.step(world, ai, &is_vehicle, dt));
        }
        self.shells.retain_mut(|shell| {
            let struck = shell.fly(world, dt.as_secs_f32());
            self.impacts.extend(struck.map(|collider| Impact {
                shell: *shell,
                collider,
                agent: ai.agent_of(collider),
            }));
            struck.is_none() && !shell.is_spent()
        });
        self.recent_impacts.retain_mut(|(_, age)| {
            *age = age.saturating_add(dt);
            *age < IMPACT_SHOWN
        });
        self.recent_impacts.extend(self.impacts.iter().map(|&impact| (impact, Duration::ZERO)));
    }

    /// Forgets vehicles whose hull the game has removed, and switches off what it has left of them.
    fn drop_removed(&mut self, bodies: &mut RigidBodySet) {
        for unit in self.units.extract_if(.., |unit| !bodies.contains(unit.parts().hull)).collect::<Vec<_>>() {
            for part in unit.parts().all() {
                bodies.get_mut(part).into_iter().for_each(|body| body.set_enabled(false));
            }
        }
    }

    /// Stands a vehicle at rest on the ground nearest to `pose`, as [`spawn`](Self::spawn) does. The play area grows to hold it.
    pub fn place<'w>(&mut self, world: impl Into<WorldMut<'w>>, agent: AgentId, pose: Pose) -> Result<(), Error> {
        let (world, unit) = (world.into(), self.unit_mut(agent)?.clone());
        Error::check_finite("position", pose.translation)?;
        Error::check_finite("facing", pose.rotation * Vec3::NEG_Z)?;
        // Beyond the limit of the play area it drives without a map.
        _ = self.headquarters.include([pose.translation]);
        unit.place(
            physics::standing_pose(unit.vehicle(), pose.translation, pose.rotation * Vec3::NEG_Z, &world),
            world.bodies,
        );
        Ok(())
    }

    /// Sets a vehicle's health, from 0 to its greatest. At 0 it dies; above 0 a wreck comes back to life.
    pub fn set_health(&mut self, ai: &mut Ai, agent: AgentId, health: f32) -> Result<(), Error> {
        let unit = self.unit_mut(agent)?;
        Error::check_range("health", health, 0.0..=unit.vehicle().health)?;
        ai.set_value(agent, HEALTH, health)?;
        unit.health = health;
        ai.set_life(agent, if health > 0.0 { Life::Living } else { Life::Dead })
    }

    /// Makes a vehicle follow these orders instead of its brain's, until it is given others or `None`.
    pub fn take_over(&mut self, agent: AgentId, orders: Option<Orders>) -> Result<(), Error> {
        self.unit_mut(agent).map(|unit| unit.manual_orders = orders)
    }

    /// The direction in which a vehicle's gun must point to hit what is at `point` and moves at `velocity`, if it can.
    pub fn lead(&self, bodies: &RigidBodySet, agent: AgentId, point: Vec3, velocity: Vec3) -> Option<Lead> {
        let (unit, briefing) = (self.unit(agent)?, self.headquarters.briefing(agent)?);
        let hull = bodies.get(unit.parts().hull)?;
        let shot =
            Ballistics::new(hull.position() * unit.vehicle().gun_pivot(), point, unit.vehicle().gun.muzzle_speed);
        shot.gravity(briefing.gravity).shooter_velocity(hull.linvel()).target_velocity(velocity).solve()
    }

    /// Every vehicle and wreck, in agent order.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// One vehicle or wreck.
    pub fn unit(&self, agent: AgentId) -> Option<&Unit> {
        self.index(agent).map(|index| &self.units[index])
    }

    /// The shells in flight.
    pub fn shells(&self) -> &[Shell] {
        &self.shells
    }

    /// Where shells struck in the last update.
    pub fn impacts(&self) -> &[Impact] {
        &self.impacts
    }

    /// The briefings and the navmeshes.
    pub fn headquarters(&self) -> &Headquarters {
        &self.headquarters
    }

    /// To give a tank another patrol or movement, or to grow the play area. A vehicle's body stays as it was spawned.
    pub fn headquarters_mut(&mut self) -> &mut Headquarters {
        &mut self.headquarters
    }

    /// Recent impacts, each with its age from 0 to 1.
    pub(crate) fn recent_impacts(&self) -> impl Iterator<Item = (&Impact, f32)> {
        self.recent_impacts.iter().map(|(impact, age)| (impact, age.div_duration_f32(IMPACT_SHOWN)))
    }

    fn index(&self, agent: AgentId) -> Option<usize> {
        self.units.binary_search_by_key(&agent, Unit::agent).ok()
    }

    fn unit_mut(&mut self, agent: AgentId) -> Result<&mut Unit, Error> {
        self.index(agent).map(|index| &mut self.units[index]).ok_or(Error::lacks(agent, "vehicle"))
    }
}

fn with_vehicle_parts(agent: Agent, vehicle: &Vehicle, parts: Parts) -> Agent {
    let mut agent = agent.part(parts.turret).part(parts.barrel).blocks_sight(true);
    agent.senses.sight_points.get_or_insert_with(|| physics::sight_points(vehicle));
    if let Some(sight) = &mut agent.senses.sight {
        sight.mounted_on = Some(parts.turret);
        sight.eye.y += vehicle.sight_rise();
    }
    agent
}
