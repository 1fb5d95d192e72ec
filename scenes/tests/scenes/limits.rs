use hulldown_scenes::{Level, Scene, Simulation};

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
    ];
    for (text, words) in cases {
        let error = refusal(&text);
        assert!(error.contains(words), "{error}");
    }
    let gltf = r#"{ "asset": { "version": "2.0" }, "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "componentType": 5126, "count": 4000000000, "type": "VEC3" }] }"#;
    assert!(Level::parse(gltf.into(), "level.gltf").unwrap_err().cause().contains("limit of 4000000 triangles"));
}
