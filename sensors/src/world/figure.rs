//! An agent as geometry: where it is, how far it is from a point, and which points of it others look at.

use hulldown_core::AgentId;
use rapier3d::math::{Rotation, Vec3};

use super::{Piece, World};
use crate::geometry::{Bounds, INSET, furthest};

/// An agent that is in range and has a sight point in the cone may have no point that is both. It then lies within √2
/// times its radius of such a point, so its box is that much larger than its sphere.
pub(super) const BOX_OVER_SPHERE: f32 = 1.42;

/// An agent's solid colliders.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Extent {
    /// It has none, and so is not sensed.
    #[default]
    Nothing,
    /// One ball or upright capsule about its centre, which is what crowds are made of.
    Upright { radius: f32, half_height: f32 },
    /// So many of any shape.
    Parts(u32),
}

/// What observers need of an agent.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outline {
    /// The centre of the bounds of its colliders in the frame of its main body, which turns with it.
    pub centre: Vec3,
    pub extent: Extent,
    /// Where its colliders start among the world's parts.
    pub(super) first_part: u32,
    pub(super) points: Points,
}

/// An agent's sight points, as offsets from its centre.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Points {
    /// The centre, the top and the two sides.
    #[default]
    Usual,
    Centre,
    /// So many of the world's points, from this one on.
    Own {
        first: u32,
        count: u8,
    },
}

impl Outline {
    #[inline]
    pub(crate) fn can_be_sensed(&self) -> bool {
        self.extent != Extent::Nothing
    }
}

/// An agent at the last reading.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figure {
    pub agent: Option<AgentId>,
    pub outline: Outline,
    /// Of a sphere about the centre that holds its colliders and its sight points.
    pub radius: f32,
    /// False while its body is gone or its pose is not finite.
    pub is_placed: bool,
    pub(super) has_been_warned_of: bool,
    pub eye: Vec3,
    pub eye_rotation: Rotation,
}

impl Figure {
    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.outline.centre, Vec3::splat(self.radius * BOX_OVER_SPHERE))
    }
}

impl World {
    /// Its solid colliders.
    pub(crate) fn parts_of(&self, outline: &Outline) -> impl Iterator<Item = &Piece> + Clone {
        let count = match outline.extent {
            Extent::Nothing => 0,
            Extent::Upright { .. } => 1,
            Extent::Parts(count) => count as usize,
        };
        self.parts[outline.first_part as usize..][..count].iter().filter_map(|&index| self.pieces.get(index))
    }

    /// From a point to the nearest point of its solid colliders, or to its centre if it has none.
    #[inline(always)]
    pub(crate) fn distance(&self, from: Vec3, outline: &Outline) -> f32 {
        match outline.extent {
            Extent::Nothing => outline.centre.distance(from),
            Extent::Upright { radius, half_height } => {
                let way = outline.centre - from;
                (way.with_y((way.y.abs() - half_height).max(0.0)).length() - radius).max(0.0)
            }
            Extent::Parts(_) => self.distance_to_parts(from, outline),
        }
    }

    fn distance_to_parts(&self, from: Vec3, outline: &Outline) -> f32 {
        let distances = self.parts_of(outline).map(|part| part.form.distance(part.pose.inverse_transform_point(from)));
        distances.fold(f32::MAX, f32::min)
    }

    /// Its sight points as seen from `eye`, as offsets from its centre.
    #[inline(always)]
    pub(crate) fn sight_points<'a>(&'a self, eye: Vec3, outline: &Outline, room: &'a mut [Vec3; 4]) -> &'a [Vec3] {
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
    fn usual_points(&self, eye: Vec3, outline: &Outline) -> [Vec3; 4] {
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

    fn outermost(&self, outline: &Outline, direction: Vec3) -> Vec3 {
        let points = self.parts_of(outline).map(|Piece { pose, form, .. }| {
            pose.translation - outline.centre + pose.rotation * form.outermost(pose.inverse_transform_vector(direction))
        });
        furthest(points, direction)
    }
}
