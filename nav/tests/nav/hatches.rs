//! Links that lead through doors.

use hulldown_nav::{Door, DoorState, Link, LinkKind, Obstruction, PathRules, RouteStatus, Volume};
use rapier3d::math::Vec3;

use crate::world::{EAST, WEST, World};

const UPSTAIRS: Vec3 = Vec3::new(4.0, 4.0, 4.0);

/// Two storeys, with a hole of 1.2 m in the middle of the upper one.
fn loft() -> World {
    let mut world = World::floor(8.0);
    for side in [-1.0, 1.0] {
        world.block([side * 3.3, 3.85, 0.0], [5.4, 0.3, 12.0]);
        world.block([0.0, 3.85, side * 3.3], [1.2, 0.3, 5.4]);
    }
    world
}

fn door(centre: [f32; 3], size: [f32; 3], state: DoorState) -> Door {
    Door::new(Volume::cuboid(centre.into(), size.into(), 0.0), state)
}

#[test]
fn a_link_through_a_hatch_is_open_to_those_who_get_through_the_hatch() {
    let top = Vec3::new(1.2, 4.0, 0.0);
    let links = [
        (Link::new(LinkKind::Ladder, Vec3::ZERO, top), [WEST, UPSTAIRS]),
        (Link::new(LinkKind::Ladder, Vec3::ZERO, top), [UPSTAIRS, WEST]),
        (Link::new(LinkKind::Ladder, Vec3::X * 0.4, Vec3::new(0.4, 4.0, 0.0)), [WEST, UPSTAIRS]),
        (Link::new(LinkKind::Ladder, Vec3::X * -0.9, top), [WEST, UPSTAIRS]),
        (Link::new(LinkKind::Drop, top, Vec3::ZERO), [UPSTAIRS, WEST]),
    ];
    for (link, [from, to]) in links {
        let mut world = loft();
        world.level.set_link("way", link.clone()).unwrap();
        let mut mesh = world.mesh();
        for (state, passes) in
            [(DoorState::Locked, [false; 2]), (DoorState::Shut, [false, true]), (DoorState::Open, [true; 2])]
        {
            world.level.set_door("hatch", door([0.0, 3.95, 0.0], [1.2, 0.1, 1.2], state)).unwrap();
            mesh.update(&world.level);
            for (opens, passes) in [false, true].into_iter().zip(passes) {
                let route = mesh.route(from, to, &PathRules::new().opens_doors(opens));
                assert_eq!(route.status == RouteStatus::Complete, passes, "{link:?}, {state:?}: {route}");
                assert_eq!(route.obstruction, (!passes).then(|| Obstruction::Door("hatch".into())), "{link:?}");
            }
        }
    }
}

#[test]
fn a_route_takes_another_ladder_than_the_locked_one() {
    let mut world = loft();
    world.level.set_door("hatch", door([0.0, 3.95, 0.0], [1.2, 0.1, 1.2], DoorState::Locked)).unwrap();
    let outer = Link::new(LinkKind::Ladder, Vec3::new(-6.6, 0.0, -5.0), Vec3::new(-5.5, 4.0, -5.0));
    world.level.set_link("inner", Link::new(LinkKind::Ladder, Vec3::ZERO, Vec3::new(1.2, 4.0, 0.0))).unwrap();
    world.level.set_link("outer", outer).unwrap();
    let route = world.mesh().route(Vec3::X, UPSTAIRS, &PathRules::new());
    assert_eq!(Vec::from_iter(route.links.iter().map(|(_, name)| &**name)), ["outer"]);
}

#[test]
fn a_jump_clears_a_low_gate_but_not_a_tall_one() {
    for (height, passes) in [(0.9, true), (3.0, false)] {
        let mut world = World::divided(&[0.0]);
        world.level.set_door("gate", door([0.0, height / 2.0, 0.0], [0.2, height, 1.2], DoorState::Locked)).unwrap();
        world.level.set_link("vault", Link::new(LinkKind::Jump, Vec3::X * -1.5, Vec3::X * 1.5)).unwrap();
        let route = world.mesh().route(WEST, EAST, &PathRules::new());
        assert_eq!(route.status == RouteStatus::Complete, passes, "{height}: {route}");
    }
}

#[test]
fn a_locked_door_in_the_wall_behind_a_ladder_leaves_it_open() {
    let mut world = World::floor(8.0);
    world.block([4.0, 2.0, 4.0], [4.0, 4.0, 4.0]);
    world.level.set_door("front", door([2.0, 1.0, 4.0], [0.1, 2.0, 1.2], DoorState::Locked)).unwrap();
    let ladder = Link::new(LinkKind::Ladder, Vec3::new(1.4, 0.0, 4.0), Vec3::new(2.6, 4.0, 4.0));
    world.level.set_link("ladder", ladder).unwrap();
    assert_eq!(world.mesh().route(WEST, UPSTAIRS, &PathRules::new()).status, RouteStatus::Complete);
}
