use hulldown_core::AgentId;
use serde::{Deserialize, Serialize};

/// The agents that use one feature, in agent order, so that the others pay nothing for it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Roll(Vec<AgentId>);

impl Roll {
    pub(crate) fn set(&mut self, agent: AgentId, listed: bool) {
        match (self.0.binary_search(&agent), listed) {
            (Err(place), true) => self.0.insert(place, agent),
            (Ok(place), false) => _ = self.0.remove(place),
            _ => {}
        }
    }

    #[inline]
    pub(crate) fn ids(&self) -> &[AgentId] {
        &self.0
    }
}
