use hulldown_levels::Level;
use hulldown_scenes::{Scene, Simulation};

use crate::refusal;

#[test]
fn a_file_beyond_its_limit_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let huge = |name: &str| {
        let path = folder.path().join(name);
        std::fs::File::create(&path).unwrap().set_len(513 << 20).unwrap();
        path
    };
    assert_eq!(Scene::load(huge("scene.toml")).unwrap_err().cause(), "is larger than the limit of 64 MiB");
    assert_eq!(Level::load(huge("level.glb")).unwrap_err().cause(), "is larger than the limit of 256 MiB");
    assert_eq!(Simulation::read(huge("game.save")).unwrap_err().cause(), "is larger than the limit of 512 MiB");
}

#[test]
fn a_small_file_that_asks_for_too_much_is_refused() {
    let deep = |open: &str, close: &str, depth| format!("x = {}1{}", open.repeat(depth), close.repeat(depth));
    let cases = [
        ("duration = 1e8".to_owned(), "beyond the limit of 1000000000 ticks"),
        ("[[obstacle]]\nheightfield = { size = [1, 1], cells = 4294967295 }".to_owned(), "limit of 4000000"),
        (deep("[", "]", 70), "nested deeper than the limit of 64"),
        (deep("{ x = ", " }", 100_000), "nested deeper than the limit of 64"),
        (format!("{}x = 1", "x.".repeat(100_000)), "nested deeper than the limit of 64"),
        (format!("name = 'x'\nagent = [{}]", "{},".repeat(2_000_000)), "beyond the limit"),
        ("[[script]]\n".repeat(250_001), "more `script` entries than the limit of 250000"),
        (
            format!(
                "defaults.path = [{}]\n{}",
                "{ at = 0, position = [0, 0, 0] },".repeat(2000),
                "[[agent]]\n".repeat(2000)
            ),
            "values in `defaults` times agents are beyond the limit",
        ),
    ];
    for (text, words) in cases {
        let error = refusal(&text);
        assert!(error.contains(words), "{error}");
    }
    let gltf = r#"{ "asset": { "version": "2.0" }, "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "componentType": 5126, "count": 4000000000, "type": "VEC3" }] }"#;
    assert!(Level::parse(gltf.into(), "level.gltf").unwrap_err().cause().contains("limit of 4000000 triangles"));
}

#[test]
fn vertices_that_no_face_uses_count_at_each_scale() {
    let folder = tempfile::tempdir().unwrap();
    let cloud = format!("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n{}", "v 1 1 1\n".repeat(30_000));
    std::fs::write(folder.path().join("cloud.obj"), cloud).unwrap();
    let text: String = (1..500).map(|scale| format!("[[obstacle]]\nmesh = 'cloud.obj'\nscale = {scale}\n")).collect();
    let error = Scene::parse(&text, folder.path().join("scene.toml")).unwrap_err();
    assert_eq!(error.cause(), "the scene has more triangles than the limit of 4000000");
}
