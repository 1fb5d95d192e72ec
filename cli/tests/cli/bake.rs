//! `hulldown bake`, and starting from what it wrote.

use crate::{Desk, Value};

const STREET: &str = r#"duration = 3
obstacle = [{ box = [40, 1, 40], position = [0, -0.5, 0] }, { box = [1, 3, 9], position = [0, 1.5, 0] }]
agent = [{ name = "guard", character = {}, position = [-3, 1, 0], patrol = [[3, 0, 0]] }]
"#;

#[test]
fn a_run_from_a_baked_navmesh_is_the_same_as_one_that_builds_its_own() {
    let desk = Desk::new();
    desk.write("street.toml", STREET);
    assert!(desk.out("bake street.toml --out street.navmesh").contains("tiles for a radius of 0.25 m"));
    let built = desk.out("run street.toml --json --status");
    assert_eq!(desk.out("run street.toml --json --status --navmesh street.navmesh"), built);
    desk.out("bake street.toml --out street.navmesh");

    desk.write(
        "both.toml",
        &STREET.replace("agent = [", "agent = [{ name = 'car', vehicle = 'car', position = [9, 1, 9] }, "),
    );
    assert_eq!(desk.out("bake both.toml -o both.navmesh").lines().count(), 2);
    desk.out("run both.toml --quiet --navmesh both-1.navmesh --navmesh both-2.navmesh");
    desk.assert_refused("run street.toml --navmesh both-1.navmesh", "baked for another size");
}

#[test]
fn baking_replaces_nobodys_work_and_says_why_it_cannot_be_done() {
    let desk = Desk::new();
    desk.write("street.toml", STREET);
    desk.assert_refused("bake street.toml --out yard.toml", "is not a navmesh that hulldown wrote");
    desk.assert_refused("bake yard.toml --out yard.navmesh", "has no person or vehicle");
    desk.assert_refused("run street.toml --navmesh yard.toml", "not a baked navmesh");
    desk.assert_refused("run street.toml --navmesh nothing", "there is no such file");
}

#[test]
fn stats_give_the_first_tick_as_the_load_and_leave_it_out_of_the_worst() {
    let desk = Desk::new();
    desk.write("street.toml", STREET);
    desk.out("run street.toml --quiet --duration 0 --stats stats.json");
    let stats: Value = serde_json::from_str(&desk.read("stats.json")).unwrap();
    assert!(stats["load_ms"].as_f64() > Some(0.0) && stats["worst_tick"].is_null(), "{stats}");
    assert_eq!(stats["worst_ms"]["tick"], 0.0);
}
