//! OBJ and glTF files: their faces, and how they are refused.

use base64::Engine;
use hulldown_core::{Random, Vec3};
use hulldown_levels::Level;
use serde_json::{Value, json};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n";

fn obj(text: &str) -> Result<Level, String> {
    Level::parse(text.into(), "level.obj").map_err(|error| error.to_string())
}

pub(crate) fn corners(level: &Level) -> Vec<[Vec3; 3]> {
    level.all_triangles().iter().map(|triangle| triangle.map(|corner| level.vertices()[corner as usize])).collect()
}

/// Twice the area of each triangle, along its normal.
fn normals(level: &Level) -> Vec<Vec3> {
    corners(level).iter().map(|&[a, b, c]| (b - a).cross(c - a)).collect()
}

/// A unit square's corners, then the indices 0, 1, 2, 3 as bytes.
fn square_buffer() -> Vec<u8> {
    let numbers = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0];
    numbers.into_iter().flat_map(f32::to_le_bytes).chain(0..4).collect()
}

pub(crate) fn square() -> Value {
    let data = base64::engine::general_purpose::STANDARD.encode(square_buffer());
    json!({
        "asset": { "version": "2.0" },
        "extensionsRequired": ["KHR_texture_basisu"],
        "images": [{ "uri": "absent.ktx2" }],
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "mode": 5, "material": 9 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 1, "componentType": 5121, "count": 4, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }, { "buffer": 0, "byteOffset": 48, "byteLength": 4 }],
        "buffers": [{ "uri": format!("data:application/octet-stream;base64,{data}") }],
    })
}

pub(crate) fn gltf(change: impl FnOnce(&mut Value)) -> Result<Level, String> {
    let mut document = square();
    change(&mut document);
    Level::parse(document.to_string().into(), "level.gltf").map_err(|error| error.to_string())
}

#[test]
fn a_concave_polygon_is_not_filled_in_from_whichever_corner_it_starts() {
    let outline = "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nv 0 1.5 0\n";
    for first in 0..9 {
        let face: String = (0..9).map(|corner| format!(" {}", 1 + (first + corner) % 9)).collect();
        let normals = normals(&obj(&format!("{outline}f{face}")).unwrap());
        assert_eq!((normals.len(), normals.iter().map(|normal| normal.length()).sum::<f32>()), (7, 14.0));
        assert!(normals.iter().all(|normal| normal.z >= 0.0));
    }
}

/// One face through these points of the plane.
fn polygon(points: &[[f32; 2]]) -> Level {
    let vertices: String = points.iter().map(|[x, y]| format!("v {x} {y} 0\n")).collect();
    obj(&format!("{vertices}f{}", (1..=points.len()).map(|corner| format!(" {corner}")).collect::<String>())).unwrap()
}

fn area(level: &Level) -> f32 {
    normals(level).iter().map(|normal| normal.length() / 2.0).sum()
}

#[test]
fn a_polygon_keeps_its_area_with_a_window_or_any_ragged_outline() {
    let wall = [[0, 0], [4, 0], [4, 4], [0, 4], [0, 0], [1, 1], [1, 3], [3, 3], [3, 1], [1, 1]];
    assert_eq!(area(&polygon(&wall.map(|point| point.map(|it| it as f32)))), 12.0);

    let mut random = Random::new(3, 0);
    for count in 2..60 {
        // A skyline: a column of any height on each metre.
        let heights: Vec<f32> = (0..count).map(|_| random.between(1.0, 9.0).round()).collect();
        let top = heights.iter().enumerate().flat_map(|(x, &y)| [[x as f32, y], [x as f32 + 1.0, y]]);
        let mut outline: Vec<_> = top.chain([[count as f32, 0.0], [0.0, 0.0]]).collect();
        outline.rotate_left(random.index(count).unwrap());
        assert_eq!(area(&polygon(&outline)), heights.iter().sum::<f32>(), "{outline:?}");
    }
}

#[test]
fn a_long_outline_that_crosses_or_repeats_itself_loads() {
    let mut random = Random::new(4, 0);
    let scribble: Vec<_> = (0..2000).map(|_| [random.fraction(), random.fraction()]).collect();
    let rounds = [[3.0, 0.0], [1.0, 1.0], [0.0, 3.0], [0.0, 0.0]].repeat(500);
    assert_eq!(polygon(&scribble).triangles().len(), 1998);
    assert_eq!(area(&polygon(&rounds)), 3.0);
}

#[test]
fn an_obj_file_reads_the_same_however_it_is_written() {
    let clean = corners(&obj(TRIANGLE).unwrap());
    let texts = [
        "mtllib C:\\absent\\\nv 0 0 0 1\n\tv\t+1. 0 0 0.5 0.5 0.5\nv 0 .2e+001 0 # top\nusemtl x\nf 1/1/1 2//1 3/1\nl 1 2\n",
        "f 1 2 \\\n 3\nv 0 0 0\nv 1 0 0\nv 0 2 0",
        "v 0 0 0\nv 1 0 0\nv 0 2 0\nf -3 -2 -1\nv 9 9 9\nf 1 2\n",
    ];
    let legacy = [b"# caf\xe9\n", TRIANGLE.as_bytes()].concat();
    for bytes in texts.map(Vec::from).into_iter().chain(crate::encodings(TRIANGLE)).chain([legacy]) {
        assert_eq!(corners(&Level::parse(bytes, "LEVEL.OBJ").unwrap()), clean);
    }
}

#[test]
fn a_faulty_obj_file_is_refused_at_its_line() {
    let cases = [
        ("f 1 2 9", "level.obj:5:1: there is no vertex 9"),
        ("f 0 1 2", "level.obj:5:1: there is no vertex 0"),
        ("v 1,5 0 0", "level.obj:5:1: `1,5` is not a number: write decimals with a point"),
        ("v 1 nan 0", "level.obj:5:1: the vertex [1, NaN, 0] is not within"),
        ("v 1 2", "level.obj:5:1: a vertex needs three numbers"),
    ];
    for (line, words) in cases {
        let error = obj(&format!("{TRIANGLE}{line}")).unwrap_err();
        assert!(error.starts_with(words), "{error}");
    }
    assert!(obj("<html>Not found</html>").unwrap_err().contains("has no faces"));
}

#[test]
fn gltf_nodes_place_their_meshes_and_a_mirrored_one_keeps_its_outside() {
    assert_eq!(normals(&gltf(|_| {}).unwrap()), [Vec3::Z; 2]);
    let nested = gltf(|document| {
        document["nodes"] =
            json!([{ "children": [1], "translation": [10, 0, 0] }, { "mesh": 0, "scale": [-2, 1, 1] }, { "mesh": 0 }]);
    });
    let nested = nested.unwrap();
    assert_eq!(normals(&nested), [2.0 * Vec3::Z; 2]);
    assert!(nested.vertices().contains(&Vec3::new(8.0, 1.0, 0.0)));
}

#[test]
fn instanced_sparse_and_quantized_gltf_geometry_is_read() {
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } });
    let instanced = gltf(|document| document["nodes"][0]["extensions"] = instancing).unwrap();
    assert_eq!((instanced.triangles().len(), instanced.vertices().last()), (8, Some(&Vec3::new(2.0, 2.0, 0.0))));

    let sparse = json!({ "count": 1, "indices": { "bufferView": 1, "componentType": 5121 }, "values": { "bufferView": 0, "byteOffset": 36 } });
    assert_eq!(
        gltf(|document| document["accessors"][0]["sparse"] = sparse).unwrap().vertices()[0],
        Vec3::new(1.0, 1.0, 0.0)
    );

    // As bytes, the second corner holds the top half of the float 1.
    let bytes = json!({ "bufferView": 0, "byteOffset": 2, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC3" });
    let quantized = gltf(|document| {
        document["accessors"][0] = bytes;
        document["bufferViews"][0]["byteStride"] = json!(12);
    });
    assert_eq!(quantized.unwrap().vertices()[1], Vec3::new(128.0, 63.0, 0.0) / 255.0);
}

#[test]
fn compressed_geometry_that_is_broken_is_refused_and_never_read_as_empty() {
    let draco = gltf(|document| {
        let extension = json!({ "bufferView": 0, "attributes": { "POSITION": 0 } });
        document["meshes"][0]["primitives"][0]["extensions"] = json!({ "KHR_draco_mesh_compression": extension });
    });
    assert!(draco.unwrap_err().contains("Draco"));
    let meshopt = gltf(|document| {
        let extension = json!({ "buffer": 0, "byteLength": 48, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES" });
        document["bufferViews"][0]["extensions"] = json!({ "EXT_meshopt_compression": extension });
    });
    assert!(meshopt.unwrap_err().contains("meshopt"));
}

#[test]
fn a_gltf_file_with_a_bad_index_or_length_is_refused() {
    let changes = [
        ("/scenes/0/nodes/0", json!(7)),
        ("/nodes/0", json!({ "children": [0] })),
        ("/nodes/0/mesh", json!(7)),
        ("/meshes/0/primitives/0/indices", json!(0)),
        ("/accessors/0/count", json!(2)),
        ("/accessors/0/count", json!(5)),
        ("/accessors/0/componentType", json!(7)),
        ("/bufferViews/1/byteOffset", json!(u64::MAX)),
        ("/bufferViews/1/buffer", json!(7)),
    ];
    for (place, value) in changes {
        let error = gltf(|document| *document.pointer_mut(place).unwrap() = value).unwrap_err();
        assert!(error.starts_with("level.gltf: is damaged"), "{place}: {error}");
    }
}

#[test]
fn a_glb_file_is_read_whole_and_refused_when_cut_short() {
    let mut document = square();
    document["buffers"] = json!([{}]);
    let chunk = |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes(), kind, data].concat();
    let glb = [
        &b"glTF\x02\0\0\0\0\0\0\0"[..],
        &chunk(b"JSON", document.to_string().as_bytes()),
        &chunk(b"BIN\0", &square_buffer()),
    ]
    .concat();
    assert_eq!(normals(&Level::parse(glb.clone(), "level.glb").unwrap()), [Vec3::Z; 2]);
    assert!((0..glb.len()).all(|length| Level::parse(glb[..length].to_vec(), "level.glb").is_err()));
}

#[test]
fn a_skinned_mesh_is_posed_by_its_joints_and_not_by_its_own_node() {
    // The lower corners hang on the first joint, and the upper ones half on each.
    let weights = [[1.0, 0.0, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0]];
    let inverse = |y: f32| [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -y, 0.0, 1.0];
    let numbers = weights.concat().into_iter().chain(inverse(0.0)).chain(inverse(1.0));
    let bytes: Vec<u8> = numbers.flat_map(f32::to_le_bytes).chain([0, 1, 0, 0].repeat(4)).collect();
    let level = gltf(|document| {
        let mut add = |list: &str, value| document[list].as_array_mut().unwrap().push(value);
        add(
            "buffers",
            json!({ "uri": format!("data:;base64,{}", base64::engine::general_purpose::STANDARD.encode(&bytes)) }),
        );
        add("bufferViews", json!({ "buffer": 1, "byteLength": bytes.len() }));
        add("accessors", json!({ "bufferView": 2, "componentType": 5126, "count": 4, "type": "VEC4" }));
        add(
            "accessors",
            json!({ "bufferView": 2, "byteOffset": 64, "componentType": 5126, "count": 2, "type": "MAT4" }),
        );
        add(
            "accessors",
            json!({ "bufferView": 2, "byteOffset": 192, "componentType": 5121, "count": 4, "type": "VEC4" }),
        );
        document["meshes"][0]["primitives"][0]["attributes"] = json!({ "POSITION": 0, "WEIGHTS_0": 2, "JOINTS_0": 4 });
        document["skins"] = json!([{ "joints": [1, 2], "inverseBindMatrices": 3 }]);
        document["scenes"][0]["nodes"] = json!([0, 1]);
        document["nodes"] = json!([
            { "mesh": 0, "skin": 0, "translation": [100, 0, 0] },
            { "translation": [0, 0, 3], "children": [2] },
            { "translation": [0, 5, 0] },
        ]);
    });
    assert_eq!(
        level.unwrap().vertices(),
        [[0.0, 0.0, 3.0], [1.0, 0.0, 3.0], [0.0, 3.0, 3.0], [1.0, 3.0, 3.0]].map(Vec3::from)
    );
}

#[test]
fn morph_targets_count_by_the_weights_of_the_node_or_else_of_the_mesh() {
    let far_corner = |own: Value| {
        let level = gltf(|document| {
            document["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": 0 }]);
            document["meshes"][0]["weights"] = json!([0.5]);
            document["nodes"][0]["weights"] = own;
        });
        level.unwrap().vertices()[3]
    };
    assert_eq!([Value::Null, json!([2])].map(far_corner), [Vec3::new(1.5, 1.5, 0.0), Vec3::new(3.0, 3.0, 0.0)]);
}

#[test]
fn a_face_in_several_obj_groups_is_chosen_by_each_of_them_and_by_the_whole_line() {
    let level =
        obj(&format!("o old shed\ng front door\n{TRIANGLE}g wall\nf 1 2 3\ng ground navmesh\nf 1 2 3")).unwrap();
    let chosen =
        |pattern| level.shapes(&hulldown_levels::Import::new().nodes(pattern, hulldown_levels::Material::Door));
    for pattern in ["front", "door", "front door"] {
        let shapes = chosen(pattern).unwrap();
        assert_eq!((shapes.parts[0].name.as_deref(), crate::names(&shapes.groups)), (Some(pattern), vec!["wall"]));
    }
    assert!(chosen("old shed").unwrap().walls.is_none() && chosen("old").is_err());
}
