//! The tiles that are built, in patches. A change copies only the patches that it touches.
//!
//! Patches are kept in the order of their keys, so every index follows from what is built, and not from when.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use rapier3d::math::Vec2;
use rapier3d::prelude::SharedShape;
use rustc_hash::FxHashMap;

use super::patch::{Crossing, PatchTiles, SLOTS, Slot, next_in_patch, patch_of, place_in_patch};
use super::portals::{JoinedTile, Portal, WITHIN};
use crate::body::{TileKey, beside};
use crate::digest::Digest;
use crate::features::Mark;
use crate::tile::{NONE, Tile};

/// A polygon of the mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Poly {
    /// The index of its patch times 64, plus the place of its tile in that.
    pub(crate) slot: u32,
    pub(crate) index: u32,
}

/// A point of a polygon, in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) poly: Poly,
    pub(crate) at: Vec2,
}

#[derive(Clone, Debug)]
pub(super) struct Patch {
    pub(super) key: TileKey,
    /// The index of the patch in each direction.
    pub(super) ways: [u32; 4],
    pub(super) tiles: Arc<PatchTiles>,
    /// A bit for each slot that has a tile.
    built: u64,
    /// Where its zones touch those of the patches beside it. Each pair is listed once.
    pub(super) joins: Arc<[Join]>,
    /// Its triangles, once they have been drawn.
    pub(super) shape: Arc<OnceLock<Option<SharedShape>>>,
}

/// A zone of a patch, and one of the next patch in some direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Join {
    pub(super) zone: u32,
    pub(super) way: u8,
    pub(super) other: u32,
    pub(super) is_alike: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Network {
    /// None of them is empty.
    pub(super) patches: Vec<Patch>,
    by_key: Arc<FxHashMap<TileKey, u32>>,
    pub(crate) tile_count: usize,
    /// The sum of a hash of each tile.
    pub(crate) hash: u64,
}

impl Network {
    pub(crate) fn patch_count(&self) -> usize {
        self.patches.len()
    }

    #[inline]
    pub(crate) fn index(&self, key: TileKey) -> Option<u32> {
        let (patch, place) = (*self.by_key.get(&patch_of(key))?, place_in_patch(key));
        (self.patches[patch as usize].built >> place & 1 != 0).then_some(patch * SLOTS as u32 + place as u32)
    }

    #[inline]
    pub(crate) fn get(&self, key: TileKey) -> Option<&Slot> {
        self.patches[*self.by_key.get(&patch_of(key))? as usize].tiles.slots[place_in_patch(key)].as_ref()
    }

    #[inline]
    pub(crate) fn at(&self, slot: u32) -> &Slot {
        let own = &self.patches[slot as usize / SLOTS].tiles.slots[slot as usize % SLOTS];
        own.as_ref().expect("only tiles that are built have an index")
    }

    #[inline]
    pub(crate) fn slot(&self, poly: Poly) -> &Slot {
        self.at(poly.slot)
    }

    /// Every tile with its index, patch by patch.
    pub(crate) fn slots(&self) -> impl Iterator<Item = (u32, &Slot)> {
        let all = self.patches.iter().flat_map(|patch| &patch.tiles.slots).zip(0..);
        all.filter_map(|(slot, index)| Some((index, slot.as_ref()?)))
    }

    /// Every tile in the order of its key, which is how files list them.
    pub(crate) fn sorted_slots(&self) -> Vec<&Slot> {
        let mut slots: Vec<_> = self.slots().map(|(_, slot)| slot).collect();
        slots.sort_unstable_by_key(|slot| slot.key);
        slots
    }

    /// The polygon that a portal of `poly` leads to.
    #[inline]
    pub(crate) fn beyond(&self, poly: Poly, portal: &Portal) -> Poly {
        let (way, patch) = (usize::from(portal.way), poly.slot as usize / SLOTS);
        if way == WITHIN {
            return Poly { slot: poly.slot, index: portal.polygon };
        }
        let (place, leaves) = next_in_patch(poly.slot as usize % SLOTS, way);
        let patch = if leaves { self.patches[patch].ways[way] as usize } else { patch };
        Poly { slot: (patch * SLOTS + place) as u32, index: portal.polygon }
    }

    #[inline]
    pub(crate) fn marks(&self, poly: Poly) -> &[Mark] {
        self.slot(poly).tile().marks(poly.index)
    }

    /// This with some tiles added, replaced or taken out. Only they and their neighbours are joined anew.
    pub(crate) fn with(&self, changes: &BTreeMap<TileKey, Option<Arc<Tile>>>) -> Self {
        let tile = |key| changes.get(&key).map_or_else(|| self.get(key).map(|it| &it.joined.tile), Option::as_ref);
        let mut touched: Vec<_> =
            changes.keys().flat_map(|&key| (0..4).map(move |way| beside(key, way)).chain([key])).collect();
        touched.sort_unstable_by_key(|&key| (patch_of(key), key));
        touched.dedup();
        let redrawn: BTreeSet<_> = changes.keys().map(|&key| patch_of(key)).collect();

        let mut patches = Vec::with_capacity(self.patches.len() + redrawn.len());
        let (mut old, mut has_other_keys) = (self.patches.iter().peekable(), false);
        for keys in touched.chunk_by(|&a, &b| patch_of(a) == patch_of(b)) {
            let key = patch_of(keys[0]);
            patches.extend(std::iter::from_fn(|| old.next_if(|patch| patch.key < key)).cloned());
            let before = old.next_if(|patch| patch.key == key);
            let mut slots = before.map_or([const { None }; SLOTS], |patch| patch.tiles.slots.clone());
            for &key in keys {
                slots[place_in_patch(key)] = tile(key).map(|own| {
                    let around = [0, 1, 2, 3].map(|way| tile(beside(key, way)).map(|it| &**it));
                    Slot::new(key, JoinedTile::new(own.clone(), around))
                });
            }
            let built = slots.iter().rfold(0, |built, slot| built << 1 | u64::from(slot.is_some()));
            let is_there = built != 0;
            has_other_keys |= is_there != before.is_some();
            if is_there {
                let ways = before.map_or([NONE; 4], |patch| patch.ways);
                let shape = before.filter(|_| !redrawn.contains(&key)).map(|it| it.shape.clone()).unwrap_or_default();
                patches.push(Patch {
                    key,
                    ways,
                    built,
                    joins: Arc::default(),
                    tiles: PatchTiles::new(slots).into(),
                    shape,
                });
            }
        }
        patches.extend(old.cloned());

        let mut by_key = self.by_key.clone();
        if has_other_keys {
            by_key = Arc::new(patches.iter().zip(0..).map(|(patch, index)| (patch.key, index)).collect());
            for patch in &mut patches {
                patch.ways = std::array::from_fn(|way| by_key.get(&beside(patch.key, way)).copied().unwrap_or(NONE));
            }
        }
        // A patch that has been made anew numbers its zones anew.
        let remade = touched.chunk_by(|&a, &b| patch_of(a) == patch_of(b)).map(|keys| patch_of(keys[0]));
        let rejoined: BTreeSet<_> =
            remade.flat_map(|key| (0..4).map(move |way| beside(key, way)).chain([key])).collect();
        for &index in rejoined.iter().filter_map(|key| by_key.get(key)) {
            patches[index as usize].joins = joins_of(&patches[index as usize], &patches);
        }
        let (mut hash, mut tile_count) = (self.hash, self.tile_count);
        for (&key, new) in changes {
            let of =
                |tile: Option<&Tile>| tile.map_or(0, |it| Digest::default().key(key).word(it.fingerprint).finish());
            let old = self.get(key).map(Slot::tile);
            hash = hash.wrapping_sub(of(old)).wrapping_add(of(new.as_deref()));
            tile_count = tile_count + usize::from(new.is_some()) - usize::from(old.is_some());
        }
        Self { patches, by_key, tile_count, hash }
    }
}

fn joins_of(patch: &Patch, all: &[Patch]) -> Arc<[Join]> {
    let join = |&Crossing { zone, way, place, part, is_alike }: &Crossing| Join {
        zone,
        way,
        other: all[patch.ways[usize::from(way)] as usize].tiles.zone(place.into(), part),
        is_alike,
    };
    let mut joins: Vec<_> = patch.tiles.crossings.iter().map(join).collect();
    joins.sort_unstable();
    joins.dedup();
    joins.into()
}
