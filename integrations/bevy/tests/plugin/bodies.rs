//! Tanks and people.

use std::time::Duration;

use avian3d::prelude::{Physics, PhysicsTime};
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_hulldown::hulldown::{self, Event};
use bevy_hulldown::prelude::*;
use bevy_rapier3d::prelude::{RapierConfiguration, TimestepMode};

use crate::yard::{Engine, Yard, at};

fn full_throttle() -> ManualOrders {
    ManualOrders(hulldown::Orders::new().throttle(1.0))
}

fn walking(way: Vec3) -> ManualOrders {
    ManualOrders(hulldown::Orders::new().walk(way))
}

fn messages<M: Message>(yard: &Yard) -> impl Iterator<Item = &M> {
    yard.app.world().resource::<Messages<M>>().iter_current_update_messages()
}

#[test]
fn a_tank_turns_its_turret_and_shoots_a_car_dead() {
    for mut yard in Yard::each(60.0) {
        let tank = yard.spawn((Team(1), Vehicle::tank(), Brain::new("defensive"), Sensed::default(), at(0.0, 10.0)));
        let car = yard.spawn((Team(2), Vehicle::car(), HitPoints(20.0), at(14.0, -10.0)));
        let (mut shooters, mut victims) = (Vec::new(), Vec::new());
        yard.until(10.0, |yard| {
            shooters.extend(messages::<ShellFired>(yard).map(|it| it.by));
            victims.extend(messages::<ShellStruck>(yard).map(|it| it.struck));
            victims.extend(messages::<AttackLanded>(yard).map(|it| Some(it.victim)));
            yard.get::<Life>(car) == &Life::Dead
        });
        assert_eq!((shooters[0], victims[0], victims[1]), (Some(tank), Some(car), Some(car)));
        assert_eq!((yard.get::<HitPoints>(car).0, yard.get::<HitPoints>(tank).0), (0.0, 100.0));
        let turret = yard.get::<GlobalTransform>(yard.get::<Parts>(tank)[1]);
        assert!(turret.forward().dot((yard.place(car) - turret.translation()).normalize()) > 0.98);
    }
}

#[test]
fn a_tank_drives_alike_at_any_frame_rate_and_stops_at_a_wall() {
    for (frames_a_second, engine) in
        [20, 64, 200].into_iter().flat_map(|it| [(it, Engine::Avian), (it, Engine::Rapier)])
    {
        let mut yard = Yard::new(engine, 40.0);
        yard.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / frames_a_second));
        yard.block(Vec3::new(20.0, 4.0, 1.0), Transform::from_xyz(0.0, 2.0, -7.5));
        let tank = yard.spawn((Vehicle::tank(), full_throttle(), at(0.0, 0.0)));
        let early = yard.run(frames_a_second).place(tank);
        assert!(
            (early.z + 2.85).abs() < 0.25 && (early.y - 1.0).abs() < 0.1,
            "{engine:?} at {frames_a_second}: {early}"
        );
        let late = yard.run(frames_a_second).place(tank);
        assert!((late.z + 4.6).abs() < 0.2, "{engine:?} at {frames_a_second}: {late}");
    }
}

#[test]
fn an_encounter_is_exactly_the_same_at_any_frame_rate() {
    #[derive(Resource)]
    struct Ending(u64, Vec3);

    for engine in [Engine::Avian, Engine::Rapier] {
        let endings = [20, 64, 200].map(|frames_a_second| {
            let mut yard = Yard::new(engine, 30.0);
            yard.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / frames_a_second));
            let guard = yard.spawn((Team(1), Character::default(), Brain::new("guard"), at(-5.0, 5.0)));
            yard.spawn((Team(2), Character::default(), walking(Vec3::X * 0.5), at(-5.0, -3.0)));
            yard.spawn((Team(1), Vehicle::tank(), full_throttle(), at(8.0, 12.0)));
            let note = move |mut commands: Commands, hulldown: Res<Hulldown>, places: Query<&Transform>| {
                if hulldown.ai().clock().tick() == 160 {
                    commands.insert_resource(Ending(hulldown.state_hash(), places.get(guard).unwrap().translation));
                }
            };
            yard.app.add_systems(FixedLast, note);
            yard.until(3.0, |yard| yard.app.world().contains_resource::<Ending>());
            let Ending(hash, place) = *yard.world().resource::<Ending>();
            assert!(place.z < 4.0, "the guard gives chase: {place}");
            (hash, place)
        });
        assert_eq!(endings, [endings[1]; 3], "{engine:?}");
    }
}

#[test]
fn a_persons_collider_in_the_engine_crouches_with_it() {
    let mut yard = Yard::new(Engine::Avian, 10.0);
    let person = yard.spawn((Character::default(), at(0.0, 0.0)));
    let height = |yard: &Yard| {
        let mut children = yard.get::<Children>(person).iter();
        let collider = children.find_map(|child| yard.app.world().get::<avian3d::prelude::Collider>(child));
        collider.unwrap().shape().compute_local_aabb().extents().y
    };
    let standing = height(yard.run(3));
    yard.edit(person).insert(ManualOrders(hulldown::Orders::new().crouch(true)));
    assert!(height(yard.run(32)) < standing - 0.3);
    yard.edit(person).remove::<ManualOrders>();
    assert_eq!(height(yard.run(32)), standing);
}

#[test]
fn a_guard_is_heard_looks_from_his_head_and_lands_blows() {
    for mut yard in Yard::each(20.0) {
        let guard = yard.spawn((Team(1), Character::default(), Brain::new("guard"), at(0.0, 5.0)));
        let thief = yard.spawn((Team(2), Character::default(), Hearing::default(), at(0.0, -5.0)));
        // From the waist he could not see over this.
        yard.block(Vec3::new(2.0, 1.3, 0.2), Transform::from_xyz(0.0, 0.65, 4.0));
        let mut has_heard = false;
        yard.until(10.0, |yard| {
            has_heard |=
                messages::<AiEvent>(yard).any(|it| it.agent == Some(thief) && matches!(it.event, Event::Heard { .. }));
            yard.get::<HitPoints>(thief).0 < 100.0
        });
        assert!(has_heard && yard.place(guard).distance(yard.place(thief)) < 2.0);
        assert!((yard.place(yard.get::<Parts>(guard)[1]).y - 1.66).abs() < 0.05);
    }
}

#[test]
fn a_person_with_its_own_controller_gets_orders_and_is_not_moved() {
    for mut yard in Yard::each(20.0) {
        let post = Patrol(vec![Vec3::X * 5.0]);
        let old = yard.spawn((Brain::new("guard"), post.clone(), at(0.0, 0.0)));
        let new = yard.spawn((Brain::new("guard"), Character::default(), OwnController, post, at(0.0, 3.0)));
        yard.until(2.0, |yard| [old, new].iter().all(|&it| yard.get::<Orders>(it).walk.x > 0.5));
        assert_eq!([yard.run(10).place(old), yard.place(new)], [at(0.0, 0.0).translation, at(0.0, 3.0).translation]);
    }
}

#[test]
fn bodies_under_a_moved_and_turned_parent_go_by_the_world() {
    for mut yard in Yard::each(60.0) {
        let parent = yard
            .spawn(Transform::from_xyz(10.0, 0.0, 0.0).with_rotation(hulldown::math::rotation_y(90f32.to_radians())));
        let tank = yard.spawn((ChildOf(parent), Vehicle::tank(), full_throttle(), at(8.0, 0.0)));
        let person = yard.spawn((ChildOf(parent), Character::default(), walking(Vec3::Z), at(0.0, 0.0)));
        yard.run(64);
        assert!(yard.place(tank).distance(Vec3::new(7.15, 1.0, -8.0)) < 0.3, "{}", yard.place(tank));
        assert!(yard.place(person).distance(Vec3::new(10.0, 0.9, 0.95)) < 0.15, "{}", yard.place(person));
    }
}

#[test]
fn a_person_whose_transform_is_set_and_a_tank_that_is_placed_stand_there() {
    for mut yard in Yard::each(40.0) {
        let (person, tank) =
            (yard.spawn((Character::default(), at(0.0, 0.0))), yard.spawn((Vehicle::tank(), at(8.0, 0.0))));
        yard.run(5).edit(person).insert(Transform::from_xyz(-5.0, 2.0, 5.0));
        yard.world().resource_mut::<Hulldown>().place(tank, at(8.0, 9.0)).unwrap();
        yard.run(5);
        assert!(yard.place(person).distance(Vec3::new(-5.0, 0.9, 5.0)) < 0.05, "{}", yard.place(person));
        assert!(yard.place(tank).distance(Vec3::new(8.0, 1.0, 9.0)) < 0.05, "{}", yard.place(tank));
    }
}

#[test]
fn time_stops_and_slows_with_the_physics() {
    for mut yard in Yard::each(20.0) {
        let person = yard.spawn((Character::default(), walking(Vec3::X), at(0.0, 0.0)));
        yard.run(32);
        for speed in [0.0, 0.5, 1.0] {
            let (engine, world) = (yard.engine, yard.app.world_mut());
            match engine {
                Engine::Avian if speed == 0.0 => world.resource_mut::<Time<Physics>>().pause(),
                Engine::Avian => world.insert_resource(Time::<Physics>::default().with_relative_speed(speed)),
                Engine::Rapier => {
                    world.query::<&mut RapierConfiguration>().single_mut(world).unwrap().physics_pipeline_active =
                        speed > 0.0;
                    let time_scale = if speed == 0.0 { 1.0 } else { speed };
                    world.insert_resource(TimestepMode::Variable { max_dt: 1.0, time_scale, substeps: 1 });
                }
            }
            let now = |yard: &Yard| Vec2::new(yard.place(person).x, yard.hulldown().ai().clock().time().as_secs_f32());
            let before = now(&yard);
            let passed = now(yard.run(32)) - before;
            assert!(passed.abs_diff_eq(Vec2::splat(speed / 2.0), 0.01), "{engine:?} at {speed}: {passed}");
        }
    }
}

#[test]
fn a_body_whose_rigid_body_is_disabled_stands_still() {
    for mut yard in Yard::each(20.0) {
        let person = yard.spawn((Character::default(), walking(Vec3::X), at(0.0, 0.0)));
        yard.run(8)
            .edit(person)
            .insert((avian3d::prelude::RigidBodyDisabled, bevy_rapier3d::prelude::RigidBodyDisabled));
        let before = yard.run(2).place(person);
        assert_eq!(yard.run(16).place(person), before);
        yard.edit(person).remove::<(avian3d::prelude::RigidBodyDisabled, bevy_rapier3d::prelude::RigidBodyDisabled)>();
        assert!(yard.run(16).place(person).x > before.x + 0.15);
    }
}

#[test]
fn a_tank_keeps_the_entities_of_its_parts_while_it_is_disabled() {
    let mut yard = Yard::new(Engine::Avian, 20.0);
    let tank = yard.spawn((Vehicle::tank(), at(0.0, 0.0)));
    let parts = yard.run(2).get::<Parts>(tank).to_vec();
    yard.edit(tank).insert_recursive::<Children>(Disabled);
    assert_eq!(yard.run(2).hulldown().agent(tank), None);
    yard.edit(tank).remove_recursive::<Children, Disabled>();
    assert_eq!(**yard.run(2).get::<Parts>(tank), parts);
}

#[test]
fn a_body_that_is_taken_away_leaves_nothing_behind() {
    for mut yard in Yard::each(40.0) {
        let tanks = [0.0, 8.0].map(|x| yard.spawn((Vehicle::tank(), at(x, 0.0))));
        yard.run(3).edit(tanks[0]).despawn();
        yard.edit(tanks[1]).remove::<(Vehicle, HitPoints)>();
        let (bodies, colliders) = yard.run(3).hulldown().shapes().sets();
        assert_eq!((bodies.len(), colliders.len(), yard.hulldown().bodies().count()), (1, 1, 0));
        let left = yard.edit(tanks[1]);
        assert!(!left.contains::<Parts>() && left.get::<Children>().is_none_or(|it| it.is_empty()));
        assert!(
            !left.contains::<avian3d::prelude::RigidBody>() && !left.contains::<bevy_rapier3d::prelude::RigidBody>()
        );
    }
}

#[test]
fn an_agent_without_a_body_fires_the_weapon_that_it_is_given() {
    let mut yard = Yard::new(Engine::Avian, 30.0);
    let tower = yard.spawn((Team(1), Sight::default(), Transform::from_xyz(0.0, 3.0, 0.0)));
    let thief = yard.spawn((Team(2), Character::default(), at(0.0, -10.0)));
    assert_eq!(yard.run(32).get::<HitPoints>(thief).0, 100.0);
    let gun = hulldown::bodies::Weapon::named("gun").independent(true).damage(30.0);
    yard.edit(tower).insert(bevy_hulldown::Combat(hulldown::bodies::Combat::new().weapon(gun)));
    yard.until(5.0, |yard| yard.get::<HitPoints>(thief).0 == 70.0);
}

#[test]
fn a_task_that_is_done_is_not_set_again_until_the_game_does_so() {
    let mut yard = Yard::new(Engine::Rapier, 14.0);
    let task = bevy_hulldown::Task(hulldown::bodies::Task::move_to(Vec3::NEG_Z * 4.0));
    let soldier = yard.spawn((Character::soldier(), Brain::new("soldier"), task.clone(), at(0.0, 0.0)));
    let is_done = |yard: &Yard| messages::<AiEvent>(yard).any(|it| matches!(it.event, Event::TaskDone { .. }));
    yard.until(8.0, is_done);
    yard.edit(soldier).get_mut::<Character>().unwrap().run_speed = 4.0;
    yard.run(4);
    assert_ne!(yard.hulldown().body(yard.id(soldier)).unwrap().task, task.0);
    yard.edit(soldier).insert((task, at(0.0, 0.0)));
    yard.until(8.0, is_done);
    assert!(yard.place(soldier).z < -1.0);
}
