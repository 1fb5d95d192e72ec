//! Doors, areas, links and clues.

use bevy::prelude::*;
use bevy_hulldown::hulldown::{self, Event};
use bevy_hulldown::nav::{DoorState, Link, LinkKind};
use bevy_hulldown::prelude::*;
use bevy_hulldown::{Clue, Door, NavArea, NavLink};

use crate::yard::{Engine, Yard, at};

/// A wall across a yard of 12 m, with a door in its middle.
pub(crate) fn wall_with_door(yard: &mut Yard, state: DoorState) -> Entity {
    for x in [-3.5, 3.5] {
        yard.block(Vec3::new(5.0, 3.0, 0.2), Transform::from_xyz(x, 1.5, 0.0));
    }
    yard.block(Vec3::new(2.0, 3.0, 0.2), (Door(state), Transform::from_xyz(0.0, 1.5, 0.0)))
}

pub(crate) fn is_switched_off(yard: &mut Yard, collider: Entity) -> bool {
    let collider = yard.edit(collider);
    collider.contains::<avian3d::prelude::ColliderDisabled>()
        || collider.contains::<bevy_rapier3d::prelude::ColliderDisabled>()
}

fn guard(yard: &mut Yard, post: Vec3) -> Entity {
    yard.spawn((Character::default(), Brain::new("guard"), Patrol(vec![post]), at(0.0, 2.0)))
}

#[test]
fn a_guard_stops_at_a_locked_door_and_opens_a_shut_one() {
    for mut yard in Yard::each(12.0) {
        let door = wall_with_door(&mut yard, DoorState::Locked);
        let guard = guard(&mut yard, Vec3::Z * -2.0);
        assert!(yard.run(160).place(guard).z > 0.3 && !is_switched_off(&mut yard, door));
        yard.edit(door).insert(Door(DoorState::Shut));
        yard.until(15.0, |yard| yard.place(guard).z < -1.5);
        assert!(yard.get::<Door>(door).0 == DoorState::Open && is_switched_off(&mut yard, door));
        yard.edit(door).insert(Door(DoorState::Locked));
        assert!(!is_switched_off(yard.run(2), door));
    }
}

#[test]
fn a_guard_walks_round_a_forbidden_area() {
    let mut yard = Yard::new(Engine::Rapier, 12.0);
    let area = yard.spawn((NavArea { kind: "forbidden".into(), size: Vec3::new(3.0, 2.0, 1.0) }, at(0.0, 0.0)));
    let (guard, mut widest) = (guard(&mut yard, Vec3::Z * -2.0), 0.0_f32);
    yard.until(10.0, |yard| {
        widest = widest.max(yard.place(guard).x.abs());
        yard.place(guard).z < -1.5
    });
    assert!(widest > 1.4, "{widest}");
    yard.edit(area).despawn();
    assert_eq!(yard.run(1).hulldown().level().areas().count(), 0);
}

#[test]
fn an_obstacle_lets_shots_through_and_dims_other_bands_until_it_is_removed() {
    let mut yard = Yard::new(Engine::Avian, 12.0);
    let settings = Obstacle { stops_shots: Some(false), dims: Some(vec!["heat".into()]), ..default() };
    let fence = yard.block(Vec3::ONE, (settings, at(0.0, 0.0)));
    let read = |yard: &Yard| {
        let collider = yard.hulldown().shapes().collider(fence.to_bits()).unwrap();
        let found = yard.hulldown().ai().sensors().obstacle(collider).cloned().unwrap_or_default();
        (found.stops_shots, found.dims.join(" "))
    };
    assert_eq!(read(yard.run(2)), (false, "heat".to_owned()));
    yard.edit(fence).remove::<Obstacle>();
    assert_eq!(read(yard.run(2)), (true, "light".to_owned()));
}

#[test]
fn links_and_clues_are_where_their_entities_are() {
    let mut yard = Yard::new(Engine::Rapier, 12.0);
    let house = yard.spawn(Transform::from_xyz(0.0, 0.0, -3.0));
    yard.spawn((ChildOf(house), NavLink(Link::new(LinkKind::Ladder, Vec3::ZERO, Vec3::Y * 3.0))));
    yard.spawn((ChildOf(house), Clue(hulldown::Clue::new().tag("blood").position(Vec3::Y))));
    let guard = guard(&mut yard, Vec3::Z * 2.0);
    yard.until(1.0, |yard| {
        let mut events = yard.app.world().resource::<Messages<AiEvent>>().iter_current_update_messages();
        events.any(|it| it.agent == Some(guard) && matches!(it.event, Event::Noticed { .. }))
    });
    yard.edit(house).insert(Transform::from_xyz(1.0, 0.0, -3.0));
    let links: Vec<_> = yard.run(1).hulldown().level().links().map(|(_, link)| link.to).collect();
    assert_eq!(links, [Vec3::new(1.0, 3.0, -3.0)]);
    yard.edit(house).despawn();
    assert_eq!(yard.run(1).hulldown().level().links().count() + yard.hulldown().ai().sensors().clues().count(), 0);
}
