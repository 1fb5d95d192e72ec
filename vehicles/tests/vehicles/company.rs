//! Drivers among people, loose objects and each other.

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::utility::Status;

use crate::arena::{Arena, block, floor};
use crate::driving::Course;

fn both() -> [Vehicle; 2] {
    [Vehicle::tank(), Vehicle::car()]
}

/// A vehicle that is to drive from 40 m west of the origin to 40 m east of it.
fn crossing(vehicle: &Vehicle, level: impl IntoIterator<Item = ColliderBuilder>) -> Course {
    let mut course = Course::new(level.into_iter().chain([floor()]));
    course.add(vehicle, [-40.0, 1.0, 0.0], Vec3::X, Some([40.0, 0.0, 0.0]));
    course
}

/// Whether it arrives in time. `watch` runs after every tick.
fn arrives(course: &mut Course, seconds: u32, mut watch: impl FnMut(&mut Course)) -> bool {
    (0..seconds * 60).any(|_| {
        course.step();
        watch(course);
        course.progress(0) == Status::Success
    })
}

fn touches(course: &Course, other: ColliderHandle) -> bool {
    let Arena { physics, world, .. } = &course.arena;
    let hull = &physics.colliders[physics.bodies[world.parts(course.vehicles[0])[0]].colliders()[0]];
    let other = &physics.colliders[other];
    hulldown::rapier3d::parry::query::intersection_test(hull.position(), hull.shape(), other.position(), other.shape())
        .is_ok_and(|it| it.intersecting)
        || physics.narrow_phase.contact_pairs().any(|pair| {
            let parents = [pair.collider1, pair.collider2].map(|it| physics.colliders[it].parent());
            parents.contains(&hull.parent())
                && parents.contains(&other.parent())
                && pair.total_impulse_magnitude() > 0.0
        })
}

#[test]
fn objects_that_rest_in_the_way_are_driven_round_untouched() {
    let (kinematic, dynamic) = (RigidBodyBuilder::kinematic_position_based, RigidBodyBuilder::dynamic);
    for vehicle in both() {
        for (body, size, yaw) in [
            (dynamic(), [1.5, 1.5, 1.5], 0.0),
            (dynamic().additional_mass(50_000.0), [3.0, 3.0, 12.0], 0.4),
            (kinematic(), [2.0, 2.0, 2.0], 0.7),
            (kinematic(), [1.0, 3.0, 50.0], 0.0),
            (kinematic(), [1.0, 3.0, 30.0], -0.6),
        ] {
            let mut course = crossing(&vehicle, []);
            let body = body.pose(Pose::new(Vec3::Y * size[1] * 0.5, Vec3::Y * yaw));
            let (_, object) = course.arena.physics.insert(body, block(size, [0.0; 3]));
            let case = format!("{:?} and {size:?}", vehicle.drive);
            assert!(arrives(&mut course, 25, |course| assert!(!touches(course, object), "{case}")), "{case}");
        }
    }
}

#[test]
fn what_is_low_or_overhead_is_no_reason_to_turn() {
    for (size, height) in [([3.0, 0.2, 20.0], 0.1), ([3.0, 1.0, 20.0], 4.0)] {
        let mut course = crossing(&Vehicle::tank(), []);
        course.arena.physics.insert(RigidBodyBuilder::kinematic_position_based(), block(size, [0.0, height, 0.0]));
        assert!(arrives(&mut course, 12, |course| assert!(course.position(0).z.abs() < 0.5, "{height} m up")));
    }
}

#[test]
fn a_moving_object_is_kept_clear_of() {
    for vehicle in both() {
        for (start, velocity) in [([0.0, -20.0], Vec3::Z * 4.0), ([20.0, 0.0], Vec3::X * -3.0)] {
            let mut course = crossing(&vehicle, []);
            let body = RigidBodyBuilder::kinematic_velocity_based().translation(Vec3::new(start[0], 1.5, start[1]));
            let (_, wagon) = course.arena.physics.insert(body.linvel(velocity), block([3.0, 3.0, 5.0], [0.0; 3]));
            let case = format!("{:?} and {velocity}", vehicle.drive);
            assert!(arrives(&mut course, 20, |course| assert!(!touches(course, wagon), "{case}")), "{case}");
        }
    }
}

/// Walls along Z, with a gap of 7 m at the origin.
fn gateway() -> [ColliderBuilder; 2] {
    [-1.0, 1.0].map(|side| block([4.0, 4.0, 120.0], [0.0, 2.0, side * 63.5]))
}

#[test]
fn a_crate_that_blocks_the_only_way_is_shoved_aside() {
    let mut course = crossing(&Vehicle::tank(), gateway());
    let body = RigidBodyBuilder::dynamic().additional_mass(1500.0).translation(Vec3::Y);
    course.arena.physics.insert(body, block([2.0, 2.0, 3.5], [0.0; 3]));
    assert!(arrives(&mut course, 30, |_| {}));
}

#[test]
fn a_long_agent_that_the_game_moves_is_driven_round() {
    for vehicle in both() {
        for agent in [Agent::new().team(1), Agent::new()] {
            let mut course = crossing(&vehicle, []);
            let Arena { physics, world, .. } = &mut course.arena;
            let body = RigidBodyBuilder::kinematic_position_based().translation(Vec3::Y * 1.5);
            let (body, train) = physics.insert(body, block([3.0, 3.0, 36.0], [0.0; 3]));
            world.add_agent(body, Health::new(), agent).unwrap();
            let case = format!("{:?}", vehicle.drive);
            assert!(arrives(&mut course, 30, |course| assert!(!touches(course, train), "{case}")), "{case}");
        }
    }
}

/// Adds a person without a brain, who stands at the origin whatever comes.
fn add_person(course: &mut Course, agent: Agent) -> AgentId {
    let Arena { physics, world, .. } = &mut course.arena;
    world.spawn(physics, Pose::translation(0.0, 1.0, 0.0), Character::new(), agent).unwrap()
}

#[test]
fn a_person_in_the_open_is_given_room() {
    for vehicle in both() {
        for agent in [Agent::new().team(1), Agent::new()] {
            let mut course = crossing(&vehicle, []);
            let person = add_person(&mut course, agent);
            let is_clear = |course: &mut Course| {
                let gap = course.arena.ai().sensors().distance_to(course.vehicles[0], course.arena.position(person));
                assert!(gap.unwrap() > 0.6, "{:?} at {}", vehicle.drive, course.position(0));
            };
            assert!(arrives(&mut course, 14, is_clear));
        }
    }
}

#[test]
fn a_friend_in_a_gateway_is_neither_waited_for_nor_hurt_nor_rushed_at() {
    for vehicle in both() {
        let mut course = crossing(&vehicle, gateway());
        let (friend, own) = (add_person(&mut course, Agent::new().team(1)), course.vehicles[0]);
        let is_careful = |course: &mut Course| {
            let gap = course.arena.ai().sensors().distance_to(own, course.arena.position(friend)).unwrap();
            let towards = (course.arena.position(friend) - course.position(0)).normalize();
            assert!(gap > 0.4 || course.arena.hull(own).linvel().dot(towards) < 1.5, "{:?}", vehicle.drive);
        };
        assert!(arrives(&mut course, 25, is_careful), "{:?}", vehicle.drive);
        assert_eq!(course.arena.health(friend), 100.0);
    }
}

/// Ground that ends at X = 0.
fn cliff() -> ColliderBuilder {
    block([100.0, 1.0, 100.0], [-50.0, -0.5, 0.0])
}

#[test]
fn a_driver_pushes_nobody_over_an_edge_by_way_of_another() {
    let walls = [-1.0, 1.0].map(|side| block([60.0, 4.0, 1.0], [-30.0, 2.0, side * 3.2]));
    let mut course = Course::new(walls.into_iter().chain([cliff()]));
    course.add(&Vehicle::tank(), [-30.0, 1.0, 0.0], Vec3::X, Some([-2.5, 0.0, 0.0]));
    for x in [-7.5, -3.0] {
        course.add(&Vehicle::car(), [x, 1.0, 0.0], Vec3::X, None);
    }
    let mut furthest = f32::MIN;
    arrives(&mut course, 20, |course| {
        furthest = furthest.max(course.position(0).x);
        assert!(course.position(2).x < -2.8, "{}", course.position(2));
    });
    assert!(furthest > -14.0, "it has come up to them");
}

#[test]
fn a_vehicle_holds_the_edge_against_a_push_but_can_be_driven_over_it_and_a_wreck_goes_over() {
    for (facing, life, throttle, falls) in [
        (Vec3::X, Life::Living, 0.0, false),
        (Vec3::Z, Life::Living, 0.0, false),
        (Vec3::X, Life::Living, 0.3, true),
        (Vec3::X, Life::Dead, 0.0, true),
    ] {
        let mut course = Course::new([cliff()]);
        course.add(&Vehicle::car(), [-5.0, 1.0, 0.0], facing, None).add(
            &Vehicle::tank(),
            [-11.0, 1.0, 0.0],
            Vec3::X,
            None,
        );
        let (car, tank, world) = (course.vehicles[0], course.vehicles[1], &mut course.arena.world);
        world.set_life(car, life).unwrap();
        world.take_over(car, Orders::new().throttle(throttle)).unwrap();
        world.take_over(tank, Orders::new().throttle(0.5)).unwrap();
        assert_eq!(course.arena.run_until(10.0, |arena| arena.position(car).y < -2.0), falls, "{facing} {life:?}");
    }
}
