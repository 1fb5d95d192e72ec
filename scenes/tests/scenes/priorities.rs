//! What the branches of a `reactive_fallback` do to each other's orders.

use hulldown_scenes::{Scene, Simulation};

use crate::{assert_holds, project, scene, start};

/// A person on open ground, with nowhere to hide and nobody to hide from.
fn walker(branches: &str) -> Simulation {
    start(&scene(&format!(
        "obstacle = [{{ box = [60, 1, 60], position = [0, -0.5, 0] }}]
        query = [{{ name = 'away', around = 'self', rings = [12], count = 8, tests = [{{ measure = 'path_distance', linear = [60, 0] }}] }}]
        brain = [{{ name = 'own', tree = {{ reactive_fallback = [{branches}] }} }}]
        agent = [{{ name = 'man', character = {{}}, brain = 'own', position = [0, 0.9, 0] }}]
        script = [{{ at = 1, do = 'hit', agent = 'man', by = 'man', amount = 60 }}]"
    )))
}

/// Its orders on each tick of three seconds.
fn orders(mut simulation: Simulation) -> Vec<hulldown::Orders> {
    let ticks = (simulation.scene().tick_rate() * 3.0) as u32;
    let tick = |_| {
        simulation.step();
        *simulation.ai().orders(simulation.agent("man").unwrap()).unwrap()
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn the_scenes_of_branches_that_fail_at_once_hold() {
    for name in ["guarded-branch-fails", "cooldown-locked-out"] {
        assert_holds(&Scene::load(project(&format!("tests/conformance/faults/brains/{name}.toml"))).unwrap());
    }
}

#[test]
fn a_failed_try_to_take_cover_changes_nothing_of_a_walk() {
    for walk in ["'go_to_best(away)'", "'patrol'", "'go_to(20, 0, 5)'"] {
        let alone = orders(walker(walk));
        assert!(alone.iter().filter(|it| it.walk.length() > 1.0).count() > alone.len() / 2, "{walk}");
        for hide in ["{ if = 'health > 0', do = 'take_cover' }", "'take_cover'"] {
            assert!(orders(walker(&format!("{hide}, {walk}"))) == alone, "{hide}, {walk}");
        }
    }
}

#[test]
fn the_cleanup_of_the_branch_that_gives_way_does_not_undo_its_successor() {
    let driven = orders(walker("{ if = 'health < 50', do = 'drive(-1, 0)' }, 'drive(1, 0)'"));
    let mut throttles: Vec<_> = driven.iter().map(|it| it.throttle).collect();
    throttles.dedup();
    assert_eq!(throttles, [1.0, -1.0]);

    let fled = orders(walker("{ if = 'health < 50', do = 'go_to_best(away)' }, 'go_to(20, 0, 5)'"));
    let mut goals: Vec<_> = fled.iter().map(|it| it.destination).skip_while(Option::is_none).collect();
    goals.dedup();
    assert!(matches!(goals[..], [Some(_), Some(_)]), "{goals:?}");
}
