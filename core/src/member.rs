use std::sync::Arc;

use glam::Vec3;

use crate::id::AgentId;
use crate::profile::{Placement, Profile};
use crate::random::Random;
use crate::teams::{FilterKey, Regard};
use crate::terms::Life;

/// One agent on the [`Roster`](crate::Roster).
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub(crate) id: AgentId,
    pub(crate) profile: Profile,
    pub(crate) placement: Option<Placement>,
    pub(crate) aim: Option<Vec3>,
    pub(crate) random: Random,
    pub(crate) values: Vec<(Arc<str>, f32)>,
    /// The assigned target, which passes whatever the filter says, as long as its life stays this.
    pub(crate) exception: Option<(AgentId, Life)>,
}

impl Member {
    /// Its id.
    #[inline]
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// Its team, life, filter and the like.
    #[inline]
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Whether it senses, chooses and acts.
    #[inline]
    pub fn is_living(&self) -> bool {
        self.profile.life == Life::Living
    }

    /// Where it is. `None` until the world is first read, and while its pose is not finite.
    #[inline]
    pub fn placement(&self) -> Option<&Placement> {
        self.placement.as_ref()
    }

    /// The direction that it aims in, of length 1: the one that the game set, or else its facing.
    pub fn aim(&self) -> Option<Vec3> {
        self.aim.or(self.placement.map(|placement| placement.facing))
    }

    /// The agent that passes its filter by order, whatever its flags and rules say.
    pub fn exception(&self) -> Option<AgentId> {
        self.exception.map(|(agent, _)| agent)
    }

    /// Its random stream as it stands. To draw from it, use [`Roster::random`](crate::Roster::random).
    pub fn random(&self) -> &Random {
        &self.random
    }

    /// A value that the game supplied, such as `health`.
    pub fn value(&self, name: &str) -> Option<f32> {
        self.values().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    /// Every value that the game supplied, in the order in which they were first set.
    pub fn values(&self) -> impl Iterator<Item = (&str, f32)> {
        self.values.iter().map(|(name, value)| (&**name, *value))
    }

    #[inline]
    pub(crate) fn set_placement(&mut self, placement: Option<Placement>) {
        self.placement = placement.filter(|at| at.position.is_finite() && at.centre.is_finite());
    }
}

/// What Hulldown's other crates read of a [`Member`].
pub trait MemberExt {
    /// What filters read of it.
    fn filter_key(&self) -> FilterKey;

    /// How it regards the agent with that key.
    fn regard(&self, other: FilterKey) -> Regard;

    /// Its [values](Member::values), with names that can be shared.
    fn shared_values(&self) -> &[(Arc<str>, f32)];
}

impl MemberExt for Member {
    #[inline]
    fn regard(&self, other: FilterKey) -> Regard {
        self.profile.rules.regard(self.filter_key(), other)
    }

    #[inline]
    fn shared_values(&self) -> &[(Arc<str>, f32)] {
        &self.values
    }

    #[inline]
    fn filter_key(&self) -> FilterKey {
        FilterKey { agent: self.id, team: self.profile.team, life: self.profile.life, player: self.profile.player }
    }
}
