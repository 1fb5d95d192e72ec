//! An audit takes every way that the body can take, and says when it cannot tell.

use hulldown_scenes::{Audit, AuditOptions, Scene, WayPast};

use crate::{assert_holds, project, scene, verdicts};

/// A corridor along X, 4 m wide, with a thief at one end.
fn corridor(duration: f32, obstacles: &str, more: &str) -> String {
    format!(
        "tick_rate = 20
        duration = {duration}
        obstacle = [
          {{ box = [30, 1, 6], position = [0, -0.5, 0] }},
          {{ box = [30, 6, 1], position = [0, 3, 2.5] }}, {{ box = [30, 6, 1], position = [0, 3, -2.5] }},
          {obstacles}
        ]
        {more}
        [[agent]]\nname = 'thief'\nteam = 2\nposition = [-12, 0.9, 0]\ncharacter = {{}}\n"
    )
}

/// It looks across the whole corridor.
const GUARD: &str = "[[agent]]\nname = 'guard'\nteam = 1\nball = 0.1\nposition = [0, 1.5, 1.8]\nsight = { range = 5 }";
const FAR_END: [f32; 3] = [12.0, 0.0, 0.0];

fn way(text: &str, to: [f32; 3]) -> WayPast {
    let options = AuditOptions::new().agent("thief").to(to);
    Audit::new(&scene(text), &options).unwrap().finish().unwrap().way_past.unwrap()
}

#[track_caller]
fn assert_passes(text: &str, to: [f32; 3]) -> WayPast {
    let way = way(text, to);
    assert!(way.route.is_some(), "{way}");
    way
}

#[track_caller]
fn assert_barred(text: &str, to: [f32; 3], cause: &str) {
    let way = way(text, to);
    assert!(way.barrier.as_ref().is_some_and(|it| it.is_conclusive && it.cause.contains(cause)), "{way}");
}

/// Why `way_past = false` fails.
#[track_caller]
fn false_comfort(text: &str) -> String {
    let expect = "[[expect]]\nagent = 'thief'\nto = [12, 0, 0]\nway_past = false";
    verdicts(&scene(&format!("{text}{expect}")))[0].failure().expect("it must not hold").to_string()
}

/// The thief starts on a platform of some height, which fills the corridor's west half.
fn from_platform(height: f32, obstacles: &str, more: &str) -> String {
    let platform = format!("{{ box = [15, {height}, 4], position = [-7.5, {}, 0] }}, {obstacles}", height / 2.0);
    corridor(20.0, &platform, more).replace("[-12, 0.9, 0]", &format!("[-12, {}, 0]", height + 0.9))
}

#[test]
fn the_scenes_of_drops_and_hatches_hold() {
    for name in ["defaults/audit-drop", "defaults/audit-hatch", "bodies/locked-hatch"] {
        assert_holds(&Scene::load(project(&format!("tests/conformance/faults/{name}.toml"))).unwrap());
    }
}

#[test]
fn a_scene_that_is_too_short_proves_nothing_and_says_how_long_it_must_be() {
    let failure = false_comfort(&corridor(3.0, "", ""));
    assert!(failure.contains("the scene is too short") && failure.contains("about 7 s"), "{failure}");
    assert_passes(&corridor(7.0, "", ""), FAR_END);
    assert!(false_comfort(&corridor(3.0, "", GUARD)).contains("too short"));
    assert!(false_comfort(&(corridor(10.0, "", "") + "spawn_at = 8\n")).contains("too short"));
    assert_barred(&corridor(7.0, "", GUARD), FAR_END, "watched by guard");
}

#[test]
fn a_locked_door_is_proof_however_short_the_scene() {
    let gate = "{ name = 'gate', box = [0.1, 6, 4], position = [-9, 3, 0], door = 'locked' }";
    assert_barred(&corridor(2.0, gate, ""), FAR_END, "gate is in the way");
}

#[test]
fn a_start_without_a_floor_proves_nothing() {
    let text = corridor(9.0, "", GUARD).replace("[-12, 0.9, 0]", "[-25, 0.9, 0]");
    assert!(false_comfort(&text).contains("starts where it has no floor"));
}

#[test]
fn it_drops_from_a_ledge_of_any_height_but_not_through_a_fence() {
    for height in [0.5, 1.3, 3.5] {
        assert_passes(&from_platform(height, "", ""), FAR_END);
        let fence = format!("{{ box = [0.1, 1, 4], position = [-0.05, {}, 0] }}", height + 0.5);
        assert_barred(&from_platform(height, &fence, ""), FAR_END, "no ground");
    }
}

#[test]
fn it_gets_down_a_slope_and_steps_that_it_could_not_climb() {
    let slope = "{ box = [4, 4, 4], rotation = [0, 0, 30], position = [-0.73, 0.27, 0] }";
    let steps = "{ box = [0.4, 2, 4], position = [0.2, 1, 0] }, { box = [0.4, 1, 4], position = [0.6, 0.5, 0] }";
    for way_down in [slope, steps] {
        assert_passes(&from_platform(3.0, way_down, ""), FAR_END);
        let from_below = from_platform(3.0, way_down, "").replace("[-12, 3.9, 0]", "[12, 0.9, 0]");
        assert_barred(&from_below, [-12.0, 3.0, 0.0], "no ground");
    }
}

#[test]
fn it_is_seen_as_it_falls() {
    let slit = "[[agent]]\nname = 'guard'\nteam = 1\nball = 0.05\nposition = [0.6, 2.4, 1.9]\nsight = { range = 4 }";
    assert_barred(&from_platform(3.5, "", slit), FAR_END, "watched by guard");
}

/// A storey over the whole corridor, with a hatch in its middle. The thief starts on top.
fn over_a_hatch(state: &str, more: &str) -> String {
    let storey = format!(
        "{{ box = [14.4, 0.3, 4], position = [-7.8, 2.85, 0] }}, {{ box = [14.4, 0.3, 4], position = [7.8, 2.85, 0] }},
        {{ box = [1, 8, 6], position = [-14.5, 4, 0] }}, {{ box = [1, 8, 6], position = [14.5, 4, 0] }},
        {{ name = 'hatch', box = [1.2, 0.1, 4], position = [0, 2.95, 0], door = '{state}' }}"
    );
    corridor(25.0, &storey, more).replace("[-12, 0.9, 0]", "[-12, 3.9, 0]")
}

#[test]
fn it_falls_through_a_hatch_that_it_can_open_and_walks_over_one_that_it_cannot() {
    assert_passes(&over_a_hatch("open", ""), FAR_END);
    assert_eq!(assert_passes(&over_a_hatch("shut", ""), FAR_END).doors[0].1, "hatch");
    assert_barred(&over_a_hatch("locked", ""), FAR_END, "hatch is in the way");
    assert!(assert_passes(&over_a_hatch("locked", ""), [12.0, 3.0, 0.0]).doors.is_empty());
}

#[test]
fn a_ladder_is_closed_while_its_hatch_is_locked_and_to_one_who_may_not_use_ladders() {
    let climb = |state, more: &str| {
        let ladder = format!("link = [{{ kind = 'ladder', from = [0, 0, 0], to = [1.2, 3, 0] }}]\n{more}");
        over_a_hatch(state, &ladder).replace("[-12, 3.9, 0]", "[-12, 0.9, 0]")
    };
    let upstairs = [6.0, 3.0, 0.0];
    assert_eq!(assert_passes(&climb("shut", ""), upstairs).doors[0].1, "hatch");
    assert_barred(&climb("locked", ""), upstairs, "hatch is in the way");
    let cannot_open = climb("shut", "").replace("character = {}", "character = { opens_doors = false }");
    assert_barred(&cannot_open, upstairs, "hatch is in the way");
    assert_barred(&(climb("open", "") + "forbidden = ['ladder']"), upstairs, "no ground");
    let later = climb("locked", "script = [{ at = 16, do = 'door', obstacle = 'hatch', state = 'open' }]");
    assert!(assert_passes(&later, upstairs).route.unwrap().last().unwrap().at > 18.0);
}

#[test]
fn it_crosses_a_bridge_only_while_that_is_there() {
    let chasm = |bridge: &str, script: &str| {
        let banks = format!(
            "{{ box = [13, 1, 6], position = [-8.5, -0.5, 0] }}, {{ box = [13, 1, 6], position = [8.5, -0.5, 0] }},
            {{ name = 'bridge', box = [4, 1, 2], position = [0, -0.5, 0], {bridge} }},"
        );
        corridor(20.0, "", script).replace("{ box = [30, 1, 6], position = [0, -0.5, 0] },", &banks)
    };
    let removed_at = |at: f32| chasm("", &format!("script = [{{ at = {at}, do = 'remove', obstacle = 'bridge' }}]"));
    assert_passes(&removed_at(15.0), FAR_END);
    assert_barred(&removed_at(1.0), FAR_END, "the floor is not there");
    assert!(assert_passes(&chasm("spawn_at = 10", ""), FAR_END).route.unwrap().last().unwrap().at > 12.0);
}

#[test]
fn it_crouches_under_a_beam_that_leaves_room_for_that() {
    for depth in [0.1, 3.0] {
        let beam = |gap: f32| format!("{{ box = [{depth}, 4, 4], position = [0, {}, 0] }}", gap + 2.0);
        // To creep all the way would take 24 s.
        let way = assert_passes(&corridor(12.0, &beam(1.3), ""), FAR_END);
        assert!(matches!(way.crouches[..], [[from, to]] if to - from > depth && to - from < depth + 3.0), "{way:?}");
        assert_barred(&corridor(12.0, &beam(0.9), ""), FAR_END, "no ground");
        let as_a_shape = corridor(12.0, &beam(1.3), "").replace("character = {}", "capsule = [0.3, 1.8]");
        assert_barred(&as_a_shape, FAR_END, "no ground");
    }
    let gate = "{ name = 'gate', box = [0.1, 4, 4], position = [0, 3.3, 0], door = 'locked' }";
    assert_eq!(assert_passes(&corridor(12.0, gate, ""), FAR_END).crouches.len(), 1);
}

#[test]
fn it_creeps_behind_a_low_wall_and_runs_where_nobody_looks() {
    let wall = |height: f32| format!("{{ box = [14, {height}, 0.2], position = [0, {}, 0] }}", height / 2.0);
    let way = assert_passes(&corridor(18.0, &wall(1.25), GUARD), FAR_END);
    assert!(!way.crouches.is_empty() && way.speed == 4.5, "{way:?}");
    assert_barred(&corridor(18.0, &wall(0.6), GUARD), FAR_END, "watched by guard");
    // There is time to run past, but not to creep.
    assert!(false_comfort(&corridor(8.0, &wall(1.25), GUARD)).contains("too short"));
}

#[test]
fn it_creeps_past_one_who_would_hear_it_walk() {
    let listener = GUARD.replace("sight = { range = 5 }", "hearing = { range = 40 }");
    assert!(!assert_passes(&corridor(30.0, "", &listener), FAR_END).crouches.is_empty());
}

#[test]
fn coverage_without_a_watcher_is_an_error() {
    let refusal = |more: &str, options: AuditOptions| {
        Audit::new(&scene(&corridor(1.0, "", more)), &options).unwrap().finish().unwrap_err().to_string()
    };
    assert!(refusal("", AuditOptions::new()).contains("nobody watches"));
    for guard in [GUARD.replace("team = 1", "team = 2"), GUARD.replace("sight", "hearing")] {
        assert!(refusal(&guard, AuditOptions::new().agent("thief")).contains("no living opponent of `thief`"));
    }
    let unwatched = corridor(1.0, "", "") + "[[expect]]\nposition = [0, 0, 0]\nwatched_at_most = 0";
    assert!(verdicts(&scene(&unwatched))[0].failure().unwrap().to_string().contains("nobody watches"));
}
