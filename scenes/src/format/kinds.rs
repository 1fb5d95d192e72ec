//! The keys of an agent together with those of its body.

use hulldown::Agent;
use hulldown_profiles::format::kinds;
pub(crate) use hulldown_profiles::format::kinds::{Kinds, Known};

use super::bodies::{self, Body, GivenBody};
use super::document::{Node, Problem};
use super::keys::agent::AgentKeys;
use super::settings::Settings;

/// Refuses a key that no agent has, unless it is among `others`.
pub(crate) fn check_keys(table: &Node, others: &[&str]) -> Result<(), Problem> {
    kinds::check_keys(table, &[&body_keys(), others])
}

pub(crate) fn body_keys() -> Vec<&'static str> {
    [&bodies::VEHICLE_KEYS[..], &["character"]].concat()
}

/// All the keys of an agent but its shape, each checked by itself.
pub(crate) struct AgentParts {
    pub(crate) keys: AgentKeys,
    pub(crate) settings: Settings,
    body: GivenBody,
}

impl AgentParts {
    pub(crate) fn take(table: &mut Node, known: Known<'_>) -> Result<Self, Problem> {
        let settings = known.take_settings(table)?;
        let (body, keys) = (GivenBody::take(table, known.roles)?, known.take_keys(table)?);
        Ok(Self { keys, settings, body })
    }

    /// Reads a whole agent, and checks its keys against each other.
    pub(crate) fn read(mut table: Node, known: Known<'_>) -> Result<(Self, Option<Box<Body>>), Problem> {
        let places = table.get("vehicle").or(table.get("character")).map(|_| table.clone());
        let mut parts = Self::take(&mut table, known)?;
        let body =
            parts.body.read(places.as_ref().unwrap_or(&table), &mut parts.keys, &parts.settings, known.brains)?;
        Ok((parts, body.map(Box::new)))
    }
}

/// What the `Ai` is given for an agent with these keys. Those that name other agents are left to the caller.
pub(crate) fn agent_settings(keys: &AgentKeys, settings: &Settings, body: Option<&Body>) -> Agent {
    kinds::with_keys(body.map_or_else(Agent::new, |body| body.outfit.clone()), keys, settings)
}
