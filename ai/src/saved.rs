//! The stored form of an [`Ai`], of its brains, and of a composed brain's memory.
//!
//! Games store these by name and by position, so a field keeps its name and its place, and a new one goes last with a
//! default.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use hulldown_core::internal::stored_as;
use hulldown_core::{AgentId, AgentMap, Clock, Event, Filter, MachineState, Roster, Timer};
use hulldown_handler::internal::HandlersExt;
use hulldown_handler::{Cursor, Handlers};
use hulldown_sensors::SensorManager;
use hulldown_utility::{Blackboard, Status, ThinkerState};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::ai::{Ai, Attachment, SettingsStamp, StageTimes};
use crate::brain::{AgentBrain, Brains, Memory, Orders, Pace, RadioStatus, Request, RequestKind, SensorOrder, Shown};
use crate::composed::body_memory::{BodyMemory, Kept};
use crate::composed::{Activity, ComposedMemory, Notebook, Trace};
use crate::cursor::OpenCursor;
use crate::version::VERSION;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Ai", default)]
struct SavedAi<'a> {
    clock: Clock,
    roster: Cow<'a, Roster>,
    sensors: Cow<'a, SensorManager>,
    handlers: Cow<'a, Handlers>,
    minds: SavedBrains<'a>,
    cursors: Cow<'a, AgentMap<OpenCursor>>,
    events: Cow<'a, [Event]>,
    pending: Cow<'a, [Event]>,
    /// Version 1 has none.
    #[serde(deserialize_with = "known_version")]
    version: u32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Minds", default)]
struct SavedBrains<'a> {
    minds: Cow<'a, AgentMap<AgentBrain>>,
    requests: Cow<'a, [Request]>,
    calls: Cow<'a, AgentMap<RadioStatus>>,
    sensor_orders: Cow<'a, [(AgentId, SensorOrder)]>,
    paces: Cow<'a, AgentMap<Pace>>,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        version @ 1..=VERSION => Ok(version),
        version => Err(de::Error::custom(format!(
            "the `Ai` has format version {version}, and this Hulldown reads from 1 up to {VERSION}"
        ))),
    }
}

impl Serialize for Ai {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            clock,
            roster,
            sensors,
            handlers,
            brains,
            cursors,
            events,
            pending,
            health_changes: _,
            times: _,
            attachment: _,
            stamp: _,
        } = self;
        let saved = SavedAi {
            clock: *clock,
            roster: Cow::Borrowed(roster),
            sensors: Cow::Borrowed(sensors),
            handlers: Cow::Borrowed(handlers),
            minds: SavedBrains {
                minds: Cow::Borrowed(&brains.agents),
                requests: Cow::Borrowed(&brains.requests),
                calls: Cow::Borrowed(&brains.calls),
                sensor_orders: Cow::Borrowed(&brains.sensor_orders),
                paces: Cow::Borrowed(&brains.paces),
            },
            cursors: Cow::Borrowed(cursors),
            events: Cow::Borrowed(events),
            pending: Cow::Borrowed(pending),
            version: VERSION,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ai {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut saved = SavedAi::deserialize(deserializer)?;
        saved.handlers.to_mut().mark_targets_changed(saved.roster.ids());
        for (_, agent) in saved.minds.minds.to_mut().iter_mut().filter(|_| saved.version < 3) {
            if let Memory::Stored(bytes) = &mut agent.memory
                && let Some(upgraded) = crate::saved_bodies::upgraded(bytes)
            {
                *bytes = upgraded;
            }
        }
        Ok(Self {
            clock: saved.clock,
            roster: saved.roster.into_owned(),
            sensors: saved.sensors.into_owned(),
            handlers: saved.handlers.into_owned(),
            brains: Brains::stored(
                saved.minds.minds.into_owned(),
                saved.minds.requests.into_owned(),
                saved.minds.calls.into_owned(),
                saved.minds.sensor_orders.into_owned(),
                saved.minds.paces.into_owned(),
            ),
            cursors: saved.cursors.into_owned(),
            events: saved.events.into_owned(),
            pending: saved.pending.into_owned(),
            health_changes: None,
            times: StageTimes::default(),
            attachment: Attachment::Unchecked,
            stamp: SettingsStamp::default(),
        })
    }
}

stored_as! {
    AgentBrain => SavedAgentBrain,
    Shown => SavedShown,
    Pace => SavedPace,
    Request => SavedRequest,
    RequestKind => SavedRequestKind,
    OpenCursor => SavedCursor,
    Activity => SavedActivity,
    Notebook => SavedNotebook,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "AgentBrain", rename = "Mind")]
struct SavedAgentBrain {
    brain: Arc<str>,
    memory: Memory,
    #[serde(rename = "outward")]
    shown: Shown,
    started: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Shown", rename = "Outward", default = "Shown::default")]
struct SavedShown {
    state: Option<Arc<str>>,
    previous: Option<Arc<str>>,
    why: Option<Arc<str>>,
    since: Option<Timer>,
    orders: Orders,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Pace", rename = "Pace")]
struct SavedPace {
    interval: Duration,
    since_thought: Option<Timer>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Request", rename = "Request")]
struct SavedRequest {
    agent: AgentId,
    target: Option<AgentId>,
    #[serde(rename = "wish")]
    kind: RequestKind,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "RequestKind", rename = "Wish", rename_all = "snake_case")]
enum SavedRequestKind {
    Hold,
    Release,
    Switch(AgentId),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "OpenCursor", rename = "OpenCursor")]
struct SavedCursor {
    cursor: Cursor,
    reach: f32,
    filter: Filter,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Activity", rename = "Activity", default = "Activity::default")]
struct SavedActivity {
    thinker: ThinkerState<AgentId>,
    outcome: Option<Status>,
    state: Option<Arc<str>>,
    plan: Option<u64>,
    inner: Vec<(usize, ComposedMemory)>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Notebook", rename = "Notebook", default = "Notebook::default")]
struct SavedNotebook {
    blackboard: Option<Box<Blackboard<AgentId>>>,
    body: BodyMemory,
    #[serde(skip)]
    trace: Option<Box<Trace>>,
}

impl Serialize for BodyMemory {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Kept::InUse(value) => (**value).encode().map_err(ser::Error::custom)?.serialize(serializer),
            Kept::Stored(bytes) => bytes.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for BodyMemory {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Kept::Stored).map(Self)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ComposedMemory", rename = "ComposedMemory", default = "ComposedMemory::default")]
#[serde(bound(deserialize = "M: Default + Deserialize<'de>"))]
struct SavedComposedMemory<M> {
    words: M,
    machine: MachineState,
    activities: Vec<Activity>,
    since: Option<Timer>,
    #[serde(skip)]
    fitted_to: Option<Arc<()>>,
    notebook: Notebook,
    #[serde(skip_serializing_if = "Option::is_none")]
    unsettled: Option<Timer>,
}

impl<M> Serialize for ComposedMemory<M>
where
    M: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedComposedMemory::serialize(self, serializer)
    }
}

impl<'de, M> Deserialize<'de> for ComposedMemory<M>
where
    M: Default + Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedComposedMemory::deserialize(deserializer)
    }
}

/// A brain's memory is MessagePack with named fields inside whatever holds it, since only its brain knows its type.
impl Serialize for Memory {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Running(running) => serializer.serialize_bytes(&running.encode().map_err(ser::Error::custom)?),
            Self::Stored(bytes) => serializer.serialize_bytes(bytes),
        }
    }
}

impl<'de> Deserialize<'de> for Memory {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_byte_buf(Bytes).map(Self::Stored)
    }
}

struct Bytes;

impl<'de> de::Visitor<'de> for Bytes {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a brain's encoded memory")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.to_vec())
    }

    /// Text formats write bytes as a list of numbers.
    fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Vec<u8>, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(list))
    }
}
