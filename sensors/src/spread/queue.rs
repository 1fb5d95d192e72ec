//! The waypoints that a wave has reached and not yet settled.

use super::cells::CELL;

/// Lengths beyond so many buckets all fall into the last.
const MOST_BUCKETS: f32 = 65_536.0;
const END: u32 = u32::MAX;

/// A queue with a bucket for each [`CELL`] of length. No edge is shorter than that, so no way through one node of a bucket
/// is better for another, and a bucket needs no order.
#[derive(Debug, Default)]
pub(super) struct Queue {
    /// The length at which the first bucket starts.
    least: f32,
    /// The last entry of each bucket.
    buckets: Vec<u32>,
    /// A node, and the entry before it in its bucket.
    entries: Vec<[u32; 2]>,
    /// All buckets before this are empty.
    first: usize,
}

impl Queue {
    pub(super) fn starting_at(least: f32) -> Self {
        Self { least, buckets: Vec::with_capacity(256), entries: Vec::with_capacity(1024), first: 0 }
    }

    /// No node in it is nearer than this. It is infinite if there is none.
    #[inline]
    pub(super) fn radius(&mut self) -> f32 {
        while self.buckets.get(self.first) == Some(&END) {
            self.first += 1;
        }
        if self.first < self.buckets.len() { self.least + self.first as f32 * CELL } else { f32::INFINITY }
    }

    #[inline]
    pub(super) fn push(&mut self, node: usize, length: f32) {
        let bucket = ((length - self.least) / CELL).min(MOST_BUCKETS) as u32 as usize;
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 32, END);
        }
        self.entries.push([node as u32, self.buckets[bucket]]);
        self.buckets[bucket] = self.entries.len() as u32 - 1;
        self.first = self.first.min(bucket);
    }

    /// One of the nearest nodes, unless all are beyond `radius`.
    #[inline]
    pub(super) fn pop_within(&mut self, radius: f32) -> Option<usize> {
        (self.radius() <= radius).then_some(())?;
        let [node, before] = self.entries[*self.buckets.get(self.first)? as usize];
        self.buckets[self.first] = before;
        Some(node as usize)
    }
}
