//! Gathers what decides one tile.

use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, Vec3};
use rustc_hash::FxHashMap;

use crate::body::{Grid, TileKey, TileRange};
use crate::digest::Digest;
use crate::features::{Features, Mark, holds};
use crate::solid::{Solid, Surfaces};
use crate::volume::Volume;

/// Tiles along the side of a block, whose solids and marks are sought out once.
const BLOCK: i32 = 8;

pub(crate) enum Shape {
    /// Nothing but one level floor, at this height.
    Level(f32),
    Surfaces(Surfaces),
}

/// All that a tile is made from.
pub(crate) struct Input<'a> {
    pub(crate) region: Aabb,
    pub(crate) shape: Shape,
    pub(crate) marks: Vec<(Mark, &'a Volume)>,
    /// Equal fingerprints give equal tiles.
    pub(crate) fingerprint: u64,
    /// The same without the body's height. There is none if the tile has marks, which depend on the exact height.
    pub(crate) ground_print: Option<u64>,
}

impl Input<'_> {
    /// Whether the tile takes next to no time to build.
    pub(crate) fn is_trivial(&self) -> bool {
        !matches!(&self.shape, Shape::Surfaces(surfaces) if !surfaces.triangles.is_empty())
    }
}

struct Block<'a> {
    solids: Vec<&'a Solid>,
    marks: Vec<(Mark, &'a Volume, Aabb)>,
}

/// The level, for the length of one update.
pub(crate) struct Sources<'a> {
    grid: Grid,
    heights: [f32; 2],
    solids: &'a [(u64, Solid)],
    features: &'a Features,
    blocks: FxHashMap<TileKey, Block<'a>>,
}

impl<'a> Sources<'a> {
    pub(crate) fn new(grid: Grid, heights: [f32; 2], solids: &'a [(u64, Solid)], features: &'a Features) -> Self {
        Self { grid, heights, solids, features, blocks: FxHashMap::default() }
    }

    pub(crate) fn input(&mut self, key: TileKey) -> Input<'a> {
        let (grid, region) = (self.grid, self.grid.region(TileRange::of(key), self.heights));
        let first = key.map(|along| along.div_euclid(BLOCK) * BLOCK);
        if !self.blocks.contains_key(&first) {
            self.blocks.insert(first, self.block(first));
        }
        let block = &self.blocks[&first];
        let marks = block.marks.iter().filter(|(.., bounds)| bounds.intersects(&region));
        let marks: Vec<_> = marks.map(|(mark, volume, _)| (mark.clone(), *volume)).collect();
        let solids: Vec<_> = block.solids.iter().filter(|solid| solid.bounds.intersects(&region)).collect();

        let level = match (&solids[..], &marks[..]) {
            ([only], []) => only.level_top(&region).filter(|top| (region.mins.y..region.maxs.y).contains(top)),
            _ => None,
        };
        let shape = level.map(Shape::Level).unwrap_or_else(|| {
            let origin = region.mins.with_y(0.0);
            let (local, mut surfaces) = (Aabb::new(region.mins - origin, region.maxs - origin), Surfaces::default());
            for solid in solids {
                surfaces.add(&solid.shape, solid.pose.append_translation(-origin), &local, grid.body.height * 20.0);
            }
            Shape::Surfaces(surfaces)
        });
        let digest = digest(&grid, &region, &shape, &marks);
        let ground_print = marks.is_empty().then(|| {
            let body = [grid.body.radius, grid.body.step, grid.body.slope_degrees, grid.level, grid.probe_height()];
            Digest::default().numbers(body).word(digest.finish_without(4)).finish()
        });
        Input { fingerprint: digest.finish(), ground_print, region, shape, marks }
    }

    fn block(&self, first: TileKey) -> Block<'a> {
        let region = self.grid.region(TileRange { first, last: first.map(|along| along + BLOCK - 1) }, self.heights);
        let marks = self.features.marks().map(|(mark, volume)| (mark, volume, volume.bounds()));
        let marks: Vec<_> = marks.filter(|(.., bounds)| bounds.intersects(&region)).collect();
        let is_leaf = |solid: &Solid| {
            marks.iter().any(|it| {
                matches!(it.0, Mark::Door(_)) && holds((it.1, &it.2), &*solid.shape, &solid.pose, &solid.bounds)
            })
        };
        let solids = self
            .solids
            .iter()
            .map(|(_, solid)| solid)
            .filter(|solid| solid.bounds.intersects(&region) && !is_leaf(solid));
        Block { solids: solids.collect(), marks }
    }
}

/// Its first four numbers are the body. Saves and baked meshes store its hash, so it must not change.
fn digest(grid: &Grid, region: &Aabb, shape: &Shape, marks: &[(Mark, &Volume)]) -> Digest {
    let triangles = if let Shape::Surfaces(surfaces) = shape { surfaces.triangles.len() } else { 0 };
    let mut digest = Digest::with_room_for(32 + 12 * triangles);
    digest.numbers([grid.body.radius, grid.body.height, grid.body.step, grid.body.slope_degrees]);
    match shape {
        Shape::Level(height) => _ = digest.numbers([*height]),
        Shape::Surfaces(surfaces) => {
            for corner in surfaces.triangles.iter().flatten() {
                // Where the region cuts a triangle short, that is part of the input too.
                digest.four([corner.x, corner.y, corner.z, corner.y.clamp(region.mins.y, region.maxs.y)]);
            }
            for solid in &surfaces.filled {
                digest.numbers([solid.bounds.mins, solid.bounds.maxs].iter().flat_map(Vec3::to_array));
            }
        }
    }
    for (mark, volume) in marks {
        match mark {
            Mark::Area(kind) => digest.word(0).text(kind),
            Mark::Door(name) => digest.word(1).text(name),
            Mark::Obstacle(key) => digest.word(2).word(*key),
        };
        digest.numbers([region.mins.x, region.mins.z, volume.bottom, volume.top]);
        digest.numbers(volume.outline.iter().flatten().copied());
    }
    digest
}
