//! Events as JSON, on a channel that other MCAP tools can show.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown_core::AgentId;
use hulldown_core::internal::{Holds, event_kinds};
use serde_json::{Map, Value, json};

use crate::frame::{Frame, Summary};
use crate::{Field, Record};

pub(super) const CHANNEL: u16 = 16;
pub(super) const TOPIC: &str = "/hulldown/events";

/// The JSON Schema of an event. Its fields are those of every kind, in one flat object, which is what viewers can plot.
pub(super) fn schema() -> String {
    let mut types = BTreeMap::<&str, Vec<&str>>::new();
    for &(name, holds) in event_kinds().iter().flat_map(|kind| &kind.fields) {
        let own = match holds {
            Holds::Unlisted => continue,
            Holds::Number => "number",
            Holds::Bool => "boolean",
            Holds::Agents | Holds::Numbers | Holds::Point => "array",
            Holds::Result => "object",
            _ => "string",
        };
        let all = types.entry(name).or_insert_with(|| vec!["null"]);
        all.extend((!all.contains(&own)).then_some(own));
    }
    let names: Vec<_> = event_kinds().iter().map(|kind| kind.name).collect();
    let always = [
        ("tick", json!({ "type": "integer" })),
        ("time", json!({ "type": "number" })),
        ("event", json!({ "type": "string", "enum": names })),
    ];
    let fields = always.into_iter().chain(types.into_iter().map(|(name, types)| (name, json!({ "type": types }))));
    let properties: Map<String, Value> = fields.map(|(name, schema)| (name.to_owned(), schema)).collect();
    json!({ "title": "hulldown.Event", "type": "object", "required": ["tick", "time", "event"], "properties": properties }).to_string()
}

/// The events of the chunk in hand.
#[derive(Default)]
pub(super) struct JsonEvents {
    names: BTreeMap<AgentId, Arc<str>>,
    /// Others lose one who is gone a frame later, so its name is kept so long.
    gone: Vec<AgentId>,
    text: Vec<u8>,
    /// Each event's time in nanoseconds, and where its text ends.
    ends: Vec<(u64, usize)>,
}

impl JsonEvents {
    pub(super) fn add(&mut self, frame: &Frame, summary: &Summary) {
        self.names.extend(
            summary.changed.iter().map(|it| (it.agent, it.name.clone().unwrap_or_else(|| frame.name(it.agent).into()))),
        );
        let name = |agent| Field::Text(self.names.get(&agent).cloned().unwrap_or_else(|| frame.name(agent).into()));
        for event in &frame.events {
            if serde_json::to_writer(
                &mut self.text,
                &Record::with_names(event, frame.tick, frame.time.as_secs_f64(), &name),
            )
            .is_ok()
            {
                self.ends.push((u64::try_from(frame.time.as_nanos()).unwrap_or(u64::MAX), self.text.len()));
            }
        }
        std::mem::replace(&mut self.gone, summary.gone.clone()).iter().for_each(|agent| _ = self.names.remove(agent));
    }

    /// Hands each over with its time, and forgets them.
    pub(super) fn take<E>(&mut self, mut write: impl FnMut(u64, &[u8]) -> Result<(), E>) -> Result<(), E> {
        let mut start = 0;
        let written = self
            .ends
            .drain(..)
            .try_for_each(|(time, end)| write(time, &self.text[std::mem::replace(&mut start, end)..end]));
        self.text.clear();
        written
    }
}
