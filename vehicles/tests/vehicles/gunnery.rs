use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::vehicles::Gun;

use crate::arena::{Arena, BRAINS, block, bunker, crewed, floor};

#[test]
fn a_crossing_tank_is_led_and_hit() {
    let mut arena = Arena::new([floor()]);
    let gunner = arena.tank([0.0, 60.0], "assault", bunker());
    let crossing = arena.dummy([-50.0, 0.0], 2);
    arena.world.take_over(crossing, Some(Orders::new().throttle(8.0 / 9.0))).unwrap();
    arena.run(12.5);
    assert!(arena.shots(gunner) >= 3);
    assert_eq!(arena.hits(crossing), arena.shots(gunner) - arena.world.shells().len());
}

#[test]
fn a_hull_down_tank_is_hit_on_the_part_that_shows() {
    let mut arena = Arena::new([floor(), block([1.0, 1.6, 30.0], [36.0, 0.8, 0.0])]);
    let gunner = arena.tank([0.0, 0.0], "assault", bunker());
    let dug_in = arena.dummy([40.0, 0.0], 2);
    let mut struck = Vec::new();
    arena.run_until(20.0, |arena| {
        struck.extend(arena.world.impacts().iter().map(|impact| (impact.agent, impact.shell.position.y)));
        false
    });
    assert!(arena.ai().target(gunner).unwrap().exposure() < 0.5);
    assert!(
        struck.len() >= 4 && struck.iter().all(|&(agent, height)| agent == Some(dug_in) && height > 1.6),
        "{struck:?}"
    );
}

#[test]
fn it_holds_fire_while_a_friend_is_before_or_behind_the_target() {
    for friend_at in [[20.0, 1.0], [48.0, 0.0]] {
        let mut arena = Arena::new([floor()]);
        let gunner = arena.tank([0.0, 0.0], "tactical", bunker());
        let (friend, enemy) = (arena.dummy(friend_at, 1), arena.dummy([40.0, 0.0], 2));
        arena.run(5.0);
        assert_eq!((arena.ai().target(gunner).unwrap().agent(), arena.shots(gunner)), (enemy, 0), "{friend_at:?}");
        arena.hull(friend).set_translation(Vec3::new(20.0, 1.0, 12.0), true);
        assert!(arena.run_until(4.0, |arena| arena.hits(enemy) == 1), "{friend_at:?}");
    }
}

#[test]
fn it_holds_fire_at_a_target_that_it_senses_behind_a_wall() {
    let mut arena = Arena::new([floor()]);
    let wall = arena.physics.insert_collider(block([0.2, 5.0, 30.0], [20.0, 2.5, 0.0]), None);
    let (gunner, enemy) = (arena.tank([0.0, 0.0], "tactical", bunker()), arena.dummy([40.0, 0.0], 2));
    arena.run(5.0);
    assert!(arena.ai().target(gunner).unwrap().in_fire_range() && arena.shots(gunner) == 0);
    arena.physics.remove_collider(wall);
    assert!(arena.run_until(4.0, |arena| arena.hits(enemy) == 1));
}

#[test]
fn a_tank_takes_the_enemy_that_it_can_hit() {
    // The nearer enemy is behind a wall, behind glass, or too high for the gun.
    let pane = || block([0.2, 6.0, 8.0], [10.0, 3.0, 0.0]);
    for (brain, obstacle, height) in [("tactical", pane(), 1.0), ("assault", pane(), 1.0), ("defensive", floor(), 25.0)]
    {
        let mut arena = Arena::new([floor()]);
        let obstacle = arena.physics.insert_collider(obstacle, None);
        arena
            .world
            .ai_mut()
            .set_obstacle(&arena.physics.colliders, obstacle, Obstacle::new().blocks_sight(false))
            .unwrap();
        let (body, _) = arena.physics.insert(
            RigidBodyBuilder::kinematic_position_based().translation(Vec3::new(16.0, height, 0.0)),
            ColliderBuilder::ball(1.0),
        );
        let (near, far) =
            (arena.world.ai_mut().spawn(body, Agent::new().team(2)).unwrap(), arena.dummy([40.0, 30.0], 2));
        let gunner = arena.tank([0.0, 0.0], brain, bunker());
        assert!(arena.run_until(1.0, |arena| arena.ai().target(gunner).is_some()));
        assert_eq!(arena.ai().target(gunner).unwrap().agent(), near, "{brain}");
        assert!(arena.run_until(6.0, |arena| arena.hits(far) == 1), "{brain}");
    }
}

#[test]
fn the_turret_keeps_its_limits_and_its_rate_and_carries_the_sight() {
    let mut arena = Arena::new([floor()]);
    let gun = Gun::new().traverse_degrees(60.0).elevation_degrees(20.0).traverse_rate_degrees(30.0);
    let agent = Agent::new().team(1).sight(Sight::new().fov_degrees(60.0).range(60.0));
    let (tank, enemy) = (arena.add([0.0, 0.0], agent, Vehicle::tank().gun(gun)), arena.dummy([20.0, -35.0], 2));
    let angles = |arena: &Arena| {
        let aim = arena.ai().roster().get(tank).unwrap().aim().unwrap();
        [(-aim.z).atan2(aim.x), aim.y.asin()].map(|angle| angle.to_degrees().round())
    };
    arena.world.take_over(tank, Some(Orders::new().aim(Vec3::new(-1.0, 3.0, -1.0)))).unwrap();
    arena.run(0.5);
    assert_eq!((angles(&arena), arena.ai().target(tank).map(Target::agent)), ([15.0, 15.0], None));
    arena.run(3.0);
    assert_eq!((angles(&arena), arena.ai().target(tank).map(Target::agent)), ([60.0, 20.0], Some(enemy)));
}

#[test]
fn a_gun_with_little_traverse_turns_its_hull_to_fire() {
    for vehicle in [Vehicle::tank(), Vehicle::car()] {
        for brain in BRAINS {
            let mut arena = Arena::new([floor()]);
            let body = vehicle.clone().gun(Gun::new().traverse_degrees(15.0));
            arena.add([0.0, 0.0], crewed(brain).team(1).sight(Sight::new().range(90.0)), body);
            let enemy = arena.dummy([0.0, 45.0], 2);
            assert!(arena.run_until(25.0, |arena| arena.hits(enemy) == 2), "{brain} {:?}", vehicle.drive);
        }
    }
}

#[test]
fn no_shell_passes_through_a_thin_wall_or_between_its_triangles() {
    // The gun's pivot is 2 m up, and points right at the corner that four triangles share.
    let corners =
        [[0.0, 0.0], [-5.0, -5.0], [5.0, -5.0], [5.0, 5.0], [-5.0, 5.0]].map(|[y, z]| Vec3::new(0.0, y + 2.0, z));
    for (speed, x) in [(120.0, 2.6), (3000.0, 20.0), (10_000.0, 33.3)] {
        let sheet =
            ColliderBuilder::trimesh(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1]]).unwrap();
        let mut arena = Arena::new([floor(), sheet.translation(Vec3::X * x)]);
        let gun = Gun::new().muzzle_speed(speed).spread_degrees(0.0).reload(std::time::Duration::from_millis(50));
        let tank = arena.add([0.0, 0.0], Agent::new(), Vehicle::tank().gun(gun));
        arena.step();
        arena.world.take_over(tank, Some(Orders::new().aim(Vec3::X).fire(true))).unwrap();
        let mut stopped = 0;
        arena.run_until(2.0, |arena| {
            stopped += arena.world.impacts().iter().filter(|impact| (impact.shell.position.x - x).abs() < 0.01).count();
            false
        });
        assert_eq!((stopped, arena.shots(tank)), (40, 40), "at {speed} m/s");
    }
}
