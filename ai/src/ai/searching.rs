//! What a search needs to know of those who take part in it.

use hulldown_core::AgentId;
use hulldown_core::internal::Searcher;

use super::tick::Ai;
use crate::brain::reaches_by_radio;

/// An agent, if it is under orders to search for a target that it knows to have been somewhere.
pub fn searcher(ai: &Ai, agent: AgentId) -> Option<Searcher> {
    ai.orders(agent).filter(|orders| orders.search)?;
    let target = ai.target(agent).filter(|target| target.is_located())?;
    let position = ai.roster().get(agent).filter(|member| member.is_living())?.placement()?.position;
    // A glimpse is news too, although it may not be enough to detect.
    let glimpse = ai.handlers().lists().of(agent).get(target.agent()).map(|contact| contact.position);
    let age = if glimpse.is_some() { Default::default() } else { target.news_age() };
    Some(Searcher {
        agent,
        position,
        target: target.agent(),
        last_known: glimpse.unwrap_or(target.position()),
        known_at: ai.clock().time().saturating_sub(age),
    })
}

/// Whether each of two can hear the other by radio.
pub fn in_radio_contact(ai: &Ai, one: AgentId, other: AgentId) -> bool {
    let reaches = |from, to| reaches_by_radio(ai.roster(), ai.handlers(), from, to) == Some(true);
    reaches(one, other) && reaches(other, one)
}
