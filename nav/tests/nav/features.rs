//! Areas, danger, doors, links and temporary obstacles.

use hulldown_nav::{Area, Body, Costs, Door, DoorState, Link, LinkKind, Obstruction, PathRules, RouteStatus, Volume};
use rapier3d::math::Vec3;

use crate::world::{EAST, WEST, World, across, assert_near, crossing};

/// Fills the gap in the middle of a divided world.
fn gap() -> Volume {
    Volume::cuboid(Vec3::Y, Vec3::new(0.2, 2.0, 1.2), 0.0)
}

#[test]
fn each_body_pays_its_own_price_for_an_area() {
    let mut world = World::divided(&[0.0, 5.0]);
    world.level.set_area("pond", Area::new("mud", Volume::cylinder(Vec3::ZERO, 1.5, 1.0))).unwrap();
    let mesh = world.mesh();
    let takes = |costs: Costs| crossing(&across(&mesh, PathRules::new().costs(&costs)));
    assert_near(takes(Costs::new()), 0.0, 0.1);
    assert_near(takes(Costs::new().cost("mud", 1.5)), 0.0, 0.4);
    assert_near(takes(Costs::new().cost("mud", 5.0)), 4.75, 0.2);
    assert_near(takes(Costs::new().forbid("mud")), 4.75, 0.2);
}

#[test]
fn a_road_is_worth_a_detour() {
    let mut world = World::floor(12.0);
    let road = Volume::cuboid(Vec3::Z * 3.0, Vec3::new(24.0, 1.0, 1.5), 0.0);
    world.level.set_area("high street", Area::new("road", road)).unwrap();
    let costs = Costs::new().cost("road", 0.3);
    let route = world.mesh().route(Vec3::X * -10.0, Vec3::X * 10.0, &PathRules::new().costs(&costs));
    assert_near(crossing(&route), 3.0, 0.9);
}

#[test]
fn forbidden_ground_is_named_and_one_who_stands_in_it_gets_out() {
    let mut world = World::divided(&[0.0]);
    world.level.set_area("mines", Area::new("forbidden", Volume::cylinder(Vec3::ZERO, 1.5, 1.0))).unwrap();
    let (mesh, rules) = (world.mesh(), PathRules::new());
    assert_eq!(across(&mesh, rules).obstruction, Some(Obstruction::Forbidden("forbidden".into())));
    assert_eq!(mesh.route(Vec3::X, EAST, &rules).status, RouteStatus::Complete);
    assert_near(crossing(&across(&mesh, rules.costs(&Costs::new().cost("forbidden", 2.0)))), 0.0, 0.4);
}

#[test]
fn a_route_goes_round_danger_if_that_is_worth_it() {
    let mesh = World::floor(16.0).mesh();
    let nearest_to_middle = |price: f32| {
        let danger = |point: Vec3| if point.length() < 4.0 { price } else { 0.0 };
        let route = mesh.route(Vec3::X * -12.0, Vec3::X * 12.0, &PathRules::new().danger(&danger));
        crossing(&route).abs()
    };
    assert!(nearest_to_middle(0.0) < 0.5 && nearest_to_middle(f32::NAN) < 0.5);
    assert_near(nearest_to_middle(5.0), 5.0, 1.2);
}

#[test]
fn a_door_opens_and_shuts_without_a_tile_being_built() {
    let mut world = World::divided(&[0.0]);
    world.block([0.0, 1.0, 0.0], [0.1, 2.0, 1.2]);
    world.level.set_door("front", Door::new(gap(), DoorState::Shut)).unwrap();
    let mut mesh = world.mesh();
    assert_eq!(across(&mesh, PathRules::new()).to_string().split(": ").last(), Some("the door `front` is shut"));
    let waits_at = *mesh.route(WEST, EAST + Vec3::Z * 6.0, &PathRules::new()).points.last().unwrap();
    assert!(waits_at.length() < 0.6, "{waits_at}");
    for (state, passes) in
        [(DoorState::Open, [true; 2]), (DoorState::Shut, [false, true]), (DoorState::Locked, [false; 2])]
    {
        let revision = mesh.revision();
        world.level.set_door_state("front", state).unwrap();
        assert_eq!(mesh.mend(&world.level, 5), 5, "all of the budget is left");
        let routes = [false, true].map(|opens| across(&mesh, PathRules::new().opens_doors(opens)));
        assert_eq!(routes.map(|route| route.status == RouteStatus::Complete), passes);
        assert_ne!(mesh.revision(), revision);
    }
    assert!(world.level.set_door_state("back", DoorState::Open).unwrap_err().to_string().contains("back"));
}

#[test]
fn an_obstacle_stops_only_those_who_know_of_it_and_only_while_it_is_there() {
    let mut world = World::divided(&[0.0]);
    world.level.set_obstacle(7, gap()).unwrap();
    let mut mesh = world.mesh();
    assert_eq!(across(&mesh, PathRules::new()).obstruction, Some(Obstruction::Obstacle(7)));
    assert_eq!(mesh.ray(WEST, EAST, &PathRules::new()).unwrap().by, Obstruction::Obstacle(7));
    assert_near(crossing(&across(&mesh, PathRules::new().knows(&|key| key != 7))), 0.0, 0.1);
    assert!(world.level.remove_obstacle(7) && mesh.update(&world.level));
    assert_near(crossing(&across(&mesh, PathRules::new())), 0.0, 0.1);
}

#[test]
fn a_ladder_leads_both_ways_and_a_drop_only_down() {
    let (mut world, roof, rules) = (World::floor(8.0), Vec3::new(4.0, 3.0, 0.0), PathRules::new());
    world.block([4.0, 1.5, 0.0], [4.0, 3.0, 4.0]);
    let (edge, foot) = (Vec3::new(2.2, 3.0, 1.0), Vec3::new(1.7, 0.0, 1.0));
    for (kind, leads_up) in [(LinkKind::Drop, false), (LinkKind::Ladder, true)] {
        world.level.set_link("way", Link::new(kind, edge, foot)).unwrap();
        let mesh = world.mesh();
        let down = mesh.route(roof, WEST, &rules);
        assert_eq!((down.status, &down.links[..]), (RouteStatus::Complete, &[(1, "way".into())][..]));
        assert!(down.points[1].distance(edge) < 0.4 && down.points[2].distance(foot) < 0.4, "{down:?}");
        assert_eq!(mesh.route(WEST, roof, &rules).status == RouteStatus::Complete, leads_up);
        let refused = mesh.route(roof, WEST, &rules.costs(&Costs::new().forbid(kind.name())));
        assert_eq!(refused.obstruction, Some(Obstruction::Forbidden(kind.name().into())));
    }
    assert_eq!(world.mesh_for(Body::new().radius(1.1)).route(roof, WEST, &rules).status, RouteStatus::Partial);
}

#[test]
fn a_bad_volume_is_refused_and_changes_nothing() {
    let mut level = World::empty(1.0).level;
    level.set_area("pond", Area::new("mud", gap())).unwrap();
    let bad = [
        (Volume::prism([[0.0, 0.0], [1.0, 1.0]], 0.0, 1.0), "2 corners"),
        (Volume::cylinder(Vec3::NAN, 1.0, 1.0), "NaN"),
        (Volume::cylinder(Vec3::ZERO, 1.0, -1.0), "below its bottom"),
    ];
    for (volume, cause) in bad {
        let error = level.set_area("pond", Area::new("water", volume)).unwrap_err().to_string();
        assert!(error.contains("area") && error.contains(cause), "{error}");
    }
    assert_eq!(level.areas().map(|(_, area)| &*area.kind).collect::<Vec<_>>(), ["mud"]);
}
