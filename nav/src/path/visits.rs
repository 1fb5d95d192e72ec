//! What one search knows of each polygon, in a table that grows with the tiles that it enters.

use crate::mesh::{Network, Poly, Portal, SLOTS, WITHIN};

/// The entry of what has not been reached. That of an open polygon is the bits of its least total, which sort as the total
/// does. That of a closed one is negative, so nothing beats it: it is the index of its node with every bit flipped.
pub(super) const NEW: i32 = i32::MAX;

/// How many entries the ways out of a tile take.
const WAYS: usize = 2 * (WITHIN + 1);

/// First, for each patch, where the entries of its tiles start. Each of those says where the entries of its polygons start.
/// Before those, each way out of the tile has the tile that it leads to, and where that one's entries start.
#[derive(Clone, Debug)]
pub(super) struct Visits(pub(super) Vec<i32>);

impl Visits {
    pub(super) fn new(network: &Network) -> Self {
        let mut entries = Vec::with_capacity(network.patch_count() + 4096);
        entries.resize(network.patch_count(), NEW);
        Self(entries)
    }

    /// Where the entries of a tile's polygons start, if it has been entered.
    #[inline]
    pub(super) fn find(&self, slot: u32) -> Option<u32> {
        let tiles = Some(self.0[slot as usize / SLOTS]).filter(|&start| start != NEW)?;
        let start = self.0[tiles as usize + slot as usize % SLOTS];
        (start != NEW).then_some(start as u32)
    }

    /// The same, but it makes room for a tile that is new.
    pub(super) fn enter(&mut self, network: &Network, slot: u32) -> u32 {
        self.find(slot).unwrap_or_else(|| {
            let patch = slot as usize / SLOTS;
            if self.0[patch] == NEW {
                self.0[patch] = self.0.len() as i32;
                self.0.resize(self.0.len() + SLOTS, NEW);
            }
            let (entry, start) = (self.0[patch] as usize + slot as usize % SLOTS, self.0.len() + WAYS);
            self.0.resize(start + network.at(slot).tile().polygons.len(), NEW);
            self.0[entry] = start as i32;
            self.0[start - WAYS + 2 * WITHIN..start].copy_from_slice(&[slot as i32, start as i32]);
            start as u32
        })
    }

    /// The polygon that a portal leads to, and where the entries of its tile start. `tile` is that for the polygon that it leaves.
    /// Whether it leaves the tile cannot be predicted, so that is not asked.
    #[inline(always)]
    pub(super) fn beyond(&mut self, network: &Network, (poly, tile): (Poly, u32), portal: &Portal) -> (Poly, u32) {
        let way = tile as usize - WAYS + 2 * usize::from(portal.way);
        if self.0[way + 1] == NEW {
            let slot = network.beyond(poly, portal).slot;
            (self.0[way], self.0[way + 1]) = (slot as i32, self.enter(network, slot) as i32);
        }
        (Poly { slot: self.0[way] as u32, index: portal.polygon }, self.0[way + 1] as u32)
    }
}
