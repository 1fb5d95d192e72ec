//! Scenes that are kept from the frames of a game.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::{Frame, FrameCapture};
use hulldown_scenes::{Checker, KeptScene, Scene, Simulation, keep_as_test};

const DT: Duration = Duration::from_millis(20);

/// A rapier game with a turning lookout, a guard on foot, two foxes of one name, a cart, a hull and a wall that falls.
fn game() -> Vec<Frame> {
    let (mut world, mut physics, mut capture) = (AiWorld::new(), PhysicsWorld::new(), FrameCapture::new());
    physics.integration_parameters.dt = DT.as_secs_f32();
    physics.insert_collider(ColliderBuilder::cuboid(40.0, 0.5, 40.0).translation(Vec3::NEG_Y * 0.5), None);
    let wall = ColliderBuilder::cuboid(2.0, 2.0, 0.2).position(Pose::new(Vec3::new(-4.0, 2.0, -5.0), Vec3::Y * 0.3));
    let wall = physics.insert_collider(wall, None);
    let rock = [[-1.5, 0.0, -1.0], [1.5, 0.0, -1.0], [0.0, 0.0, 1.5], [0.0, 5.0, 0.0]].map(Vec3::from);
    physics.insert_collider(ColliderBuilder::convex_hull(&rock).unwrap().translation(Vec3::new(4.0, 0.0, -6.0)), None);
    let moving = |at: [f32; 3], velocity: Vec3| {
        RigidBodyBuilder::kinematic_velocity_based().translation(at.into()).linvel(velocity)
    };
    physics.insert(moving([-9.0, 1.5, 4.0], Vec3::X * 2.0), ColliderBuilder::cuboid(1.0, 1.5, 0.5));
    let mut add = |body: RigidBodyBuilder, agent: Agent| {
        world.add_agent(physics.insert(body, ColliderBuilder::capsule_y(0.5, 0.3)).0, Health::new(), agent).unwrap()
    };
    let sight = Sight::new().range(14.0).fov_degrees(100.0).eye(Vec3::Y * 0.6);
    let targeting = Targeting::new().lose_internal(Duration::from_millis(700));
    let lookout = Agent::new().name("lookout").team(1).sight(sight).hearing(Hearing::new()).target(targeting);
    let lookout = add(moving([0.0, 1.0, 0.0], Vec3::ZERO).angvel(Vec3::Y * 0.9), lookout.brain("sentry"));
    let fox = add(moving([-11.0, 1.0, -9.0], Vec3::X * 2.3), Agent::new().name("fox").team(2));
    let other = add(moving([3.0, 1.0, 9.0], Vec3::NEG_X * 0.7), Agent::new().name("fox").team(2));
    let guard = Agent::new().team(1).brain("guard");
    world.spawn(&mut physics, Pose::translation(9.0, 1.0, 2.0), Character::new(), guard).unwrap();
    let frames = (0..500).map(|tick| {
        match tick {
            150 => world.ai_mut().noise(Noise::new(other).tag("cough")).unwrap(),
            200 => drop(physics.remove_collider(wall)),
            300 => world.ai_mut().edit(lookout, |it| it.sight(Sight::new().range(11.0))).unwrap(),
            420 => world.despawn(&mut physics, fox).unwrap(),
            _ => {}
        }
        world.before_physics(&mut physics, DT);
        physics.step();
        world.after_physics(&physics, DT);
        world.frame(&physics, &mut capture)
    });
    frames.collect()
}

/// Keeps the frames, and makes sure that the file holds a test that passes.
fn keep(frames: &[Frame]) -> KeptScene {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.toml");
    let kept = keep_as_test(&Vec::from_iter(frames), &path).unwrap();
    let scene = Scene::load(&path).unwrap();
    assert!(scene.expectation_count() == kept.reproduced && failures(&scene) == 0, "{}", scene.text());
    assert!(kept.omissions.iter().chain(&kept.differences).take(5).all(|line| scene.text().contains(line)));
    kept
}

fn failures(scene: &Scene) -> usize {
    let (mut simulation, mut checker) = (Simulation::new(scene).unwrap(), Checker::new(scene));
    while !simulation.is_finished() {
        simulation.step();
        checker.observe(&simulation);
    }
    checker.verdicts().iter().filter(|verdict| verdict.failure().is_some()).count()
}

fn frames_of(name: &str, seconds: u64) -> Vec<Frame> {
    let scene = Scene::load(name).unwrap().with_duration(Duration::from_secs(seconds)).unwrap();
    let (mut simulation, mut capture) = (Simulation::new(&scene).unwrap(), FrameCapture::new());
    let frames = (0..=scene.last_tick()).map(|_| {
        simulation.step();
        simulation.frame(&mut capture)
    });
    frames.collect()
}

#[test]
fn a_scene_that_is_kept_from_a_game_reproduces_its_events_of_sensing_and_targeting() {
    let frames = game();
    let kept = keep(&frames);
    assert_eq!(kept.differences, Vec::<String>::new());
    let is_compared =
        |event: &&Event| ["seen", "unseen", "heard", "target_found", "target_lost"].contains(&event.name());
    let in_game = frames.iter().flat_map(|frame| &frame.events).filter(is_compared).count();
    assert!(in_game >= 15 && kept.reproduced >= in_game, "{} of {in_game}", kept.reproduced);
    assert!(kept.omissions.iter().any(|it| it.starts_with("Brains")), "{:?}", kept.omissions);
    assert!(failures(&kept.scene.with("agent.lookout.sight.range", "3").unwrap()) > 0);
}

#[test]
fn the_last_seconds_alone_start_with_the_targets_that_the_agents_had() {
    let kept = keep(&game()[170..]);
    assert!(kept.reproduced >= 5, "{}", kept.reproduced);
    // The guard, #4, was growing suspicious at that moment. Its meter starts empty, as the omissions say.
    assert!(
        kept.differences.iter().all(|it| it.starts_with("At 0.") && it.contains(": #4 ")),
        "{:#?}",
        kept.differences
    );
    assert!(kept.omissions.iter().any(|it| it.to_lowercase().contains("awareness")), "{:?}", kept.omissions);
}

#[test]
fn built_in_scenes_of_tanks_and_people_are_kept_with_every_event() {
    let scenes = [("patrol", 15), ("night", 15), ("battle", 40), ("brawl", 10), ("heist", 20)];
    let differences = scenes.map(|(name, seconds)| {
        let kept = keep(&frames_of(name, seconds));
        assert!(kept.reproduced > 0, "{name}");
        println!("{name}: {} reproduced", kept.reproduced);
        (name, kept.differences)
    });
    assert!(differences.iter().all(|(_, differences)| differences.is_empty()), "{differences:#?}");
}

#[test]
fn a_sensor_on_a_head_is_kept_on_a_mount_of_that_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("head.toml");
    let text = r#"
        obstacle = [{ plane = true }]
        [[agent]]
        name = "scout"
        team = 1
        character = {}
        position = [0, 0.9, 0]
        sensors = [{ name = "goggles", mount = "head", range = 10 }]
        [[agent]]
        name = "fox"
        team = 2
        path = [{ at = 0, position = [0, 1, -14] }, { at = 3, position = [0, 1, -5] }]
    "#;
    std::fs::write(&path, text).unwrap();
    let kept = keep(&frames_of(path.to_str().unwrap(), 3));
    assert!(kept.reproduced > 0 && kept.differences.is_empty(), "{:?}\n{}", kept.differences, kept.scene.text());
}

#[test]
fn too_few_frames_and_a_level_s_name_are_refused_and_write_nothing() {
    let (folder, frames) = (tempfile::tempdir().unwrap(), frames_of("patrol", 1));
    for (count, name, words) in [(1, "kept.toml", "two frames at least"), (9, "kept.obj", "taken for a level")] {
        let refusal = keep_as_test(&Vec::from_iter(&frames[..count]), &folder.path().join(name)).unwrap_err();
        assert!(refusal.cause().contains(words), "{refusal}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_scripted_agent_sees_from_its_limb_and_is_seen_by_its_parts() {
    let text = r#"
        duration = 4
        obstacle = [{ box = [20, 2, 0.2], position = [0, 0, -5] }]
        expect = [
          { event = "seen", agent = "tower", target = "mole", at = 2 },
          { event = "unseen", agent = "tower", target = "mole", at = 3 },
          { event = "seen", agent = "tower", target = "crow", at = [0.3, 0.5] },
          { event = "unseen", agent = "tower", target = "crow", at = [0.5, 0.7] },
        ]
        [[agent]]
        name = "tower"
        team = 1
        sight = { fov = 20, range = 30 }
        turns = [{ rotation = [0, 90, 0] }]
        limbs = [{ name = "head", has_eye = true, path = [{ position = [0, 1.5, 0] }], turns = [
          { rotation = [0, 0, 0] },
          { at = 1, rotation = [0, -90, 0] },
        ] }]
        [[agent]]
        name = "mole"
        team = 2
        position = [0, 0, -10]
        parts = [{ ball = 0.2 }, { ball = 0.2, position = [0, 1.5, 0], from = 2, until = 3 }]
        [[agent]]
        name = "crow"
        team = 2
        ball = 0.1
        position = [-3, 1.5, -3]
    "#;
    assert_eq!(failures(&Scene::parse(text, "rig.toml").unwrap()), 0);
    for (old, new, words) in [
        ("{ ball = 0.2 }", "{ ball = 0.2, on = 'tail' }", "tail"),
        ("{ ball = 0.2 }", "{ from = 1 }", "a part needs a shape"),
        ("until = 3", "until = 1", "earlier than `from`"),
        ("{ rotation = [0, 0, 0] }", "{ at = 2, rotation = [0, 0, 0] }", "earlier than that of the turn before"),
        ("team = 1", "vehicle = 'tank'", "moves by itself"),
    ] {
        let refusal = Scene::parse(&text.replace(old, new), "rig.toml").unwrap_err();
        assert!(refusal.cause().contains(words), "{refusal}");
    }
}
