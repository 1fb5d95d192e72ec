//! How far an agent is from a point, and which points of it others look at.

use rapier3d::math::Vec3;

use super::agent::{AgentShape, Extent, Points};
use super::colliders::ColliderCopy;
use super::snapshot::World;
use crate::geometry::{INSET, furthest};

impl World {
    /// Its solid colliders.
    pub(crate) fn parts_of(&self, outline: &AgentShape) -> impl Iterator<Item = &ColliderCopy> + Clone {
        let count = match outline.extent {
            Extent::Nothing => 0,
            Extent::Upright { .. } => 1,
            Extent::Parts(count) => count as usize,
        };
        self.parts[outline.first_part as usize..][..count].iter().filter_map(|&index| self.colliders.get(index))
    }

    /// From a point to the nearest point of its solid colliders, or to its centre if it has none.
    #[inline(always)]
    pub(crate) fn distance(&self, from: Vec3, outline: &AgentShape) -> f32 {
        match outline.extent {
            Extent::Nothing => outline.centre.distance(from),
            Extent::Upright { radius, half_height } => {
                let way = outline.centre - from;
                (way.with_y((way.y.abs() - half_height).max(0.0)).length() - radius).max(0.0)
            }
            Extent::Parts(_) => self.distance_to_parts(from, outline),
        }
    }

    fn distance_to_parts(&self, from: Vec3, outline: &AgentShape) -> f32 {
        let distances =
            self.parts_of(outline).map(|part| part.ray_shape.distance(part.pose.inverse_transform_point(from)));
        distances.fold(f32::MAX, f32::min)
    }

    /// Its sight points as seen from `eye`, as offsets from its centre.
    #[inline(always)]
    pub(crate) fn sight_points<'a>(&'a self, eye: Vec3, outline: &AgentShape, room: &'a mut [Vec3; 4]) -> &'a [Vec3] {
        match outline.points {
            Points::Centre => &[Vec3::ZERO],
            Points::Own { first, count } => &self.points[first as usize..][..count.into()],
            Points::Usual => {
                *room = self.usual_points(eye, outline);
                room
            }
        }
    }

    #[inline(always)]
    fn usual_points(&self, eye: Vec3, outline: &AgentShape) -> [Vec3; 4] {
        let way = outline.centre - eye;
        let side = Vec3::new(-way.z, 0.0, way.x).try_normalize().unwrap_or(Vec3::X);
        match outline.extent {
            Extent::Upright { radius, half_height } => {
                let reach = radius * INSET;
                [Vec3::ZERO, Vec3::Y * ((half_height + radius) * INSET), side * -reach, side * reach]
            }
            _ => [
                Vec3::ZERO,
                self.outermost(outline, Vec3::Y),
                self.outermost(outline, -side),
                self.outermost(outline, side),
            ],
        }
    }

    fn outermost(&self, outline: &AgentShape, direction: Vec3) -> Vec3 {
        let points = self.parts_of(outline).map(|ColliderCopy { pose, ray_shape, .. }| {
            pose.translation - outline.centre
                + pose.rotation * ray_shape.outermost(pose.inverse_transform_vector(direction))
        });
        furthest(points, direction)
    }
}
