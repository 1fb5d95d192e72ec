//! Bodies that move by their brains' orders. The simulation knows them only by this trait.

use std::time::Duration;

use hulldown::rapier3d::prelude::{PhysicsWorld, Pose, RigidBodyHandle};
use hulldown::{AgentId, Ai, Error, Layer, Life, Vec3};

use super::Simulation;
use super::saved::State;
use crate::format::scene::AgentDefinition;

/// All the bodies of one sort, such as vehicles.
pub(super) trait Bodies {
    /// Adds the built-in brains for this sort.
    fn add_brains(&self, ai: &mut Ai);

    /// Whether the agent's keys ask for this sort of body.
    fn takes(&self, agent: &AgentDefinition) -> bool;

    fn has(&self, agent: AgentId) -> bool;

    /// Gives the new agent and its main body.
    fn spawn(
        &mut self,
        physics: &mut PhysicsWorld,
        ai: &mut Ai,
        pose: Pose,
        agent: &AgentDefinition,
    ) -> Result<(AgentId, RigidBodyHandle), Error>;

    /// Passes over an agent that it does not have.
    fn despawn(&mut self, physics: &mut PhysicsWorld, ai: &mut Ai, agent: AgentId);

    /// Stands a body on the ground at another place, or facing another way.
    fn place(&mut self, physics: &mut PhysicsWorld, agent: AgentId, pose: Pose) -> Result<(), Error>;

    /// Lets its bodies follow these agents to wherever they are scripted to go.
    fn include_places_of(&mut self, agents: &[AgentDefinition]);

    /// Brings the navmeshes and the searches up to date.
    fn prepare(&mut self, physics: &mut PhysicsWorld, ai: &mut Ai);

    /// Carries out the orders for a step of `dt`, and gives the blows that landed.
    fn advance(&mut self, physics: &mut PhysicsWorld, ai: &mut Ai, dt: Duration) -> Vec<Blow>;

    fn has_blows_under_way(&self) -> bool;

    fn layers(&self) -> Vec<Layer>;
}

pub(super) struct Blow {
    pub(super) victim: AgentId,
    pub(super) by: AgentId,
    pub(super) damage: f32,
    pub(super) origin: Vec3,
}

impl State {
    pub(super) fn bodies(&self) -> [&dyn Bodies; 2] {
        [&self.fleet, &self.crowd]
    }

    pub(super) fn bodies_mut(&mut self) -> [&mut dyn Bodies; 2] {
        [&mut self.fleet, &mut self.crowd]
    }
}

impl Simulation {
    pub(super) fn moves_itself(&self, agent: AgentId) -> bool {
        self.state.bodies().iter().any(|bodies| bodies.has(agent))
    }

    /// Carries out the orders for a step of `dt`, and deals the damage.
    /// Gives the time that navigation took.
    pub(super) fn run_bodies(&mut self, dt: Duration) -> Duration {
        self.read_world();
        let mut navigation = Duration::ZERO;
        let blows = self.state.bodies_mut().map(|bodies| {
            let start = web_time::Instant::now();
            bodies.prepare(&mut self.physics, &mut self.ai);
            navigation += start.elapsed();
            bodies.advance(&mut self.physics, &mut self.ai, dt)
        });
        self.note_opened_doors();
        for blow in blows.into_iter().flatten() {
            if self.ai.roster().get(blow.victim).is_some_and(|victim| victim.profile().life != Life::Dead) {
                let hit = self.damage(blow.victim, blow.by, blow.damage, Some(blow.origin));
                hit.unwrap_or_else(|error| tracing::warn!("a hit is lost: {error}"));
            }
        }
        navigation
    }

    /// Stands a body on the ground at another place, or facing another way. False if it does not move itself.
    pub(super) fn place_moving_body(&mut self, agent: AgentId, change: impl FnOnce(Pose) -> Pose) -> bool {
        let body = self.ai.sensors().body(agent).and_then(|body| self.physics.bodies.get(body));
        let pose = body.map(|body| change(*body.position()));
        let Some((bodies, pose)) = self.state.bodies_mut().into_iter().find(|bodies| bodies.has(agent)).zip(pose)
        else {
            return false;
        };
        self.is_unread = true;
        bodies.place(&mut self.physics, agent, pose).is_ok()
    }
}
