//! The one place that decides who passes a filter.

use crate::changes::Changes;
use crate::custom_filter::{CustomFilter, FilterContext};
use crate::id::AgentId;
use crate::member::{Member, MemberExt};
use crate::roster::Roster;
use crate::teams::FilterKey;

/// One agent's filter, looked up once to be asked about many.
#[derive(Clone, Copy)]
pub struct Gate<'a> {
    roster: &'a Roster,
    member: &'a Member,
    custom: Option<&'a dyn CustomFilter>,
}

impl Gate<'_> {
    /// Whether `other` exists and passes.
    #[inline]
    pub fn passes(&self, other: AgentId) -> bool {
        self.roster.get(other).is_some_and(|other| self.admits(other.filter_key()))
    }

    /// Whether the agent with that key passes.
    #[inline]
    pub fn admits(&self, other: FilterKey) -> bool {
        let (own, profile) = (self.member.filter_key(), self.member.profile());
        if other.agent == own.agent {
            return false;
        }
        if self.member.exception == Some((other.agent, other.life)) {
            return true;
        }
        let regard = profile.rules.regard(own, other);
        let passes_flags = profile.filter.admits_life(other.life) && profile.filter.admits_side(regard);
        let Some(custom) = self.custom else { return passes_flags };
        let ask = |other| custom.passes(&FilterContext { agent: self.member, other, regard, passes_flags });
        self.roster.get(other.agent).is_some_and(ask)
    }

    /// Whether the answer depends on the other's team, life and `player` alone, the agent itself aside. A batch can then
    /// ask once for all who share those.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.custom.is_none() && self.member.exception.is_none() && self.member.profile().rules.fight_only.is_none()
    }

    /// Whether a game's own code has the last word.
    pub fn is_custom(&self) -> bool {
        self.custom.is_some()
    }
}

impl Roster {
    /// Whether `other` passes the filter of `agent`.
    #[inline]
    pub fn passes(&self, agent: AgentId, other: AgentId) -> bool {
        self.gate(agent).is_some_and(|gate| gate.passes(other))
    }
}

/// What Hulldown's other crates do with a [`Roster`].
pub trait RosterExt {
    /// The agent's filter.
    fn gate(&self, agent: AgentId) -> Option<Gate<'_>>;

    /// Lets `other` pass the agent's filter until its life changes, in place of any earlier exception.
    fn set_exception(&mut self, agent: AgentId, other: Option<AgentId>);

    /// Who has lately come, gone or changed.
    fn changes(&self) -> &Changes;
    /// Whether the ids agree with each other, as they may not in a damaged save.
    fn is_consistent(&self) -> bool;
}

impl RosterExt for Roster {
    #[inline]
    fn gate(&self, agent: AgentId) -> Option<Gate<'_>> {
        let member = self.get(agent)?;
        let name = member.profile.custom_filter.as_ref().or(self.default_filter.as_ref());
        let custom = name.and_then(|name| self.filters.get(name)).map(|filter| &**filter);
        Some(Gate { roster: self, member, custom })
    }

    fn set_exception(&mut self, agent: AgentId, other: Option<AgentId>) {
        let other = other.and_then(|other| Some((other, self.get(other)?.profile.life)));
        if self.members.get_mut(agent).is_some_and(|member| std::mem::replace(&mut member.exception, other) != other) {
            self.changes.note(agent);
        }
    }

    #[inline]
    fn changes(&self) -> &Changes {
        &self.changes
    }

    fn is_consistent(&self) -> bool {
        let sound =
            |&agent: &AgentId| agent.serial() <= self.created && self.get(agent).is_some_and(|it| it.id == agent);
        self.order.is_sorted_by(|a, b| a < b)
            && self.order.iter().all(sound)
            && self.order.len() == self.members.iter().count()
            && self.iter().all(|member| member.profile.check().is_ok())
    }
}
