//! Telling whether two meshes are the same surface, however each is cut into triangles.

use rapier3d::glamx::{DMat3, DVec3, Vec3};

/// Bounds are compared in steps of this many metres.
const BOUNDS_STEP: f64 = 0.01;
/// How far two moments may differ, as a share of the area. Exporters round the corners of colliders.
const TOLERANCE: f64 = 1e-3;

/// The bounds of a surface, its area, and how that is spread within the bounds.
pub(super) struct Moments {
    pub(super) bounds: [[i64; 3]; 2],
    area: f64,
    first: DVec3,
    second: DMat3,
}

impl Moments {
    pub(super) fn of(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Option<Self> {
        let triangles = triangles.iter().map(|triangle| triangle.map(|corner| vertices[corner as usize].as_dvec3()));
        let low = triangles.clone().flatten().reduce(DVec3::min)?;
        let high = triangles.clone().flatten().reduce(DVec3::max)?;
        let bounds = [low, high].map(|corner| corner.to_array().map(|it| (it / BOUNDS_STEP).round() as i64));
        let size = (high - low).max(DVec3::splat(BOUNDS_STEP));
        let square = |point: DVec3| DMat3::from_cols(point * point.x, point * point.y, point * point.z);
        let mut sum = Self { bounds, area: 0.0, first: DVec3::ZERO, second: DMat3::ZERO };
        for corners @ [a, b, c] in triangles {
            let area = (b - a).cross(c - a).length() / 2.0;
            let [a, b, c] = corners.map(|corner| (corner - low) / size);
            sum.area += area;
            sum.first += (a + b + c) * (area / 3.0);
            sum.second += (square(a) + square(b) + square(c) + square(a + b + c)) * (area / 12.0);
        }
        Some(sum)
    }

    pub(super) fn matches(&self, other: &Self) -> bool {
        let slack = self.area * TOLERANCE;
        self.bounds == other.bounds
            && (self.area - other.area).abs() <= slack
            && self.first.abs_diff_eq(other.first, slack)
            && self.second.abs_diff_eq(other.second, slack)
    }
}
