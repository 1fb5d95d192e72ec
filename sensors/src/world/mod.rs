//! The sensors' copy of the physics world. It is no state: one reading rebuilds it, and how it came to be (the shape of
//! its trees, what was cached) never changes an answer.

mod blockers;
mod bundles;
mod crowd;
mod figure;
mod pieces;
mod read;

use hulldown_core::AgentId;
use rapier3d::geometry::ColliderHandle;
use rapier3d::math::Vec3;

pub(crate) use blockers::{Probe, Stops};
pub(crate) use bundles::{Bundle, Casting};
pub(crate) use crowd::{HAS_OWN_POINTS, HAS_PARTS, Silhouettes, Spheres};
pub(crate) use figure::{Extent, Figure, Outline};
pub(crate) use pieces::{Piece, Pieces};

use crowd::Crowd;

#[derive(Clone, Debug, Default)]
pub(crate) struct World {
    pub pieces: Pieces,
    /// By the agent's slot.
    pub figures: Vec<Figure>,
    pub crowd: Crowd,
    /// The indices of the figures' solid colliders, figure after figure.
    parts: Vec<u32>,
    /// The figures' own sight points, as offsets from their centres.
    points: Vec<Vec3>,
    /// The slots of those whose eye is away from the centre of their main body, and that centre.
    eyes_on_stalks: Vec<(u32, Vec3)>,
    /// The colliders that were part of no agent at the last reading.
    unowned: Vec<ColliderHandle>,
    pub vanished: Vec<AgentId>,
}

impl World {
    /// The agent's figure, if it is somewhere.
    #[inline]
    pub(crate) fn figure(&self, agent: AgentId) -> Option<&Figure> {
        self.figures.get(agent.slot()).filter(|figure| figure.agent == Some(agent) && figure.is_placed)
    }

    /// The agent's seat in the crowd, if it is somewhere.
    #[inline]
    pub(crate) fn seat_of(&self, agent: AgentId) -> Option<usize> {
        self.figure(agent).map(|_| self.crowd.index.seat(agent.slot() as u32))
    }

    /// Takes an agent out at once.
    pub(crate) fn remove(&mut self, agent: AgentId) {
        if let Some(figure) = self.figures.get_mut(agent.slot()).filter(|figure| figure.agent == Some(agent)) {
            *figure = Figure::default();
            self.crowd.index.remove(agent.slot() as u32);
        }
    }

    pub(crate) fn agent_of(&self, collider: ColliderHandle) -> Option<AgentId> {
        let piece = self.pieces.get(collider.into_raw_parts().0).filter(|piece| piece.handle == collider)?;
        self.figures.get(piece.owner as usize)?.agent
    }
}
