//! What a game tells the sensor manager of light, clues and its own scales.

use std::sync::Arc;

use hulldown_core::{AgentId, Distances, Error, Roster};
use rapier3d::math::Vec3;

use crate::clarity::{ClarityScale, Surroundings};
use crate::manager::SensorManager;
use crate::notice::{Noticed, PlacedClue, Seen};
use crate::settings::{Clue, ClueId, Light, LightId};

/// Light. A lamp that is new or has moved shines from the next reading of the world.
impl SensorManager {
    /// Sets the light that is everywhere, from 0 to 1. Default: 1, in which no lamp makes a difference.
    pub fn set_ambient(&mut self, ambient: f32) -> Result<(), Error> {
        Error::check_range("ambient", ambient, 0.0..=1.0)?;
        self.lights.ambient = ambient;
        Ok(())
    }

    /// The light that is everywhere.
    pub fn ambient(&self) -> f32 {
        self.lights.ambient
    }

    /// Adds a light. Refuses a setting that is out of range, and an unknown carrier.
    pub fn add_light(&mut self, light: Light) -> Result<LightId, Error> {
        self.check_light(&light)?;
        self.lights.created += 1;
        let id = LightId(self.lights.created);
        self.lights.set(id, light);
        Ok(id)
    }

    /// Changes any of a light's settings, all or nothing.
    pub fn edit_light(&mut self, id: LightId, edit: impl FnOnce(Light) -> Light) -> Result<(), Error> {
        let light = edit(self.light(id).ok_or_else(|| Error::unknown_name("light", &id.0.to_string()))?.clone());
        self.check_light(&light)?;
        self.lights.set(id, light);
        Ok(())
    }

    /// Takes a light away, if it is there.
    pub fn remove_light(&mut self, id: LightId) -> Option<Light> {
        self.lights.remove(id)
    }

    /// A light's settings.
    pub fn light(&self, id: LightId) -> Option<&Light> {
        self.lights.get(id)
    }

    /// Every light, in the order in which they were added.
    pub fn lights(&self) -> impl Iterator<Item = (LightId, &Light)> {
        self.lights.iter()
    }

    /// Sets the light on an agent, from 0 to 1, for a game with its own lighting. With `None` the lamps decide again.
    pub fn set_light_on(&mut self, agent: AgentId, light: Option<f32>) -> Result<(), Error> {
        self.senses(agent).ok_or(Error::UnknownAgent(agent))?;
        light.map_or(Ok(()), |light| Error::check_range("light", light, 0.0..=1.0))?;
        self.lights.give(agent, light);
        Ok(())
    }

    /// The light that the game has set on an agent, if it has.
    pub fn light_set_on(&self, agent: AgentId) -> Option<f32> {
        self.lights.given(agent)
    }

    /// The light on an agent, from 0 to 1, in the world as it was last read. It costs a ray for each lamp in range.
    pub fn light_on(&self, agent: AgentId) -> Option<f32> {
        self.lights.on_agent(&self.world, agent, |_, _| {})
    }

    /// What one light adds to the light on a point, in the world as it was last read.
    pub fn light_from(&self, id: LightId, point: Vec3) -> f32 {
        self.lights.shine(&self.world, id, point)
    }

    pub(crate) fn check_light(&self, light: &Light) -> Result<(), Error> {
        light.check()?;
        match light.carried_by.filter(|&carrier| self.senses(carrier).is_none()) {
            Some(carrier) => Err(Error::invalid("light.carried_by", format!("there is no agent {carrier}"))),
            None => Ok(()),
        }
    }
}

/// Things to notice.
impl SensorManager {
    /// Adds a clue, which can be noticed from the next pass on.
    pub fn add_clue(&mut self, clue: Clue) -> Result<ClueId, Error> {
        clue.check()?;
        let clues = &mut self.noticing.clues;
        clues.created += 1;
        let id = ClueId(clues.created);
        clues.insert(id, PlacedClue { settings: clue, end: None });
        Ok(id)
    }

    /// Takes a clue away, if it is still there.
    pub fn remove_clue(&mut self, id: ClueId) -> Option<Clue> {
        self.noticing.memory.forget(Seen::Clue(id));
        self.noticing.clues.remove(id)
    }

    /// A clue's settings, while it lasts.
    pub fn clue(&self, id: ClueId) -> Option<&Clue> {
        self.noticing.clues.get(id)
    }

    /// Every clue, in the order in which they were added.
    pub fn clues(&self) -> impl Iterator<Item = (ClueId, &Clue)> {
        self.noticing.clues.registry.iter().map(|(serial, clue)| (ClueId(serial), &clue.settings))
    }

    /// Those who have noticed a clue, in agent order.
    pub fn noticers_of_clue(&self, id: ClueId) -> impl Iterator<Item = AgentId> {
        self.noticing.memory.observers_of(Seen::Clue(id))
    }

    /// Those who have noticed an agent by sight since its life last changed, in agent order.
    pub fn noticers_of(&self, agent: AgentId) -> impl Iterator<Item = AgentId> {
        self.noticing.memory.observers_of(Seen::Agent(agent))
    }

    /// Who noticed what on the last pass, in the order of the `noticed` events. It is not saved.
    pub fn noticed(&self) -> &[Noticed] {
        &self.noticed
    }
}

/// A game's own factors in clarity.
impl SensorManager {
    /// Registers a scale for [`Sight::custom_scale`](crate::Sight::custom_scale), in place of any of that name.
    pub fn add_scale(&mut self, name: &str, scale: impl ClarityScale) {
        self.scales.registered.insert(name, Arc::new(scale));
    }

    /// Names the scale of every sight that has none of its own. Default: none.
    pub fn set_default_scale(&mut self, name: Option<&str>) -> Result<(), Error> {
        self.scales.check(name)?;
        self.scales.default = name.map(Arc::from);
        Ok(())
    }

    /// The name of the scale of every sensor that has none of its own.
    pub fn default_scale(&self) -> Option<&Arc<str>> {
        self.scales.default.as_ref()
    }

    /// The name of the scale that applies to an agent's sight.
    pub fn scale_name(&self, agent: AgentId) -> Option<&Arc<str>> {
        self.senses(agent)?.sight.as_ref()?.custom_scale.as_ref().or(self.scales.default.as_ref())
    }

    /// What that scale makes of a pair; 1 if there is none. `None` unless both are somewhere.
    pub fn scale(&self, roster: &Roster, agent: AgentId, other: AgentId) -> Option<f32> {
        let surroundings = Surroundings { world: &self.world, roster, lights: &self.lights, scales: &self.scales };
        let vision = self.records.agents.get(agent)?.settings.vision();
        Some(surroundings.scale(vision, self.distance(agent, other)?, || Some((agent, other))))
    }

    /// Takes the scales of `other`, since a save holds only their names. Fails if one that is in use is not among them.
    pub fn attach_from(&mut self, other: &Self) -> Result<(), Error> {
        self.records.agents.iter().try_for_each(|(_, record)| other.check_scale(&record.settings.senses))?;
        other.scales.check(self.scales.default.as_deref())?;
        self.scales.registered = other.scales.registered.clone();
        Ok(())
    }
}
