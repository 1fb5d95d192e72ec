//! Saves, rollback and a change of level.

use std::collections::VecDeque;
use std::io::Write;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_hulldown::hulldown::rapier3d::prelude::SharedShape;
use bevy_hulldown::nav::DoorState;
use bevy_hulldown::prelude::*;
use bevy_hulldown::{Door, Health, SaveError, SensedShape, hulldown, saved_ids};

use crate::level::{is_switched_off, wall_with_door};
use crate::yard::{Engine, Yard, at};

struct Heist {
    yard: Yard,
    guard: Entity,
    thief: Entity,
    door: Entity,
}

/// The guard's post is beyond a shut door, where the thief stands.
fn heist(engine: Engine, is_reversed: bool) -> Heist {
    let mut yard = Yard::new(engine, 12.0);
    let early_door = is_reversed.then(|| wall_with_door(&mut yard, DoorState::Shut));
    let mut people = [yard.spawn(()), yard.spawn(())];
    people.rotate_left(usize::from(is_reversed));
    let [guard, thief] = people;
    let post = Patrol(vec![Vec3::Z * -2.0]);
    yard.edit(guard).insert((StableId::new(7), Team(1), Character::default(), Brain::new("guard"), post, at(0.0, 2.0)));
    yard.edit(thief).insert((Name::new("thief"), Team(2), Character::default(), at(0.0, -5.0)));
    let door = early_door.unwrap_or_else(|| wall_with_door(&mut yard, DoorState::Shut));
    Heist { yard, guard, thief, door }
}

#[test]
fn a_fresh_app_that_spawns_in_another_order_goes_on_exactly_as_the_first() {
    for engine in [Engine::Avian, Engine::Rapier] {
        let mut first = heist(engine, false);
        first.yard.until(10.0, |yard| yard.get::<Target>(first.guard).is_sensed);
        first.yard.edit(first.thief).insert(Team(3));
        let bytes = first.yard.world().save_hulldown().unwrap();
        assert_eq!(saved_ids(&bytes).unwrap(), ["7", "thief"]);

        let Heist { mut yard, guard, thief, door } = heist(engine, true);
        yard.world().load_hulldown(&bytes).unwrap();
        assert_eq!((yard.get::<Target>(guard).entity, *yard.get::<Team>(thief)), (Some(thief), Team(3)));
        assert!(yard.get::<Door>(door).0 == DoorState::Open && is_switched_off(&mut yard, door));
        for tick in 0..200 {
            assert_eq!(yard.hulldown().state_hash(), first.yard.hulldown().state_hash(), "{engine:?}, tick {tick}");
            yard.run(1);
            first.yard.run(1);
        }
        assert!(
            yard.get::<HitPoints>(thief).0 < 100.0 && yard.place(guard).distance(first.yard.place(first.guard)) < 1e-4
        );
    }
}

/// The heist with a tank beside it, as the sample has it. Neither may change.
fn sample_game(engine: Engine) -> (Heist, Entity) {
    let mut heist = heist(engine, false);
    let tank = heist.yard.spawn((Name::new("tank"), Team(1), Vehicle::tank(), at(3.5, 3.0)));
    (heist, tank)
}

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/save-1.bin");

#[test]
#[ignore = "a sample is made once, before the release that first writes its version"]
fn make_the_sample() {
    let (Heist { mut yard, guard, thief, .. }, tank) = sample_game(Engine::Avian);
    yard.until(10.0, |yard| yard.get::<Target>(guard).is_sensed);
    yard.edit(thief).insert((Team(3), HitPoints(80.0)));
    yard.edit(tank).insert(HitPoints(55.0));
    let bytes = yard.world().save_hulldown().unwrap();
    std::fs::File::create_new(SAMPLE).unwrap().write_all(&bytes).unwrap();
}

#[test]
fn a_save_of_version_1_opens_whole_on_each_engine() {
    let bytes = std::fs::read(SAMPLE).unwrap();
    assert_eq!(saved_ids(&bytes).unwrap(), ["7", "tank", "thief"]);
    for engine in [Engine::Avian, Engine::Rapier] {
        let (Heist { mut yard, guard, thief, door }, tank) = sample_game(engine);
        yard.world().load_hulldown(&bytes).unwrap();
        assert_eq!((yard.get::<Target>(guard).entity, *yard.get::<Team>(thief)), (Some(thief), Team(3)));
        assert_eq!([thief, tank].map(|it| yard.get::<HitPoints>(it).0), [80.0, 55.0]);
        assert!(yard.get::<Door>(door).0 == DoorState::Open && is_switched_off(&mut yard, door));
        assert!(yard.get::<Transform>(guard).translation.z < 1.9, "the guard has walked to the door");
        yard.until(10.0, |yard| yard.get::<HitPoints>(thief).0 < 80.0);
        assert!(yard.place(tank).distance(Vec3::new(3.5, 1.0, 3.0)) < 0.2, "{}", yard.place(tank));
    }
}

#[test]
fn a_loaded_tank_rolls_on_as_the_saved_one_does() {
    for [mut first, mut second] in [Engine::Avian, Engine::Rapier].map(|it| [Yard::new(it, 40.0), Yard::new(it, 40.0)])
    {
        let orders = ManualOrders(hulldown::Orders::new().throttle(1.0).steer(0.3));
        let tanks = [&mut first, &mut second]
            .map(|it| it.spawn((Name::new("tank"), Vehicle::tank(), orders.clone(), at(0.0, 9.0))));
        second.world().load_hulldown(&first.run(64).world().save_hulldown().unwrap()).unwrap();
        let places = [first.run(32).place(tanks[0]), second.run(32).place(tanks[1])];
        assert!(places[0].z < 4.0 && places[0].distance(places[1]) < 0.01, "{:?}: {places:?}", first.engine);
    }
}

#[test]
fn a_load_that_cannot_be_matched_is_refused_and_changes_nothing() {
    let Heist { mut yard, thief, .. } = heist(Engine::Rapier, false);
    let bytes = yard.run(3).world().save_hulldown().unwrap();
    let hash = yard.run(3).hulldown().state_hash();
    let world = yard.world();
    assert!(matches!(world.load_hulldown(&bytes[..bytes.len() - 1]), Err(SaveError::Unreadable(_))));
    let extra = world.spawn(Team(3)).id();
    assert!(matches!(world.save_hulldown(), Err(SaveError::NoId(entity)) if entity == extra));
    world.entity_mut(extra).insert(Name::new("thief"));
    assert!(matches!(world.load_hulldown(&bytes), Err(SaveError::SharedId(id)) if id == "thief"));
    world.entity_mut(extra).insert(Name::new("cat"));
    assert!(matches!(world.load_hulldown(&bytes), Err(SaveError::ExtraEntity(id)) if id == "cat"));
    world.despawn(thief);
    assert!(matches!(world.load_hulldown(&bytes), Err(SaveError::MissingEntity(id)) if id == "thief"));
    assert_eq!(yard.hulldown().state_hash(), hash);
}

#[test]
fn a_rollback_shuts_the_door_and_finds_an_agent_that_was_spawned_again() {
    for engine in [Engine::Avian, Engine::Rapier] {
        let Heist { mut yard, guard, thief, door } = heist(engine, false);
        let snapshot = yard.run(10).world().snapshot_hulldown().unwrap();
        let hash = yard.run(200).hulldown().state_hash();
        assert!(is_switched_off(&mut yard, door));
        yard.edit(thief).despawn();
        assert!(matches!(yard.run(2).world().restore_hulldown(&snapshot), Err(SaveError::MissingEntity(_))));
        let thief = yard.spawn((Name::new("thief"), Team(2), Character::default()));
        yard.world().restore_hulldown(&snapshot).unwrap();
        assert!(yard.get::<Door>(door).0 == DoorState::Shut && !is_switched_off(&mut yard, door));
        assert_eq!((yard.run(200).hulldown().state_hash(), yard.get::<Target>(guard).entity), (hash, Some(thief)));
    }
}

/// Like a peer whose every prediction is wrong: it runs ahead on a guessed input, goes back, and runs on the true one.
#[test]
fn a_peer_that_rolls_back_keeps_the_hashes_of_one_that_does_not() {
    let [mut steady, mut rolling] = [(); 2].map(|()| {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, HulldownPlugin::default()))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        app.world_mut().spawn(SensedShape::new(SharedShape::cuboid(8.0, 0.1, 8.0), false));
        app.world_mut().spawn((SensedShape::new(SharedShape::cuboid(1.0, 2.0, 1.0), false), at(0.0, -1.0)));
        app.world_mut().spawn((Team(1), Character::default(), Brain::new("guard"), at(3.0, 4.0)));
        let player = app.world_mut().spawn((Team(0), Character::default(), Health::new(1e6), at(3.0, -1.0))).id();
        (0..2).for_each(|_| app.update());
        (app, player)
    });
    let step = |(app, player): &mut (App, Entity), tick: u32| {
        let way = hulldown::math::rotation_y(tick as f32 / 64.0) * Vec3::NEG_Z * 3.0;
        app.world_mut()
            .entity_mut(*player)
            .insert(ManualOrders(hulldown::Orders::new().walk(way).crouch(tick % 200 > 150)));
        app.update();
    };
    let (hash, mut snapshots) =
        (|it: &(App, Entity)| it.0.world().resource::<Hulldown>().state_hash(), VecDeque::new());
    for tick in 0..600 {
        snapshots.push_back(rolling.0.world().snapshot_hulldown().unwrap());
        step(&mut steady, tick);
        step(&mut rolling, tick + 77);
        if snapshots.len() == 5 {
            rolling.0.world_mut().restore_hulldown(&snapshots[0]).unwrap();
            snapshots.clear();
            (tick - 4..=tick).for_each(|tick| step(&mut rolling, tick));
            assert_eq!(hash(&rolling), hash(&steady), "tick {tick}");
        }
    }
    assert!(steady.0.world().get::<HitPoints>(steady.1).unwrap().0 < 1e6, "the guard has caught up at least once");
}

#[test]
fn a_reset_keeps_the_survivors_with_their_wounds_and_their_models() {
    for engine in [Engine::Avian, Engine::Rapier] {
        let Heist { mut yard, guard, thief, door } = heist(engine, false);
        yard.until(10.0, |yard| yard.get::<Target>(guard).is_sensed);
        let head = yard.get::<Parts>(guard)[1];
        yard.edit(guard).insert((HitPoints(40.0), at(3.0, 3.0)));
        yard.edit(thief).despawn();
        yard.edit(door).despawn();
        yard.world().reset_hulldown(5);
        yard.run(2);
        assert_eq!((yard.hulldown().health(yard.id(guard)), yard.get::<Parts>(guard)[1]), (Some(40.0), head));
        assert_eq!((&***yard.get::<BrainState>(guard), yard.hulldown().level().doors().count()), ("patrol", 0));
        assert!(yard.hulldown().ai().clock().tick() < 3 && yard.place(guard).distance(at(3.0, 3.0).translation) < 0.1);
    }
}
