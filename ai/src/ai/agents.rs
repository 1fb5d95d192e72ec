use std::borrow::Cow;

use hulldown_core::internal::NewEvent;
use hulldown_core::{AgentId, Error, Event, Life, Vec3};
use hulldown_handler::{Handling, Memory, Targeting};
use hulldown_sensors::Senses;
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::geometry::ColliderHandle;

use super::tick::Ai;
use crate::agent::{Agent, AgentEdit, CopyOnWrite, Registration};
use crate::brain::Stages;

/// Agents and their settings.
impl Ai {
    /// Makes a body an agent, last in agent order. It senses from the next update on.
    ///
    /// Fails if a setting is out of range, a name is unknown, or a body already belongs to an agent.
    pub fn spawn(&mut self, body: RigidBodyHandle, settings: Agent) -> Result<AgentId, Error> {
        self.check(&settings)?;
        self.check_initial_target(&settings.handling)?;
        self.sensors.check(None, body, &settings.senses)?;
        let Agent { profile, senses, mut handling, registered, brain, think_interval, .. } = settings;
        if senses.has_sensors() {
            handling.target.get_or_insert_with(Targeting::new);
        }
        if needs_memory(&senses) {
            handling.memory.get_or_insert_with(Memory::new);
        }
        let agent = self.roster.insert(profile)?;
        self.sensors.insert(agent, body, senses)?;
        if brain.is_some() {
            self.brains.set_brain(agent, brain);
        }
        self.brains.set_think_interval(agent, think_interval);
        self.dispatch().configure(agent, handling)?;
        if registered {
            self.dispatch().register(agent)?;
        }
        Ok(agent)
    }

    /// Removes an agent, and closes whatever it has open. Its bodies stay in the world as obstacles.
    ///
    /// Removing its body from the physics world does the same.
    pub fn despawn(&mut self, agent: AgentId) -> Result<(), Error> {
        self.roster.require(agent)?;
        self.stop_brain(agent);
        self.brains.set_brain(agent, None);
        self.brains.paces.remove(agent);
        self.cursors.remove(agent);
        self.sensors.remove(agent, &mut self.pending);
        self.roster.remove(agent);
        self.dispatch().refresh(agent);
        Ok(())
    }

    /// A copy of an agent's settings.
    pub fn agent(&self, agent: AgentId) -> Option<Agent> {
        self.borrow_settings(agent).map(Agent::from)
    }

    /// Changes any of an agent's settings, all or nothing. It keeps its target and timers.
    ///
    /// Only the part that is changed is copied. To replace every setting with those of an [`Agent`], pass `|_| settings.into()`.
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
    pub fn edit(
        &mut self,
        agent: AgentId,
        edit: impl for<'a> FnOnce(AgentEdit<'a>) -> AgentEdit<'a>,
    ) -> Result<(), Error> {
        let (before, body) =
            self.borrow_settings(agent).zip(self.sensors.body(agent)).ok_or(Error::UnknownAgent(agent))?;
        let mut after = edit(before.clone());
        if needs_memory(&after.senses) && after.handling.memory.is_none() {
            after.handling.memory = Some(Memory::new());
        }
        if after.senses.has_sensors() && after.handling.target.is_none() {
            after.handling.target = Some(Targeting::new());
        }
        let lives = [before.profile.life, after.profile.life];
        let profile = after.profile.changed_from(&before.profile);
        let senses = after.senses.changed_from(&before.senses);
        let handling = after.handling.changed_from(&before.handling);
        let brain = (after.brain != before.brain).then_some(after.brain);
        let think_interval = (after.think_interval != before.think_interval).then_some(after.think_interval);
        let registered = match after.registration {
            Registration::Set(registered) if registered != self.handlers.registered().contains(&agent) => {
                Some(registered)
            }
            _ => None,
        };

        if let Some(senses) = &senses {
            self.sensors.check(Some(agent), body, senses)?;
        }
        if let Some(handling) = &handling {
            self.handlers.check(handling)?;
            if before.handling.target.is_none() {
                self.check_initial_target(handling)?;
            }
        }
        if let Some(Some(name)) = &brain {
            self.brains.check(name)?;
        }

        if profile.is_some() || senses.is_some() || handling.is_some() || brain.is_some() || think_interval.is_some() {
            self.note_new_settings();
            self.brains.alarms.wake(agent);
        }
        // This is the last step that can refuse, and it changes nothing if it does.
        if let Some(profile) = profile {
            self.roster.set_profile(agent, profile)?;
            self.on_life_change(agent, lives[0], lives[1]);
        }
        if let Some(senses) = senses {
            self.sensors.insert(agent, body, senses)?;
        }
        if let Some(brain) = brain {
            self.stop_brain(agent);
            self.brains.set_brain(agent, brain);
        }
        if let Some(interval) = think_interval {
            self.brains.set_think_interval(agent, interval);
        }
        if let Some(handling) = handling {
            self.dispatch().configure(agent, handling)?;
        }
        match registered {
            Some(true) => self.dispatch().register(agent),
            Some(false) => self.dispatch().unregister(agent),
            None => Ok(()),
        }
    }

    /// Changes an agent's [`visibility`](Agent::visibility), as for a crouch, at no more cost than setting a field.
    #[inline]
    pub fn set_visibility(&mut self, agent: AgentId, visibility: f32) -> Result<(), Error> {
        self.brains.alarms.wake(agent);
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
        if self.roster.require(agent)?.value(name) != Some(value) {
            self.brains.alarms.wake(agent);
        }
        self.roster.set_value(agent, name, value)
    }

    /// The agent that a collider is part of, as of the last reading of the world.
    pub fn agent_of(&self, collider: ColliderHandle) -> Option<AgentId> {
        self.sensors.agent_of(collider)
    }

    fn borrow_settings(&self, agent: AgentId) -> Option<AgentEdit<'_>> {
        Some(AgentEdit {
            profile: CopyOnWrite(Cow::Borrowed(self.roster.get(agent)?.profile())),
            senses: CopyOnWrite(Cow::Borrowed(self.sensors.senses(agent)?)),
            handling: CopyOnWrite(self.handlers.settings(agent).map_or_else(Cow::default, Cow::Borrowed)),
            brain: self.brains.brain_name(agent).cloned(),
            think_interval: self.brains.think_interval(agent),
            registration: Registration::Unchanged { agent, pool: self.handlers.registered() },
        })
    }

    fn check_initial_target(&self, handling: &Handling) -> Result<(), Error> {
        let initial_target = handling.target.as_ref().and_then(|targeting| targeting.initial_target);
        initial_target.map_or(Ok(()), |target| self.roster.require(target).map(drop))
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
            self.note_new_settings();
            self.brains.alarms.wake(agent);
            self.dispatch().refresh(agent);
        }
    }

    fn stop_brain(&mut self, agent: AgentId) {
        self.brains.stop(agent, &mut Stages::new(&mut self.roster, &self.sensors, &self.handlers, self.clock));
    }
}

/// The measurements of a sensor with an error are combined in tracks.
fn needs_memory(senses: &Senses) -> bool {
    senses.sensors.iter().any(|sensor| sensor.error.is_some())
}

/// All that a spawn would refuse of an agent whose bodies are yet to be made.
pub fn check_spawn(ai: &Ai, agent: &Agent) -> Result<(), Error> {
    ai.check(agent)?;
    if let Some(other) = agent.handling.target.as_ref().and_then(|target| target.initial_target) {
        ai.roster().get(other).ok_or(Error::UnknownAgent(other))?;
    }
    ai.sensors().check(None, RigidBodyHandle::invalid(), &agent.senses)
}
