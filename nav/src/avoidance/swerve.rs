//! Swerving round others without swerving off the mesh.

use rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

use super::mover::Mover;
use crate::plane::turned;

const ANGLES: [f32; 13] = [0.0, -0.2, 0.2, -0.45, 0.45, -0.75, 0.75, -1.1, 1.1, -1.5, 1.5, -1.9, 1.9];

/// How far to turn from one's path, and how far the way is then free. The default is straight on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Swerve {
    /// To the left.
    pub radians: f32,
    /// In metres; `None` if it is free as far as one looked.
    pub free: Option<f32>,
}

impl Swerve {
    /// The best way near `wanted`, which is a velocity, looking `look` metres ahead. It prefers to stay as it was.
    ///
    /// `open_ground` says how far one can go in a direction, up to a distance:
    /// [`NavMesh::open_ground`](crate::NavMesh::open_ground) keeps the mover on the mesh.
    #[must_use]
    pub fn next(
        self,
        own: &Mover,
        others: &[Mover],
        wanted: Vec3,
        look: f32,
        open_ground: impl Fn(Vec3, f32) -> f32,
    ) -> Self {
        let (direction, speed) = wanted.with_y(0.0).normalize_and_length();
        let mut best = (f32::MAX, Self::default());
        for radians in ANGLES {
            // All keep to the right, so that two who meet head-on do not mirror each other.
            let detour =
                radians.abs() * 0.4 + (radians - self.radians).abs() * 0.15 + if radians > 0.0 { 0.05 } else { 0.0 };
            if detour < best.0 {
                let way = turned(direction, radians);
                let meetings = others.iter().filter_map(|other| own.time_to_touch(way * speed, other));
                let free = meetings.map(|time| time * speed).fold(open_ground(way, look), f32::min);
                let cost = detour + if free < look { 0.5 + 1.5 * (1.0 - free / look) } else { 0.0 };
                if cost < best.0 {
                    best = (cost, Self { radians, free: (free < look).then_some(free) });
                }
            }
        }
        best.1
    }

    /// A direction or a velocity, turned by it.
    pub fn turn(&self, wanted: Vec3) -> Vec3 {
        turned(wanted, self.radians)
    }
}
