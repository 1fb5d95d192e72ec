//! The shapes that a navmesh is made from, as triangles.

use std::sync::Arc;

use hulldown_sensors::ColliderState;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::shape::{Cuboid, Shape, TypedShape};
use rapier3d::prelude::*;

/// The colliders that navmeshes are made from: those that are solid, collide with something, and are not carried by a
/// dynamic or kinematic body. They come in the order of their handles.
pub fn fixed_colliders<'a>(
    bodies: &'a RigidBodySet,
    colliders: &'a ColliderSet,
) -> impl Iterator<Item = (ColliderHandle, Pose, &'a SharedShape)> {
    colliders.iter().filter_map(|(handle, collider)| {
        let is_fixed = collider.parent().and_then(|parent| bodies.get(parent)).is_none_or(RigidBody::is_fixed);
        let state = is_fixed.then(|| ColliderState::read(collider, bodies))?;
        let collides = state.is_solid && !collider.collision_groups().filter.is_empty();
        collides.then(|| (handle, state.pose, collider.shared_shape()))
    })
}

/// A shape that bodies move on or around.
#[derive(Clone, Debug)]
pub(crate) struct Solid {
    pub(crate) pose: Pose,
    pub(crate) shape: SharedShape,
    pub(crate) bounds: Aabb,
}

/// What some solids put into one tile, relative to its corner, which keeps far levels precise.
#[derive(Default)]
pub(crate) struct Surfaces {
    pub(crate) triangles: Vec<[Vec3; 3]>,
    /// Voxels are only a shape's skin. Nobody stands inside these.
    pub(crate) filled: Vec<Solid>,
}

const ROUND_SEGMENTS: u32 = 16;

impl Solid {
    pub(crate) fn new(pose: Pose, shape: &SharedShape) -> Self {
        let bounds = match shape.as_halfspace() {
            Some(_) => Aabb::new(Vec3::splat(-1e30), Vec3::splat(1e30)),
            None => shape.compute_aabb(&pose),
        };
        Self { pose, shape: shape.clone(), bounds }
    }

    pub(crate) fn is(&self, pose: Pose, shape: &SharedShape) -> bool {
        self.pose == pose && Arc::ptr_eq(&self.shape.0, &shape.0)
    }

    /// The height of its top, if that is level and lies under the whole of `region`.
    pub(crate) fn level_top(&self, region: &Aabb) -> Option<f32> {
        match self.shape.as_typed_shape() {
            TypedShape::HalfSpace(plane) => {
                (self.pose.rotation * plane.normal == Vec3::Y).then_some(self.pose.translation.y)
            }
            TypedShape::Cuboid(cuboid) => {
                let is_upright = self.pose.rotation.x == 0.0 && self.pose.rotation.z == 0.0;
                let local = region.transform_by(&self.pose.inverse());
                let reach = local.mins.abs().max(local.maxs.abs());
                let covers = reach.x < cuboid.half_extents.x && reach.z < cuboid.half_extents.z;
                (is_upright && covers).then_some(self.pose.translation.y + cuboid.half_extents.y)
            }
            _ => None,
        }
    }
}

impl Surfaces {
    /// Adds what may touch `region`. A curved shape is filled only up to `largest_curved` in size, since the facets of a
    /// larger one lie too deep inside it.
    pub(crate) fn add(&mut self, shape: &SharedShape, pose: Pose, region: &Aabb, largest_curved: f32) {
        let local = region.transform_by(&pose.inverse());
        let mut add = |triangle: &Triangle| {
            let [a, b, c] = [triangle.a, triangle.b, triangle.c].map(|corner| pose * corner);
            let is_sound = [a, b, c].iter().all(|corner| corner.abs().cmplt(Vec3::splat(1e7)).all());
            if is_sound && Aabb::new(a.min(b).min(c), a.max(b).max(c)).intersects(region) {
                self.triangles.push([a, b, c]);
            }
        };
        let mut is_curved = false;
        let mut curved = |mesh| {
            is_curved = true;
            mesh
        };
        let (vertices, indices) = match shape.as_typed_shape() {
            TypedShape::TriMesh(mesh) => return mesh.bvh().intersect_aabb(&local).for_each(|i| add(&mesh.triangle(i))),
            TypedShape::HeightField(field) => return field.map_elements_in_local_aabb(&local, &mut |_, t| add(t)),
            TypedShape::Triangle(triangle) => return add(triangle),
            TypedShape::RoundTriangle(round) => return add(&round.inner_shape),
            TypedShape::Compound(compound) => {
                for index in compound.bvh().intersect_aabb(&local) {
                    let (offset, part) = &compound.shapes()[index as usize];
                    self.add(part, pose * offset, region, largest_curved);
                }
                return;
            }
            TypedShape::HalfSpace(plane) => {
                let centre = local.center().reject_from_normalized(plane.normal);
                let (u, v) = plane.normal.any_orthonormal_pair();
                let reach = local.half_extents().length() * 2.0;
                let corners = [u + v, u - v, -u - v, v - u].map(|corner| centre + corner * reach);
                (corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]])
            }
            TypedShape::Segment(_) | TypedShape::Polyline(_) => return,
            TypedShape::Cuboid(cuboid) => cuboid.to_trimesh(),
            TypedShape::Ball(ball) => curved(ball.to_trimesh(ROUND_SEGMENTS, ROUND_SEGMENTS)),
            TypedShape::Capsule(capsule) => curved(capsule.to_trimesh(ROUND_SEGMENTS, ROUND_SEGMENTS)),
            TypedShape::Cylinder(cylinder) => cylinder.to_trimesh(ROUND_SEGMENTS),
            TypedShape::Cone(cone) => curved(cone.to_trimesh(ROUND_SEGMENTS)),
            TypedShape::ConvexPolyhedron(hull) => hull.to_trimesh(),
            TypedShape::Voxels(voxels) => voxels.to_trimesh(),
            TypedShape::RoundCylinder(round) => {
                let (inner, border) = (&round.inner_shape, round.border_radius);
                Cylinder::new(inner.half_height + border, inner.radius + border).to_trimesh(ROUND_SEGMENTS)
            }
            TypedShape::RoundCone(round) => curved(round.inner_shape.to_trimesh(ROUND_SEGMENTS)),
            TypedShape::RoundConvexPolyhedron(round) => curved(round.inner_shape.to_trimesh()),
            _ => bounding_box(&*shape.0),
        };
        for corners in indices {
            let [a, b, c] = corners.map(|i| vertices[i as usize]);
            add(&Triangle::new(a, b, c));
        }
        let solid = Solid::new(pose, shape);
        if shape.is_convex() && !(is_curved && solid.bounds.extents().max_element() > largest_curved) {
            self.filled.push(solid);
        }
    }
}

fn bounding_box(shape: &dyn Shape) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let bounds = shape.compute_local_aabb();
    let (corners, indices) = Cuboid::new(bounds.half_extents()).to_trimesh();
    (corners.into_iter().map(|corner| corner + bounds.center()).collect(), indices)
}
