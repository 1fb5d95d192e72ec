//! The JSON Schema of scene files, made from the types that read them.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::keys::agent::{AgentKeys, SettingKeys};
use crate::keys::obstacle::{ObstacleKeys, ShapeKeys};
use crate::keys::scene::SceneKeys;
use crate::keys::script::Command;
use crate::read::FORMAT;
use crate::record::catalogue::{COMMON, EVENTS, Holds};

type Properties = Map<String, Value>;

/// The JSON Schema (draft 7) of scene files, from which editors complete and check keys.
pub fn schema() -> String {
    let generator = &mut SchemaSettings::draft07().into_generator();
    let shape = properties::<ShapeKeys>(generator);
    let settings = properties::<SettingKeys>(generator);
    let mut agent = properties::<AgentKeys>(generator);
    agent.extend(shape.clone().into_iter().chain(settings.clone()));
    agent.extend(properties::<crate::vehicles::keys::VehicleKeys>(generator));
    let mut defaults = agent.clone();
    defaults.shift_remove("name");
    let mut agent = table("Someone who senses, or can be sensed.", agent);
    agent["required"] = json!(["name"]);
    let mut obstacle = properties::<ObstacleKeys>(generator);
    obstacle.extend(shape);

    let list = |items: Value| json!({ "type": "array", "items": items });
    let mut top = Properties::new();
    top.insert("format".into(), json!({ "description": "The version of the file format.", "const": FORMAT }));
    top.extend(properties::<SceneKeys>(generator));
    top.insert("defaults".into(), table("Keys for every agent. An agent's own override them.", defaults));
    top.insert("obstacle".into(), list(table("Something that stands in the world. It needs one shape.", obstacle)));
    top.insert("agent".into(), list(agent));
    top.insert("script".into(), list(command(generator, &settings)));
    top.insert("expect".into(), list(expectation()));

    let mut root = table("Units are metres, seconds and degrees. Axes are right-handed with Y up.", top);
    root["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    root["title"] = json!("Hulldown scene");
    root["definitions"] = generator.take_definitions(false).into();
    drop_nulls(&mut root);
    format!("{root:#}")
}

fn properties<T: JsonSchema>(generator: &mut SchemaGenerator) -> Properties {
    T::json_schema(generator).get("properties").and_then(Value::as_object).cloned().unwrap_or_default()
}

fn table(description: &str, properties: Properties) -> Value {
    json!({ "description": description, "type": "object", "properties": properties, "additionalProperties": false })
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

fn expectation() -> Value {
    let numbers =
        |count: usize| json!({ "type": "array", "items": { "type": "number" }, "minItems": count, "maxItems": count });
    let events: Vec<_> = EVENTS.iter().map(|(name, _)| name).collect();
    let mut keys = json!({
        "event": { "description": "Without one, the agent's status must match on every tick.", "enum": events },
        "at": { "description": "A time, or [from, to]. Default: the whole run.", "anyOf": [{ "type": "number" }, numbers(2)] },
        "count": { "description": "How many events must match. Default: at least one.", "type": "integer", "minimum": 0 },
        "tolerance": { "description": "How far numbers may differ. Default: 0.01.", "type": "number", "minimum": 0 },
    });
    for (name, holds) in EVENTS.iter().flat_map(|(_, fields)| *fields).chain(COMMON) {
        let form = match holds {
            Holds::Agents => json!({ "type": "array", "items": { "type": "string" } }),
            Holds::Word(words) => json!({ "enum": words() }),
            Holds::Number => json!({ "type": "number" }),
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
