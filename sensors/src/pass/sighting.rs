//! What observers have found, and how it is put in agent order.

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8, u32x16};

use crate::geometry::{LANES, ROW, make_room};

/// No spatial index and no place in agent order has more bits.
const RANK_BITS: u32 = 28;
/// Longer lists are sorted in the usual way. For shorter ones it is quicker to count, which takes no branch.
const LONGEST_COUNTED: usize = 6 * LANES;

/// In a tally: the first sight point is not the centre.
pub(super) const STARTS_OFF_CENTRE: u32 = 1 << 24;

/// For each of a row of agents, from the lowest byte up: how many sight points it has, how many of them show, which is
/// the first that does, and [`STARTS_OFF_CENTRE`].
#[derive(Clone, Copy)]
pub(super) struct Tallies<S: Simd>(pub u32x8<S>);

impl<S: Simd> Tallies<S> {
    /// Those of whom a point shows.
    #[inline(always)]
    pub(super) fn show(self) -> mask32x8<S> {
        (self.0 & 0xFF00).simd_ne(0)
    }

    /// Counts a point for those of whom it shows. The first point is counted last.
    #[inline(always)]
    pub(super) fn count(self, point: usize, shows: mask32x8<S>) -> Self {
        Self(shows.select(((self.0 + 0x100) & 0xFF00_FFFF) | (point as u32) << 16, self.0))
    }
}

/// What an observer finds of an agent that it senses.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sighting {
    /// The number of the eye, above the agent's rank. Sightings sort by it.
    key: u32,
    pub distance: f32,
    tally: u32,
}

impl Sighting {
    /// The agent's place in agent order.
    #[inline(always)]
    pub(super) fn rank(&self) -> u32 {
        self.key % (1 << RANK_BITS)
    }

    #[inline(always)]
    pub(super) fn exposure(&self) -> f32 {
        let [points, shown, ..] = self.tally.to_le_bytes();
        f32::from(shown) / f32::from(points)
    }

    /// The first sight point that shows, unless that is the centre.
    #[inline(always)]
    pub(super) fn point_off_centre(&self) -> Option<usize> {
        (self.tally >> 16 != 0).then_some(self.tally.to_le_bytes()[2].into())
    }
}

/// The sightings of up to sixteen observers, eye by eye.
#[derive(Debug, Default)]
pub(crate) struct Sightings {
    /// They hold spatial indices until they are sorted.
    keys: Vec<u32>,
    distances: Vec<u32>,
    tallies: Vec<u32>,
    len: usize,
    counts: [usize; LANES],
}

impl Sightings {
    #[inline(always)]
    pub(super) fn restart(&mut self, rows: usize) {
        for column in [&mut self.keys, &mut self.distances, &mut self.tallies] {
            make_room(column, rows * ROW + LONGEST_COUNTED);
        }
        (self.len, self.counts) = (0, [0; LANES]);
    }

    /// Adds those of a row of whom a point shows.
    #[inline(always)]
    pub(super) fn add<S: Simd>(
        &mut self,
        eye: usize,
        spatial_indices: u32x8<S>,
        distances: f32x8<S>,
        tallies: Tallies<S>,
    ) {
        let (shows, places) = (tallies.show(), self.len..self.len + ROW);
        (spatial_indices | (eye as u32) << RANK_BITS).compress(shows).store_slice(&mut self.keys[places.clone()]);
        distances.bitcast::<u32x8<S>>().compress(shows).store_slice(&mut self.distances[places.clone()]);
        tallies.0.compress(shows).store_slice(&mut self.tallies[places]);
        let count = shows.to_bitmask().count_ones() as usize;
        self.counts[eye] += count;
        self.len += count;
    }

    #[inline(always)]
    pub(super) fn count_of(&self, eye: usize) -> usize {
        self.counts[eye]
    }

    /// Writes them eye by eye, and for each eye in agent order. `ranks` are by spatial index.
    #[inline(always)]
    pub(super) fn sort_into<S: Simd>(&mut self, simd: S, ranks: &[u32], sorted: &mut [Sighting]) {
        for key in &mut self.keys[..self.len] {
            let spatial_index = *key % (1 << RANK_BITS);
            *key = *key - spatial_index + ranks[spatial_index as usize];
        }
        self.keys[self.len..self.len + LONGEST_COUNTED].fill(u32::MAX);
        let columns = self.keys[..self.len].iter().zip(&self.distances).zip(&self.tallies);
        let sightings = columns.map(|((&key, &bits), &tally)| Sighting { key, distance: f32::from_bits(bits), tally });

        let (mut starts, mut end, mut longest) = ([0; LANES], 0, 0);
        for (start, &count) in starts.iter_mut().zip(&self.counts) {
            (*start, end, longest) = (end, end + count, longest.max(count));
        }
        if longest > LONGEST_COUNTED {
            sorted.iter_mut().zip(sightings).for_each(|(place, sighting)| *place = sighting);
            return sorted.sort_unstable_by_key(|sighting| sighting.key);
        }
        // A sighting's place is the number of its eye's that have a lower key. Later eyes' keys are higher.
        for sighting in sightings {
            let mut place = starts[(sighting.key >> RANK_BITS) as usize];
            for keys in self.keys[place..place + longest.next_multiple_of(LANES)].as_chunks().0 {
                place += u32x16::load_array_ref(simd, keys).simd_lt(sighting.key).to_bitmask().count_ones() as usize;
            }
            sorted[place] = sighting;
        }
    }
}
