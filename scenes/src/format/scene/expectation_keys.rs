//! Reading an `[[expect]]`. Whatever could never match is an error, so that a slip cannot pass as "never happens".

use std::time::Duration;

use hulldown::Field;
use hulldown::Record;
use hulldown::declared::{EventKind, Holds};

use super::expectation::{DEFAULT_TOLERANCE, Expectation};
use super::threat::Threat;
use super::timing::Timing;
use crate::format::document::{Located, Node, Problem, Value};
use crate::format::keys::numbers::Seconds;
use crate::format::names::Names;
use crate::format::status::{COMMON, record_kinds, status_kind};
use crate::{limits, spelling};

/// What a scene's expectations may name.
pub(crate) struct Nameable<'a> {
    pub(crate) agents: &'a Names,
    pub(crate) clues: &'a Names,
    pub(crate) roles: Names,
    pub(crate) threat: &'a Threat,
    /// `None` if some brain does not say which states it has.
    pub(crate) states: Option<Names>,
}

impl Expectation {
    pub(crate) fn read(mut table: Node, timing: Timing, nameable: &Nameable<'_>) -> Result<Self, Problem> {
        let kind = table.take_value::<Located<String>>("event")?.map(|event| known_event(&event)).transpose()?;
        let event = kind.map(|kind| kind.name);
        let at = table.take("at").map(|at| window(&at.node).map_err(|problem| problem.under("at"))).transpose()?;
        let count = table.take_value::<Located<u64>>("count")?;
        let tolerance = table.take_value::<Located<f64>>("tolerance")?;
        if let Some(tolerance) = tolerance.filter(|tolerance| !(0.0..f64::INFINITY).contains(&tolerance.value)) {
            return Err(Problem::at(tolerance.span, "`tolerance` must be finite and at least 0"));
        }

        let known = || kind.unwrap_or(status_kind()).fields.iter().chain(&COMMON);
        let mut fields = Vec::new();
        for entry in table.entries() {
            let Some(&(name, holds)) = known().find(|(name, _)| **name == *entry.key) else {
                let choices = known().map(|(name, _)| *name).chain(["event", "at", "count", "tolerance"]);
                let what = format!("{} field", event.unwrap_or(Record::STATUS));
                return Err(Problem::unknown(entry.span, &what, &entry.key, choices));
            };
            fields.push((name, value(&entry.node, holds, nameable).map_err(|problem| problem.under(name))?));
        }
        if event.is_none() {
            if let Some(count) = count {
                return Err(Problem::at(count.span, "`count` counts events, so it needs an `event`"));
            }
            if !fields.iter().any(|(name, value)| *name == "agent" && value.as_str().is_some()) {
                return Err(Problem::at(table.span, "an expectation needs an `event` or an `agent`"));
            }
        }
        Ok(Self {
            span: table.span,
            event,
            at,
            ticks: at.map_or(0..=u64::MAX, |[from, to]| timing.first_tick_from(from)..=timing.last_tick_until(to)),
            count: count.map(|count| count.value),
            tolerance: tolerance.map_or(DEFAULT_TOLERANCE, |tolerance| tolerance.value),
            fields,
        })
    }

    /// Why it covers no tick of a run that ends on `last_tick`, if it does not.
    pub(crate) fn idleness(&self, timing: Timing, last_tick: u64) -> Option<String> {
        let seconds = |tick| Field::Number(timing.seconds(tick));
        let (first, last) = (*self.ticks.start(), *self.ticks.end());
        if first > last_tick {
            Some(format!("this expectation covers no tick: the last one is at {} s", seconds(last_tick)))
        } else if first > last {
            let nearest = format!("{} s (tick {last}) and {} s (tick {first})", seconds(last), seconds(first));
            Some(format!("this expectation covers no tick: it falls between {nearest}"))
        } else {
            None
        }
    }
}

fn known_event(event: &Located<String>) -> Result<&'static EventKind, Problem> {
    let names = record_kinds().map(|kind| kind.name);
    let name = spelling::keyword(event, names.clone());
    record_kinds()
        .find(|kind| Some(kind.name) == name)
        .ok_or_else(|| Problem::unknown(event.span, "event", event, names))
}

fn window(node: &Node) -> Result<[Duration; 2], Problem> {
    let Value::List(ends) = &node.value else { return node.read::<Seconds>().map(|time| [time.0; 2]) };
    let [from, to] = &ends[..] else { return Err(Problem::at(node.span, "`at` is a time or [from, to]")) };
    let to = match to.value {
        Value::Float(f64::INFINITY) => Duration::from_secs_f64(limits::SECONDS),
        _ => to.read::<Seconds>()?.0,
    };
    match from.read::<Seconds>()?.0 {
        from if from > to => Err(Problem::at(node.span, "this expectation covers no tick: `at` ends before it starts")),
        from => Ok([from, to]),
    }
}

fn value(node: &Node, holds: Holds, nameable: &Nameable<'_>) -> Result<Field, Problem> {
    if node.is_false() {
        return Ok(Field::Bool(false));
    }
    let among = |names: &Names, name: Located<String>| Ok(Field::Text(names.find_at(&name, name.span)?.clone()));
    match (holds, &nameable.states) {
        (Holds::Agent, _) => among(nameable.agents, node.read()?),
        (Holds::Agents, _) => {
            let names = node.read::<Vec<_>>()?.into_iter();
            names.map(|name| among(nameable.agents, name)).collect::<Result<_, _>>().map(Field::List)
        }
        (Holds::Clue, _) => among(nameable.clues, node.read()?),
        (Holds::Role, _) => among(&nameable.roles, node.read()?),
        (Holds::Instance, _) => among(&nameable.threat.instances, node.read()?),
        (Holds::Hook, _) => among(&nameable.threat.hook_ids, node.read()?),
        (Holds::Refusal, _) => among(&nameable.threat.refusals, node.read()?),
        (Holds::State, Some(states)) => among(states, node.read()?),
        (Holds::Word(words), _) => {
            let (word, words) = (node.read::<String>()?, words.iter().copied());
            let known = spelling::keyword(&word, words.clone()).map(Field::from);
            known.ok_or_else(|| Problem::unknown(node.span, "value", &word, words))
        }
        (Holds::Text | Holds::State | Holds::Unlisted, _) => Ok(node.read::<String>()?.as_str().into()),
        (Holds::Number, _) => node.read().map(Field::Number),
        (Holds::Numbers, _) => Ok(Field::List(node.read::<Vec<f64>>()?.into_iter().map(Field::Number).collect())),
        (Holds::Point, _) => Ok(Field::List(node.read::<[f64; 3]>()?.map(Field::Number).into())),
        (Holds::Bool, _) => node.read().map(Field::Bool),
        (Holds::Result, _) => {
            node.expect_table()?;
            node.allow_only(&[&["tables", "added", "sequence"]])?;
            let entries = node.entries().iter();
            let numbers = entries.map(|entry| Ok((entry.key.clone(), value(&entry.node, Holds::Number, nameable)?)));
            numbers.collect::<Result<_, _>>().map(Field::Table)
        }
    }
}
