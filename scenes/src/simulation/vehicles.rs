//! The scene's fleet.

use std::time::Duration;

use hulldown::internal::Value;
use hulldown::rapier3d::prelude::{PhysicsWorld, Pose, RigidBodyHandle};
use hulldown::{AgentId, Ai, Error, Layer, Orders, Vec3};
use hulldown_vehicles::{Fleet, Tactics};

use super::Simulation;
use super::bodies::{Blow, Bodies};
use crate::format::scene::AgentDefinition;
use crate::format::scene::motion::Motion;

/// Scripted agents within this distance of the vehicles are part of the play area.
const NEARBY: f32 = 150.0;

impl Simulation {
    /// The vehicles, their shells and their navmeshes.
    pub fn fleet(&self) -> &Fleet {
        &self.state.fleet
    }

    /// Whether an agent has a vehicle, and so can be [driven](Self::drive).
    pub fn is_vehicle(&self, agent: AgentId) -> bool {
        self.fleet().unit(agent).is_some()
    }

    /// Makes a vehicle or a person follow these orders instead of its brain's, until it is given others or `None`.
    ///
    /// This does not enter the scene's text. [`Fleet::lead`] gives the aim that hits a point.
    pub fn drive(&mut self, agent: AgentId, orders: Option<Orders>) -> Result<(), Error> {
        if self.is_person(agent) {
            self.state.crowd.take_over(agent, orders)
        } else {
            self.state.fleet.take_over(agent, orders)
        }
    }
}

impl Bodies for Fleet {
    fn add_brains(&self, ai: &mut Ai) {
        Tactics::add_all(ai);
    }

    fn takes(&self, agent: &AgentDefinition) -> bool {
        agent.mobility.briefing.is_some()
    }

    fn has(&self, agent: AgentId) -> bool {
        self.unit(agent).is_some()
    }

    fn spawn(
        &mut self,
        physics: &mut PhysicsWorld,
        ai: &mut Ai,
        pose: Pose,
        agent: &AgentDefinition,
    ) -> Result<(AgentId, RigidBodyHandle), Error> {
        let id =
            Fleet::spawn(self, physics, ai, pose, agent.agent(), agent.mobility.briefing.clone().unwrap_or_default())?;
        if let Some(&Value::Bool(blocks_sight)) = agent.settings.given("blocks_sight") {
            ai.edit(id, |agent| agent.blocks_sight(blocks_sight))?;
        }
        Ok((id, self.unit(id).ok_or(Error::UnknownAgent(id))?.parts().hull))
    }

    fn despawn(&mut self, physics: &mut PhysicsWorld, ai: &mut Ai, agent: AgentId) {
        Fleet::despawn(self, physics, ai, agent);
    }

    fn place(&mut self, physics: &mut PhysicsWorld, agent: AgentId, pose: Pose) -> Result<(), Error> {
        Fleet::place(self, physics, agent, pose)
    }

    fn include_places_of(&mut self, agents: &[AgentDefinition]) {
        let headquarters = self.headquarters_mut();
        let Some(area) = headquarters.navigation().play_area() else { return };
        let places = agents.iter().flat_map(|agent| {
            let path = if let Motion::Path { points, .. } = &agent.motion { &points[..] } else { &[] };
            let start = agent.keys.position.filter(|_| path.is_empty());
            path.iter().map(|point| point.position).chain(start).map(Vec3::from)
        });
        // An area at its limit stays as it is.
        _ = headquarters.include(places.filter(|place| place.distance(place.clamp(area.mins, area.maxs)) < NEARBY));
    }

    fn prepare(&mut self, physics: &mut PhysicsWorld, ai: &mut Ai) {
        Fleet::prepare(self, &mut physics.bodies, &physics.colliders, ai);
    }

    fn advance(&mut self, physics: &mut PhysicsWorld, ai: &mut Ai, dt: Duration) -> Vec<Blow> {
        self.carry_out(&mut (&mut *physics).into(), ai, dt);
        let blows = self.blows(&physics.bodies, &physics.colliders, ai).into_iter();
        blows
            .map(|it| Blow { victim: it.victim, by: it.shell.by, damage: it.amount, origin: it.shell.origin })
            .collect()
    }

    fn has_blows_under_way(&self) -> bool {
        !self.shells().is_empty()
    }

    fn layers(&self) -> Vec<Layer> {
        Fleet::layers(self).into_iter().collect()
    }
}
