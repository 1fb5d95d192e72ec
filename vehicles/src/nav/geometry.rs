//! The fixed colliders that a navmesh is made from, as triangles.

use std::sync::Arc;

use hulldown::ColliderState;
use hulldown::rapier3d::parry::shape::{Cuboid, Shape, TypedShape};
use hulldown::rapier3d::prelude::*;

/// A collider that vehicles drive on or around.
#[derive(Clone, Debug)]
pub(super) struct Solid {
    pub(super) handle: ColliderHandle,
    pose: Pose,
    shape: SharedShape,
}

/// The pose of a collider that vehicles can touch, or `None` if they cannot.
pub(crate) fn solid_pose(collider: &Collider, bodies: &RigidBodySet) -> Option<Pose> {
    let state = ColliderState::read(collider, bodies);
    (state.is_solid && !collider.collision_groups().filter.is_empty()).then_some(state.pose)
}

/// Every solid collider that no dynamic or kinematic body carries.
pub(crate) fn fixed_colliders<'a>(
    bodies: &'a RigidBodySet,
    colliders: &'a ColliderSet,
) -> impl Iterator<Item = (ColliderHandle, Pose, &'a SharedShape)> {
    colliders
        .iter()
        .filter(|(_, collider)| collider.parent().and_then(|parent| bodies.get(parent)).is_none_or(RigidBody::is_fixed))
        .filter_map(|(handle, collider)| Some((handle, solid_pose(collider, bodies)?, collider.shared_shape())))
}

impl Solid {
    pub(super) fn new((handle, pose, shape): (ColliderHandle, Pose, &SharedShape)) -> Self {
        Self { handle, pose, shape: shape.clone() }
    }

    pub(super) fn is(&self, (handle, pose, shape): (ColliderHandle, Pose, &SharedShape)) -> bool {
        self.handle == handle && self.pose == pose && Arc::ptr_eq(&self.shape.0, &shape.0)
    }

    pub(super) fn same_as(&self, other: &Self) -> bool {
        self.is((other.handle, other.pose, &other.shape))
    }

    pub(super) fn bounds(&self) -> Aabb {
        match self.shape.as_halfspace() {
            Some(_) => Aabb::new(Vec3::splat(-1e30), Vec3::splat(1e30)),
            None => self.shape.compute_aabb(&self.pose),
        }
    }

    /// Adds the triangles that may touch `region`. Both are relative to `origin`, which keeps far levels precise.
    pub(super) fn triangles(&self, origin: Vec3, region: &Aabb, out: &mut Vec<[Vec3; 3]>) {
        triangulate(&*self.shape.0, self.pose.append_translation(-origin), region, out);
    }
}

const ROUND_SEGMENTS: u32 = 16;

fn triangulate(shape: &dyn Shape, pose: Pose, region: &Aabb, out: &mut Vec<[Vec3; 3]>) {
    let local = region.transform_by(&pose.inverse());
    let mut add = |t: &Triangle| out.push([pose * t.a, pose * t.b, pose * t.c]);
    let (vertices, indices) = match shape.as_typed_shape() {
        TypedShape::TriMesh(mesh) => return mesh.bvh().intersect_aabb(&local).for_each(|i| add(&mesh.triangle(i))),
        TypedShape::HeightField(field) => return field.map_elements_in_local_aabb(&local, &mut |_, t| add(t)),
        TypedShape::Triangle(triangle) => return add(triangle),
        TypedShape::RoundTriangle(round) => return add(&round.inner_shape),
        TypedShape::Compound(compound) => {
            for index in compound.bvh().intersect_aabb(&local) {
                let (offset, part) = &compound.shapes()[index as usize];
                triangulate(&*part.0, pose * offset, region, out);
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
        TypedShape::Ball(ball) => ball.to_trimesh(ROUND_SEGMENTS, ROUND_SEGMENTS),
        TypedShape::Capsule(capsule) => capsule.to_trimesh(ROUND_SEGMENTS, ROUND_SEGMENTS),
        TypedShape::Cylinder(cylinder) => cylinder.to_trimesh(ROUND_SEGMENTS),
        TypedShape::Cone(cone) => cone.to_trimesh(ROUND_SEGMENTS),
        TypedShape::ConvexPolyhedron(hull) => hull.to_trimesh(),
        TypedShape::Voxels(voxels) => voxels.to_trimesh(),
        TypedShape::RoundCylinder(round) => {
            let (inner, border) = (&round.inner_shape, round.border_radius);
            Cylinder::new(inner.half_height + border, inner.radius + border).to_trimesh(ROUND_SEGMENTS)
        }
        TypedShape::RoundCone(round) => round.inner_shape.to_trimesh(ROUND_SEGMENTS),
        TypedShape::RoundConvexPolyhedron(round) => round.inner_shape.to_trimesh(),
        _ => {
            let bounds = shape.compute_local_aabb();
            let (corners, indices) = Cuboid::new(bounds.half_extents()).to_trimesh();
            (corners.into_iter().map(|corner| corner + bounds.center()).collect(), indices)
        }
    };
    for corners in indices {
        let [a, b, c] = corners.map(|i| vertices[i as usize]);
        add(&Triangle::new(a, b, c));
    }
}
