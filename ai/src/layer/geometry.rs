//! Shapes as plain numbers.
//!
//! parry's own encoding holds its search trees, so it changes with parry, and a damaged copy can index out of bounds.
//! This one holds only what defines a shape, and is checked before a shape is built from it.

use rapier3d::math::{IVector, Pose, Vec3};
use rapier3d::parry::shape::{
    ConvexPolyhedron, HeightField, HeightFieldCellStatus, RoundShape, Shape, SharedShape, TypedShape,
};
use rapier3d::parry::utils::Array2;
use serde::{Deserialize, Serialize};

/// Beyond this, squares of lengths overflow.
const LARGEST: f32 = 1e12;

/// parry allocates voxels by the block, so scattered ones cost far more than their coordinates.
const MOST_VOXEL_BLOCKS: usize = 200_000;

/// Lists of points and indices are flat, three numbers to an entry. `border` is that of a rounded shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Geometry {
    Ball { radius: f32 },
    Box { half: Vec3, border: f32 },
    Capsule { from: Vec3, to: Vec3, radius: f32 },
    Cylinder { half_height: f32, radius: f32, border: f32 },
    Cone { half_height: f32, radius: f32, border: f32 },
    Plane { normal: Vec3 },
    Segment { from: Vec3, to: Vec3 },
    Triangle { corners: [Vec3; 3], border: f32 },
    Hull { points: Vec<f32>, border: f32 },
    Mesh { points: Vec<f32>, triangles: Vec<u32> },
    Polyline { points: Vec<f32>, segments: Vec<u32> },
    Heightfield { rows: usize, heights: Vec<f32>, cells: Vec<u8>, scale: Vec3 },
    Voxels { size: Vec3, filled: Vec<i32> },
    Compound { parts: Vec<(Pose, Geometry)> },
}

impl Geometry {
    pub(crate) fn of(shape: &dyn Shape) -> Self {
        use TypedShape as T;
        let hull = |hull: &ConvexPolyhedron, border| Self::Hull { points: flat(hull.points()), border };
        match shape.as_typed_shape() {
            T::Ball(s) => Self::Ball { radius: s.radius },
            T::Cuboid(s) => Self::Box { half: s.half_extents, border: 0.0 },
            T::RoundCuboid(s) => Self::Box { half: s.inner_shape.half_extents, border: s.border_radius },
            T::Capsule(s) => Self::Capsule { from: s.segment.a, to: s.segment.b, radius: s.radius },
            T::Cylinder(s) => Self::Cylinder { half_height: s.half_height, radius: s.radius, border: 0.0 },
            T::RoundCylinder(RoundShape { inner_shape: s, border_radius }) => {
                Self::Cylinder { half_height: s.half_height, radius: s.radius, border: *border_radius }
            }
            T::Cone(s) => Self::Cone { half_height: s.half_height, radius: s.radius, border: 0.0 },
            T::RoundCone(RoundShape { inner_shape: s, border_radius }) => {
                Self::Cone { half_height: s.half_height, radius: s.radius, border: *border_radius }
            }
            T::HalfSpace(s) => Self::Plane { normal: s.normal },
            T::Segment(s) => Self::Segment { from: s.a, to: s.b },
            T::Triangle(s) => Self::Triangle { corners: [s.a, s.b, s.c], border: 0.0 },
            T::RoundTriangle(RoundShape { inner_shape: s, border_radius }) => {
                Self::Triangle { corners: [s.a, s.b, s.c], border: *border_radius }
            }
            T::ConvexPolyhedron(s) => hull(s, 0.0),
            T::RoundConvexPolyhedron(s) => hull(&s.inner_shape, s.border_radius),
            T::TriMesh(s) => Self::Mesh { points: flat(s.vertices()), triangles: s.indices().as_flattened().to_vec() },
            T::Polyline(s) => {
                Self::Polyline { points: flat(s.vertices()), segments: s.indices().as_flattened().to_vec() }
            }
            T::HeightField(s) => Self::Heightfield {
                rows: s.heights().nrows(),
                heights: s.heights().data().to_vec(),
                cells: s.cells_statuses().data().iter().map(HeightFieldCellStatus::bits).collect(),
                scale: s.scale(),
            },
            T::Voxels(s) => {
                let filled = s.voxels().filter(|voxel| !voxel.state.is_empty());
                Self::Voxels { size: s.voxel_size(), filled: filled.flat_map(|v| v.grid_coords.to_array()).collect() }
            }
            T::Compound(s) => {
                Self::Compound { parts: s.shapes().iter().map(|(pose, part)| (*pose, Self::of(&*part.0))).collect() }
            }
            // A game's own shape cannot be rebuilt without the game's code, so its bounds stand in for it.
            T::Custom(s) => {
                let bounds = s.compute_local_aabb();
                let part = Self::Box { half: bounds.half_extents(), border: 0.0 };
                Self::Compound { parts: vec![(Pose::from_translation(bounds.center()), part)] }
            }
        }
    }

    /// The shape, or what is wrong with the numbers.
    pub(crate) fn build(self) -> Result<SharedShape, &'static str> {
        Ok(match self {
            Self::Ball { radius } => SharedShape::ball(number(radius)?),
            Self::Box { half, border } => rounded(rapier3d::prelude::Cuboid::new(point(half)?), border)?,
            Self::Capsule { from, to, radius } => SharedShape::capsule(point(from)?, point(to)?, number(radius)?),
            Self::Cylinder { half_height, radius, border } => {
                let (half_height, radius) = (number(half_height)?.abs(), number(radius)?.abs());
                rounded(rapier3d::prelude::Cylinder { half_height, radius }, border)?
            }
            Self::Cone { half_height, radius, border } => {
                rounded(rapier3d::prelude::Cone::new(number(half_height)?, number(radius)?), border)?
            }
            Self::Plane { normal } => SharedShape::halfspace(point(normal)?),
            Self::Segment { from, to } => SharedShape::segment(point(from)?, point(to)?),
            Self::Triangle { corners: [a, b, c], border } => {
                rounded(rapier3d::prelude::Triangle::new(point(a)?, point(b)?, point(c)?), border)?
            }
            Self::Hull { points: flat, border } => {
                let points = points(&flat)?;
                let hull = rapier3d::parry::transformation::try_convex_hull(&points).ok();
                let hull = hull.and_then(|(points, faces)| ConvexPolyhedron::from_convex_mesh(points, &faces));
                rounded(hull.ok_or("a convex shape has no volume")?, border)?
            }
            Self::Mesh { points: flat, triangles } => {
                let points = points(&flat)?;
                let triangles = indices(&triangles, points.len())?;
                SharedShape::trimesh(points, triangles).map_err(|_| "a mesh has no triangles")?
            }
            Self::Polyline { points: flat, segments } => {
                let points = points(&flat)?;
                let segments = indices(&segments, points.len())?;
                SharedShape::polyline(points, Some(segments))
            }
            Self::Heightfield { rows, heights, cells, scale } => heightfield(rows, heights, &cells, scale)?,
            Self::Voxels { size, filled } => voxels(size, &filled)?,
            Self::Compound { parts } => compound(parts)?,
        })
    }
}

fn flat(points: &[Vec3]) -> Vec<f32> {
    points.iter().flat_map(Vec3::to_array).collect()
}

fn number(value: f32) -> Result<f32, &'static str> {
    if value.abs() <= LARGEST { Ok(value) } else { Err("a shape has a size that is huge or not a number") }
}

fn point(point: Vec3) -> Result<Vec3, &'static str> {
    Ok(Vec3::new(number(point.x)?, number(point.y)?, number(point.z)?))
}

fn points(flat: &[f32]) -> Result<Vec<Vec3>, &'static str> {
    flat.as_chunks().0.iter().map(|&xyz| point(Vec3::from_array(xyz))).collect()
}

fn indices<const N: usize>(flat: &[u32], points: usize) -> Result<Vec<[u32; N]>, &'static str> {
    if flat.iter().any(|&index| index as usize >= points) {
        return Err("a shape names a point that it does not have");
    }
    Ok(flat.as_chunks().0.to_vec())
}

fn rounded<S: Shape>(inner_shape: S, border: f32) -> Result<SharedShape, &'static str>
where
    RoundShape<S>: Shape,
{
    Ok(if number(border)? > 0.0 {
        SharedShape::new(RoundShape { inner_shape, border_radius: border })
    } else {
        SharedShape::new(inner_shape)
    })
}

fn heightfield(rows: usize, heights: Vec<f32>, cells: &[u8], scale: Vec3) -> Result<SharedShape, &'static str> {
    let columns = heights.len().checked_div(rows).unwrap_or(0);
    if rows < 2 || columns < 2 || rows * columns != heights.len() || (rows - 1) * (columns - 1) != cells.len() {
        return Err("a heightfield is not a full grid");
    }
    heights.iter().try_for_each(|&height| number(height).map(drop))?;
    let mut field = HeightField::new(Array2::new(rows, columns, heights), point(scale)?);
    for (status, &bits) in field.cells_statuses_mut().data_mut().iter_mut().zip(cells) {
        *status = HeightFieldCellStatus::from_bits_truncate(bits);
    }
    Ok(SharedShape::new(field))
}

fn voxels(size: Vec3, filled: &[i32]) -> Result<SharedShape, &'static str> {
    let filled: Vec<IVector> = filled.as_chunks().0.iter().map(|&xyz| IVector::from_array(xyz)).collect();
    let blocks: std::collections::BTreeSet<_> = filled.iter().map(|cell| cell.to_array().map(|x| x >> 3)).collect();
    let far = blocks.iter().flatten().any(|x| x.abs() > 1 << 24);
    if far || blocks.len() > MOST_VOXEL_BLOCKS || point(size)?.min_element() <= 0.0 {
        return Err("a voxel shape is too large, or its voxels have no size");
    }
    Ok(SharedShape::voxels(size, &filled))
}

fn compound(parts: Vec<(Pose, Geometry)>) -> Result<SharedShape, &'static str> {
    let built = parts.into_iter().map(|(pose, part)| {
        let part = part.build()?;
        if part.as_composite_shape().is_some() || point(pose.translation).is_err() || !pose.rotation.is_normalized() {
            return Err("a compound shape has a part that it cannot hold");
        }
        Ok((pose, part))
    });
    let built = built.collect::<Result<Vec<_>, _>>()?;
    if built.is_empty() { Err("a compound shape has no parts") } else { Ok(SharedShape::compound(built)) }
}
