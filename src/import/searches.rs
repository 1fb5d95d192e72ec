//! The stored form that searches had. They have since gained fields, which formats without names cannot pass over.

use std::time::Duration;

use hulldown_core::message_pack;
use hulldown_core::{AgentId, Vec3};
use hulldown_nav::{Body, Lead, Searches};
use serde::{Deserialize, Deserializer, Serialize, de};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Searches")]
struct OldSearches(Vec<Shared>);

#[derive(Serialize, Deserialize)]
struct Shared {
    body: Body,
    target: AgentId,
    sweep: Sweep,
    members: Vec<(AgentId, Option<Lead>)>,
}

#[derive(Serialize, Deserialize)]
struct Sweep {
    lattice: (f32, Vec<Node>),
    places: Vec<Place>,
    began: Duration,
    now: Duration,
}

#[derive(Serialize, Deserialize)]
struct Node {
    point: Vec3,
    has_room: bool,
    next: Option<Vec<u32>>,
}

#[derive(Serialize, Deserialize)]
struct Place {
    is_possible: bool,
    checked: Option<f32>,
}

/// By way of a form with names, in which the new fields take their defaults.
pub(super) fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Searches, D::Error> {
    let named = rmp_serde::to_vec_named(&OldSearches::deserialize(from)?).map_err(de::Error::custom)?;
    message_pack::read(&named).map_err(de::Error::custom)
}
