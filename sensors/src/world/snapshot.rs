//! Everything that one reading of the physics world gives.

use hulldown_core::AgentId;
use rapier3d::geometry::ColliderHandle;
use rapier3d::math::{Pose, Vec3};

use super::agent::AgentGeometry;
use super::colliders::{ColliderCopy, Colliders};
use super::crowd::Crowd;
use super::simple::Simple;

#[derive(Clone, Debug, Default)]
pub(crate) struct World {
    pub colliders: Colliders,
    /// By the agent's slot.
    pub agents: Vec<AgentGeometry>,
    /// By slot, for those who can be read the quick way.
    pub(super) simple: Vec<Option<Simple>>,
    pub crowd: Crowd,
    /// By spatial index, the pose and half size of each agent that is one box. Empty while all are upright.
    pub(super) boxes: Vec<Option<(Pose, Vec3)>>,
    /// Counts the times that somebody came, went, or gained or lost all solid colliders.
    pub(super) changes: u64,
    /// The indices of the solid colliders of those who are not upright, agent after agent.
    pub(super) parts: Vec<u32>,
    /// The agents' own sight points, as offsets from their centres.
    pub(super) points: Vec<Vec3>,
    /// The slots of those whose eye is away from the centre of their main body, and that centre.
    pub(super) offset_eyes: Vec<(u32, Vec3)>,
    /// Those who cannot be read the quick way, by slot.
    pub(super) read_in_full: Vec<AgentId>,
    /// The slots of the others whose eye must be kept out of walls.
    pub(super) simple_offset_eyes: Vec<u32>,
    /// The count of the changes to the records when those two were listed. `None` if they must be listed again.
    pub(super) listed_at: Option<u64>,
    /// Memory in which a reading lists those who are no longer simple.
    pub(super) changed_slots: Vec<usize>,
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

    /// How often everyone has been given a new spatial index.
    pub(crate) fn rebuilds(&self) -> u64 {
        self.crowd.index.rebuilds()
    }

    /// How often somebody has come or gone, or has gained or lost all solid colliders.
    pub(crate) fn changes(&self) -> u64 {
        self.changes
    }

    /// A quick reading leaves the copy of the agent's collider as it is, and keeps the pose itself.
    #[inline]
    pub(super) fn pose_of(&self, copy: &ColliderCopy) -> Pose {
        match self.simple.get(copy.owner as usize) {
            Some(Some(simple)) => simple.pose(&self.agents[copy.owner as usize]),
            _ => copy.pose,
        }
    }

    /// Has the next reading take a full look at the agent in a slot.
    pub(crate) fn note_new_settings(&mut self, slot: usize) {
        if let Some(simple) = self.simple.get_mut(slot).and_then(Option::take) {
            self.colliders.set_pose(simple.collider, simple.pose(&self.agents[slot]));
            self.colliders.wake(simple.collider.into_raw_parts().0);
            self.listed_at = None;
        }
    }

    /// The same for a collider.
    pub(crate) fn note_new_obstacle(&mut self, collider: ColliderHandle) {
        self.colliders.note_new_settings(collider);
        self.agent_of(collider).inspect(|agent| self.note_new_settings(agent.slot()));
    }

    /// Takes an agent out at once.
    pub(crate) fn remove(&mut self, agent: AgentId) {
        if self.agents.get(agent.slot()).is_some_and(|geometry| geometry.agent == Some(agent)) {
            self.note_new_settings(agent.slot());
            self.agents[agent.slot()] = AgentGeometry::default();
            self.crowd.index.remove(agent.slot() as u32);
            self.changes += 1;
        }
    }

    pub(crate) fn agent_of(&self, collider: ColliderHandle) -> Option<AgentId> {
        let copy = self.colliders.get(collider.into_raw_parts().0).filter(|copy| copy.handle == collider)?;
        self.agents.get(copy.owner as usize)?.agent
    }
}
