//! What takes the place of `bodies.rs` while the feature `bodies` is off: no keys.

use hulldown::bodies::BodySettings;

use super::agents::{self, Body};
use super::brains::Brains;
use super::document::{Node, Problem};
use super::keys::agent::AgentKeys;
use super::layering;
use super::names::Names;
use super::settings::Settings;

pub(crate) fn check_keys(table: &Node, others: &[&str]) -> Result<(), Problem> {
    let is_lacking = |key: &str| matches!(key, "vehicle" | "character") && !others.contains(&key);
    match table.entries().iter().find(|entry| is_lacking(&entry.key)) {
        Some(entry) => {
            Err(Problem::at(entry.span, format!("`{}` needs the feature `bodies` of hulldown-profiles", entry.key)))
        }
        None => agents::check_keys(table, &[others]),
    }
}

/// The keys of a kind of body, of which there are none.
pub struct KindKeys;

impl KindKeys {
    /// Takes nothing.
    pub fn take(_: &mut Node) -> Result<Self, Problem> {
        Ok(Self)
    }

    /// Always.
    pub fn is_empty(&self) -> bool {
        true
    }

    /// The body as it is.
    pub fn over(&self, body: BodySettings) -> Option<BodySettings> {
        Some(body)
    }
}

pub(crate) struct GivenBody;

impl GivenBody {
    pub(crate) fn take(_: &mut Node, _: &Names) -> Result<Self, Problem> {
        Ok(Self)
    }

    pub(crate) fn read(&self, _: &Node, _: &mut AgentKeys, _: &Settings, _: &Brains) -> Result<Option<Body>, Problem> {
        Ok(None)
    }
}

pub(crate) fn merged(own: Node, kind: Option<&Node>, merge: impl FnOnce(Node) -> Node) -> Result<Node, Problem> {
    let mut table = merge(kind.into_iter().fold(own, |own, kind| layering::extended(kind, own)));
    layering::drop_removals(&mut table);
    Ok(table)
}
