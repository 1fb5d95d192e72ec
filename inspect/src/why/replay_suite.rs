//! Mounts, further sensors and jammers in a rebuilt world.

use std::collections::BTreeMap;

use hulldown_core::{AgentId, Profile};
use hulldown_sensors::internal::restore_angles;
use hulldown_sensors::{ClarityContext, GroundCell, GroundGrid, Reception, Senses, SightReport};
use rapier3d::prelude::{RigidBodyBuilder, Vector};

use super::replay::{Explainer, Replay};
use crate::frame::{AgentFrame, Frame};

/// The name under which the recorded answers of a game's scale are registered, for the listed sensors in one place.
fn scale_name(place: usize) -> String {
    format!("recorded for sensor {place}")
}

impl<'a> Replay<'a> {
    /// Adds an agent's suite to its senses. Each bound mount gets a body of its own, which moves with the agent.
    pub(super) fn with_suite(&mut self, agent: &AgentFrame, senses: Senses) -> Senses {
        let Some(setup) = &agent.setup.suite else { return senses };
        let mut senses = setup.over(senses);
        for (name, handle) in &mut senses.mount_bodies {
            if let Some(mount) = agent.suite.as_ref().and_then(|suite| suite.mount(name)) {
                *handle = self.bodies.insert(RigidBodyBuilder::kinematic_position_based().pose(mount.pose));
                senses.parts.push(*handle);
            }
        }
        for (place, sensor) in senses.sensors.iter_mut().enumerate() {
            self.explainer.sensors.add_scale(&scale_name(place), |_: &ClarityContext<'_>| 1.0);
            sensor.sight.custom_scale = Some(scale_name(place).into());
        }
        senses
    }

    /// Once all are there: turns the mounts, says who is friendly to whom, and puts in the answers of a game's scales.
    pub(super) fn finish_suites(&mut self, frame: &'a Frame) {
        let mut scales: Vec<BTreeMap<(AgentId, AgentId), f32>> = Vec::new();
        for (agent, id) in self.ids.iter().filter_map(|(&agent, &id)| Some((frame.agent(agent)?, id))) {
            let Some(suite) = &agent.suite else { continue };
            let Explainer { sensors, roster } = &mut *self.explainer;
            restore_angles(sensors, id, |name| Some(suite.mount(name)?.angles), |name| Some(suite.sensor(name)?.swept));
            let (own, mut rules) = (&agent.setup.profile, agent.setup.profile.rules.clone());
            rules.fight_only = rules.fight_only.map(|only| self.ids.get(&only).copied().unwrap_or(id));
            let profile = roster.get(id).map_or_else(Profile::new, |member| member.profile().clone());
            // A frame from elsewhere may have a team that is out of range, and the agent then stays without one.
            roster.set_profile(id, profile.team(own.team).player(own.player).rules(rules)).ok();

            scales.resize_with(scales.len().max(agent.setup.sensors().len()), BTreeMap::new);
            for (sensor, scales) in agent.setup.sensors().iter().zip(&mut scales) {
                let answers = suite.sensor(&sensor.name).into_iter().flat_map(|sensor| &sensor.scales);
                scales.extend(answers.filter_map(|(other, scale)| Some(((id, *self.ids.get(other)?), *scale))));
            }
            self.with_suites.push(agent);
        }
        for (place, answers) in scales.into_iter().enumerate().filter(|(_, answers)| !answers.is_empty()) {
            self.explainer.sensors.add_scale(&scale_name(place), move |pair: &ClarityContext<'_>| {
                answers.get(&(pair.agent().id(), pair.other().id())).copied().unwrap_or(1.0)
            });
        }
    }

    /// What each of an agent's working sensors finds of another. It is empty for an agent that has no listed sensor.
    pub(super) fn explain_each(&self, agent: AgentId, other: AgentId) -> Vec<SightReport> {
        let Explainer { sensors, roster } = &*self.explainer;
        let agent = self.with_suites.iter().find(|it| it.id == agent && !it.setup.sensors().is_empty());
        let Some((agent, suite)) = agent.and_then(|agent| self.id(agent.id).zip(agent.suite.as_ref())) else {
            return Vec::new();
        };
        // A frame says whom a sensor senses now. Taking that as its last answer too gives this answer again.
        let reports = suite.sensors.iter().filter_map(|sensor| {
            sensors.explain_sensor(roster, (agent, &sensor.name), self.id(other)?, Some(sensor.sensed.contains(&other)))
        });
        reports.filter(|report| report.sensor.is_some()).collect()
    }

    pub(super) fn reception(&self, (agent, receiver): (AgentId, &str), other: AgentId) -> Option<Reception> {
        let Explainer { sensors, roster } = &*self.explainer;
        sensors.explain_reception(roster, (self.id(agent)?, receiver), self.id(other)?)
    }

    /// The id that an agent of this world has in the frame.
    pub(super) fn id_in_frame(&self, own: AgentId) -> Option<AgentId> {
        self.ids.iter().find(|(_, id)| **id == own).map(|(&agent, _)| agent)
    }

    pub(crate) fn sensor_distance(
        &self,
        (agent, sensor): (AgentId, &str),
        direction: Vector,
        range: f32,
    ) -> Option<f32> {
        let Explainer { sensors, roster } = &*self.explainer;
        sensors.sensor_distance(roster, (self.id(agent)?, sensor), direction, range)
    }

    /// The first solid obstacle between two points.
    pub(crate) fn obstacle_between(&self, from: Vector, to: Vector) -> Option<Vector> {
        self.explainer.sensors.obstacles().cast_ray(from, to).map(|hit| hit.point)
    }

    pub(crate) fn watched_ground(&self, observers: &[&AgentFrame], grid: &GroundGrid) -> Option<Vec<GroundCell>> {
        let Explainer { sensors, roster } = &*self.explainer;
        sensors.watched_ground(roster, observers.iter().filter_map(|agent| self.id(agent.id)), grid).ok()
    }
}
