//! The mounts that a kind of body turns itself, such as a vehicle's turret and a person's head.

use hulldown_ai::{Agent, Ai, Orders};
use hulldown_core::{AgentId, Error};
use rapier3d::prelude::RigidBodyHandle;

use crate::erased::AnyKind;
use crate::units::Bodies;

/// Binds them to the body's parts. Before those exist, it still gives the agent their names, so that its settings can be checked.
pub(crate) fn bind(kind: &dyn AnyKind, agent: Agent, parts: &[RigidBodyHandle]) -> Agent {
    kind.mounts().iter().fold(agent, |agent, &(name, part)| {
        agent.bind_mount(name, parts.get(part).copied().unwrap_or_else(RigidBodyHandle::invalid))
    })
}

/// The orders, with the aim that the game or a brain has given one of them.
pub(crate) fn pointed(kind: &dyn AnyKind, (ai, agent): (&Ai, AgentId), mut orders: Orders) -> Orders {
    let way = |&(name, _): &(&str, usize)| {
        Some(ai.sensors().mount_aim(agent, name)?.way_from(ai.sensors().mount_pose(agent, name)?.translation))
    };
    orders.aim = kind.mounts().iter().find_map(way).or(orders.aim);
    orders
}

#[doc(hidden)]
impl Bodies {
    /// Gives each body the mounts that it lacks, since it was stored before there were any.
    pub fn bind_missing_mounts(&self, ai: &mut Ai) -> Result<(), Error> {
        for (unit, brief) in self.units.iter().filter_map(|unit| Some((unit, self.briefs.get(unit.agent)?))) {
            let Some(senses) = ai.agent(unit.agent).map(|agent| agent.senses) else { continue };
            // A body that the game moves was stored without parts, but its sight may be on the game's own turret or head.
            let instead = senses.sight.as_ref().and_then(|sight| sight.mounted_on).unwrap_or(unit.parts[0]);
            for &(name, part) in brief.settings.kind.mounts().iter().filter(|(name, _)| !senses.has_mount(name)) {
                ai.edit(unit.agent, |agent| agent.bind_mount(name, unit.parts.get(part).copied().unwrap_or(instead)))?;
            }
        }
        Ok(())
    }
}
