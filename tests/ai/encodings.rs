//! The serde forms in formats that neither name their fields nor describe themselves.

use std::fmt::Debug;

use hulldown::frame::Summarizer;
use hulldown::prelude::*;
use hulldown::{FilterContext, Form, LoadError};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::chaos::Chaos;
use crate::frames::{busy_run, every_shape};
use crate::world::{World, foe, guard};

/// A value after postcard, bincode, and MessagePack without and with names.
fn copies<T: Serialize + DeserializeOwned>(value: &T) -> [T; 4] {
    let config = bincode::config::standard();
    [
        postcard::from_bytes(&postcard::to_stdvec(value).unwrap()).unwrap(),
        bincode::serde::decode_from_slice(&bincode::serde::encode_to_vec(value, config).unwrap(), config).unwrap().0,
        rmp_serde::from_slice(&rmp_serde::to_vec(value).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec_named(value).unwrap()).unwrap(),
    ]
}

fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    copies(value).iter().for_each(|copy| assert_eq!(copy, value));
}

#[test]
fn an_ai_and_its_events_go_on_alike_after_each_format() {
    for seed in 0..6 {
        let mut unbroken = Chaos::new(seed);
        (0..20 + seed * 9).for_each(|_| assert_round_trips(&unbroken.step()));
        let mut others = copies(&unbroken.world.ai).map(|ai| {
            let mut other = unbroken.clone();
            other.world.ai.restore(ai).unwrap();
            other.world.ai.read_world(&other.world.bodies, &other.world.colliders);
            other
        });
        for tick in 0..20 {
            let events = unbroken.step();
            for other in &mut others {
                assert_eq!(other.step(), events, "seed {seed}, tick {tick}");
                assert_eq!(other.world.ai.state_hash(), unbroken.world.ai.state_hash(), "seed {seed}, tick {tick}");
            }
        }
    }
}

#[test]
fn every_threat_command_round_trips_and_keeps_its_json() {
    let commands = vec![
        ThreatCommand::engage(1_u8, 2),
        ThreatCommand::damage(1, 2, 3.5).numbered(7),
        ThreatCommand::heal(1, 2, 3.5),
        ThreatCommand::taunt(1, 2, 30),
        ThreatCommand::forget(2),
        ThreatCommand::evade(1),
    ];
    assert_round_trips(&commands);
    assert_eq!(serde_json::to_string(&commands[5]).unwrap(), r#"{"op":"evade","enemy":1}"#);
    assert_eq!(serde_json::from_str::<ThreatCommand<u8>>(r#"{"enemy":1,"op":"evade"}"#).unwrap(), commands[5]);
}

#[test]
fn an_unknown_event_is_refused_by_name() {
    let error = rmp_serde::from_slice::<Event>(&rmp_serde::to_vec(&("sneezed", 1)).unwrap()).unwrap_err();
    assert!(error.to_string().contains("unknown variant `sneezed`"), "{error}");
}

#[test]
fn frames_their_summaries_and_every_shape_round_trip() {
    let mut summarizer = Summarizer::new();
    for mut frame in busy_run() {
        assert_round_trips(&summarizer.summarize(&frame));
        // A hull that is built again may list its corners in another order.
        let pieces = &mut std::sync::Arc::make_mut(&mut frame.scenery).pieces;
        pieces.retain(|piece| piece.form.as_cuboid().is_some());
        assert_round_trips(&frame);
    }
    for shape in every_shape() {
        let copies = copies(&Form::from(shape.clone()));
        assert!(copies.iter().all(|copy| copy.shape_type() == shape.shape_type() && *copy == copies[3]));
    }
}

#[test]
fn a_deserialized_ai_runs_no_tick_until_it_has_the_games_code() {
    struct Counter;
    impl Brain for Counter {
        type Memory = u32;
        fn think(&self, ticks: &mut u32, _: &mut BrainContext<'_>) {
            *ticks += 1;
        }
    }
    type Add = fn(&mut Ai);
    let plugins: [(&str, Add); 2] = [
        ("filter", |ai| ai.add_filter("mine", |_: &FilterContext<'_>| false)),
        ("brain", |ai| ai.add_brain("mine", Counter)),
    ];
    let mut unbroken = World::default();
    plugins.iter().for_each(|(_, add)| add(&mut unbroken.ai));
    unbroken.spawn(0.0, guard().custom_filter("mine").brain("mine"));
    unbroken.spawn(5.0, foe());
    unbroken.run(3);

    let [ai, ..] = copies(&unbroken.ai);
    let mut loaded = World { ai, ..unbroken.clone() };
    for (kind, add) in plugins {
        loaded.run(2);
        assert_eq!(loaded.ai.state_hash(), unbroken.ai.state_hash(), "it ran without its {kind}");
        let error = loaded.ai.attach().unwrap_err();
        assert!(matches!(error, LoadError::Unfit(_)) && error.to_string().contains(kind), "{error}");
        add(&mut loaded.ai);
    }
    assert_eq!(loaded.run(5), unbroken.run(5));
    assert_eq!(loaded.ai.state_hash(), unbroken.ai.state_hash());
}
