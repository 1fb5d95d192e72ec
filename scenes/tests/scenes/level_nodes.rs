//! Levels as they are exported: maps, skins, hints, and the nodes that a scene picks out.

use std::fs;

use base64::Engine;
use hulldown::{Explainer, FrameCapture, Vec3};
use hulldown_scenes::{Level, Scene, Simulation};
use serde_json::{Value, json};

use crate::levels::{corners, gltf, square};
use crate::start;

/// A box between two corners, in the format of Quake.
fn brush([x, y, z]: [i32; 3], [a, b, c]: [i32; 3], texture: &str) -> String {
    let faces = [
        [[x, 0, 0], [x, 1, 0], [x, 0, 1]],
        [[a, 0, 0], [a, 0, 1], [a, 1, 0]],
        [[0, y, 0], [0, y, 1], [1, y, 0]],
        [[0, b, 0], [1, b, 0], [0, b, 1]],
        [[0, 0, z], [1, 0, z], [0, 1, z]],
        [[0, 0, c], [0, 1, c], [1, 0, c]],
    ];
    let line =
        |face: [[i32; 3]; 3]| face.map(|[x, y, z]| format!("( {x} {y} {z} ) ")).concat() + texture + " 0 0 0 1 1\n";
    format!("{{\n{}}}\n", faces.map(line).concat())
}

fn entity(class: &str, brushes: &str) -> String {
    format!("// entity\n{{\n\"classname\" \"{class}\"\n{brushes}}}\n")
}

fn map(text: &str) -> Result<Level, String> {
    Level::parse(text.into(), "level.map").map_err(|error| error.to_string())
}

/// A guard on one side of a level and a fox on the other, after one tick.
fn across(file: &str, contents: &str, keys: &str) -> Result<Simulation, String> {
    let (folder, agents) = (
        tempfile::tempdir().unwrap(),
        "
        { name = 'guard', team = 1, position = [0.5, 0.5, 5], sight = { min_clarity = 0.01 } },
        { name = 'fox', team = 2, ball = 0.1, position = [0.5, 0.5, -5] }",
    );
    fs::write(folder.path().join(file), contents).unwrap();
    let text = format!("agent = [{agents}]\n[[obstacle]]\nname = 'level'\nmesh = '{file}'\n{keys}");
    let mut simulation =
        start(&Scene::parse(&text, folder.path().join("scene.toml")).map_err(|error| error.to_string())?);
    simulation.step();
    Ok(simulation)
}

fn sees(simulation: Result<Simulation, String>) -> bool {
    let simulation = simulation.unwrap();
    simulation.ai().target(simulation.agent("guard").unwrap()).is_some()
}

/// A level of one square between the two, in these nodes.
fn with_nodes(nodes: Value) -> String {
    let mut document = square();
    document["nodes"] = nodes;
    document.to_string()
}

#[test]
fn a_brush_is_a_closed_box_that_faces_outwards_however_the_file_is_saved() {
    let text = entity("worldspawn", &brush([-32, 0, 0], [32, 16, 96], "stone"));
    let level = map(&text).unwrap();
    let volume: f32 = corners(&level).iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum();
    assert_eq!((level.triangles().len(), volume.round()), (12, 64.0 * 16.0 * 96.0));
    let valve = text.replace(" 0 0 0 1 1", " [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1");
    for other in [valve, format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        assert_eq!(corners(&map(&other).unwrap()), corners(&level));
    }
}

#[test]
fn a_map_stands_upright_in_metres_and_its_triggers_and_tools_are_no_walls() {
    let wall = |texture| brush([0, 0, 0], [32, 8, 32], texture);
    assert!(!sees(across("a.map", &entity("worldspawn", &wall("stone")), "")));
    assert!(sees(across("a.map", &entity("worldspawn", &brush([0, 0, 0], [32, 8, 8], "stone")), "")));
    for text in [
        entity("worldspawn", &wall("clip")),
        entity("worldspawn", &wall("*water")),
        entity("trigger_once", &wall("stone")),
    ] {
        assert!(sees(across("a.map", &text, "")) && !sees(across("a.map", &text, "hints = false")), "{text}");
    }
}

#[test]
fn a_broken_map_is_refused_at_its_line_or_brush() {
    let text = entity("worldspawn", &brush([0; 3], [8; 3], "stone"));
    assert!(map(&text.replace("( 8 0 1 )", "( 8 0 oops )")).unwrap_err().starts_with("level.map:6:"));
    let open: Vec<_> = text.lines().filter(|line| !line.starts_with("( 8 0 0 )")).collect();
    assert!(map(&(open.join("\n") + "\n")).unwrap_err().contains("entity 0, brush 0: its faces do not close"));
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
fn hints_and_hidden_nodes_are_honoured_unless_the_scene_says_otherwise() {
    let hidden = json!({ "KHR_node_visibility": { "visible": false } });
    let cases = [
        (json!([{ "name": "wall", "mesh": 0 }]), false, false),
        (json!([{ "name": "wall-colonly", "mesh": 0 }]), false, false),
        (json!([{ "name": "floor-navmesh.001", "mesh": 0 }]), true, false),
        (json!([{ "name": "sketch-noimp", "children": [1] }, { "mesh": 0 }]), true, false),
        (json!([{ "extensions": hidden, "children": [1] }, { "mesh": 0 }]), true, false),
        (
            json!([{ "children": [1, 2] }, { "name": "crate-colonly" }, { "mesh": 0, "translation": [9, 0, 0] }]),
            false,
            true,
        ),
    ];
    for (nodes, with, without) in cases {
        let level = with_nodes(nodes);
        assert_eq!(["", "hints = false"].map(|keys| sees(across("a.gltf", &level, keys))), [with, without], "{level}");
    }
}

#[test]
fn a_scene_picks_nodes_to_omit_or_to_be_glass_foliage_or_a_door() {
    let level = with_nodes(json!([{ "name": "Gate 1", "children": [1] }, { "name": "leaf", "mesh": 0 }]));
    let with = |keys: &str| across("a.gltf", &level, keys);
    assert!(sees(with("nodes.omit = ['gate*']")) && sees(with("nodes.glass = ['leaf']")));
    assert_eq!(
        ["omit", "glass"].map(|key| with(&format!("nodes.{key} = ['leaf']")).unwrap().physics().colliders.len()),
        [2, 3]
    );
    assert!(
        sees(with("nodes = { foliage = ['leaf'], density = 1 }"))
            && !sees(with("nodes = { foliage = ['leaf'], density = 900 }"))
    );
    let door = "nodes.doors = ['Gate ?']\n";
    assert!(
        !sees(with(door)) && sees(with(&format!("{door}[[script]]\ndo = 'door'\nobstacle = 'Gate 1'\nstate = 'open'")))
    );
    assert!(with("nodes.omit = ['lef']").unwrap_err().contains("did you mean `leaf`?"));
}

#[test]
fn why_names_the_node_that_blocks_and_so_does_a_save() {
    let level = with_nodes(
        json!([{ "name": "shed", "mesh": 0, "translation": [9, 0, 0], "children": [1] }, { "name": "fence", "mesh": 0, "translation": [-9, 0, 0] }]),
    );
    let simulation = across("a.gltf", &level, "").unwrap();
    for simulation in [Simulation::load(&simulation.save().unwrap(), "a.save").unwrap(), simulation] {
        let [guard, fox] = ["guard", "fox"].map(|name| simulation.agent(name).unwrap());
        let why = Explainer::new().why(&simulation.frame(&mut FrameCapture::new()), guard, fox).unwrap();
        assert_eq!(why.blocked_by_node.as_deref(), Some("fence"));
    }
}
