//! The stored form of the target lists. Names and order are the format: a new field goes last, with a default.

use std::num::NonZeroU32;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::id::{AgentId, AgentMap};
use crate::sensing::{ContactDetail, Measurement};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Buffers")]
pub(crate) struct StoredLists {
    pub clock: Clock,
    pub subjects: Vec<StoredSubject>,
    pub entries: Vec<StoredEntry>,
    /// From a subject's centre to the point that shows. Entries count them from 1.
    pub offsets: Vec<Vec3>,
    /// Where each observer's entries start and end.
    pub spans: AgentMap<(u32, u32)>,
    /// Those of the entries. Beyond its end they are 1.
    #[serde(default)]
    pub conditions: Vec<f32>,
    /// Of the entries that a plain sight would not give, in their order.
    #[serde(default)]
    pub details: Vec<StoredDetail>,
    /// How many entries follow an observer's span, for sensors whose contact differs from the one on its list.
    #[serde(default)]
    pub extras: AgentMap<u32>,
    #[serde(default)]
    pub measurements: Vec<Measurement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Subject")]
pub(crate) struct StoredSubject {
    pub agent: AgentId,
    pub position: Vec3,
    pub velocity: Vec3,
    pub centre: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Entry")]
pub(crate) struct StoredEntry {
    pub subject: u32,
    pub distance: f32,
    pub exposure: f32,
    /// Its place among the offsets, unless the point that shows is the subject's centre.
    pub offset: Option<NonZeroU32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Detail")]
pub(crate) struct StoredDetail {
    pub entry: u32,
    pub is_estimate: bool,
    pub ignores_visibility: bool,
    pub sensing: ContactDetail,
}
