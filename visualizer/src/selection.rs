use hulldown::AgentId;

/// Whom the user is asking about.
#[derive(Clone, Default)]
pub(crate) struct Selection {
    pub(crate) agent: Option<AgentId>,
    /// The other agent of the question, if one is pinned.
    pub(crate) other: Option<AgentId>,
    /// The agent under the pointer, in the picture or in a list.
    pub(crate) pointed: Option<AgentId>,
    /// An entry of the journal.
    pub(crate) entry: Option<usize>,
}

impl Selection {
    pub(crate) fn select(&mut self, agent: Option<AgentId>) {
        if self.agent != agent {
            (self.agent, self.other) = (agent, None);
        }
    }

    /// The pair to explain.
    pub(crate) fn pair(&self) -> Option<(AgentId, AgentId)> {
        let agent = self.agent?;
        [self.pointed, self.other].into_iter().flatten().find(|&other| other != agent).map(|other| (agent, other))
    }
}
