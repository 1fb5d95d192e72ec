//! Settings and levels that nobody meant tanks for.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::vehicles::{Crew, Drive, Gun};
use hulldown::{Movement, Random};

use crate::arena::{Arena, BRAINS, block, crewed, floor, harmless, patrolling};

/// Every setting at its least, at its greatest, or as usual.
fn extreme_body(random: &mut Random) -> BodySettings {
    let mut any = |low: f32, usual: f32, high: f32| [low, usual, usual, high][(random.bits() % 4) as usize];
    let gun = Gun::new()
        .muzzle_speed(any(1.0, 120.0, 10_000.0))
        .reload(Duration::from_secs_f32(any(0.0101, 3.5, 3600.0)))
        .damage(any(0.0, 25.0, 1e12))
        .spread_degrees(any(0.0, 0.3, 30.0))
        .loudness(any(0.0, 5.0, 1000.0))
        .traverse_rate_degrees(any(1.0, 100.0, 3600.0))
        .traverse_degrees(any(0.0, 180.0, 180.0))
        .elevation_degrees(any(0.0, 35.0, 85.0))
        .depression_degrees(any(0.0, 15.0, 85.0));
    let width = any(0.5, 2.9, 20.0);
    let height = any(0.2, width * 0.5, (width * 2.0).min(10.0));
    let vehicle = Vehicle::tank()
        .drive(if any(0.0, 1.0, 0.0) > 0.0 { Drive::Tracked } else { Drive::Wheeled })
        .width(width)
        .length(width * any(0.5, 1.6, 5.0))
        .height(height)
        .mass(any(1.0, 20_000.0, 1e7))
        .speed(any(0.0, 9.0, 60.0))
        .reverse_speed(any(0.0, 6.0, 60.0))
        .acceleration(any(0.5, 6.0, 50.0))
        .turn_rate_degrees(any(1.0, 90.0, 360.0))
        .turn_radius(any(1.0, 6.0, 100.0))
        .max_slope_degrees(any(5.0, 45.0, 50.0))
        .max_step(height * any(0.0, 0.5, 0.6))
        .health(any(0.001, 100.0, 1e12));
    let movement = Movement::new().distance(any(1.0, 30.0, 10_000.0)).circle(any(0.0, 0.5, 1.0));
    let crew = Crew::new().reaction(Duration::from_secs_f32(any(0.0, 1.0, 3600.0)));
    BodySettings::new(vehicle.gun(gun).crew(crew)).movement(movement)
}

#[test]
fn any_settings_in_range_leave_every_vehicle_upright_on_the_ground() {
    for seed in 0..18 {
        let mut random = Random::new(seed, 0);
        let ground = ColliderBuilder::new(SharedShape::halfspace(Vec3::Y));
        let mut arena = Arena::new([ground, block([4.0, 6.0, 6.0], [0.0, 3.0, 8.0])]);
        let (brain, body) = (BRAINS[seed as usize % 3], extreme_body(&mut random));
        let tank = arena.tank([-25.0, -10.0], brain, body.clone());
        arena.add([35.0, -10.0], crewed("tactical").team(2), Vehicle::tank());
        arena.run(8.0);
        let (place, up) = (arena.position(tank), arena.hull(tank).rotation() * Vec3::Y);
        assert!(up.y > 0.5 && (0.0..20.0).contains(&place.y), "seed {seed}: {place}, {up}, {body:?}");
    }
}

#[test]
fn tanks_run_on_without_ground_or_room_or_gravity() {
    let speck = block([0.3, 0.3, 0.3], [-10.0, 0.0, 0.0]);
    let tomb = block([30.0, 300.0, 30.0], [-10.0, 0.0, 0.0]);
    let ceiling = ColliderBuilder::new(SharedShape::halfspace(Vec3::NEG_Y));
    for level in
        [vec![], vec![speck], vec![floor(), tomb], vec![ceiling], vec![block([2e7, 2.0, 2e7], [0.0, -1.0, 0.0])]]
    {
        for gravity in [-9.81, 0.0] {
            let mut arena = Arena::new(level.clone());
            arena.physics.gravity = Vec3::Y * gravity;
            // All three on one spot.
            let tanks = BRAINS.iter().map(|&brain| arena.tank([-10.0, 0.0], brain, Vehicle::tank()));
            let tanks: Vec<_> = tanks.collect();
            arena.add([20.0, 0.0], crewed("tactical").team(2), Vehicle::car());
            arena.run(3.0);
            assert!(tanks.iter().all(|&tank| arena.position(tank).is_finite()));
        }
    }
}

#[test]
fn a_tank_dropped_from_the_air_or_placed_in_a_house_still_patrols() {
    let post = Vec3::new(30.0, 1.0, 0.0);
    for start in [Vec3::new(0.0, 60.0, 20.0), Vec3::new(1.0, 1.0, 0.0), Vec3::new(3.5, 1.0, 2.0)] {
        let mut arena = Arena::new([floor(), block([8.0, 6.0, 8.0], [0.0, 3.0, 0.0])]);
        let (agent, body) = (crewed("assault"), patrolling([post]));
        let pose = Pose::from_translation(start);
        let tank = arena.world.spawn(&mut arena.physics, pose, body, agent).unwrap();
        let has_arrived = arena.run_until(20.0, |arena| arena.position(tank).distance(post) < 4.0);
        assert!(has_arrived, "from {start} to {}", arena.position(tank));
    }
}

#[test]
fn a_patrol_goes_on_past_points_that_cannot_be_reached() {
    let mut arena =
        Arena::new([block([80.0, 1.0, 80.0], [0.0, -0.5, 0.0]), block([16.0, 6.0, 16.0], [0.0, 3.0, 20.0])]);
    let [east, in_house, off_map, west] =
        [[20.0, 0.0, 0.0], [0.0, 0.0, 20.0], [-90.0, 0.0, 0.0], [-15.0, 0.0, -15.0]].map(Vec3::from);
    let tank = arena.tank([0.0, 0.0], "assault", patrolling([east, in_house, off_map, west]));
    for point in [east, west, east, west] {
        assert!(arena.run_until(30.0, |arena| arena.position(tank).distance(point) < 3.5), "{point}");
    }
}

#[test]
fn a_wall_far_longer_than_the_play_area_is_driven_round() {
    let ground = ColliderBuilder::new(SharedShape::halfspace(Vec3::Y));
    let mut arena = Arena::new([ground, block([2.0, 6.0, 260.0], [0.0, 3.0, 0.0])]);
    let post = Vec3::new(15.0, 1.0, 0.0);
    let tank = arena.tank([-15.0, 0.0], "assault", patrolling([post]));
    assert!(arena.run_until(60.0, |arena| arena.position(tank).distance(post) < 4.0));
}

#[test]
fn a_tank_follows_its_target_far_out_of_the_play_area() {
    let ground = ColliderBuilder::new(SharedShape::halfspace(Vec3::Y));
    let mut arena = Arena::new([ground]);
    let (tank, runner) = (arena.tank([-30.0, 0.0], "assault", harmless()), arena.dummy([0.0, 0.0], 2));
    arena.world.take_over(runner, Some(Orders::new().throttle(0.8))).unwrap();
    arena.run(35.0);
    assert!(arena.position(tank).x > 180.0, "{}", arena.position(tank));
}

#[test]
fn a_vehicle_that_rams_a_wall_does_not_climb_it() {
    for vehicle in [Vehicle::tank(), Vehicle::car()] {
        for (x, yaw) in [(0.0, 0.0_f32), (0.0, 30.0), (3.5, 50.0)] {
            let house = block([8.0, 6.0, 8.0], [x, 3.0, -10.0]).rotation(Vec3::Y * yaw.to_radians());
            let mut arena = Arena::new([floor(), house]);
            let rammer = arena.add([0.0, 20.0], Agent::new(), vehicle.clone());
            arena.world.take_over(rammer, Orders::new().throttle(1.0)).unwrap();
            let rears =
                arena.run_until(8.0, |arena| (arena.hull(rammer).rotation() * Vec3::Y).y < 25_f32.to_radians().cos());
            assert!(!rears, "{:?} against a wall at {yaw}°", vehicle.drive);
        }
    }
}
