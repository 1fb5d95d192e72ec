//! What routes, rays and distances say.

use hulldown_nav::{Area, Obstruction, PathRules, RouteStatus, Volume};
use rapier3d::math::Vec3;

use crate::world::{EAST, WEST, World, across, assert_near, crossing};

#[test]
fn a_route_over_open_ground_is_one_straight_line_across_any_tiles() {
    let (from, to) = (Vec3::new(-19.0, 0.0, -13.0), Vec3::new(18.0, 0.0, 7.0));
    let route = World::floor(20.0).mesh().route(from, to, &PathRules::new());
    assert_eq!((route.status, route.points.len()), (RouteStatus::Complete, 2));
    assert_near(route.length(), from.distance(to), 0.01);
}

#[test]
fn a_route_takes_the_nearer_gap_and_is_taut() {
    let route = across(&World::divided(&[-6.0, 3.0]).mesh(), PathRules::new());
    assert_near(crossing(&route), 2.75, 0.1);
    assert_near(route.length(), 2.0 * 4_f32.hypot(2.75), 0.25);
}

#[test]
fn a_route_leaves_by_any_of_many_portals_side_by_side() {
    // The ground before these stripes has more portals than a search takes in one go.
    let mut world = World::floor(8.0);
    for bar in 0..16 {
        let kind = if bar % 2 == 0 { "mud" } else { "sand" };
        let volume = Volume::cuboid(Vec3::new(0.15 + 0.3 * bar as f32, 0.0, 2.0), Vec3::new(0.3, 1.0, 0.5), 0.0);
        world.level.set_area(&bar.to_string(), Area::new(kind, volume)).unwrap();
    }
    let mesh = world.mesh();
    for x in (0..16).map(|bar| 0.15 + 0.3 * bar as f32) {
        let route = mesh.route(Vec3::new(x, 0.0, 0.5), Vec3::new(x, 0.0, 2.0), &PathRules::new());
        assert_eq!((route.status, route.points.len()), (RouteStatus::Complete, 2), "{x}");
    }
}

#[test]
fn every_route_says_what_came_of_it() {
    let (mesh, rules) = (World::divided(&[]).mesh(), PathRules::new());
    let partial = across(&mesh, rules);
    assert_eq!((partial.status, &partial.obstruction), (RouteStatus::Partial, &Some(Obstruction::NotConnected)));
    assert_near(partial.gap().unwrap(), 4.45, 0.12);
    assert!(partial.to_string().ends_with(" m short: no ground that is wide enough leads there"), "{partial}");

    let none = across(&mesh, rules.partial(false));
    assert_eq!((none.status, none.points.len()), (RouteStatus::NoWay, 0));
    assert_eq!(mesh.route(WEST, Vec3::X * -40.0, &rules).obstruction, Some(Obstruction::GoalOffMesh));
    assert_eq!(mesh.route(Vec3::X * -40.0, WEST, &rules).status, RouteStatus::OffMesh);
    assert_eq!(across(&World::floor(8.0).unbuilt(mesh.body()), rules).status, RouteStatus::Pending);
}

#[test]
fn points_that_are_not_numbers_give_no_way_and_no_panic() {
    let (mesh, rules) = (World::divided(&[0.0]).mesh(), PathRules::new());
    for bad in [Vec3::NAN, Vec3::INFINITY, Vec3::splat(f32::MAX), Vec3::splat(-1e20)] {
        assert_eq!(mesh.route(bad, EAST, &rules).status, RouteStatus::OffMesh);
        assert_eq!(mesh.route(WEST, bad, &rules).status, RouteStatus::Partial);
        assert!(mesh.ray(WEST, bad, &rules).is_some() && mesh.ray(bad, WEST, &rules).is_some());
        assert_eq!(mesh.reachable(WEST, &rules).unwrap().distances(&[bad], 100.0), [None]);
        assert_eq!(mesh.missing_around(bad, 5.0), []);
    }
}

#[test]
fn a_ray_stops_a_radius_before_a_wall_and_passes_a_gap() {
    let (mesh, rules) = (World::divided(&[3.0]).mesh(), PathRules::new());
    assert_near(mesh.ray(WEST, EAST, &rules).unwrap().point.x, -0.45, 0.12);
    assert_eq!(mesh.ray(WEST + Vec3::Z * 3.0, EAST + Vec3::Z * 3.0, &rules), None);
}

#[test]
fn distances_to_many_points_are_those_of_their_routes() {
    let (mesh, rules) = (World::divided(&[-6.0, 3.0]).mesh(), PathRules::new());
    let points: Vec<_> =
        (0..49).map(|i| Vec3::new((i % 7) as f32 * 2.0 - 7.0, 0.0, (i / 7) as f32 * 2.0 - 7.0)).collect();
    let reachable = mesh.reachable(WEST, &rules).unwrap();
    for (&point, distance) in points.iter().zip(reachable.distances(&points, 100.0)) {
        let length = mesh.route(WEST, point, &rules).length();
        assert_near(distance.unwrap(), length, length * 0.15);
    }
    assert!(matches!(reachable.distances(&[WEST + Vec3::Z, EAST, Vec3::X * 50.0], 9.0)[..], [Some(_), None, None]));
}

#[test]
fn a_route_between_storeys_is_as_short_as_a_flood_finds_and_needs_no_flood() {
    let (mut world, mut random) = (World::floor(12.0), hulldown_core::Random::new(3, 0));
    for storey in 1..4 {
        let (top, side) = (3.0 * storey as f32, if storey % 2 == 0 { 1.0 } else { -1.0 });
        world.block([0.0, top - 0.1, 0.0], [20.0, 0.2, 12.0]);
        for step in 1..=15 {
            world.block([(step as f32 * 0.6 - 4.8) * side, top - 3.1 + step as f32 * 0.2, 7.5 * side], [0.6, 0.2, 1.6]);
        }
        for (x, y) in [(5.5, top), (-5.5, top - 3.0)] {
            world.block([x * side, y - 0.1, 7.2 * side], [2.0, 0.2, 2.4]);
        }
        for _ in 0..8 {
            world.block([random.between(-8.0, 8.0), top + 1.0, random.between(-4.0, 4.0)], [0.5, 2.0, 0.5]);
        }
    }
    let (mut mesh, rules) = (world.mesh(), PathRules::new());
    let (foot, top) = (Vec3::new(-11.0, 0.0, 0.0), Vec3::new(-9.0, 9.0, 5.0));
    let mut search = hulldown_nav::Search::new(foot, top);
    let steps = (1..).find(|_| search.advance(&mesh, &rules, 1).is_some()).unwrap();
    assert!(steps < 150, "{steps}");

    for has_ladder in [false, true] {
        if has_ladder {
            world
                .level
                .set_link(
                    "ladder",
                    hulldown_nav::Link::new(hulldown_nav::LinkKind::Ladder, foot, Vec3::new(-9.3, 6.0, 0.0)),
                )
                .unwrap();
            mesh.update(world.read());
        }
        for _ in 0..40 {
            let [from, to] = [(); 2].map(|()| {
                let storey = random.index(4).unwrap() as f32;
                mesh.nearest(Vec3::new(random.between(-9.0, 9.0), 3.0 * storey, random.between(-5.0, 5.0))).unwrap()
            });
            let (route, flood) =
                (mesh.route(from, to, &rules), mesh.reachable(from, &rules).unwrap().distances(&[to], 500.0));
            assert_eq!(route.status, RouteStatus::Complete, "{route}");
            assert!(route.length() < flood[0].unwrap() * 1.05 + 0.5, "{route} against {flood:?}");
        }
    }
}
