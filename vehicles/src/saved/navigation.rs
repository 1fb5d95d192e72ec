//! What navmeshes are built from. The meshes themselves are built again after a load.

use hulldown::Vec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::version::{self, VERSION};
use crate::nav::{Navigation, Size};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedNavigation {
    sizes: Vec<Size>,
    area: Option<[Vec3; 2]>,
    roamed: Option<[Vec3; 2]>,
    #[serde(deserialize_with = "navigation_version")]
    version: u32,
}

fn navigation_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    version::read("Navigation", from)
}

impl Serialize for Navigation {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        SavedNavigation { sizes: self.sizes.clone(), area: self.area, roamed: self.roamed, version: VERSION }
            .serialize(to)
    }
}

impl<'de> Deserialize<'de> for Navigation {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        SavedNavigation::deserialize(from).map(|saved| Self::unbuilt(saved.sizes, saved.area, saved.roamed))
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
