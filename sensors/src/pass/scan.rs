//! The batch. The sixteen agents of a leaf of the crowd are neighbours, so they share one search of each tree; each of
//! them then sifts the leaves that were found, sixteen agents at a time, before any collider is touched.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;
use rapier3d::math::Vec3;

use super::classes::Classes;
use super::look::Sighting;
use super::watch::{Task, Watch};
use super::{Eye, Input, Look};
use crate::geometry::{Bounds, LANES, Picked, VACANT};
use crate::world::{Nearby, World};

/// The bounding spheres of the agents in one leaf of the crowd.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub(super) struct Spheres {
    centres: [[f32; LANES]; 3],
    radii: [f32; LANES],
    classes: [u32; LANES],
    slots: [u32; LANES],
}

impl Spheres {
    pub(super) fn fill(all: &mut Vec<Self>, world: &World, classes: &Classes) {
        all.resize(world.crowd.leaves().len(), Self::default());
        for (spheres, leaf) in all.iter_mut().zip(world.crowd.leaves()) {
            spheres.slots = leaf.keys;
            for (lane, &slot) in leaf.keys.iter().enumerate() {
                spheres.classes[lane] = classes.of(slot);
                let Some(figure) = world.figures.get(slot as usize) else { continue };
                [spheres.centres[0][lane], spheres.centres[1][lane], spheres.centres[2][lane]] = figure.centre.into();
                // More than rounding can move a part from where the centre says that it is.
                spheres.radii[lane] = figure.radius + 1e-3 + 1e-6 * figure.centre.abs().max_element();
            }
        }
    }

    /// Picks those who may be sensed. It errs only on the side of picking.
    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, eye: &Eye<'_>, classes: u32, picked: &mut Picked<Vec<u32>>) {
        let [x, y, z] = &self.centres;
        let x = f32x16::load_array_ref(simd, x) - eye.position.x;
        let y = f32x16::load_array_ref(simd, y) - eye.position.y;
        let z = f32x16::load_array_ref(simd, z) - eye.position.z;
        let (radii, forward) = (f32x16::load_array_ref(simd, &self.radii), -eye.axes.z_axis);
        let distances = (x * x + y * y + z * z).sqrt();
        let gaps = distances * 0.9999 - radii;
        let ahead = x * forward.x + y * forward.y + z * forward.z;
        // No point of a sphere is more than its radius further ahead than the centre, or nearer, or further.
        let cos = eye.cone.enclosing_cos;
        let in_cone = (ahead + radii * (1.0 + cos.abs())).simd_ge(distances * (cos - 1e-4));
        let passes = (u32x16::load_array_ref(simd, &self.classes) & classes).simd_ne(0);
        let chosen = passes & gaps.simd_le(eye.cone.lose_range) & (in_cone | gaps.simd_lt(eye.cone.near));
        picked.pick(u32x16::load_array_ref(simd, &self.slots), chosen);
    }
}

/// What all threads read.
pub(super) struct Scene<'a> {
    pub input: Input<'a>,
    pub classes: &'a Classes,
    pub watches: &'a [Watch],
    pub spheres: &'a [Spheres],
}

impl Scene<'_> {
    /// A box that holds part of everyone whom the observer can sense.
    #[inline(always)]
    fn reach(&self, slot: u32) -> Bounds {
        let range = self.watches[slot as usize].cone.lose_range;
        Bounds::around(self.input.world.figures[slot as usize].eye, Vec3::splat(range))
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
    leaves: Vec<u32>,
    candidates: Picked<Vec<u32>>,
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
        for spheres in &scene.spheres[leaves] {
            dispatch!(Level::new(), simd => self.scan(simd, scene, &spheres.slots, u64::MAX));
        }
    }

    /// Scans for one observer, unless that takes more rays than `allowance`. Returns whether it did.
    pub(super) fn scan_alone(&mut self, scene: &Scene<'_>, slot: u32, allowance: u64) -> bool {
        dispatch!(Level::new(), simd => self.scan(simd, scene, &[slot], allowance))
    }

    #[simd]
    fn scan<S: Simd>(&mut self, simd: S, scene: &Scene<'_>, slots: &[u32], allowance: u64) -> bool {
        let world = scene.input.world;
        let task_of = |slot: u32| if slot == VACANT { Task::Blind } else { scene.watches[slot as usize].task };
        let scanning = slots.iter().filter(|&&slot| task_of(slot) == Task::Scan);
        let reach = scanning.fold(Bounds::EMPTY, |reach, &slot| reach.union(scene.reach(slot)));
        if !reach.is_empty() {
            world.crowd.leaves_in(simd, &reach.padded(), &mut self.leaves);
        }
        self.nearby.expect(reach);

        for &slot in slots {
            let task = task_of(slot);
            if !matches!(task, Task::Scan | Task::Check(_)) {
                continue;
            }
            let watch = &scene.watches[slot as usize];
            let eye = Eye::new(slot, &world.figures[slot as usize], &watch.cone);
            self.candidates.restart(self.leaves.len());
            let candidates = match &task {
                Task::Check(target) if scene.classes.of(*target) & watch.sieve.admits == 0 => &[],
                Task::Check(target) => std::slice::from_ref(target),
                _ => {
                    for &leaf in &self.leaves {
                        scene.spheres[leaf as usize].sift(simd, &eye, watch.sieve.admits, &mut self.candidates);
                    }
                    self.candidates.as_slice()
                }
            };
            add_those_in_range(&mut self.look, scene, &eye, watch.sieve.asks, candidates);
            let rays = self.look.aim(simd, &eye);
            if rays > allowance {
                return false;
            }
            self.rays += rays;
            self.look.cast(simd, world, &eye, &mut self.nearby);
            self.keep_those_shown(slot, world);
        }
        true
    }

    #[inline(always)]
    fn keep_those_shown(&mut self, slot: u32, world: &World) {
        let sightings = &mut self.look.sightings;
        // Written so as not to branch on what cannot be predicted.
        let mut shown = 0;
        for number in 0..sightings.len() {
            sightings[shown] = sightings[number];
            shown += usize::from(sightings[shown].shown > 0);
        }
        sightings[..shown].sort_unstable_by_key(|sighting| world.figures[sighting.slot as usize].agent);
        let needed = self.found.len() + shown;
        if needed > self.found.capacity() {
            hulldown_core::fit(&mut self.found, needed, self.agents);
        }
        self.found.extend_from_slice(&sightings[..shown]);
        self.ends.push((slot, needed as u32));
    }
}

#[inline(always)]
fn add_those_in_range(look: &mut Look, scene: &Scene<'_>, eye: &Eye<'_>, asks: u32, candidates: &[u32]) {
    let Input { world, roster, last_lists, .. } = scene.input;
    look.restart();
    let Some(observer) = world.figures[eye.slot as usize].agent else { return };
    for &slot in candidates {
        let figure = &world.figures[slot as usize];
        let Some(other) = figure.agent.filter(|&other| other != observer) else { continue };
        if asks != 0 && scene.classes.of(slot) & asks != 0 && !roster.passes(observer, other) {
            continue;
        }
        let distance = world.distance(eye.position, figure);
        if eye.reaches(distance, || last_lists.of(observer).get(other).is_some()) {
            look.add(world, eye, slot, figure, distance);
        }
    }
}
