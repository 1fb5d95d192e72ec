//! What goes into a game's own files. A key keeps its name and its place, and a new one goes last, with a default.
//!
//! Settings and other plain public data are their own stored form. `mesh/baked.rs` has the file of a baked mesh.

use std::sync::Arc;

use hulldown_core::Error;
use rapier3d::prelude::{Aabb, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::body::Body;
use crate::features::{Area, Door, Link};
use crate::level::Level;
use crate::mesh::NavMesh;
use crate::path::Search;
use crate::volume::Volume;

const VERSION: u32 = 1;

fn version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        VERSION => Ok(VERSION),
        other => Err(de::Error::custom(format!(
            "this is of version {other}, but this Hulldown reads up to version {VERSION}"
        ))),
    }
}

#[derive(Serialize, Deserialize)]
struct SavedLevel {
    #[serde(deserialize_with = "version")]
    version: u32,
    areas: Vec<(Arc<str>, Area)>,
    doors: Vec<(Arc<str>, Door)>,
    links: Vec<(Arc<str>, Link)>,
    obstacles: Vec<(u64, Volume)>,
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let saved = SavedLevel {
            version: VERSION,
            areas: self.features.areas.to_vec(),
            doors: self.doors().map(|(name, door)| (name.into(), door.clone())).collect(),
            links: self.links().map(|(name, link)| (name.into(), link.clone())).collect(),
            obstacles: self.obstacles().map(|(key, volume)| (key, volume.clone())).collect(),
        };
        saved.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (saved, mut level) = (SavedLevel::deserialize(from)?, Self::new());
        let fill = || -> Result<Self, Error> {
            saved.areas.into_iter().try_for_each(|(name, area)| level.set_area(&name, area))?;
            saved.doors.into_iter().try_for_each(|(name, door)| level.set_door(&name, door))?;
            saved.links.into_iter().try_for_each(|(name, link)| level.set_link(&name, link))?;
            saved.obstacles.into_iter().try_for_each(|(key, volume)| level.set_obstacle(key, volume))?;
            Ok(level)
        };
        fill().map_err(de::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct SavedMesh {
    #[serde(deserialize_with = "version")]
    version: u32,
    body: Body,
    bounds: [Vec3; 2],
    /// Each tile that is built, with its fingerprint.
    tiles: Vec<([i32; 2], u64)>,
}

impl Serialize for NavMesh {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let built = self.network.sorted_slots().into_iter().map(|slot| (slot.key, slot.tile().fingerprint));
        let tiles = built.chain(self.to_restore.iter().copied()).collect();
        SavedMesh { version: VERSION, body: self.body(), bounds: [self.bounds.mins, self.bounds.maxs], tiles }
            .serialize(to)
    }
}

impl<'de> Deserialize<'de> for NavMesh {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let saved = SavedMesh::deserialize(from)?;
        let mut mesh = Self::new(saved.body, Aabb::new(saved.bounds[0], saved.bounds[1])).map_err(de::Error::custom)?;
        mesh.to_restore = saved.tiles.into_iter().filter(|(key, _)| mesh.range().contains(*key)).collect();
        Ok(mesh)
    }
}

#[derive(Serialize, Deserialize)]
struct SavedSearch {
    from: Vec3,
    to: Vec3,
    revision: Option<u64>,
    steps: u32,
    restarts: u32,
}

impl Serialize for Search {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        SavedSearch {
            from: self.from,
            to: self.to,
            revision: self.revision,
            steps: self.steps,
            restarts: self.restarts,
        }
        .serialize(to)
    }
}

impl<'de> Deserialize<'de> for Search {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let saved = SavedSearch::deserialize(from)?;
        let mut search = Self::new(saved.from, saved.to);
        (search.revision, search.steps, search.restarts) = (saved.revision, saved.steps, saved.restarts);
        Ok(search)
    }
}
