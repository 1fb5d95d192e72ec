//! All the light there is.

use std::collections::BTreeSet;

use hulldown_core::{AgentId, AgentMap};
use rapier3d::math::{Pose, Vec3};

use super::lamp::Lamp;
use crate::geometry::{Bounds, Registry, VACANT};
use crate::settings::{Light, LightId};
use crate::world::World;

/// Light is summed in whole units, so that the sum does not depend on the order in which a tree gives the lamps.
const UNITS: f32 = (1_u64 << 36) as f32;

#[derive(Clone, Debug)]
pub(crate) struct Lights {
    pub ambient: f32,
    /// The serial number of the last light that was added.
    pub created: u64,
    lamps: Registry<Lamp>,
    carried: BTreeSet<(AgentId, LightId)>,
    /// The light that a game has set on agents, and on how many.
    given: AgentMap<f32>,
    given_count: usize,
}

impl Default for Lights {
    fn default() -> Self {
        let (lamps, carried, given) = Default::default();
        Self { ambient: 1.0, created: 0, lamps, carried, given, given_count: 0 }
    }
}

impl Lights {
    /// Whether anyone can be in less than full light.
    #[inline]
    pub(crate) fn can_be_dark(&self) -> bool {
        self.ambient < 1.0 || self.given_count > 0
    }

    pub(crate) fn get(&self, id: LightId) -> Option<&Light> {
        self.lamps.get(id.0).map(|lamp| &lamp.settings)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (LightId, &Light)> {
        self.lamps.iter().map(|(serial, lamp)| (LightId(serial), &lamp.settings))
    }

    /// Adds or replaces a light that has been checked.
    pub(crate) fn set(&mut self, id: LightId, light: Light) {
        let old = self.lamps.get(id.0);
        let pose = old.filter(|old| old.settings.carried_by == light.carried_by).and_then(|old| old.carrier);
        if let Some(carrier) = old.and_then(|old| old.settings.carried_by) {
            self.carried.remove(&(carrier, id));
        }
        self.carried.extend(light.carried_by.map(|carrier| (carrier, id)));
        let lamp = Lamp::new(light, pose);
        let bounds = lamp.bounds();
        self.lamps.insert(id.0, lamp, bounds);
    }

    pub(crate) fn remove(&mut self, id: LightId) -> Option<Light> {
        let light = self.lamps.remove(id.0)?.settings;
        if let Some(carrier) = light.carried_by {
            self.carried.remove(&(carrier, id));
        }
        Some(light)
    }

    /// Removes the lights that an agent carries, and what was set on it.
    pub(crate) fn remove_agent(&mut self, agent: AgentId) {
        self.give(agent, None);
        while let Some(&(_, id)) = self.carried.range((agent, LightId(0))..=(agent, LightId(u64::MAX))).next() {
            self.remove(id);
        }
    }

    #[inline]
    pub(crate) fn given(&self, agent: AgentId) -> Option<f32> {
        self.given.get(agent).copied()
    }

    pub(crate) fn all_given(&self) -> impl Iterator<Item = (AgentId, f32)> {
        self.given.iter().map(|(agent, &light)| (agent, light))
    }

    pub(crate) fn give(&mut self, agent: AgentId, light: Option<f32>) {
        self.given_count -= usize::from(self.given.remove(agent).is_some());
        if let Some(light) = light {
            self.given.insert(agent, light);
            self.given_count += 1;
        }
    }

    /// Moves the carried lights, and makes every change count.
    pub(crate) fn place(&mut self, pose_of: impl Fn(AgentId) -> Option<Pose>) {
        for &(carrier, id) in &self.carried {
            self.lamps.update(id.0, |lamp| {
                lamp.follow(pose_of(carrier));
                lamp.bounds()
            });
        }
        self.commit();
    }

    pub(crate) fn commit(&mut self) {
        self.lamps.commit();
    }

    /// The light on a point, which the agent in `slot` does not shade. Unless the ambient light is full, `shone` is told
    /// of each lamp that reaches it.
    #[inline]
    pub(crate) fn on_point(&self, world: &World, point: Vec3, slot: u32, mut shone: impl FnMut(LightId, f32)) -> f32 {
        if self.ambient >= 1.0 {
            return 1.0;
        }
        let mut sum = 0;
        self.lamps.within(&Bounds::of_points([point]), |serial, lamp| {
            let light = lamp.shine(world, point, slot);
            if light > 0.0 {
                shone(LightId(serial), light);
                sum += (light.min(1.0) * UNITS) as u64;
            }
        });
        (sum as f32 / UNITS + self.ambient).min(1.0)
    }

    /// What one lamp gives to a point.
    pub(crate) fn shine(&self, world: &World, id: LightId, point: Vec3) -> f32 {
        self.lamps.get(id.0).filter(|_| point.is_finite()).map_or(0.0, |lamp| lamp.shine(world, point, VACANT))
    }

    /// The light on an agent that is somewhere.
    #[inline]
    pub(crate) fn on_agent(&self, world: &World, agent: AgentId, shone: impl FnMut(LightId, f32)) -> Option<f32> {
        let centre = world.geometry(agent)?.outline.centre;
        Some(self.given(agent).unwrap_or_else(|| self.on_point(world, centre, agent.slot() as u32, shone)))
    }
}
