//! The command `spawn`, which stands for a wave of agents. It is turned into those as the scene is read.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::format::document::{Entry, Located, Node, Problem, Value};
use crate::format::keys::numbers::{Point, Seconds};
use crate::format::keys::words::Name;
use crate::{limits, spelling};

pub(crate) const VERB: &str = "spawn";

/// Spawns a wave. It also takes every key of an agent but `spawn_at`. The times of a `path` count from each agent's spawn.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct WaveKeys {
    /// When the first appears, in seconds. Default: 0.
    #[serde(default)]
    at: Seconds,
    /// They are called by this and a number, which goes on from wave to wave. Default: the name of their `kind`.
    name: Option<Located<Name>>,
    /// How many there are. Default: 1.
    count: Option<Located<u32>>,
    /// Seconds from one to the next. Default: 0.
    #[serde(default)]
    every: Seconds,
    /// From the `position` of one to that of the next. Default: [0, 0, 0].
    spacing: Option<Located<Point>>,
}

/// Takes each `spawn` out of a script, and gives the tables of its agents. `listed` is how many agents the file has besides.
pub(super) fn take(script: &mut Vec<Node>, listed: usize) -> Result<Vec<Node>, Problem> {
    let is_wave = |table: &mut Node| {
        table
            .get("do")
            .and_then(|verb| verb.read::<String>().ok())
            .is_some_and(|verb| spelling::same_keyword(&verb, VERB))
    };
    let mut waves = Vec::new();
    for mut table in script.extract_if(.., is_wave) {
        table.take("do");
        if let Some(own) = table.get("spawn_at") {
            return Err(Problem::at(own.span, "a wave takes `at` and `every`, and no `spawn_at`"));
        }
        waves.push((table.take_keys::<WaveKeys>()?, table));
    }
    waves.sort_by_key(|(keys, _)| keys.at.0);

    let (mut agents, mut numbers, mut weight) = (Vec::new(), BTreeMap::new(), 0_usize);
    for (keys, table) in waves {
        let (span, count) = (table.span, keys.count.map_or(1, |count| count.value) as usize);
        let kind = table.get("kind").map(Node::read::<Located<Name>>).transpose().map_err(|it| it.under("kind"))?;
        let name = keys.name.or(kind).ok_or_else(|| Problem::at(span, "a wave needs a `kind` or a `name`"))?;
        weight = weight.saturating_add(table.weight().saturating_mul(count));
        if count == 0 || count > limits::ENTRIES.saturating_sub(listed + agents.len()) || weight > limits::COPIED_VALUES
        {
            let cause = format!("`count` must be at least 1, and keep the scene within {} agents", limits::ENTRIES);
            return Err(Problem::at(keys.count.map_or(span, |count| count.span), cause));
        }
        let start = table.get("position").map(Node::read::<Point>).transpose().map_err(|it| it.under("position"))?;
        if let Some(spacing) = keys.spacing.filter(|_| start.is_none()) {
            return Err(Problem::at(spacing.span, "`spacing` needs the `position` of the first agent beside it"));
        }
        for index in 0..count {
            let number = numbers.entry(name.to_lowercase()).and_modify(|number| *number += 1).or_insert(1_u32);
            let float = |number: f64| Node { span, value: Value::Float(number) };
            let time = keys.at.0.as_secs_f64() + keys.every.0.as_secs_f64() * index as f64;
            let mut own =
                vec![("name", Value::Text(format!("{} {number}", name.0).into())), ("spawn_at", Value::Float(time))];
            own.extend(start.zip(keys.spacing).map(|(start, spacing)| {
                let place = start.0 + spacing.0 * index as f32;
                ("position", Value::List(place.to_array().map(|it| float(it.into())).into()))
            }));
            let kept = table.entries().iter().filter(|entry| own.iter().all(|(key, _)| **key != *entry.key)).cloned();
            let mut entries: Vec<_> = kept.collect();
            entries.extend(own.into_iter().map(|(key, value)| Entry {
                key: key.into(),
                span,
                node: Node { span, value },
            }));
            agents.push(Node { span, value: Value::Table(entries) });
        }
    }
    Ok(agents)
}
