//! `Fleet` and `Navigation` in a game's own files, and the same fight as a simulation save.

use std::time::Duration;

use hulldown::bodies::BodyKind;
use hulldown::import::{Fleet, Headquarters, Import, Navigation};
use hulldown::nav::{PathRules, RouteStatus};
use hulldown::prelude::*;
use hulldown_scenes::Simulation;
use serde::Deserialize;
use serde_json::{Value, from_value};

use crate::imported::*;
use crate::{in_each_encoding, json, sample};

/// The game's own file. A field follows each of Hulldown's types, so that none can read too much or too little.
#[derive(Deserialize)]
struct File {
    ai: Ai,
    fleet: Fleet,
    navigation: Navigation,
    tick: u64,
}

fn saved() -> Simulation {
    Simulation::read(sample("fleet-1.save")).unwrap()
}

fn imported(import: Import) -> AiWorld {
    let mut world = AiWorld::new();
    world.import(import).unwrap();
    world
}

/// From each encoding of the game's file.
fn worlds() -> [AiWorld; 3] {
    in_each_encoding::<File>("fleet-1").map(|file| imported(Import::new(file.ai).fleet(file.fleet)))
}

#[test]
fn every_encoding_keeps_every_stored_field() {
    let (saved, stored) = (saved(), json("fleet-1.json"));
    for world in worlds().iter().chain([saved.world()]) {
        assert_holds_ai(world.ai(), &stored["ai"]);
        assert_holds_fleet(&stored_bodies(world), &stored["fleet"]);
        assert_eq!(assert_holds_memories(world, saved.physics(), &stored["ai"]), 6);
    }
    for file in in_each_encoding::<File>("fleet-1") {
        assert_eq!(Some(file.tick), saved.tick());
        let world = imported(Import::new(Ai::new()).navigation(file.navigation));
        assert_holds_navigation(&stored_bodies(&world), &stored["navigation"]);
    }
}

#[test]
fn the_state_is_the_saved_one() {
    let saved = saved();
    let id = |name| saved.agent(name).unwrap();
    for world in worlds().iter().chain([saved.world()]) {
        let ai = world.ai();
        assert!(world.is_taken_over(id("player")) && !world.is_taken_over(id("hunter")));
        assert_eq!(world.body_state::<Vehicle>(id("player")).unwrap().reload_left(), Duration::from_millis(150));
        assert_eq!(world.shells().len(), 3);
        assert!(world.health(id("player")).is_some_and(|health| 0.0 < health && health < 400.0));
        assert_eq!(world.health(id("car")), Some(400.0));
        assert_eq!(world.body(id("waiter")).unwrap().role_movements["waiter"].distance, 45.0);
        assert_eq!(ai.handlers().role(id("waiter")).unwrap().name(), "waiter");
        assert_eq!((ai.state(id("hunter")), ai.state(id("car"))), (Some("search"), Some("patrol")));
    }
}

#[test]
fn an_imported_vehicle_has_a_turret_to_put_a_weapon_on() {
    let saved = saved();
    let hunter = saved.agent("hunter").unwrap();
    for mut world in worlds().into_iter().chain([saved.world().clone()]) {
        let senses = world.ai().agent(hunter).unwrap().senses;
        assert_eq!(senses.body_of_mount("turret"), Some(world.parts(hunter)[1]));
        world.set_combat(hunter, Combat::new().weapon(Weapon::named("machine gun").mount("turret"))).unwrap();
    }
}

#[test]
fn the_meshes_are_built_again() {
    let (saved, rules) = (saved(), PathRules::new().any_storey(true));
    for mut world in worlds() {
        world.before_physics(&mut physics(&saved), Duration::ZERO);
        for vehicle in [Vehicle::tank(), Vehicle::car()] {
            let mesh = world.navigation().mesh(&vehicle.traits()).unwrap();
            let route = mesh.route(Vec3::new(-10.0, 1.0, 40.0), Vec3::new(10.0, 1.0, 40.0), &rules);
            assert!(route.status == RouteStatus::Complete && route.length() > 24.0, "it goes round the barn");
        }
    }
}

fn stored_ai() -> Ai {
    from_value(json("fleet-1.json")["ai"].take()).unwrap()
}

#[test]
fn the_vehicles_of_a_headquarters_are_left_for_the_game_to_move() {
    let (saved, stored) = (saved(), json("fleet-1.json")["fleet"]["headquarters"].take());
    let mut world = imported(Import::new(stored_ai()).headquarters(from_value(stored.clone()).unwrap()));
    assert_holds_headquarters(&stored_bodies(&world), &stored, true);

    let (car, dt, mut physics) = (saved.agent("car").unwrap(), Duration::from_millis(50), physics(&saved));
    let hull = world.parts(car)[0];
    physics.bodies[hull].reset_forces(false);
    world.before_physics(&mut physics, dt);
    world.after_physics(&physics, dt);
    assert_eq!(physics.bodies[hull].user_force(), Vec3::ZERO);
    assert_eq!(world.orders(car).destination, Some(Vec3::new(8.0, 0.0, -100.0)));
}

#[test]
fn a_newer_version_is_refused_by_name() {
    fn refusal<T: serde::de::DeserializeOwned>(key: &str) -> String {
        let mut stored = json("fleet-1.json")[key].take();
        assert!(from_value::<T>(stored.clone()).is_ok());
        stored["version"] = 3.into();
        from_value::<T>(stored).err().unwrap().to_string()
    }
    assert!(refusal::<Fleet>("fleet").contains("`Fleet` is of version 3"));
    assert!(refusal::<Navigation>("navigation").contains("`Navigation` is of version 3"));
}

#[test]
fn settings_out_of_range_are_refused_and_change_nothing() {
    let mut fleet = json("fleet-1.json")["fleet"].take();
    let mut headquarters = fleet["headquarters"].clone();
    let briefing = headquarters["briefings"].as_object_mut().unwrap().values_mut().next().unwrap();
    for owner in [&mut fleet["units"][0], briefing] {
        owner["vehicle"]["acceleration"] = Value::from(-7.25);
    }
    for import in [
        Import::new(stored_ai()).fleet(from_value(fleet).unwrap()),
        Import::new(stored_ai()).headquarters(from_value::<Headquarters>(headquarters).unwrap()),
    ] {
        let mut world = AiWorld::new();
        assert!(world.import(import).unwrap_err().to_string().contains("chassis.acceleration"));
        assert_eq!(world.state_hash(), AiWorld::new().state_hash());
    }
}

/// Tanks may learn to fight better, so they are held only to going on soundly, and alike from every encoding.
#[test]
fn the_fight_goes_on() {
    let (saved, dt) = (saved(), Duration::from_millis(50));
    let id = |name| saved.agent(name).unwrap();
    let position = |ai: &Ai, name| ai.roster().get(id(name)).unwrap().placement().unwrap().position;
    let ends = worlds().map(|mut world| {
        let (mut physics, mut events) = (physics(&saved), Vec::new());
        let mut farthest = [("player", 0.0_f32), ("hunter", 0.0), ("car", 0.0)];
        for tick in 0..160 {
            world.before_physics(&mut physics, dt);
            physics.step();
            world.after_physics(&physics, dt);
            events.extend_from_slice(world.events());
            if tick == 0 {
                let shell_has_struck = world.health(id("player")) < saved.health(id("player"));
                assert!(shell_has_struck && world.ai().state(id("hunter")) == Some("search"));
            }
            for (name, far) in &mut farthest {
                *far = far.max(position(world.ai(), name).distance(position(saved.ai(), name)));
            }
        }
        assert!(farthest.iter().all(|(_, far)| *far > 3.0), "{farthest:?}");
        let fired = |name| events.iter().any(|event| event.name() == "fired" && event.agent() == Some(id(name)));
        assert!(fired("player") && events.iter().any(|event| event.name() == "hit"));
        world.state_hash()
    });
    assert_eq!(ends, [ends[0]; 3]);
}
