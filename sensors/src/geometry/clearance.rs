//! How far a ray can move before it may touch a mesh.
//!
//! Agents move mostly on the level, and rays pass low over the ground. So heights count [`STRETCH`] times in every distance
//! here: a clearance of 1 m allows a move of 1 m sideways, or a third of that upward.

use fearless_simd::{f32x16, prelude::*};
use fearless_simd_macros::simd;
use rapier3d::math::{Mat3, Vec3};

use super::mesh::Triangles;
use super::roots::length;
use super::shape::{Inside, Placed, RayShape};
use super::tree::ThickRay;

/// What a height is multiplied by.
pub(crate) const STRETCH: f32 = 3.0;
const STRETCHED: Vec3 = Vec3::new(1.0, STRETCH, 1.0);

/// A ray in the world, and the greatest clearance that is of interest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corridor {
    pub from: Vec3,
    pub way: Vec3,
    pub radius: f32,
}

impl Corridor {
    /// For the frame that has these axes and this origin.
    #[inline(always)]
    pub(crate) fn thick_ray(&self, axes: &Mat3, origin: Vec3) -> ThickRay {
        let in_frame = |way: Vec3| Vec3::new(way.dot(axes.x_axis), way.dot(axes.y_axis), way.dot(axes.z_axis));
        let half = |axis: Vec3| length(axis / STRETCHED) * self.radius;
        let half = Vec3::new(half(axes.x_axis), half(axes.y_axis), half(axes.z_axis));
        ThickRay::new(in_frame(self.from - origin), in_frame(self.way), half)
    }
}

impl Placed {
    /// If it is one mesh that is turned and not stretched, a distance that is well beyond what rounding can shift a ray
    /// by against it, near the world's origin.
    pub(crate) fn rounding_as_mesh(&self) -> Option<f32> {
        let RayShape::Prepared(prepared) = &self.ray_shape else { return None };
        let is_turned = (self.axes.transpose() * self.axes).abs_diff_eq(Mat3::IDENTITY, 1e-6);
        let extent = length(prepared.bounds.min.abs().max(prepared.bounds.max.abs()));
        // Without a turn, going into its frame rounds only once.
        let rounding =
            4e-6 * length(prepared.bounds.half()) + extent * if self.axes == Mat3::IDENTITY { 2.5e-7 } else { 4e-6 };
        (matches!(prepared.inside, Inside::Mesh(_)) && is_turned && rounding.is_finite()).then_some(rounding)
    }

    /// No point of the mesh is nearer to the ray than this, which is at most the corridor's radius. It is 0 for any other
    /// shape. `room` is memory to work in.
    #[simd]
    pub(crate) fn clearance<S: Simd>(&self, simd: S, corridor: &Corridor, room: &mut [Vec<u32>; 2]) -> f32 {
        let RayShape::Prepared(prepared) = &self.ray_shape else { return 0.0 };
        let Inside::Mesh(mesh) = &prepared.inside else { return 0.0 };
        let (way, ray) = (corridor.way * STRETCHED, corridor.thick_ray(&self.axes, self.origin));
        let (leaves, ray_length) = (mesh.tree.leaves_along(simd, &ray, room), length(way));
        if leaves.is_empty() {
            return corridor.radius;
        }
        let (along, level) = (way / ray_length, length(way.with_y(0.0)));
        if !along.is_finite() {
            return 0.0;
        }
        let side = if level > 1e-6 { Vec3::new(-way.z, 0.0, way.x) / level } else { Vec3::X };
        let to_mesh = self.axes.transpose();
        let rows =
            [to_mesh * (side * STRETCHED), to_mesh * (along.cross(side) * STRETCHED), to_mesh * (along * STRETCHED)];
        let mut least = f32x16::splat(simd, corridor.radius * corridor.radius);
        for &leaf in leaves {
            least = least.min(squared_gaps(simd, &mesh.leaves[leaf as usize], (ray.from, &rows), ray_length));
        }
        least.reduce_min().sqrt()
    }
}

/// For each triangle, the square of a distance that it keeps from a ray. `rows` give the frame in which the ray runs from the
/// origin along Z.
///
/// It is the widest gap between the two along any of seven axes. Each axis gives a true bound, however it is rounded.
#[inline(always)]
fn squared_gaps<S: Simd>(simd: S, leaf: &Triangles, (from, rows): (Vec3, &[Vec3; 3]), ray_length: f32) -> f32x16<S> {
    let zero = f32x16::splat(simd, 0.0);
    let [mut x, mut y, mut z] = [[zero; 3]; 3];
    for corner in 0..3 {
        let [own_x, own_y, own_z] = leaf.corner(simd, corner);
        let own = [own_x - from.x, own_y - from.y, own_z - from.z];
        (x[corner], y[corner], z[corner]) = (dot(own, rows[0]), dot(own, rows[1]), dot(own, rows[2]));
    }
    let straight = gap(x, [zero, zero]).max(gap(y, [zero, zero])).max(gap(z, [zero, zero + ray_length]));
    let mut widest = straight * straight;
    for (first, second, third) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
        let (run, rise) = (x[second] - x[first], y[second] - y[first]);
        let (of_edge, of_third) = (x[first] * rise - y[first] * run, x[third] * rise - y[third] * run);
        let gap = gap([of_edge, of_edge, of_third], [zero, zero]);
        widest = widest.max(gap * gap / (run * run + rise * rise + 1e-20));
    }
    let (one, other) = ([x[1] - x[0], y[1] - y[0], z[1] - z[0]], [x[2] - x[0], y[2] - y[0], z[2] - z[0]]);
    let [a, b, c] = cross(one, other);
    let mut heights = [zero; 3];
    for corner in 0..3 {
        heights[corner] = a * x[corner] + b * y[corner] + c * z[corner];
    }
    let end = c * ray_length;
    let gap = gap(heights, [end.min(zero), end.max(zero)]);
    let widest = widest.max(gap * gap / (a * a + b * b + c * c + 1e-20));
    // What has overflowed proves nothing.
    widest.simd_lt(f32::INFINITY).select(widest, zero)
}

/// Between three points and a span on one axis. It is 0 if they overlap.
#[inline(always)]
fn gap<S: Simd>([a, b, c]: [f32x16<S>; 3], [low, high]: [f32x16<S>; 2]) -> f32x16<S> {
    (a.min(b).min(c) - high).max(low - a.max(b).max(c)).max(0.0)
}

#[inline(always)]
fn dot<S: Simd>([x, y, z]: [f32x16<S>; 3], axis: Vec3) -> f32x16<S> {
    x * axis.x + y * axis.y + z * axis.z
}

#[inline(always)]
pub(crate) fn cross<S: Simd>(a: [f32x16<S>; 3], b: [f32x16<S>; 3]) -> [f32x16<S>; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
