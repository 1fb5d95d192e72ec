//! What brains tell their friends over the radio.

use std::time::Duration;

use hulldown_core::{AgentId, Relation, Roster, Vec3};
use hulldown_handler::Handlers;
use serde::{Deserialize, Serialize};

use super::context::BrainContext;

/// How an agent stands and what it means to do. It holds until its brain gives another, or stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RadioStatus {
    /// From 0 to 1.
    pub health: f32,
    /// The spot that it has taken or is heading for.
    pub spot: Option<Vec3>,
    /// Whom it fights.
    pub target: Option<AgentId>,
    /// Its attack that is under way, or else its next.
    pub strike: Option<Strike>,
    /// An enemy is aiming at it.
    pub is_aimed_at: bool,
    /// It lies in wait, and so covers those who move.
    pub is_waiting: bool,
    /// Whom it travels with, which is itself if it leads.
    pub leader: Option<AgentId>,
    /// It leads towards something that it has heard.
    pub has_lead: bool,
}

/// Damage that is about to be done.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strike {
    /// To whom.
    pub on: AgentId,
    /// When, by the clock.
    pub at: Duration,
    /// How much.
    pub damage: f32,
    /// It can no longer be held back.
    pub is_under_way: bool,
}

/// Talking with friends.
impl BrainContext<'_> {
    /// Tells the friends that its radio reaches.
    pub fn send_status(&mut self, status: RadioStatus) {
        self.output.calls.insert(self.agent(), status);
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
