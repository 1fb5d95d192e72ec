use std::time::Duration;

use hulldown::Random;
use hulldown::prelude::*;
use hulldown::rapier3d::parry::utils::Array2;
use hulldown::rapier3d::prelude::*;
use hulldown_vehicles::{Briefing, Fleet, Gun, Movement, Navigation, Tactics, Vehicle, WorldMut};

use crate::arena::{Arena, DT, block, bunker, floor};

#[test]
fn four_hits_leave_a_wreck_that_neither_moves_nor_fires_and_can_be_repaired() {
    let mut arena = Arena::new([floor()]);
    arena.tank([0.0, 0.0], Tactics::Assault, bunker());
    let victim = arena.add([30.0, 0.0], Agent::new().team(2), Briefing::new());
    assert!(arena.run_until(20.0, |arena| arena.events.iter().any(|event| matches!(event, Event::Died { .. }))));
    assert_eq!((arena.hits(victim), arena.fleet.unit(victim).unwrap().health()), (4, 0.0));

    let place = arena.position(victim);
    arena.fleet.take_over(victim, Some(Orders::new().throttle(1.0).fire(true))).unwrap();
    arena.run(2.0);
    assert!(arena.position(victim).distance(place) < 0.05 && arena.shots(victim) == 0);
    arena.fleet.set_health(&mut arena.ai, victim, 50.0).unwrap();
    arena.run(2.0);
    assert!(arena.position(victim).distance(place) > 8.0 && arena.shots(victim) == 1);
}

#[test]
fn a_vehicle_placed_above_or_into_any_ground_stands_on_it() {
    let slope =
        ColliderBuilder::heightfield(Array2::from_fn(5, 5, |_, x| x as f32 * 10.0 - 20.0), Vec3::new(80.0, 1.0, 80.0));
    for ground in [floor(), ColliderBuilder::new(SharedShape::halfspace(Vec3::Y)), slope] {
        for height in [-6.0, -0.4, 0.0, 1.0, 7.0] {
            let mut arena = Arena::new([ground.clone()]);
            let pose = Pose::translation(0.0, height, 0.0);
            let tank =
                arena.fleet.spawn(&mut arena.physics, &mut arena.ai, pose, Agent::new(), Briefing::new()).unwrap();
            arena.run(1.5);
            let place = arena.position(tank);
            assert!(place.distance(Vec3::Y * 1.05) < 0.25, "{:?} from {height}: {place}", ground.shape.shape_type());
        }
    }
}

#[test]
fn no_driving_by_hand_flips_a_vehicle() {
    for seed in 0..6 {
        let mut random = Random::new(seed, 0);
        let mut arena = Arena::new([ColliderBuilder::new(SharedShape::halfspace(Vec3::Y))]);
        for _ in 0..150 {
            let mut vector = |low, high| Vec3::from([(); 3].map(|()| random.between(low, high)));
            let rock = block(
                vector(1.0, 9.0).into(),
                (vector(-60.0, 60.0) * Vec3::new(1.0, 0.02, 1.0) - Vec3::Y * 2.0).into(),
            );
            arena.physics.insert_collider(rock.rotation(vector(-1.0, 1.0)), None);
        }
        let vehicle = if seed % 2 == 0 { Vehicle::tank() } else { Vehicle::car() };
        let drivers = [[0.0, 0.0], [12.0, 0.0], [0.0, 12.0]]
            .map(|at| arena.add(at, Agent::new(), Briefing::new().vehicle(vehicle.clone())));
        for _ in 0..12 {
            for driver in drivers {
                let orders = Orders::new().throttle(random.between(-2.0, 4.0)).steer(random.between(-0.8, 0.8));
                arena.fleet.take_over(driver, Some(orders)).unwrap();
            }
            let has_tipped = arena.run_until(2.0, |arena| {
                drivers.iter().any(|&driver| (arena.hull(driver).rotation() * Vec3::Y).y < 0.15)
            });
            assert!(!has_tipped, "seed {seed}");
        }
    }
}

#[test]
fn orders_that_are_no_numbers_do_nothing() {
    let mut arena = Arena::new([floor()]);
    let tank = arena.dummy([0.0, 0.0], 1);
    arena.fleet.take_over(tank, Some(Orders::new().throttle(f32::NAN).steer(f32::NAN).aim(Vec3::NAN))).unwrap();
    arena.run(1.0);
    assert!(arena.position(tank).distance(Vec3::Y) < 0.05);
}

#[test]
fn a_refused_spawn_names_its_cause_and_leaves_nothing_behind() {
    let mut arena = Arena::new([floor()]);
    let (here, agent, plain) = (Pose::IDENTITY, Agent::new, Briefing::new);
    for (pose, agent, briefing, field) in [
        (Pose::translation(f32::NAN, 0.0, 0.0), agent(), plain(), "position"),
        (here, agent(), plain().patrol([Vec3::splat(4000.0)]), "position"),
        (here, agent(), plain().vehicle(Vehicle::tank().width(0.0)), "chassis.width"),
        (
            here,
            agent(),
            plain().vehicle(Vehicle::tank().gun(Gun::new().muzzle_speed(f32::INFINITY))),
            "gun.muzzle_speed",
        ),
        (here, agent(), plain().movement(Movement::new().back_off_scale(6.0)), "movement.back_off_scale"),
        (here, agent().sight(Sight::new().range(-1.0)), plain(), "sight.range"),
    ] {
        let error = arena.fleet.spawn(&mut arena.physics, &mut arena.ai, pose, agent, briefing).unwrap_err();
        assert_eq!(error.field(), Some(field));
    }
    assert!(arena.physics.bodies.is_empty() && arena.ai.roster().ids().is_empty());
    assert_eq!(arena.fleet.headquarters().navigation().play_area(), None);
}

#[test]
fn a_vehicle_whose_hull_is_removed_is_forgotten_and_hides_nobody() {
    let mut arena = Arena::new([floor()]);
    let (tank, gone, behind) =
        (arena.tank([0.0, 0.0], Tactics::Assault, bunker()), arena.dummy([6.0, 0.0], 2), arena.dummy([40.0, 0.0], 2));
    arena.run(0.5);
    arena.physics.remove_body(arena.fleet.unit(gone).unwrap().parts().hull);
    assert!(arena.run_until(4.0, |arena| arena.hits(behind) == 1));
    assert!(arena.fleet.unit(gone).is_none() && arena.fleet.headquarters().briefing(gone).is_none());
    assert!(arena.fleet.take_over(gone, None).is_err());
    assert!(arena.fleet.despawn(&mut arena.physics, &mut arena.ai, tank) && arena.ai.agent(tank).is_none());
}

#[test]
fn a_fight_restored_on_any_tick_goes_on_bit_for_bit_also_after_a_building_falls() {
    let [mut unbroken, mut restored] = [(); 2].map(|()| {
        let mut arena =
            Arena::new([block([100.0, 1.0, 80.0], [0.0, -0.5, 0.0]), block([6.0, 5.0, 8.0], [-22.0, 2.5, 12.0])]);
        let house = arena.physics.insert_collider(block([8.0, 6.0, 20.0], [0.0, 3.0, -5.0]), None);
        arena.tank([-30.0, 4.0], Tactics::Defensive, Briefing::new());
        arena.tank([-35.0, -20.0], Tactics::Tactical, Briefing::new());
        arena.add([30.0, 0.0], Tactics::Assault.agent().team(2), Briefing::new().vehicle(Vehicle::car().health(400.0)));
        (arena, house)
    });
    let mut shells_saved = 0;
    for tick in 0..900 {
        for (arena, house) in [&mut unbroken, &mut restored] {
            (tick == 300).then(|| arena.physics.remove_collider(*house));
            arena.step();
        }
        let arena = &mut restored.0;
        if tick % 23 == 1 {
            shells_saved += arena.fleet.shells().len();
            arena.fleet = rmp_serde::from_slice(&rmp_serde::to_vec_named(&arena.fleet).unwrap()).unwrap();
            let save = std::mem::take(&mut arena.ai).save().unwrap();
            Tactics::add_all(&mut arena.ai);
            arena.ai.load(&save).unwrap();
            arena.ai.read_world(&arena.physics.bodies, &arena.physics.colliders);
        }
        assert_eq!(arena.ai.state_hash(), unbroken.0.ai.state_hash(), "tick {tick}");
    }
    assert!(
        shells_saved > 0
            && restored.0.events == unbroken.0.events
            && restored.0.fleet.units() == unbroken.0.fleet.units()
    );
}

#[test]
fn a_unit_tells_that_it_is_taken_over_and_counts_its_reload_down() {
    let mut arena = Arena::new([floor()]);
    let tank = arena.dummy([0.0, 0.0], 1);
    let read = |arena: &Arena| arena.fleet.unit(tank).map(|it| (it.is_taken_over(), it.reload_left())).unwrap();
    assert_eq!(read(&arena), (false, Duration::ZERO));

    arena.fleet.take_over(tank, Some(Orders::new().fire(true))).unwrap();
    arena.step();
    assert_eq!(read(&arena), (true, Gun::new().reload - DT));
    arena.fleet.take_over(tank, None).unwrap();
    arena.run(1.0);
    assert_eq!(read(&arena), (false, Gun::new().reload - DT * 61));
    arena.run(2.5);
    assert_eq!((read(&arena).1, arena.shots(tank)), (Duration::ZERO, 1));
}

#[test]
fn a_game_that_keeps_rapiers_sets_apart_drives_and_hits_by_the_fleets_lead() {
    let mut arena = Arena::new([floor()]);
    let (tank, mark) = (arena.dummy([0.0, 0.0], 1), arena.dummy([0.0, 70.0], 2));
    arena.fleet.take_over(mark, Some(Orders::new().steer(0.05).throttle(0.5))).unwrap();
    for tick in 0..180 {
        let (place, velocity) = (arena.position(mark), arena.hull(mark).linvel());
        let lead = arena.fleet.lead(&arena.physics.bodies, tank, place, velocity).unwrap();
        arena.fleet.take_over(tank, Some(Orders::new().aim(lead.direction).fire(tick == 120))).unwrap();
        let PhysicsWorld { bodies, colliders, broad_phase, gravity, .. } = &mut arena.physics;
        arena.fleet.update(WorldMut::new(bodies, colliders, broad_phase, *gravity), &mut arena.ai, DT);
        arena.physics.step();
        arena.ai.update(&arena.physics.bodies, &arena.physics.colliders, DT);
    }
    assert_eq!(arena.fleet.unit(mark).unwrap().health(), 1e6 - 25.0);
}

#[test]
fn a_stored_fleet_or_navigation_of_a_newer_version_is_refused_by_name() {
    fn refusal<T: Default + serde::Serialize + serde::de::DeserializeOwned>() -> String {
        let mut stored = serde_json::to_value(T::default()).unwrap();
        assert!(serde_json::from_value::<T>(stored.clone()).is_ok());
        stored["version"] = 3.into();
        serde_json::from_value::<T>(stored).err().unwrap().to_string()
    }
    assert!(refusal::<Fleet>().contains("`Fleet` is of version 3"));
    assert!(refusal::<Navigation>().contains("`Navigation` is of version 3"));
}

#[test]
fn a_placed_vehicle_stands_at_rest_there_and_the_play_area_holds_it() {
    let mut arena = Arena::new([floor()]);
    let tank = arena.dummy([0.0, 0.0], 1);
    arena.hull(tank).set_linvel(Vec3::X * 5.0, true);
    arena.fleet.place(&mut arena.physics, tank, Pose::translation(70.0, 9.0, -20.0)).unwrap();
    arena.run(0.5);
    assert!(arena.position(tank).distance(Vec3::new(70.0, 1.0, -20.0)) < 0.05);
    assert_eq!(arena.fleet.headquarters().navigation().play_area().unwrap().maxs.x, 70.0);
    let error = arena.fleet.place(&mut arena.physics, tank, Pose::translation(f32::NAN, 0.0, 0.0)).unwrap_err();
    assert_eq!(error.field(), Some("position"));
}

#[test]
fn advance_lists_impacts_and_leaves_the_damage_to_the_game() {
    let mut arena = Arena::new([floor()]);
    arena.tank([0.0, 0.0], Tactics::Assault, bunker());
    let mark = arena.dummy([30.0, 0.0], 2);
    let mut struck = Vec::new();
    for _ in 0..240 {
        arena.fleet.advance(&mut arena.physics, &mut arena.ai, DT);
        struck.extend(arena.fleet.impacts().iter().map(|impact| impact.agent));
        arena.physics.step();
        arena.ai.update(&arena.physics.bodies, &arena.physics.colliders, DT);
    }
    assert_eq!((struck, arena.fleet.unit(mark).unwrap().health()), (vec![Some(mark)], 1e6));
}

#[test]
fn a_movement_for_a_role_is_checked_like_any_other() {
    let movements = [("waiter".to_owned(), Movement::new().circle(2.0))];
    assert_eq!(Briefing::new().role_movements(movements.into()).check().unwrap_err().field(), Some("movement.circle"));
}
