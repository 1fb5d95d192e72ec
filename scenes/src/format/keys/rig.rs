//! The keys of a scripted agent that turns freely, or has several shapes.

use schemars::JsonSchema;
use serde::Deserialize;

use super::agent::Waypoint;
use super::numbers::{Degrees, Point, Seconds};
use super::words::{Name, Reference};
use crate::format::document::Located;

/// Those of the agent itself, apart from `parts`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RigKeys {
    /// How it is turned at which times, in place of `facing`.
    #[serde(default)]
    pub(crate) turns: Vec<TurnKeys>,
    /// Further bodies that move on it, such as a turret or a head.
    #[serde(default)]
    pub(crate) limbs: Vec<LimbKeys>,
}

/// A rotation at one time. Between two of these it turns the shorter way.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "turn")]
pub(crate) struct TurnKeys {
    /// When, in seconds from the start of the scene.
    #[serde(default)]
    pub(crate) at: Located<Seconds>,
    /// Degrees about X, then Y, then Z.
    pub(crate) rotation: [Degrees; 3],
}

/// A further body of a scripted agent.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "limb")]
pub(crate) struct LimbKeys {
    /// What `parts` call it. It takes the place of the agent's mount of that name, if there is one.
    pub(crate) name: Located<Name>,
    /// Where it is at which times, in the agent's frame. Default: at the agent's origin.
    pub(crate) path: Option<Located<Vec<Waypoint>>>,
    /// How it is turned at which times, in the agent's frame.
    #[serde(default)]
    pub(crate) turns: Vec<TurnKeys>,
    /// Whether the agent's `sight` is mounted on it. Default: false.
    #[serde(default)]
    pub(crate) has_eye: bool,
}

/// Those of an entry of `parts`, apart from its shape.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PartKeys {
    /// The limb that carries it. Default: the agent itself.
    pub(crate) on: Option<Reference>,
    /// Where it is on that. Default: [0, 0, 0].
    pub(crate) position: Option<Point>,
    /// Degrees about X, then Y, then Z.
    pub(crate) rotation: Option<[Degrees; 3]>,
    /// When it appears, in seconds from the start of the scene. Default: with the agent.
    #[serde(default)]
    pub(crate) from: Seconds,
    /// When it disappears. Default: never.
    pub(crate) until: Option<Located<Seconds>>,
}
