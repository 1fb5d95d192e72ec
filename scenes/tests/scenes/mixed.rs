//! People and vehicles together, with doors, links and platforms.

#[path = "../../benches/mixed/rules.rs"]
mod rules;
#[allow(dead_code)]
#[path = "../../benches/mixed/scenes.rs"]
mod scenes;

use hulldown::Event;
use hulldown::characters::Character;
use hulldown_scenes::Scene;

use crate::saves::assert_breaks_change_nothing;
use crate::{assert_holds, refusal, scene, start};

const FLOOR: &str = "[[obstacle]]\nbox = [60, 1, 60]\nposition = [0, -0.5, 0]\n";

#[test]
fn nobody_does_anything_foolish_in_a_few_random_scenes() {
    for seed in 0..4 {
        assert_eq!(rules::first_breach(&scenes::Layout::yard(seed)), None, "seed {seed}");
    }
}

#[test]
fn the_rules_notice_a_breach() {
    let dithers =
        "brain = [{ name = 'b', state = [{ name = 'x', transitions = [{ to = 'y', when = 'not has_target' }] },
        { name = 'y', transitions = [{ to = 'x', when = 'not has_target' }] }] }]
        agent = [{ name = 'a', character = {}, brain = 'b' }]";
    let leaps =
        "agent = [{ name = 'a', character = {} }]\nscript = [{ at = 0, do = 'drive', agent = 'a', throttle = 1 }]";
    let jumps = "agent = [{ name = 'a', character = {} }]\nscript = [{ at = 1, do = 'move', agent = 'a', position = [6, 1, 0] }]
        [[obstacle]]\nbox = [1, 4, 9]\nposition = [3, 2, 0]";
    for (text, breach) in [(dithers, "changes state"), (leaps, "falls from the world"), (jumps, "crosses a wall")] {
        assert!(rules::first_breach(&format!("duration = 10\n{text}\n{FLOOR}")).unwrap().contains(breach), "{breach}");
    }
}

#[test]
fn a_steady_machine_makes_three_changes_at_once_and_then_two_a_second() {
    let dithers = "duration = 3.2\nagent = [{ name = 'a', character = {}, brain = 'b' }]
        brain = [{ name = 'b', steady = true, state = [{ name = 'x', transitions = [{ to = 'y' }] },
          { name = 'y', transitions = [{ to = 'x' }] }] }]\n"
        .to_owned()
        + FLOOR;
    let (mut simulation, mut tenths) = (start(&scene(&dithers)), Vec::new());
    while !simulation.is_finished() {
        simulation.step();
        let changes = simulation.ai().events().iter().filter(|event| matches!(event, Event::StateChanged { .. }));
        tenths.extend(changes.map(|_| (simulation.time().as_secs_f32() * 10.0).round() as u32));
    }
    assert_eq!(tenths, [0, 0, 0, 5, 10, 15, 20, 25, 30]);
    assert_breaks_change_nothing(&scene(&dithers), 20);
    assert!(refusal("brain = [{ name = 'b', steady = true, tree = 'patrol' }]").contains("`steady` needs"));
}

#[test]
fn a_ride_goes_on_across_saves_and_says_why_one_waits() {
    let lift = Scene::load("lift").unwrap().with("duration", "16").unwrap();
    assert_breaks_change_nothing(&lift, 170);
    let (mut simulation, mut reasons) = (start(&lift), std::collections::BTreeSet::new());
    while !simulation.is_finished() {
        simulation.step();
        reasons.extend(simulation.world().bodies().filter_map(|agent| simulation.world().hold_up(agent)));
    }
    assert!(reasons.contains("waits for the platform") && reasons.contains("rides the platform"), "{reasons:?}");
}

#[test]
fn a_ferry_carries_people_both_ways_over_a_gap_and_a_tank_that_stands_on_it() {
    let stops = [(0, -6.9), (4, -6.9), (10, 6.9), (14, 6.9), (20, -6.9)];
    let path = stops.map(|(at, x)| format!("{{ at = {at}, position = [{x}, -0.25, 0] }}")).join(", ");
    let ferry = format!(
        "duration = 36
        obstacle = [{{ box = [20, 1, 20], position = [-20, -0.5, 0] }}, {{ box = [20, 1, 20], position = [20, -0.5, 0] }},
          {{ name = 'ferry', box = [6, 0.5, 6], loop = true, path = [{path}] }}]
        link = [{{ platform = 'ferry', from = [-11, 0, 0], to = [11, 0, 0] }}]\n"
    );
    assert_holds(&scene(&format!(
        "{ferry}agent = [{{ name = 'west', team = 1, character = {{}}, position = [-13, 1, 2], patrol = [[15, 0, 3]] }},
          {{ name = 'east', team = 1, character = {{}}, position = [15, 1, -2], patrol = [[-15, 0, -3]] }}]
        expect = [{{ agent = 'west', position = [15, 0.9, 3], tolerance = 0.5, at = 36 }},
          {{ agent = 'east', position = [-15, 0.9, -3], tolerance = 0.5, at = 36 }}]"
    )));
    assert_holds(&scene(&format!(
        "{ferry}agent = [{{ name = 'tank', vehicle = 'tank', position = [-6.9, 1, 0] }}]
        expect = [{{ agent = 'tank', position = [6.9, 1, 0], tolerance = 1, at = 13 }}]"
    )));
}

/// Two banks 20 m apart, and a ferry that stops at each for 5 s. It first leaves the west bank at `leaves`.
fn river(leaves: f32, duration: u32, agents: &str) -> Scene {
    let stops =
        [(0.0, -5.9), (leaves, -5.9), (leaves + 4.0, 5.9), (leaves + 9.0, 5.9), (leaves + 13.0, -5.9), (18.0, -5.9)];
    let path = stops.map(|(at, x)| format!("{{ at = {at}, position = [{x}, -0.25, 0] }}")).join(", ");
    scene(&format!(
        "duration = {duration}\ntick_rate = 30\nagent = [{agents}]
        obstacle = [{{ box = [50, 1, 60], position = [-35, -0.5, 0] }}, {{ box = [50, 1, 60], position = [35, -0.5, 0] }},
          {{ name = 'ferry', box = [8, 0.5, 6], loop = true, path = [{path}] }}]
        link = [{{ platform = 'ferry', from = [-11, 0, 0], to = [11, 0, 0] }}]"
    ))
}

fn sent(name: &str, vehicle: &str, [x, z]: [f32; 2], [to_x, to_z]: [f32; 2]) -> String {
    format!(
        "{{ name = '{name}', team = 1, vehicle = '{vehicle}', position = [{x}, 1, {z}], facing = [{}, 0, 0], \
         task = {{ move = [{to_x}, 0, {to_z}] }} }},",
        -x
    )
}

/// Runs until every body has done its task, and gives the reasons for which they stood.
fn assert_all_arrive(scene: &Scene) -> std::collections::BTreeSet<String> {
    let (mut simulation, mut reasons) = (start(scene), std::collections::BTreeSet::new());
    let mut left = simulation.world().bodies().count();
    while left > 0 {
        simulation.step();
        let world = simulation.world();
        let places =
            Vec::from_iter(world.bodies().map(|it| simulation.physics().bodies[world.parts(it)[0]].translation()));
        let has_failed = world.events().iter().any(|it| matches!(it, Event::TaskFailed { .. } | Event::GaveUp { .. }));
        let is_sound = !has_failed && !simulation.is_finished() && places.iter().all(|place| place.y > 0.0);
        assert!(is_sound, "at {:?}: {places:.1?}, {:?}\n{}", simulation.time(), world.events(), scene.text());
        left -= world.events().iter().filter(|it| matches!(it, Event::TaskDone { .. })).count();
        reasons.extend(world.bodies().filter_map(|agent| world.hold_up(agent)));
    }
    reasons
}

#[test]
fn a_vehicle_takes_a_ferry_whenever_that_leaves_and_from_wherever_it_comes() {
    for vehicle in ["tank", "car"] {
        // Some of these ferries leave while it is driving on.
        for tenths in (20..50).step_by(2) {
            assert_all_arrive(&river(tenths as f32 * 0.1, 50, &sent("a", vehicle, [-30.0, 0.0], [30.0, 10.0])));
        }
        for from in [[-14.0, 22.0], [-40.0, -25.0], [16.0, -6.0]] {
            assert_all_arrive(&river(3.0, 70, &sent("a", vehicle, from, [-from[0] * 1.2, 12.0])));
        }
    }
}

#[test]
fn vehicles_take_turns_on_a_ferry_and_say_so() {
    let agents = [
        sent("a", "tank", [-30.0, 0.0], [40.0, 15.0]),
        sent("b", "tank", [-42.0, 4.0], [40.0, -15.0]),
        sent("c", "tank", [36.0, 2.0], [-40.0, 20.0]),
    ];
    let reasons = assert_all_arrive(&river(2.0, 130, &agents.concat()));
    assert_eq!(
        Vec::from_iter(reasons),
        ["rides the platform", "waits for its turn on the platform", "waits for the platform"]
    );
    assert_breaks_change_nothing(&river(2.0, 30, &agents.concat()), 130);
}

#[test]
fn a_tank_takes_a_lift_that_is_large_enough_and_no_ladder() {
    let house = |size: f32, link: &str| {
        let stops = [(0, -0.05), (5, -0.05), (9, 3.9), (14, 3.9), (18, -0.05)];
        let path =
            stops.map(|(at, y)| format!("{{ at = {at}, position = [{}, {y}, 0] }}", 4.95 - size / 2.0)).join(", ");
        scene(&format!(
            "duration = 45\nagent = [{}]\nlink = [{{ {link}, from = [{}, 0, 0], to = [6, 4, 0] }}]\n{FLOOR}
            [[obstacle]]\nbox = [25, 4, 30]\nposition = [17.5, 2, 0]
            [[obstacle]]\nname = 'lift'\nbox = [{size}, 0.2, {size}]\nloop = true\npath = [{path}]",
            sent("a", "tank", [-24.0, 8.0], [22.0, 5.0]).replace("[22, 0, 5]", "[22, 4, 5]"),
            4.0 - size
        ))
    };
    assert_all_arrive(&house(7.0, "platform = 'lift'"));
    for scene in [house(3.0, "platform = 'lift'"), house(3.0, "kind = 'ladder', max_radius = 5")] {
        let mut simulation = start(&scene);
        while !simulation.ai().events().iter().any(|it| matches!(it, Event::TaskFailed { .. })) {
            assert!(simulation.step() < 30 * 60, "{}", scene.text());
        }
    }
}

#[test]
fn opening_a_door_takes_a_moment_and_makes_two_events() {
    let mut simulation = start(&scene(&format!(
        "duration = 8\nagent = [{{ name = 'a', character = {{}}, position = [-3, 1, 0], patrol = [[3, 0, 0]] }}]\n{FLOOR}
        [[obstacle]]\nname = 'gate'\nbox = [0.1, 3, 60]\nposition = [0, 1.5, 0]\ndoor = 'shut'"
    )));
    let (mut began, mut ended) = (Vec::new(), Vec::new());
    while !simulation.is_finished() {
        simulation.step();
        for event in simulation.ai().events() {
            match event {
                Event::DoorOpening { door, seconds, .. } => {
                    began.push((door.clone(), simulation.time().as_secs_f32() + seconds))
                }
                Event::DoorOpened { door, .. } => ended.push((door.clone(), simulation.time().as_secs_f32())),
                _ => {}
            }
        }
    }
    assert!(
        matches!((&began[..], &ended[..]), ([a], [b]) if &*a.0 == "gate" && a.0 == b.0 && (a.1 - b.1).abs() < 0.02),
        "{began:?} {ended:?}"
    );
    assert!(simulation.world().body_state::<Character>(simulation.agent("a").unwrap()).unwrap().feet().x > 2.5);
}

#[test]
fn people_go_round_a_player_that_the_game_moves_and_a_lorry_too() {
    for shape in ["capsule = [0.3, 1.8]", "box = [2.5, 1.8, 7]"] {
        let mut simulation = start(&scene(&format!(
            "duration = 16\nagent = [{{ name = 'a', team = 1, character = {{}}, position = [-6, 1, 0], patrol = [[6, 0, 0]] }},
              {{ name = 'b', team = 1, {shape}, position = [0, 0.9, 0] }}]\n{FLOOR}"
        )));
        let (walker, mut feet) = (simulation.agent("a").unwrap(), hulldown::Vec3::ZERO);
        while !simulation.is_finished() {
            simulation.step();
            feet = simulation.world().body_state::<Character>(walker).unwrap().feet();
            assert!(feet.length() > 0.55, "{shape}: {feet}");
        }
        assert!(feet.x > 5.5, "{shape}: {feet}");
    }
}

#[test]
fn a_vehicle_hurts_an_enemy_whom_it_runs_over_and_only_pushes_a_friend() {
    for (team, hits) in [(2, ""), (1, ", count = 0")] {
        assert_holds(&scene(&format!(
            "duration = 5\nagent = [{{ name = 'tank', team = 1, vehicle = 'tank', position = [0, 1, 15] }},
              {{ name = 'man', team = {team}, character = {{}} }}]
            script = [{{ at = 0, do = 'drive', agent = 'tank', throttle = 1 }}]
            expect = [{{ event = 'hit', agent = 'man', by = 'tank'{hits} }}]\n{FLOOR}"
        )));
    }
}

#[test]
fn a_person_can_be_moved_as_far_as_a_vehicle_and_no_further() {
    let moved = |x: f32| {
        format!(
            "duration = 1\nobstacle = [{{ plane = true }}]\nagent = [{{ name = 'a', character = {{}} }}]
            script = [{{ at = 0.5, do = 'move', agent = 'a', position = [{x}, 1, 0] }}]
            expect = [{{ agent = 'a', position = [{x}, 0.9, 0], at = 1 }}]"
        )
    };
    assert_holds(&scene(&moved(20_000.0)));
    assert!(refusal(&moved(300_000.0)).contains("within 200000 m"));
}

#[test]
fn platforms_and_their_links_are_refused_with_the_cause() {
    let link = "from = [0, 0, 0], to = [1, 1, 1]";
    let path = "path = [{ position = [0, 0, 0] }]";
    for (text, cause) in [
        (format!("link = [{{ {link} }}]"), "either a `kind` or a `platform`"),
        (
            format!("link = [{{ platform = 'lfit', {link} }}]\nobstacle = [{{ name = 'lift', ball = 1, {path} }}]"),
            "`lift`",
        ),
        (format!("link = [{{ platform = 'a', {link} }}]\nobstacle = [{{ name = 'a', ball = 1 }}]"), "is no platform"),
        (format!("obstacle = [{{ name = 'a', ball = 1, door = 'shut', {path} }}]"), "takes no `path`"),
        (
            format!(
                "obstacle = [{{ name = 'a', ball = 1, {path} }}]\nscript = [{{ do = 'move', obstacle = 'a', position = [1, 1, 1] }}]"
            ),
            "cannot be moved",
        ),
    ] {
        assert!(refusal(&text).contains(cause), "{}", refusal(&text));
    }
}

#[test]
fn a_creeping_vehicle_pushes_one_who_stands_square_before_it_aside_and_not_along() {
    for (x, team) in [(0.0, 1), (0.4, 2), (-1.0, 1)] {
        let mut simulation = start(&scene(&format!(
            "duration = 20\nagent = [{{ name = 'tank', team = 1, vehicle = 'tank', position = [0, 1, 4] }},
              {{ name = 'man', team = {team}, character = {{}}, position = [{x}, 1, 0] }}]
            script = [{{ at = 0, do = 'drive', agent = 'tank', throttle = 0.04 }}]\n{FLOOR}"
        )));
        while !simulation.is_finished() {
            simulation.step();
        }
        let [tank, man] = ["tank", "man"].map(|name| simulation.world().parts(simulation.agent(name).unwrap())[0]);
        let [tank, man] = [tank, man].map(|part| simulation.physics().bodies[part].translation());
        assert!(tank.z < 0.0 && man.z > -1.5 && man.x.abs() > 1.5, "from {x}: the tank is at {tank}, the man at {man}");
    }
}

#[test]
fn why_names_the_loose_thing_that_is_in_the_way() {
    let lane = "[[obstacle]]\nbox = [60, 3, 29]\nposition = [0, 1.5, 15.5]\n[[obstacle]]\nbox = [60, 3, 29]\nposition = [0, 1.5, -15.5]
        [[obstacle]]\nname = 'cart'\nbox = [1, 2, 1.9]\npath = [{ position = [0, 1, 0] }]";
    let notes = |keys: &str, script: &str| {
        let mut simulation = start(&scene(&format!(
            "duration = 6\nagent = [{{ name = 'a', character = {{}}, position = [-4, 1, 0], facing = [1, 0, 0]{keys} }}]
            script = [{script}]\n{FLOOR}{lane}"
        )));
        simulation.ai_mut().set_explaining(true);
        while !simulation.is_finished() {
            simulation.step();
        }
        let layers = simulation.frame(&mut Default::default()).layers;
        layers.iter().flat_map(|layer| &layer.notes).map(|note| format!("{note}\n")).collect::<String>()
    };
    let (planned, steered) =
        (notes(", patrol = [[6, 0, 0]]", ""), notes("", "{ do = 'drive', agent = 'a', throttle = 1 }"));
    assert!(planned.contains("short: `cart` is in the way"), "{planned}");
    assert!(steered.contains("is held up by `cart`"), "{steered}");
}

#[test]
fn a_shut_door_is_opened_from_beside_its_jamb_at_any_angle() {
    for turn in 0..24 {
        let yaw = turn as f32 * 3.7;
        let at = |x, y, z| hulldown::math::rotation_y(yaw.to_radians()) * hulldown::Vec3::new(x, y, z);
        let block =
            |length, z, more| format!("{{ box = [{length}], position = {}, yaw = {yaw}{more} }}", at(0.0, 1.5, z));
        let walls = [
            block("0.2, 3, 9", 5.0, ""),
            block("0.2, 3, 9", -5.0, ""),
            block("0.1, 3, 1", 0.0, ", name = 'door', door = 'shut'"),
        ];
        assert_holds(&scene(&format!(
            "duration = 7\nobstacle = [{{ plane = true }}, {}]
            agent = [{{ name = 'a', character = {{}}, position = {}, patrol = [{}] }}]
            expect = [{{ agent = 'a', position = {}, tolerance = 0.5, at = 7 }}]",
            walls.join(", "),
            at(-2.0, 1.0, 2.0),
            at(2.0, 0.0, 2.0),
            at(2.0, 0.9, 2.0)
        )));
    }
}

#[test]
fn a_door_that_locks_just_before_a_runner_does_not_let_it_through() {
    for tick in 10..26 {
        let text = format!(
            "duration = 1.5\ntick_rate = 30
            agent = [{{ name = 'a', character = {{}}, position = [-2, 1, 0], facing = [1, 0, 0] }}]
            script = [{{ do = 'drive', agent = 'a', throttle = 1 }}, {{ at = {}, do = 'door', obstacle = 'door', state = 'locked' }}]
            {FLOOR}[[obstacle]]\nname = 'door'\nbox = [0.1, 3, 9]\nposition = [0, 1.5, 0]\ndoor = 'open'",
            tick as f32 / 30.0
        );
        assert_eq!(rules::first_breach(&text), None, "on tick {tick}");
    }
}

#[test]
fn one_who_walks_by_the_mesh_keeps_its_feet_on_a_gentle_slope_and_falls_when_the_floor_goes() {
    let mut simulation = start(&scene(
        "duration = 9\nagent = [{ name = 'a', character = {}, position = [-9, 1, 0], patrol = [[9, 0, 0]] }]
        obstacle = [{ name = 'floor', box = [30, 1, 30], position = [0, -0.5, 0], rotation = [0, 0, 3] }]
        script = [{ at = 8, do = 'remove', obstacle = 'floor' }]",
    ));
    let (walker, floor) = (simulation.agent("a").unwrap(), simulation.obstacle("floor").unwrap());
    let to_floor = simulation.physics().colliders[floor].position().inverse();
    while simulation.step() < 8 * 60 + 10 {
        let height = (to_floor * simulation.world().body_state::<Character>(walker).unwrap().feet()).y - 0.5;
        assert!(height.abs() < 0.005 || simulation.obstacle("floor").is_none(), "{height}");
    }
    assert!((to_floor * simulation.world().body_state::<Character>(walker).unwrap().feet()).y < 0.4);
}
