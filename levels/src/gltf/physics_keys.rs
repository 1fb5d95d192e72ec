//! The keys of glTF's extensions for physics, as they are written.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

/// The lists of shapes among a document's extensions.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ShapeLists {
    #[serde(rename = "KHR_implicit_shapes")]
    pub(super) khr: Option<ShapeList>,
    #[serde(rename = "KHR_collision_shapes")]
    pub(super) khr_draft: ShapeList,
    #[serde(rename = "OMI_physics_shape")]
    pub(super) omi: ShapeList,
    #[serde(rename = "OMI_collider")]
    pub(super) omi_draft: ShapeList,
}

#[derive(Default, Deserialize)]
pub(super) struct ShapeList {
    #[serde(default, alias = "colliders")]
    pub(super) shapes: Vec<Value>,
}

/// `KHR_physics_rigid_bodies` or `OMI_physics_body` on a node.
#[derive(Deserialize)]
pub(super) struct Body {
    pub(super) collider: Option<ColliderKeys>,
    pub(super) trigger: Option<IgnoredAny>,
    pub(super) motion: Option<IgnoredAny>,
    /// In OMI's drafts, the type of the body decides whether the shapes under it are triggers.
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct ColliderKeys {
    /// −1 stands for none.
    pub(super) shape: Option<i64>,
    #[serde(default)]
    pub(super) geometry: Geometry,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Geometry {
    pub(super) shape: Option<usize>,
    pub(super) mesh: Option<usize>,
    pub(super) node: Option<usize>,
    pub(super) convex_hull: bool,
}

/// A shape on a node, in OMI's drafts.
#[derive(Deserialize)]
pub(super) struct DraftCollider {
    #[serde(alias = "collider")]
    pub(super) shape: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Dimensions {
    pub(super) size: Option<[f64; 3]>,
    pub(super) radius: Option<f64>,
    pub(super) radius_top: Option<f64>,
    pub(super) radius_bottom: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) size_x: Option<f64>,
    pub(super) size_z: Option<f64>,
    pub(super) mesh: Option<usize>,
}
