//! Bodies that were saved in the middle of things: on a ladder, past a door, given up, parked, dying, and under a scene's brains.

use hulldown::import::Import;
use hulldown::nav::DoorState;
use hulldown::prelude::*;
use hulldown_scenes::Simulation;
use serde_json::{Value, from_value};

use crate::imported::*;
use crate::{json, sample};

fn saved() -> Simulation {
    Simulation::read(sample("yard-2.save")).unwrap()
}

fn imported(saved: &Simulation, stored: &Value) -> AiWorld {
    let (mut world, import) = (empty_world(saved), Import::new(from_value(stored["ai"].clone()).unwrap()));
    let import = import.fleet(from_value(stored["fleet"].clone()).unwrap());
    world.import(import.crowd(from_value(stored["crowd"].clone()).unwrap())).unwrap();
    world
}

#[test]
fn every_stored_field_is_kept() {
    let (saved, stored) = (saved(), json("yard-2.json"));
    for world in [saved.world(), &imported(&saved, &stored)] {
        let bodies = stored_bodies(world);
        assert_holds_ai(world.ai(), &stored["ai"]);
        assert_holds_fleet(&bodies, &stored["fleet"]);
        assert_holds_crowd(&bodies, &stored["crowd"]);
        assert_eq!(assert_holds_memories(world, saved.physics(), &stored["ai"]), 6);
        assert_eq!(world.health(saved.agent("driver").unwrap()), Some(70.0));
    }
}

#[test]
fn everybody_finishes_what_it_was_doing() {
    let mut saved = saved();
    let [climber, victim, driver, listener] =
        ["climber", "victim", "driver", "listener"].map(|name| saved.agent(name).unwrap());
    let place = |saved: &Simulation, agent| saved.ai().roster().get(agent).unwrap().placement().unwrap().position;
    let (mut deaths, mut has_looked) = (Vec::new(), false);
    while !saved.is_finished() {
        let (height, tick) = (place(&saved, climber).y, saved.step());
        assert!(place(&saved, climber).y > height - 0.1, "it has let go of the ladder on tick {tick}");
        assert!(!saved.physics().colliders[saved.obstacle("door").unwrap()].is_enabled());
        assert!(saved.ai().events().iter().all(|event| event.name() != "gave_up"), "{:?}", saved.ai().events());
        deaths.extend(saved.ai().events().iter().filter(|it| it.name() == "died").map(|it| (tick, it.agent())));
        has_looked |= place(&saved, listener).distance(Vec3::new(25.0, 1.0, 14.0)) < 2.5;
    }
    assert_eq!(deaths, [(110, Some(victim))], "on the tick on which it died with the release");
    assert!(place(&saved, climber).distance(Vec3::new(10.5, 6.9, 12.0)) < 1.0);
    assert!(place(&saved, driver).distance(Vec3::new(28.0, 1.0, -15.0)) < 3.0 && has_looked);
}

/// In a game, unlike in a scene, a door that a person had opened stayed shut for the vehicles.
#[test]
fn a_door_that_was_open_only_for_people_is_open_and_can_be_shut_again() {
    let (saved, mut stored) = (saved(), json("yard-2.json"));
    stored["fleet"]["headquarters"]["navigation"]["level"]["doors"][0][1]["state"] = "shut".into();
    let (mut world, mut physics) = (imported(&saved, &stored), physics(&saved));
    assert_eq!(world.level().door("door").unwrap().state, DoorState::Open);
    for state in [DoorState::Open, DoorState::Shut] {
        world.level_mut().set_door_state("door", state).unwrap();
        world.before_physics(&mut physics, std::time::Duration::ZERO);
        assert_eq!(physics.colliders[saved.obstacle("door").unwrap()].is_enabled(), state == DoorState::Shut);
    }
}
