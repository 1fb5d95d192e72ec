//! Tanks, people and the game's own bodies in one fight.

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;

use crate::game::{DT, Game, at, team};

#[test]
fn a_tank_and_a_man_with_an_anti_tank_rifle_hurt_each_other() {
    let mut game = Game::new();
    let tank = game.spawn(at(0.0, 20.0), Vehicle::tank().speed(0.0).health(1000.0), team(1).brain("assault"));
    let rifleman = game.spawn(at(0.0, -2.0), Character::new().range(40.0).penetration(3.0), team(2).brain("guard"));
    assert!(game.run_until(40, |game| game.life(rifleman) == Life::Dead));
    assert_eq!((game.count("hit", rifleman), game.world.health(rifleman)), (4, Some(0.0)));
    let shots = game.count("hit", tank) as f32;
    assert!(shots > 0.0 && game.world.health(tank) == Some(1000.0 - 15.0 * shots));
}

#[test]
fn a_body_that_the_game_moves_has_routes_attacks_and_health_beside_built_in_ones() {
    let mut game = Game::new();
    game.block([8.0, 1.0, 0.4], [0.0, 0.5, 3.0]);
    let body = game.capsule(at(0.0, 8.0));
    let own = game.world.attach(&mut game.physics, body, Character::new(), team(1).brain("brawler")).unwrap();
    let foe = game.spawn(at(0.0, -2.0), Character::new().run_speed(0.0).damage(5.0), team(2).brain("brawler"));
    let mut furthest_aside = 0.0_f32;
    let has_won = game.run_until(30, |game| {
        let (orders, body) = (game.world.orders(own), &mut game.physics.bodies[body]);
        let facing = orders.face.or(orders.walk.try_normalize()).unwrap_or(body.rotation() * Vec3::NEG_Z);
        let position = body.translation() + orders.walk * DT.as_secs_f32();
        body.set_next_kinematic_position(Pose::from_parts(position, hulldown::math::facing_rotation(facing)));
        furthest_aside = furthest_aside.max(position.x.abs());
        game.life(foe) == Life::Dead
    });
    assert!(has_won && furthest_aside > 4.0, "it goes round the low wall, and strikes");
    assert!(
        game.world.health(own) < Some(100.0) && game.count("heard", foe) > 0,
        "it is hurt, and its steps are heard"
    );
    game.world.despawn(&mut game.physics, own).unwrap();
    assert!(game.physics.bodies.contains(body), "the game's own body stays");
}

#[test]
fn an_agent_without_a_body_is_hurt_like_any_other() {
    let mut game = Game::new();
    game.spawn(at(0.0, 30.0), Vehicle::tank().speed(0.0), team(1).brain("assault"));
    let body = game.capsule(at(0.0, -5.0));
    let player = game.world.add_agent(body, Health::new().greatest(40.0), team(0)).unwrap();
    assert!(game.run_until(20, |game| game.life(player) == Life::Dead));
    assert_eq!(game.count("hit", player), 2);
}

#[test]
fn a_game_can_keep_its_own_rules_of_damage_and_its_own_shells() {
    let mut game = Game::new();
    let tank = game.spawn(at(0.0, 30.0), Vehicle::tank().speed(0.0), team(1).brain("assault"));
    let target = game.spawn(at(0.0, -5.0), Vehicle::tank().front_armour(0.6), team(2));
    game.world.set_deals_damage(false);
    assert!(game.run_until(10, |game| !game.world.damage().is_empty()));
    let damage = game.world.damage()[0];
    assert!((damage.victim, damage.by) == (target, tank) && (damage.amount - 10.0).abs() < 1e-3);
    assert_eq!(game.world.health(target), Some(100.0));

    game.world.set_flies_shells(false);
    assert!(game.run_until(10, |game| !game.world.launched().is_empty()));
    assert!(game.world.shells().is_empty() && !game.run_until(2, |game| !game.world.impacts().is_empty()));
}
