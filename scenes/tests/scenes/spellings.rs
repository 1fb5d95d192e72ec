//! Files as people write them give the same result as a clean one.

use std::fs;

use hulldown_scenes::Scene;

use crate::{project, refusal, run, scene};

fn sample() -> (std::path::PathBuf, String) {
    let path = project("tests/formats/scene-1.toml");
    let text = fs::read_to_string(&path).expect("the sample is there").replace("guard", "сторож 守衛");
    (path, text)
}

pub(crate) fn encodings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        windows.clone().into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

#[test]
fn byte_order_marks_line_ends_and_utf_16_change_nothing() {
    let (path, text) = sample();
    let clean = run(&Scene::parse(&text, &path).unwrap());
    assert!(clean.iter().any(|record| record.text("agent") == Some("сторож 守衛")));
    for bytes in encodings(&text) {
        assert_eq!(run(&Scene::from_bytes(bytes, &path).unwrap()), clean);
    }
    for bytes in encodings("name = 'x'\n\nseeed = 1") {
        assert_eq!(Scene::from_bytes(bytes, &path).unwrap_err().line(), Some(3));
    }
}

#[test]
fn a_legacy_encoding_is_refused_at_its_line() {
    let error = Scene::from_bytes(b"seed = 1\nname = 'caf\xe9'".to_vec(), "scene.toml").unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(2), Some(12)));
    assert!(error.cause().ends_with("save the file as UTF-8"), "{error}");
    let unmarked = "seed = 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Scene::from_bytes(unmarked, "scene.toml").unwrap_err().cause(), error.cause());
}

#[test]
fn letter_case_in_values_changes_nothing() {
    let (path, text) = sample();
    let words = ["random", "sentry", "pool", "threat", "dying", "noise", "taunt", "target_found", "filtered", "search"];
    let mut shouted = text.replace("by = \"fox", "by = \"Fox").replace("ramp.obj", ".\\\\RAMP.OBJ");
    for word in words {
        assert!(text.contains(&format!("\"{word}\"")), "{word}");
        shouted = shouted.replace(&format!("\"{word}\""), &format!("\"{}\"", word.to_uppercase()));
    }
    let shouted = Scene::parse(&shouted, &path).unwrap();
    assert_eq!(run(&shouted), run(&Scene::parse(&text, &path).unwrap()));
    crate::assert_holds(&shouted);
}

#[test]
fn a_name_that_could_mean_two_agents_is_refused() {
    let text = "agent = [{ name = 'fox' }, { name = 'Fox' }, { name = 'dog', fight_only = 'FOX' }]";
    assert!(refusal(text).contains("`FOX` is ambiguous"));
    assert_eq!(scene(&text.replace("FOX", "Fox")).agents().len(), 3);
}

#[test]
fn defaults_merge_one_level_deep_and_false_removes_them() {
    crate::assert_holds(&scene(
        r#"
        duration = 1
        defaults = { team = 1, ball = 9, velocity = [0, 1, 0], sight = { range = 5, fov = 90 }, brain = "sentry" }
        agent = [
          { name = "merged", box = [1, 1, 1], velocity = false, sight = { range = 50 } },
          { name = "blind", ball = false, sight = false, brain = false, path = [{ position = [1, 0, 0] }] },
          { name = "ahead", team = 2, position = [0, 0, -40] },
          { name = "behind", team = 2, position = [0, 0, 20] },
        ]
        expect = [
          { agent = "merged", sensed = ["ahead"], position = [0, 0, 0] },
          { agent = "blind", sensed = [], state = false, position = [1, 0, 0] },
          { agent = "ahead", position = [0, 1, -40], state = "idle", at = 1 },
        ]
        "#,
    ));
}

#[test]
fn a_long_file_reads_as_a_short_one_does() {
    let padding = format!("# {}\n", "-".repeat(3000));
    let agents = (0..200)
        .map(|n| format!("[[agent]]\nname = 'a{n}'\nteam = {}\nposition = [{n}, 0, 0]\n[agent.target]\nPAD", n % 2));
    let agents: String = agents.collect();
    let endings = [
        "[defaults]\nsight = { range = 2 }",
        "[[obstacle]]\nball = 1\nPAD[[obstacle]]\nball = 2\n[agent.sight]",
        "[[agent]]\nname = '''\n[[agent]]\n'''",
    ];
    for ending in endings {
        let text = format!("duration = 0\n[threat.presets.a]\n{agents}{ending}\n");
        assert_eq!(run(&scene(&text.replace("PAD", &padding))), run(&scene(&text.replace("PAD", "\n"))));
    }
    let error = refusal(&format!("{}[[agent]]\nnmae = 'x'", agents.replace("PAD", &padding)));
    assert!(error.starts_with("scene.toml:1202:1: unknown key `nmae`"), "{error}");
    assert!(refusal(&format!("[pool]\n{}[pool]", agents.replace("PAD", &padding))).contains("duplicate"));
}
