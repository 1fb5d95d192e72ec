//! An event with its fields by name.

use std::fmt;

use hulldown_core::internal::{EventKind, EventValue, event_values};
use hulldown_core::{AgentId, Event};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::field::Field;
use super::sentence;

/// An event or an agent's status. It serializes as a line of `hulldown run --json`, and displays as a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    tick: u64,
    time: f64,
    kind: &'static EventKind,
    /// One for each field of its kind.
    values: Vec<Field>,
}

impl Record {
    /// The [kind](Self::event) of the records that say how an agent stands.
    pub const STATUS: &str = "status";

    /// The name of every kind of event, as [`event`](Self::event) gives it.
    pub fn event_names() -> impl ExactSizeIterator<Item = &'static str> {
        hulldown_core::internal::event_kinds().iter().map(|kind| kind.name)
    }

    /// Describes an event of the tick at `seconds`. `name` says what each agent is called.
    pub fn new(event: &Event, tick: u64, seconds: f64, name: &dyn Fn(AgentId) -> String) -> Self {
        Self::with_names(event, tick, seconds, &|agent| name(agent).as_str().into())
    }

    /// Like [`new`](Self::new), where `name` may give [`Field::Null`] for an agent without a name.
    pub fn with_names(event: &Event, tick: u64, seconds: f64, name: &dyn Fn(AgentId) -> Field) -> Self {
        let mut values = Vec::new();
        let kind = event_values(event, &mut |value| values.push(field(value, name)));
        Self::from_values(kind, tick, seconds, values)
    }

    /// A record of a kind that is no [`Event`], such as a status. `values` has one value for each field of `kind`; any that
    /// are missing count as null.
    pub fn from_values(kind: &'static EventKind, tick: u64, seconds: f64, mut values: Vec<Field>) -> Self {
        values.resize(kind.fields.len(), Field::Null);
        Self { tick, time: seconds, kind, values }
    }

    /// The tick on which it happened.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The time of that tick.
    pub fn seconds(&self) -> f64 {
        self.time
    }

    /// Its kind, such as `target_found` or `status`.
    pub fn event(&self) -> &'static str {
        self.kind.name
    }

    /// Its fields in order, without `tick`, `time` and `event`.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, &Field)> {
        self.kind.fields.iter().map(|(name, _)| *name).zip(&self.values)
    }

    /// One of its fields.
    pub fn get(&self, field: &str) -> Option<&Field> {
        self.fields().find(|(name, _)| *name == field).map(|(_, value)| value)
    }

    /// An `[[expect]]` that it meets, as the text of a scene file.
    pub fn expectation(&self) -> String {
        let event = (self.event() != Self::STATUS).then(|| format!("event = \"{}\"\n", self.event()));
        // Wording and running totals would make it fail for changes that do not matter.
        let fields = self.fields().filter(|(name, value)| *name != "why" && !matches!(value, Field::Table(_)));
        let keys: String = event.into_iter().chain(fields.map(|(name, value)| format!("{name} = {value}\n"))).collect();
        format!("[[expect]]\n{keys}at = {}\n", (self.time * 1e7).round() / 1e7)
    }

    /// The name or word in one of its fields.
    pub fn text(&self, field: &str) -> Option<&str> {
        self.get(field)?.as_str()
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3 + self.fields().count()))?;
        map.serialize_entry("tick", &self.tick)?;
        map.serialize_entry("time", &self.time)?;
        map.serialize_entry("event", self.event())?;
        self.fields().try_for_each(|(name, value)| map.serialize_entry(name, value))?;
        map.end()
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&sentence::in_words(self.kind, &|field| self.get(field)))
    }
}

fn field(value: EventValue<'_>, name: &dyn Fn(AgentId) -> Field) -> Field {
    match value {
        EventValue::Null => Field::Null,
        EventValue::Agent(agent) => name(agent),
        EventValue::Agents(agents) => Field::List(agents.iter().copied().map(name).collect()),
        EventValue::Text(text) => text.into(),
        EventValue::Single(number) => number.into(),
        EventValue::Double(number) => Field::Number(number),
        EventValue::Point(point) => point.into(),
        EventValue::Bool(value) => Field::Bool(value),
        EventValue::Result(result) => Field::Table(vec![
            ("tables".into(), Field::Count(result.tables.into())),
            ("added".into(), Field::Number(result.added)),
            ("sequence".into(), result.sequence.map(Field::Count).into()),
        ]),
    }
}
