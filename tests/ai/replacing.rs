//! Brains that change under the agents who run them: by `add_brain`, or between a save and its load.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use hulldown::SelectorContext;
use hulldown::composed::{ComposedBrain, State, Vocabulary};
use hulldown::prelude::*;
use hulldown::utility::{Choice, Picker, Scorer, Thinker};
use serde_json::Value;

use crate::composed::{plan, taken, to, with_brain, words};
use crate::world::{World, foe, guard};

/// Each state with its plan. It goes from `rest` to `work` at once, if it has both.
fn machine(words: &Vocabulary, states: &[(&str, &str)]) -> ComposedBrain {
    let has_work = states.iter().any(|(name, _)| *name == "work");
    let states = states.iter().map(|&(name, action)| {
        let state = State::new(name).plan(plan(words, action));
        if name == "rest" && has_work { state.transition(to(words, "work", "speed == 0")) } else { state }
    });
    ComposedBrain::machine(states, []).unwrap()
}

fn utility(words: &Vocabulary, choices: &[(&str, f32)]) -> ComposedBrain {
    let choice = |&(name, score)| Choice::new(name, Scorer::fixed(score), plan(words, &format!("task({name})")));
    let thinker = choices.iter().map(choice).fold(Thinker::builder(Picker::Highest), |all, one| all.choice(one));
    ComposedBrain::utility(thinker.build().unwrap())
}

fn changes(world: &mut World) -> Vec<String> {
    let change = |event| match event {
        Event::StateChanged { from, to, why, .. } => Some(format!("{from} > {to}, {}", why.contains("has changed"))),
        _ => None,
    };
    world.run(2).into_iter().filter_map(change).collect()
}

fn loaded_under(world: &World, brain: ComposedBrain) -> World {
    let mut loaded = World { ai: Ai::new(), ..world.clone() };
    loaded.ai.add_brain("brain", brain);
    loaded.ai.load(&world.ai.save().unwrap()).unwrap();
    loaded
}

#[test]
fn a_state_and_its_plan_go_on_undisturbed_when_others_are_inserted_before_it() {
    let (words, log) = words();
    let (mut world, agent) = with_brain(machine(&words, &[("rest", "idle"), ("work", "task(dig)")]), guard());
    world.run(2);
    assert_eq!(taken(&log), "+dig");
    let grown = machine(&words, &[("sleep", "task(snore)"), ("eat", "idle"), ("work", "task(dig)"), ("rest", "idle")]);
    let mut loaded = loaded_under(&world, grown.clone());
    world.ai.add_brain("brain", grown);
    for world in [&mut world, &mut loaded] {
        assert_eq!((changes(world), taken(&log)), (vec![], String::new()));
        assert_eq!(world.ai.state(agent), Some("work"));
    }
    assert_eq!(world.ai.state_hash(), loaded.ai.state_hash());
}

#[test]
fn a_replaced_brain_ends_what_is_gone_or_changed_exactly_once() {
    let (words, log) = words();
    let (mut world, agent) = with_brain(machine(&words, &[("rest", "idle"), ("work", "task(dig)")]), guard());
    world.run(2);
    world.ai.add_brain("brain", machine(&words, &[("work", "task(saw)")]));
    assert_eq!((changes(&mut world), taken(&log)), (vec![], "+dig -dig +saw".into()));
    world.ai.add_brain("brain", machine(&words, &[("rest", "task(nap)")]));
    assert_eq!((changes(&mut world), taken(&log)), (vec!["work > rest, true".into()], "-saw +nap".into()));
    world.ai.add_brain("brain", utility(&words, &[("eat", 0.5)]));
    assert_eq!((changes(&mut world), taken(&log)), (vec!["rest > eat, true".into()], "-nap +eat".into()));
    world.ai.add_brain("brain", utility(&words, &[("drink", 0.4), ("eat", 0.5)]));
    assert_eq!((changes(&mut world), taken(&log)), (vec![], String::new()));
    world.ai.add_brain("brain", machine(&words, &[("work", "task(dig)")]));
    assert_eq!((changes(&mut world), taken(&log)), (vec!["eat > work, true".into()], "-eat +dig".into()));
    world.ai.despawn(agent).unwrap();
    assert_eq!(taken(&log), "-dig");
}

#[test]
fn a_save_whose_plan_is_gone_leaves_no_order_standing() {
    let words = Vocabulary::new();
    let (mut world, agent) = with_brain(machine(&words, &[("rest", "idle"), ("work", "drive(1, 0)")]), guard());
    world.run(2);
    assert_eq!(world.ai.orders(agent).unwrap().throttle, 1.0);
    for (state, expected) in [("rest", vec!["work > rest, true".to_owned()]), ("work", vec![])] {
        let mut loaded = loaded_under(&world, machine(&words, &[(state, "idle")]));
        assert_eq!(changes(&mut loaded), expected);
        assert_eq!(loaded.ai.orders(agent), Some(&Orders::new()));
    }
}

/// The `Ai` as version 1 stored it, with its one agent in the state or choice of that number.
fn as_version_1(ai: &Ai, number: u64) -> Ai {
    let mut stored = serde_json::to_value(ai).unwrap();
    stored.as_object_mut().unwrap().remove("version");
    let slot = &mut stored["minds"]["minds"][0][1]["memory"];
    let mut memory: Value = rmp_serde::from_slice(&serde_json::from_value::<Vec<u8>>(slot.take()).unwrap()).unwrap();
    let is_machine = memory["machine"]["active"][0].is_array();
    memory["machine"].as_object_mut().unwrap().retain(|key, _| key == "active" || key == "requested");
    for activity in memory["activities"].as_array_mut().unwrap() {
        activity.as_object_mut().unwrap().retain(|key, _| key == "thinker" || key == "outcome");
        activity["thinker"].as_object_mut().unwrap().remove("names");
    }
    let place = if is_machine { "/machine/active/0/0" } else { "/activities/0/thinker/running/pick/choice" };
    *memory.pointer_mut(place).unwrap() = number.into();
    *slot = rmp_serde::to_vec_named(&memory).unwrap().into();
    serde_json::from_value(stored).unwrap()
}

#[test]
fn version_1_resumes_in_the_state_that_it_showed_although_its_number_now_means_another() {
    let (words, log) = words();
    let (rest, work) = (("rest", "idle"), ("work", "task(dig)"));
    let cases = [
        (machine(&words, &[rest, work]), machine(&words, &[rest, work]), ""),
        (machine(&words, &[rest, work]), machine(&words, &[("sleep", "idle"), ("eat", "idle"), work]), "+dig"),
        (utility(&words, &[("a", 0.1), ("work", 0.5)]), utility(&words, &[("work", 0.5), ("a", 0.55)]), ""),
    ];
    for (before, after, calls) in cases {
        let (mut world, agent) = with_brain(before, guard());
        world.run(2);
        let stored = as_version_1(&world.ai, 1);
        world.ai = Ai::new();
        world.ai.add_brain("brain", after);
        world.ai.restore(stored).unwrap();
        taken(&log);
        assert_eq!((changes(&mut world), taken(&log)), (vec![], calls.into()));
        assert_eq!(world.ai.state(agent), Some("work"));
    }
}

#[test]
fn a_newer_serde_form_is_refused_by_its_version() {
    let mut stored = serde_json::to_value(Ai::new()).unwrap();
    stored["version"] = 4.into();
    assert!(serde_json::from_value::<Ai>(stored).unwrap_err().to_string().contains("format version 4"));
}

#[test]
fn a_brain_whose_memory_does_not_fit_its_successor_is_stopped() {
    struct Counter(Arc<AtomicU32>);
    impl Brain for Counter {
        type Memory = u32;
        fn think(&self, ticks: &mut u32, context: &mut BrainContext<'_>) {
            (*ticks, context.orders_mut().fire) = (*ticks + 1, true);
        }
        fn stop(&self, ticks: &mut u32, _: &mut BrainContext<'_>) {
            self.0.fetch_add(*ticks, Ordering::Relaxed);
        }
    }
    let stopped_after = Arc::new(AtomicU32::new(0));
    let (mut world, agent) = with_brain(Counter(stopped_after.clone()), guard());
    world.run(3);
    world.ai.add_brain("brain", machine(&Vocabulary::new(), &[("rest", "idle")]));
    world.run(1);
    assert_eq!((stopped_after.load(Ordering::Relaxed), world.ai.state(agent)), (3, Some("rest")));
    assert_eq!(world.ai.orders(agent), Some(&Orders::new()));
}

#[test]
fn a_replaced_selector_leaves_the_target_until_the_next_choice() {
    let mut world = World::default();
    world.ai.add_selector("mine", |it: &mut SelectorContext<'_>| it.candidates().next().map(|it| it.agent()));
    let agent = world.spawn(0.0, guard().target(Targeting::new().selector(Selector::custom("mine"))));
    let (first, last) = (world.spawn(5.0, foe()), world.spawn(9.0, foe()));
    world.run(1);
    world.ai.add_selector("mine", |it: &mut SelectorContext<'_>| it.candidates().last().map(|it| it.agent()));
    world.run(3);
    assert_eq!(world.ai.target(agent).map(Target::agent), Some(first));
    world.ai.reassign(agent).unwrap();
    assert_eq!(world.ai.target(agent).map(Target::agent), Some(last));
}
