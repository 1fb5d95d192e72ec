//! How brains talk with their friends over the radio.

use hulldown_core::{AgentId, Relation, Roster};
use hulldown_handler::Handlers;

use super::context::BrainContext;
use super::radio_status::RadioStatus;

/// Talking with friends.
impl BrainContext<'_> {
    /// Tells the friends that its radio reaches.
    pub fn send_status(&mut self, status: RadioStatus) {
        self.thought.status = Some(status);
    }

    /// Whether a friend's radio reaches its own.
    pub fn hears(&self, friend: AgentId) -> bool {
        reaches_by_radio(self.world.roster, self.world.handlers, friend, self.agent()) == Some(true)
    }

    /// What a friend has last said, if both have radios and the friend's reaches this far.
    pub fn status_of(&self, friend: AgentId) -> Option<RadioStatus> {
        let status = *self.output.calls.get(friend)?;
        reaches_by_radio(self.world.roster, self.world.handlers, friend, self.agent())?.then_some(status)
    }
}

/// `None` unless both are somewhere and have radios.
pub(crate) fn reaches_by_radio(roster: &Roster, handlers: &Handlers, from: AgentId, to: AgentId) -> Option<bool> {
    let radio = |agent| handlers.settings(agent)?.radio.as_ref();
    let distance = roster.get(from)?.placement()?.centre.distance(roster.get(to)?.placement()?.centre);
    let is_reached = radio(to).and(radio(from))?.range.is_none_or(|range| distance <= range);
    Some(is_reached && roster.relation(from, to) == Some(Relation::Friendly))
}
