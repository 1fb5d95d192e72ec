use std::sync::Arc;

use hulldown_core::{AgentId, Error, Vec3};
use hulldown_sensors::internal::{aim_weapon_mount, cue_mount};
use hulldown_sensors::{MountAim, Senses};

use super::tick::Ai;
use crate::brain::SensorOrder;

/// Mounts, sensors, jammers and signatures. Each command counts from the next tick on. [`Ai::sensors`] reads them back.
impl Ai {
    /// Makes a mount turn towards `aim`, as far as its limits allow, in place of whatever it does by itself. That holds until
    /// it is given another aim or `None`, or its agent stops living.
    pub fn point_mount(&mut self, agent: AgentId, mount: &str, aim: impl Into<Option<MountAim>>) -> Result<(), Error> {
        self.sensors.point_mount(agent, mount, aim.into())
    }

    /// Switches one of an agent's listed sensors on or off.
    pub fn set_sensor_enabled(&mut self, agent: AgentId, sensor: &str, enabled: bool) -> Result<(), Error> {
        let place = self.senses_of(agent)?.sensors.iter().position(|own| *own.name == *sensor);
        let place = place.ok_or_else(|| Error::unknown_name("listed sensor", sensor))?;
        self.change_senses(agent, |it| it.sensors[place].enabled == enabled, |it| it.sensors[place].enabled = enabled)
    }

    /// Switches an agent's jammer on or off.
    pub fn set_jammer_enabled(&mut self, agent: AgentId, enabled: bool) -> Result<(), Error> {
        let jammer = self.senses_of(agent)?.jammer.clone().ok_or(Error::lacks(agent, "jammer"))?;
        let is_done = jammer.enabled == enabled;
        self.change_senses(agent, |_| is_done, |senses| senses.jammer = Some(jammer.enabled(enabled)))
    }

    /// Changes what the ranges of the sensors of one band are multiplied by, for sensing this agent.
    pub fn set_signature(&mut self, agent: AgentId, band: &str, factor: f32) -> Result<(), Error> {
        let is_done = |senses: &Senses| senses.signature.get(band).copied().unwrap_or(1.0) == factor;
        self.change_senses(agent, is_done, |senses| {
            senses.signature.insert(Arc::from(band), factor);
        })
    }

    pub(super) fn apply_sensor_orders(&mut self) {
        let mut orders = std::mem::take(&mut self.brains.sensor_orders);
        // The cue of a brain with a `think_interval` is given again until that brain next thinks.
        let stands = |(agent, order): &&(AgentId, SensorOrder)| {
            matches!(order, SensorOrder::Cue(..)) && self.brains.paces.contains(*agent)
        };
        let standing = Vec::from_iter(orders.iter().filter(stands).cloned());
        for (agent, order) in orders.drain(..) {
            let applied = match order {
                SensorOrder::Point(mount, aim) => self.point_mount(agent, &mount, aim),
                SensorOrder::Switch(sensor, enabled) => self.set_sensor_enabled(agent, &sensor, enabled),
                SensorOrder::Cue(mount, aim) => cue_mount(&mut self.sensors, agent, &mount, aim),
                SensorOrder::Jam(enabled) => self.set_jammer_enabled(agent, enabled),
                SensorOrder::Signature(band, factor) => self.set_signature(agent, &band, factor),
            };
            // The game may have taken the agent or its part away since.
            if let Err(error) = applied {
                tracing::debug!("an order of the brain of agent {agent} is dropped: {error}");
            }
        }
        orders.extend(standing);
        self.brains.sensor_orders = orders;
    }

    fn senses_of(&self, agent: AgentId) -> Result<&Senses, Error> {
        self.sensors.senses(agent).ok_or(Error::UnknownAgent(agent))
    }

    /// A brain may give the same order on every tick, so the settings are copied only unless it `is_done`.
    fn change_senses(
        &mut self,
        agent: AgentId,
        is_done: impl FnOnce(&Senses) -> bool,
        change: impl FnOnce(&mut Senses),
    ) -> Result<(), Error> {
        if is_done(self.senses_of(agent)?) {
            return Ok(());
        }
        self.edit(agent, |mut settings| {
            change(&mut settings.senses);
            settings
        })
    }
}

/// Makes a mount follow the aim of a weapon, unless it has been told to point elsewhere. That holds until `None`.
pub fn set_weapon_aim(ai: &mut Ai, agent: AgentId, mount: &str, direction: Option<Vec3>) -> Result<(), Error> {
    aim_weapon_mount(&mut ai.sensors, agent, mount, direction)
}
