//! The JSON Schemas of scene files and profile files, made from what reads them.

use hulldown::declared::Declared;

use hulldown::Movement;
use hulldown::bodies::{Combat, Slicing};
use hulldown::characters::Character;
use hulldown::declared::Holds;
use hulldown::vehicles::{Crew, Gun, Vehicle};
use hulldown::{Agent, Clue, Light, Pool, ThreatSettings};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::declared::{self, table_schema as table};
use super::includes::FORMAT;
use super::keys::agent::{AgentKeys, SettingKeys, TargetKeys};
use super::keys::obstacle::{ObstacleKeys, ShapeKeys};
use super::keys::rig::{PartKeys, RigKeys};
use super::keys::scene::{DefinedKeys, PoolKeys, SceneKeys};
use super::keys::scenery::{ClueKeys, LightKeys};
use super::keys::script::Command;
use super::keys::threat::{PresetKeys, ThreatKeys};
use super::keys::vehicle::VehicleKeys;
use super::scene::audit_expectation::AuditKeys;
use super::scene::waves::{self, WaveKeys};
use super::scene::wins::Win;
use super::status::{COMMON, record_kinds};

type Properties = Map<String, Value>;

/// The JSON Schema (draft 7) of scene files, from which editors complete and check keys.
pub fn schema() -> String {
    let generator = &mut SchemaSettings::draft07().into_generator();
    let agent = agent(generator);
    let mut defaults = agent.clone();
    defaults.shift_remove("name");
    let obstacle = joined([properties::<ObstacleKeys>(generator), properties::<ShapeKeys>(generator)]);
    let pool = joined([properties::<PoolKeys>(generator), declared_by::<Pool>()]);
    let settings = settings(generator);

    let mut top = joined([of_profiles(generator), properties::<SceneKeys>(generator)]);
    top.insert("pool".into(), table("Roles and re-evaluation.", pool));
    let slicing =
        table("How much work navigation may do in one tick. With false, there is no limit.", declared_by::<Slicing>());
    top.insert("navigation".into(), json!({ "anyOf": [slicing, { "const": false }] }));
    top.insert("threat".into(), threat(generator));
    top.insert("defaults".into(), table("Keys for every agent. An agent's own override them.", defaults));
    top.insert("obstacle".into(), list(table("Something that stands in the world. It needs one shape.", obstacle)));
    let agent = joined([agent, rig(generator)]);
    top.insert("agent".into(), list(named(table("Someone who senses, or can be sensed.", agent))));
    let light = joined([properties::<LightKeys>(generator), declared_by::<Light>()]);
    top.insert("light".into(), list(table("A lamp, a spot, a torch that an agent carries, or a sun.", light)));
    let clue = joined([properties::<ClueKeys>(generator), declared_by::<Clue>()]);
    let mut clue = table("Something to be noticed by sight. It is one point, with no body.", clue);
    clue["required"] = json!(["tag"]);
    top.insert("clue".into(), list(clue));
    let mut commands = command(generator, &settings);
    if let Some(kinds) = commands["oneOf"].as_array_mut() {
        kinds.push(wave(generator));
    }
    top.insert("script".into(), list(commands));
    top.insert("win".into(), list(Win::json_schema(generator).to_value()));
    let audit = table("What an audit of the level must find.", properties::<AuditKeys>(generator));
    top.insert("expect".into(), list(json!({ "anyOf": [expectation(), audit] })));
    whole("Hulldown scene", top, generator)
}

/// The same for profile files.
pub fn profile_schema() -> String {
    let generator = &mut SchemaSettings::draft07().into_generator();
    whole("Hulldown profile", of_profiles(generator), generator)
}

fn whole(title: &str, top: Properties, generator: &mut SchemaGenerator) -> String {
    let mut root = table("Units are metres, seconds and degrees. Axes are right-handed with Y up.", top);
    root["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    root["title"] = json!(title);
    root["definitions"] = generator.take_definitions(false).into();
    drop_nulls(&mut root);
    format!("{root:#}")
}

fn of_profiles(generator: &mut SchemaGenerator) -> Properties {
    let (text, mut kind) = (json!({ "type": "string" }), agent(generator));
    kind.shift_remove("kind");
    kind.insert("extends".into(), json!({ "description": "The kind whose keys it starts from.", "type": "string" }));
    let mut top = Properties::new();
    top.insert("format".into(), json!({ "description": "The version of the file format.", "const": FORMAT }));
    let include = "Profile files whose kinds, brains and selectors it uses, relative to this file.";
    top.insert("include".into(), json!({ "description": include, "anyOf": [list(text.clone()), text] }));
    top.insert("kind".into(), list(named(table("Keys for the agents of one kind.", kind))));
    joined([top, properties::<DefinedKeys>(generator)])
}

fn settings(generator: &mut SchemaGenerator) -> Properties {
    let mut settings = joined([properties::<SettingKeys>(generator), declared_by::<Agent>()]);
    if let Some(target) = settings["target"]["anyOf"][0]["properties"].as_object_mut() {
        target.extend(properties::<TargetKeys>(generator));
    }
    settings
}

fn agent(generator: &mut SchemaGenerator) -> Properties {
    let mut movement = declared_by::<Movement>();
    let of_role = table("What it changes while it holds the role of that name.", movement.clone());
    movement.insert("roles".into(), json!({ "type": "object", "additionalProperties": of_role }));
    let parts = [
        (
            "chassis",
            "Changes its vehicle's size and engine. The defaults given are a tank's.",
            declared_by::<Vehicle>(),
        ),
        ("character", "Makes it a person on foot, with this size, pace and weapon.", declared_by::<Character>()),
        ("gun", "Changes its vehicle's gun. The defaults given are a tank's.", declared_by::<Gun>()),
        ("movement", "How it moves while it fights. Default: as suits its brain.", movement),
    ];
    let or_false =
        |(key, about, keys): (&str, _, _)| (key.into(), json!({ "anyOf": [table(about, keys), { "const": false }] }));
    joined([
        properties::<AgentKeys>(generator),
        properties::<ShapeKeys>(generator),
        settings(generator),
        properties::<VehicleKeys>(generator),
        declared_by::<Crew>(),
        declared_by::<Combat>(),
        parts.into_iter().map(or_false).collect(),
    ])
}

/// The keys of an agent that neither a kind nor `defaults` can give.
fn rig(generator: &mut SchemaGenerator) -> Properties {
    let part = joined([properties::<ShapeKeys>(generator), properties::<PartKeys>(generator)]);
    let mut keys = properties::<RigKeys>(generator);
    keys.insert("parts".into(), list(table("A further shape of a scripted agent.", part)));
    keys
}

fn threat(generator: &mut SchemaGenerator) -> Value {
    let preset =
        table("Named settings.", joined([properties::<PresetKeys>(generator), declared_by::<ThreatSettings>()]));
    let mut keys = joined([properties::<ThreatKeys>(generator), declared_by::<ThreatSettings>()]);
    keys.insert("presets".into(), json!({ "type": "object", "additionalProperties": preset }));
    table("The threat tables of the instance \"default\", with presets and hooks for every instance.", keys)
}

fn properties<T: JsonSchema>(generator: &mut SchemaGenerator) -> Properties {
    T::json_schema(generator).get("properties").and_then(Value::as_object).cloned().unwrap_or_default()
}

fn declared_by<T: Declared>() -> Properties {
    declared::properties(T::table())
}

fn joined<const N: usize>(parts: [Properties; N]) -> Properties {
    parts.into_iter().flatten().collect()
}

fn list(items: Value) -> Value {
    json!({ "type": "array", "items": items })
}

fn named(mut table: Value) -> Value {
    table["required"] = json!(["name"]);
    table
}

fn command(generator: &mut SchemaGenerator, settings: &Properties) -> Value {
    let mut schema = Command::json_schema(generator).to_value();
    let kinds = schema["oneOf"].as_array_mut().into_iter().flatten();
    for keys in kinds.filter_map(|kind| kind["properties"].as_object_mut()) {
        let at = json!({ "description": "When, in seconds. Default: 0.", "type": "number", "minimum": 0 });
        keys.insert("at".into(), at);
        if keys["do"]["const"] == "set" {
            keys.extend(settings.clone());
        }
    }
    schema
}

fn wave(generator: &mut SchemaGenerator) -> Value {
    let mut keys = joined([agent(generator), rig(generator), properties::<WaveKeys>(generator)]);
    keys.shift_remove("spawn_at");
    keys.insert("do".into(), json!({ "type": "string", "const": waves::VERB }));
    let mut wave = table("Spawns a wave of agents. The times of a `path` count from each agent's spawn.", keys);
    wave["required"] = json!(["do"]);
    wave
}

fn expectation() -> Value {
    let numbers =
        |count: usize| json!({ "type": "array", "items": { "type": "number" }, "minItems": count, "maxItems": count });
    let events: Vec<_> = record_kinds().map(|kind| kind.name).collect();
    let mut keys = json!({
        "event": { "description": "Without one, the agent's status must match on every tick.", "enum": events },
        "at": { "description": "A time, or [from, to]. Default: the whole run.", "anyOf": [{ "type": "number" }, numbers(2)] },
        "count": { "description": "How many events must match. Default: at least one.", "type": "integer", "minimum": 0 },
        "tolerance": { "description": "How far numbers may differ. Default: 0.01.", "type": "number", "minimum": 0 },
    });
    for (name, holds) in record_kinds().flat_map(|kind| &kind.fields).chain(&COMMON) {
        let form = match holds {
            Holds::Agents => json!({ "type": "array", "items": { "type": "string" } }),
            Holds::Word(words) => json!({ "enum": words }),
            Holds::Number => json!({ "type": "number" }),
            Holds::Numbers => list(json!({ "type": "number" })),
            Holds::Point => numbers(3),
            Holds::Bool => json!({ "type": "boolean" }),
            Holds::Result => json!({ "type": "object" }),
            _ => json!({ "type": "string" }),
        };
        let mut forms = keys[name]["anyOf"].as_array().cloned().unwrap_or_else(|| vec![json!({ "const": false })]);
        if !forms.contains(&form) {
            forms.push(form);
        }
        keys[name] = json!({ "anyOf": forms });
    }
    table(
        "What must happen. Each field must equal the event's; false also matches none.",
        keys.as_object().cloned().unwrap_or_default(),
    )
}

/// TOML has no null: a key that is optional is simply left out.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Array(items) => {
            items.retain(|item| !(item.is_null() || item == "null" || *item == json!({ "type": "null" })));
            items.iter_mut().for_each(drop_nulls);
        }
        Value::Object(entries) => {
            entries.retain(|_, entry| !entry.is_null());
            entries.values_mut().for_each(drop_nulls);
        }
        _ => {}
    }
}
