//! The batch. The sixteen agents of a leaf of the crowd are neighbours, so they share one search of each tree. Each step
//! is done for all of them before the next: narrow down the leaves round them, test the range, test the cone, cast, and sort.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, mask32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;
use hulldown_core::internal::{clarity, fetch, fit};

use super::grading::Grading;
use super::input::Input;
use super::look::{Eye, Look, Shown};
use super::observers::{Observer, ObserverTable, Task};
use super::sighting::{Sighting, Sightings};
use super::visibilities::Visibilities;
use crate::cone::Cone;
use crate::geometry::{Bounds, Boxes, Guesses, LANES, Lanes, Picked, ROW, lanes};
use crate::suite::{View, Views};
use crate::vision::Vision;
use crate::world::{SeenThrough, Spheres};

/// With more leaves than this round a group, its observers go one at a time, so that their rays still fit in the cache.
const MOST_LEAVES_AT_ONCE: usize = 4 * LANES;

/// What all threads read.
pub(super) struct ScanContext<'a> {
    pub input: Input<'a>,
    pub table: &'a ObserverTable,
    pub guesses: &'a [Guesses],
    pub grading: &'a Grading,
    pub visibilities: &'a Visibilities,
    pub views: Views<'a>,
    /// Whether the range of a sight differs from agent to agent.
    pub has_light_signatures: bool,
}

/// The observers of a group who have something to do.
#[derive(Debug, Default)]
struct Group {
    count: usize,
    eyes: [Eye; LANES],
    observers: [Observer; LANES],
    ranks: [u32; LANES],
    /// The box round each one's cone; empty unless it scans.
    reaches: [Bounds; LANES],
}

impl Group {
    #[inline(always)]
    fn gather(&mut self, context: &ScanContext<'_>, spatial_indices: Range<usize>) {
        let (crowd, table, mut count) = (&context.input.world.crowd, context.table, 0);
        for observer in &table.observers[spatial_indices.clone()] {
            if let Task::Check(target) = observer.task {
                crowd.fetch(target);
            }
        }
        for spatial_index in spatial_indices
            .filter(|&spatial_index| matches!(table.observers[spatial_index].task, Task::Scan | Task::Check(_)))
        {
            let (observer, (position, rotation)) = (table.observers[spatial_index], crowd.eyes[spatial_index]);
            let eye =
                Eye::new(crowd.slot(spatial_index as u32), position, rotation, table.cones[observer.cone as usize]);
            self.reaches[count] =
                if observer.task == Task::Scan { eye.cone.bounds(position, -eye.axes.z_axis) } else { Bounds::EMPTY };
            if eye.cone.has_zones() && observer.task == Task::Scan {
                for (zone, _) in &table.vision(&observer).zones {
                    self.reaches[count] = self.reaches[count].union(zone.bounds(position, -eye.axes.z_axis));
                }
            }
            (self.eyes[count], self.observers[count], self.ranks[count]) = (eye, observer, table.ranks[spatial_index]);
            count += 1;
        }
        self.count = count;
        self.eyes[..count].iter().filter_map(|eye| context.guesses.get(eye.slot as usize)).for_each(fetch);
    }

    /// Whether any of them sees in degrees.
    #[inline(always)]
    fn is_graded(&self, context: &ScanContext<'_>) -> bool {
        let is_graded = |observer| context.table.vision(observer).is_graded;
        context.grading.applies_to_all
            || (context.table.has_graded_sights && self.observers[..self.count].iter().any(is_graded))
    }
}

/// What one thread works in, and what it has found. Aligned, so that no two threads write to one cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(super) struct Worker {
    /// Those who are sensed, observer after observer, each in agent order.
    pub found: Vec<Sighting>,
    /// Those of `found`. Beyond its end they are 1.
    pub conditions: Vec<f32>,
    /// The rank of each observer, and where its part of `found` ends.
    pub ends: Vec<(u32, u32)>,
    /// How many of `found` show another point than their centre.
    pub off_centre: usize,
    pub rays: u64,
    agents: usize,
    group: Group,
    /// The leaves of the crowd that are round the group.
    leaves: Vec<Boxes>,
    /// Pairs of a leaf and an observer, which is in the four low bits.
    visits: Vec<u32>,
    /// The spatial indices of those who may be sensed, observer after observer.
    candidates: Vec<u32>,
    look: Look,
    sightings: Sightings,
    /// The distance and the conditions of each sighting in degrees, until they have been sorted.
    judged: Vec<(f32, f32)>,
}

impl Worker {
    pub(super) fn restart(&mut self, agents: usize) {
        let last = self.found.len();
        self.found.clear();
        fit(&mut self.found, last, agents);
        self.conditions.clear();
        self.ends.clear();
        self.ends.reserve(agents);
        (self.rays, self.off_centre, self.agents) = (0, 0, agents);
    }

    /// Does the tasks of everyone in some leaves of the crowd.
    pub(super) fn scan_leaves(&mut self, context: &ScanContext<'_>, leaves: Range<usize>) {
        for leaf in leaves {
            self.scan_group(context, leaf * LANES..(leaf + 1) * LANES, u64::MAX);
        }
    }

    /// Does the tasks of up to sixteen observers, unless that takes more rays than `allowance`. Returns whether it did.
    pub(super) fn scan_group(
        &mut self,
        context: &ScanContext<'_>,
        spatial_indices: Range<usize>,
        allowance: u64,
    ) -> bool {
        if !context.has_light_signatures {
            return dispatch!(Level::new(), simd => self.scan(simd, context, spatial_indices, allowance));
        }
        let lookers = spatial_indices.filter_map(|spatial_index| {
            let (observer, rank) = (context.table.observers[spatial_index], context.table.ranks[spatial_index]);
            let agent = matches!(observer.task, Task::Scan | Task::Check(_))
                .then(|| context.table.plans[rank as usize].agent)?;
            Some((context.views.get(agent, 0)?, observer, rank))
        });
        self.scan_views(context, lookers, allowance)
    }

    /// The same for up to sixteen sensors of any kind. Each comes with its task and with the number that its results get in
    /// [`Self::ends`].
    pub(super) fn scan_views<'a>(
        &mut self,
        context: &ScanContext<'a>,
        lookers: impl Iterator<Item = (View<'a>, Observer, u32)>,
        allowance: u64,
    ) -> bool {
        let (group, mut views, mut eyes) = (&mut self.group, [const { None }; LANES], [Eye::default(); LANES]);
        group.count = 0;
        for (number, (view, observer, rank)) in lookers.enumerate() {
            eyes[number] = Eye::of(&view);
            // The group's own eyes only find the candidates.
            let wide = Eye { cone: view.enclosing_cone(), ..eyes[number] };
            let is_scan = observer.task == Task::Scan;
            group.reaches[number] =
                if is_scan { wide.cone.bounds(wide.position, -wide.axes.z_axis) } else { Bounds::EMPTY };
            group.eyes[number] = wide;
            group.observers[number] = observer;
            group.ranks[number] = rank;
            group.count = number + 1;
            views[number] = Some(view);
        }
        dispatch!(Level::new(), simd => self.look_through(simd, context, &views, &eyes, allowance))
    }

    #[simd]
    fn look_through<S: Simd>(
        &mut self,
        simd: S,
        context: &ScanContext<'_>,
        views: &[Option<View<'_>>; LANES],
        eyes: &[Eye; LANES],
        allowance: u64,
    ) -> bool {
        let (input, count, at_once) = (&context.input, self.group.count, self.find_leaves(simd, context));
        let world = input.world;
        let visions = views.each_ref().map(|view| view.as_ref().map_or(Vision::plain(), |view| view.vision));
        let sweeps = views.each_ref().map(|view| view.as_ref().and_then(|view| view.sweep));
        let seen_through = views.each_ref().map(|view| view.as_ref().map(View::seen_through).unwrap_or_default());
        let was_sensed = |view: &View<'_>, other| match view.listed {
            Some((_, contacts)) => contacts.binary_search_by_key(&other, |contact| contact.agent).is_ok(),
            None => input.last_lists.of(view.agent).get(other).is_some(),
        };
        for first in (0..count).step_by(at_once) {
            let numbers = first..count.min(first + at_once);
            let ends = self.find_candidates(simd, context, numbers.clone());
            self.look.restart();
            self.for_candidates(
                context,
                (numbers.clone(), &ends),
                #[inline(always)]
                |look, (number, _), row| {
                    let Some(view) = &views[number] else { return };
                    let was_sensed =
                        |slot: u32| world.agents[slot as usize].agent.is_some_and(|it| was_sensed(view, it));
                    look.add_for(simd, world, (number, &eyes[number], view), row, was_sensed);
                },
            );
            let rays = self.look.aim_graded(simd, eyes, &visions, &sweeps);
            if rays > allowance {
                return false;
            }
            self.rays += rays;
            self.look.cast_graded(simd, world, context.guesses, &seen_through, &mut None);
            self.keep_judged(
                simd,
                context,
                numbers,
                #[inline(always)]
                |shown| {
                    let view = views[shown.eye].as_ref()?;
                    let distance = if view.has_range_factors() {
                        world.distance_at(view.eye.translation, shown.spatial_index)
                    } else {
                        shown.distance
                    };
                    let (observer, was_sensed) = ((view.slot(), view.vision), |_, other| was_sensed(view, other));
                    Some((distance, context.grading.judge(input, observer, (shown, distance), was_sensed)?))
                },
            );
        }
        true
    }

    /// Finds the leaves round the group. Returns how many of its observers can look at once.
    #[inline(always)]
    fn find_leaves<S: Simd>(&mut self, simd: S, context: &ScanContext<'_>) -> usize {
        let reach =
            self.group.reaches[..self.group.count].iter().fold(Bounds::EMPTY, |whole, &reach| whole.union(reach));
        context.input.world.crowd.index.leaf_boxes_in(simd, &reach, &mut self.leaves);
        if self.leaves.len() * LANES > MOST_LEAVES_AT_ONCE { 1 } else { LANES }
    }

    #[simd]
    fn scan<S: Simd>(
        &mut self,
        simd: S,
        context: &ScanContext<'_>,
        spatial_indices: Range<usize>,
        allowance: u64,
    ) -> bool {
        let world = context.input.world;
        self.group.gather(context, spatial_indices);
        let (count, at_once) = (self.group.count, self.find_leaves(simd, context));
        let is_graded = self.group.is_graded(context);
        for first in (0..count).step_by(at_once) {
            let numbers = first..count.min(first + at_once);
            let ends = self.find_candidates(simd, context, numbers.clone());
            if is_graded {
                self.look.restart();
            } else {
                self.look.restart_plain();
            }
            self.look_at_candidates(simd, context, numbers.clone(), &ends);
            if is_graded {
                if !self.look_in_degrees(simd, context, numbers, allowance) {
                    return false;
                }
                continue;
            }
            let rays = self.look.aim(simd, &self.group.eyes);
            if rays > allowance {
                return false;
            }
            self.rays += rays;
            self.look.cast(simd, world, context.guesses, &mut self.sightings);
            let start = self.found.len();
            self.keep_sightings(simd, context, numbers.clone());
            if context.visibilities.may_hide_anyone {
                self.drop_faint(context, numbers, start);
            }
        }
        true
    }

    /// Takes those who are too faint out of what some plain sights have just added to `found`, from `start` on.
    #[inline(never)]
    fn drop_faint(&mut self, context: &ScanContext<'_>, numbers: Range<usize>, start: usize) {
        let (agents, first_end) = (context.input.roster.ids(), self.ends.len() - numbers.len());
        let (mut next, mut kept) = (start, start);
        for (observer, (rank, end)) in self.group.observers[numbers].iter().zip(&mut self.ends[first_end..]) {
            let vision = context.table.vision(observer);
            for place in std::mem::replace(&mut next, *end as usize)..*end as usize {
                let sighting = self.found[place];
                let other = sighting.rank() as usize;
                let was_sensed = || context.input.last_lists.of(agents[*rank as usize]).get(agents[other]).is_some();
                if vision.is_enough(clarity(sighting.exposure(), 1.0, context.visibilities.by_rank[other]), was_sensed)
                {
                    self.found[kept] = sighting;
                    kept += 1;
                } else {
                    self.off_centre -= usize::from(sighting.point_off_centre().is_some());
                }
            }
            *end = kept as u32;
        }
        self.found.truncate(kept);
    }

    /// The last steps of [`Self::scan`], for a group that sees in degrees.
    #[simd]
    fn look_in_degrees<S: Simd>(
        &mut self,
        simd: S,
        context: &ScanContext<'_>,
        numbers: Range<usize>,
        allowance: u64,
    ) -> bool {
        let (input, mut visions) = (&context.input, [Vision::plain(); LANES]);
        for number in numbers.clone() {
            visions[number] = context.table.vision(&self.group.observers[number]);
        }
        let rays = self.look.aim_graded(simd, &self.group.eyes, &visions, &[]);
        if rays > allowance {
            return false;
        }
        self.rays += rays;
        let seen_through = visions.map(|vision| SeenThrough { tags: &vision.sees_through, band: None });
        self.look.cast_graded(simd, input.world, context.guesses, &seen_through, &mut None);
        let slots = self.group.eyes.each_ref().map(|eye| eye.slot);
        self.keep_judged(
            simd,
            context,
            numbers,
            #[inline(always)]
            |shown| {
                let observer = (slots[shown.eye], visions[shown.eye]);
                let was_sensed = |agent, other| input.last_lists.of(agent).get(other).is_some();
                Some((shown.distance, context.grading.judge(input, observer, (shown, shown.distance), was_sensed)?))
            },
        );
        true
    }

    /// Keeps those who show, and to whom `judge` gives a distance and conditions.
    #[inline(always)]
    fn keep_judged<S: Simd>(
        &mut self,
        simd: S,
        context: &ScanContext<'_>,
        numbers: Range<usize>,
        judge: impl Fn(Shown) -> Option<(f32, f32)>,
    ) {
        let Self { look, sightings, judged, .. } = self;
        judged.clear();
        judged.reserve(4096);
        look.list_graded(
            simd,
            sightings,
            #[inline(always)]
            |shown| {
                judged.push(judge(shown)?);
                Some(judged.len() as u32 - 1)
            },
        );
        let start = self.found.len();
        self.keep_sightings(simd, context, numbers);
        self.conditions.reserve(self.found.capacity() - self.conditions.len());
        self.conditions.resize(start, 1.0);
        for sighting in &mut self.found[start..] {
            let (distance, conditions) = self.judged[sighting.distance.to_bits() as usize];
            sighting.distance = distance;
            self.conditions.push(conditions);
        }
    }

    /// Returns where each observer's candidates end, or zero for one who has looked into no leaf.
    #[simd]
    fn find_candidates<S: Simd>(
        &mut self,
        simd: S,
        context: &ScanContext<'_>,
        numbers: Range<usize>,
    ) -> [usize; LANES] {
        let group = &self.group;
        let mut visits = Picked::with_room(&mut self.visits, numbers.len() * self.leaves.len());
        for number in numbers {
            for leaves in &self.leaves {
                let pairs = u32x16::load_array_ref(simd, &leaves.keys) << LANES.ilog2() | number as u32;
                visits.pick(pairs, leaves.overlap(simd, &group.reaches[number]));
            }
        }

        let (mut candidates, mut ends) = (Picked::with_room(&mut self.candidates, visits.len() + 1), [0; LANES]);
        let (spheres, classes) = (&context.input.world.crowd.spheres[..], context.table.classes.as_chunks().0);
        let lanes = u32x16::from_fn(simd, |lane| lane as u32);
        for &visit in visits.done() {
            let (leaf, number) = (visit as usize / LANES, visit as usize % LANES);
            let passes = u32x16::load_array_ref(simd, &classes[leaf]) & group.observers[number].mask.admits;
            let zones = || &context.table.vision(&group.observers[number]).zones[..];
            let chosen = passes.simd_ne(0) & may_be_in_view(simd, &spheres[leaf], &group.eyes[number], zones);
            candidates.pick(lanes | (leaf * LANES) as u32, chosen);
            ends[number] = candidates.len();
        }
        // The last row is read whole, so it must hold spatial indices that exist.
        (0..ROW).for_each(|_| candidates.push(0));
        ends
    }

    #[simd]
    fn look_at_candidates<S: Simd>(
        &mut self,
        simd: S,
        context: &ScanContext<'_>,
        numbers: Range<usize>,
        ends: &[usize; LANES],
    ) {
        let Input { world, last_lists, .. } = context.input;
        self.for_candidates(
            context,
            (numbers, ends),
            #[inline(always)]
            |look, (number, eye), row| {
                let pair = |slot: u32| world.agents[eye.slot as usize].agent.zip(world.agents[slot as usize].agent);
                let was_sensed =
                    |slot| pair(slot).is_some_and(|(agent, other)| last_lists.of(agent).get(other).is_some());
                look.add(simd, world, (number, eye), row, was_sensed);
            },
        );
    }

    /// Gives `add` each row of each observer's candidates, and those of the row who pass its filter.
    #[inline(always)]
    fn for_candidates(
        &mut self,
        context: &ScanContext<'_>,
        (numbers, ends): (Range<usize>, &[usize; LANES]),
        add: impl Fn(&mut Look, (usize, &Eye), ([u32; ROW], Lanes)),
    ) {
        let (Input { world, roster, .. }, classes) = (context.input, &context.table.classes);
        let mut end = 0;
        for number in numbers {
            let (eye, observer) = (&self.group.eyes[number], &self.group.observers[number]);
            let pair = |slot: u32| world.agents[eye.slot as usize].agent.zip(world.agents[slot as usize].agent);
            let passes = |spatial_index| {
                pair(world.crowd.slot(spatial_index)).is_some_and(|(agent, other)| roster.passes(agent, other))
            };

            let (start, target);
            (start, end) = (end, end.max(ends[number]));
            let (spatial_indices, count) = if let Task::Check(spatial_index) = observer.task {
                target = [spatial_index; ROW];
                (&target[..], usize::from(classes[spatial_index as usize] & observer.mask.admits != 0))
            } else {
                (&self.candidates[start..], end - start)
            };
            for (row, &spatial_indices) in
                spatial_indices.as_chunks::<ROW>().0[..count.div_ceil(ROW)].iter().enumerate()
            {
                let mut chosen: Lanes = (1 << (count - row * ROW).min(ROW)) - 1;
                if observer.mask.asks != 0 {
                    for lane in
                        lanes(chosen).filter(|&lane| classes[spatial_indices[lane] as usize] & observer.mask.asks != 0)
                    {
                        chosen &= !(Lanes::from(!passes(spatial_indices[lane])) << lane);
                    }
                }
                add(&mut self.look, (number, eye), (spatial_indices, chosen));
            }
        }
    }

    #[simd]
    fn keep_sightings<S: Simd>(&mut self, simd: S, context: &ScanContext<'_>, numbers: Range<usize>) {
        let (start, mut end) = (self.found.len(), self.found.len());
        for number in numbers {
            end += self.sightings.count_of(number);
            self.ends.push((self.group.ranks[number], end as u32));
        }
        if end > self.found.capacity() {
            fit(&mut self.found, end, self.agents);
        }
        self.found.resize(end, Sighting::default());
        self.sightings.sort_into(simd, &context.table.ranks, &mut self.found[start..]);
        self.off_centre += self.found[start..].iter().filter(|it| it.point_off_centre().is_some()).count();
    }
}

/// Those whom an eye may sense. It errs only on the side of yes.
#[inline(always)]
fn may_be_in_view<'a, S: Simd>(
    simd: S,
    spheres: &Spheres,
    eye: &Eye,
    zones: impl FnOnce() -> &'a [(Cone, f32)],
) -> mask32x16<S> {
    let [x, y, z] = &spheres.centres;
    let x = f32x16::load_array_ref(simd, x) - eye.position.x;
    let y = f32x16::load_array_ref(simd, y) - eye.position.y;
    let z = f32x16::load_array_ref(simd, z) - eye.position.z;
    let (radii, forward) = (f32x16::load_array_ref(simd, &spheres.radii), -eye.axes.z_axis);
    let distances = (x * x + y * y + z * z).sqrt();
    let gaps = distances * 0.9999 - radii;
    let ahead = x * forward.x + y * forward.y + z * forward.z;
    let mut in_view = may_be_in_cone(&eye.cone, [distances, gaps, ahead, radii]);
    if eye.cone.has_zones() {
        for (zone, _) in zones() {
            in_view |= may_be_in_cone(zone, [distances, gaps, ahead, radii]);
        }
    }
    in_view
}

#[inline(always)]
fn may_be_in_cone<S: Simd>(cone: &Cone, [distances, gaps, ahead, radii]: [f32x16<S>; 4]) -> mask32x16<S> {
    // No point of a sphere is more than its radius further ahead than the centre, or nearer, or further.
    let cos = cone.enclosing_cos;
    let in_cone = (ahead + radii * (1.0 + cos.abs())).simd_ge(distances * (cos - 1e-4));
    gaps.simd_le(cone.lose_range) & (in_cone | gaps.simd_lt(cone.near))
}
