//! `[[query]]`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::numbers::{Amount, Coordinate, Length};
use super::words::Reference;
use crate::format::document::Located;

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
