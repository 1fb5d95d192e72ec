//! The scene's fleet.

use std::time::Duration;

use hulldown::rapier3d::prelude::{Pose, RigidBodyHandle};
use hulldown::{Agent, AgentId, Error, Life, Orders, Vec3};
use hulldown_vehicles::{Briefing, Fleet};

use super::Simulation;
use crate::motion::Motion;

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

    /// Makes a vehicle follow these orders instead of its brain's, until it is given others or `None`.
    ///
    /// This does not enter the scene's text. [`Fleet::lead`] gives the aim that hits a point.
    pub fn drive(&mut self, agent: AgentId, orders: Option<Orders>) -> Result<(), Error> {
        self.state.fleet.take_over(agent, orders)
    }

    pub(super) fn add_vehicle(
        &mut self,
        pose: Pose,
        settings: Agent,
        blocks_sight: Option<bool>,
        briefing: &Briefing,
    ) -> Result<(AgentId, RigidBodyHandle), Error> {
        let fleet = &mut self.state.fleet;
        let id = fleet.spawn(&mut *self.physics, &mut self.ai, pose, settings, briefing.clone())?;
        let hull = fleet.unit(id).ok_or(Error::UnknownAgent(id))?.parts().hull;
        if let Some(blocks_sight) = blocks_sight {
            self.ai.edit(id, |agent| agent.blocks_sight(blocks_sight))?;
        }
        Ok((id, hull))
    }

    /// Lets vehicles follow scripted agents to wherever those go.
    pub(super) fn widen_play_area(&mut self) {
        let headquarters = self.state.fleet.headquarters_mut();
        let Some(area) = headquarters.navigation().play_area() else { return };
        let places = self.scene.definition().agents.iter().flat_map(|agent| {
            let path = if let Motion::Path { points, .. } = &agent.motion { &points[..] } else { &[] };
            let start = agent.keys.position.filter(|_| path.is_empty());
            path.iter().map(|point| point.position).chain(start).map(Vec3::from)
        });
        // An area at its limit stays as it is.
        _ = headquarters.include(places.filter(|place| place.distance(place.clamp(area.mins, area.maxs)) < NEARBY));
    }

    /// Carries out the vehicles' orders for a step of `dt`, and deals the damage of their shells.
    pub(super) fn run_vehicles(&mut self, dt: Duration) {
        self.read_world();
        self.state.fleet.advance(&mut *self.physics, &mut self.ai, dt);
        for impact in self.fleet().impacts().to_vec() {
            let is_alive =
                |agent: &AgentId| self.ai.roster().get(*agent).is_some_and(|it| it.profile().life != Life::Dead);
            if let Some(victim) = impact.agent.filter(is_alive) {
                let hit = self.damage(victim, impact.shell.by, impact.shell.damage, Some(impact.shell.origin));
                hit.unwrap_or_else(|error| tracing::warn!("a shell's hit is lost: {error}"));
            }
        }
    }

    /// Stands a vehicle on the ground at another place, or facing another way. False if the agent has no vehicle.
    pub(super) fn place_vehicle(&mut self, agent: AgentId, change: impl FnOnce(Pose) -> Pose) -> bool {
        let pose = self
            .fleet()
            .unit(agent)
            .and_then(|unit| self.physics.bodies.get(unit.parts().hull))
            .map(|hull| change(*hull.position()));
        self.is_unread |= pose.is_some();
        pose.is_some_and(|pose| self.state.fleet.place(&mut *self.physics, agent, pose).is_ok())
    }
}
