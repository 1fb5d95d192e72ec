//! Triangles for every kind of rapier shape.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use hulldown::rapier3d::math::Vec3;
use hulldown::rapier3d::parry::shape::{HeightField, Shape, TypedShape};

const AROUND: u32 = 20;
/// The cosine of the angle from which an edge is outlined.
const CREASE: f32 = 0.85;
/// Outlines take three vertices for each triangle, so a larger mesh does without.
const MOST_OUTLINED: usize = 500_000;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    position: [f32; 3],
    /// Zero shades each triangle flat.
    normal: [f32; 3],
    /// For each edge of its triangle that is outlined: 1 at the opposite corner, and 0 on the edge. Else 1.
    rim: [f32; 3],
}

/// The shapes that many instances share, each reaching from -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unit {
    Cube,
    Ball,
    Cylinder,
    Cone,
    /// Level, at height 0.
    Square,
}

#[derive(Default)]
pub(super) struct Mesh {
    pub(super) vertices: Vec<Vertex>,
    pub(super) triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub(super) fn unit(unit: Unit) -> Self {
        let (up, out) = ((0.0, 1.0), (1.0, 0.0));
        let base = [((0.0, -1.0), (0.0, -1.0)), ((1.0, -1.0), (0.0, -1.0))];
        match unit {
            Unit::Cube => Self::flat(hulldown::rapier3d::prelude::Cuboid::new(Vec3::ONE).to_trimesh(), Vec3::ZERO),
            Unit::Square => {
                let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| Vec3::new(x, 0.0, z));
                let vertices = corners
                    .map(|corner| Vertex { position: corner.into(), normal: Vec3::Y.into(), rim: [1.0; 3] })
                    .into();
                Self { vertices, triangles: vec![[0, 2, 1], [0, 3, 2]] }
            }
            Unit::Ball => {
                let point = |step| (step as f32 / 10.0 * PI).sin_cos();
                Self::turned((0..=10).map(point).map(|point| (point, point)))
            }
            Unit::Cylinder => Self::turned(base.into_iter().chain([
                ((1.0, -1.0), out),
                ((1.0, 1.0), out),
                ((1.0, 1.0), up),
                ((0.0, 1.0), up),
            ])),
            Unit::Cone => Self::turned(base.into_iter().chain([((1.0, -1.0), (2.0, 1.0)), ((0.0, 1.0), (2.0, 1.0))])),
        }
    }

    /// A shape that is not made of units, moved by `-centre` so that its numbers are small.
    pub(super) fn of(shape: &dyn Shape, centre: Vec3) -> Self {
        let triangle = |corners: &[Vec3; 3]| (corners.to_vec(), vec![[0, 1, 2]]);
        let triangles = match shape.as_typed_shape() {
            TypedShape::HeightField(field) => return Self::terrain(field, centre),
            TypedShape::TriMesh(mesh) => (mesh.vertices().to_vec(), mesh.indices().to_vec()),
            TypedShape::ConvexPolyhedron(hull) => hull.to_trimesh(),
            TypedShape::RoundConvexPolyhedron(round) => {
                let (mut points, faces) = round.inner_shape.to_trimesh();
                points.iter_mut().for_each(|p| *p += (*p - centre).normalize_or_zero() * round.border_radius);
                (points, faces)
            }
            TypedShape::Triangle(t) => triangle(&[t.a, t.b, t.c]),
            TypedShape::RoundTriangle(t) => triangle(&[t.inner_shape.a, t.inner_shape.b, t.inner_shape.c]),
            TypedShape::Voxels(voxels) => voxels.to_trimesh(),
            _ => shape.compute_local_aabb().to_trimesh(),
        };
        Self::flat(triangles, centre)
    }

    fn flat((points, triangles): (Vec<Vec3>, Vec<[u32; 3]>), centre: Vec3) -> Self {
        if triangles.len() > MOST_OUTLINED {
            let vertex = |point: Vec3| Vertex { position: (point - centre).into(), normal: [0.0; 3], rim: [1.0; 3] };
            return Self { vertices: points.into_iter().map(vertex).collect(), triangles };
        }
        let faces = || triangles.iter().map(|triangle| triangle.map(|corner| points[corner as usize] - centre));
        let normal_of = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).normalize_or_zero();
        // By place, since exporters repeat a corner for each face that has it.
        let edges = |face: [Vec3; 3]| {
            let [a, b, c] = face.map(|corner| (corner * 500.0).round().to_array().map(|along| along as i32));
            [(b, c), (c, a), (a, b)].map(|(from, to)| (from.min(to), from.max(to)))
        };
        let mut creases = HashMap::with_capacity(triangles.len() * 2);
        for (face, normal) in faces().map(|face| (face, normal_of(face))) {
            for edge in edges(face) {
                let (first, is_crease) = creases.entry(edge).or_insert((normal, false));
                *is_crease |= first.dot(normal).abs() < CREASE;
            }
        }
        let corners = faces().flat_map(|face| {
            let (is_crease, normal) = (edges(face).map(|edge| creases[&edge].1), normal_of(face).into());
            let rim = move |corner: usize| [0, 1, 2].map(|edge| f32::from(edge == corner || !is_crease[edge]));
            [0, 1, 2].map(|corner| Vertex { position: face[corner].into(), normal, rim: rim(corner) })
        });
        Self {
            vertices: corners.collect(),
            triangles: (0..triangles.len() as u32).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect(),
        }
    }

    fn terrain(field: &HeightField, centre: Vec3) -> Self {
        let heights = field.heights();
        let (rows, columns) = (heights.nrows(), heights.ncols());
        let point = |i: usize, j: usize| Vec3::new(field.x_at(j), heights[(i, j)] * field.scale().y, field.z_at(i));
        let vertex = |(i, j): (usize, usize)| {
            let along_z = point((i + 1).min(rows - 1), j) - point(i.saturating_sub(1), j);
            let along_x = point(i, (j + 1).min(columns - 1)) - point(i, j.saturating_sub(1));
            Vertex {
                position: (point(i, j) - centre).into(),
                normal: along_z.cross(along_x).normalize_or_zero().into(),
                rim: [1.0; 3],
            }
        };
        let grid = |rows: usize, columns: usize| (0..columns).flat_map(move |j| (0..rows).map(move |i| (i, j)));
        let cells = grid(rows - 1, columns - 1).map(|(i, j)| field.triangles_vids_at(i, j));
        Self {
            vertices: grid(rows, columns).map(vertex).collect(),
            triangles: cells.flat_map(|(left, right)| [left, right]).flatten().collect(),
        }
    }

    /// Turns an outline about the Y axis. Each entry is a point and its normal, both as (radius, height).
    fn turned(outline: impl Iterator<Item = ((f32, f32), (f32, f32))>) -> Self {
        let mut mesh = Self::default();
        for (ring, (point, normal)) in (0..).zip(outline) {
            for step in 0..AROUND {
                let (sin, cos) = (step as f32 / AROUND as f32 * TAU).sin_cos();
                let turn = |(radius, height): (f32, f32)| [radius * cos, height, radius * sin];
                mesh.vertices.push(Vertex { position: turn(point), normal: turn(normal), rim: [1.0; 3] });
                if ring > 0 {
                    let (here, next) = (ring * AROUND + step, ring * AROUND + (step + 1) % AROUND);
                    mesh.triangles.extend([[here, next, next - AROUND], [here, next - AROUND, here - AROUND]]);
                }
            }
        }
        mesh
    }
}

#[cfg(test)]
mod tests {
    use hulldown::rapier3d::parry::utils::Array2;

    use super::*;

    #[test]
    fn terrain_has_the_triangles_of_the_heightfield() {
        let heights = Array2::from_fn(3, 5, |i, j| (i * i + 3 * j) as f32);
        let field = HeightField::new(heights, Vec3::new(8.0, 0.5, 20.0));
        let mesh = Mesh::of(&field, Vec3::ZERO);
        assert_eq!(mesh.triangles.len(), 16);
        for triangle in &mesh.triangles {
            let corners = triangle.map(|index| Vec3::from(mesh.vertices[index as usize].position));
            let same = |t: &[Vec3; 3]| t.iter().all(|a| corners.iter().any(|b| a.distance(*b) < 1e-4));
            assert!(field.triangles().any(|t| same(&[t.a, t.b, t.c])), "{corners:?}");
        }
    }
}
