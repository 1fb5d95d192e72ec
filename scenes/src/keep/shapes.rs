//! A game's shapes in the keys of a scene.

use std::fmt::Write;

use hulldown::Vec3;
use hulldown::rapier3d::parry::shape::{Shape, TypedShape};
use hulldown::rapier3d::prelude::{Pose, Rotation};
use xxhash_rust::xxh3::xxh3_64;

use super::writer::{Writer, number, point, quoted};

/// The segments round a curved shape that has to become a mesh.
const SEGMENTS: u32 = 24;

/// The key of a shape that scenes have one for, and where that lies within the shape's own frame.
#[allow(clippy::disallowed_methods, reason = "this writes a file, and decides nothing in a run")]
pub(super) fn primitive(shape: &dyn Shape) -> Option<(String, Pose)> {
    let pair = |radius: f32, height: f32| format!("[{}, {}]", number(radius), number(height));
    Some(match shape.as_typed_shape() {
        TypedShape::Ball(ball) => (format!("ball = {}", number(ball.radius)), Pose::IDENTITY),
        TypedShape::Cuboid(cuboid) => (format!("box = {}", point(cuboid.half_extents * 2.0)), Pose::IDENTITY),
        TypedShape::Cylinder(it) => (format!("cylinder = {}", pair(it.radius, it.half_height * 2.0)), Pose::IDENTITY),
        TypedShape::Capsule(capsule) => {
            let key = format!("capsule = {}", pair(capsule.radius, capsule.height() + capsule.radius * 2.0));
            let axis = (capsule.segment.b - capsule.segment.a).normalize_or(Vec3::Y);
            (key, Pose::from_parts(capsule.center(), Rotation::from_rotation_arc_colinear(Vec3::Y, axis)))
        }
        TypedShape::HalfSpace(ground) => {
            let tilt = Rotation::from_rotation_arc(Vec3::Y, ground.normal.normalize_or(Vec3::Y));
            ("plane = true".to_owned(), Pose::from_parts(Vec3::ZERO, tilt))
        }
        _ => return None,
    })
}

/// The key for the box round a shape, and where its middle is.
pub(super) fn bounds(shape: &dyn Shape) -> (String, Pose) {
    let bounds = shape.compute_local_aabb();
    (format!("box = {}", point(bounds.extents().max(Vec3::splat(0.01)))), Pose::from_translation(bounds.center()))
}

/// The keys for a shape as a mesh, whose file is added to the scene's. `None` if it has no faces.
pub(super) fn mesh(writer: &mut Writer<'_>, shape: &dyn Shape) -> Option<String> {
    let (mut text, mut count) = (String::new(), 0);
    add_faces(shape, Pose::IDENTITY, &mut text, &mut count);
    // Named by its contents, it replaces no other file, and a shape that is used twice is written once.
    let name = format!("{}-{:016x}.obj", writer.stem, xxh3_64(text.as_bytes()));
    let keys = format!("mesh = {}\nhints = false", quoted(&name));
    (count > 0).then(|| writer.meshes.insert(name, text)).map(|_| keys)
}

fn add_faces(shape: &dyn Shape, pose: Pose, text: &mut String, count: &mut usize) {
    let (corners, faces) = match shape.as_typed_shape() {
        TypedShape::Ball(it) => it.to_trimesh(SEGMENTS, SEGMENTS / 2),
        TypedShape::Cuboid(it) => it.to_trimesh(),
        TypedShape::Capsule(it) => it.to_trimesh(SEGMENTS, SEGMENTS / 2),
        TypedShape::Cylinder(it) => it.to_trimesh(SEGMENTS),
        TypedShape::Cone(it) => it.to_trimesh(SEGMENTS),
        TypedShape::ConvexPolyhedron(it) => it.to_trimesh(),
        TypedShape::HeightField(it) => it.to_trimesh(),
        TypedShape::Voxels(it) => it.to_trimesh(),
        TypedShape::TriMesh(it) => (it.vertices().to_vec(), it.indices().to_vec()),
        TypedShape::Triangle(it) => (vec![it.a, it.b, it.c], vec![[0, 1, 2]]),
        TypedShape::RoundCuboid(it) => {
            hulldown::rapier3d::prelude::Cuboid::new(it.inner_shape.half_extents + it.border_radius).to_trimesh()
        }
        TypedShape::RoundCylinder(it) => it.inner_shape.to_trimesh(SEGMENTS),
        TypedShape::RoundCone(it) => it.inner_shape.to_trimesh(SEGMENTS),
        TypedShape::RoundConvexPolyhedron(it) => it.inner_shape.to_trimesh(),
        TypedShape::Compound(it) => {
            return it.shapes().iter().for_each(|(offset, part)| add_faces(&*part.0, pose * *offset, text, count));
        }
        _ => return,
    };
    // Writing to a string cannot fail.
    for corner in &corners {
        let [x, y, z] = (pose * *corner).to_array();
        _ = writeln!(text, "v {x} {y} {z}");
    }
    for face in &faces {
        let [a, b, c] = face.map(|corner| corner as usize + *count + 1);
        _ = writeln!(text, "f {a} {b} {c}");
    }
    *count += corners.len();
}
