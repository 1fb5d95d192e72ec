//! The upright shapes that mark areas, doors and temporary obstacles.

use std::f32::consts::TAU;

use hulldown_core::{Error, math};
use rapier3d::math::{Pose, Vec2, Vec3};
use rapier3d::prelude::{Aabb, Shape};
use serde::{Deserialize, Serialize};

use crate::plane::{edges, flat, nearest_on_segment, side};

/// An upright prism: an outline on the map, between two heights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Volume {
    /// Its corners as (x, z), in either order. It need not be convex.
    pub outline: Vec<[f32; 2]>,
    /// The height of its underside.
    pub bottom: f32,
    /// The height of its top.
    pub top: f32,
}

impl Volume {
    /// Any outline, as (x, z) corners.
    pub fn prism(outline: impl IntoIterator<Item = [f32; 2]>, bottom: f32, top: f32) -> Self {
        Self { outline: outline.into_iter().collect(), bottom, top }
    }

    /// A box of the full `size`, turned about the vertical by `yaw` radians.
    pub fn cuboid(centre: Vec3, size: Vec3, yaw: f32) -> Self {
        let (half, rotation) = (size * 0.5, math::rotation_y(yaw));
        let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
            .map(|(x, z)| flat(centre + rotation * Vec3::new(x * half.x, 0.0, z * half.z)).to_array());
        Self::prism(corners, centre.y - half.y, centre.y + half.y)
    }

    /// An upright cylinder of the full `height`, with 24 sides.
    pub fn cylinder(centre: Vec3, radius: f32, height: f32) -> Self {
        let corners = (0..24).map(|i| {
            let (sin, cos) = math::sin_cos(TAU * i as f32 / 24.0);
            [centre.x + radius * cos, centre.z + radius * sin]
        });
        Self::prism(corners, centre.y - height * 0.5, centre.y + height * 0.5)
    }

    /// An upright box round a shape in any pose, such as a wreck on its side.
    pub fn around(shape: &dyn Shape, pose: Pose) -> Self {
        let axes = [Vec3::X, Vec3::Z].map(|axis| flat(pose.rotation * axis));
        let along = if axes[0].length_squared() >= axes[1].length_squared() { axes[0] } else { axes[1] };
        let yaw = math::atan2(-along.y, along.x);
        let upright = Pose::from_parts(pose.translation, math::rotation_y(yaw));
        let bounds = shape.compute_aabb(&(upright.inverse() * pose));
        Self::cuboid(upright * bounds.center(), bounds.extents(), yaw)
    }

    /// Whether a point lies inside.
    pub fn contains(&self, point: Vec3) -> bool {
        (self.bottom..=self.top).contains(&point.y) && self.covers(flat(point), 0.0)
    }

    /// Whether the straight line between two points touches it.
    pub fn is_crossed_by(&self, from: Vec3, to: Vec3) -> bool {
        let rise = to.y - from.y;
        if from.y.min(to.y) > self.top || from.y.max(to.y) < self.bottom {
            return false;
        }
        // The part of the line that is at its height.
        let share = |height: f32| ((height - from.y) / rise).clamp(0.0, 1.0);
        let shares = if rise == 0.0 { [0.0, 1.0] } else { [self.bottom, self.top].map(share) };
        let [start, end] = shares.map(|share| flat(from.lerp(to, share)));
        let crosses = |(a, b): (Vec2, Vec2)| {
            side(a, b, start) * side(a, b, end) < 0.0 && side(start, end, a) * side(start, end, b) <= 0.0
        };
        self.covers(start, 0.0) || edges(&self.outline).map(|(a, b)| (Vec2::from(a), Vec2::from(b))).any(crosses)
    }

    /// The box that holds it.
    pub fn bounds(&self) -> Aabb {
        let corners = self.outline.iter().map(|&corner| Vec2::from(corner));
        let (low, high) = corners.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        Aabb::new(Vec3::new(low.x, self.bottom, low.y), Vec3::new(high.x, self.top, high.y))
    }

    /// Whether a point on the map is inside the outline, or within `margin` of it.
    pub(crate) fn covers(&self, at: Vec2, margin: f32) -> bool {
        let mut is_inside = false;
        for (a, b) in edges(&self.outline).map(|(a, b)| (Vec2::from(a), Vec2::from(b))) {
            if nearest_on_segment(a, b, at).distance_squared(at) <= margin * margin {
                return true;
            }
            is_inside ^= (a.y > at.y) != (b.y > at.y) && (side(a, b, at) > 0.0) == (b.y > a.y);
        }
        is_inside
    }

    pub(crate) fn check(&self, field: &'static str) -> Result<(), Error> {
        let numbers = self.outline.iter().flatten().chain([&self.bottom, &self.top]);
        let cause = if let Some(number) = numbers.into_iter().find(|number| number.is_nan() || number.abs() > 1e7) {
            format!("it has a coordinate of {number}, but each must be within 10,000 km of the origin")
        } else if !(3..=1024).contains(&self.outline.len()) {
            format!("its outline has {} corners, but needs from 3 to 1024", self.outline.len())
        } else if self.top < self.bottom {
            format!("its top, at {}, is below its bottom, at {}", self.top, self.bottom)
        } else {
            return Ok(());
        };
        Err(Error::invalid(field, cause))
    }
}
