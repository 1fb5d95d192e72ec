//! The agents in the order of space, so that the batch finds those who are near each other in the same cache lines.
//!
//! An agent's *seat* is its leaf of the tree times sixteen, plus its lane. Seats change when the tree is rebuilt.

use fearless_simd::{Level, dispatch, f32x8, f32x16, prelude::*, u32x8};
use fearless_simd_macros::simd;
use hulldown_core::grow;
use rapier3d::math::{Rotation, Vec3};

use super::figure::{BOX_OVER_SPHERE, Points};
use super::{Extent, Figure};
use crate::geometry::{Boxes, Index, LANES, ROW};

/// The spheres round the agents of one leaf. Each holds the agent's colliders and its sight points.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Spheres {
    pub centres: [[f32; LANES]; 3],
    pub radii: [f32; LANES],
}

/// What an observer needs of an agent: the bits of one lane of [`Silhouettes`].
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Silhouette([u32; ROW]);

/// A row of agents, lane by lane.
pub(crate) struct Silhouettes<S: Simd> {
    pub centres: [f32x8<S>; 3],
    /// Of an [`Extent::Upright`].
    pub radii: f32x8<S>,
    pub half_heights: f32x8<S>,
    pub slots: u32x8<S>,
    /// How many sight points each has.
    pub points: u32x8<S>,
    /// The flags below.
    pub flags: u32x8<S>,
}

/// Its distance takes more than its silhouette.
pub(crate) const HAS_PARTS: u32 = 1;
/// Its sight points take more than its silhouette.
pub(crate) const HAS_OWN_POINTS: u32 = 2;

impl Silhouette {
    #[inline(always)]
    fn of(slot: u32, figure: &Figure) -> Self {
        let (radius, half_height, has_parts) = match figure.outline.extent {
            Extent::Upright { radius, half_height } => (radius, half_height, false),
            Extent::Nothing | Extent::Parts(_) => (0.0, 0.0, true),
        };
        let (points, has_own_points) = match figure.outline.points {
            Points::Centre => (1, false),
            Points::Usual => (4, has_parts),
            Points::Own { count, .. } => (count.into(), true),
        };
        let flags = (u32::from(has_parts) * HAS_PARTS) | (u32::from(has_own_points) * HAS_OWN_POINTS);
        let Vec3 { x, y, z } = figure.outline.centre;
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
    /// By seat.
    pub eyes: Vec<(Vec3, Rotation)>,
    silhouettes: Vec<Silhouette>,
}

impl Crowd {
    pub(super) fn update(&mut self, figures: &[Figure]) {
        let Self { index, spheres, eyes, silhouettes } = self;
        index.update_by_leaf(
            |slot| figures[slot as usize].bounds(),
            |leaves| {
                grow(spheres, leaves.len(), Spheres::default);
                grow(eyes, leaves.len() * LANES, Default::default);
                grow(silhouettes, leaves.len() * LANES, Silhouette::default);
                let seats = eyes.as_chunks_mut().0.iter_mut().zip(silhouettes.as_chunks_mut().0);
                for ((leaf, spheres), (eyes, silhouettes)) in leaves.iter_mut().zip(spheres.iter_mut()).zip(seats) {
                    dispatch!(Level::new(), simd => gather(simd, figures, leaf, spheres, eyes, silhouettes));
                }
            },
        );
    }

    /// The slot of the agent in a seat.
    #[inline(always)]
    pub(crate) fn slot(&self, seat: u32) -> u32 {
        self.index.leaves()[seat as usize / LANES].keys[seat as usize % LANES]
    }

    #[inline(always)]
    pub(crate) fn silhouettes<S: Simd>(&self, simd: S, seats: &[u32; ROW]) -> Silhouettes<S> {
        let mut rows = [u32x8::splat(simd, 0); ROW];
        for (row, &seat) in rows.iter_mut().zip(seats) {
            *row = u32x8::load_array_ref(simd, &self.silhouettes[seat as usize].0);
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
        Silhouettes { centres, radii: radii.bitcast(), half_heights: half_heights.bitcast(), slots, points, flags }
    }
}

/// Copies the figures of one leaf next to each other.
#[simd]
fn gather<S: Simd>(
    simd: S,
    figures: &[Figure],
    leaf: &mut Boxes,
    spheres: &mut Spheres,
    eyes: &mut [(Vec3, Rotation); LANES],
    silhouettes: &mut [Silhouette; LANES],
) {
    // This loop is short, so that the waits for memory overlap. An empty seat gets an empty box.
    let mut radii = [f32::NEG_INFINITY; LANES];
    for (lane, &slot) in leaf.keys.iter().enumerate() {
        if let Some(figure) = figures.get(slot as usize) {
            let [x, y, z] = &mut spheres.centres;
            [x[lane], y[lane], z[lane]] = figure.outline.centre.into();
            (radii[lane], eyes[lane]) = (figure.radius, (figure.eye, figure.eye_rotation));
        }
    }
    for (silhouette, &slot) in silhouettes.iter_mut().zip(&leaf.keys) {
        if let Some(figure) = figures.get(slot as usize) {
            *silhouette = Silhouette::of(slot, figure);
        }
    }
    let [x, y, z] = &spheres.centres;
    let [x, y, z] = [f32x16::load_array_ref(simd, x), f32x16::load_array_ref(simd, y), f32x16::load_array_ref(simd, z)];
    // More than rounding can move a part from where the centre says that it is.
    let radii = f32x16::load_array(simd, radii) + x.abs().max(y.abs()).max(z.abs()) * 1e-6 + 1e-3;
    radii.store_array(&mut spheres.radii);
    leaf.set_cubes([x, y, z], radii * BOX_OVER_SPHERE);
}
