//! The steps before and after a cast in which bundles use what their observers [remember](RayMemory), and add to it.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use rapier3d::math::{Mat3, Vec3};

use super::blockers::{Blockers, Stops};
use super::bundle::Bundle;
use super::hints::Hints;
use crate::geometry::{Corridor, Lanes, RayMemory, Recalled, StillMeshes, Witness, lanes, length};

/// A wider corridor lasts longer, and takes longer to check. Its radius is this many metres, plus a share of its length, up
/// to a limit.
const LEAST_RADIUS: f32 = 0.5;
const RADIUS_OVER_LENGTH: f32 = 0.02;
const GREATEST_RADIUS: f32 = 2.0;

/// The memory that these steps work in.
#[derive(Debug, Default)]
pub(super) struct Remembering {
    /// By bundle. Only `count` are in use, which is none without memories.
    recalled: Vec<Recalled>,
    pub count: usize,
    walking: Walking,
}

/// The lists that measuring a clearance works in.
#[derive(Debug, Default)]
struct Walking {
    in_level: [Vec<u32>; 2],
    in_mesh: [Vec<u32>; 2],
}

impl Remembering {
    /// The rays of a bundle whose witness is wanted.
    #[inline(always)]
    pub(super) fn open(&self, bundle: usize) -> Lanes {
        if bundle < self.count { self.recalled[bundle].open } else { 0 }
    }
}

impl Blockers {
    /// Stops the rays that a witness still blocks, and marks those that are proven to pass all still meshes.
    #[simd]
    pub(super) fn recall<S: Simd>(
        &self,
        simd: S,
        bundles: &mut [Bundle],
        (hints, meshes): (&mut Hints<'_>, StillMeshes),
        room: &mut Remembering,
    ) {
        room.count = bundles.len();
        if room.recalled.len() < bundles.len() {
            room.recalled.resize(4 * bundles.len().max(16), Recalled::default());
        }
        for (bundle, recalled) in bundles.iter_mut().zip(&mut room.recalled) {
            let (tick, memory) = (hints.tick, hints.memory(bundle.memory));
            memory.recall(simd, (&bundle.fan(simd), bundle.clear), &bundle.names, (meshes, tick), recalled);
            bundle.clear &= !recalled.blocked;
            bundle.proven = recalled.clear;
            if bundle.clear & !(recalled.clear | recalled.expired) != 0 {
                hints.fetch_guesses(bundle.observer);
            }
        }
        for (bundle, recalled) in bundles.iter_mut().zip(&mut room.recalled).filter(|(_, it)| it.expired != 0) {
            let memory = (hints.memory(bundle.memory), &*recalled);
            bundle.proven |= self.prove(simd, (bundle, recalled.expired), memory, &mut room.walking);
            recalled.promising &= !recalled.expired;
        }
    }

    /// Notes what has stopped the rays that were cast, and the clearance of those that nothing has stopped.
    #[simd]
    pub(super) fn remember<S: Simd>(
        &self,
        simd: S,
        (bundles, witnesses): (&[Bundle], &[Witness]),
        hints: &mut Hints<'_>,
        room: &mut Remembering,
    ) {
        for Witness { fan, lane, corners, time } in witnesses {
            let (bundle, ray) = (&bundles[*fan], (&room.recalled[*fan], *lane));
            hints.memory(bundle.memory).note_witness(ray, corners, bundle.eye + bundle.way(*lane) * *time);
        }
        for (bundle, recalled) in
            bundles.iter().zip(&room.recalled).filter(|(bundle, it)| bundle.clear & it.promising != 0)
        {
            let memory = (hints.memory(bundle.memory), recalled);
            self.prove(simd, (bundle, bundle.clear & recalled.promising), memory, &mut room.walking);
        }
    }

    /// Measures and notes the clearance of some open rays. Returns those that have any.
    #[simd]
    fn prove<S: Simd>(
        &self,
        simd: S,
        rays: (&Bundle, Lanes),
        memory: (&mut RayMemory, &Recalled),
        room: &mut Walking,
    ) -> Lanes {
        let ((bundle, rays), (memory, recalled), mut proven) = (rays, memory, 0);
        for lane in lanes(rays) {
            let way = bundle.way(lane);
            let radius = (LEAST_RADIUS + RADIUS_OVER_LENGTH * length(way)).min(GREATEST_RADIUS);
            let mut corridor = Corridor { from: bundle.eye, way, radius };
            let ray = corridor.thick_ray(&Mat3::IDENTITY, Vec3::ZERO);
            for &key in self.level.keys_along(simd, &ray, &mut room.in_level) {
                if let Some(blocker) = self.stopping(key, Stops::SIGHT).filter(|it| it.is_still_mesh) {
                    corridor.radius = blocker.placed.clearance(simd, &corridor, &mut room.in_mesh);
                }
            }
            proven |= Lanes::from(memory.note_clearance((recalled, lane), &corridor)) << lane;
        }
        proven
    }
}
