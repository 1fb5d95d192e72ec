//! What an agent has noticed on a tick.

use std::sync::Arc;

use hulldown_core::internal::NewEvent;
use hulldown_core::{AgentId, Event, Sense};
use rapier3d::math::Vec3;

use super::clues::Clues;
use crate::settings::ClueId;

/// A body, a clue or a noise that an agent has noticed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Noticed {
    /// Who noticed it.
    pub agent: AgentId,
    /// By what.
    pub sense: Sense,
    /// The agent that it saw, or the maker of the noise.
    pub target: Option<AgentId>,
    /// The clue that it saw.
    pub clue: Option<ClueId>,
    /// The tag of the clue or the noise.
    pub tag: Option<Arc<str>>,
    /// Where that is.
    pub position: Vec3,
    /// For a noise: from 0 at the edge of earshot to 1 at the ear.
    pub strength: Option<f32>,
    /// For a noise: where it seems to come from.
    pub from: Option<Vec3>,
    /// For a noise: its place among [`SensorManager::noises`](crate::SensorManager::noises).
    pub sound: Option<usize>,
}

impl Noticed {
    pub(super) fn by_sight(agent: AgentId, position: Vec3) -> Self {
        let (target, clue, tag, strength, from, sound) = Default::default();
        Self { agent, sense: Sense::Sight, target, clue, tag, position, strength, from, sound }
    }

    pub(crate) fn event(&self, clues: &Clues) -> Event {
        let clue = self.clue.and_then(|clue| clues.get(clue)?.name.clone());
        Event::noticed(
            self.agent,
            self.sense,
            self.target,
            clue,
            self.tag.clone(),
            self.position,
            self.strength,
            self.from,
        )
    }
}
