//! An `[[expect]]` about the whole level: that there is no way past, or that a place is watched.

use std::fmt::{self, Display};
use std::sync::Arc;

use hulldown::{Field, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::format::document::{Node, Problem, Span};
use crate::format::keys::numbers::{Length, Point, Share, Size};
use crate::format::keys::words::Reference;
use crate::format::names::Names;

/// What an audit must find.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AuditKeys {
    /// Who tries to get past, or to stand there.
    agent: Option<Reference>,
    /// Whether `agent` must have a way to `to` on which no opponent senses it.
    way_past: Option<bool>,
    /// The goal.
    to: Option<Point>,
    /// The least share of the run for which each place within `radius` of `position` is watched.
    watched: Option<Share>,
    /// The greatest such share.
    watched_at_most: Option<Share>,
    /// The place that is watched.
    position: Option<Point>,
    /// How far round it. Default: the nearest place alone.
    radius: Option<Length>,
    /// Whether only a full meter counts. Default: false.
    #[serde(default)]
    detected: bool,
    /// Metres between the places that are tried. Default: 0.5, or as suits the body and the level.
    resolution: Option<Size>,
    /// In metres a second. Default: the agent's own.
    speed: Option<Size>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Claim {
    WayPast { to: Vec3, exists: bool },
    Watched { position: Vec3, radius: f32, shares: [f32; 2] },
}

#[derive(Debug)]
pub(crate) struct AuditExpectation {
    pub(crate) span: Span,
    pub(crate) agent: Option<Arc<str>>,
    pub(crate) claim: Claim,
    pub(crate) detected: bool,
    pub(crate) resolution: Option<f32>,
    pub(crate) speed: Option<f32>,
}

impl AuditExpectation {
    pub(crate) fn is_meant(table: &Node) -> bool {
        ["way_past", "watched", "watched_at_most"].iter().any(|key| table.get(key).is_some())
    }

    pub(crate) fn read(table: &Node, agents: &Names) -> Result<Self, Problem> {
        let (keys, span): (AuditKeys, _) = (table.read()?, table.span);
        let agent = keys.agent.map(|name| agents.find_at(&name, name.span).cloned()).transpose()?;
        let shares = [keys.watched.map_or(0.0, f32::from), keys.watched_at_most.map_or(1.0, f32::from)];
        let is_about_a_place = keys.watched.or(keys.watched_at_most).is_some() || keys.radius.is_some();
        let claim = match (keys.way_past, keys.to, keys.position) {
            (Some(exists), Some(to), None) if agent.is_some() && !is_about_a_place => {
                Claim::WayPast { to: to.0, exists }
            }
            (Some(_), ..) => {
                return Err(Problem::at(span, "`way_past` goes with an `agent` and `to`, and with no `position`"));
            }
            _ if shares[0] > shares[1] => return Err(Problem::at(span, "`watched` is more than `watched_at_most`")),
            (None, None, Some(position)) => {
                Claim::Watched { position: position.0, radius: keys.radius.unwrap_or_default().0, shares }
            }
            _ => return Err(Problem::at(span, "`watched` goes with a `position`, and with no `to`")),
        };
        let (resolution, speed) = (keys.resolution.map(f32::from), keys.speed.map(f32::from));
        Ok(Self { span, agent, claim, detected: keys.detected, resolution, speed })
    }
}

impl Display for AuditExpectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.agent.iter().try_for_each(|agent| write!(f, "agent = {}, ", Field::Text(agent.clone())))?;
        match self.claim {
            Claim::WayPast { to, exists } => write!(f, "to = {}, way_past = {exists}", Field::from(to))?,
            Claim::Watched { position, radius, shares: [least, most] } => {
                write!(
                    f,
                    "position = {}, radius = {radius}, watched = {least}, watched_at_most = {most}",
                    Field::from(position)
                )?;
            }
        }
        f.write_str(if self.detected { ", detected = true" } else { "" })
    }
}
