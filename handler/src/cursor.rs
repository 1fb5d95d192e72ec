use hulldown_core::AgentId;

/// A mark that steps through a list of agents, as when a player cycles the targets in reach.
///
/// Each step takes a test of who is still valid, and skips the others.
///
/// ```
/// # use hulldown_core::*;
/// # use hulldown_handler::Cursor;
/// # let mut roster = Roster::new();
/// # let (orc, troll) = (roster.insert(Profile::new())?, roster.insert(Profile::new())?);
/// let mut cursor = Cursor::new(vec![orc, troll]).expect("the list is not empty");
/// assert_eq!(cursor.previous(|_| true), Some(troll));
/// assert_eq!(cursor.next(|agent| agent != orc), Some(troll));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub(crate) agents: Vec<AgentId>,
    pub(crate) place: usize,
}

impl Cursor {
    /// A cursor on the first of `agents`. An empty list gives none.
    pub fn new(agents: Vec<AgentId>) -> Option<Self> {
        (!agents.is_empty()).then_some(Self { agents, place: 0 })
    }

    /// The whole list, as it was when the cursor opened.
    pub fn agents(&self) -> &[AgentId] {
        &self.agents
    }

    /// The marked agent, unless it has become invalid. The mark never moves by itself.
    pub fn marked(&self, is_valid: impl Fn(AgentId) -> bool) -> Option<AgentId> {
        self.agents.get(self.place).copied().filter(|&agent| is_valid(agent))
    }

    /// Steps forward, round from the last to the first. `None` if nobody is valid.
    pub fn next(&mut self, is_valid: impl Fn(AgentId) -> bool) -> Option<AgentId> {
        self.place = self.find(1..=self.agents.len(), is_valid)?;
        Some(self.agents[self.place])
    }

    /// Steps back, round from the first to the last. `None` if nobody is valid.
    pub fn previous(&mut self, is_valid: impl Fn(AgentId) -> bool) -> Option<AgentId> {
        self.place = self.find((0..self.agents.len()).rev(), is_valid)?;
        Some(self.agents[self.place])
    }

    fn find(&self, steps: impl Iterator<Item = usize>, is_valid: impl Fn(AgentId) -> bool) -> Option<usize> {
        let count = self.agents.len().max(1);
        let mut places = steps.map(|step| (self.place % count + step) % count);
        places.find(|&place| self.agents.get(place).copied().is_some_and(&is_valid))
    }
}
