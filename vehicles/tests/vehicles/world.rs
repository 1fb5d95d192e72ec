use std::time::Duration;

use hulldown::bodies::{Motion, Part, Physics};
use hulldown::prelude::*;
use hulldown::rapier3d::parry::utils::Array2;
use hulldown::rapier3d::prelude::*;
use hulldown::vehicles::Gun;
use hulldown::{Movement, Random};

use crate::arena::{Arena, DT, block, bunker, crewed, floor};

#[test]
fn four_hits_leave_a_wreck_that_neither_moves_nor_fires_and_can_be_repaired() {
    let mut arena = Arena::new([floor()]);
    arena.tank([0.0, 0.0], "assault", bunker());
    let victim = arena.add([30.0, 0.0], Agent::new().team(2), Vehicle::tank());
    assert!(arena.run_until(20.0, |arena| arena.events.iter().any(|event| matches!(event, Event::Died { .. }))));
    assert_eq!((arena.hits(victim), arena.health(victim)), (4, 0.0));

    let place = arena.position(victim);
    arena.world.take_over(victim, Some(Orders::new().throttle(1.0).fire(true))).unwrap();
    arena.run(2.0);
    assert!(arena.position(victim).distance(place) < 0.05 && arena.shots(victim) == 0);
    arena.world.set_health(victim, 50.0).unwrap();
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
            let tank = arena.world.spawn(&mut arena.physics, pose, Vehicle::tank(), Agent::new()).unwrap();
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
        let drivers = [[0.0, 0.0], [12.0, 0.0], [0.0, 12.0]].map(|at| arena.add(at, Agent::new(), vehicle.clone()));
        for _ in 0..12 {
            for driver in drivers {
                let orders = Orders::new().throttle(random.between(-2.0, 4.0)).steer(random.between(-0.8, 0.8));
                arena.world.take_over(driver, Some(orders)).unwrap();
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
    arena.world.take_over(tank, Some(Orders::new().throttle(f32::NAN).steer(f32::NAN).aim(Vec3::NAN))).unwrap();
    arena.run(1.0);
    assert!(arena.position(tank).distance(Vec3::Y) < 0.05);
}

#[test]
fn a_refused_spawn_names_its_cause_and_leaves_nothing_behind() {
    let mut arena = Arena::new([floor()]);
    let (here, agent, plain) = (Pose::IDENTITY, Agent::new, || BodySettings::new(Vehicle::tank()));
    for (pose, agent, body, field) in [
        (Pose::translation(f32::NAN, 0.0, 0.0), agent(), plain(), "position"),
        (here, agent(), plain().task(Task::patrol([Vec3::splat(40_000.0)])), "position"),
        (here, agent(), BodySettings::new(Vehicle::tank().width(0.0)), "chassis.width"),
        (
            here,
            agent(),
            BodySettings::new(Vehicle::tank().gun(Gun::new().muzzle_speed(f32::INFINITY))),
            "gun.muzzle_speed",
        ),
        (here, agent(), plain().movement(Movement::new().back_off_scale(6.0)), "movement.back_off_scale"),
        (here, agent().sight(Sight::new().range(-1.0)), plain(), "sight.range"),
    ] {
        let error = arena.world.spawn(&mut arena.physics, pose, body, agent).unwrap_err();
        assert_eq!(error.field(), Some(field));
    }
    assert!(arena.physics.bodies.is_empty() && arena.ai().roster().ids().is_empty());
    assert_eq!(arena.world.navigation().play_area(), None);
}

#[test]
fn a_vehicle_whose_hull_is_removed_is_forgotten_and_hides_nobody() {
    let mut arena = Arena::new([floor()]);
    let (tank, gone, behind) =
        (arena.tank([0.0, 0.0], "assault", bunker()), arena.dummy([6.0, 0.0], 2), arena.dummy([40.0, 0.0], 2));
    arena.run(0.5);
    arena.physics.remove_body(arena.world.parts(gone)[0]);
    assert!(arena.run_until(4.0, |arena| arena.hits(behind) == 1));
    assert!(arena.world.parts(gone).is_empty() && arena.world.body(gone).is_none());
    assert!(arena.world.take_over(gone, None).is_err());
    assert!(arena.world.despawn(&mut arena.physics, tank).is_ok() && arena.ai().agent(tank).is_none());
}

#[test]
fn a_fight_restored_on_any_tick_goes_on_bit_for_bit_also_after_a_building_falls() {
    let [mut unbroken, mut restored] = [(); 2].map(|()| {
        let mut arena =
            Arena::new([block([100.0, 1.0, 80.0], [0.0, -0.5, 0.0]), block([6.0, 5.0, 8.0], [-22.0, 2.5, 12.0])]);
        let house = arena.physics.insert_collider(block([8.0, 6.0, 20.0], [0.0, 3.0, -5.0]), None);
        arena.tank([-30.0, 4.0], "defensive", Vehicle::tank());
        arena.tank([-35.0, -20.0], "tactical", Vehicle::tank());
        arena.add([30.0, 0.0], crewed("assault").team(2), Vehicle::car().health(400.0));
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
            shells_saved += arena.world.shells().len();
            let save = std::mem::take(&mut arena.world).save().unwrap();
            arena.world.load(&save).unwrap();
        }
        assert_eq!(arena.world.state_hash(), unbroken.0.world.state_hash(), "tick {tick}");
    }
    assert!(shells_saved > 0 && restored.0.events == unbroken.0.events);
}

#[test]
fn a_vehicle_tells_that_it_is_taken_over_and_counts_its_reload_down() {
    let mut arena = Arena::new([floor()]);
    let tank = arena.dummy([0.0, 0.0], 1);
    let read = |arena: &Arena| {
        (arena.world.is_taken_over(tank), arena.world.body_state::<Vehicle>(tank).unwrap().reload_left())
    };
    assert_eq!(read(&arena), (false, Duration::ZERO));

    arena.world.take_over(tank, Some(Orders::new().fire(true))).unwrap();
    arena.step();
    assert_eq!(read(&arena), (true, Gun::new().reload - DT));
    arena.world.take_over(tank, None).unwrap();
    arena.run(1.0);
    assert_eq!(read(&arena), (false, Gun::new().reload - DT * 61));
    arena.run(2.5);
    assert_eq!((read(&arena).1, arena.shots(tank)), (Duration::ZERO, 1));
}

/// The physics of a game that has no `PhysicsWorld`.
struct Sets<'a> {
    bodies: &'a mut RigidBodySet,
    colliders: &'a mut ColliderSet,
}

impl Physics for Sets<'_> {
    fn sets(&self) -> (&RigidBodySet, &ColliderSet) {
        (self.bodies, self.colliders)
    }

    fn gravity(&self) -> Vec3 {
        Vec3::Y * -9.81
    }

    fn add_part(&mut self, part: &Part, pose: Pose) -> RigidBodyHandle {
        part.insert(pose, self.bodies, self.colliders)
    }

    fn remove_part(&mut self, _: RigidBodyHandle) {
        unreachable!("nobody is despawned");
    }

    fn move_part(&mut self, part: RigidBodyHandle, motion: Motion) {
        motion.apply(part, self.bodies, self.colliders);
    }

    fn set_enabled(&mut self, shape: ColliderHandle, is_enabled: bool) {
        self.colliders[shape].set_enabled(is_enabled);
    }
}

#[test]
fn a_game_that_keeps_rapiers_sets_apart_drives_and_hits_by_the_vehicles_lead() {
    let mut arena = Arena::new([floor()]);
    let (tank, mark) = (arena.dummy([0.0, 0.0], 1), arena.dummy([0.0, 70.0], 2));
    arena.world.take_over(mark, Some(Orders::new().steer(0.05).throttle(0.5))).unwrap();
    for tick in 0..180 {
        let (place, velocity) = (arena.position(mark), arena.hull(mark).linvel());
        let lead = arena.lead(tank, place, velocity);
        arena.world.take_over(tank, Some(Orders::new().aim(lead).fire(tick == 120))).unwrap();
        let PhysicsWorld { bodies, colliders, .. } = &mut arena.physics;
        arena.world.before_physics(&mut Sets { bodies, colliders }, DT);
        arena.physics.step();
        arena.world.after_physics(&arena.physics, DT);
    }
    assert_eq!(arena.health(mark), 1e6 - 25.0);
}

#[test]
fn a_placed_vehicle_stands_at_rest_there_and_the_play_area_holds_it() {
    let mut arena = Arena::new([floor()]);
    let tank = arena.dummy([0.0, 0.0], 1);
    arena.hull(tank).set_linvel(Vec3::X * 5.0, true);
    arena.world.place(&mut arena.physics, tank, Pose::translation(70.0, 9.0, -20.0)).unwrap();
    arena.run(0.5);
    assert!(arena.position(tank).distance(Vec3::new(70.0, 1.0, -20.0)) < 0.05);
    assert_eq!(arena.world.navigation().play_area().unwrap().maxs.x, 70.0);
    let error = arena.world.place(&mut arena.physics, tank, Pose::translation(f32::NAN, 0.0, 0.0)).unwrap_err();
    assert_eq!(error.field(), Some("position"));
}

#[test]
fn the_world_can_list_impacts_and_leave_the_damage_to_the_game() {
    let mut arena = Arena::new([floor()]);
    arena.world.set_deals_damage(false);
    arena.tank([0.0, 0.0], "assault", bunker());
    let mark = arena.dummy([30.0, 0.0], 2);
    let mut struck = Vec::new();
    for _ in 0..240 {
        arena.world.before_physics(&mut arena.physics, DT);
        struck.extend(arena.world.impacts().iter().map(|impact| impact.agent));
        arena.physics.step();
        arena.world.after_physics(&arena.physics, DT);
    }
    assert_eq!((struck, arena.health(mark)), (vec![Some(mark)], 1e6));
}

#[test]
fn a_movement_for_a_role_is_checked_like_any_other() {
    let body = BodySettings::new(Vehicle::tank()).role_movement("waiter", Movement::new().circle(2.0));
    assert_eq!(body.check().unwrap_err().field(), Some("movement.circle"));
}
