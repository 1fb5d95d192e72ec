//! What bodies of each size get through, and up.

use hulldown_core::Random;
use hulldown_nav::{Body, NavMesh, PathRules, RouteStatus};
use rapier3d::prelude::*;

use crate::world::{World, assert_near};

/// Whether a body gets out of a shut room by its doorway, with the room in any pose.
fn gets_out(body: Body, doorway: f32, random: &mut Random) -> bool {
    let (scale, mut world) = (body.radius / 0.3, World::floor(body.radius * 14.0));
    let offset = Vec3::new(random.between(0.0, 0.3), 0.0, random.between(0.0, 0.3));
    world.frame = Pose::new(offset, Vec3::Y * random.between(0.0, 6.3));
    let (half, thick) = (1.2 * scale, random.between(0.02, 0.4) * scale);
    world.block([-half, 2.0, 0.0], [thick, 4.0, half * 2.0]);
    for side in [-1.0, 1.0] {
        world.block([0.0, 2.0, side * half], [half * 2.0, 4.0, thick]);
        world.block([half, 2.0, side * (half + doorway) * 0.5], [thick, 4.0, half]);
    }
    let (inside, outside) = (world.frame.translation, world.frame * (Vec3::X * half * 2.0));
    world.mesh_for(body).route(inside, outside, &PathRules::new()).status == RouteStatus::Complete
}

#[test]
fn a_doorway_of_three_radii_is_passable_at_any_angle_and_one_under_two_never_is() {
    let random = &mut Random::new(1, 0);
    for body in [Body::new(), Body::new().radius(2.0).height(2.4).step(0.9)] {
        for _ in 0..40 {
            assert!(gets_out(body, body.radius * 3.0, random), "{body:?}");
            assert!(!gets_out(body, body.radius * 1.9, random), "{body:?}");
        }
    }
}

#[test]
fn a_person_climbs_stairs_at_any_angle_but_no_step_that_is_too_high() {
    for (rise, run, climbs) in [(0.18, 0.28, true), (0.2, 0.2, true), (0.35, 0.6, true), (0.55, 0.8, false)] {
        for turn in 0..8 {
            let mut world = World::floor(7.0);
            world.frame = Pose::new(Vec3::ZERO, Vec3::Y * turn as f32 * 0.21);
            for step in (1..=6).map(|step| step as f32) {
                world.block([(step - 4.0) * run + 1.0, step * rise * 0.5, 0.0], [2.0, step * rise, 1.0]);
            }
            let (foot, top) =
                (world.frame * (Vec3::X * -5.0), world.frame * Vec3::new(2.0 * run + 1.3, 6.0 * rise, 0.0));
            let route = world.mesh().route(foot, top, &PathRules::new());
            assert_eq!(route.status == RouteStatus::Complete, climbs, "{rise} by {run}, turn {turn}: {route}");
        }
    }
}

#[test]
fn a_low_ceiling_and_a_steep_slope_stop_only_those_who_cannot_manage_them() {
    let mut world = World::floor(4.0);
    world.block([0.0, 3.5, 0.0], [1.0, 4.0, 9.0]);
    let gets_under = [1.8, 1.2].map(|height| {
        world.mesh_for(Body::new().height(height)).route(Vec3::X * -3.0, Vec3::X * 3.0, &PathRules::new()).status
    });
    assert_eq!(gets_under, [RouteStatus::Partial, RouteStatus::Complete]);

    let mut world = World::floor(6.0);
    world.frame = Pose::new(Vec3::ZERO, Vec3::Z * 35_f32.to_radians());
    world.block([0.0, -0.1, 0.0], [12.0, 0.2, 3.0]);
    let top = world.frame * (Vec3::X * 5.0);
    let gets_up = [30.0, 40.0].map(|degrees| {
        world.mesh_for(Body::new().slope_degrees(degrees)).route(Vec3::X * -3.0, top, &PathRules::new()).status
    });
    assert_eq!(gets_up, [RouteStatus::Partial, RouteStatus::Complete]);
}

#[test]
fn the_nearest_point_is_on_the_storey_that_was_meant() {
    let mut world = World::floor(4.0);
    for storey in 1..4 {
        world.block([0.0, storey as f32 * 3.0 - 0.1, 0.0], [8.0, 0.2, 8.0]);
    }
    let mesh = world.mesh();
    for floor in [0.0, 3.0, 6.0, 9.0] {
        assert_near(mesh.nearest(Vec3::new(1.0, floor + 0.9, 1.0)).unwrap().y, floor, 0.07);
    }
    assert_near(mesh.nearest(Vec3::new(50.0, 3.0, 0.0)).unwrap().x, 3.65, 0.12);
}

#[test]
fn a_bad_body_or_bad_bounds_are_refused_by_name() {
    let room = Aabb::new(Vec3::splat(-5.0), Vec3::splat(5.0));
    let refusal = |body, bounds| NavMesh::new(body, bounds).unwrap_err().to_string();
    assert!(refusal(Body::new().radius(0.0), room).contains("body.radius"));
    assert!(refusal(Body::new().step(f32::NAN), room).contains("body.step"));
    assert!(refusal(Body::new(), Aabb::new(room.maxs, room.mins)).contains("least corner"));
    assert!(refusal(Body::new(), Aabb::new(Vec3::NAN, room.maxs)).contains("of the origin"));
    assert!(refusal(Body::new(), Aabb::new(Vec3::splat(-1e5), Vec3::splat(1e5))).contains("tiles"));
}
