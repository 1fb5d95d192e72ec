//! A hash that is the same on every platform, so that it can be stored.

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

#[derive(Default)]
pub(crate) struct Digest(SmallVec<[u8; 128]>);

impl Digest {
    pub(crate) fn with_room_for(numbers: usize) -> Self {
        Self(SmallVec::with_capacity(numbers * size_of::<f32>()))
    }

    pub(crate) fn word(&mut self, word: u64) -> &mut Self {
        self.0.extend_from_slice(&word.to_le_bytes());
        self
    }

    pub(crate) fn key(&mut self, [x, z]: [i32; 2]) -> &mut Self {
        self.word(u64::from(x as u32) << 32 | u64::from(z as u32))
    }

    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        self.word(text.len() as u64).0.extend_from_slice(text.as_bytes());
        self
    }

    pub(crate) fn numbers(&mut self, numbers: impl IntoIterator<Item = f32>) -> &mut Self {
        // Adding zero makes −0 into 0.
        numbers.into_iter().for_each(|number| self.0.extend_from_slice(&(number + 0.0).to_le_bytes()));
        self
    }

    /// The same as [`numbers`](Self::numbers), and quicker.
    pub(crate) fn four(&mut self, numbers: [f32; 4]) {
        let mut bytes = [0; 16];
        for (bytes, number) in bytes.chunks_exact_mut(4).zip(numbers) {
            bytes.copy_from_slice(&(number + 0.0).to_le_bytes());
        }
        self.0.extend_from_slice(&bytes);
    }

    /// The hash of all but the first so many numbers.
    pub(crate) fn finish_without(&self, numbers: usize) -> u64 {
        xxh3_64(&self.0[numbers * size_of::<f32>()..])
    }

    pub(crate) fn finish(&self) -> u64 {
        xxh3_64(&self.0)
    }
}
