//! An agent as geometry: where it is, how far it is from a point, and which points of it others look at.

use hulldown_core::AgentId;
use rapier3d::math::{Rotation, Vec3};

use super::{Piece, World};
use crate::geometry::{Bounds, INSET, furthest};

/// An agent's solid colliders.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Extent {
    /// It has none, and so is not sensed.
    #[default]
    Nothing,
    /// One ball of this radius about its centre, the case that crowds are made of.
    Ball(f32),
    /// So many of any shape.
    Parts(u32),
}

/// An agent at the last reading. What observers read of it comes first, in one cache line.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct Figure {
    pub agent: Option<AgentId>,
    /// The centre of the bounds of its colliders in the frame of its main body, which turns with it.
    pub centre: Vec3,
    /// Of a sphere about the centre that holds its colliders and its sight points.
    pub radius: f32,
    pub extent: Extent,
    /// Where its colliders start among the world's parts.
    pub(super) first_part: u32,
    /// Its own sight points among the world's. With none it has the default four.
    pub(super) first_point: u32,
    pub(super) own_points: u8,
    /// False while its body is gone or its pose is not finite.
    pub is_placed: bool,
    pub(super) has_been_warned_of: bool,
    pub position: Vec3,
    pub eye_rotation: Rotation,
    pub eye: Vec3,
    pub velocity: Vec3,
}

impl Figure {
    #[inline]
    pub(crate) fn can_be_sensed(&self) -> bool {
        self.extent != Extent::Nothing
    }

    #[inline]
    pub(crate) fn point_count(&self) -> u8 {
        if self.own_points == 0 { 4 } else { self.own_points }
    }

    #[inline]
    pub(crate) fn sphere_bounds(&self) -> Bounds {
        Bounds::around(self.centre, Vec3::splat(self.radius)).padded()
    }
}

impl World {
    /// Its solid colliders.
    pub(crate) fn parts_of(&self, figure: &Figure) -> impl Iterator<Item = &Piece> + Clone {
        let count = match figure.extent {
            Extent::Nothing => 0,
            Extent::Ball(_) => 1,
            Extent::Parts(count) => count as usize,
        };
        self.parts[figure.first_part as usize..][..count].iter().filter_map(|&index| self.pieces.get(index))
    }

    /// From a point to the nearest point of its solid colliders, or to its centre if it has none.
    #[inline(always)]
    pub(crate) fn distance(&self, from: Vec3, figure: &Figure) -> f32 {
        match figure.extent {
            Extent::Nothing => figure.centre.distance(from),
            Extent::Ball(radius) => (figure.centre.distance(from) - radius).max(0.0),
            Extent::Parts(_) => self.distance_to_parts(from, figure),
        }
    }

    fn distance_to_parts(&self, from: Vec3, figure: &Figure) -> f32 {
        let distances = self.parts_of(figure).map(|part| part.form.distance(part.pose.inverse_transform_point(from)));
        distances.fold(f32::MAX, f32::min)
    }

    /// Its own sight points, as offsets from its centre. Empty if it has the default ones.
    #[inline(always)]
    pub(crate) fn own_points(&self, figure: &Figure) -> &[Vec3] {
        &self.points[figure.first_point as usize..][..figure.own_points.into()]
    }

    /// The default sight points as offsets from its centre: that itself, the top, and the sides as seen from `eye`.
    #[inline(always)]
    pub(crate) fn default_points(&self, eye: Vec3, figure: &Figure) -> [Vec3; 4] {
        let way = figure.centre - eye;
        let side = Vec3::new(-way.z, 0.0, way.x).try_normalize().unwrap_or(Vec3::X);
        match figure.extent {
            Extent::Ball(radius) => {
                let reach = radius * INSET;
                [Vec3::ZERO, Vec3::Y * reach, side * -reach, side * reach]
            }
            _ => [
                Vec3::ZERO,
                self.outermost(figure, Vec3::Y),
                self.outermost(figure, -side),
                self.outermost(figure, side),
            ],
        }
    }

    fn outermost(&self, figure: &Figure, direction: Vec3) -> Vec3 {
        let points = self.parts_of(figure).map(|Piece { pose, form, .. }| {
            pose.translation - figure.centre + pose.rotation * form.outermost(pose.inverse_transform_vector(direction))
        });
        furthest(points, direction)
    }

    /// One of its sight points, in the world.
    #[inline(always)]
    pub(crate) fn sight_point(&self, eye: Vec3, figure: &Figure, number: u8) -> Vec3 {
        match self.own_points(figure).get(usize::from(number)) {
            Some(offset) => figure.centre + offset,
            None if number == 0 => figure.centre,
            None => figure.centre + self.default_points(eye, figure)[usize::from(number)],
        }
    }
}
