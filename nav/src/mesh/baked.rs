//! A mesh with its tiles, as a file.

use std::sync::Arc;

use hulldown_core::Error;
use hulldown_core::message_pack;
use rapier3d::math::Vec2;
use rapier3d::prelude::{Aabb, Vec3};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::navmesh::NavMesh;
use crate::body::{Body, TILE, TileKey};
use crate::features::Mark;
use crate::level::Level;
use crate::tile::{Corner, Floor, Floors, NONE, Seam, Tile};

/// A file is this, its version in 4 bytes, a checksum of the rest in 8, and a `BakedMesh` in MessagePack.
const MAGIC: &[u8] = b"Hulldown navmesh";
const VERSION: u32 = 1;

/// These are stored by position, so a new field goes last, with a default.
#[derive(Serialize, Deserialize)]
struct BakedMesh {
    body: Body,
    bounds: [Vec3; 2],
    level: Level,
    tiles: Vec<BakedTile>,
}

/// Its region, its cover, its levels, and each corner with the polygon beyond.
type BakedPolygon = (u16, u16, [i32; 2], Vec<(u8, u8, Option<u32>)>);

#[derive(Serialize, Deserialize)]
struct BakedTile {
    key: TileKey,
    fingerprint: u64,
    covers: Vec<Vec<BakedMark>>,
    polygons: Vec<BakedPolygon>,
    /// From, to, polygon and level.
    seams: [Vec<(u8, u8, u32, i32)>; 4],
    base: i32,
    starts: Vec<u32>,
    /// From, to, room, level and region.
    floors: Vec<(u8, u8, u8, u16, u16)>,
    is_overfull: bool,
}

#[derive(Serialize, Deserialize)]
enum BakedMark {
    Area(Arc<str>),
    Door(Arc<str>),
    Obstacle(u64),
}

impl NavMesh {
    /// The mesh with all its tiles, to ship with a level.
    pub fn bake(&self) -> Vec<u8> {
        let tiles = self.network.sorted_slots().into_iter().map(|slot| BakedTile::new(slot.key, slot.tile())).collect();
        let baked = BakedMesh {
            body: self.body(),
            bounds: [self.bounds.mins, self.bounds.maxs],
            level: self.level.clone(),
            tiles,
        };
        let body = rmp_serde::to_vec(&baked).expect("plain data can be written to memory");
        [MAGIC, &VERSION.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
    }

    /// Loads what [`bake`](Self::bake) gave. It answers at once, and an update builds only the tiles in which the level
    /// is no longer the same.
    pub fn from_baked(bytes: &[u8]) -> Result<Self, Error> {
        let refuse = |cause: &str| Error::invalid("navmesh", cause);
        let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| refuse("this is not a baked navmesh"))?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(|| refuse("it is cut short"))?;
        let (version, (checksum, body)) =
            (u32::from_le_bytes(*version), rest.split_first_chunk().ok_or_else(|| refuse("it is cut short"))?);
        if version != VERSION {
            return Err(refuse(&format!(
                "it is of version {version}, but this Hulldown reads up to version {VERSION}"
            )));
        }
        if u64::from_le_bytes(*checksum) != xxh3_64(body) {
            return Err(refuse("it is damaged or cut short"));
        }
        let baked: BakedMesh = message_pack::read(body).map_err(|cause| refuse(&cause.to_string()))?;
        let mut mesh = Self::new(baked.body, Aabb::new(baked.bounds[0], baked.bounds[1]))?;
        let tiles = baked.tiles.into_iter().map(|baked| {
            let key = Some(baked.key).filter(|&key| mesh.range().contains(key));
            Some((key?, Some(Arc::new(baked.into_tile()?))))
        });
        let tiles = tiles.collect::<Option<_>>().ok_or_else(|| refuse("one of its tiles makes no sense"))?;
        mesh.level = baked.level;
        mesh.commit(&tiles);
        Ok(mesh)
    }
}

impl BakedTile {
    fn new(key: TileKey, tile: &Tile) -> Self {
        let mark = |mark: &Mark| match mark.clone() {
            Mark::Area(kind) => BakedMark::Area(kind),
            Mark::Door(name) => BakedMark::Door(name),
            Mark::Obstacle(key) => BakedMark::Obstacle(key),
        };
        let corner = |it: &Corner| (it.at.x as u8, it.at.y as u8, Some(it.beyond).filter(|&beyond| beyond != NONE));
        let polygons = tile.polygons.iter().zip(0..);
        Self {
            key,
            fingerprint: tile.fingerprint,
            covers: tile.covers.iter().map(|marks| marks.iter().map(mark).collect()).collect(),
            polygons: polygons
                .map(|(it, index)| (it.region, it.cover, it.levels, tile.ring(index).iter().map(corner).collect()))
                .collect(),
            seams: tile
                .seams
                .each_ref()
                .map(|seams| seams.iter().map(|it| (it.from as u8, it.to as u8, it.polygon, it.level)).collect()),
            base: tile.floors.base,
            starts: tile.floors.starts.clone(),
            floors: tile.floors.runs.iter().map(|it| (it.from, it.to, it.room, it.y, it.region)).collect(),
            is_overfull: tile.is_overfull,
        }
    }

    /// `None` if looking something up in it could go out of bounds.
    fn into_tile(self) -> Option<Tile> {
        let mark = |mark| match mark {
            BakedMark::Area(kind) => Mark::Area(kind),
            BakedMark::Door(name) => Mark::Door(name),
            BakedMark::Obstacle(key) => Mark::Obstacle(key),
        };
        let seam =
            |(from, to, polygon, level): (u8, u8, _, _)| Seam { from: from.into(), to: to.into(), polygon, level };
        let runs = self.floors.into_iter().map(|(from, to, room, y, region)| Floor { from, to, room, y, region });
        let mut tile = Tile {
            fingerprint: self.fingerprint,
            covers: self.covers.into_iter().map(|marks| marks.into_iter().map(mark).collect()).collect(),
            seams: self.seams.map(|seams| seams.into_iter().map(seam).collect()),
            floors: Floors { starts: self.starts, runs: runs.collect(), base: self.base },
            is_overfull: self.is_overfull,
            ..Tile::default()
        };
        let (count, is_level) = (self.polygons.len() as u32, |level: i32| level.unsigned_abs() < 1 << 29);
        for (region, cover, levels, ring) in self.polygons {
            let fits =
                |&(x, z, beyond): &(u8, u8, Option<u32>)| x.max(z) <= TILE as u8 && beyond.is_none_or(|it| it < count);
            (ring.len() >= 3 && ring.iter().all(fits) && usize::from(cover) < tile.covers.len()).then_some(())?;
            levels.into_iter().all(is_level).then_some(())?;
            let corner = |(x, z, beyond): (u8, u8, Option<u32>)| Corner {
                at: Vec2::new(x.into(), z.into()),
                beyond: beyond.unwrap_or(NONE),
            };
            tile.push(ring.into_iter().map(corner), region, cover, levels);
        }
        (tile.floors.is_sound() && tile.seams.iter().flatten().all(|it| it.polygon < count && is_level(it.level)))
            .then_some(())?;
        tile.find_parts();
        Some(tile)
    }
}
