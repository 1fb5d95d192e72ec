use hulldown_core::internal::NewEvent;
use hulldown_core::{AgentId, Error, Event, Life, Vec3};
use hulldown_handler::{Handling, Targeting};
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::geometry::ColliderHandle;

use super::tick::Ai;
use crate::agent::Agent;
use crate::brain::Stages;

/// Agents and their settings.
impl Ai {
    /// Makes a body an agent, last in agent order. It senses from the next update on.
    ///
    /// Fails if a setting is out of range, a name is unknown, or a body already belongs to an agent.
    pub fn spawn(&mut self, body: RigidBodyHandle, settings: Agent) -> Result<AgentId, Error> {
        self.check(&settings)?;
        self.check_initial_target(&settings)?;
        self.sensors.check(None, body, &settings.senses)?;
        let agent = self.roster.insert(settings.profile.clone())?;
        self.configure(agent, body, settings, false)?;
        Ok(agent)
    }

    /// Removes an agent, and closes whatever it has open. Its bodies stay in the world as obstacles.
    ///
    /// Removing its body from the physics world does the same.
    pub fn despawn(&mut self, agent: AgentId) -> Result<(), Error> {
        self.roster.require(agent)?;
        self.stop_brain(agent);
        self.brains.set_brain(agent, None);
        self.cursors.remove(agent);
        self.sensors.remove(agent, &mut self.pending);
        self.roster.remove(agent);
        self.dispatch().refresh(agent);
        Ok(())
    }

    /// A copy of an agent's settings.
    pub fn agent(&self, agent: AgentId) -> Option<Agent> {
        Some(Agent {
            profile: self.roster.get(agent)?.profile().clone(),
            senses: self.sensors.senses(agent)?.clone(),
            handling: self.handlers.settings(agent).cloned().unwrap_or_default(),
            registered: self.handlers.registered().contains(&agent),
            brain: self.brains.brain_name(agent).cloned(),
        })
    }

    /// Changes any of an agent's settings, all or nothing. It keeps its target and timers.
    ///
    /// ```
    /// # use hulldown::prelude::*;
    /// # let mut ai = Ai::new();
    /// # let guard = ai.spawn(hulldown::rapier3d::prelude::RigidBodyHandle::from_raw_parts(0, 0), Agent::new())?;
    /// ai.edit(guard, |guard| guard.team(2).sight(Sight::new().range(10.0)))?;
    /// assert!(ai.edit(guard, |guard| guard.team(3).visibility(-1.0)).is_err());
    /// assert_eq!(ai.agent(guard).and_then(|guard| guard.profile.team), Some(2));
    /// # Ok::<(), hulldown::Error>(())
    /// ```
    pub fn edit(&mut self, agent: AgentId, edit: impl FnOnce(Agent) -> Agent) -> Result<(), Error> {
        let (before, body) = self.agent(agent).zip(self.sensors.body(agent)).ok_or(Error::UnknownAgent(agent))?;
        let (life, had_handler, was_registered) =
            (before.profile.life, before.handling.target.is_some(), before.registered);
        let settings = edit(before);
        if settings.profile.life == life
            && settings.registered == was_registered
            && self.differs_only_in_profile(agent, &settings)
        {
            return self.roster.set_profile(agent, settings.profile);
        }
        self.check(&settings)?;
        if !had_handler {
            self.check_initial_target(&settings)?;
        }
        self.sensors.check(Some(agent), body, &settings.senses)?;
        self.roster.set_profile(agent, settings.profile.clone())?;
        self.on_life_change(agent, life, settings.profile.life);
        self.configure(agent, body, settings, was_registered)
    }

    /// Changes an agent's [`visibility`](Agent::visibility), as for a crouch, at no more cost than setting a field.
    #[inline]
    pub fn set_visibility(&mut self, agent: AgentId, visibility: f32) -> Result<(), Error> {
        self.roster.set_visibility(agent, visibility)
    }

    /// What [`spawn`](Self::spawn) would refuse in these settings themselves, apart from the bodies and agents they name.
    pub fn check(&self, settings: &Agent) -> Result<(), Error> {
        self.roster.check(&settings.profile)?;
        settings.senses.check()?;
        self.sensors.check_scale(&settings.senses)?;
        self.handlers.check(&settings.handling)?;
        settings.brain.as_deref().map_or(Ok(()), |name| self.brains.check(name))
    }

    /// Says whether an agent lives. One that stops living loses its target and all that it knew; revived, it starts afresh.
    pub fn set_life(&mut self, agent: AgentId, life: Life) -> Result<(), Error> {
        let profile = self.roster.require(agent)?.profile();
        let before = profile.life;
        if life != before {
            self.roster.set_profile(agent, profile.clone().life(life))?;
            self.on_life_change(agent, before, life);
        }
        Ok(())
    }

    /// Says in which direction an agent's camera or gun points, for stares. With `None` it aims where it faces.
    pub fn set_aim(&mut self, agent: AgentId, aim: impl Into<Option<Vec3>>) -> Result<(), Error> {
        self.roster.set_aim(agent, aim.into())
    }

    /// Supplies a value for brains, filters and selectors to read, such as `health`.
    pub fn set_value(&mut self, agent: AgentId, name: &str, value: f32) -> Result<(), Error> {
        self.roster.set_value(agent, name, value)
    }

    /// The agent that a collider is part of, as of the last reading of the world.
    pub fn agent_of(&self, collider: ColliderHandle) -> Option<AgentId> {
        self.sensors.agent_of(collider)
    }

    fn differs_only_in_profile(&self, agent: AgentId, settings: &Agent) -> bool {
        self.sensors.senses(agent) == Some(&settings.senses)
            && self
                .handlers
                .settings(agent)
                .map_or_else(|| settings.handling == Handling::new(), |own| *own == settings.handling)
            && self.brains.brain_name(agent) == settings.brain.as_ref()
    }

    fn check_initial_target(&self, settings: &Agent) -> Result<(), Error> {
        let initial_target = settings.handling.target.as_ref().and_then(|targeting| targeting.initial_target);
        initial_target.map_or(Ok(()), |target| self.roster.require(target).map(drop))
    }

    /// Hands checked settings to each stage.
    fn configure(
        &mut self,
        agent: AgentId,
        body: RigidBodyHandle,
        settings: Agent,
        was_registered: bool,
    ) -> Result<(), Error> {
        let Agent { senses, mut handling, registered, brain, .. } = settings;
        if senses.sight.is_some() {
            handling.target.get_or_insert_with(Targeting::new);
        }
        self.sensors.insert(agent, body, senses)?;
        if self.brains.brain_name(agent) != brain.as_ref() {
            self.stop_brain(agent);
            self.brains.set_brain(agent, brain);
        }
        let mut dispatch = self.dispatch();
        dispatch.configure(agent, handling)?;
        match (was_registered, registered) {
            (false, true) => dispatch.register(agent),
            (true, false) => dispatch.unregister(agent),
            _ => Ok(()),
        }
    }

    fn on_life_change(&mut self, agent: AgentId, before: Life, now: Life) {
        if now == Life::Dead && before != Life::Dead {
            self.pending.push(Event::died(agent));
        }
        if before == Life::Living && now != Life::Living {
            self.stop_brain(agent);
            self.cursors.remove(agent);
            self.sensors.blind(agent, &mut self.pending);
        }
        if now != before {
            self.dispatch().refresh(agent);
        }
    }

    fn stop_brain(&mut self, agent: AgentId) {
        self.brains.stop(agent, &mut Stages::new(&mut self.roster, &self.sensors, &self.handlers, self.clock));
    }
}

/// All that a spawn would refuse of an agent whose bodies are yet to be made.
pub fn check_spawn(ai: &Ai, agent: &Agent) -> Result<(), Error> {
    ai.check(agent)?;
    if let Some(other) = agent.handling.target.as_ref().and_then(|target| target.initial_target) {
        ai.roster().get(other).ok_or(Error::UnknownAgent(other))?;
    }
    ai.sensors().check(None, RigidBodyHandle::invalid(), &agent.senses)
}
