//! A component changes what it says, and nothing else.

use bevy::prelude::*;
use bevy::reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_hulldown::Health;
use bevy_hulldown::hulldown::{self, Hit};
use bevy_hulldown::prelude::*;
use serde::de::DeserializeSeed;

use crate::yard::{Engine, Yard, at};

fn yard_with(parts: impl Bundle) -> (Yard, Entity) {
    let mut yard = Yard::new(Engine::Rapier, 12.0);
    let entity = yard.spawn((parts, at(0.0, 0.0)));
    yard.run(2);
    (yard, entity)
}

#[test]
fn a_field_that_is_left_to_default_keeps_what_the_brain_gives() {
    let (mut yard, guard) = yard_with((Character::default(), Brain::new("guard"), Sight { range: 30.0, ..default() }));
    let cone =
        |yard: &Yard| yard.settings(guard).senses.sight.map(|it| (it.range, it.fov_degrees, it.mounted_on.is_some()));
    assert_eq!((cone(&yard), yard.get::<Sight>(guard).fov_degrees), (Some((30.0, 110.0, true)), 110.0));
    yard.edit(guard).get_mut::<Sight>().unwrap().range *= 0.5;
    assert_eq!(cone(yard.run(1)), Some((15.0, 110.0, true)));
    yard.edit(guard).insert(Brain::new("brawler"));
    assert_eq!(cone(yard.run(1)), Some((15.0, 360.0, true)));
    yard.edit(guard).remove::<Sight>();
    assert_eq!(cone(yard.run(1)), Some((25.0, 360.0, true)));
}

#[test]
fn a_component_leaves_alone_what_was_set_on_the_agent_directly() {
    let (mut yard, guard) = yard_with((Character::default(), Brain::new("guard")));
    let agent = yard.id(guard);
    let mut hulldown = yard.world().resource_mut::<Hulldown>();
    hulldown.ai_mut().edit(agent, |it| it.visibility(0.5).hearing(hulldown::Hearing::new().range(3.0))).unwrap();
    hulldown.set_task(agent, hulldown::bodies::Task::patrol([Vec3::X])).unwrap();
    yard.edit(guard)
        .insert((Team(4), Hearing { muffle: 0.1, ..default() }))
        .get_mut::<Character>()
        .unwrap()
        .run_speed = 2.0;
    let settings = yard.run(1).settings(guard);
    assert_eq!((settings.profile.team, settings.profile.visibility), (Some(4), 0.5));
    assert_eq!(settings.senses.hearing, Some(hulldown::Hearing::new().range(3.0).muffle(0.1)));
    let body = yard.hulldown().body(agent).unwrap();
    assert_eq!((body.task.points(), body.traits().top_speed), (&[Vec3::X][..], 2.0));
}

#[test]
fn a_setup_that_cannot_work_names_its_entity_and_what_is_missing() {
    let (mut yard, tank) = yard_with((Name::new("Tiger"), Brain::new("assault")));
    let problem = yard.hulldown().problem(tank).unwrap();
    assert!(problem.contains("`Tiger`") && problem.contains("needs a vehicle"), "{problem}");
    yard.edit(tank).insert(Vehicle::tank());
    yard.run(1);
    assert_eq!((yard.hulldown().problem(tank), yard.hulldown().bodies().count()), (None, 1));
}

#[test]
fn the_game_and_hulldown_both_change_hit_points_and_only_those_with_health_die() {
    let (mut yard, turret) = yard_with(Health::new(50.0));
    let player = yard.spawn((Team(0), at(3.0, 0.0)));
    let agents = [yard.run(1).id(turret), yard.id(player)];
    let mut hulldown = yard.world().resource_mut::<Hulldown>();
    hulldown.hit(agents[0], Hit::by(agents[1]).amount(10.0)).unwrap();
    hulldown.hit(agents[1], Hit::by(agents[0]).amount(1e6)).unwrap();
    yard.edit(turret).get_mut::<HitPoints>().unwrap().0 -= 15.0;
    assert_eq!(yard.run(1).get::<HitPoints>(turret).0, 25.0);
    assert!(yard.hulldown().ai().roster().get(agents[1]).unwrap().is_living());
    yard.edit(turret).get_mut::<HitPoints>().unwrap().0 -= 99.0;
    assert_eq!((yard.run(1).get::<HitPoints>(turret).0, *yard.get::<Life>(turret)), (0.0, Life::Dead));
    yard.edit(turret).insert(Life::Living);
    assert_eq!(yard.run(1).get::<HitPoints>(turret).0, 50.0);
}

/// As a Bevy scene file of the first release holds them.
const STORED: [&str; 4] = [
    r#"{"bevy_hulldown::settings::Sight": (range: 30.0, lose_range: None, fov_degrees: 360.0, vertical_fov_degrees: None,
        near: 0.0, line_of_sight: true, eye: (0.0, 0.0, 0.0), interval: (secs: 0, nanos: 0))}"#,
    r#"{"bevy_hulldown::settings::Person": (radius: 0.3, height: 1.7, step: 0.4, slope_degrees: 45.0, walk_speed: 1.5,
        run_speed: 4.5, crouch_speed: 1.0, reach: 0.9, range: 0.0)}"#,
    r#"{"bevy_hulldown::components::Brain": ("guard")}"#,
    r#"{"bevy_hulldown::components::FollowsOrders": ()}"#,
];

#[test]
fn stored_components_open_whole() {
    let (mut yard, guard) = yard_with(());
    let registry = yard.world().resource::<AppTypeRegistry>().clone();
    let read = |text: &str| {
        ReflectDeserializer::new(&registry.read()).deserialize(&mut ron::Deserializer::from_str(text).unwrap()).unwrap()
    };
    for text in STORED {
        yard.edit(guard).insert_reflect(read(text));
    }
    let sight = yard.run(2).settings(guard).senses.sight.unwrap();
    assert_eq!((sight.range, sight.fov_degrees, yard.get::<Person>(guard).height), (30.0, 360.0, 1.7));
    assert!((yard.place(guard).y - 0.85).abs() < 0.03);

    let text = ron::to_string(&ReflectSerializer::new(&Vehicle::car(), &registry.read())).unwrap();
    assert_eq!(Vehicle::from_reflect(&*read(&text)), Some(Vehicle::car()));
}
