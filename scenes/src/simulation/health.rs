//! Health, dying and death: the part of a game that the `Ai` is only told about.

use hulldown::rapier3d::glamx::Vec3;
use hulldown::{AgentId, Error, Hit, Life};

use super::Simulation;

impl Simulation {
    /// An agent's health, while it exists.
    pub fn health(&self, agent: AgentId) -> Option<f32> {
        let actor = &self.state.actors[self.index(agent)?];
        actor.body.map(|_| actor.health)
    }

    /// Takes health away, and tells the victim who did it and from where (by default, where `by` is).
    pub(super) fn damage(
        &mut self,
        victim: AgentId,
        by: AgentId,
        amount: f32,
        from: Option<Vec3>,
    ) -> Result<(), Error> {
        let (index, life) = self.vitals(victim)?;
        self.ai.hit(victim, Hit::by(by).amount(amount).position(from))?;
        self.set_health(index, (self.state.actors[index].health - amount).max(0.0))?;
        if self.state.actors[index].health > 0.0 || life == Life::Dead || self.is_bleeding_out(index) {
            return Ok(());
        }
        let definition = self.scene.definition();
        let end = self.scene.time_of(self.state.ticks) + definition.agents[index].keys.dying_time.0;
        match definition.timing.first_tick_from(end) {
            tick if tick <= self.state.ticks => self.ai.set_life(victim, Life::Dead),
            tick => {
                self.state.dying.push((index, tick));
                self.ai.set_life(victim, Life::Dying)
            }
        }
    }

    /// Restores health up to the greatest. One who was dying of its wounds gets up again.
    pub(super) fn heal(&mut self, agent: AgentId, by: AgentId, amount: f32) -> Result<(), Error> {
        let (index, life) = self.vitals(agent)?;
        let (health, greatest) = (self.state.actors[index].health, self.scene.definition().agents[index].health());
        let restored = amount.min(greatest - health);
        if life == Life::Dead || restored <= 0.0 {
            return Ok(());
        }
        self.set_health(index, (health + amount).min(greatest))?;
        if self.is_bleeding_out(index) {
            self.set_life(agent, Life::Living)?;
        }
        self.ai.heal(agent, by, restored)
    }

    pub(super) fn set_life(&mut self, agent: AgentId, life: Life) -> Result<(), Error> {
        let (index, _) = self.vitals(agent)?;
        if life != Life::Dying {
            self.state.dying.retain(|&(dying, _)| dying != index);
        }
        if life == Life::Living && self.state.actors[index].health == 0.0 {
            self.set_health(index, self.scene.definition().agents[index].health())?;
        }
        self.ai.set_life(agent, life)
    }

    pub(super) fn end_dying(&mut self) {
        let now = self.state.ticks;
        for (index, _) in self.state.dying.extract_if(.., |&mut (_, tick)| tick <= now) {
            // It may have despawned meanwhile.
            let _ = self.ai.set_life(self.state.actors[index].id, Life::Dead);
        }
    }

    pub(super) fn set_health(&mut self, index: usize, health: f32) -> Result<(), Error> {
        let actor = &mut self.state.actors[index];
        actor.health = health;
        self.ai.set_value(actor.id, "health", health)
    }

    fn is_bleeding_out(&self, index: usize) -> bool {
        self.state.dying.iter().any(|&(dying, _)| dying == index)
    }

    fn vitals(&self, agent: AgentId) -> Result<(usize, Life), Error> {
        let life = self.ai.roster().get(agent).map(|member| member.profile().life);
        self.index(agent).zip(life).ok_or(Error::UnknownAgent(agent))
    }
}
