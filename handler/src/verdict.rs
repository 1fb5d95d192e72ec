//! Why an agent does or does not target somebody.

use std::sync::Arc;

use hulldown_core::{AgentId, AwarenessState, Source};
use serde::{Deserialize, Serialize};

use crate::selector::Selector;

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

/// One run of a selector, noted by the code that ran it. See [`Handlers::set_explaining`](crate::Handlers::set_explaining).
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
