//! An agent's mounts, sensors, probes and estimates in a frame.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown_ai::internal::omit;
use hulldown_core::AgentId;
use hulldown_handler::Contribution;
use hulldown_sensors::{Illumination, Jammer, Mount, Probe, Senses, Sensor};
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::math::Pose;
use serde::{Deserialize, Serialize};

/// The settings of an agent's mounts, sensors, probes, jammer and signature.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SuiteSetup {
    /// Its listed mounts.
    pub mounts: Vec<Mount>,
    /// The names of the mounts that are bound to a body, such as `turret`.
    pub bound_mounts: Vec<Arc<str>>,
    /// Its sensors besides `sight`.
    pub sensors: Vec<Sensor>,
    /// Its probes.
    pub probes: Vec<Probe>,
    /// Its jammer.
    pub jammer: Option<Jammer>,
    /// Its signature by band.
    pub signature: BTreeMap<Arc<str>, f32>,
}

impl SuiteSetup {
    /// `None` for an agent that has none of these, or only bound mounts.
    pub fn of(senses: &Senses) -> Option<Self> {
        let Senses { mounts, sensors, probes, jammer, signature, mount_bodies, .. } = senses;
        let has_none = mounts.is_empty() && sensors.is_empty() && probes.is_empty() && signature.is_empty();
        (!has_none || jammer.is_some()).then(|| Self {
            mounts: mounts.clone(),
            bound_mounts: mount_bodies.iter().map(|(name, _)| name.clone()).collect(),
            sensors: sensors.clone(),
            probes: probes.clone(),
            jammer: jammer.clone(),
            signature: signature.clone(),
        })
    }

    /// `senses` with these settings. The bound mounts have no bodies.
    pub(crate) fn over(&self, senses: Senses) -> Senses {
        let mut senses = senses.mounts(self.mounts.clone()).sensors(self.sensors.clone()).probes(self.probes.clone());
        senses.mount_bodies = self.bound_mounts.iter().map(|name| (name.clone(), RigidBodyHandle::invalid())).collect();
        senses.signature.clone_from(&self.signature);
        senses.jammer(self.jammer.clone())
    }
}

/// An agent's mounts, sensors and probes at one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SuiteFrame {
    /// The bound mounts, and then the listed ones.
    pub mounts: Vec<MountFrame>,
    /// `sight`, if it has one, and then the listed sensors.
    pub sensors: Vec<SensorFrame>,
    /// The probes that have a measurement.
    pub probes: Vec<ProbeFrame>,
    /// What its receivers pick up.
    pub illuminations: Vec<Illumination>,
}

impl SuiteFrame {
    /// The mount of that name.
    pub fn mount(&self, name: &str) -> Option<&MountFrame> {
        self.mounts.iter().find(|mount| *mount.name == *name)
    }

    /// The sensor of that name.
    pub fn sensor(&self, name: &str) -> Option<&SensorFrame> {
        self.sensors.iter().find(|sensor| *sensor.name == *name)
    }
}

/// One mount at one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MountFrame {
    /// Its name.
    pub name: Arc<str>,
    /// Its origin is the pivot, and its −Z is where it points.
    pub pose: Pose,
    /// Its yaw and its pitch from its rest direction, in radians.
    pub angles: [f32; 2],
}

/// One sensor at one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SensorFrame {
    /// Its name.
    pub name: Arc<str>,
    /// Where it looks from. It looks along the pose's −Z.
    pub eye: Pose,
    /// The ends of the angle that it has swept since the scan before, in radians to the left of where it looks.
    #[serde(default, skip_serializing_if = "omit::default")]
    pub swept: [f32; 2],
    /// Whom it senses, in agent order.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub sensed: Vec<AgentId>,
    /// Those whose jammers affect it.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub jammed_by: Vec<AgentId>,
    /// What a game's own scale makes of each agent for whom that is not 1.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub scales: Vec<(AgentId, f32)>,
}

/// The latest measurement of one probe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProbeFrame {
    /// Its name.
    pub name: Arc<str>,
    /// Where its rays started, and which way it faced.
    pub pose: Pose,
    /// How far each ray went until it hit, in the order of [`Probe::directions`].
    pub distances: Vec<Option<f32>>,
}

/// What stands behind a track that is an estimate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EstimateFrame {
    /// Who is tracked.
    pub agent: AgentId,
    /// The sensors whose measurements make it up, the latest last.
    pub contributions: Vec<Contribution>,
}
