//! Tiles that are built as they are needed, and searches that take many ticks.

use hulldown_nav::{Body, NavMesh, PathRules, Route, RouteStatus, Search};
use rapier3d::math::Vec3;

use crate::world::{EAST, WEST, World, across, crossing};

/// Builds two tiles at a time until the route is known.
fn build_until_known(mesh: &mut NavMesh, from: Vec3, to: Vec3) -> Route {
    let rules = PathRules::new();
    for _ in 0..2000 {
        let route = mesh.route(from, to, &rules);
        if route.status != RouteStatus::Pending {
            return route;
        }
        mesh.build(mesh.missing_between(from, to, &rules), 2);
    }
    panic!("the route is still pending");
}

fn lazy(world: &mut World) -> NavMesh {
    let mut mesh = world.unbuilt(Body::new());
    mesh.mend(world.read(), 0);
    mesh
}

#[test]
fn a_world_of_eight_kilometres_builds_only_the_tiles_that_a_route_needs() {
    let mut world = World::floor(4000.0);
    world.block([0.0, 1.5, 0.0], [0.2, 3.0, 40.0]);
    let mut mesh = lazy(&mut world);
    let route = build_until_known(&mut mesh, Vec3::X * -50.0, Vec3::X * 50.0);
    assert!((20.0..21.0).contains(&crossing(&route).abs()), "{route:?}");
    assert!(mesh.tile_count() < 400, "{} of 2.8 million", mesh.tile_count());
    mesh.retain(|middle| middle.length() < 5.0);
    assert_eq!(mesh.tile_count(), 4);
}

#[test]
fn a_shut_yard_in_a_vast_world_is_found_to_be_shut_from_either_side() {
    let mut world = World::floor(4000.0);
    for side in [-6.0, 6.0] {
        world.block([side, 1.5, 0.0], [0.2, 3.0, 12.0]);
        world.block([0.0, 1.5, side], [12.0, 3.0, 0.2]);
    }
    for [from, to] in [[Vec3::ZERO, Vec3::X * 60.0], [Vec3::X * 60.0, Vec3::ZERO]] {
        let mut mesh = lazy(&mut world);
        assert_eq!(build_until_known(&mut mesh, from, to).status, RouteStatus::Partial);
        assert!(mesh.tile_count() < 200, "{}", mesh.tile_count());
    }
}

#[test]
fn tiles_in_any_order_make_the_same_mesh_and_no_call_builds_more_than_it_may() {
    let mut world = World::divided(&[-6.0, 3.0]);
    let mut mesh = lazy(&mut world);
    while mesh.missing().next().is_some() {
        let before = mesh.tile_count();
        mesh.build(mesh.missing_around(Vec3::splat(7.0), 100.0), 1);
        assert!((1..=4).contains(&(mesh.tile_count() - before)), "one, after any that are open and level");
    }
    assert!(mesh.bake() == world.mesh().bake());

    world.block([0.0, 1.0, 0.0], [15.0, 2.0, 0.5]);
    assert_eq!((mesh.mend(world.read(), 3), mesh.missing().count()), (0, 5), "of eight that have changed");
}

#[test]
fn a_search_goes_on_after_a_load_as_it_would_have() {
    let mut world = World::divided(&[7.0]);
    let (mesh, rules, mut search) = (world.mesh(), PathRules::new(), Search::new(WEST, EAST));
    assert_eq!(search.advance(&mesh, &rules, 3), None);
    let saved = serde_json::to_string(&(&mesh, &search)).unwrap();
    let (mut loaded_mesh, mut loaded): (NavMesh, Search) = serde_json::from_str(&saved).unwrap();
    loaded_mesh.mend(world.read(), 0);
    let route = loop {
        let step = search.advance(&mesh, &rules, 2);
        assert_eq!(loaded.advance(&loaded_mesh, &rules, 2), step);
        if let Some(route) = step {
            break route;
        }
    };
    assert_eq!(route, across(&mesh, rules));
}

#[test]
fn a_search_ends_even_if_the_mesh_changes_on_every_tick() {
    let mut world = World::divided(&[7.0]);
    let (mut mesh, mut search) = (world.mesh(), Search::new(WEST, EAST));
    let route = (0..200).find_map(|tick| {
        let block = world.block([-7.0, 0.5, -7.0], [0.5, 1.0 + tick as f32, 0.5]);
        assert!(mesh.update(world.read()));
        world.remove(block);
        search.advance(&mesh, &PathRules::new(), 2)
    });
    assert!(crossing(&route.unwrap()) > 6.0);
}
