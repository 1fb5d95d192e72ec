//! Which leaf of a mesh last hid each agent from an observer. It is tried first, and never trusted.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use fearless_simd::{Simd, u32x8};

use super::fan::LANES;

/// Multiplying by it spreads neighbouring numbers over the upper bits.
const GOLDEN: u32 = 0x9E37_79B9;
const ENTRIES: usize = 32;

/// One observer's guesses, by a hash of the sight point looked at. A wrong or stale one costs time and nothing else.
///
/// Only the thread that looks for that observer uses them; they are atomic so that all can share the table.
#[derive(Debug)]
#[repr(align(64))]
pub(crate) struct Guesses([AtomicU16; ENTRIES]);

impl Default for Guesses {
    fn default() -> Self {
        Self(std::array::from_fn(|_| AtomicU16::new(0)))
    }
}

impl Guesses {
    /// Which entries are about a sight point of the agents in some slots. The top has its own; what hides the centre
    /// mostly hides the sides too.
    #[inline(always)]
    pub(crate) fn entries_for<S: Simd>(slots: u32x8<S>, point: usize) -> u32x8<S> {
        ((slots * GOLDEN) >> (32 - ENTRIES.ilog2())) + u32::from(point == 1) * 17
    }
}

/// Which hit of a ray is wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Want<'a> {
    /// Whether there is one, perhaps with a memory of where there was one before. Its time means nothing.
    Any(Option<FanGuesses<'a>>),
    First,
}

/// The guesses for one fan and one collider.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FanGuesses<'a> {
    pub guesses: &'a Guesses,
    /// Each ray's entry.
    pub entries: &'a [u32; LANES],
    pub collider: u32,
}

impl FanGuesses<'_> {
    /// For one of the collider's many meshes.
    #[inline(always)]
    pub(super) fn for_part(self, part: u32) -> Self {
        Self { collider: self.collider.wrapping_add(part), ..self }
    }

    /// The leaf to try for a ray. A guess about another collider mostly gives a number beyond the last leaf.
    #[inline(always)]
    pub(super) fn guess(&self, lane: usize) -> u32 {
        (self.entry(lane).load(Relaxed) ^ self.tag()).into()
    }

    #[inline(always)]
    pub(super) fn note(&self, lane: usize, leaf: u32) {
        self.entry(lane).store(leaf as u16 ^ self.tag(), Relaxed);
    }

    #[inline(always)]
    fn tag(&self) -> u16 {
        !(self.collider.wrapping_mul(GOLDEN) >> 16) as u16
    }

    #[inline(always)]
    fn entry(&self, lane: usize) -> &AtomicU16 {
        &self.guesses.0[self.entries[lane] as usize % ENTRIES]
    }
}
