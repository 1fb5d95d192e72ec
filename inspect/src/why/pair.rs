//! The question of one agent about another.

use hulldown_core::{Event, Regard, Roster};
use hulldown_sensors::{SightReport, Verdict};

use crate::frame::{AgentFrame, Frame};

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub frame: &'a Frame,
    pub agent: &'a AgentFrame,
    pub other: &'a AgentFrame,
}

impl Pair<'_> {
    pub(super) fn is_listed(self) -> bool {
        self.agent.senses(self.other.id).is_some()
    }

    /// Whether the other was sensed before this tick, so that the lose range and half the least clarity applied.
    pub(super) fn was_sensed(self) -> bool {
        let (agent, other) = (Some(self.agent.id), Some(self.other.id));
        let mut events = self.frame.events.iter().filter(|event| (event.agent(), event.other()) == (agent, other));
        if self.is_listed() {
            !events.any(|event| matches!(event, Event::Seen { .. }))
        } else {
            events.any(|event| matches!(event, Event::Unseen { .. }))
        }
    }

    /// Where a game's own filter was not asked, its answer is inferred from the list, if that and `report` tell.
    pub(super) fn passes(self, report: Option<&SightReport>) -> bool {
        if let Some(passing) = &self.agent.passing {
            return passing.contains(&self.other.id);
        }
        let scans_every_tick = self.agent.setup.sight.as_ref().is_some_and(|sight| sight.interval.is_zero());
        let is_in_view = report.is_some_and(|report| report.verdict == Verdict::Sensed);
        match () {
            () if self.agent.id == self.other.id => false,
            () if self.is_listed() || self.agent.exception == Some(self.other.id) => true,
            () if self.agent.setup.has_custom_filter => !(is_in_view && scans_every_tick),
            () => filter(self.agent, self.other).is_some_and(|(_, passes)| passes),
        }
    }
}

/// How one agent regards another, and whether its filter's flags let that one through, by the roster's own code.
pub(crate) fn filter(agent: &AgentFrame, other: &AgentFrame) -> Option<(Regard, bool)> {
    let mut roster = Roster::new();
    let plain = |agent: &AgentFrame| {
        let mut profile = agent.setup.profile.clone();
        profile.custom_filter = None;
        profile
    };
    let (second, third) = (roster.insert(plain(other)).ok()?, roster.insert(Default::default()).ok()?);
    let mut profile = plain(agent);
    profile.rules.fight_only = profile.rules.fight_only.map(|only| if only == other.id { second } else { third });
    let first = if agent.id == other.id { second } else { roster.insert(profile).ok()? };
    Some((roster.regard(first, second)?, roster.passes(first, second)))
}
