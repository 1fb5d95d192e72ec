use serde_json::json;

use crate::{Desk, YARD};

#[test]
fn the_verdict_is_the_first_that_applies() {
    let desk = Desk::new();
    let others = "{ name = 'friend', team = 1, position = [-99, 0, 0] }, { name = 'far', position = [-99, 0, 0] },\n\
                  { name = 'aside', position = [0, 0, 9] }, { name = \"fox\"";
    desk.write("yard.toml", &YARD.replace("{ name = \"fox\"", others));
    let cases = [
        ("friend --at 0", json!(["filtered", 98.5, 180.0, 0.0, null])),
        ("far --at 0", json!(["out_of_range", 98.5, 180.0, 0.0, null])),
        ("aside --at 0", json!(["outside_cone", 8.5, 90.0, 0.0, null])),
        ("fox --at 0.91", json!(["blocked", 14.5, 0.0, 0.0, "wall"])),
        ("fox --at 0.9", json!(["sensed", 4.5, 0.0, 1.0, null])),
    ];
    for (question, expected) in cases {
        let answer = desk.json(&format!("why yard.toml guard {question} --json")).remove(0);
        let rounded = |key: &str| answer[key].as_f64().map(|number| (number * 100.0).round() / 100.0);
        let got = json!([
            answer["verdict"],
            rounded("distance"),
            rounded("angle"),
            rounded("exposure"),
            answer["blocked_by"]
        ]);
        assert_eq!(got, expected, "{question}");
    }
}

#[test]
fn a_recording_gives_the_same_answers_as_its_scene() {
    let desk = Desk::new();
    desk.out("run yard.toml --record yard.mcap");
    for question in ["--at 0", "--at 1", "--at 3.05 --json", "--at 8"] {
        let ask = |source: &str| desk.out(&format!("why {source} guard Fox {question}"));
        assert_eq!(ask("yard.mcap"), ask("yard.toml"));
    }
    for source in ["yard.toml", "yard.mcap"] {
        desk.assert_refused(&format!("why {source} gaurd fox"), "did you mean `guard`?");
        desk.assert_refused(&format!("why {source} guard fox --at 9"), "ends at 8 s, before 9 s");
    }
}

#[test]
fn a_clue_and_a_noise_are_explained_alike_from_a_scene_and_its_recording() {
    let desk = Desk::new();
    desk.out("run night --duration 12 --record night.mcap");
    for (question, verdict, words) in [
        ("doorman burglar --at 5", "too_faint", "× hedge"),
        ("watchman footprints --at 11", "outside_cone", "watchman turned"),
        ("sergeant glass --at 10", "noticed", "The way round is"),
        ("watchman noise --at 10", "too_faint", "m short"),
    ] {
        let ask = |source: &str| desk.out(&format!("why {source} {question}"));
        assert!(ask("night").contains(words) && ask("night") == ask("night.mcap"), "{}", ask("night"));
        let answer = desk.json(&format!("why night {question} --json")).remove(0);
        assert!(answer["verdict"] == verdict && answer["flips"][0].is_string(), "{answer}");
    }
    desk.assert_refused("why night doorman glass --at 3", "(nor is it a clue or a noise at 3 s)");
    desk.assert_refused("why night doorman noise --at 3", "there is no noise in the second up to 3 s");
}
