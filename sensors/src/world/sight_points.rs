//! How far an agent is from a point or another agent, and which points of it others look at.

use hulldown_core::internal::grow;
use rapier3d::math::{Pose, Vec3};
use rapier3d::parry::query;

use super::agent::{AgentShape, Extent, Points};
use super::colliders::ColliderCopy;
use super::snapshot::World;
use crate::geometry::{FAR, INSET, RayShape, furthest, length};

impl World {
    /// Its solid colliders, each with its pose.
    pub(crate) fn parts_of(&self, outline: &AgentShape) -> impl Iterator<Item = (&ColliderCopy, Pose)> + Clone {
        let (only, parts) = match outline.extent {
            Extent::Nothing => (None, &[][..]),
            Extent::Upright { .. } => (Some(outline.first_part), &[][..]),
            Extent::Parts(count) => (None, &self.parts[outline.first_part as usize..][..count as usize]),
        };
        only.into_iter()
            .chain(parts.iter().copied())
            .filter_map(|index| self.colliders.get(index))
            .map(|copy| (copy, self.pose_of(copy)))
    }

    /// From a point to the nearest point of its solid colliders, or to its centre if it has none.
    #[inline(always)]
    pub(crate) fn distance(&self, from: Vec3, outline: &AgentShape) -> f32 {
        match outline.extent {
            Extent::Nothing => outline.centre.distance(from),
            Extent::Upright { radius, half_height } => {
                let way = outline.centre - from;
                (length(way.with_y((way.y.abs() - half_height).max(0.0))) - radius).max(0.0)
            }
            Extent::Parts(_) => self.distance_to_parts(from, outline),
        }
    }

    /// [`Self::distance`] to the agent in a spatial index.
    #[inline(always)]
    pub(crate) fn distance_at(&self, from: Vec3, spatial_index: u32) -> f32 {
        match self.boxes.get(spatial_index as usize) {
            Some(&Some((pose, half))) => RayShape::Cuboid { half }.distance(pose.inverse_transform_point(from)),
            _ => self.distance(from, &self.agents[self.crowd.slot(spatial_index) as usize].outline),
        }
    }

    /// Puts boxes next to their neighbours, since reaching a collider from an agent takes three waits for memory.
    pub(super) fn gather_boxes(&mut self) {
        let mut boxes = std::mem::take(&mut self.boxes);
        boxes.clear();
        if !self.parts.is_empty() {
            grow(&mut boxes, self.crowd.eyes.len(), || None);
            for (agent, slot) in self.agents.iter().zip(0..).filter(|(it, _)| it.outline.extent == Extent::Parts(1)) {
                if let Some((&ColliderCopy { ray_shape: RayShape::Cuboid { half }, .. }, pose)) =
                    self.parts_of(&agent.outline).next()
                {
                    boxes[self.crowd.index.spatial_index(slot)] = Some((pose, half));
                }
            }
        }
        self.boxes = boxes;
    }

    /// Between the nearest solid colliders of two agents.
    pub(crate) fn gap(&self, own: &AgentShape, other: &AgentShape) -> f32 {
        if let (Extent::Upright { radius, half_height }, Extent::Upright { radius: its, half_height: its_half }) =
            (own.extent, other.extent)
        {
            let apart = other.centre - own.centre;
            return (apart.with_y((apart.y.abs() - half_height - its_half).max(0.0)).length() - radius - its).max(0.0);
        }
        let between = |a: (&ColliderCopy, Pose), b: (&ColliderCopy, Pose)| match query::distance(
            &a.1,
            &*a.0.shape,
            &b.1,
            &*b.0.shape,
        ) {
            Ok(gap) if gap.distance < FAR => gap.distance,
            // parry cannot measure some pairs, such as voxels and a mesh. Nearest points in turn come close.
            _ => {
                let nearest =
                    |(copy, pose): (&ColliderCopy, Pose), point| copy.shape.project_point(&pose, point, true).point;
                let on_a = (0..4).fold(own.centre, |point, _| nearest(a, nearest(b, point)));
                on_a.distance(nearest(b, on_a))
            }
        };
        let gaps = self.parts_of(own).flat_map(|a| self.parts_of(other).map(move |b| between(a, b)));
        gaps.reduce(f32::min).unwrap_or_else(|| self.distance(own.centre, other))
    }

    fn distance_to_parts(&self, from: Vec3, outline: &AgentShape) -> f32 {
        let distances =
            self.parts_of(outline).map(|(part, pose)| part.ray_shape.distance(pose.inverse_transform_point(from)));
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
        let aside = Vec3::new(-way.z, 0.0, way.x);
        let share = length(aside).recip();
        let side = if share.is_finite() && share > 0.0 { aside * share } else { Vec3::X };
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
        let points = self.parts_of(outline).map(|(ColliderCopy { ray_shape, .. }, pose)| {
            pose.translation - outline.centre
                + pose.rotation * ray_shape.outermost(pose.inverse_transform_vector(direction))
        });
        furthest(points, direction)
    }
}
