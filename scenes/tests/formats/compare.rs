//! Holds what is written today to what a release wrote. A renamed field would otherwise quietly take its default.

use serde::Serialize;
use serde_json::Value;

/// Fields of version 1 that are no longer stored as they were. Each is built again on load, or read by a migration
/// whose result another test asserts.
const MIGRATED: &[&str] = &[
    // Indices.
    "handlers.rolls",
    "handlers.loads",
    // States and choices, which version 1 counts by their place.
    "machine",
    "memory.active",
    "memory.requested",
    "activities",
    "thinker",
];

/// The events of version 1. Later kinds may come between them.
pub(crate) const EVENTS: [&str; 23] = [
    "awareness_changed",
    "died",
    "fired",
    "heard",
    "hit",
    "lose_timer_started",
    "marked",
    "orphaned",
    "registered",
    "role_changed",
    "seen",
    "stare_completed",
    "stare_level",
    "state_changed",
    "target_found",
    "target_lost",
    "target_regained",
    "threat_changed",
    "threat_created",
    "threat_refused",
    "threat_removed",
    "unregistered",
    "unseen",
];

/// By way of text, so that an `f32` has the digits that it has in a file.
pub(crate) fn to_json(value: &impl Serialize) -> Value {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// A frame as JSON, with the list `noises` that releases stored made again from its `sounds`.
pub(crate) fn frame_with_noises(frame: &hulldown::Frame) -> Value {
    #[derive(Serialize)]
    struct Ripple {
        maker: hulldown::AgentId,
        time: std::time::Duration,
        position: Option<hulldown::Vec3>,
        reach: f32,
    }
    let ripples = frame.sounds.iter().filter_map(|it| {
        Some(Ripple { maker: it.sound.maker?, time: it.time, position: it.sound.position, reach: it.reach })
    });
    let mut json = to_json(frame);
    json["noises"] = to_json(&Vec::from_iter(ripples));
    json
}

/// Panics unless all that `old` holds is in `new`, which may have more fields. Fields that version 1 stored otherwise are passed over.
pub(crate) fn assert_holds(new: &impl Serialize, old: &Value, place: &str) {
    assert_holds_but(MIGRATED, new, old, place);
}

/// The same for later versions, of which no field is migrated.
pub(crate) fn assert_holds_all(new: &impl Serialize, old: &Value, place: &str) {
    assert_holds_but(&[], new, old, place);
}

fn assert_holds_but(migrated: &[&str], new: &impl Serialize, old: &Value, place: &str) {
    let mut found = Vec::new();
    differences(&to_json(new), old, place, Leeway { migrated, tolerance: 0.0 }, &mut found);
    assert!(found.is_empty(), "{} stored values are lost:\n{}", found.len(), found[..found.len().min(20)].join("\n"));
}

#[derive(Clone, Copy)]
struct Leeway<'a> {
    migrated: &'a [&'a str],
    tolerance: f64,
}

/// Panics unless the events are the released ones, but for new kinds, new fields and the last digits of numbers.
pub(crate) fn assert_same_events<T: Serialize>(new: &[T], old: &[Value], place: &str) {
    let is_released = |event: &Value| EVENTS.iter().any(|name| event["event"] == *name);
    let new: Vec<_> = new.iter().map(to_json).filter(is_released).collect();
    for (new, old) in new.iter().zip(old) {
        let mut found = Vec::new();
        differences(new, old, "", Leeway { migrated: &[], tolerance: 1e-3 }, &mut found);
        assert!(found.is_empty(), "{place}: the release gave\n{old}\nand this gives\n{new}");
    }
    assert_eq!((new.get(old.len()), old.get(new.len())), (None, None), "{place}: an event more, or one fewer");
}

fn differences(new: &Value, old: &Value, place: &str, leeway: Leeway<'_>, found: &mut Vec<String>) {
    let Leeway { migrated, tolerance } = leeway;
    if migrated.iter().any(|field| place.strip_suffix(field).is_some_and(|rest| rest.ends_with('.'))) {
        return;
    }
    if let Some((new, old)) = brain_memory(new, place).zip(brain_memory(old, place)) {
        return differences(&new, &old, place, leeway, found);
    }
    match (new, old) {
        (Value::Object(_), Value::Object(old)) => {
            old.iter().for_each(|(key, old)| differences(&new[key], old, &format!("{place}.{key}"), leeway, found));
        }
        // Empty slots at the end of a map of agents hold nothing.
        (Value::Array(new), Value::Array(old))
            if old.get(new.len()..).is_some_and(|rest| rest.iter().all(Value::is_null)) =>
        {
            for (index, (new, old)) in new.iter().zip(old).enumerate() {
                differences(new, old, &format!("{place}[{index}]"), leeway, found);
            }
        }
        _ if new == old => {}
        _ if tolerance > 0.0 && new.as_f64().zip(old.as_f64()).is_some_and(|(a, b)| (a - b).abs() <= tolerance) => {}
        _ => found.push(format!("{place}: was {old}, is {new}")),
    }
}

/// A brain's memory is MessagePack in any format, which JSON has as a list of bytes.
pub(crate) fn brain_memory(value: &Value, place: &str) -> Option<Value> {
    let bytes: Vec<u8> = place.ends_with("memory").then(|| serde_json::from_value(value.clone()).ok())??;
    rmp_serde::from_slice(&bytes).ok()
}

#[test]
#[should_panic(expected = "ai.agents[0].since: was 5, is null")]
fn a_renamed_field_is_found() {
    let (new, old) =
        (serde_json::json!({ "agents": [{ "start": 5 }] }), serde_json::json!({ "agents": [{ "since": 5 }] }));
    assert_holds(&new, &old, "ai");
}
