//! Sensor suites, weapons, tasks, a lift and a wave: version 3 of simulation and `Ai` saves, the recording of the same run,
//! and version 1 of `AiWorld` saves.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::record::Recording;
use hulldown_scenes::{Scene, Simulation};
use serde::{Deserialize, Serialize};

use crate::compare::assert_holds_all;
use crate::imported::{contents, empty_world, physics, simulation_contents};
use crate::{bytes, in_each_encoding, json, sample};

const SAVED_TICK: u64 = 120;

/// The game's own file. A field follows each of Hulldown's types, so that none can read too much or too little.
#[derive(Serialize, Deserialize)]
struct File {
    ai: Ai,
    agents: Vec<Agent>,
    tick: u64,
}

fn saved() -> Simulation {
    Simulation::read(sample("harbour-3.save")).unwrap()
}

#[test]
fn each_save_keeps_every_stored_field() {
    let saved = saved();
    assert_holds_all(
        &simulation_contents(&saved.save().unwrap()),
        &simulation_contents(&bytes("harbour-3.save")),
        "simulation",
    );
    let mut world = empty_world(&saved);
    world.load(&bytes("world-1.save")).unwrap();
    assert_holds_all(&contents(&world.save().unwrap()), &contents(&bytes("world-1.save")), "world");
    let mut ai = empty_world(&saved).ai().clone();
    ai.load(&bytes("ai-3.save")).unwrap();
    assert_holds_all(&contents(&ai.save().unwrap()), &contents(&bytes("ai-3.save")), "ai");
}

#[test]
fn every_encoding_keeps_every_stored_field() {
    for file in in_each_encoding::<File>("harbour-3") {
        assert_holds_all(&file, &json("harbour-3.json"), "file");
    }
}

#[test]
fn the_recording_keeps_every_stored_field() {
    let mut recording = Recording::open(sample("harbour-3.mcap")).unwrap();
    assert!(recording.is_complete() && recording.len() as u64 == SAVED_TICK + 1);
    assert_holds_all(&recording.frame(SAVED_TICK as usize).unwrap(), &json("harbour-3.frame.json"), "frame");
}

#[test]
fn the_scene_still_runs() {
    let mut simulation = Simulation::new(&Scene::load(sample("harbour-1.toml")).unwrap()).unwrap();
    while simulation.step() < SAVED_TICK {}
    assert!(!simulation.ai().team_picture(1).is_empty());
}

#[test]
fn the_lift_the_missile_and_the_wave_go_on() {
    let mut saved = saved();
    let [porter, site] = ["porter", "site"].map(|name| saved.agent(name).unwrap());
    assert_eq!(saved.tick(), Some(SAVED_TICK));
    assert!(saved.world().shells().iter().any(|shell| shell.by == site && shell.guidance.is_some()));
    assert!(saved.world().weapons(site)[0].shots_left < Some(6) && saved.agent("boat 3").is_none());
    let mut done = Vec::new();
    while !saved.is_finished() {
        saved.step();
        done.extend(saved.ai().events().iter().filter(|it| it.name() == "task_done").map(|it| it.agent()));
    }
    assert!(done.contains(&Some(porter)) && saved.agent("boat 3").is_some());
}

#[test]
fn the_world_goes_on_in_a_game() {
    let (saved, dt) = (saved(), Duration::from_millis(50));
    let (mut world, mut physics, defender) = (empty_world(&saved), physics(&saved), saved.agent("defender").unwrap());
    world.load(&bytes("world-1.save")).unwrap();
    let health = world.health(defender);
    for _ in 0..200 {
        world.before_physics(&mut physics, dt);
        physics.step();
        world.after_physics(&physics, dt);
    }
    assert!(world.health(defender) < health);
}
