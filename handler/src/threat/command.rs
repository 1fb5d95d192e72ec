use hulldown_core::ThreatOp;
use hulldown_core::internal::{Tagged, deserialize_tagged};
use serde::{Deserialize, Deserializer, Serialize};

/// A command on threat tables. It is applied whole or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "op", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ThreatCommand<Id> {
    /// Adds a row at 0, or changes only `melee` on an existing one.
    #[non_exhaustive]
    Engage {
        /// Whose table.
        enemy: Id,
        /// Whose row.
        actor: Id,
        /// Whether the actor challenges at the melee threshold, and not the ranged one.
        melee: bool,
    },
    /// Adds threat for an actor that is engaged.
    #[non_exhaustive]
    Damage {
        /// Whose table.
        enemy: Id,
        /// Whose row.
        actor: Id,
        /// The threat to add.
        amount: f64,
        /// Guards against a message that comes twice; `None` takes the next number.
        sequence: Option<u64>,
    },
    /// Adds threat for a healer on every table that has the beneficiary, engaging it as ranged where needed.
    #[non_exhaustive]
    Heal {
        /// The healer.
        actor: Id,
        /// Who was healed.
        beneficiary: Id,
        /// The health restored.
        amount: f64,
        /// Guards against a message that comes twice; `None` takes the next number.
        sequence: Option<u64>,
    },
    /// Forces an engaged actor as the choice, in place of any older taunt.
    #[non_exhaustive]
    Taunt {
        /// Whose table.
        enemy: Id,
        /// The taunter.
        actor: Id,
        /// For how many steps, from 1 to 3,600.
        frames: u32,
    },
    /// Removes an actor from every table, with its taunts.
    #[non_exhaustive]
    Forget {
        /// Who is forgotten.
        actor: Id,
    },
    /// Drops an enemy's table.
    #[non_exhaustive]
    Evade {
        /// Whose table.
        enemy: Id,
    },
}

/// Declares a twin that reads a [`ThreatCommand`], with some more attributes for serde.
macro_rules! reader {
    ($name:ident $(, $attribute:meta)?) => {
        #[derive(Deserialize)]
        #[serde(remote = "ThreatCommand", rename = "ThreatCommand", rename_all = "snake_case" $(, $attribute)?)]
        enum $name<Id> {
            Engage { enemy: Id, actor: Id, melee: bool },
            Damage { enemy: Id, actor: Id, amount: f64, sequence: Option<u64> },
            Heal { actor: Id, beneficiary: Id, amount: f64, sequence: Option<u64> },
            Taunt { enemy: Id, actor: Id, frames: u32 },
            Forget { actor: Id },
            Evade { enemy: Id },
        }
    };
}

reader!(WithTag, tag = "op");
reader!(WithoutTag);

impl<'de, Id: Deserialize<'de>> Tagged<'de> for ThreatCommand<Id> {
    const NAME: &'static str = "ThreatCommand";

    fn with_tag<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        WithTag::deserialize(deserializer)
    }

    fn without_tag<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        WithoutTag::deserialize(deserializer)
    }
}

impl<'de, Id: Deserialize<'de>> Deserialize<'de> for ThreatCommand<Id> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserialize_tagged(deserializer)
    }
}

impl<Id> ThreatCommand<Id> {
    /// Gives `actor` a melee row on the table of `enemy`.
    pub fn engage(enemy: Id, actor: Id) -> Self {
        Self::Engage { enemy, actor, melee: true }
    }

    /// Gives `actor` a ranged row on the table of `enemy`.
    pub fn engage_ranged(enemy: Id, actor: Id) -> Self {
        Self::Engage { enemy, actor, melee: false }
    }

    /// Adds `amount` for `actor` on the table of `enemy`.
    pub fn damage(enemy: Id, actor: Id, amount: f64) -> Self {
        Self::Damage { enemy, actor, amount, sequence: None }
    }

    /// Tells that `actor` healed `beneficiary` by `amount`.
    pub fn heal(actor: Id, beneficiary: Id, amount: f64) -> Self {
        Self::Heal { actor, beneficiary, amount, sequence: None }
    }

    /// Forces `actor` on `enemy` for so many steps.
    pub fn taunt(enemy: Id, actor: Id, frames: u32) -> Self {
        Self::Taunt { enemy, actor, frames }
    }

    /// Removes `actor` from every table.
    pub fn forget(actor: Id) -> Self {
        Self::Forget { actor }
    }

    /// Drops the table of `enemy`.
    pub fn evade(enemy: Id) -> Self {
        Self::Evade { enemy }
    }

    /// Numbers a `damage` or `heal`, which is then refused unless that is above every number accepted so far. Other
    /// commands carry no number.
    #[must_use]
    pub fn numbered(mut self, number: impl Into<Option<u64>>) -> Self {
        if let Self::Damage { sequence, .. } | Self::Heal { sequence, .. } = &mut self {
            *sequence = number.into();
        }
        self
    }

    /// Its kind.
    pub fn op(&self) -> ThreatOp {
        match self {
            Self::Engage { .. } => ThreatOp::Engage,
            Self::Damage { .. } => ThreatOp::Damage,
            Self::Heal { .. } => ThreatOp::Heal,
            Self::Taunt { .. } => ThreatOp::Taunt,
            Self::Forget { .. } => ThreatOp::Forget,
            Self::Evade { .. } => ThreatOp::Evade,
        }
    }

    /// Whose table it names.
    pub fn enemy(&self) -> Option<&Id> {
        match self {
            Self::Engage { enemy, .. }
            | Self::Damage { enemy, .. }
            | Self::Taunt { enemy, .. }
            | Self::Evade { enemy } => Some(enemy),
            Self::Heal { .. } | Self::Forget { .. } => None,
        }
    }

    /// Whose row it names.
    pub fn actor(&self) -> Option<&Id> {
        match self {
            Self::Engage { actor, .. }
            | Self::Damage { actor, .. }
            | Self::Heal { actor, .. }
            | Self::Taunt { actor, .. }
            | Self::Forget { actor } => Some(actor),
            Self::Evade { .. } => None,
        }
    }

    /// Who was healed.
    pub fn beneficiary(&self) -> Option<&Id> {
        if let Self::Heal { beneficiary, .. } = self { Some(beneficiary) } else { None }
    }
}
