//! Mounts, sensor suites and their explanations.

use std::time::Duration;

use hulldown::composed::{ComposedBrain, Vocabulary};
use hulldown::overlay::Overlays;
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::{Explainer, Frame, FrameCapture, Stimulus, Why, math};

use crate::world::{World, foe};

fn with_mount(mount: Mount) -> (World, AgentId) {
    let mut world = World::default();
    let agent = world.spawn(0.0, Agent::new().team(1).mount(mount));
    world.run(1);
    (world, agent)
}

/// Degrees to the left of −Z, and upward.
fn angles(ai: &Ai, agent: AgentId, mount: &str) -> [i32; 2] {
    let forward = ai.sensors().mount_pose(agent, mount).unwrap().rotation * Vec3::NEG_Z;
    [math::yaw_between(Vec3::NEG_Z, forward), forward.y.asin()].map(|angle| angle.to_degrees().round() as i32)
}

fn frame(world: &World) -> Frame {
    FrameCapture::new().capture(&world.ai, &world.bodies, &world.colliders)
}

#[test]
fn a_mount_turns_at_its_rate_stops_at_its_limits_and_goes_back_to_rest() {
    let (mut world, agent) = with_mount(Mount::named("gun").traverse_degrees(150.0).elevation_degrees(20.0));
    world.ai.point_mount(agent, "gun", MountAim::Point(Vec3::new(-0.1, 1.0, 1.0))).unwrap();
    world.run(1);
    assert_eq!(angles(&world.ai, agent, "gun"), [10, 10]);
    world.run(30);
    assert_eq!(angles(&world.ai, agent, "gun"), [150, 20]);
    assert!(
        world.ai.sensors().mount_can_point(agent, "gun", Vec3::X)
            && !world.ai.sensors().mount_can_point(agent, "gun", Vec3::Z)
    );
    world.ai.point_mount(agent, "gun", MountAim::Direction(Vec3::new(1.0, 0.0, 1.0))).unwrap();
    world.run(15);
    assert_eq!(angles(&world.ai, agent, "gun"), [0, 0], "it goes the long way, round the front");
    world.run(5);
    world.ai.point_mount(agent, "gun", None).unwrap();
    world.run(9);
    assert_eq!(angles(&world.ai, agent, "gun"), [0, 0]);
}

#[test]
fn a_scan_goes_left_first_and_stops_with_its_agents_life() {
    let (mut world, agent) = with_mount(Mount::named("cupola").scan_degrees(25.0));
    let next = |world: &mut World| {
        world.run(1);
        angles(&world.ai, agent, "cupola")[0]
    };
    assert_eq!([(); 9].map(|()| next(&mut world)), [10, 20, 20, 10, 0, -10, -20, -20, -10]);
    world.ai.set_life(agent, Life::Dead).unwrap();
    assert_eq!(next(&mut world), -10);
}

#[test]
fn a_bound_mount_has_the_pose_of_its_body_and_a_tanks_turret_can_be_pointed() {
    let (mut physics, mut world, dt) = (PhysicsWorld::new(), AiWorld::new(), Duration::from_secs_f32(1.0 / 60.0));
    physics.insert_collider(ColliderBuilder::cuboid(30.0, 0.5, 30.0), None);
    let agent = Agent::new().mount(Mount::named("cupola").on("turret").facing(Vec3::NEG_X));
    let tank = world.spawn(&mut physics, Pose::IDENTITY, Vehicle::tank(), agent).unwrap();
    world.ai_mut().point_mount(tank, "turret", MountAim::Direction(Vec3::new(1.0, 0.0, -1.0))).unwrap();
    for _ in 0..120 {
        world.before_physics(&mut physics, dt);
        physics.step();
        world.after_physics(&physics, dt);
    }
    assert_eq!([angles(world.ai(), tank, "turret"), angles(world.ai(), tank, "cupola")], [[-45, 0], [45, 0]]);
}

#[test]
fn for_awareness_a_pass_counts_as_all_the_time_since_the_last() {
    let mut world = World::default();
    let (dish, beam) = (Mount::named("dish").spin_degrees(180.0), Sensor::named("beam").mount("dish").fov_degrees(2.0));
    let awareness = Awareness::new().detect_time(Duration::from_secs(5));
    let site = world.spawn(0.0, Agent::new().team(1).mount(dish).sensor(beam).awareness(awareness));
    world.spawn(20.0, foe().sight_points([Vec3::ZERO]));
    // The beam passes at 1.5 s, 3.5 s and 5.5 s.
    world.run(50);
    let level = world.ai.handlers().meters(site)[0].level();
    assert!((level - 3.55 / 5.0).abs() < 0.03 && world.ai.target(site).is_none(), "{level}");
    world.run(8);
    assert!(world.ai.target(site).is_some());
}

#[test]
fn a_signature_in_light_counts_for_a_plain_sight_and_visibility_counts_in_light_alone() {
    let mut world = World::default();
    let guard = world.spawn(0.0, Agent::new().team(1).sight(Sight::new()));
    let imager = world.spawn(0.0, Agent::new().team(1).sensor(Sensor::named("thermal").band("heat")));
    let (flare, hidden) = (world.spawn(50.0, foe().signature("light", 2.0)), world.spawn(10.0, foe().visibility(0.0)));
    world.run(1);
    assert_eq!(
        world.ai.sensors().lists().of(guard).iter().map(|it| (it.agent, it.distance)).collect::<Vec<_>>(),
        [(flare, 49.5)]
    );
    assert_eq!(world.ai.clarity(imager, hidden), Some(1.0));
    world.ai.set_signature(flare, "light", 1.5).unwrap();
    world.run(1);
    let why = Why::new(&frame(&world), guard, flare).unwrap();
    assert_eq!(why.brief, "out of range by 4.5 m (#3's light signature of 1.50 makes its range 45 m)");
}

#[test]
fn a_brain_points_a_mount_changes_a_signature_and_lets_go_when_it_is_replaced() {
    let (words, mut world) = (Vocabulary::<()>::new(), World::default());
    let state = words.state("watch", &["turn_mount(cupola, 30)", "set_signature(heat, 0.5)", "jammer_on"]).unwrap();
    world.ai.add_brain("watch", ComposedBrain::machine([state], []).unwrap());
    let agent = world
        .spawn(0.0, Agent::new().mount(Mount::named("cupola")).jammer(Jammer::new().enabled(false)).brain("watch"));
    world.run(6);
    let senses = world.ai.sensors().senses(agent).unwrap();
    assert_eq!(
        (angles(&world.ai, agent, "cupola"), senses.signature["heat"], senses.jammer.clone()),
        ([30, 0], 0.5, Some(Jammer::new()))
    );
    world.ai.edit(agent, |it| it.brain("sentry")).unwrap();
    world.run(6);
    assert_eq!(angles(&world.ai, agent, "cupola"), [0, 0]);
}

#[test]
fn bad_settings_are_refused_with_the_entry_and_the_cause() {
    let (mount, sensor) = (Mount::named, Sensor::named);
    let cases = [
        (
            Agent::new().mount(mount("a")).sensor(sensor("eye").mount("b")),
            "`sensors.mount`: in `eye`, there is no mount named `b`; the agent has `a`",
        ),
        (
            Agent::new().mount(mount("a").on("b")).mount(mount("b").on("a")),
            "in `a`, mounts carry each other in a circle: a → b → a",
        ),
        (Agent::new().sensor(sensor("eye")).sensor(sensor("eye")), "`sensors.name`: two are named `eye`"),
        (
            Agent::new().sensor(sensor("eye").error(SensorError::new().range(-1.0))),
            "in `eye`, `sensors.error.range` is -1",
        ),
        (Agent::new().sensor(Sensor::new()), "entry 1 needs a name"),
        (Agent::new().sight(Sight::new()).sensor(sensor("sight")), "`sight` already has this name"),
        (Agent::new().probe(Probe::named("lidar").count(4096).rows(2)), "8192 rays, and the limit is 4096"),
        (Agent::new().signature("heat", f32::NAN), "`signature` is NaN"),
        ((0..33).fold(Agent::new(), |agent, number| agent.mount(Mount::named(format!("m{number}")))), "there are 33"),
    ];
    for (agent, cause) in cases {
        let error = Ai::new().check(&agent).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn why_answers_for_each_sensor_and_says_what_would_change_it() {
    let mut world = World::default();
    let site = Agent::new()
        .name("site")
        .team(1)
        .mount(Mount::named("mast").facing(math::turned(Vec3::X, 22_f32.to_radians())));
    let site = site.sensor(Sensor::named("radar").band("radar").active(true).range(400.0));
    let site = site.sensor(Sensor::named("thermal").band("heat").mount("mast").range(400.0).fov_degrees(20.0));
    let site = world.spawn(0.0, site.sensor(Sensor::named("laser").range(400.0).enabled(false)));
    let striker = world.spawn(200.5, foe().name("striker").sight_points([Vec3::ZERO]));
    world.spawn(300.0, foe().name("raven").jammer(Jammer::new()));
    world.run(1);
    let frame = frame(&world);
    assert_eq!(
        Why::new(&frame, site, striker).unwrap().headline,
        "site does not sense striker: radar: jammed by raven, which cuts 400 m to 100 m; \
         thermal: outside the cone by 12.0°; laser: switched off"
    );
    let flips: Vec<_> =
        Explainer::new().flips(&frame, site, Stimulus::Agent(striker)).into_iter().map(|it| it.words).collect();
    for words in [
        "raven's jammer switched off",
        "site's laser switched on",
        "the `range` of site's radar at least 800",
        "striker 100 m nearer",
    ] {
        assert!(flips.iter().any(|flip| flip == words), "{words} is not among {flips:?}");
    }
}

#[test]
fn why_names_touch_when_nothing_else_senses_the_other() {
    let mut world = World::default();
    let mut blind = Agent::new().name("mole").team(1);
    blind.senses.touch = true;
    let (mole, worm) = (world.spawn(0.0, blind), world.spawn(1.0, foe().name("worm")));
    world.run(1);
    let headline = Why::new(&frame(&world), mole, worm).unwrap().headline;
    assert!(headline.starts_with("mole senses worm by touch"), "{headline}");
}

#[test]
fn a_teams_view_does_not_depend_on_an_enemy_whom_it_does_not_know() {
    let draw = |x: f32| {
        let mut world = World::default();
        world.spawn(0.0, Agent::new().team(1).sensor(Sensor::named("thermal").band("heat")));
        world.spawn(20.0, foe().name("near").sight(Sight::new()));
        world.spawn(x, foe().name("far").sight(Sight::new().fov_degrees(90.0)));
        world.run(2);
        let frame = frame(&world);
        assert_eq!(
            frame.known_to_team(1).agents.iter().map(|it| it.name().into_owned()).collect::<Vec<_>>(),
            ["#1", "near"]
        );
        Overlays::new().as_team(1).draw(&frame, &mut Explainer::new())
    };
    let drawing = draw(45.0);
    assert!(drawing == draw(-70.0));
    let distances = drawing.fills.iter().map(|fill| fill.corners[0].with_y(0.0).length());
    assert!((28.0..31.0).contains(&distances.fold(f32::MAX, f32::min)), "the fog begins at the sensor's range");
}
