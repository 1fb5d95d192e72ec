//! Which leaf of a mesh last hid each agent from an observer. It is tried first, and never trusted.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::LANES;

const ENTRIES: usize = 32;
const LEAF_BITS: u32 = 22;

/// One observer's guesses, by a hash of the agent looked at. A wrong or stale one costs time and nothing else.
///
/// Only the thread that looks for that observer uses them; they are atomic so that all can share the table.
#[derive(Debug, Default)]
#[repr(align(64))]
pub(crate) struct Guesses([AtomicU32; ENTRIES]);

impl Guesses {
    /// Reads both its cache lines. Doing that for a whole group first lets the waits overlap.
    #[inline(always)]
    pub(crate) fn fetch(&self) {
        std::hint::black_box((self.0[0].load(Relaxed), self.0[ENTRIES - 1].load(Relaxed)));
    }
}

/// The guesses for one fan and one collider.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recall<'a> {
    pub guesses: &'a Guesses,
    /// Whom each ray goes to.
    pub targets: &'a [u32; LANES],
    pub collider: u32,
}

impl Recall<'_> {
    /// The leaf to try for a ray. A guess about another collider gives a number beyond any leaf.
    #[inline(always)]
    pub(super) fn guess(&self, lane: usize) -> u32 {
        self.entry(lane).load(Relaxed) ^ self.tag()
    }

    #[inline(always)]
    pub(super) fn note(&self, lane: usize, leaf: u32) {
        self.entry(lane).store(leaf ^ self.tag(), Relaxed);
    }

    #[inline(always)]
    fn tag(&self) -> u32 {
        !self.collider << LEAF_BITS
    }

    #[inline(always)]
    fn entry(&self, lane: usize) -> &AtomicU32 {
        &self.guesses.0[self.targets[lane].wrapping_mul(0x9E37_79B9) as usize >> (32 - ENTRIES.ilog2())]
    }
}
