//! Handlers and brains that sleep, think at intervals, or are shared among threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use hulldown::composed::{Action, ComposedBrain, State, Transition, Vocabulary, Word};
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::ColliderBuilder;
use hulldown::utility::{Choice, Picker, Plan, Scorer, Thinker};
use hulldown::{Memory, Random, Wake};
use hulldown_ai::internal::keep_awake;

use crate::chaos::Chaos;
use crate::world::{World, foe, guard};

const BRAINS: [&str; 5] = ["sentry", "machine", "tree", "utility", "dice"];

fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn machine(words: &Vocabulary) -> ComposedBrain {
    let to = |state, when| words.transition(state, when).unwrap();
    let state = |name, actions| words.state(name, actions).unwrap();
    let states = [
        state("calm", &["idle"]).transition(to("watch", "contacts > 1")).transition(to("fight", "has_target")),
        State::new("watch").transition(Transition::to("calm").after(millis(730))).transition(to("hurt", "was_hit")),
        state("fight", &["fire"])
            .transition(to("search", "has_last_known and not target_reported"))
            .transition(to("calm", "not has_target or has_role")),
        state("search", &["wait(0.9)"]).transition(to("fight", "target_sensed")).transition(to("watch", "done")),
        state("hurt", &["drive(-1, 0)"]).transition(to("calm", "not heard_noise and not was_hit and health > 30")),
    ];
    ComposedBrain::machine(states, [to("hurt", "health < 20 and tagged(x)")]).unwrap()
}

fn tree(words: &Vocabulary) -> ComposedBrain {
    let act = |text| Plan::action(words.action(text).unwrap());
    let test = |text| Plan::condition(Action::test(words.condition(text).unwrap()));
    let burst = Plan::race([act("fire"), Plan::wait(millis(450))]).cooldown(millis(1200));
    let look = Plan::random([(1.0, act("wait(0.35)")), (2.0, act("drive(0, 1)").timeout(millis(800)))]);
    let root = Plan::reactive_fallback([
        Plan::reactive_sequence([test("in_fire_range"), burst]).named("shoot"),
        Plan::reactive_sequence([test("has_target"), Plan::sequence([act("add(looks, 1)"), look])]).named("look"),
        Plan::reactive_sequence([test("number(looks) > 3 and distance < 9"), act("idle")]).named("near"),
        act("wait(0.6)").repeat(3).named("rest"),
    ]);
    ComposedBrain::tree(root).unwrap()
}

fn utility(words: &Vocabulary) -> ComposedBrain {
    let choice = |name, input, action| {
        Choice::new(name, Scorer::input(words.input(input).unwrap()), Plan::action(words.action(action).unwrap()))
    };
    let thinker = Thinker::builder(Picker::WeightedRandom)
        .choice(choice("shoot", "target_sensed", "fire").max_time(millis(900)).cooldown(millis(500)))
        .choice(choice("pick", "in_fire_range", "fire").for_each_target(true).max_time(millis(300)))
        .choice(choice("back", "has_last_known", "drive(-1, 0)").min_time(millis(650)));
    ComposedBrain::utility(thinker.build().unwrap())
}

/// Draws, asks and emits on every tick, so that any change of order would show.
struct Dice {
    is_independent: bool,
}

impl Brain for Dice {
    type Memory = ();

    fn think(&self, _: &mut (), context: &mut BrainContext<'_>) {
        let throw = context.random().index(6).unwrap();
        context.set_state(["low", "high"][throw / 3], "it was thrown");
        if throw == 0 { context.hold_target() } else { context.release_target() }
    }

    fn is_independent(&self) -> bool {
        self.is_independent
    }
}

pub(crate) fn with_brains(seed: u64) -> Ai {
    let (mut ai, words) = (Ai::with_seed(seed), Vocabulary::new());
    ai.add_brain("machine", machine(&words));
    ai.add_brain("tree", tree(&words));
    ai.add_brain("utility", utility(&words));
    ai.add_brain("dice", Dice { is_independent: true });
    ai.add_brain("loaded dice", Dice { is_independent: false });
    ai.add_filter("odd", |it: &hulldown::FilterContext<'_>| {
        it.passes_flags() && it.other().placement().is_some_and(|at| at.position.x as i32 % 3 != 0)
    });
    ai
}

/// More of the agents that can sleep, and more for them to wake for.
pub(crate) fn vary(mut agent: Agent, random: &mut Random) -> Agent {
    let mut one_in = |count| random.index(count) == Some(0);
    if let Some(targeting) = &mut agent.handling.target {
        targeting.fire_range = one_in(2).then_some(6.0);
        targeting.lose_external = millis(1100);
        if !one_in(3) {
            targeting.candidates = Candidates::Sensed;
        }
    }
    if let Some(radio) = &mut agent.handling.radio {
        radio.share = one_in(2);
    }
    agent.profile.custom_filter = one_in(10).then(|| "odd".into());
    let agent = agent.memory(one_in(2).then(|| Memory::new().forget_after(millis(900))));
    agent.think_interval(millis(if one_in(5) { 350 } else { 0 })).brain(BRAINS[random.index(BRAINS.len()).unwrap()])
}

/// Both draw the same, so both must be called alike.
fn stir(chaos: &mut Chaos, mut random: Random, dt: Duration) {
    let ids = chaos.world.ai.roster().ids().to_vec();
    for &agent in &ids {
        let x = chaos.world.bodies[chaos.world.ai.sensors().body(agent).unwrap()].translation().x;
        chaos.world.put(agent, x + random.between(-0.2, 0.2));
    }
    let agent = random.index(ids.len()).map(|place| ids[place]);
    // Many of these are refused, as for a brain without that state.
    let _refused = match (random.index(14).unwrap(), agent) {
        (0..4, _) => chaos.command(),
        (4, Some(agent)) => chaos.world.ai.set_value(agent, "health", random.between(0.0, 50.0)),
        (5, Some(agent)) => chaos.world.ai.force_state(agent, "search"),
        _ => Ok(()),
    };
    chaos.world.ai.update(&chaos.world.bodies, &chaos.world.colliders, dt);
}

#[test]
fn sleeping_changes_no_event_and_no_state() {
    let (mut changes, mut slept) = (0, 0);
    for seed in 0..30 {
        let (mut sleepy, mut random) = (Chaos::varied(seed, with_brains(seed), vary), Random::new(seed, 1));
        let mut awake = sleepy.clone();
        keep_awake(&mut awake.world.ai);
        for tick in 0..200 {
            let ai = &mut sleepy.world.ai;
            match random.index(60).unwrap() {
                0 => ai.load(&ai.save().unwrap()).unwrap(),
                1 => ai.restore(ai.clone()).unwrap(),
                2 => *ai = ai.clone(),
                3 => ai.set_explaining(seed % 3 == 0 && !ai.is_explaining()),
                _ => {}
            }
            for world in [&mut sleepy.world, &mut awake.world] {
                world.ai.read_world(&world.bodies, &world.colliders);
            }
            let dt = [millis(100), Duration::from_nanos(33_333_333), millis(250), millis(0)][random.index(4).unwrap()];
            let own = Random::new(random.bits(), 0);
            let before = sleepy.world.ai.clone();
            stir(&mut sleepy, own.clone(), dt);
            stir(&mut awake, own, dt);
            let [sleepy, awake] = [&sleepy.world.ai, &awake.world.ai];
            assert_eq!(sleepy.events(), awake.events(), "seed {seed}, tick {tick}");
            assert_eq!(sleepy.state_hash(), awake.state_hash(), "seed {seed}, tick {tick}");
            for &agent in sleepy.roster().ids().iter().filter(|&&agent| sleepy.has_brain_slept(agent)) {
                assert_eq!((sleepy.state(agent), sleepy.orders(agent)), (before.state(agent), before.orders(agent)));
                slept += 1;
            }
            changes += sleepy.events().iter().filter(|event| event.name() == "state_changed").count();
        }
    }
    assert!(changes > 5000, "only {changes} changes of state, so the runs prove little");
    assert!(slept > 1000, "brains slept only {slept} times");
}

/// Notes the time and the `dt` of each tick on which it thinks.
struct Diary(Option<Wake>);

impl Brain for Diary {
    type Memory = Vec<(u128, u128)>;

    fn think(&self, thoughts: &mut Self::Memory, context: &mut BrainContext<'_>) {
        thoughts.push((context.clock().time().as_millis(), context.clock().dt().as_millis()));
        if let Some(layer) = context.layer("diary") {
            layer.note("it has thought");
        }
        if let Some(wake) = self.0.clone() {
            context.sleep(wake);
        }
    }
}

fn thoughts(world: &World, agent: AgentId) -> Vec<(u128, u128)> {
    world.ai.memory::<Vec<(u128, u128)>>(agent).unwrap().clone()
}

#[test]
fn a_sleeping_brain_runs_only_for_its_timer_its_events_and_its_target() {
    let mut world = World::default();
    world.ai.add_brain("diary", Diary(Some(Wake::new().after(millis(1000)))));
    let sleeper = world.spawn(0.0, guard().target(Targeting::new().fire_range(5.0)).brain("diary"));
    let fox = world.spawn(20.0, foe());
    world.run(13);
    world.put(fox, 10.0);
    world.run(2);
    world.put(fox, 4.0);
    world.run(3);
    world.ai.hit(sleeper, Hit::by(fox)).unwrap();
    world.run(3);
    assert_eq!(Vec::from_iter(thoughts(&world, sleeper).into_iter().map(|(time, _)| time)), [0, 1000, 1500, 1800]);
}

#[test]
fn a_composed_brain_sleeps_only_on_words_that_are_event_driven() {
    let asked = [Word::new("alarm").event_driven(), Word::new("alarm")].map(|word| {
        let (mut world, mut words, asked) = (World::default(), Vocabulary::<()>::new(), Arc::new(AtomicUsize::new(0)));
        let count = asked.clone();
        words.add_condition(word, move |_| count.fetch_add(1, Relaxed) == usize::MAX);
        let calm = words.state("calm", &["idle"]).unwrap().transition(words.transition("busy", "alarm").unwrap());
        world.ai.add_brain("camera", ComposedBrain::machine([calm, State::new("busy")], []).unwrap());
        world.spawn(0.0, guard().brain("camera"));
        world.run(50);
        asked.load(Relaxed)
    });
    // Twice as its plan starts, and once as the least time of that ends.
    assert_eq!(asked, [3, 50]);
}

#[test]
fn an_agent_with_a_think_interval_thinks_in_its_turn_and_when_something_happens() {
    let mut world = World::default();
    world.ai.add_brain("diary", Diary(None));
    world.ai.set_explaining(true);
    let agents =
        Vec::from_iter((0..20).map(|x| world.spawn(x as f32 * 2.0, foe().brain("diary").think_interval(millis(500)))));
    for _ in 0..26 {
        world.run(1);
        assert!(world.ai.layers().iter().map(|layer| layer.agent.unwrap()).eq(agents.iter().copied()));
    }
    let mut first_turns = Vec::new();
    for &agent in &agents {
        let thoughts = thoughts(&world, agent);
        assert_eq!((thoughts.len(), thoughts[0]), (6, (0, 0)));
        assert!(thoughts[1].0 == thoughts[1].1 && thoughts[2..].iter().all(|&(_, dt)| dt == 500), "{thoughts:?}");
        first_turns.push(thoughts[1].0);
    }
    assert!([100, 200, 300, 400, 500].iter().all(|turn| first_turns.contains(turn)), "{first_turns:?}");

    agents.iter().for_each(|&agent| world.ai.hit(agent, Hit::by(agents[0])).unwrap());
    world.run(1);
    assert!(agents.iter().all(|&agent| thoughts(&world, agent).len() == 7));
    world.ai.edit(agents[0], |it| it.think_interval(Duration::ZERO)).unwrap();
    world.run(4);
    assert_eq!(thoughts(&world, agents[0]).len(), 11);
    assert_eq!(world.ai.agent(agents[1]).unwrap().think_interval, millis(500));
}

#[test]
fn threads_change_nothing_in_handlers_and_brains() {
    let mut one = World { ai: with_brains(1), ..World::default() };
    let mut agents = Vec::new();
    for number in 0..6000 {
        if number == 3000 {
            // The agents that follow take these slots, which are then out of agent order.
            agents.drain(..50).for_each(|agent| one.ai.despawn(agent).unwrap());
        }
        let agent = Agent::new().team(number as u8 % 2).sight(Sight::new().range(4.0));
        let agent = agent.brain(["dice", "dice", "dice", "sentry", "dice", "loaded dice", "dice"][number % 7]);
        let body = one.body(number as f32 * 3.0, ColliderBuilder::ball(0.5));
        agents.push(one.ai.spawn(body, agent.radio((number % 40 == 0).then(|| Radio::new().range(200.0)))).unwrap());
    }
    let mut three = one.clone();
    three.ai.set_threads(3);
    for tick in 0..5 {
        for world in [&mut one, &mut three] {
            agents.iter().skip(tick).step_by(9).for_each(|&agent| world.put(agent, agent.serial() as f32 * -9.0));
        }
        assert!(one.run(1) == three.run(1), "tick {tick}");
    }
    assert_eq!(one.ai.state_hash(), three.ai.state_hash());
}
