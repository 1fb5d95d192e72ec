use std::fmt;
use std::sync::Arc;

use hulldown_core::internal::Plugins;
use hulldown_core::{AwarenessState, Error};
use serde::{Deserialize, Serialize};

const MAX_WRAPPERS: usize = 16;

/// How a handler picks among its candidates. Every tie goes to the earlier agent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Selector {
    /// The nearest.
    #[default]
    Closest,
    /// The earliest registered; of sensed candidates, the earliest agent.
    First,
    /// The one that the fewest other agents are on. On a tie the current target wins.
    Balanced,
    /// One at random, from the agent's own stream.
    Random,
    /// The first with a tag. See [`Selector::fixed`].
    #[non_exhaustive]
    Fixed {
        /// The tag; an empty one picks nobody.
        tag: Arc<str>,
        /// Whether a target that loses the tag is kept.
        keep_untagged: bool,
    },
    /// Another selector, offered only those who are known well enough. See [`Selector::aware`].
    #[non_exhaustive]
    Aware {
        /// How well they must be known.
        at_least: AwarenessState,
        /// What picks among them.
        then: Box<Selector>,
    },
    /// The choice of the agent's threat table, followed on every tick.
    Threat,
    /// Nobody, not even from a report: targets come from orders alone.
    Manual,
    /// The [`CustomSelector`](crate::CustomSelector) that is registered under this name.
    Custom(Arc<str>),
}

impl Selector {
    /// Picks the first with `tag`, else nobody. A target that loses the tag is kept.
    pub fn fixed(tag: &str) -> Self {
        Self::Fixed { tag: tag.into(), keep_untagged: true }
    }

    /// Like [`fixed`](Self::fixed), but a target that loses the tag is lost.
    pub fn fixed_while_tagged(tag: &str) -> Self {
        Self::Fixed { tag: tag.into(), keep_untagged: false }
    }

    /// For pool agents: offers `then` only those known `at_least` that well. A target that falls below is forgotten.
    ///
    /// On an agent without awareness it offers everyone, with one warning.
    pub fn aware(at_least: AwarenessState, then: Self) -> Self {
        Self::Aware { at_least, then: Box::new(then) }
    }

    /// The [`CustomSelector`](crate::CustomSelector) that is registered under `name`.
    pub fn custom(name: &str) -> Self {
        Self::Custom(name.into())
    }

    /// This selector, then each that it wraps.
    fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |layer| if let Self::Aware { then, .. } = layer { Some(then) } else { None })
    }

    /// The selector inside all wrappers.
    #[inline]
    pub(crate) fn innermost(&self) -> &Self {
        self.layers().last().unwrap_or(self)
    }

    /// How well its wrappers ask that a candidate be known.
    pub(crate) fn awareness_needed(&self) -> AwarenessState {
        let asked = self
            .layers()
            .filter_map(|layer| if let Self::Aware { at_least, .. } = layer { Some(*at_least) } else { None });
        asked.max().unwrap_or_default()
    }

    pub(crate) fn check<T: ?Sized>(&self, custom: &Plugins<T>) -> Result<(), Error> {
        if self.layers().nth(MAX_WRAPPERS + 1).is_some() {
            return Err(Error::invalid("target.selector", format!("wrappers nest at most {MAX_WRAPPERS} deep")));
        }
        match self.innermost() {
            Self::Custom(name) => custom.require("selector", name).map(drop),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Closest => f.write_str("closest"),
            Self::First => f.write_str("first"),
            Self::Balanced => f.write_str("balanced"),
            Self::Random => f.write_str("random"),
            Self::Fixed { tag, .. } => write!(f, "fixed on \"{tag}\""),
            Self::Aware { at_least, then } => write!(f, "{then} of those at least {at_least}"),
            Self::Threat => f.write_str("threat"),
            Self::Manual => f.write_str("manual"),
            Self::Custom(name) => f.write_str(name),
        }
    }
}
