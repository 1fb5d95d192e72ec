//! Everything that one reading of the physics world gives.

use hulldown_core::AgentId;
use rapier3d::geometry::ColliderHandle;
use rapier3d::math::Vec3;

use super::agent::AgentGeometry;
use super::colliders::Colliders;
use super::crowd::Crowd;

#[derive(Clone, Debug, Default)]
pub(crate) struct World {
    pub colliders: Colliders,
    /// By the agent's slot.
    pub agents: Vec<AgentGeometry>,
    pub crowd: Crowd,
    /// The indices of the agents' solid colliders, agent after agent.
    pub(super) parts: Vec<u32>,
    /// The agents' own sight points, as offsets from their centres.
    pub(super) points: Vec<Vec3>,
    /// The slots of those whose eye is away from the centre of their main body, and that centre.
    pub(super) offset_eyes: Vec<(u32, Vec3)>,
    /// The colliders that were part of no agent at the last reading.
    pub(super) unowned: Vec<ColliderHandle>,
    pub vanished: Vec<AgentId>,
}

impl World {
    /// The agent's geometry, if it is somewhere.
    #[inline]
    pub(crate) fn geometry(&self, agent: AgentId) -> Option<&AgentGeometry> {
        self.agents.get(agent.slot()).filter(|geometry| geometry.agent == Some(agent) && geometry.is_placed)
    }

    /// The agent's spatial index in the crowd, if it is somewhere.
    #[inline]
    pub(crate) fn spatial_index_of(&self, agent: AgentId) -> Option<usize> {
        self.geometry(agent).map(|_| self.crowd.index.spatial_index(agent.slot() as u32))
    }

    /// Takes an agent out at once.
    pub(crate) fn remove(&mut self, agent: AgentId) {
        if let Some(geometry) = self.agents.get_mut(agent.slot()).filter(|geometry| geometry.agent == Some(agent)) {
            *geometry = AgentGeometry::default();
            self.crowd.index.remove(agent.slot() as u32);
        }
    }

    pub(crate) fn agent_of(&self, collider: ColliderHandle) -> Option<AgentId> {
        let copy = self.colliders.get(collider.into_raw_parts().0).filter(|copy| copy.handle == collider)?;
        self.agents.get(copy.owner as usize)?.agent
    }
}
