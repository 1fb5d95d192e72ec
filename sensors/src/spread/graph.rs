//! The tiles that are kept: building them ahead of need, and dropping those that have changed or are left behind.

use std::sync::Arc;

use rapier3d::math::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{CELL, CLEARANCE, Cells, HEIGHT};
use super::tile::{TILE, Tile, TileKey, origin};
use crate::geometry::Bounds;
use crate::world::{SolidState, Solids, World};

/// How far outside a tile a solid can matter to it, in metres.
const MARGIN: f32 = CELL + CLEARANCE + 0.05;
/// Tiles are built ahead of need at most this many metres round a listener.
const FARTHEST_AHEAD: f32 = 48.0;
/// What one tick may build ahead of need, where a tile of open, level ground counts 1 and any other this much.
const WORK_AHEAD: usize = 32;
/// How many agents one tick looks at for that.
const TURNS: usize = 8;
/// Tiles far from all listeners are dropped once there are twice as many as were last kept, and so many more.
const SPARE_TILES: usize = 4096;
/// Tiles along the side of a block. A listener keeps its own block and the eight round it.
const BLOCK: i32 = 16;
const MOST_LEVEL_TILES: usize = 64;

/// Clones share their tiles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    tiles: Arc<FxHashMap<TileKey, Arc<Tile>>>,
    /// The tiles of open, level ground by the bits of their height, and the empty one.
    level_tiles: Arc<FxHashMap<Option<u32>, Arc<Tile>>>,
    /// The tiles round which all has been built, and how many tiles far.
    surrounded: Arc<FxHashSet<(TileKey, i32)>>,
    /// The slot of the next agent to build round. It is `None` before the first tick.
    turn: Option<usize>,
    last_kept: usize,
    /// The solids that the tiles were made for, if they were taken over from another world.
    inherited: Option<Vec<SolidState>>,
}

impl Graph {
    /// Drops the tiles in which a solid has changed.
    pub(super) fn follow(&mut self, world: &World) {
        let Some(before) = self.inherited.take() else {
            return world.colliders.blockers.changed_ground.iter().for_each(|bounds| self.forget(bounds));
        };
        let now = world.solid_states();
        for (these, those) in [(&before, &now), (&now, &before)] {
            for solid in these {
                let twin = those.binary_search_by_key(&solid.collider, |it| it.collider);
                if !twin.is_ok_and(|twin| those[twin].is(solid)) {
                    self.forget(&solid.bounds);
                }
            }
        }
    }

    pub(super) fn inherit(&mut self, other: &Self, its_world: &World) {
        if self.tiles.is_empty() && !other.tiles.is_empty() {
            let inherited = Some(other.inherited.clone().unwrap_or_else(|| its_world.solid_states()));
            *self = Self { inherited, ..other.clone() };
        }
    }

    fn forget(&mut self, bounds: &Bounds) {
        if self.tiles.is_empty() {
            return;
        }
        let ([west, north], [east, south]) = (key_of(bounds.min - MARGIN), key_of(bounds.max + MARGIN));
        if i64::from(east - west + 1) * i64::from(south - north + 1) > self.tiles.len() as i64 {
            Arc::make_mut(&mut self.tiles)
                .retain(|[x, z], _| !((west..=east).contains(x) && (north..=south).contains(z)));
            self.surrounded = Arc::default();
            return;
        }
        for key in (north..=south).flat_map(|z| (west..=east).map(move |x| [x, z])) {
            if self.tiles.contains_key(&key) {
                Arc::make_mut(&mut self.tiles).remove(&key);
            }
        }
    }

    pub(super) fn tile(&mut self, world: &World, key: TileKey) -> Arc<Tile> {
        match self.tiles.get(&key) {
            Some(tile) if self.inherited.is_none() => tile.clone(),
            // Until the next reading it is not known which of the inherited tiles fit the world.
            _ if self.inherited.is_some() => self.make(world, key).0,
            _ => self.build(world, key).0,
        }
    }

    fn build(&mut self, world: &World, key: TileKey) -> (Arc<Tile>, usize) {
        let (tile, work) = self.make(world, key);
        Arc::make_mut(&mut self.tiles).insert(key, tile.clone());
        (tile, work)
    }

    /// A tile, and the work that it counts as.
    fn make(&mut self, world: &World, key: TileKey) -> (Arc<Tile>, usize) {
        let origin = origin(key);
        let solids = world.solids_over(Bounds { min: origin - MARGIN, max: origin + TILE + MARGIN });
        let level = level_height(&solids, origin);
        if level.is_none() && !solids.is_empty() {
            let tile = Tile::new(Cells::find(&solids, origin), &|from, to| solids.is_open(origin + from, origin + to));
            return (Arc::new(tile), WORK_AHEAD);
        }
        if let Some(tile) = self.level_tiles.get(&level.map(f32::to_bits)) {
            return (tile.clone(), 1);
        }
        if self.level_tiles.len() >= MOST_LEVEL_TILES {
            self.level_tiles = Arc::default();
        }
        let tile = Arc::new(level.map_or_else(Tile::default, |y| Tile::new(Cells::level(y + HEIGHT), &|_, _| true)));
        Arc::make_mut(&mut self.level_tiles).insert(level.map(f32::to_bits), tile.clone());
        (tile, 1)
    }

    pub(super) fn is_prepared(&self) -> bool {
        self.turn.is_some()
    }

    /// Builds the tiles round the listeners: all of them the first time, and from then on a little at a time.
    ///
    /// `listener` gives the ear of the agent in a slot and how far it may hear, if it hears round walls.
    pub(crate) fn prepare(&mut self, world: &World, listener: impl Fn(usize) -> Option<(Vec3, f32)>) {
        let count = world.agents.len();
        if count == 0 || self.inherited.is_some() {
            return;
        }
        let (turns, mut work) = if self.is_prepared() { (TURNS.min(count), WORK_AHEAD) } else { (count, usize::MAX) };
        let mut slot = self.turn.unwrap_or_default() % count;
        for _ in 0..turns {
            if listener(slot).is_some_and(|(ear, reach)| !self.surround(world, ear, reach, &mut work)) {
                break;
            }
            slot = (slot + 1) % count;
        }
        if self.turn.replace(slot).is_none() {
            self.last_kept = self.tiles.len();
        }
        if self.tiles.len() > self.last_kept * 2 + SPARE_TILES {
            let block = |key: TileKey| key.map(|along| along.div_euclid(BLOCK));
            let own = (0..count).filter_map(listener).map(|(ear, _)| block(key_of(ear)));
            let kept: FxHashSet<_> = own.flat_map(|block| square(block, 1)).collect();
            Arc::make_mut(&mut self.tiles).retain(|&key, _| kept.contains(&block(key)));
            self.surrounded = Arc::default();
            self.last_kept = self.tiles.len();
        }
    }

    /// False if the work ran out first.
    fn surround(&mut self, world: &World, ear: Vec3, reach: f32, work: &mut usize) -> bool {
        let (middle, radius) = (key_of(ear), (reach.min(FARTHEST_AHEAD) / TILE) as i32 + 1);
        if self.surrounded.contains(&(middle, radius)) {
            return true;
        }
        for key in square(middle, radius) {
            let [dx, dz] = [key[0] - middle[0], key[1] - middle[1]];
            if dx * dx + dz * dz <= radius * (radius + 1) && !self.tiles.contains_key(&key) {
                if *work == 0 {
                    return false;
                }
                *work = work.saturating_sub(self.build(world, key).1);
            }
        }
        Arc::make_mut(&mut self.surrounded).insert((middle, radius));
        true
    }
}

/// The limit leaves room to count on from any tile.
pub(super) fn key_of(point: Vec3) -> TileKey {
    [point.x, point.z].map(|along| (along / TILE).floor().clamp(-1e8, 1e8) as i32)
}

fn square([x, z]: TileKey, radius: i32) -> impl Iterator<Item = TileKey> {
    (-radius..=radius).flat_map(move |dz| (-radius..=radius).map(move |dx| [x + dx, z + dz]))
}

/// The height of the ground, if the tile has nothing but one level floor.
fn level_height(solids: &Solids<'_>, origin: Vec3) -> Option<f32> {
    solids.is_one_convex().then_some(())?;
    let (near, far, mut heights) = (-MARGIN, TILE + MARGIN, Vec::new());
    // A convex solid that is as high at its middle as at its corners is level between them.
    let [middle, corners @ ..] = [[TILE / 2.0; 2], [near, near], [near, far], [far, near], [far, far]].map(|[x, z]| {
        solids.surfaces(origin + Vec3::new(x, 0.0, z), HEIGHT, &mut heights);
        heights.first().copied()
    });
    middle.filter(|middle| corners.iter().all(|corner| corner.is_some_and(|corner| (corner - middle).abs() < 1e-3)))
}
