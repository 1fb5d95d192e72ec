//! People, tanks, light, tracks, trees and a search under way: version 2 of saves and recordings, and version 1 of
//! profiles, `Crowd` and `Shapes`.

use std::time::Duration;

use hulldown::Shapes;
use hulldown::import::{Crowd, Fleet, Import, Navigation};
use hulldown::prelude::*;
use hulldown::record::Recording;
use hulldown_profiles::Profiles;
use hulldown_scenes::{Scene, Simulation};
use serde::Deserialize;

use crate::compare::{assert_holds_all, frame_with_noises, to_json};
use crate::imported::*;
use crate::{bytes, in_each_encoding, json, sample};

const SAVED_TICK: u64 = 80;

/// The game's own file. A field follows each of Hulldown's types, so that none can read too much or too little.
#[derive(Deserialize)]
pub(crate) struct File {
    pub ai: Ai,
    pub agents: Vec<Agent>,
    pub fleet: Fleet,
    pub navigation: Navigation,
    pub crowd: Crowd,
    pub tick: u64,
}

/// The same, of a game on other physics.
#[derive(Deserialize)]
pub(crate) struct ShapesFile {
    pub shapes: Shapes,
    pub ai: Ai,
    pub guard: AgentId,
}

pub(crate) fn saved() -> Simulation {
    Simulation::read(sample("outpost-2.save")).unwrap()
}

fn imported(saved: &Simulation, import: Import) -> AiWorld {
    let mut world = empty_world(saved);
    world.import(import).unwrap();
    world
}

/// From each encoding of the game's file.
fn worlds(saved: &Simulation) -> [AiWorld; 3] {
    in_each_encoding::<File>("outpost-2")
        .map(|file| imported(saved, Import::new(file.ai).fleet(file.fleet).crowd(file.crowd)))
}

#[test]
fn every_encoding_keeps_every_stored_field() {
    let (saved, stored) = (saved(), json("outpost-2.json"));
    for world in worlds(&saved).iter().chain([saved.world()]) {
        let bodies = stored_bodies(world);
        assert_holds_ai(world.ai(), &stored["ai"]);
        assert_holds_fleet(&bodies, &stored["fleet"]);
        assert_holds_crowd(&bodies, &stored["crowd"]);
        assert_eq!(assert_holds_memories(world, saved.physics(), &stored["ai"]), 4);
    }
    for file in in_each_encoding::<File>("outpost-2") {
        assert_eq!(file.tick, SAVED_TICK);
        assert_holds_all(&file.agents, &stored["agents"], "agents");
        let world = imported(&saved, Import::new(Ai::new()).navigation(file.navigation));
        assert_holds_navigation(&stored_bodies(&world), &stored["navigation"]);
    }
    let mut ai = saved.ai().clone();
    ai.despawn(saved.agent("dog").unwrap()).unwrap();
    ai.load(&bytes("ai-2.save")).unwrap();
    assert_holds_ai(&ai, &stored["ai"]);
}

#[test]
fn health_and_dying_are_as_they_were() {
    let saved = saved();
    let id = |name| saved.agent(name).unwrap();
    for world in worlds(&saved).iter().chain([saved.world()]) {
        assert_eq!(["tank", "foe", "sentry"].map(|name| world.health(id(name))), [875.0, 875.0, 100.0].map(Some));
        assert_eq!(world.health_settings(id("brute")).unwrap().greatest, 500.0);
        assert_eq!(world.ai().roster().get(id("sleeper")).unwrap().profile().life, Life::Dying);
    }
    assert!(saved.health(id("dog")).is_some_and(|health| 0.0 < health && health < 100.0));
}

#[test]
fn the_people_of_directions_are_left_for_the_game_to_move() {
    let (saved, mut stored) = (saved(), json("outpost-2.json"));
    let directions = stored["crowd"]["directions"].take();
    let import = Import::new(serde_json::from_value(stored["ai"].take()).unwrap());
    let mut world = imported(&saved, import.directions(serde_json::from_value(directions.clone()).unwrap()));
    assert_holds_directions(&stored_bodies(&world), &directions, true);

    let (sentry, dt, mut physics) = (saved.agent("sentry").unwrap(), Duration::from_millis(50), physics(&saved));
    let body = world.parts(sentry)[0];
    world.before_physics(&mut physics, dt);
    world.after_physics(&physics, dt);
    assert_eq!(physics.bodies[body].next_position(), saved.physics().bodies[body].next_position());
    assert!(world.orders(sentry).walk.length() > 1.0 && world.ai().state(sentry) == Some("search"));
}

#[test]
fn an_imported_game_goes_on_alike_from_every_encoding() {
    let (saved, dt) = (saved(), Duration::from_millis(50));
    let [sentry, tank, foe] = ["sentry", "tank", "foe"].map(|name| saved.agent(name).unwrap());
    let ends = worlds(&saved).map(|mut world| {
        let (mut physics, mut has_been_indoors) = (physics(&saved), false);
        for _ in 0..200 {
            world.before_physics(&mut physics, dt);
            physics.step();
            world.after_physics(&physics, dt);
            has_been_indoors |= physics.bodies[world.parts(sentry)[0]].translation().z < 19.5;
        }
        assert!(has_been_indoors, "the search leads through the door");
        assert!(world.health(tank).unwrap() + world.health(foe).unwrap() < 1750.0);
        world.state_hash()
    });
    assert_eq!(ends, [ends[0]; 3]);
}

#[test]
fn the_save_goes_on_from_where_it_was() {
    let mut saved = saved();
    let [sentry, thief, dog, tank] = ["sentry", "thief", "dog", "tank"].map(|name| saved.agent(name).unwrap());
    assert_eq!(saved.tick(), Some(SAVED_TICK));
    assert_eq!([sentry, dog].map(|it| saved.ai().state(it)), [Some("search"), Some("doze")]);
    let place = |saved: &Simulation, agent| saved.ai().roster().get(agent).unwrap().placement().unwrap().position;
    let (starts, mut events) = ([sentry, thief].map(|it| place(&saved, it)), Vec::new());
    while !saved.is_finished() {
        saved.step();
        events.extend(saved.ai().events().iter().map(|event| (event.name(), event.agent())));
    }
    assert!(place(&saved, sentry).distance(starts[0]) > 2.0 && place(&saved, thief).distance(starts[1]) < 0.01);
    assert!(events.contains(&("fired", Some(tank))) && events.contains(&("hit", Some(dog))));
}

#[test]
fn the_scene_and_its_profile_give_the_settings_that_they_gave() {
    let mut simulation = Simulation::new(&Scene::load(sample("outpost-1.toml")).unwrap()).unwrap();
    simulation.step();
    // The scene leaves these to defaults that have changed: `min_clarity`, and the sensor of a tactical tank.
    let mut expected = json("outpost-2.json")["agents"].take();
    for (agent, key, value) in
        [(4, "min_clarity", 0.05), (5, "min_clarity", 0.05), (6, "min_clarity", 0.05), (6, "dark", 1.0)]
    {
        expected[agent]["senses"]["clarity"][key] = value.into();
    }
    // So has the hearing of a brawler.
    expected[4]["senses"]["hearing"]["spread"] = true.into();
    assert_holds_all(&agents(simulation.ai()), &expected, "agents");
    let profiles = Profiles::load(sample("kinds-1.toml"), &mut Ai::new()).unwrap();
    let kinds: Vec<_> = profiles.kinds().map(|kind| (kind, profiles.agent(kind).unwrap())).collect();
    assert_holds_all(&kinds, &json("kinds-1.json"), "kinds");
}

pub(crate) fn agents(ai: &Ai) -> Vec<Agent> {
    ai.roster().ids().iter().filter_map(|&agent| ai.agent(agent)).collect()
}

#[test]
fn the_recording_keeps_every_stored_field() {
    let mut recording = Recording::open(sample("outpost-2.mcap")).unwrap();
    assert!(recording.is_complete() && recording.len() as u64 == SAVED_TICK + 1);
    assert_holds_all(
        &frame_with_noises(&recording.frame(SAVED_TICK as usize).unwrap()),
        &json("outpost-2.frame.json"),
        "frame",
    );
}

#[test]
fn shapes_keep_their_keys() {
    const GATE: u64 = 3;
    let mut expected = json("shapes-1.json");
    // A body now carries its own key.
    for (index, key) in [1, 2].into_iter().enumerate() {
        expected["shapes"]["bodies"]["bodies"]["items"][index]["Occupied"]["value"]["user_data"] = key.into();
    }
    for file in in_each_encoding::<ShapesFile>("shapes-1") {
        assert_holds_all(&file.shapes, &expected["shapes"], "shapes");
        assert_holds_ai(&file.ai, &expected["ai"]);
        assert_eq!(expected["guard"], to_json(&file.guard));
        let (ShapesFile { mut shapes, ai: stored, guard }, mut ai) = (file, Ai::new());
        ai.restore(stored).unwrap();
        ai.update_on(&shapes, Duration::from_millis(20));
        assert!(ai.target(guard).is_none());
        assert!(shapes.remove_shape(GATE));
        ai.update_on(&shapes, Duration::from_millis(20));
        assert!(ai.target(guard).is_some());
    }
}
