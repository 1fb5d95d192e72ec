use std::fmt;
use std::ops::BitOr;

use serde::{Deserialize, Serialize};

use crate::teams::{Regard, Relation};
use crate::terms::Life;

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
    pub(crate) const NAMES: [(Self, &'static str); 6] = [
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
