//! The schema and the manual describe what the reader takes.

use serde_json::Value;

use crate::{project, scenes_in};

/// The part of JSON Schema that ours uses.
fn fits(value: &Value, schema: &Value, root: &Value) -> bool {
    let Some(rules) = schema.as_object() else { return schema == true };
    let list = |rule: &Value| rule.as_array().cloned().unwrap_or_else(|| vec![rule.clone()]);
    let is = |kind: &Value| match kind.as_str().unwrap_or_default() {
        "object" => value.is_object(),
        "array" => value.is_array(),
        "string" => value.is_string(),
        "boolean" => value.is_boolean(),
        "integer" => value.is_i64(),
        kind => kind == "number" && value.is_number(),
    };
    let entries = || value.as_object().into_iter().flatten();
    rules.iter().all(|(keyword, rule)| match keyword.as_str() {
        "$ref" => rule.as_str().and_then(|to| root.pointer(&to[1..])).is_some_and(|schema| fits(value, schema, root)),
        "type" => list(rule).iter().any(is),
        "const" => value == rule,
        "enum" => list(rule).contains(value),
        "anyOf" | "oneOf" => list(rule).iter().any(|schema| fits(value, schema, root)),
        "allOf" => list(rule).iter().all(|schema| fits(value, schema, root)),
        "items" => value.as_array().into_iter().flatten().all(|item| fits(item, rule, root)),
        "minimum" => !value.is_number() || value.as_f64() >= rule.as_f64(),
        "maximum" => !value.is_number() || value.as_f64() <= rule.as_f64(),
        "required" => list(rule).iter().all(|key| entries().any(|(given, _)| key == given)),
        "properties" => entries().all(|(key, entry)| rule.get(key).is_none_or(|schema| fits(entry, schema, root))),
        "additionalProperties" => {
            entries().all(|(key, entry)| schema["properties"].get(key).is_some() || fits(entry, rule, root))
        }
        _ => true,
    })
}

fn schema() -> Value {
    serde_json::from_str(&hulldown_scenes::schema()).expect("the schema is JSON")
}

fn schema_takes(schema: &Value, text: &str) -> bool {
    fits(&toml::from_str(text).expect(text), schema, schema)
}

#[test]
fn the_schema_takes_every_scene_that_the_reader_does() {
    let built_in = hulldown_scenes::BuiltIn::all().iter().map(|built_in| built_in.scene().unwrap());
    let files = ["pipeline", "targeting", "rules", "perception"]
        .map(|folder| scenes_in(&format!("tests/conformance/{folder}")));
    let schema = schema();
    for scene in files.into_iter().flatten().chain(built_in) {
        // JSON cannot hold NaN.
        assert!(schema_takes(&schema, &scene.text().replace("= nan", "= 0")), "{}", scene.name());
    }
}

#[test]
fn the_schema_refuses_what_the_reader_does() {
    let texts = [
        "agent = [{ team = 1 }]",
        "agent = [{ name = 'a', sight = { rnage = 1 } }]",
        "agent = [{ name = 'a', sight = { fov = 400 } }]",
        "defaults.target.selector = { aware = 'lost', then = 'nearest' }",
        "script = [{ do = 'move', agent = 'a' }]",
        "script = [{ do = 'threat', op = 'evade', foe = 'a' }]",
        "expect = [{ event = 'sighted' }]",
    ];
    let schema = schema();
    for text in texts {
        assert!(!schema_takes(&schema, text) && !crate::refusal(text).is_empty(), "{text}");
    }
}

#[test]
fn the_schema_of_profiles_takes_kinds_and_no_agents() {
    let schema = serde_json::from_str(&hulldown_scenes::profile_schema()).unwrap();
    assert!(schema_takes(&schema, include_str!("../../../profiles/examples/guards.toml")));
    assert!(!schema_takes(&schema, "agent = []") && !schema_takes(&schema, "kind = [{ name = 'a', sight.fov = 400 }]"));
}

#[test]
fn the_manual_names_every_key_command_and_event() {
    fn collect(schema: &Value, words: &mut Vec<String>) {
        words.extend(schema["properties"].as_object().into_iter().flatten().map(|(key, _)| key.clone()));
        words.extend(schema["properties"]["do"]["const"].as_str().map(str::to_owned));
        words.extend(
            schema["properties"]["event"]["enum"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(Value::as_str)
                .map(str::to_owned),
        );
        let parts =
            schema.as_array().into_iter().flatten().chain(schema.as_object().into_iter().flat_map(|map| map.values()));
        parts.for_each(|part| collect(part, words));
    }

    let mut keys = Vec::new();
    collect(&schema(), &mut keys);
    let pages = std::fs::read_dir(project("docs")).unwrap().flatten();
    let manual: String = pages.filter_map(|page| std::fs::read_to_string(page.path()).ok()).collect();
    let words: Vec<&str> = manual.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    keys.retain(|key| !words.contains(&key.as_str()));
    assert_eq!(keys, [""; 0]);
}

#[test]
fn every_toml_snippet_in_the_manual_loads_and_holds() {
    let mut count = 0;
    for page in
        std::fs::read_dir(project("docs")).unwrap().flatten().map(|entry| entry.path()).filter(|path| path.is_file())
    {
        let text = std::fs::read_to_string(&page).unwrap();
        let snippets = text.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
        for snippet in snippets.filter(|snippet| !snippet.contains("dependencies]")) {
            // Meshes that a snippet names are looked for among the samples.
            let scene = hulldown_scenes::Scene::parse(snippet, project("tests/formats/snippet.toml"));
            let scene = scene.unwrap_or_else(|error| panic!("{}: {error}\n{snippet}", page.display()));
            if scene.expectation_count() > 0 {
                crate::assert_holds(&scene);
            }
            count += 1;
        }
    }
    assert!(count > 3);
}
