//! One agent in a frame.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::internal::omit;
use hulldown_ai::{Agent, Form, TargetSwitch};
use hulldown_core::{AgentId, Chart, Life, Profile};
use hulldown_handler::{Decision, Handling, Meter, Role, Selector, StareReading, Target};
use hulldown_sensors::{Hearing, Notice, Obstacle, Sensor, Sight, SightReport};
use rapier3d::math::{Pose, Vec3};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use serde::{Deserialize, Serialize};

use super::TrackFrame;
use super::suite::{EstimateFrame, SuiteFrame, SuiteSetup};

/// An agent at one tick: where it is, what it senses, and what it makes of that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AgentFrame {
    /// Its id.
    pub id: AgentId,
    /// Its settings, shared with the frames before for as long as they stay the same.
    #[cfg_attr(feature = "record", serde(with = "crate::sharing"))]
    pub setup: Arc<Setup>,
    /// The pose of its main body.
    pub pose: Pose,
    /// The centre of its bounds.
    pub centre: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// The direction that it aims in.
    pub aim: Vec3,
    /// Where it looks from, if it has sight. It looks along the pose's −Z.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub eye: Option<Pose>,
    /// The poses of its other bodies, such as a turret.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub bodies: Vec<Pose>,
    /// The body that carries its eye: 0 is the main one, and 1 the first of [`bodies`](Self::bodies).
    #[serde(default, skip_serializing_if = "omit::default")]
    pub eye_body: u16,
    /// Its enabled colliders.
    pub parts: Vec<Part>,
    /// The values that the game supplies, such as health.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub values: Vec<(Arc<str>, f32)>,
    /// What it knows of its target.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub target: Option<Box<Target>>,
    /// Whom it senses, in agent order.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub sensed: Vec<Sensed>,
    /// The state of its brain.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub state: Option<Arc<str>>,
    /// How it came to be in that state, unless it started there.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub entered: Option<Box<Entered>>,
    /// The last run of its selector, if the `Ai` is explaining.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub decision: Option<Arc<Decision>>,
    /// Its role on its target.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub role: Option<Box<Role>>,
    /// Its awareness meters.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub meters: Vec<Meter>,
    /// The place that it would look into.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub investigate: Option<Vec3>,
    /// How directly its target aims at it, if it reads stares.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub stare: Option<Box<StareReading>>,
    /// The rows of its threat table.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub threat: Vec<ThreatBar>,
    /// Where its target cursor stands.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub marked: Option<AgentId>,
    /// The agent that passes its filter because it was assigned.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub exception: Option<AgentId>,
    /// Whether it is in the target pool.
    #[serde(default, skip_serializing_if = "omit::default")]
    pub registered: bool,
    /// Whether it was stood down.
    #[serde(default, skip_serializing_if = "omit::default")]
    pub stood_down: bool,
    /// All who pass its filter, in agent order, if that is the game's own and was asked.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub passing: Option<Vec<AgentId>>,
    /// The light on it, unless all is in full light.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub light: Option<f32>,
    /// Whether the game has set that light, so that no lamp counts.
    #[serde(default, skip_serializing_if = "omit::default")]
    pub is_light_set: bool,
    /// What the game's own scale makes of each agent for whom that is not 1, if it has a scale and that was asked.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub scales: Option<Vec<(AgentId, f32)>>,
    /// What it remembers of others, in agent order.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub tracks: Vec<TrackFrame>,
    /// Those who have noticed it by sight since its life last changed, in agent order.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub noticed_by: Vec<AgentId>,
    /// Its mounts, sensors and probes, if its [`Setup::suite`] has any.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub suite: Option<Box<SuiteFrame>>,
    /// What stands behind each of its tracks that is an estimate, in agent order.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub estimates: Vec<EstimateFrame>,
    /// Whom it senses by touch alone, in agent order.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub felt: Vec<AgentId>,
    /// How its brain came to choose its target, if it did so while the `Ai` was explaining.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub switch: Option<Box<TargetSwitch>>,
}

/// What seldom changes about an agent.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// Its name, team, life and filter.
    pub profile: Profile,
    /// Whether a filter of the game's own has the last word. [`AgentFrame::passing`] has its answers.
    pub has_custom_filter: bool,
    /// Its sight. [`AgentFrame::eye_body`] says what that is mounted on. The scale that it names is its own, or else the world's.
    pub sight: Option<Sight>,
    /// Its hearing.
    pub hearing: Option<Hearing>,
    /// The points that others look at, if they are not the default ones.
    pub sight_points: Option<Vec<Vec3>>,
    /// The settings of its handler, awareness, stare and radio.
    pub handling: Handling,
    /// Its selector, or else the world's.
    pub selector: Selector,
    /// The name of its brain.
    pub brain: Option<Arc<str>>,
    /// The states and transitions of that brain.
    pub chart: Option<Arc<Chart>>,
    /// What it notices without fighting it.
    pub notice: Option<Notice>,
    /// Whether it hides what is behind it, and as a wreck also muffles noise.
    pub blocks_sight: bool,
    /// Its mounts, further sensors, probes, jammer and signature.
    pub suite: Option<Box<SuiteSetup>>,
    /// The time between the turns on which its brain thinks.
    pub think_interval: Duration,
}

/// A collider of an agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Part {
    /// Its shape.
    #[cfg_attr(feature = "record", serde(with = "crate::sharing"))]
    pub form: Form,
    /// The body that it is on, numbered as for [`AgentFrame::eye_body`].
    pub body: u16,
    /// Its pose on that body.
    pub offset: Pose,
    /// False for a trigger.
    pub solid: bool,
    /// Whether it hides what is behind it.
    pub blocks_sight: bool,
    /// Its density, tags and muffle, if the game has given it any.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub material: Option<Box<Obstacle>>,
}

/// An agent on another's list.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sensed {
    /// Who is sensed.
    pub agent: AgentId,
    /// From the eye to its surface.
    pub distance: f32,
    /// The share of its sight points that shows.
    pub exposure: f32,
    /// What zones, foliage, distance, motion, light and a game's scale make of those. See [`Frame::clarity`](super::Frame::clarity).
    #[serde(default = "plain_conditions", skip_serializing_if = "are_plain")]
    pub conditions: f32,
    /// Whether it is sensed in another band than light, so that its `visibility` makes no difference.
    #[serde(default, skip_serializing_if = "omit::default")]
    pub ignores_visibility: bool,
    /// Where it is taken to be, if only sensors with an error sense it.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub estimate: Option<Vec3>,
}

fn plain_conditions() -> f32 {
    1.0
}

fn are_plain(conditions: &f32) -> bool {
    *conditions == plain_conditions() && omit::is_on()
}

/// A brain's last change of state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entered {
    /// The state that it left.
    pub from: Arc<str>,
    /// The guard that fired.
    pub guard: Arc<str>,
    /// When.
    pub time: Duration,
}

/// A row of a threat table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ThreatBar {
    /// Whose row it is.
    pub actor: AgentId,
    /// Its threat.
    pub amount: f64,
    /// The amount that it must exceed to become the choice, if another is.
    pub to_beat: Option<f64>,
    /// Whether it is the table's choice.
    pub chosen: bool,
    /// Whether its taunt forces that.
    pub taunting: bool,
}

impl AgentFrame {
    /// Its name, or else its id, such as `#3`.
    pub fn name(&self) -> Cow<'_, str> {
        self.setup.profile.name.as_deref().map_or_else(|| self.id.to_string().into(), Cow::Borrowed)
    }

    /// Whether it senses, chooses and acts.
    pub fn is_living(&self) -> bool {
        self.setup.profile.life == Life::Living
    }

    /// The entry for `other` on its list.
    pub fn senses(&self, other: AgentId) -> Option<&Sensed> {
        self.sensed.iter().find(|sensed| sensed.agent == other)
    }

    /// Where one of its parts is in the world.
    pub fn pose_of(&self, part: &Part) -> Pose {
        let other = usize::from(part.body).checked_sub(1).and_then(|index| self.bodies.get(index));
        *other.unwrap_or(&self.pose) * part.offset
    }

    /// The box round its solid parts, or a point if it has none.
    pub fn bounds(&self) -> Aabb {
        let parts = self.parts.iter().filter(|part| part.solid).map(|part| part.form.compute_aabb(&self.pose_of(part)));
        parts.fold(Aabb::new(self.centre, self.centre), |all, part| all.merged(&part))
    }

    /// About half its size, whichever way it is turned; at least 0.1 m.
    pub fn radius(&self) -> f32 {
        let half = |part: &Part| part.form.compute_local_aabb().half_extents().max_element().min(1e4);
        self.parts.iter().filter(|part| part.solid).map(half).fold(0.1, f32::max)
    }

    /// Where it looks from, and the direction that it looks in.
    pub(crate) fn viewpoint(&self) -> (Vec3, Vec3) {
        let eye = self.eye.unwrap_or(self.pose);
        (eye.translation, eye.rotation * Vec3::NEG_Z)
    }
}

impl Setup {
    /// The same as an agent's settings, without those that name its bodies.
    pub fn agent(&self) -> Agent {
        let mut agent = Agent::new().profile(self.profile.clone()).handling(self.handling.clone());
        (agent.senses.sight, agent.senses.hearing) = (self.sight.clone(), self.hearing);
        agent.senses.sight_points.clone_from(&self.sight_points);
        if let Some(suite) = &self.suite {
            agent.senses = suite.over(agent.senses);
        }
        agent.brain.clone_from(&self.brain);
        agent.notice(self.notice.clone()).blocks_sight(self.blocks_sight).think_interval(self.think_interval)
    }

    /// Whether a game's own scale applies to its sight.
    pub(crate) fn has_custom_scale(&self) -> bool {
        self.sight.as_ref().is_some_and(|sight| sight.custom_scale.is_some())
    }

    /// How far any of its sensors for bodies reaches, in the main cone or in a zone. 0 without one.
    pub(crate) fn furthest_sight(&self) -> f32 {
        let furthest = |sight: &Sight| sight.zones.iter().map(|zone| zone.range_in(sight)).fold(sight.range, f32::max);
        let listed = self.sensors().iter().filter(|sensor| !sensor.receiver).map(|sensor| &sensor.sight);
        self.sight.iter().chain(listed).map(furthest).fold(0.0, f32::max)
    }

    /// Its sensors besides `sight`.
    pub fn sensors(&self) -> &[Sensor] {
        self.suite.as_ref().map_or(&[], |suite| &suite.sensors)
    }

    /// The settings of the sensor that a report is about.
    pub(crate) fn sight_in(&self, report: &SightReport) -> Option<&Sight> {
        let listed = self.sensors().iter().find(|sensor| Some(&sensor.name) == report.sensor.as_ref());
        listed.map(|sensor| &sensor.sight).or(self.sight.as_ref())
    }

    /// The fire range of its handler, if that has one.
    pub fn fire_range(&self) -> Option<f32> {
        self.handling.target.as_ref()?.fire_range.filter(|range| range.is_finite())
    }
}
