use rand_core::Rng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// A seeded stream of random numbers, the same on every platform.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Random(Pcg32);

impl Random {
    /// The stream `stream` of the world `seed`. Different pairs are independent.
    pub fn new(seed: u64, stream: u64) -> Self {
        // PCG streams that start from one state are correlated, so the stream goes into the state too.
        Self(Pcg32::new(scramble(scramble(seed) ^ stream), scramble(stream)))
    }

    /// Any 64 bits.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.fraction()
    }

    /// An index into a list of `len` items, if it has any.
    pub fn index(&mut self, len: usize) -> Option<usize> {
        (len > 0).then(|| ((u128::from(self.bits()) * len as u128) >> 64) as usize)
    }
}

/// The SplitMix64 finalizer, which spreads neighbouring numbers far apart.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
