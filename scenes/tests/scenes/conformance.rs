use hulldown_scenes::{BuiltIn, Scene};

use crate::{assert_holds, project, run, scene, scenes_in};

#[test]
fn the_pipeline_scenes_hold() {
    scenes_in("tests/conformance/pipeline").iter().for_each(assert_holds);
}

#[test]
fn the_targeting_scenes_hold() {
    scenes_in("tests/conformance/targeting").iter().for_each(assert_holds);
}

#[test]
fn the_scenes_of_rules_and_corner_cases_hold() {
    scenes_in("tests/conformance/rules").iter().for_each(assert_holds);
}

#[test]
fn the_driving_scenes_hold() {
    scenes_in("tests/conformance/driving").iter().for_each(assert_holds);
}

#[test]
fn the_perception_scenes_hold() {
    scenes_in("tests/conformance/perception").iter().for_each(assert_holds);
}

#[test]
fn the_fighting_scenes_hold() {
    scenes_in("tests/conformance/fighting").iter().for_each(assert_holds);
}

#[test]
fn every_built_in_scene_holds_without_warnings() {
    for built_in in BuiltIn::all() {
        let scene = built_in.scene().unwrap();
        assert_eq!(scene.warnings().next(), None);
        assert_holds(&scene);
    }
}

#[test]
fn the_sample_of_format_1_still_holds() {
    assert_holds(&Scene::load(project("tests/formats/scene-1.toml")).unwrap());
}

#[test]
fn an_agent_added_earlier_in_the_file_leaves_the_luck_of_others_alone() {
    let picks = |seed: u64, newcomer: &str| {
        let prey = (0..9).map(|n| format!("{{ name = 'prey {n}', team = 2, registered = true }},")).collect::<String>();
        let script = (1..9).map(|n| format!("{{ at = {n}, do = 'reassign', agent = 'wolf' }},")).collect::<String>();
        let hunter = "team = 1, target = { candidates = 'pool', selector = 'random' }";
        let newcomer = newcomer.replace("HUNTER", hunter);
        let text = format!(
            "tick_rate = 1\nseed = {seed}\nagent = [{newcomer}{{ name = 'wolf', {hunter} }}, {prey}]\nscript = [{script}]"
        );
        run(&scene(&text)).into_iter().filter(|record| record.text("agent") == Some("wolf")).collect::<Vec<_>>()
    };
    assert_eq!(picks(1, ""), picks(1, "{ name = 'cub', HUNTER },"));
    assert_ne!(picks(1, ""), picks(2, ""));
}

#[test]
fn tick_times_do_not_drift_at_any_rate() {
    for rate in [7, 30, 60, 144] {
        let scene = scene(&format!("tick_rate = {rate}"));
        let month = 30 * 24 * 3600;
        assert_eq!(scene.time_of(month * rate).as_nanos(), u128::from(month) * 1_000_000_000);
        assert!((month * rate..month * rate + 500).all(|tick| scene.tick_at(scene.time_of(tick)) == tick));
    }
    let mut simulation = crate::start(&scene("tick_rate = 30\nduration = 100"));
    crate::run_on(&mut simulation);
    assert_eq!(simulation.ai().clock().time().as_nanos(), 100_000_000_000);
}
