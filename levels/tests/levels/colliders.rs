//! The physics extensions of glTF.

use std::f32::consts::PI;

use hulldown_core::Vec3;
use hulldown_levels::{Import, Level, Material};
use serde_json::{Value, json};

use crate::meshes::{corners, gltf};
use crate::names;

fn khr(body: Value) -> Value {
    json!({ "KHR_physics_rigid_bodies": body })
}

fn omi(body: Value) -> Value {
    json!({ "OMI_physics_body": body })
}

/// A file with these nodes, which has one shape in the list of each extension.
fn with(shape: &Value, nodes: Value) -> Result<Level, String> {
    gltf(|document| {
        let list = json!({ "shapes": [shape] });
        document["extensions"] =
            json!({ "KHR_implicit_shapes": list, "OMI_physics_shape": list, "OMI_collider": { "colliders": [shape] } });
        document["nodes"] = nodes;
    })
}

/// The size of its bounds, and the volume that its outward faces enclose.
fn measure(level: &Level) -> (Vec3, f32) {
    let bounds = level.shapes(&Import::new()).unwrap().walls.unwrap().compute_local_aabb();
    (bounds.extents(), corners(level).iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum())
}

#[test]
fn each_shape_has_the_size_that_its_extension_defines() {
    let (khr, omi) =
        (khr(json!({ "collider": { "geometry": { "shape": 0 } } })), omi(json!({ "collider": { "shape": 0 } })));
    let ball = 4.0 / 3.0 * PI;
    let cases = [
        (&khr, "box", json!({ "size": [1, 2, 3] }), [1.0, 2.0, 3.0], 6.0),
        (&omi, "box", json!({}), [1.0; 3], 1.0),
        (&khr, "sphere", json!({}), [1.0; 3], ball / 8.0),
        (&khr, "capsule", json!({ "height": 4, "radiusTop": 1, "radiusBottom": 1 }), [2.0, 6.0, 2.0], 4.0 * PI + ball),
        (&omi, "capsule", json!({ "height": 4, "radius": 1 }), [2.0, 4.0, 2.0], 2.0 * PI + ball),
        (&khr, "capsule", json!({}), [0.5, 1.0, 0.5], PI / 32.0 + ball / 64.0),
        (&omi, "cylinder", json!({}), [1.0, 2.0, 1.0], PI / 2.0),
        (&khr, "cylinder", json!({ "height": 3, "radiusTop": 0, "radiusBottom": 1 }), [2.0, 3.0, 2.0], PI),
        (&khr, "plane", json!({ "sizeX": 4 }), [4.0, 0.0, 2000.0], 0.0),
    ];
    for (extensions, kind, dimensions, size, volume) in cases {
        let level = with(&json!({ "type": kind, kind: dimensions }), json!([{ "extensions": extensions }])).unwrap();
        let measured = measure(&level);
        assert!(measured.0.abs_diff_eq(size.into(), 1e-5), "{kind} {dimensions}: {measured:?}");
        assert!((measured.1 - volume).abs() <= 0.07 * volume, "{kind} {dimensions}: {measured:?}");
    }
}

#[test]
fn a_collider_is_turned_scaled_and_mirrored_with_its_nodes() {
    let nodes = json!([
        { "rotation": [0, 1, 0, 1], "children": [1] },
        { "scale": [-2, 1, 1], "extensions": omi(json!({ "collider": { "shape": 0 } })) },
    ]);
    let (size, volume) = measure(&with(&json!({ "type": "box", "box": { "size": [1, 3, 5] } }), nodes).unwrap());
    assert!(size.abs_diff_eq(Vec3::new(5.0, 3.0, 2.0), 1e-5) && (volume - 30.0).abs() < 1e-3, "{size} {volume}");
}

#[test]
fn a_collider_may_be_a_mesh_or_the_hull_of_several() {
    let nodes = |extensions: Value| json!([{ "scale": [2, 1, 1], "extensions": extensions }, { "mesh": 0, "children": [2] }, { "mesh": 0, "translation": [0, 0, 3] }]);
    let of_khr = |geometry: Value| {
        measure(&with(&json!({}), nodes(khr(json!({ "collider": { "geometry": geometry } })))).unwrap())
    };
    assert_eq!(of_khr(json!({ "mesh": 0 })), (Vec3::new(2.0, 1.0, 0.0), 0.0));
    assert_eq!(of_khr(json!({ "node": 1 })), (Vec3::new(2.0, 1.0, 3.0), 2.0));
    assert!((of_khr(json!({ "node": 1, "convexHull": true })).1 - 6.0).abs() < 1e-4);
    for kind in ["trimesh", "convex"] {
        let level =
            with(&json!({ "type": kind, kind: { "mesh": 0 } }), nodes(omi(json!({ "collider": { "shape": 0 } }))));
        assert!(measure(&level.unwrap()).0.abs_diff_eq(Vec3::new(2.0, 1.0, 0.0), 1e-5));
    }
}

#[test]
fn triggers_are_no_walls_and_a_mesh_with_a_collider_only_blocks_sight() {
    let (collider, hidden) =
        (json!({ "collider": { "shape": 0 } }), json!({ "KHR_node_visibility": { "visible": false } }));
    let nodes = json!([
        { "name": "floor", "mesh": 0, "children": [1, 4, 5, 7, 8, 10] },
        { "name": "zone", "mesh": 0, "extensions": khr(json!({ "trigger": { "nodes": [] } })), "children": [2, 3] },
        { "name": "glow", "mesh": 0 },
        { "name": "post", "extensions": omi(collider.clone()) },
        { "name": "tree", "mesh": 0, "extensions": omi(collider.clone()) },
        { "extensions": hidden, "children": [6] },
        { "name": "barrier", "mesh": 0, "extensions": omi(collider.clone()) },
        { "name": "sketch-noimp", "extensions": omi(collider) },
        { "extensions": omi(json!({ "type": "trigger" })), "children": [9] },
        { "name": "draft zone", "extensions": { "OMI_collider": { "collider": 0 } } },
        { "name": "draft wall", "extensions": { "OMI_physics_shape": { "shape": 0 } } },
    ]);
    let level = with(&json!({ "type": "box", "size": [1, 1, 1] }), nodes).unwrap();
    let shapes = level.shapes(&Import::new()).unwrap();
    assert_eq!(names(&shapes.groups), ["floor", "post", "tree", "barrier", "draft wall"]);
    let parts: Vec<_> = shapes.parts.iter().map(|part| (part.material, names(&part.groups))).collect();
    assert_eq!(parts, [(Material::Illusion, vec!["tree"])]);
    let plain = level.shapes(&Import::new().hints(false)).unwrap();
    assert_eq!(names(&plain.groups), ["floor", "zone", "glow", "tree", "barrier"]);
}

#[test]
fn a_damaged_collider_is_refused_and_an_unknown_one_is_a_warning() {
    let node = |index: u32| json!([{ "mesh": 0, "extensions": omi(json!({ "collider": { "shape": index } })) }]);
    assert!(with(&json!({}), node(7)).unwrap_err().contains("physics shape 7"));
    assert!(with(&json!({ "type": "sphere", "sphere": { "radius": -1 } }), node(0)).unwrap_err().contains("negative"));
    let level = with(&json!({ "type": "torus" }), node(0)).unwrap();
    assert!(level.warnings()[0].cause().contains("`torus`") && level.shapes(&Import::new()).unwrap().walls.is_some());
}

#[test]
fn a_collider_that_is_a_copy_of_a_mesh_adds_nothing_and_one_that_crosses_it_does() {
    let colliders = |turn: f32| {
        let nodes = json!([
            { "children": [1, 2] },
            { "mesh": 0, "rotation": [0, 0.414_213_56, 0, 1] },
            {
                "rotation": [0, turn * 0.414_213_56, 0, 1],
                "translation": [0, 0, (turn - 1.0) * 0.353_553_4],
                "extensions": omi(json!({ "collider": { "shape": 0 } })),
            },
        ]);
        let level = with(&json!({ "type": "trimesh", "trimesh": { "mesh": 0 } }), nodes).unwrap();
        (level.triangles().len(), level.all_triangles().len())
    };
    assert_eq!([1.0, -1.0].map(colliders), [(2, 2), (2, 4)]);
}
