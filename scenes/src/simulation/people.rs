//! The scene's crowd.

use std::time::Duration;

use hulldown::rapier3d::prelude::{PhysicsWorld, Pose, RigidBodyHandle};
use hulldown::{AgentId, Ai, Error, Layer};
use hulldown_characters::{Conduct, Crowd};

use super::Simulation;
use super::bodies::{Blow, Bodies};
use crate::format::scene::AgentDefinition;

impl Simulation {
    /// The people on foot, with their navmeshes and searches.
    pub fn crowd(&self) -> &Crowd {
        &self.state.crowd
    }

    /// Whether an agent is a `character`, and so can be [taken over](Self::drive).
    pub fn is_person(&self, agent: AgentId) -> bool {
        self.crowd().person(agent).is_some()
    }
}

impl Bodies for Crowd {
    fn add_brains(&self, ai: &mut Ai) {
        Conduct::add_all(ai);
    }

    fn takes(&self, agent: &AgentDefinition) -> bool {
        agent.mobility.on_foot.is_some()
    }

    fn has(&self, agent: AgentId) -> bool {
        self.person(agent).is_some()
    }

    fn spawn(
        &mut self,
        physics: &mut PhysicsWorld,
        ai: &mut Ai,
        pose: Pose,
        agent: &AgentDefinition,
    ) -> Result<(AgentId, RigidBodyHandle), Error> {
        let assignment = agent.mobility.on_foot.as_ref().map(|it| it.assignment.clone()).unwrap_or_default();
        let id = Crowd::spawn(self, physics, ai, pose, agent.agent(), assignment)?;
        Ok((id, self.person(id).ok_or(Error::UnknownAgent(id))?.body()))
    }

    fn despawn(&mut self, physics: &mut PhysicsWorld, ai: &mut Ai, agent: AgentId) {
        Crowd::despawn(self, physics, ai, agent);
    }

    fn place(&mut self, physics: &mut PhysicsWorld, agent: AgentId, pose: Pose) -> Result<(), Error> {
        Crowd::place(self, physics, agent, pose)
    }

    /// Its meshes grow to wherever people are sent.
    fn include_places_of(&mut self, _: &[AgentDefinition]) {}

    fn prepare(&mut self, physics: &mut PhysicsWorld, ai: &mut Ai) {
        Crowd::prepare(self, &physics.bodies, &physics.colliders, ai);
    }

    fn advance(&mut self, physics: &mut PhysicsWorld, ai: &mut Ai, dt: Duration) -> Vec<Blow> {
        self.carry_out(&mut (&mut *physics).into(), ai, dt);
        self.blows()
            .iter()
            .map(|it| Blow { victim: it.victim, by: it.by, damage: it.amount, origin: it.origin })
            .collect()
    }

    fn has_blows_under_way(&self) -> bool {
        self.people().iter().any(|person| person.wind_up().is_some())
    }

    fn layers(&self) -> Vec<Layer> {
        Crowd::layers(self)
    }
}
