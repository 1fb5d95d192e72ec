//! What navmeshes are built from. The meshes themselves are built again after a load.

use hulldown::Vec3;
use hulldown_nav::Level;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::version::{self, VERSION};
use crate::navigation::{NavMesh, Navigation, Size, Slicing};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedNavigation {
    sizes: Vec<Size>,
    area: Option<[Vec3; 2]>,
    roamed: Option<[Vec3; 2]>,
    #[serde(deserialize_with = "navigation_version")]
    version: u32,
    level: Level,
    slicing: Option<Slicing>,
    /// Only with slicing, since otherwise every tile is built.
    meshes: Vec<hulldown_nav::NavMesh>,
}

fn navigation_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    version::read("Navigation", from)
}

impl Serialize for Navigation {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let meshes = self.meshes.iter().filter(|_| self.slicing.is_some()).map(|mesh| mesh.tiles().clone()).collect();
        let Self { sizes, area, roamed, level, slicing, .. } = self.clone();
        SavedNavigation { sizes, area, roamed, version: VERSION, level, slicing, meshes }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Navigation {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let SavedNavigation { sizes, area, roamed, level, slicing, meshes, .. } = SavedNavigation::deserialize(from)?;
        Ok(Self {
            sizes,
            area,
            roamed,
            level,
            slicing,
            meshes: meshes.into_iter().map(NavMesh::new).collect(),
            updated_for: None,
        })
    }
}

stored! {
    SavedSize for Size {
        cell: f32 => cell,
        height: f32 => height,
        step: f32 => step,
        slope_degrees: f32 => slope_degrees,
    }
}
