use hulldown_core::{AgentId, Error};
use hulldown_sensors::{ClarityScale, Clue, ClueId, Light, LightId, Obstacle};
use rapier3d::geometry::{ColliderHandle, ColliderSet};

use super::tick::Ai;

/// What makes agents harder or easier to see, and what there is to notice. [`Ai::sensors`] reads all of it back.
impl Ai {
    /// Names a collider for explanations, and says what it does to sight and sound: glass blocks no sight, and smoke does.
    ///
    /// Refuses what [`Obstacle::check`] does, and a collider that is not in the set.
    pub fn set_obstacle(
        &mut self,
        colliders: &ColliderSet,
        collider: ColliderHandle,
        obstacle: Obstacle,
    ) -> Result<(), Error> {
        obstacle.check(
            colliders.get(collider).ok_or_else(|| Error::invalid("collider", "it is not in the set"))?.shape(),
        )?;
        self.sensors.set_obstacle(collider, obstacle);
        Ok(())
    }

    /// Promises that the game [reports](Self::report_collider) each change to a fixed collider, so that a tick need not look at
    /// them. See [`SensorManager::set_fixed_colliders_reported`](hulldown_sensors::SensorManager::set_fixed_colliders_reported).
    pub fn set_fixed_colliders_reported(&mut self, reported: bool) {
        self.sensors.set_fixed_colliders_reported(reported);
    }

    /// Says that a collider or its body has been added, moved, edited, switched or removed since the world was last read.
    pub fn report_collider(&mut self, collider: ColliderHandle) {
        self.sensors.report_collider(collider);
    }

    /// Sets the light that is everywhere, from 0 to 1. Default: 1, in which no lamp makes a difference.
    pub fn set_ambient(&mut self, ambient: f32) -> Result<(), Error> {
        self.sensors.set_ambient(ambient)
    }

    /// Adds a lamp, a torch or a sun. Refuses a setting that is out of range, and an unknown carrier.
    pub fn add_light(&mut self, light: Light) -> Result<LightId, Error> {
        self.sensors.add_light(light)
    }

    /// Changes any of a light's settings, all or nothing.
    pub fn edit_light(&mut self, light: LightId, edit: impl FnOnce(Light) -> Light) -> Result<(), Error> {
        self.sensors.edit_light(light, edit)
    }

    /// Takes a light away, if it is there.
    pub fn remove_light(&mut self, light: LightId) -> Option<Light> {
        self.sensors.remove_light(light)
    }

    /// Sets the light on an agent, from 0 to 1, for a game with its own lighting. With `None` the lamps decide again.
    pub fn set_light_on(&mut self, agent: AgentId, light: impl Into<Option<f32>>) -> Result<(), Error> {
        self.sensors.set_light_on(agent, light.into())
    }

    /// Adds a clue, which those whose [`Notice`](hulldown_sensors::Notice) lists its tag can notice from the next tick on.
    pub fn add_clue(&mut self, clue: Clue) -> Result<ClueId, Error> {
        self.sensors.add_clue(clue)
    }

    /// Takes a clue away, if it is still there.
    pub fn remove_clue(&mut self, clue: ClueId) -> Option<Clue> {
        self.sensors.remove_clue(clue)
    }

    /// Registers a scale for [`Sight::custom_scale`](hulldown_sensors::Sight::custom_scale), in place of any of that name.
    pub fn add_scale(&mut self, name: &str, scale: impl ClarityScale) {
        self.sensors.add_scale(name, scale);
    }

    /// Names the scale of every sight that has none of its own. Default: none.
    pub fn set_default_scale(&mut self, name: Option<&str>) -> Result<(), Error> {
        self.note_new_settings();
        self.sensors.set_default_scale(name)
    }

    /// How well an agent saw another on its last look. `None` unless it senses it.
    pub fn clarity(&self, agent: AgentId, other: AgentId) -> Option<f32> {
        Some(self.sensors.lists().of(agent).get(other)?.clarity(self.roster.get(other)?.profile().visibility))
    }
}

/// The colliders that have been reported since the last call. `None` if any may have changed.
pub fn take_reports(ai: &mut Ai) -> Option<Vec<ColliderHandle>> {
    hulldown_sensors::internal::take_reports(&mut ai.sensors)
}
