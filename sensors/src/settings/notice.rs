//! What a game says about clues, and about what an agent notices.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::declared::Declared;
use hulldown_core::{AgentId, Error, Filter, Life, Regard, Roster, settings};
use rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::geometry::FAR;

settings! {
    /// What an agent notices without fighting it. None of it is sensed, feeds a meter or becomes a target.
    ///
    /// ```
    /// # use hulldown_core::Filter;
    /// let notice = hulldown_sensors::Notice::new().filter(Filter::DEAD | Filter::ALLY).tags(["blood", "shot"]);
    /// assert!(notice.has_tag("blood") && !notice.has_tag("crumbs"));
    /// ```
    pub struct Notice in "notice" {
        /// The agents that it notices by sight, among those who fail its own filter: each once, and again after its
        /// life has changed. Default: nobody.
        filter(into): Option<Filter> = None => Key::plain(),
        /// The tags of the clues that it notices by sight, and of the noises that it notices although their maker fails
        /// its own filter. `*` stands for every tag. Default: none.
        tags(each Arc<str>): Vec<Arc<str>> = Vec::new() => Key::plain(),
    }
}

impl Notice {
    /// Whether it lists `tag`.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| **own == *tag || &**own == "*")
    }

    /// Whether its filter lets through one of that life, who is so regarded.
    pub fn looks_out_for(&self, life: Life, regard: Regard) -> bool {
        self.filter.is_some_and(|filter| filter.admits_life(life) && filter.admits_side(regard))
    }

    /// Whether an agent with these settings would notice `other` on seeing it: that one passes this filter, and fails
    /// the agent's own.
    pub(crate) fn admits(&self, roster: &Roster, agent: AgentId, other: AgentId) -> bool {
        let other_and_regard = roster.get(other).zip(roster.regard(agent, other));
        agent != other
            && other_and_regard.is_some_and(|(other, regard)| self.looks_out_for(other.profile().life, regard))
            && !roster.passes(agent, other)
    }
}

/// Names one clue for ever. Ids compare in the order in which the clues were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ClueId(pub(crate) u64);

settings! {
    /// Something to be noticed by sight, such as a stain or an open door. It is one point, with no body.
    pub struct Clue in "clue" {
        /// What events and explanations call it. Default: none.
        name(some Arc<str>): Option<Arc<str>> = None,
        /// Each agent whose [`Notice`] lists this notices it once. It must be given.
        tag(into): Arc<str> = "".into() => Key::plain(),
        /// Where it is. Default: the origin.
        position(into): Vec3 = Vec3::ZERO => Key::metres().within(0.0, FAR as f64),
        /// For how long it is there, from its first tick. Default: for ever.
        lasts(into): Option<Duration> = None => Key::seconds(),
    }
}

impl Clue {
    /// Refuses a setting that is out of its range, and a clue without a tag.
    pub fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        if self.tag.is_empty() {
            Err(Error::invalid("clue.tag", "a clue needs one, or nobody can notice it"))
        } else {
            Ok(())
        }
    }
}
