use std::sync::Arc;

use hulldown_core::internal::NewEvent;
use hulldown_core::{AgentId, Error, Event, ThreatRefusal, ThreatResult, Vec3};
use hulldown_handler::{DEFAULT_THREAT_INSTANCE, Hit, Pool, Target, ThreatBook, ThreatCommand, ThreatEvent};
use hulldown_sensors::Noise;

use super::tick::Ai;

/// What happened in the game. `Ai` is told of hits and heals, but health is the game's, or that of the `AiWorld` that it is part of.
impl Ai {
    /// Tells of a hit on an agent: its handler learns where the shot came from, and the damage counts as threat.
    pub fn hit(&mut self, agent: AgentId, hit: Hit) -> Result<(), Error> {
        self.hit_with(agent, hit, None)
    }

    /// The same, with the name of the weapon for the event.
    pub fn hit_with(&mut self, agent: AgentId, hit: Hit, weapon: Option<Arc<str>>) -> Result<(), Error> {
        let amount = hit.amount;
        self.dispatch().hit_with(agent, hit, weapon).map(|()| self.note_health_change(agent, -amount))
    }

    /// Tells that `by` restored `amount` of an agent's health, which counts as threat wherever that agent is engaged.
    pub fn heal(&mut self, agent: AgentId, by: AgentId, amount: f32) -> Result<(), Error> {
        self.dispatch().heal(agent, by, amount).map(|()| self.note_health_change(agent, amount))
    }

    fn note_health_change(&mut self, agent: AgentId, amount: f32) {
        if let Some(changes) = &mut self.health_changes {
            changes.push((agent, amount));
        }
    }

    /// Makes a noise, which those with hearing may hear on the next tick.
    pub fn noise(&mut self, noise: Noise) -> Result<(), Error> {
        self.sensors.noise(noise)
    }

    /// Tells an agent of another, and where it is: at `position`, or else where it was on the last tick.
    pub fn signal(&mut self, agent: AgentId, target: AgentId, position: Option<Vec3>) -> Result<(), Error> {
        self.dispatch().signal(agent, target, position)
    }

    /// Puts a shot among the events. It makes no [`noise`](Self::noise) by itself.
    pub fn fired(&mut self, agent: AgentId) -> Result<(), Error> {
        self.roster.require(agent)?;
        self.pending.push(Event::fired(agent, self.target(agent).map(Target::agent), None));
        Ok(())
    }
}

/// The health that hits and heals have taken and given since the list was last [replaced](replace_health_changes).
pub fn health_changes(ai: &Ai) -> &[(AgentId, f32)] {
    ai.health_changes.as_deref().unwrap_or_default()
}

/// Gives the list as it was. An `Ai` keeps one only from the first call on.
pub fn replace_health_changes(ai: &mut Ai, changes: Vec<(AgentId, f32)>) -> Vec<(AgentId, f32)> {
    ai.health_changes.replace(changes).unwrap_or_default()
}

/// Puts an event among those of the next tick.
pub fn report(ai: &mut Ai, event: Event) {
    ai.pending.push(event);
}

/// Orders by hand. They also move pinned agents, and do nothing to one that does not live.
impl Ai {
    /// Stops and disables an agent's lose timer, for one that hides on purpose. The hold ends with its target.
    pub fn hold_target(&mut self, agent: AgentId) -> Result<(), Error> {
        self.dispatch().hold_target(agent)
    }

    /// Ends a hold. If the target is hidden, a full lose timer starts on the next tick.
    pub fn release_target(&mut self, agent: AgentId) -> Result<(), Error> {
        self.dispatch().release_target(agent)
    }

    /// Puts an agent onto a target, which then passes its filter until its life changes.
    ///
    /// With `None` it loses its target, and a pool agent stands down.
    pub fn assign(&mut self, agent: AgentId, target: impl Into<Option<AgentId>>) -> Result<(), Error> {
        self.dispatch().assign(agent, target.into())
    }

    /// Runs an agent's selector again, and ends a stand-down. If it picks nobody, the target is lost.
    pub fn reassign(&mut self, agent: AgentId) -> Result<(), Error> {
        self.dispatch().reassign(agent)
    }

    /// Deals the registered targets out evenly among the pool agents.
    pub fn balance(&mut self) {
        self.dispatch().balance();
    }

    /// Moves all who are on one target to another. Whoever's filter refuses it stays.
    pub fn transfer(&mut self, from: AgentId, to: AgentId) -> Result<(), Error> {
        self.dispatch().transfer(from, to)
    }

    /// Puts every pool agent on one target. Whoever's filter refuses it is left alone.
    pub fn focus_all(&mut self, target: AgentId) -> Result<(), Error> {
        self.dispatch().focus_all(target)
    }

    /// Runs an agent's filter and selector over the caller's own list, and changes nothing.
    pub fn select_for(&self, agent: AgentId, among: &[AgentId]) -> Option<AgentId> {
        self.handlers.select_for(&self.roster, &self.sensors, agent, among)
    }
}

/// The target pool and the threat tables.
impl Ai {
    /// Adds an agent to the end of the target pool, unless it is there, and ends every stand-down.
    ///
    /// Call [`reevaluate`](Self::reevaluate) next if it should draw agents off their targets.
    pub fn register(&mut self, target: AgentId) -> Result<(), Error> {
        self.dispatch().register(target)
    }

    /// Takes an agent out of the target pool. The pool agents on it lose it, and choose again on the next tick.
    pub fn unregister(&mut self, target: AgentId) -> Result<(), Error> {
        self.dispatch().unregister(target)
    }

    /// Runs the selector of each pool agent that has a target and is neither pinned nor holding.
    pub fn reevaluate(&mut self) {
        self.dispatch().reevaluate();
    }

    /// Changes the roles, their rounds, and whether a round re-evaluates.
    pub fn set_pool(&mut self, pool: Pool) -> Result<(), Error> {
        self.dispatch().set_pool(pool)
    }

    /// Runs a command on the threat tables that the world feeds and the `threat` selector follows.
    pub fn threat(&mut self, command: ThreatCommand<AgentId>) -> Result<ThreatResult, ThreatRefusal> {
        self.threat_in(DEFAULT_THREAT_INSTANCE, command)
    }

    /// Runs a command on a named instance of threat tables.
    pub fn threat_in(
        &mut self,
        instance: &str,
        command: ThreatCommand<AgentId>,
    ) -> Result<ThreatResult, ThreatRefusal> {
        self.dispatch().threat(instance, command)
    }

    /// Gives `edit` the threat tables, to create, remove, configure or load instances and to add hooks. The events that
    /// it collects become the world's.
    ///
    /// ```
    /// # use hulldown::*;
    /// let mut ai = Ai::new();
    /// ai.edit_threat(|book, events| book.create("raid", ThreatSettings::new().max_actors(25), events))?;
    /// assert_eq!(ai.handlers().threat().ids().collect::<Vec<_>>(), ["default", "raid"]);
    /// # Ok::<(), ThreatRefusal>(())
    /// ```
    pub fn edit_threat<T>(
        &mut self,
        edit: impl FnOnce(&mut ThreatBook<AgentId>, &mut Vec<ThreatEvent<AgentId>>) -> T,
    ) -> T {
        self.dispatch().edit_threat(edit)
    }
}

/// Puts an event after those of the tick that has just run.
pub fn emit_now(ai: &mut Ai, event: Event) {
    ai.events.push(event);
}

/// The same as [`BrainContext::downrange`](crate::BrainContext::downrange), between ticks.
pub fn downrange(ai: &Ai, agent: AgentId) -> crate::Downrange<'_> {
    crate::Downrange::new(ai.roster(), ai.sensors(), agent)
}
