//! One level, for everyone.

use hulldown::nav::{Door, DoorState, Volume};
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::{ColliderHandle, Pose};

use crate::game::{Game, at, team};

/// A wall right across the map, with a shut gate at the origin.
fn gated() -> (Game, ColliderHandle) {
    let mut game = Game::new();
    for side in [-1.0, 1.0] {
        game.block([76.0, 4.0, 1.0], [side * 42.0, 2.0, 0.0]);
    }
    let leaf = game.block([8.0, 4.0, 0.3], [0.0, 2.0, 0.0]);
    let door = Door::new(Volume::cuboid(Vec3::Y * 2.0, Vec3::new(8.0, 4.0, 0.3), 0.0), DoorState::Shut);
    game.world.level_mut().set_door("gate", door).unwrap();
    (game, leaf)
}

#[test]
fn a_door_that_a_person_opens_is_open_for_tanks() {
    let (mut game, leaf) = gated();
    let tank = game.spawn(at(0.0, 25.0), Vehicle::tank(), team(1).brain("assault"));
    game.world.set_task(tank, Task::patrol([Vec3::Z * -25.0])).unwrap();
    game.run(8);
    assert!(game.position(tank).z > 0.0 && game.count("gave_up", tank) == 1);

    let porter = game.spawn(at(3.0, -4.0), Character::new(), team(1).brain("guard"));
    game.world.set_task(porter, Task::patrol([Vec3::new(12.0, 0.0, 4.0)])).unwrap();
    assert!(game.run_until(20, |game| game.position(tank).z < -20.0));
    assert!(
        game.world.level().door("gate").unwrap().state == DoorState::Open && !game.physics.colliders[leaf].is_enabled()
    );
}

#[test]
fn a_leaf_follows_the_state_of_its_door_and_nothing_else_does() {
    let (mut game, leaf) = gated();
    let pillar = game.block([0.4, 4.0, 0.4], [2.0, 2.0, 0.6]);
    for (state, is_solid) in [(DoorState::Open, false), (DoorState::Locked, true), (DoorState::Open, false)] {
        game.world.level_mut().set_door_state("gate", state).unwrap();
        game.step();
        assert_eq!([leaf, pillar].map(|it| game.physics.colliders[it].is_enabled()), [is_solid, true]);
    }
}

#[test]
fn a_game_that_reports_its_fixed_colliders_gets_the_same_run() {
    let run = |is_reported| {
        let mut game = Game::new();
        game.world.set_fixed_colliders_reported(is_reported);
        let wall = game.block([0.4, 3.0, 8.0], [0.0, 1.5, 20.0]);
        let body = BodySettings::new(Character::new()).task(Task::patrol([[-6.0, 0.0, 0.0], [6.0, 0.0, 0.0]]));
        let guard = game.spawn(at(-6.0, 0.0), body, team(1).brain("guard"));
        game.run(1);
        game.physics.colliders[wall].set_translation(Vec3::Y * 1.5);
        game.world.ai_mut().report_collider(wall);
        assert!(game.run_until(9, |game| game.position(guard).z.abs() > 4.0), "it goes round the wall");
        game.physics.remove_collider(wall);
        let other = game.block([2.0, 1.0, 2.0], [30.0, 0.5, 0.0]);
        [wall, other].into_iter().for_each(|collider| game.world.report_collider(collider));
        let second = game.spawn(Pose::translation(30.0, 2.0, 0.0), Character::new(), team(1));
        assert!(game.position(second).y > 1.8, "it stands on the new block");
        game.run(3);
        game.world.state_hash()
    };
    assert_eq!(run(true), run(false));
}
