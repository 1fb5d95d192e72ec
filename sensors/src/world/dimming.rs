//! How much foliage and smoke the sight rays of a group of observers pass through.

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*, u32x16};
use hulldown_core::math;

use super::blockers::{Blockers, SeenThrough, Stops};
use super::bundle::Bundle;
use crate::geometry::{Bounds, Fan, Lanes, PartSpan, TOUCH, VACANT, lanes};

/// A *depth* is density × length. It is counted in whole units, so that a sum does not depend on the order in which a
/// tree gives the volumes.
const UNITS: f32 = (1 << 22) as f32;
/// Through this depth nothing passes that an `f32` can hold. Twice as much still fits in an `i32`.
const OPAQUE: f32 = 128.0;

/// The share of sight that passes a depth.
#[inline]
pub(crate) fn passing(depth: i32) -> f32 {
    math::exp(depth as f32 / -UNITS)
}

#[inline(always)]
pub(crate) fn add_depths<S: Simd>(a: i32x16<S>, b: i32x16<S>) -> i32x16<S> {
    (a + b).min((OPAQUE * UNITS) as i32)
}

/// The memory that dimming works in.
#[derive(Debug, Default)]
pub(crate) struct Dimming {
    bounds: Vec<Bounds>,
    /// Of the level and of the bodies.
    leaves: [Vec<u32>; 2],
    spans: Vec<PartSpan>,
}

impl Blockers {
    /// For the dense volumes round each bundle's `clear` rays, calls `found(bundle, collider, depths)`, in no fixed order.
    #[inline(always)]
    pub(crate) fn dim<S: Simd>(
        &self,
        simd: S,
        bundles: &[Bundle],
        seen_through: &[SeenThrough<'_>],
        room: &mut Dimming,
        mut found: impl FnMut(usize, u32, i32x16<S>),
    ) {
        let mut whole = Bounds::EMPTY;
        room.bounds.clear();
        room.bounds.reserve(bundles.len().max(256));
        for bundle in bundles {
            let bounds = if bundle.clear == 0 { Bounds::EMPTY } else { bundle.fan(simd).bounds(bundle.clear) };
            let bounds = Bounds { min: bounds.min - 2.0 * TOUCH, max: bounds.max + 2.0 * TOUCH };
            room.bounds.push(bounds);
            whole = whole.union(bounds);
        }
        if whole.is_empty() {
            return;
        }
        let indices = [&self.level, &self.bodies];
        for (index, leaves) in indices.into_iter().zip(&mut room.leaves) {
            index.leaves_in(simd, &whole, leaves);
        }

        for (number, (bundle, bounds)) in bundles.iter().zip(&room.bounds).enumerate().filter(|(_, it)| it.0.clear != 0)
        {
            for &key in &self.boundless {
                if let Some((collider, depths)) = self.depths(simd, key, bundle, seen_through, &mut room.spans) {
                    found(number, collider, depths);
                }
            }
            let leaves =
                |tree: usize| room.leaves[tree].iter().map(move |&leaf| &indices[tree].leaves()[leaf as usize]);
            for leaf in leaves(0).chain(leaves(1)) {
                for lane in lanes(leaf.overlap(simd, bounds).to_bitmask() as Lanes) {
                    if let Some((collider, depths)) =
                        self.depths(simd, leaf.keys[lane], bundle, seen_through, &mut room.spans)
                    {
                        found(number, collider, depths);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn depths<S: Simd>(
        &self,
        simd: S,
        key: u32,
        bundle: &Bundle,
        seen_through: &[SeenThrough<'_>],
        spans: &mut Vec<PartSpan>,
    ) -> Option<(u32, i32x16<S>)> {
        let volume = self.stopping(key, Stops::SIGHT)?;
        let density = volume.material.as_ref()?.density;
        if volume.owner == bundle.observer || volume.is_seen_through(|| bundle.seen_through(seen_through)) {
            return None;
        }
        let mut rays = bundle.clear;
        if volume.owner != VACANT {
            rays &= u32x16::load_array_ref(simd, &bundle.targets).simd_ne(volume.owner).to_bitmask() as Lanes;
        }
        // A bundle's rays stop just short of their points, and foliage counts all the way.
        let short = bundle.fan(simd);
        let short_lengths = short.length_squared().sqrt();
        let (lengths, [x, y, z]) = (short_lengths + TOUCH, short.way);
        let stretch = lengths / short_lengths.max(1e-9);
        let fan = Fan { origin: short.origin, way: [x * stretch, y * stretch, z * stretch] };

        let depths = (volume.placed.chords(simd, &fan, rays, spans) * lengths * density).min(OPAQUE);
        let counts = mask32x16::from_bitmask(simd, rays.into()) & depths.simd_gt(0.0);
        Some((volume.collider, counts.select(depths * UNITS, f32x16::splat(simd, 0.0)).to_int()))
    }
}
