//! Naming a brain gives its senses, and a mistake in setting up is an error.

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;

use crate::game::{Game, at, team};

#[test]
fn naming_a_brain_gives_the_senses_that_the_agent_lacks() {
    let mut game = Game::new();
    let guard = game.spawn(at(0.0, 0.0), Character::new(), team(1).brain("guard").hearing(Hearing::new().range(3.0)));
    let body = BodySettings::new(Character::new());
    let deaf = game.spawn(at(2.0, 0.0), body.clone(), body.agent(Some("guard")).hearing(None));
    let [guard, deaf] = [guard, deaf].map(|agent| game.world.ai().agent(agent).unwrap().senses);
    assert_eq!((guard.sight.unwrap().fov_degrees, guard.hearing.unwrap().range), (110.0, 3.0));
    assert!(deaf.sight.is_some() && deaf.hearing.is_none());
}

#[test]
fn a_refused_spawn_leaves_nothing_behind() {
    let mut game = Game::new();
    let (hash, nan) = (game.world.state_hash(), Pose::translation(f32::NAN, 0.0, 0.0));
    let far = BodySettings::new(Vehicle::tank()).task(Task::patrol([Vec3::new(90_000.0, 0.0, 90_000.0)]));
    let mistakes: [(Pose, BodySettings, Agent, &str); 6] = [
        (at(0.0, 0.0), Character::new().into(), team(1).brain("assault"), "`assault` needs a vehicle"),
        (at(0.0, 0.0), Vehicle::tank().into(), team(1).brain("guard"), "`guard` needs a character"),
        (at(0.0, 0.0), Vehicle::tank().into(), team(1).brain("asault"), "asault"),
        (at(0.0, 0.0), Vehicle::tank().width(0.0).into(), team(1), "chassis.width"),
        (nan, Character::new().into(), team(1), "position"),
        (at(0.0, 0.0), far, team(1), "the play area would be"),
    ];
    for (pose, body, agent, cause) in mistakes {
        let error = game.world.spawn(&mut game.physics, pose, body, agent).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert!(game.physics.bodies.is_empty() && game.world.state_hash() == hash);
    }
    let body = game.capsule(at(0.0, 0.0));
    assert!(game.world.add_agent(body, Health::new(), team(1).brain("guard")).is_err());
    game.world.add_agent(body, Health::new(), team(1)).unwrap();
    assert!(game.world.attach(&mut game.physics, body, Character::new(), team(1)).is_err(), "it is taken");
    assert_eq!(game.physics.bodies.len(), 1);
}

#[test]
fn removing_the_main_part_removes_the_agent_and_its_other_parts() {
    let mut game = Game::new();
    let tank = game.spawn(at(0.0, 0.0), Vehicle::tank(), team(1).brain("assault"));
    game.step();
    game.physics.remove_body(game.world.parts(tank)[0]);
    game.run(1);
    assert!(game.physics.bodies.is_empty() && game.world.bodies().count() == 0 && game.world.health(tank).is_none());
}
