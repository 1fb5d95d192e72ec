use std::time::Duration;

use hulldown_bodies::{Combat, Damage, Health, Impact, Physics, Shell, WeaponStatus};
use hulldown_core::{AgentId, Error, Life};
use hulldown_handler::Hit;

use super::AiWorld;

/// Health and damage. There is one rule for every attack, whoever makes it and whoever takes it.
impl AiWorld {
    /// An agent's health. `None` for one that was spawned on the `Ai` alone, whose health is the game's.
    pub fn health(&self, agent: AgentId) -> Option<f32> {
        self.bodies.health(&self.ai, agent)
    }

    /// An agent's greatest health, and its dying time.
    pub fn health_settings(&self, agent: AgentId) -> Option<&Health> {
        self.bodies.health_settings(agent)
    }

    /// Tells an agent of a hit, and takes its amount from the agent's health. At 0 it dies, after its dying time.
    pub fn hit(&mut self, agent: AgentId, hit: Hit) -> Result<(), Error> {
        self.bodies.hit(&mut self.ai, agent, hit)
    }

    /// Restores health up to the greatest, which counts as threat. One who was dying of its wounds gets up; the dead stay dead.
    pub fn heal(&mut self, agent: AgentId, by: AgentId, amount: f32) -> Result<(), Error> {
        self.bodies.heal(&mut self.ai, agent, by, amount)
    }

    /// Sets an agent's health, from 0 to its greatest. At 0 it dies, and one that had none comes back to life.
    pub fn set_health(&mut self, agent: AgentId, health: f32) -> Result<(), Error> {
        self.bodies.set_health(&mut self.ai, agent, health)
    }

    /// Says whether an agent lives. One that is revived with no health left gets its greatest.
    pub fn set_life(&mut self, agent: AgentId, life: Life) -> Result<(), Error> {
        self.bodies.set_life(&mut self.ai, agent, life)
    }

    /// Lets those die whose dying time runs out by the tick that is `dt` away.
    ///
    /// [`before_physics`](Self::before_physics) does this itself. Call it earlier if your commands for that tick should come after.
    pub fn end_dying(&mut self, dt: Duration) {
        self.bodies.end_dying(&mut self.ai, dt);
    }

    /// What the attacks of the last step did to whom, living or not, once armour and splash are allowed for.
    pub fn damage(&self) -> &[Damage] {
        &self.bodies.damage
    }

    /// With `false` the world only lists the [`damage`](Self::damage), for a game that has rules of its own and then calls
    /// [`hit`](Self::hit). Default: true.
    pub fn set_deals_damage(&mut self, deals_damage: bool) {
        self.bodies.game_deals_damage = !deals_damage;
    }

    /// Like [`hit`](Self::hit), for an entry of [`damage`](Self::damage) that the game has kept or changed. The event names its weapon.
    pub fn deal(&mut self, damage: Damage) -> Result<(), Error> {
        self.bodies.deal(&mut self.ai, damage)
    }

    /// Gives any agent weapons, protection and skill, in place of those that it had. The first weapon of a body stays.
    ///
    /// A weapon whose name stays the same keeps its reload and its count of shots fired, so raise its `ammunition` to resupply it.
    pub fn set_combat(&mut self, agent: AgentId, combat: Combat) -> Result<(), Error> {
        self.bodies.set_combat(&mut self.ai, agent, combat)
    }

    /// The weapons, protection and skill that an agent was given.
    pub fn combat(&self, agent: AgentId) -> Option<&Combat> {
        self.bodies.combat(agent)
    }

    /// What each of an agent's weapons aims at, and whether it fired on the last step. That of its body comes first.
    pub fn weapons(&self, agent: AgentId) -> Vec<WeaponStatus> {
        self.bodies.weapons(&self.ai, agent)
    }

    /// Applies the rule of damage to a shell that the game has flown itself, with its splash.
    pub fn report_impact(&mut self, physics: &dyn Physics, impact: Impact) -> Result<(), Error> {
        self.bodies.report_impact(&mut self.ai, physics, impact)
    }

    /// The shells in flight.
    pub fn shells(&self) -> &[Shell] {
        &self.bodies.shells
    }

    /// The shells that were fired on the last step.
    pub fn launched(&self) -> &[Shell] {
        &self.bodies.launched
    }

    /// With `false` the world only lists the [`launched`](Self::launched) shells, for a game that flies its own. Default: true.
    pub fn set_flies_shells(&mut self, flies_shells: bool) {
        self.bodies.game_flies_shells = !flies_shells;
    }

    /// Where shells struck on the last step.
    pub fn impacts(&self) -> &[Impact] {
        &self.bodies.impacts
    }

    /// Whether a shell is in flight, or somebody is winding up to strike.
    pub fn has_attacks_under_way(&self) -> bool {
        self.bodies.has_attacks_under_way()
    }
}
