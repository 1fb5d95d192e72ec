//! `Fleet` and `Navigation` in a game's own files, and the same fight as a simulation save.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown_scenes::Simulation;
use hulldown_vehicles::{Fleet, Navigation, Vehicle};
use serde::{Deserialize, Serialize};

use crate::compare::assert_holds;
use crate::{in_each_encoding, json, sample};

/// The game's own file. A field follows each of Hulldown's types, so that none can read too much or too little.
#[derive(Serialize, Deserialize)]
pub(crate) struct File {
    pub ai: Ai,
    pub fleet: Fleet,
    pub navigation: Navigation,
    pub tick: u64,
}

fn saved() -> Simulation {
    Simulation::read(sample("fleet-1.save")).unwrap()
}

/// The game's physics are those of the save.
fn physics(saved: &Simulation) -> PhysicsWorld {
    let world = saved.physics();
    PhysicsWorld {
        integration_parameters: world.integration_parameters,
        islands: world.islands.clone(),
        broad_phase: world.broad_phase.clone(),
        narrow_phase: world.narrow_phase.clone(),
        bodies: world.bodies.clone(),
        colliders: world.colliders.clone(),
        ..PhysicsWorld::default()
    }
}

/// With the brains of the save's scene.
fn restored(ai: Ai, saved: &Simulation) -> Ai {
    let mut game = saved.ai().clone();
    game.restore(ai).unwrap();
    game
}

#[test]
fn every_encoding_keeps_every_stored_field() {
    let (saved, stored) = (saved(), json("fleet-1.json"));
    assert_holds(saved.ai(), &stored["ai"], "ai");
    assert_holds(saved.fleet(), &stored["fleet"], "fleet");
    for file in in_each_encoding::<File>("fleet-1") {
        assert_eq!(Some(file.tick), saved.tick());
        assert_holds(&file.fleet, &stored["fleet"], "fleet");
        assert_holds(&file.navigation, &stored["navigation"], "navigation");
        assert_holds(&restored(file.ai, &saved), &stored["ai"], "ai");
    }
}

#[test]
fn the_state_is_the_saved_one() {
    let saved = saved();
    let id = |name| saved.agent(name).unwrap();
    for file in in_each_encoding::<File>("fleet-1") {
        let (ai, unit) = (restored(file.ai, &saved), |name| file.fleet.unit(id(name)).unwrap());
        assert!(unit("player").is_taken_over() && !unit("hunter").is_taken_over());
        assert!(unit("player").reload_left() > Duration::ZERO && !file.fleet.shells().is_empty());
        assert_eq!(file.fleet.headquarters().briefing(id("waiter")).unwrap().role_movements["waiter"].distance, 45.0);
        assert_eq!(ai.handlers().role(id("waiter")).unwrap().name(), "waiter");
        assert_eq!((ai.state(id("hunter")), ai.state(id("car"))), (Some("search"), Some("patrol")));
    }
}

#[test]
fn a_navigation_builds_its_meshes_again() {
    let physics = physics(&saved());
    for File { mut navigation, .. } in in_each_encoding::<File>("fleet-1") {
        navigation.update(&physics.bodies, &physics.colliders);
        for vehicle in [Vehicle::tank(), Vehicle::car()] {
            let path = navigation.mesh(&vehicle).unwrap().path(Vec3::new(-10.0, 1.0, 40.0), Vec3::new(10.0, 1.0, 40.0));
            assert!(path.is_some_and(|path| path.complete && path.length() > 24.0), "it goes round the barn");
        }
    }
}

/// Tanks may learn to fight better, so they are held only to going on soundly, and alike from every encoding.
#[test]
fn the_fight_goes_on() {
    let (saved, dt) = (saved(), Duration::from_millis(50));
    let id = |name| saved.agent(name).unwrap();
    let position = |ai: &Ai, name| ai.roster().get(id(name)).unwrap().placement().unwrap().position;
    let ends = in_each_encoding::<File>("fleet-1").map(|File { ai, mut fleet, .. }| {
        let (mut ai, mut physics, mut events) = (restored(ai, &saved), physics(&saved), Vec::new());
        let mut farthest = [("player", 0.0_f32), ("hunter", 0.0), ("car", 0.0)];
        ai.read_world(&physics.bodies, &physics.colliders);
        for _ in 0..160 {
            fleet.update(&mut physics, &mut ai, dt);
            physics.step();
            ai.update(&physics.bodies, &physics.colliders, dt);
            events.extend_from_slice(ai.events());
            for (name, far) in &mut farthest {
                *far = far.max(position(&ai, name).distance(position(saved.ai(), name)));
            }
        }
        assert!(farthest.iter().all(|(_, far)| *far > 3.0), "{farthest:?}");
        let fired = |name| events.iter().any(|event| event.name() == "fired" && event.agent() == Some(id(name)));
        assert!(fired("player") && events.iter().any(|event| event.name() == "hit"));
        ai.state_hash()
    });
    assert_eq!(ends, [ends[0]; 3]);
}
