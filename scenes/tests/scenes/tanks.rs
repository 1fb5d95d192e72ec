//! Whole fights, watched as the benchmark watches them.

#[path = "../../benches/tanks/audit.rs"]
mod audit;
#[path = "../../benches/tanks/grounds.rs"]
mod grounds;

use hulldown::Vec3;
use hulldown_scenes::{Scene, Simulation};

use self::grounds::{LEVELS, battle_on, duel, random_battle};
use crate::{project, start, step};

fn assert_is_sound(scene: &Scene) {
    assert_eq!(audit::audit(scene).faults(), [""; 0], "seed {} of\n{}", scene.seed(), scene.text());
}

#[test]
fn fights_on_a_plane_among_houses_and_among_hills_are_sound() {
    assert_is_sound(&duel(["defensive", "tactical"], 0));
    assert_is_sound(&duel(["assault", "defensive"], 1));
    assert_is_sound(&random_battle(0));
}

#[test]
#[ignore = "needs ../shared"]
fn tanks_find_and_fight_each_other_on_shared_levels() {
    for level in LEVELS {
        battle_on(level, 2).expect(level.0).for_each(|scene| assert_is_sound(&scene));
    }
}

#[test]
fn the_stare_makes_the_wolf_reverse_its_circle_and_back_off() {
    let mut simulation = start(&Scene::load("stare").unwrap());
    let [before, after] = [9, 19].map(|second| {
        while simulation.step() < second * 60 {}
        let wolf = simulation.ai().roster().get(simulation.agent("wolf").unwrap()).unwrap().placement().unwrap();
        (wolf.position.length(), wolf.position.normalize().cross(wolf.velocity).dot(Vec3::Y))
    });
    assert!(before.0 < 24.0 && after.0 > 34.0, "from {} m to {} m", before.0, after.0);
    assert!(before.1 > 3.0 && after.1 < -3.0, "round at {} m/s, then {} m/s", before.1, after.1);
}

#[test]
fn a_battle_saved_with_shells_in_flight_after_a_building_fell_goes_on_the_same() {
    let mut unbroken = start(&Scene::load("battle").unwrap());
    unbroken.add_script("script = [{ at = 4, do = 'remove', obstacle = 'church' }]").unwrap();
    while unbroken.step() < 5 * 60 || unbroken.world().shells().is_empty() {
        assert!(!unbroken.is_finished());
    }
    let mut resumed = Simulation::load(&unbroken.save().unwrap(), "battle.save").unwrap();
    for _ in 0..600 {
        assert_eq!(step(&mut resumed), step(&mut unbroken));
    }
    assert_eq!(resumed.state_hash(), unbroken.state_hash());
}

/// The sample is `hulldown run tests/formats/tanks-1.toml --duration 5.5 --save tests/formats/tanks-1.save`.
#[test]
fn the_sample_save_of_tanks_fights_on() {
    let mut simulation = Simulation::read(project("tests/formats/tanks-1.save")).unwrap();
    let states = simulation.world().bodies().map(|agent| simulation.ai().state(agent));
    assert!(
        states.flatten().filter(|state| *state != "patrol").count() == 4 && !simulation.world().shells().is_empty()
    );
    while simulation.outcome().is_none() {
        assert!(simulation.step() < 180 * 60);
    }
}
