use std::time::Duration;

use hulldown::Movement;
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;

use crate::arena::{Arena, BRAINS, crewed, floor, harmless};

/// A tank, and a post at the origin for it to fight.
fn ring(agent: Agent, body: BodySettings) -> (Arena, AgentId, AgentId) {
    let mut arena = Arena::new([floor()]);
    let (ball, _) = arena
        .physics
        .insert(RigidBodyBuilder::kinematic_position_based().translation(Vec3::Y), ColliderBuilder::ball(1.0));
    let post = arena.world.ai_mut().spawn(ball, Agent::new().team(2)).unwrap();
    arena.world.ai_mut().set_aim(post, Vec3::Y).unwrap();
    let tank = arena.add([0.0, 35.0], agent.team(1), body);
    (arena, tank, post)
}

/// How fast it goes round the origin, counter-clockwise.
fn circling(arena: &mut Arena, tank: AgentId) -> f32 {
    arena.position(tank).normalize().cross(arena.hull(tank).linvel()).y
}

/// Runs with the post aiming at the tank, and counts the changes of side.
fn stare(arena: &mut Arena, tank: AgentId, post: AgentId, seconds: f32) -> usize {
    let mut sides = Vec::new();
    arena.run_until(seconds, |arena| {
        let aim = arena.position(tank) - Vec3::Y;
        arena.world.ai_mut().set_aim(post, aim).unwrap();
        sides.extend(Some(circling(arena, tank)).filter(|speed| speed.abs() > 2.5).map(|speed| speed > 0.0));
        false
    });
    sides.dedup();
    sides.len().saturating_sub(1)
}

#[test]
fn every_brain_and_vehicle_keeps_the_distance_of_its_profile_and_circles() {
    for brain in BRAINS {
        for vehicle in [Vehicle::tank(), Vehicle::car()] {
            let drive = vehicle.drive;
            let (mut arena, tank, _) =
                ring(crewed(brain), BodySettings::new(vehicle).movement(Movement::new().distance(22.0).circle(0.5)));
            arena.run(12.0);
            arena.run_until(20.0, |arena| {
                let (distance, speed) = (arena.position(tank).length(), circling(arena, tank));
                assert!(
                    (distance - 22.0).abs() < 3.5 && speed.abs() > 2.5,
                    "{brain} {drive:?}: {distance} m, {speed} m/s"
                );
                false
            });
        }
    }
}

#[test]
fn a_stare_is_answered_only_as_the_profile_says() {
    for (swap_strafe, back_off) in [(false, false), (true, false), (false, true), (true, true)] {
        let movement =
            Movement::new().distance(24.0).circle(0.6).swap_strafe(swap_strafe).back_off(back_off).back_off_scale(0.5);
        let agent = crewed("assault").stare(Stare::new().time(Duration::from_secs(4)));
        let (mut arena, tank, post) = ring(agent, BodySettings::new(harmless()).movement(movement));
        arena.run(8.0);
        assert!((arena.position(tank).length() - 24.0).abs() < 3.0);
        let swaps = stare(&mut arena, tank, post, 7.9);
        assert_eq!(swaps, usize::from(swap_strafe), "one stare has completed");
        let distance = arena.position(tank).length();
        assert!((distance - if back_off { 36.0 } else { 24.0 }).abs() < 4.0, "{swap_strafe} {back_off}: {distance}");
    }
}

#[test]
fn a_role_has_its_own_movement() {
    let agent = || crewed("assault").target(Targeting::new().roles(true));
    let body = BodySettings::new(harmless())
        .role_movement("attacker", Movement::new().distance(15.0))
        .role_movement("waiter", Movement::new().distance(45.0));
    let (mut arena, ..) = ring(agent(), body.clone());
    for at in [[36.0, 0.0], [-37.0, 5.0], [5.0, -38.0]] {
        arena.add(at, agent().team(1), body.clone());
    }
    arena.run(7.5);
    let distances: Vec<_> = arena.world.bodies().map(|tank| arena.position(tank).length()).collect();
    assert!(
        distances[..3].iter().all(|distance| (distance - 15.0).abs() < 4.0) && (distances[3] - 45.0).abs() < 7.0,
        "{distances:?}"
    );
}
