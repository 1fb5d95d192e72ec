//! A game's own selector, and what it is shown.

use std::time::Duration;

use hulldown_core::{
    AgentId, AgentMap, AwarenessState, Clock, Contact, Distances, Member, Random, Roster, TargetLists,
};

use crate::handler::Handler;
use crate::selector::Selector;
use crate::threat::{DEFAULT_THREAT_INSTANCE, ThreatBook, ThreatTable};
use crate::track::Track;

/// A game's own way to pick a target. Closures are selectors too.
pub trait CustomSelector: Send + Sync + 'static {
    /// Picks one of the candidates, or nobody. Any other answer counts as nobody.
    ///
    /// Picking nobody after a loss stands a pool agent down.
    fn select(&self, context: &mut SelectorContext<'_>) -> Option<AgentId>;
}

impl<F: Fn(&mut SelectorContext<'_>) -> Option<AgentId> + Send + Sync + 'static> CustomSelector for F {
    fn select(&self, context: &mut SelectorContext<'_>) -> Option<AgentId> {
        self(context)
    }
}

/// One agent's view of the world while it chooses.
#[derive(Clone, Copy)]
pub(crate) struct Chooser<'a> {
    pub lists: &'a TargetLists,
    pub loads: &'a AgentMap<u32>,
    pub threat: &'a ThreatBook<AgentId>,
    pub selector: &'a Selector,
    pub handler: &'a Handler,
    pub member: &'a Member,
    pub roster: &'a Roster,
    pub distances: &'a dyn Distances,
    pub tracks: &'a [Track],
}

impl<'a> Chooser<'a> {
    pub(crate) fn current(&self) -> Option<AgentId> {
        self.handler.target.as_ref().map(|target| target.agent)
    }

    pub(crate) fn threat_table(&self) -> Option<&'a ThreatTable<AgentId>> {
        self.threat.get(DEFAULT_THREAT_INSTANCE)?.table(&self.member.id())
    }

    pub(crate) fn candidate(self, other: AgentId) -> Option<Candidate<'a>> {
        Some(Candidate { chooser: self, member: self.roster.get(other)? })
    }
}

/// Somebody whom a selector may pick.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    chooser: Chooser<'a>,
    member: &'a Member,
}

impl<'a> Candidate<'a> {
    /// Who it is.
    pub fn agent(&self) -> AgentId {
        self.member.id()
    }

    /// Its team, tags, values and the like.
    pub fn member(&self) -> &'a Member {
        self.member
    }

    /// What the chooser senses of it. A pool agent also has candidates that it does not sense.
    pub fn contact(&self) -> Option<Contact> {
        self.chooser.handler.contact(self.chooser.lists, self.chooser.member.id(), self.agent())
    }

    /// The distance to it; infinite if either of the two has no place.
    pub fn distance(&self) -> f32 {
        let sensed = (!self.chooser.handler.uses_pool()).then(|| self.contact()).flatten();
        let measured = || self.chooser.distances.distance(self.chooser.member.id(), self.agent());
        sensed.map(|contact| contact.distance).or_else(measured).unwrap_or(f32::INFINITY)
    }

    /// How many agents other than the chooser are on it.
    pub fn load(&self) -> u32 {
        self.chooser.loads.get(self.agent()).copied().unwrap_or(0).saturating_sub(u32::from(self.is_current()))
    }

    /// Whether it is the chooser's target now.
    pub fn is_current(&self) -> bool {
        self.chooser.current() == Some(self.agent())
    }

    /// How well the chooser knows it; `None` without awareness.
    pub fn awareness(&self) -> Option<AwarenessState> {
        self.chooser.handler.settings.awareness.as_ref().map(|_| self.chooser.handler.awareness_of(self.agent()))
    }

    /// Its amount on the chooser's threat table, if it has a row.
    pub fn threat(&self) -> Option<f64> {
        self.chooser.threat_table()?.row(&self.agent()).map(|row| row.amount)
    }

    /// Whether it has the most threat on the chooser's table.
    pub fn leads_threat(&self) -> bool {
        self.chooser.threat_table().and_then(ThreatTable::leader).is_some_and(|row| row.actor == self.agent())
    }

    /// The chooser's share of all the threat on this one's table, from 0 to 1.
    pub fn threat_share(&self) -> f32 {
        let table = self.chooser.threat.get(DEFAULT_THREAT_INSTANCE).and_then(|tables| tables.table(&self.agent()));
        table.map_or(0.0, |table| table.share(&self.chooser.member.id()))
    }

    /// How clearly the chooser sees it; 0 unless it is sensed.
    pub fn clarity(&self) -> f32 {
        self.contact().map_or(0.0, |contact| contact.clarity(self.member.profile().visibility))
    }

    /// The gap between its surface and the chooser's, if both have a place.
    pub fn gap(&self) -> Option<f32> {
        let Chooser { lists, roster, distances, member, .. } = self.chooser;
        known_gap((lists, roster, distances), member.id(), self.agent())
    }

    /// What the chooser remembers of it.
    pub fn track(&self) -> Option<&'a Track> {
        Track::find(self.chooser.tracks, self.agent())
    }

    /// How long ago the chooser last had news of it, if it has a track.
    pub fn track_age(&self) -> Option<Duration> {
        self.track().map(|track| track.age(self.chooser.lists.clock()))
    }

    /// Whether it has done the chooser more damage than anyone else whom that remembers.
    pub fn is_worst_attacker(&self) -> bool {
        Track::worst_attacker(self.chooser.tracks).is_some_and(|track| track.agent() == self.agent())
    }
}

/// See [`Handlers::known_gap`](crate::Handlers::known_gap).
pub(crate) fn known_gap(
    (lists, roster, distances): (&TargetLists, &Roster, &dyn Distances),
    agent: AgentId,
    other: AgentId,
) -> Option<f32> {
    let gap = distances.gap(agent, other)?;
    let Some(estimate) = lists.of(agent).get(other).filter(|contact| contact.is_estimate) else { return Some(gap) };
    let (own, true_position) = (roster.get(agent)?.placement()?.position, roster.get(other)?.placement()?.position);
    Some((gap + estimate.position.distance(own) - true_position.distance(own)).max(0.0))
}

/// What a [`CustomSelector`] chooses from.
pub struct SelectorContext<'a> {
    pub(crate) chooser: Chooser<'a>,
    pub(crate) candidates: &'a [AgentId],
    pub(crate) random: Random,
    /// Kept only while explaining.
    pub(crate) scores: Option<Vec<(AgentId, f32)>>,
}

impl<'a> SelectorContext<'a> {
    /// Who chooses.
    pub fn agent(&self) -> &'a Member {
        self.chooser.member
    }

    /// Those who pass its filter: in agent order if sensed, else in the order of registration.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate<'a>> + use<'a> {
        let chooser = self.chooser;
        self.candidates.iter().filter_map(move |&other| chooser.candidate(other))
    }

    /// Its target now, which need not be a candidate.
    pub fn current(&self) -> Option<AgentId> {
        self.chooser.current()
    }

    /// What it remembers of others, candidates or not, in agent order.
    pub fn tracks(&self) -> &'a [Track] {
        self.chooser.tracks
    }

    /// Whether this is its first choice since it lost a target.
    pub fn is_after_loss(&self) -> bool {
        self.chooser.handler.needs_selection
    }

    /// The tick of the latest lists.
    pub fn clock(&self) -> &Clock {
        self.chooser.lists.clock()
    }

    /// The agent's own random stream.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Notes a candidate's score for the explanation of this choice, if one is being kept.
    pub fn note_score(&mut self, candidate: AgentId, score: f32) {
        if let Some(scores) = &mut self.scores {
            scores.push((candidate, score));
        }
    }
}
