use hulldown_core::AgentId;

use crate::settings::Handling;

/// The agents that use one feature, in agent order, so that the others pay nothing for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct AgentList(Vec<AgentId>);

impl AgentList {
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

#[derive(Clone, Debug, Default)]
pub(crate) struct AgentsByFeature {
    pub all: AgentList,
    pub aware: AgentList,
    pub auto_engaging: AgentList,
    pub with_roles: AgentList,
    pub stared_at: AgentList,
    pub with_radio: AgentList,
    pub with_memory: AgentList,
}

impl AgentsByFeature {
    pub(crate) fn enter(&mut self, agent: AgentId, settings: Option<&Handling>) {
        let has = |part: fn(&Handling) -> bool| settings.is_some_and(part);
        self.all.set(agent, settings.is_some());
        self.aware.set(agent, has(|it| it.awareness.is_some()));
        self.auto_engaging.set(agent, has(|it| it.target.as_ref().is_some_and(|target| target.auto_engage)));
        self.with_roles.set(agent, has(|it| it.target.as_ref().is_some_and(|target| target.roles)));
        self.stared_at.set(agent, has(|it| it.stare.is_some()));
        self.with_radio.set(agent, has(|it| it.radio.is_some()));
        self.with_memory.set(agent, has(|it| it.memory.is_some()));
    }
}
