//! What the physics extensions of OMI and Khronos say about a node.
//!
//! The earlier drafts of both are read too, since released exporters wrote them.

use serde::Deserialize;
use serde_json::Value;

use super::file::{Node, item};
use super::physics_keys::{ColliderKeys, Dimensions, ShapeLists};
use super::solids::Solid;

/// What a node is to physics.
pub(super) enum Role {
    /// It says nothing, and so is as its parent.
    Unmarked,
    /// A body whose shapes, if it has any, are on its children.
    Body,
    Trigger,
    Collider(Collider),
    /// A collider whose shape is of this unknown type.
    Unknown(String),
}

pub(super) enum Collider {
    Solid(Solid),
    Mesh {
        mesh: usize,
        is_convex: bool,
    },
    /// The meshes of a node and its children.
    Node {
        node: usize,
        is_convex: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Khr,
    Omi,
}

pub(super) fn role(node: &Node, lists: &ShapeLists, is_in_trigger: bool) -> Result<Role, String> {
    let Some(extensions) = &node.extensions else { return Ok(Role::Unmarked) };
    let khr_shapes = &lists.khr.as_ref().unwrap_or(&lists.khr_draft).shapes;
    let bodies =
        [(&extensions.khr_body, khr_shapes, Family::Khr), (&extensions.omi_body, &lists.omi.shapes, Family::Omi)];
    let mut role = Role::Unmarked;
    for (body, shapes, family) in bodies {
        let Some(body) = body else { continue };
        if let Some(ColliderKeys { shape: index, geometry }) = &body.collider {
            let is_convex = geometry.convex_hull;
            if let Some(index) = geometry.shape.or(index.and_then(|index| usize::try_from(index).ok())) {
                return shape(shapes, index, family);
            } else if let Some(mesh) = geometry.mesh {
                return Ok(Role::Collider(Collider::Mesh { mesh, is_convex }));
            } else if let Some(node) = geometry.node {
                return Ok(Role::Collider(Collider::Node { node, is_convex }));
            }
        }
        if body.trigger.is_some() || body.kind.as_deref() == Some("trigger") {
            role = Role::Trigger;
        } else if body.collider.is_some() || body.motion.is_some() || body.kind.is_some() {
            role = Role::Body;
        }
    }
    for (collider, list) in [(&extensions.omi_shape, &lists.omi), (&extensions.omi_collider, &lists.omi_draft)] {
        let Some(index) = collider.as_ref().and_then(|collider| collider.shape) else { continue };
        let is_trigger = item(&list.shapes, index, "physics shape")?["isTrigger"] == true
            || matches!((&role, is_in_trigger), (Role::Trigger, _) | (Role::Unmarked, true));
        return if is_trigger { Ok(Role::Trigger) } else { shape(&list.shapes, index, Family::Omi) };
    }
    Ok(role)
}

fn shape(shapes: &[Value], index: usize, family: Family) -> Result<Role, String> {
    let shape = item(shapes, index, "physics shape")?;
    let damaged = |cause: &dyn std::fmt::Display| format!("is damaged: physics shape {index}: {cause}");
    let kind = shape["type"].as_str().unwrap_or_default();
    // OMI's drafts have the dimensions beside the type, and not in a table of that name.
    let given = shape.get(kind).filter(|table| table.is_object()).unwrap_or(shape);
    let given = Dimensions::deserialize(given).map_err(|error| damaged(&error))?;
    let lengths = [given.radius, given.radius_top, given.radius_bottom, given.height, given.size_x, given.size_z];
    if lengths.iter().flatten().chain(given.size.iter().flatten()).any(|&length| length < 0.0) {
        return Err(damaged(&"it has a negative size"));
    }
    let radius = given.radius.unwrap_or(if family == Family::Khr && kind != "sphere" { 0.25 } else { 0.5 });
    let radii = [given.radius_bottom, given.radius_top].map(|own| own.unwrap_or(radius));
    let height = given.height.unwrap_or(if family == Family::Khr { 0.5 } else { 2.0 });
    let solid = match kind {
        "box" => Solid::Box(given.size.unwrap_or([1.0; 3])),
        "sphere" => Solid::Capsule { radii: [radius; 2], length: 0.0 },
        "cylinder" => Solid::Cylinder { radii, height },
        "plane" => Solid::Plane([given.size_x, given.size_z]),
        "capsule" => {
            // OMI's capsule with one radius has its caps within its height. With two radii it is measured as Khronos's.
            let has_two_radii = given.radius_top.or(given.radius_bottom).is_some() && given.height.is_some();
            let caps = if family == Family::Omi && !has_two_radii { 2.0 * radius } else { 0.0 };
            Solid::Capsule { radii, length: (height - caps).max(0.0) }
        }
        "convex" | "hull" | "trimesh" | "mesh" => {
            let mesh = given.mesh.ok_or_else(|| damaged(&"it names no mesh"))?;
            let is_convex = matches!(kind, "convex" | "hull")
                || shape["extensions"]["KHR_physics_rigid_bodies"]["convexHull"] == true;
            return Ok(Role::Collider(Collider::Mesh { mesh, is_convex }));
        }
        _ => return Ok(Role::Unknown(kind.to_owned())),
    };
    Ok(Role::Collider(Collider::Solid(solid)))
}
