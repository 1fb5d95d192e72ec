//! Casts the sight rays of a group of observers: first lists which blockers each bundle might hit, then works the list
//! off. Long flat loops let the processor overlap the tests, where one observer at a time would leave it guessing.

use fearless_simd::{prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::blockers::{Blocker, Blockers, Stops};
use super::bundle::Bundle;
use super::hints::Hints;
use super::remembering::Remembering;
use crate::geometry::{
    Batch, BatchRoom, Bounds, Boxes, Guesses, Index, LANES, Lanes, Picked, Slopes, VACANT, Want, lanes,
};
use crate::seen_through::SeenThrough;

/// With more blockers than this round a bundle, each ray finds its own in the tree. With fewer, trying all is quicker.
const MOST_TRIED_IN_TURN: usize = 64;
/// It bounds the memory that casting needs, so that a denser knot of agents does not make a later tick allocate.
const MOST_BUNDLES_AT_ONCE: usize = 64;
/// A bundle that may hit more meshes than this tries them in turn, so that a ray that one stops is spared the rest.
const MOST_MESHES_AT_ONCE: usize = 8;

/// The memory that casting works in.
#[derive(Debug, Default)]
pub(crate) struct Casting {
    bounds: Vec<Bounds>,
    leaves: Vec<Boxes>,
    /// Pairs of a leaf and a bundle, which is in the low bits.
    visits: Vec<u32>,
    /// For each test that is to be made, the blocker and the bundle.
    keys: Vec<u32>,
    bundles: Vec<u32>,
    /// The same for the tests of blockers that have a tree.
    with_trees: Vec<(u32, u32)>,
    slopes: Vec<Slopes>,
    batch: BatchRoom,
    remembering: Remembering,
}

/// What the observers bring: their guesses by slot, and what they see through by their number. Either may be empty.
type Observers<'a> = (&'a [Guesses], &'a [SeenThrough<'a>]);

impl Blockers {
    /// Takes the rays that are stopped out of each bundle's `clear`.
    #[inline(always)]
    pub(crate) fn cast_bundles<S: Simd>(
        &self,
        simd: S,
        bundles: &mut [Bundle],
        hints: &mut Hints<'_>,
        seen_through: &[SeenThrough<'_>],
        casting: &mut Casting,
    ) {
        let (observers, still) = ((hints.guesses, seen_through), self.still_meshes().filter(|_| hints.has_memories()));
        for bundles in bundles.chunks_mut(MOST_BUNDLES_AT_ONCE) {
            casting.remembering.count = 0;
            casting.batch.witnesses.clear();
            if let Some(meshes) = still {
                casting.batch.witnesses.reserve(MOST_BUNDLES_AT_ONCE * LANES);
                self.recall(simd, bundles, (&mut *hints, meshes), &mut casting.remembering);
            }
            for &key in &self.boundless {
                for bundle in &mut *bundles {
                    self.cast_at(simd, key, bundle, observers);
                }
            }
            // The level comes first, since it stops most rays.
            for (index, is_level) in [(&self.level, true), (&self.bodies, false)] {
                if index.leaves().is_empty() {
                    continue;
                }
                let mut tests = self.list_tests(simd, (index, is_level), bundles, observers, casting);
                if !is_level {
                    tests = self.narrow_tests(simd, tests, bundles, casting);
                }
                self.make_tests(simd, tests, bundles, observers, casting);
            }
            if still.is_some() {
                self.remember(simd, (bundles, &casting.batch.witnesses), hints, &mut casting.remembering);
            }
        }
    }

    /// Lists what is in the box round each bundle: the keys of the level, or the spatial indices of bodies. Returns how many.
    #[simd]
    fn list_tests<S: Simd>(
        &self,
        simd: S,
        (index, is_level): (&Index, bool),
        bundles: &mut [Bundle],
        observers: Observers<'_>,
        casting: &mut Casting,
    ) -> usize {
        let mut whole = Bounds::EMPTY;
        casting.bounds.clear();
        casting.bounds.reserve(MOST_BUNDLES_AT_ONCE);
        let spares_proven = is_level && self.has_only_still_meshes();
        for bundle in &*bundles {
            let rays = if spares_proven { bundle.clear & !bundle.proven } else { bundle.clear };
            let bounds = if rays == 0 { Bounds::EMPTY } else { bundle.fan(simd).bounds(rays) };
            casting.bounds.push(bounds);
            whole = whole.union(bounds);
        }
        index.leaf_boxes_in(simd, &whole, &mut casting.leaves);

        // Each bundle keeps no more than the most, and needs room beyond that for what it then gives up.
        let picks = MOST_BUNDLES_AT_ONCE * MOST_TRIED_IN_TURN / LANES + LANES + 1;
        let (mut keys, mut numbers) =
            (Picked::with_room(&mut casting.keys, picks), Picked::with_room(&mut casting.bundles, picks));
        let own = u32x16::from_fn(simd, |lane| lane as u32);
        let mut visits = Picked::with_room(&mut casting.visits, MOST_BUNDLES_AT_ONCE);
        for ((bundle, bounds), number) in
            bundles.iter_mut().zip(&casting.bounds).zip(0..).filter(|((_, it), _)| it.min.x <= it.max.x)
        {
            if let [leaves] = &casting.leaves[..] {
                let overlap = leaves.overlap(simd, bounds);
                if overlap.to_bitmask().count_ones() as usize <= MOST_TRIED_IN_TURN / LANES {
                    visits.pick(
                        u32x16::load_array_ref(simd, &leaves.keys) << MOST_BUNDLES_AT_ONCE.ilog2() | number,
                        overlap,
                    );
                    continue;
                }
            }
            let start = keys.len();
            for leaves in &casting.leaves {
                for lane in lanes(leaves.overlap(simd, bounds).to_bitmask() as Lanes) {
                    pick_keys((index, is_level, own), (leaves.keys[lane], bounds), &mut keys);
                }
                if keys.len() - start > MOST_TRIED_IN_TURN {
                    keys.truncate(start);
                    bundle.clear = self.cast_one_by_one(simd, index, bundle, observers);
                    break;
                }
            }
            numbers.fill_to(simd, keys.len(), number);
        }
        // Those with so few leaves that they cannot have too many tests.
        for &visit in visits.done() {
            let (leaf, number) = (visit >> MOST_BUNDLES_AT_ONCE.ilog2(), visit % MOST_BUNDLES_AT_ONCE as u32);
            pick_keys((index, is_level, own), (leaf, &casting.bounds[number as usize]), &mut keys);
            numbers.fill_to(simd, keys.len(), number);
        }
        keys.len()
    }

    /// Keeps the tests of those bodies whose box is crossed by a ray that neither comes from them nor goes to them.
    #[simd]
    fn narrow_tests<S: Simd>(&self, simd: S, tests: usize, bundles: &[Bundle], casting: &mut Casting) -> usize {
        let Casting { keys, bundles: numbers, slopes, .. } = casting;
        slopes.resize(MOST_BUNDLES_AT_ONCE, Slopes::default());
        for (slopes, bundle) in slopes.iter_mut().zip(bundles) {
            *slopes = Slopes::new(&bundle.fan(simd));
        }
        let mut kept = 0;
        for test in 0..tests {
            let (place, number) = (keys[test] as usize, numbers[test]);
            let (leaf, bundle) = (&self.bodies.leaves()[place / LANES], &bundles[number as usize]);
            let key = leaf.keys[place % LANES];
            let owner = self.owners[key as usize];
            let to_others = u32x16::load_array_ref(simd, &bundle.targets).simd_ne(owner);
            let rays = (leaf.crossing(simd, &slopes[number as usize], place % LANES) & to_others).to_bitmask() as Lanes;
            (keys[kept], numbers[kept]) = (key, number);
            kept += usize::from((rays & bundle.clear != 0) & (owner != bundle.observer));
        }
        keys[..kept].iter().for_each(|&key| self.fetch(key));
        kept
    }

    #[simd]
    fn make_tests<S: Simd>(
        &self,
        simd: S,
        tests: usize,
        bundles: &mut [Bundle],
        observers: Observers<'_>,
        casting: &mut Casting,
    ) {
        casting.with_trees.clear();
        casting.with_trees.reserve(if self.has_meshes() { MOST_BUNDLES_AT_ONCE * MOST_TRIED_IN_TURN } else { 0 });
        for (&key, &number) in casting.keys[..tests].iter().zip(&casting.bundles) {
            if self.has_meshes() && self.stopping(key, Stops::SIGHT).is_some_and(|it| it.placed.has_tree()) {
                casting.with_trees.push((key, number));
            } else {
                self.cast_at(simd, key, &mut bundles[number as usize], observers);
            }
        }
        if casting.with_trees.is_empty() {
            return;
        }

        let by_bundle = casting.with_trees.chunk_by(|a, b| a.1 == b.1);
        for &(key, number) in by_bundle.clone().filter(|tests| tests.len() > MOST_MESHES_AT_ONCE).flatten() {
            self.cast_at(simd, key, &mut bundles[number as usize], observers);
        }

        let mut clear = [0; MOST_BUNDLES_AT_ONCE];
        clear.iter_mut().zip(&*bundles).for_each(|(clear, bundle)| *clear = bundle.clear);
        let mut batch = Batch::new(&mut casting.batch, &mut clear);
        for &(key, number) in by_bundle.filter(|tests| tests.len() <= MOST_MESHES_AT_ONCE).flatten() {
            let (number, bundle) = (number as usize, &bundles[number as usize]);
            if let Some((blocker, rays)) = self.concerning(simd, key, bundle, observers.1) {
                let (fan, guesses) = (bundle.fan(simd), bundle.fan_guesses(observers.0, key));
                let wanted = if blocker.is_still_mesh { casting.remembering.open(number) } else { 0 };
                blocker.placed.cast_in(simd, &mut batch, (number, &fan), (rays, wanted), guesses);
            }
        }
        batch.cast(simd);
        bundles.iter_mut().zip(clear).for_each(|(bundle, clear)| bundle.clear = clear);
    }

    #[inline(always)]
    fn cast_at<S: Simd>(&self, simd: S, key: u32, bundle: &mut Bundle, (guesses, seen_through): Observers<'_>) {
        if let Some((blocker, rays)) = self.concerning(simd, key, bundle, seen_through) {
            let times = blocker.placed.cast(simd, &bundle.fan(simd), rays, Want::Any(bundle.fan_guesses(guesses, key)));
            bundle.clear &= !(rays & times.simd_le(1.0).to_bitmask() as Lanes);
        }
    }

    /// The blocker, and those of the bundle's rays that it may stop.
    #[inline(always)]
    fn concerning<S: Simd>(
        &self,
        simd: S,
        key: u32,
        bundle: &Bundle,
        seen_through: &[SeenThrough<'_>],
    ) -> Option<(&Blocker, Lanes)> {
        let blocker = self.stopping(key, Stops::SIGHT)?;
        if blocker.owner == bundle.observer || blocker.is_seen_through(|| bundle.seen_through(seen_through)) {
            return None;
        }
        let mut rays = if blocker.is_still_mesh { bundle.clear & !bundle.proven } else { bundle.clear };
        if blocker.owner != VACANT {
            rays &= u32x16::load_array_ref(simd, &bundle.targets).simd_ne(blocker.owner).to_bitmask() as Lanes;
        }
        // Whether any is left cannot be foreseen, and asking takes longer than a cast at a box.
        (blocker.placed.is_box() || rays != 0).then_some((blocker, rays))
    }

    #[simd]
    fn cast_one_by_one<S: Simd>(&self, simd: S, index: &Index, bundle: &Bundle, observers: Observers<'_>) -> Lanes {
        let (fan, tags) = (bundle.fan(simd), bundle.seen_through(observers.1));
        index.walk(simd, &fan, bundle.clear, &mut |lane, key| {
            self.stopping(key, Stops::SIGHT).is_some_and(|blocker| {
                ![bundle.observer, bundle.targets[lane]].contains(&blocker.owner)
                    && !blocker.is_seen_through(|| tags)
                    && blocker.placed.cast_one(simd, &fan, lane, Want::Any(bundle.fan_guesses(observers.0, key))) <= 1.0
            })
        })
    }
}

/// Adds what a leaf has in some bounds: the keys of the level, or the spatial indices of bodies. `own` numbers the lanes.
#[inline(always)]
fn pick_keys<S: Simd>(
    (index, is_level, own): (&Index, bool, u32x16<S>),
    (place, bounds): (u32, &Bounds),
    keys: &mut Picked<'_>,
) {
    let leaf = &index.leaves()[place as usize];
    let values = if is_level { u32x16::load_array_ref(own.simd, &leaf.keys) } else { own | (place * LANES as u32) };
    keys.pick(values, leaf.overlap(own.simd, bounds));
}
