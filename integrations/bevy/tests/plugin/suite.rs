//! Mounts and sensors.

use bevy::prelude::*;
use bevy_hulldown::hulldown::{self, Sensor};
use bevy_hulldown::prelude::*;
use bevy_hulldown::{BoundMount, Mount, Sensors, TeamPicture};

use crate::yard::{Engine, Yard, at};

/// A tower with a narrow beam on the mount `dish`, and a fox to its left.
fn tower_and_fox(yard: &mut Yard) -> [Entity; 2] {
    let beam = Sensor::named("beam").mount("dish").sight(hulldown::Sight::new().fov_degrees(20.0));
    let tower = yard.spawn((Team(1), Sensors(vec![beam]), Sensed::default(), at(0.0, 0.0)));
    [tower, yard.spawn((Team(2), Character::default(), at(-5.0, 0.0)))]
}

#[test]
fn hulldown_turns_a_mounts_entity_and_the_team_learns_what_it_senses() {
    let mut yard = Yard::new(Engine::Rapier, 12.0);
    let ([tower, fox], map) = (tower_and_fox(&mut yard), yard.spawn(TeamPicture::new(1)));
    let dish = Mount(hulldown::Mount::named("dish").spin_degrees(180.0));
    let dish = yard.spawn((ChildOf(tower), dish, Transform::from_xyz(0.0, 0.5, 0.0)));
    assert_eq!(yard.run(8).get::<TeamPicture>(map).iter().count(), 0);
    yard.until(1.0, |yard| **yard.get::<Sensed>(tower) == [fox]);
    assert!(yard.get::<Transform>(dish).forward().x < -0.9 && yard.place(dish).distance(Vec3::Y * 1.4) < 1e-4);
    assert_eq!(yard.get::<TeamPicture>(map).iter().map(|it| it.0).collect::<Vec<_>>(), [fox]);
}

#[test]
fn a_sensor_looks_along_an_entity_that_the_game_turns() {
    let mut yard = Yard::new(Engine::Avian, 12.0);
    let [tower, fox] = tower_and_fox(&mut yard);
    assert!(yard.run(1).hulldown().problem(tower).unwrap().contains("dish"));
    let dish = yard.spawn((ChildOf(tower), BoundMount("dish".into())));
    assert!(yard.run(2).get::<Sensed>(tower).is_empty());
    yard.edit(dish).insert(Transform::IDENTITY.looking_to(Vec3::NEG_X, Vec3::Y));
    assert_eq!(**yard.run(1).get::<Sensed>(tower), [fox]);
}
