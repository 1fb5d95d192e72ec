//! What observers have found, and how it is put in agent order.

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8, u32x16};

use crate::geometry::{LANES, ROW, make_room};

/// No spatial index and no place in agent order has more bits. Above them, a key has the number of the origin.
const RANK_BITS: u32 = 28;
const LOW: u32 = (1 << RANK_BITS) - 1;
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

/// What some sensors at one origin find of an agent that they sense.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sighting {
    /// The agent's place in agent order.
    pub rank: u32,
    pub spatial_index: u32,
    /// The number of the origin in its group.
    pub origin: u32,
    pub sensors: u32,
    pub distance: f32,
    pub conditions: f32,
    tally: u32,
}

impl Sighting {
    /// How many sight points the agent has, and how many of them show.
    #[inline(always)]
    pub(super) fn points(&self) -> [u8; 2] {
        let [points, shown, ..] = self.tally.to_le_bytes();
        [points, shown]
    }

    #[inline(always)]
    pub(super) fn exposure(&self) -> f32 {
        let [points, shown] = self.points();
        f32::from(shown) / f32::from(points)
    }

    /// The first sight point that shows, unless that is the centre.
    #[inline(always)]
    pub(super) fn point_off_centre(&self) -> Option<usize> {
        (self.tally >> 16 != 0).then_some(self.tally.to_le_bytes()[2].into())
    }
}

/// The sightings of up to sixteen origins, origin by origin.
#[derive(Debug, Default)]
pub(crate) struct Sightings {
    /// By spatial index and origin.
    places: Vec<u32>,
    /// By rank and origin, once they are sorted.
    keys: Vec<u32>,
    distances: Vec<u32>,
    conditions: Vec<u32>,
    tallies: Vec<u32>,
    sensors: Vec<u32>,
    len: usize,
    /// Whether an origin may have several sightings of one agent.
    pub(super) has_twins: bool,
    counts: [usize; LANES],
}

impl Sightings {
    #[inline(always)]
    pub(super) fn restart(&mut self, rows: usize) {
        let Self { places, keys, distances, conditions, tallies, sensors, .. } = self;
        for column in [places, keys, distances, conditions, tallies, sensors] {
            make_room(column, rows * ROW + LONGEST_COUNTED);
        }
        (self.len, self.has_twins, self.counts) = (0, false, [0; LANES]);
    }

    /// Adds those of a row of whom a point shows, in plain conditions.
    #[inline(always)]
    pub(super) fn add<S: Simd>(
        &mut self,
        origin: usize,
        (spatial_indices, distances): (&[u32; ROW], &[f32; ROW]),
        tallies: Tallies<S>,
        sensors: u32x8<S>,
    ) {
        let (simd, shows, room) = (sensors.simd, tallies.show(), self.len..self.len + ROW);
        let places = u32x8::load_array_ref(simd, spatial_indices) | (origin as u32) << RANK_BITS;
        let distances = f32x8::load_array_ref(simd, distances).bitcast::<u32x8<S>>();
        places.compress(shows).store_slice(&mut self.places[room.clone()]);
        distances.compress(shows).store_slice(&mut self.distances[room.clone()]);
        tallies.0.compress(shows).store_slice(&mut self.tallies[room.clone()]);
        sensors.compress(shows).store_slice(&mut self.sensors[room.clone()]);
        self.conditions[room].fill(1.0_f32.to_bits());
        let count = shows.to_bitmask().count_ones() as usize;
        self.counts[origin % LANES] += count;
        self.len += count;
    }

    /// Adds one sensor's sighting. With `may_join`, it shares an equal one if that is among the latest.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        (origin, spatial_index): (usize, u32),
        (tally, sensor): (u32, usize),
        [distance, conditions]: [f32; 2],
        may_join: bool,
    ) {
        let (place, conditions, end) = (spatial_index | (origin as u32) << RANK_BITS, conditions.to_bits(), self.len);
        let is_equal =
            |&at: &usize| (self.places[at], self.tallies[at], self.conditions[at]) == (place, tally, conditions);
        if may_join && let Some(equal) = (end.saturating_sub(LANES)..end).rfind(is_equal) {
            self.sensors[equal] |= 1 << sensor;
            return;
        }
        self.has_twins |= may_join;
        self.places[end] = place;
        self.distances[end] = distance.to_bits();
        self.conditions[end] = conditions;
        self.tallies[end] = tally;
        self.sensors[end] = 1 << sensor;
        self.counts[origin % LANES] += 1;
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn count_of(&self, origin: usize) -> usize {
        self.counts[origin]
    }

    /// Writes them origin by origin, and for each in agent order. `ranks` are by spatial index. The
    /// numbers of the origins count from `first_origin`.
    #[inline(always)]
    pub(super) fn sort_into<S: Simd>(&mut self, simd: S, ranks: &[u32], first_origin: usize, sorted: &mut [Sighting]) {
        for (key, &place) in self.keys[..self.len].iter_mut().zip(&self.places) {
            *key = place & !LOW | ranks[(place & LOW) as usize];
        }
        self.keys[self.len..self.len + LONGEST_COUNTED].fill(u32::MAX);
        let (keys, len) = (&self.keys[..], self.len);
        let (places, sensors, tallies) = (&self.places[..len], &self.sensors[..len], &self.tallies[..len]);
        let (distances, conditions) = (&self.distances[..len], &self.conditions[..len]);
        let (mut starts, mut end, mut longest) = ([0; LANES], 0, 0);
        for (start, &count) in starts.iter_mut().zip(&self.counts) {
            (*start, end, longest) = (end, end + count, longest.max(count));
        }
        // A sighting's place is the number of its origin's that have a lower key. Later origins' keys are higher.
        let counted = if longest > LONGEST_COUNTED { 0 } else { longest.next_multiple_of(LANES) };
        for (at, &key) in keys[..len].iter().enumerate() {
            let start = if counted == 0 { at } else { starts[(key >> RANK_BITS) as usize] };
            let mut place = start;
            for keys in keys[start..start + counted].as_chunks().0 {
                place += u32x16::load_array_ref(simd, keys).simd_lt(key).to_bitmask().count_ones() as usize;
            }
            if self.has_twins {
                place += keys[start..at].iter().filter(|&&earlier| earlier == key).count();
            }
            sorted[place] = Sighting {
                rank: key & LOW,
                spatial_index: places[at] & LOW,
                origin: first_origin as u32 + (key >> RANK_BITS),
                sensors: sensors[at],
                distance: f32::from_bits(distances[at]),
                conditions: f32::from_bits(conditions[at]),
                tally: tallies[at],
            };
        }
        if counted == 0 {
            sorted.sort_unstable_by_key(|it| (it.origin - first_origin as u32) << RANK_BITS | it.rank);
        }
    }
}
