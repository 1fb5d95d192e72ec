//! `[[agent]]` and `[defaults]`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::numbers::{Amount, Direction, Point, Seconds, Team};
use super::selector::SelectorKeys;
use super::words::{LifeWord, Name, Reference};
use crate::format::document::{Located, OrFalse};

/// Someone who senses, or can be sensed.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "agent")]
pub struct AgentKeys {
    /// What commands, events and expectations call it.
    pub name: Option<Located<Name>>,
    /// The `[[kind]]` whose keys it has, unless it gives its own.
    #[serde(default)]
    pub kind: OrFalse<Reference>,
    /// Where its origin is. Default: [0, 0, 0].
    pub position: Option<Point>,
    /// The direction of its forward. Default: [0, 0, -1].
    pub facing: Option<Direction>,
    /// The direction of its gun or camera, which others feel as a stare. Default: its facing.
    #[serde(default)]
    pub aim: OrFalse<Direction>,
    /// Where it is at which times. It goes straight between points, through anything.
    #[serde(default)]
    pub path: OrFalse<Located<Vec<Waypoint>>>,
    /// Whether the path repeats. Default: false.
    #[serde(default)]
    pub r#loop: bool,
    /// Whether it turns the way that it moves. Default: false.
    #[serde(default)]
    pub face_path: bool,
    /// Metres a second, kept from its spawn on, through anything.
    #[serde(default)]
    pub velocity: OrFalse<Located<Point>>,
    /// Its health at first, which is also the greatest. Default: 100.
    pub health: Option<Amount>,
    /// Seconds from 0 health to death. Default: 0.
    #[serde(default)]
    pub dying_time: Seconds,
    /// When it appears, in seconds. Default: 0.
    #[serde(default)]
    pub spawn_at: Seconds,
    /// Whether it is in the target pool from its spawn on. Default: false.
    #[serde(default)]
    pub registered: bool,
    /// "sentry", a tank's or a person's brain, or one that the scene defines. Default: none.
    #[serde(default)]
    pub brain: OrFalse<Reference>,
}

/// The settings that files write in a way of their own.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SettingKeys {
    /// Only living agents sense, choose and act. Default: "living".
    pub(crate) life: Option<LifeWord>,
    /// From 0 to 254; 255 or false is none. Default: none.
    pub(crate) team: Option<OrFalse<Team>>,
    /// The only agent that it fights.
    pub(crate) fight_only: Option<OrFalse<Reference>>,
}

/// The same within `target`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TargetKeys {
    /// How it chooses. Default: "closest".
    pub(crate) selector: Option<SelectorKeys>,
    /// The agent that it is assigned to at its spawn.
    #[serde(default)]
    pub(crate) initial_target: OrFalse<Reference>,
}

/// A point of a path.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "waypoint")]
pub struct Waypoint {
    /// When the agent is there, in seconds from the start of the scene.
    #[serde(default)]
    pub at: Located<Seconds>,
    /// Where it is then.
    pub position: Point,
}
