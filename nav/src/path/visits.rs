//! What one search knows of each polygon, in a table that grows with the tiles that it enters.

use crate::mesh::{Network, SLOTS};

/// The entry of what has not been reached. That of an open polygon is the bits of its least total, which sort as the total
/// does. That of a closed one is negative, so nothing beats it: it is the index of its node with every bit flipped.
pub(super) const NEW: i32 = i32::MAX;

/// First, for each patch, where the entries of its tiles start. Each of those says where the entries of its polygons start.
#[derive(Clone, Debug)]
pub(super) struct Visits(pub(super) Vec<i32>);

impl Visits {
    pub(super) fn new(network: &Network) -> Self {
        let mut entries = Vec::with_capacity(network.patch_count() + 1024);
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
    #[inline]
    pub(super) fn enter(&mut self, network: &Network, slot: u32) -> u32 {
        self.find(slot).unwrap_or_else(|| {
            let tiles = self.block(slot as usize / SLOTS, SLOTS);
            self.block(tiles as usize + slot as usize % SLOTS, network.at(slot).tile().polygons.len())
        })
    }

    /// The start of the block that an entry points to. It is added if there is none.
    fn block(&mut self, entry: usize, length: usize) -> u32 {
        if self.0[entry] == NEW {
            self.0[entry] = self.0.len() as i32;
            self.0.resize(self.0.len() + length, NEW);
        }
        self.0[entry] as u32
    }
}
