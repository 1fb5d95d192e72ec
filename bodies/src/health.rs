//! Health, dying and death. An agent's health is its value [`HEALTH`], and is kept nowhere else.

use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::Ai;
use hulldown_ai::internal::{health_changes, replace_health_changes};
use hulldown_core::{AgentId, Error, Life, Vec3, settings};
use hulldown_handler::Hit;
use serde::{Deserialize, Serialize};

use crate::units::Bodies;

/// The value that holds an agent's health.
pub const HEALTH: &str = "health";

settings! {
    /// How much an agent can take.
    pub struct Health {
        /// Its health at first, which is also the most that healing restores. Default: 100.
        greatest: f32 = 100.0,
        /// How long it lies dying at a health of 0, and can still be healed. Default: no time.
        dying_time: Duration = Duration::ZERO,
    }
}

impl Health {
    /// Refuses a health that is negative or not finite.
    pub fn check(&self) -> Result<(), Error> {
        Error::check_range("health", self.greatest, 0.0..=f32::MAX)
    }
}

/// How an attack has reached its victim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// A shell or a bullet has struck it.
    #[default]
    Shot,
    /// A shell has burst near it.
    Splash,
    /// It was struck by hand.
    Melee,
    /// A vehicle has run it over. That takes no weapon.
    RunOver,
}

/// What one attack does to one agent, once protection, armour and splash are allowed for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Damage {
    /// Who is hit.
    pub victim: AgentId,
    /// Who attacked.
    pub by: AgentId,
    /// The health that it takes.
    pub amount: f32,
    /// Where the attack came from.
    pub origin: Vec3,
    /// The place of the weapon among those of the attacker.
    #[serde(default)]
    pub weapon: u32,
    /// How it got there.
    #[serde(default)]
    pub cause: Cause,
}

#[doc(hidden)]
impl Bodies {
    pub fn health_settings(&self, agent: AgentId) -> Option<&Health> {
        self.briefs.get(agent).map(|brief| &brief.settings.health).or_else(|| self.healths.get(agent))
    }

    pub fn health(&self, ai: &Ai, agent: AgentId) -> Option<f32> {
        let (greatest, member) = (self.health_settings(agent)?.greatest, ai.roster().get(agent)?);
        let unbooked = health_changes(ai).iter().filter(|change| change.0 == agent);
        let unbooked = unbooked.filter(|change| change.1 < 0.0 || member.profile().life != Life::Dead);
        Some(unbooked.fold(member.value(HEALTH)?, |health, change| (health + change.1).clamp(0.0, greatest)))
    }

    /// Books the hits and heals that the `Ai` has been told of, whether by the world or by the game.
    pub fn book_health(&mut self, ai: &mut Ai) {
        for (agent, amount) in replace_health_changes(ai, Vec::new()) {
            // This fails only for an agent that has gone since, or whose health is the game's.
            _ = self.change_health(ai, agent, amount);
        }
    }

    fn change_health(&mut self, ai: &mut Ai, agent: AgentId, amount: f32) -> Result<(), Error> {
        let (health, greatest) = self.health_and_greatest(ai, agent)?;
        if amount <= 0.0 {
            return self.lower_health(ai, agent, (health + amount).max(0.0));
        } else if life(ai, agent)? == Life::Dead {
            return Ok(());
        }
        // What is short of the greatest by a rounding error is the greatest.
        ai.set_value(agent, HEALTH, if amount >= greatest - health { greatest } else { health + amount })?;
        if self.dying.contains_key(&agent) { self.set_life(ai, agent, Life::Living) } else { Ok(()) }
    }

    pub fn hit(&mut self, ai: &mut Ai, agent: AgentId, hit: Hit) -> Result<(), Error> {
        self.hit_with(ai, agent, hit, None)
    }

    pub(crate) fn hit_with(
        &mut self,
        ai: &mut Ai,
        agent: AgentId,
        hit: Hit,
        weapon: Option<Arc<str>>,
    ) -> Result<(), Error> {
        ai.hit_with(agent, hit, weapon)?;
        self.book_health(ai);
        Ok(())
    }

    pub fn heal(&mut self, ai: &mut Ai, agent: AgentId, by: AgentId, amount: f32) -> Result<(), Error> {
        Error::check_range("amount", amount, 0.0..=f32::MAX)?;
        life(ai, by)?;
        self.book_health(ai);
        let (health, greatest) = self.health_and_greatest(ai, agent)?;
        let restored = amount.min(greatest - health);
        if life(ai, agent)? == Life::Dead || restored <= 0.0 {
            return Ok(());
        }
        // One who was dying has to be up before the heal can count as threat.
        self.change_health(ai, agent, restored)?;
        ai.heal(agent, by, restored)?;
        replace_health_changes(ai, Vec::new());
        Ok(())
    }

    pub fn set_health(&mut self, ai: &mut Ai, agent: AgentId, health: f32) -> Result<(), Error> {
        self.book_health(ai);
        let (before, greatest) = self.health_and_greatest(ai, agent)?;
        Error::check_range("health", health, 0.0..=greatest)?;
        self.lower_health(ai, agent, health)?;
        if before == 0.0 && health > 0.0 { self.set_life(ai, agent, Life::Living) } else { Ok(()) }
    }

    pub fn set_life(&mut self, ai: &mut Ai, agent: AgentId, life: Life) -> Result<(), Error> {
        self.book_health(ai);
        if life != Life::Dying {
            self.dying.remove(&agent);
        }
        if let Ok((0.0, greatest)) = self.health_and_greatest(ai, agent)
            && life == Life::Living
        {
            ai.set_value(agent, HEALTH, greatest)?;
        }
        ai.set_life(agent, life)
    }

    /// Lets those die whose time runs out by the tick that is `dt` away.
    pub fn end_dying(&mut self, ai: &mut Ai, dt: Duration) {
        self.book_health(ai);
        // As for every timer, a hundredth of a tick counts for nothing.
        let now = ai.clock().time().saturating_add(dt).saturating_add(dt / 100);
        let is_over = |&agent: &AgentId, end: &mut Option<Duration>| {
            life(ai, agent) != Ok(Life::Dying) || end.is_some_and(|end| end <= now)
        };
        for (agent, _) in self.dying.extract_if(.., is_over).collect::<Vec<_>>() {
            if life(ai, agent) == Ok(Life::Dying) {
                // It exists, so this cannot fail.
                _ = ai.set_life(agent, Life::Dead);
            }
        }
    }

    /// A dying time counts from the tick that a hit belongs to, whose time is known only once it has run.
    pub(crate) fn start_dying_times(&mut self, ai: &Ai) {
        for agent in self.dying.iter().filter(|(_, end)| end.is_none()).map(|(&agent, _)| agent).collect::<Vec<_>>() {
            let time = self.health_settings(agent).map_or(Duration::ZERO, |health| health.dying_time);
            self.dying.insert(agent, Some(ai.clock().time().saturating_add(time)));
        }
    }

    fn lower_health(&mut self, ai: &mut Ai, agent: AgentId, health: f32) -> Result<(), Error> {
        ai.set_value(agent, HEALTH, health)?;
        if health > 0.0 || life(ai, agent)? == Life::Dead || self.dying.contains_key(&agent) {
            return Ok(());
        }
        if self.health_settings(agent).is_none_or(|health| health.dying_time <= ai.clock().dt() / 100) {
            return ai.set_life(agent, Life::Dead);
        }
        self.dying.insert(agent, None);
        ai.set_life(agent, Life::Dying)
    }

    fn health_and_greatest(&self, ai: &Ai, agent: AgentId) -> Result<(f32, f32), Error> {
        life(ai, agent)?;
        let greatest = self.health_settings(agent).map(|health| health.greatest);
        self.health(ai, agent).zip(greatest).ok_or(Error::lacks(agent, "health"))
    }
}

pub(crate) fn life(ai: &Ai, agent: AgentId) -> Result<Life, Error> {
    ai.roster().get(agent).map(|member| member.profile().life).ok_or(Error::UnknownAgent(agent))
}
