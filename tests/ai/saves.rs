use hulldown::prelude::*;
use hulldown::{FilterContext, HookContext, LoadError, SelectorContext};

use crate::chaos::Chaos;
use crate::world::{World, foe, guard};

#[test]
fn a_loaded_a_deserialized_and_a_cloned_ai_go_on_as_the_unbroken_one() {
    for seed in 0..12 {
        let mut unbroken = Chaos::new(seed);
        (0..10 + seed * 5).for_each(|_| drop(unbroken.step()));
        let mut copies = [(); 3].map(|()| unbroken.clone());
        copies[0].world.ai = Ai::new();
        copies[0].world.ai.load(&unbroken.world.ai.save().unwrap()).unwrap();
        copies[1].world.ai = serde_json::from_str(&serde_json::to_string(&unbroken.world.ai).unwrap()).unwrap();
        for Chaos { world, .. } in &mut copies[..2] {
            world.ai.read_world(&world.bodies, &world.colliders);
        }
        for tick in 0..60 {
            let events = unbroken.step();
            for copy in &mut copies {
                assert_eq!(copy.step(), events, "seed {seed}, tick {tick}");
                assert_eq!(copy.world.ai.state_hash(), unbroken.world.ai.state_hash(), "seed {seed}, tick {tick}");
            }
        }
    }
}

/// What lets a stage pass over agents who have not changed is not saved, so a loaded one looks at everyone.
#[test]
fn one_that_is_loaded_on_every_tick_goes_on_as_one_that_takes_every_shortcut() {
    for seed in 20..32 {
        let (mut unbroken, mut loaded) = (Chaos::new(seed), Chaos::new(seed));
        for tick in 0..120 {
            let world = &mut loaded.world;
            world.ai.load(&world.ai.save().unwrap()).unwrap();
            if tick > 0 {
                world.ai.read_world(&world.bodies, &world.colliders);
            }
            // Some ticks have no commands, so that nothing changes.
            let [one, other] =
                [&mut unbroken, &mut loaded].map(|it| if tick % 3 == 2 { it.world.run(1) } else { it.step() });
            assert_eq!(one, other, "seed {seed}, tick {tick}");
            assert_eq!(unbroken.world.ai.state_hash(), loaded.world.ai.state_hash(), "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn the_state_hash_finds_a_desync() {
    let mut world = World::default();
    let (guard, _) = (world.spawn(0.0, guard()), world.spawn(5.0, foe()));
    world.run(1);
    let mut other = world.ai.clone();
    assert_eq!(other.state_hash(), world.ai.state_hash());
    other.hold_target(guard).unwrap();
    assert_ne!(other.state_hash(), world.ai.state_hash());
}

#[test]
fn a_damaged_or_newer_save_is_refused_by_name_and_changes_nothing() {
    let (saved, mut ai) = (Chaos::new(1).world.ai.save().unwrap(), Chaos::new(2).world.ai);
    let before = ai.state_hash();
    let altered = |place: usize| [&saved[..place], &[saved[place] ^ 1], &saved[place + 1..]].concat();
    assert_eq!(ai.load(b"[[agent]]"), Err(LoadError::NotASave));
    assert!(matches!(ai.load(&altered(9)), Err(LoadError::Newer { found: 259, supported: 3, .. })));
    for damaged in [altered(saved.len() / 2), saved[..saved.len() - 1].to_vec(), saved[..10].to_vec()] {
        assert!(matches!(ai.load(&damaged), Err(LoadError::Damaged(_))));
    }
    assert_eq!(ai.state_hash(), before);
}

#[test]
fn a_games_own_code_must_be_added_before_a_load_and_is_attached_by_name() {
    struct Counter;
    impl Brain for Counter {
        type Memory = u32;
        fn think(&self, ticks: &mut u32, _: &mut BrainContext<'_>) {
            *ticks += 1;
        }
    }
    type Add = fn(&mut Ai);
    let plugins: [(&str, Add); 4] = [
        ("filter", |ai| ai.add_filter("mine", |it: &FilterContext<'_>| it.passes_flags())),
        ("selector", |ai| ai.add_selector("mine", |_: &mut SelectorContext<'_>| None)),
        ("threat hook", |ai| ai.edit_threat(|book, _| book.add_hook("mine", |_: &mut HookContext<'_, AgentId>| {}))),
        ("brain", |ai| ai.add_brain("mine", Counter)),
    ];
    let mut world = World::default();
    plugins.iter().for_each(|(_, add)| add(&mut world.ai));
    let targeting = Targeting::new().selector(Selector::custom("mine"));
    let agent = world.spawn(0.0, guard().custom_filter("mine").target(targeting).brain("mine"));
    world.run(3);

    let saved = std::mem::take(&mut world.ai).save().unwrap();
    for (kind, add) in plugins {
        let message = world.ai.load(&saved).unwrap_err().to_string();
        assert!(message.ends_with(&format!("there is no {kind} named `mine`")), "{message}");
        add(&mut world.ai);
    }
    world.ai.load(&saved).unwrap();
    world.run(1);
    assert_eq!(world.ai.memory::<u32>(agent), Some(&4));
}

#[test]
fn subscriptions_outlive_a_rollback() {
    let mut world = World::default();
    let subscription = world.ai.subscribe(1);
    world.run(1);
    let snapshot = world.ai.clone();
    world.run(5);
    world.ai.restore(snapshot).unwrap();
    world.run(1);
    assert_eq!(subscription.latest().unwrap().clock().tick(), 1);
}
