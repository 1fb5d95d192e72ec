use std::ops::Deref;

use hulldown_core::AgentId;

/// What knows the names of agents, as a frame does.
pub trait AgentNames {
    /// What to call an agent.
    fn name_of(&self, agent: AgentId) -> String;
}

impl<T: Deref<Target: AgentNames>> AgentNames for T {
    fn name_of(&self, agent: AgentId) -> String {
        (**self).name_of(agent)
    }
}
