//! `[[obstacle]]`.

pub(crate) use hulldown_profiles::format::keys::shape::{ConventionWord, HeightfieldKeys, ShapeKeys, Up};
use schemars::JsonSchema;
use serde::Deserialize;

use super::agent::Waypoint;
use super::navigation::DoorWord;
use super::numbers::{Amount, Degrees, Point, Seconds, Share};
use super::words::Name;
use crate::format::document::Located;

/// Something that stands in the world. It needs one shape.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "obstacle")]
pub(crate) struct ObstacleKeys {
    /// What commands and explanations call it. Default: "obstacle 1", "obstacle 2" and so on.
    pub(crate) name: Option<Located<Name>>,
    /// Where its origin is. Default: [0, 0, 0].
    pub(crate) position: Option<Point>,
    /// Degrees counter-clockwise, seen from above.
    pub(crate) yaw: Option<Degrees>,
    /// Degrees about X, then Y, then Z, instead of `yaw`.
    pub(crate) rotation: Option<Located<[Degrees; 3]>>,
    /// Whether it stops vehicles and shells, and muffles noise. Default: true, unless it has a `density`.
    pub(crate) solid: Option<bool>,
    /// Whether it hides what is behind it. Default: as `solid`, but false if it has a `density`.
    pub(crate) blocks_sight: Option<bool>,
    /// False for a solid that shots pass through, such as a wire fence. Default: true.
    pub(crate) stops_shots: Option<bool>,
    /// How much each metre of it dims sight, as foliage and smoke do. It cannot be a mesh or a heightfield.
    pub(crate) density: Option<Located<Amount>>,
    /// The bands that its `density` dims, and that it blocks if it is not solid. Default: ["light"].
    pub(crate) dims: Option<Vec<Name>>,
    /// Labels, such as "smoke", that a sight's `sees_through` can list.
    #[serde(default)]
    pub(crate) tags: Vec<Name>,
    /// What the range of a listener is multiplied by behind it. Default: the listener's `muffle`.
    pub(crate) muffle: Option<Share>,
    /// When it appears, in seconds. Default: 0.
    pub(crate) spawn_at: Option<Seconds>,
    /// Makes it a door, in this state at first. An open one is not there. It needs a `name`.
    pub(crate) door: Option<Located<DoorWord>>,
    /// Where it is at which times, in place of its `position`. Bodies ride on it, and make way for it.
    pub(crate) path: Option<Located<Vec<Waypoint>>>,
    /// Whether the path repeats. Default: false.
    #[serde(default)]
    pub(crate) r#loop: bool,
    /// Parts of its `mesh` that are no plain wall.
    pub(crate) nodes: Option<Located<NodeKeys>>,
}

/// Nodes of a level, each by its name or a pattern with * and ?, in any letter case. A node includes its children.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
#[schemars(rename = "nodes")]
pub(crate) struct NodeKeys {
    /// They are left out.
    pub(crate) omit: Vec<Located<Name>>,
    /// They are solid, and block no sight.
    pub(crate) glass: Vec<Located<Name>>,
    /// They dim sight, and are not solid. Each connected piece is filled in to its convex hull.
    pub(crate) foliage: Vec<Located<Name>>,
    /// How much each metre of that foliage dims sight. Default: 1.
    pub(crate) density: Option<Amount>,
    /// Each is a door that is shut at first, under the node's name.
    pub(crate) doors: Vec<Located<Name>>,
}
