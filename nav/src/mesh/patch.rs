//! A square of 8 by 8 tiles, with the zones that they form among themselves.

use std::sync::Arc;

use rapier3d::math::Vec2;

use super::portals::{JoinedTile, WITHIN};
use crate::body::{DIRECTIONS, TileKey, beside, tile_origin};
use crate::features::Mark;
use crate::tile::Tile;

/// Tiles along the side of a patch, and in all of it.
const PATCH: i32 = 8;
pub(crate) const SLOTS: usize = (PATCH * PATCH) as usize;

/// A tile in its place.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub(crate) key: TileKey,
    pub(crate) origin: Vec2,
    pub(crate) joined: Arc<JoinedTile>,
    /// That of `joined`, one pointer nearer.
    tile: Arc<Tile>,
}

/// Where a zone of a patch touches a part of a tile in the next patch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub(super) zone: u32,
    pub(super) way: u8,
    pub(super) place: u8,
    pub(super) part: u32,
    pub(super) is_alike: bool,
}

#[derive(Debug)]
pub(super) struct PatchTiles {
    pub(super) slots: [Option<Slot>; SLOTS],
    /// Where each slot's parts start in `zone_of_part`.
    first_part: [u32; SLOTS],
    zone_of_part: Vec<u32>,
    /// Of each zone.
    pub(super) marks: Vec<Arc<[Mark]>>,
    /// The pairs of zones that touch.
    pub(super) borders: Vec<[u32; 2]>,
    pub(super) crossings: Vec<Crossing>,
    /// The zones that go on into tiles that are not built.
    pub(super) loose_ends: Vec<(u32, TileKey)>,
}

impl Slot {
    pub(super) fn new(key: TileKey, joined: JoinedTile) -> Self {
        Self { key, origin: tile_origin(key), tile: joined.tile.clone(), joined: joined.into() }
    }

    #[inline]
    pub(crate) fn tile(&self) -> &Tile {
        &self.tile
    }
}

impl PatchTiles {
    pub(super) fn new(slots: [Option<Slot>; SLOTS]) -> Self {
        let built = || slots.iter().enumerate().filter_map(|(place, slot)| Some((place, slot.as_ref()?)));
        let (mut first_part, mut part_marks) = ([0; SLOTS], Vec::new());
        for (place, slot) in built() {
            first_part[place] = part_marks.len() as u32;
            part_marks.extend(slot.tile().parts.iter().map(|&cover| &slot.tile().covers[usize::from(cover)]));
        }
        let mut sets = Sets::new(part_marks.len());
        let (mut borders, mut crossings, mut loose_ends) = (Vec::new(), Vec::new(), Vec::new());
        for (place, slot) in built() {
            for touch in &slot.joined.touches {
                let (own, way) = (first_part[place] + touch.part, usize::from(touch.way));
                let (next, leaves) = if way == WITHIN { (place, false) } else { next_in_patch(place, way) };
                if leaves {
                    let (place, part, is_alike) = (next as u8, touch.other, touch.is_alike);
                    crossings.push(Crossing { zone: own, way: touch.way, place, part, is_alike });
                } else if touch.is_alike {
                    sets.join(own, first_part[next] + touch.other);
                } else {
                    borders.push([own, first_part[next] + touch.other]);
                }
            }
            let ends = slot.joined.loose_ends.iter();
            loose_ends.extend(ends.map(|&(part, way)| (first_part[place] + part, beside(slot.key, way))));
        }
        // Until here, parts have stood for their zones.
        let (zone_of_part, leaders) = sets.number();
        let zones = borders.iter_mut().flatten().chain(crossings.iter_mut().map(|it| &mut it.zone));
        for zone in zones.chain(loose_ends.iter_mut().map(|it| &mut it.0)) {
            *zone = zone_of_part[*zone as usize];
        }
        borders.sort_unstable();
        borders.dedup();
        let marks = leaders.into_iter().map(|part| part_marks[part as usize].clone()).collect();
        Self { slots, first_part, zone_of_part, marks, borders, crossings, loose_ends }
    }

    #[inline]
    pub(super) fn zone(&self, place: usize, part: u32) -> u32 {
        self.zone_of_part[(self.first_part[place] + part) as usize]
    }
}

#[inline]
pub(super) fn patch_of([x, z]: TileKey) -> TileKey {
    [x.div_euclid(PATCH), z.div_euclid(PATCH)]
}

#[inline]
pub(super) fn place_in_patch([x, z]: TileKey) -> usize {
    (x.rem_euclid(PATCH) * PATCH + z.rem_euclid(PATCH)) as usize
}

/// The place of the next tile in a direction, and whether that is in the next patch.
#[inline]
pub(super) fn next_in_patch(place: usize, way: usize) -> (usize, bool) {
    let [x, z] = [place as i32 / PATCH + DIRECTIONS[way][0], place as i32 % PATCH + DIRECTIONS[way][1]];
    (place_in_patch([x, z]), x < 0 || z < 0 || x == PATCH || z == PATCH)
}

/// Disjoint sets of numbers. Each is led by its least member.
pub(super) struct Sets(Vec<u32>);

impl Sets {
    pub(super) fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub(super) fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.leader(one), self.leader(other));
        self.0[one.max(other) as usize] = one.min(other);
    }

    fn leader(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    /// The number of each member's set, and the leader of each set.
    pub(super) fn number(mut self) -> (Vec<u32>, Vec<u32>) {
        let mut leaders = Vec::new();
        for member in 0..self.0.len() {
            // Any other member points to a lesser one, which has its number already.
            self.0[member] = if self.0[member] as usize == member {
                leaders.push(member as u32);
                leaders.len() as u32 - 1
            } else {
                self.0[self.0[member] as usize]
            };
        }
        (self.0, leaders)
    }
}
