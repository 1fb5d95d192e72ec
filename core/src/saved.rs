//! The stored form of each type whose fields are private. Public settings and plain data are their own.
//!
//! Games store these by name and by position, so a field keeps its name and its place, and a new one goes last with a
//! default.

mod lists;

use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec3;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::changes::Changes;
use crate::clock::{Clock, Timer};
use crate::contact::Contact;
use crate::custom_filter::CustomFilter;
use crate::id::{AgentId, AgentMap};
use crate::machine::MachineState;
use crate::member::Member;
use crate::plugins::Plugins;
use crate::profile::{Placement, Profile};
use crate::random::Random;
use crate::roster::Roster;
use crate::terms::Life;

/// Stores each working type as its twin, which derives serde's traits with `#[serde(remote = "…")]`.
///
/// Nothing is copied. A field that is added to the working type or renamed there does not compile until the twin says
/// how it is stored.
#[doc(hidden)]
#[macro_export]
macro_rules! __stored_as {
    ($($working:ident $(<$parameter:ident>)? => $twin:ident),* $(,)?) => {$(
        impl$(<$parameter>)? ::serde::Serialize for $working$(<$parameter> where $parameter: ::serde::Serialize)? {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $twin::serialize(self, serializer)
            }
        }

        impl<'de $(, $parameter)?> ::serde::Deserialize<'de>
            for $working$(<$parameter> where $parameter: ::serde::Deserialize<'de>)?
        {
            fn deserialize<D: ::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $twin::deserialize(deserializer)
            }
        }
    )*};
}
pub use __stored_as as stored_as;

/// For `#[serde(with = "rebuilt")]`: keeps the place of an index that version 1 stored, and that is now built again on load.
///
/// Give the field another name for reading. Formats with field names then pass over it as unknown, whatever it holds.
pub mod rebuilt {
    use super::{Deserializer, IgnoredAny, Serializer};

    const NAME: &str = "Rebuilt";

    /// Stores nothing of the field.
    pub fn serialize<T, S: Serializer>(_: &T, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_struct(NAME)
    }

    /// Reads the field as its default. postcard and bincode must be asked for exactly what was written, and MessagePack
    /// hands over whatever it finds in that place, which may be the index of version 1.
    pub fn deserialize<'de, T: Default, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_unit_struct(NAME, IgnoredAny).map(|_| T::default())
    }
}

stored_as! {
    Clock => SavedClock,
    Timer => SavedTimer,
    Member => SavedMember,
    Roster => SavedRoster,
}

/// Times are in nanoseconds.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Clock", rename = "Clock", default = "Clock::new")]
struct SavedClock {
    ticks: u64,
    now: u64,
    dt: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Timer", rename = "Timer")]
struct SavedTimer {
    start: u64,
    length: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Member", rename = "Member")]
struct SavedMember {
    id: AgentId,
    profile: Profile,
    placement: Option<Placement>,
    aim: Option<Vec3>,
    random: Random,
    values: Vec<(Arc<str>, f32)>,
    exception: Option<(AgentId, Life)>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Roster", rename = "Roster", default = "Roster::new")]
struct SavedRoster {
    seed: u64,
    created: u64,
    members: AgentMap<Member>,
    order: Vec<AgentId>,
    free_slots: Vec<u32>,
    default_filter: Option<Arc<str>>,
    #[serde(skip)]
    filters: Plugins<dyn CustomFilter>,
    #[serde(skip)]
    changes: Changes,
}

struct SavedContact {
    agent: AgentId,
    distance: f32,
    position: Vec3,
    velocity: Vec3,
    exposure: f32,
    point: Vec3,
    conditions: f32,
    is_estimate: bool,
    ignores_visibility: bool,
}

crate::stored_with_field_count!(
    SavedContact as "Contact", first 7, before distance,
    [agent, distance, position, velocity, exposure, point, conditions, is_estimate, ignores_visibility]
);

impl Default for SavedContact {
    fn default() -> Self {
        Contact::new(AgentId::NOBODY, Vec3::ZERO, 0.0).into()
    }
}

impl From<Contact> for SavedContact {
    fn from(contact: Contact) -> Self {
        let Contact {
            agent,
            distance,
            position,
            velocity,
            exposure,
            point,
            conditions,
            is_estimate,
            ignores_visibility,
        } = contact;
        Self { agent, distance, position, velocity, exposure, point, conditions, is_estimate, ignores_visibility }
    }
}

impl Serialize for Contact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedContact::from(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Contact {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedContact {
            agent,
            distance,
            position,
            velocity,
            exposure,
            point,
            conditions,
            is_estimate,
            ignores_visibility,
        } = SavedContact::deserialize(deserializer)?;
        if agent == AgentId::NOBODY {
            return Err(serde::de::Error::missing_field("agent"));
        }
        Ok(Self { agent, distance, position, velocity, exposure, point, conditions, is_estimate, ignores_visibility })
    }
}

/// States are numbered by their place in `names`. Version 1 has no `names`, and numbers them as their machine does.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "MachineState", default)]
struct SavedMachineState<'a> {
    active: Vec<(u16, Timer)>,
    requested: Option<u16>,
    names: Vec<Cow<'a, str>>,
    /// The innermost state went with a replaced machine, which the next step reports.
    interrupted: bool,
}

impl<'a> From<&'a MachineState> for SavedMachineState<'a> {
    fn from(state: &'a MachineState) -> Self {
        let mut names = Vec::new();
        let mut number = |place: u16| {
            let Some(known) = &state.names else { return Some(place) };
            names.push(Cow::Borrowed(&**known.get(usize::from(place))?));
            Some(names.len() as u16 - 1)
        };
        let active = state.active.iter().filter_map(|&(place, since)| Some((number(place)?, since))).collect();
        let requested = state.requested.and_then(number);
        Self { active, requested, names, interrupted: state.interrupted }
    }
}

impl Serialize for MachineState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedMachineState::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for MachineState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedMachineState { active, requested, names, interrupted } = Deserialize::deserialize(deserializer)?;
        let names = (!names.is_empty()).then(|| names.into_iter().map(Arc::from).collect());
        Ok(Self { active: active.into(), requested, is_forced: false, names, interrupted })
    }
}

/// Two states are equal if they would be stored alike, whichever machines they ran in.
impl PartialEq for MachineState {
    fn eq(&self, other: &Self) -> bool {
        SavedMachineState::from(self) == SavedMachineState::from(other)
    }
}
