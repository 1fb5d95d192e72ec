//! One health for each agent, and one rule for losing it.

use hulldown::vehicles::Gun;
use std::time::Duration;

use hulldown::prelude::*;

use crate::game::{Game, at, team};

#[test]
fn a_hit_does_not_revive_an_agent_that_is_dying_with_health_left() {
    // One who is down lies flat, where only the splash reaches.
    for body in [BodySettings::new(Vehicle::tank()), Character::new().into()] {
        let mut game = Game::new();
        let victim = game.spawn(at(0.0, -10.0), body, team(2));
        let gunner = game.spawn(at(0.0, 20.0), Vehicle::tank().gun(Gun::new().splash(15.0)), team(1));
        game.world.set_life(victim, Life::Dying).unwrap();
        game.world.take_over(gunner, Orders::new().aim(Vec3::new(0.0, -0.05, -1.0))).unwrap();
        game.run(1);
        game.world.take_over(gunner, game.world.orders(gunner).fire(true)).unwrap();
        assert!(game.run_until(2, |game| game.count("hit", victim) == 1), "{:?}", game.events);
        assert_eq!(game.life(victim), Life::Dying);
        assert!(game.world.health(victim).is_some_and(|health| (75.0..100.0).contains(&health)));
    }
}

#[test]
fn the_dying_can_be_healed_until_their_time_runs_out() {
    let mut game = Game::new();
    let body = BodySettings::new(Character::new()).health(Health::new().dying_time(Duration::from_secs(2)));
    let [saved, lost] = [-3.0, 3.0].map(|x| game.spawn(at(x, 0.0), body.clone(), team(1)));
    for agent in [saved, lost] {
        game.world.hit(agent, Hit::by(saved).amount(500.0)).unwrap();
    }
    game.run(1);
    assert_eq!([saved, lost].map(|agent| game.life(agent)), [Life::Dying; 2]);
    game.world.heal(saved, lost, 30.0).unwrap();
    game.run(2);
    game.world.heal(lost, saved, 30.0).unwrap();
    assert_eq!((game.life(saved), game.world.health(saved)), (Life::Living, Some(30.0)));
    assert_eq!((game.life(lost), game.world.health(lost)), (Life::Dead, Some(0.0)));
}

#[test]
fn health_is_the_value_that_brains_read() {
    let mut game = Game::new();
    let tank = game.spawn(at(0.0, 0.0), Vehicle::car(), team(1));
    game.world.set_health(tank, 45.0).unwrap();
    assert_eq!(game.world.ai().roster().get(tank).unwrap().value("health"), Some(45.0));
    game.world.ai_mut().set_value(tank, "health", 20.0).unwrap();
    game.world.hit(tank, Hit::by(tank).amount(5.0)).unwrap();
    assert_eq!(game.world.health(tank), Some(15.0));
    assert_eq!(game.world.set_health(tank, 61.0).unwrap_err().field(), Some("health"));
}

#[test]
fn hits_and_heals_that_the_ai_is_told_of_change_the_one_health_once_and_across_a_save() {
    let mut game = Game::new();
    let [victim, other] = [-3.0, 3.0].map(|x| game.spawn(at(x, 0.0), Character::new(), team(1)));
    game.world.ai_mut().hit(victim, Hit::by(other).amount(60.0)).unwrap();
    game.world.ai_mut().heal(victim, other, 10.0).unwrap();
    assert_eq!(game.world.health(victim), Some(50.0));
    game.world.load(&game.world.save().unwrap()).unwrap();
    game.world.hit(victim, Hit::by(other).amount(20.0)).unwrap();
    game.run(1);
    assert_eq!(game.world.health(victim), Some(30.0));
    game.world.ai_mut().hit(victim, Hit::by(other).amount(60.0)).unwrap();
    game.step();
    assert_eq!((game.world.health(victim), game.life(victim)), (Some(0.0), Life::Dead));
}
