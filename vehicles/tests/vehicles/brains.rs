use hulldown::composed::ComposedBrain;
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::vehicles::{Crew, Gun};

use crate::arena::{Arena, BRAINS, block, bunker, crewed, floor, harmless, patrolling};

fn at_post(at: [f32; 2]) -> BodySettings {
    BodySettings::new(harmless()).task(Task::patrol([Vec3::new(at[0], 0.0, at[1])]))
}

#[test]
fn a_tank_drives_round_its_patrol() {
    let route = [[20.0, 0.0, 0.0], [20.0, 0.0, 25.0], [-10.0, 0.0, 10.0]].map(Vec3::from);
    for brain in BRAINS {
        let mut arena = Arena::new([floor(), block([6.0, 5.0, 6.0], [20.0, 2.5, 12.0])]);
        let tank = arena.tank([0.0, 0.0], brain, patrolling(route));
        for point in route.iter().cycle().take(4) {
            assert!(arena.run_until(12.0, |arena| arena.position(tank).distance(*point) < 3.5), "{brain} to {point}");
        }
    }
}

#[test]
fn an_assault_tank_hunts_a_vanished_target_where_it_was_and_then_goes_back() {
    // It can know nothing of the hiding place, so it must do the very same wherever that is.
    let drives = [[110.0, 110.0], [110.0, -110.0]].map(|[x, z]| {
        let mut arena = Arena::new([floor()]);
        let (tank, enemy) = (arena.tank([-60.0, 0.0], "assault", at_post([-60.0, 0.0])), arena.dummy([-5.0, 0.0], 2));
        arena.run(1.0);
        arena.hull(enemy).set_translation(Vec3::new(x, 1.0, z), true);
        let mut drive = Vec::new();
        arena.run_until(32.0, |arena| {
            drive.push(arena.position(tank));
            false
        });
        assert_eq!(
            arena.states(tank).into_iter().skip_while(|state| *state != "close_in").collect::<Vec<_>>(),
            ["close_in", "pursue", "search", "patrol"]
        );
        assert!(drive.iter().any(|place| place.distance(Vec3::new(-5.0, 1.0, 0.0)) < 6.0));
        assert!(arena.position(tank).distance(Vec3::new(-60.0, 1.0, 0.0)) < 4.0);
        drive
    });
    assert!(drives[0] == drives[1]);
}

#[test]
fn a_tank_that_is_hit_from_beyond_its_senses_goes_to_look() {
    for brain in BRAINS {
        let mut arena = Arena::new([floor()]);
        let victim = arena.add([-60.0, 0.0], crewed(brain).team(1).hearing(None), at_post([-60.0, 0.0]));
        let sniper = arena.add([60.0, 0.0], Agent::new().team(2), Vehicle::tank().gun(Gun::new().spread_degrees(0.0)));
        let lead = arena.lead(sniper, arena.position(victim), Vec3::ZERO);
        for (fire, seconds) in [(false, 0.5), (true, 0.1), (false, 1.2)] {
            arena.world.take_over(sniper, Some(Orders::new().aim(lead).fire(fire))).unwrap();
            arena.run(seconds);
        }
        let target = arena.ai().target(victim).unwrap();
        assert!(target.source() == Source::Hit && target.last_known().unwrap().distance(arena.position(sniper)) < 1.5);
        assert!(arena.run_until(18.0, |arena| arena.hits(sniper) > 0), "{brain}: {:?}", arena.states(victim));
    }
}

#[test]
fn an_assault_tank_looks_into_the_noise_of_a_shot() {
    let mut arena = Arena::new([floor(), block([4.0, 6.0, 40.0], [0.0, 3.0, 0.0])]);
    let (tank, enemy) = (arena.tank([-25.0, 0.0], "assault", at_post([-25.0, 0.0])), arena.dummy([25.0, 0.0], 2));
    arena.run(2.0);
    assert_eq!(arena.ai().state(tank), Some("patrol"));
    arena.world.take_over(enemy, Some(Orders::new().fire(true))).unwrap();
    assert!(arena.run_until(15.0, |arena| arena.hits(enemy) > 0));
    assert_eq!(arena.states(tank)[..2], ["investigate", "close_in"]);
}

#[test]
fn a_noise_that_cannot_be_reached_is_given_up_and_not_chased_again_at_once() {
    let walls = [
        ([1.0, 30.0], [25.0, 0.0]),
        ([1.0, 30.0], [55.0, 0.0]),
        ([30.0, 1.0], [40.0, 15.0]),
        ([30.0, 1.0], [40.0, -15.0]),
    ];
    let yard = walls.map(|([width, depth], [x, z])| block([width, 5.0, depth], [x, 2.5, z]));
    let mut arena = Arena::new(yard.into_iter().chain([floor()]));
    let (tank, enemy) = (arena.tank([0.0, 0.0], "assault", at_post([0.0, 0.0])), arena.dummy([36.0, 0.0], 2));
    arena.world.take_over(enemy, Some(Orders::new().fire(true))).unwrap();
    arena.run(60.0);
    let tries = arena.states(tank).into_iter().filter(|state| *state == "investigate").count();
    assert!(arena.shots(enemy) > 15 && (1..=3).contains(&tries), "{tries} tries");
}

fn hits_on_a_defender(hiding: bool) -> (usize, usize) {
    let mut arena = Arena::new([floor(), block([5.0, 5.0, 8.0], [7.0, 2.5, 7.0])]);
    let defender = arena.tank([0.0, 0.0], "defensive", harmless().crew(Crew::new().hiding(hiding)));
    let enemy = arena.add([60.0, 0.0], crewed("assault").team(2), bunker().gun(Gun::new().damage(0.0)));
    let mut held_while_hidden = 0;
    arena.run_until(40.0, |arena| {
        held_while_hidden +=
            usize::from(arena.ai().target(defender).is_some_and(|target| target.is_held() && !target.is_sensed()));
        false
    });
    assert_eq!(held_while_hidden > 600, hiding, "{held_while_hidden} ticks: {:?}", arena.states(defender));
    (arena.hits(defender), arena.hits(enemy))
}

#[test]
fn a_defensive_tank_that_hides_takes_under_half_the_hits_and_still_fights() {
    let ((hidden, dealt), (open, _)) = (hits_on_a_defender(true), hits_on_a_defender(false));
    assert!(hidden * 2 <= open && open >= 8 && dealt >= 6, "took {hidden} against {open}, and dealt {dealt}");
}

#[test]
fn a_tactical_tank_flanks_at_its_distance_and_calls_the_others_in() {
    let mut arena = Arena::new([floor(), block([4.0, 6.0, 30.0], [-12.0, 3.0, 0.0])]);
    let tank = arena.tank([-60.0, 0.0], "tactical", harmless());
    let friend = arena.tank([-110.0, -60.0], "assault", at_post([-110.0, -60.0]));
    let enemy = arena.dummy([0.0, 0.0], 2);
    let mut nearest = f32::MAX;
    assert!(arena.run_until(20.0, |arena| {
        nearest = nearest.min(arena.position(tank).length());
        arena.ai().state(tank) == Some("fire") && arena.hits(enemy) > 0
    }));
    assert!(nearest > 33.0 && arena.position(tank).z.abs() > 25.0, "{nearest}, {}", arena.position(tank));
    assert_eq!(arena.ai().target(friend).map(Target::source), Some(Source::Signal));
    assert!(arena.run_until(20.0, |arena| arena.shots(friend) > 0));
}

#[test]
fn any_two_tanks_with_only_a_team_and_a_brain_find_each_other_and_fight_it_out() {
    for (index, &first) in BRAINS.iter().enumerate() {
        for &second in &BRAINS[index..] {
            let houses = [[0.0, 0.0], [-25.0, 20.0], [22.0, -24.0]].map(|[x, z]| block([12.0, 6.0, 14.0], [x, 3.0, z]));
            let mut arena =
                Arena::new(houses.into_iter().chain([ColliderBuilder::new(SharedShape::halfspace(Vec3::Y))]));
            arena.add([-55.0, 0.0], Agent::new().team(1).brain(first), Vehicle::tank());
            arena.add([55.0, 5.0], Agent::new().team(2).brain(second), Vehicle::tank());
            let is_over = |arena: &mut Arena| arena.world.bodies().any(|tank| arena.health(tank) == 0.0);
            assert!(arena.run_until(150.0, is_over), "{first} against {second}");
        }
    }
}

#[test]
fn a_tank_that_cannot_get_at_a_moving_enemy_does_not_flicker_between_states() {
    // A fixed gun, and a tank at the brink of a gorge.
    let banks = [-45.0, 45.0].map(|x| block([40.0, 1.0, 240.0], [x, -0.5, 0.0]));
    for brain in BRAINS {
        for speed in [0.0, 9.0] {
            let mut arena = Arena::new(banks.clone());
            let tank = arena.tank([-32.0, 0.0], brain, harmless().speed(speed));
            let enemy = arena.dummy([36.0, 0.0], 2);
            arena.world.take_over(enemy, Some(Orders::new().throttle(0.5).steer(0.5))).unwrap();
            arena.run(30.0);
            let states = arena.states(tank);
            assert!(states.len() <= 8 && arena.hits(enemy) >= 3, "{brain} at {speed} m/s: {states:?}");
        }
    }
}

/// Two tanks of team 2, 78 m east of the origin, that drive at whom they see and stop to shoot.
fn add_chargers(arena: &mut Arena) -> [AgentId; 2] {
    let words = hulldown::vocabulary::<()>();
    let state = |name: &str, actions: &[&str], to: &str, when: &str| {
        words.state(name, actions).unwrap().transition(words.transition(to, when).unwrap())
    };
    let states = [
        state("charge", &["pursue", "shoot"], "stand", "has_shot"),
        state("stand", &["shoot"], "charge", "not has_shot"),
    ];
    arena.world.ai_mut().add_brain("charger", ComposedBrain::machine(states, []).unwrap());
    [-8.0, 8.0].map(|z| arena.add([78.0, z], crewed("charger").team(2), Vehicle::tank().health(1000.0)))
}

#[test]
fn a_defensive_tank_in_the_open_gives_ground_and_fires_from_the_edge_of_the_enemys_sight() {
    let [(hiding, dealt), (standing, _)] = [true, false].map(|hiding| {
        let mut arena = Arena::new([block([900.0, 1.0, 240.0], [0.0, -0.5, 0.0])]);
        let tank = arena.tank([0.0, 0.0], "defensive", Vehicle::tank().health(1000.0).crew(Crew::new().hiding(hiding)));
        let chargers = add_chargers(&mut arena);
        arena.run(40.0);
        (arena.hits(tank), arena.hits(chargers[0]) + arena.hits(chargers[1]))
    });
    assert!(
        hiding * 4 <= standing && standing >= 18 && dealt >= 7,
        "took {hiding} against {standing}, and dealt {dealt}"
    );
}

#[test]
fn a_tactical_tank_goes_round_guns_that_face_its_friend_before_it_shows_itself() {
    for side in [-1.0, 1.0] {
        let mut arena = Arena::new([block([400.0, 1.0, 400.0], [0.0, -0.5, 0.0])]);
        arena.tank([0.0, 0.0], "defensive", bunker().health(1000.0));
        let tank = arena.tank([-12.0, side * 12.0], "tactical", Vehicle::tank().health(1000.0));
        add_chargers(&mut arena);
        assert!(arena.run_until(25.0, |arena| arena.shots(tank) > 0), "{:?}", arena.states(tank));
        let place = arena.position(tank);
        assert!(place.z * side > 78.0 - place.x && arena.hits(tank) == 0, "it first fired from {place}");
    }
}
