//! The tiles that are built, in the order of their keys. So every index follows from what is built, and not from when.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use rapier3d::math::Vec2;
use rapier3d::prelude::SharedShape;
use rustc_hash::FxHashMap;

use super::portals::{JoinedTile, Portal, WITHIN};
use crate::body::{TileKey, beside, tile_origin};
use crate::digest::Digest;
use crate::features::Mark;
use crate::tile::{NONE, Tile};

/// Tiles along the side of a patch, which is drawn as one shape.
pub(super) const PATCH: i32 = 8;

/// A polygon of the mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Poly {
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
pub(crate) struct Slot {
    pub(crate) key: TileKey,
    pub(crate) origin: Vec2,
    pub(crate) joined: Arc<JoinedTile>,
    /// The slot that each way leads to.
    pub(crate) ways: [u32; 5],
}

#[derive(Debug, Default)]
pub(crate) struct Network {
    pub(crate) slots: Vec<Slot>,
    by_key: Arc<FxHashMap<TileKey, u32>>,
    /// The sum of a hash of each tile.
    pub(crate) hash: u64,
    pub(crate) patches: BTreeMap<TileKey, Arc<OnceLock<Option<SharedShape>>>>,
}

impl Slot {
    #[inline]
    pub(crate) fn tile(&self) -> &Tile {
        &self.joined.tile
    }

    #[inline]
    pub(crate) fn beyond(&self, portal: &Portal) -> Poly {
        Poly { slot: self.ways[usize::from(portal.way)], index: portal.polygon }
    }
}

impl Network {
    #[inline]
    pub(crate) fn index(&self, key: TileKey) -> Option<u32> {
        self.by_key.get(&key).copied()
    }

    #[inline]
    pub(crate) fn get(&self, key: TileKey) -> Option<&Slot> {
        self.index(key).map(|index| &self.slots[index as usize])
    }

    #[inline]
    pub(crate) fn slot(&self, poly: Poly) -> &Slot {
        &self.slots[poly.slot as usize]
    }

    #[inline]
    pub(crate) fn marks(&self, poly: Poly) -> &[Mark] {
        self.slot(poly).tile().marks(poly.index)
    }

    /// This with some tiles added, replaced or taken out. Only they and their neighbours are joined anew.
    pub(crate) fn with(&self, changes: &BTreeMap<TileKey, Option<Arc<Tile>>>) -> Self {
        let tile = |key| changes.get(&key).map_or_else(|| self.get(key).map(|it| &it.joined.tile), Option::as_ref);
        let touched: BTreeSet<_> =
            changes.keys().flat_map(|&key| (0..4).map(move |way| beside(key, way)).chain([key])).collect();
        let mut slots = Vec::with_capacity(self.slots.len() + changes.len());
        let mut old = self.slots.iter().peekable();
        for key in touched {
            slots.extend(std::iter::from_fn(|| old.next_if(|slot| slot.key < key)).cloned());
            let ways = old.next_if(|slot| slot.key == key).map_or([NONE; 5], |slot| slot.ways);
            if let Some(own) = tile(key) {
                let around = [0, 1, 2, 3].map(|way| tile(beside(key, way)).map(|it| &**it));
                slots.push(Slot {
                    key,
                    origin: tile_origin(key),
                    joined: JoinedTile::new(own.clone(), around).into(),
                    ways,
                });
            }
        }
        slots.extend(old.cloned());

        let mut by_key = self.by_key.clone();
        if changes.iter().any(|(key, tile)| tile.is_some() != by_key.contains_key(key)) {
            by_key = Arc::new(slots.iter().zip(0..).map(|(slot, index)| (slot.key, index)).collect());
            for (slot, index) in slots.iter_mut().zip(0..) {
                let next = |way| by_key.get(&beside(slot.key, way)).copied().unwrap_or(NONE);
                slot.ways = std::array::from_fn(|way| if way == WITHIN { index } else { next(way) });
            }
        }
        let (mut hash, mut patches) = (self.hash, self.patches.clone());
        for (&key, new) in changes {
            let of =
                |tile: Option<&Tile>| tile.map_or(0, |it| Digest::default().key(key).word(it.fingerprint).finish());
            hash = hash.wrapping_sub(of(self.get(key).map(Slot::tile))).wrapping_add(of(new.as_deref()));
            patches.insert(key.map(|along| along.div_euclid(PATCH)), Arc::default());
        }
        Self { slots, by_key, hash, patches }
    }
}
