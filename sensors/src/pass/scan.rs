//! The batch. The sixteen agents of a leaf of the crowd are neighbours, so they share one search of each tree; each of
//! them then sifts the leaves that were found, sixteen agents at a time, before any collider is touched.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::classes::Classes;
use super::group::Group;
use super::look::Sighting;
use super::watch::{Task, Watch};
use super::{Eye, Input, Look, Subject};
use crate::geometry::{Bounds, Boxes, LANES, Lanes, Picked, lanes};
use crate::world::Nearby;

/// What all threads read.
pub(super) struct Scene<'a> {
    pub input: Input<'a>,
    pub classes: &'a Classes,
    pub watches: &'a [Watch],
    pub groups: &'a [Group],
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
    /// The leaves of the crowd that are round the group.
    leaves: Vec<Boxes>,
    candidates: Vec<u32>,
    nearby: Nearby,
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
        let watch_of = |slot: u32| scene.watches.get(slot as usize);
        let scanning = slots.iter().filter_map(|&slot| watch_of(slot)).filter(|watch| watch.task == Task::Scan);
        let whole_reach = scanning.fold(Bounds::EMPTY, |reach, watch| reach.union(watch.reach));
        world.crowd.leaf_boxes_in(simd, &whole_reach, &mut self.leaves);
        self.nearby.expect(whole_reach);

        for &slot in slots {
            let Some(watch) = watch_of(slot).filter(|it| matches!(it.task, Task::Scan | Task::Check(_))) else {
                continue;
            };
            let eye = Eye::new(slot, watch.eye, watch.eye_rotation, &watch.cone);
            self.look.restart();
            match watch.task {
                Task::Check(target) if scene.classes.of(target) & watch.sieve.admits == 0 => {}
                Task::Check(target) => {
                    consider(&mut self.look, scene, &eye, watch, &scene.classes.subject(target, world))
                }
                _ => self.consider_neighbours(simd, scene, &eye, watch),
            }
            let rays = self.look.aim(simd, &eye);
            if rays > allowance {
                return false;
            }
            self.rays += rays;
            self.look.cast(simd, world, &eye, &mut self.nearby);
            self.keep_those_shown(slot);
        }
        true
    }

    #[inline(always)]
    fn consider_neighbours<S: Simd>(&mut self, simd: S, scene: &Scene<'_>, eye: &Eye<'_>, watch: &Watch) {
        let mut seats = Picked::with_room(&mut self.candidates, self.leaves.len() * LANES);
        let lane_numbers = u32x16::from_fn(simd, |lane| lane as u32);
        for leaves in &self.leaves {
            for lane in lanes(leaves.overlap(simd, &watch.reach).to_bitmask() as Lanes) {
                let leaf = leaves.keys[lane];
                let chosen = scene.groups[leaf as usize].sift(simd, eye, watch.sieve.admits);
                seats.pick(lane_numbers + leaf * LANES as u32, chosen);
            }
        }
        for &seat in seats.done() {
            let subject = &scene.groups[seat as usize / LANES].subjects[seat as usize % LANES];
            consider(&mut self.look, scene, eye, watch, subject);
        }
    }

    #[inline(always)]
    fn keep_those_shown(&mut self, slot: u32) {
        let sightings = &mut self.look.sightings[..];
        // Written so as not to branch on what cannot be predicted.
        let mut shown = 0;
        for number in 0..sightings.len() {
            let sighting = sightings[number];
            sightings[shown] = sighting;
            shown += usize::from(sighting.shown > 0);
        }
        sightings[..shown].sort_unstable_by_key(|sighting| sighting.rank);
        let needed = self.found.len() + shown;
        if needed > self.found.capacity() {
            hulldown_core::fit(&mut self.found, needed, self.agents);
        }
        self.found.extend_from_slice(&sightings[..shown]);
        self.ends.push((slot, needed as u32));
    }
}

/// Adds an agent to the look if it passes the filter and is in range.
#[inline(always)]
fn consider(look: &mut Look, scene: &Scene<'_>, eye: &Eye<'_>, watch: &Watch, subject: &Subject) {
    let Input { world, roster, last_lists, .. } = &scene.input;
    let pair = || world.figures[eye.slot as usize].agent.zip(world.figures[subject.slot as usize].agent);
    let must_ask = watch.sieve.asks != 0 && scene.classes.of(subject.slot) & watch.sieve.asks != 0;
    if subject.slot == eye.slot || (must_ask && !pair().is_some_and(|(agent, other)| roster.passes(agent, other))) {
        return;
    }
    let distance = world.distance(eye.position, &subject.outline);
    if eye.reaches(distance, || pair().is_some_and(|(agent, other)| last_lists.of(agent).get(other).is_some())) {
        look.add(world, eye, subject, distance);
    }
}
