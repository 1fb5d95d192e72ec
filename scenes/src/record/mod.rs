//! Events as files and people read them: with names for ids, a tick and a time.

pub(crate) mod catalogue;
mod field;
mod sentence;

use hulldown::{AgentId, Event};
use serde::ser::{Serialize, SerializeMap, Serializer};

pub use field::Field;

/// An event or an agent's status. It serializes as a line of `hulldown run --json`, and displays as a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    tick: u64,
    time: f64,
    event: &'static str,
    /// One for each of the event's fields in the catalogue.
    values: Vec<Field>,
}

impl Record {
    /// Describes an event of the tick at `seconds`. `name` says what each agent is called.
    pub fn new(event: &Event, tick: u64, seconds: f64, name: &dyn Fn(AgentId) -> String) -> Self {
        Self::with_names(event, tick, seconds, &|agent| name(agent).as_str().into())
    }

    pub(crate) fn with_names(event: &Event, tick: u64, seconds: f64, name: &dyn Fn(AgentId) -> Field) -> Self {
        let parties = [event.agent(), event.other()].map(|agent| agent.map_or(Field::Null, name));
        let [agent, other] = parties;
        let values = match event {
            Event::TargetFound { source, .. } => vec![agent, other, source.as_str().into()],
            Event::TargetLost { reason, .. } => vec![agent, other, reason.as_str().into()],
            Event::LoseTimerStarted { kind, seconds, last_known, .. } => {
                vec![agent, other, kind.as_str().into(), Field::Number(*seconds), (*last_known).into()]
            }
            Event::StateChanged { from, to, why, .. } => {
                vec![agent, Field::Text(from.clone()), Field::Text(to.clone()), Field::Text(why.clone())]
            }
            Event::Heard { position, .. } => vec![agent, other, (*position).into()],
            Event::AwarenessChanged { from, to, .. } => vec![agent, other, from.as_str().into(), to.as_str().into()],
            Event::Registered { .. } | Event::Unregistered { .. } => vec![other],
            Event::Orphaned { agents, .. } => vec![other, Field::List(agents.iter().copied().map(name).collect())],
            Event::RoleChanged { role, .. } => vec![agent, other, role.as_deref().into()],
            Event::ThreatCreated { instance, .. } | Event::ThreatRemoved { instance, .. } => {
                vec![Field::Text(instance.clone())]
            }
            Event::ThreatChanged { instance, op, result, .. } => {
                let result = Field::Table(vec![
                    ("tables".into(), Field::Count(result.tables.into())),
                    ("added".into(), Field::Number(result.added)),
                    ("sequence".into(), result.sequence.map(Field::Count).into()),
                ]);
                vec![Field::Text(instance.clone()), op.as_str().into(), agent, other, result]
            }
            Event::ThreatRefused { instance, op, reason, .. } => {
                let (reason, by) = (reason.reason().into(), reason.by().into());
                vec![Field::Text(instance.clone()), op.as_str().into(), agent, other, reason, by]
            }
            Event::StareLevel { level, .. } => vec![agent, other, (*level).into()],
            Event::StareCompleted { seconds, .. } => vec![agent, other, Field::Number(*seconds)],
            Event::Hit { amount, .. } => vec![agent, other, (*amount).into()],
            Event::Died { .. } => vec![agent],
            _ => vec![agent, other],
        };
        Self::from_values(event.name(), tick, seconds, values)
    }

    pub(crate) fn from_values(event: &'static str, tick: u64, time: f64, values: Vec<Field>) -> Self {
        debug_assert_eq!(values.len(), catalogue::fields_of(event).len(), "the catalogue differs for `{event}`");
        Self { tick, time, event, values }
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
        self.event
    }

    /// Its fields in order, without `tick`, `time` and `event`.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, &Field)> {
        catalogue::fields_of(self.event).iter().map(|(name, _)| *name).zip(&self.values)
    }

    /// One of its fields.
    pub fn get(&self, field: &str) -> Option<&Field> {
        self.fields().find(|(name, _)| *name == field).map(|(_, value)| value)
    }

    /// An `[[expect]]` that it meets, as the text of a scene file.
    pub fn expectation(&self) -> String {
        let event = (self.event != catalogue::STATUS).then(|| format!("event = \"{}\"\n", self.event));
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
        map.serialize_entry("event", self.event)?;
        self.fields().try_for_each(|(name, value)| map.serialize_entry(name, value))?;
        map.end()
    }
}
