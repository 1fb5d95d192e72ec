//! The samples, which use every feature, after postcard and bincode.

use hulldown::record::Recording;
use hulldown::{Agent, Ai, Shapes};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{bytes, sample};

#[derive(Deserialize)]
struct Outpost {
    ai: Ai,
    agents: Vec<Agent>,
}

#[derive(Deserialize)]
struct OnShapes {
    shapes: Shapes,
    ai: Ai,
}

pub(crate) fn assert_round_trips<T: Serialize + DeserializeOwned>(value: &T) {
    let (config, named) = (bincode::config::standard(), |value: &T| rmp_serde::to_vec_named(value).unwrap());
    let packed = postcard::to_stdvec(value).unwrap();
    let (copy, rest) = postcard::take_from_bytes::<T>(&packed).unwrap();
    assert!(rest.is_empty() && named(&copy) == named(value), "postcard");
    let packed = bincode::serde::encode_to_vec(value, config).unwrap();
    let (copy, length) = bincode::serde::decode_from_slice::<T, _>(&packed, config).unwrap();
    assert!(length == packed.len() && named(&copy) == named(value), "bincode");
}

#[test]
fn an_ai_its_agents_and_its_shapes_round_trip() {
    let camp: crate::camp::File = serde_json::from_slice(&bytes("camp-1.json")).unwrap();
    assert_round_trips(&(camp.ai, camp.agents));
    let outpost: Outpost = serde_json::from_slice(&bytes("outpost-2.json")).unwrap();
    assert_round_trips(&(outpost.ai, outpost.agents));
    let on_shapes: OnShapes = serde_json::from_slice(&bytes("shapes-1.json")).unwrap();
    assert_round_trips(&(on_shapes.shapes, on_shapes.ai));
}

#[test]
fn recorded_frames_and_their_events_round_trip() {
    for name in ["outpost-2.mcap", "events-1.mcap"] {
        let mut recording = Recording::open(sample(name)).unwrap();
        for index in 0..recording.len() {
            let frame = recording.frame(index).unwrap();
            assert_round_trips(&frame.events);
            if index % 20 == 0 {
                assert_round_trips(&frame);
            }
        }
    }
}
