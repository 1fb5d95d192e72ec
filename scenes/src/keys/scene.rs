//! The keys at the top of a scene file, and `[pool]`.

use hulldown::{Pool, RoleSlots};
use schemars::JsonSchema;
use serde::Deserialize;

use super::copy_given;
use super::numbers::{Rate, Seconds};
use super::threat::ThreatKeys;
use super::words::Name;
use crate::brains::keys::{BrainKeys, SelectorKeys};
use crate::document::Located;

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
    /// The most rays that scans may cast in a tick; those that do not fit wait. Default: no limit.
    pub(crate) ray_budget: Option<u32>,
    /// Roles and re-evaluation.
    pub(crate) pool: Option<Located<PoolKeys>>,
    /// The threat tables of the instance "default", presets and hooks.
    pub(crate) threat: Option<Located<ThreatKeys>>,
    /// State machines and utility brains, for agents to name.
    #[serde(default)]
    pub(crate) brain: Vec<BrainKeys>,
    /// Selectors that pick by a score, for agents to name.
    #[serde(default)]
    pub(crate) selector: Vec<SelectorKeys>,
}

/// Roles and re-evaluation.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "pool")]
pub(crate) struct PoolKeys {
    /// Each target's roles, in order of rank. Default: three attackers, and any number of waiters.
    roles: Option<Vec<RoleKeys>>,
    /// Seconds between the rounds in which roles are dealt again. Default: 8.
    round: Option<Seconds>,
    /// Seconds that an agent keeps a role before a round can take it away. Default: 8.
    min_time: Option<Seconds>,
    /// Whether pool agents choose their targets again on every round. Default: false.
    reevaluate: Option<bool>,
}

impl PoolKeys {
    pub(crate) fn pool(&self) -> Pool {
        let mut pool = Pool::new();
        copy_given!(self, pool, round, min_time, reevaluate);
        if let Some(roles) = &self.roles {
            pool.roles = roles.iter().map(|role| RoleSlots::new(&role.name).slots(role.slots)).collect();
        }
        pool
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
