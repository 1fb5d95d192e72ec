//! The batch. The sixteen agents of a leaf of the crowd are neighbours, so they share one search of each tree. Each step
//! is done for all of them before the next: sift the leaves round them, test the range, test the cone, cast, and sort.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::classes::Classes;
use super::classes::Sieve;
use super::group::Group;
use super::look::Sighting;
use super::watch::{Task, Watch};
use super::{Eye, Input, Look, Subject};
use crate::cone::Cone;
use crate::geometry::{Bounds, Boxes, Guesses, LANES, Picked};

/// With more leaves than this round a group, its observers go one at a time, so that their rays still fit in the cache.
const MOST_LEAVES_AT_ONCE: usize = 4 * LANES;

/// What all threads read.
pub(super) struct Scene<'a> {
    pub input: Input<'a>,
    pub classes: &'a Classes,
    pub watches: &'a [Watch],
    pub cones: &'a [Cone],
    pub guesses: &'a [Guesses],
    pub groups: &'a [Group],
}

/// The observers of a group who have something to do.
#[derive(Debug, Default)]
struct Observers {
    count: usize,
    eyes: [Eye; LANES],
    sieves: [Sieve; LANES],
    tasks: [Task; LANES],
    /// The box round each one's cone; empty unless it scans.
    reaches: [Bounds; LANES],
}

impl Observers {
    #[inline(always)]
    fn gather(&mut self, scene: &Scene<'_>, slots: &[u32]) {
        self.count = 0;
        for &slot in slots {
            let watch = scene.watches.get(slot as usize).filter(|it| matches!(it.task, Task::Scan | Task::Check(_)));
            let Some(watch) = watch else { continue };
            self.eyes[self.count] = Eye::new(slot, watch.eye, watch.eye_rotation, scene.cones[watch.cone as usize]);
            (self.sieves[self.count], self.tasks[self.count]) = (watch.sieve, watch.task);
            if let Some(guesses) = scene.guesses.get(slot as usize) {
                guesses.fetch();
            }
            self.count += 1;
        }
        for ((reach, eye), &task) in self.reaches.iter_mut().zip(&self.eyes[..self.count]).zip(&self.tasks) {
            *reach = if task == Task::Scan { eye.cone.bounds(eye.position, -eye.axes.z_axis) } else { Bounds::EMPTY };
        }
    }
}

/// What one thread works in, and what it has found.
#[derive(Debug, Default)]
pub(super) struct Worker {
    /// Those who are sensed, observer after observer, each in agent order.
    pub found: Vec<Sighting>,
    /// The slot of each observer, and where its part of `found` ends.
    pub ends: Vec<(u32, u32)>,
    pub rays: u64,
    agents: usize,
    observers: Observers,
    /// The leaves of the crowd that are round the group.
    leaves: Vec<Boxes>,
    /// Pairs of an observer and a leaf, and then of an observer and a seat in a leaf, with the observer in four low bits.
    visits: Vec<u32>,
    candidates: Vec<u32>,
    keys: Vec<u32>,
    look: Look,
}

impl Worker {
    pub(super) fn restart(&mut self, agents: usize) {
        let last = self.found.len();
        self.found.clear();
        hulldown_core::fit(&mut self.found, last, agents);
        self.ends.clear();
        self.ends.reserve(agents);
        (self.rays, self.agents) = (0, agents);
    }

    /// Does the tasks of everyone in some leaves of the crowd.
    pub(super) fn scan_leaves(&mut self, scene: &Scene<'_>, leaves: Range<usize>) {
        for leaf in &scene.input.world.crowd.leaves()[leaves] {
            dispatch!(Level::new(), simd => self.scan(simd, scene, &leaf.keys, u64::MAX));
        }
    }

    /// Scans for one observer, unless that takes more rays than `allowance`. Returns whether it did.
    pub(super) fn scan_alone(&mut self, scene: &Scene<'_>, slot: u32, allowance: u64) -> bool {
        dispatch!(Level::new(), simd => self.scan(simd, scene, &[slot], allowance))
    }

    #[simd]
    fn scan<S: Simd>(&mut self, simd: S, scene: &Scene<'_>, slots: &[u32], allowance: u64) -> bool {
        let world = scene.input.world;
        self.observers.gather(scene, slots);
        let count = self.observers.count;
        let reach = self.observers.reaches[..count].iter().fold(Bounds::EMPTY, |whole, &reach| whole.union(reach));
        world.crowd.leaf_boxes_in(simd, &reach, &mut self.leaves);

        let at_once = if self.leaves.len() * LANES > MOST_LEAVES_AT_ONCE { 1 } else { LANES };
        for first in (0..count).step_by(at_once) {
            let numbers = first..count.min(first + at_once);
            self.find_those_in_range(simd, scene, numbers.clone());
            let rays = self.look.aim(simd, &self.observers.eyes);
            if rays > allowance {
                return false;
            }
            self.rays += rays;
            self.look.cast(simd, world, scene.guesses);
            self.keep_those_shown(simd, numbers);
        }
        true
    }

    #[inline(always)]
    fn find_those_in_range<S: Simd>(&mut self, simd: S, scene: &Scene<'_>, numbers: Range<usize>) {
        let observers = &self.observers;
        let mut visits = Picked::with_room(&mut self.visits, numbers.len() * self.leaves.len());
        for number in numbers.clone() {
            for leaves in &self.leaves {
                let pairs = u32x16::load_array_ref(simd, &leaves.keys) << LANES.ilog2() | number as u32;
                visits.pick(pairs, leaves.overlap(simd, &observers.reaches[number]));
            }
        }

        let mut candidates = Picked::with_room(&mut self.candidates, visits.len());
        let lanes = u32x16::from_fn(simd, |lane| (lane * LANES) as u32);
        for &visit in visits.done() {
            let (leaf, number) = (visit as usize / LANES, visit as usize % LANES);
            let chosen = scene.groups[leaf].sift(simd, &observers.eyes[number], observers.sieves[number].admits);
            candidates.pick(lanes | (leaf * LANES * LANES + number) as u32, chosen);
        }

        self.look.restart();
        for &candidate in candidates.done() {
            let (seat, number) = (candidate as usize / LANES, candidate as usize % LANES);
            consider(&mut self.look, scene, observers, number, &scene.groups[seat / LANES].subjects[seat % LANES]);
        }
        for number in numbers {
            if let Task::Check(target) = observers.tasks[number]
                && scene.classes.of(target) & observers.sieves[number].admits != 0
            {
                consider(&mut self.look, scene, observers, number, &scene.classes.subject(target, scene.input.world));
            }
        }
    }

    /// Appends the sightings that show to `found`, sorted. It is written so as not to branch on what no processor can
    /// predict: who shows, and who comes first.
    #[inline(always)]
    fn keep_those_shown<S: Simd>(&mut self, simd: S, numbers: Range<usize>) {
        let (sightings, mut counts, mut shown) = (&mut self.look.sightings[..], [0; LANES], 0);
        for number in 0..sightings.len() {
            let sighting = sightings[number];
            sightings[shown] = sighting;
            shown += usize::from(sighting.shown > 0);
        }
        let (sightings, start) = (&sightings[..shown], self.found.len());
        if start + shown > self.found.capacity() {
            hulldown_core::fit(&mut self.found, start + shown, self.agents);
        }
        self.found.extend_from_slice(sightings);
        let found = &mut self.found[start..];

        sightings.iter().for_each(|sighting| counts[sighting.eye() % LANES] += 1);
        let (mut starts, mut end) = ([0; LANES], 0);
        for number in numbers {
            (starts[number], end) = (end, end + counts[number]);
            self.ends.push((self.observers.eyes[number].slot, (start + end) as u32));
        }
        if counts.iter().any(|&count| count > LANES) || !sightings.is_sorted_by_key(Sighting::eye) {
            return found.sort_unstable_by_key(|sighting| sighting.key);
        }
        // A sighting's place is the number of its observer's that have a lower key. Later observers' keys are higher.
        self.keys.clear();
        self.keys.reserve(LANES * LANES + LANES);
        self.keys.extend(sightings.iter().map(|sighting| sighting.key).chain([u32::MAX; LANES]));
        for sighting in sightings {
            let first = starts[sighting.eye() % LANES];
            let lower = u32x16::from_slice(simd, &self.keys[first..first + LANES]).simd_lt(sighting.key);
            found[first + lower.to_bitmask().count_ones() as usize] = *sighting;
        }
    }
}

/// Adds an agent to the look if it passes the observer's filter and is in range.
#[inline(always)]
fn consider(look: &mut Look, scene: &Scene<'_>, observers: &Observers, number: usize, subject: &Subject) {
    let Input { world, roster, last_lists, .. } = &scene.input;
    let (eye, asks) = (&observers.eyes[number], observers.sieves[number].asks);
    let pair = || world.figures[eye.slot as usize].agent.zip(world.figures[subject.slot as usize].agent);
    let must_ask = asks != 0 && scene.classes.of(subject.slot) & asks != 0;
    if subject.slot == eye.slot || (must_ask && !pair().is_some_and(|(agent, other)| roster.passes(agent, other))) {
        return;
    }
    let distance = world.distance(eye.position, &subject.outline);
    if eye.reaches(distance, || pair().is_some_and(|(agent, other)| last_lists.of(agent).get(other).is_some())) {
        look.add(world, (number, eye), subject, distance);
    }
}
