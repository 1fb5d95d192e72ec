//! Reading the keys that a struct of settings declares, and describing them in the schema.

use hulldown::declared::{Key, Kind, Setting, Table, Unit, Value};
use serde::de::Error as _;
use serde_json::{Map, Value as Json, json};

use super::document::{Node, Problem};
use super::keys::numbers::{Point, within};
use crate::{limits, spelling};

/// Refuses a key of `node` that is neither declared nor among `others`.
pub fn allow_only(node: &Node, table: &Table, others: &[&[&str]]) -> Result<(), Problem> {
    let declared: Vec<_> = table.settings.iter().map(|setting| setting.name).collect();
    node.allow_only(&[others, &[&declared]].concat())
}

/// Takes the declared keys out of `node`, and reads them.
pub fn take(node: &mut Node, table: &Table) -> Result<Value, Problem> {
    let values = given(node, table)?;
    table.settings.iter().for_each(|setting| drop(node.take(setting.name)));
    Ok(values)
}

/// Reads a table that has no other keys than the declared ones and `others`, and leaves those in it.
pub fn take_with(node: &mut Node, table: &Table, others: &[&str]) -> Result<Value, Problem> {
    node.expect_table()?;
    allow_only(node, table, &[others])?;
    take(node, table)
}

fn given(node: &Node, table: &Table) -> Result<Value, Problem> {
    let entries = node.entries().iter().filter_map(|entry| Some((table.get(&entry.key)?, &entry.node)));
    let values = entries.map(|(Setting { name, kind, key, .. }, node)| {
        let value = value(node, kind, key).and_then(|value| match key.also.and_then(|refuse| refuse(&value)) {
            Some(cause) => Err(Problem::custom(cause)),
            None => Ok(value),
        });
        Ok((*name, value.map_err(|problem| problem.or_at(node.span).under(name))?))
    });
    values.collect::<Result<_, _>>().map(Value::Table)
}

fn value(node: &Node, kind: &Kind, key: &Key) -> Result<Value, Problem> {
    let refusal = |cause: String| Problem::custom(cause).or_at(node.span);
    let in_range = |number: f64| {
        let (low, high, unit) = range(key);
        within(number, low, high, unit).map(Value::Number).map_err(refusal)
    };
    match kind {
        Kind::Optional(inner) if node.is_false() && !matches!(**inner, Kind::Bool) => Ok(Value::Absent),
        Kind::Optional(inner) => value(node, inner, key),
        Kind::Bool => node.read().map(Value::Bool),
        Kind::Number => in_range(node.read()?),
        Kind::Whole(255) => in_range(node.read::<u8>()?.into()),
        Kind::Whole(_) => in_range(node.read::<u32>()?.into()),
        Kind::Point => Ok(Value::Point(node.read::<Point>()?.0)),
        Kind::Pair => node.read::<[f64; 2]>()?.into_iter().map(in_range).collect::<Result<_, _>>().map(Value::List),
        Kind::Text => Ok(Value::Text(node.read::<String>()?.into())),
        Kind::Word(words) => {
            let (word, words) = (node.read::<String>()?, words.iter().copied());
            let known = spelling::keyword(&word, words.clone()).map(|word| Value::Text(word.into()));
            known.ok_or_else(|| refusal(spelling::unknown("value", &word, words)))
        }
        Kind::List(inner) => {
            let items = node.expect_list()?;
            key.refuse_entries(items.len()).map_or(Ok(()), |cause| Err(refusal(cause)))?;
            items.iter().map(|item| value(item, inner, key)).collect::<Result<_, _>>().map(Value::List)
        }
        Kind::Table(table) => {
            node.expect_table()?;
            allow_only(node, table, &[])?;
            given(node, table)
        }
        Kind::Map(inner) => {
            node.expect_table()?;
            key.refuse_entries(node.entries().len()).map_or(Ok(()), |cause| Err(refusal(cause)))?;
            let entries = node.entries().iter().map(|entry| {
                let value = if entry.node.is_false() { Ok(Value::Absent) } else { value(&entry.node, inner, key) };
                Ok(((*entry.key).into(), value.map_err(|problem| problem.under(&entry.key))?))
            });
            entries.collect::<Result<_, _>>().map(Value::Map)
        }
    }
}

/// What a file may write. For a length without a limit, that includes `inf`.
fn range(key: &Key) -> (f64, f64, &'static str) {
    let (most, unit) = match key.unit {
        Unit::Metres => (f64::INFINITY, " metres"),
        Unit::Seconds => (limits::SECONDS, " seconds"),
        Unit::Degrees => (360.0, " degrees"),
        Unit::None => (1e15, ""),
    };
    (key.low, if key.high < Key::FINITE { key.high } else { most }, unit)
}

/// The schema of each declared key.
pub fn properties(table: &Table) -> Map<String, Json> {
    let property = |setting: &Setting| {
        let mut schema = schema(&setting.kind, &setting.key);
        schema["description"] = description(setting.doc).into();
        (setting.name.to_owned(), schema)
    };
    table.settings.iter().map(property).collect()
}

/// The schema of a table that has these keys and no others.
pub fn table_schema(description: &str, properties: Map<String, Json>) -> Json {
    json!({ "description": description, "type": "object", "properties": properties, "additionalProperties": false })
}

fn schema(kind: &Kind, key: &Key) -> Json {
    let (low, high, _) = range(key);
    let number = |kind: &str, high: f64| json!({ "type": kind, "minimum": low, "maximum": high.min(f64::MAX) });
    let list =
        |items: Json, count: usize| json!({ "type": "array", "items": items, "minItems": count, "maxItems": count });
    match kind {
        Kind::Optional(inner) => json!({ "anyOf": [schema(inner, key), { "const": false }] }),
        Kind::Bool => json!({ "type": "boolean" }),
        Kind::Number => number("number", high),
        Kind::Whole(most) => number("integer", high.min(f64::from(*most))),
        Kind::Point => list(json!({ "type": "number", "minimum": -limits::METRES, "maximum": limits::METRES }), 3),
        Kind::Pair => list(number("number", high), 2),
        Kind::Text => json!({ "type": "string" }),
        Kind::Word(words) => json!({ "enum": words }),
        Kind::List(inner) => json!({ "type": "array", "items": schema(inner, key), "minItems": key.entries.0 }),
        Kind::Map(inner) => {
            json!({ "type": "object", "additionalProperties": { "anyOf": [schema(inner, key), { "const": false }] } })
        }
        Kind::Table(table) => table_schema(&description(table.doc), properties(table)),
    }
}

/// A doc comment as plain text, without its examples and the targets of its links.
fn description(doc: &str) -> String {
    let words = doc.split("```").next().unwrap_or(doc).split_whitespace().collect::<Vec<_>>().join(" ");
    let mut parts = words.split("](");
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once(')').map_or(part, |(_, after)| after));
    [first].into_iter().chain(rest).collect::<String>().replace("[`", "`").replace("`]", "`")
}
