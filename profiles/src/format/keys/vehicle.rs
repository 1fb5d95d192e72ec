//! The keys of an agent that drives, besides those that its crew declares.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::numbers::{Length, Point};
use super::task::TaskKeys;
use crate::format::document::OrFalse;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct VehicleKeys {
    /// Makes it a dynamic body that drives and has a gun. Default: none.
    #[serde(default)]
    pub(crate) vehicle: OrFalse<VehicleWord>,
    /// Points that it drives round while it has no target; one point is a post. Default: it searches for an enemy.
    #[serde(default)]
    pub(crate) patrol: OrFalse<Vec<Point>>,
    /// Where it is wanted. This comes before its patrol. Default: none.
    #[serde(default)]
    pub(crate) task: OrFalse<TaskKeys>,
    /// How far from its patrol it goes while it chases, fights or searches, in metres. Default: no limit.
    #[serde(default)]
    pub(crate) leash: OrFalse<Length>,
    /// What a metre of each kind of area costs it, such as { mud = 4, road = 0.5 }. Default: 1 for each.
    #[serde(default)]
    pub(crate) costs: OrFalse<BTreeMap<String, f32>>,
    /// The kinds of area that it keeps out of, besides "forbidden".
    #[serde(default)]
    pub(crate) forbidden: OrFalse<Vec<String>>,
    /// How it travels with its platoon. Default: "line", or with a patrol "alone".
    #[serde(default)]
    pub(crate) formation: OrFalse<FormationWord>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum FormationWord {
    Line,
    Column,
    Alone,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum VehicleWord {
    Tank,
    Car,
}
