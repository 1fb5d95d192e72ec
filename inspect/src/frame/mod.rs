//! Frames: all that the visualizer can show of one tick, as plain data.
//!
//! A [`FrameCapture`] makes a [`Frame`] from an [`Ai`](hulldown_ai::Ai) and the game's rapier sets. From a frame alone,
//! [`Why`](crate::Why) explains what an agent senses and [`Overlays`](crate::overlay::Overlays) draws it.

mod agent;
mod capture;
mod capture_agent;
mod capture_perception;
mod capture_suite;
#[cfg(feature = "record")]
mod change;
mod memory;
pub(crate) mod motion;
mod perception;
mod remark;
mod saved;
mod stills;
mod suite;
mod summary;
mod team;
mod world;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::internal::omit;
use hulldown_ai::{Form, Layer};
use hulldown_core::{AgentId, Event};
use rapier3d::math::{Pose, Vec3};
use rapier3d::parry::query::PointQueryWithLocation;
use serde::{Deserialize, Serialize};

pub use agent::{AgentFrame, Entered, Part, Sensed, Setup, ThreatBar};
pub use capture::FrameCapture;
#[cfg(feature = "record")]
pub use change::FrameChange;
pub use perception::{ClueFrame, Lamp, Lighting, Listener, SoundFrame, TrackFrame};
pub use remark::Remark;
pub use suite::{EstimateFrame, MountFrame, ProbeFrame, SensorFrame, SuiteFrame, SuiteSetup};
pub use summary::{Standing, Summarizer, Summary};

/// One tick, complete by itself: the level, every agent with its settings, and what happened.
///
/// What seldom changes is shared between frames, so keeping many is cheap. Any format can hold one. For frames that a
/// later release must read, use one that names fields, such as JSON or MessagePack with names.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The number of the tick.
    pub tick: u64,
    /// The time since tick 0.
    pub time: Duration,
    /// The colliders that belong to no agent and stand still.
    pub scenery: Arc<Scenery>,
    /// The colliders that belong to no agent and move.
    pub movers: Vec<Piece>,
    /// Every agent that is somewhere, in agent order.
    pub agents: Vec<AgentFrame>,
    /// The events of this tick.
    pub events: Vec<Event>,
    /// The reasons behind some of those events.
    pub remarks: Vec<Remark>,
    /// What brains and the game have added.
    pub layers: Vec<Layer>,
    /// How long each stage of the tick took, by name.
    pub stage_times: Vec<(String, Duration)>,
    /// How many sight rays were cast.
    pub rays: u64,
    /// Every noise of the last second, oldest first, and who heard it.
    pub sounds: Vec<SoundFrame>,
    /// The ambient light and the lamps.
    pub lighting: Arc<Lighting>,
    /// The clues.
    pub clues: Vec<ClueFrame>,
}

/// The part of the level that stands still.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Scenery {
    /// Its colliders.
    pub pieces: Vec<Piece>,
}

/// An enabled collider that belongs to no agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Piece {
    /// The index and generation of its rapier handle.
    pub id: (u32, u32),
    /// Its shape.
    #[cfg_attr(feature = "record", serde(with = "crate::sharing"))]
    pub form: Form,
    /// Where it is.
    pub pose: Pose,
    /// Its name as an obstacle.
    pub name: Option<Arc<str>>,
    /// False for a trigger, or smoke.
    pub solid: bool,
    /// Whether sight stops at it.
    pub blocks_sight: bool,
    /// How much each metre of it dims sight.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub density: Option<f32>,
    /// The labels by which a sight can see through it.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub tags: Vec<Arc<str>>,
    /// Its own `muffle`.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub muffle: Option<f32>,
    /// Whether its collision groups are ruled out, so that it is nothing to the senses.
    #[serde(default, skip_serializing_if = "omit::default")]
    pub ignored: bool,
    /// The named parts of its mesh, in the order of their triangles.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub groups: Option<Arc<[TriangleGroup]>>,
    /// The bands that it dims, unless that is light alone.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub dims: Option<Vec<Arc<str>>>,
}

/// A named part of a triangle mesh, such as a node of a level file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TriangleGroup {
    /// What explanations call it.
    pub name: Arc<str>,
    /// The index after its last triangle. It starts where the group before it ends.
    pub end: u32,
}

impl TriangleGroup {
    /// The triangles from the end of the last group up to `end`.
    pub fn new(name: impl Into<Arc<str>>, end: u32) -> Self {
        Self { name: name.into(), end }
    }
}

impl Frame {
    /// The agent, if it is in this frame.
    pub fn agent(&self, id: AgentId) -> Option<&AgentFrame> {
        self.agents.binary_search_by_key(&id, |agent| agent.id).ok().map(|index| &self.agents[index])
    }

    /// The first agent of that name. One without a name goes by its id, such as `#3`.
    pub fn agent_named(&self, name: &str) -> Option<&AgentFrame> {
        self.agents.iter().find(|agent| agent.name() == name)
    }

    /// What to call an agent: its name if it is in this frame and has one, or else its id.
    pub fn name(&self, id: AgentId) -> String {
        self.agent(id).map_or_else(|| id.to_string(), |agent| agent.name().into_owned())
    }

    /// The clarity at which an agent senses one who is on its list.
    pub fn clarity(&self, sensed: &Sensed) -> f32 {
        let visibility = self
            .agent(sensed.agent)
            .filter(|_| !sensed.ignores_visibility)
            .map_or(1.0, |other| other.setup.profile.visibility);
        hulldown_core::internal::clarity(sensed.exposure, sensed.conditions, visibility)
    }

    /// Where a lamp is, and which way it faces. `None` for a sun, and while its carrier is not in the frame.
    pub(crate) fn lamp_place(&self, lamp: &Lamp) -> Option<(Vec3, Vec3)> {
        let carrier = lamp.settings.carried_by.map(|carrier| self.agent(carrier).ok_or(())).transpose().ok()?;
        lamp.settings.direction.is_none().then(|| lamp.settings.placed(carrier.map(|carrier| &carrier.pose)))
    }

    /// The whole level: the scenery, then the movers.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.scenery.pieces.iter().chain(&self.movers)
    }

    /// The layers that are about an agent.
    pub fn layers_about(&self, agent: AgentId) -> impl Iterator<Item = &Layer> {
        self.layers.iter().filter(move |layer| layer.agent == Some(agent))
    }

    /// Adds a layer of the game's own.
    pub fn add_layer(&mut self, layer: Layer) {
        self.layers.push(layer);
    }
}

impl Piece {
    /// The index of the triangle of its mesh that is nearest to a point.
    pub fn triangle_at(&self, point: Vec3) -> Option<u32> {
        let (_, (triangle, _)) = self.form.as_trimesh()?.project_point_and_get_location(&self.pose, point, false);
        Some(triangle)
    }

    /// The name and the triangles of the group that is nearest to a point.
    pub fn group_at(&self, point: Vec3) -> Option<(&str, Range<u32>)> {
        let (groups, triangle) = (self.groups.as_ref()?, self.triangle_at(point)?);
        let index = groups.partition_point(|group| group.end <= triangle);
        let (group, start) = (groups.get(index)?, groups[..index].last().map_or(0, |before| before.end));
        Some((&group.name, start..group.end))
    }

    /// Its name, or else words for its collider.
    pub fn label(&self) -> String {
        self.name.as_deref().map_or_else(|| format!("collider {}", self.id.0), str::to_owned)
    }
}
