//! One save, one clone, one hash and one reset.

use hulldown::LoadError;
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;

use crate::game::{Game, at, team};

fn fight() -> Game {
    let mut game = Game::new();
    game.block([6.0, 4.0, 6.0], [9.0, 2.0, 0.0]);
    game.spawn(at(-5.0, 30.0), Vehicle::tank().health(300.0), team(1).brain("assault"));
    game.spawn(at(5.0, -30.0), Vehicle::car().health(300.0), team(2).brain("tactical"));
    game.spawn(at(-8.0, 8.0), Character::new(), team(1).brain("brawler"));
    game.spawn(at(-6.0, -8.0), Character::new().range(30.0).damage(4.0), team(2).brain("guard"));
    game
}

fn copy(physics: &PhysicsWorld) -> PhysicsWorld {
    rmp_serde::from_slice(&rmp_serde::to_vec(physics).unwrap()).unwrap()
}

#[test]
fn a_save_and_a_clone_go_on_as_the_original_does() {
    let mut game = fight();
    for _ in 0..4 {
        game.run(2);
        let mut loaded = Game { physics: copy(&game.physics), world: AiWorld::new(), events: Vec::new() };
        loaded.world.load(&game.world.save().unwrap()).unwrap();
        let mut rolled_back = Game { physics: copy(&game.physics), world: AiWorld::new(), events: Vec::new() };
        rolled_back.world.restore(game.world.clone()).unwrap();
        game.events.clear();
        game.run(1);
        for mut other in [loaded, rolled_back] {
            other.run(1);
            assert_eq!((other.events, other.world.state_hash()), (game.events.clone(), game.world.state_hash()));
        }
    }
    let is_hurt =
        |&agent: &AgentId| game.world.health(agent) != game.world.health_settings(agent).map(|it| it.greatest);
    assert!(game.world.bodies().filter(is_hurt).count() >= 2);
}

#[test]
fn a_bad_save_is_refused_and_changes_nothing() {
    let mut game = fight();
    game.run(1);
    let (bytes, hash) = (game.world.save().unwrap(), game.world.state_hash());
    assert!(matches!(game.world.load(&bytes[..bytes.len() - 1]), Err(LoadError::Damaged(_))));
    assert_eq!(game.world.load(&game.world.ai().save().unwrap()), Err(LoadError::NotASave));
    assert_eq!(game.world.state_hash(), hash);
}

#[test]
fn a_reset_world_is_as_new_but_keeps_the_games_brains() {
    let mut game = fight();
    let brain = hulldown::characters::brains::guard(&hulldown::vocabulary()).unwrap();
    game.world.ai_mut().add_brain("watchman", brain);
    game.run(3);
    game.world.reset(&mut game.physics, 7);
    assert!(game.physics.bodies.is_empty() && game.world.state_hash() == AiWorld::with_seed(7).state_hash());
    let watchman = game.spawn(at(0.0, 0.0), Character::new(), team(1).brain("watchman"));
    game.world.set_task(watchman, Task::patrol([Vec3::Z * 3.0])).unwrap();
    assert!(game.run_until(5, |game| game.position(watchman).z > 2.5));
}
