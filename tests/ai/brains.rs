use std::sync::{Arc, Mutex};

use hulldown::prelude::*;

use crate::world::{World, foe, guard};

type Notebook = Mutex<Vec<String>>;

/// Writes down all that its context tells of others, holds its target, and drives.
struct Spy;

impl Brain for Spy {
    type Memory = u32;

    fn think(&self, ticks: &mut u32, context: &mut BrainContext<'_>) {
        *ticks += 1;
        let others = (context.contacts().collect::<Vec<_>>(), context.friends().count(), context.wrecks().count());
        let ray = context.obstacles().cast_ray(Vec3::X * 12.0, Vec3::X * 90.0);
        let news = (context.target(), context.meters(), context.investigate(), context.events().collect::<Vec<_>>());
        context.resource::<Notebook>().unwrap().lock().unwrap().push(format!("{others:?} {ray:?} {news:?}"));
        context.hold_target();
        context.orders_mut().throttle = 1.0;
        if let Some(layer) = context.layer("spy") {
            layer.number("ticks", *ticks as f32);
        }
    }

    fn stop(&self, _: &mut u32, context: &mut BrainContext<'_>) {
        context.resource::<Notebook>().unwrap().lock().unwrap().push("stop".into());
    }
}

fn spied() -> (World, Arc<Notebook>, AgentId, AgentId) {
    let (mut world, notebook) = (World::default(), Arc::new(Notebook::default()));
    world.ai.add_brain("spy", Spy);
    world.ai.provide(notebook.clone());
    world.wall(10.0);
    let (spy, fox) = (world.spawn(0.0, guard().brain("spy")), world.spawn(5.0, foe().blocks_sight(true)));
    (world, notebook, spy, fox)
}

#[test]
fn no_brain_can_tell_where_a_hidden_target_really_is() {
    let notes = [15.0, 25.0, -80.0].map(|hideout| {
        let (mut world, notebook, _, fox) = spied();
        world.run(2);
        world.put(fox, hideout);
        world.run(20);
        notebook.lock().unwrap().clone()
    });
    assert_eq!(notes[0].len(), 22);
    assert!(notes[0] == notes[1] && notes[0] == notes[2]);
}

#[test]
fn what_a_brain_asks_takes_effect_on_the_next_tick() {
    let (mut world, _, spy, _) = spied();
    world.run(1);
    assert!(!world.ai.target(spy).unwrap().is_held());
    world.run(1);
    assert!(world.ai.target(spy).unwrap().is_held());
    assert_eq!(world.ai.memory::<u32>(spy), Some(&2));
}

#[test]
fn each_start_of_a_brain_is_matched_by_one_stop() {
    let (mut world, notebook, spy, _) = spied();
    let stops = || notebook.lock().unwrap().iter().filter(|line| *line == "stop").count();
    world.run(1);
    [Life::Dying, Life::Dead, Life::Living].into_iter().for_each(|life| world.ai.set_life(spy, life).unwrap());
    assert_eq!((stops(), world.ai.orders(spy)), (1, Some(&Orders::new())));
    world.run(1);
    world.ai.edit(spy, |it| it.brain("sentry")).unwrap();
    world.ai.edit(spy, |it| it.brain("spy")).unwrap();
    assert_eq!(stops(), 2);
    world.run(1);
    world.remove_body(world.ai.sensors().body(spy).unwrap());
    world.run(2);
    assert_eq!(stops(), 3);
}

#[test]
fn explaining_gives_layers_and_changes_no_state() {
    let [(plain, plain_layers), (explained, layers)] = [false, true].map(|explaining| {
        let (mut world, ..) = spied();
        world.ai.set_explaining(explaining);
        world.run(3);
        (world.ai.state_hash(), world.ai.layers().len())
    });
    assert_eq!((plain, plain_layers, layers), (explained, 0, 1));
}

#[test]
fn the_sentry_says_which_guard_fired() {
    let mut world = World::default();
    let (sentry, fox) = (world.spawn(0.0, guard().brain("sentry")), world.spawn(5.0, foe()));
    world.run(1);
    world.put(fox, 90.0);
    world.run(3);
    let status = world.ai.brain(sentry).unwrap();
    assert_eq!([status.previous, status.state].map(|it| it.unwrap().to_string()), ["attack", "search"]);
    assert_eq!((&*status.why.unwrap(), status.time_in_state.as_millis()), ("the target is hidden or too far", 200));
}
