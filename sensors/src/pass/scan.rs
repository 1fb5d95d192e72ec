//! The batch. The sixteen agents of a leaf of the crowd are neighbours, so they share one search of each tree. Each step
//! is done for all of them before the next: narrow down the leaves round them, test the range, test the cone, cast, sort,
//! and write the lists.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};
use fearless_simd_macros::simd;
use hulldown_core::internal::{Head, PageStock, clarity, fetch, fetch_list_at, list_at};

use super::context::ScanContext;
use super::group::{Group, Task};
use super::listing::Lister;
use super::look::{Eye, Look, Lookers};
use super::observers::{Observer, sensors_in};
use super::rough::RoughCones;
use super::sighting::{Sighting, Sightings};
use crate::geometry::{Boxes, LANES, Lanes, Picked, ROW, VACANT, lanes};
use crate::suite::View;
use crate::world::Hints;

/// With more leaves than this round a group, its origins go one at a time, so that their rays still fit in the cache.
const MOST_LEAVES_AT_ONCE: usize = 4 * LANES;

/// What one thread works in, and what it has written. Aligned, so that no two threads write to one cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(super) struct Worker {
    pub lister: Lister,
    pub rays: u64,
    cones: RoughCones,
    /// The leaves of the crowd that are round the group.
    leaves: Vec<Boxes>,
    /// Pairs of a leaf and an origin, which is in the four low bits.
    visits: Vec<u32>,
    /// The spatial indices of those who may be sensed, origin after origin.
    candidates: Vec<u32>,
    look: Look,
    sightings: Sightings,
    /// Those whom the group senses, origin after origin, each in agent order. It is longer than what is in use.
    found: Vec<Sighting>,
    /// Where each origin's part of `found` ends.
    ends: Vec<usize>,
}

/// Up to sixteen origins of a group.
#[derive(Clone, Copy)]
struct Batch<'g, 'a> {
    lookers: Lookers<'g, 'a>,
    tasks: &'g [Task],
    /// The number of the first in the group.
    first: usize,
    is_graded: bool,
}

impl<'g, 'a> Batch<'g, 'a> {
    #[inline(always)]
    fn new(context: &ScanContext<'_>, group: &'g Group<'a>, origins: Range<usize>) -> Self {
        Self {
            lookers: Lookers { origins: &group.origins()[origins.clone()], eyes: group.eyes() },
            tasks: &group.tasks()[origins.clone()],
            first: origins.start,
            is_graded: group.is_graded || context.grading.applies_to_all,
        }
    }
}

impl Worker {
    /// Senses for everyone in some whole leaves of the crowd, from the spatial index `first` on, and writes their `heads`.
    pub(super) fn scan(
        &mut self,
        context: &ScanContext<'_>,
        stock: &PageStock,
        (first, heads): (usize, &mut [Head]),
        hints: &mut Hints<'_>,
    ) {
        dispatch!(Level::new(), simd => self.scan_leaves(simd, context, stock, first, heads, hints));
    }

    #[simd]
    fn scan_leaves<S: Simd>(
        &mut self,
        simd: S,
        context: &ScanContext<'_>,
        stock: &PageStock,
        first: usize,
        heads: &mut [Head],
        hints: &mut Hints<'_>,
    ) {
        let (mut group, observers, mut next) = (Group::new(), &context.table.observers[first..][..heads.len()], 0);
        while next < heads.len() {
            let (start, leaf_end) = (next, (next + 1).next_multiple_of(LANES));
            group.restart(&mut self.cones);
            while next < leaf_end && group.has_room_for(&observers[next]) {
                fetch_for(context, (first + next, &observers[next]), &heads[next], hints);
                group.add(context, (first + next, &observers[next]), &mut self.cones);
                next += 1;
            }
            self.ends.clear();
            self.look_with(simd, context, &group, Some(&mut *hints));

            let (mut origin, mut end) = (0, 0);
            for (spatial_index, head) in (first + start..).zip(&mut heads[start..next]) {
                let from = end;
                while group.tasks().get(origin).is_some_and(|task| task.observer == spatial_index) {
                    end = self.ends[origin];
                    origin += 1;
                }
                self.lister.write((context, stock), (spatial_index, head), (&self.found[from..end], group.origins()));
            }
        }
    }

    /// How many rays a scan by some sensors of one observer would cast.
    pub(super) fn count_rays<'a>(
        &mut self,
        context: &ScanContext<'a>,
        group: &mut Group<'a>,
        (spatial_index, sensors): (usize, u32),
    ) -> u64 {
        let observer = Observer { working: sensors, scanning: sensors, ..context.table.observers[spatial_index] };
        group.restart(&mut self.cones);
        let before = self.rays;
        dispatch!(Level::new(), simd => {
            group.add(context, (spatial_index, &observer), &mut self.cones);
            self.look_with(simd, context, group, None);
        });
        std::mem::replace(&mut self.rays, before) - before
    }

    /// Counts a group's rays, and given hints, casts them and adds what it senses to `found`.
    #[simd]
    fn look_with<S: Simd>(
        &mut self,
        simd: S,
        context: &ScanContext<'_>,
        group: &Group<'_>,
        mut hints: Option<&mut Hints<'_>>,
    ) {
        let count = group.origins().len();
        let bounds = self.cones.measure(simd);
        self.leaves.clear();
        if !bounds.is_empty() {
            context.input.world.crowd.index.leaf_boxes_in(simd, &bounds, &mut self.leaves);
        }
        let at_once = if self.leaves.len() * LANES > MOST_LEAVES_AT_ONCE { 1 } else { LANES };
        for first in (0..count).step_by(at_once) {
            let batch = Batch::new(context, group, first..count.min(first + at_once));
            let ends = self.find_candidates(simd, context, batch);
            self.look_at_candidates(simd, context, batch, &ends);
            self.rays += self.aim(simd, context, batch);
            if let Some(hints) = &mut hints {
                self.look.cast(simd, context.input.world, (batch.lookers, &mut **hints), None);
                self.keep_sightings(simd, context, batch);
            }
        }
    }

    /// Returns where each origin's candidates end, or zero for one that has looked into no leaf.
    #[simd]
    fn find_candidates<S: Simd>(&mut self, simd: S, context: &ScanContext<'_>, batch: Batch<'_, '_>) -> [usize; LANES] {
        let mut visits = Picked::with_room(&mut self.visits, batch.tasks.len() * self.leaves.len());
        for (task, number) in batch.tasks.iter().zip(0_u32..) {
            for leaves in &self.leaves {
                let pairs = u32x16::load_array_ref(simd, &leaves.keys) << LANES.ilog2() | number;
                visits.pick(pairs, self.cones.overlap(simd, task.cones[0] as usize..task.cones[1] as usize, leaves));
            }
        }

        let (mut candidates, mut ends) = (Picked::with_room(&mut self.candidates, visits.len() + 1), [0; LANES]);
        let (spheres, classes) = (&context.input.world.crowd.spheres[..], context.table.classes.as_chunks().0);
        let lanes = u32x16::from_fn(simd, |lane| lane as u32);
        for &visit in visits.done() {
            let (leaf, number) = (visit as usize / LANES, visit as usize % LANES);
            let Task { admits, cones: [start, end], .. } = batch.tasks[number];
            let passes = u32x16::load_array_ref(simd, &classes[leaf]) & admits;
            let in_view = self.cones.may_hold(simd, start as usize..end as usize, &spheres[leaf]);
            candidates.pick(lanes | (leaf * LANES) as u32, passes.simd_ne(0) & in_view);
            ends[number] = candidates.len();
        }
        // The last row is read whole, so it must hold spatial indices that exist.
        (0..ROW).for_each(|_| candidates.push(0));
        ends
    }

    /// Adds each row of each origin's candidates to the look, but for those who fail its filter.
    #[simd]
    fn look_at_candidates<S: Simd>(
        &mut self,
        simd: S,
        context: &ScanContext<'_>,
        batch: Batch<'_, '_>,
        ends: &[usize; LANES],
    ) {
        let (input, table, mut end) = (&context.input, context.table, 0);
        self.look.restart(batch.is_graded);
        for (number, (origin, task)) in batch.lookers.origins.iter().zip(batch.tasks).enumerate() {
            let (observer, start, target) = (&table.observers[task.observer], end, [task.target; ROW]);
            end = end.max(ends[number]);
            let (spatial_indices, count) = match task.target {
                VACANT => (&self.candidates[start..], end - start),
                _ => (&target[..], usize::from(table.classes[task.target as usize] & observer.mask.admits != 0)),
            };
            for (row, &spatial_indices) in
                spatial_indices.as_chunks::<ROW>().0[..count.div_ceil(ROW)].iter().enumerate()
            {
                let mut chosen: Lanes = (1 << (count - row * ROW).min(ROW)) - 1;
                if observer.mask.asks != 0 {
                    for lane in lanes(chosen) {
                        chosen &=
                            !(Lanes::from(!table.admits(input, observer, spatial_indices[lane] as usize)) << lane);
                    }
                }
                self.look.add(simd, input.world, (number, origin), (spatial_indices, chosen));
            }
        }
    }

    #[simd]
    fn aim<S: Simd>(&mut self, simd: S, context: &ScanContext<'_>, batch: Batch<'_, '_>) -> u64 {
        let was_sensed =
            |origin: usize, eye: &Eye<'_>, other| was_sensed(context, &batch.tasks[origin], eye.sensor, other);
        self.look.aim(simd, batch.lookers, |view, other| range_factor(context, view, other), was_sensed)
    }

    #[simd]
    fn keep_sightings<S: Simd>(&mut self, simd: S, context: &ScanContext<'_>, batch: Batch<'_, '_>) {
        if batch.is_graded {
            self.judge(simd, context, batch);
        } else {
            self.look.list(simd, context.input.world, batch.lookers, &mut self.sightings);
        }
        let start = self.ends.last().copied().unwrap_or(0);
        let mut end = start;
        for origin in 0..batch.tasks.len() {
            end += self.sightings.count_of(origin);
            self.ends.push(end);
        }
        if self.found.len() < end {
            self.found.resize((2 * end).max(1024), Sighting::default());
        }
        self.sightings.sort_into(simd, &context.table.ranks, batch.first, &mut self.found[start..end]);
        if !batch.is_graded && context.visibilities.may_hide_anyone {
            self.drop_faint(context, batch, start);
        }
    }

    /// Lists those who show clearly enough to eyes that see in degrees.
    #[simd]
    fn judge<S: Simd>(&mut self, simd: S, context: &ScanContext<'_>, batch: Batch<'_, '_>) {
        let Self { look, sightings, .. } = self;
        sightings.restart(look.rows_by_eye());
        look.list_graded(
            simd,
            batch.lookers,
            |view, other| range_factor(context, view, other),
            #[inline(always)]
            |eye, shown| {
                let (origin, task) = (&batch.lookers.origins[shown.origin], &batch.tasks[shown.origin]);
                let was_sensed = || was_sensed(context, task, eye.sensor, shown.spatial_index);
                if let Some(conditions) =
                    context.grading.judge(&context.input, (origin.slot, eye.vision), shown, was_sensed)
                {
                    let (place, has_more_eyes) =
                        ((shown.origin, shown.spatial_index), origin.eyes[1] - origin.eyes[0] > 1);
                    sightings.push(place, (shown.tally, eye.sensor), [shown.distance, conditions], has_more_eyes);
                }
            },
        );
    }

    /// Takes those who are too faint out of what some plain eyes have just added to `found`, from `start` on.
    #[inline(never)]
    fn drop_faint(&mut self, context: &ScanContext<'_>, batch: Batch<'_, '_>, start: usize) {
        let (mut next, mut kept) = (start, start);
        for (task, end) in batch.tasks.iter().zip(&mut self.ends[batch.first..]) {
            let settings = context.table.settings(&context.table.observers[task.observer]);
            for place in std::mem::replace(&mut next, *end)..*end {
                let mut sighting = self.found[place];
                let visibility = context.visibilities.by_spatial_index[sighting.spatial_index as usize];
                for sensor in sensors_in(sighting.sensors) {
                    let vision = settings.optics(sensor).1;
                    let clarity = clarity(sighting.exposure(), 1.0, vision.visibility(visibility));
                    if !vision.is_enough(clarity, || was_sensed(context, task, sensor, sighting.spatial_index)) {
                        sighting.sensors &= !(1 << sensor);
                    }
                }
                self.found[kept] = sighting;
                kept += usize::from(sighting.sensors != 0);
            }
            *end = kept;
        }
    }
}

/// Asks for the memory that an observer's turn will need.
#[inline(always)]
fn fetch_for(context: &ScanContext<'_>, (spatial_index, observer): (usize, &Observer), head: &Head, hints: &Hints<'_>) {
    fetch(head);
    fetch_list_at(context.input.last_lists, spatial_index);
    if observer.target != VACANT {
        context.input.world.crowd.fetch(observer.target);
    }
    if observer.looking() != 0 {
        hints.fetch_memory(spatial_index);
    }
}

#[inline]
fn range_factor(context: &ScanContext<'_>, view: &View<'_>, spatial_index: u32) -> f32 {
    let other = &context.input.world.crowd.subjects[spatial_index as usize];
    view.range_factor(other.agent.slot() as u32, other.centre)
}

/// Whether a sensor sensed the agent in a spatial index when it last looked.
#[inline(never)]
fn was_sensed(context: &ScanContext<'_>, task: &Task, sensor: usize, spatial_index: u32) -> bool {
    let (observer, subjects) = (&context.table.observers[task.observer], &context.input.world.crowd.subjects);
    let list = list_at(context.input.last_lists, subjects[task.observer].agent, task.observer);
    context.table.settings(observer).contact_of(list, sensor, subjects[spatial_index as usize].agent).is_some()
}
