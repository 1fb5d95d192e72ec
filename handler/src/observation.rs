//! Things that an agent notices and would never fight.

use std::sync::Arc;

use hulldown_core::{AgentId, Vec3};
use serde::{Deserialize, Serialize};

/// What is seen outranks any noise of the same tick, whose strength is at most 1.
pub(crate) const RANK_OF_SIGHT: f32 = 2.0;

/// Something that an agent has noticed, such as a body, a stain or a falling bottle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Observation {
    /// Where it was.
    pub position: Vec3,
    /// The agent that was seen, or the maker of the noise.
    pub other: Option<AgentId>,
    /// The tag of the clue or the noise.
    pub tag: Option<Arc<str>>,
    /// How strong the noise was, from 0 to 1. `None` for something seen.
    pub strength: Option<f32>,
}

impl Observation {
    /// Something seen at `position`.
    pub fn at(position: Vec3) -> Self {
        Self { position, other: None, tag: None, strength: None }
    }

    /// The agent that was seen, or the maker of the noise.
    #[must_use]
    pub fn other(self, other: impl Into<Option<AgentId>>) -> Self {
        Self { other: other.into(), ..self }
    }

    /// The tag of the clue or the noise.
    #[must_use]
    pub fn tag(self, tag: impl Into<Option<Arc<str>>>) -> Self {
        Self { tag: tag.into(), ..self }
    }

    /// Makes it a noise of that strength, from 0 to 1.
    #[must_use]
    pub fn strength(self, strength: impl Into<Option<f32>>) -> Self {
        Self { strength: strength.into(), ..self }
    }

    pub(crate) fn rank(&self) -> f32 {
        self.strength.unwrap_or(RANK_OF_SIGHT)
    }
}
