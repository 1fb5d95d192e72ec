//! `[[obstacle]]`, and the shapes that obstacles and agents share.

use std::fmt;

use hulldown::rapier3d::glamx::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};

use super::navigation::DoorWord;
use super::numbers::{Amount, Coordinate, Degrees, Point, Seconds, Share, Size};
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
    /// How much each metre of it dims sight, as foliage and smoke do. It cannot be a mesh or a heightfield.
    pub(crate) density: Option<Located<Amount>>,
    /// Labels, such as "smoke", that a sight's `sees_through` can list.
    #[serde(default)]
    pub(crate) tags: Vec<Name>,
    /// What the range of a listener is multiplied by behind it. Default: the listener's `muffle`.
    pub(crate) muffle: Option<Share>,
    /// When it appears, in seconds. Default: 0.
    pub(crate) spawn_at: Option<Seconds>,
    /// Makes it a door, in this state at first. An open one is not there. It needs a `name`.
    pub(crate) door: Option<Located<DoorWord>>,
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

/// The keys that give an obstacle or an agent its shape.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShapeKeys {
    /// A box of this full size along X, Y and Z.
    pub(crate) r#box: Option<[Size; 3]>,
    /// A ball of this radius.
    pub(crate) ball: Option<Size>,
    /// An upright capsule: its radius, and its full height with both caps.
    pub(crate) capsule: Option<Located<[Size; 2]>>,
    /// An upright cylinder: its radius and its full height.
    pub(crate) cylinder: Option<[Size; 2]>,
    /// Endless ground, solid below its position.
    #[serde(default)]
    pub(crate) plane: bool,
    /// Terrain, centred on its position.
    pub(crate) heightfield: Option<Located<HeightfieldKeys>>,
    /// An .obj, .gltf, .glb or .map file, relative to the scene file.
    pub(crate) mesh: Option<Located<String>>,
    /// Multiplies a mesh's size: one number, or one for each of the file's axes. Default: 1, or 1/32 for a .map.
    pub(crate) scale: Option<Located<Scale>>,
    /// Which of a mesh's axes points up. Default: "y", or "z" for a .map.
    pub(crate) up: Option<Located<Up>>,
    /// Gives a .map the axes and the scale that this importer gives it, instead of `up`.
    pub(crate) convention: Option<Located<ConventionWord>>,
    /// Whether a mesh's hidden nodes, colliders, triggers, tool brushes and names such as "sky-noimp" say what is a wall. Default: true.
    pub(crate) hints: Option<Located<bool>>,
}

impl ShapeKeys {
    /// The keys of which only one may be given.
    pub(crate) const KINDS: [&str; 7] = ["box", "ball", "capsule", "cylinder", "plane", "heightfield", "mesh"];
    /// The keys that go with `mesh`.
    pub(crate) const MESH_OPTIONS: [&str; 4] = ["scale", "up", "convention", "hints"];
}

/// A grid of heights: given row by row, made of round hills, or both added together.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "heightfield")]
pub(crate) struct HeightfieldKeys {
    /// Its extent along X and Z.
    pub(crate) size: [Size; 2],
    /// Rows from −Z to +Z, each with heights from −X to +X.
    pub(crate) heights: Option<Vec<Located<Vec<Coordinate>>>>,
    /// Cells along each side, when there are no `heights`. Default: 64.
    pub(crate) cells: Option<Located<u32>>,
    /// Smooth mounds and hollows.
    #[serde(default)]
    pub(crate) hills: Vec<Hill>,
}

/// A smooth round mound.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "hill")]
pub(crate) struct Hill {
    /// Its middle as [x, z], from the heightfield's position.
    pub(crate) position: [Coordinate; 2],
    /// How far its foot is from its middle.
    pub(crate) radius: Size,
    /// Its height; below 0 it is a hollow.
    pub(crate) height: Coordinate,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum Up {
    #[default]
    Y,
    Z,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum ConventionWord {
    BevyTrenchbroom,
    FuncGodot,
}

#[derive(Clone, Copy, Debug, JsonSchema)]
#[schemars(untagged, inline)]
pub(crate) enum Scale {
    Uniform(Coordinate),
    PerAxis(Point),
}

impl Scale {
    pub(crate) fn factors(self) -> Vec3 {
        match self {
            Self::Uniform(factor) => Vec3::splat(factor.0),
            Self::PerAxis(factors) => factors.0,
        }
    }
}

impl<'de> Deserialize<'de> for Scale {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader;

        impl<'de> Visitor<'de> for Reader {
            type Value = Scale;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a number or a list of 3 numbers")
            }

            fn visit_i64<E: Error>(self, factor: i64) -> Result<Scale, E> {
                self.visit_f64(factor as f64)
            }

            fn visit_f64<E: Error>(self, factor: f64) -> Result<Scale, E> {
                factor.try_into().map(Scale::Uniform).map_err(E::custom)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Scale, A::Error> {
                let factors = Vec::<Coordinate>::deserialize(SeqAccessDeserializer::new(list))?;
                let three = <[Coordinate; 3]>::try_from(&factors[..]);
                three.map(|three| Scale::PerAxis(three.into())).map_err(|_| Error::invalid_length(factors.len(), &self))
            }
        }

        deserializer.deserialize_any(Reader)
    }
}
