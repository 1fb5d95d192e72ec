//! Builds tiles, and builds them again where the level has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rapier3d::math::{Vec2, Vec3};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rustc_hash::FxHashMap;

use super::navmesh::{NavMesh, heights};
use super::zones::{Hop, Zones};
use crate::body::{BORDER, TILE, TileId, TileKey, TileRange, tile_origin};
use crate::course::Course;
use crate::digest::Digest;
use crate::features::{Link, Mark};
use crate::level::Level;
use crate::tile::{Input, Sources, Tile};
use crate::volume::Volume;

/// How many tiles of open, level ground count as one other.
const TRIVIAL_TILES: usize = 16;
/// How far the end of a link may be from the mesh, in radii.
const LINK_REACH: f32 = 3.0;

type Changes = BTreeMap<TileKey, Option<Arc<Tile>>>;

/// What may still be built, in trivial tiles.
struct Budget(usize);

impl Budget {
    fn new(tiles: usize) -> Self {
        Self(tiles.saturating_mul(TRIVIAL_TILES))
    }

    fn take(&mut self, input: &Input<'_>) -> bool {
        let is_left = self.0 > 0;
        self.0 = self.0.saturating_sub(if input.is_trivial() { 1 } else { TRIVIAL_TILES });
        is_left
    }
}

impl NavMesh {
    /// Builds every tile that is missing, or in which the level has changed. True if any answer may differ now.
    pub fn update(&mut self, level: &Level) -> bool {
        let revision = self.revision;
        self.mend(level, usize::MAX);
        let missing: Vec<_> = self.missing().collect();
        self.build(missing, usize::MAX);
        self.revision != revision
    }

    /// Whether [`mend`](Self::mend) has nothing to do.
    pub fn is_mended(&self, level: &Level) -> bool {
        self.checked == Some(self.bounds) && self.level.is(level)
    }

    /// Takes in the level as it is now, and builds again up to `most` of the tiles that have changed. The others are
    /// missing from then on. It gives what is left of `most`.
    pub fn mend(&mut self, level: &Level, most: usize) -> usize {
        if self.is_mended(level) {
            return most;
        }
        let (range, mut budget, mut changes) = (self.range(), Budget::new(most), Changes::new());
        let mut sources = Sources::new(self.grid, heights(&self.bounds), &level.solids, &level.features);
        let built = self.suspects(level).into_iter().filter_map(|key| self.network.get(key));
        let built = built.map(|slot| (slot.key, slot.tile().fingerprint, true));
        let saved = self.to_restore.iter().map(|&(key, fingerprint)| (key, fingerprint, false));
        for (key, fingerprint, is_built) in built.chain(saved.filter(|it| self.network.index(it.0).is_none())) {
            let input = range.contains(key).then(|| sources.input(key));
            let is_same = input.as_ref().is_some_and(|input| input.fingerprint == fingerprint);
            if !(is_same && is_built) {
                // What a save had built comes back outside the budget, so that the run goes on as it would have.
                let input = input.filter(|input| is_same || budget.take(input));
                changes.insert(key, input.map(|input| Arc::new(Tile::build(&self.grid, &input))));
            }
        }
        (self.level, self.checked, self.to_restore) = (level.clone(), Some(self.bounds), Vec::new());
        self.commit(&changes);
        budget.0 / TRIVIAL_TILES
    }

    /// The built tiles that may differ in `level`.
    fn suspects(&self, level: &Level) -> BTreeSet<TileKey> {
        let built = || self.network.slots().map(|(_, slot)| slot.key);
        let Some(before) = self.checked.filter(|before| heights(before) == heights(&self.bounds)) else {
            return built().collect();
        };
        let (range, mut keys) = (self.range(), BTreeSet::new());
        if before != self.bounds {
            keys.extend(built().filter(|&key| !range.contains(key)));
        }
        for change in self.level.differences(level) {
            let touched = self.grid.tiles_under(&change, BORDER as f32 + 1.0).within(range);
            if touched.count() < self.tile_count() as u64 {
                keys.extend(touched.keys());
            } else {
                keys.extend(built().filter(|&key| touched.contains(key)));
            }
        }
        keys
    }

    /// Builds those of `tiles` that are missing, in their order, from the level of the last [`mend`](Self::mend). It stops
    /// after `most`, where 16 tiles of open, level ground count as one, and gives what is left of that.
    pub fn build(&mut self, tiles: impl IntoIterator<Item = TileId>, most: usize) -> usize {
        self.build_beside(tiles, most, &[])
    }

    /// The same as [`build`](Self::build), with the same result, but it takes from `others` each tile that would come out the
    /// same. Such are those of a baked mesh, and those for a body of another height where no ceiling lies between the two.
    pub fn build_beside(&mut self, tiles: impl IntoIterator<Item = TileId>, most: usize, others: &[&Self]) -> usize {
        let (mut budget, mut changes) = (Budget::new(most), Changes::new());
        let mut by_fingerprint = FxHashMap::default();
        let mut sources = Sources::new(self.grid, heights(&self.bounds), &self.level.solids, &self.level.features);
        for TileId(key) in tiles {
            if budget.0 == 0 {
                break;
            }
            if self.lacks(key) && !changes.contains_key(&key) {
                let input = sources.input(key);
                budget.take(&input);
                let tile = by_fingerprint.entry(input.fingerprint).or_insert_with(|| {
                    let known = || others.iter().filter_map(|other| Some(&other.network.get(key)?.joined.tile));
                    known().find(|tile| tile.fingerprint == input.fingerprint).cloned().unwrap_or_else(|| {
                        let copy = known().find_map(|tile| tile.copy_for(&self.grid, &input));
                        Arc::new(copy.unwrap_or_else(|| Tile::build(&self.grid, &input)))
                    })
                });
                changes.insert(key, Some(tile.clone()));
            }
        }
        if !changes.is_empty() {
            self.commit(&changes);
        }
        budget.0 / TRIVIAL_TILES
    }

    /// Every tile within the bounds that is not built.
    pub fn missing(&self) -> impl Iterator<Item = TileId> {
        let keys = (!self.is_whole()).then(|| self.range().keys()).into_iter().flatten();
        keys.filter(|&key| self.network.index(key).is_none()).map(TileId)
    }

    /// The tiles that are not built within a square round a point, nearest first. It looks at most 256 tiles far.
    pub fn missing_around(&self, point: Vec3, distance: f32) -> Vec<TileId> {
        if self.is_whole() {
            return Vec::new();
        }
        let at = self.grid.cells(point);
        let range = TileRange::around(at, (distance / self.grid.cell).min(256.0 * TILE as f32)).within(self.range());
        let mut keys: Vec<_> = range.keys().filter(|&key| self.network.index(key).is_none()).collect();
        keys.sort_by(|&a, &b| middle(a).distance_squared(at).total_cmp(&middle(b).distance_squared(at)));
        keys.into_iter().map(TileId).collect()
    }

    /// Frees each tile for whose middle, at a height of 0, `is_needed` is false.
    pub fn retain(&mut self, is_needed: impl Fn(Vec3) -> bool) {
        let unneeded = self.network.slots().filter(|(_, slot)| !is_needed(self.grid.point(middle(slot.key), 0.0)));
        let changes: Changes = unneeded.map(|(_, slot)| (slot.key, None)).collect();
        if !changes.is_empty() {
            self.commit(&changes);
        }
    }

    pub(super) fn commit(&mut self, changes: &Changes) {
        if !changes.is_empty() {
            self.network = Arc::new(self.network.with(changes));
        }
        let mut ends = Digest::default();
        ends.key(self.range().first).key(self.range().last).word(self.network.hash);
        for (name, link) in self.level.links() {
            ends.text(name).text(link.kind.name()).numbers(link.from.to_array()).numbers(link.to.to_array());
            ends.numbers([link.max_radius, f32::from(link.both_ways)]);
            for (name, door) in self.doors_near(link) {
                ends.text(name).numbers([door.bottom, door.top]).numbers(door.outline.iter().flatten().copied());
            }
        }
        // Zones are the same whatever state the doors are in.
        if self.zones.hash != ends.finish() {
            self.zones = Arc::new(Zones::new(&self.network, self.range(), self.hops(), ends.finish()));
        }
        self.revision = self.level.doors().fold(&mut ends, |digest, (_, door)| digest.word(door.state as u64)).finish();
    }

    fn hops(&self) -> Vec<Hop> {
        let mut hops = Vec::new();
        for (name, link) in self.level.features.links.iter().filter(|(_, it)| self.grid.body.radius <= it.max_radius) {
            let [from, to] = [link.from, link.to].map(|end| self.place(end, LINK_REACH, |_| true));
            let Some((from, to)) = from.zip(to) else { continue };
            let length = self.point(from).distance(self.point(to)) / self.grid.cell;
            // The course is the same both ways.
            let course = Course::new(self.point(from), self.point(to));
            let doors = self.doors_near(link).filter(|(_, door)| course.passes_through(door, self.grid.body));
            let doors = doors.map(|(name, _)| Mark::Door(name.clone())).collect();
            let hop = Hop { from, to, name: name.clone(), kind: link.kind, both_ways: link.both_ways, length, doors };
            hops.extend(link.both_ways.then(|| Hop { from: to, to: from, ..hop.clone() }));
            hops.push(hop);
        }
        hops
    }

    /// The doors that could lie across a link, wherever its ends join the mesh.
    fn doors_near(&self, link: &Link) -> impl Iterator<Item = (&Arc<str>, &Volume)> {
        let body = self.grid.body;
        let near = Course::new(link.from, link.to).bounds(body).loosened(body.radius * LINK_REACH * 2.0 + body.height);
        let doors = self.level.features.doors.iter().map(|(name, door)| (name, &door.volume));
        doors.filter(move |(_, door)| door.bounds().intersects(&near))
    }
}

fn middle(key: TileKey) -> Vec2 {
    tile_origin(key) + TILE as f32 * 0.5
}
