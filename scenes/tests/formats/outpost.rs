//! People, tanks, light, tracks, trees and a search under way: version 2 of saves and recordings, and version 1 of
//! profiles, `Crowd` and `Shapes`.

use std::time::Duration;

use hulldown::Shapes;
use hulldown::prelude::*;
use hulldown::record::Recording;
use hulldown_characters::Crowd;
use hulldown_profiles::Profiles;
use hulldown_scenes::{Scene, Simulation};
use hulldown_vehicles::{Fleet, Navigation};
use serde::{Deserialize, Serialize};

use crate::compare::{assert_holds_all, frame_with_noises};
use crate::{bytes, in_each_encoding, json, sample};

const SAVED_TICK: u64 = 80;

/// The game's own file. A field follows each of Hulldown's types, so that none can read too much or too little.
#[derive(Serialize, Deserialize)]
pub(crate) struct File {
    pub ai: Ai,
    pub agents: Vec<Agent>,
    pub fleet: Fleet,
    pub navigation: Navigation,
    pub crowd: Crowd,
    pub tick: u64,
}

/// The same, of a game on other physics.
#[derive(Serialize, Deserialize)]
pub(crate) struct ShapesFile {
    pub shapes: Shapes,
    pub ai: Ai,
    pub guard: AgentId,
}

fn saved() -> Simulation {
    Simulation::read(sample("outpost-2.save")).unwrap()
}

#[test]
fn every_encoding_keeps_every_stored_field() {
    let (saved, stored) = (saved(), json("outpost-2.json"));
    assert_holds_all(saved.ai(), &stored["ai"], "ai");
    assert_holds_all(saved.fleet(), &stored["fleet"], "fleet");
    assert_holds_all(saved.crowd(), &stored["crowd"], "crowd");
    for mut file in in_each_encoding::<File>("outpost-2") {
        let mut ai = saved.ai().clone();
        ai.restore(file.ai).unwrap();
        file.ai = ai;
        assert_holds_all(&file, &stored, "file");
    }
    let mut ai = saved.ai().clone();
    ai.despawn(saved.agent("dog").unwrap()).unwrap();
    ai.load(&bytes("ai-2.save")).unwrap();
    assert_holds_all(&ai, &stored["ai"], "ai");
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
    for file in in_each_encoding::<ShapesFile>("shapes-1") {
        assert_holds_all(&file, &json("shapes-1.json"), "file");
        let (ShapesFile { mut shapes, ai: stored, guard }, mut ai) = (file, Ai::new());
        ai.restore(stored).unwrap();
        ai.update_on(&shapes, Duration::from_millis(20));
        assert!(ai.target(guard).is_none());
        assert!(shapes.remove_shape(GATE));
        ai.update_on(&shapes, Duration::from_millis(20));
        assert!(ai.target(guard).is_some());
    }
}
