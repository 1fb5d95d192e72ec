//! Coverage, the way past, and warnings about where agents stand.

use hulldown::Vec3;
use hulldown_scenes::{Audit, AuditOptions, AuditReport, WayPast};

use crate::{assert_holds, refusal, run, scene, start, verdicts};

/// A corridor along X, 4 m wide and closed at both ends, with a thief at one of them.
const CORRIDOR: &str = "
tick_rate = 20
duration = 30
obstacle = [
  { name = 'floor', box = [30, 1, 6], position = [0, -0.5, 0] },
  { box = [30, 4, 1], position = [0, 2, 2.5] }, { box = [30, 4, 1], position = [0, 2, -2.5] },
  # more
]
[[agent]]
name = 'thief'
team = 2
position = [-12, 0.9, 0]
character = { footsteps = 0 }
";
/// It looks across the whole corridor.
const GUARD: &str = "
[[agent]]
name = 'guard'
team = 1
ball = 0.2
position = [0, 1.5, 1.8]
sight = { range = 6, fov = 200 }
";

fn audit(text: &str, options: AuditOptions) -> AuditReport {
    Audit::new(&scene(text), &options).unwrap().finish().unwrap()
}

fn way(text: &str, detected: bool) -> WayPast {
    audit(text, AuditOptions::new().agent("thief").to([12.0, 1.7, 0.0]).detected(detected)).way_past.unwrap()
}

/// The events of a run in which the thief is a capsule on that route.
fn replay(text: &str, way: &WayPast) -> String {
    let points = way.route.iter().flatten().map(|it| format!("{{ at = {}, position = {} }},", it.at, it.position));
    let body = format!("capsule = [0.3, 1.8]\npath = [{}]", points.collect::<String>());
    run(&scene(&text.replace("character = { footsteps = 0 }", &body)))
        .iter()
        .map(|it| format!("{}\n", serde_json::json!(it)))
        .collect()
}

#[test]
fn coverage_agrees_with_putting_somebody_there() {
    for seed in 0..4_u32 {
        let at = |salt: u32| (seed * 7 + salt).wrapping_mul(2_654_435_761) as f32 / u32::MAX as f32 * 12.0 - 6.0;
        let yard = format!(
            "duration = 0.1\nambient = 0.05\nlight = [{{ position = [{}, 3, {}], range = 9 }}]
            obstacle = [{{ box = [20, 1, 20], position = [0, -0.5, 0] }}, {{ box = [3, 3, 1], yaw = 30, position = [{}, 1.5, -3] }},
              {{ ball = 1.5, density = 2, position = [{}, 1, -5] }}]
            [[agent]]\nname = 'guard'\nteam = 1\nposition = [0, 1.6, 4]\nsight = {{ range = 12, fov = 100, min_clarity = 0.1 }}\n",
            at(1), at(2), at(3), at(4)
        );
        let thief = |name: &str, at: Vec3| {
            format!("[[agent]]\nname = '{name}'\nteam = 2\ncapsule = [0.3, 1.8]\nposition = {at}\n")
        };
        let spots =
            audit(&(yard.clone() + &thief("thief", Vec3::new(8.0, 0.9, 8.0))), AuditOptions::new().agent("thief"))
                .coverage
                .spots;
        let crowd: String =
            spots.iter().enumerate().map(|(n, spot)| thief(&format!("n{n}"), spot.position + Vec3::Y * 0.9)).collect();
        let mut simulation = start(&scene(&(yard + &crowd)));
        simulation.step();
        let frame = simulation.frame(&mut hulldown::FrameCapture::new());
        let is_seen = |n: usize| frame.agents[0].senses(frame.agents[n + 1].id).is_some();
        let wrong: Vec<_> = spots.iter().enumerate().filter(|(n, spot)| is_seen(*n) != (spot.watched > 0.0)).collect();
        assert!(wrong.is_empty() && (0..spots.len()).filter(|&n| is_seen(n)).count() > 20, "seed {seed}: {wrong:?}");
    }
}

#[test]
fn a_place_is_watched_for_as_long_as_the_guard_faces_it_and_the_rest_are_blind_spots() {
    let turn = "[[script]]\nat = 7.5\ndo = 'turn'\nagent = 'guard'\nfacing = [0, 0, 1]";
    let coverage = audit(&format!("{CORRIDOR}{GUARD}{turn}"), AuditOptions::new()).coverage;
    let spot = coverage.nearest(Vec3::new(0.0, 0.0, -1.0)).unwrap();
    assert!((spot.watched - 0.25).abs() < 0.01 && spot.by == [(1, spot.watched)], "{spot:?}");
    let mut blind: Vec<f32> =
        coverage.blind_spots.iter().filter(|it| it.position.y < 1.0).map(|it| it.position.x.signum()).collect();
    blind.sort_by(f32::total_cmp);
    assert_eq!(blind, [-1.0, 1.0]);
}

#[test]
fn a_closed_room_is_a_blind_spot_and_a_roof_or_the_inside_of_a_block_is_none() {
    // Two sheets, one over the other. Those of a room face each other, and those of a block face away.
    let blind_beside_the_corridor = |faces: &str| {
        let folder = tempfile::tempdir().unwrap();
        let corners = [0, 3].map(|y| format!("v -3 {y} 4\nv -3 {y} 10\nv 3 {y} 10\nv 3 {y} 4\n")).concat();
        std::fs::write(folder.path().join("sheets.obj"), corners + faces).unwrap();
        let sheets = format!("{{ mesh = {:?} }},", folder.path().join("sheets.obj"));
        let coverage = audit(
            &(CORRIDOR.replace("# more", &sheets) + &GUARD.replace("range = 6", "range = 1")),
            AuditOptions::new(),
        )
        .coverage;
        let beside = coverage.blind_spots.iter().filter(|it| it.position.z > 4.0);
        beside.map(|it| it.position.y.round() as i32).collect::<Vec<_>>()
    };
    assert_eq!(blind_beside_the_corridor("f 1 2 3 4\nf 8 7 6 5"), [0]);
    assert!(blind_beside_the_corridor("f 4 3 2 1\nf 5 6 7 8").is_empty());
}

#[test]
fn a_way_waits_until_the_guard_has_gone_and_is_walked_at_the_thiefs_own_speed() {
    let barred = way(&format!("{CORRIDOR}{GUARD}"), false);
    let barrier = barred.barrier.as_ref().unwrap();
    assert!(
        barred.route.is_none() && barrier.by == ["guard"] && (-7.0..-4.0).contains(&barrier.position.x),
        "{barred}"
    );

    let text = format!("{CORRIDOR}{GUARD}[[script]]\nat = 12\ndo = 'move'\nagent = 'guard'\nposition = [0, 1.5, 40]");
    let way = way(&text, false);
    let route = way.route.as_ref().unwrap();
    assert!(route[0].position.distance(Vec3::new(-12.0, 0.9, 0.0)) < 0.05 && route[0].at == 0.0, "{route:?}");
    assert!(route.last().unwrap().position.distance(Vec3::new(12.0, 0.9, 0.0)) < 0.05, "{route:?}");
    assert!(
        route
            .windows(2)
            .all(|leg| leg[0].position.distance(leg[1].position) <= way.speed * (leg[1].at - leg[0].at) as f32)
    );
    assert!(!replay(&text, &way).contains("\"seen\""));
}

#[test]
fn a_slow_meter_lets_one_through_who_is_seen_but_not_detected() {
    let with = |time: f32| format!("{CORRIDOR}{GUARD}awareness = {{ detect_time = {time} }}");
    assert!(way(&with(0.3), true).route.is_none() && way(&with(30.0), false).route.is_none());
    let events = replay(&with(30.0), &way(&with(30.0), true));
    assert!(events.contains("\"seen\"") && !events.contains("\"to\":\"detected\""));
}

#[test]
fn darkness_and_a_hedge_open_a_way_and_footsteps_and_a_locked_door_close_it() {
    let guard = GUARD.replace("fov = 200", "fov = 200, min_clarity = 0.1");
    let with = |obstacle: &str| CORRIDOR.replace("# more", obstacle);
    assert!(way(&format!("ambient = 0\n{CORRIDOR}{guard}"), false).route.is_some());
    assert!(way(&(with("{ box = [16, 4, 1], position = [0, 2, 0.8], density = 5 }") + &guard), false).route.is_some());
    let loud = CORRIDOR.replace("footsteps = 0", "footsteps = 1");
    assert!(way(&format!("ambient = 0\n{loud}{guard}hearing = {{ range = 90 }}"), false).route.is_none());
    let door = |state| {
        way(&with(&format!("{{ name = 'gate', box = [0.1, 3, 4], position = [0, 1.5, 0], door = '{state}' }}")), false)
    };
    assert_eq!(
        (door("shut").doors[0].1.as_str(), door("locked").barrier.unwrap().cause.as_str()),
        ("gate", "gate is in the way")
    );
}

#[test]
fn expectations_fail_when_a_crate_opens_a_hole() {
    let expect = "[[expect]]\nagent = 'thief'\nto = [12, 0, 0]\nway_past = false\n[[expect]]\nposition = [0, 0, -1]\nradius = 1\nwatched = 0.9";
    assert_holds(&scene(&format!("{CORRIDOR}{GUARD}{expect}")));
    let screened =
        CORRIDOR.replace("# more", "{ box = [3, 4, 0.4], position = [0, 2, 1.2] }") + &GUARD.replace("200", "120");
    let failures: Vec<_> =
        verdicts(&scene(&(screened + expect))).iter().map(|it| it.failure().unwrap().to_string()).collect();
    assert!(failures[0].contains("thief gets to") && failures[1].contains("is watched for 0.0%"), "{failures:?}");
    let nowhere = verdicts(&scene(&format!("{CORRIDOR}{GUARD}{}", expect.replace("[12,", "[120,"))));
    assert!(nowhere[0].failure().unwrap().to_string().contains("no floor near the goal"));
    assert!(refusal(&format!("{CORRIDOR}[[expect]]\nway_past = false")).contains("goes with an `agent` and `to`"));
}

#[test]
fn options_out_of_range_are_refused() {
    let refused = |options| Audit::new(&scene(CORRIDOR), &options).unwrap_err().to_string();
    assert!(refused(AuditOptions::new().resolution(0.0)).contains("resolution"));
    assert!(refused(AuditOptions::new().agent("theif")).contains("did you mean `thief`"));
    assert!(refused(AuditOptions::new().agent("thief").to([f32::NAN, 0.0, 0.0])).contains("to"));
}

#[test]
fn an_agent_far_from_any_floor_and_a_patrol_point_out_of_reach_are_warned_of() {
    let warnings =
        |text: &str| start(&scene(text)).placement_warnings().iter().map(ToString::to_string).collect::<String>();
    let patrol = format!("{CORRIDOR}brain = 'guard'\npatrol = [[-10, 0, 0], [10, 0, 0]]");
    assert_eq!(warnings(&patrol), "");
    assert!(
        warnings(&patrol.replace("# more", "{ box = [1, 4, 4], position = [0, 2, 0] }"))
            .contains("cannot reach its patrol point 2")
    );
    assert!(warnings(&CORRIDOR.replace("[-12, 0.9, 0]", "[-50, 0.9, 0]")).contains("no floor under `thief`"));
}
