//! What Hulldown's other crates need of this one. It is not for games, and may change with any release.

use hulldown_core::AgentId;

use crate::handlers::Handlers;

/// What Hulldown's other crates do with [`Handlers`].
pub trait HandlersExt {
    /// Gives each agent whose target has changed since this was last asked, or since the last tick began, and its target.
    fn take_changed_targets(&mut self, take: impl FnMut(AgentId, Option<AgentId>));

    /// Counts the targets of these agents as changed. A save does not say whose have.
    fn mark_targets_changed(&mut self, agents: &[AgentId]);
}

impl HandlersExt for Handlers {
    fn take_changed_targets(&mut self, mut take: impl FnMut(AgentId, Option<AgentId>)) {
        for agent in self.changed_targets.drain(..) {
            take(agent, self.agents.get(agent).and_then(|handler| Some(handler.target.as_ref()?.agent)));
        }
    }

    fn mark_targets_changed(&mut self, agents: &[AgentId]) {
        self.changed_targets.extend(agents);
    }
}
