//! Weapons, protection and tasks, from Rust.

use std::time::Duration;

use hulldown::bodies::{Impact, Shell};
use hulldown::prelude::*;
use hulldown::{Mount, TaskKind};

use crate::game::{Game, at, team};

fn autocannon() -> Weapon {
    Weapon::named("autocannon").mount("ring").independent(true).reload(Duration::from_millis(500)).damage(5.0)
}

/// A tower that the game owns, with a weapon on a mount, and a tank 30 m from it.
fn tower_and_tank(game: &mut Game, weapon: Weapon) -> [AgentId; 2] {
    let (body, ring) = (game.capsule(at(0.0, 30.0)), Mount::named("ring").position(Vec3::Y * 1.5));
    let tower = game.world.add_agent(body, Health::new(), team(1).sight(Sight::new().range(60.0)).mount(ring)).unwrap();
    game.world.set_combat(tower, Combat::new().weapon(weapon)).unwrap();
    [tower, game.spawn(at(1.0, 0.0), Vehicle::tank(), team(2))]
}

#[test]
fn an_agent_of_the_games_own_fires_until_it_is_empty_and_again_when_it_is_resupplied() {
    let mut game = Game::new();
    let [tower, tank] = tower_and_tank(&mut game, autocannon().ammunition(3));
    game.run(5);
    assert_eq!((game.count("fired", tower), game.world.health(tank)), (3, Some(85.0)));
    assert_eq!(game.world.weapons(tower)[0].shots_left, Some(0));
    game.world.set_combat(tower, Combat::new().weapon(autocannon().ammunition(5))).unwrap();
    game.run(5);
    assert_eq!(game.count("fired", tower), 5);
}

#[test]
fn a_game_that_flies_its_own_shots_gets_each_aim_and_can_report_the_impact() {
    let mut game = Game::new();
    let [tower, tank] = tower_and_tank(&mut game, autocannon());
    game.world.set_flies_shells(false);
    assert!(game.run_until(3, |game| game.world.weapons(tower)[0].has_fired));
    let (status, shell): (_, Shell) = (game.world.weapons(tower).remove(0), game.world.launched()[0]);
    assert_eq!(status.target, Some(tank));
    assert!(status.aim.unwrap().z < -0.99 && shell.velocity.normalize().dot(status.aim.unwrap()) > 0.999);
    assert!(game.world.shells().is_empty());

    let hull = game.physics.bodies[game.world.parts(tank)[0]].colliders()[0];
    game.world.report_impact(&game.physics, Impact::new(shell, hull, Some(tank))).unwrap();
    game.step();
    assert_eq!(game.world.health(tank), Some(95.0));
    let is_named = |it: &Event| matches!(it, Event::Hit { weapon: Some(name), .. } if &**name == "autocannon");
    assert!(game.events.iter().any(is_named));
}

#[test]
fn a_hit_names_its_weapon_after_the_shooter_has_despawned() {
    let mut game = Game::new();
    let [tower, tank] = tower_and_tank(&mut game, autocannon().muzzle_speed(40.0));
    assert!(game.run_until(3, |game| !game.world.shells().is_empty()));
    game.world.despawn(&mut game.physics, tower).unwrap();
    assert!(game.run_until(3, |game| game.count("hit", tank) == 1));
    assert!(game.events.iter().any(|it| matches!(it, Event::Hit { weapon: Some(_), .. })));
}

#[test]
fn bad_weapons_and_tasks_are_refused_and_change_nothing() {
    let mut game = Game::new();
    let [tower, tank] = tower_and_tank(&mut game, autocannon());
    let before = game.world.state_hash();
    for (agent, weapon, cause) in [
        (tower, Weapon::new(), "needs a `name`"),
        (tower, autocannon().mount("rnig"), "`rnig`"),
        (tower, autocannon().muzzle_speed(f32::NAN), "muzzle_speed"),
        (tank, Weapon::named("gun"), "already named `gun`"),
    ] {
        let error = game.world.set_combat(agent, Combat::new().weapon(weapon)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    for task in
        [Task::hold(Vec3::NAN), Task::take(Vec3::ZERO).radius(0.0), Task::escort(tank), Task::none().leash(-1.0)]
    {
        assert!(game.world.set_task(tank, task.clone()).is_err(), "{task:?}");
    }
    assert!(game.world.set_task(tower, Task::hold(Vec3::ZERO)).is_err());
    assert_eq!(game.world.state_hash(), before);
}

#[test]
fn a_body_without_a_brain_gets_one_for_a_task_holds_the_place_and_returns_to_its_patrol() {
    let mut game = Game::new();
    let person =
        game.spawn(at(0.0, 10.0), BodySettings::new(Character::new()).task(Task::patrol([Vec3::X * 8.0])), team(1));
    game.world.set_task(person, Task::move_to([-12.0, 0.0, 0.0])).unwrap();
    assert!(game.run_until(10, |game| game.count("task_done", person) == 1));
    assert!(game.position(person).distance(Vec3::new(-12.0, 0.9, 0.0)) < 1.0);
    assert_eq!(game.world.body(person).unwrap().task.objective().map(|it| it.kind), Some(TaskKind::Hold));
    game.world.end_task(person).unwrap();
    assert!(game.run_until(20, |game| game.position(person).x > 7.0));

    let thief = game.spawn(at(0.0, 0.0), Character::new(), team(2));
    game.world.hit(person, Hit::by(thief)).unwrap();
    assert!(game.run_until(10, |game| game.count("hit", thief) > 0), "it has the senses of a guard");
}

#[test]
fn a_person_at_its_post_sets_out_for_a_new_one_at_once() {
    let mut game = Game::new();
    let body = BodySettings::new(Character::new()).task(Task::patrol([Vec3::X]));
    let guard = game.spawn(at(0.0, 0.0), body, team(1).brain("guard"));
    for x in [-2.0, 1.0, -2.0] {
        game.run(4);
        game.world.set_task(guard, Task::patrol([Vec3::X * x])).unwrap();
        let start = game.position(guard);
        assert!(game.run_until(1, |game| game.position(guard).distance(start) > 0.3));
    }
}

#[test]
fn a_tank_and_a_soldier_with_one_task_keep_pace_and_take_different_spots() {
    let mut game = Game::new();
    let task = Task::move_to([60.0, 0.0, 0.0]);
    let tank = game.spawn(at(-60.0, -6.0), BodySettings::new(Vehicle::tank()).task(task.clone()), team(1));
    let soldier =
        game.spawn(at(-60.0, 6.0), BodySettings::new(Character::soldier()).task(task), team(1).brain("soldier"));
    let mut greatest_lead = 0.0_f32;
    assert!(game.run_until(45, |game| {
        greatest_lead = greatest_lead.max(game.position(tank).x - game.position(soldier).x);
        game.count("task_done", tank) + game.count("task_done", soldier) == 2
    }));
    assert!(greatest_lead < 20.0, "{greatest_lead} m");
    assert!(game.position(tank).distance(game.position(soldier)) > 4.0);
}
