//! `Ai` and `Agent` in a game's own files, and the same state as an `Ai` save.

use std::time::Duration;

use hulldown::composed::ComposedMemory;
use hulldown::prelude::*;

use crate::camp::{Camp, File, with_every_setting};
use crate::compare::{assert_holds, assert_same_events};
use crate::{bytes, in_each_encoding, json, json_lines};

/// From each encoding of the game's file, and last from the save.
fn loaded() -> Vec<Camp> {
    let files = in_each_encoding::<File>("camp-1");
    let mut from_save = Camp::new(Ai::new(), &files[0].positions);
    from_save.ai.load(&bytes("camp-1.save")).unwrap();
    let restored = files.map(|file| {
        let mut camp = Camp::new(Ai::new(), &file.positions);
        camp.ai.restore(file.ai).unwrap();
        camp
    });
    restored.into_iter().chain([from_save]).collect()
}

#[test]
fn every_encoding_keeps_every_stored_field() {
    let (camps, stored) = (loaded(), json("camp-1.json"));
    for camp in &camps {
        assert_holds(&camp.ai, &stored["ai"], "ai");
        assert_eq!(camp.ai.state_hash(), camps[0].ai.state_hash());
    }
}

#[test]
fn agents_keep_every_setting() {
    let camp = &loaded()[0];
    let duellist = camp.ai.agent(camp.id("duellist")).unwrap();
    assert_eq!(duellist, with_every_setting(camp.id("thief"), duellist.senses.parts[0]));
    for file in in_each_encoding::<File>("camp-1") {
        assert_holds(&file.agents, &json("camp-1.json")["agents"], "agents");
        file.agents.into_iter().for_each(|(id, agent)| assert_eq!(camp.ai.agent(id), Some(agent)));
    }
}

#[test]
fn the_state_is_the_saved_one() {
    for mut camp in loaded() {
        camp.ai.read_world(&camp.bodies, &camp.colliders);
        let (ai, handlers, id) = (&camp.ai, camp.ai.handlers(), |name| camp.id(name));
        assert_eq!(ai.clock().time(), Duration::from_millis(1900));
        assert!(!ai.roster().passes(id("sentry"), id("lurker")) && ai.roster().passes(id("wolf"), id("lurker")));
        assert_eq!(ai.roster().get(id("judge")).unwrap().exception(), Some(id("watchman")));

        let target = ai.target(id("sentry")).unwrap();
        assert_eq!((target.agent(), target.is_sensed()), (id("thief"), false));
        assert_eq!(ai.marked(id("sentry")).unwrap().agent, id("lurker"));
        assert_eq!(handlers.awareness(id("watchman"), id("healer")), Some(AwarenessState::Suspicious));

        let table = handlers.threat_table(id("wolf")).unwrap();
        assert_eq!(table.row(&id("thief")).unwrap().amount, 30.0);
        assert_eq!(table.taunt(), Some((&id("healer"), 20)));
        assert_eq!(handlers.threat().ids().collect::<Vec<_>>(), ["default", "raid"]);
        let on_healer = ai.roster().ids().iter().filter_map(|&agent| ai.target(agent));
        let on_healer = on_healer.filter(|target| target.agent() == id("healer")).count();
        assert!(on_healer > 1 && handlers.load(id("healer")) as usize == on_healer);
        assert_eq!(handlers.role_count(id("healer"), "biter"), 1);

        let states = ["sentry", "dog", "picket", "signalman"].map(|name| ai.state(id(name)).unwrap());
        assert_eq!(states, ["search", "sniff", "warn", "wait"]);
        assert_eq!(ai.memory::<ComposedMemory<u32>>(id("dog")).unwrap().words, 1);
    }
}

#[test]
fn a_requested_state_a_cooldown_and_a_plan_go_on_where_they_were() {
    for mut camp in loaded() {
        let [dog, picket, signalman] = ["dog", "picket", "signalman"].map(|name| camp.id(name));
        camp.run(1);
        assert_eq!(camp.ai.state(signalman), Some("wave"));
        assert!(camp.ai.target(signalman).unwrap().is_held());
        camp.run(9);
        assert_eq!(camp.ai.state(picket), Some("warn"));
        camp.run(4);
        assert_eq!(camp.ai.state(picket), Some("shoot"));
        let barks = |camp: &Camp| camp.ai.memory::<ComposedMemory<u32>>(dog).unwrap().words;
        camp.run(6);
        assert_eq!(barks(&camp), 1);
        camp.run(4);
        assert_eq!(barks(&camp), 2);
    }
}

#[test]
fn it_goes_on_with_the_events_that_the_release_gave() {
    for mut camp in loaded() {
        assert_same_events(&camp.go_on(), &json_lines("camp-1.events.jsonl"), "camp-1");
    }
}
