//! What a scene proves is what a game gets.

use std::time::Duration;

use hulldown::nav::{Door, DoorState, Volume};
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::{scene, start};

const FIGHT: &str = r#"
    tick_rate = 50
    duration = 30
    obstacle = [
      { box = [120, 1, 120], position = [0, -0.5, 0] },
      { box = [0.4, 3, 20], position = [-8, 1.5, 11] },
      { box = [0.4, 3, 20], position = [-8, 1.5, -11] },
      { name = "gate", box = [0.25, 3, 2], position = [-8, 1.5, 0], door = "shut" },
    ]
    agent = [
      { name = "tank", team = 1, vehicle = "tank", brain = "assault", position = [20, 1, 40] },
      { name = "rifleman", team = 1, character = { range = 30, penetration = 3 }, brain = "guard", position = [-12, 1, 0], patrol = [[15, 0, -10]] },
      { name = "car", team = 2, vehicle = "car", brain = "defensive", position = [30, 1, -30] },
      { name = "brawler", team = 1, character = { penetration = 3 }, brain = "brawler", position = [27, 1, -30] },
    ]
"#;

fn game() -> (PhysicsWorld, AiWorld) {
    let (mut physics, mut world) = (PhysicsWorld::new(), AiWorld::new());
    let mut add = |size: [f32; 3], at: [f32; 3]| {
        let shape = ColliderBuilder::cuboid(size[0] / 2.0, size[1] / 2.0, size[2] / 2.0);
        physics.colliders.insert(shape.translation(at.into()))
    };
    add([120.0, 1.0, 120.0], [0.0, -0.5, 0.0]);
    add([0.4, 3.0, 20.0], [-8.0, 1.5, 11.0]);
    add([0.4, 3.0, 20.0], [-8.0, 1.5, -11.0]);
    add([0.25, 3.0, 2.0], [-8.0, 1.5, 0.0]);
    let gate = Volume::cuboid(Vec3::new(-8.0, 1.5, 0.0), Vec3::new(0.25, 3.0, 2.0), 0.0);
    world.level_mut().set_door("gate", Door::new(gate, DoorState::Shut)).unwrap();

    let rifleman =
        BodySettings::new(Character::new().range(30.0).penetration(3.0)).task(Task::patrol([[15.0, 0.0, -10.0]]));
    for (name, team, body, brain, [x, z]) in [
        ("tank", 1, Vehicle::tank().into(), "assault", [20.0, 40.0]),
        ("rifleman", 1, rifleman, "guard", [-12.0, 0.0]),
        ("car", 2, Vehicle::car().into(), "defensive", [30.0, -30.0]),
        ("brawler", 1, Character::new().penetration(3.0).into(), "brawler", [27.0, -30.0]),
    ] {
        let agent = Agent::new().name(name).team(team).brain(brain).random_stream(xxh3_64(name.as_bytes()));
        world.spawn(&mut physics, Pose::translation(x, 1.0, z), body, agent).unwrap();
    }
    (physics, world)
}

#[test]
fn a_mixed_fight_has_the_same_events_as_a_scene_and_as_a_plain_rapier_game() {
    let (mut simulation, (mut physics, mut world)) = (start(&scene(FIGHT)), game());
    let mut hits = std::collections::BTreeSet::new();
    physics.integration_parameters.dt = 0.02;
    while !simulation.is_finished() {
        // A scene's first tick shows the world as it was set up.
        let dt = Duration::from_millis(if simulation.step() == 0 { 0 } else { 20 });
        world.before_physics(&mut physics, dt);
        if !dt.is_zero() {
            physics.step();
        }
        world.after_physics(&physics, dt);
        assert_eq!(world.events(), simulation.ai().events(), "at {:?}", simulation.time());
        for event in world.events() {
            if let Event::Hit { agent, by, .. } = *event {
                hits.insert([by, agent].map(|it| simulation.is_vehicle(it)));
            }
        }
    }
    assert!(hits.contains(&[true, false]) && hits.contains(&[false, true]), "vehicles and people fight: {hits:?}");
    assert_eq!(world.level().door("gate").unwrap().state, DoorState::Open);
}
