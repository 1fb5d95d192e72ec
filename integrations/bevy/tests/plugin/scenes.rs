//! Scene files as entities.

use bevy::prelude::*;
use bevy_hulldown::nav::DoorState;
use bevy_hulldown::prelude::*;
use bevy_hulldown::scenes::{Outcome, Scene, Side, Simulation};
use bevy_hulldown::{Door, OfScene, PlayingScene};

use crate::level::is_switched_off;
use crate::yard::{Engine, Yard, app};

const SCENE: &str = r#"
duration = 2
tick_rate = 64
obstacle = [
  { box = [60, 1, 60], position = [0, -0.5, 0] },
  { name = "gate", box = [4, 4, 0.4], position = [0, 2, -5], door = "locked" },
]
agent = [
  { name = "guard", team = 1, character = {}, brain = "sentry", sight = { range = 15 }, position = [0, 0.9, 0] },
  { name = "fox", team = 2, position = [0, 1, -10], velocity = [0.5, 0, 0] },
  { name = "tank", team = 1, vehicle = "tank", position = [20, 1, 0] },
]
script = [
  { at = 0, do = "drive", agent = "tank", throttle = 1 },
  { at = 0.5, do = "door", obstacle = "gate", state = "open" },
  { at = 1.5, do = "despawn", agent = "fox" },
]
"#;

fn playing(engine: Engine, scene: &Scene) -> Yard {
    let mut yard = Yard { app: app(engine, |_| {}), engine };
    yard.run(1).world().play_scene(scene).unwrap();
    yard
}

fn named(yard: &mut Yard, name: &str) -> Option<Entity> {
    let mut entities = yard.world().query_filtered::<(Entity, &Name), With<OfScene>>();
    entities.iter(yard.world()).find(|it| it.1.as_str() == name).map(|it| it.0)
}

#[test]
fn a_scene_gives_the_events_that_its_runner_gives_and_its_entities_follow() {
    let scene = Scene::parse(SCENE, "yard.toml").unwrap();
    for engine in [Engine::Avian, Engine::Rapier] {
        let (mut yard, mut simulation, mut count) = (playing(engine, &scene), Simulation::new(&scene).unwrap(), 0);
        while !yard.world().resource::<PlayingScene>().is_finished() {
            let tick = simulation.step();
            let [own, wanted] = [yard.world().scene_records(false), simulation.records().collect()];
            assert_eq!(format!("{own:?}"), format!("{wanted:?}"), "{engine:?}, tick {tick}");
            count += own.len();
            yard.run(1);
        }
        simulation.step();
        let [gate, tank] = ["gate", "tank"].map(|name| named(&mut yard, name).unwrap());
        let hull = simulation.world().parts(simulation.agent("tank").unwrap())[0];
        assert!(yard.place(tank).distance(simulation.physics().bodies[hull].translation()) < 0.05 && count >= 4);
        assert!(yard.get::<Door>(gate).0 == DoorState::Open && is_switched_off(&mut yard, gate));
        assert_eq!(named(&mut yard, "fox"), None);
        yard.world().reset_hulldown(0);
        assert_eq!((named(&mut yard, "gate"), yard.run(1).hulldown().shapes().sets().1.len()), (None, 0));
    }
}

#[test]
fn a_scene_is_won_on_the_tick_on_which_its_runner_says_so() {
    let scene = Scene::parse(&format!("win = [{{ team = 2, at = 0.75 }}]{SCENE}"), "yard.toml").unwrap();
    let (mut yard, mut simulation) = (playing(Engine::Rapier, &scene), Simulation::new(&scene).unwrap());
    while !simulation.is_finished() {
        let tick = simulation.step();
        assert_eq!(yard.world().scene_outcome(), simulation.outcome(), "tick {tick}");
        yard.run(1);
    }
    assert_eq!(yard.world().scene_outcome(), Some(Outcome::Won(Side::Team(2))));
}

#[test]
fn a_saved_scene_goes_on_with_its_script() {
    let scene = Scene::parse(SCENE, "yard.toml").unwrap();
    let bytes = playing(Engine::Avian, &scene).run(64).world().save_hulldown().unwrap();
    let mut yard = playing(Engine::Avian, &scene);
    yard.world().load_hulldown(&bytes).unwrap();
    let [guard, fox] = ["guard", "fox"].map(|name| named(&mut yard, name).unwrap());
    assert!(yard.run(16).get::<Target>(guard).is_sensed && (yard.place(fox).x - 0.625).abs() < 0.01);
    assert_eq!(named(yard.run(20), "fox"), None);
}

#[test]
fn a_load_brings_back_what_the_script_has_removed_and_removes_what_it_had() {
    let script =
        "script = [{ at = 1.2, do = 'remove', obstacle = 'gate' }, { at = 1.2, do = 'despawn', agent = 'tank' },";
    let scene = Scene::parse(&SCENE.replace("script = [", script), "yard.toml").unwrap();
    for engine in [Engine::Avian, Engine::Rapier] {
        let mut yard = playing(engine, &scene);
        let [early, late] = [16, 96].map(|ticks| yard.run(ticks).world().save_hulldown().unwrap());
        yard.world().load_hulldown(&early).unwrap();
        let [guard, gate, tank] = ["guard", "gate", "tank"].map(|name| named(&mut yard, name).unwrap());
        assert!(yard.run(4).get::<Door>(gate).0 == DoorState::Locked && !yard.get::<Target>(guard).is_sensed);
        assert!(yard.run(44).get::<Target>(guard).is_sensed && (yard.place(tank).z + 3.0).abs() < 0.2);
        yard.world().load_hulldown(&late).unwrap();
        assert_eq!(["fox", "gate", "tank"].map(|name| named(&mut yard, name)), [None; 3]);
    }
}
