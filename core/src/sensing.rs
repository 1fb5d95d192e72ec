//! What the lists of a tick say about agents that have several sensors, beyond who senses whom.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::id::AgentId;

/// How one contact is sensed. The default is that of a plain sight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContactDetail {
    /// A bit for each of the observer's sensors that has exactly this contact, by the sensor's place among them.
    pub sensors: u32,
    /// Only the sense of touch has it.
    pub is_felt: bool,
    /// Set if a sensor that sweeps is passing over the other.
    pub pass: Option<BeamPass>,
}

impl ContactDetail {
    /// That of a contact which these sensors have, none of which sweeps.
    #[inline]
    pub fn of(sensors: u32) -> Self {
        Self { sensors, is_felt: false, pass: None }
    }
}

impl Default for ContactDetail {
    fn default() -> Self {
        Self::of(1)
    }
}

/// The timing of a spinning or scanning sensor, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BeamPass {
    /// The time since the beam last pointed this way, which is what a first pass counts for.
    pub gap: f32,
    /// The longest time until the next pass.
    pub period: f32,
}

/// What a sensor with an error, or a receiver, has measured of another agent on one scan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measurement {
    /// Whose sensor it is.
    pub by: AgentId,
    /// The name of the sensor.
    pub sensor: Arc<str>,
    /// Who is measured.
    pub about: AgentId,
    /// Where the sensor was.
    pub from: Vec3,
    /// The measured direction, of length 1.
    pub direction: Vec3,
    /// The measured distance in metres. A receiver has none.
    pub range: Option<f32>,
    /// The standard deviation of that, in metres.
    pub range_error: f32,
    /// The standard deviation of the bearing, in radians.
    pub bearing_error: f32,
}
