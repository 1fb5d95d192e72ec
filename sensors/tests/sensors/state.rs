//! Copies, threads and memory.

use crate::field::*;
use crate::random_world::RandomWorld;

fn saved(sensors: &SensorManager) -> Vec<u8> {
    rmp_serde::to_vec_named(sensors).unwrap()
}

/// Runs two equal worlds side by side, one of which has `meddle` done to its manager before each tick.
fn assert_same_run(agents: usize, budget: Option<u32>, ticks: usize, meddle: impl Fn(&mut SensorManager)) {
    let mut worlds = [(); 2].map(|()| RandomWorld::new(1, agents, agents / 2, true));
    let mut events = 0;
    for tick in 0..ticks {
        let at_once = worlds.each_mut().map(|world| world.stir(agents / 5));
        assert_eq!(at_once[0], at_once[1]);
        meddle(&mut worlds[1].field.sensors);
        let [plain, meddled] = worlds.each_mut().map(|world| {
            world.field.sensors.set_ray_budget(budget);
            (world.field.tick().to_vec(), saved(&world.field.sensors))
        });
        assert_eq!(plain.0, meddled.0, "tick {tick}");
        assert!(plain.1 == meddled.1, "the state differs on tick {tick}");
        events += plain.0.len();
    }
    assert!(events > 500);
}

#[test]
fn a_restored_manager_goes_on_as_an_unbroken_one_does() {
    for budget in [None, Some(150)] {
        assert_same_run(100, budget, 30, |sensors| *sensors = rmp_serde::from_slice(&saved(sensors)).unwrap());
    }
}

#[test]
fn what_is_kept_from_tick_to_tick_changes_no_answer() {
    let mut worlds = [(); 2].map(|()| RandomWorld::crowd(4, 60, 30, true));
    let mut events = 0;
    for tick in 0..80 {
        let afresh = &mut worlds[1].field.sensors;
        *afresh = rmp_serde::from_slice(&saved(afresh)).unwrap();
        let [keeping, afresh] = worlds.each_mut().map(|world| {
            world.jostle();
            world.stir(usize::from(tick % 5 == 0));
            (world.field.tick().to_vec(), saved(&world.field.sensors))
        });
        assert_eq!(keeping.0, afresh.0, "tick {tick}");
        assert!(keeping.1 == afresh.1, "the state differs on tick {tick}");
        events += keeping.0.len();
    }
    assert!(events > 500);
}

#[test]
fn a_clone_goes_on_as_the_original_does() {
    assert_same_run(100, Some(400), 20, |sensors| *sensors = sensors.clone());
}

#[test]
#[cfg(feature = "parallel")]
fn any_number_of_threads_gives_the_same_events_and_state() {
    for (threads, budget) in [(2, None), (3, Some(2000))] {
        assert_same_run(700, budget, 5, |sensors| sensors.set_threads(threads));
    }
}

#[test]
fn a_message_stays_whole_while_later_ticks_share_and_reuse_its_memory() {
    let mut world = RandomWorld::crowd(5, 300, 30, true);
    let subscription = world.field.sensors.subscribe(64);
    let mut as_published = Vec::new();
    for tick in 0..30 {
        world.jostle();
        world.field.tick();
        as_published.push(rmp_serde::to_vec(world.field.sensors.lists()).unwrap());
        world.stir(tick % 4);
        if tick % 7 == 6 {
            for published in as_published.drain(..) {
                let held = subscription.try_recv().unwrap();
                assert!(held.contact_count() > 100 && rmp_serde::to_vec(&held).unwrap() == published, "tick {tick}");
            }
        }
    }
}

#[test]
fn a_game_that_reports_its_fixed_colliders_gets_the_same_run() {
    let read_all = |field: &Field| {
        let read = |(handle, it): (ColliderHandle, &rapier3d::prelude::Collider)| {
            (
                handle,
                ColliderState::read(it, &field.physics.bodies),
                std::sync::Arc::as_ptr(&it.shared_shape().0).addr(),
            )
        };
        Vec::from_iter(field.physics.colliders.iter().map(read))
    };
    let mut worlds = [(); 2].map(|()| RandomWorld::new(7, 40, 40, true));
    worlds[1].field.sensors.set_fixed_colliders_reported(true);
    for tick in 0..60 {
        let before = read_all(&worlds[1].field);
        worlds.iter_mut().for_each(|world| drop(world.stir(tick % 9)));
        let after = read_all(&worlds[1].field);
        for changed in before.iter().chain(&after).filter(|it| !(before.contains(it) && after.contains(it))) {
            worlds[1].field.sensors.report_collider(changed.0);
        }
        let [comparing, reporting] =
            worlds.each_mut().map(|world| (world.field.tick().to_vec(), saved(&world.field.sensors)));
        assert!(comparing == reporting, "tick {tick}");
    }
}

#[test]
fn a_tick_does_not_look_at_a_fixed_collider_that_is_not_reported() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
    field.sensors.set_fixed_colliders_reported(true);
    let wall = field.wall(5.0);
    assert!(!field.sees(guard, fox));
    field.physics.colliders[wall].set_enabled(false);
    field.fox(ahead(-5.0));
    assert!(!field.sees(guard, fox), "nor does a spawn");
    field.sensors.report_collider(wall);
    assert!(field.sees(guard, fox));

    let unreported = field.wall(3.0);
    assert!(!field.sees(guard, fox), "the size of the set tells of one that has come");
    field.physics.remove_collider(unreported);
    assert!(field.sees(guard, fox), "and of one that has gone");
    field.physics.colliders[wall].set_enabled(true);
    field.sensors.set_fixed_colliders_reported(false);
    assert!(!field.sees(guard, fox));
}

#[test]
fn a_damaged_save_is_refused_or_runs() {
    let (mut world, mut dice) = (RandomWorld::new(2, 6, 3, true), Dice::new(12));
    world.stir(10);
    world.field.run(4);
    let sound = saved(&world.field.sensors);
    let mut accepted = 0;
    for _ in 0..1500 {
        let mut bytes = sound.clone();
        bytes[dice.below(sound.len())] = dice.below(256) as u8;
        if let Ok(sensors) = rmp_serde::from_slice(&bytes) {
            world.field.sensors = sensors;
            world.field.run(2);
            accepted += 1;
        }
    }
    assert!((100..1400).contains(&accepted), "{accepted}");
}

#[test]
fn a_steady_tick_allocates_nothing() {
    for budget in [None, Some(1000)] {
        let mut world = RandomWorld::new(3, 300, 100, true);
        let field = &mut world.field;
        field.sensors.set_ray_budget(budget);
        let subscription = field.sensors.subscribe(1);
        let agents = field.roster.ids().to_vec();
        let mut tick = |number: usize| {
            // They walk far enough for the trees to be rebuilt.
            for (place, &agent) in agents.iter().enumerate() {
                let position = field.body(agent).translation();
                field.put(agent, Rotation::from_rotation_y(if place % 2 == 0 { 0.02 } else { -0.02 }) * position);
            }
            field.sensors.noise(Noise::new(agents[number])).unwrap();
            field.events.reserve(10_000);
            let allocations = allocation_counter::measure(|| {
                field.tick();
                drop(subscription.latest());
            });
            allocations.count_total
        };
        assert!((0..60).map(&mut tick).sum::<u64>() > 0);
        assert_eq!((60..100).map(&mut tick).collect::<Vec<_>>(), [0; 40], "with a budget of {budget:?}");
    }
}
