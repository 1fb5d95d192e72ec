use serde_json::json;

use crate::Desk;

const GATE: &str = r#"tick_rate = 10
duration = 30
obstacle = [{ box = [30, 1, 8], position = [0, -0.5, 0] }]
agent = [
  { name = "guard", team = 1, position = [0, 1, 3], sight = { range = 3 }, awareness = {} },
  { name = "thief", team = 2, capsule = [0.3, 1.8], path = [{ at = 0, position = [-12, 0.9, 1] }, { at = 12, position = [12, 0.9, 1] }] },
]
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("gate.toml", GATE);
    desk
}

#[test]
fn a_route_is_printed_as_a_path_and_no_route_is_no_failure() {
    let desk = desk();
    let found = desk.json("audit gate.toml thief --to 12,0,-1 --json").remove(0);
    assert_eq!(found["route"][0], json!({ "at": 0.0, "position": [-12.0, 0.9, 1.0] }));
    assert!(desk.out("audit gate.toml thief --to -5,0,-1").contains("path = [\n  { at = 0, position = "));
    desk.write("gate.toml", &GATE.replace("range = 3", "range = 9"));
    let barred = desk.json("audit gate.toml thief --to 12,0,-1 --json").remove(0);
    assert_eq!(
        [&barred["route"], &barred["resolution"], &barred["barred"]["by"]],
        [&json!(null), &json!(0.5), &json!(["guard"])]
    );
    desk.assert_refused("audit gate.toml thief --to 12,0", "three numbers");
    desk.assert_refused("audit gate.toml -o gate.toml", "gate.toml");
}

#[test]
fn coverage_is_printed_and_drawn() {
    let desk = desk();
    let coverage = desk.json("audit gate.toml --json -o heat.png").remove(0);
    assert!(
        coverage["places"].as_array().expect("it is there").iter().any(|place| place["by"] == json!({ "guard": 1.0 }))
    );
    assert!(std::fs::read(desk.path("heat.png")).expect("it is there").starts_with(b"\x89PNG"));
    assert!(desk.out("audit gate.toml").contains("1 blind spot"));
}

#[test]
fn a_sweep_counts_detections() {
    let desk = desk();
    desk.out("sweep gate.toml --seeds 1 --set agent.guard.sight.range=1,9 --csv table.csv");
    let table = desk.read("table.csv");
    let column = |name| {
        let index =
            table.lines().next().expect("it is there").split(',').position(|own| own == name).expect("it is there");
        table
            .lines()
            .skip(1)
            .map(|row| row.split(',').nth(index).expect("it is there").parse::<f64>().ok())
            .collect::<Vec<_>>()
    };
    assert_eq!(column("detections"), [Some(0.0), Some(1.0)]);
    assert!(matches!(column("first_detection")[..], [None, Some(time)] if time > 2.0), "{table}");
}
