//! Captures an agent's mounts, sensors, probes and estimates.

use std::sync::Arc;

use hulldown_ai::Ai;
use hulldown_core::AgentId;
use hulldown_handler::Track;
use hulldown_sensors::internal::{mount_angles, scale_of_sensor, swept_angle};
use hulldown_sensors::{Probe, SIGHT_NAME};

use super::agent::Setup;
use super::suite::{EstimateFrame, MountFrame, ProbeFrame, SensorFrame, SuiteFrame};

/// With more agents than this, a game's own scales are not asked for each sensor.
const MOST_AGENTS_FOR_SCALES: usize = 256;

pub(super) fn suite(ai: &Ai, agent: AgentId, setup: &Setup) -> Option<Box<SuiteFrame>> {
    let (suite, sensors, roster) = (setup.suite.as_ref()?, ai.sensors(), ai.roster());
    let mount = |name: &Arc<str>| {
        Some(MountFrame {
            name: name.clone(),
            pose: sensors.mount_pose(agent, name)?,
            angles: mount_angles(sensors, agent, name),
        })
    };
    let sensor = |name: Arc<str>| {
        let others = roster.ids().iter().filter(|_| roster.ids().len() <= MOST_AGENTS_FOR_SCALES);
        let scale = |&other: &AgentId| Some((other, scale_of_sensor(sensors, roster, (agent, &name), other)?));
        let has_scale = scale(&agent).is_some();
        let scales = has_scale.then(|| others.filter_map(scale).filter(|&(_, scale)| scale != 1.0).collect());
        Some(SensorFrame {
            eye: sensors.sensor_eye(agent, &name)?,
            swept: swept_angle(sensors, agent, &name),
            sensed: sensors.sensor_contacts(agent, &name).map(|contact| contact.agent).collect(),
            jammed_by: sensors.jammers_of(roster, agent, &name),
            scales: scales.unwrap_or_default(),
            name,
        })
    };
    let probe = |probe: &Probe| {
        let reading = sensors.probe(agent, &probe.name)?;
        let distances = reading.hits().iter().map(|hit| hit.map(|hit| hit.distance)).collect();
        Some(ProbeFrame { name: probe.name.clone(), pose: reading.pose(), distances })
    };
    let listed = suite.mounts.iter().map(|mount| &mount.name).filter(|name| !suite.bound_mounts.contains(name));
    let sight = setup.sight.as_ref().map(|_| Arc::from(SIGHT_NAME));
    Some(Box::new(SuiteFrame {
        mounts: suite.bound_mounts.iter().chain(listed).filter_map(mount).collect(),
        sensors: sight.into_iter().chain(suite.sensors.iter().map(|it| it.name.clone())).filter_map(sensor).collect(),
        probes: suite.probes.iter().filter_map(probe).collect(),
        illuminations: sensors.illuminations(agent).cloned().collect(),
    }))
}

pub(super) fn estimates<'a>(
    ai: &'a Ai,
    agent: AgentId,
    tracks: &'a [Track],
) -> impl Iterator<Item = EstimateFrame> + 'a {
    let others = tracks.iter().filter(|track| track.is_estimate()).map(Track::agent);
    others.map(move |other| EstimateFrame {
        agent: other,
        contributions: ai.handlers().contributions(agent, other).to_vec(),
    })
}
