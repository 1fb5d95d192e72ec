//! An agent's mounts, sensors and probes, with their names resolved and their cones worked out.

use std::sync::Arc;

use hulldown_core::math;
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::math::Vec3;

use crate::cone::Cone;
use crate::settings::{Mount, Probe, SIGHT_NAME, Senses, Sensor};
use crate::vision::Vision;

#[derive(Clone, Debug, Default)]
pub(crate) struct Equipment {
    /// Each comes after the one that carries it.
    pub mounts: Vec<FittedMount>,
    /// `sight` comes first. It is empty for an agent that has no other sensor.
    pub sensors: Vec<FittedSensor>,
    pub probes: Vec<FittedProbe>,
}

#[derive(Clone, Debug)]
pub(crate) struct FittedMount {
    pub settings: Mount,
    pub carrier: Option<usize>,
    pub body: Option<RigidBodyHandle>,
    /// The yaw and the pitch of its rest direction, in radians.
    pub rest: [f32; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct FittedSensor {
    pub settings: Sensor,
    pub mount: Option<usize>,
    pub cone: Cone,
    pub vision: Vision,
    /// The mounts under it that spin or scan, nearest first.
    pub sweepers: Vec<usize>,
    /// It is the agent's `sight`, whose eye the reading of the world has placed.
    pub is_sight: bool,
    /// The first of the earlier sensors that has the same pose, as long as no obstacle stops one band and not the other.
    pub twin: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct FittedProbe {
    pub settings: Probe,
    pub mount: Option<usize>,
    pub directions: Vec<Vec3>,
}

impl Equipment {
    /// From settings that have been checked. `None` if the agent has none of it.
    pub(crate) fn new(senses: &Senses) -> Option<Self> {
        let mut equipment = Self::default();
        let bound = senses.mount_bodies.iter().map(|(name, _)| name);
        for name in bound.chain(senses.mounts.iter().map(|mount| &mount.name)) {
            equipment.add_mount(senses, name);
        }
        if let Some(sight) = senses.sight.as_ref().filter(|_| !senses.sensors.is_empty()) {
            equipment.add_sensor(senses, Sensor::named(SIGHT_NAME).sight(sight.clone()), true);
        }
        for sensor in &senses.sensors {
            equipment.add_sensor(senses, sensor.clone(), false);
        }
        for probe in &senses.probes {
            let mount = probe.mount.as_ref().and_then(|name| equipment.mount(name));
            equipment.probes.push(FittedProbe {
                settings: probe.clone(),
                mount,
                directions: probe.directions().collect(),
            });
        }
        (!equipment.mounts.is_empty() || !equipment.sensors.is_empty() || equipment.has_work()).then_some(equipment)
    }

    /// Whether a tick has anything to do for it besides the batch. A mount that is bound to a body is only read.
    pub(crate) fn has_work(&self) -> bool {
        !self.probes.is_empty()
            || self.sensors.iter().any(|sensor| sensor.settings.receiver)
            || self.mounts.iter().any(|mount| mount.body.is_none() || !self.sensors.is_empty())
    }

    pub(crate) fn mount(&self, name: &str) -> Option<usize> {
        self.mounts.iter().position(|mount| *mount.settings.name == *name)
    }

    pub(crate) fn sensor(&self, name: &str) -> Option<usize> {
        self.sensors.iter().position(|sensor| *sensor.settings.name == *name)
    }

    /// Adds a mount after those that carry it, unless it is there, and gives its place.
    fn add_mount(&mut self, senses: &Senses, name: &Arc<str>) -> usize {
        if let Some(place) = self.mount(name) {
            return place;
        }
        let settings = senses.mount(name).cloned().unwrap_or_else(|| Mount::named(name.clone()));
        let carrier = settings.on.as_ref().map(|carrier| self.add_mount(senses, carrier));
        let rest = angles_of(settings.facing);
        self.mounts.push(FittedMount { settings, carrier, body: senses.body_of_mount(name), rest });
        self.mounts.len() - 1
    }

    fn add_sensor(&mut self, senses: &Senses, settings: Sensor, is_sight: bool) {
        let mount = settings.mount.as_ref().and_then(|name| self.mount(name));
        let carriers = std::iter::successors(mount, |&mount| self.mounts[mount].carrier);
        let sweeps = |&mount: &usize| {
            let Mount { spin_degrees, scan_degrees, .. } = self.mounts[mount].settings;
            spin_degrees.or(scan_degrees).is_some()
        };
        let sweepers = carriers.take_while(|&mount| self.mounts[mount].body.is_none()).filter(sweeps).collect();
        let vision = Vision::new(&settings.sight, &settings.band);
        let cone = vision.main_cone(&settings.sight);
        let is_twin = |other: &FittedSensor| {
            let (own, its) = (&settings.sight, &other.settings.sight);
            // The eye of a sight is kept out of walls from the centre of the main body, and not of all parts.
            let is_on_body = its.mounted_on.is_none() && senses.parts.is_empty();
            (other.mount == mount && (is_on_body || !other.is_sight))
                && (own.eye, own.line_of_sight, &own.sees_through) == (its.eye, its.line_of_sight, &its.sees_through)
        };
        let twin = self.sensors.iter().position(is_twin);
        self.sensors.push(FittedSensor { settings, mount, cone, vision, sweepers, is_sight, twin });
    }
}

/// The yaw to the left of −Z and the pitch upward of a direction, in radians.
pub(crate) fn angles_of(direction: Vec3) -> [f32; 2] {
    // Adding zero turns −0 into 0, so that straight up has no yaw.
    let yaw = math::atan2(-direction.x + 0.0, -direction.z + 0.0);
    [yaw, math::atan2(direction.y, direction.with_y(0.0).length())]
}
