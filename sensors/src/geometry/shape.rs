//! rapier's shapes as sensing wants them: simple ones by value, the others prepared once and shared.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, Weak};

use rapier3d::math::{Mat3, Pose, Vec3};
use rapier3d::parry::query::PointQuery;
use rapier3d::parry::shape::{Capsule, Compound, Cylinder, SharedShape, TypedShape, Voxels};

use super::bounds::{Bounds, FAR, is_usable};
use super::index::Index;
use super::mesh::Mesh;
use super::roots::length;
use super::tiles::{Tile, tiles};

/// A shape about its own origin.
#[derive(Clone, Debug)]
pub(crate) enum RayShape {
    Ball {
        radius: f32,
    },
    Cuboid {
        half: Vec3,
    },
    /// Its axis runs from `-end` to `end`.
    Capsule {
        end: Vec3,
        radius: f32,
    },
    Cylinder {
        half_height: f32,
        radius: f32,
    },
    HalfSpace {
        normal: Vec3,
    },
    Prepared(Arc<Prepared>),
}

/// A shape that is too large to copy, with what has been worked out about it.
#[derive(Debug)]
pub(crate) struct Prepared {
    pub(super) shape: SharedShape,
    pub(super) bounds: Bounds,
    pub(super) inside: Inside,
    pub(super) extreme_points: OnceLock<ExtremePoints>,
}

/// The outermost point of a prepared shape in each of the 26 directions of a cube's faces, edges and corners.
pub(super) type ExtremePoints = [Vec3; 26];

/// What a ray meets in a prepared shape.
#[derive(Debug)]
pub(super) enum Inside {
    /// parry casts the ray.
    Whole,
    Mesh(Mesh),
    Tiles(Box<Index>, Vec<Tile>),
    Parts(Box<Index>, Vec<Placed>),
}

impl RayShape {
    fn as_tiles(&self) -> Option<(&rapier3d::parry::shape::HeightField, &[Tile])> {
        let Self::Prepared(prepared) = self else { return None };
        let Inside::Tiles(_, tiles) = &prepared.inside else { return None };
        Some((prepared.shape.as_heightfield()?, tiles))
    }

    /// The box round the shape. A half-space gives a point of its surface.
    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        let half = match *self {
            Self::Ball { radius } => Vec3::splat(radius),
            Self::Cuboid { half } => half,
            Self::Capsule { end, radius } => end.abs() + radius,
            Self::Cylinder { half_height, radius } => Vec3::new(radius, half_height, radius),
            Self::HalfSpace { .. } => Vec3::ZERO,
            Self::Prepared(ref prepared) => return prepared.bounds,
        };
        Bounds::around(Vec3::ZERO, half)
    }

    /// A box round the shape at a pose.
    pub(crate) fn bounds_at(&self, pose: &Pose) -> Bounds {
        match *self {
            Self::Ball { radius } => Bounds::around(pose.translation, Vec3::splat(radius)),
            Self::Capsule { end, radius } => Bounds::around(pose.translation, (pose.rotation * end).abs() + radius),
            _ => self.bounds().placed(pose),
        }
    }

    /// Whether it has a size that is a number, and not negative.
    pub(crate) fn is_usable(&self) -> bool {
        let bounds = self.bounds();
        bounds.min.is_finite() && bounds.max.is_finite() && !bounds.is_empty()
    }

    /// The distance from a point to the nearest point of the shape, 0 inside.
    #[inline]
    pub(crate) fn distance(&self, point: Vec3) -> f32 {
        match *self {
            Self::Ball { radius } => (length(point) - radius).max(0.0),
            Self::Cuboid { half } => length((point.abs() - half).max(Vec3::ZERO)),
            Self::Capsule { end, radius } => Capsule::new(-end, end, radius).distance_to_local_point(point, true),
            Self::Cylinder { half_height, radius } => {
                Cylinder { half_height, radius }.distance_to_local_point(point, true)
            }
            Self::HalfSpace { normal } => point.dot(normal).max(0.0),
            Self::Prepared(ref prepared) => prepared.shape.distance_to_local_point(point, true),
        }
    }
}

/// A shape at a pose.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub(super) axes: Mat3,
    pub(super) origin: Vec3,
    pub(super) ray_shape: RayShape,
}

impl Placed {
    pub(crate) fn new(ray_shape: RayShape, pose: &Pose) -> Self {
        Self { axes: Mat3::from_quat(pose.rotation), origin: pose.translation, ray_shape }
    }

    /// A box outside which no ray hits it.
    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        if self.is_boundless() {
            return Bounds::around(Vec3::ZERO, Vec3::splat(FAR));
        }
        let own = self.ray_shape.bounds().padded();
        Bounds::around(self.origin + self.axes * own.centre(), self.axes.abs() * own.half()).padded()
    }

    #[inline]
    pub(crate) fn is_boundless(&self) -> bool {
        matches!(self.ray_shape, RayShape::HalfSpace { .. })
    }

    #[inline(always)]
    pub(crate) fn is_box(&self) -> bool {
        matches!(self.ray_shape, RayShape::Cuboid { .. })
    }

    /// Whether a ray may have to walk a tree in it.
    pub(crate) fn has_tree(&self) -> bool {
        matches!(&self.ray_shape, RayShape::Prepared(prepared) if !matches!(prepared.inside, Inside::Whole))
    }
}

/// Makes shapes, so that a shape which many colliders share is prepared once.
#[derive(Clone, Debug, Default)]
pub(crate) struct ShapeCache {
    /// By the shape's address, which is its own for as long as the `Prepared` holds it.
    prepared: HashMap<usize, Weak<Prepared>>,
    sweep_at: usize,
    /// Kept alive until the next reading has shown whether they are still in use.
    inherited: Vec<Arc<Prepared>>,
}

impl ShapeCache {
    pub(crate) fn inherit(&mut self, other: &Self) {
        #[expect(clippy::iter_over_hash_type, reason = "the order changes nothing")]
        for (&address, weak) in &other.prepared {
            if let Some(prepared) = weak.upgrade() {
                self.prepared.insert(address, weak.clone());
                self.inherited.push(prepared);
            }
        }
    }

    pub(crate) fn drop_unused(&mut self) {
        self.inherited = Vec::new();
    }

    /// `before` is what the collider had until now. Of an edited heightfield, the tiles that are the same are kept.
    pub(crate) fn of(&mut self, shape: &SharedShape, before: Option<&RayShape>) -> RayShape {
        match shape.as_typed_shape() {
            TypedShape::Ball(ball) => RayShape::Ball { radius: ball.radius },
            TypedShape::Cuboid(cuboid) => RayShape::Cuboid { half: within_far(cuboid.half_extents) },
            TypedShape::Capsule(&Capsule { segment, radius }) if segment.a == -segment.b => {
                RayShape::Capsule { end: segment.b, radius }
            }
            TypedShape::Cylinder(&Cylinder { half_height, radius }) => RayShape::Cylinder { half_height, radius },
            TypedShape::HalfSpace(space) => RayShape::HalfSpace { normal: space.normal },
            _ => RayShape::Prepared(self.prepare(shape, before)),
        }
    }

    fn prepare(&mut self, shape: &SharedShape, before: Option<&RayShape>) -> Arc<Prepared> {
        let address = Arc::as_ptr(&shape.0).addr();
        if let Some(prepared) = self.prepared.get(&address).and_then(Weak::upgrade) {
            return prepared;
        }
        let inside = match shape.as_typed_shape() {
            TypedShape::TriMesh(mesh) => Inside::Mesh(Mesh::new(mesh.num_triangles(), |index| mesh.triangle(index))),
            TypedShape::Triangle(&triangle) => Inside::Mesh(Mesh::new(1, |_| triangle)),
            TypedShape::HeightField(field) => {
                let tiles = tiles(field, before.and_then(RayShape::as_tiles));
                Inside::Tiles(index_of(tiles.len(), |tile| tiles[tile].bounds), tiles)
            }
            TypedShape::Compound(compound) => self.parts(compound),
            _ => Inside::Whole,
        };
        let bounds = bounds_of(shape);
        let prepared = Arc::new(Prepared { shape: shape.clone(), bounds, inside, extreme_points: OnceLock::new() });
        if self.prepared.len() >= self.sweep_at {
            self.prepared.retain(|_, prepared| prepared.strong_count() > 0);
            self.sweep_at = 2 * self.prepared.len() + 16;
        }
        self.prepared.insert(address, Arc::downgrade(&prepared));
        prepared
    }

    fn parts(&mut self, compound: &Compound) -> Inside {
        let shapes = compound.shapes().iter().map(|(pose, shape)| (pose, self.of(shape, None)));
        let usable = shapes.filter(|(pose, ray_shape): &(&Pose, RayShape)| is_usable(pose) && ray_shape.is_usable());
        let parts: Vec<Placed> = usable.map(|(pose, ray_shape)| Placed::new(ray_shape, pose)).collect();
        Inside::Parts(index_of(parts.len(), |part| parts[part].bounds()), parts)
    }
}

fn bounds_of(shape: &SharedShape) -> Bounds {
    let aabb = shape.compute_local_aabb();
    let bounds = match shape.as_typed_shape() {
        // With a negative scale its corners are the wrong way round.
        TypedShape::HeightField(_) => Bounds::of_points([aabb.mins, aabb.maxs]),
        // parry's box is round whole chunks.
        TypedShape::Voxels(voxels) => {
            let centres = outermost(voxels).map_or_else(|| Bounds::of_points(filled(voxels)), Bounds::of_points);
            let half = voxels.voxel_size() / 2.0;
            Bounds { min: centres.min - half, max: centres.max + half }
        }
        _ => aabb.into(),
    };
    Bounds { min: within_far(bounds.min), max: within_far(bounds.max) }
}

/// The centre of a voxel on each of the six sides, unless that lies deep within the chunks. Few voxels are looked at.
fn outermost(voxels: &Voxels) -> Option<Vec<Vec3>> {
    let [low, high] = voxels.domain();
    let on_side = |axis: usize, is_high: bool| {
        (0..16).find_map(|depth| {
            let (mut from, mut to) = (low, high);
            from[axis] = if is_high { high[axis].saturating_sub(depth + 1) } else { low[axis].saturating_add(depth) };
            to[axis] = from[axis].saturating_add(1);
            voxels.voxels_in_range(from, to).find(|voxel| !voxel.state.is_empty()).map(|voxel| voxel.center)
        })
    };
    (0..6).map(|side| on_side(side / 2, side % 2 == 1)).collect()
}

/// The centres of the voxels that are not empty.
pub(super) fn filled(voxels: &Voxels) -> impl Iterator<Item = Vec3> {
    voxels.voxels().filter(|voxel| !voxel.state.is_empty()).map(|voxel| voxel.center)
}

/// Keeps NaN, so that such a shape is still found unusable.
fn within_far(point: Vec3) -> Vec3 {
    point.map(|coordinate| coordinate.clamp(-FAR, FAR))
}

fn index_of(count: usize, bounds_of: impl Fn(usize) -> Bounds) -> Box<Index> {
    let mut index = Box::<Index>::default();
    (0..count as u32).for_each(|key| index.insert(key));
    index.update(|key| bounds_of(key as usize));
    index
}
