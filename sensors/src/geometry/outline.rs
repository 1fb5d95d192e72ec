//! Points just inside the outline of a shape, for the default sight points.
//!
//! They lie in the shape itself and not merely in its bounds, or one could show through a wall that the shape leans on.

use rapier3d::math::Vec3;
use rapier3d::parry::shape::SupportMap;

use super::shape::{Inside, Prepared, RayShape, filled};

/// How far from the centre to the outline a sight point lies.
pub(crate) const INSET: f32 = 0.9;

impl RayShape {
    /// A point of the shape that is nearly its outermost in a unit direction: the middle of a face that looks that way.
    #[inline]
    pub(crate) fn outermost(&self, direction: Vec3) -> Vec3 {
        // Slides from the middle of a face to its edge as the face turns away, and does not jump.
        let lean = |cosine: f32| (cosine * 8.0).clamp(-1.0, 1.0);
        let on_outline = match *self {
            Self::Ball { radius } => direction * radius,
            Self::Cuboid { half } => half * direction.map(lean),
            Self::Capsule { end, radius } => end * lean(end.normalize_or_zero().dot(direction)) + direction * radius,
            Self::Cylinder { half_height, radius } => {
                let across = (direction.with_y(0.0) * 8.0).clamp_length_max(1.0);
                (across * radius).with_y(half_height * lean(direction.y))
            }
            Self::HalfSpace { .. } => Vec3::ZERO,
            Self::Prepared(ref prepared) => {
                let extreme_points =
                    prepared.extreme_points.get_or_init(|| directions().map(|direction| prepared.outermost(direction)));
                return furthest(extreme_points.iter().copied(), direction);
            }
        };
        on_outline * INSET
    }
}

impl Prepared {
    fn outermost(&self, direction: Vec3) -> Vec3 {
        let centre = self.bounds.centre();
        let on_outline = if let Inside::Parts(_, parts) = &self.inside {
            let points = parts.iter().map(|part| {
                let own_direction = part.axes.transpose() * direction;
                part.origin + part.axes * part.ray_shape.outermost(own_direction)
            });
            return furthest(points, direction);
        } else if let Some(convex) = self.shape.as_support_map() {
            middle_of_face(convex, direction)
        } else if let Some(mesh) = self.shape.as_trimesh() {
            furthest(mesh.vertices().iter().copied(), direction)
        } else if let Some(voxels) = self.shape.as_voxels() {
            let voxel = RayShape::Cuboid { half: voxels.voxel_size() / 2.0 };
            return furthest(filled(voxels), direction) + voxel.outermost(direction);
        } else {
            let beyond = centre + direction * self.bounds.half().length() * 2.0;
            self.shape.project_local_point(beyond, true).point
        };
        centre.lerp(on_outline, INSET)
    }
}

/// The mean of the support points for four directions round this one, which is in the shape because that is convex.
fn middle_of_face(convex: &dyn SupportMap, direction: Vec3) -> Vec3 {
    let (u, v) = direction.any_orthonormal_pair();
    [u + v, u - v, v - u, -u - v].iter().map(|&tilt| convex.local_support_point(direction + tilt * 0.05)).sum::<Vec3>()
        / 4.0
}

/// The point furthest along a direction. Of two about as far the earlier wins, so that rounding does not choose.
#[inline]
pub(crate) fn furthest(points: impl Iterator<Item = Vec3>, direction: Vec3) -> Vec3 {
    points.reduce(|best, point| if (point - best).dot(direction) > 1e-4 { point } else { best }).unwrap_or_default()
}

/// Faces first, then edges, then corners.
fn directions() -> [Vec3; 26] {
    let mut steps: [Vec3; 27] =
        std::array::from_fn(|n| Vec3::new((n % 3) as f32, (n / 3 % 3) as f32, (n / 9) as f32) - 1.0);
    steps.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    std::array::from_fn(|n| steps[n + 1].normalize())
}
