//! A handler as plain data, and why it does or does not target somebody.

use std::sync::Arc;

use hulldown_core::{AgentId, AwarenessState, Source};
use serde::{Deserialize, Serialize};

use crate::{Handlers, Handling, Meter, Role, Selector, StareReading, Target};

/// A candidate in a [`Decision`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Considered {
    /// Who it is.
    pub agent: AgentId,
    /// The distance to it.
    pub distance: Option<f32>,
    /// How many other agents were on it.
    pub load: u32,
    /// Its amount on the chooser's threat table.
    pub threat: Option<f64>,
    /// The score that a game's own selector noted.
    pub score: Option<f32>,
}

/// One run of a selector, noted by the code that ran it. See [`Handlers::set_explaining`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    /// When it ran.
    pub tick: u64,
    /// Which selector ran.
    pub selector: Selector,
    /// Whom it was offered.
    pub candidates: Vec<Considered>,
    /// Its answer.
    pub picked: Option<AgentId>,
    /// The `switch_margin`, if the target was kept under it.
    pub margin: Option<f32>,
}

/// Why an agent does or does not target another: the first of these that applies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TargetVerdict {
    /// It is the target, come by in this way.
    Targeted(Source),
    /// The agent has no target handler.
    NoHandler,
    /// The agent does not live.
    Disabled,
    /// The other fails the filter.
    Filtered,
    /// The agent chooses from the pool, and the other is not registered.
    NotRegistered,
    /// The agent chooses among those it senses, and the other is not one.
    NotSensed,
    /// The agent knows the other only this well, which is not enough.
    NotAware(AwarenessState),
    /// The agent's selector is `manual`.
    Manual,
    /// The agent was stood down.
    StoodDown,
    /// The agent holds this other target.
    Holds(AgentId),
    /// The agent is pinned to this other target.
    Pinned(AgentId),
    /// The selector was offered the other, and answered otherwise.
    PassedOver(Arc<Decision>),
    /// The agent keeps this target, which it had before the other became a candidate, or did not pick itself.
    Keeps(AgentId),
    /// The selector picked nobody, and its decision was not noted.
    NotPicked,
}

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
}

impl Handlers {
    /// A copy of all that an agent's handler holds.
    pub fn status(&self, agent: AgentId) -> Option<HandlerStatus> {
        let handler = self.agents.get(agent)?;
        Some(HandlerStatus {
            settings: Handling::clone(&handler.settings),
            selector: self.selector_of(handler).clone(),
            living: handler.awake,
            stood_down: handler.stood_down,
            target: handler.target,
            role: handler.role.clone(),
            meters: handler.meters.clone(),
            stare: handler.stare.as_deref().cloned(),
            decision: self.decisions.as_ref().and_then(|decisions| decisions.get(agent)).cloned(),
        })
    }
}

impl HandlerStatus {
    /// Why the agent does or does not target `other`, given whether that passes its filter, is sensed, and is registered.
    pub fn verdict(&self, other: AgentId, passes: bool, sensed: bool, registered: bool) -> TargetVerdict {
        let Some(targeting) = &self.settings.target else { return TargetVerdict::NoHandler };
        let known = self.meters.iter().find(|meter| meter.agent() == other).map(Meter::state).unwrap_or_default();
        let needed = if targeting.uses_pool() { self.selector.awareness_needed() } else { AwarenessState::Detected };
        let offered = |decision: &&Arc<Decision>| {
            decision.picked == self.target.map(|target| target.agent)
                && decision.candidates.iter().any(|it| it.agent == other)
        };
        match (&self.target, self.decision.as_ref().filter(offered)) {
            (Some(target), _) if target.agent == other => TargetVerdict::Targeted(target.source),
            _ if !self.living => TargetVerdict::Disabled,
            _ if !passes => TargetVerdict::Filtered,
            _ if targeting.uses_pool() && !registered => TargetVerdict::NotRegistered,
            _ if !targeting.uses_pool() && !sensed => TargetVerdict::NotSensed,
            _ if self.settings.awareness.is_some() && known < needed => TargetVerdict::NotAware(known),
            _ if *self.selector.innermost() == Selector::Manual => TargetVerdict::Manual,
            _ if self.stood_down => TargetVerdict::StoodDown,
            (Some(target), _) if target.held => TargetVerdict::Holds(target.agent),
            (Some(target), _) if targeting.pinned => TargetVerdict::Pinned(target.agent),
            (_, Some(decision)) => TargetVerdict::PassedOver(decision.clone()),
            (Some(target), None) => TargetVerdict::Keeps(target.agent),
            (None, None) => TargetVerdict::NotPicked,
        }
    }
}
