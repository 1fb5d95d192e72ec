//! The overlays of sensor suites: mounts, each sensor's cone, beams, probes, jamming, bearings and uncertainty.

use std::f32::consts::PI;

use hulldown_ai::Tint;
use hulldown_sensors::{Sensor, Sight};
use rapier3d::math::{Pose, Vec3};

use super::drawing::Pen;
use super::sight::Slice;
use super::{Colour, Overlay, OverlayBuilder, faded};
use crate::frame::{AgentFrame, SuiteFrame, SuiteSetup};
use crate::why::{Explainer, Replay, Scope};

/// The angle of the glow that follows a spinning beam, in degrees.
const TRAIL_DEGREES: f32 = 40.0;

/// No cone or bearing is drawn further than this, in metres.
const FURTHEST: f32 = 1e5;

/// Of a probe with more rays than this, only the hits are drawn.
const MOST_RAYS_DRAWN: usize = 64;

fn working_suite(agent: &AgentFrame) -> Option<(&SuiteSetup, &SuiteFrame)> {
    agent.setup.suite.as_deref().zip(agent.suite.as_deref()).filter(|_| agent.is_living())
}

/// The rate at which a sensor spins, if a mount under it does.
fn spin_of(setup: &SuiteSetup, sensor: &Sensor) -> Option<f32> {
    let named = |name: &Option<_>| setup.mounts.iter().find(|mount| Some(&mount.name) == name.as_ref());
    let carriers = std::iter::successors(named(&sensor.mount), |mount| named(&mount.on));
    carriers.take(setup.mounts.len()).find_map(|mount| mount.spin_degrees)
}

impl OverlayBuilder<'_> {
    pub(super) fn suites(&mut self, agents: &[&AgentFrame], explainer: &mut Explainer) {
        let with_cones = |agent: &&AgentFrame| agent.is_living() && !agent.setup.sensors().is_empty();
        let lookers: Vec<&AgentFrame> = agents.iter().copied().filter(with_cones).collect();
        if self.overlays.shows(Overlay::Cones) && !lookers.is_empty() {
            let replay = explainer.replay(self.whole, Scope::of_sight(&lookers, &[]));
            for agent in &lookers {
                self.sensor_cones(agent, &replay);
            }
        }
        for agent in agents {
            self.uncertainties(agent);
            let Some((setup, suite)) = working_suite(agent) else { continue };
            if self.overlays.shows(Overlay::Cones) {
                self.mounts(agent, setup, suite);
            }
            if self.overlays.shows(Overlay::Probes) {
                self.probes(agent, setup, suite);
            }
            if self.overlays.shows(Overlay::Emissions) {
                self.jamming(agent, suite);
                self.bearings(agent, setup, suite);
            }
        }
    }

    fn mounts(&mut self, agent: &AgentFrame, setup: &SuiteSetup, suite: &SuiteFrame) {
        let ink = faded(self.overlays.palette.ink(), self.emphasis(agent.id));
        for mount in suite.mounts.iter().filter(|mount| !setup.bound_mounts.contains(&mount.name)) {
            let pivot = mount.pose.translation;
            self.out.line(pivot, pivot, (ink, 5.0));
            self.out.line(pivot, mount.pose * (Vec3::NEG_Z * agent.radius()), (ink, 2.0));
        }
    }

    fn sensor_cones(&mut self, agent: &AgentFrame, replay: &Replay<'_>) {
        let Some((setup, suite)) = working_suite(agent) else { return };
        let (strength, is_selected) = (self.emphasis(agent.id), self.is_selected(agent.id));
        for sensor in setup.sensors.iter().filter(|sensor| sensor.enabled && !sensor.receiver) {
            let Some(eye) = suite.sensor(&sensor.name).map(|state| state.eye) else { continue };
            let (apex, colour) = (eye.translation, self.overlays.palette.band(&sensor.band));
            let trace = |eye: &Pose, cone: &Sight| {
                let slice = Slice::of(eye, cone);
                let reach = |way| replay.sensor_distance((agent.id, &sensor.name), way, cone.range.min(FURTHEST));
                let samples = slice.trace(if is_selected { 1.5 } else { 3.0 }, |way| reach(way).unwrap_or(0.0));
                let rim = samples.iter().map(|&(angle, reach)| apex + slice.direction(angle) * reach);
                (rim.collect::<Vec<Vec3>>(), slice.half_angle < PI)
            };
            let zones =
                sensor.sight.zones.iter().map(|zone| (zone.as_sight(&sensor.sight), zone.gain.clamp(0.25, 1.0)));
            for (cone, gain) in zones.chain([(sensor.sight.clone(), 1.0)]) {
                let (rim, has_corner) = trace(&eye, &cone);
                // One that looks all round would flood the picture.
                if has_corner || is_selected {
                    let [inner, outer] = if has_corner { [0.4, 0.14] } else { [0.15, 0.05] }
                        .map(|it| faded(colour, it * strength * gain));
                    self.out.fan(apex, &rim, inner, outer);
                }
                let corner = has_corner.then_some(apex);
                self.out.path(corner.into_iter().chain(rim).chain(corner), (faded(colour, 0.8 * strength * gain), 1.2));
            }
            if let Some(spin) = spin_of(setup, sensor).filter(|_| sensor.sight.fov_degrees < 360.0) {
                let all_round = Sight::new().range(sensor.sight.range).vertical_fov_degrees(180.0);
                let (rim, _) = trace(&eye, &all_round);
                self.trail(&eye, &rim, spin, faded(colour, 0.22 * strength));
                self.out.path(rim, (faded(colour, 0.5 * strength), 1.0));
            }
        }
    }

    /// A glow that fades behind a spinning beam. `rim` goes all the way round.
    fn trail(&mut self, eye: &Pose, rim: &[Vec3], spin: f32, colour: Colour) {
        for pair in rim.windows(2) {
            let left = hulldown_core::math::yaw_between(
                eye.rotation * Vec3::NEG_Z,
                pair[0].midpoint(pair[1]) - eye.translation,
            );
            let behind = -left.to_degrees() * spin.signum();
            if (0.0..TRAIL_DEGREES).contains(&behind) {
                let colour = faded(colour, f32::from(colour[3]) / 255.0 * (1.0 - behind / TRAIL_DEGREES));
                self.out.fan(eye.translation, pair, colour, colour);
            }
        }
    }

    fn probes(&mut self, agent: &AgentFrame, setup: &SuiteSetup, suite: &SuiteFrame) {
        let [free, hit] = [Tint::Info, Tint::Warning].map(|tint| self.overlays.palette.tint(tint, None));
        let strength = self.emphasis(agent.id);
        for probe in &suite.probes {
            let Some(settings) = setup.probes.iter().find(|settings| settings.name == probe.name) else { continue };
            for (direction, &distance) in settings.directions().zip(&probe.distances) {
                let end = probe.pose * (direction * distance.unwrap_or(settings.range));
                if probe.distances.len() <= MOST_RAYS_DRAWN {
                    let colour =
                        if distance.is_some() { faded(hit, 0.7 * strength) } else { faded(free, 0.4 * strength) };
                    self.out.line(probe.pose.translation, end, (colour, 1.0));
                }
                if distance.is_some() {
                    self.out.line(end, end, (faded(hit, strength), 5.0));
                }
            }
        }
    }

    /// A zigzag from each jammer to each sensor that it affects. For a team that does not sense the jammer, it is a short stub.
    fn jamming(&mut self, agent: &AgentFrame, suite: &SuiteFrame) {
        let pen: Pen = (faded(self.overlays.palette.tint(Tint::Danger, None), self.emphasis(agent.id)), 1.5);
        for sensor in &suite.sensors {
            for jammer in sensor.jammed_by.iter().filter_map(|&jammer| self.whole.agent(jammer)) {
                let (from, mut way) = (sensor.eye.translation, jammer.centre - sensor.eye.translation);
                if self.frame.agent(jammer.id).is_none() {
                    way = way.normalize_or_zero() * agent.setup.furthest_sight().min(FURTHEST) * 0.2;
                }
                let aside = |step: u8| way.cross(Vec3::Y) * if step.is_multiple_of(2) { 0.012 } else { -0.012 };
                let corners = (1..40).map(|step| from + way * f32::from(step) / 40.0 + aside(step));
                self.out.path([from].into_iter().chain(corners).chain([from + way]), pen);
            }
        }
    }

    /// A dashed line along each bearing. It gives no distance, so all are as long.
    fn bearings(&mut self, agent: &AgentFrame, setup: &SuiteSetup, suite: &SuiteFrame) {
        let distances = self.whole.agents.iter().map(|other| other.centre.distance(agent.centre));
        let length = distances.fold(0.0, f32::max).min(FURTHEST) * 1.1;
        for illumination in &suite.illuminations {
            let receiver = setup.sensors.iter().find(|sensor| sensor.name == illumination.sensor);
            let Some((receiver, state)) = receiver.zip(suite.sensor(&illumination.sensor)) else { continue };
            let pen = (faded(self.overlays.palette.band(&receiver.band), 0.8 * self.emphasis(agent.id)), 1.2);
            self.out.dashes(state.eye.translation, state.eye.translation + illumination.direction * length, pen);
        }
    }

    /// A ring for each track that is an estimate, and for the selected agent for every track.
    fn uncertainties(&mut self, agent: &AgentFrame) {
        let pen = (faded(self.team_colour(agent), self.emphasis(agent.id)), 1.5);
        for track in agent.tracks.iter().filter(|it| it.uncertainty > 0.0 && self.overlays.shows(Overlay::Tracks)) {
            let centre = track.predicted_position(self.frame.time);
            if agent.estimates.iter().any(|estimate| estimate.agent == track.agent) {
                self.out.arc(centre, track.uncertainty.min(FURTHEST), 1.0, pen);
                self.out.line(centre, centre, (pen.0, 4.0));
            } else if self.is_selected(agent.id) {
                self.out.dashed_ring(centre, track.uncertainty.min(FURTHEST), 0.4, (faded(pen.0, 0.4), 1.0));
            }
        }
    }
}
