//! The steps of a [`Look`] for sight in degrees: zones beside the main cone, and what each ray is worth.

use fearless_simd::{f32x8, f32x16, i32x16, mask32x8, mask32x16, prelude::*};
use fearless_simd_macros::simd;

use super::{Eye, Look, Lookers, bits, scaled};
use crate::geometry::{Fan, LANES, Lanes, ROW, lanes};
use crate::suite::View;
use crate::world::{SeenThrough, World, add_depths, passing};

/// For one eye, the gain of each ray of a bundle, and once it has been cast, gain × passing.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Worth(pub [f32; LANES]);

/// How deep each ray of a bundle is in dense volumes.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub(super) struct Depths([i32; LANES]);

/// The index of a dense collider, the number of a bundle, and the depths of its rays in that collider.
pub(crate) type Dimmed = (u32, usize, [i32; LANES]);

/// One of whom a point shows to an eye.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shown {
    /// The number of the origin.
    pub origin: usize,
    pub spatial_index: u32,
    pub distance: f32,
    /// The distance, divided by what the sensor's ranges are multiplied by for this agent.
    pub scaled_distance: f32,
    pub exposure: f32,
    /// The mean of gain × passing over the points that show.
    pub of_points: f32,
    pub tally: u32,
}

/// The gain of each ray. It is below 0 for those that are neither `in_main` nor in a zone.
#[inline(always)]
pub(super) fn gains<S: Simd>(
    eye: &Eye<'_>,
    in_main: Lanes,
    (fan, lengths): (&Fan<S>, f32x16<S>),
    distances: f32x16<S>,
) -> f32x16<S> {
    let simd = lengths.simd;
    let in_main = mask32x16::from_bitmask(simd, in_main.into());
    let mut gains = in_main.select(f32x16::splat(simd, 1.0), f32x16::splat(simd, -1.0));
    for (zone, gain) in &eye.vision.zones {
        let counts = zone.admits(&eye.axes, fan, lengths) & distances.simd_le(zone.range);
        gains = counts.select(gains.max(*gain), gains);
    }
    gains
}

impl Look {
    /// Takes what dense volumes swallow from the worth of the rays. That depends on the band, so the first eyes of all
    /// origins go together, then the second, and so on.
    #[simd]
    pub(super) fn dim<S: Simd>(
        &mut self,
        simd: S,
        world: &World,
        lookers: Lookers<'_, '_>,
        mut dimmed: Option<&mut Vec<Dimmed>>,
    ) {
        let Self { bundles, aims, sights, worth, depths, dimming, halves, .. } = self;
        depths.resize(bundles.len(), Depths::default());
        let bundles = &mut bundles[..halves.div_ceil(2)];
        let most = (0..lookers.origins.len()).map(|origin| lookers.eyes_at(origin).len()).max().unwrap_or(0);
        for number in 0..most {
            let mut seen_through = [SeenThrough::default(); LANES];
            for ((bundle, aim), depths) in bundles.iter_mut().zip(&*aims).zip(&mut *depths) {
                let eye = lookers.eyes_at(aim.origin).get(number).filter(|eye| eye.cone.line_of_sight);
                bundle.clear = eye.map_or(0, |_| sights[aim.first_eye + number].shown);
                seen_through[aim.origin % LANES] = eye.map(Eye::seen_through).unwrap_or_default();
                *depths = Depths::default();
            }
            world.colliders.volumes.dim(
                simd,
                bundles,
                &seen_through,
                dimming,
                #[inline(always)]
                |bundle, collider, own| {
                    let sum = &mut depths[bundle].0;
                    add_depths(i32x16::load_array_ref(simd, sum), own).store_array(sum);
                    if let Some(dimmed) = &mut dimmed {
                        dimmed.push((collider, bundle, own.to_array()));
                    }
                },
            );
            for (aim, Depths(depths)) in aims.iter().zip(&depths[..bundles.len()]) {
                for lane in lanes(i32x16::load_array_ref(simd, depths).simd_gt(0).to_bitmask() as Lanes) {
                    worth[aim.first_eye + number].0[lane] *= passing(depths[lane]);
                }
            }
        }
    }

    /// No fewer than the rows, each counted once for each eye.
    #[inline(always)]
    pub(crate) fn rows_by_eye(&self) -> usize {
        2 * self.sights.len()
    }

    /// Tells each eye of those of whom a point shows to it, origin by origin. `factor_of` is that of [`Self::aim`].
    #[inline(always)]
    pub(crate) fn list_graded<'a, S: Simd>(
        &self,
        simd: S,
        lookers: Lookers<'_, 'a>,
        factor_of: impl Fn(&View<'_>, u32) -> f32,
        mut tell: impl FnMut(&Eye<'a>, Shown),
    ) {
        let zero = f32x8::splat(simd, 0.0);
        for row in &self.rows[..self.row_count] {
            for (number, eye) in lookers.eyes_at(row.origin).iter().enumerate() {
                let place = |bundle: usize| self.aims[bundle].first_eye + number;
                let tallies = row.tally(simd, |bundle| self.sights[place(bundle)].shown);
                let (points, shown) = (tallies.0 & 0xFF, (tallies.0 >> 8) & 0xFF);
                let showing = bits(shown.simd_ne(0));
                if showing == 0 {
                    continue;
                }
                let mut sum = zero;
                for half in row.first_half..row.first_half + row.halves {
                    let (place, lane) = (place(half / 2), half % 2 * ROW);
                    let shows = mask32x8::from_bitmask(simd, (self.sights[place].shown >> lane).into());
                    sum += shows.select(f32x8::from_slice(simd, &self.worth[place].0[lane..lane + ROW]), zero);
                }
                let (points, shown) = (points.to_float::<f32x8<S>>(), shown.to_float::<f32x8<S>>());
                let (exposures, means, tallies) =
                    ((shown / points).to_array(), (sum / shown).to_array(), tallies.0.to_array());
                for lane in lanes(showing).map(|lane| lane % ROW) {
                    let (spatial_index, distance) = (row.spatial_indices[lane], row.distances[lane]);
                    let factor = eye.with_range_factors().map(|view| factor_of(view, spatial_index));
                    let shown = Shown {
                        origin: row.origin,
                        spatial_index,
                        distance,
                        scaled_distance: factor.map_or(distance, |factor| scaled(distance, factor)),
                        exposure: exposures[lane],
                        of_points: means[lane],
                        tally: tallies[lane],
                    };
                    tell(eye, shown);
                }
            }
        }
    }

    /// What the first eye's ray to a point of the first agent is worth: its gain until it has been cast.
    pub(crate) fn worth(&self, point: usize) -> f32 {
        self.worth[self.aims[point / 2].first_eye].0[point % 2 * ROW]
    }
}
