//! The keys at the top of a scene file, and `[pool]`.

use hulldown::RoleSlots;
pub(crate) use hulldown_profiles::format::keys::DefinedKeys;
use schemars::JsonSchema;
use serde::Deserialize;

use super::navigation::{AreaKeys, LinkKeys};
use super::numbers::{Rate, Seconds, Share};
use super::words::Name;
use crate::format::document::Located;

/// A Hulldown scene. Units are metres, seconds and degrees; Y is up.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SceneKeys {
    /// The scene's title. Default: the file's name.
    pub(crate) name: Option<String>,
    /// Ticks in a second. Default: 60.
    pub(crate) tick_rate: Option<Rate>,
    /// The time of the last tick. Default: 10.
    pub(crate) duration: Option<Located<Seconds>>,
    /// Decides all that is random. Default: 0.
    #[serde(default)]
    pub(crate) seed: u64,
    /// The light that is everywhere, from 0 to 1. Default: 1, in which no lamp makes a difference.
    pub(crate) ambient: Option<Share>,
    /// The most rays that scans may cast in a tick; those that do not fit wait. Default: no limit.
    pub(crate) ray_budget: Option<u32>,
    /// Roads, mud, and ground to keep out of.
    #[serde(default)]
    pub(crate) area: Vec<Located<AreaKeys>>,
    /// Ladders, drops and jumps.
    #[serde(default)]
    pub(crate) link: Vec<Located<LinkKeys>>,
}

/// What `[pool]` has besides its declared settings.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PoolKeys {
    /// Each target's roles, in order of rank. Default: three attackers, and any number of waiters.
    roles: Option<Vec<RoleKeys>>,
}

impl PoolKeys {
    pub(crate) fn roles(&self) -> Option<Vec<RoleSlots>> {
        Some(self.roles.as_ref()?.iter().map(|role| RoleSlots::new(&role.name).slots(role.slots)).collect())
    }
}

/// A part that agents on one target can play.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "role")]
struct RoleKeys {
    /// What events call it.
    name: Name,
    /// How many may hold it on one target. Default: any number.
    slots: Option<u32>,
}
