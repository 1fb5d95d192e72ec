//! What `[[light]]` and `[[clue]]` have besides their declared settings.

use schemars::JsonSchema;
use serde::Deserialize;

use super::numbers::Seconds;
use super::words::{Name, Reference};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct LightKeys {
    /// What commands and explanations call it. Default: "light 1", "light 2" and so on.
    pub(crate) name: Option<Name>,
    /// The agent that carries it, in whose frame `position` and `facing` then are. It comes and goes with that agent.
    pub(crate) carried_by: Option<Reference>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClueKeys {
    /// What events and explanations call it. Default: none.
    pub(crate) name: Option<Name>,
    /// When it appears, in seconds. Default: 0.
    #[serde(default)]
    pub(crate) spawn_at: Seconds,
}
