//! Noises, and the record of who heard one.

use std::sync::Arc;

use hulldown_core::{AgentId, Error, Roster};
use rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::settings::check_point;

/// Something that can be heard: a footstep, a shot, a falling bottle, an alarm.
///
/// Those whose filter its maker passes hear it. Everyone in earshot notices one without a maker. One whose maker fails a
/// listener's filter is noticed if that listener's [`Notice`](crate::Notice) lists its tag.
///
/// ```
/// # use hulldown_sensors::Noise;
/// let bottle = Noise::at([10.0, 0.0, 0.0]).tag("glass").loudness(0.5);
/// assert_eq!((bottle.maker, bottle.tag.as_deref()), (None, Some("glass")));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Noise {
    /// Who makes it, if anyone.
    pub maker: Option<AgentId>,
    /// What each listener's range is multiplied by.
    pub loudness: f32,
    /// Where it sounds, if not at the maker.
    pub position: Option<Vec3>,
    /// What kind of noise it is, such as `shot`.
    #[serde(default)]
    pub tag: Option<Arc<str>>,
}

impl Noise {
    /// A noise of loudness 1 at its maker.
    pub fn new(maker: AgentId) -> Self {
        Self { maker: Some(maker), loudness: 1.0, position: None, tag: None }
    }

    /// A noise of loudness 1 that nobody is blamed for.
    pub fn at(position: impl Into<Vec3>) -> Self {
        Self { maker: None, loudness: 1.0, position: Some(position.into()), tag: None }
    }

    /// What each listener's range is multiplied by. Default: 1.
    #[must_use]
    pub fn loudness(self, loudness: f32) -> Self {
        Self { loudness, ..self }
    }

    /// Where it sounds, such as where a thrown stone lands. Default: where the maker was when the world was last read.
    #[must_use]
    pub fn position(self, position: impl Into<Vec3>) -> Self {
        Self { position: Some(position.into()), ..self }
    }

    /// What kind of noise it is, for `notice` and for brains. Default: none.
    #[must_use]
    pub fn tag(self, tag: impl Into<Arc<str>>) -> Self {
        Self { tag: Some(tag.into()), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        Error::check_range("loudness", self.loudness, 0.0..=f32::MAX)?;
        match (self.position, self.maker) {
            (Some(position), _) => check_point("position", position),
            (None, Some(_)) => Ok(()),
            (None, None) => Err(Error::invalid("position", "a noise without a maker needs one")),
        }
    }

    /// Puts a noise that has no position where the roster has its maker.
    pub(crate) fn place(&mut self, roster: &Roster) {
        self.position = self.position.or_else(|| Some(roster.get(self.maker?)?.placement()?.position));
    }
}

/// A noise that an agent has heard, and whose maker passes its filter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heard {
    /// The listener.
    pub agent: AgentId,
    /// Who made the noise.
    pub maker: AgentId,
    /// Where it sounded.
    pub position: Vec3,
    /// From 0 at the edge of earshot to 1 at the ear.
    pub strength: f32,
    /// Where it seems to come from.
    pub from: Vec3,
    /// Its place among [`SensorManager::noises`](crate::SensorManager::noises).
    pub sound: usize,
}
