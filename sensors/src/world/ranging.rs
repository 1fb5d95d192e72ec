//! The first solid thing on each ray of a fan, for probes.

use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::blockers::Stops;
use super::snapshot::World;
use crate::geometry::{Fan, LANES, Lanes, Placed, VACANT, Want};

/// With more obstacles than this round a fan, each ray finds its own in the tree.
const MOST_TRIED_IN_TURN: usize = 48;

/// For each ray, the time of its first hit so far, and the index of that collider.
struct FirstHits<S: Simd> {
    times: f32x16<S>,
    colliders: u32x16<S>,
}

impl<S: Simd> FirstHits<S> {
    /// Of two colliders that a ray hits at once the lower counts, so that the order of the tests changes nothing.
    #[inline(always)]
    fn cast(&mut self, simd: S, (placed, collider): (&Placed, u32), fan: &Fan<S>, rays: Lanes) {
        let times = placed.cast(simd, fan, rays, Want::First);
        let is_first = times.simd_lt(self.times) | (times.simd_eq(self.times) & self.colliders.simd_gt(collider));
        let counts = is_first & mask32x16::from_bitmask(simd, rays.into());
        self.times = counts.select(times, self.times);
        self.colliders = counts.select(u32x16::splat(simd, collider), self.colliders);
    }
}

impl World {
    /// For each of `rays`, when it first meets a solid obstacle or another agent than the one in `slot`, and the index of that
    /// collider. A ray that meets nothing has the time 1 and [`VACANT`]. `keys` is memory to work in.
    #[simd]
    pub(crate) fn first_solids<S: Simd>(
        &self,
        simd: S,
        rays: (&Fan<S>, Lanes),
        slot: u32,
        keys: &mut Vec<u32>,
    ) -> ([f32; LANES], [u32; LANES]) {
        let (fan, rays) = rays;
        let (blockers, bounds) = (&self.colliders.blockers, fan.bounds(rays).padded());
        let mut hits = FirstHits { times: f32x16::splat(simd, 1.0), colliders: u32x16::splat(simd, VACANT) };
        let obstacle = |key| blockers.stopping(key, Stops::MATTER).filter(|it| it.owner == VACANT);

        keys.clear();
        blockers.level.visit_keys_in(simd, &bounds, &mut |key| keys.push(key));
        if keys.len() > MOST_TRIED_IN_TURN {
            keys.clear();
            blockers.level.walk(simd, fan, rays, &mut |_, key| {
                keys.push(key);
                false
            });
            keys.sort_unstable();
            keys.dedup();
        }
        for &key in keys.iter().chain(&blockers.boundless) {
            if let Some(obstacle) = obstacle(key) {
                hits.cast(simd, (&obstacle.placed, obstacle.collider), fan, rays);
            }
        }

        keys.clear();
        self.crowd.index.visit_keys_in(simd, &bounds, &mut |other| keys.push(other));
        let lengths = fan.length_squared().max(1e-30);
        for &other in keys.iter().filter(|&&other| other != slot) {
            // Most rays pass well clear of the sphere round an agent, or have been stopped before it.
            let geometry = &self.agents[other as usize];
            let way = geometry.outline.centre - fan.origin;
            let nearest = (fan.dot(way) / lengths).max(0.0).min(hits.times);
            let [x, y, z] = [0, 1, 2].map(
                #[inline(always)]
                |axis| fan.way[axis] * nearest - way[axis],
            );
            let radius = geometry.radius * 1.001 + 1e-3 + 1e-5 * (way.length() + fan.origin.abs().max_element());
            let near = rays & (x * x + y * y + z * z).simd_le(radius * radius).to_bitmask() as Lanes;
            if near != 0 {
                for (part, pose) in self.parts_of(&geometry.outline) {
                    let placed = Placed::new(part.ray_shape.clone(), &pose);
                    hits.cast(simd, (&placed, part.handle.into_raw_parts().0), fan, near);
                }
            }
        }
        (hits.times.to_array(), hits.colliders.to_array())
    }
}
