//! What happens when any weapon fires: its spread, its event, its ammunition, and the shell that it launches.

use std::f32::consts::TAU;
use std::sync::Arc;

use hulldown_ai::Ai;
use hulldown_ai::internal::report;
use hulldown_core::internal::NewEvent;
use hulldown_core::{AgentId, Event, Random, Vec3, math};

use super::armoury::Armoury;
use super::weapon::Weapon;
use crate::shots::{Guidance, Shell};

impl Weapon {
    /// The way that a shot takes when the weapon points along the unit vector `direction`: anywhere within its spread.
    pub fn stray(&self, direction: Vec3, random: &mut Random) -> Vec3 {
        let (u, v) = direction.any_orthonormal_pair();
        let (sin, cos) = math::sin_cos(random.between(0.0, TAU));
        let stray = (u * cos + v * sin) * math::tan(self.spread_degrees.to_radians()) * random.fraction().sqrt();
        (direction + stray).normalize()
    }

    /// Makes a shell one of this weapon's, which is at `index` among those of its agent.
    pub(crate) fn stamp(&self, index: usize, shell: &mut Shell, target: Option<(AgentId, Vec3)>) {
        shell.weapon = index as u32;
        shell.penetration = self.penetration;
        shell.guidance = (self.guided_degrees > 0.0).then(|| Guidance {
            degrees: self.guided_degrees,
            target: target.map(|(agent, _)| agent),
            goal: target.map(|(_, place)| place),
        });
    }
}

impl Armoury {
    /// Luck for one shot. It comes from the agent's own stream, but does not draw from it, so that its brain's luck stays the same.
    pub(crate) fn luck(ai: &Ai, agent: AgentId, weapon: usize) -> Random {
        let own = ai.roster().get(agent).map_or(0, |member| member.random().clone().bits());
        Random::new(own ^ ai.clock().tick(), weapon as u64)
    }

    /// Takes note that a weapon has fired.
    pub(crate) fn note_shot(&mut self, ai: &mut Ai, agent: AgentId, index: usize, target: Option<AgentId>) {
        let weapon = self.arms(agent).and_then(|arms| arms.weapons().get(index));
        report(ai, Event::fired(agent, target, weapon.map(|weapon| weapon.name.clone())));
        let Some(&Weapon { ammunition, reveals, .. }) = weapon else { return };
        self.fired.push((agent, index));
        if !reveals.is_zero() {
            self.reveals.start(ai, agent, reveals);
        }
        if ammunition.is_some()
            && let Some(arms) = Arc::make_mut(&mut self.arms).get_mut(agent)
        {
            Arc::make_mut(arms).spent[index] += 1;
        }
    }
}
