//! Real third-party levels, which lie beside the project.

use hulldown_levels::Level;
use hulldown_scenes::Scene;

use crate::{assert_holds, project, scenes_in};

fn level(name: &str) -> Level {
    Level::load(project("../shared/levels").join(name)).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
#[ignore = "needs ../shared"]
fn every_level_has_its_known_triangles() {
    let counts = [
        ("recast/dungeon.obj", 10_133),
        ("recast/nav_test.obj", 1612),
        ("recast/undulating.obj", 5202),
        ("dive/level.glb", 2245),
        ("godot/town_model.gltf", 30_477),
        ("sauerbraten/zdm2.glb", 58_772),
        ("gdquest/Terrain.glb", 6054),
        ("ecctrl/testMap.glb", 12_090),
        ("three-pathfinding/tower-small.glb", 3093),
        ("godot-tests/32678-respect-import-hints-with-empty.gltf", 2016),
        ("kenney/decoration-forest.glb", 2006),
        ("khronos/OrientationTest.glb", 524),
        ("khronos/OrientationTest.gltf", 524),
        ("khronos/BoxInterleaved.glb", 12),
        ("khronos/MeshPrimitiveModes.gltf", 16),
        ("khronos/TriangleWithoutIndices.gltf", 1),
        ("tinyobjloader/cube.obj", 12),
        ("tinyobjloader/cube-vertex-w-component.obj", 12),
        ("tinyobjloader/cube-vertexcol.obj", 12),
        ("tinyobjloader/issue-295-trianguation-failure.obj", 28),
        ("tinyobjloader/leading-decimal-dot-issue-201.obj", 1),
        ("tinyobjloader/leading-zero-in-exponent-notation-issue-210.obj", 1),
        ("tinyobjloader/line-prim.obj", 0),
    ];
    assert_eq!(counts.map(|(name, _)| (name, level(name).triangles().len())), counts);
    let reach =
        level("khronos/OrientationTest.gltf").vertices().iter().fold(0.0, |reach, v| v.abs().max_element().max(reach));
    assert!((reach - 5.331).abs() < 0.001, "{reach}");
}

#[test]
#[ignore = "needs ../shared"]
fn sight_lines_hold_on_real_levels() {
    scenes_in("../shared/conformance/levels").iter().for_each(assert_holds);
}

#[test]
#[ignore = "needs ../shared"]
fn a_guard_in_the_dungeon_sees_an_intruder_loses_it_round_a_corner_and_gives_up() {
    assert_holds(&Scene::load(project("tests/levels/dungeon.toml")).unwrap());
}
