//! The small closed sets of words that events use.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Declares an enum whose variants are spelt the same in files, events and messages.
macro_rules! words {
    ($(#[$attribute:meta])* pub enum $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ::serde::Serialize, ::serde::Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            /// The word for it in scene files and events.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        $crate::settings!(@words $name { $($variant = $word),* });
    };
}
pub(crate) use words;

words! {
    /// Whether an agent lives. Only living agents sense, choose and act.
    #[derive(Default)]
    pub enum Life {
        /// Up and about.
        #[default]
        Living = "living",
        /// Down, but not yet dead.
        Dying = "dying",
        /// A corpse or a wreck.
        Dead = "dead",
    }
}

words! {
    /// By what an agent noticed something.
    pub enum Sense {
        /// It saw a body or a clue.
        Sight = "sight",
        /// It heard a noise.
        Hearing = "hearing",
    }
}

words! {
    /// How an agent came by its target.
    pub enum Source {
        /// Its selector picked among those it senses.
        Sensor = "sensor",
        /// A comrade told of it.
        Signal = "signal",
        /// It was hit by it.
        Hit = "hit",
        /// Its selector picked from the target pool.
        Pool = "pool",
        /// It was ordered onto it.
        Assigned = "assigned",
    }
}

words! {
    /// Why a target ended.
    pub enum LossReason {
        /// The lose timer ran out.
        Timeout = "timeout",
        /// The target is gone from the world.
        Despawned = "despawned",
        /// The target's life no longer passes the filter.
        Dead = "dead",
        /// The target no longer passes the filter for another cause, or lost its tag.
        Filtered = "filtered",
        /// Another target took its place.
        Replaced = "replaced",
        /// The agent itself stopped living, was despawned, or had its handler taken away.
        Disabled = "disabled",
        /// The target left the pool.
        Unregistered = "unregistered",
        /// An order, or a threat table without a choice, left the agent with nobody.
        Unassigned = "unassigned",
        /// Awareness of it fell below what the selector asks for.
        Forgotten = "forgotten",
    }
}

words! {
    /// Which lose timer runs.
    pub enum TimerKind {
        /// The agent sensed the target itself.
        Internal = "internal",
        /// The latest news of the target is a report or an order.
        External = "external",
    }
}

words! {
    /// How well one agent knows of another. Ordered from least to best known.
    #[derive(Default, PartialOrd, Ord)]
    pub enum AwarenessState {
        /// It knows nothing.
        #[default]
        Unaware = "unaware",
        /// It has heard or glimpsed something.
        Suspicious = "suspicious",
        /// It knows that the other is about, but does not sense it.
        Lost = "lost",
        /// It senses the other, and knows it.
        Detected = "detected",
    }
}

words! {
    /// The kind of a command on threat tables.
    pub enum ThreatOp {
        /// Makes an instance.
        Create = "create",
        /// Removes an instance.
        Remove = "remove",
        /// Adds a row.
        Engage = "engage",
        /// Adds threat to a row.
        Damage = "damage",
        /// Adds threat for a healer.
        Heal = "heal",
        /// Forces a choice.
        Taunt = "taunt",
        /// Removes an actor from every table.
        Forget = "forget",
        /// Drops an enemy's table.
        Evade = "evade",
        /// Restores saved tables.
        Load = "load",
    }
}

words! {
    /// What came of the search for a route.
    pub enum RouteStatus {
        /// It leads to its goal.
        Complete = "complete",
        /// The goal cannot be reached, and it leads as near as there is a way.
        Partial = "partial",
        /// The goal cannot be reached, and no partial route was asked for.
        NoWay = "no_way",
        /// The start is far from any ground that the body can move on.
        OffMesh = "off_mesh",
        /// The answer lies in tiles that are not built yet.
        Pending = "pending",
    }
}

words! {
    /// Why an agent gave up going somewhere.
    pub enum GiveUpReason {
        /// It has come as near as there is a way.
        NoWay = "no_way",
        /// It is not on ground that it can move on.
        OffMesh = "off_mesh",
        /// Others stood in its way for too long.
        Blocked = "blocked",
        /// It got no further along its way for too long.
        Stuck = "stuck",
        /// It cannot move at all.
        Immobile = "immobile",
    }
}

/// What a command did to threat tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ThreatResult {
    /// How many tables it touched.
    pub tables: u32,
    /// The threat that it added, over all of them.
    pub added: f64,
    /// The number under which a `damage` or `heal` was accepted.
    pub sequence: Option<u64>,
}

/// Why a command on threat tables was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ThreatRefusal {
    /// A hook cancelled it.
    #[non_exhaustive]
    Hook {
        /// The hook's id.
        by: Arc<str>,
        /// The hook's own word for why.
        reason: Arc<str>,
    },
    /// An amount is negative or not finite, frames are out of range, or the instance is unknown or exists already.
    Invalid,
    /// The sequence number is not above every one accepted so far.
    Stale,
    /// The actor has no row on that table.
    NotEngaged,
    /// There is no room for another table or row.
    Capacity,
}

impl ThreatRefusal {
    /// The word for it in events.
    pub fn reason(&self) -> &str {
        match self {
            Self::Hook { reason, .. } => reason,
            Self::Invalid => "invalid",
            Self::Stale => "stale",
            Self::NotEngaged => "not_engaged",
            Self::Capacity => "capacity",
        }
    }

    /// The id of the hook that cancelled the command, if one did.
    pub fn by(&self) -> Option<&str> {
        if let Self::Hook { by, .. } = self { Some(by) } else { None }
    }
}

impl fmt::Display for ThreatRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "threat command refused: {}", self.reason())?;
        self.by().map_or(Ok(()), |hook| write!(f, " (by hook `{hook}`)"))
    }
}

impl std::error::Error for ThreatRefusal {}

/// The refusal of the hook `by`.
pub fn hook_refusal(by: Arc<str>, reason: Arc<str>) -> ThreatRefusal {
    ThreatRefusal::Hook { by, reason }
}

words! {
    /// What a task asks of an agent.
    pub enum TaskKind {
        /// To go to a place, without stopping to fight.
        Move = "move",
        /// To go to a place, and fight only from there.
        Hold = "hold",
        /// To fight its way to a place, and clear it.
        Take = "take",
        /// To keep near another agent.
        Escort = "escort",
        /// To watch a place, and hold its fire until an enemy comes there.
        Ambush = "ambush",
    }
}
