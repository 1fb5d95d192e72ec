//! Casts the sight rays of a group of observers: first lists which blockers each bundle might hit, then works the list
//! off. Long flat loops let the processor overlap the tests, where one observer at a time would leave it guessing.

use fearless_simd::{f32x16, prelude::*, u32x16};
use rapier3d::math::Vec3;

use super::blockers::{Blockers, SeenThrough, Stops};
use crate::geometry::{Bounds, Fan, FanGuesses, Guesses, LANES, Lanes, Picked, VACANT, Want};

/// With more blockers than this round a bundle, each ray finds its own in the tree. With fewer, trying all is quicker.
const MOST_TRIED_IN_TURN: usize = 64;
/// It bounds the memory that casting needs, so that a denser knot of agents does not make a later tick allocate.
const MOST_BUNDLES_AT_ONCE: usize = 64;

/// Up to sixteen rays from one observer's eye.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct Bundle {
    pub ways: [[f32; LANES]; 3],
    /// The slot of the agent that each ray goes to. A ray passes through its parts, and through the observer's.
    pub targets: [u32; LANES],
    /// Where among the observer's guesses each ray has its own.
    pub guesses: [u32; LANES],
    pub eye: Vec3,
    pub observer: u32,
    /// The number of its eye among those that look together.
    pub number: u32,
    /// The rays that are to be cast, and afterwards those of them that nothing stopped.
    pub clear: Lanes,
}

impl Bundle {
    #[inline(always)]
    pub(crate) fn fan<S: Simd>(&self, simd: S) -> Fan<S> {
        let [x, y, z] = &self.ways;
        let way = [f32x16::load_array_ref(simd, x), f32x16::load_array_ref(simd, y), f32x16::load_array_ref(simd, z)];
        Fan { origin: self.eye, way }
    }

    /// What its eye sees through, from a list by the eyes' numbers that may be empty.
    #[inline(always)]
    pub(super) fn seen_through<'a>(&self, by_eye: &[SeenThrough<'a>]) -> SeenThrough<'a> {
        by_eye.get(self.number as usize).copied().unwrap_or_default()
    }

    #[inline(always)]
    fn fan_guesses<'a>(&'a self, guesses: &'a [Guesses], collider: u32) -> Option<FanGuesses<'a>> {
        guesses.get(self.observer as usize).map(|guesses| FanGuesses { guesses, entries: &self.guesses, collider })
    }
}

/// The memory that casting works in.
#[derive(Debug, Default)]
pub(crate) struct Casting {
    bounds: Vec<Bounds>,
    leaves: Vec<u32>,
    /// For each test that is to be made, the blocker and the bundle.
    keys: Vec<u32>,
    bundles: Vec<u32>,
}

impl Blockers {
    /// Takes the rays that are stopped out of each bundle's `clear`. `guesses` are by slot, and may be empty.
    #[inline(always)]
    pub(crate) fn cast_bundles<S: Simd>(
        &self,
        simd: S,
        bundles: &mut [Bundle],
        guesses: &[Guesses],
        seen_through: &[SeenThrough<'_>],
        casting: &mut Casting,
    ) {
        for bundles in bundles.chunks_mut(MOST_BUNDLES_AT_ONCE) {
            self.cast_some(simd, bundles, guesses, seen_through, casting);
        }
    }

    #[inline(always)]
    fn cast_some<S: Simd>(
        &self,
        simd: S,
        bundles: &mut [Bundle],
        guesses: &[Guesses],
        seen_through: &[SeenThrough<'_>],
        casting: &mut Casting,
    ) {
        let mut whole = Bounds::EMPTY;
        casting.bounds.clear();
        casting.bounds.reserve(MOST_BUNDLES_AT_ONCE);
        for bundle in &*bundles {
            let bounds = if bundle.clear == 0 { Bounds::EMPTY } else { bundle.fan(simd).bounds(bundle.clear) };
            casting.bounds.push(bounds);
            whole = whole.union(bounds);
        }
        self.index.leaves_in(simd, &whole, &mut casting.leaves);

        // Each bundle keeps no more than the most, and needs room beyond that for what it then gives up.
        let most = MOST_TRIED_IN_TURN + self.boundless.len();
        let picks = MOST_BUNDLES_AT_ONCE * most.div_ceil(LANES) + MOST_TRIED_IN_TURN + 1;
        let (mut keys, mut numbers) =
            (Picked::with_room(&mut casting.keys, picks), Picked::with_room(&mut casting.bundles, picks));
        for ((bundle, bounds), number) in bundles.iter_mut().zip(&casting.bounds).zip(0..) {
            self.boundless.iter().for_each(|&key| keys.push(key));
            let start = keys.len();
            for &leaf in casting.leaves.iter().take(MOST_TRIED_IN_TURN) {
                let leaf = &self.index.leaves()[leaf as usize];
                keys.pick(u32x16::load_array_ref(simd, &leaf.keys), leaf.overlap(simd, bounds));
            }
            if casting.leaves.len().max(keys.len() - start) > MOST_TRIED_IN_TURN {
                keys.truncate(start);
                bundle.clear = self.cast_one_by_one(simd, bundle, guesses, bundle.seen_through(seen_through));
            }
            numbers.fill_to(simd, keys.len(), number);
        }

        for (&key, &number) in keys.done().iter().zip(numbers.done()) {
            let bundle = &mut bundles[number as usize];
            let Some(blocker) = self.stopping(key, Stops::SIGHT).filter(|it| it.owner != bundle.observer) else {
                continue;
            };
            if blocker.is_seen_through(|| bundle.seen_through(seen_through)) {
                continue;
            }
            let mut rays = bundle.clear;
            if blocker.owner != VACANT {
                rays &= u32x16::load_array_ref(simd, &bundle.targets).simd_ne(blocker.owner).to_bitmask() as Lanes;
            }
            let times = blocker.placed.cast(simd, &bundle.fan(simd), rays, Want::Any(bundle.fan_guesses(guesses, key)));
            bundle.clear &= !(rays & times.simd_le(1.0).to_bitmask() as Lanes);
        }
    }

    #[inline(always)]
    fn cast_one_by_one<S: Simd>(&self, simd: S, bundle: &Bundle, guesses: &[Guesses], tags: SeenThrough<'_>) -> Lanes {
        let fan = bundle.fan(simd);
        self.index.walk(simd, &fan, bundle.clear, &mut |lane, key| {
            self.stopping(key, Stops::SIGHT).is_some_and(|blocker| {
                ![bundle.observer, bundle.targets[lane]].contains(&blocker.owner)
                    && !blocker.is_seen_through(|| tags)
                    && blocker.placed.cast_one(simd, &fan, lane, Want::Any(bundle.fan_guesses(guesses, key))) <= 1.0
            })
        })
    }
}
