//! The tiles of a navmesh, and the ground that they hold.

use std::sync::Arc;

use hulldown::rapier3d::parry::bounding_volume::BoundingVolume;
use hulldown::rapier3d::prelude::{Aabb, Vec3};

use super::geometry::Solid;
use super::tile::{Ground, Size, TILE, Tile};

/// Tiles lie on one grid for the whole world, so that a tile is the same whatever area it is built for.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub(super) size: Size,
    first: [i32; 2],
    count: [i32; 2],
    heights: [f32; 2],
    pub(super) tiles: Vec<Arc<Tile>>,
}

impl Grid {
    /// The first tile that covers `area`, and how many there are each way.
    pub(super) fn extent(size: &Size, area: &Aabb) -> ([i32; 2], [i32; 2]) {
        let key = |p: Vec3| [p.x, p.z].map(|along| (along / (size.cell * TILE as f32)).floor() as i32);
        let (first, last) = (key(area.mins), key(area.maxs));
        (first, [0, 1].map(|axis| last[axis].saturating_sub(first[axis]).saturating_add(1)))
    }

    /// Builds the tiles over `area`, keeping those of `old` that none of the `changed` boxes touches.
    pub(super) fn build(size: Size, area: &Aabb, solids: &[Solid], old: Option<&Grid>, changed: &[Aabb]) -> Self {
        let (first, count) = Self::extent(&size, area);
        let heights = [(area.mins.y / 128.0).floor() * 128.0 - 128.0, (area.maxs.y / 128.0).ceil() * 128.0 + 128.0];
        let solids: Vec<_> = solids.iter().map(|solid| (solid.bounds(), solid)).collect();
        let old = old.filter(|old| old.heights == heights);
        let tiles = (0..count[1]).flat_map(|z| (0..count[0]).map(move |x| [first[0] + x, first[1] + z])).map(|key| {
            let region = size.tile_region(key, heights);
            match old.and_then(|old| old.index(key).map(|index| &old.tiles[index])) {
                Some(tile) if !changed.iter().any(|change| change.intersects(&region)) => tile.clone(),
                _ => Arc::new(Tile::build(&size, key, heights, &solids)),
            }
        });
        Self { size, first, count, heights, tiles: tiles.collect() }
    }

    fn index(&self, key: [i32; 2]) -> Option<usize> {
        let [x, z] = [0, 1].map(|axis| key[axis].saturating_sub(self.first[axis]));
        ((0..self.count[0]).contains(&x) && (0..self.count[1]).contains(&z)).then(|| (z * self.count[0] + x) as usize)
    }

    /// The cell corner in the middle of the grid.
    pub(super) fn middle(&self) -> [i32; 2] {
        [0, 1].map(|axis| self.first[axis] * TILE + self.count[axis] * TILE / 2)
    }

    /// The cell that a point is over.
    pub(super) fn cell_of(&self, point: Vec3) -> [i32; 2] {
        [point.x, point.z].map(|along| (along / self.size.cell).floor() as i32)
    }

    /// The storeys of a cell, from the lowest up.
    pub(super) fn storeys(&self, [x, z]: [i32; 2]) -> impl Iterator<Item = Ground> {
        let tile = self.index([x.div_euclid(TILE), z.div_euclid(TILE)]).map(|index| &self.tiles[index]);
        tile.into_iter().flat_map(move |tile| tile.storeys(x.rem_euclid(TILE), z.rem_euclid(TILE), self.size.cell))
    }

    /// The storey of a cell that is nearest to `height`.
    pub(super) fn cell(&self, cell: [i32; 2], height: f32) -> Option<Ground> {
        self.storeys(cell).min_by(|a, b| (a.height - height).abs().total_cmp(&(b.height - height).abs()))
    }

    /// The storey above or below `point` that is nearest to it.
    pub(super) fn ground(&self, point: Vec3) -> Option<Ground> {
        self.cell(self.cell_of(point), point.y)
    }
}
