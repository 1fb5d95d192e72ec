//! Three-point turns and the like: a short search over the arcs that wheels can roll, for when heading for the goal fails.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rapier3d::math::Vec3;

use super::view::View;
use hulldown_core::math::{direction_xz, distance_xz, turned, yaw_between};

/// The search gives up after this many poses, which takes a few milliseconds.
const MOST_POSES: usize = 6000;

/// Where an arc ends, and how it was driven.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Arc {
    /// On the ground.
    pub(crate) end: Vec3,
    pub(crate) forward: Vec3,
    pub(crate) gear: f32,
    pub(crate) steer: f32,
}

impl Arc {
    pub(super) fn here(view: &View<'_>) -> Self {
        let speed = view.velocity.dot(view.forward);
        Self {
            end: view.feet(),
            forward: view.forward,
            gear: if speed.abs() > 1.0 { speed.signum() } else { 0.0 },
            steer: 0.0,
        }
    }

    pub(super) fn length(view: &View<'_>) -> f32 {
        view.vehicle.width * 0.45
    }

    pub(super) fn then(&self, view: &View<'_>, gear: f32, steer: f32) -> Self {
        let angle = gear * steer * Self::length(view) / view.vehicle.turn_radius;
        let end = self.end + turned(self.forward, angle * 0.5) * gear * Self::length(view);
        let height = view.mesh.and_then(|mesh| mesh.ground(end)).map_or(end.y, |ground| ground.point.y);
        Self { end: end.with_y(height), forward: turned(self.forward, angle), gear, steer }
    }

    /// The least distance from a wall or a drop to either axle.
    pub(super) fn room(&self, view: &View<'_>) -> f32 {
        let axle = self.forward * (view.vehicle.length - view.vehicle.width).max(0.0) * 0.55;
        view.clearance(self.end + axle).min(view.clearance(self.end - axle))
    }
}

/// The arcs, last first, that bring a vehicle within `tolerance` of `goal`, and pointing at `beyond` if there is one.
pub(super) fn plan(view: &View<'_>, goal: Vec3, tolerance: f32, beyond: Option<Vec3>) -> Option<Vec<Arc>> {
    let (start, step, width) = (Arc::here(view), Arc::length(view), view.vehicle.width);
    let needed = start.room(view).min(width * 0.5);
    let astray = |arc: &Arc| beyond.map_or(0.0, |beyond| yaw_between(arc.forward, direction_xz(goal, beyond)).abs());
    let others = view.within(6.0);
    let is_taken = |arc: &Arc| {
        others.iter().filter(|other| other.velocity.length() < 1.0).any(|other| {
            other.position.distance(arc.end)
                < (other.radius + view.vehicle.radius()).min(other.position.distance(start.end))
        })
    };
    let key = |arc: &Arc| {
        let place = (arc.end - start.end) / (step * 0.7);
        [place.x, place.z, yaw_between(start.forward, arc.forward) * view.vehicle.turn_radius / step]
            .map(|v| v.round() as i32)
    };
    // Each pose, with its cost and the pose before it.
    let mut poses = vec![(start, 0.0, 0)];
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    let mut seen = BTreeSet::from([key(&start)]);
    while let Some(Reverse((_, mut index))) = open.pop().filter(|_| poses.len() < MOST_POSES) {
        let (arc, cost, _) = poses[index];
        if index != 0 && distance_xz(arc.end, goal) <= tolerance && astray(&arc) < 0.8 {
            let mut arcs = Vec::new();
            while index != 0 {
                arcs.push(poses[index].0);
                index = poses[index].2;
            }
            return Some(arcs);
        }
        for (gear, steer) in [1.0, -1.0].into_iter().flat_map(|gear| [0.0, 1.0, -1.0].map(|steer| (gear, steer))) {
            let next = arc.then(view, gear, steer);
            let room = next.room(view);
            if room >= needed
                && (gear > 0.0 || view.vehicle.reverse_speed > 0.0)
                && !is_taken(&next)
                && seen.insert(key(&next))
            {
                let toil = if gear < 0.0 { 1.3 } else { 1.0 } + if room < width * 0.65 { 1.5 } else { 0.0 };
                let cost = cost + step * toil + if gear * arc.gear < 0.0 { width * 1.5 } else { 0.0 };
                let left = distance_xz(next.end, goal).max(astray(&next) * view.vehicle.turn_radius);
                open.push(Reverse((((cost + left * 1.5) * 100.0) as u32, poses.len())));
                poses.push((next, cost, index));
            }
        }
    }
    None
}
