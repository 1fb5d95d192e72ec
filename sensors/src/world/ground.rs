//! The solid obstacles over one piece of the map, for finding the ground that sound spreads along.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use rapier3d::geometry::SharedShape;
use rapier3d::math::{Pose, Vec3};

use super::blockers::{Blocker, Probe, Stops};
use super::snapshot::World;
use crate::geometry::{Bounds, FAR, Fan, VACANT, Want};

/// How far above and below its origin a half-space is looked for, in metres.
const BOUNDLESS_REACH: f32 = 1024.0;
/// The most rays that go down through one collider at one spot.
const MOST_CASTS: usize = 256;

struct Solid<'a> {
    blocker: &'a Blocker,
    bounds: Bounds,
    is_convex: bool,
}

/// Some solid obstacles that are part of no agent. Answers do not depend on which others are among them.
pub(crate) struct Solids<'a>(Vec<Solid<'a>>);

/// One such obstacle, as far as is needed to tell whether another world has the same.
#[derive(Clone, Debug)]
pub(crate) struct SolidState {
    pub collider: u32,
    pub bounds: Bounds,
    shape: SharedShape,
    pose: Pose,
}

impl SolidState {
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.pose == other.pose && Arc::ptr_eq(&self.shape.0, &other.shape.0)
    }
}

impl World {
    /// Those that may lie over or under a box.
    pub(crate) fn solids_over(&self, area: Bounds) -> Solids<'_> {
        let (blockers, mut solids) = (&self.colliders.blockers, Vec::new());
        let mut add = |key| {
            let Some(blocker) = blockers.stopping(key, Stops::MATTER).filter(|it| it.is_ground()) else { return };
            let Some(copy) = self.colliders.get(blocker.collider) else { return };
            let (is_boundless, height) = (blocker.placed.is_boundless(), copy.pose.translation.y);
            let bounds = match is_boundless {
                true => Bounds::around(Vec3::Y * height, Vec3::new(FAR, BOUNDLESS_REACH, FAR)),
                false => blocker.placed.bounds(),
            };
            solids.push(Solid { blocker, bounds, is_convex: is_boundless || copy.shape.is_convex() });
        };
        blockers.boundless.iter().copied().for_each(&mut add);
        if !blockers.level.leaves().is_empty() {
            blockers.level.keys_in(&Bounds { min: area.min.with_y(-FAR), max: area.max.with_y(FAR) }, &mut add);
        }
        Solids(solids)
    }

    /// All of them, in the order of their colliders.
    pub(crate) fn solid_states(&self) -> Vec<SolidState> {
        let state = |Solid { blocker, bounds, .. }| {
            let copy = self.colliders.get(blocker.collider)?;
            Some(SolidState { collider: blocker.collider, bounds, shape: copy.shape.clone(), pose: copy.pose })
        };
        let all = self.solids_over(Bounds::around(Vec3::ZERO, Vec3::splat(FAR)));
        let mut states: Vec<_> = all.0.into_iter().filter_map(state).collect();
        states.sort_unstable_by_key(|state| state.collider);
        states
    }
}

impl Solids<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn is_one_convex(&self) -> bool {
        matches!(&self.0[..], [only] if only.is_convex)
    }

    /// Lists the heights of the surfaces at a spot that have no other within `room` above them, from the highest down.
    pub(crate) fn surfaces(&self, spot: Vec3, room: f32, heights: &mut Vec<f32>) {
        heights.clear();
        for Solid { blocker, bounds, is_convex } in &self.0 {
            if spot.x < bounds.min.x || spot.x > bounds.max.x || spot.z < bounds.min.z || spot.z > bounds.max.z {
                continue;
            }
            let (mut top, bottom) = (bounds.max.y + 0.1, bounds.min.y - 0.1);
            for _ in 0..if *is_convex { 1 } else { MOST_CASTS } {
                let time = blocker.placed.first_hit(spot.with_y(top), Vec3::new(0.0, bottom - top, 0.0));
                if time > 1.0 || time.is_nan() {
                    break;
                }
                let height = top + (bottom - top) * time;
                // A ray that starts inside a solid hits at once.
                if time > f32::MIN_POSITIVE {
                    heights.push(height);
                }
                top = height - room;
                if top <= bottom {
                    break;
                }
            }
        }
        heights.sort_unstable_by(|a, b| b.total_cmp(a));
        let mut above = f32::INFINITY;
        heights.retain(|&height| std::mem::replace(&mut above, height) - height > room);
    }

    /// Whether none is within `radius` of a point, on its level.
    pub(crate) fn is_clear_around(&self, point: Vec3, radius: f32) -> bool {
        let mut near = self.touching(Bounds::around(point, Vec3::new(radius, 0.0, radius)));
        !near.any(|it| dispatch!(Level::new(), simd => it.placed.meets_disc(simd, point, radius)))
    }

    /// Whether none lies between two points.
    pub(crate) fn is_open(&self, from: Vec3, to: Vec3) -> bool {
        let way = Probe::between(from, to, Stops::MATTER, [VACANT; 2]).way;
        !self.touching(Bounds { min: from.min(to), max: from.max(to) }).any(|it| {
            dispatch!(Level::new(), simd => it.placed.cast_one(simd, &Fan::single(simd, from, way), 0, Want::Any(None)))
                <= 1.0
        })
    }

    fn touching(&self, area: Bounds) -> impl Iterator<Item = &Blocker> {
        let touches = move |it: &&Solid<'_>| it.bounds.min.cmple(area.max).all() && area.min.cmple(it.bounds.max).all();
        self.0.iter().filter(touches).map(|it| it.blocker)
    }
}
