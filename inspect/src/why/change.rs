//! One change to a world, and trying it on a replay.

use hulldown_ai::Agent;
use hulldown_core::declared::{Settable, Value};
use hulldown_core::{AgentId, math};
use hulldown_sensors::{LightId, Senses};
use rapier3d::math::{Pose, Vec3};

use super::replay::{Explainer, Replay};

/// One change to the world of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// An agent stands elsewhere, with all its bodies.
    #[non_exhaustive]
    Move {
        /// Who moves.
        agent: AgentId,
        /// What is added to its position.
        by: Vec3,
    },
    /// An agent is turned about the vertical through its origin.
    #[non_exhaustive]
    Turn {
        /// Who turns.
        agent: AgentId,
        /// How far; above 0 is to its left.
        degrees: f32,
    },
    /// One of an agent's settings has another value.
    #[non_exhaustive]
    Setting {
        /// Whose setting.
        agent: AgentId,
        /// Its path in a scene file, such as `sight.range`.
        key: &'static str,
        /// Its new value.
        value: f32,
    },
    /// A light has another intensity.
    #[non_exhaustive]
    Light {
        /// Which light.
        light: LightId,
        /// Its new intensity; 0 puts it out.
        intensity: f32,
    },
    /// The ambient light is this.
    Ambient(f32),
    /// A [`Piece`](crate::frame::Piece) of the level has another density.
    #[non_exhaustive]
    Density {
        /// The piece's id.
        piece: (u32, u32),
        /// Its new density.
        density: f32,
    },
    /// The [`Piece`](crate::frame::Piece) of the level with this id is gone.
    Remove((u32, u32)),
    /// The noise has this loudness.
    Loudness(f32),
    /// A setting of one of an agent's listed sensors has another value.
    #[non_exhaustive]
    SensorSetting {
        /// Whose sensor.
        agent: AgentId,
        /// Its place among the agent's `sensors`.
        sensor: usize,
        /// The key of the setting, such as `range`.
        key: &'static str,
        /// Its new value.
        value: f32,
    },
    /// One of an agent's listed sensors is switched on or off.
    #[non_exhaustive]
    Switch {
        /// Whose sensor.
        agent: AgentId,
        /// Its place among the agent's `sensors`.
        sensor: usize,
        /// Whether it is on.
        enabled: bool,
    },
    /// This agent's jammer is switched off.
    JammerOff(AgentId),
}

impl Replay<'_> {
    /// Asks with a change in place, and takes it back. `None` if the change cannot be made.
    pub(super) fn with_change<T>(&mut self, change: Change, ask: impl FnOnce(&Self) -> T) -> Option<T> {
        let ask = |replay: &mut Self| {
            replay.read();
            ask(replay)
        };
        match change {
            Change::Move { agent, by } => {
                self.with_poses(agent, |pose, _| Pose::from_parts(pose.translation + by, pose.rotation), ask)
            }
            Change::Turn { agent, degrees } => {
                let turn = math::rotation_y(degrees.to_radians());
                let turned = |pose: Pose, origin: Vec3| {
                    Pose::from_parts(origin + turn * (pose.translation - origin), turn * pose.rotation)
                };
                self.with_poses(agent, turned, ask)
            }
            Change::Setting { agent, key, value } => {
                let (id, Explainer { sensors, roster }) = (self.id(agent)?, &*self.explainer);
                let old = Agent::new().senses(sensors.senses(id)?.clone()).profile(roster.get(id)?.profile().clone());
                let mut new = old.clone();
                new.set_value(
                    &key.rsplit('.').fold(Value::Number(value.into()), |it, key| Value::Table(vec![(key, it)])),
                );
                let answer = self.set_agent(id, new).map(|()| ask(self));
                self.set_agent(id, old).and(answer)
            }
            Change::SensorSetting { agent, sensor, key, value } => {
                let value = Value::Table(vec![(key, Value::Number(value.into()))]);
                self.with_senses(agent, |senses| senses.sensors.get_mut(sensor).map(|it| it.set_value(&value)), ask)
            }
            Change::Switch { agent, sensor, enabled } => {
                self.with_senses(agent, |senses| senses.sensors.get_mut(sensor).map(|it| it.enabled = enabled), ask)
            }
            Change::JammerOff(agent) => self.with_senses(agent, |senses| senses.jammer.take().map(drop), ask),
            Change::Light { light, intensity } => {
                let id = self.light_id(light)?;
                let old = self.explainer.sensors.light(id)?.clone();
                self.explainer.sensors.edit_light(id, |it| it.intensity(intensity)).ok()?;
                let answer = ask(self);
                self.explainer.sensors.edit_light(id, |_| old).ok().map(|()| answer)
            }
            Change::Ambient(ambient) => {
                let old = self.explainer.sensors.ambient();
                self.explainer.sensors.set_ambient(ambient).ok()?;
                let answer = ask(self);
                self.explainer.sensors.set_ambient(old).ok().map(|()| answer)
            }
            Change::Density { piece, density } => {
                let collider = self.collider_of(piece)?;
                let old = self.explainer.sensors.obstacle(collider)?.clone();
                self.explainer.sensors.set_obstacle(collider, old.clone().density(density));
                let answer = ask(self);
                self.explainer.sensors.set_obstacle(collider, old);
                Some(answer)
            }
            Change::Remove(piece) => {
                let collider = self.collider_of(piece)?;
                self.colliders[collider].set_enabled(false);
                let answer = ask(self);
                self.colliders[collider].set_enabled(true);
                Some(answer)
            }
            // The noise is no part of the world, so whoever asks changes it.
            Change::Loudness(_) => Some(ask(self)),
        }
    }

    /// `place` is given each body's pose, and the agent's origin.
    fn with_poses<T>(
        &mut self,
        agent: AgentId,
        place: impl Fn(Pose, Vec3) -> Pose,
        ask: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let (id, sensors) = (self.id(agent)?, &self.explainer.sensors);
        let bodies = [sensors.body(id)?].into_iter().chain(sensors.senses(id)?.parts.iter().copied());
        let old: Vec<_> = bodies.map(|body| (body, *self.bodies[body].position())).collect();
        for &(body, pose) in &old {
            self.bodies[body].set_position(place(pose, old[0].1.translation), false);
        }
        let answer = ask(self);
        old.into_iter().for_each(|(body, pose)| self.bodies[body].set_position(pose, false));
        Some(answer)
    }

    fn with_senses<T>(
        &mut self,
        agent: AgentId,
        change: impl FnOnce(&mut Senses) -> Option<()>,
        ask: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let id = self.id(agent)?;
        let (body, old) = (self.explainer.sensors.body(id)?, self.explainer.sensors.senses(id)?.clone());
        let mut new = old.clone();
        change(&mut new)?;
        self.explainer.sensors.insert(id, body, new).ok()?;
        let answer = ask(self);
        self.explainer.sensors.insert(id, body, old).ok().map(|()| answer)
    }

    fn set_agent(&mut self, id: AgentId, settings: Agent) -> Option<()> {
        let Explainer { sensors, roster } = &mut *self.explainer;
        sensors.insert(id, sensors.body(id)?, settings.senses).and(roster.set_profile(id, settings.profile)).ok()
    }
}
