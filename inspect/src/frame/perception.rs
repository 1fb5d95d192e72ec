//! Lamps, clues, sounds and tracks in a frame.

use std::time::Duration;

use hulldown_ai::internal::omit;
use hulldown_core::AgentId;
use hulldown_handler::TrackSource;
use hulldown_sensors::{Clue, ClueId, Light, LightId, Noise};
use rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

/// All the light there is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Lighting {
    /// The light that is everywhere, from 0 to 1.
    pub ambient: f32,
    /// Every lamp, torch and sun.
    pub lamps: Vec<Lamp>,
}

impl Default for Lighting {
    fn default() -> Self {
        Self { ambient: 1.0, lamps: Vec::new() }
    }
}

/// One light.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lamp {
    /// Its id.
    pub id: LightId,
    /// Its settings. A carried one's position is in its carrier's frame.
    pub settings: Light,
}

impl Lamp {
    /// Its name, or else a word for its kind.
    pub fn label(&self) -> &str {
        self.settings.name.as_deref().unwrap_or(if self.settings.direction.is_some() { "the sun" } else { "a lamp" })
    }
}

/// A clue that is there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClueFrame {
    /// Its id.
    pub id: ClueId,
    /// Its settings.
    pub settings: Clue,
    /// Those who have noticed it, in agent order.
    pub noticed_by: Vec<AgentId>,
}

impl ClueFrame {
    /// Its name, or else its tag.
    pub fn label(&self) -> &str {
        self.settings.name.as_ref().unwrap_or(&self.settings.tag)
    }
}

/// A noise, with or without a maker, for a second after it was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SoundFrame {
    /// When it was made.
    pub time: Duration,
    /// Its maker, tag and loudness. It has a position.
    pub sound: Noise,
    /// How far it carried in the open, to the keenest ear among the agents.
    pub reach: f32,
    /// Those who heard or noticed it.
    pub listeners: Vec<Listener>,
    /// Whether it comes from a recording that does not say who heard it.
    #[serde(default)]
    pub lacks_listeners: bool,
}

/// An agent that heard or noticed a noise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listener {
    /// Who it is.
    pub agent: AgentId,
    /// From 0 at the edge of earshot to 1 at the ear.
    pub strength: f32,
    /// Where its ear was.
    pub ear: Vec3,
    /// The corners of the noise's way round walls, from the ear on. None if it came straight.
    pub corners: Vec<Vec3>,
}

/// What an agent remembers of another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrackFrame {
    /// Who is remembered.
    pub agent: AgentId,
    /// How the latest news came.
    pub source: TrackSource,
    /// When it came.
    pub time: Duration,
    /// Where the other was then.
    pub position: Vec3,
    /// Its velocity then.
    pub velocity: Vec3,
    /// The damage that it has done to the agent.
    pub damage: f32,
    /// The radius about its [predicted position](Self::predicted_position) that holds the true position 95 times in 100.
    #[serde(default, skip_serializing_if = "omit::default")]
    pub uncertainty: f32,
}

impl TrackFrame {
    /// Where the other would be at that time, had it kept its velocity.
    pub fn predicted_position(&self, time: Duration) -> Vec3 {
        self.position + self.velocity * time.saturating_sub(self.time).as_secs_f32()
    }
}
