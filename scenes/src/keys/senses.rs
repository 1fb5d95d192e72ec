//! An agent's `sight`, `hearing`, `awareness`, `stare` and `radio`.

use hulldown::{Awareness, Hearing, Radio, Sight, Stare};
use schemars::JsonSchema;
use serde::Deserialize;

use super::copy_given;
use super::numbers::{Cone, Point, Reach, Seconds, Share, StareAngle, StareTime};
use crate::document::OrFalse;

/// How an agent sees.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "sight")]
pub(crate) struct SightKeys {
    /// The greatest distance from the eye to the nearest point of a target. Default: 30.
    range: Option<Reach>,
    /// If greater than `range`, how far a target that is already sensed is kept. Default: as `range`.
    lose_range: Option<OrFalse<Reach>>,
    /// The full angle of the cone, in degrees. Default: 360.
    fov: Option<Cone>,
    /// If given, `fov` limits bearing alone and this limits elevation.
    vertical_fov: Option<OrFalse<Cone>>,
    /// Nearer than this the cone does not apply. Default: 0.
    near: Option<Reach>,
    /// False sees through obstacles. Default: true.
    line_of_sight: Option<bool>,
    /// The eye's offset in the body's frame. Default: [0, 0, 0].
    eye: Option<Point>,
    /// Seconds between scans; 0 is every tick. Default: 0.
    interval: Option<Seconds>,
}

impl SightKeys {
    pub(super) fn apply(&self, sight: &mut Sight) {
        copy_given!(self, sight, range, lose_range, near, line_of_sight, eye, interval);
        copy_given!(self, sight, fov => fov_degrees, vertical_fov => vertical_fov_degrees);
    }
}

/// How an agent hears.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "hearing")]
pub(crate) struct HearingKeys {
    /// How far a noise of loudness 1 is heard. Default: 30.
    range: Option<Reach>,
    /// Multiplies the range when something solid stands between. Default: 0.5.
    muffle: Option<Share>,
}

impl HearingKeys {
    pub(super) fn apply(&self, hearing: &mut Hearing) {
        copy_given!(self, hearing, range, muffle);
    }
}

/// How an agent comes to know what it senses.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "awareness")]
pub(crate) struct AwarenessKeys {
    /// Seconds in full view that fill the meter. Default: 1.
    detect_time: Option<Seconds>,
    /// Seconds out of view that drain a full meter. Default: 4.
    decay_time: Option<Seconds>,
    /// The level of the meter at which it grows suspicious. Default: 0.3.
    suspicious_at: Option<Share>,
    /// Seconds without news after which it forgets. Default: 5.
    forget_after: Option<Seconds>,
    /// Everyone who passes its filter counts as detected. Default: false.
    always_aware: Option<bool>,
}

impl AwarenessKeys {
    pub(super) fn apply(&self, awareness: &mut Awareness) {
        copy_given!(self, awareness, detect_time, decay_time, suspicious_at, forget_after, always_aware);
    }
}

/// How an agent feels its target's aim.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "stare")]
pub(crate) struct StareKeys {
    /// An aim within so many degrees runs the timer; from 5 to 90. Default: 15.
    half_angle: Option<StareAngle>,
    /// Seconds that complete a stare; from 0.1 to 10. Default: 3.
    time: Option<StareTime>,
    /// Seconds between readings; 0 is every tick. Default: 0.1.
    interval: Option<Seconds>,
    /// Whether it is on; the `stare` command switches it. Default: true.
    enabled: Option<bool>,
}

impl StareKeys {
    pub(super) fn apply(&self, stare: &mut Stare) {
        copy_given!(self, stare, half_angle => half_angle_degrees, time, interval, enabled);
    }
}

/// How an agent tells its friends.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "radio")]
pub(crate) struct RadioKeys {
    /// How far its signals carry. Default: no limit.
    range: Option<OrFalse<Reach>>,
    /// Seconds between signals while it senses its target. Default: 1.
    every: Option<Seconds>,
}

impl RadioKeys {
    pub(super) fn apply(&self, radio: &mut Radio) {
        copy_given!(self, radio, range, every);
    }
}
