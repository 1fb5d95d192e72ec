use std::fmt;
use std::ops::BitOr;

use serde::{Deserialize, Serialize};

use crate::{AgentId, Life, Member, Regard, Relation, Roster};

/// Whom an agent senses and targets: flags for life and for side, joined with `|`.
///
/// Another agent passes if it matches a flag of each group that has any. The default is living opponents.
///
/// ```
/// # use hulldown_core::Filter;
/// let medic = Filter::DYING | Filter::ALLY;
/// assert!(medic.contains(Filter::ALLY) && medic != Filter::default());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Filter(u8);

impl Filter {
    /// No flags, so everyone passes.
    pub const ANYONE: Self = Self(0);
    /// Those who live.
    pub const LIVING: Self = Self(1);
    /// Those who are dying.
    pub const DYING: Self = Self(2);
    /// The dead.
    pub const DEAD: Self = Self(4);
    /// Those whom the agent may fight.
    pub const OPPONENT: Self = Self(8);
    /// Those whom the agent regards as friendly.
    pub const ALLY: Self = Self(16);
    /// Those who are neither opponents nor allies.
    pub const BYSTANDER: Self = Self(32);

    const LIVES: u8 = Self::LIVING.0 | Self::DYING.0 | Self::DEAD.0;
    const SIDES: u8 = Self::OPPONENT.0 | Self::ALLY.0 | Self::BYSTANDER.0;
    const NAMES: [(Self, &'static str); 6] = [
        (Self::LIVING, "living"),
        (Self::DYING, "dying"),
        (Self::DEAD, "dead"),
        (Self::OPPONENT, "opponent"),
        (Self::ALLY, "ally"),
        (Self::BYSTANDER, "bystander"),
    ];

    /// Whether it has every one of `flags`.
    pub fn contains(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }

    /// Whether the life flags let `life` through.
    #[inline]
    pub fn admits_life(self, life: Life) -> bool {
        let flag = match life {
            Life::Living => Self::LIVING,
            Life::Dying => Self::DYING,
            Life::Dead => Self::DEAD,
        };
        self.admits(flag, Self::LIVES)
    }

    /// Whether the side flags let through one who is so regarded.
    #[inline]
    pub fn admits_side(self, regard: Regard) -> bool {
        let others = if regard.relation == Relation::Friendly { Self::ALLY } else { Self::BYSTANDER };
        self.admits(if regard.may_fight { Self::OPPONENT } else { others }, Self::SIDES)
    }

    /// The words for its flags in scene files.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        Self::NAMES.into_iter().filter(move |(flag, _)| self.contains(*flag)).map(|(_, name)| name)
    }

    #[inline]
    fn admits(self, flag: Self, group: u8) -> bool {
        self.0 & group == 0 || self.0 & flag.0 != 0
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::LIVING | Self::OPPONENT
    }
}

impl BitOr for Filter {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Debug for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}

/// A game's own say in who passes a filter. Its one answer serves sensors, awareness, pools and selectors alike.
///
/// Closures are filters too. It is called often, from any thread, and must give the same answer to the same roster.
pub trait CustomFilter: Send + Sync + 'static {
    /// Whether the other passes. To narrow the flags, join with [`FilterContext::passes_flags`].
    fn passes(&self, context: &FilterContext<'_>) -> bool;
}

impl<F: Fn(&FilterContext<'_>) -> bool + Send + Sync + 'static> CustomFilter for F {
    fn passes(&self, context: &FilterContext<'_>) -> bool {
        self(context)
    }
}

/// The pair that a [`CustomFilter`] is asked about.
pub struct FilterContext<'a> {
    agent: &'a Member,
    other: &'a Member,
    regard: Regard,
    passes_flags: bool,
}

impl<'a> FilterContext<'a> {
    /// Whose filter this is.
    pub fn agent(&self) -> &'a Member {
        self.agent
    }

    /// Who asks to pass.
    pub fn other(&self) -> &'a Member {
        self.other
    }

    /// How the agent regards the other.
    pub fn regard(&self) -> Regard {
        self.regard
    }

    /// The answer of the agent's [`Filter`] flags.
    pub fn passes_flags(&self) -> bool {
        self.passes_flags
    }
}

/// The little of an agent that filters read, small enough to copy into a batch.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub agent: AgentId,
    pub team: Option<u8>,
    pub life: Life,
    pub player: bool,
}

/// One agent's filter, looked up once to be asked about many.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Gate<'a> {
    pub(crate) roster: &'a Roster,
    pub(crate) member: &'a Member,
    pub(crate) custom: Option<&'a dyn CustomFilter>,
}

impl Gate<'_> {
    /// Whether `other` exists and passes.
    #[inline]
    pub fn passes(&self, other: AgentId) -> bool {
        self.roster.get(other).is_some_and(|other| self.admits(other.standing()))
    }

    /// Whether the agent of that standing passes.
    #[inline]
    pub fn admits(&self, other: Standing) -> bool {
        let (own, profile) = (self.member.standing(), self.member.profile());
        if other.agent == own.agent {
            return false;
        }
        if self.member.exception == Some((other.agent, other.life)) {
            return true;
        }
        let regard = profile.rules.regard(own, other);
        let passes_flags = profile.filter.admits_life(other.life) && profile.filter.admits_side(regard);
        let Some(custom) = self.custom else { return passes_flags };
        let ask = |other| custom.passes(&FilterContext { agent: self.member, other, regard, passes_flags });
        self.roster.get(other.agent).is_some_and(ask)
    }

    /// Whether the answer depends on the other's team, life and `player` alone, the agent itself aside. A batch can then
    /// ask once for all who share those.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.custom.is_none() && self.member.exception.is_none() && self.member.profile().rules.fight_only.is_none()
    }

    /// Whether a game's own code has the last word.
    pub fn is_custom(&self) -> bool {
        self.custom.is_some()
    }
}
