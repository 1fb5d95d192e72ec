use hulldown_ai::Agent;
use hulldown_bodies::{BodySettings, Health, Physics};
use hulldown_core::{AgentId, Error};

use super::AiWorld;

/// Tuning agents while the game runs.
impl AiWorld {
    /// Refuses settings that are out of range, an unknown name, and a brain that needs another kind of body.
    pub fn check(&self, agent: &Agent, body: Option<&BodySettings>) -> Result<(), Error> {
        self.kinds.check(&self.ai, agent, body)?;
        self.ai.check(agent)
    }

    /// Gives a body other settings of the same kind, such as another speed or size. It keeps its state, its health and its agent.
    pub fn replace_body(
        &mut self,
        physics: &mut dyn Physics,
        agent: AgentId,
        body: impl Into<BodySettings>,
    ) -> Result<(), Error> {
        self.bodies.replace(&mut self.ai, Some(physics), agent, body.into())
    }

    /// Changes an agent's greatest health and its dying time. One that had no health starts with the greatest.
    pub fn set_health_settings(&mut self, agent: AgentId, health: Health) -> Result<(), Error> {
        self.bodies.set_health_settings(&mut self.ai, agent, health)
    }
}
