//! Scene files, levels and the simulation, through the crate's public API.
#![allow(clippy::unwrap_used)]

mod audit;
mod audit_ways;
mod combat;
mod conformance;
mod defaults;
mod drafts;
mod editing;
mod errors;
mod expectations;
mod fighting;
mod level_nodes;
mod limits;
mod mixed;
mod navigation;
mod outcomes;
mod people;
mod priorities;
mod profiles;
mod same_in_a_game;
mod sample_save;
mod saves;
mod schema;
mod shared_levels;
mod spellings;
mod tanks;
mod trees;

use std::path::{Path, PathBuf};

use hulldown::Record;
use hulldown_scenes::{Checker, Scene, Simulation, Verdict};

/// A path from the root of the project.
fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn scene(text: &str) -> Scene {
    Scene::parse(text, "scene.toml").unwrap_or_else(|error| panic!("{error}"))
}

fn refusal(text: &str) -> String {
    Scene::parse(text, "scene.toml").expect_err(text).to_string()
}

fn start(scene: &Scene) -> Simulation {
    Simulation::new(scene).unwrap_or_else(|error| panic!("{error}"))
}

/// Runs one tick, and gives all that `run --status` would print of it.
fn step(simulation: &mut Simulation) -> Vec<Record> {
    simulation.step();
    simulation.records().chain(simulation.statuses()).collect()
}

fn run_on(simulation: &mut Simulation) -> Vec<Record> {
    std::iter::from_fn(|| (!simulation.is_finished()).then(|| step(simulation))).flatten().collect()
}

fn run(scene: &Scene) -> Vec<Record> {
    run_on(&mut start(scene))
}

fn verdicts(scene: &Scene) -> Vec<Verdict> {
    let (mut simulation, mut checker) = (start(scene), Checker::new(scene));
    while !simulation.is_finished() {
        simulation.step();
        checker.observe(&simulation);
    }
    checker.verdicts()
}

fn assert_holds(scene: &Scene) {
    let verdicts = verdicts(scene);
    let failures: Vec<_> = verdicts.iter().filter_map(Verdict::failure).map(ToString::to_string).collect();
    assert!(!verdicts.is_empty(), "{} expects nothing", scene.name());
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The scenes in a folder, of which there is at least one.
fn scenes_in(folder: &str) -> Vec<Scene> {
    let mut paths: Vec<_> =
        std::fs::read_dir(project(folder)).expect(folder).flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort();
    assert!(!paths.is_empty(), "{folder} is empty");
    paths.iter().map(|path| Scene::load(path).unwrap_or_else(|error| panic!("{error}"))).collect()
}
