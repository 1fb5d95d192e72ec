//! `[[area]]` and `[[link]]`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::numbers::{Coordinate, Degrees, Point, Size};
use super::words::Name;
use crate::format::document::Located;

/// Ground of some kind, to which each vehicle's `costs` give a price. It needs a `box`, a `cylinder` or an `outline`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "area")]
pub(crate) struct AreaKeys {
    /// Any word, such as "road" or "mud". Nobody enters "forbidden".
    pub(crate) kind: Name,
    /// Where its middle is. Default: [0, 0, 0].
    pub(crate) position: Option<Point>,
    /// A box of this full size along X, Y and Z.
    pub(crate) r#box: Option<[Size; 3]>,
    /// Degrees counter-clockwise, seen from above.
    pub(crate) yaw: Option<Degrees>,
    /// An upright cylinder: its radius and its full height.
    pub(crate) cylinder: Option<[Size; 2]>,
    /// Corners as [x, z], from its position.
    pub(crate) outline: Option<Vec<[Coordinate; 2]>>,
    /// The full height of an outline. Default: 4.
    pub(crate) height: Option<Located<Size>>,
}

/// A way between two points that is not over the ground. Vehicles take none.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "link")]
pub(crate) struct LinkKeys {
    /// How it is crossed. With a `platform` it needs none.
    pub(crate) kind: Option<LinkWord>,
    /// The obstacle with a `path` that carries people over it. They wait for that at either end.
    pub(crate) platform: Option<Located<Name>>,
    /// Where it starts.
    pub(crate) from: Point,
    /// Where it ends.
    pub(crate) to: Point,
    /// Whether it also leads back. Default: true, but for a drop.
    pub(crate) both_ways: Option<bool>,
    /// The radius of the largest body that may use it. Default: 1, or more if that fits on its platform.
    pub(crate) max_radius: Option<Size>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum LinkWord {
    Ladder,
    Drop,
    Jump,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum DoorWord {
    Open,
    Shut,
    Locked,
}
