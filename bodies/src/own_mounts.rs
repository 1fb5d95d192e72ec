//! The mounts that a kind of body turns itself, such as a vehicle's turret and a person's head.

use hulldown_ai::{Agent, Ai, Orders};
use hulldown_core::AgentId;
use rapier3d::prelude::RigidBodyHandle;

use crate::erased::AnyKind;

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
