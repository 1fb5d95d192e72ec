//! Stores each MessagePack map as its difference from the one before, without loss and without knowing its fields.
//!
//! A map is cut into pieces: each entry, and each element of an entry that is a list (an agent, a layer). A piece is a
//! *skeleton* of keys and strings, which seldom changes, and its numbers, which mostly stay put or move steadily. Each
//! piece names its forerunner in the last map, and holds only the change to the skeleton and how far each number is from
//! where it was heading.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Damage;
use super::cut::Cut;
use super::pack::{self, put_bytes, put_varint, take_bytes, take_varint};

const MOST_SKELETON: usize = 64 << 20;
const MOST_NUMBERS: usize = 6 << 20;
const MOST_PIECES: usize = 1 << 20;
/// Few enough to stay in the cache.
const ERRORS_AT_ONCE: usize = 512;
const TOO_LARGE: Damage = Damage("a frame is larger than a recording can hold");

/// Where a number is heading.
#[derive(Clone, Copy, Default)]
struct Trend {
    /// Its last change, if it changed twice running, and so is moving and did not merely jump.
    step: i32,
    has_changed: bool,
}

/// A number of the last map.
type Forerunner = (u64, Trend);

#[inline(always)]
fn guess(last: Option<Forerunner>) -> u64 {
    last.map_or(0, |(value, trend)| value.wrapping_add_signed(trend.step.into()))
}

#[inline(always)]
fn trend(last: Option<Forerunner>, value: u64) -> Trend {
    last.map_or_else(Trend::default, |(last, trend)| {
        let step = value.wrapping_sub(last) as i32;
        Trend { step: step * i32::from(trend.has_changed), has_changed: step != 0 }
    })
}

/// One map, in pieces.
#[derive(Default)]
struct Pieces {
    skeleton: Vec<u8>,
    numbers: Vec<u64>,
    trends: Vec<Trend>,
    spans: Vec<(Range<usize>, Range<usize>)>,
}

impl Pieces {
    fn clear(&mut self) {
        self.skeleton.clear();
        self.numbers.clear();
        self.trends.clear();
        self.spans.clear();
    }

    /// A piece; any index past the last is an empty one.
    fn get(&self, index: usize) -> (&[u8], (&[u64], &[Trend])) {
        let (skeleton, numbers) = self.spans.get(index).cloned().unwrap_or_default();
        (&self.skeleton[skeleton], (&self.numbers[numbers.clone()], &self.trends[numbers]))
    }

    /// Makes a piece of what was added since the last one.
    fn close(&mut self) -> Result<(), Damage> {
        let (skeleton, numbers) = self.spans.last().map_or((0, 0), |(skeleton, numbers)| (skeleton.end, numbers.end));
        self.spans.push((skeleton..self.skeleton.len(), numbers..self.numbers.len()));
        let fits = self.skeleton.len() <= MOST_SKELETON && self.numbers.len() <= MOST_NUMBERS;
        if fits && self.spans.len() <= MOST_PIECES { Ok(()) } else { Err(TOO_LARGE) }
    }
}

/// The forerunner of a piece's number: the first `head` line up from the start, and the rest from the end.
fn forerunner((old, trends): (&[u64], &[Trend]), index: usize, count: usize, head: usize) -> Option<Forerunner> {
    let index = if index < head { index } else { (index + old.len()).checked_sub(count).filter(|&i| i >= head)? };
    Some((*old.get(index)?, trends[index]))
}

fn zigzag(value: u64) -> u64 {
    value << 1 ^ ((value as i64) >> 63) as u64
}

fn unzigzag(value: u64) -> u64 {
    value >> 1 ^ (value & 1).wrapping_neg()
}

/// Encodes a run of maps.
#[derive(Default)]
pub(super) struct Encoder {
    last: Pieces,
    next: Pieces,
    last_keys: FxHashMap<u64, usize>,
    next_keys: FxHashMap<u64, usize>,
    expected: usize,
    zeros: u64,
    /// How far off each guess was, until they have been written.
    errors: Vec<u64>,
    /// Two streams, as each compresses better by itself.
    structure: Vec<u8>,
    misses: Vec<u8>,
}

impl Encoder {
    /// How many bytes wait to be taken.
    pub(super) fn len(&self) -> usize {
        self.structure.len() + self.misses.len()
    }

    /// Adds a map, or nothing at all if it is too large.
    pub(super) fn push(&mut self, map: &mut Cut) -> Result<(), Damage> {
        if map.skeleton.len() > MOST_SKELETON || map.numbers.len() > MOST_NUMBERS || map.ends.len() > MOST_PIECES {
            return Err(TOO_LARGE);
        }
        self.next.clear();
        self.next_keys.clear();
        self.expected = 0;
        let mut start = (0, 0);
        for &(skeleton, numbers, entry) in &map.ends {
            self.add_piece(map, (start.0..skeleton, start.1..numbers), entry);
            start = (skeleton, numbers);
        }
        self.put_wrong_guesses();
        put_varint(&mut self.structure, 0);
        std::mem::swap(&mut self.next.skeleton, &mut map.skeleton);
        std::mem::swap(&mut self.next.numbers, &mut map.numbers);
        std::mem::swap(&mut self.last, &mut self.next);
        std::mem::swap(&mut self.last_keys, &mut self.next_keys);
        Ok(())
    }

    /// The run so far. The next map starts a new run, which needs nothing of this one.
    pub(super) fn take(&mut self) -> Vec<u8> {
        self.last.clear();
        self.last_keys.clear();
        self.take_part()
    }

    /// The run so far. The next map goes on from it, for [`Decoder::next_part`].
    pub(super) fn take_part(&mut self) -> Vec<u8> {
        self.end_zeros();
        let mut run = Vec::with_capacity(self.len() + 10);
        put_bytes(&mut run, &self.structure);
        run.append(&mut self.misses);
        self.structure.clear();
        run
    }

    fn add_piece(&mut self, map: &Cut, (skeleton, numbers): (Range<usize>, Range<usize>), entry: u32) {
        let (new, values) = (&map.skeleton[skeleton.clone()], &map.numbers[numbers.clone()]);
        // A piece is known from one map to the next by how it begins, such as with an id. Its first byte counts its fields.
        let key = FxBuildHasher.hash_one((entry, new.get(1..new.len().min(12)), values.first()));
        // One that begins with a count, or is new, is most like what stood in its place, or else its neighbour's forerunner.
        let unknown =
            || if self.last.get(self.expected).0 == new { self.expected } else { self.expected.saturating_sub(1) };
        let like = self.last_keys.get(&key).copied().unwrap_or_else(unknown);
        self.next_keys.insert(key, self.next.spans.len());
        let (old, old_numbers) = self.last.get(like);
        let (changed, count) = (old != new, values.len());
        let jump = zigzag((like as u64).wrapping_sub(self.expected as u64));
        put_varint(&mut self.structure, 1 + (jump << 1 | u64::from(changed)));
        self.expected = like + 1;

        if changed {
            let prefix = old.iter().zip(new).take_while(|(a, b)| a == b).count();
            let suffix = old[prefix..].iter().rev().zip(new[prefix..].iter().rev()).take_while(|(a, b)| a == b).count();
            let head = map.places[numbers.clone()].partition_point(|&place| (place as usize) < skeleton.end - suffix);
            for length in [prefix, suffix, count, head] {
                put_varint(&mut self.structure, length as u64);
            }
            put_bytes(&mut self.structure, &new[prefix..new.len() - suffix]);
            for (index, &value) in values.iter().enumerate() {
                let last = forerunner(old_numbers, index, count, head);
                self.errors.push(value.wrapping_sub(guess(last)));
                self.next.trends.push(trend(last, value));
            }
        } else {
            let pairs = old_numbers.0.iter().zip(old_numbers.1).map(|(&old, &trend)| Some((old, trend))).zip(values);
            self.errors.extend(pairs.clone().map(|(last, value)| value.wrapping_sub(guess(last))));
            self.next.trends.extend(pairs.map(|(last, &value)| trend(last, value)));
        }
        self.next.spans.push((skeleton, numbers));
        if self.errors.len() >= ERRORS_AT_ONCE {
            self.put_wrong_guesses();
        }
    }

    /// Whether a guess is right cannot be foreseen, so the wrong ones are found without a branch for each.
    fn put_wrong_guesses(&mut self) {
        for errors in self.errors.chunks(u64::BITS as usize) {
            let mut wrong = errors.iter().rev().fold(0, |wrong, &error| wrong << 1 | u64::from(error != 0));
            let mut next = 0;
            while wrong != 0 {
                let place = u64::from(wrong.trailing_zeros());
                put_varint(&mut self.misses, std::mem::take(&mut self.zeros) + place - next);
                put_varint(&mut self.misses, zigzag(errors[place as usize]));
                (wrong, next) = (wrong & (wrong - 1), place + 1);
            }
            self.zeros += errors.len() as u64 - next;
        }
        self.errors.clear();
    }

    /// Each miss follows the count of right guesses before it; this ends the run with such a count.
    fn end_zeros(&mut self) {
        put_varint(&mut self.misses, std::mem::take(&mut self.zeros));
    }
}

/// Decodes a run of maps, in order.
pub(super) struct Decoder {
    run: Vec<u8>,
    structure: Range<usize>,
    misses: usize,
    /// How many right guesses come before the next miss, if that has been read.
    zeros: Option<u64>,
    last: Pieces,
    next: Pieces,
    decoded: usize,
}

impl Decoder {
    pub(super) fn new(run: Vec<u8>) -> Result<Self, Damage> {
        let mut rest = &run[..];
        let length = take_bytes(&mut rest)?.len();
        let misses = run.len() - rest.len();
        let (last, next) = Default::default();
        Ok(Self { run, structure: misses - length..misses, misses, zeros: None, last, next, decoded: 0 })
    }

    /// A decoder for the part of a run that follows the one that `before` has read.
    pub(super) fn next_part(before: Option<Self>, part: Vec<u8>) -> Result<Self, Damage> {
        let (last, next) = before.map(|before| (before.last, before.next)).unwrap_or_default();
        Ok(Self { last, next, ..Self::new(part)? })
    }

    /// The map at `index`. Going forward costs only the maps between; going back starts over.
    pub(super) fn map(&mut self, index: usize) -> Result<Vec<u8>, Damage> {
        if index + 1 < self.decoded {
            *self = Self::new(std::mem::take(&mut self.run))?;
        }
        while self.decoded <= index {
            self.advance()?;
        }
        pack::flesh_out(&self.last.skeleton, self.last.numbers.iter().copied())
    }

    fn advance(&mut self) -> Result<(), Damage> {
        const MISFIT: Damage = Damage("a frame does not fit the one before it");
        let (mut structure, mut misses) = (&self.run[self.structure.clone()], &self.run[self.misses..]);
        let (mut zeros, mut expected) = (self.zeros, 0u64);
        self.next.clear();
        while let Some(tag) = take_varint(&mut structure)?.checked_sub(1) {
            let like = expected.wrapping_add(unzigzag(tag >> 1));
            expected = like.wrapping_add(1);
            let (old, old_numbers) = self.last.get(like as usize);
            let (mut count, mut head) = (old_numbers.0.len(), old_numbers.0.len());
            if tag & 1 == 0 {
                self.next.skeleton.extend_from_slice(old);
            } else {
                let mut length = || take_varint(&mut structure).map(|length| length.min(u32::MAX.into()) as usize);
                let (prefix, suffix) = (length()?, length()?);
                (count, head) = (length()?, length()?);
                self.next.skeleton.extend_from_slice(old.get(..prefix).ok_or(MISFIT)?);
                self.next.skeleton.extend_from_slice(take_bytes(&mut structure)?);
                self.next.skeleton.extend_from_slice(&old[old.len().checked_sub(suffix).ok_or(MISFIT)?..]);
            }
            if count > MOST_NUMBERS - self.next.numbers.len() {
                return Err(TOO_LARGE);
            }
            for index in 0..count {
                let left = zeros.map_or_else(|| take_varint(&mut misses), Ok)?;
                zeros = left.checked_sub(1);
                let miss = if left == 0 { unzigzag(take_varint(&mut misses)?) } else { 0 };
                let last = forerunner(old_numbers, index, count, head);
                let value = guess(last).wrapping_add(miss);
                self.next.numbers.push(value);
                self.next.trends.push(trend(last, value));
            }
            self.next.close()?;
        }
        self.structure.start = self.structure.end - structure.len();
        self.misses = self.run.len() - misses.len();
        self.zeros = zeros;
        self.decoded += 1;
        std::mem::swap(&mut self.last, &mut self.next);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use serde::{Deserialize, Serialize};

    use super::*;

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Sample {
        tick: u64,
        rows: Vec<Row>,
        mean: f64,
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Row {
        id: u8,
        word: String,
        floats: Vec<f32>,
        extra: Option<i64>,
    }

    fn sample() -> impl Strategy<Value = Sample> {
        let floats = prop::collection::vec(prop_oneof![Just(1.0f32), -1e9f32..1e9], 0..20);
        let word = prop_oneof![Just(String::new()), Just("ËÏÓ".repeat(12))];
        let row = (0u8..3, word, floats, any::<Option<i64>>());
        let rows =
            prop::collection::vec(row.prop_map(|(id, word, floats, extra)| Row { id, word, floats, extra }), 0..5);
        (any::<u64>(), rows, -1e300..1e300).prop_map(|(tick, rows, mean)| Sample { tick, rows, mean })
    }

    fn encode(samples: &[Sample]) -> Vec<u8> {
        let mut encoder = Encoder::default();
        let mut cut = Cut::default();
        for sample in samples {
            cut.fill(sample).unwrap();
            encoder.push(&mut cut).unwrap();
        }
        encoder.take()
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_run_of_maps_comes_back_exactly_in_any_order(samples in prop::collection::vec(sample(), 1..8)) {
            let mut decoder = Decoder::new(encode(&samples)).unwrap();
            for index in (0..samples.len()).chain((0..samples.len()).rev()) {
                let back: Sample = rmp_serde::from_slice(&decoder.map(index).unwrap()).unwrap();
                prop_assert_eq!(&back, &samples[index]);
            }
        }

        #[test]
        fn a_garbled_run_never_yields_more_maps_than_it_has_bytes(
            samples in prop::collection::vec(sample(), 1..4),
            place in any::<prop::sample::Index>(),
            byte in any::<u8>(),
        ) {
            let mut run = encode(&samples);
            let length = run.len();
            run[place.index(length)] = byte;
            prop_assert!(Decoder::new(run).and_then(|mut decoder| decoder.map(length)).is_err());
        }
    }

    #[test]
    fn each_kind_of_value_is_cut_as_rmp_serde_writes_it() {
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        enum Kind {
            Unit,
            One(char),
            Two(bool, i8),
            Named {
                #[serde(flatten)]
                rest: std::collections::BTreeMap<String, ()>,
            },
            Plain {
                long: String,
            },
        }
        let rest = ["a", "b"].map(|key| (key.to_owned(), ())).into();
        let kinds = vec![
            Kind::Unit,
            Kind::One('é'),
            Kind::Two(true, -3),
            Kind::Named { rest },
            Kind::Plain { long: "x".repeat(300) },
        ];
        let mut cut = Cut::default();
        cut.fill(&kinds).unwrap();
        assert_eq!(
            rmp_serde::from_slice::<Vec<Kind>>(&pack::flesh_out(&cut.skeleton, cut.numbers).unwrap()).unwrap(),
            kinds
        );
    }

    #[test]
    fn steady_motion_costs_a_few_bytes_a_map() {
        let at = |tick: u64| Sample {
            tick,
            rows: vec![Row { id: 1, word: "x".into(), floats: vec![64.0 + tick as f32 / 8.0; 9], extra: None }],
            mean: 2.0,
        };
        let short = encode(&(0..10).map(at).collect::<Vec<_>>()).len();
        let long = encode(&(0..110).map(at).collect::<Vec<_>>()).len();
        assert!(long - short <= 100 * 7, "{short} then {long} bytes");
    }
}
