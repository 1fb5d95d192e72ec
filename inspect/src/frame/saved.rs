//! The stored forms of a [`Frame`] and of a [`Setup`]. A field keeps its name and its place, and a new one goes last.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::Layer;
use hulldown_core::{AgentId, Chart, Event, Profile};
use hulldown_handler::{Handling, Selector};
use hulldown_sensors::internal::{StoredCone, join_sight, split_sight};
use hulldown_sensors::{Hearing, Noise, Notice, StoredClarity};
use rapier3d::math::Vec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{AgentFrame, ClueFrame, Frame, Lighting, Piece, Remark, Scenery, Setup, SoundFrame, SuiteSetup};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename = "Frame")]
struct SavedFrame<'a> {
    tick: u64,
    time: Duration,
    #[cfg_attr(feature = "record", serde(with = "crate::sharing"))]
    scenery: Arc<Scenery>,
    movers: Cow<'a, [Piece]>,
    agents: Cow<'a, [AgentFrame]>,
    events: Cow<'a, [Event]>,
    remarks: Cow<'a, [Remark]>,
    /// Version 1 has these in place of `sounds`. They are written empty.
    noises: Vec<Ripple>,
    layers: Cow<'a, [Layer]>,
    stage_times: Cow<'a, [(String, Duration)]>,
    rays: u64,
    sounds: Cow<'a, [SoundFrame]>,
    lighting: Arc<Lighting>,
    clues: Cow<'a, [ClueFrame]>,
}

/// A noise in a frame of version 1.
#[derive(Serialize, Deserialize)]
struct Ripple {
    maker: AgentId,
    time: Duration,
    position: Vec3,
    /// How far it carried in the open, to the keenest ear among the agents.
    reach: f32,
}

impl Ripple {
    /// Its loudness follows from its reach. Who heard it was not stored.
    fn into_sound(self, agents: &[AgentFrame]) -> SoundFrame {
        let keenest = agents.iter().filter_map(|agent| Some(agent.setup.hearing?.range)).fold(0.0, f32::max);
        let loudness = if keenest > 0.0 { self.reach / keenest } else { 1.0 };
        let sound = Noise::new(self.maker).position(self.position).loudness(loudness);
        SoundFrame { time: self.time, sound, reach: self.reach, listeners: Vec::new(), lacks_listeners: true }
    }
}

impl Serialize for Frame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            tick,
            time,
            scenery,
            movers,
            agents,
            events,
            remarks,
            layers,
            stage_times,
            rays,
            sounds,
            lighting,
            clues,
        } = self;
        let saved = SavedFrame {
            tick: *tick,
            time: *time,
            scenery: scenery.clone(),
            movers: movers.into(),
            agents: agents.into(),
            events: events.into(),
            remarks: remarks.into(),
            noises: Vec::new(),
            layers: layers.into(),
            stage_times: stage_times.into(),
            rays: *rays,
            sounds: sounds.into(),
            lighting: lighting.clone(),
            clues: clues.into(),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Frame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedFrame::deserialize(deserializer)?;
        let mut sounds = saved.sounds.into_owned();
        if sounds.is_empty() {
            sounds.extend(saved.noises.into_iter().map(|ripple| ripple.into_sound(&saved.agents)));
        }
        Ok(Self {
            tick: saved.tick,
            time: saved.time,
            scenery: saved.scenery,
            movers: saved.movers.into_owned(),
            agents: saved.agents.into_owned(),
            events: saved.events.into_owned(),
            remarks: saved.remarks.into_owned(),
            layers: saved.layers.into_owned(),
            stage_times: saved.stage_times.into_owned(),
            rays: saved.rays,
            sounds,
            lighting: saved.lighting,
            clues: saved.clues.into_owned(),
        })
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename = "Setup")]
struct SavedSetup {
    profile: Profile,
    has_custom_filter: bool,
    sight: Option<StoredCone>,
    hearing: Option<Hearing>,
    sight_points: Option<Vec<Vec3>>,
    handling: Handling,
    selector: Selector,
    brain: Option<Arc<str>>,
    chart: Option<Arc<Chart>>,
    clarity: StoredClarity,
    notice: Option<Notice>,
    blocks_sight: bool,
    suite: Option<Box<SuiteSetup>>,
    think_interval: Duration,
}

impl Serialize for Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedSetup::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Setup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedSetup::deserialize(deserializer).map(Self::from)
    }
}

impl From<Setup> for SavedSetup {
    fn from(setup: Setup) -> Self {
        let (sight, clarity) = split_sight(setup.sight);
        Self {
            profile: setup.profile,
            has_custom_filter: setup.has_custom_filter,
            sight,
            hearing: setup.hearing,
            sight_points: setup.sight_points,
            handling: setup.handling,
            selector: setup.selector,
            brain: setup.brain,
            chart: setup.chart,
            clarity,
            notice: setup.notice,
            blocks_sight: setup.blocks_sight,
            suite: setup.suite,
            think_interval: setup.think_interval,
        }
    }
}

impl From<SavedSetup> for Setup {
    fn from(saved: SavedSetup) -> Self {
        Self {
            profile: saved.profile,
            has_custom_filter: saved.has_custom_filter,
            sight: join_sight(saved.sight, saved.clarity),
            hearing: saved.hearing,
            sight_points: saved.sight_points,
            handling: saved.handling,
            selector: saved.selector,
            brain: saved.brain,
            chart: saved.chart,
            notice: saved.notice,
            blocks_sight: saved.blocks_sight,
            suite: saved.suite,
            think_interval: saved.think_interval,
        }
    }
}
