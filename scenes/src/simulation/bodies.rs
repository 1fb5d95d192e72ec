//! Vehicles and people, which the scene's `AiWorld` moves.

use hulldown::rapier3d::prelude::Pose;
use hulldown::{AgentId, Error, Orders, Vec3};

use super::Simulation;
use crate::format::scene::motion::Motion;

impl Simulation {
    /// An agent's health, while it exists.
    pub fn health(&self, agent: AgentId) -> Option<f32> {
        self.world.health(agent)
    }

    /// Whether an agent has a `vehicle`, and so can be [driven](Self::drive).
    pub fn is_vehicle(&self, agent: AgentId) -> bool {
        self.world.body(agent).is_some_and(|body| body.kind::<hulldown::vehicles::Vehicle>().is_some())
    }

    /// Whether an agent is a `character`, and so can be [taken over](Self::drive).
    pub fn is_person(&self, agent: AgentId) -> bool {
        self.moves_itself(agent) && !self.is_vehicle(agent)
    }

    /// Makes a vehicle or a person follow these orders instead of its brain's, until it is given others or `None`.
    ///
    /// This does not enter the scene's text.
    pub fn drive(&mut self, agent: AgentId, orders: Option<Orders>) -> Result<(), Error> {
        self.world.take_over(agent, orders)
    }

    pub(super) fn moves_itself(&self, agent: AgentId) -> bool {
        self.world.body(agent).is_some()
    }

    /// Stands a body on the ground at another place, or facing another way. `None` if it does not move itself.
    pub(super) fn place_moving_body(
        &mut self,
        agent: AgentId,
        change: impl FnOnce(Pose) -> Pose,
    ) -> Option<Result<(), Error>> {
        let pose = change(*self.physics.bodies.get(*self.world.parts(agent).first()?)?.position());
        self.is_unread = true;
        Some(self.world.place(&mut *self.physics, agent, pose))
    }

    /// Lets the vehicles follow nearby agents to wherever those are scripted to go.
    pub(super) fn include_scripted_places(&mut self) {
        let places = self
            .scene
            .definition()
            .agents
            .iter()
            .filter(|agent| agent.body().is_none() || agent.spawn_tick > self.state.ticks)
            .flat_map(|agent| {
                let path = if let Motion::Path { points, .. } = &agent.motion { &points[..] } else { &[] };
                let start = agent.keys.position.filter(|_| path.is_empty());
                path.iter().map(|point| point.position).chain(start).map(Vec3::from)
            });
        self.world.navigation_mut().include_nearby(places);
    }
}
