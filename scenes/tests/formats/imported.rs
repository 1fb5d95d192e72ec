//! Holds an `AiWorld` that has imported a game's old file to every value in that file.
//!
//! Each function here takes the JSON that a release wrote, and says where in a save of the world each value belongs.

use std::time::Duration;

use hulldown::AiWorld;
use hulldown::composed::{ComposedBrain, State};
use hulldown::rapier3d::prelude::PhysicsWorld;
use hulldown_scenes::Simulation;
use serde_json::{Value, json};

use crate::compare::{assert_holds, assert_holds_all, brain_memory, to_json};

/// The mark, the version and the checksum of a save.
const HEADER_BYTES: usize = 20;
const SIMULATION_HEADER_BYTES: usize = 26;

/// The game's physics are those of the save.
pub(crate) fn physics(saved: &Simulation) -> PhysicsWorld {
    let world = saved.physics();
    PhysicsWorld {
        integration_parameters: world.integration_parameters,
        islands: world.islands.clone(),
        broad_phase: world.broad_phase.clone(),
        narrow_phase: world.narrow_phase.clone(),
        bodies: world.bodies.clone(),
        colliders: world.colliders.clone(),
        ..PhysicsWorld::default()
    }
}

/// A world with the brains of the save's scene, and nothing else.
pub(crate) fn empty_world(saved: &Simulation) -> AiWorld {
    let mut world = saved.world().clone();
    world.reset(&mut PhysicsWorld::new(), 0);
    world
}

/// What a save of the world holds beside its `Ai`.
pub(crate) fn stored_bodies(world: &AiWorld) -> Value {
    contents(&world.save().unwrap())["bodies"].take()
}

/// All that a save holds, as JSON.
pub(crate) fn contents(save: &[u8]) -> Value {
    unpacked(&save[HEADER_BYTES..])
}

/// The runner's own part of a simulation's save, and its world. The third part is rapier's.
pub(crate) fn simulation_contents(save: &[u8]) -> Value {
    let mut rest = &save[SIMULATION_HEADER_BYTES..];
    let mut section = || {
        let length = u64::from_le_bytes(rest.split_off(..8).unwrap().try_into().unwrap());
        rest.split_off(..length as usize).unwrap()
    };
    json!([unpacked(section()), contents(section())])
}

/// MessagePack as JSON, with any MessagePack inside it.
fn unpacked(mut bytes: &[u8]) -> Value {
    converted(rmpv::decode::read_value(&mut bytes).unwrap())
}

fn converted(value: rmpv::Value) -> Value {
    let key = |key: rmpv::Value| key.as_str().map_or_else(|| key.to_string(), str::to_owned);
    match value {
        rmpv::Value::Map(map) => map.into_iter().map(|(name, value)| (key(name), converted(value))).collect(),
        rmpv::Value::Array(list) => list.into_iter().map(converted).collect(),
        rmpv::Value::Binary(bytes) => unpacked(&bytes),
        rmpv::Value::String(text) => text.as_str().into(),
        rmpv::Value::Integer(number) => number.as_u64().map_or_else(|| number.as_i64().into(), Value::from),
        rmpv::Value::F32(number) => to_json(&number),
        rmpv::Value::F64(number) => number.into(),
        other => other.as_bool().into(),
    }
}

fn unpacked_list(bytes: &Value) -> Value {
    unpacked(&serde_json::from_value::<Vec<u8>>(bytes.clone()).unwrap())
}

/// Removes a field, which is null if it is not there.
fn take(object: &mut Value, key: &str) -> Value {
    object.as_object_mut().and_then(|object| object.remove(key)).unwrap_or_default()
}

/// Moves those of the fields that are there.
fn carry(from: &mut Value, keys: &[&str], to: &mut Value) {
    for key in keys.iter().filter(|key| from.get(**key).is_some()).collect::<Vec<_>>() {
        to[*key] = take(from, key);
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter().filter(|entry| !entry.is_null())
}

fn body_of<'a>(bodies: &'a Value, agent: &Value) -> &'a Value {
    list(&bodies["bodies"]).find(|body| body["agent"] == *agent).unwrap()
}

/// Every value of a stored `Ai`, but for what bodies remember, which [`assert_holds_memories`] checks.
pub(crate) fn assert_holds_ai(ai: &hulldown::Ai, stored: &Value) {
    let mut expected = stored.clone();
    let version = take(&mut expected, "version");
    for mind in expected["minds"]["minds"].as_array_mut().unwrap().iter_mut().filter(|mind| !mind.is_null()) {
        let mut memory = brain_memory(&mind[1]["memory"], "memory").unwrap();
        take(&mut memory, "crew");
        take(&mut memory, "words");
        let mut memory = memory.get("states").cloned().unwrap_or(memory);
        memory.get_mut("notebook").map(|notebook| take(notebook, "body"));
        mind[1]["memory"] = rmp_serde::to_vec_named(&memory).unwrap().into();
    }
    if version.is_null() { assert_holds(ai, &expected, "ai") } else { assert_holds_all(ai, &expected, "ai") }
}

/// Every value that the actions of tanks and people had stored. It gives how many bodies had any.
///
/// A memory is read only once a brain thinks. So each brain is replaced by one that does nothing, for a tick of no time.
pub(crate) fn assert_holds_memories(world: &AiWorld, physics: &PhysicsWorld, stored: &Value) -> usize {
    let (mut world, mut count) = (world.clone(), 0);
    for mind in list(&stored["minds"]["minds"]) {
        let idle: ComposedBrain = ComposedBrain::machine([State::new("idle")], []).unwrap();
        world.ai_mut().add_brain(mind[1]["brain"].as_str().unwrap(), idle);
    }
    world.after_physics(physics, Duration::ZERO);
    let (now, bodies) = (to_json(world.ai()), stored_bodies(&world));
    for (new, old) in list(&now["minds"]["minds"]).zip(list(&stored["minds"]["minds"])) {
        let mut memory = unpacked_list(&old[1]["memory"]);
        let expected = match list(&bodies["bodies"]).find(|body| body["agent"] == old[0]) {
            Some(body) if body["kind"] == "vehicle" => {
                // A built-in brain had a crew of its own, and a scene's brain had one for its words.
                let crew = if memory["crew"].is_null() { "words" } else { "crew" };
                tank_memory(memory[crew]["memory"].take())
            }
            Some(_) => person_memory(unpacked_list(&memory["notebook"]["body"])),
            None => continue,
        };
        let found = unpacked_list(&unpacked_list(&new[1]["memory"])["notebook"]["body"]);
        assert_holds_all(&found, &expected, &format!("what agent {} remembers", old[0]));
        count += 1;
    }
    count
}

/// The one noise that a body remembered is now the first of its leads.
fn leads(noise: &Value) -> Value {
    noise.as_array().map(|noise| json!({ "place": noise[0], "until": noise[1] })).into_iter().collect()
}

fn tank_memory(mut own: Value) -> Value {
    let mut shared = json!({ "place": take(&mut own, "best_place"), "next_point": take(&mut own["roaming"], "next") });
    carry(&mut own["driver"], &["trip", "refusals", "log"], &mut shared["journey"]);
    // A refusal now says how far round its goal it holds.
    for refusal in shared["journey"]["refusals"].as_array_mut().unwrap() {
        refusal.as_array_mut().unwrap().push(5.0.into());
    }
    carry(&mut own["roaming"], &["heard"], &mut shared);
    shared["leads"] = leads(&take(&mut own["roaming"], "noise"));
    carry(&mut own, &["hit"], &mut shared);
    let search = own["roaming"]["search"].take();
    shared["visited"] = search[0].clone();
    own["roaming"]["search"] = search[1].clone();
    // Nothing read the first, and each tick works the others out anew.
    take(&mut own, "is_out");
    take(&mut own, "noted");
    take(&mut own, "standing");
    json!({ "shared": shared, "own": own })
}

fn person_memory(mut old: Value) -> Value {
    let mut shared = json!({ "place": take(&mut old, "errand"), "journey": { "trip": null } });
    carry(&mut old, &["swerve", "is_ducking", "circles_right", "turned_back"], &mut shared["walker"]);
    carry(&mut old, &["next_point", "pause", "heard", "visited"], &mut shared);
    shared["leads"] = leads(&old["noise"]);
    let refused = old["refused"].as_array().map(|refused| json!([refused[0], refused[1], 0.5]));
    shared["journey"]["refusals"] = refused.into_iter().collect();
    if let trip @ Value::Object(_) = &old["trip"] {
        let points = trip["points"].as_array().unwrap();
        let links = list(&trip["links"]).map(|end| points.len() as u64 - 1 - end.as_u64().unwrap());
        let ahead = points[trip["next"].as_u64().unwrap() as usize..].iter().rev();
        shared["journey"]["trip"] = json!({
            "goal": trip["goal"],
            "corners": ahead.collect::<Vec<_>>(),
            "links": links.collect::<Vec<_>>(),
            "complete": trip["status"] == "complete",
            "nearest": [trip["least_left"], trip["progressed"]],
            "planned_for": trip["revision"],
            "search": trip["search"],
        });
    }
    json!({ "shared": shared })
}

/// Every value of a stored `Fleet`. Health is the `Ai`'s, gravity is the physics', and a shell's shooter follows from its `by`.
pub(crate) fn assert_holds_fleet(bodies: &Value, fleet: &Value) {
    assert_holds_headquarters(bodies, &fleet["headquarters"], false);
    for mut unit in list(&fleet["units"]).cloned() {
        let (agent, parts) = (take(&mut unit, "agent"), take(&mut unit, "parts"));
        take(&mut unit, "health");
        let expected = json!({
            "parts": [parts["hull"], parts["turret"], parts["barrel"]],
            "settings": take(&mut unit, "vehicle"),
            "manual_orders": take(&mut unit, "by_hand"),
            "state": unit,
        });
        assert_holds_all(body_of(bodies, &agent), &expected, &format!("vehicle {agent}"));
    }
    let mut shots =
        json!({ "shells": fleet["shells"], "impacts": fleet["impacts"], "recent_impacts": fleet["bursts"] });
    remove_everywhere(&mut shots, "shooter");
    assert_holds_all(bodies, &shots, "fleet");
}

fn remove_everywhere(value: &mut Value, key: &str) {
    take(value, key);
    match value {
        Value::Array(list) => list.iter_mut().for_each(|entry| remove_everywhere(entry, key)),
        Value::Object(object) => object.values_mut().for_each(|entry| remove_everywhere(entry, key)),
        _ => {}
    }
}

pub(crate) fn assert_holds_headquarters(bodies: &Value, headquarters: &Value, is_moved_by_game: bool) {
    for (agent, mut briefing) in headquarters["briefings"].as_object().unwrap().clone() {
        let mut settings = take(&mut briefing, "vehicle");
        carry(&mut briefing, &["hiding", "reaction", "formation"], &mut settings["crew"]);
        take(&mut briefing, "gravity");
        briefing["task"] = json!({ "patrol": take(&mut briefing, "patrol") });
        briefing["health"] = json!({ "greatest": settings["health"] });
        briefing["settings"] = settings;
        briefing["is_moved_by_game"] = is_moved_by_game.into();
        assert_holds_all(body_of(bodies, &agent.parse().unwrap()), &briefing, &format!("briefing {agent}"));
    }
    let mut expected = json!({});
    carry(&mut headquarters.clone(), &["parked", "stops"], &mut expected);
    assert_holds_all(&bodies["navigation"], &expected, "headquarters");
    assert_holds_navigation(bodies, &headquarters["navigation"]);
}

pub(crate) fn assert_holds_navigation(bodies: &Value, navigation: &Value) {
    let (mut ground, mut expected) = (navigation.clone(), json!({}));
    take(&mut ground, "version");
    carry(&mut ground, &["level", "slicing"], &mut expected);
    for size in ground["sizes"].as_array_mut().unwrap() {
        size["radius"] = (take(size, "cell").as_f64().unwrap() * 4.0).into();
    }
    expected["vehicles"] = ground;
    assert_holds_all(&bodies["navigation"], &expected, "navigation");
}

/// Every value of a stored `Crowd`, but for health, which is the `Ai`'s.
pub(crate) fn assert_holds_crowd(bodies: &Value, crowd: &Value) {
    assert_holds_directions(bodies, &crowd["directions"], false);
    for mut person in list(&crowd["people"]).cloned() {
        let agent = take(&mut person, "agent");
        take(&mut person, "health");
        let expected = json!({
            "parts": [take(&mut person, "body"), take(&mut person, "head")],
            "settings": take(&mut person, "character"),
            "manual_orders": take(&mut person, "manual_orders"),
            "state": person,
        });
        assert_holds_all(body_of(bodies, &agent), &expected, &format!("person {agent}"));
    }
}

pub(crate) fn assert_holds_directions(bodies: &Value, directions: &Value, is_moved_by_game: bool) {
    for task in list(&directions["tasks"]) {
        let mut expected = task[1]["assignment"].clone();
        expected["settings"] = take(&mut expected, "character");
        expected["health"] = json!({ "greatest": take(&mut expected, "health") });
        expected["task"] = json!({ "patrol": take(&mut expected, "patrol") });
        expected["post"] = task[1]["post"].clone();
        expected["is_moved_by_game"] = is_moved_by_game.into();
        assert_holds_all(body_of(bodies, &task[0]), &expected, &format!("task {}", task[0]));
    }
    let mut maps = directions["maps"].clone();
    // The one level also has the obstacles that only vehicles knew of.
    for obstacle in list(&take(&mut maps["level"], "obstacles")) {
        assert!(list(&bodies["navigation"]["level"]["obstacles"]).any(|it| it == obstacle), "{obstacle}");
    }
    let expected = json!({ "level": take(&mut maps, "level"), "others": maps, "searches": directions["searches"] });
    assert_holds_all(&bodies["navigation"], &expected, "directions");
}
