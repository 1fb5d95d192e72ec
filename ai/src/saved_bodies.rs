//! The migration of brains' memories from version 2 of an `Ai`.
//!
//! There a tank's crew was the memory of its brain's words, or stood beside the states of a built-in brain, and a person's
//! memory had no shared part. Both now go into the body's memory, under a name by which `hulldown-bodies` knows their form.

use rmpv::Value;

type Map = Vec<(Value, Value)>;

/// `None` for a memory that stays as it is.
pub(crate) fn upgraded(bytes: &[u8]) -> Option<Vec<u8>> {
    let Value::Map(mut memory) = decoded(bytes)? else { return None };
    let crew = if let Some(crew) = get(&memory, "crew").and_then(crew_memory).cloned() {
        // Version 1 has only a `machine`, which a composed brain's memory has under the same name.
        memory = get(&memory, "states").and_then(Value::as_map).cloned().unwrap_or(memory);
        Some(crew)
    } else {
        let words = get(&memory, "activities").and(get(&memory, "words"))?.clone();
        if crew_memory(&words).is_some() {
            set(&mut memory, "words", Value::Nil);
        }
        let fields = words.as_map().into_iter().flatten().map(|(_, field)| field);
        [&words].into_iter().chain(fields).find_map(crew_memory).cloned()
    };
    let mut notebook = get(&memory, "notebook").and_then(Value::as_map).cloned().unwrap_or_default();
    let stored = get(&notebook, "body").and_then(Value::as_array).into_iter().flatten();
    let person = decoded(&stored.filter_map(|byte| byte.as_u64()?.try_into().ok()).collect::<Vec<u8>>());
    // Every agent under a scene's brain had a crew, but only a tank's has ever noted a tick.
    let body = match (person, crew.filter(|crew| !crew["noted"].is_nil())) {
        (Some(person), _) => vec![("person".into(), person)],
        (None, Some(crew)) => vec![("tank".into(), crew.clone()), ("own".into(), crew)],
        (None, None) => return encoded(memory),
    };
    set(&mut notebook, "body", encoded(body)?.into_iter().map(Value::from).collect());
    set(&mut memory, "notebook", Value::Map(notebook));
    encoded(memory)
}

fn crew_memory(crew: &Value) -> Option<&Value> {
    Some(&crew["memory"]).filter(|memory| memory["driver"].is_map())
}

fn get<'a>(map: &'a Map, key: &str) -> Option<&'a Value> {
    map.iter().find(|(own, _)| own.as_str() == Some(key)).map(|(_, value)| value)
}

fn set(map: &mut Map, key: &str, value: Value) {
    map.retain(|(own, _)| own.as_str() != Some(key));
    map.push((key.into(), value));
}

fn decoded(mut bytes: &[u8]) -> Option<Value> {
    rmpv::decode::read_value_with_max_depth(&mut bytes, 256).ok()
}

fn encoded(map: Map) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, &Value::Map(map)).ok().map(|()| bytes)
}
