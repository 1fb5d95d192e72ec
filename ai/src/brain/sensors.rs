//! What a brain reads of its agent's mounts, sensors and probes, and what it tells them.

use std::sync::Arc;

use hulldown_core::{AgentId, Vec3};
use hulldown_sensors::{Illumination, MountAim, ProbeReading, Senses};
use rapier3d::math::Pose;

use super::context::BrainContext;
use super::request::SensorOrder;

/// Its mounts, sensors and probes. An order takes effect on the next tick, and returns false if the agent has no such part.
impl<'a> BrainContext<'a> {
    /// Where one of its mounts is. The origin is the pivot, and −Z is where it points.
    pub fn mount_pose(&self, mount: &str) -> Option<Pose> {
        self.world.sensors.mount_pose(self.agent(), mount)
    }

    /// Whether a direction in the world is within the limits of one of its mounts.
    pub fn mount_can_point(&self, mount: &str, direction: Vec3) -> bool {
        self.world.sensors.mount_can_point(self.agent(), mount, direction)
    }

    /// Whether one sensor senses another agent. With awareness, that need not be detected yet.
    pub fn senses_with(&self, sensor: &str, other: AgentId) -> bool {
        self.world.sensors.sensor_contacts(self.agent(), sensor).any(|contact| contact.agent == other)
    }

    /// The latest measurement of one of its probes.
    pub fn probe(&self, probe: &str) -> Option<ProbeReading<'a>> {
        self.world.sensors.probe(self.agent(), probe)
    }

    /// What its receivers pick up.
    pub fn illuminations(&self) -> impl Iterator<Item = &'a Illumination> + use<'a> {
        self.world.sensors.illuminations(self.agent())
    }

    /// Whether a jammer affects any of its sensors.
    pub fn is_jammed(&self) -> bool {
        let mut active = self.senses().into_iter().flat_map(|senses| &senses.sensors).filter(|sensor| sensor.active);
        active.any(|sensor| !self.world.sensors.jammers_of(self.world.roster, self.agent(), &sensor.name).is_empty())
    }

    /// Points a mount, until it is given another aim or `None`.
    pub fn point_mount(&mut self, mount: &str, aim: impl Into<Option<MountAim>>) -> bool {
        let aim: Option<MountAim> = aim.into();
        let is_valid = self.senses().is_some_and(|it| it.has_mount(mount)) && aim.is_none_or(|aim| aim.check().is_ok());
        self.order(is_valid.then(|| SensorOrder::Point(mount.into(), aim)))
    }

    /// Switches one of its listed sensors on or off.
    pub fn set_sensor_enabled(&mut self, sensor: &str, enabled: bool) -> bool {
        let sensor = self.senses().and_then(|senses| senses.sensor(sensor));
        self.order(sensor.map(|sensor| SensorOrder::Switch(sensor.name.clone(), enabled)))
    }

    /// Switches its jammer on or off.
    pub fn set_jammer_enabled(&mut self, enabled: bool) -> bool {
        self.order(self.senses().and_then(|senses| senses.jammer.as_ref()).map(|_| SensorOrder::Jam(enabled)))
    }

    /// Changes its signature in one band. It returns false for a factor that is out of range.
    pub fn set_signature(&mut self, band: impl Into<Arc<str>>, factor: f32) -> bool {
        let band = band.into();
        let is_valid = Senses::new().signature(band.clone(), factor).check().is_ok();
        self.order(is_valid.then_some(SensorOrder::Signature(band, factor)))
    }

    fn order(&mut self, order: Option<SensorOrder>) -> bool {
        let (agent, is_given) = (self.agent(), order.is_some());
        self.output.sensor_orders.extend(order.map(|order| (agent, order)));
        is_given
    }
}
