//! Levels as they are exported: maps, hints, and the nodes that a scene picks out.

use std::fs;
use std::sync::Arc;

use base64::Engine;
use hulldown::{Explainer, FrameCapture, Vec3};
use hulldown_scenes::{Scene, Simulation};
use serde_json::{Value, json};

use crate::start;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n";

/// A unit square's corners, then the indices 0, 1, 2, 3 as bytes.
fn square_buffer() -> Vec<u8> {
    let numbers = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0];
    numbers.into_iter().flat_map(f32::to_le_bytes).chain(0..4).collect()
}

fn square() -> Value {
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
            true,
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

#[test]
fn a_gltf_buffer_is_found_by_its_escaped_name_and_counts_as_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let (level, buffer) = (folder.path().join("Stadt.GLTF"), folder.path().join("große Stadt.bin"));
    let mut document = square();
    document["buffers"] = json!([{ "uri": "gro%C3%9Fe%20Stadt.bin" }]);
    fs::write(&level, document.to_string()).unwrap();
    assert!(Scene::load(&level).unwrap_err().cause().contains("needs a buffer, but there is no file"));
    fs::write(&buffer, square_buffer()).unwrap();
    assert_eq!(Scene::load(&level).unwrap().files(), [&level, &buffer]);
}

#[test]
fn a_mesh_is_loaded_once_however_it_is_named_and_scaled_as_written() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("My Levels")).unwrap();
    fs::write(folder.path().join("My Levels/Sail.OBJ"), format!("{TRIANGLE}f 1 1 2\n")).unwrap();
    let text = r"obstacle = [
        { mesh = 'My Levels/Sail.OBJ' },
        { mesh = '.\my levels\sail.obj', yaw = 30 },
        { mesh = 'My Levels/Sail.OBJ', scale = [-3, 1, 1], up = 'Z' },
    ]";
    let scene = Scene::parse(text, folder.path().join("scene.toml")).unwrap();
    assert_eq!(scene.levels().iter().map(|level| level.triangles().len()).collect::<Vec<_>>(), [2]);
    let simulation = start(&scene);
    let shapes: Vec<_> = simulation.physics().colliders.iter().map(|(_, collider)| collider.shared_shape()).collect();
    assert!(Arc::ptr_eq(&shapes[0].0, &shapes[1].0));
    let turned = shapes[2].as_trimesh().unwrap();
    assert_eq!(turned.vertices(), [Vec3::ZERO, Vec3::new(-3.0, 0.0, 0.0), Vec3::new(0.0, 0.0, -2.0)]);
    assert_eq!(turned.triangles().map(|triangle| triangle.normal()).collect::<Vec<_>>(), [Some(Vec3::Y)]);
}

#[test]
fn a_level_of_lines_alone_loads_and_says_that_it_has_no_faces() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("wire.obj"), TRIANGLE.replace('f', "l")).unwrap();
    let scene = Scene::load(folder.path().join("wire.obj")).unwrap();
    assert!(scene.warnings().next().unwrap().cause().contains("has no faces (0 triangles)"));
    assert!(start(&scene).physics().colliders.is_empty());
}

#[test]
fn what_a_file_marks_as_no_plain_wall_goes_where_its_obstacle_goes() {
    let curtain = entity("func_illusionary", &brush([0, 0, 0], [32, 8, 32], "cloth"));
    let text =
        entity("worldspawn", &(brush([64, 0, 0], [96, 8, 32], "stone") + &brush([-32, 0, 0], [-8, 8, 32], "clip")))
            + &curtain;
    let with = |keys: &str| across("a.map", &text, keys);
    let solids = |keys| {
        with(keys)
            .unwrap()
            .physics()
            .colliders
            .iter()
            .filter(|(_, it)| it.parent().is_none() && !it.is_sensor())
            .count()
    };
    assert!(!sees(with("")) && sees(with("blocks_sight = false")) && sees(with("solid = false")));
    assert!(!sees(with("door = 'shut'")) && sees(with("door = 'open'")));
    let remove = "[[script]]\ndo = 'remove'\nobstacle = 'level'";
    let lift = "[[script]]\ndo = 'move'\nobstacle = 'level'\nposition = [0, 9, 0]";
    assert!(sees(with(remove)) && sees(with(lift)));
    assert_eq!(["", "solid = false", remove].map(solids), [2, 0, 0]);
    assert_eq!(with(lift).unwrap().scene().command_count(), 1);
}

#[test]
fn a_convention_turns_a_map_as_its_importer_does() {
    // Each of these stands between the two under one convention only.
    let walls = [([0, 0, 0], [32, 8, 32]), ([0, -32, 0], [8, 0, 32]), ([-16, 8, 0], [-8, 32, 32])];
    let keys = ["", "convention = 'bevy_trenchbroom'", "convention = 'func_godot'"];
    let hides = walls.map(|(from, to)| {
        keys.map(|keys| !sees(across("a.map", &entity("worldspawn", &brush(from, to, "stone")), keys)))
    });
    assert_eq!(hides, [[true, false, false], [false, true, false], [false, false, true]]);
    assert!(across("a.obj", TRIANGLE, keys[1]).unwrap_err().contains("only a .map takes"));
}

#[test]
fn a_wall_that_does_not_close_is_a_warning_of_the_scene() {
    let open = brush([0; 3], [8; 3], "stone").replace("( 8 0 1 )", "( 8 0 0 )");
    let simulation = across("a.map", &entity("worldspawn", &(brush([0; 3], [8; 3], "stone") + &open)), "").unwrap();
    assert!(simulation.scene().warnings().next().unwrap().cause().contains("a.map:12:1: entity 0, brush 1"));
}

#[test]
fn a_save_keeps_colliders_and_clip_brushes() {
    for name in ["physics-box", "clip-stops", "illusionary"] {
        let scene = Scene::load(crate::project(&format!("tests/conformance/faults/levels/{name}.toml"))).unwrap();
        let mut loaded = Simulation::load(&start(&scene).save().unwrap(), "a.save").unwrap();
        assert_eq!(crate::run_on(&mut loaded), crate::run(&scene), "{name}");
    }
}
