//! `[threat]`, and the `threat` command.

use hulldown::ThreatOp;
use schemars::JsonSchema;
use serde::Deserialize;

use super::words::{Name, Reference};
use crate::format::document::Located;

/// What `[threat]` has besides its declared settings and `presets`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ThreatKeys {
    /// The preset that these settings override.
    pub(crate) preset: Option<Reference>,
    /// Rules that cancel commands.
    #[serde(default)]
    pub(crate) hooks: Vec<HookKeys>,
}

/// What a preset has besides its declared settings.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PresetKeys {
    /// The preset that these settings override.
    #[serde(alias = "extends")]
    pub(crate) extend: Option<Reference>,
}

/// A rule that sees each command on threat tables.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "hook")]
pub(crate) struct HookKeys {
    /// The `by` of its refusals.
    pub(crate) id: Located<Name>,
    /// Keys that must equal the command's. Default: every command.
    #[serde(default)]
    pub(crate) r#match: ThreatCommandKeys,
    /// Whether it cancels what it matches. Default: false.
    #[serde(default)]
    pub(crate) cancel: bool,
    /// The `reason` of its refusals. Default: "cancelled".
    reason: Option<Name>,
}

impl HookKeys {
    pub(crate) fn reason(&self) -> &str {
        self.reason.as_deref().unwrap_or("cancelled")
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(crate) struct ThreatCommandKeys {
    /// What to do.
    pub(crate) op: Option<ThreatVerb>,
    /// Which tables. Default: "default".
    pub(crate) instance: Option<Reference>,
    /// Whose table.
    pub(crate) enemy: Option<Reference>,
    /// Whose row.
    pub(crate) actor: Option<Reference>,
    /// Who was healed.
    pub(crate) beneficiary: Option<Reference>,
    /// The damage or the healing.
    pub(crate) amount: Option<f64>,
    /// For how many steps a taunt holds.
    pub(crate) frames: Option<i64>,
    /// Whether the actor fights at close quarters. Default: true.
    pub(crate) melee: Option<bool>,
    /// Must be above that of every damage and heal so far. Default: the next number.
    pub(crate) sequence: Option<u64>,
    /// The settings of an instance that is created.
    pub(crate) preset: Option<Reference>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum ThreatVerb {
    Create,
    Remove,
    Engage,
    Damage,
    Heal,
    Taunt,
    Forget,
    Evade,
    Step,
    Save,
    Load,
    Status,
    Config,
    Preview,
}

impl ThreatCommandKeys {
    pub(crate) fn agents(&mut self) -> impl Iterator<Item = &mut Reference> {
        [&mut self.enemy, &mut self.actor, &mut self.beneficiary].into_iter().flatten()
    }
}

impl ThreatVerb {
    /// What hooks know it as. They see neither steps nor reads.
    pub(crate) fn op(self) -> Option<ThreatOp> {
        match self {
            Self::Create => Some(ThreatOp::Create),
            Self::Remove => Some(ThreatOp::Remove),
            Self::Engage => Some(ThreatOp::Engage),
            Self::Damage => Some(ThreatOp::Damage),
            Self::Heal => Some(ThreatOp::Heal),
            Self::Taunt => Some(ThreatOp::Taunt),
            Self::Forget => Some(ThreatOp::Forget),
            Self::Evade => Some(ThreatOp::Evade),
            Self::Load => Some(ThreatOp::Load),
            Self::Step | Self::Save | Self::Status | Self::Config | Self::Preview => None,
        }
    }

    /// The keys that it needs, and those that it may have besides `op` and `instance`.
    pub(crate) fn keys(self) -> (&'static [&'static str], &'static [&'static str]) {
        match self {
            Self::Create => (&["instance"], &["preset"]),
            Self::Engage => (&["enemy", "actor"], &["melee"]),
            Self::Damage => (&["enemy", "actor"], &["amount", "sequence"]),
            Self::Heal => (&["actor", "beneficiary"], &["amount", "sequence"]),
            Self::Taunt => (&["enemy", "actor", "frames"], &[]),
            Self::Forget => (&["actor"], &[]),
            Self::Evade => (&["enemy"], &[]),
            Self::Status => (&[], &["enemy"]),
            Self::Preview => (&[], &["enemy", "actor", "beneficiary", "amount", "frames", "melee", "sequence"]),
            Self::Remove | Self::Step | Self::Save | Self::Load | Self::Config => (&[], &[]),
        }
    }
}
