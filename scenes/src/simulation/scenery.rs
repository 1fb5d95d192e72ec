//! Lights, clues and densities.

use hulldown::{AgentId, Error};

use super::Simulation;

impl Simulation {
    /// Sets the ambient light, and adds the lights that nobody carries.
    pub(super) fn light_up(&mut self) -> Result<(), Error> {
        let scenery = &self.scene.definition().scenery;
        self.world.ai_mut().set_ambient(scenery.ambient)?;
        scenery.lights.iter().try_for_each(|light| self.world.ai_mut().add_light(light.clone()).map(drop))
    }

    /// Adds the lights of an agent that has just spawned.
    pub(super) fn hand_out_lights(&mut self, name: &str, agent: AgentId) -> Result<(), Error> {
        let mut lights = self.scene.definition().scenery.carried.get(name).into_iter().flatten();
        lights.try_for_each(|light| self.world.ai_mut().add_light(light.clone().carried_by(agent)).map(drop))
    }

    /// Brings in the clues that are due by the next tick.
    pub(super) fn add_due_clues(&mut self) -> Result<(), Error> {
        let clues = &self.scene.definition().scenery.clues;
        while let Some((_, clue)) = clues.get(self.state.clues).filter(|&&(tick, _)| tick <= self.state.ticks) {
            self.state.clues += 1;
            self.world.ai_mut().add_clue(clue.clone())?;
        }
        Ok(())
    }

    /// `None` if the light is not there, as before its carrier has spawned.
    pub(super) fn set_intensity(&mut self, name: &str, intensity: f32) -> Option<Result<(), Error>> {
        let (light, _) = self.world.ai().sensors().lights().find(|(_, light)| light.name.as_deref() == Some(name))?;
        Some(self.world.ai_mut().edit_light(light, |light| light.intensity(intensity)))
    }

    /// `None` if the obstacle is not there.
    pub(super) fn set_density(&mut self, name: &str, density: f32) -> Option<Result<(), Error>> {
        let collider = self.obstacle(name)?;
        let obstacle = self.world.ai().sensors().obstacle(collider)?.clone().density(density);
        self.is_unread = true;
        Some(self.world.ai_mut().set_obstacle(&self.physics.colliders, collider, obstacle))
    }
}
