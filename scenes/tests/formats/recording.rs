//! A recording with every kind of event of version 1.

use std::collections::{BTreeMap, BTreeSet};

use hulldown::Record;
use hulldown::record::Recording;
use hulldown::{Frame, Why};

use crate::compare::{EVENTS, assert_holds, assert_same_events, frame_with_noises};
use crate::{json, json_lines, sample};

pub(crate) fn frames() -> Vec<Frame> {
    let mut recording = Recording::open(sample("events-1.mcap")).unwrap();
    assert!(recording.is_complete());
    (0..recording.len()).map(|index| recording.frame(index).unwrap()).collect()
}

#[test]
fn it_holds_every_kind_of_event() {
    let frames = frames();
    let names: BTreeMap<_, _> = frames.iter().flat_map(|it| &it.agents).map(|it| (it.id, it.name())).collect();
    let record = |frame: &Frame, event| {
        Record::new(event, frame.tick, frame.time.as_secs_f64(), &|agent| names[&agent].to_string())
    };
    let records: Vec<_> = frames.iter().flat_map(|it| it.events.iter().map(move |event| record(it, event))).collect();
    assert_eq!(records.iter().map(Record::event).collect::<BTreeSet<_>>(), EVENTS.into());
    assert_same_events(&records, &json_lines("events-1.jsonl"), "events-1");
}

#[test]
fn a_frame_keeps_every_stored_field_and_explains_itself() {
    let frame = &frames()[20];
    assert_holds(&frame_with_noises(frame), &json("events-1.frame.json"), "frame");
    let [guard, fox] = ["guard", "fox"].map(|name| frame.agent_named(name).unwrap().id);
    assert_eq!(Why::new(frame, guard, fox).unwrap().brief, "blocked by barn");
    assert_eq!(Vec::from_iter(frame.sounds.iter().map(|it| it.sound.loudness)), [2.0]);
}
