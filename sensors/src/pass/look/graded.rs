//! The steps of a [`Look`] for sight in degrees: zones in place of one cone, and what each ray is worth.

use fearless_simd::{f32x8, f32x16, i32x16, mask32x8, mask32x16, prelude::*, u32x8};
use fearless_simd_macros::simd;

use super::{Eye, Look, Sightings, Tallies, bits};
use crate::geometry::{Guesses, LANES, Lanes, ROW, lanes};
use crate::sweep::Sweep;
use crate::vision::Vision;
use crate::world::{SeenThrough, World, add_depths, passing};

/// What is known of the rays of one bundle.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub(super) struct Grade {
    /// To the agent that each goes to.
    distances: [f32; LANES],
    /// The gain of each, and once it has been cast, gain × passing.
    worth: [f32; LANES],
    depths: [i32; LANES],
    in_main_range: Lanes,
}

/// The index of a dense collider, the number of a bundle, and the depths of its rays in that collider.
pub(crate) type Dimmed = (u32, usize, [i32; LANES]);

/// One of whom a point shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shown {
    /// The number of the eye.
    pub eye: usize,
    pub spatial_index: u32,
    /// Divided by what the sensor's ranges are multiplied by for this agent.
    pub distance: f32,
    pub exposure: f32,
    /// The mean of gain × passing over the points that show.
    pub of_points: f32,
}

impl Look {
    /// In place of [`Self::aim`]. `visions` and `sweeps` are by the eye's number, and `sweeps` may be empty.
    #[simd]
    pub(crate) fn aim_graded<S: Simd>(
        &mut self,
        simd: S,
        eyes: &[Eye],
        visions: &[&Vision],
        sweeps: &[Option<Sweep>],
    ) -> u64 {
        if self.grades.len() < self.bundles.len() {
            self.grades.resize(self.bundles.len(), Grade::default());
        }
        for row in &self.rows {
            for half in row.first_half..row.first_half + row.halves {
                let (grade, lane) = (&mut self.grades[half / 2], half % 2 * ROW);
                grade.distances[lane..lane + ROW].copy_from_slice(&row.distances);
                grade.in_main_range = grade.in_main_range & ((1 << lane) - 1) | row.in_main_range << lane;
            }
        }

        let (mut count, outside) = (0, f32x16::splat(simd, -1.0));
        let bundles = self.bundles.iter_mut().zip(&mut self.aims).zip(&mut self.grades);
        for ((bundle, aim), grade) in bundles.take(self.halves.div_ceil(2)) {
            let (eye, fan) = (&eyes[aim.eye], bundle.fan(simd));
            let (lengths, distances) = (fan.length_squared().sqrt(), f32x16::load_array_ref(simd, &grade.distances));
            let turned = match sweeps.get(aim.eye) {
                Some(Some(sweep)) => sweep.turn(simd, &fan),
                _ => fan,
            };
            let in_main =
                grade.in_main_range & (aim.near | eye.cone.admits(&eye.axes, &turned, lengths).to_bitmask() as Lanes);
            let mut gains = mask32x16::from_bitmask(simd, in_main.into()).select(f32x16::splat(simd, 1.0), outside);
            for (zone, gain) in &visions[aim.eye].zones {
                let counts = zone.admits(&eye.axes, &turned, lengths) & distances.simd_le(zone.range);
                gains = counts.select(gains.max(*gain), gains);
            }
            gains.store_array(&mut grade.worth);
            (aim.in_cone, bundle.number) = (aim.rays & gains.simd_ge(0.0).to_bitmask() as Lanes, aim.eye as u32);
            count += aim.load(bundle, eye, &fan, lengths);
        }
        count
    }

    /// Casts the rays, and finds what is left of each.
    #[simd]
    pub(crate) fn cast_graded<S: Simd>(
        &mut self,
        simd: S,
        world: &World,
        guesses: &[Guesses],
        seen_through: &[SeenThrough<'_>],
        dimmed: &mut Option<&mut Vec<Dimmed>>,
    ) {
        let count = self.halves.div_ceil(2);
        let (bundles, grades) = (&mut self.bundles[..count], &mut self.grades[..count]);
        world.colliders.blockers.cast_bundles(simd, bundles, guesses, seen_through, &mut self.casting);
        if world.colliders.has_volumes() {
            grades.iter_mut().for_each(|grade| grade.depths = [0; LANES]);
            world.colliders.volumes.dim(
                simd,
                bundles,
                seen_through,
                &mut self.dimming,
                #[inline(always)]
                |number, collider, depths| {
                    let sum = &mut grades[number].depths;
                    add_depths(i32x16::load_array_ref(simd, sum), depths).store_array(sum);
                    if let Some(dimmed) = dimmed {
                        dimmed.push((collider, number, depths.to_array()));
                    }
                },
            );
            for grade in grades {
                for lane in lanes(i32x16::load_array_ref(simd, &grade.depths).simd_gt(0).to_bitmask() as Lanes) {
                    grade.worth[lane] *= passing(grade.depths[lane]);
                }
            }
        }
        for (bundle, aim) in bundles.iter_mut().zip(&self.aims) {
            bundle.clear |= aim.exempt;
        }
    }

    /// Lists those of whom a point shows, and for whom `judge` gives a number. That takes the place of their distance.
    #[inline(always)]
    pub(crate) fn list_graded<S: Simd>(
        &self,
        simd: S,
        sightings: &mut Sightings,
        mut judge: impl FnMut(Shown) -> Option<u32>,
    ) {
        sightings.restart(self.rows.len());
        let zero = f32x8::splat(simd, 0.0);
        for row in &self.rows {
            let tallies = row.tally(simd, &self.bundles);
            let (points, shown) = (tallies.0 & 0xFF, (tallies.0 >> 8) & 0xFF);
            let showing = bits(shown.simd_ne(0));
            if showing == 0 {
                continue;
            }
            let mut sum = zero;
            for half in row.first_half..row.first_half + row.halves {
                let lane = half % 2 * ROW;
                let shows = mask32x8::from_bitmask(simd, (self.bundles[half / 2].clear >> lane).into());
                sum += shows.select(f32x8::from_slice(simd, &self.grades[half / 2].worth[lane..lane + ROW]), zero);
            }
            let (points, shown) = (points.to_float::<f32x8<S>>(), shown.to_float::<f32x8<S>>());
            let (exposures, means) = ((shown / points).to_array(), (sum / shown).to_array());
            let (mut kept, mut numbers) = (0_u64, [0; ROW]);
            for lane in lanes(showing).map(|lane| lane % ROW) {
                let (spatial_index, distance) = (row.spatial_indices[lane], row.distances[lane]);
                let shown =
                    Shown { eye: row.eye, spatial_index, distance, exposure: exposures[lane], of_points: means[lane] };
                if let Some(number) = judge(shown) {
                    (kept, numbers[lane]) = (kept | 1 << lane, number);
                }
            }
            let tallies = Tallies(mask32x8::from_bitmask(simd, kept).select(tallies.0, u32x8::splat(simd, 0)));
            let (spatial_indices, numbers) =
                (u32x8::load_array_ref(simd, &row.spatial_indices), u32x8::load_array(simd, numbers));
            sightings.add(row.eye % LANES, spatial_indices, numbers.bitcast(), tallies);
        }
    }

    /// What the ray to a point of the first agent is worth: its gain until it has been cast.
    pub(crate) fn worth(&self, point: usize) -> f32 {
        self.grades[point / 2].worth[point % 2 * ROW]
    }
}
