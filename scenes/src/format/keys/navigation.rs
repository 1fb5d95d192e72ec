//! `[[area]]`, `[[link]]` and `[[query]]`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::numbers::{Amount, Coordinate, Degrees, Length, Point, Size};
use super::words::{Name, Reference};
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
    /// How it is crossed.
    pub(crate) kind: LinkWord,
    /// Where it starts.
    pub(crate) from: Point,
    /// Where it ends.
    pub(crate) to: Point,
    /// Whether it also leads back. Default: true, but for a drop.
    pub(crate) both_ways: Option<bool>,
    /// The radius of the largest body that may use it. Default: 1.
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

/// A search for a good place to be, which a brain uses as `go_to_best(name)`. It needs a `radius` or `rings`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "query")]
pub(crate) struct QueryKeys {
    /// What brains call it.
    pub(crate) name: Reference,
    /// Round whom the points lie. Default: "self".
    pub(crate) around: Option<GroupWord>,
    /// The points fill a disc of this radius.
    pub(crate) radius: Option<Length>,
    /// The points lie on circles of these radii.
    pub(crate) rings: Option<Vec<Length>>,
    /// How many points there are in the disc, or on each ring. Default: 200, or 32.
    pub(crate) count: Option<u32>,
    /// What drops and scores the points, in this order.
    #[serde(default)]
    pub(crate) tests: Vec<Located<TestKeys>>,
}

/// A reading at each point. It drops the point with `min` or `max`, and scores it with a curve.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "test")]
pub(crate) struct TestKeys {
    /// What it reads.
    pub(crate) measure: MeasureWord,
    /// Of whom. Default: "target".
    pub(crate) of: Option<GroupWord>,
    /// How far above the ground it is looked for. Default: its full height.
    pub(crate) height: Option<Length>,
    /// It is looked for at two points this far apart. Default: 0.
    pub(crate) width: Option<Length>,
    /// A lower reading drops the point.
    pub(crate) min: Option<Coordinate>,
    /// A higher reading drops the point.
    pub(crate) max: Option<Coordinate>,
    /// [from, to]: 0 at the first reading, 1 at the second, straight between.
    pub(crate) linear: Option<Located<[f32; 2]>>,
    /// [from, to, exponent].
    pub(crate) power: Option<Located<[f32; 3]>>,
    /// [from, to, steepness]: 10 is a clear S.
    pub(crate) sigmoid: Option<Located<[f32; 3]>>,
    /// [[reading, score], …], with rising readings.
    pub(crate) piecewise: Option<Located<Vec<[f32; 2]>>>,
    /// Its weight in the mean of the scores. Default: 1.
    pub(crate) weight: Option<Amount>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum GroupWord {
    #[serde(rename = "self")]
    Asker,
    Target,
    Enemies,
    Friends,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum MeasureWord {
    Distance,
    Approach,
    PathDistance,
    Height,
    SeenBy,
    CanFire,
    Exposure,
}
