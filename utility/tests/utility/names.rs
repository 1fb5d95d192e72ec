//! A state goes on by name in a thinker that has changed.

use crate::{Name, Rig, TICK, builder, choice};
use hulldown_utility::{Picker, Plan};

fn rig(choices: &[Name]) -> Rig {
    let add = |all: hulldown_utility::ThinkerBuilder<Name, Name>, &name| all.choice(choice(name).cooldown(TICK * 30));
    Rig::new(choices.iter().fold(builder(Picker::Highest).min_time(TICK), add))
}

/// `flee` runs and `eat` cools down, and then the state is stored and loaded under `choices`.
fn fleeing_under(choices: &[Name]) -> Rig {
    let mut before = rig(&["eat", "flee"]);
    assert_eq!([before.tick(&[("eat", 0.5)]), before.tick(&[("flee", 0.9)])], ["eat", "flee"]);
    before.puppet.take_calls();
    let state = serde_json::from_str(&serde_json::to_string(&before.state).unwrap()).unwrap();
    assert_eq!(state, before.state);
    Rig { state, thinker: rig(choices).thinker, ..before }
}

#[test]
fn the_running_choice_and_the_cooldowns_follow_their_names() {
    let mut rig = fleeing_under(&["flee", "sleep", "eat"]);
    assert_eq!(rig.thinker.running(&rig.state), Some("flee"));
    assert_eq!(rig.tick(&[]), "flee");
    assert_eq!(rig.puppet.take_calls(), "run flee");
    assert_eq!(rig.tick(&[("flee", 0.0), ("sleep", 0.1)]), "sleep");
    assert_eq!(rig.ticks_until("eat"), Some(27));
}

#[test]
fn a_running_choice_that_is_gone_is_reported_once() {
    let mut rig = fleeing_under(&["eat", "sleep"]);
    let decisions = [2, 3].map(|tick| rig.thinker.tick(&mut rig.state, &mut rig.puppet, TICK * tick));
    assert_eq!(decisions.map(|it| (it.choice, it.interrupted)), [(Some("idle"), true), (Some("idle"), false)]);
    assert_eq!(rig.puppet.take_calls(), "start idle, run idle, run idle");
}

#[test]
fn version_1_numbers_are_the_thinkers_own_unless_names_are_assumed() {
    let stored = r#"{
        "running": { "pick": { "choice": 1, "aim": "Nowhere" }, "since": { "secs": 0, "nanos": 0 } },
        "phases": [{ "Started": { "secs": 0, "nanos": 0 } }],
        "rests": [],
        "last_tick": null,
        "random": { "state": 1, "increment": 1 }
    }"#;
    let mut same = Rig { state: serde_json::from_str(stored).unwrap(), ..rig(&["eat", "flee"]) };
    let mut changed = Rig { state: same.state.clone(), ..rig(&["flee", "eat"]) };
    changed.state.assume_names(&["eat", "flee", "idle"]);
    for rig in [&mut same, &mut changed] {
        rig.tick(&[]);
        assert_eq!(rig.puppet.take_calls(), "run flee");
    }
}

#[test]
fn a_plan_is_found_by_its_choice_and_prints_as_it_would_be_written() {
    assert_eq!(rig(&["eat"]).thinker.plan("eat").unwrap().to_string(), "\"eat\"");
    let plan = Plan::race([Plan::action(7), Plan::wait(std::time::Duration::from_millis(1500))]);
    assert_eq!(plan.to_string(), "race(7, wait(1.5 s))");
}
