use std::sync::{Arc, Mutex};
use std::time::Duration;

use hulldown::composed::{Action, ComposedBrain, ComposedMemory, State, Transition, UtilitySelector, Vocabulary, Word};
use hulldown::prelude::*;
use hulldown::utility::{Choice, Curve, Picker, Plan, Scorer, Status, Thinker};

use crate::world::{World, foe, guard};

type Log = Arc<Mutex<Vec<String>>>;

/// The built-in words, and `task(name)`, which never ends and writes down its start and its end.
pub(crate) fn words() -> (Vocabulary, Log) {
    let (mut words, log) = (Vocabulary::new(), Log::default());
    let (starts, ends) = (log.clone(), log.clone());
    words.add_action_with_cleanup(
        Word::new("task").text("name"),
        move |it| {
            starts.lock().unwrap().extend(it.is_first.then(|| format!("+{}", it.arguments.text(0))));
            Status::Running
        },
        move |it| ends.lock().unwrap().push(format!("-{}", it.arguments.text(0))),
    );
    (words, log)
}

pub(crate) fn taken(log: &Log) -> String {
    std::mem::take(&mut *log.lock().unwrap()).join(" ")
}

pub(crate) fn plan(words: &Vocabulary, action: &str) -> Plan<Action> {
    Plan::action(words.action(action).unwrap())
}

pub(crate) fn to(words: &Vocabulary, state: &str, when: &str) -> Transition {
    Transition::to(state).when(words.condition(when).unwrap())
}

pub(crate) fn with_brain(brain: impl Brain, agent: Agent) -> (World, AgentId) {
    let mut world = World::default();
    world.ai.add_brain("brain", brain);
    let agent = world.spawn(0.0, agent.brain("brain"));
    (world, agent)
}

/// Runs one more tick with a brain that tries each phrase, and fails on the first that does not hold.
pub(crate) fn assert_hold(world: &mut World, agent: AgentId, phrases: &[&str]) {
    for phrase in phrases {
        let states = [State::new("no").transition(to(&Vocabulary::new(), "yes", phrase)), State::new("yes")];
        let mut world = world.clone();
        world.ai.add_brain("probe", ComposedBrain::machine(states, []).unwrap());
        world.ai.edit(agent, |agent| agent.brain("probe")).unwrap();
        world.run(1);
        assert_eq!(world.ai.state(agent), Some("yes"), "{phrase}");
    }
    world.run(1);
}

#[test]
fn built_in_words_read_what_the_handler_knows_and_not_where_a_hidden_target_is() {
    let mut world = World::default();
    let agent = world.spawn(0.0, guard().target(Targeting::new().fire_range(15.0).roles(true)).stare(Stare::new()));
    world.ai.set_value(agent, "health", 40.0).unwrap();
    let alone = ["not (has_target or has_role or aware(suspicious) or done or failed)", "contacts == 0 and speed == 0"];
    assert_hold(&mut world, agent, &alone);
    assert_hold(&mut world, agent, &["not (distance < 5 or distance >= 5)", "health == 40 and value(health) == 40"]);

    let enemy = world.spawn(20.0, foe());
    world.ai.set_aim(enemy, Vec3::NEG_X).unwrap();
    let seen = ["has_target and target_sensed and not in_fire_range", "distance == 19.5 and exposure == 1"];
    assert_hold(&mut world, agent, &seen);
    assert_hold(
        &mut world,
        agent,
        &["role(attacker) and not role(waiter)", "aware(Detected)", "angle > 89 and angle < 91"],
    );
    world.put(enemy, 10.0);
    assert_hold(&mut world, agent, &["in_fire_range and not has_last_known", "stared_at and stare_level > 0.99"]);

    world.wall(5.0);
    world.put(enemy, 25.0);
    world.run(10);
    let hidden =
        ["has_last_known and not target_sensed", "distance == 10 and last_known_distance == 10", "time_left == 4"];
    assert_hold(&mut world, agent, &hidden);
    world.ai.hit(agent, Hit::by(enemy)).unwrap();
    assert_hold(&mut world, agent, &["was_hit and target_reported and time_left > 11 and time_hidden < 0.2"]);
}

#[test]
fn a_noise_gives_words_a_place_to_investigate() {
    let mut world = World::default();
    let agent = world.spawn(0.0, Agent::new().team(1).hearing(Hearing::new()).awareness(Awareness::new()));
    let enemy = world.spawn(12.0, foe());
    assert_hold(&mut world, agent, &["not (can_investigate or heard_noise) and awareness_level == 0"]);
    world.ai.noise(Noise::new(enemy)).unwrap();
    let heard =
        ["heard_noise and can_investigate and investigate_distance == 12", "aware(suspicious) and not aware(lost)"];
    assert_hold(&mut world, agent, &heard);
}

#[test]
fn whatever_a_state_started_is_ended_once_on_leaving_and_on_death() {
    let (words, log) = words();
    let calm = State::new("calm").plan(plan(&words, "task(patrol)")).transition(to(&words, "fight", "has_target"));
    let fight = State::new("fight")
        .on_enter(words.action("task(shout)").unwrap())
        .on_exit(words.action("task(sigh)").unwrap())
        .plan(Plan::join(["task(shoot)", "aim", "fire", "drive(0.5, -1)"].map(|action| plan(&words, action))))
        .child(State::new("circle").plan(plan(&words, "task(circle)")));
    let (mut world, agent) = with_brain(ComposedBrain::machine([calm, fight], []).unwrap(), guard());
    world.run(3);
    assert_eq!(taken(&log), "+patrol");

    world.spawn(10.0, foe());
    world.run(3);
    assert_eq!(taken(&log), "-patrol +shout -shout +shoot +circle");
    assert_eq!(world.ai.brain(agent).unwrap().why.as_deref(), Some("has_target"));
    assert_eq!(world.ai.orders(agent), Some(&Orders::new().aim(Vec3::X).fire(true).throttle(0.5).steer(-1.0)));

    world.ai.set_life(agent, Life::Dead).unwrap();
    world.run(3);
    assert_eq!(taken(&log), "-circle -shoot +sigh -sigh");
}

#[test]
fn done_and_failed_speak_of_the_plan_of_this_visit() {
    let words = Vocabulary::new();
    let rest = State::new("rest").plan(plan(&words, "wait(0.2)")).transition(to(&words, "try", "done"));
    let attempt = State::new("try").plan(plan(&words, "take_target"));
    let brain = ComposedBrain::machine([rest, attempt], [to(&words, "rest", "failed")]).unwrap();
    let (mut world, agent) = with_brain(brain, guard());
    let states = [(); 9].map(|()| {
        world.run(1);
        world.ai.state(agent).unwrap().to_owned()
    });
    assert_eq!(states, ["rest", "rest", "rest", "try", "rest", "rest", "rest", "try", "rest"]);
}

fn duel(words: &Vocabulary) -> Thinker<hulldown::composed::Input, Action> {
    let near = Scorer::input(words.input("distance").unwrap()).curve(Curve::linear(30.0, 0.0));
    let attack = Plan::sequence([plan(words, "take_target"), plan(words, "task(attack)")]);
    Thinker::builder(Picker::Highest)
        .choice(Choice::new("attack", Scorer::product([near]), attack).for_each_target(true))
        .choice(Choice::new("flee", Scorer::input(words.input("health < 30").unwrap()), plan(words, "task(flee)")))
        .build()
        .unwrap()
}

#[test]
fn a_utility_brain_scores_each_contact_and_shows_its_scores() {
    let (words, _) = words();
    let (mut world, agent) = with_brain(ComposedBrain::utility(duel(&words)), guard());
    world.run(1);
    assert_eq!(world.ai.state(agent), Some("idle"));
    let far = world.spawn(24.5, foe());
    world.run(10);
    assert_eq!(world.ai.brain(agent).unwrap().why.as_deref(), Some("picked with a score of 0.20"));

    let near = world.spawn(-6.5, foe());
    world.ai.set_explaining(true);
    world.run(2);
    assert_eq!(world.ai.target(agent).map(Target::agent), Some(near));
    let scores = &world.ai.layers()[0].scores;
    let rows: Vec<_> = scores.iter().map(|it| (it.name.as_str(), it.target, it.value, it.chosen)).collect();
    assert_eq!(
        rows,
        [("attack", Some(far), 0.2, false), ("attack", Some(near), 0.8, true), ("flee", None, 0.0, false)]
    );
    assert_eq!(scores[1].terms[0].terms[0].name, "distance");
    let chart = world.ai.chart("brain").unwrap();
    assert_eq!(chart.states.iter().map(|state| &*state.name).collect::<Vec<_>>(), ["attack", "flee", "idle"]);
}

#[test]
fn a_state_runs_a_utility_brain_until_it_is_left() {
    let (words, log) = words();
    let fight = State::new("fight").thinker(duel(&words)).transition(to(&words, "yield", "health < 10"));
    let (mut world, agent) = with_brain(ComposedBrain::machine([fight, State::new("yield")], []).unwrap(), guard());
    world.spawn(15.0, foe());
    for (health, calls) in [(100.0, "+attack"), (20.0, "-attack +flee"), (5.0, "-flee")] {
        world.ai.set_value(agent, "health", health).unwrap();
        world.run(10);
        assert_eq!(taken(&log), calls);
    }
}

#[test]
fn random_choices_differ_between_agents_and_go_on_alike_after_a_load() {
    let mut words = Vocabulary::<Vec<u8>>::new();
    words.add_action(Word::new("say").number("what", 0.0..=9.0), |it| {
        it.memory.push(it.arguments.number(0) as u8);
        Status::Success
    });
    let say = |word| Choice::new(word, Scorer::fixed(0.5), Plan::action(words.action(word).unwrap()));
    let thinker = Thinker::builder(Picker::WeightedRandom).choice(say("say(1)")).choice(say("say(2)"));
    let brain = ComposedBrain::utility(thinker.build().unwrap());
    let (mut world, first) = with_brain(brain.clone(), guard());
    let second = world.spawn(5.0, guard().brain("brain"));
    world.run(20);

    let mut loaded = World { ai: Ai::new(), ..world.clone() };
    loaded.ai.add_brain("brain", brain);
    loaded.ai.load(&world.ai.save().unwrap()).unwrap();
    assert_eq!(loaded.run(20), world.run(20));
    let said = |world: &World, agent| world.ai.memory::<ComposedMemory<Vec<u8>>>(agent).unwrap().words.clone();
    assert_eq!(said(&world, first).len(), 40);
    assert_eq!(said(&loaded, first), said(&world, first));
    assert_ne!(said(&world, first), said(&world, second));
}

#[test]
fn a_score_selects_targets_without_flicker() {
    let weak =
        Scorer::input(Vocabulary::<()>::new().selector_input("health").unwrap()).curve(Curve::linear(100.0, 0.0));
    let mut world = World::default();
    world.ai.add_selector("weakest", UtilitySelector::new(weak).unwrap());
    let targeting = Targeting::new().selector(Selector::custom("weakest")).retarget_every(Duration::from_millis(100));
    let agent = world.spawn(0.0, guard().target(targeting));
    let foes = [5.0, -20.0].map(|x| world.spawn(x, foe()));
    for (healths, picked) in
        [([100.0, 100.0], None), ([60.0, 50.0], Some(1)), ([45.0, 50.0], Some(1)), ([35.0, 50.0], Some(0))]
    {
        foes.iter().zip(healths).for_each(|(&foe, health)| world.ai.set_value(foe, "health", health).unwrap());
        world.run(3);
        assert_eq!(world.ai.target(agent).map(Target::agent), picked.map(|index: usize| foes[index]), "{healths:?}");
    }
}

#[test]
fn a_phrase_that_makes_no_sense_is_refused_with_its_cause() {
    let words = Vocabulary::<()>::new();
    let condition = |phrase| words.condition(phrase).unwrap_err().to_string();
    let action = |phrase| words.action(phrase).unwrap_err().to_string();
    for (error, cause) in [
        (condition("has_target and in_range"), "there is no condition named `in_range`"),
        (condition("not distance"), "`distance` is a number: compare it, as in `distance > 0`"),
        (condition("role"), "`role` is written `role(name)`"),
        (condition("aware(sleepy)"), "`state` is `sleepy`, but must be one of suspicious, lost, detected"),
        (action("wait(-1)"), "`seconds` is `-1`, but must be a number from 0 to 1000000"),
        (action("wait(NaN)"), "`seconds` is `NaN`"),
        (action("aim and fire"), "expected the end, found `and`"),
    ] {
        assert!(error.contains(cause), "{error}");
    }
}
