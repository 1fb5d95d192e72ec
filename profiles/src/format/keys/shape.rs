//! The shapes that obstacles and agents share. A profile checks them, and only a scene builds them.

use std::fmt;

use hulldown::rapier3d::glamx::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};

use super::numbers::{Coordinate, Point, Size};
use crate::format::document::Located;

/// The keys that give an obstacle or an agent its shape.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShapeKeys {
    /// A box of this full size along X, Y and Z.
    pub r#box: Option<[Size; 3]>,
    /// A ball of this radius.
    pub ball: Option<Size>,
    /// An upright capsule: its radius, and its full height with both caps.
    pub capsule: Option<Located<[Size; 2]>>,
    /// An upright cylinder: its radius and its full height.
    pub cylinder: Option<[Size; 2]>,
    /// Endless ground, solid below its position.
    #[serde(default)]
    pub plane: bool,
    /// Terrain, centred on its position.
    pub heightfield: Option<Located<HeightfieldKeys>>,
    /// An .obj, .gltf, .glb or .map file, relative to the scene file.
    pub mesh: Option<Located<String>>,
    /// Multiplies a mesh's size: one number, or one for each of the file's axes. Default: 1, or 1/32 for a .map.
    pub scale: Option<Located<Scale>>,
    /// Which of a mesh's axes points up. Default: "y", or "z" for a .map.
    pub up: Option<Located<Up>>,
    /// Gives a .map the axes and the scale that this importer gives it, instead of `up`.
    pub convention: Option<Located<ConventionWord>>,
    /// Whether a mesh's hidden nodes, colliders, triggers, tool brushes and names such as "sky-noimp" say what is a wall. Default: true.
    pub hints: Option<Located<bool>>,
}

impl ShapeKeys {
    /// The keys of which only one may be given.
    pub const KINDS: [&str; 7] = ["box", "ball", "capsule", "cylinder", "plane", "heightfield", "mesh"];
    /// The keys that go with `mesh`.
    pub const MESH_OPTIONS: [&str; 4] = ["scale", "up", "convention", "hints"];
}

/// A grid of heights: given row by row, made of round hills, or both added together.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "heightfield")]
pub struct HeightfieldKeys {
    /// Its extent along X and Z.
    pub size: [Size; 2],
    /// Rows from −Z to +Z, each with heights from −X to +X.
    pub heights: Option<Vec<Located<Vec<Coordinate>>>>,
    /// Cells along each side, when there are no `heights`. Default: 64.
    pub cells: Option<Located<u32>>,
    /// Smooth mounds and hollows.
    #[serde(default)]
    pub hills: Vec<Hill>,
}

/// A smooth round mound.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "hill")]
pub struct Hill {
    /// Its middle as [x, z], from the heightfield's position.
    pub position: [Coordinate; 2],
    /// How far its foot is from its middle.
    pub radius: Size,
    /// Its height; below 0 it is a hollow.
    pub height: Coordinate,
}

/// The axis that points up in a level file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
#[allow(missing_docs, reason = "docs on the variants would change the schema")]
pub enum Up {
    #[default]
    Y,
    Z,
}

/// An importer of maps.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
#[allow(missing_docs, reason = "docs on the variants would change the schema")]
pub enum ConventionWord {
    BevyTrenchbroom,
    FuncGodot,
}

/// One factor, or one for each axis.
#[derive(Clone, Copy, Debug, JsonSchema)]
#[schemars(untagged, inline)]
#[allow(missing_docs, reason = "docs on the variants would change the schema")]
pub enum Scale {
    Uniform(Coordinate),
    PerAxis(Point),
}

impl Scale {
    /// The factor along each axis.
    pub fn factors(self) -> Vec3 {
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
