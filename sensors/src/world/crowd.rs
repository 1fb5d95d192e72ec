//! The agents in the order of space, so that the batch finds those who are near each other in the same cache lines.
//!
//! An agent's *spatial index* is its leaf of the tree times sixteen, plus its lane. They change when the tree is rebuilt.

use fearless_simd::{Level, dispatch, f32x8, f32x16, prelude::*, u32x8};
use fearless_simd_macros::simd;
use hulldown_core::internal::{Subject, fetch, grow};
use rapier3d::math::{Pose, Vec3};

use super::agent::{AgentGeometry, BOX_OVER_SPHERE, Extent, Points, USUAL_SIGHT_POINTS};
use crate::geometry::{Boxes, Index, LANES, ROW};
use crate::threads::Threads;

/// So many leaves are one thread's helping.
const LEAVES_AT_ONCE: usize = 32;

/// The spheres round the agents of one leaf. Each holds the agent's colliders and its sight points.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Spheres {
    pub centres: [[f32; LANES]; 3],
    pub radii: [f32; LANES],
}

/// What an observer needs of an agent: the bits of one lane of [`AgentRow`].
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct PackedAgent([u32; ROW]);

/// A row of agents, lane by lane.
pub(crate) struct AgentRow<S: Simd> {
    pub centres: [f32x8<S>; 3],
    /// Of an [`Extent::Upright`], or else of the sphere round it.
    pub radii: f32x8<S>,
    pub half_heights: f32x8<S>,
    pub slots: u32x8<S>,
    /// How many sight points each has.
    pub points: u32x8<S>,
    /// The flags below.
    pub flags: u32x8<S>,
}

/// Its distance takes more than its packed form.
pub(crate) const HAS_PARTS: u32 = 1;
/// Its sight points take more than its packed form.
pub(crate) const HAS_OWN_POINTS: u32 = 2;

impl PackedAgent {
    #[inline(always)]
    fn of(slot: u32, geometry: &AgentGeometry, sphere: f32) -> Self {
        let (radius, half_height, has_parts) = match geometry.outline.extent {
            Extent::Upright { radius, half_height } => (radius, half_height, false),
            Extent::Nothing | Extent::Parts(_) => (sphere, 0.0, true),
        };
        let (points, has_own_points) = match geometry.outline.points {
            Points::Centre => (1, false),
            Points::Usual => (USUAL_SIGHT_POINTS as u32, has_parts),
            Points::Own { count, .. } => (count.into(), true),
        };
        let flags = (u32::from(has_parts) * HAS_PARTS) | (u32::from(has_own_points) * HAS_OWN_POINTS);
        let Vec3 { x, y, z } = geometry.outline.centre;
        Self([x.to_bits(), y.to_bits(), z.to_bits(), radius.to_bits(), half_height.to_bits(), slot, points, flags])
    }
}

/// Everyone who is somewhere.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crowd {
    /// Its keys are slots.
    pub index: Index,
    /// By leaf.
    pub spheres: Vec<Spheres>,
    /// By spatial index.
    pub eyes: Vec<Pose>,
    pub subjects: Vec<Subject>,
    packed: Vec<PackedAgent>,
}

impl Crowd {
    pub(super) fn update(&mut self, agents: &[AgentGeometry], threads: &Threads) {
        const LANES_AT_ONCE: usize = LEAVES_AT_ONCE * LANES;
        let Self { index, spheres, eyes, subjects, packed } = self;
        index.update_by_leaf(
            |slot| agents[slot as usize].bounds(),
            |leaves| {
                grow(spheres, leaves.len(), Spheres::default);
                grow(eyes, leaves.len() * LANES, Default::default);
                grow(subjects, leaves.len() * LANES, Subject::default);
                grow(packed, leaves.len() * LANES, PackedAgent::default);
                let by_leaf = leaves.chunks_mut(LEAVES_AT_ONCE).zip(spheres.chunks_mut(LEAVES_AT_ONCE));
                let by_lane = eyes.chunks_mut(LANES_AT_ONCE).zip(subjects.chunks_mut(LANES_AT_ONCE));
                let parts = by_leaf.zip(by_lane.zip(packed.chunks_mut(LANES_AT_ONCE)));
                threads.for_each(agents.len(), || {}, parts, |((leaves, spheres), ((eyes, subjects), packed))| {
                    dispatch!(Level::new(), simd => gather(simd, agents, (leaves, spheres), (eyes, subjects, packed)));
                });
            },
        );
    }

    /// The slot of the agent in a spatial index.
    #[inline(always)]
    pub(crate) fn slot(&self, spatial_index: u32) -> u32 {
        self.index.leaves()[spatial_index as usize / LANES].keys[spatial_index as usize % LANES]
    }

    /// Asks for an agent that will soon be read.
    #[inline(always)]
    pub(crate) fn fetch(&self, spatial_index: u32) {
        fetch(&self.packed[spatial_index as usize]);
        fetch(&self.subjects[spatial_index as usize]);
    }

    #[inline(always)]
    pub(crate) fn row<S: Simd>(&self, simd: S, spatial_indices: &[u32; ROW]) -> AgentRow<S> {
        let mut rows = [u32x8::splat(simd, 0); ROW];
        for (row, &spatial_index) in rows.iter_mut().zip(spatial_indices) {
            *row = u32x8::load_array_ref(simd, &self.packed[spatial_index as usize].0);
        }
        // Three perfect shuffles transpose eight by eight.
        for _ in 0..3 {
            let before = rows;
            for row in 0..ROW / 2 {
                (rows[2 * row], rows[2 * row + 1]) = before[row].interleave(before[row + ROW / 2]);
            }
        }
        let [x, y, z, radii, half_heights, slots, points, flags] = rows;
        let centres = [x.bitcast(), y.bitcast(), z.bitcast()];
        AgentRow { centres, radii: radii.bitcast(), half_heights: half_heights.bitcast(), slots, points, flags }
    }
}

/// Copies the agents of some leaves next to each other.
#[simd]
fn gather<S: Simd>(
    simd: S,
    agents: &[AgentGeometry],
    by_leaf: (&mut [Boxes], &mut [Spheres]),
    by_lane: (&mut [Pose], &mut [Subject], &mut [PackedAgent]),
) {
    let ((leaves, spheres), (eyes, subjects, packed)) = (by_leaf, by_lane);
    for (number, spheres) in spheres.iter_mut().enumerate().take(leaves.len()) {
        if let Some(next) = leaves.get(number + 1) {
            next.keys.iter().filter_map(|&slot| agents.get(slot as usize)).for_each(fetch);
        }
        let (leaf, first) = (&mut leaves[number], number * LANES);
        // An empty spatial index gets an empty box.
        spheres.radii = [f32::NEG_INFINITY; LANES];
        for (lane, &slot) in leaf.keys.iter().enumerate() {
            let Some((geometry, agent)) = agents.get(slot as usize).and_then(|it| Some((it, it.agent?))) else {
                continue;
            };
            let (&AgentGeometry { position, velocity, .. }, centre) = (geometry, geometry.outline.centre);
            let [x, y, z] = &mut spheres.centres;
            [x[lane], y[lane], z[lane]] = centre.into();
            // More than rounding can move a part from where the centre says that it is.
            spheres.radii[lane] = geometry.radius + (centre.x.abs() + centre.y.abs() + centre.z.abs()) * 1e-6 + 1e-3;
            eyes[first + lane] = Pose::from_parts(geometry.eye, geometry.eye_rotation);
            subjects[first + lane] = Subject { agent, position, velocity, centre };
            packed[first + lane] = PackedAgent::of(slot, geometry, spheres.radii[lane]);
        }
    }
    for (leaf, Spheres { centres, radii }) in leaves.iter_mut().zip(&*spheres) {
        let halves = f32x16::load_array_ref(simd, radii) * BOX_OVER_SPHERE;
        for (axis, centres) in centres.iter().enumerate() {
            let centres = f32x16::load_array_ref(simd, centres);
            leaf.set_planes(axis, [centres - halves, centres + halves]);
        }
    }
}
