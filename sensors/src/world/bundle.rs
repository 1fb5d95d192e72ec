use fearless_simd::{f32x16, prelude::*};
use rapier3d::math::Vec3;

use crate::geometry::{Fan, FanGuesses, Guesses, LANES, Lanes};
use crate::seen_through::SeenThrough;

/// Up to sixteen rays from one observer's eye.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct Bundle {
    pub ways: [[f32; LANES]; 3],
    /// The slot of the agent that each ray goes to. A ray passes through its parts, and through the observer's.
    pub targets: [u32; LANES],
    /// What each ray goes by among the observer's hints.
    pub names: [u32; LANES],
    pub eye: Vec3,
    pub observer: u32,
    /// The spatial index of the observer, which finds its memory of rays.
    pub memory: u32,
    /// The number of its origin among those that look together.
    pub number: u32,
    /// The rays that are to be cast, and afterwards those of them that nothing stopped.
    pub clear: Lanes,
    /// Those that are known to pass every mesh that stands still.
    pub proven: Lanes,
}

impl Bundle {
    #[inline(always)]
    pub(crate) fn fan<S: Simd>(&self, simd: S) -> Fan<S> {
        let [x, y, z] = &self.ways;
        let way = [f32x16::load_array_ref(simd, x), f32x16::load_array_ref(simd, y), f32x16::load_array_ref(simd, z)];
        Fan { origin: self.eye, way }
    }

    #[inline(always)]
    pub(super) fn way(&self, lane: usize) -> Vec3 {
        Vec3::new(self.ways[0][lane], self.ways[1][lane], self.ways[2][lane])
    }

    /// What its eye sees through, from a list by the eyes' numbers that may be empty.
    #[inline(always)]
    pub(super) fn seen_through<'a>(&self, by_eye: &[SeenThrough<'a>]) -> SeenThrough<'a> {
        by_eye.get(self.number as usize).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn fan_guesses<'a>(&'a self, guesses: &'a [Guesses], collider: u32) -> Option<FanGuesses<'a>> {
        guesses.get(self.observer as usize).map(|guesses| FanGuesses { guesses, entries: &self.names, collider })
    }
}
