//! Bodies of near sizes, whose meshes have much or all in common.

use hulldown_core::Random;
use hulldown_nav::{Body, NavMesh, PathRules, RouteStatus};
use rapier3d::math::Vec3;

use crate::world::{World, across};

/// A floor with crates, and with beams at about the height of a head.
fn cluttered(seed: u64) -> World {
    let (mut world, mut random) = (World::floor(8.0), Random::new(seed, 0));
    for _ in 0..12 {
        let middle = [random.between(-7.0, 7.0), random.between(0.0, 2.4), random.between(-7.0, 7.0)];
        world.block(middle, [random.between(0.2, 3.0), 0.4, random.between(0.2, 3.0)]);
    }
    world
}

#[test]
fn a_mesh_that_is_built_beside_others_is_the_same_as_one_that_is_built_alone() {
    for seed in 0..8 {
        let (mut world, mut others) = (cluttered(seed), Vec::<NavMesh>::new());
        for height in [1.8, 1.5, 1.7, 2.0, 1.81] {
            let mut mesh = world.unbuilt(Body::new().height(height));
            mesh.mend(world.read(), 0);
            mesh.build_beside(mesh.missing().collect::<Vec<_>>(), usize::MAX, &Vec::from_iter(&others));
            assert!(mesh.bake() == world.mesh_for(mesh.body()).bake(), "seed {seed}, {height} m");
            others.push(mesh);
        }
    }
}

#[test]
fn bodies_that_share_a_mesh_get_under_the_same_beams() {
    let bodies: Vec<_> = (0..12).map(|step| Body::new().height(1.7 + 0.01 * step as f32)).collect();
    let mut outcomes = Vec::new();
    for underside in [1.74, 1.8, 1.83, 1.88, 1.95] {
        let mut world = World::floor(5.0);
        world.block([0.0, underside + 1.0, 0.0], [1.0, 2.0, 12.0]);
        let passes = |&body: &Body| across(&world.mesh_for(body), PathRules::new()).status == RouteStatus::Complete;
        let passes: Vec<_> = bodies.iter().map(passes).collect();
        for (one, other) in (0..bodies.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
            assert!(!bodies[one].shares_mesh_with(bodies[other]) || passes[one] == passes[other], "{underside} m");
        }
        outcomes.extend(passes);
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
    assert!(bodies[0].shares_mesh_with(bodies[4]) && !bodies[0].shares_mesh_with(bodies[5]));
    assert!(!bodies[0].shares_mesh_with(bodies[0].radius(0.31)) && !bodies[0].shares_mesh_with(bodies[0].step(0.3)));
}

#[test]
fn a_mesh_suits_bodies_that_are_a_little_wider_and_none_that_is_narrower() {
    let body = Body::new();
    let suited = [0.299, 0.3, 0.31, 0.317, 0.32].map(|radius| body.mesh_suits(body.radius(radius)));
    assert_eq!(suited, [false, true, true, true, false]);
    assert!(!body.mesh_suits(body.radius(0.31).height(2.0)));
    for wide in (0..200).map(|step| body.radius(0.21 + 0.0007 * step as f32)) {
        let narrow = wide.narrowest_sharer();
        assert!(narrow.mesh_suits(wide) && !narrow.radius(narrow.radius * 0.999).mesh_suits(wide), "{wide:?}");
    }
}

#[test]
fn zones_and_routes_over_many_patches_follow_what_is_built_and_not_when() {
    let mut world = World::floor(50.0);
    world.block([0.0, 1.5, -10.0], [0.4, 3.0, 82.0]);
    let gate = world.block([0.0, 1.5, 41.0], [0.4, 3.0, 20.0]);
    let (mut mesh, mut tiles) = (world.unbuilt(Body::new()), Vec::new());
    mesh.mend(world.read(), 0);
    tiles.extend(mesh.missing());
    let mut random = Random::new(1, 0);
    tiles.sort_by_cached_key(|_| random.bits());
    tiles.chunks(7).for_each(|tiles| _ = mesh.build(tiles.iter().copied(), usize::MAX));
    let route =
        |mesh: &NavMesh| mesh.route(Vec3::new(-45.0, 0.0, -45.0), Vec3::new(45.0, 0.0, -45.0), &PathRules::new());
    assert_eq!((route(&mesh).status, route(&mesh)), (RouteStatus::Partial, route(&world.mesh())));

    world.remove(gate);
    mesh.retain(|point| point.x < -5.0);
    assert_eq!(route(&mesh).status, RouteStatus::Pending);
    mesh.update(world.read());
    assert_eq!((route(&mesh).status, route(&mesh)), (RouteStatus::Complete, route(&world.mesh())));
}
