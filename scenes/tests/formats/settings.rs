//! Settings and bodies that a release stored by position, in formats that cannot tell how many fields a struct had.
//!
//! A struct that fails here after gaining a field needs `@stored(…)` in its `settings!`, as `Sight` has.

use hulldown::import::{Crowd, Fleet, Import, Navigation};
use hulldown::prelude::*;
use hulldown::{Senses, StoredClarity};
use serde::de::DeserializeOwned;

use crate::compare::{assert_holds_all, to_json};
use crate::imported::*;
use crate::positional::assert_round_trips;
use crate::{bytes, json};

/// The game's own file. A number comes last, so that nothing can read too much or too little.
type File = (Vec<Agent>, Vec<Sight>, Senses, StoredClarity, Vec<Vehicle>, Vec<Character>, Vec<Orders>, u32);

fn from_postcard_and_bincode<T: DeserializeOwned>(stem: &str) -> [T; 2] {
    let [by_postcard, by_bincode] = ["postcard", "bincode"].map(|format| bytes(&format!("{stem}.{format}")));
    let (first, rest) = postcard::take_from_bytes(&by_postcard).unwrap();
    let (second, length) = bincode::serde::decode_from_slice(&by_bincode, bincode::config::standard()).unwrap();
    assert!(rest.is_empty() && length == by_bincode.len());
    [first, second]
}

#[test]
fn settings_keep_every_stored_field_and_the_rest_have_their_defaults() {
    let by_name: File = serde_json::from_value(json("settings-1.json")).unwrap();
    let compact: File = rmp_serde::from_slice(&bytes("settings-1.compact.msgpack")).unwrap();
    for file in from_postcard_and_bincode::<File>("settings-1").into_iter().chain([compact]) {
        assert_holds_all(&file, &json("settings-1.json"), "file");
        assert_eq!(to_json(&file), to_json(&by_name));
    }
}

#[test]
fn the_fields_that_were_added_since_are_stored_by_position_too() {
    let sight = Sight::new().range(20.0).zones([Zone::new().range(25.0)]).dark(0.5).range(4.0);
    let agent = Agent::new().brain("guard").sight(sight.clone()).inherits_senses(false);
    let file = (agent, sight, Vehicle::car().crew(hulldown::vehicles::Crew::new().hiding(false)), 77);
    assert_round_trips(&file);
    assert_eq!(file, rmp_serde::from_slice(&rmp_serde::to_vec(&file).unwrap()).unwrap());
    assert!(!to_json(&file).to_string().contains("field_count"));
}

#[test]
fn a_struct_with_more_fields_than_are_known_is_refused_by_name() {
    let mut stored = postcard::to_stdvec(&Sight::new()).unwrap();
    // The first byte is the number of its fields.
    stored[0] += 1;
    let error = bincode::serde::decode_from_slice::<Sight, _>(&stored, bincode::config::standard()).unwrap_err();
    assert!(error.to_string().contains("`Sight`") && error.to_string().contains("newer"), "{error}");
}

/// The release could not read an `Ai` from these formats, so a game kept that as a save beside them.
#[test]
fn fleets_and_crowds_keep_every_stored_field() {
    let stored = json("fleet-1.json");
    for (fleet, tick) in from_postcard_and_bincode::<(Fleet, u64)>("fleet-1.bodies") {
        let mut world = AiWorld::new();
        world.import(Import::new(serde_json::from_value(stored["ai"].clone()).unwrap()).fleet(fleet)).unwrap();
        assert_holds_fleet(&stored_bodies(&world), &stored["fleet"]);
        assert_eq!(stored["tick"], tick);
    }
    let (saved, stored) = (crate::outpost::saved(), json("outpost-2.json"));
    for (fleet, navigation, crowd, tick) in
        from_postcard_and_bincode::<(Fleet, Navigation, Crowd, u64)>("outpost-2.bodies")
    {
        let (mut world, mut ai) = (empty_world(&saved), saved.ai().clone());
        ai.load(&bytes("ai-2.save")).unwrap();
        world.import(Import::new(ai).fleet(fleet).crowd(crowd)).unwrap();
        assert_holds_fleet(&stored_bodies(&world), &stored["fleet"]);
        assert_holds_crowd(&stored_bodies(&world), &stored["crowd"]);
        world.import(Import::new(Ai::new()).navigation(navigation)).unwrap();
        assert_holds_navigation(&stored_bodies(&world), &stored["navigation"]);
        assert_eq!(stored["tick"], tick);
    }
}
