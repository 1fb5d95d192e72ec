//! A handler as plain data, and why it does or does not target somebody.

use std::sync::Arc;

use hulldown_core::AgentId;
use serde::{Deserialize, Serialize};

use crate::eligibility::Eligibility;
use crate::{Decision, Handlers, Handling, Meter, Role, Selector, StareReading, Target, TargetVerdict, Track};

/// All that one agent's handler holds, for a frame or an inspector.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct HandlerStatus {
    /// Its settings.
    pub settings: Handling,
    /// Its selector, or else the world's.
    pub selector: Selector,
    /// Whether the agent lives.
    pub living: bool,
    /// Whether it was stood down.
    pub stood_down: bool,
    /// What it knows of its target.
    pub target: Option<Target>,
    /// Its role on that target.
    pub role: Option<Role>,
    /// Its awareness meters.
    pub meters: Vec<Meter>,
    /// Its stare.
    pub stare: Option<StareReading>,
    /// The last run of its selector that had candidates, while explaining.
    pub decision: Option<Arc<Decision>>,
    /// What it remembers of others.
    pub tracks: Vec<Track>,
}

impl Handlers {
    /// A copy of all that an agent's handler holds.
    pub fn status(&self, agent: AgentId) -> Option<HandlerStatus> {
        let handler = self.agents.get(agent)?;
        Some(HandlerStatus {
            settings: Handling::clone(&handler.settings),
            selector: self.selector_of(handler).clone(),
            living: handler.was_living,
            stood_down: handler.stood_down,
            target: handler.target,
            role: handler.role.clone(),
            meters: handler.meters.clone(),
            stare: handler.stare.as_deref().cloned(),
            decision: self.decisions.as_ref().and_then(|decisions| decisions.get(agent)).cloned(),
            tracks: self.tracks(agent).to_vec(),
        })
    }
}

impl HandlerStatus {
    /// Why the agent does or does not target `other`, given whether that passes its filter, is sensed, and is registered.
    pub fn verdict(&self, other: AgentId, passes: bool, sensed: bool, registered: bool) -> TargetVerdict {
        let target = self.target.as_ref();
        let Some(rules) = Eligibility::new(&self.settings, &self.selector, &self.meters, target, self.stood_down)
        else {
            return TargetVerdict::NoHandler;
        };
        let is_listed = if rules.uses_pool() { registered } else { sensed };
        let offered = |decision: &&Arc<Decision>| {
            decision.picked == target.map(Target::agent) && decision.candidates.iter().any(|it| it.agent == other)
        };
        let hindrance = rules.why_no_candidate(other, passes, is_listed).or_else(|| rules.why_not_choosing());
        match (target, hindrance, self.decision.as_ref().filter(offered)) {
            (Some(target), ..) if target.agent == other => TargetVerdict::Targeted(target.source),
            _ if !self.living => TargetVerdict::Disabled,
            (_, Some(hindrance), _) => hindrance,
            (.., Some(decision)) => TargetVerdict::PassedOver(decision.clone()),
            (Some(target), ..) => TargetVerdict::Keeps(target.agent),
            _ => TargetVerdict::NotPicked,
        }
    }
}
